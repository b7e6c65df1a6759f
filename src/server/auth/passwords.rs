//! Password hashes: Argon2id with the library's default cost, which follows OWASP's advice.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};

use crate::{
    plan::{Error, Result, limits},
    server::{fault, heavy},
};

const SHORTEST: usize = 8;
const LONGEST: usize = 1_000;

pub async fn hash(password: String) -> Result<String> {
    if password.chars().count() < SHORTEST {
        return Err(Error::invalid(
            "password",
            format!("Use at least {SHORTEST} characters for the password."),
        ));
    }
    limits::check_text("password", &password, LONGEST)?;
    heavy(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()))
        .await?
        .map_err(fault)
}

/// Without a hash it does the same work, so that timing does not tell which accounts exist.
pub async fn verify(password: String, hash: Option<String>) -> Result<bool> {
    limits::check_text("password", &password, LONGEST)?;
    heavy(move || match hash.as_deref().map(PasswordHash::new) {
        Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        _ => {
            drop(Argon2::default().hash_password(password.as_bytes()));
            false
        }
    })
    .await
}
