//! One file on the post: what it is, its place in the order, and its alt text.

use leptos::prelude::*;

use super::{Uploads, placement::Where};
use crate::{
    client::{
        platform::api,
        screens::editor::{Editing, text::Text},
        ui::{Icon, focus::focus_when_drawn, icon},
    },
    plan::{
        Field, Media, MediaId, Op,
        limits::{counted, grouped},
        media::{
            Kind,
            wording::{name_among, spell_length},
        },
    },
};

/// Decoration: whatever holds it has the name. The server makes no picture of a video, so the browser shows a frame.
pub fn thumbnail(Media { id, kind, .. }: &Media) -> AnyView {
    match kind {
        Kind::Image => view! { <img src=api::media_address(*id, "thumbnail") alt="" /> }.into_any(),
        Kind::Video { .. } => {
            // Safari shows no frame unless a time is named.
            let address = api::media_address(*id, "original") + "#t=0.001";
            view! { <video src=address preload="metadata" muted tabindex="-1" aria-hidden="true"></video> }
                .into_any()
        }
        Kind::Pdf { .. } => view! { <span class="pdf-cover">{icon(Icon::Post)}</span> }.into_any(),
    }
}

fn facts(kind: Kind) -> Option<String> {
    match kind {
        Kind::Image => None,
        Kind::Video { milliseconds, .. } => Some(format!("Video · {}", spell_length(milliseconds))),
        Kind::Pdf { pages: Some(pages), .. } => Some(format!("PDF · {}", counted(pages as usize, "page"))),
        Kind::Pdf { pages: None, .. } => Some("PDF".to_owned()),
    }
}

pub fn tile(uploads: Uploads, files: Memo<Vec<Media>>, file: &Media) -> impl IntoView + use<> {
    let (editing, id, kind) = (uploads.editing, file.id, file.kind);
    let name = Memo::new(move |_| name_among(&files.read(), id).unwrap_or_default());
    let (text_name, placeholder) = match kind {
        Kind::Pdf { .. } => ("Document title", "Title of the document"),
        _ => ("Alt text", "Describe it in alt text"),
    };
    let goes_nowhere = move || {
        let content = &editing.post.read().content;
        let gets_it = |account| content.media_for(account).any(|file| file.id == id);
        content.accounts().next().is_some() && !content.accounts().any(gets_it)
    };
    view! {
        <li aria-label=name>
            <div class="media-picture">
                {thumbnail(file)}
                {facts(kind).map(|facts| view! { <span class="media-facts">{facts}</span> })}
                <Show when=move || uploads.is_open() && !editing.post.read().content.has_only_gone_out(id)>
                    <span class="media-actions">
                        {mover(editing, files, id, ("Move earlier", Icon::Left, -1))}
                        {mover(editing, files, id, ("Move later", Icon::Right, 1))}
                        <button
                            class="button quiet square small"
                            aria-label=format!("Remove {}", kind.noun())
                            on:click=move |_| editing.apply(Op::RemoveMedia(id))
                        >
                            {icon(Icon::Trash)}
                        </button>
                    </span>
                </Show>
            </div>
            <Where uploads id name />
            <Text field=Field::Alt(id) name=text_name placeholder />
            {alt_text_caution(editing, id)}
            <Show when=goes_nowhere>
                <p class="caution">"No account that has copy gets it."</p>
            </Show>
        </li>
    }
}

fn mover(
    editing: Editing,
    files: Memo<Vec<Media>>,
    id: MediaId,
    (name, shape, step): (&'static str, Icon, isize),
) -> impl IntoView {
    let to = move || {
        let files = files.read();
        files.iter().position(|file| file.id == id)?.checked_add_signed(step).filter(|to| *to < files.len())
    };
    let button = NodeRef::<leptos::html::Button>::new();
    let send = move |_| {
        if let Some(to) = to() {
            editing.apply(Op::MoveMedia { media: id, to });
        }
        // An element that moves loses the focus.
        focus_when_drawn(move || Some(button.try_get_untracked()??.into()));
    };
    view! {
        <Show when=move || { files.read().len() > 1 }>
            <button
                node_ref=button
                class="button quiet square small"
                aria-label=name
                aria-disabled=move || to().is_none().then_some("true")
                on:click=send
            >
                {icon(shape)}
            </button>
        </Show>
    }
}

fn alt_text_caution(editing: Editing, id: MediaId) -> impl IntoView {
    let alt = editing.text(Field::Alt(id));
    move || {
        let (length, content) = (alt.read().chars().count(), &editing.post.read().content);
        let accounts =
            content.accounts().filter(|account| content.media_for(*account).any(|file| file.id == id));
        let limits = accounts.map(|account| (account.description().alt_text, account.network()));
        let (most, network) = limits.filter(|(most, _)| length > *most).min()?;
        let caution = format!("{} takes {} characters of alt text.", network.name(), grouped(most));
        Some(view! { <p class="caution">{caution}</p> })
    }
}
