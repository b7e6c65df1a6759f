//! Uploading images, videos and PDFs, and serving them to the signed-in and to those with a signed link.

use axum::{
    Json,
    body::Body,
    extract::{Path, Query, State, rejection::QueryRejection},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::{
    Web,
    errors::no_such_address,
    extract::parsed,
    ranges::{self, Wanted},
    receiving,
};
use crate::{
    plan::{Error, Media, MediaId, Result, limits},
    server::{
        auth::Caller,
        media::{Download, extension_of},
    },
};

pub async fn upload(State(web): State<Web>, caller: Result<Caller>, body: Body) -> Result<Json<Media>> {
    let (file, family) = receiving::media(caller, body).await?;
    web.app.media.add(file, family).await.map(Json)
}

#[derive(Deserialize)]
pub struct Naming {
    /// What to save it as, without the ending.
    name: Option<String>,
}

pub async fn show(
    State(web): State<Web>,
    _: Caller,
    Path((id, size)): Path<(String, String)>,
    naming: Result<Query<Naming>, QueryRejection>,
    request: HeaderMap,
) -> Result<Response> {
    let id: MediaId = parsed(&id)?;
    let Query(Naming { name }) = naming.map_err(|error| Error::invalid("name", error.body_text()))?;
    let download = web.app.media.download(id, &size).await?.ok_or_else(no_such_address)?;
    let disposition = disposition(id, name.as_deref(), &download.media_type);
    let mut response = file(download, format!("\"{id}-{size}\""), disposition, &request);
    if !response.status().is_client_error() {
        let lasting =
            [(header::CACHE_CONTROL, "private, max-age=31536000, immutable"), (header::VARY, "cookie")];
        response = (lasting, response).into_response();
    }
    Ok(response)
}

/// For a network, or a webhook's receiver. The address is the secret.
pub async fn linked(
    State(web): State<Web>,
    Path((signature, path)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    let (id, download) = web.app.publisher.files.linked(&signature, &path, web.app.clock.now()).await?;
    let (tag, disposition) =
        (format!("\"{id}-{}\"", download.bytes), disposition(id, None, &download.media_type));
    Ok(file(download, tag, disposition, &request))
}

fn file(download: Download, tag: String, disposition: String, request: &HeaderMap) -> Response {
    let (media_type, bytes) = (download.media_type.clone(), download.bytes);
    let wanted = ranges::wanted(request, &tag, bytes);
    let caching =
        [(header::ETAG, tag), (header::CONTENT_SECURITY_POLICY, policy_for(&media_type).to_owned())];
    let (status, range, stated) = match wanted {
        Wanted::Nothing => return (StatusCode::NOT_MODIFIED, caching).into_response(),
        Wanted::PastTheEnd => {
            let stated = [(header::CONTENT_RANGE, format!("bytes */{bytes}"))];
            return (StatusCode::RANGE_NOT_SATISFIABLE, stated).into_response();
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
        (header::CONTENT_DISPOSITION, disposition),
        (header::CONTENT_LENGTH, (range.end - range.start).to_string()),
        (header::CONTENT_TYPE, media_type),
    ];
    (status, caching, stated, headers, Body::from_stream(download.read(range))).into_response()
}

fn disposition(id: MediaId, name: Option<&str>, media_type: &str) -> String {
    let ending = extension_of(media_type);
    let chosen = name.map(|name| {
        let name = utf8_percent_encode(&name[..name.floor_char_boundary(limits::NAME)], NON_ALPHANUMERIC);
        format!("; filename*=UTF-8''{name}.{ending}")
    });
    format!("inline; filename=\"{id}.{ending}\"{}", chosen.unwrap_or_default())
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
