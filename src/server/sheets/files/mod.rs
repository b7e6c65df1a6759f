//! From a file's bytes to sheets of text cells, within limits that bound the time and memory taken.

mod archive;
mod grid;
mod json;
mod links;
mod ods;
mod outline;
mod text;
mod xlsx;

pub use grid::{Budget, Row, Sheet};
pub use text::guarded;

use super::reading::refusal;
use crate::{
    plan::Result,
    wire::sheets::{FILE_BYTES, file_too_large},
};

/// `likeness` says how much rows look like a table of posts, which tells a text file's separator.
pub fn open<T: Ord>(file: &[u8], likeness: impl Fn(&[Row]) -> T) -> Result<Vec<Sheet>> {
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
    if file.starts_with(b"PK\x03\x04") {
        let mut archive = archive::open(file)?;
        let is_ods = archive.index_for_name("content.xml").is_some();
        return if is_ods { ods::read(&mut archive) } else { xlsx::read(file, &mut archive) };
    }
    let text = text::decoded(file);
    if text.trim_start().starts_with("BEGIN:VCALENDAR") {
        return Err(refusal(
            "This is a calendar file (iCalendar, .ics), which cannot be imported: its events are not posts. \
             Give the spreadsheet, or Postboard’s export as XLSX, CSV or JSON.",
        ));
    }
    Ok(vec![if json::is_json(&text) { json::read(&text)? } else { text::read(&text, likeness)? }])
}
