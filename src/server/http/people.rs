//! The team's people, and a person's own account.

use axum::{
    Json,
    extract::{Path, State},
};

use super::{
    Web,
    extract::{Body, parsed},
};
use crate::{
    plan::{Result, Role},
    server::auth::Caller,
    wire::{Invitation, Issued, NewInvitation, PasswordChange},
};

pub async fn invitations(State(web): State<Web>, caller: Caller) -> Result<Json<Vec<Invitation>>> {
    web.app.auth.invitations(&caller).await.map(Json)
}

pub async fn invite(
    State(web): State<Web>,
    caller: Caller,
    Body(new): Body<NewInvitation>,
) -> Result<Json<Issued>> {
    web.app.auth.invite(&caller, &new.name, new.role).await.map(Json)
}

pub async fn withdraw(State(web): State<Web>, caller: Caller, Path(id): Path<String>) -> Result<Json<()>> {
    web.app.auth.withdraw_invitation(&caller, parsed(&id)?).await.map(Json)
}

pub async fn set_role(
    State(web): State<Web>,
    caller: Caller,
    Path(id): Path<String>,
    Body(role): Body<Role>,
) -> Result<Json<()>> {
    web.app.auth.set_role(&caller, parsed(&id)?, role).await.map(Json)
}

pub async fn remove(State(web): State<Web>, caller: Caller, Path(id): Path<String>) -> Result<Json<()>> {
    web.app.auth.remove_person(&caller, parsed(&id)?).await.map(Json)
}

/// For a tab whose sign-in has ended, to learn why. Only the team's own tabs know anybody's id.
pub async fn is_member(State(web): State<Web>, Path(id): Path<String>) -> Result<Json<bool>> {
    let team = web.app.team.current().await?;
    Ok(Json(team.person(parsed(&id)?).is_some()))
}

pub async fn reset_link(
    State(web): State<Web>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<String>> {
    web.app.auth.reset_link_from(&caller, parsed(&id)?).await.map(Json)
}

pub async fn rename(State(web): State<Web>, caller: Caller, Body(name): Body<String>) -> Result<Json<()>> {
    web.app.auth.rename(&caller, &name).await.map(Json)
}

pub async fn change_password(
    State(web): State<Web>,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Result<Json<()>> {
    web.app.auth.change_password(&caller, change).await.map(Json)
}

pub async fn end_other_sign_ins(State(web): State<Web>, caller: Caller) -> Result<Json<()>> {
    web.app.auth.end_other_sign_ins(&caller).await.map(Json)
}
