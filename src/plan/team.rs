//! The team's settings, and the rules for changing them.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{NaiveDateTime, NaiveTime, Weekday};
use serde::{Deserialize, Serialize};

use crate::plan::{
    Account, AccountKey, Error, Instant, Network, Person, Post, Result, Role, UserId, Zone,
    account::AccountChange,
    connection::Publishing,
    labels::{self, Colour, Label},
    slots::Slot,
};

pub const USUAL_TIME: NaiveTime = match NaiveTime::from_hms_opt(9, 30, 0) {
    Some(time) => time,
    None => NaiveTime::MIN,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub revision: u32,
    pub settings: Settings,
    pub zone: Arc<Zone>,
    /// In order of name.
    pub people: Vec<Person>,
    pub publishing: Publishing,
}

impl Team {
    /// When a post goes out, on the team's clocks.
    pub fn local_time(&self, post: &Post) -> Option<NaiveDateTime> {
        post.at().map(|at| self.zone.local(at))
    }

    pub fn person(&self, id: UserId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn today(&self, now: Instant) -> chrono::NaiveDate {
        self.zone.local(now).date()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub timezone: String,
    pub week_starts_on: Weekday,
    /// The calendar gives an empty Saturday or Sunday less room.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub narrow_weekends: bool,
    /// Only the accounts that the team has changed.
    pub(super) accounts: BTreeMap<AccountKey, Account>,
    /// The team's, then each account's, in order from Monday.
    pub slots: Vec<Slot>,
    pub labels: Vec<Label>,
    /// A post goes out only once a second person has approved it.
    pub require_approval: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingsChange {
    Timezone(String),
    WeekStartsOn(Weekday),
    NarrowWeekends(bool),
    RequireApproval(bool),
    AddAccount { network: Network, name: String },
    Account(AccountKey, AccountChange),
    AddSlots(Vec<Slot>),
    RemoveSlot(Slot),
    AddLabel(String),
    ColourLabel(String, Colour),
    RenameLabel { from: String, to: String },
    RemoveLabel(String),
}

impl SettingsChange {
    pub fn needs(&self) -> Role {
        match self {
            Self::Timezone(_)
            | Self::WeekStartsOn(_)
            | Self::NarrowWeekends(_)
            | Self::RequireApproval(_)
            | Self::AddAccount { .. }
            | Self::Account(..) => Role::Admin,
            _ => Role::Editor,
        }
    }
}

impl Settings {
    pub fn new(timezone: &str) -> Self {
        let weekdays = [Weekday::Mon, Weekday::Tue, Weekday::Wed, Weekday::Thu, Weekday::Fri];
        Self {
            timezone: timezone.to_owned(),
            week_starts_on: Weekday::Mon,
            narrow_weekends: false,
            accounts: BTreeMap::new(),
            slots: weekdays.map(|day| Slot { day, time: USUAL_TIME, account: None }).into(),
            labels: Vec::new(),
            require_approval: false,
        }
    }

    /// Whether a zone exists is the server's to check: only it has the list.
    pub fn change(&mut self, change: &SettingsChange) -> Result<()> {
        match change {
            SettingsChange::Timezone(name) => self.timezone.clone_from(name),
            SettingsChange::WeekStartsOn(day) => self.week_starts_on = *day,
            SettingsChange::NarrowWeekends(are_narrow) => self.narrow_weekends = *are_narrow,
            SettingsChange::RequireApproval(is_required) => self.require_approval = *is_required,
            SettingsChange::AddAccount { network, name } => self.add_account(*network, name)?,
            SettingsChange::Account(key, change) => self.change_account(*key, change)?,
            SettingsChange::AddSlots(slots) => self.add_slots(slots)?,
            SettingsChange::RemoveSlot(slot) => self.slots.retain(|kept| kept != slot),
            SettingsChange::AddLabel(name) => self.adopt_label(name)?,
            SettingsChange::ColourLabel(name, colour) => self.label_mut(name)?.colour = *colour,
            SettingsChange::RenameLabel { from, to } => {
                let to = labels::checked(to)?;
                if self.label(&to).is_some_and(|taken| taken.name != *from) {
                    return Err(Error::invalid("labels", format!("There is already a label “{to}”.")));
                }
                self.label_mut(from)?.name = to;
            }
            SettingsChange::RemoveLabel(name) => self.labels.retain(|label| label.name != *name),
        }
        Ok(())
    }

    /// The changes that would take `change` back. None for labels, which posts share: only the log can undo those.
    pub fn opposite(&self, change: &SettingsChange) -> Option<Vec<SettingsChange>> {
        Some(vec![match change {
            SettingsChange::Timezone(_) => SettingsChange::Timezone(self.timezone.clone()),
            SettingsChange::WeekStartsOn(_) => SettingsChange::WeekStartsOn(self.week_starts_on),
            SettingsChange::NarrowWeekends(_) => SettingsChange::NarrowWeekends(self.narrow_weekends),
            SettingsChange::RequireApproval(_) => SettingsChange::RequireApproval(self.require_approval),
            SettingsChange::AddAccount { network, name } => {
                SettingsChange::Account(self.key_for(*network, name), AccountChange::On(false))
            }
            SettingsChange::Account(key, change) => {
                SettingsChange::Account(*key, change.opposite(self.account(*key)))
            }
            SettingsChange::RemoveSlot(slot) => SettingsChange::AddSlots(vec![*slot]),
            SettingsChange::AddSlots(slots) => {
                let new = slots.iter().filter(|slot| !self.slots.contains(slot));
                return Some(new.copied().map(SettingsChange::RemoveSlot).collect());
            }
            SettingsChange::AddLabel(_)
            | SettingsChange::ColourLabel(..)
            | SettingsChange::RenameLabel { .. }
            | SettingsChange::RemoveLabel(_) => return None,
        }])
    }

    fn label_mut(&mut self, name: &str) -> Result<&mut Label> {
        let label = self.labels.iter_mut().find(|label| label.name == name);
        label.ok_or_else(|| Error::invalid("labels", format!("There is no label “{name}” any more.")))
    }
}
