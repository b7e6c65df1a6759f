//! `postboard user` and `postboard token`.

use anyhow::Context;
use clap::{
    Subcommand,
    builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser},
};

use super::output::say;
use crate::{
    plan::Role,
    server::{App, auth::NewAccount},
    wire::NewToken,
};

#[derive(Subcommand)]
pub enum UserCommand {
    /// Make an account
    Add {
        email: String,
        #[arg(long, env = "POSTBOARD_NAME")]
        name: String,
        #[arg(long, env = "POSTBOARD_ROLE", value_parser = role())]
        role: Role,
        /// Read the password from the first line of standard input
        #[arg(long, env = "POSTBOARD_PASSWORD_STDIN", required = true, value_parser = BoolishValueParser::new())]
        password_stdin: bool,
    },
    /// Print a single-use link, good for a day, at which the person chooses a new password
    ResetPassword { email: String },
}

#[derive(Subcommand)]
pub enum TokenCommand {
    /// Print a new token for a person. It is shown only this once
    Create {
        email: String,
        /// Its changes appear under this name
        #[arg(long, env = "POSTBOARD_TOKEN_NAME", default_value = "Agent")]
        name: String,
        /// Allow only the tools that change nothing
        #[arg(long, env = "POSTBOARD_READ_ONLY", value_parser = BoolishValueParser::new())]
        read_only: bool,
    },
}

fn role() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::key))
        .try_map(|key| Role::from_key(&key).ok_or("no such role"))
}

pub async fn user(app: &App, command: UserCommand) -> anyhow::Result<()> {
    match command {
        UserCommand::Add { email, name, role, password_stdin } => {
            anyhow::ensure!(password_stdin, "give the password on standard input, with --password-stdin");
            let password = std::io::stdin().lines().next().context("standard input holds no password")??;
            Ok(app.auth.add_account(NewAccount::checked(&name, &email, role, password).await?).await?)
        }
        UserCommand::ResetPassword { email } => {
            let path = app.auth.password_reset_link(app.auth.person(&email).await?.id).await?;
            say(app.team.address().await? + &path)
        }
    }
}

pub async fn token(
    app: &App,
    TokenCommand::Create { email, name, read_only }: TokenCommand,
) -> anyhow::Result<()> {
    say(app.auth.make_token(&app.auth.person(&email).await?, NewToken { name, read_only }).await?.secret)
}
