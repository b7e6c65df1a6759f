//! From lines to posts: joins each account's row, places the post in time, and keeps it within the limits.

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::{Datelike, NaiveDate, NaiveTime};

use super::{
    families,
    labels::Spellings,
    lines::{Line, Standing},
    reading::{about_row, quoted, shortened},
    timing::Wish,
};
use crate::{
    plan::{
        AccountKey, Field, Instant, Post, PostId, Schedule, Settings, Team,
        calendar::{spell, spell_time},
        labels, limits,
        post::Posted,
        scheduling::time_for_a_draft,
        team::USUAL_TIME,
        zone,
    },
    wire::sheets::Remark,
};

/// Of a title that is made from the copy's first words.
pub const TITLE_BYTES: usize = 60;

/// A post as its rows describe it, at revision 0.
pub struct Incoming {
    /// The first of `rows`.
    pub row: u32,
    /// Each with its fingerprint.
    pub rows: Vec<(u32, String)>,
    pub post: Post,
    /// Whether the post's id is from our own export.
    pub has_id: bool,
    pub(super) is_cancelled: bool,
    /// Whether a cell that would be part of the post shows a formula error.
    pub(super) is_broken: bool,
    /// Whether some of its copy was taken out, since another post imported before holds it.
    pub(super) is_held_apart: bool,
    /// These three say what the rows left to the importer.
    pub(super) has_title: bool,
    pub(super) is_untimed: bool,
    pub(super) is_taken_as_posted: bool,
    pub(super) warnings: Vec<Remark>,
}

struct Maker<'a> {
    team: &'a Team,
    now: Instant,
    /// The team's, with the labels that earlier rows bring.
    settings: Settings,
    spellings: Spellings,
    /// How many posts without a time each day has had, in the team's slots and in each account's.
    untimed: HashMap<(NaiveDate, Option<AccountKey>), usize>,
}

pub fn of(lines: Vec<Line>, team: &Team, now: Instant) -> Vec<Incoming> {
    let (spellings, untimed) = Default::default();
    let mut maker = Maker { team, now, settings: team.settings.clone(), spellings, untimed };
    families::of(lines, team).into_iter().map(|lines| maker.incoming(lines)).collect()
}

/// From an account's own column, or else from its row, where that is not the post's time. Our export has all of them.
fn own_times(lines: &[Line], at: Instant) -> BTreeMap<AccountKey, Instant> {
    let mut own = BTreeMap::new();
    for line in lines {
        let Some(wish) = &line.wish else { continue };
        if line.is_exact {
            own.extend(&wish.own);
            continue;
        }
        // Rows that share a time on the clock are one post at one time, whatever their zones.
        let of_row = line.at().filter(|_| line.kinship != lines[0].kinship);
        let times = line
            .accounts()
            .filter_map(|account| Some((account, wish.own.get(&account).copied().or(of_row)?)));
        own.extend(times.filter(|(_, own)| *own != at));
    }
    own
}

