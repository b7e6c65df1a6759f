//! The command line. Every command but `serve` and `restore` works whether or not a server is running.

mod accounts;
mod backup;
mod connecting;
mod export;
mod import;
mod import_report;
mod output;
mod outside;
mod people;
mod serve;
mod settings;
mod tools;
mod values;

use std::{io::IsTerminal, path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::{Parser, Subcommand};
use tracing_appender::non_blocking::NonBlockingBuilder;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    prelude::*,
};

use super::{App, Clock, Storage, backups::Backups, storage::RestoreOptions};
use crate::plan::Instant;

const LOG_LINES_WAITING: usize = 10_000;

/// A social post planner that a team and its AI agents work in together.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder that holds the database [default: your user's data folder]
    #[arg(long, global = true, env = "POSTBOARD_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the data in this PostgreSQL database, such as postgres://user:password@host/postboard
    #[arg(long, global = true, env = "POSTBOARD_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// For tests and demonstrations: start the clock at this time, such as 2027-01-12T08:00Z
    #[arg(long, global = true, env = "POSTBOARD_CLOCK", value_name = "TIME", hide = true)]
    clock: Option<jiff::Timestamp>,
    #[command(flatten)]
    outside: outside::Arguments,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the planner
    Serve(serve::Arguments),
    /// Add people and reset passwords
    #[command(subcommand)]
    User(people::UserCommand),
    /// Make tokens for agents and scripts
    #[command(subcommand)]
    Token(people::TokenCommand),
    /// Add, list and connect the team's accounts on the networks
    #[command(subcommand)]
    Account(accounts::AccountCommand),
    /// Pause or resume the sending of queued posts
    #[command(subcommand)]
    Publishing(connecting::PublishingCommand),
    /// Change the team's settings
    #[command(subcommand)]
    Settings(settings::SettingsCommand),
    /// Add the posts in a spreadsheet to the plan
    Import(import::Arguments),
    /// Write the posts to standard output
    Export(export::Arguments),
    /// Print the tool catalogue as JSON, or check one
    Tools(tools::Arguments),
    /// Write everything, files included, to one file. The server can keep running
    Backup { file: PathBuf },
    /// Check a backup, and replace everything with it. Stop the server first
    Restore {
        file: PathBuf,
        /// Also bring back the people, passwords and tokens as they were in the backup
        #[arg(long)]
        old_accounts: bool,
        /// Restore a daily backup even if some of the files that belong beside it are missing or damaged
        #[arg(long)]
        skip_missing_files: bool,
    },
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let level = if let Command::Serve(serve) = &arguments.command { serve.log } else { LevelFilter::WARN };
    // rmcp logs an error whenever a client hangs up.
    let wanted = Targets::new()
        .with_default(level.min(LevelFilter::WARN))
        .with_target("postboard", level)
        .with_target("rmcp", LevelFilter::OFF);
    // A log that nobody reads loses lines rather than holding up requests.
    let (writer, flushing) =
        NonBlockingBuilder::default().buffered_lines_limit(LOG_LINES_WAITING).finish(std::io::stderr());
    let log = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false)
        .with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(log).with(wanted).init();
    let runtime = tokio::runtime::Runtime::new().context("cannot start");
    let done = runtime.and_then(|runtime| runtime.block_on(run(arguments)));
    drop(flushing);
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", explained(&error));
            ExitCode::FAILURE
        }
    }
}

/// The error and its causes, less those that a library has already quoted in its own message.
fn explained(error: &anyhow::Error) -> String {
    let causes = error.chain().skip(1).map(ToString::to_string);
    causes.fold(
        error.to_string(),
        |said, cause| if said.ends_with(&cause) { said } else { format!("{said}: {cause}") },
    )
}

async fn run(
    Arguments { data, database_url, clock: start, outside, command }: Arguments,
) -> anyhow::Result<()> {
    let storage = || {
        let usual =
            || directories::ProjectDirs::from("", "", "postboard").map(|dirs| dirs.data_dir().to_owned());
        let folder =
            data.clone().or_else(usual).context("there is no home folder; name a folder with --data")?;
        anyhow::Ok(Storage { folder, url: database_url.clone() })
    };
    let clock = Clock::default();
    if let Some(start) = start {
        clock.set(Instant(start.as_second()));
    }
    let outside = outside.checked()?;
    let open = async || App::open(&storage()?, clock.clone(), outside.clone()).await;
    let backups = || anyhow::Ok(Backups::new(storage()?, &clock));
    match command {
        Command::Serve(arguments) => serve::run(open().await?, arguments).await,
        Command::User(command) => people::user(&open().await?, command).await,
        Command::Token(command) => people::token(&open().await?, command).await,
        Command::Account(command) => accounts::run(&open().await?, command).await,
        Command::Publishing(command) => connecting::publishing(&open().await?, command).await,
        Command::Settings(settings::SettingsCommand::Set(setting)) => {
            settings::set(&open().await?, setting).await
        }
        Command::Import(arguments) => import::run(&open().await?, arguments).await,
        Command::Export(arguments) => {
            let (storage, _copy) = backups()?.storage_to_read().await?;
            export::run(&App::open(&storage, clock.clone(), outside).await?, arguments).await
        }
        Command::Tools(arguments) => tools::run(arguments),
        Command::Backup { file } => backup::make(&backups()?, &file).await,
        Command::Restore { file, old_accounts, skip_missing_files } => {
            backup::restore(&backups()?, &file, RestoreOptions { old_accounts, skip_missing_files }).await
        }
    }
}
