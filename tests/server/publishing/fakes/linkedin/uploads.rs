//! LinkedIn's images, videos and documents.

use image::ImageFormat;
use serde_json::{Value, json};

use super::errors::{denied, error, invalid, missing};
use crate::publishing::fakes::{
    exchange::{Answer, Answered, Incoming, text},
    world::{File, Token, Upload, World},
};

const PIECE_BYTES: usize = 4 << 20;

pub fn act(world: &mut World, owner: &str, resource: &str, request: &Incoming) -> Answered {
    let (body, kinds) = (request.json(), ["image", "video", "document"]);
    let kind = kinds.into_iter().find(|kind| resource.starts_with(kind)).ok_or_else(missing)?;
    match request.parameter("action") {
        "initializeUpload" => initialize(world, owner, kind, &body["initializeUploadRequest"]),
        "finalizeUpload" if kind == "video" => finalize(world, &body["finalizeUploadRequest"]),
        _ => Err(missing()),
    }
}

fn initialize(world: &mut World, owner: &str, kind: &'static str, wanted: &Value) -> Answered {
    denied().unless(wanted["owner"] == owner)?;
    let announced_bytes = serde_json::from_value(wanted["fileSizeBytes"].clone()).unwrap_or(0);
    invalid("fileSizeBytes is out of range").unless(kind != "video" || announced_bytes >= 75_000)?;
    let id = world.new_id();
    let (urn, address) =
        (format!("urn:li:{kind}:{id}"), format!("https://www.linkedin.com/dms-uploads/{kind}-{id}"));
    // A member cannot ask after an image, so it cannot be made to wait for one.
    let looks_left =
        if kind == "image" && owner.contains("person") { 0 } else { world.rules.processing_looks };
    let file = File { kind, ..File::default() };
    let upload = Upload { owner: owner.to_owned(), file, announced_bytes, looks_left, ..Upload::default() };
    world.uploads.insert(urn.clone(), upload);
    if kind != "video" {
        return Answer::ok(json!({"value": {"uploadUrl": address, kind: urn}}));
    }
    let pieces = (0..announced_bytes).step_by(PIECE_BYTES).map(|first| {
        let last = announced_bytes.min(first + PIECE_BYTES) - 1;
        json!({"uploadUrl": format!("{address}/{first}"), "firstByte": first, "lastByte": last})
    });
    Answer::ok(
        json!({"value": {"video": urn, "uploadToken": "", "uploadInstructions": Vec::from_iter(pieces)}}),
    )
}

fn addressed<'a>(world: &'a mut World, request: &Incoming, id: &str) -> Result<&'a mut Upload, Answer> {
    error(411, "", "Length required").unless(!request.header("content-length").is_empty())?;
    world.uploads.get_mut(&format!("urn:li:{}", id.replace('-', ":"))).ok_or_else(missing)
}

pub fn put(world: &mut World, request: &Incoming, id: &str, token: &Token) -> Answered {
    let upload = addressed(world, request, id)?;
    denied().unless(upload.owner == token.profile)?;
    let is_taken = match upload.file.kind {
        "image" => matches!(
            image::guess_format(&request.body),
            Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::Gif)
        ),
        _ => request.body.starts_with(b"%PDF"),
    };
    error(415, "", "Unsupported media type").unless(is_taken)?;
    (upload.file.bytes, upload.is_complete) = (request.body.to_vec(), true);
    Ok(Answer::new(201, Value::Null))
}

pub fn put_piece(world: &mut World, request: &Incoming, id: &str, first: &str) -> Answered {
    error(400, "", "A signed address takes no token").unless(request.token().is_empty())?;
    let upload = addressed(world, request, id)?;
    let (so_far, length) = (upload.file.bytes.len(), request.body.len());
    invalid("The wrong range")
        .unless(first == so_far.to_string() && length == PIECE_BYTES.min(upload.announced_bytes - so_far))?;
    upload.file.bytes.extend_from_slice(&request.body);
    Ok(Answer::new(200, Value::Null).with("etag", format!("/signedId/{first}")))
}

fn finalize(world: &mut World, done: &Value) -> Answered {
    let upload = world.uploads.get_mut(text(&done["video"])).ok_or_else(missing)?;
    let tags = Vec::from_iter(
        (0..upload.announced_bytes).step_by(PIECE_BYTES).map(|first| format!("/signedId/{first}")),
    );
    invalid("The parts do not match")
        .unless(done["uploadedPartIds"] == json!(tags) && done["uploadToken"] == "")?;
    upload.is_complete = true;
    Answer::ok(Value::Null)
}

pub fn status(world: &mut World, urn: &str) -> Answered {
    let upload = world.uploads.get_mut(urn).ok_or_else(missing)?;
    let status = match upload.looks_left {
        _ if !upload.is_complete => "WAITING_UPLOAD",
        _ if world.rules.processing_fails => "PROCESSING_FAILED",
        0 => "AVAILABLE",
        _ => "PROCESSING",
    };
    upload.looks_left = upload.looks_left.saturating_sub(1);
    Answer::ok(json!({"id": urn, "status": status}))
}
