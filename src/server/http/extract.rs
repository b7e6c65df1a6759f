//! What handlers take from a request: the caller, and a JSON body.

use axum::{
    Json,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use serde::de::DeserializeOwned;

use super::{Web, errors::no_such_address, receiving::ordinary_body};
use crate::{
    plan::{Code, Error, Result},
    server::auth::Caller,
};

/// A person in the page. A token opens only the tools.
impl FromRequestParts<Web> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, web: &Web) -> Result<Self> {
        web.cookie_caller(&parts.headers).await
    }
}

/// An id in an address.
pub fn parsed<T: std::str::FromStr>(id: &str) -> Result<T> {
    id.parse().map_err(|_| no_such_address())
}

/// A JSON body whose refusals are ours.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Web> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &Web) -> Result<Self> {
        let bytes = ordinary_body(request.into_body()).await?;
        let Json(value) =
            Json::from_bytes(&bytes).map_err(|error| Code::InvalidInput.because(error.body_text()))?;
        Ok(Self(value))
    }
}
