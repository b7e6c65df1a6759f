//! From a file's bytes to sheets of text cells, within limits that bound the time and memory taken.

mod grid;
mod links;
mod ods;
mod text;
mod xlsx;

use std::io::{BufRead, BufReader, Cursor, Read};

pub use grid::{Budget, Row, Sheet};
pub use text::guarded;
use zip::ZipArchive;

use crate::plan::{
    Code, Error, Result,
    sheets::{FILE_BYTES, file_too_large},
};

const MEGABYTE: u64 = 1024 * 1024;
const UNPACKED_BYTES: u64 = 250 * MEGABYTE;
/// The parts that the XLSX library holds in memory whole, and at several times their size.
const HELD_PARTS: [(&str, u64); 4] = [
    ("sharedstrings.xml", 80 * MEGABYTE),
    ("styles.xml", 8 * MEGABYTE),
    ("workbook.xml", 8 * MEGABYTE),
    (".rels", 32 * MEGABYTE),
];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(file: &[u8]) -> Result<Vec<Sheet>> {
    if file.len() > FILE_BYTES {
        return Err(file_too_large());
    }
    if file.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(refusal(
            "This is an old Excel file, or one with a password. Save it as a plain XLSX or as CSV.",
        ));
    }
    if file.starts_with(b"%PDF") {
        return Err(refusal("This is a PDF. Download the sheet as XLSX, ODS or CSV instead."));
    }
    if !file.starts_with(b"PK\x03\x04") {
        return Ok(vec![text::read(file)?]);
    }
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if archive.index_for_name("content.xml").is_some() { ods::read(&mut archive) } else { xlsx::read(file) }
}

/// The sizes that an archive states may be false, so each part is also unpacked and counted.
fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
    let mut left = UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let most =
            HELD_PARTS.iter().find(|(end, _)| name.ends_with(end)).map_or(left, |(_, most)| left.min(*most));
        if part.size() > most {
            return Err(too_much());
        }
        let size = measure(part.take(most + 1), name.ends_with(".xml"))?;
        if size > most {
            return Err(too_much());
        }
        left -= size;
    }
    Ok(())
}

/// An XML parser holds all the text between two tags at once, and no cell is as long as a megabyte.
fn measure(part: impl Read, is_xml: bool) -> Result<u64> {
    let (mut part, mut size, mut since_tag) = (BufReader::new(part), 0, 0);
    loop {
        let bytes = part.fill_buf().map_err(damaged)?;
        let length = bytes.len();
        since_tag = if bytes.contains(&b'<') { 0 } else { since_tag + length as u64 };
        if is_xml && since_tag > MEGABYTE {
            return Err(too_much());
        }
        if length == 0 {
            return Ok(size);
        }
        size += length as u64;
        part.consume(length);
    }
}

pub fn refusal(message: impl Into<String>) -> Error {
    Error::invalid("file", message)
}

pub fn too_much() -> Error {
    let message = "This file unpacks to more than an import can hold (50 MB and 100,000 rows). \
        Save just the posts as CSV, or split them.";
    Code::TooLarge.because(message).at("file")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = super::shortened(&cause.to_string(), 120).replace(char::is_control, " ");
    refusal(format!(
        "This is not an XLSX or ODS workbook, or it is damaged ({cause}). Save it again, or as CSV."
    ))
}
