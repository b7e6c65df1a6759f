//! The files to attach when posting by hand.

use leptos::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Editing, media::thumbnail};
use crate::{
    client::{
        platform::api,
        state::use_store,
        ui::{CopyButton, Icon, icon},
    },
    plan::{
        Field, Media,
        media::{Kind, wording::name_among},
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
    // LinkedIn shows a document's file name.
    let address = move || {
        let name = editing.post.read().heading();
        format!(
            "{}?name={}",
            api::media_address(id, "original"),
            utf8_percent_encode(&name, NON_ALPHANUMERIC)
        )
    };
    view! {
        <li>
            {thumbnail(file)} <div class="button-row">
                <a class="button small" href=address download="">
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
