//! "Move to…": every move that dragging makes, without dragging.

use leptos::prelude::*;

use super::keys::refocus;
use crate::{
    client::{
        shell::{use_edits, use_screen},
        store::use_store,
        ui::{Icon, Modal, Problem, Submission, icon},
    },
    plan::{
        Op, PostId, Step, When,
        calendar::{parse_date, parse_time, shifted, spell_time},
        limits::counted,
    },
};

#[component]
pub fn MoveDialog(posts: Vec<PostId>) -> impl IntoView {
    let (store, screen, edits, submission) = (use_store(), use_screen(), use_edits(), Submission::new());
    let only = if let [only] = posts.as_slice() { untrack(|| store.post(*only)) } else { None };
    let local = only.as_ref().and_then(|post| untrack(|| store.team()).local_time(post));
    let subject = only.as_ref().map_or_else(|| counted(posts.len(), "post"), |post| post.heading());
    let date = RwSignal::new(local.map(|local| local.date().to_string()).unwrap_or_default());
    let time = RwSignal::new(local.map(|local| spell_time(local.time())).unwrap_or_default());
    let (only, posts) = (only.map(|post| post.id), StoredValue::new(posts));
    let close = move || screen.overlay.set(None);

    // The dialog stays until the server agrees, so that a refused date can be corrected.
    let send = move |op: Op| {
        let answer = edits
            .try_steps(posts.get_value().into_iter().map(|post| Step { post, op: op.clone() }).collect());
        if untrack(|| store.link()) != crate::client::store::Link::Live {
            return close();
        }
        submission.send(async move {
            answer.await?;
            close();
            only.into_iter().for_each(|id| refocus(store, id));
            Ok(())
        });
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(date) = parse_date(&date.get()) {
            send(Op::Schedule(parse_time(&time.get()).map_or(When::Day(date), |time| When::at(date, time))));
        }
    };
    let from = local.map_or_else(|| store.today.get_untracked(), |local| local.date());
    let quick = [
        ("Next free slot", Op::Schedule(When::NEXT_FREE_SLOT)),
        ("Tomorrow", Op::Schedule(When::Day(shifted(store.today.get_untracked(), 1)))),
        (
            if local.is_some() { "A week later" } else { "In a week" },
            Op::Schedule(When::Day(shifted(from, 7))),
        ),
        ("Drafts", Op::Unschedule),
    ];
    let quick = quick.map(
        |(name, op)| view! { <button class="button" on:click=move |_| send(op.clone())>{name}</button> },
    );
    let others = only.map(|id| view! {
        <footer class="button-row">
            <button class="button quiet small" on:click=move |_| { close(); screen.toggle_selected(id) }>{icon(Icon::Check)} "Select"</button>
            <button class="button quiet small" on:click=move |_| { close(); edits.duplicate(id) }>{icon(Icon::Copy)} "Duplicate"</button>
            <button class="button quiet small danger" on:click=move |_| { close(); edits.trash(&[id]) }>{icon(Icon::Trash)} "Delete"</button>
        </footer>
    });
    view! {
        <Modal name="Move to…" class="small move" on_close=close>
            <p class="hint" dir="auto">{subject}</p>
            <form class="form-row" on:submit=submit>
                <label class="field"><span>"Date"</span><input type="date" required autofocus max="2100-12-31" bind:value=date /></label>
                <label class="field"><span>"Time, " {untrack(|| store.team()).zone.city()}</span><input type="time" bind:value=time /></label>
                <button class="button primary">"Move"</button>
            </form>
            <Problem of=submission.error />
            <div class="move-quick">{quick.collect_view()}</div>
            {others}
        </Modal>
    }
}
