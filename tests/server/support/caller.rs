//! Somebody who sends requests: anonymous, with a cookie, or with a token.

use std::{sync::Arc, time::Duration};

use reqwest::{Client, Method, RequestBuilder, header::HeaderMap};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// Only so that a hang fails its test.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Caller {
    pub address: String,
    pub(super) openapi: Arc<Value>,
    client: Client,
    headers: HeaderMap,
}

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Caller {
    pub fn new(address: String) -> Self {
        // It fails only if that has been done already.
        #[expect(deprecated, reason = "it is the server’s")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { address, openapi: Arc::default(), client, headers: HeaderMap::new() }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.insert(name, value.parse().unwrap());
        caller
    }

    pub fn with_cookie(&self, signed_in: &Response) -> Self {
        assert_eq!(signed_in.status, 200, "{}", signed_in.text());
        self.with_header("cookie", signed_in.header("set-cookie").split(';').next().unwrap())
    }

    /// Sends the token and nothing else.
    pub fn with_token(&self, secret: &str) -> Self {
        Self { headers: HeaderMap::new(), ..self.clone() }
            .with_header("authorization", &format!("Bearer {secret}"))
    }

    /// The same credentials, for a server that has come back on another port.
    pub fn moved_to(&self, other: &Self) -> Self {
        Self { headers: self.headers.clone(), ..other.clone() }
    }

    pub fn cookie(&self) -> &str {
        self.headers["cookie"].to_str().unwrap()
    }

    /// Of its cookie or its token.
    pub fn secret(&self) -> &str {
        let header = self.headers.get("cookie").or(self.headers.get("authorization")).unwrap();
        header.to_str().unwrap().rsplit(['=', ' ']).next().unwrap()
    }

    pub async fn token(&self, name: &str, read_only: bool) -> Self {
        let made = self.post("/api/tokens", &json!({"name": name, "read_only": read_only})).await;
        self.with_token(&made.ok::<postboard::wire::Issued>().secret)
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.address)).headers(self.headers.clone())
    }

    pub async fn get(&self, path: &str) -> Response {
        Response::to(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Response {
        Response::to(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: &impl Serialize) -> Response {
        Response::to(self.request(Method::POST, path).json(body)).await
    }

    /// `None` if the server has gone before its answer is whole.
    pub async fn try_post(&self, path: &str, body: &impl Serialize) -> Option<Response> {
        Response::try_to(self.request(Method::POST, path).json(body)).await.ok()
    }

    pub async fn post_bytes(&self, path: &str, body: impl Into<Vec<u8>>) -> Response {
        Response::to(self.request(Method::POST, path).body(body.into())).await
    }
}

impl Response {
    async fn to(request: RequestBuilder) -> Self {
        Self::try_to(request).await.unwrap()
    }

    async fn try_to(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Self { status, headers, bytes: response.bytes().await?.into() })
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("{} {:?}", self.status, self.text()))
    }

    #[track_caller]
    pub fn ok<T: DeserializeOwned>(&self) -> T {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// "200", or the status, code and field of a refusal: "400 invalid_input date".
    pub fn verdict(&self) -> String {
        if self.status == 200 {
            return "200".to_owned();
        }
        let error = &self.json()["error"];
        let [code, field] = ["code", "field"].map(|key| error[key].as_str().unwrap_or_default());
        format!("{} {code} {field}", self.status).trim_end().to_owned()
    }

    pub fn message(&self) -> String {
        self.json()["error"]["message"].as_str().unwrap().to_owned()
    }
}
