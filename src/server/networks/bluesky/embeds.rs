//! What a post carries besides its text: images, a video, or else its first link's card.

use serde_json::{Value, json};

use super::{video, xrpc};
use crate::server::networks::{
    Failure, Job, Session,
    any_server::UPLOAD_DEADLINE,
    cards::{self, Card},
    files::{Image, ImageLimits},
};

const IMAGE: ImageLimits = ImageLimits {
    bytes: 2_000_000,
    pixels: u64::MAX,
    longest_side: 4_000,
    media_types: &["image/jpeg", "image/png", "image/webp", "image/gif"],
};
const THUMB: ImageLimits = ImageLimits { bytes: 1_000_000, longest_side: 2_000, ..IMAGE };
/// More make a gallery, which older apps do not show.
const MOST_IMAGES: usize = 4;

pub async fn upload(job: &Job<'_>) -> Result<Option<Value>, Failure> {
    match job.part.files.as_slice() {
        [] => match cards::card(job.session, &job.part.text, &THUMB).await {
            Some(card) => Ok(Some(external(job.session, card).await)),
            None => Ok(None),
        },
        [file] if file.kind.is_video() => Ok(Some(json!({
            "$type": "app.bsky.embed.video",
            "video": video::upload(job, file).await?,
            "alt": file.alt,
            "aspectRatio": {"width": file.width, "height": file.height},
        }))),
        _ => images(job).await.map(Some),
    }
}

async fn images(job: &Job<'_>) -> Result<Value, Failure> {
    let mut images = Vec::new();
    for file in &job.part.files {
        let image = job.files.image(file, &IMAGE).await?;
        let shape = json!({"width": image.width, "height": image.height});
        images.push(json!({"image": blob(job.session, image).await?, "alt": file.alt, "aspectRatio": shape}));
    }
    if images.len() <= MOST_IMAGES {
        return Ok(json!({"$type": "app.bsky.embed.images", "images": images}));
    }
    for image in &mut images {
        image["$type"] = json!("app.bsky.embed.gallery#image");
    }
    Ok(json!({"$type": "app.bsky.embed.gallery", "items": images}))
}

async fn external(session: &Session, Card { url, title, description, image }: Card) -> Value {
    let mut external = json!({"uri": url, "title": title, "description": description});
    if let Some(image) = image
        && let Ok(thumb) = blob(session, image).await
    {
        external["thumb"] = thumb;
    }
    json!({"$type": "app.bsky.embed.external", "external": external})
}

async fn blob(session: &Session, image: Image) -> Result<Value, Failure> {
    let request = xrpc::procedure(session, "com.atproto.repo.uploadBlob")?.timeout(UPLOAD_DEADLINE / 10);
    let reply =
        xrpc::call(session, request.header("content-type", image.media_type).body(image.bytes)).await?;
    reply.json.get("blob").cloned().ok_or_else(|| reply.unreadable())
}
