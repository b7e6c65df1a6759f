//! `postboard account connect`, and `postboard publishing`.

use anyhow::Context;
use clap::{ArgGroup, Subcommand, builder::BoolishValueParser};

use super::output::say;
use crate::{
    plan::{
        AccountKey,
        connection::{Connection, Route},
    },
    server::App,
    wire::connecting::PastedSecret,
};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("way").required(true).args(["server", "webhook"]))]
pub struct Arguments {
    /// The account's key, as `account list` shows it
    key: AccountKey,
    /// Its Mastodon server, or its Bluesky server, such as https://bsky.social
    #[arg(long, env = "POSTBOARD_ACCOUNT_SERVER", value_name = "URL", requires = "secret_stdin")]
    server: Option<String>,
    /// Its handle on Bluesky [default: the account's]
    #[arg(long, env = "POSTBOARD_HANDLE")]
    handle: Option<String>,
    /// Read a Mastodon token or a Bluesky app password from the first line of standard input
    #[arg(long, env = "POSTBOARD_SECRET_STDIN", value_parser = BoolishValueParser::new())]
    secret_stdin: bool,
    /// Hand its posts to this address instead, and print the signing secret
    #[arg(long, env = "POSTBOARD_WEBHOOK", hide_env_values = true, value_name = "URL")]
    webhook: Option<String>,
}

#[derive(Subcommand)]
pub enum PublishingCommand {
    /// Send nothing until it is resumed. What falls due meanwhile is held
    Pause,
    /// Send again what falls due from now on. What was held waits for a person
    Resume,
}

pub async fn connect(
    app: &App,
    Arguments { key, server, handle, secret_stdin, webhook }: Arguments,
) -> anyhow::Result<()> {
    let team = app.team.current().await?;
    if let Some(url) = webhook {
        return say(app.connector.connect_webhook(&team, key, &url).await?);
    }
    anyhow::ensure!(secret_stdin, "give the token or app password on standard input, with --secret-stdin");
    let secret = std::io::stdin().lines().next().context("standard input holds no secret")??;
    let pasted =
        PastedSecret { server: server.unwrap_or_default(), handle: handle.unwrap_or_default(), secret };
    let remote = app.connector.connect_with_secret(&team, key, pasted).await?;
    say(format!("Connected {key} to {}", remote.caption().replace(char::is_control, " ")))
}

pub async fn publishing(app: &App, command: PublishingCommand) -> anyhow::Result<()> {
    Ok(app
        .publisher
        .set_paused_by("the server’s operator", matches!(command, PublishingCommand::Pause))
        .await?)
}

/// For `account list`.
pub fn describe(app: &App, connection: &Connection) -> String {
    let way = if connection.route == Route::Webhook { "through a webhook at" } else { "to" };
    let trouble = connection.trouble_at(app.clock.now()).map(|trouble| format!(": {trouble}"));
    format!("connected {way} {}{}", connection.remote.caption(), trouble.unwrap_or_default())
}
