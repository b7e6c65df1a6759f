//! A card's files: a thumbnail of the first where there is room, and otherwise an icon.

use leptos::prelude::*;

use super::Card;
use crate::{
    client::{
        platform::api,
        ui::{Icon, icon},
    },
    plan::{
        Media,
        limits::{counted, listed},
        media::{Kind, wording::spell_length},
    },
};

impl Card {
    /// Only an image has a picture. A video or a PDF gets a tile of the same size.
    pub(super) fn thumbnail(&self) -> Option<AnyView> {
        let files = &self.post.content.media;
        let first = files.first().filter(|_| self.shape.has_thumbnail())?;
        let tile = |words: String| (icon(icon_of(first)), view! { <span>{words}</span> }).into_any();
        let face = match first.kind {
            Kind::Image => {
                let address = api::media_address(first.id, "thumbnail");
                view! { <img loading="lazy" decoding="async" src=address alt="" /> }.into_any()
            }
            Kind::Video { milliseconds, .. } => tile(spell_length(milliseconds)),
            Kind::Pdf { .. } => tile(first.kind.noun().to_owned()),
        };
        let thumbnail = view! {
            <span
                class="card-thumbnail"
                role="img"
                aria-label=summary(files)
                title=summary(files)
                data-rest=(files.len() > 1).then(|| format!("+{}", files.len() - 1))
            >
                {face}
            </span>
        };
        Some(thumbnail.into_any())
    }

    /// With its name, for a card that has files and no thumbnail.
    pub(super) fn media_icon(&self) -> Option<(Icon, String)> {
        let files = &self.post.content.media;
        files.first().filter(|_| !self.shape.has_thumbnail()).map(|first| (icon_of(first), summary(files)))
    }
}

fn icon_of(file: &Media) -> Icon {
    match file.kind {
        Kind::Image => Icon::Image,
        Kind::Video { .. } => Icon::Video,
        Kind::Pdf { .. } => Icon::Document,
    }
}

/// "2 images and 1 video".
fn summary(files: &[Media]) -> String {
    let nouns: Vec<_> = files.iter().map(|file| file.kind.noun()).collect();
    let firsts = nouns.iter().enumerate().filter(|(index, noun)| !nouns[..*index].contains(noun));
    listed(firsts.map(|(_, noun)| counted(nouns.iter().filter(|other| *other == noun).count(), noun)))
}
