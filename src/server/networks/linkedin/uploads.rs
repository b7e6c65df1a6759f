//! Uploading a file to LinkedIn. Each function returns its URN, once it can be posted.

use reqwest::{Body, Method, RequestBuilder, header};
use serde_json::{Value, json};

use super::api;
use crate::{
    plan::delivery::File,
    server::networks::{
        Failure, Job, Session, any_server::UPLOAD_DEADLINE, files::Image, polling::Polling, reply::Reply,
    },
};

pub async fn image(job: &Job<'_>, image: Image) -> Result<String, Failure> {
    let length = image.bytes.len() as u64;
    whole(job, "image", image.bytes.into(), length).await
}

pub async fn document(job: &Job<'_>, file: &File) -> Result<String, Failure> {
    let (_, length) = job.files.size(file).await?;
    whole(job, "document", job.files.body(file, 0..length).await?, length).await
}

pub async fn video(job: &Job<'_>, file: &File) -> Result<String, Failure> {
    let (session, (_, length)) = (job.session, job.files.size(file).await?);
    let wanted = json!({"owner": job.remote.id, "fileSizeBytes": length});
    let upload = act(session, "video", "initializeUpload", wanted).await?;
    let mut tags = Vec::new();
    for piece in upload.list("/value/uploadInstructions")? {
        let (Some(address), Some(first), Some(last)) =
            (piece["uploadUrl"].as_str(), piece["firstByte"].as_u64(), piece["lastByte"].as_u64())
        else {
            return Err(upload.unreadable());
        };
        let range = first..length.min(last.saturating_add(1));
        let body = job.files.body(file, range.clone()).await?;
        // These addresses are signed, and take no token.
        let reply = api::send(session, put(session, address, body, range.end.saturating_sub(first))?).await?;
        let tag = reply.header("etag").filter(|_| reply.is_success());
        tags.push(tag.ok_or_else(|| Failure::later("LinkedIn broke off the video’s upload."))?.to_owned());
    }
    let urn = upload.required("/value/video")?;
    let done =
        json!({"video": urn, "uploadToken": upload.text("/value/uploadToken"), "uploadedPartIds": tags});
    act(session, "video", "finalizeUpload", done).await?;
    available(session, "video", urn).await
}

/// `kind` is LinkedIn's word for the file.
async fn whole(job: &Job<'_>, kind: &str, body: Body, length: u64) -> Result<String, Failure> {
    let session = job.session;
    let upload = act(session, kind, "initializeUpload", json!({"owner": job.remote.id})).await?;
    let request = put(session, &upload.required("/value/uploadUrl")?, body, length)?;
    api::call(session, request.bearer_auth(&session.credentials.token)).await?;
    available(session, kind, upload.required(&format!("/value/{kind}"))?).await
}

async fn act(session: &Session, kind: &str, action: &str, input: Value) -> Result<Reply, Failure> {
    let request = api::request(session, Method::POST, &format!("rest/{kind}s?action={action}"))?;
    api::call(session, request.json(&json!({format!("{action}Request"): input}))).await
}

fn put(session: &Session, address: &str, body: Body, length: u64) -> Result<RequestBuilder, Failure> {
    let request = session.outbound.request(Method::PUT, address)?.timeout(UPLOAD_DEADLINE);
    let request = request.header(header::CONTENT_TYPE, "application/octet-stream");
    Ok(request.header(header::CONTENT_LENGTH, length).body(body))
}

async fn available(session: &Session, kind: &str, urn: String) -> Result<String, Failure> {
    let (path, mut polling) = (format!("rest/{kind}s/{}", api::encoded(&urn)), Polling::new());
    loop {
        let reply = api::send(session, api::request(session, Method::GET, &path)?).await?;
        // A member's token may not ask. LinkedIn then holds the post back until its file is ready.
        if reply.status == 403 {
            return Ok(urn);
        }
        match api::accepted(session, reply)?.text("/status") {
            "AVAILABLE" => return Ok(urn),
            "PROCESSING_FAILED" => {
                return Err(Failure::Refused(format!(
                    "LinkedIn could not process the {kind}. Export it anew, replace it and queue the post again."
                )));
            }
            _ => polling.pause("LinkedIn").await?,
        }
    }
}
