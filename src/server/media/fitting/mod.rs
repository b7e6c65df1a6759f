//! Bringing an image within a network's limits, with as little loss as they allow.

use image::{
    DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    metadata::Orientation,
};

use super::{metadata, picture};
use crate::{plan::Result, server::fault};

const PNG: &str = "image/png";
const JPEG_QUALITIES: [u8; 2] = [90, 78];

#[derive(Clone, Copy)]
pub struct ImageLimits {
    pub bytes: usize,
    pub pixels: u64,
    pub longest_side: u32,
    /// JPEG is taken everywhere, and is what the rest becomes.
    pub media_types: &'static [&'static str],
}

/// Upright, and without metadata.
pub struct Image {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
    pub width: u32,
    pub height: u32,
}

/// Takes as much memory as the pixels do, so it runs in a turn of `PICTURES`. A changed animation is its first frame.
pub fn fit(file: &[u8], limits: &ImageLimits) -> Result<Image> {
    let (format, mut decoder) = picture::open(file)?;
    let ((width, height), media_type) = (decoder.dimensions(), format.to_mime_type());
    let orientation = decoder.orientation().map_err(picture::refusal)?;
    let side = limits.longest_side_of(width, height);
    // A network that drops the orientation with the rest of the metadata would show the picture on its side.
    let is_upright = orientation == Orientation::NoTransforms;
    if is_upright && side == width.max(height) && limits.media_types.contains(&media_type) {
        let bytes = metadata::without_metadata(file);
        if bytes.len() <= limits.bytes {
            return Ok(Image { bytes, media_type, width, height });
        }
    }
    let profile = decoder.icc_profile().ok().flatten().filter(|profile| profile.get(16..20) == Some(b"RGB "));
    let mut picture = picture::shrunk(DynamicImage::from_decoder(decoder).map_err(picture::refusal)?, side);
    picture.apply_orientation(orientation);
    let takes_png = limits.media_types.contains(&PNG);
    let mut picture = without_needless_alpha(picture, takes_png);
    let mut encodings = Vec::from(JPEG_QUALITIES.map(Encoding::Jpeg));
    if picture.color().has_alpha() {
        encodings = vec![Encoding::Png];
    } else if takes_png && matches!(format, ImageFormat::Png | ImageFormat::Gif) {
        encodings.insert(0, Encoding::Png);
    }
    loop {
        let mut bytes = 0;
        for encoding in &encodings {
            let image = encoding.of(&picture, profile.as_deref())?;
            bytes = image.bytes.len();
            if bytes <= limits.bytes {
                return Ok(image);
            }
        }
        // Only the most sparing is worth making it smaller for. Bytes go roughly by area.
        encodings.drain(..encodings.len() - 1);
        let side = scaled(picture.width().max(picture.height()), limits.bytes as u64 * 9 / 10, bytes as u64);
        if side == 0 {
            return Err(fault("an image cannot be made small enough"));
        }
        picture = picture::shrunk(picture, side);
    }
}

impl ImageLimits {
    fn longest_side_of(&self, width: u32, height: u32) -> u32 {
        let (long, short) = (width.max(height), u64::from(width.min(height)));
        let area = u64::from(long) * short;
        // One more row, since the shorter side may be rounded up.
        let by_area = if area <= self.pixels {
            long
        } else {
            scaled(long, self.pixels.saturating_sub(long.into()), area)
        };
        by_area.clamp(1, self.longest_side)
    }
}

/// A side of a picture whose area has shrunk to `part` of `whole`.
fn scaled(side: u32, part: u64, whole: u64) -> u32 {
    let squared = u128::from(side).pow(2) * u128::from(part) / u128::from(whole);
    u32::try_from(squared.isqrt()).unwrap_or(side)
}

fn without_needless_alpha(picture: DynamicImage, may_be_transparent: bool) -> DynamicImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8().into();
    }
    let picture = picture.into_rgba8();
    let is_transparent = picture.pixels().any(|pixel| pixel[3] < u8::MAX);
    if is_transparent && may_be_transparent { picture.into() } else { on_white(&picture).into() }
}

/// Dropping the channel would show whatever colour the clear pixels hold, which is mostly black.
fn on_white(picture: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue]
            .map(|value| u8::try_from(255 - (255 - value) * alpha / 255).unwrap_or(u8::MAX)))
    })
}

enum Encoding {
    Png,
    /// With its quality.
    Jpeg(u8),
}

impl Encoding {
    fn of(&self, picture: &DynamicImage, profile: Option<&[u8]>) -> Result<Image> {
        let mut bytes = Vec::new();
        let media_type = match self {
            Self::Png => write(picture, profile, PngEncoder::new(&mut bytes)).map(|()| PNG),
            Self::Jpeg(quality) => {
                write(picture, profile, JpegEncoder::new_with_quality(&mut bytes, *quality))
                    .map(|()| "image/jpeg")
            }
        }?;
        Ok(Image { bytes, media_type, width: picture.width(), height: picture.height() })
    }
}

fn write(picture: &DynamicImage, profile: Option<&[u8]>, mut encoder: impl ImageEncoder) -> Result<()> {
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile.to_vec()).map_err(fault)?;
    }
    picture.write_with_encoder(encoder).map_err(fault)
}

#[cfg(test)]
mod tests;
