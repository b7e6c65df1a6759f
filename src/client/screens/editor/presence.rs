//! Who else has the post open.

use gloo_timers::callback::Interval;
use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::{api, browser, events::listen},
        state::use_store,
        ui::initials,
    },
    plan::ids::EditorId,
    wire::{PRESENCE_SECONDS, Presence},
};

/// Also tells the others about this person, for as long as it is mounted.
#[component]
pub fn AlsoHere() -> impl IntoView {
    let (store, id) = (use_store(), expect_context::<Editing>().id);
    let editor = EditorId::from_random(browser::random());
    let message = move |post| api::post("presence", &Presence { editor, post });
    let arrive = move || store.tasks.spawn(async move { drop(store.request::<()>(message(Some(id))).await) });
    let leave = move || message(None).beacon();
    arrive();
    StoredValue::new_local(Interval::new(PRESENCE_SECONDS * 1000, arrive));
    listen(&window(), "pagehide", move |_: &web_sys::Event| leave());
    on_cleanup(leave);

    let others = Memo::new(move |_| {
        let (team, me, present) = (store.team(), store.me().id, store.present());
        let others = present.iter().filter(|present| present.post == id && present.user != me);
        others.filter_map(|present| Some(team.person(present.user)?.name.clone())).collect::<Vec<_>>()
    });
    let avatar = |name: String| {
        let caption = format!("{name} has this open");
        view! {
            <span
                class="avatar"
                role="img"
                aria-label=caption.clone()
                title=caption.clone()
                data-initials=initials(&name)
            ></span>
        }
    };
    view! { <div class="also-here">{move || others.get().into_iter().map(avatar).collect_view()}</div> }
}
