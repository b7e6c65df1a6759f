//! Where a file really goes, once each network has had its say.

use super::{Fault, Media};
use crate::plan::{Content, MediaId, Settings, limits::listed};

impl Content {
    /// "For LinkedIn and part 2 on X": where somebody who posts by hand attaches the file.
    pub fn destinations(&self, id: MediaId, settings: &Settings) -> String {
        let places = self.accounts().filter_map(|account| {
            let (parts, caption) = (self.media_by_part(account), settings.caption(account));
            let is_shown = |files: &Vec<&Media>| {
                let taken = files.iter().filter(|file| Fault::of(file.kind, account, settings).is_none());
                taken.take(account.description().media.most).any(|file| file.id == id)
            };
            let part = parts.iter().position(is_shown)?;
            Some(if parts.len() > 1 { format!("part {} on {caption}", part + 1) } else { caption })
        });
        match listed(places) {
            places if places.is_empty() => "For none of the post’s accounts".to_owned(),
            places => format!("For {places}"),
        }
    }
}
