//! Which account each column is about.

use super::{candidate::Candidate, name::Name, score::ENOUGH};
use crate::{
    plan::{AccountKey, Error, Field},
    server::sheets::{
        accounts::{Form, Roster},
        cells, dates,
        exported::{self, Part},
        names,
        reading::Reading,
        words::{is_among, words_of},
    },
    wire::sheets::Holds,
};

/// In our own export, copy is copy whatever it looks like.
pub fn read_our_export(candidates: &mut [Candidate], roster: &mut Roster, reading: &mut Reading) {
    for seen in candidates {
        let holds = match exported::read(seen.written) {
            Some((account, part)) => match roster.admit_exported(account) {
                Ok(account) => account.map(part),
                Err(cause) => {
                    let message =
                        format!("{cause}. Ask an admin, choose another account for it, or leave it out.");
                    reading.layout.question.get_or_insert(Error::invalid("accounts", message));
                    None
                }
            },
            None => {
                name_its_account(seen, roster, reading);
                seen.name.likeliest()
            }
        };
        seen.guess = holds.map(|holds| (holds, ENOUGH));
    }
}

/// Reads the name of a column of copy or ticks again, now as that of one account.
pub fn name_its_account(seen: &mut Candidate, roster: &mut Roster, reading: &mut Reading) {
    let found = roster.find(seen.written);
    if let Some((mention, known)) = &found
        && seen.would_be_for(&mention.rest, AccountKey::first(mention.network))
    {
        match roster.admit(mention, *known) {
            Ok(account) => seen.name = Name::of_account(&mention.rest, account),
            Err(cause) => {
                seen.name = Name::of_nothing();
                if !seen.sample.cells.is_empty() && seen.chosen.is_none() {
                    reading.note(format!("{cause}, so its column goes to the notes."));
                }
            }
        }
        return;
    }
    // What follows the brackets in "LinkedIn (Maya) hashtags" is no remark.
    let rest =
        found.as_ref().filter(|(mention, _)| mention.form == Form::Marked).map(|(mention, _)| &*mention.rest);
    seen.name = Name::for_team(rest.unwrap_or(seen.written), &roster.settings);
    let is_used = seen.sample.cells.iter().any(|cell| cells::remarked_tick(cell) != Some(false));
    for network in words_of(seen.written).iter().filter_map(|word| names::network_word(word)) {
        let account = AccountKey::first(network);
        if is_used && !roster.settings.is_on(account) && seen.would_be_for(seen.written, account) {
            roster.off.insert(account);
        }
    }
}

impl Candidate<'_> {
    /// Whether, under that name, it would hold the account's copy or ticks.
    fn would_be_for(&self, name: &str, account: AccountKey) -> bool {
        let name = Name::of_account(name, account);
        let score = |holds| super::score::of(&name, &self.sample, holds);
        let best =
            name.kinds().filter_map(|holds| Some((holds, score(holds)?))).min_by_key(|(_, score)| -score);
        best.is_some_and(|(holds, score)| holds.account().is_some() && score >= ENOUGH)
    }

    /// What "X time" or "LinkedIn (Maya) first comment" would hold.
    fn part_of_an_account(&self, roster: &Roster) -> Option<Holds> {
        let (rest, account) = match roster.find(self.written) {
            Some((mention, known)) => {
                (mention.rest.clone(), Some(roster.chosen(&mention.label()).or(known)?))
            }
            None => (self.written.to_owned(), None),
        };
        let (networks, mut words): (Vec<_>, Vec<_>) =
            words_of(&rest).into_iter().partition(|word| names::network_word(word).is_some());
        let account = account.or(names::network_word(networks.first()?).map(AccountKey::first))?;
        words.retain(|word| !is_among(word, "on for post posting publish text"));
        let is_times = || {
            self.sample.cells.iter().all(|cell| dates::in_date_column(cell).is_none_or(|at| at.day.is_none()))
        };
        let has = |field| Field::of(account).any(|other| other == field);
        let part: Part = match words.concat().as_str() {
            "time" | "uhrzeit" | "heure" | "hora" if is_times() => Holds::OwnTime,
            "firstcomment" | "1stcomment" if has(Field::FirstComment(account)) => {
                |key| Holds::FirstComment(Some(key))
            }
            "contentwarning" | "cw" if has(Field::ContentWarning(account)) => {
                |key| Holds::ContentWarning(Some(key))
            }
            _ => return None,
        };
        roster.settings.is_on(account).then(|| part(account))
    }
}

/// "X time" and its like count in a sheet with a further account. In another, such a column is the post's time or
/// goes to the notes, unless several times would otherwise tie.
pub fn take_parts(candidates: &mut [Candidate], roster: &Roster) {
    let parts: Vec<Option<Holds>> = candidates.iter().map(|seen| seen.part_of_an_account(roster)).collect();
    let is_further = |holds: Holds| holds.account().is_some_and(|account| !account.is_first());
    let has_further =
        candidates.iter().filter_map(Candidate::holds).chain(parts.iter().flatten().copied()).any(is_further);
    let times = candidates.iter().zip(&parts).filter(|(seen, _)| seen.holds() == Some(Holds::Time));
    let times: Vec<_> = times.filter(|(seen, _)| !seen.sample.cells.is_empty()).collect();
    let would_tie = times.iter().all(|(seen, part)| part.is_some() && seen.chosen.is_none())
        && times.windows(2).all(|pair| pair[0].0.standing() == pair[1].0.standing())
        && times.windows(2).any(|pair| pair[0].0.sample.cells != pair[1].0.sample.cells);
    for (seen, part) in candidates.iter_mut().zip(parts) {
        if let Some(holds) =
            part.filter(|holds| has_further || (would_tie && matches!(holds, Holds::OwnTime(_))))
        {
            seen.guess = Some((holds, ENOUGH));
        }
    }
}

pub fn drop_those_that_are_off(candidates: &mut [Candidate], roster: &mut Roster, reading: &mut Reading) {
    for seen in candidates.iter_mut().filter(|seen| !seen.sample.cells.is_empty() && seen.chosen.is_none()) {
        if let Some((Holds::Copy(account), _)) = seen.guess
            && !roster.settings.is_on(account)
        {
            reading.note(format!("{}, so its copy is not used.", roster.turned_off(account)));
            seen.guess = None;
        }
    }
}

/// The accounts that a column of links or of shared copy is for alone, as in "LinkedIn (Maya) URL" or "IG/FB caption".
pub fn only_for(seen: &Candidate, roster: &Roster) -> Vec<AccountKey> {
    let named = seen.name.accounts();
    match seen.holds() {
        Some(Holds::LiveLink) => roster.find(seen.written).and_then(|(_, known)| known).into_iter().collect(),
        Some(Holds::Text) if named.iter().any(|account| names::counts_only_when_on(account.network())) => {
            named.to_vec()
        }
        _ => Vec::new(),
    }
}
