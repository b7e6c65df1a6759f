//! A row that makes a post, or one account's part of a post.

use std::collections::BTreeMap;

use crate::{
    plan::{AccountKey, Field, Instant, PostId, UserId, post::Posted},
    server::sheets::{columns::Column, timing::Wish},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Standing {
    #[default]
    Open,
    Posted,
    /// Its date has passed, and no status says otherwise.
    TakenAsPosted,
    Cancelled,
}

#[derive(Default)]
pub struct Line {
    pub row: u32,
    /// The same whenever this row is read again, whatever its columns are taken for.
    pub fingerprint: String,
    /// From our own export.
    pub id: Option<PostId>,
    /// Whether it is from our own export, so that its cells count as they are.
    pub is_exact: bool,
    /// What it must share with rows for other accounts to become one post with them.
    pub kinship: Option<String>,
    pub title: String,
    pub copy: Vec<(AccountKey, String)>,
    /// First comments and content warnings.
    pub beside_copy: Vec<(Field, String)>,
    pub wish: Option<Wish>,
    pub standing: Standing,
    /// Where it can be seen, once posted.
    pub live_links: BTreeMap<AccountKey, String>,
    /// From our own export.
    pub posted: BTreeMap<AccountKey, Posted>,
    pub is_broken: bool,
    pub owner: Option<UserId>,
    pub labels: Vec<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Line {
    pub fn is_posted(&self) -> bool {
        matches!(self.standing, Standing::Posted | Standing::TakenAsPosted)
    }

    /// Those that it has copy for.
    pub fn accounts(&self) -> impl Iterator<Item = AccountKey> {
        self.copy.iter().map(|(account, _)| *account)
    }

    /// One that is not its network's first.
    pub fn has_further_account(&self) -> bool {
        self.accounts().any(|account| !account.is_first())
    }

    /// `None` unless it names both a day and a time.
    pub fn at(&self) -> Option<Instant> {
        self.wish.as_ref().and_then(|wish| Some(wish.at(wish.time?)))
    }

    /// Keeps a cell in the notes, after its column's name.
    pub fn note(&mut self, column: &Column, cell: &str) {
        let name = column.name.split(" - ").next().unwrap_or_default();
        self.notes.push(Field::Notes.clean(&if name.is_empty() {
            cell.to_owned()
        } else {
            format!("{name}: {cell}")
        }));
    }
}
