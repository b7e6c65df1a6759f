//! Small images, videos and PDFs, and ways to upload them and to see what is stored.

use std::io::Cursor;

use postboard::plan::Media;

use super::{Caller, Folder, Response};

pub const MB: usize = 1 << 20;

pub fn png(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Bytes in which a slice from the wrong place shows.
pub fn noise(length: usize) -> Vec<u8> {
    let round: Vec<u8> = (0..10_007).map(|_| rand::random()).collect();
    let mut bytes = round.repeat(length / round.len() + 1);
    bytes.truncate(length);
    bytes
}

pub fn boxed(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&u32::try_from(body.len() + 8).unwrap().to_be_bytes(), kind, body.as_slice()].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// One track of 1920 × 1080. Its frames are whatever bytes it is given.
#[derive(Clone, Copy)]
pub struct Movie {
    pub brand: &'static [u8; 4],
    pub handler: &'static [u8; 4],
    pub is_turned: bool,
    /// Its length, at 600 a second.
    pub ticks: u32,
    /// It says its length only in two fragments, of 50 and 25 frames at 30 a second.
    pub is_fragmented: bool,
}

pub const MP4: Movie =
    Movie { brand: b"isom", handler: b"vide", is_turned: false, ticks: 1500, is_fragmented: false };

impl Movie {
    pub fn with(self, frames: &[u8]) -> Vec<u8> {
        const ONE: u32 = 1 << 16;
        let upright = words(&[ONE, 0, 0, 0, ONE, 0, 0, 0, 1 << 30]);
        let turned = words(&[0, ONE, 0, ONE.wrapping_neg(), 0, 0, 0, 0, 1 << 30]);
        let ticks = if self.is_fragmented { 0 } else { self.ticks };
        let movie_header = [words(&[0, 0, 0, 600, ticks, ONE, 1 << 24, 0, 0]), upright.clone(), vec![0; 28]];
        let track_header = [
            words(&[3, 0, 0, 1, 0, ticks, 0, 0, 0, 0]),
            if self.is_turned { turned } else { upright },
            words(&[1920 * ONE, 1080 * ONE]),
        ];
        let media_header = boxed(b"mdhd", &[&words(&[0, 0, 0, 600, ticks, 0x55c4_0000])]);
        let media = boxed(b"mdia", &[&media_header, &boxed(b"hdlr", &[&[0; 8], self.handler, &[0; 13]])]);
        let track = boxed(b"trak", &[&boxed(b"tkhd", &[&track_header.concat()]), &media]);
        let extension = boxed(b"mvex", &[&boxed(b"trex", &[&words(&[0, 1, 1, 20, 0, 0])])]);
        let fragment = |count| {
            let (header, run) = (boxed(b"tfhd", &[&words(&[0, 1])]), boxed(b"trun", &[&words(&[0, count])]));
            [boxed(b"moof", &[&boxed(b"traf", &[&header, &run])]), boxed(b"mdat", &[frames])].concat()
        };
        let (extension, data) = match self.is_fragmented {
            true => (extension, [fragment(50), fragment(25)].concat()),
            false => (Vec::new(), boxed(b"mdat", &[frames])),
        };
        let movie = boxed(b"moov", &[&boxed(b"mvhd", &[&movie_header.concat()]), &track, &extension]);
        [boxed(b"ftyp", &[self.brand, &[0; 4], self.brand]), movie, data].concat()
    }
}

/// Blank pages, after a comment of `padding` bytes.
pub fn pdf(pages: usize, padding: usize) -> Vec<u8> {
    let kids: String = (0..pages).map(|page| format!("{} 0 R ", page + 3)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Count {pages}/Kids[{kids}]>>"),
    ];
    objects.resize(pages + 2, "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]>>".to_owned());
    let (mut file, mut table) = (format!("%PDF-1.4\n%{}\n", "-".repeat(padding)), String::new());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let (size, start) = (objects.len() + 1, file.len());
    file += &format!("xref\n0 {size}\n0000000000 65535 f \n{table}");
    file += &format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n");
    file.into_bytes()
}

impl Caller {
    pub async fn upload(&self, file: &[u8]) -> Media {
        self.post_bytes("/api/images", file).await.ok()
    }

    pub async fn original(&self, media: &Media) -> Response {
        self.get(&format!("/api/images/{}/original", media.id)).await
    }
}

impl Folder {
    /// How many media, files and parts of files there are.
    pub async fn stored_files(&self) -> [usize; 3] {
        let count = |table| format!("SELECT CAST(COUNT(*) AS TEXT) FROM {table};");
        let counts = self.sql(&["media", "files", "file_parts"].map(count).concat()).await;
        std::array::from_fn(|index| counts[index].parse().unwrap())
    }
}
