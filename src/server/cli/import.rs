//! `postboard import`.

use std::{
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::say;
use crate::{
    plan::{
        Actor, CommandId, Error, Network,
        calendar::spell,
        limits::counted,
        sheets::{Choices, DateOrder, FILE_BYTES, Holds, Remark},
    },
    server::{
        App,
        imports::{Proposal, Upload},
        sheets::export::described,
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A CSV, TSV, XLSX or ODS file, or - for standard input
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
    /// What an unknown network name stands for, such as Birdsite=x. Can be repeated
    #[arg(long, env = "POSTBOARD_NETWORK_NAME", value_name = "NAME=NETWORK", value_parser = network_name)]
    network_name: Vec<(String, Network)>,
}

fn order() -> impl TypedValueParser<Value = DateOrder> {
    PossibleValuesParser::new(["day-first", "month-first"]).try_map(|key| serde_json::from_value(key.into()))
}

fn column(pair: &str) -> Result<(String, Holds), String> {
    let (name, holds) = pair.rsplit_once('=').ok_or("expected something like C=linkedin")?;
    Ok((name.to_owned(), holds.to_lowercase().try_into()?))
}

fn network_name(pair: &str) -> Result<(String, Network), &'static str> {
    let parsed = pair
        .rsplit_once('=')
        .and_then(|(name, key)| Some((name.to_owned(), Network::from_key(&key.to_lowercase())?)));
    parsed.ok_or("expected something like Birdsite=x or Company page=linkedin")
}

pub async fn run(app: &App, arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { file, dry_run, json, dates, sheet, timezone, column, network_name } = arguments;
    let (columns, networks) = (column.into_iter().collect(), network_name.into_iter().collect());
    let upload = Upload {
        bytes: Arc::new(read(&file).with_context(|| format!("cannot read {}", file.display()))?),
        name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        choices: Choices { sheet, columns, zone: timezone, dates, networks },
    };
    let describe =
        move |proposal: &Proposal| if json { as_json(proposal) } else { as_text(proposal, dry_run) };
    say(if dry_run {
        let mut proposal = app.propose_import(upload).await?;
        proposal.reading.layout.question.take().map_or(Ok(()), |question| Err(with_flag(question)))?;
        describe(&proposal)
    } else {
        let id = CommandId::from_random(rand::random());
        app.import(Actor::command_line(), id, upload, describe).await.map_err(with_flag)?.0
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
    let advice = match error.field.as_deref() {
        Some("dates") => " Say which with --dates day-first or --dates month-first.",
        Some("columns") => " Say which column holds the copy, as in --column B=text.",
        _ => "",
    };
    anyhow::anyhow!("{error}{advice}")
}

/// Post by post, since a tree of values for a whole file would take many times its size.
fn as_json(Proposal { reading, posts, team, .. }: &Proposal) -> String {
    fn list(items: impl Iterator<Item = Value>) -> String {
        items.map(|item| format!("\n{item}")).collect::<Vec<_>>().join(",")
    }
    let posts = list(posts.iter().map(|new| described(&new.post, team)));
    let skipped =
        list(reading.skipped.iter().map(|remark| json!({"row": remark.row, "reason": remark.message})));
    let warnings = list(reading.warnings.iter().map(|remark| json!(remark)));
    format!("{{\"posts\":[{posts}],\n\"skipped\":[{skipped}],\n\"warnings\":[{warnings}]}}")
}

fn as_text(Proposal { reading, posts, team, .. }: &Proposal, dry_run: bool) -> String {
    let mut lines = Vec::new();
    for new in posts.iter().filter(|_| dry_run) {
        let when = team.local_time(&new.post).map(spell).unwrap_or_default();
        let heading = new.post.heading().replace(char::is_control, " ");
        lines.push(format!("row {}: {when:20} {:9} {heading}", new.row, new.post.status().key()));
    }
    let line = |kind: &str, remark: &Remark| match remark.row {
        Some(row) => format!("row {row} {kind}: {}", remark.message),
        None => format!("note: {}", remark.message),
    };
    lines.extend(reading.skipped.iter().map(|remark| line("left out", remark)));
    lines.extend(reading.warnings.iter().map(|remark| line("warning", remark)));
    let (verb, left_out) =
        (if dry_run { "Would import" } else { "Imported" }, counted(reading.skipped.len(), "row"));
    lines.push(format!(
        "{verb} {}; {left_out} left out. Times are shown in {}.",
        counted(posts.len(), "post"),
        team.zone.name
    ));
    lines.join("\n")
}
