//! A post's images: added by picker, paste or drop, each with alt text and a place in the order.

use leptos::prelude::*;
use web_sys::{ClipboardEvent, DragEvent, File, FileList, HtmlInputElement};

use super::{Editing, text::Text};
use crate::{
    client::{
        platform::api,
        screens::shared::why_unsaved,
        state::{Store, use_store},
        ui::{Icon, focus::focus_when_drawn, icon},
    },
    plan::{Field, Media, Op, Status, limits::grouped},
    replica::Upload,
};

#[derive(Clone, Copy)]
pub struct Uploads {
    editing: Editing,
    store: Store,
}

/// Otherwise the browser would leave the page to show the dropped file.
pub fn allow_drop(event: DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

impl Uploads {
    pub fn new(editing: Editing) -> Self {
        Self { editing, store: use_store() }
    }

    fn is_open(self) -> bool {
        !self.editing.is_locked() && self.editing.post.read().status() != Status::Posted
    }

    /// Copied cells or rich text come with a picture of themselves; then the text is what was meant.
    pub fn paste(self, event: &ClipboardEvent) {
        let data =
            event.clipboard_data().filter(|data| data.get_data("text/plain").unwrap_or_default().is_empty());
        if self.add(data.and_then(|data| data.files())) {
            event.prevent_default();
        }
    }

    pub fn drop(self, event: &DragEvent) {
        if self.add(event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
        }
    }

    /// Whether there were any files. The uploads go on if the editor is closed.
    fn add(self, files: Option<FileList>) -> bool {
        let files: Vec<File> =
            files.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        let has_files = !files.is_empty();
        if has_files && self.is_open() {
            self.editing.begin();
            self.store.add_images(self.editing.id, files);
        }
        has_files
    }
}

/// An image that the server does not have yet.
fn waiting(store: Store, Upload { id, name, fault, .. }: Upload) -> impl IntoView {
    let state = match &fault {
        Some(error) => view! {
            <span class="problem" role="alert">
                "Not added. "
                {error.message.clone()}
            </span>
        }
        .into_any(),
        None => view! {
            <span class="hint" role="status">
                {move || {
                    if why_unsaved(store).is_some() { "Waiting for the server…" } else { "Uploading…" }
                }}
            </span>
        }
        .into_any(),
    };
    view! {
        <li class="waiting">
            <span class="placeholder">{icon(Icon::Image)}</span>
            <div>
                <span dir="auto" translate="no">
                    {name.clone()}
                </span>
                {state}
            </div>
            {fault
                .map(|_| {
                    view! {
                        <button class="button small" on:click=move |_| store.retry(id)>
                            "Try again"
                        </button>
                    }
                })}
            <button
                class="button quiet square small"
                aria-label=format!("Do not add {name}")
                on:click=move |_| store.give_up(id)
            >
                {icon(Icon::Close)}
            </button>
        </li>
    }
}

#[component]
pub fn Images(uploads: Uploads) -> impl IntoView {
    let editing = uploads.editing;
    let images = Memo::new(move |_| editing.post.read().content.media.clone());
    // Refused text needs a place where it can be copied or discarded.
    let orphans = Memo::new(move |_| {
        let is_orphan = |field: &Field| matches!(field, Field::Alt(id) if !images.read().iter().any(|image| image.id == *id));
        let typing = uploads.store.typing().read();
        let refused = typing.iter().filter(|typed| typed.post == editing.id && typed.refusal.is_some());
        refused.map(|typed| typed.field).filter(is_orphan).collect::<Vec<_>>()
    });
    let on_their_way = Memo::new(move |_| {
        uploads
            .store
            .uploads()
            .get()
            .into_iter()
            .filter(|upload| upload.post == editing.id)
            .collect::<Vec<_>>()
    });
    let on_pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        uploads.add(input.files());
        input.set_value("");
    };
    let cautions = move || {
        let (count, post) = (images.read().len(), editing.post.read());
        let crowded = post.content.accounts().filter(|network| count > network.description().media.most);
        let caution = |n: crate::plan::AccountKey| {
            format!("{} takes only the first {} images.", n.name(), n.description().media.most)
        };
        crowded.map(|network| view! { <p class="caution">{caution(network)}</p> }).collect_view()
    };
    view! {
        <section class="images" aria-label="Images">
            <ol>
                <For
                    each=move || images.get()
                    key=|image| image.id
                    children=move |image| row(uploads, images, image)
                />
                <For
                    each=move || on_their_way.get()
                    key=|upload| (upload.id, upload.fault.is_some())
                    children=move |upload| waiting(uploads.store, upload)
                />
            </ol>
            <For each=move || orphans.get() key=|field| *field let:field>
                <Text field name="Alt text of a removed image" placeholder="" />
            </For>
            {cautions}
            <Show when=move || uploads.is_open()>
                <div class="button-row">
                    <label class="button">
                        {icon(Icon::Image)} "Add image"
                        <input
                            class="unseen"
                            type="file"
                            multiple
                            accept="image/jpeg,image/png,image/gif,image/webp"
                            on:change=on_pick
                        />
                    </label>
                    <span class="hint">"or paste or drop one here"</span>
                </div>
            </Show>
        </section>
    }
}

fn row(uploads: Uploads, images: Memo<Vec<Media>>, Media { id, .. }: Media) -> impl IntoView {
    let (editing, alt) = (uploads.editing, uploads.editing.text(Field::Alt(id)));
    let index = Memo::new(move |_| images.read().iter().position(|image| image.id == id).unwrap_or(0));
    let caution = move || {
        let (length, post) = (alt.read().chars().count(), editing.post.read());
        let limits = post.content.accounts().map(|network| (network.description().alt_text, network));
        let (most, network) = limits.filter(|(most, _)| length > *most).min()?;
        Some(view! {
            <p class="caution">
                {format!("{} takes {} characters of alt text.", network.name(), grouped(most))}
            </p>
        })
    };
    let mover = move |(name, shape, step): (&'static str, Icon, isize)| {
        let to = move || index.get().checked_add_signed(step).filter(|to| *to < images.read().len());
        let button = NodeRef::<leptos::html::Button>::new();
        let send = move |_| {
            if let Some(to) = to() {
                editing.apply(Op::MoveMedia { media: id, to });
            }
            // An element that moves loses the focus.
            focus_when_drawn(move || Some(button.try_get_untracked()??.into()));
        };
        view! {
            <button
                node_ref=button
                class="button quiet square small"
                aria-label=name
                aria-disabled=move || to().is_none().then_some("true")
                on:click=send
            >
                {icon(shape)}
            </button>
        }
    };
    view! {
        <li>
            <img src=api::media_address(id, "thumbnail") alt=move || format!("Image {}", index.get() + 1) />
            <div>
                <Text
                    field=Field::Alt(id)
                    name="Alt text"
                    placeholder="Describe it for people who cannot see it"
                />
                {caution}
            </div>
            <Show when=move || uploads.is_open()>
                <span class="image-actions">
                    {[("Move earlier", Icon::Up, -1), ("Move later", Icon::Down, 1)]
                        .map(mover)
                        .collect_view()}
                    <button
                        class="button quiet square small"
                        aria-label="Remove image"
                        on:click=move |_| editing.apply(Op::RemoveMedia(id))
                    >
                        {icon(Icon::Trash)}
                    </button>
                </span>
            </Show>
        </li>
    }
}
