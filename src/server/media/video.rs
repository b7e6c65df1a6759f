//! Checking that an MP4 or a MOV is a whole video, and reading its size and length.

use std::io::{Read, Seek};

use mp4_atom::{Mdhd, Mvhd, Tfdt, Tfhd, Tkhd, Trex, Trun, TrunSamples};

use super::boxes::{Boxes, Span};
use crate::plan::{Error, Result, media::Container};

/// Still pictures that share the container: HEIC, AVIF and Canon's raw files.
const PICTURE_BRANDS: [&[u8]; 11] =
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1", b"avif", b"avis", b"crx "];

pub struct Video {
    pub container: Container,
    /// As it is shown.
    pub width: u32,
    pub height: u32,
    pub milliseconds: u32,
}

pub fn examine(file: impl Read + Seek, bytes: u64) -> Result<Video> {
    let mut boxes = Boxes::new(file);
    let top = boxes.between(0, bytes).ok_or_else(damaged)?;
    let container = container(&mut boxes, &top)?;
    let is_cut =
        |span: &Span| span.end > bytes && [b"moov", b"moof", b"mdat"].iter().any(|kind| span.is(kind));
    if top.iter().any(is_cut) || !top.iter().any(|span| span.is(b"mdat") && span.end > span.start) {
        return Err(damaged());
    }
    let movie = *top.iter().find(|span| span.is(b"moov")).ok_or_else(damaged)?;
    let (track, header) = video_track(&mut boxes, movie)?;

    let fragments: Vec<Span> = top.into_iter().filter(|span| span.is(b"moof")).collect();
    let length = if fragments.is_empty() {
        boxes.child(movie).map(|Mvhd { duration, timescale, .. }| (duration, timescale))
    } else {
        length_of_fragments(&mut boxes, movie, track, header.track_id, &fragments)
    };
    let milliseconds = length
        .and_then(|(ticks, a_second)| (u128::from(ticks) * 1000).checked_div(a_second.into()))
        .and_then(|milliseconds| u32::try_from(milliseconds).ok())
        .ok_or_else(damaged)?;

    let (width, height) = (header.width.integer().into(), header.height.integer().into());
    let is_on_its_side = header.matrix.b.unsigned_abs() > header.matrix.a.unsigned_abs();
    let (width, height) = if is_on_its_side { (height, width) } else { (width, height) };
    Ok(Video { container, width, height, milliseconds })
}

fn damaged() -> Error {
    Error::invalid("image", "That video is cut short or damaged. Export it again.")
}

fn container(boxes: &mut Boxes<impl Read + Seek>, top: &[Span]) -> Result<Container> {
    let Some(file_type) = top.first().filter(|span| span.is(b"ftyp")) else { return Ok(Container::Mov) };
    match boxes.body(*file_type).ok_or_else(damaged)?.get(..4) {
        Some(b"qt  ") => Ok(Container::Mov),
        Some(brand) if PICTURE_BRANDS.contains(&brand) => Err(Error::invalid(
            "image",
            "HEIC, AVIF and raw pictures are not taken. Save it as a JPEG or a PNG, and add that.",
        )),
        _ => Ok(Container::Mp4),
    }
}

/// The first that is played, if any is.
fn video_track(boxes: &mut Boxes<impl Read + Seek>, movie: Span) -> Result<(Span, Tkhd)> {
    let mut found = Vec::new();
    for track in boxes.all(movie, b"trak").filter(|tracks| !tracks.is_empty()).ok_or_else(damaged)? {
        let media = boxes.first(track, b"mdia").ok_or_else(damaged)?;
        // Not decoded, since QuickTime spells the handler's name in its own way.
        let handler = boxes.first(media, b"hdlr").and_then(|span| boxes.body(span)).ok_or_else(damaged)?;
        if handler.get(8..12) == Some(b"vide") {
            let has_area = |header: &Tkhd| header.width.integer() > 0 && header.height.integer() > 0;
            found.push((track, boxes.child(track).filter(has_area).ok_or_else(damaged)?));
        }
    }
    found.into_iter().min_by_key(|(_, header)| !header.enabled).ok_or_else(|| {
        Error::invalid("image", "That file has sound but no picture. Add an MP4 or a MOV with video in it.")
    })
}

/// In ticks, with the ticks in a second. A recorder that writes fragments does not know the length in advance.
fn length_of_fragments(
    boxes: &mut Boxes<impl Read + Seek>,
    movie: Span,
    track: Span,
    track_id: u32,
    fragments: &[Span],
) -> Option<(u64, u32)> {
    let (media, extension) = (boxes.first(track, b"mdia")?, boxes.first(movie, b"mvex")?);
    let Mdhd { duration: mut end, timescale, .. } = boxes.child(media)?;
    let mut defaults =
        boxes.all(extension, b"trex")?.into_iter().filter_map(|span| boxes.decode::<Trex>(span));
    let default = defaults.find(|defaults| defaults.track_id == track_id)?.default_sample_duration;
    for fragment in fragments {
        for part in boxes.all(*fragment, b"traf")? {
            let header: Tfhd = boxes.child(part)?;
            if header.track_id != track_id {
                continue;
            }
            let usual = u64::from(header.default_sample_duration.unwrap_or(default));
            end = boxes.child(part).map_or(end, |start: Tfdt| start.base_media_decode_time);
            for run in boxes.all(part, b"trun")? {
                end = end.checked_add(match boxes.decode::<Trun>(run)?.samples {
                    TrunSamples::Inherited { count, .. } => u64::from(count) * usual,
                    TrunSamples::Explicit(samples) => {
                        samples.iter().map(|sample| sample.duration.map_or(usual, u64::from)).sum()
                    }
                })?;
            }
        }
    }
    Some((end, timescale))
}
