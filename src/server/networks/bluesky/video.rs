//! Uploading through Bluesky's video service, so that a video plays from the moment that its post appears.

use reqwest::Method;
use serde_json::Value;

use super::xrpc;
use crate::{
    plan::delivery::File,
    server::networks::{
        Failure, Job,
        any_server::{self, UPLOAD_DEADLINE},
        polling::Polling,
        reply::Reply,
    },
};

const SERVICE: &str = "https://video.bsky.app/xrpc/app.bsky.video";
const TOKEN_SECONDS: i64 = 30 * 60;

/// Returns the blob, which the service has stored on the account's PDS.
pub async fn upload(job: &Job<'_>, file: &File) -> Result<Value, Failure> {
    let session = job.session;
    let (media_type, bytes) = job.files.size(file).await?;
    let upload = any_server::request(session, Method::POST, &format!("{SERVICE}.uploadVideo"))?
        .query(&[("did", &job.remote.id), ("name", &format!("{}.mp4", file.id))])
        .bearer_auth(service_token(job).await?)
        .header("content-type", media_type)
        .header("content-length", bytes)
        .timeout(UPLOAD_DEADLINE)
        .body(job.files.body(file, 0..bytes).await?);
    let mut reply = job_status(any_server::send(session, upload).await?);
    let mut polling = Polling::new();
    loop {
        // A video that the service has had before is "refused", with its blob or its job.
        if let Some(blob) = reply.json.get("blob") {
            return Ok(blob.clone());
        }
        let is_going = reply.is_success() || xrpc::error_of(&reply) == "already_exists";
        if !is_going || reply.json["state"] == "JOB_STATE_FAILED" {
            let field = if reply.json["message"].is_string() { "message" } else { "error" };
            return Err(Failure::Refused(format!(
                "Bluesky refused the video: {}. Check the file, and that the account’s email is verified.",
                reply.reason(field, session)
            )));
        }
        polling.pause(&reply.source).await?;
        let status = any_server::request(session, Method::GET, &format!("{SERVICE}.getJobStatus"))?;
        reply = job_status(
            any_server::send(session, status.query(&[("jobId", reply.required("/jobId")?)])).await?,
        );
    }
}

/// The lexicon wraps it, and the guide's upload does not.
fn job_status(mut reply: Reply) -> Reply {
    if let Some(status) = reply.json.get_mut("jobStatus") {
        reply.json = status.take();
    }
    reply
}

/// It lets the service do one thing: store a blob on the PDS.
async fn service_token(job: &Job<'_>) -> Result<String, Failure> {
    let pds = any_server::host_of(&job.session.credentials.server).replace(':', "%3A");
    let request = xrpc::query(job.session, "com.atproto.server.getServiceAuth")?.query(&[
        ("aud", format!("did:web:{pds}")),
        ("lxm", "com.atproto.repo.uploadBlob".to_owned()),
        ("exp", job.session.clock.now().plus(TOKEN_SECONDS).0.to_string()),
    ]);
    xrpc::call(job.session, request).await?.required("/token")
}
