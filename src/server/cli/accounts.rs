//! `postboard account`.

use clap::{Subcommand, builder::BoolishValueParser};
use serde_json::{Value, json};

use super::{connecting, output::say, values::one_of};
use crate::{
    plan::{AccountKey, Action, Actor, Network, account::AccountChange, team::SettingsChange},
    server::App,
};

#[derive(Subcommand)]
pub enum AccountCommand {
    /// Add an account on a network, or bring back a retired one, and print its key
    Add {
        #[arg(value_parser = one_of::<Network>(&Network::ALL.map(Network::key)))]
        network: Network,
        /// Such as Maya. A network's first account needs none
        #[arg(long, env = "POSTBOARD_ACCOUNT_NAME")]
        name: Option<String>,
        /// Its handle on the network
        #[arg(long, env = "POSTBOARD_HANDLE")]
        handle: Option<String>,
    },
    /// List the team's accounts, the retired ones too
    List {
        /// Print them as JSON
        #[arg(long, env = "POSTBOARD_JSON", value_parser = BoolishValueParser::new())]
        json: bool,
    },
    /// Let Postboard send an account's queued posts. LinkedIn, X and Threads sign in through the page
    Connect(connecting::Arguments),
    /// Delete an account's credentials, and take its posts out of the queue
    Disconnect { key: AccountKey },
}

pub async fn run(app: &App, command: AccountCommand) -> anyhow::Result<()> {
    match command {
        AccountCommand::Add { network, name, handle } => {
            add(app, network, name.unwrap_or_default(), handle).await
        }
        AccountCommand::List { json } => list(app, json).await,
        AccountCommand::Connect(arguments) => connecting::connect(app, arguments).await,
        AccountCommand::Disconnect { key } => Ok(app.connector.disconnect(key).await?),
    }
}

async fn add(app: &App, network: Network, name: String, handle: Option<String>) -> anyhow::Result<()> {
    let perform = |change| app.planner.perform(Actor::command_line(), Action::Settings(change));
    let adding = SettingsChange::AddAccount { network, name: name.clone() };
    let naming =
        |key| handle.clone().map(|handle| SettingsChange::Account(key, AccountChange::Handle(handle)));

    // Tried first, so that a handle which is refused leaves no account behind.
    let mut trial = app.team.current().await?.settings.clone();
    let expected = trial.key_for(network, &name);
    for change in std::iter::once(adding.clone()).chain(naming(expected)) {
        trial.change(&change)?;
    }

    let team = perform(adding).await?.team;
    let key = team.and_then(|team| team.settings.account_named(network, &name)).unwrap_or(expected);
    if let Some(change) = naming(key) {
        perform(change).await?;
    }
    say(key)
}

async fn list(app: &App, as_json: bool) -> anyhow::Result<()> {
    let team = app.team.current().await?;
    let (settings, connections) = (&team.settings, &team.publishing.connections);
    let mut keys = [settings.accounts(), settings.retired_accounts()].concat();
    keys.sort();
    let accounts = keys.iter().map(|key| (*key, settings.account(*key)));
    if as_json {
        let each = accounts.map(|(key, account)| {
            let mut row = json!({
                "key": key,
                "network": key.network(),
                "name": account.name,
                "handle": account.handle,
                "limit": account.limit,
                "on": account.on,
            });
            if let Some(connection) = connections.get(&key) {
                let trouble = connection.trouble_at(app.clock.now());
                row["connection"] =
                    json!({"route": connection.route, "to": connection.remote.caption(), "trouble": trouble});
            }
            row
        });
        return say(each.collect::<Value>());
    }
    let width = keys.iter().map(|key| key.to_string().len()).max().unwrap_or(0);
    let lines = accounts.map(|(key, account)| {
        let handle = if account.handle.is_empty() { String::new() } else { format!("@{}", account.handle) };
        let connection = connections.get(&key).map(|connection| connecting::describe(app, connection));
        let retired = if account.on { "" } else { "(retired)" };
        let facts = [key.network().name(), &account.name, &handle, retired, &connection.unwrap_or_default()];
        let facts: Vec<&str> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        format!("{:width$}  {}", key.to_string(), facts.join("  ").replace(char::is_control, " "))
    });
    say(lines.collect::<Vec<_>>().join("\n"))
}
