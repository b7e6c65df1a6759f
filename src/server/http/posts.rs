//! What the page's store reads and writes.

use axum::{
    Json,
    extract::{Path, State},
    http::header,
    response::IntoResponse,
};

use super::{
    Web,
    extract::{Body, parsed},
};
use crate::{
    plan::{Channel, Command, Error, Month, Outcome, Page, Post, PostId, Result, Role, Search},
    server::auth::Caller,
    tools::Tool,
    wire::{Activity, Comment, History, Presence, Restoration},
};

pub async fn execute(
    State(web): State<Web>,
    caller: Caller,
    Body(command): Body<Command>,
) -> Result<Json<Outcome>> {
    // A WebMCP call and a click come from the same tab, so this is a label, and its limit stops only accidents.
    let channel = match command.tool.as_deref().map(Tool::named) {
        None => Channel::Page,
        Some(Some(_)) => web.writes.admit(caller.secret, web.app.clock.now()).map(|()| Channel::Webmcp)?,
        Some(None) => return Err(Error::invalid("tool", "There is no such tool.")),
    };
    web.app.planner.execute(caller.actor(channel), caller.role, command).await.map(Json)
}

pub async fn search(
    State(web): State<Web>,
    caller: Caller,
    Body(search): Body<Search>,
) -> Result<Json<Page>> {
    web.app.posts.search(&search, &caller.team).await.map(Json)
}

pub async fn show(State(web): State<Web>, _: Caller, Path(id): Path<String>) -> Result<Json<Post>> {
    let id = id.parse().map_err(|_| Error::no_such_post())?;
    web.app.posts.get(id).await.map(Json)
}

pub async fn erase(State(web): State<Web>, caller: Caller, Path(id): Path<String>) -> Result<Json<()>> {
    caller.role.require(Role::Admin)?;
    web.app.eraser.erase(caller.actor(Channel::Page), parsed(&id)?).await.map(Json)
}

pub async fn month(
    State(web): State<Web>,
    caller: Caller,
    Path(month): Path<String>,
) -> Result<impl IntoResponse> {
    let month: Month = parsed(&month)?;
    let posts = web.app.posts.json_during(caller.team.zone.span(month.days())).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], posts))
}

pub async fn activity(State(web): State<Web>, _: Caller) -> Result<Json<Vec<Activity>>> {
    web.app.posts.activity().await.map(Json)
}

/// `number` is how many, counted from the latest.
pub async fn comments(
    State(web): State<Web>,
    _: Caller,
    Path(path): Path<(String, String)>,
) -> Result<Json<Vec<Comment>>> {
    let (id, number) = post_and_number(&path)?;
    web.app.posts.comments(id, number as usize).await.map(Json)
}

/// `number` is the latest revision wanted.
pub async fn history(
    State(web): State<Web>,
    _: Caller,
    Path(path): Path<(String, String)>,
) -> Result<Json<History>> {
    let (id, number) = post_and_number(&path)?;
    web.app.histories.versions(id, number).await.map(Json)
}

/// `number` is the revision that would be restored.
pub async fn restoration(
    State(web): State<Web>,
    caller: Caller,
    Path(path): Path<(String, String)>,
) -> Result<Json<Restoration>> {
    let (id, number) = post_and_number(&path)?;
    web.app.histories.restoration(id, number, &caller.team).await.map(Json)
}

fn post_and_number((id, number): &(String, String)) -> Result<(PostId, u32)> {
    Ok((parsed(id)?, parsed(number)?))
}

pub async fn presence(
    State(web): State<Web>,
    caller: Caller,
    Body(presence): Body<Presence>,
) -> Result<Json<()>> {
    web.app.live_updates.note_presence(caller.person.id, &presence).await.map(Json)
}
