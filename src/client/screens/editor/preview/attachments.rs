//! What a preview shows beside the copy: its files, or else a link's card.

use leptos::prelude::*;

use crate::{
    client::{
        platform::api,
        screens::editor::Editing,
        ui::{Icon, icon},
    },
    plan::{AccountKey, Field, Media, Network, limits::counted, media::Kind},
};

const FILES_IN_A_GRID: usize = 4;

#[component]
pub fn Attachments(
    account: AccountKey,
    files: Memo<Vec<Media>>,
    card: Memo<Option<String>>,
) -> impl IntoView {
    let network = account.description();
    // A file that the network has no place for is left out. Its problem shows beside the copy.
    let files = Memo::new(move |_| {
        let has_place =
            |file: &Media| network.media.pdf_pages.is_some() || !matches!(file.kind, Kind::Pdf { .. });
        files.get().into_iter().filter(has_place).collect::<Vec<_>>()
    });
    let is_carousel = matches!(account.network(), Network::Threads | Network::Instagram | Network::Tiktok);
    let most = if is_carousel { usize::MAX } else { FILES_IN_A_GRID };
    let more =
        move || files.read().len().checked_sub(most).filter(|more| *more > 0).map(|more| format!("+{more}"));
    let scrolls = move || is_carousel && files.read().len() > 1;
    let instead = move || match card.get() {
        _ if network.media.is_needed => Some(
            view! { <p class="preview-missing">{icon(Icon::Image)} "No image or video yet"</p> }.into_any(),
        ),
        card => card.map(|host| {
            view! { <p class="link-card">{icon(Icon::Link)} <span translate="no">{host}</span></p> }
                .into_any()
        }),
    };
    view! {
        <Show when=move || !files.read().is_empty() fallback=instead>
            <div
                class="gallery"
                class:carousel=scrolls
                tabindex=move || scrolls().then_some("0")
                data-more=more
            >
                <For each=move || files.get().into_iter().take(most) key=|file| file.id children=attachment />
            </div>
        </Show>
    }
}

fn attachment(Media { id, width, height, kind, .. }: Media) -> AnyView {
    let alt = expect_context::<Editing>().text(Field::Alt(id));
    let alt_or =
        move |noun: &str| Some(alt.get()).filter(|alt| !alt.is_empty()).unwrap_or_else(|| noun.to_owned());
    let original = api::media_address(id, "original");
    match kind {
        Kind::Image => {
            view! { <img src=api::media_address(id, "thumbnail") width=width height=height alt=alt /> }
                .into_any()
        }
        Kind::Video { .. } => {
            let is_unplayable = RwSignal::new(false);
            let download = original.clone();
            view! {
                <video
                    // Safari shows no frame unless a time is named.
                    src=original + "#t=0.001"
                    width=width
                    height=height
                    preload="metadata"
                    controls
                    playsinline
                    aria-label=move || alt_or("Video")
                    hidden=is_unplayable
                    on:error=move |_| is_unplayable.set(true)
                ></video>
                <Show when=move || is_unplayable.get()>
                    <a class="preview-document" href=download.clone() download="">
                        <span class="pdf-cover">{icon(Icon::Download)}</span>
                        <strong>"This browser cannot play the video"</strong>
                        <small>"Download it"</small>
                    </a>
                </Show>
            }
            .into_any()
        }
        Kind::Pdf { pages, .. } => view! {
            <a class="preview-document" href=original target="_blank" rel="noreferrer external">
                <span class="pdf-cover">{icon(Icon::Post)}</span>
                <strong dir="auto" translate="no">
                    {move || alt_or("Document")}
                </strong>
                <small>{pages.map(|pages| counted(pages as usize, "page") + " · ")} "Open the PDF"</small>
            </a>
        }
        .into_any(),
    }
}
