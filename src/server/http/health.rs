//! Whether the server is well: for a monitor, and for admins.

use axum::{Json, extract::State, http::StatusCode};

use super::Web;
use crate::{
    plan::{Result, Role},
    server::auth::Caller,
    wire::health::Health,
};

/// It needs no sign-in, so it names only the kinds of trouble.
pub async fn ready(State(web): State<Web>) -> (StatusCode, String) {
    let Health { troubles, .. } = web.app.health.report().await;
    if troubles.is_empty() {
        return (StatusCode::OK, "ok\n".to_owned());
    }
    (StatusCode::SERVICE_UNAVAILABLE, troubles.iter().map(|trouble| format!("{}\n", trouble.key())).collect())
}

pub async fn show(State(web): State<Web>, caller: Caller) -> Result<Json<Health>> {
    caller.role.require(Role::Admin)?;
    Ok(Json(web.app.health.report().await))
}
