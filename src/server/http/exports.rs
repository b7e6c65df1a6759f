//! Downloading the plan.

use axum::{
    extract::{Query, State, rejection::QueryRejection},
    http::{HeaderMap, header},
    response::IntoResponse,
};
use serde::Deserialize;

use super::{Web, files};
use crate::{
    plan::{Code, Error, Result},
    server::auth::Caller,
    wire::sheets::Format,
};

#[derive(Deserialize)]
pub struct Wanted {
    format: Format,
    /// JSON.
    filter: Option<String>,
}

pub fn media_type(format: Format) -> &'static str {
    match format {
        Format::Csv => "text/csv; charset=utf-8",
        Format::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        Format::Json => "application/json",
        Format::Ics => "text/calendar; charset=utf-8",
    }
}

pub async fn download(
    State(web): State<Web>,
    caller: Caller,
    headers: HeaderMap,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<impl IntoResponse> {
    let Query(Wanted { format, filter }) =
        wanted.map_err(|error| Code::InvalidInput.because(error.body_text()))?;
    let filter = serde_json::from_str(filter.as_deref().unwrap_or("{}"));
    let filter = filter.map_err(|error| Error::invalid("filter", error.to_string()))?;
    let file = web.app.exports.file(format, &filter, web.origin(&headers)).await?;
    let today = caller.team.today(web.app.clock.now());
    let disposition = format!("attachment; filename=\"postboard-{today}.{}\"", format.key());
    Ok((
        [(header::CONTENT_TYPE, media_type(format).to_owned()), (header::CONTENT_DISPOSITION, disposition)],
        files::answer(file)?,
    ))
}
