//! The editor. It opens over the calendar, has its own address, and saves by itself.

mod accounts;
mod comments;
mod copy;
mod counter;
mod downloads;
mod editing;
mod extras;
mod focus;
mod hand_over;
mod head;
mod history;
mod labels;
mod links;
mod marking;
mod media;
mod own_time;
mod owner;
mod posting;
mod presence;
mod preview;
mod queue;
mod record;
mod refusal;
mod restore;
mod review;
mod side;
mod text;
mod when;

use editing::Editing;
use focus::Pane;
use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_params_map};

use crate::{
    client::{
        platform::tasks::Tasks,
        screens::shared::SetAside,
        state::{address, use_edits, use_screen, use_store},
        ui::{Icon, Modal, icon},
    },
    plan::{Code, Error, Field, Op, PostId},
};

#[component]
pub fn Editor() -> impl IntoView {
    let params = use_params_map();
    let id = Memo::new(move |_| params.read().get_str("id")?.parse::<PostId>().ok());
    let screen = |id: Option<PostId>| match id {
        Some(id) => view! { <Opened id /> }.into_any(),
        None => missing(Some(Error::no_such_post())).into_any(),
    };
    // Keyed, so that another post gets an editor of its own.
    view! { <For each=move || [id.get()] key=|id| *id children=screen /> }
}

#[component]
fn Opened(id: PostId) -> impl IntoView {
    let (store, query, tasks) = (use_store(), use_location().search.get(), Tasks::new());
    let (editing, failure) = (Editing::new(id, address::parameter(&query, "new")), RwSignal::new(None));
    let is_for_posting = address::parameter(&query, "pane").as_deref() == Some("post");
    let pane = RwSignal::new(if is_for_posting { Pane::Posting } else { Pane::Preview });
    provide_context(editing);
    provide_context(focus::Fields::new());
    provide_context(queue::Queueing::new(editing));
    store.hold_open(id);
    on_cleanup(move || editing.close());
    Effect::new(move || {
        store.track_retries();
        if editing.is_new {
            return;
        }
        tasks.spawn(async move {
            failure.set(store.load_post(id, None).await.err());
            editing.clear_agent_mark();
        });
    });
    let is_there = Memo::new(move |_| editing.is_there());
    let is_loaded = Memo::new(move |_| editing.is_new || !editing.is_blank());
    Effect::new(move || {
        is_loaded.get();
        store.start_reading(id);
    });
    move || match is_there.get() {
        true => untrack(|| editor(editing, pane)).into_any(),
        false => missing(failure.get()).into_any(),
    }
}

/// Nothing while the post is on its way.
fn missing(failure: Option<Error>) -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    failure.map(|error| {
        let is_gone = error.code == Code::NotFound;
        view! {
            <Modal
                name=if is_gone { "No such post" } else { "The post could not be loaded" }
                class="small"
                on_close=move || screen.back_to_calendar()
            >
                <p>{if is_gone { "There is no post at this address.".to_owned() } else { error.message }}</p>
                {(!is_gone)
                    .then(|| {
                        view! {
                            <button class="button" on:click=move |_| store.retry_loading()>
                                "Try again"
                            </button>
                        }
                    })}
            </Modal>
        }
    })
}

fn editor(editing: Editing, pane: RwSignal<Pane>) -> impl IntoView {
    let (screen, uploads) = (use_screen(), media::Uploads::new(editing));
    if editing.post.read().troubles().next().is_some() {
        pane.set(Pane::Posting);
    }
    if pane.get() != Pane::Preview {
        expect_context::<focus::Fields>().show_pane(pane, pane.get());
    }
    view! {
        <Modal name="Post" class="editor" bare=true on_close=move || screen.back_to_calendar()>
            <head::Head pane />
            <div
                class="editor-columns"
                on:paste=move |event| uploads.paste(&event)
                on:dragover=media::allow_drop
                on:drop=move |event| uploads.drop(&event)
            >
                <div class="editor-main">
                    <Trashed />
                    <SetAside post=editing.id />
                    <div class="editor-title">
                        <text::Text
                            field=Field::Title
                            name="Title"
                            placeholder="Title"
                            autofocus=untrack(|| editing.is_blank())
                        />
                    </div>
                    <For each=move || editing.accounts.get() key=|account| *account children=copy::section />
                    <accounts::AlsoPostTo />
                    <media::Files uploads />
                    <Notes />
                </div>
                <side::Side pane />
            </div>
        </Modal>
        <queue::Asking />
    }
}

#[component]
fn Trashed() -> impl IntoView {
    let (store, edits, editing) = (use_store(), use_edits(), expect_context::<Editing>());
    view! {
        <Show when=move || editing.post.read().content.trashed>
            <p class="banner" role="status">
                {icon(Icon::Trash)}
                <span>"This post is in the trash."</span>
                <button
                    class="button small"
                    disabled=move || !store.can_edit()
                    on:click=move |_| edits.apply(&[editing.id], &Op::Restore)
                >
                    "Restore"
                </button>
            </p>
        </Show>
    }
}

#[component]
fn Notes() -> impl IntoView {
    let text = expect_context::<Editing>().text(Field::Notes);
    let links = Memo::new(move |_| {
        text.with(|text| links::web_links(text).map(|link| text[link].to_owned()).collect::<Vec<_>>())
    });
    view! {
        <section class="notes">
            <header>
                <h3>"Notes"</h3>
                <owner::Owner />
            </header>
            <text::Text
                field=Field::Notes
                name="Notes"
                placeholder="For the team only: sources, links, open questions"
            />
            {move || links.get().into_iter().map(links::anchor).collect_view()}
        </section>
    }
}
