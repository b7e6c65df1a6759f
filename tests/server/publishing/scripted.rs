//! A server on loopback that answers as a test tells it to, and remembers what it was asked.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, Query},
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::Value;

#[derive(Clone)]
pub struct Asked {
    pub path: String,
    pub query: HashMap<String, String>,
    headers: HeaderMap,
    pub body: Bytes,
    /// How often this path was asked for before.
    pub earlier: usize,
}

impl Asked {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

pub struct Scripted {
    pub address: String,
    asked: Arc<Mutex<Vec<Asked>>>,
}

impl Scripted {
    pub async fn start(script: impl FnMut(&Asked) -> Response + Send + 'static) -> Self {
        let script = Arc::new(Mutex::new(script));
        Self::slowly(move |asked| std::future::ready(script.lock().unwrap()(&asked))).await
    }

    /// For a script that has something to wait for.
    pub async fn slowly<F: Future<Output = Response> + Send + 'static>(
        script: impl Fn(Asked) -> F + Clone + Send + Sync + 'static,
    ) -> Self {
        let asked = Arc::new(Mutex::new(Vec::<Asked>::new()));
        let log = asked.clone();
        let answer = move |uri: Uri, Query(query), headers: HeaderMap, body: Bytes| {
            let (mut log, path) = (log.lock().unwrap(), uri.path().to_owned());
            let earlier = log.iter().filter(|asked| asked.path == path).count();
            let asked = Asked { path, query, headers, body, earlier };
            log.push(asked.clone());
            script(asked)
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let router = Router::new().fallback(answer).layer(DefaultBodyLimit::disable());
        tokio::spawn(axum::serve(listener, router).into_future());
        Self { address, asked }
    }

    /// The requests whose path ends so, in order.
    pub fn asked(&self, ending: &str) -> Vec<Asked> {
        self.asked.lock().unwrap().iter().filter(|asked| asked.path.ends_with(ending)).cloned().collect()
    }
}

pub fn answer(status: u16, json: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(json)).into_response()
}

pub fn too_many(header: &'static str, value: String) -> Response {
    (StatusCode::TOO_MANY_REQUESTS, [(header, value)]).into_response()
}

/// The connection breaks.
pub fn dropped() -> Response {
    Body::from_stream(futures::stream::iter([Err::<Bytes, _>("dropped")])).into_response()
}
