//! Starting and stopping.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::{Options, Web, connections, routes::router, write_limit::WriteLimit};
use crate::server::App;

/// How long requests in flight get to finish when the server is told to stop.
const GRACE: Duration = Duration::from_secs(10);

pub struct Server {
    listener: TcpListener,
    web: Web,
    /// Where it listens.
    pub socket: SocketAddr,
    /// Where people reach it.
    pub address: String,
}

impl Server {
    pub async fn bind(app: App, options: Options) -> anyhow::Result<Self> {
        let listener = TcpListener::bind(options.listen).await;
        let listener =
            listener.with_context(|| format!("cannot listen on {}; try --listen", options.listen))?;
        let mut bound = listener.local_addr()?;
        if bound.ip().is_unspecified() {
            bound.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        }
        let address = options.public_url.clone().unwrap_or_else(|| format!("http://{bound}"));
        app.team.set_address(&address).await?;
        app.publisher.check_the_key().await?;
        Ok(Self {
            listener,
            web: Web {
                app: Arc::new(app),
                writes: Arc::new(WriteLimit::new(options.writes_per_minute)),
                options: Arc::new(options),
                stopping: CancellationToken::new(),
            },
            socket: bound,
            address,
        })
    }

    /// Serves until `stop` resolves, then finishes what is in flight.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { listener, web, .. } = self;
        let serving = connections::serve(listener, router(web.clone())?, web.stopping.clone());
        let patience = async {
            stop.await;
            web.stopping.cancel();
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            ((), ()) = async { tokio::join!(serving, web.app.publisher.work(&web.stopping)) } => {}
            () = patience => {}
            () = web.app.live_updates.publish() => {}
            () = web.app.planner.run_later_parts() => {}
            () = web.app.eraser.keep_clearing_up() => {}
        }
        // A database that has stopped answering must not keep the server from stopping.
        if tokio::time::timeout(GRACE, web.app.close()).await.is_err() {
            tracing::warn!("stopping without an answer from the database");
        }
        Ok(())
    }
}
