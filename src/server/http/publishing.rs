//! Pausing and resuming.

use axum::{Json, extract::State};

use super::{Web, extract::Body};
use crate::{plan::Result, server::auth::Caller};

pub async fn set_paused(
    State(web): State<Web>,
    caller: Caller,
    Body(is_paused): Body<bool>,
) -> Result<Json<()>> {
    web.app.publisher.set_paused(&caller, is_paused).await.map(Json)
}
