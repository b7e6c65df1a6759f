//! Making containers on Threads, which fetches their files from this server.

use reqwest::Method;

use super::api;
use crate::{
    plan::delivery::File,
    server::networks::{Failure, Job, Session, files::LinkForm, polling::Polling},
};

type Form = Vec<(&'static str, String)>;

pub enum Status {
    InProgress,
    /// Ready, and not published.
    Finished,
    Published,
    Expired,
    /// With Threads' code for the cause.
    Error(String),
    NotFoundYet,
}

pub fn gone() -> Failure {
    Failure::Stale("Threads no longer has what was prepared for the post.".to_owned())
}

/// One for each of the part's files, ready to be put in a carousel.
pub async fn items(job: &Job<'_>) -> Result<Vec<String>, Failure> {
    let mut items = Vec::new();
    for file in &job.part.files {
        let mut form = file_form(job, file).await?;
        form.push(("is_carousel_item", "true".to_owned()));
        items.push(create(job, &form).await?);
    }
    for item in &items {
        finished(job.session, item).await?;
    }
    Ok(items)
}

/// The part's own, ready to be published. Threads makes a card of the first link in a post without files.
pub async fn post(job: &Job<'_>, items: &[String]) -> Result<String, Failure> {
    let mut form = match job.part.files.as_slice() {
        [] => vec![("media_type", "TEXT".to_owned())],
        [file] => file_form(job, file).await?,
        _ => vec![("media_type", "CAROUSEL".to_owned()), ("children", items.join(","))],
    };
    form.push(("text", job.part.text.clone()));
    if let Some(parent) = job.sent.last() {
        form.push(("reply_to_id", parent.id.clone()));
    }
    let container = create(job, &form).await?;
    finished(job.session, &container).await.map(|()| container)
}

pub async fn status(session: &Session, container: &str) -> Result<Status, Failure> {
    let reply = api::send(session, api::reading(session, container, "status,error_message")?).await?;
    Ok(match reply.text("/status") {
        _ if api::is_not_found_yet(&reply) => Status::NotFoundYet,
        _ if !reply.is_success() => return Err(api::failure(session, &reply)),
        "IN_PROGRESS" => Status::InProgress,
        "FINISHED" => Status::Finished,
        "PUBLISHED" => Status::Published,
        "EXPIRED" => Status::Expired,
        "ERROR" => Status::Error(reply.text("/error_message").to_owned()),
        _ => return Err(reply.unreadable()),
    })
}

async fn file_form(job: &Job<'_>, file: &File) -> Result<Form, Failure> {
    let (media_type, field, form) = match file.kind.is_video() {
        true => ("VIDEO", "video_url", LinkForm::Original),
        false => ("IMAGE", "image_url", LinkForm::ForThreads),
    };
    let link = job.files.link(file, form, job.session.clock.now()).await?;
    let mut form = vec![("media_type", media_type.to_owned()), (field, link)];
    if !file.alt.is_empty() {
        form.push(("alt_text", file.alt.clone()));
    }
    Ok(form)
}

async fn create(job: &Job<'_>, form: &Form) -> Result<String, Failure> {
    let request = api::request(job.session, Method::POST, &format!("{}/threads", job.remote.id))?;
    api::call(job.session, request.form(form)).await?.required("/id")
}

async fn finished(session: &Session, container: &str) -> Result<(), Failure> {
    let mut polling = Polling::new();
    loop {
        match status(session, container).await? {
            Status::Finished => return Ok(()),
            Status::InProgress | Status::NotFoundYet => polling.pause("Threads").await?,
            Status::Published | Status::Expired => return Err(gone()),
            Status::Error(code) => return Err(unprocessed(&code)),
        }
    }
}

fn unprocessed(code: &str) -> Failure {
    match code {
        "FAILED_DOWNLOADING_VIDEO" => api::could_not_fetch(),
        "" | "UNKNOWN" => Failure::later("Threads could not process the post, and does not say why."),
        _ => Failure::Refused(
            "Threads could not process the video. It takes H.264 or HEVC with AAC sound, at 23 to 60 frames a second \
             and up to 1920 pixels wide. Replace it, and queue the post again."
                .to_owned(),
        ),
    }
}
