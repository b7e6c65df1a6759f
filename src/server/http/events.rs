//! The stream of server-sent events.

use std::convert::Infallible;

use axum::{
    extract::{Query, State, rejection::QueryRejection},
    response::{
        IntoResponse,
        sse::{Event, Sse},
    },
};
use futures::StreamExt;
use serde::Deserialize;

use super::Web;
use crate::{
    plan::{Error, Result},
    server::{auth::Caller, live_updates::Cursor},
};

#[derive(Deserialize)]
pub struct Start {
    after: i64,
    #[serde(default)]
    epoch: i64,
}

pub async fn stream(
    State(web): State<Web>,
    caller: Caller,
    start: Result<Query<Start>, QueryRejection>,
) -> Result<impl IntoResponse> {
    let Query(start) = start.map_err(|_| Error::invalid("after", "Give after, a position in the log."))?;
    let cursor = Cursor { epoch: start.epoch, position: start.after, team_revision: None };
    let events =
        futures::stream::unfold(web.app.live_updates.subscribe(caller, cursor), |mut updates| async move {
            let json = updates.next().await?;
            Some((Ok::<_, Infallible>(Event::default().data(&*json)), updates))
        });
    // The header keeps nginx from buffering the stream.
    Ok(([("x-accel-buffering", "no")], Sse::new(events.take_until(web.stopping.cancelled_owned()))))
}
