//! `postboard export`.

use std::io::{ErrorKind, IsTerminal, Seek, Write};

use chrono::NaiveDate;

use super::values::one_of;
use crate::{
    plan::{AccountKey, Filter, Network, Status, calendar::parse_date},
    server::App,
    wire::sheets::Format,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, env = "POSTBOARD_FORMAT", default_value = "csv", value_parser = one_of::<Format>(&Format::ALL.map(Format::key)))]
    format: Format,
    /// Only posts with this status
    #[arg(long, env = "POSTBOARD_STATUS", value_parser = one_of::<Status>(&Status::ALL.map(Status::key)))]
    status: Option<Status>,
    /// Only posts with copy for any account on this network
    #[arg(long, env = "POSTBOARD_NETWORK", value_parser = one_of::<Network>(&Network::ALL.map(Network::key)))]
    network: Option<Network>,
    /// Only posts with copy for this account, such as linkedin_maya
    #[arg(long, env = "POSTBOARD_ACCOUNT", value_name = "KEY")]
    account: Option<AccountKey>,
    /// Only posts with this label
    #[arg(long, env = "POSTBOARD_LABEL")]
    label: Option<String>,
    /// Only posts on or after this day
    #[arg(long, env = "POSTBOARD_FROM", value_name = "YYYY-MM-DD", value_parser = date)]
    from: Option<NaiveDate>,
    /// Only posts on or before this day
    #[arg(long, env = "POSTBOARD_TO", value_name = "YYYY-MM-DD", value_parser = date)]
    to: Option<NaiveDate>,
}

fn date(text: &str) -> Result<NaiveDate, &'static str> {
    parse_date(text).ok_or("expected a date such as 2027-03-16")
}

pub async fn run(
    app: &App,
    Arguments { format, status, network, account, label, from, to }: Arguments,
) -> anyhow::Result<()> {
    let mut output = std::io::stdout();
    anyhow::ensure!(
        format != Format::Xlsx || !output.is_terminal(),
        "a workbook is not text; add > plan.xlsx"
    );
    let origin = app.team.address().await?;
    let filter = Filter { status, network, account, label, from, to, ..Filter::default() };
    let mut file = app.exports.file(format, &filter, origin).await?;
    match file.rewind().and_then(|()| std::io::copy(&mut file, &mut output)).and_then(|_| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
