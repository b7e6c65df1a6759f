//! `POST /api/tools/NAME`.

use axum::{
    Json,
    extract::{Path, Request, State},
    response::{IntoResponse, Response},
};
use serde_json::Value;

use super::{Web, errors, receiving::ordinary_body};
use crate::{
    plan::{Channel, Code, Result},
    tools::{self, Reply, Tool},
};

pub async fn call(State(web): State<Web>, Path(name): Path<String>, request: Request) -> Result<Response> {
    let headers = request.headers().clone();
    let caller = match web.token_caller(&headers).await {
        Some(caller) => caller?,
        None => web.cookie_caller(&headers).await?,
    };
    let agent = web.agent(caller, Channel::Http, &headers);
    let body = ordinary_body(request.into_body()).await;
    let call = Tool::named(&name).ok_or_else(tools::no_such_tool).and_then(|tool| Ok((tool, input(&body?)?)));
    let reply = match call {
        Ok((tool, input)) => tools::run(&agent, tool, &input).await,
        Err(error) => Reply::new(&agent, Err(error)),
    };
    Ok(match reply.result {
        Ok(_) => Json(reply.json).into_response(),
        Err(error) => errors::refused(error.code, reply.json),
    })
}

fn input(body: &[u8]) -> Result<Value> {
    if body.trim_ascii().is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_slice(body)
        .map_err(|error| Code::InvalidInput.because(format!("The input is not JSON: {error}.")))
}
