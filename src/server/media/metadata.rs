//! A picture without what it says about where, when and by whom it was taken. The pixels are not touched.
//!
//! Only the parts known to be about the picture are kept: a position can also sit in XMP, in a maker's own segment,
//! or in a second picture or a video after the first.

use image::metadata::Orientation;

const JPEG_START: &[u8] = b"\xff\xd8";
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
const EXIF_LABEL: &[u8] = b"Exif\0\0";
const PROGRESSIVE_FRAME: u8 = 0xc2;
const END_OF_IMAGE: u8 = 0xd9;
const PNG_KEPT: &str =
    "IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT bKGD pHYs acTL fcTL fdAT";
const WEBP_KEPT: [&[u8]; 7] = [b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF"];

/// Keeps the orientation and the colour profile. A GIF is left as it is, since cameras make none.
pub fn without_metadata(file: &[u8]) -> Vec<u8> {
    if file.starts_with(JPEG_START) {
        jpeg(file)
    } else if file.starts_with(PNG_START) {
        png(file)
    } else if file.starts_with(b"RIFF") {
        webp(file)
    } else {
        file.to_vec()
    }
}

pub fn is_whole_jpeg(file: &[u8]) -> bool {
    segments(file).any(|(marker, _)| marker == END_OF_IMAGE)
}

pub fn is_progressive_jpeg(file: &[u8]) -> bool {
    file.starts_with(JPEG_START) && segments(file).any(|(marker, _)| marker == PROGRESSIVE_FRAME)
}

/// Exif that holds the orientation of `exif` and nothing else, unless the picture is upright.
fn orientation_only(exif: &[u8]) -> Option<Vec<u8>> {
    let exif = exif.strip_prefix(EXIF_LABEL).unwrap_or(exif);
    let turn = Orientation::from_exif_chunk(exif).filter(|turn| *turn != Orientation::NoTransforms)?;
    // Big-endian, with one entry: tag 0x0112, one short. No further directory follows.
    Some(
        [b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[turn.to_exif()], &[0; 6]]
            .concat(),
    )
}

/// Each marker with its bytes, which for a scan take in the coded data. It stops at the first picture's end.
fn segments(file: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    // In coded data, 0xff is followed by 0 or by a restart marker.
    let next_marker = |bytes: &[u8]| {
        bytes.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff))
    };
    let mut rest = file.get(JPEG_START.len()..).unwrap_or_default();
    std::iter::from_fn(move || {
        let bytes = &rest[next_marker(rest)?..];
        rest = &[];
        if bytes[1] == END_OF_IMAGE {
            return Some((END_OF_IMAGE, &bytes[..2]));
        }
        let header = 2 + usize::from(u16::from_be_bytes(*bytes.get(2..)?.first_chunk()?));
        let after = bytes.get(header..)?;
        let segment;
        (segment, rest) = bytes.split_at(header + next_marker(after).unwrap_or(after.len()));
        Some((bytes[1], segment))
    })
}

fn jpeg(file: &[u8]) -> Vec<u8> {
    let mut kept = JPEG_START.to_vec();
    for (marker, segment) in segments(file) {
        let content = segment.get(4..).unwrap_or_default();
        match marker {
            0xe1 if content.starts_with(EXIF_LABEL) => {
                if let Some(exif) = orientation_only(content) {
                    // The length counts itself, the label and 26 bytes.
                    kept.extend([b"\xff\xe1\0\x22", EXIF_LABEL, &exif].concat());
                }
            }
            // Adobe's segment says how the colours are coded.
            0xe0 | 0xe2 | 0xee
                if [b"JFIF\0", b"ICC_P", b"Adobe"].iter().any(|label| content.starts_with(*label)) =>
            {
                kept.extend(segment)
            }
            0xe0..=0xef | 0xfe => {}
            _ => kept.extend(segment),
        }
    }
    kept
}

fn png(file: &[u8]) -> Vec<u8> {
    let (mut kept, mut rest) = (PNG_START.to_vec(), &file[PNG_START.len()..]);
    while let Some(length) = rest.first_chunk()
        && let Some((chunk, after)) = rest.split_at_checked(u32::from_be_bytes(*length) as usize + 12)
    {
        let (kind, content) = chunk[4..chunk.len() - 4].split_at(4);
        if PNG_KEPT.split(' ').any(|known| known.as_bytes() == kind) {
            kept.extend(chunk);
        } else if let Some(exif) = orientation_only(content).filter(|_| kind == b"eXIf") {
            let named = [kind, &exif].concat();
            kept.extend([b"\0\0\0\x1a".as_slice(), &named, &crc32fast::hash(&named).to_be_bytes()].concat());
        }
        rest = if kind == b"IEND" { &[] } else { after };
    }
    kept
}

fn webp(file: &[u8]) -> Vec<u8> {
    const HAS_EXIF: u8 = 0x08;
    const HAS_XMP: u8 = 0x04;
    let (mut chunks, mut rest, mut has_exif) = (Vec::new(), file.get(12..).unwrap_or_default(), false);
    while let Some(length) = rest.get(4..).and_then(<[u8]>::first_chunk) {
        let size = (u32::from_le_bytes(*length) as usize).next_multiple_of(2) + 8;
        let (chunk, after) = rest.split_at(size.min(rest.len()));
        if WEBP_KEPT.contains(&&chunk[..4]) {
            chunks.extend(chunk);
        } else if let Some(exif) = orientation_only(&chunk[8..]).filter(|_| chunk.starts_with(b"EXIF")) {
            chunks.extend([b"EXIF\x1a\0\0\0".as_slice(), &exif].concat());
            has_exif = true;
        }
        rest = after;
    }
    if let [b'V', b'P', b'8', b'X', _, _, _, _, flags, ..] = chunks.as_mut_slice() {
        *flags &= !(HAS_XMP | if has_exif { 0 } else { HAS_EXIF });
    }
    let size = u32::try_from(chunks.len() + 4).unwrap_or(u32::MAX);
    [b"RIFF".as_slice(), &size.to_le_bytes(), b"WEBP", &chunks].concat()
}
