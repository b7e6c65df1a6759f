//! A post's images, videos and PDFs.

mod file;
mod placement;
mod problems;
mod uploads;
mod waiting;

use leptos::prelude::*;
use web_sys::HtmlInputElement;

pub use self::{
    file::thumbnail,
    uploads::{Uploads, allow_drop},
};
use super::text::Text;
use crate::{
    client::{
        state::use_store,
        ui::{Icon, icon},
    },
    plan::Field,
};

const ACCEPTED: &str = "image/jpeg,image/png,image/gif,image/webp,video/mp4,video/quicktime,application/pdf";

#[component]
pub fn Files(uploads: Uploads) -> impl IntoView {
    let (store, editing) = (use_store(), uploads.editing);
    let files = Memo::new(move |_| editing.post.read().content.media.clone());
    // Refused text needs a place where it can be copied or discarded.
    let orphans = Memo::new(move |_| {
        let is_orphan = |field: &Field| matches!(field, Field::Alt(id) if !files.read().iter().any(|file| file.id == *id));
        let typing = store.typing().read();
        let refused = typing.iter().filter(|typed| typed.post == editing.id && typed.refusal.is_some());
        refused.map(|typed| typed.field).filter(is_orphan).collect::<Vec<_>>()
    });
    let on_their_way = Memo::new(move |_| {
        store.uploads().get().into_iter().filter(|upload| upload.post == editing.id).collect::<Vec<_>>()
    });
    let on_pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        uploads.add(input.files());
        input.set_value("");
    };
    view! {
        <section class="media" aria-label="Media">
            <div class="media-files">
                <ol>
                    <For
                        each=move || files.get()
                        key=|file| file.id
                        children=move |file| file::tile(uploads, files, &file)
                    />
                    <For
                        each=move || on_their_way.get()
                        key=|upload| (upload.id, upload.fault.is_some())
                        children=waiting::tile
                    />
                </ol>
                <Show when=move || uploads.is_open()>
                    <label class="button media-add">
                        {icon(Icon::Image)} "Add image, video or PDF"
                        <input class="unseen" type="file" multiple accept=ACCEPTED on:change=on_pick />
                    </label>
                    <span class="hint">"or paste or drop one here"</span>
                </Show>
            </div>
            <For each=move || orphans.get() key=|field| *field let:field>
                <Text field name="Alt text of a removed file" placeholder="" />
            </For>
            <problems::Problems uploads />
        </section>
    }
}
