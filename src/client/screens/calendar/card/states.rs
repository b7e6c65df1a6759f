//! A card's states, each an icon with a name, and what is wrong with its post.

use leptos::prelude::*;

use super::Card;
use crate::{
    client::{
        screens::shared::delivery_name,
        ui::{Icon, icon},
    },
    plan::{Need, Status, delivery::State, limits::listed},
};

impl Card {
    pub(super) fn states(&self) -> Vec<AnyView> {
        let (post, settings) = (&self.post, &self.team.settings);
        let is_posted = post.status() == Status::Posted;
        let named = |is_so: bool, name: &str, shape, tone| is_so.then(|| state(name.to_owned(), shape, tone));
        let states = [
            self.delivery(),
            self.excess(),
            self.media_problem().map(|problem| state(problem, Icon::Alert, "bad")),
            self.media_icon().map(|(shape, name)| state(name, shape, "plain")),
            named(self.is_selected, "Selected", Icon::Selected, "accent"),
            named(post.needs(Need::Review, &self.team), "Needs review", Icon::Eye, "caution"),
            named(post.needs(Need::Changes, &self.team), "Changes requested", Icon::Comment, "caution"),
            named(post.counts_as_approved(settings) && !is_posted, "Approved", Icon::Check, "good"),
            named(is_posted, "Posted", Icon::Sent, "plain"),
            self.progress().map(|progress| state(progress, Icon::Half, "good")),
            named(self.is_due && post.troubles().next().is_none(), "Due", Icon::Clock, "caution"),
            named(post.marked, "Changed by an agent", Icon::Sparkle, "agent"),
        ];
        states.into_iter().flatten().collect()
    }

    /// What needs somebody comes before what goes out by itself.
    fn delivery(&self) -> Option<AnyView> {
        let (post, caption) = (&self.post, |account| self.team.settings.caption(account));
        if let Some((account, delivery)) = post.troubles().next() {
            let tone = if delivery.state == State::Failed { "bad" } else { "caution" };
            let is_begun = delivery.state == State::Failed && delivery.parts_out > 0;
            let name = if is_begun { "Partly out" } else { delivery_name(delivery.state) };
            return Some(state(format!("{name} on {}", caption(account)), Icon::Alert, tone));
        }
        let under_way = post.deliveries.iter().filter(|(_, delivery)| delivery.state.is_under_way());
        let is_cut_off = |account| {
            self.team
                .publishing
                .connections
                .get(account)
                .is_some_and(|connection| connection.outage.is_some())
        };
        if let Some((account, _)) = under_way.clone().find(|(account, _)| is_cut_off(*account)) {
            let name = format!("Queued, but {} has to be connected again", caption(*account));
            return Some(state(name, Icon::Alert, "caution"));
        }
        let Some(most) =
            under_way.map(|(_, delivery)| delivery.state).max_by_key(|state| *state == State::Sending)
        else {
            let is_taken_out = post.taken_out().next().is_some();
            return is_taken_out
                .then(|| state("Taken out of the queue".to_owned(), Icon::Unqueued, "caution"));
        };
        let name = delivery_name(most);
        let name = match listed(post.left_to_people().map(caption)) {
            rest if rest.is_empty() => name.to_owned(),
            rest => format!("{name}, but not for {rest}"),
        };
        Some(state(name, Icon::Queued, "accent"))
    }

    /// Of a post that has gone out on some of its accounts.
    fn progress(&self) -> Option<String> {
        let (content, caption) = (&self.post.content, |account| self.team.settings.caption(account));
        (!content.posted.is_empty() && content.status() != Status::Posted).then(|| {
            let done = listed(content.posted.keys().copied().map(caption));
            format!("Posted on {done}; {} to go", listed(content.unposted().map(caption)))
        })
    }

    fn excess(&self) -> Option<AnyView> {
        let settings = &self.team.settings;
        let (account, length) = self.post.too_long(settings).next()?;
        let limit = settings.limit(account);
        let name = format!("The {} copy {}", settings.caption(account), length.complaint(limit));
        let over = if length.used > limit { format!("+{}", length.used - limit) } else { "!".to_owned() };
        let excess = view! {
            <span class="card-excess" role="img" aria-label=name.clone() title=name.clone()>
                {over}
            </span>
        };
        Some(excess.into_any())
    }

    fn media_problem(&self) -> Option<String> {
        self.post.content.media_problems(&self.team.settings).first().map(ToString::to_string)
    }
}

fn state(name: String, shape: Icon, tone: &'static str) -> AnyView {
    view! {
        <span class="card-state" data-tone=tone role="img" aria-label=name.clone() title=name.clone()>
            {icon(shape)}
        </span>
    }
    .into_any()
}
