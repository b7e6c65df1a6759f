//! Uploading images, and serving them to the signed-in.

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
    http::header,
    response::IntoResponse,
};

use super::{
    Web,
    errors::no_such_address,
    extract::{parsed, uploaded},
    files,
};
use crate::{
    plan::{Media, MediaId, Result, limits},
    server::{auth::Caller, images::Download},
};

pub async fn upload(State(web): State<Web>, caller: Result<Caller>, body: Body) -> Result<Json<Media>> {
    let (_, file) = uploaded(caller, body, limits::IMAGE_BYTES, limits::image_too_large).await?;
    web.app.images.add(file).await.map(Json)
}

pub async fn show(
    State(web): State<Web>,
    _: Caller,
    Path((id, size)): Path<(String, String)>,
) -> Result<impl IntoResponse> {
    let id: MediaId = parsed(&id)?;
    let Download { media_type, file } =
        web.app.images.download(id, &size).await?.ok_or_else(no_such_address)?;
    let extension = media_type.trim_start_matches("image/");
    let headers = [
        (header::CONTENT_DISPOSITION, format!("inline; filename=\"{id}.{extension}\"")),
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable".to_owned()),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox".to_owned()),
        (header::VARY, "cookie".to_owned()),
        (header::CONTENT_TYPE, media_type),
    ];
    Ok((headers, files::answer(file)?))
}
