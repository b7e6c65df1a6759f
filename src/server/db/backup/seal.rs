//! The line that ends a backup. SQLite's own checks would not notice a changed letter or pixel.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use anyhow::Context;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{super::folder, draft::folder_of};

const LABEL: &str = "\nPostboard backup, SHA-256 ";
/// The label, 64 hexadecimal digits and a line end.
pub const LENGTH: u64 = LABEL.len() as u64 + 65;

/// Seals a draft, and gives it its name once it is safely on the disk.
pub async fn finish(mut draft: NamedTempFile, file: &Path) -> anyhow::Result<()> {
    let file = file.to_owned();
    let finishing = tokio::task::spawn_blocking(move || {
        let seal = seal_of(&mut draft, io::sink())?;
        draft.write_all(seal.as_bytes())?;
        put_in_place(draft, &file)
    });
    Ok(finishing.await??)
}

pub fn put_in_place(draft: NamedTempFile, file: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(file)?;
    folder::sync(folder_of(file))
}

pub fn is_sealed(file: &Path) -> io::Result<bool> {
    Ok(stated_seal(&mut File::open(file)?)?.is_some())
}

/// Copies the database out of a backup. It fails if that is not what was sealed.
pub fn unpack(backup: &Path, database: impl Write) -> anyhow::Result<()> {
    let mut backup = File::open(backup)?;
    let (size, stated) =
        stated_seal(&mut backup)?.context("it is not a Postboard backup, or was cut short")?;
    backup.rewind()?;
    let found = seal_of(backup.take(size), database)?;
    anyhow::ensure!(found.as_bytes() == stated, "it is damaged: its checksum does not match");
    Ok(())
}

/// The size of what comes before the seal, and the seal.
fn stated_seal(file: &mut File) -> io::Result<Option<(u64, Vec<u8>)>> {
    let Some(size) = file.metadata()?.len().checked_sub(LENGTH) else { return Ok(None) };
    let mut seal = Vec::new();
    file.seek(SeekFrom::Start(size))?;
    file.read_to_end(&mut seal)?;
    Ok(seal.starts_with(LABEL.as_bytes()).then_some((size, seal)))
}

fn seal_of(mut database: impl Read, mut copy: impl Write) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        let read = database.read(&mut buffer)?;
        if read == 0 {
            return Ok(format!("{LABEL}{}\n", hex::encode(hash.finalize())));
        }
        hash.update(&buffer[..read]);
        copy.write_all(&buffer[..read])?;
    }
}
