use std::io::Cursor;

use image::{Frame, Rgba, codecs::gif::GifEncoder};

use super::*;

const ROOMY: ImageLimits = ImageLimits {
    bytes: 1 << 20,
    pixels: 1 << 20,
    longest_side: 1_000,
    media_types: &["image/jpeg", "image/png", "image/gif"],
};

fn file(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn pixels(image: &Image) -> RgbaImage {
    let pixels = image::load_from_memory(&image.bytes).unwrap().into_rgba8();
    assert_eq!(pixels.dimensions(), (image.width, image.height));
    pixels
}

#[test]
fn an_animation_that_fits_is_left_alone() {
    let mut gif = Vec::new();
    let frames = [0, 255].map(|red| Frame::new(RgbaImage::from_pixel(8, 8, Rgba([red, 0, 0, 255]))));
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    assert_eq!(fit(&gif, &ROOMY).unwrap().bytes, gif);
    let still = fit(&gif, &ImageLimits { media_types: &["image/jpeg", "image/png"], ..ROOMY }).unwrap();
    assert_eq!((still.media_type, pixels(&still)[(0, 0)]), ("image/png", Rgba([0, 0, 0, 255])));
}

#[test]
fn each_limit_is_met_and_the_shape_is_kept() {
    let noise = file(RgbImage::from_fn(200, 100, |_, _| Rgb(rand::random())), ImageFormat::Png);
    for limits in [
        ImageLimits { bytes: 4_000, ..ROOMY },
        ImageLimits { pixels: 4_999, ..ROOMY },
        ImageLimits { longest_side: 120, ..ROOMY },
    ] {
        let image = fit(&noise, &limits).unwrap();
        let (width, height) = pixels(&image).dimensions();
        assert!(image.bytes.len() <= limits.bytes && u64::from(width * height) <= limits.pixels);
        assert!((60..=limits.longest_side).contains(&width) && width.abs_diff(2 * height) <= 1, "{width}");
    }
    let whole = fit(&noise, &ImageLimits { bytes: 50_000, ..ROOMY }).unwrap();
    assert_eq!((whole.media_type, whole.width), ("image/jpeg", 200));
}

#[test]
fn what_is_clear_stays_so_or_becomes_white() {
    let clear = file(RgbaImage::new(16, 16), ImageFormat::WebP);
    assert_eq!(pixels(&fit(&clear, &ROOMY).unwrap())[(0, 0)][3], 0);
    let flat = fit(&clear, &ImageLimits { media_types: &["image/jpeg"], ..ROOMY }).unwrap();
    assert_eq!(pixels(&flat)[(0, 0)], Rgba([255; 4]));
}

#[test]
fn a_photo_on_its_side_is_turned() {
    let white_on_the_left = RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 255 } else { 0 }; 3]));
    let jpeg = file(white_on_the_left, ImageFormat::Jpeg);
    let turn_right =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let image = fit(&[&jpeg[..2], turn_right, &jpeg[2..]].concat(), &ROOMY).unwrap();
    let pixels = pixels(&image);
    assert_eq!(pixels.dimensions(), (16, 32));
    assert!(pixels[(8, 4)][0] > 200 && pixels[(8, 28)][0] < 50);
    assert!(!image.bytes.windows(4).any(|bytes| bytes == b"Exif"));
}
