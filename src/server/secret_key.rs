//! The key that encrypts credentials and signs links. It is never in the database, and so in no backup.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;

use super::{Storage, fault};
use crate::plan::{Error, Result};

pub const FILE: &str = "secret.key";
const NONCE_BYTES: usize = 24;

#[derive(Clone)]
pub struct SecretKey {
    text: Arc<OnceLock<String>>,
    /// Where one is kept if the operator sets none. Instances on PostgreSQL share no folder.
    file: Option<PathBuf>,
}

impl SecretKey {
    pub fn new(set: Option<String>, storage: &Storage) -> Self {
        let text = set.map(OnceLock::from).unwrap_or_default();
        Self { text: Arc::new(text), file: storage.url.is_none().then(|| storage.folder.join(FILE)) }
    }

    fn existing(&self) -> Option<&str> {
        if self.text.get().is_none() {
            let read = fs::read_to_string(self.file.as_ref()?).ok()?;
            return Some(self.text.get_or_init(|| read.trim().to_owned()));
        }
        self.text.get().map(String::as_str)
    }

    /// Makes one where it can.
    fn required(&self) -> Result<&str> {
        if let (None, Some(file)) = (self.existing(), &self.file) {
            make(file).map_err(|error| fault(format_args!("cannot write {}: {error}", file.display())))?;
        }
        self.existing().ok_or_else(|| {
            let message =
                "The server’s operator must first set POSTBOARD_SECRET_KEY, which encrypts credentials.";
            Error::invalid("secret_key", message)
        })
    }

    /// Fails, saying what to do, unless credentials can be stored.
    pub fn check(&self) -> Result<()> {
        self.required().map(drop)
    }

    /// `purpose` says whose it is. It opens for no other.
    pub fn seal(&self, purpose: &str, value: &impl Serialize) -> Result<Vec<u8>> {
        let (nonce, json) = (rand::random::<[u8; NONCE_BYTES]>(), serde_json::to_vec(value).map_err(fault)?);
        let payload = Payload { msg: &json, aad: purpose.as_bytes() };
        let sealed = cipher(self.required()?)?.encrypt(&XNonce::from(nonce), payload).map_err(fault)?;
        Ok([&nonce[..], &sealed].concat())
    }

    /// `None` if the key is missing, or is not the one that sealed it.
    pub fn open<T: DeserializeOwned>(&self, purpose: &str, sealed: &[u8]) -> Option<T> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let payload = Payload { msg, aad: purpose.as_bytes() };
        let json = cipher(self.existing()?).ok()?.decrypt(&XNonce::from(*nonce), payload).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// In hexadecimal. It holds for no other `purpose`.
    pub fn sign(&self, purpose: &str, text: &str) -> Result<String> {
        Ok(hex::encode(signature(self.required()?, purpose, text)?.finalize().into_bytes()))
    }

    pub fn has_signed(&self, purpose: &str, text: &str, claimed: &str) -> bool {
        let ours = self.existing().and_then(|key| signature(key, purpose, text).ok());
        ours.zip(hex::decode(claimed).ok()).is_some_and(|(ours, claimed)| ours.verify_slice(&claimed).is_ok())
    }
}

fn signature(key: &str, purpose: &str, text: &str) -> Result<Hmac<Sha256>> {
    let keyed = Hmac::<Sha256>::new_from_slice(key.as_bytes()).map_err(fault)?;
    Ok(keyed.chain_update(format!("signature for {purpose}\n{text}")))
}

fn cipher(key: &str) -> Result<XChaCha20Poly1305> {
    let derived = Hmac::<Sha256>::new_from_slice(key.as_bytes()).map_err(fault)?.chain_update("credentials");
    Ok(XChaCha20Poly1305::new(&derived.finalize().into_bytes()))
}

/// Whole or not at all, readable by its owner alone, and never over one that another process has just made.
fn make(file: &std::path::Path) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
    writeln!(draft, "{}", hex::encode(rand::random::<[u8; 32]>()))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(file) {
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    }
}
