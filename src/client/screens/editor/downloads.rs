//! The files to attach when posting by hand.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::api,
        ui::{CopyButton, Icon, icon},
    },
    plan::{Field, Media},
};

#[component]
pub fn Downloads() -> impl IntoView {
    let editing = expect_context::<Editing>();
    let images = Memo::new(move |_| editing.post.read().content.media.clone());
    let download = move |(index, Media { id, .. }): (usize, Media)| {
        let alt = editing.text(Field::Alt(id));
        view! {
            <li class="button-row">
                <img src=api::media_address(id, "thumbnail") alt="" />
                <a class="button small" href=api::media_address(id, "original") download="">
                    {icon(Icon::Download)}
                    "Download image "
                    {index + 1}
                </a>
                <Show when=move || !alt.read().is_empty()>
                    <span class="hint">"Alt text"</span>
                    <CopyButton text=alt name="the alt text" />
                </Show>
            </li>
        }
    };
    view! {
        <Show when=move || !images.read().is_empty()>
            <section class="posting" aria-label="Images to attach">
                <h3>{icon(Icon::Image)} "Images"</h3>
                <p class="hint">"No network’s composer takes images from a link, so attach them there."</p>
                <ul>{move || images.get().into_iter().enumerate().map(download).collect_view()}</ul>
            </section>
        </Show>
    }
}
