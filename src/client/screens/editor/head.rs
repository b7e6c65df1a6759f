//! The editor's top bar: when, labels, whether it is saved, and what can be done with the post.

use leptos::prelude::*;

use super::{
    Editing,
    focus::{Fields, Pane},
    labels::Labels,
    presence::AlsoHere,
    queue::{PostNow, QueueButton},
    review::ReviewButton,
    when::WhenFields,
};
use crate::{
    client::{
        screens::shared::{Remedy, why_unsaved},
        state::{use_edits, use_screen, use_store},
        ui::{Icon, Popover, icon},
    },
    replica::Failed,
};

#[component]
pub fn Head(pane: RwSignal<Pane>) -> impl IntoView {
    let (screen, edits, editing) = (use_screen(), use_edits(), expect_context::<Editing>());
    let fields = expect_context::<Fields>();
    let delete = move |_| {
        edits.trash(&[editing.id]);
        screen.back_to_calendar();
    };
    let ask_for_changes = move || {
        editing.asks_for_changes.set(true);
        fields.show_pane(pane, Pane::Comments);
    };
    view! {
        <header class="editor-head">
            <h2 class="unseen">"Post"</h2>
            <div class="editor-actions">
                <AlsoHere />
                <SaveState />
                <QueueButton on_show_posting=move || fields.show_pane(pane, Pane::Posting) />
                <Show when=move || !editing.is_locked() && !editing.is_blank()>
                    <Popover name="More actions" class="button square" button=|| icon(Icon::More)>
                        <div class="menu">
                            <PostNow class="" />
                            <button data-closes on:click=move |_| edits.duplicate(editing.id)>
                                {icon(Icon::Copy)}
                                "Duplicate"
                            </button>
                            <button data-closes class="danger" on:click=delete>
                                {icon(Icon::Trash)}
                                "Delete"
                            </button>
                        </div>
                    </Popover>
                </Show>
                // On an existing post the focus starts here, so that a phone's keyboard stays down.
                <button
                    class="button square"
                    aria-label="Close"
                    autofocus=!untrack(|| editing.is_blank())
                    on:click=move |_| screen.back_to_calendar()
                >
                    {icon(Icon::Close)}
                </button>
            </div>
            <div class="editor-facts">
                <WhenFields />
                <ReviewButton on_ask_for_changes=ask_for_changes />
                <Labels />
            </div>
        </header>
    }
}

#[derive(Clone, PartialEq)]
enum Saving {
    NothingYet,
    Busy,
    Done,
    Unfinished(&'static str),
    Not(String),
}

#[component]
fn SaveState() -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let state = Memo::new(move |_| {
        let (typing, uploads) = (store.typing().read(), store.uploads().read());
        let typed: Vec<_> = typing.iter().filter(|typed| typed.post == editing.id).collect();
        let files: Vec<_> = uploads.iter().filter(|upload| upload.post == editing.id).collect();
        let is_ours =
            |failed: &Failed| failed.command.action.steps().iter().any(|step| step.post == editing.id);
        if let Some(typed) = typed.iter().find(|typed| typed.refusal.is_some()) {
            Saving::Not(format!("see the {}", typed.field.caption_in(&store.team().settings)))
        } else if files.iter().any(|upload| upload.fault.is_some()) {
            Saving::Not("see the files".to_owned())
        } else if store.failed().read().iter().any(is_ours) {
            Saving::Not("a change failed".to_owned())
        } else if !typed.is_empty() || !files.is_empty() || store.is_sending() {
            why_unsaved(store).map_or(Saving::Busy, Saving::Not)
        } else if let Some(why) = editing.unset_date.get() {
            Saving::Unfinished(why)
        } else if editing.is_blank() {
            Saving::NothingYet
        } else {
            Saving::Done
        }
    });
    let text = move || match state.get() {
        Saving::NothingYet => String::new(),
        Saving::Busy => "Saving…".to_owned(),
        Saving::Done => "Saved".to_owned(),
        Saving::Unfinished(why) => why.to_owned(),
        Saving::Not(reason) => format!("Not saved: {reason}"),
    };
    view! {
        <p class="save-state" class:failing=move || matches!(state.get(), Saving::Not(_)) role="status">
            {text}
        </p>
        <Remedy />
    }
}
