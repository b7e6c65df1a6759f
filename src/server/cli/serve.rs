//! `postboard serve`.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderValue;
use tracing::level_filters::LevelFilter;
use url::Url;

use super::output::say;
use crate::server::{App, Options, Server};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address and port to listen on
    #[arg(long, env = "POSTBOARD_LISTEN", default_value = "127.0.0.1:3000", value_name = "ADDRESS")]
    listen: SocketAddr,
    /// The address that people use, if a proxy is in front, such as https://plan.example.com
    #[arg(long, env = "POSTBOARD_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    /// The IP address of your proxy, so that wrong passwords count against each visitor and not against all
    #[arg(long = "trusted-proxy", env = "POSTBOARD_TRUSTED_PROXY", value_name = "IP", value_delimiter = ',')]
    trusted_proxies: Vec<IpAddr>,
    /// Chrome's WebMCP origin-trial token for that address
    #[arg(long, env = "POSTBOARD_ORIGIN_TRIAL_TOKEN", value_name = "TOKEN")]
    origin_trial_token: Option<HeaderValue>,
    /// How many writing calls one agent may make in a minute; 0 for no limit
    #[arg(long, env = "POSTBOARD_WRITES_PER_MINUTE", default_value_t = 600, value_name = "CALLS")]
    writes_per_minute: usize,
    /// What to log: info for every request and sign-in, warn for refusals and faults, error for faults alone
    #[arg(long, env = "POSTBOARD_LOG", default_value = "info", value_name = "LEVEL")]
    pub log: LevelFilter,
}

fn origin(text: &str) -> Result<String, &'static str> {
    let is_plain =
        |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/" && url.query().is_none();
    let url = Url::parse(text).ok().filter(is_plain);
    url.map(|url| url.origin().ascii_serialization())
        .ok_or("give http:// or https:// and a host, with no path")
}

pub async fn run(
    app: App,
    Arguments { listen, public_url, trusted_proxies, origin_trial_token, writes_per_minute, .. }: Arguments,
) -> anyhow::Result<()> {
    let stop = told_to_stop()?;
    app.health.check_nothing_is_lost().await?;
    let server = Server::bind(
        app.clone(),
        Options { listen, public_url, origin_trial_token, trusted_proxies, writes_per_minute },
    )
    .await?;
    let setup = app.auth.setup_link().await?;
    say(format_args!("Postboard is at {}", server.address))?;
    if let Some(path) = setup {
        say(format_args!("Nobody has an account yet. Within an hour, open {}{path}", server.address))?;
    }
    tokio::spawn(return_memory());
    tokio::spawn(app.health.watch_the_folder());
    server.run(stop).await
}

#[cfg(unix)]
fn told_to_stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn told_to_stop() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async {
        if let Err(error) = tokio::signal::ctrl_c().await {
            tracing::error!("cannot wait for Ctrl-C: {error}");
        }
    })
}

/// The allocator returns memory only while it is busy, so an idle server would keep what a large export took.
async fn return_memory() {
    loop {
        tokio::time::sleep(std::time::Duration::from_secs(5)).await;
        mimalloc::collect(true);
    }
}
