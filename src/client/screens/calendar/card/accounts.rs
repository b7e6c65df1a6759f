//! A card's accounts: marks beside its time, and in words where a shape has room for them.

use leptos::prelude::*;

use super::{Card, Shape};
use crate::{
    client::{
        platform::locale,
        ui::{account_picture, network_mark},
    },
    plan::{AccountKey, limits::listed},
};

// In pixels, each with the gap after it.
const MARK: usize = 16;
const PICTURE: usize = 22;
/// "+3".
const REST: usize = 15;

impl Card {
    /// Those that are marked in `room`, and those that are spelled in a row of their own.
    pub(super) fn accounts(&self, room: usize) -> (Vec<AccountKey>, Vec<AccountKey>) {
        let mut all: Vec<_> = self.post.content.accounts().collect();
        let has_own_time = |account: &AccountKey| self.post.own_time(*account).is_some();
        match self.shape {
            Shape::Tall(_) | Shape::Row if self.fitting(&all, room) < all.len() => (Vec::new(), all),
            Shape::Row if all.iter().any(|account| self.needs_words(*account)) => (Vec::new(), all),
            Shape::Tall(_) => {
                let spelled = all.iter().copied().filter(has_own_time).collect();
                all.retain(|account| !has_own_time(account));
                (all, spelled)
            }
            _ => (all, Vec::new()),
        }
    }

    /// As many as fit in `room`, and then how many more there are.
    pub(super) fn marks(&self, accounts: &[AccountKey], room: usize) -> Option<AnyView> {
        let (shown, rest) = accounts.split_at(self.fitting(accounts, room));
        let needs_name = !rest.is_empty() || accounts.iter().any(|account| self.needs_words(*account));
        let name = needs_name.then(|| listed(accounts.iter().map(|account| self.name_of(*account))));
        (!accounts.is_empty()).then(|| {
            view! {
                <span
                    class="card-accounts"
                    role=needs_name.then_some("img")
                    aria-label=name.clone()
                    title=name.clone()
                    data-rest=(!shown.is_empty() && !rest.is_empty()).then(|| format!("+{}", rest.len()))
                >
                    {shown.iter().map(|account| self.mark(*account)).collect_view()}
                </span>
            }
            .into_any()
        })
    }

    /// Each with its own time and, in the list, its name.
    pub(super) fn spelled(&self, accounts: &[AccountKey]) -> Option<AnyView> {
        let settings = &self.team.settings;
        let entry = |&account: &AccountKey| {
            let is_named = self.shape == Shape::Row && settings.shares_network(account);
            let title = is_named.then(|| settings.account(account).title()).flatten();
            let words: Vec<_> = [title, self.own_time(account)].into_iter().flatten().collect();
            let name = self.name_of(account);
            view! {
                <span role="img" aria-label=name.clone() title=name.clone()>
                    {self.mark(account)}
                    {(!words.is_empty()).then(|| view! { <bdi translate="no">{words.join(" · ")}</bdi> })}
                </span>
            }
        };
        let row = || view! { <span class="card-spelled">{accounts.iter().map(entry).collect_view()}</span> };
        (!accounts.is_empty()).then(|| row().into_any())
    }

    /// Whether its network's mark leaves something unsaid.
    fn needs_words(&self, account: AccountKey) -> bool {
        self.team.settings.shares_network(account) || self.post.own_time(account).is_some()
    }

    fn fitting(&self, accounts: &[AccountKey], room: usize) -> usize {
        let width =
            |account: &AccountKey| if self.team.settings.shares_network(*account) { PICTURE } else { MARK };
        marks_within(&Vec::from_iter(accounts.iter().map(width)), room)
    }

    fn mark(&self, account: AccountKey) -> AnyView {
        match self.team.settings.shares_network(account) {
            true => account_picture(&self.team.settings, account).into_any(),
            false => network_mark(account.network()).into_any(),
        }
    }

    fn own_time(&self, account: AccountKey) -> Option<String> {
        self.post.own_time(account).map(|at| locale::time(self.team.zone.local(at).time()))
    }

    /// "LinkedIn (Maya) at 14:00".
    fn name_of(&self, account: AccountKey) -> String {
        let caption = self.team.settings.caption(account);
        match self.own_time(account) {
            Some(time) => format!("{caption} at {time}"),
            None => caption,
        }
    }
}

/// How many marks of those widths show. Unless all do, they leave room to count the rest.
fn marks_within(widths: &[usize], room: usize) -> usize {
    let needed =
        |count: usize| widths[..count].iter().sum::<usize>() + if count < widths.len() { REST } else { 0 };
    (1..=widths.len()).rev().find(|count| needed(*count) <= room).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_that_do_not_all_fit_leave_room_for_their_count() {
        let five = |room| marks_within(&[MARK; 5], room);
        assert_eq!([80, 79, 63, 31, 30].map(five), [5, 4, 3, 1, 0]);
        assert_eq!(marks_within(&[PICTURE, PICTURE, MARK], 58), 1);
        assert_eq!(marks_within(&[], 0), 0);
    }

    #[test]
    fn a_longer_time_and_each_state_take_room_from_the_marks() {
        let shown =
            |shape: Shape, time, states| marks_within(&[MARK; 10], shape.room_for_marks(time, states));
        assert_eq!(shown(Shape::Tight(156), "09:30", 0), 5);
        assert_eq!(shown(Shape::Tight(156), "10:30 AM", 0), 4);
        assert_eq!(shown(Shape::Tight(156), "10:30 AM", 3), 1);
        assert_eq!(shown(Shape::Line(156), "09:30", 0), 0);
    }
}
