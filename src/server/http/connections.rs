//! Accepting connections. `axum::serve` would wait for a request's headers for ever.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::{Router, extract::ConnectInfo, http::Request, serve::Listener};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, task::JoinSet};
use tokio_io_timeout::TimeoutStream;
use tokio_util::sync::CancellationToken;

/// How long a client gets for its first request's headers, and to start on a body.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// Between requests. Caddy uses a connection again for two minutes, and a request that met our closing it would fail.
const IDLE: Duration = Duration::from_secs(150);
/// For a client that has stopped reading its answer.
const STALLED: Duration = Duration::from_secs(60);

/// Serves until `stopping`, and then until the requests in flight are answered.
pub async fn serve(mut listener: TcpListener, router: Router, stopping: CancellationToken) {
    let mut connections = JoinSet::new();
    while let Some((stream, peer)) = stopping.run_until_cancelled(Listener::accept(&mut listener)).await {
        // Without it the connection is only slower.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(STALLED));
        let has_asked = Arc::new(AtomicBool::new(false));
        let asks = has_asked.clone();
        let (router, stopping) = (TowerToHyperService::new(router.clone()), stopping.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            asks.store(true, Relaxed);
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE)
            .serve_connection(TokioIo::new(Box::pin(stream)), service);
        connections.spawn(async move {
            let mut connection = std::pin::pin!(connection);
            let silence = async {
                tokio::time::sleep(PATIENCE).await;
                if has_asked.load(Relaxed) {
                    std::future::pending::<()>().await;
                }
            };
            tokio::select! {
                _ = connection.as_mut() => {}
                () = silence => {}
                () = stopping.cancelled() => {
                    connection.as_mut().graceful_shutdown();
                    // A connection that breaks has ended too.
                    let _ = connection.await;
                }
            }
        });
        while connections.try_join_next().is_some() {}
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}
