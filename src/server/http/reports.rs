//! Where a webhook's receiver reports the outcome. It has no sign-in: the address is the secret.

use axum::{
    Json,
    extract::{Path, State},
};
use serde_json::{Value, json};

use super::{
    Web,
    extract::{Body, parsed},
};
use crate::{plan::Result, server::publishing::Report};

pub async fn receive(
    State(web): State<Web>,
    Path((id, signature)): Path<(String, String)>,
    Body(report): Body<Report>,
) -> Result<Json<Value>> {
    let state = web.app.publisher.report(parsed(&id)?, &signature, report).await?;
    Ok(Json(json!({"state": state})))
}
