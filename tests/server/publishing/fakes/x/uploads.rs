//! X's media.

use image::ImageFormat;
use serde_json::{Value, json};

use super::errors::{invalid, problem};
use crate::publishing::fakes::{
    exchange::{Answer, Answered, Incoming, text},
    world::{File, Upload, World},
};

const MOST_BYTES: usize = 5 << 20;

pub fn answer(world: &mut World, owner: &str, method: &str, path: &[&str], request: &Incoming) -> Answered {
    match (method, path) {
        ("POST", ["upload"]) => image(world, owner, request),
        ("POST", ["upload", "initialize"]) => initialize(world, owner, &request.json()),
        ("POST", ["upload", id, "append"]) => append(find(world, owner, id)?, request),
        ("POST", ["upload", id, "finalize"]) => {
            let upload = find(world, owner, id)?;
            invalid("Segments do not add up to the total size.")
                .unless(upload.file.bytes.len() == upload.announced_bytes)?;
            upload.is_complete = true;
            Answer::ok(
                json!({"data": {"id": id, "processing_info": {"state": "pending", "check_after_secs": 0}}}),
            )
        }
        ("GET", ["upload"]) if request.parameter("command") == "STATUS" => {
            status(world, owner, request.parameter("media_id"))
        }
        ("POST", ["metadata"]) => {
            let body = request.json();
            let alt = text(&body["metadata"]["alt_text"]["text"]);
            invalid("alt_text is empty or too long.").unless((1..=1_000).contains(&alt.chars().count()))?;
            find(world, owner, text(&body["id"]))?.file.alt = alt.to_owned();
            Answer::ok(json!({"data": {"id": body["id"]}}))
        }
        _ => Err(problem(404, "Not Found")),
    }
}

fn find<'a>(world: &'a mut World, owner: &str, id: &str) -> Result<&'a mut Upload, Answer> {
    world
        .uploads
        .get_mut(id)
        .filter(|upload| upload.owner == owner)
        .ok_or_else(|| invalid("There is no such media."))
}

fn add(world: &mut World, owner: &str, upload: Upload) -> Answered {
    let id = world.new_id();
    world.uploads.insert(id.clone(), Upload { owner: owner.to_owned(), at: world.now(), ..upload });
    Answer::ok(json!({"data": {"id": id, "expires_after_secs": 86_400}}))
}

fn media(request: &Incoming) -> Result<&[u8], Answer> {
    request
        .field("media")
        .filter(|bytes| bytes.len() <= MOST_BYTES)
        .ok_or_else(|| invalid("media is missing or too large."))
}

fn image(world: &mut World, owner: &str, request: &Incoming) -> Answered {
    invalid("media_category is wrong.").unless(request.field("media_category") == Some(b"tweet_image"))?;
    let bytes = media(request)?.to_vec();
    invalid("media type unrecognized.").unless(matches!(
        image::guess_format(&bytes),
        Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)
    ))?;
    let file = File { kind: "image", bytes, alt: String::new() };
    add(world, owner, Upload { file, is_complete: true, ..Upload::default() })
}

fn initialize(world: &mut World, owner: &str, wanted: &Value) -> Answered {
    let (kind, most) = match (text(&wanted["media_category"]), text(&wanted["media_type"])) {
        ("tweet_video", "video/mp4" | "video/quicktime") => ("video", 512 << 20),
        ("tweet_gif", "image/gif") => ("gif", 15 << 20),
        _ => return Err(invalid("media_type does not suit media_category.")),
    };
    let announced_bytes = serde_json::from_value(wanted["total_bytes"].clone()).unwrap_or(0);
    invalid("total_bytes is out of range.").unless((1..=most).contains(&announced_bytes))?;
    let (file, looks_left) = (File { kind, ..File::default() }, world.rules.processing_looks);
    add(world, owner, Upload { file, announced_bytes, looks_left, ..Upload::default() })
}

fn append(upload: &mut Upload, request: &Incoming) -> Answered {
    let index = upload.segments.to_string();
    invalid("segment_index is out of turn.")
        .unless(request.field("segment_index") == Some(index.as_bytes()))?;
    upload.file.bytes.extend(media(request)?);
    upload.segments += 1;
    Answer::ok(json!({"data": {}}))
}

fn status(world: &mut World, owner: &str, id: &str) -> Answered {
    let fails = world.rules.processing_fails;
    let upload = find(world, owner, id)?;
    let state = match upload.looks_left {
        _ if fails => "failed",
        0 => "succeeded",
        _ => "in_progress",
    };
    upload.looks_left = upload.looks_left.saturating_sub(1);
    Answer::ok(json!({"data": {"id": id, "processing_info": {"state": state, "check_after_secs": 0}}}))
}
