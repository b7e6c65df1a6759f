//! The record of what has gone out: marking, correcting the record, and unmarking.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{
    AccountKey, Content, Error, Field, Instant, Result, Schedule, Status, Zone, calendar::is_plannable,
    limits, post::Posted, scheduling::Placing,
};

/// Where a post stood before it was put under the time that it went out. Unmarking takes it back there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Planned {
    Draft,
    For(Box<Schedule>),
}

impl Content {
    /// A second mark, such as a colleague's a moment later, keeps the first one's time and link.
    pub(super) fn mark_posted(&mut self, account: AccountKey, link: &str, placing: &Placing) -> Result<()> {
        if !self.accounts().any(|written| written == account) {
            let message = format!("There is no {} copy to post.", placing.team.settings.caption(account));
            return Err(Error::invalid(Field::Copy(account), message));
        }
        self.check_may_go_out(&placing.team.settings)?;
        let link = checked_link(link)?;
        let posted = self.posted.entry(account).or_insert(Posted { at: placing.now, link: String::new() });
        if !link.is_empty() {
            posted.link = link;
        }
        if self.schedule.is_none() {
            self.show_under(placing.now, &placing.team.zone);
        }
        Ok(())
    }

    /// A time also moves the card there, unless its date is still the plan for another account.
    pub(super) fn correct_posted(
        &mut self,
        account: AccountKey,
        link: Option<&str>,
        time: Option<NaiveDateTime>,
        placing: &Placing,
    ) -> Result<()> {
        let not_posted = || {
            Error::invalid(
                "network",
                format!("It is not marked as posted on {}.", placing.team.settings.caption(account)),
            )
        };
        let posted = self.posted.get_mut(&account).ok_or_else(not_posted)?;
        if let Some(link) = link {
            posted.link = checked_link(link)?;
        }
        let Some(time) = time else { return Ok(()) };
        let at = placing.team.zone.read(time).earliest();
        if at > placing.now || !is_plannable(time.date()) {
            return Err(Error::invalid("date", "Give a time that has passed, from the year 2000 on."));
        }
        posted.at = at;
        let is_a_record = self.schedule.as_ref().is_some_and(|schedule| schedule.instead_of.is_some());
        if is_a_record || self.status() == Status::Posted {
            self.show_under(at, &placing.team.zone);
        }
        Ok(())
    }

    /// For what the server itself has sent. A post that has gone out ahead of its date moves to when it did.
    pub fn record_delivery(&mut self, account: AccountKey, posted: Posted, zone: &Zone) {
        let at = posted.at;
        self.emptied.remove(&account);
        self.posted.insert(account, posted);
        let is_early = |schedule: &Schedule| self.status() == Status::Posted && schedule.at_for(account) > at;
        if self.schedule.as_ref().is_none_or(is_early) {
            self.show_under(at, zone);
        }
    }

    fn show_under(&mut self, at: Instant, zone: &Zone) {
        let mut own = self.schedule.as_ref().map(|schedule| schedule.own.clone()).unwrap_or_default();
        own.retain(|account, _| !self.posted.contains_key(account));
        let planned = match self.schedule.take() {
            None => Planned::Draft,
            Some(Schedule { instead_of: Some(planned), .. }) => planned,
            Some(schedule) => Planned::For(Box::new(schedule)),
        };
        let minute = at.plus(-at.0.rem_euclid(60));
        self.schedule = Some(Schedule { instead_of: Some(planned), own, ..Schedule::new(minute, zone) });
    }

    /// Once nothing is marked any more, the post is as it was before.
    pub(super) fn settle_posting(&mut self) {
        if !self.posted.is_empty() {
            return;
        }
        self.emptied.clear();
        match self.schedule.as_mut().and_then(|schedule| schedule.instead_of.take()) {
            Some(Planned::Draft) => self.schedule = None,
            Some(Planned::For(schedule)) => self.schedule = Some(*schedule),
            None => {}
        }
    }
}

pub fn checked_link(typed: &str) -> Result<String> {
    let link = typed.trim();
    limits::check_text("link", link, limits::LINK)?;
    let (scheme, rest) = link.split_once("://").unwrap_or(("https", link));
    let host = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host =
        host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(host, _)| host);
    let is_host = host.contains('.') && host.chars().all(|c| c.is_alphanumeric() || "-.".contains(c));
    let scheme = scheme.to_ascii_lowercase();
    match scheme.as_str() {
        _ if link.is_empty() => Ok(String::new()),
        "http" | "https" if is_host && !rest.contains(char::is_whitespace) => {
            Ok(format!("{scheme}://{rest}"))
        }
        _ => Err(Error::invalid(
            "link",
            "That is not a web address. Paste the post’s link, or leave it empty.",
        )),
    }
}
