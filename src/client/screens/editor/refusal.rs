//! Under a field whose text could not be saved: why, and the ways on.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::tasks::Timer,
        state::{Undoable, use_edits, use_store},
        ui::{CopyButton, marked_up},
    },
    plan::{Code, Error, Field, text::Keep},
};

/// Merging two long texts again at each key would slow the typing.
const PAUSE_MILLIS: u32 = 300;

pub fn refused(editing: Editing, field: Field, mine: Memo<String>, error: Error) -> AnyView {
    let (store, edits, post) = (use_store(), use_edits(), editing.id);
    if error.code == Code::Conflict {
        return two_versions(editing, field, error).into_any();
    }
    let discard = move |_| {
        let lost = mine.get();
        store.discard(post, field);
        edits.offer_undo(
            "Discarded your changes".to_owned(),
            Undoable::Choice { post, field, kept: mine.get(), lost },
        );
    };
    let try_again = view! {
        <button class="button small" on:click=move |_| store.send_text_again(post)>
            "Try again"
        </button>
    };
    view! {
        <div class="refusal" role="alert">
            <p>
                <strong>"Not saved. "</strong>
                {error.message}
                {move || {
                    if store.is_kept() {
                        " Your text is kept here."
                    } else {
                        " Your text is only in this tab."
                    }
                }}
            </p>
            <div class="button-row">
                {(error.code == Code::Fault).then_some(try_again)} <CopyButton text=mine name="your text" />
                <button class="button small" on:click=discard>
                    "Discard my changes"
                </button>
            </div>
        </div>
    }
    .into_any()
}

fn two_versions(editing: Editing, field: Field, error: Error) -> impl IntoView {
    let (store, edits, post) = (use_store(), use_edits(), editing.id);
    let their_version = move || {
        let (typing, stored) = (store.typing().read_untracked(), editing.post.read_untracked());
        let typed = typing.iter().find(|typed| typed.is(post, field));
        typed.map(|typed| typed.merge_with(stored.content.text(field)).their_version()).unwrap_or_default()
    };
    let (theirs, pause) = (RwSignal::new(their_version()), Timer::new());
    Effect::new(move || {
        store.typing().track();
        editing.post.track();
        pause.start(PAUSE_MILLIS, move || theirs.set(their_version()));
    });
    let choice = move |(keep, name, done): (Keep, &'static str, &'static str)| {
        let choose = move |_| {
            if let Some((kept, lost)) = store.resolve(post, field, keep) {
                edits.offer_undo(done.to_owned(), Undoable::Choice { post, field, kept, lost });
            }
        };
        view! {
            <button class="button small" on:click=choose>
                {name}
            </button>
        }
    };
    let choices = [
        (Keep::Mine, "Keep mine", "Kept your words"),
        (Keep::Theirs, "Keep theirs", "Kept their words"),
        (Keep::Both, "Keep both", "Kept both"),
    ];
    view! {
        <div class="refusal" role="alert">
            <p>
                <strong>"Two versions. "</strong>
                {error.message}
                " Yours is above; this is the other:"
            </p>
            <blockquote class="difference" dir="auto" translate="no">
                {move || marked_up(theirs.get())}
            </blockquote>
            <div class="button-row">{choices.map(choice).collect_view()}</div>
        </div>
    }
}
