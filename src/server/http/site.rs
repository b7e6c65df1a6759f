//! The page and its files, carried in the binary. A debug build reads them from disk instead.

use std::sync::LazyLock;

use axum::{
    extract::{Path, Request, State},
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::{Web, errors::no_such_address};
use crate::{
    plan::{Code, Result},
    wire::BUILD_HEADER,
};

#[derive(Embed)]
#[folder = "$POSTBOARD_SITE"]
#[cfg_attr(debug_assertions, allow_missing = true)]
struct Site;

/// Part of every file's address, so that browsers can keep the files for good.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let hashes = Site::iter().filter_map(|path| Site::get(&path)).map(|file| file.metadata.sha256_hash());
    hex::encode(&hashes.fold(Sha256::new(), Digest::chain_update).finalize()[..6])
});

/// Every page has this one shell; the app reads the address.
static SHELL: LazyLock<String> = LazyLock::new(|| {
    // The scripts import one another, and would otherwise be fetched one after another.
    let scripts = Site::iter().filter(|path| path.starts_with("pkg/") && path.ends_with(".js"));
    let links: String = scripts
        .map(|path| format!(r#"<link rel="modulepreload" href="/assets/{{build}}/{path}">"#))
        .collect();
    include_str!("shell.html").replace("{scripts}", &links).replace("{build}", &VERSION)
});

pub async fn shell(State(web): State<Web>) -> Response {
    // Not `no-store`, which would keep the page out of the back/forward cache.
    let mut response = ([(header::CACHE_CONTROL, "no-cache")], Html(SHELL.as_str())).into_response();
    if let Some(token) = &web.options.origin_trial_token {
        response.headers_mut().insert("origin-trial", token.clone());
    }
    response
}

/// A tab from before an upgrade may not speak this server's language. It keeps what is unsaved, and asks for a reload.
pub async fn refuse_other_builds(request: Request, next: Next) -> Result<Response> {
    if request.headers().get(BUILD_HEADER).is_some_and(|build| *build != *VERSION) {
        return Err(Code::Unavailable
            .because("Postboard has been upgraded. Reload this tab.")
            .at(BUILD_HEADER));
    }
    Ok(next.run(request).await)
}

pub async fn asset(Path((version, path)): Path<(String, String)>, headers: HeaderMap) -> Result<Response> {
    let file = Site::get(&path).filter(|_| version == *VERSION).ok_or_else(no_such_address)?;
    let keep = if cfg!(debug_assertions) { "no-cache" } else { "public, max-age=31536000, immutable" };
    let media_type = file.metadata.mimetype();
    let media_type =
        format!("{media_type}{}", if media_type.starts_with("text/") { "; charset=utf-8" } else { "" });
    let common = [
        (header::CONTENT_TYPE, media_type.as_str()),
        (header::CACHE_CONTROL, keep),
        (header::VARY, "accept-encoding"),
    ];

    let accepted =
        headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let compressed = [("br", "br"), ("gzip", "gz")]
        .into_iter()
        .filter(|(encoding, _)| accepted.split(',').any(|offer| offer.trim() == *encoding))
        .find_map(|(encoding, ending)| Some((encoding, Site::get(&format!("{path}.{ending}"))?)));
    Ok(match compressed {
        Some((encoding, file)) => {
            (common, [(header::CONTENT_ENCODING, HeaderValue::from_static(encoding))], file.data)
                .into_response()
        }
        None => (common, file.data).into_response(),
    })
}
