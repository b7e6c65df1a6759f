//! Uploading a part's files, within the limits of the account's own server.

use reqwest::multipart::{Form, Part};

use super::api;
use crate::{
    plan::delivery::File,
    server::{
        fault,
        media::extension_of,
        networks::{
            Failure, Job, Session, any_server::UPLOAD_DEADLINE, files::ImageLimits, polling::Polling,
        },
    },
};

const STILLS: &[&str] = &["image/jpeg", "image/png", "image/webp"];
/// For a server that states none.
const USUAL: ImageLimits = ImageLimits {
    bytes: 16 << 20,
    pixels: 33_177_600,
    longest_side: u32::MAX,
    media_types: &["image/jpeg", "image/png", "image/webp", "image/gif"],
};
/// No server states it.
const GIF_PIXELS: u64 = 1_280 * 720;

/// Returns their ids, once each can be attached.
pub async fn upload(job: &Job<'_>) -> Result<Vec<String>, Failure> {
    let has_images = job.part.files.iter().any(|file| file.kind.is_image());
    let limits = if has_images { limits(job.session).await? } else { USUAL };
    let mut ids = Vec::new();
    for file in &job.part.files {
        let form =
            Form::new().text("description", file.alt.clone()).part("file", content(job, file, limits).await?);
        let request = api::post(job.session, "/api/v2/media")?.multipart(form).timeout(UPLOAD_DEADLINE);
        let mut reply = api::call(job.session, request).await?;
        let (id, mut polling) = (reply.required("/id")?, Polling::new());
        while matches!(reply.status, 202 | 206) {
            polling.pause(&reply.source).await?;
            reply = api::get(job.session, &format!("/api/v1/media/{id}")).await?;
        }
        ids.push(id);
    }
    Ok(ids)
}

async fn limits(session: &Session) -> Result<ImageLimits, Failure> {
    let instance = match api::get(session, "/api/v2/instance").await {
        Ok(reply) => reply.json,
        // Older servers, and some that only resemble Mastodon, do not have it.
        Err(Failure::Refused(_)) => return Ok(USUAL),
        Err(failure) => return Err(failure),
    };
    let stated =
        |name| instance["configuration"]["media_attachments"][name].as_u64().filter(|most| *most > 0);
    // A file of exactly the limit is refused.
    let bytes =
        stated("image_size_limit").and_then(|most| usize::try_from(most).ok()).unwrap_or(USUAL.bytes) - 1;
    Ok(ImageLimits { bytes, pixels: stated("image_matrix_limit").unwrap_or(USUAL.pixels), ..USUAL })
}

async fn content(job: &Job<'_>, file: &File, mut limits: ImageLimits) -> Result<Part, Failure> {
    if u64::from(file.width) * u64::from(file.height) > GIF_PIXELS {
        limits.media_types = STILLS;
    }
    let (part, media_type) = if file.kind.is_image() {
        let image = job.files.image(file, &limits).await?;
        (Part::bytes(image.bytes), image.media_type.to_owned())
    } else {
        let (media_type, bytes) = job.files.size(file).await?;
        (Part::stream_with_length(job.files.body(file, 0..bytes).await?, bytes), media_type)
    };
    let named = part.file_name(format!("{}.{}", file.id, extension_of(&media_type)));
    Ok(named.mime_str(&media_type).map_err(fault)?)
}
