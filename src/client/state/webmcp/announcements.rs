//! Tells the person what their agents have just changed.

use leptos::prelude::*;

use super::wording::describe;
use crate::{
    client::{
        state::{edits::use_edits, store::use_store},
        ui::Toast,
    },
    wire::Activity,
};

/// A toast for each change by one of this person's own agents.
pub fn announce_changes() {
    let (store, edits) = (use_store(), use_edits());
    let announce = move |fresh: &Vec<Activity>, _: Option<&_>, _| {
        let Some(entry) =
            fresh.iter().rfind(|entry| entry.actor.user == Some(store.me().id) && !entry.undone)
        else {
            return;
        };
        let ((headline, detail), command) =
            (describe(entry, &store.team(), store.today.get()), entry.command);
        let who = entry.actor.token.as_deref().unwrap_or("Agent");
        let unqueued = entry.posts.iter().find_map(|post| Some((post.id, post.unqueued_in?)));
        let parts =
            [headline.as_str(), &detail, if unqueued.is_some() { "Taken out of the queue" } else { "" }];
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let mut toast = Toast::new(format!("{who}: {}", parts.join(" · "))).by_agent();
        if let Some((id, revision)) = unqueued
            && let Some(post) = store.post(id).filter(|post| !post.content.trashed)
        {
            toast = edits.offer_to_queue_again(toast, &[(revision, post)]);
        }
        let posts: Vec<_> = entry.posts.iter().filter_map(|post| store.post(post.id)).collect();
        edits.offer_to_undo_agent(edits.offer_show(toast, &posts), command);
    };
    Effect::watch(move || store.fresh_activity(), announce, false);
}
