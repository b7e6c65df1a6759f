//! Says when typing takes a post out of the queue, and offers the new go-ahead as the editor closes.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::client::{
    screens::editor::Editing,
    state::{use_edits, use_screen, use_store},
    ui::{Toast, use_toasts},
};

pub fn tell_when_it_leaves_the_queue(editing: Editing) {
    let (store, screen, edits, toasts, id) =
        (use_store(), use_screen(), use_edits(), use_toasts(), editing.id);
    // The accounts that have been in the queue while the editor was open.
    let were_queued = StoredValue::new(BTreeSet::new());
    Effect::new(move || {
        let post = editing.post.read();
        let queued = post.deliveries.iter().filter(|(_, delivery)| delivery.state.is_waiting());
        were_queued.write_value().extend(queued.map(|(account, _)| *account));
    });
    let is_leaving = Memo::new(move |_| editing.has_unsaved_material() && editing.post.read().is_in_queue());
    Effect::new(move || {
        if is_leaving.get() {
            toasts.show(Toast::new(
                "Your change takes this post out of the queue. Queue it again when it is ready.",
            ));
        }
    });

    let on_close = move || {
        let Some(post) = store.post_as_typed(id).filter(|post| !post.content.trashed) else { return };
        let is_unsaved = store.has_unsaved_material(id);
        let mut accounts = were_queued.get_value();
        accounts.retain(|account| {
            let is_waiting = post.deliveries.get(account).is_some_and(|delivery| delivery.state.is_waiting());
            (is_waiting && is_unsaved) || post.taken_out().any(|taken_out| taken_out == *account)
        });
        if accounts.is_empty() {
            return;
        }
        let toast = Toast::new(match post.is_in_queue() && is_unsaved {
            true => format!("“{}” leaves the queue as soon as your change is saved.", post.heading()),
            false => format!("“{}” is no longer queued.", post.heading()),
        });
        let has_uploads = store.uploads().read().iter().any(|upload| upload.post == id);
        let steps = post.go_ahead_again(accounts.into_iter(), &store.team(), store.now());
        toasts.show(match steps.is_empty() || has_uploads || store.unread().is_some() {
            true => toast.offer("Open", move || screen.open(id)),
            false => edits.offer_go_ahead(toast, steps),
        });
    };
    on_cleanup(move || untrack(on_close));
}
