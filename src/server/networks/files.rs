//! A post's files, in the forms that networks take.

use std::ops::Range;

use super::Failure;
pub use crate::server::media::{Image, ImageLimits};
use crate::{
    plan::{Code, Error, Instant, MediaId, Result, delivery::File},
    server::{
        media::{Download, MediaStore, extension_of},
        secret_key::SecretKey,
        team::TeamRecord,
    },
};

/// For how long a link works. Threads keeps a container for as long.
pub const LINK_SECONDS: i64 = 24 * 3_600;

const THREADS: ImageLimits = ImageLimits {
    bytes: 8_000_000,
    pixels: u64::MAX,
    longest_side: 4_096,
    media_types: &["image/jpeg", "image/png"],
};
/// The least that the networks behind a webhook take: Instagram wants JPEG, and X 5 MB at most.
const JPEG: ImageLimits = ImageLimits { bytes: 5_000_000, media_types: &["image/jpeg"], ..THREADS };

#[derive(Clone)]
pub struct Files {
    pub media: MediaStore,
    pub key: SecretKey,
    pub team: TeamRecord,
}

/// What a link gives of an image. A video or a PDF is always the original.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkForm {
    Original,
    ForThreads,
    Jpeg,
}

impl LinkForm {
    const ALL: [Self; 3] = [Self::Original, Self::ForThreads, Self::Jpeg];

    fn key(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::ForThreads => "threads",
            Self::Jpeg => "fitted",
        }
    }

    fn limits(self) -> Option<ImageLimits> {
        match self {
            Self::Original => None,
            Self::ForThreads => Some(THREADS),
            Self::Jpeg => Some(JPEG),
        }
    }
}

impl Files {
    pub async fn image(&self, file: &File, limits: &ImageLimits) -> Result<Image, Failure> {
        Ok(self.media.fitted(file.id, *limits).await?.ok_or_else(gone)?)
    }

    /// The media type and the length of what [`body`](Self::body) reads.
    pub async fn size(&self, file: &File) -> Result<(String, u64), Failure> {
        let Download { media_type, bytes, .. } = self.open(file.id, LinkForm::Original).await?;
        Ok((media_type, bytes))
    }

    /// Read as it is sent. It does not know its length, so the request has to state that.
    pub async fn body(&self, file: &File, range: Range<u64>) -> Result<reqwest::Body, Failure> {
        Ok(reqwest::Body::wrap_stream(self.open(file.id, LinkForm::Original).await?.read(range)))
    }

    /// An address on this server that needs no sign-in. It ends like a file's name, which some receivers go by.
    pub async fn link(&self, file: &File, form: LinkForm, now: Instant) -> Result<String, Failure> {
        let form = if file.kind.is_image() { form } else { LinkForm::Original };
        let media_type = match form {
            LinkForm::Jpeg => "image/jpeg".to_owned(),
            _ => self.open(file.id, form).await?.media_type,
        };
        let path =
            format!("{}/{}/{}.{}", now.plus(LINK_SECONDS).0, form.key(), file.id, extension_of(&media_type));
        Ok(format!("{}/files/{}/{path}", self.team.address().await?, self.key.sign("file", &path)?))
    }

    /// What a link leads to. `path` is all that follows its signature.
    pub async fn linked(&self, signature: &str, path: &str, now: Instant) -> Result<(MediaId, Download)> {
        let read = || {
            let mut words = path.split(['/', '.']);
            let (until, form) = (Instant(words.next()?.parse().ok()?), words.next()?);
            Some((
                until,
                LinkForm::ALL.into_iter().find(|known| known.key() == form)?,
                words.next()?.parse().ok()?,
            ))
        };
        match read().filter(|_| self.key.has_signed("file", path, signature)) {
            Some((until, form, id)) if now < until => Ok((id, self.open(id, form).await?)),
            Some(_) => Err(Code::NotFound.because("This link has expired.")),
            None => Err(Code::NotFound.because("This link is not one that this server has made.")),
        }
    }

    async fn open(&self, id: MediaId, form: LinkForm) -> Result<Download> {
        match form.limits() {
            None => self.media.download(id, "original").await?.ok_or_else(gone),
            Some(limits) => Download::of(self.media.fitted(id, limits).await?.ok_or_else(gone)?).await,
        }
    }
}

fn gone() -> Error {
    Code::NotFound.because("One of the post’s files is no longer stored. Attach it again.")
}
