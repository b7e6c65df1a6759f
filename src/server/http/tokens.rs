//! A person's own tokens.

use axum::{
    Json,
    extract::{Path, State},
};

use super::{
    Web,
    extract::{Body, parsed},
};
use crate::{
    plan::Result,
    server::auth::Caller,
    wire::{Issued, NewToken, Token},
};

pub async fn list(State(web): State<Web>, caller: Caller) -> Result<Json<Vec<Token>>> {
    web.app.auth.tokens_of(caller.person.id).await.map(Json)
}

pub async fn make(
    State(web): State<Web>,
    caller: Caller,
    Body(token): Body<NewToken>,
) -> Result<Json<Issued>> {
    web.app.auth.make_own_token(&caller, token).await.map(Json)
}

pub async fn revoke(State(web): State<Web>, caller: Caller, Path(id): Path<String>) -> Result<Json<()>> {
    web.app.auth.revoke(caller.person.id, parsed(&id)?).await.map(Json)
}
