//! Uploading images, and putting them on posts.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbImage, codecs,
    metadata::Orientation,
};
use postboard::plan::{AccountKey, Action, Field, Media, MediaId, NewPost, Op};
use serde_json::json;

use crate::support::*;

fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(RgbImage::new(width, height)).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A tiny file that claims this size.
fn gif_claiming(width: u16, height: u16) -> Vec<u8> {
    let mut bytes = picture(1, 1, ImageFormat::Gif);
    bytes.splice(6..10, [width.to_le_bytes(), height.to_le_bytes()].concat());
    bytes
}

async fn upload(caller: &Caller, width: u32) -> Media {
    caller.post_bytes("/api/images", picture(width, 1, ImageFormat::Png)).await.ok()
}

#[tokio::test]
async fn an_image_is_known_by_its_content_and_comes_back_unchanged() {
    let (_site, ada) = Site::with_ada().await;
    let mislabelling = ada.with_header("content-type", "text/html");
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let bytes = picture(1600, 4, format);
        let image: Media = mislabelling.post_bytes("/api/images", bytes.clone()).await.ok();
        assert_eq!((image.width, image.height), (1600, 4));
        assert_eq!(ada.post_bytes("/api/images", bytes.clone()).await.ok::<Media>(), image);

        let original = ada.get(&format!("/api/images/{}/original", image.id)).await;
        assert_eq!((original.header("content-type"), &original.bytes), (format.to_mime_type(), &bytes));
        let thumbnail = ada.get(&format!("/api/images/{}/thumbnail", image.id)).await;
        let thumbnail = image::load_from_memory(&thumbnail.bytes).unwrap();
        assert_eq!((thumbnail.width(), thumbnail.height()), (800, 2));
    }
}

fn photograph(mut encoder: impl ImageEncoder, exif: &[u8]) {
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.set_icc_profile(b"a colour profile".into()).unwrap();
    RgbImage::from_fn(64, 32, |x, y| [x, y, x ^ y].map(|value| u8::try_from(value).unwrap()).into())
        .write_with_encoder(encoder)
        .unwrap();
}

#[tokio::test]
async fn a_download_keeps_its_pixels_orientation_and_colours_and_not_its_position() {
    let (_site, ada) = Site::with_ada().await;
    // Little-endian: turned by 90 degrees, and the offset of a GPS directory, for which the words stand in.
    let exif = b"II*\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\x25\x88\x04\0\x01\0\0\0\x26\0\0\0\0\0\0\0at home";
    let [mut jpeg, mut png, mut webp] = [const { Vec::new() }; 3];
    photograph(codecs::jpeg::JpegEncoder::new(&mut jpeg), exif);
    photograph(codecs::png::PngEncoder::new(&mut png), exif);
    photograph(codecs::webp::WebPEncoder::new_lossless(&mut webp), exif);
    jpeg.splice(2..2, *b"\xff\xe1\0\x10XMP at home...");
    jpeg.extend(b"a video, also at home");
    for file in [jpeg, png, webp] {
        let image: Media = ada.post_bytes("/api/images", file.clone()).await.ok();
        assert_eq!((image.width, image.height), (32, 64));
        let download = ada.get(&format!("/api/images/{}/original", image.id)).await.bytes;
        assert_eq!(
            [&file, &download].map(|bytes| bytes.windows(7).any(|word| word == b"at home")),
            [true, false]
        );
        let mut decoder =
            ImageReader::new(Cursor::new(&download)).with_guessed_format().unwrap().into_decoder().unwrap();
        assert_eq!(decoder.orientation().unwrap(), Orientation::Rotate90);
        assert_eq!(decoder.icc_profile().unwrap().unwrap(), b"a colour profile");
        assert!(
            DynamicImage::from_decoder(decoder).unwrap().as_bytes()
                == image::load_from_memory(&file).unwrap().as_bytes()
        );
    }
}