impl Maker<'_> {
    fn incoming(&mut self, mut lines: Vec<Line>) -> Incoming {
        let is_taken_as_posted =
            lines.iter().any(|line| line.standing == Standing::TakenAsPosted && !line.copy.is_empty());
        let mut about_the_post = Vec::new();
        let post = self.post(&mut lines, &mut about_the_post);
        lines[0].warnings.append(&mut about_the_post);
        let warnings =
            lines.iter().flat_map(|line| line.warnings.iter().map(|warning| about_row(line.row, warning)));
        let first = &lines[0];
        Incoming {
            row: first.row,
            post,
            has_id: first.id.is_some(),
            is_cancelled: first.standing == Standing::Cancelled,
            is_broken: lines.iter().any(|line| line.is_broken),
            is_held_apart: false,
            has_title: first.is_exact || !first.title.is_empty(),
            is_untimed: first.wish.as_ref().is_some_and(|wish| wish.time.is_none()),
            is_taken_as_posted,
            warnings: warnings.collect(),
            rows: lines.into_iter().map(|line| (line.row, line.fingerprint)).collect(),
        }
    }

    fn post(&mut self, lines: &mut [Line], warnings: &mut Vec<String>) -> Post {
        let mut post = Post::blank(lines[0].id.unwrap_or_else(|| PostId::from_random(rand::random())));
        let slots = self.team.settings.slot_account(lines.iter().flat_map(Line::accounts));
        post.content.schedule = lines[0].wish.as_ref().map(|wish| {
            let schedule = self.schedule(wish, slots, lines[0].is_posted(), warnings);
            Schedule { own: own_times(lines, schedule.at), ..schedule }
        });
        post.content.owner = lines.iter().find_map(|line| line.owner);
        let mut notes = Vec::new();
        for line in lines.iter_mut() {
            self.add_copy(line, &mut post, warnings);
            notes.append(&mut line.notes);
            let refused = line.labels.iter().filter(|name| !self.add_label(name, &mut post.content.labels));
            let refused = refused.map(String::as_str).collect::<Vec<_>>().join(", ");
            if !refused.is_empty() {
                warnings.push(format!(
                    "{} goes to the notes: a post has at most 20 labels of 40 characters, and a team 1,000.",
                    quoted(&refused)
                ));
                notes.push(format!("Labels: {refused}"));
            }
        }

        let title = match &*lines[0].title {
            "" if !lines[0].is_exact => post.preview(TITLE_BYTES),
            title if title.chars().count() > limits::TITLE => {
                warnings.push("The title is cut to 200 characters, and is whole in the notes.".to_owned());
                notes.push(format!("Title: {title}"));
                shortened(title, limits::TITLE)
            }
            title => title.to_owned(),
        };
        let mut seen = HashSet::new();
        let notes =
            notes.iter().map(String::as_str).filter(|note| seen.insert(*note)).collect::<Vec<_>>().join("\n");
        if notes.chars().count() > limits::NOTES {
            warnings.push("The notes are cut to 10,000 characters.".to_owned());
        }
        post.content.set_text(Field::Title, title);
        post.content.set_text(Field::Notes, shortened(&notes, limits::NOTES));
        post
    }

    fn add_copy(&self, line: &mut Line, post: &mut Post, warnings: &mut Vec<String>) {
        let (is_posted, is_assumed) = (line.is_posted(), line.standing == Standing::TakenAsPosted);
        match post.at() {
            _ if line.standing != Standing::Posted || line.is_exact => {}
            None => warnings.push("It is marked as posted but has no date, so it is a draft.".to_owned()),
            Some(at) if self.team.zone.local(at).date() > self.team.today(self.now) => warnings
                .push("Its date is still to come, but its status says posted, so it is posted.".to_owned()),
            Some(_) => {}
        }
        for (account, copy) in line.copy.drain(..) {
            let is_still_ahead = is_assumed && post.own_time(account).is_some_and(|at| at > self.now);
            if let Some(at) =
                post.at_for(account).filter(|_| is_posted && !is_still_ahead && !copy.trim().is_empty())
            {
                let link = line.live_links.remove(&account).unwrap_or_default();
                post.content.posted.insert(account, Posted { at: at.min(self.now), link });
            }
            post.content.set_text(Field::Copy(account), copy);
        }
        for (field, text) in line.beside_copy.drain(..) {
            post.content.set_text(field, text);
        }
        if post.at().is_some() {
            post.content.posted.append(&mut line.posted);
        }
    }

    /// The day's slots in turn. One that is still to go out today gets a time that is still to come.
    fn free_time(&mut self, date: NaiveDate, account: Option<AccountKey>, is_posted: bool) -> NaiveTime {
        let now = self.team.zone.local(self.now);
        let is_due_today = date == now.date() && !is_posted;
        let count = self.untimed.entry((date, account)).and_modify(|count| *count += 1).or_insert(1);
        let slots = self.team.settings.slots_of(account).filter(|slot| slot.day == date.weekday());
        let slot =
            slots.map(|slot| slot.time).filter(|time| !is_due_today || *time > now.time()).nth(*count - 1);
        if is_due_today { time_for_a_draft(date, slot, now) } else { slot.unwrap_or(USUAL_TIME) }
    }

    /// `slots` says whose it takes if it has no time.
    fn schedule(
        &mut self,
        wish: &Wish,
        slots: Option<AccountKey>,
        is_posted: bool,
        warnings: &mut Vec<String>,
    ) -> Schedule {
        let home = &self.team.zone;
        let (zone, time) = match wish.time {
            Some(time) => (&wish.zone, time),
            None => (home, self.free_time(wish.date, slots, is_posted)),
        };
        let chosen = wish.date.and_time(time);
        let reading = zone.read(chosen);
        let at = reading.earliest();
        warnings.extend(match reading {
            zone::Reading::Once(_) => None,
            zone::Reading::Twice(_) => {
                Some(format!("{} comes twice, as the clocks go back. The first is taken.", spell(chosen)))
            }
            zone::Reading::Skipped(_) => Some(format!(
                "The clocks skip {}, so {} is taken.",
                spell(chosen),
                spell_time(zone.local(at).time())
            )),
        });
        // A bare offset is no zone to keep.
        let zone = if zone.name.is_empty() { home } else { zone };
        Schedule::new(at, zone)
    }

    /// Returns whether the post has it now.
    fn add_label(&mut self, name: &str, held: &mut Vec<String>) -> bool {
        if held.len() >= limits::LABELS_ON_A_POST {
            return held.iter().any(|label| labels::same(label, name));
        }
        let spelling = self.spellings.adopt(name, &mut self.settings).ok();
        held.extend(spelling.clone().filter(|label| !held.contains(label)));
        spelling.is_some()
    }
}
