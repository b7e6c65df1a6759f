//! `postboard import`.

use std::{
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};

use super::{
    import_report::{as_json, as_text},
    output::say,
};
use crate::{
    plan::{AccountKey, Actor, CommandId, Error, Role},
    server::{
        App,
        imports::{Proposal, Upload},
        turns::IMPORTS,
    },
    wire::sheets::{Choices, DateOrder, FILE_BYTES, Holds, OnChange},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A CSV, TSV, XLSX or ODS file, Postboard's JSON export, or - for standard input
    file: PathBuf,
    /// Show what would be imported, and change nothing
    #[arg(long, env = "POSTBOARD_DRY_RUN", value_parser = BoolishValueParser::new())]
    dry_run: bool,
    /// Print the posts, the rows left out and the warnings as JSON
    #[arg(long, env = "POSTBOARD_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
    /// How to read a date such as 03/04/2029 [default: decided from the whole column]
    #[arg(long, env = "POSTBOARD_DATES", value_name = "ORDER", value_parser = order())]
    dates: Option<DateOrder>,
    /// The workbook's sheet to read [default: the one most like a table of posts]
    #[arg(long, env = "POSTBOARD_SHEET", value_name = "NAME")]
    sheet: Option<String>,
    /// The zone of times that name none [default: the team's]
    #[arg(long, env = "POSTBOARD_TIMEZONE", value_name = "ZONE")]
    timezone: Option<String>,
    /// What a column holds, by its letter or name, such as C=linkedin or Wording=text. Can be repeated
    #[arg(long, env = "POSTBOARD_COLUMN", value_name = "COLUMN=WHAT", value_parser = column)]
    column: Vec<(String, Holds)>,
    /// The account that a name stands for, such as Birdsite=x or "LinkedIn (Maya)=linkedin". Can be repeated
    #[arg(long, env = "POSTBOARD_NETWORK_NAME", value_name = "NAME=KEY", value_parser = network_name)]
    network_name: Vec<(String, AccountKey)>,
    /// Do not add this account, such as "LinkedIn (Maya)". Can be repeated
    #[arg(long, env = "POSTBOARD_LEAVE_OUT", value_name = "ACCOUNT")]
    leave_out: Vec<String>,
    /// Turn on these accounts, such as instagram,tiktok, and import their posts
    #[arg(long, env = "POSTBOARD_TURN_ON", value_name = "KEYS", value_delimiter = ',')]
    turn_on: Vec<AccountKey>,
    /// Update the posts whose rows have changed, unless they were edited here too
    #[arg(long, env = "POSTBOARD_UPDATE", value_parser = BoolishValueParser::new())]
    update: bool,
    /// Add rows that have changed as new posts
    #[arg(long, env = "POSTBOARD_ADD_CHANGED", value_parser = BoolishValueParser::new(), conflicts_with = "update")]
    add_changed: bool,
    /// Import the rows that the sheet hides, too
    #[arg(long, env = "POSTBOARD_HIDDEN_ROWS", value_parser = BoolishValueParser::new())]
    hidden_rows: bool,
    /// Do without the choices remembered from the last import with these headers
    #[arg(long, env = "POSTBOARD_FRESH", value_parser = BoolishValueParser::new())]
    fresh: bool,
}

fn order() -> impl TypedValueParser<Value = DateOrder> {
    PossibleValuesParser::new(["day-first", "month-first"]).try_map(|key| serde_json::from_value(key.into()))
}

fn column(pair: &str) -> Result<(String, Holds), String> {
    let (name, holds) = pair.rsplit_once('=').ok_or("expected something like C=linkedin")?;
    Ok((name.to_owned(), holds.to_lowercase().try_into()?))
}

fn network_name(pair: &str) -> Result<(String, AccountKey), &'static str> {
    let parsed = pair
        .rsplit_once('=')
        .and_then(|(name, key)| Some((name.to_owned(), AccountKey::parse(&key.to_lowercase())?)));
    parsed.ok_or("expected something like Birdsite=x or Founder=linkedin_maya")
}

pub async fn run(app: &App, arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { file, dry_run, json, update, add_changed, .. } = arguments;
    let choices = Choices {
        sheet: arguments.sheet,
        columns: arguments.column.into_iter().collect(),
        zone: arguments.timezone,
        dates: arguments.dates,
        networks: arguments.network_name.into_iter().collect(),
        left_out: arguments.leave_out.into_iter().collect(),
        turn_on: arguments.turn_on.into_iter().collect(),
        hidden_rows: arguments.hidden_rows,
        on_change: match (update, add_changed) {
            (true, _) => OnChange::Update,
            (_, true) => OnChange::Add,
            _ => OnChange::Leave,
        },
        fresh: arguments.fresh,
    };
    let upload = Upload {
        bytes: Arc::new(read(&file).with_context(|| format!("cannot read {}", file.display()))?),
        name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        choices,
        role: Role::Admin,
        turn: IMPORTS.take().await?,
    };
    let describe =
        move |proposal: &Proposal| if json { as_json(proposal) } else { as_text(proposal, dry_run) };
    say(if dry_run {
        let mut proposal = app.imports.propose(upload).await?;
        if let Some(question) = proposal.reading.layout.question.take() {
            return Err(with_flag(question));
        }
        describe(&proposal)
    } else {
        let id = CommandId::from_random(rand::random());
        app.imports.run(Actor::command_line(), id, upload, describe).await.map_err(with_flag)?.0
    })
}

/// One byte past the limit is enough to be refused.
fn read(file: &Path) -> std::io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn with_flag(error: Error) -> anyhow::Error {
    let advice = match error.field.as_deref().map(|field| field.split_once('.').unwrap_or((field, ""))) {
        Some(("dates", _)) => " Say which with --dates day-first or --dates month-first.".to_owned(),
        Some(("columns", "")) => " Say which column holds the copy, as in --column B=text.".to_owned(),
        Some(("columns", key)) => format!(" Say which with --column LETTER={key}."),
        _ => String::new(),
    };
    anyhow::anyhow!("{error}{advice}")
}