#[tokio::test]
async fn an_upload_is_a_whole_picture_within_the_limits() {
    let (_site, ada) = Site::with_ada().await;
    let png = picture(64, 64, ImageFormat::Png);
    let jpeg = picture(640, 640, ImageFormat::Jpeg);
    let padded = |size: usize| [png.clone(), vec![0; size - png.len()]].concat();
    for (name, bytes, verdict) in [
        ("empty", Vec::new(), "400 invalid_input image"),
        ("svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>".into(), "400 invalid_input image"),
        ("cut short", png[..png.len() / 2].into(), "400 invalid_input image"),
        ("a JPEG cut short", jpeg[..jpeg.len() - 20].into(), "400 invalid_input image"),
        ("no pixels", gif_claiming(0, 0), "400 invalid_input image"),
        ("too many pixels", gif_claiming(8000, 6501), "413 too_large"),
        ("far too many pixels", gif_claiming(u16::MAX, u16::MAX), "413 too_large"),
        ("too many bytes", padded(25 * 1024 * 1024 + 1), "413 too_large"),
        ("just enough bytes", padded(25 * 1024 * 1024), "200"),
        ("a thin line", picture(5000, 1, ImageFormat::Png), "200"),
    ] {
        assert_eq!(ada.post_bytes("/api/images", bytes).await.verdict(), verdict, "{name}");
    }
}

#[tokio::test]
async fn a_picture_of_48_megapixels_is_taken() {
    let (_site, ada) = Site::with_ada().await;
    let image: Media = ada.post_bytes("/api/images", gif_claiming(8064, 6048)).await.ok();
    assert_eq!((image.width, image.height), (8064, 6048));
}

#[tokio::test]
async fn editors_upload_and_only_the_signed_in_see() {
    let (site, ada) = Site::with_ada().await;
    let (viewer, token) = (site.member("Vi", "viewer").await, ada.token("Claude", false).await);
    let address = format!("/api/images/{}/original", upload(&ada, 1).await.id);
    assert_says(viewer.get(&address).await.header("cache-control"), &["private"]);
    for caller in [&site.anonymous, &token] {
        assert_eq!(caller.get(&address).await.verdict(), "401 signed_out");
    }
    let response = viewer.post_bytes("/api/images", picture(2, 2, ImageFormat::Png)).await;
    assert_eq!(response.verdict(), "403 forbidden");
    assert_eq!(ada.get("/api/images/000000000000/original").await.verdict(), "404 not_found");
}

#[tokio::test]
async fn a_post_holds_up_to_twenty_uploaded_images_in_order_until_it_is_posted() {
    let (_site, ada) = Site::with_ada().await;
    let images = futures::future::join_all((1..=21).map(|width| upload(&ada, width))).await;
    let post = ada.create(NewPost { media: images[..20].into(), ..titled("Album") }).await;
    let verdict = async |op| ada.attempt(Action::on(post.id, op)).await.verdict();
    assert_eq!(verdict(Op::AddMedia(images[20].clone())).await, "413 too_large images");

    ada.change(post.id, Op::RemoveMedia(images[0].id)).await;
    for unknown in
        [Media { id: MediaId::from_random(1), ..images[0].clone() }, Media { width: 99, ..images[0].clone() }]
    {
        assert_eq!(verdict(Op::AddMedia(unknown)).await, "400 invalid_input images");
    }
    ada.change(post.id, edit(&post, Field::Alt(images[5].id), "A line")).await;
    let moved = ada.change(post.id, Op::MoveMedia { media: images[5].id, to: 0 }).await;
    assert_eq!(moved.content.media[..2], [images[5].clone(), images[1].clone()]);
    assert_eq!(ada.read(post.id).await["images"][0], json!({"alt": "A line"}));

    ada.change(post.id, mark_posted(AccountKey::X)).await;
    assert_eq!(verdict(Op::RemoveMedia(images[1].id)).await, "409 already_posted images");
}
