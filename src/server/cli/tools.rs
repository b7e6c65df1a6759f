//! `postboard tools`. It needs no database, and shows a new team's catalogue.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::Value;

use super::output::say;
use crate::{
    plan::{Settings, limits::counted},
    tools::{
        catalogue,
        check::{self, Severity},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check our catalogue, or another, against the catalogue rules. Exits with 1 on an error
    Check {
        /// JSON: a list of tools, or an object with "tools"
        file: Option<PathBuf>,
    },
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let ours = || catalogue(&Settings::new("UTC"));
    let Some(Command::Check { file }) = arguments.command else { return say(format_args!("{:#}", ours())) };
    let document = file.as_deref().map_or_else(|| Ok(ours()), read)?;
    let tools =
        check::tools_in(&document).context("expected a list of tools, or an object with \"tools\"")?;

    let mut findings = check::findings(tools);
    if file.is_none() {
        findings.extend(check::house_findings(tools));
    }
    findings.iter().try_for_each(say)?;
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let (tools, warnings) = (counted(tools.len(), "tool"), counted(findings.len() - errors, "warning"));
    say(format_args!("{tools}, {}, {warnings}", counted(errors, "error")))?;
    anyhow::ensure!(errors == 0, "the catalogue breaks the rules");
    Ok(())
}

fn read(file: &Path) -> anyhow::Result<Value> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    // Windows tools save JSON with a byte-order mark, in UTF-8 or UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    serde_json::from_str(&text).with_context(|| format!("{} is not JSON", file.display()))
}
