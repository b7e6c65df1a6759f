//! Walking the boxes of an MP4 or a MOV without loading them. Its tables of samples can take many megabytes.

use std::io::{Read, Seek, SeekFrom};

use mp4_atom::{Atom, FourCC, Header, ReadFrom};

/// Enough for an hour in which every frame is a fragment.
const MOST_BOXES: usize = 1_000_000;
const LARGEST_BOX_READ: u64 = 1 << 20;

/// Where a box's body is.
#[derive(Clone, Copy)]
pub struct Span {
    pub kind: FourCC,
    pub start: u64,
    pub end: u64,
}

impl Span {
    pub fn is(&self, kind: &[u8; 4]) -> bool {
        self.kind == FourCC::new(kind)
    }
}

/// Each method gives `None` where the file is not as the format has it.
pub struct Boxes<R> {
    file: R,
    seen: usize,
}

impl<R: Read + Seek> Boxes<R> {
    pub fn new(file: R) -> Self {
        Self { file, seen: 0 }
    }

    /// The last may claim to go on past `end`. What cannot be a box ends the list, since cameras append such things.
    pub fn between(&mut self, mut start: u64, end: u64) -> Option<Vec<Span>> {
        let mut spans = Vec::new();
        while start < end {
            self.seen = Some(self.seen + 1).filter(|seen| *seen <= MOST_BOXES)?;
            self.file.seek(SeekFrom::Start(start)).ok()?;
            let Ok(Header { kind, size }) = Header::read_from(&mut self.file.by_ref().take(end - start))
            else {
                break;
            };
            let body = self.file.stream_position().ok()?;
            start = size.map_or(end, |size| body.saturating_add(size as u64));
            spans.push(Span { kind, start: body, end: start });
        }
        Some(spans)
    }

    pub fn all(&mut self, parent: Span, kind: &[u8; 4]) -> Option<Vec<Span>> {
        let mut spans = self.between(parent.start, parent.end)?;
        spans.retain(|span| span.is(kind) && span.end <= parent.end);
        Some(spans)
    }

    pub fn first(&mut self, parent: Span, kind: &[u8; 4]) -> Option<Span> {
        self.all(parent, kind)?.first().copied()
    }

    pub fn body(&mut self, span: Span) -> Option<Vec<u8>> {
        let length = Some(span.end - span.start).filter(|length| *length <= LARGEST_BOX_READ)?;
        let mut body = vec![0; length.try_into().ok()?];
        self.file.seek(SeekFrom::Start(span.start)).ok()?;
        self.file.read_exact(&mut body).ok()?;
        Some(body)
    }

    pub fn decode<T: Atom>(&mut self, span: Span) -> Option<T> {
        T::decode_body(&mut self.body(span)?.as_slice()).ok()
    }

    /// The first child of that type.
    pub fn child<T: Atom>(&mut self, parent: Span) -> Option<T> {
        let span = self.first(parent, &T::KIND.into())?;
        self.decode(span)
    }
}
