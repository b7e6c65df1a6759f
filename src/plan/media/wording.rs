//! How sentences name files, their lengths and where they go.

use super::{Kind, Media, Placement};
use crate::plan::{
    AccountKey, MediaId, Settings,
    limits::{counted, listed},
};

/// "0:40" or "1:02:05". A second that has begun counts, so that what is over a limit looks it.
pub fn spell_length(milliseconds: u32) -> String {
    let seconds = milliseconds.div_ceil(1_000);
    match (seconds / 3_600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

impl Kind {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Image => "image",
            Self::Video { .. } => "video",
            Self::Pdf { .. } => "PDF",
        }
    }

    pub fn one(&self) -> String {
        format!("{} {}", if self.is_image() { "an" } else { "a" }, self.noun())
    }
}

/// "image 2": each kind is numbered by itself.
pub fn name_among(files: &[Media], id: MediaId) -> Option<String> {
    let index = files.iter().position(|file| file.id == id)?;
    let noun = files[index].kind.noun();
    Some(format!("{noun} {}", files[..=index].iter().filter(|file| file.kind.noun() == noun).count()))
}

/// "2 images and 1 video": those of `files` that are not among `others`.
pub fn only_in(files: &[Media], others: &[Media]) -> Option<String> {
    let only = || files.iter().filter(|file| others.iter().all(|other| other.id != file.id));
    let counts = ["image", "video", "PDF"].into_iter().filter_map(|noun| {
        let count = only().filter(|file| file.kind.noun() == noun).count();
        (count > 0).then(|| counted(count, noun))
    });
    Some(listed(counts)).filter(|list| !list.is_empty())
}

/// The name of each file that goes elsewhere now, with where it went before and after.
pub fn placed_anew<'a>(
    before: &'a [Media],
    after: &'a [Media],
) -> impl Iterator<Item = (String, &'a Placement, &'a Placement)> {
    after.iter().filter_map(move |file| {
        let was = before.iter().find(|was| was.id == file.id && was.placement != file.placement)?;
        Some((name_among(after, file.id)?, &was.placement, &file.placement))
    })
}

/// For a post's history.
pub fn describe_change(before: &[Media], after: &[Media], settings: &Settings) -> String {
    let placed =
        placed_anew(before, after).map(|(name, _, now)| format!("{name} for {}", now.describe(settings)));
    match (only_in(after, before), only_in(before, after), listed(placed)) {
        (Some(added), Some(removed), _) => format!("Replaced {removed} with {added}"),
        (Some(added), None, _) => format!("Added {added}"),
        (None, Some(removed), _) => format!("Removed {removed}"),
        (None, None, placed) if placed.is_empty() => "Put the files in another order".to_owned(),
        (None, None, placed) => format!("Used {placed}"),
    }
}

impl Placement {
    /// "all accounts", "X only" or "Example Ltd and Maya only".
    pub fn audience(&self, settings: &Settings) -> String {
        self.audience_by(|account| short_name(account, settings))
    }

    /// The same with the part of a thread, unless that is the first.
    pub fn describe(&self, settings: &Settings) -> String {
        self.audience(settings) + &self.later_part()
    }

    /// For where the settings are not at hand.
    pub fn describe_plainly(&self) -> String {
        self.audience_by(AccountKey::name) + &self.later_part()
    }

    fn audience_by(&self, name: impl Fn(AccountKey) -> String) -> String {
        match self.accounts.is_empty() {
            true => "all accounts".to_owned(),
            false => format!("{} only", listed(self.accounts.iter().copied().map(name))),
        }
    }

    fn later_part(&self) -> String {
        if self.part == 0 { String::new() } else { format!(", part {}", usize::from(self.part) + 1) }
    }
}

/// The network's name, or else the account's own, where that says which account it is.
fn short_name(account: AccountKey, settings: &Settings) -> String {
    let title = |account| settings.account(account).title();
    let own = title(account).filter(|_| settings.shares_network(account));
    let is_ambiguous = settings.accounts().into_iter().any(|other| other != account && title(other) == own);
    own.filter(|_| !is_ambiguous).unwrap_or_else(|| settings.caption(account))
}
