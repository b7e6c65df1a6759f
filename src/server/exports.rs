//! The plan on its way out as a file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use serde::de::DeserializeOwned;

use super::{
    db::{self, Database},
    sheets::{calendar, export},
    spool::{self, Spool},
    turns::EXPORTS,
};
use crate::{
    plan::{Error, Filter, Result, Team, limits::listed},
    wire::sheets::Format,
};

/// An export's posts are read once and wait in a spool, in memory up to this size, so that both passes see the same ones.
const POSTS_IN_MEMORY: usize = 16 << 20;
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone)]
pub struct Exports {
    db: Database,
}

impl Exports {
    pub fn new(db: &Database) -> Self {
        Self { db: db.clone() }
    }

    /// In date order, then the drafts.
    pub async fn file(&self, format: Format, filter: &Filter, origin: String) -> Result<Spool> {
        let turn = EXPORTS.take().await?;
        let (numbers, team) = {
            let db = &mut *self.db.reader().await?;
            let team = self.db.team(db).await?;
            if let Some(unknown) = filter.account.filter(|account| !team.settings.has_account(*account)) {
                let known = listed(team.settings.accounts());
                return Err(Error::invalid(
                    "account",
                    format!("The team has no account {unknown}. It has {known}."),
                ));
            }
            (db::search::all_numbers(db, filter, &team).await?, team)
        };
        let mut lines = Spool::new(POSTS_IN_MEMORY);
        for numbers in numbers.chunks(db::bulk::BATCH) {
            let batch = self.json_lines(numbers, format).await?;
            lines.write_all(batch.as_bytes()).map_err(spool::failure)?;
        }
        turn.run(move || write(format, lines, &team, &origin).map_err(spool::failure)).await?
    }

    /// Each line is a post or, for a calendar, a pair of a post and the time of its last revision.
    async fn json_lines(&self, numbers: &[i64], format: Format) -> Result<String> {
        let db = &mut *self.db.reader().await?;
        Ok(if format == Format::Ics {
            let docs = db::bulk::revised_docs(db, numbers).await?;
            docs.into_iter().map(|(doc, at)| format!("[{doc},{}]\n", at.0)).collect()
        } else {
            db::bulk::docs(db, numbers).await?.into_iter().map(|doc| doc + "\n").collect()
        })
    }
}

fn write(format: Format, mut lines: Spool, team: &Team, origin: &str) -> anyhow::Result<Spool> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, spool::new());
    match format {
        Format::Json => export::json(parsed(&mut lines)?, team, origin, &mut out)?,
        Format::Ics => calendar::file(parsed(&mut lines)?, &team.settings, origin, &mut out)?,
        Format::Csv => {
            let columns = export::columns(parsed(&mut lines)?, team)?;
            export::csv(parsed(&mut lines)?, &columns, team, &mut out)?;
        }
        Format::Xlsx => {
            let columns = export::columns(parsed(&mut lines)?, team)?;
            export::xlsx(parsed(&mut lines)?, &columns, team, &mut out)?;
        }
    }
    Ok(out.into_inner()?)
}

fn parsed<T: DeserializeOwned>(lines: &mut Spool) -> io::Result<impl Iterator<Item = io::Result<T>>> {
    lines.rewind()?;
    Ok(BufReader::with_capacity(BUFFER_BYTES, lines).lines().map(|line| Ok(serde_json::from_str(&line?)?)))
}
