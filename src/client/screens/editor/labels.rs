//! A post's labels.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        screens::shared::LabelPicker,
        state::use_store,
        ui::{Icon, Popover, icon, label_chip},
    },
    plan::Op,
};

#[component]
pub fn Labels() -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let labels = Memo::new(move |_| editing.post.read().content.labels.clone());
    view! {
        <Show when=move || !editing.is_locked()>
            <Popover name="Labels" class="button quiet" has_text=true button=|| (icon(Icon::Label), "Labels")>
                <LabelPicker chosen=labels on_change=move |op: Op| editing.apply(op) />
            </Popover>
        </Show>
        // After the picker, which would move with each of them.
        {move || labels.read().iter().map(|label| label_chip(&store.team().settings, label)).collect_view()}
    }
}
