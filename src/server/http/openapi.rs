//! The OpenAPI document, made from the catalogue. It holds nothing of the plan, so it needs no sign-in.

use axum::{Json, extract::State};
use serde_json::{Map, Value, json};

use super::{Web, errors::status};
use crate::{
    plan::{Code, Result, Settings},
    tools::{Tool, schemas},
};

pub async fn document(State(web): State<Web>) -> Result<Json<Value>> {
    let team = web.app.team.current().await?;
    let path = |tool: Tool| {
        (format!("/api/tools/{}", tool.name()), json!({"post": operation(tool, &team.settings)}))
    };
    Ok(Json(json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Postboard",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "The tools that agents use, over HTTP. None publishes or queues: a post goes out \
                only once a person queues it or posts it by hand. An optional field may also be null.",
        },
        "servers": [{"url": web.options.public_url.as_deref().unwrap_or("/")}],
        "security": [{"token": []}, {"cookie": []}],
        "paths": Tool::ALL.into_iter().map(path).collect::<Map<_, _>>(),
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": web.cookie_name()},
            },
            "schemas": {"Refusal": schemas::refusal()},
        },
    })))
}

fn operation(tool: Tool, settings: &Settings) -> Value {
    let content = |schema: Value| json!({"application/json": {"schema": schema}});
    let mut responses = json!({"200": {"description": "Done.", "content": content(schemas::success(tool))}});
    for status in Code::ALL.map(status) {
        responses[status.as_str()] = json!({
            "description": status.canonical_reason(),
            "content": content(json!({"$ref": "#/components/schemas/Refusal"})),
        });
    }
    json!({
        "operationId": tool.name(),
        "summary": tool.title(),
        "description": tool.description(),
        "requestBody": {"required": true, "content": content(tool.input_schema(settings))},
        "responses": responses,
    })
}
