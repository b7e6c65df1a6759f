//! Checking an image, and making its thumbnail.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader,
    codecs::jpeg::JpegEncoder,
    metadata::Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH},
};

use super::metadata;
use crate::{
    plan::{Error, Result, limits},
    server::fault,
};

/// Twice the width of a preview, for dense screens.
const THUMBNAIL_SIDE: u32 = 800;
/// Enough for the most pixels at 8 bits a channel, and for half as many otherwise.
const DECODED_BYTES: u64 = 9 * limits::IMAGE_PIXELS / 2;

pub struct Picture {
    pub media_type: &'static str,
    /// As it is shown.
    pub width: u32,
    pub height: u32,
    /// With its media type.
    pub thumbnail: (&'static str, Vec<u8>),
}

/// Refuses what is damaged, or would take too much memory to decode.
pub fn open(bytes: &[u8]) -> Result<(ImageFormat, impl ImageDecoder)> {
    let format = image::guess_format(bytes).map_err(refusal)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    // The decoder would fill in what a JPEG lacks with grey.
    if width == 0 || height == 0 || (format == ImageFormat::Jpeg && !metadata::is_whole_jpeg(bytes)) {
        return Err(unreadable());
    }
    // A progressive JPEG's coefficients are held whole beside its pixels, and take twice as much.
    let bytes_needed = decoder.total_bytes() * if metadata::is_progressive_jpeg(bytes) { 3 } else { 1 };
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS || bytes_needed > DECODED_BYTES {
        return Err(limits::image_too_large());
    }
    Ok((format, decoder))
}

pub fn examine(bytes: &[u8]) -> Result<Picture> {
    let (format, mut decoder) = open(bytes)?;
    let (width, height) = decoder.dimensions();
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut small = shrunk(DynamicImage::from_decoder(decoder).map_err(refusal)?, THUMBNAIL_SIDE);
    small.apply_orientation(orientation);
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let (width, height) = if is_on_its_side { (height, width) } else { (width, height) };
    Ok(Picture { media_type: format.to_mime_type(), width, height, thumbnail: thumbnail(small)? })
}

fn unreadable() -> Error {
    Error::invalid(
        "image",
        "That file is not a JPEG, PNG, GIF or WebP image, an MP4 or MOV video or a PDF, or is damaged.",
    )
}

/// A decoder may stop at its own limits before ours are checked.
pub fn refusal(error: ImageError) -> Error {
    if matches!(error, ImageError::Limits(_)) { limits::image_too_large() } else { unreadable() }
}

pub fn shrunk(picture: DynamicImage, longest_side: u32) -> DynamicImage {
    let is_large = picture.width().max(picture.height()) > longest_side;
    if is_large { picture.thumbnail(longest_side, longest_side) } else { picture }
}

fn thumbnail(small: DynamicImage) -> Result<(&'static str, Vec<u8>)> {
    let small = small.into_rgba8();
    let mut bytes = Vec::new();
    let format = if small.pixels().any(|pixel| pixel[3] < u8::MAX) {
        small.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).map_err(fault)?;
        ImageFormat::Png
    } else {
        JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&small).map_err(fault)?;
        ImageFormat::Jpeg
    };
    Ok((format.to_mime_type(), bytes))
}
