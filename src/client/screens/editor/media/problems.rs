//! What the networks would refuse of the files, with the way out where one is obvious.

use leptos::prelude::*;

use super::Uploads;
use crate::{
    client::{
        state::use_store,
        ui::{Icon, icon},
    },
    plan::{Op, media::Remedy},
};

#[derive(Clone, PartialEq)]
struct Notice {
    text: String,
    remedy: Option<Remedy>,
}

#[component]
pub fn Problems(uploads: Uploads) -> impl IntoView {
    let (store, editing) = (use_store(), uploads.editing);
    let notices = Memo::new(move |_| {
        let (content, settings) = (&editing.post.read().content, &store.team().settings);
        let mut notices = Vec::<Notice>::new();
        for problem in content.media_problems(settings) {
            let remedy = content.remedy(&problem, settings).filter(|_| uploads.is_open());
            let text = problem.to_string();
            // Problems with one way out are one notice.
            match notices
                .iter_mut()
                .find(|notice| notice.remedy == remedy && (remedy.is_some() || notice.text == text))
            {
                Some(notice) if notice.text == text => {}
                Some(notice) => notice.text = format!("{} {text}", notice.text),
                None => notices.push(Notice { text, remedy }),
            }
        }
        notices
    });
    let notice = move |Notice { text, remedy }| {
        let button = remedy.map(|Remedy { caption, placements }| {
            view! {
                <button
                    class="button small"
                    on:click=move |_| editing.apply(Op::PlaceMedia(placements.clone()))
                >
                    {caption}
                </button>
            }
        });
        view! { <p class="banner">{icon(Icon::Alert)} <span>{text}</span> {button}</p> }
    };
    view! {
        <div class="media-problems" role="status">
            <For
                each=move || notices.get()
                key=|notice| (notice.text.clone(), notice.remedy.clone())
                children=notice
            />
        </div>
    }
}
