//! Takes each request to its fake network, through whatever fault it is to meet.

use std::{
    io,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{self, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use postboard::{plan::Network, server::Clock};
use tokio::sync::watch;

use super::{
    exchange::{Answer, Incoming},
    faults::{Call, Fault, Faults, Request},
    linkedin, threads,
    world::World,
    x,
};

pub struct Shared {
    pub world: Mutex<World>,
    pub faults: Mutex<Faults>,
    pub release: watch::Sender<()>,
}

impl Shared {
    pub fn new(clock: &Clock) -> Arc<Self> {
        Arc::new(Self {
            world: Mutex::new(World::new(clock)),
            faults: Mutex::default(),
            release: watch::Sender::new(()),
        })
    }
}

pub fn router(shared: &Arc<Shared>) -> Router {
    Router::new().fallback(receive).with_state(shared.clone())
}

async fn receive(State(shared): State<Arc<Shared>>, request: extract::Request) -> Response {
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, usize::MAX).await else { return broken() };
    let incoming = Incoming::new(parts, body);
    let network = match incoming.host.as_str() {
        "api.linkedin.com" | "www.linkedin.com" => Network::Linkedin,
        "api.x.com" => Network::X,
        "graph.threads.net" => Network::Threads,
        host => {
            return match shared.world.lock().unwrap().pages.get(&format!("{host}/{}", incoming.path)) {
                Some((media_type, body)) => ([("content-type", *media_type)], body.clone()).into_response(),
                None => StatusCode::NOT_FOUND.into_response(),
            };
        }
    };
    // A network goes on with a request although its sender has died.
    tokio::spawn(meet_fault(shared, network, incoming)).await.unwrap_or_else(|_| broken())
}

async fn meet_fault(shared: Arc<Shared>, network: Network, incoming: Incoming) -> Response {
    let (request, mut release) =
        (describe(&shared.world.lock().unwrap(), &incoming), shared.release.subscribe());
    let fault = shared.faults.lock().unwrap().pick(&request);
    let profile = request.profile.unwrap_or_default();
    let server_error = || (StatusCode::BAD_GATEWAY, "<h1>Bad gateway</h1>").into_response();
    match fault.clone() {
        Some(Fault::RateLimit { seconds }) => {
            return match network {
                Network::Linkedin => linkedin::too_many(),
                Network::X => x::too_many(shared.world.lock().unwrap().now().plus(seconds)),
                _ => threads::too_many(),
            }
            .into_response();
        }
        Some(Fault::ServerError) => return server_error(),
        Some(Fault::Drop) => return broken(),
        Some(Fault::Answer(status, body)) => return Answer::new(status, body).into_response(),
        Some(Fault::Hang) => release.changed().await.unwrap(),
        Some(Fault::ExpireToken) => shared.world.lock().unwrap().expire(&profile),
        Some(Fault::Revoke) => shared.world.lock().unwrap().revoke(&profile),
        _ => {}
    }
    let answer = carry_out(&shared, network, &incoming).await;
    match fault {
        Some(Fault::ServerErrorAfterStoring) => server_error(),
        Some(Fault::DropAfterStoring) => broken(),
        Some(Fault::AnswerAfterStoring(status, body)) => Answer::new(status, body).into_response(),
        Some(Fault::HangAfterStoring) => release.changed().await.map(|()| answer).unwrap().into_response(),
        _ => answer.into_response(),
    }
}

async fn carry_out(shared: &Shared, network: Network, incoming: &Incoming) -> Answer {
    let site = shared.world.lock().unwrap().site.clone();
    let fetched = threads::fetch_file(site, incoming).await;
    let world = &mut *shared.world.lock().unwrap();
    let (Ok(answer) | Err(answer)) = match network {
        Network::Linkedin => linkedin::answer(world, incoming),
        Network::X => x::answer(world, incoming),
        _ => threads::answer(world, incoming, fetched),
    };
    answer
}

fn describe(world: &World, incoming: &Incoming) -> Request {
    let call = match (incoming.parameter("grant_type"), incoming.method.as_str(), incoming.segments().last())
    {
        ("refresh_token" | "th_refresh_token", ..) => Call::Renew,
        ("", "GET", _) => Call::Read,
        ("", _, Some(&("posts" | "comments" | "tweets" | "threads_publish"))) => Call::Publish,
        ("", ..) => Call::Upload,
        _ => Call::SignIn,
    };
    let token = world.tokens.get(incoming.token());
    let token = token.or_else(|| world.refresh_tokens.get(incoming.parameter("refresh_token")));
    Request { call, profile: token.map(|token| token.profile.clone()) }
}

/// A body that fails makes the server close the connection.
fn broken() -> Response {
    Body::from_stream(futures::stream::iter([Err::<Vec<u8>, _>(io::Error::other("dropped"))])).into_response()
}
