//! What a receiver is told. docs/webhooks.md describes it, so fields may be added but not changed.

use serde_json::{Value, json};

use crate::{
    plan::{
        DeliveryId, Field, Instant,
        delivery::{File, Part},
        media::Kind,
    },
    server::{
        networks::{
            Failure, Files, Job,
            files::{LINK_SECONDS, LinkForm},
        },
        secret_key::SecretKey,
    },
};

const REPORT: &str = "report";

pub fn may_report(key: &SecretKey, delivery: DeliveryId, signature: &str) -> bool {
    key.has_signed(REPORT, &delivery.to_string(), signature)
}

pub fn envelope(kind: &str, now: Instant, data: Value) -> Value {
    json!({"type": kind, "timestamp": timestamp(now), "data": data})
}

fn timestamp(at: Instant) -> String {
    at.utc().format("%FT%TZ").to_string()
}

/// The first part is also given by itself, since most workflows need no more.
pub async fn data(job: &Job<'_>) -> Result<Value, Failure> {
    let (comments, thread): (Vec<&Part>, _) = job.payload.parts.iter().partition(|part| part.is_comment);
    let mut parts = Vec::new();
    for part in thread {
        let mut media = Vec::new();
        for file in &part.files {
            media.push(linked(job.files, file, job.session.clock.now()).await?);
        }
        parts.push(json!({"text": part.text, "media": media}));
    }
    let (id, first) = (job.delivery.to_string(), parts.first().cloned().unwrap_or_default());
    let (address, signature) = (job.files.team.address().await?, job.files.key.sign(REPORT, &id)?);
    Ok(json!({
        "id": id,
        "post": {"id": job.post.id, "title": job.post.content.text(Field::Title)},
        "account": {"key": job.key, "network": job.key.network(), "name": job.account.name, "handle": job.account.handle},
        "text": first["text"],
        "media": first["media"],
        "parts": parts,
        "first_comment": comments.first().map_or("", |comment| &comment.text),
        "content_warning": job.part.content_warning,
        "report_url": format!("{address}/api/deliveries/{id}/report/{signature}"),
    }))
}

async fn linked(files: &Files, file: &File, now: Instant) -> Result<Value, Failure> {
    let (media_type, bytes) = files.size(file).await?;
    let (kind, jpeg_url) = match file.kind {
        Kind::Image => ("image", Some(files.link(file, LinkForm::Jpeg, now).await?)),
        Kind::Video { .. } => ("video", None),
        Kind::Pdf { .. } => ("pdf", None),
    };
    Ok(json!({
        "kind": kind,
        "url": files.link(file, LinkForm::Original, now).await?,
        "jpeg_url": jpeg_url,
        "expires_at": timestamp(now.plus(LINK_SECONDS)),
        "media_type": media_type,
        "bytes": bytes,
        "width": file.width,
        "height": file.height,
        "alt": file.alt,
    }))
}

/// With every field of a real one, so that a workflow can be built from it.
pub fn sample() -> Value {
    let text = "A test from Postboard. Do not publish it.";
    let media = json!([{
        "kind": "image",
        "url": "https://example.com/picture.png",
        "jpeg_url": "https://example.com/picture.jpeg",
        "expires_at": timestamp(Instant(0)),
        "media_type": "image/png",
        "bytes": 0,
        "width": 0,
        "height": 0,
        "alt": "Alt text",
    }]);
    json!({
        "id": "test",
        "post": {"id": "test", "title": "Test"},
        "account": {"key": "test", "network": "test", "name": "Test", "handle": "test"},
        "text": text,
        "media": media,
        "parts": [{"text": text, "media": media}],
        "first_comment": "",
        "content_warning": "",
        "report_url": "https://example.com/report",
    })
}
