//! Uploading a file to X.

use reqwest::{
    Method,
    multipart::{Form, Part},
};
use serde_json::json;

use super::api;
use crate::{
    plan::delivery::File,
    server::networks::{
        Failure, Job, Session, any_server::UPLOAD_DEADLINE, files::ImageLimits, polling::Polling,
        reply::Reply,
    },
};

const STILLS: ImageLimits = ImageLimits {
    bytes: 5_000_000,
    pixels: u64::MAX,
    longest_side: 8_192,
    media_types: &["image/jpeg", "image/png", "image/webp"],
};
const GIF_BYTES: u64 = 15_000_000;
/// X takes up to 5 MB at a time.
const SEGMENT_BYTES: u64 = 4 << 20;

/// Returns its id, once it can be posted.
pub async fn upload(job: &Job<'_>, file: &File) -> Result<String, Failure> {
    let (session, (media_type, length)) = (job.session, job.files.size(file).await?);
    // A GIF moves only if it is the post's one file.
    let moves = media_type == "image/gif" && job.part.files.len() == 1 && length <= GIF_BYTES;
    let uploaded = if file.kind.is_video() {
        in_segments(job, file, "tweet_video", &media_type, length).await?
    } else if moves {
        in_segments(job, file, "tweet_gif", &media_type, length).await?
    } else {
        let image = job.files.image(file, &STILLS).await?;
        let form = Form::new().text("media_category", "tweet_image");
        send_form(session, "media/upload", form, Part::bytes(image.bytes)).await?
    };
    let id = processed(session, uploaded).await?;
    if !file.alt.is_empty() {
        let metadata = json!({"id": id, "metadata": {"alt_text": {"text": file.alt}}});
        api::call(session, api::request(session, Method::POST, "media/metadata")?.json(&metadata)).await?;
    }
    Ok(id)
}

async fn in_segments(
    job: &Job<'_>,
    file: &File,
    category: &str,
    media_type: &str,
    length: u64,
) -> Result<Reply, Failure> {
    let session = job.session;
    let wanted = json!({"media_type": media_type, "total_bytes": length, "media_category": category});
    let request = api::request(session, Method::POST, "media/upload/initialize")?.json(&wanted);
    let id = api::call(session, request).await?.required("/data/id")?;
    for index in 0..length.div_ceil(SEGMENT_BYTES) {
        let (start, end) = (index * SEGMENT_BYTES, length.min((index + 1) * SEGMENT_BYTES));
        let segment = Part::stream_with_length(job.files.body(file, start..end).await?, end - start);
        let form = Form::new().text("segment_index", index.to_string());
        send_form(session, &format!("media/upload/{id}/append"), form, segment).await?;
    }
    api::call(session, api::request(session, Method::POST, &format!("media/upload/{id}/finalize"))?).await
}

async fn send_form(session: &Session, path: &str, form: Form, bytes: Part) -> Result<Reply, Failure> {
    let form = form.part("media", bytes.file_name("media"));
    api::call(session, api::request(session, Method::POST, path)?.timeout(UPLOAD_DEADLINE).multipart(form))
        .await
}

async fn processed(session: &Session, mut upload: Reply) -> Result<String, Failure> {
    let (id, mut polling) = (upload.required("/data/id")?, Polling::new());
    loop {
        match upload.text("/data/processing_info/state") {
            "" | "succeeded" => return Ok(id),
            "failed" => {
                let cause = "X could not process the file. It takes video as H.264 with AAC sound, and a GIF of up \
                             to 1280 × 1080 pixels. Replace it, and queue the post again.";
                return Err(Failure::Refused(cause.to_owned()));
            }
            _ => {
                polling
                    .pause_as_asked("X", upload.json["data"]["processing_info"]["check_after_secs"].as_u64())
                    .await?
            }
        }
        let request = api::request(session, Method::GET, "media/upload")?;
        upload = api::call(session, request.query(&[("command", "STATUS"), ("media_id", &id)])).await?;
    }
}
