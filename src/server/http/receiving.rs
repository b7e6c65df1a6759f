//! Reading a request's body, within a limit on its size and on its slowness.

use std::{io::Write, time::Duration};

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use futures::TryStreamExt;
use tokio::time::{Instant, timeout_at};

use super::connections::PATIENCE;
use crate::{
    plan::{Code, Error, Result, Role, limits},
    server::{
        auth::Caller,
        fault,
        media::{Family, SIGNATURE_BYTES},
        spool::{self, Spool},
    },
};

/// How much is read past a limit and thrown away. A client that is still sending would otherwise meet a broken
/// connection instead of the refusal.
const DISCARDED_BYTES: usize = 64 * 1024 * 1024;
/// Slower than any real connection. A body that falls behind this is given up on.
const SLOWEST_BYTES_A_SECOND: u64 = 8 * 1024;
/// However fast it began. It frees the temporary file of a sender who has vanished.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const WRITTEN_AT_ONCE: usize = 512 * 1024;

struct Arriving {
    chunks: BodyDataStream,
    start: Instant,
    /// Its `Content-Length`, or 0.
    declared: u64,
    arrived: usize,
}

impl Arriving {
    fn new(body: Body) -> Self {
        let declared = body.size_hint().lower();
        Self { chunks: body.into_data_stream(), start: Instant::now(), declared, arrived: 0 }
    }

    async fn next(&mut self) -> Result<Option<Bytes>> {
        let allowed = PATIENCE + Duration::from_secs(self.arrived as u64 / SLOWEST_BYTES_A_SECOND);
        let deadline = (self.start + allowed).min(Instant::now() + LONGEST_SILENCE);
        let Ok(Ok(chunk)) = timeout_at(deadline, self.chunks.try_next()).await else {
            return Err(Code::Unavailable.because("The request did not arrive whole. Send it again."));
        };
        self.arrived += chunk.as_ref().map_or(0, Bytes::len);
        Ok(chunk)
    }

    /// Adds to `bytes` until it has so many, or the body ends.
    async fn fill(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> Result<()> {
        while bytes.len() < wanted
            && let Some(chunk) = self.next().await?
        {
            bytes.extend_from_slice(&chunk);
        }
        Ok(())
    }

    fn exceeds(&self, most: usize) -> bool {
        self.arrived > most || self.declared > most as u64
    }

    /// The refusal goes out at once, while the rest is thrown away.
    fn refuse<T>(mut self, most: usize, refusal: Error) -> Result<T> {
        tokio::spawn(async move {
            while self.arrived <= most + DISCARDED_BYTES && matches!(self.next().await, Ok(Some(_))) {}
        });
        Err(refusal)
    }

    /// `bytes` is what has been read of it already.
    async fn into_spool(mut self, mut bytes: Vec<u8>, most: usize, too_large: Error) -> Result<Spool> {
        let mut file = spool::new();
        while !self.exceeds(most) {
            self.fill(&mut bytes, WRITTEN_AT_ONCE).await?;
            if bytes.is_empty() {
                return Ok(file);
            }
            let writing = tokio::task::spawn_blocking(move || file.write_all(&bytes).map(|()| (file, bytes)));
            match writing.await.map_err(fault)? {
                Ok(written) => (file, bytes) = written,
                Err(cause) => return self.refuse(most, spool::failure(cause)),
            }
            bytes.clear();
        }
        self.refuse(most, too_large)
    }
}

/// Any body but a file.
pub async fn ordinary_body(body: Body) -> Result<Vec<u8>> {
    let (mut body, mut bytes) = (Arriving::new(body), Vec::new());
    body.fill(&mut bytes, limits::REQUEST_BYTES + 1).await?;
    if body.exceeds(limits::REQUEST_BYTES) {
        return body.refuse(limits::REQUEST_BYTES, limits::request_too_large());
    }
    Ok(bytes)
}

fn editor(caller: Result<Caller>) -> Result<Caller> {
    caller.and_then(|caller| caller.role.require(Role::Editor).map(|()| caller))
}

/// A file that an editor sends.
pub async fn uploaded(
    caller: Result<Caller>,
    body: Body,
    most: usize,
    too_large: fn() -> Error,
) -> Result<(Caller, Spool)> {
    let body = Arriving::new(body);
    match editor(caller) {
        Ok(caller) => Ok((caller, body.into_spool(Vec::new(), most, too_large()).await?)),
        Err(refusal) => body.refuse(most, refusal),
    }
}

/// The same for an image, a video or a PDF, whose first bytes say how large it may be.
pub async fn media(caller: Result<Caller>, body: Body) -> Result<(Spool, Family)> {
    let (mut body, mut start) = (Arriving::new(body), Vec::new());
    if let Err(refusal) = editor(caller) {
        return body.refuse(limits::IMAGE_BYTES, refusal);
    }
    if body.exceeds(limits::VIDEO_BYTES) {
        return body.refuse(limits::VIDEO_BYTES, Family::Video.too_large());
    }
    body.fill(&mut start, SIGNATURE_BYTES).await?;
    let family = Family::of(&start);
    Ok((body.into_spool(start, family.most_bytes(), family.too_large()).await?, family))
}
