//! What the page's store reads and writes.

use axum::{
    Json,
    extract::{Path, State},
    http::header,
    response::IntoResponse,
};

use super::{Web, errors::no_such_address, extract::Body};
use crate::{
    plan::{Channel, Command, Error, Month, Outcome, Page, Post, Result, Search, wire::Activity},
    server::{auth::Caller, db},
    tools::Tool,
};

pub async fn execute(
    State(web): State<Web>,
    caller: Caller,
    Body(command): Body<Command>,
) -> Result<Json<Outcome>> {
    // A WebMCP call and a click come from the same tab, so this is a label and never a limit.
    let channel = match command.tool.as_deref().map(Tool::named) {
        None => Channel::Page,
        Some(Some(_)) => Channel::Webmcp,
        Some(None) => return Err(Error::invalid("tool", "There is no such tool.")),
    };
    web.app.execute(caller.actor(channel), caller.role, command).await.map(Json)
}

pub async fn search(
    State(web): State<Web>,
    caller: Caller,
    Body(search): Body<Search>,
) -> Result<Json<Page>> {
    db::search::page(&mut *web.app.db.reader().await?, &search, &caller.team, web.app.clock.now())
        .await
        .map(Json)
}

pub async fn show(State(web): State<Web>, _: Caller, Path(id): Path<String>) -> Result<Json<Post>> {
    let id = id.parse().map_err(|_| Error::no_such_post())?;
    db::posts::find(&mut *web.app.db.reader().await?, id).await?.map(Json).ok_or_else(Error::no_such_post)
}

pub async fn month(
    State(web): State<Web>,
    caller: Caller,
    Path(month): Path<String>,
) -> Result<impl IntoResponse> {
    let month: Month = month.parse().map_err(|()| no_such_address())?;
    let posts =
        db::posts::json_during(&mut *web.app.db.reader().await?, caller.team.zone.span(month.days())).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], posts))
}

pub async fn activity(State(web): State<Web>, _: Caller) -> Result<Json<Vec<Activity>>> {
    db::activity::recent(&mut *web.app.db.reader().await?).await.map(Json)
}
