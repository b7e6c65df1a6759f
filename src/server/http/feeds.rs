//! A person's calendar feed.

use axum::{
    Json,
    extract::{Path, State},
    http::HeaderMap,
    response::IntoResponse,
};

use super::{Web, exports::media_type};
use crate::{
    plan::{Instant, Result},
    server::auth::Caller,
    wire::sheets::Format,
};

/// Calendar programs have no cookie: the address is the secret.
pub async fn calendar(
    State(web): State<Web>,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let calendar = web.app.feeds.calendar(file.trim_end_matches(".ics"), web.origin(&headers)).await?;
    Ok(([("content-type", media_type(Format::Ics)), ("x-robots-tag", "noindex")], calendar))
}

pub async fn made_at(State(web): State<Web>, caller: Caller) -> Result<Json<Option<Instant>>> {
    web.app.feeds.made_at(caller.person.id).await.map(Json)
}

pub async fn make(State(web): State<Web>, caller: Caller) -> Result<Json<String>> {
    web.app.feeds.make(caller.person.id).await.map(Json)
}

pub async fn end(State(web): State<Web>, caller: Caller) -> Result<Json<()>> {
    web.app.feeds.end(caller.person.id).await.map(Json)
}
