//! Uploading images, videos and PDFs, and serving them to the signed-in.

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};

use super::{
    Web,
    errors::no_such_address,
    extract::parsed,
    ranges::{self, Wanted},
    receiving,
};
use crate::{
    plan::{Media, MediaId, Result},
    server::auth::Caller,
};

pub async fn upload(State(web): State<Web>, caller: Result<Caller>, body: Body) -> Result<Json<Media>> {
    let (file, family) = receiving::media(caller, body).await?;
    web.app.media.add(file, family).await.map(Json)
}

pub async fn show(
    State(web): State<Web>,
    _: Caller,
    Path((id, size)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    let id: MediaId = parsed(&id)?;
    let download = web.app.media.download(id, &size).await?.ok_or_else(no_such_address)?;
    let (media_type, bytes, tag) = (download.media_type.clone(), download.bytes, format!("\"{id}-{size}\""));
    let wanted = ranges::wanted(&request, &tag, bytes);
    let caching = [
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable".to_owned()),
        (header::VARY, "cookie".to_owned()),
        (header::ETAG, tag),
        (header::CONTENT_SECURITY_POLICY, policy_for(&media_type).to_owned()),
    ];
    let (status, range, stated) = match wanted {
        Wanted::Nothing => return Ok((StatusCode::NOT_MODIFIED, caching).into_response()),
        Wanted::PastTheEnd => {
            let stated = [(header::CONTENT_RANGE, format!("bytes */{bytes}"))];
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, stated).into_response());
        }
        Wanted::All => (StatusCode::OK, 0..bytes, None),
        Wanted::Part(range) => {
            let stated =
                [(header::CONTENT_RANGE, format!("bytes {}-{}/{bytes}", range.start, range.end - 1))];
            (StatusCode::PARTIAL_CONTENT, range, Some(stated))
        }
    };
    let headers = [
        (header::ACCEPT_RANGES, "bytes".to_owned()),
        (header::CONTENT_DISPOSITION, format!("inline; filename=\"{id}.{}\"", extension_of(&media_type))),
        (header::CONTENT_LENGTH, (range.end - range.start).to_string()),
        (header::CONTENT_TYPE, media_type),
    ];
    Ok((status, caching, stated, headers, Body::from_stream(download.read(range))).into_response())
}

fn extension_of(media_type: &str) -> &str {
    if media_type == "video/quicktime" { "mov" } else { media_type.rsplit('/').next().unwrap_or_default() }
}

/// For a file that is opened in a tab of its own. A sandbox would keep out the browser's PDF viewer, and keep the
/// cookie from its player. Neither runs a file's script as this site, and `nosniff` keeps a file from being a page.
fn policy_for(media_type: &str) -> &'static str {
    match media_type.split_once('/') {
        Some(("video", _)) => "default-src 'none'; img-src 'self'; media-src 'self'; frame-ancestors 'none'",
        Some((_, "pdf")) => "default-src 'none'; frame-ancestors 'none'",
        _ => "default-src 'none'; frame-ancestors 'none'; sandbox",
    }
}
