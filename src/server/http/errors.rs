//! Errors as HTTP answers, in the same form as a tool's.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::plan::{Code, Error};

pub fn status(code: Code) -> StatusCode {
    match code {
        Code::InvalidInput => StatusCode::BAD_REQUEST,
        Code::SignedOut => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Conflict | Code::AlreadyPosted | Code::NoFreeSlot | Code::NotConfirmed => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::InThePast | Code::NoSuchTime => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::Fault => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

pub fn refused(code: Code, body: Value) -> Response {
    tracing::Span::current().record("refusal", tracing::field::debug(code));
    let retry_after = body["error"]["retry_after"].as_u64();
    let mut response = (status(code), Json(body)).into_response();
    if let Some(seconds) = retry_after {
        response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    }
    if code == Code::SignedOut {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut body = crate::tools::refusal(&self);
        body["error"] = json!(self);
        refused(self.code, body)
    }
}

pub fn no_such_address() -> Error {
    Code::NotFound.because("There is nothing at this address.")
}

pub fn wrong_method() -> impl IntoResponse {
    let error = Code::InvalidInput
        .because("This address does not take that method; the Allow header says which it takes.");
    (StatusCode::METHOD_NOT_ALLOWED, error)
}
