//! A post's files, in the forms that networks take.

use crate::server::{media::MediaStore, secret_key::SecretKey};

#[derive(Clone)]
pub struct Files {
    pub media: MediaStore,
    pub key: SecretKey,
}
