//! Judging an upload by its content.

use std::io::{Read, Seek, SeekFrom};

use sha2::{Digest, Sha256};

use super::{pdf, picture, video};
use crate::{
    plan::{
        Code, Error, Media, MediaId, Result, limits,
        media::{Container, Kind},
    },
    server::spool::{self, Spool},
};

/// Enough of a file's start to tell its family.
pub const SIGNATURE_BYTES: usize = 8;
/// QuickTime files from before `ftyp` start with one of the others.
const FIRST_BOXES: [&[u8]; 6] = [b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip"];

/// What a file's first bytes make it out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Or anything else, which then proves to be no image.
    Image,
    Video,
    Pdf,
}

impl Family {
    pub fn of(start: &[u8]) -> Self {
        if start.starts_with(b"%PDF-") {
            Self::Pdf
        } else if start.get(4..8).is_some_and(|kind| FIRST_BOXES.contains(&kind)) {
            Self::Video
        } else {
            Self::Image
        }
    }

    pub fn most_bytes(self) -> usize {
        match self {
            Self::Image => limits::IMAGE_BYTES,
            Self::Video => limits::VIDEO_BYTES,
            Self::Pdf => limits::PDF_BYTES,
        }
    }

    pub fn too_large(self) -> Error {
        match self {
            Self::Image => limits::image_too_large(),
            Self::Video | Self::Pdf => {
                Code::TooLarge.because("A video can be at most 500 MB, a PDF 100 MB and an image 25 MB.")
            }
        }
    }
}

pub struct Examined {
    pub media: Media,
    pub original: Content,
    pub thumbnail: Option<Content>,
}

pub struct Content {
    pub media_type: &'static str,
    pub file: Spool,
}

/// The same bytes get the same id, so uploading twice stores them once.
pub fn examine(mut file: Spool, family: Family) -> Result<Examined> {
    let bytes = file.seek(SeekFrom::End(0)).map_err(spool::failure)?;
    let bytes = u32::try_from(bytes).map_err(|_| family.too_large())?;
    let (media_type, width, height, kind, thumbnail) = match family {
        Family::Image => {
            let picture = picture::examine(&spool::bytes(&mut file)?)?;
            let (media_type, small) = picture.thumbnail;
            let thumbnail = Content { media_type, file: spool::holding(&small)? };
            (picture.media_type, picture.width, picture.height, Kind::Image, Some(thumbnail))
        }
        Family::Video => {
            let video::Video { container, width, height, milliseconds } =
                video::examine(&mut file, bytes.into())?;
            let media_type = match container {
                Container::Mp4 => "video/mp4",
                Container::Mov => "video/quicktime",
            };
            (media_type, width, height, Kind::Video { container, bytes, milliseconds }, None)
        }
        Family::Pdf => {
            let pages = pdf::examine(&mut file, bytes.into())?;
            ("application/pdf", 0, 0, Kind::Pdf { bytes, pages }, None)
        }
    };
    let media = Media::new(id_of(&mut file).map_err(spool::failure)?, width, height, kind);
    Ok(Examined { media, original: Content { media_type, file }, thumbnail })
}

fn id_of(file: &mut Spool) -> std::io::Result<MediaId> {
    file.rewind()?;
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    while let read @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..read]);
    }
    let bits = hash.finalize().iter().take(8).fold(0, |bits, byte| bits << 8 | u64::from(*byte));
    Ok(MediaId::from_random(bits))
}
