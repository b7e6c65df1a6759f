//! Whose post it is.

use leptos::prelude::*;

use super::editing::Editing;
use crate::{
    client::{
        state::use_store,
        ui::{Icon, Select, icon},
    },
    plan::Op,
};

#[component]
pub fn Owner() -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let owner = Memo::new(move |_| {
        let owner = if editing.is_blank() { Some(store.me().id) } else { editing.post.read().content.owner };
        owner.filter(|id| store.team().person(*id).is_some())
    });
    let options = Memo::new(move |_| {
        let team = store.team();
        let people = team.people.iter().map(|person| (person.id.to_string(), person.name.clone()));
        [(String::new(), "No owner".to_owned())].into_iter().chain(people).collect::<Vec<_>>()
    });
    let value = Signal::derive(move || owner.get().map(|id| id.to_string()).unwrap_or_default());
    let give = move |id: String| editing.apply(Op::SetOwner(id.parse().ok()));
    view! {
        <div class="owner">
            {icon(Icon::Person)}
            <Select
                name="Owner"
                options
                value
                on_pick=give
                disabled=Signal::derive(move || editing.is_locked())
            />
        </div>
    }
}
