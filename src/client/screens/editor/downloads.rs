//! The files to attach when posting by hand.

use leptos::prelude::*;

use super::{Editing, media::thumbnail};
use crate::{
    client::{
        platform::api,
        state::use_store,
        ui::{CopyButton, Icon, icon},
    },
    plan::{
        Field, Media,
        media::{Container, Kind, wording::name_among},
    },
};

#[component]
pub fn Downloads() -> impl IntoView {
    let editing = expect_context::<Editing>();
    let files = Memo::new(move |_| editing.post.read().content.media.clone());
    view! {
        <Show when=move || !files.read().is_empty()>
            <section class="posting downloads" aria-label="Files to attach">
                <h3>{icon(Icon::Image)} "Files"</h3>
                <p class="hint">"No network’s composer takes files from a link, so attach them there."</p>
                <ul>
                    <For
                        each=move || files.get()
                        key=|file| file.id
                        children=move |file| download(files, &file)
                    />
                </ul>
            </section>
        </Show>
    }
}

fn download(files: Memo<Vec<Media>>, file: &Media) -> impl IntoView + use<> {
    let (store, editing, id) = (use_store(), expect_context::<Editing>(), file.id);
    let alt = editing.text(Field::Alt(id));
    let (text_caption, text_name) = match file.kind {
        Kind::Pdf { .. } => ("Title", "the document’s title"),
        _ => ("Alt text", "the alt text"),
    };
    // LinkedIn shows a document's file name. Only the server knows an image's format, so it names those.
    let extension = match file.kind {
        Kind::Image => None,
        Kind::Video { container: Container::Mp4, .. } => Some("mp4"),
        Kind::Video { container: Container::Mov, .. } => Some("mov"),
        Kind::Pdf { .. } => Some("pdf"),
    };
    let file_name = move || {
        extension
            .map(|extension| format!("{}.{extension}", editing.post.read().heading()))
            .unwrap_or_default()
    };
    view! {
        <li>
            {thumbnail(file)} <div class="button-row">
                <a class="button small" href=api::media_address(id, "original") download=file_name>
                    {icon(Icon::Download)}
                    "Download "
                    {move || name_among(&files.read(), id)}
                </a>
                <Show when=move || !alt.read().is_empty()>
                    <span class="hint">{text_caption}</span>
                    <CopyButton text=alt name=text_name />
                </Show>
            </div>
            <small>{move || editing.post.read().content.destinations(id, &store.team().settings)}</small>
        </li>
    }
}
