//! "Move to…": every move that dragging makes, without dragging.

use chrono::TimeDelta;
use leptos::prelude::*;

use crate::{
    client::{
        state::{store::Connection, use_edits, use_screen, use_store},
        ui::{Icon, Modal, Problem, Submission, TimeFields, focus, icon},
    },
    plan::{PostId, Status, calendar::shifted, limits::counted, moves::Destination},
};

#[component]
pub fn MoveDialog(posts: Vec<PostId>) -> impl IntoView {
    let (store, screen, edits, submission) = (use_store(), use_screen(), use_edits(), Submission::new());
    let only = if let [only] = posts.as_slice() { untrack(|| store.post(*only)) } else { None };
    let subject = match &only {
        Some(post) => post.heading(),
        None => format!(
            "{}. The first goes there, and the others keep their distance.",
            counted(posts.len(), "post")
        ),
    };
    let (only, posts, fields) = (only.map(|post| post.id), StoredValue::new(posts), TimeFields::new());
    let first = Memo::new(move |_| {
        let movable = posts.get_value().into_iter().filter_map(|id| store.post(id));
        let movable = movable.filter(|post| only.is_some() || post.status() != Status::Posted);
        movable.filter_map(|post| store.team().local_time(&post)).min()
    });
    Effect::new(move || fields.show(first.get()));
    let close = move || screen.overlay.set(None);

    // The dialog stays until the server agrees, so that a refused date can be corrected.
    let send = move |to: Destination| {
        if submission.is_busy() {
            return;
        }
        let answer = edits.try_move(&posts.read_value(), None, to);
        if untrack(|| store.connection()) != Connection::Live {
            return close();
        }
        submission.send(async move {
            answer.await?;
            close();
            if let Some(id) = only {
                focus::focus_stop(id);
            }
            Ok(())
        });
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        match fields.read(first.get()) {
            (Some(date), Some(time)) => send(Destination::At(date.and_time(time))),
            (Some(date), None) => send(Destination::Day(date)),
            (None, _) => {}
        }
    };
    let in_days = |days| Destination::Day(shifted(store.today.get_untracked(), days));
    let quick = [
        ("Next free slot", Destination::NextFreeSlots),
        ("Tomorrow", in_days(1)),
        match first.get_untracked() {
            Some(_) => ("A week later", Destination::Later(TimeDelta::weeks(1))),
            None => ("In a week", in_days(7)),
        },
        ("Drafts", Destination::Drafts),
    ];
    let quick = quick.map(|(name, to)| {
        view! {
            <button class="button" on:click=move |_| send(to)>
                {name}
            </button>
        }
    });
    let others = only.map(|id| {
        view! {
            <footer class="button-row">
                <button
                    class="button quiet small"
                    on:click=move |_| {
                        close();
                        screen.toggle_selected(id)
                    }
                >
                    {icon(Icon::Check)}
                    "Select"
                </button>
                <button
                    class="button quiet small"
                    on:click=move |_| {
                        close();
                        edits.duplicate(id)
                    }
                >
                    {icon(Icon::Copy)}
                    "Duplicate"
                </button>
                <button
                    class="button quiet small danger"
                    on:click=move |_| {
                        close();
                        edits.trash(&[id])
                    }
                >
                    {icon(Icon::Trash)}
                    "Delete"
                </button>
            </footer>
        }
    });
    view! {
        <Modal name="Move to…" class="small move" on_close=close>
            <p class="hint" dir="auto" translate=only.map(|_| "no")>
                {subject}
            </p>
            <form class="form-row" on:submit=submit>
                <label class="field">
                    <span>"Date"</span>
                    <input
                        node_ref=fields.date.node
                        type="date"
                        required
                        autofocus
                        max="2100-12-31"
                        on:input=move |event| fields.date.on_input(&event)
                    />
                </label>
                <label class="field">
                    <span>"Time, " {move || store.team().zone.city()}</span>
                    <input
                        node_ref=fields.time.node
                        type="time"
                        on:input=move |event| fields.time.on_input(&event)
                    />
                </label>
                <button class="button primary">"Move"</button>
            </form>
            <Problem of=submission.error />
            <div class="move-quick">{quick.collect_view()}</div>
            {others}
        </Modal>
    }
}
