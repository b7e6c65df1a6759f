//! Checking an upload by its content, and making its thumbnail.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, codecs::jpeg::JpegEncoder};
use sha2::{Digest, Sha256};

use super::fault;
use crate::plan::{Error, Image, ImageId, Result, limits};

/// Twice the width of a preview, for dense screens.
const THUMBNAIL_SIDE: u32 = 800;

pub struct Upload {
    pub image: Image,
    pub original: File,
    pub thumbnail: File,
}

pub struct File {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

/// The same bytes get the same id, so uploading twice stores them once.
pub fn examine(bytes: Vec<u8>) -> Result<Upload> {
    let format = image::guess_format(&bytes).map_err(refusal)?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(&bytes), format).into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if width == 0 || height == 0 {
        return Err(unreadable());
    }
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(limits::image_too_large());
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    picture.apply_orientation(orientation);

    let digest = Sha256::digest(&bytes);
    let id = ImageId::from_random(digest.iter().take(8).fold(0, |bits, byte| bits << 8 | u64::from(*byte)));
    Ok(Upload {
        image: Image { id, width: picture.width(), height: picture.height() },
        thumbnail: thumbnail(picture)?,
        original: File { media_type: format.to_mime_type().to_owned(), bytes },
    })
}

fn unreadable() -> Error {
    Error::invalid("image", "That file is not a JPEG, PNG, GIF or WebP image, or is damaged.")
}

/// A decoder may stop at its own limits before ours are checked.
fn refusal(error: ImageError) -> Error {
    if matches!(error, ImageError::Limits(_)) { limits::image_too_large() } else { unreadable() }
}

fn thumbnail(picture: DynamicImage) -> Result<File> {
    let is_large = picture.width().max(picture.height()) > THUMBNAIL_SIDE;
    let small = if is_large { picture.thumbnail(THUMBNAIL_SIDE, THUMBNAIL_SIDE) } else { picture };
    let small = small.into_rgba8();
    let mut bytes = Vec::new();
    let format = if small.pixels().any(|pixel| pixel[3] < u8::MAX) {
        small.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).map_err(fault)?;
        ImageFormat::Png
    } else {
        JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&small).map_err(fault)?;
        ImageFormat::Jpeg
    };
    Ok(File { media_type: format.to_mime_type().to_owned(), bytes })
}
