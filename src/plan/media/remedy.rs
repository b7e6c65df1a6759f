//! The obvious way out of a problem, where there is one.

use std::collections::BTreeSet;

use super::{Fault, Media, Placement, Problem};
use crate::plan::{AccountKey, Content, MediaId, Settings};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Remedy {
    /// What its button says.
    pub caption: String,
    pub placements: Vec<(MediaId, Placement)>,
}

impl Content {
    pub fn remedy(&self, problem: &Problem, settings: &Settings) -> Option<Remedy> {
        let in_use = self.accounts_in_use(settings);
        let files: Vec<&Media> = self.media.iter().filter(|file| problem.files.contains(&file.id)).collect();
        match problem.fault {
            Fault::Missing | Fault::ExtraImages(_) | Fault::ExtraFiles(_) => None,
            Fault::NotAlone(kind) => {
                let loner = *files.iter().find(|file| file.kind == kind)?;
                self.move_to_free_part(loner, problem).or_else(|| {
                    let others = files.iter().filter(|file| file.id != loner.id);
                    let placements =
                        others.map(|file| narrowed(file, &in_use, |other| other != problem.account));
                    let (noun, account) = (loner.kind.noun(), settings.caption(problem.account));
                    let caption = format!("Keep only the {noun} on {account}");
                    Some(Remedy { caption, placements: placements.collect::<Option<_>>()? })
                })
            }
            _ => {
                let file = files.first()?;
                let takes_it = |account| {
                    self.posted.contains_key(&account) || Fault::of(file.kind, account, settings).is_none()
                };
                let (id, placement) = narrowed(file, &in_use, takes_it)?;
                // Where none of them has copy, the warning would go and the file with it.
                self.accounts().find(|account| placement.includes(*account))?;
                let caption = format!("Use it for {}", placement.audience(settings));
                Some(Remedy { caption, placements: vec![(id, placement)] })
            }
        }
    }

    fn move_to_free_part(&self, file: &Media, problem: &Problem) -> Option<Remedy> {
        let free = self.media_by_part(problem.account).iter().position(Vec::is_empty)?;
        let placement = Placement { part: u8::try_from(free).ok()?, ..file.placement.clone() };
        let caption = format!("Move the {} to part {}", file.kind.noun(), free + 1);
        Some(Remedy { caption, placements: vec![(file.id, placement)] })
    }
}

/// The file for fewer of the accounts that it is for. `None` if that would be none.
fn narrowed(
    file: &Media,
    in_use: &BTreeSet<AccountKey>,
    stays: impl Fn(AccountKey) -> bool,
) -> Option<(MediaId, Placement)> {
    let mut accounts = in_use.clone();
    accounts.retain(|account| file.placement.includes(*account) && stays(*account));
    (!accounts.is_empty()).then_some((file.id, Placement { accounts, part: file.placement.part }))
}
