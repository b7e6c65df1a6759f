//! Bytes that wait for their turn or their reader: in memory while they are few, and then in a temporary file.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::plan::{Code, Error};

const IN_MEMORY: usize = 1 << 20;

pub type Spool = SpooledTempFile;

pub fn new() -> Spool {
    SpooledTempFile::new(IN_MEMORY)
}

pub fn holding(bytes: &[u8]) -> Result<Spool, Error> {
    let mut spool = new();
    spool.write_all(bytes).map(|()| spool).map_err(failure)
}

pub fn bytes(spool: &mut Spool) -> Result<Vec<u8>, Error> {
    let size = spool.seek(io::SeekFrom::End(0)).map_err(failure)?;
    let mut bytes = Vec::with_capacity(size.try_into().unwrap_or_default());
    spool.rewind().and_then(|()| spool.read_to_end(&mut bytes)).map_err(failure)?;
    Ok(bytes)
}

/// Not `Unavailable`, after which a tab would send the whole file again every few seconds.
pub fn failure(cause: impl std::fmt::Display) -> Error {
    tracing::error!("cannot use a temporary file in {} (TMPDIR): {cause}", std::env::temp_dir().display());
    Code::Fault
        .because("The server has no room for a temporary file. Tell an admin, and try again once it has.")
}
