//! Checking that a PDF is whole, and counting its pages.

use std::io::{Read, Seek, SeekFrom};

use lopdf::{Document, LoadOptions, Object, ObjectId};

use crate::{
    plan::{Error, Result},
    server::spool::{self, Spool},
};

/// Readers look for the end marker in so many last bytes.
const TAIL_BYTES: u64 = 1024;
/// The parser takes a file whole, so a larger one goes uncounted.
const COUNTED_BYTES: u64 = 20 << 20;
/// For one compressed list of objects.
const INFLATED_BYTES: usize = 1 << 20;

/// Returns its number of pages, if that can be read.
pub fn examine(file: &mut Spool, bytes: u64) -> Result<Option<u32>> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(bytes.saturating_sub(TAIL_BYTES))).map_err(spool::failure)?;
    file.read_to_end(&mut tail).map_err(spool::failure)?;
    if !tail.windows(5).any(|word| word == b"%%EOF") {
        return Err(Error::invalid("image", "That PDF is cut short or damaged. Export it again."));
    }
    Ok(if bytes <= COUNTED_BYTES { count_pages(&spool::bytes(file)?) } else { None })
}

fn count_pages(file: &[u8]) -> Option<u32> {
    let options = LoadOptions {
        filter: Some(keep_the_page_tree),
        max_decompressed_size: Some(INFLATED_BYTES),
        ..LoadOptions::default()
    };
    let document = Document::load_mem_with_options(file, options).ok()?;
    let pages = document.catalog().ok()?.get_deref(b"Pages", &document).ok()?.as_dict().ok()?;
    let count = pages.get_deref(b"Count", &document).ok()?.as_i64().ok()?;
    u32::try_from(count).ok().filter(|count| *count > 0)
}

fn keep_the_page_tree(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let is_needed = matches!(object.type_name(), Ok(b"Catalog" | b"Pages" | b"ObjStm"));
    is_needed.then(|| (id, object.clone()))
}
