//! What stands under the text of a post on LinkedIn: its files, or else the card of its link.

use serde_json::{Value, json};

use super::uploads;
use crate::{
    plan::{delivery::File, media::Kind},
    server::networks::{Failure, Job, cards, files::ImageLimits},
};

const IMAGES: ImageLimits = ImageLimits {
    // LinkedIn states no limit on bytes.
    bytes: 10_000_000,
    pixels: 36_152_319,
    longest_side: u32::MAX,
    media_types: &["image/jpeg", "image/png", "image/gif"],
};
const LONGEST_TITLE: usize = 399;
const LONGEST_DESCRIPTION: usize = 4_085;

/// The post's `content`, or null if it has none.
pub async fn upload(job: &Job<'_>) -> Result<Value, Failure> {
    let mut media = Vec::new();
    for file in &job.part.files {
        media.push(medium(job, file).await?);
    }
    Ok(match media.as_slice() {
        [] => article(job).await,
        [only] => json!({"media": only}),
        _ => json!({"multiImage": {"images": media}}),
    })
}

async fn medium(job: &Job<'_>, file: &File) -> Result<Value, Failure> {
    Ok(match file.kind {
        Kind::Image => {
            let id = uploads::image(job, job.files.image(file, &IMAGES).await?).await?;
            if file.alt.is_empty() { json!({"id": id}) } else { json!({"id": id, "altText": file.alt}) }
        }
        // It has no alt text there.
        Kind::Video { .. } => json!({"id": uploads::video(job, file).await?}),
        Kind::Pdf { .. } => {
            // LinkedIn insists on one. The post's own title is for the team's eyes only.
            let title = if file.alt.is_empty() { "Document" } else { &file.alt };
            json!({"id": uploads::document(job, file).await?, "title": cut(title, LONGEST_TITLE)})
        }
    })
}

/// LinkedIn reads no page itself. Trouble with the card or its picture never holds the post up.
async fn article(job: &Job<'_>) -> Value {
    let Some(card) = cards::card(job.session, &job.part.text, &IMAGES).await else { return Value::Null };
    let mut article = json!({"source": card.url, "title": cut(&card.title, LONGEST_TITLE)});
    if !card.description.is_empty() {
        article["description"] = cut(&card.description, LONGEST_DESCRIPTION).into();
    }
    if let Some(image) = card.image
        && let Ok(id) = uploads::image(job, image).await
    {
        article["thumbnail"] = id.into();
    }
    json!({"article": article})
}

fn cut(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}
