//! Password hashes: Argon2id with the library's default cost, which follows OWASP's advice.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use zxcvbn::{Score, zxcvbn};

use crate::{
    plan::{Error, Person, Result, limits},
    server::{
        fault,
        turns::{PASSWORDS, Turn},
    },
};

const SHORTEST: usize = 8;
const LONGEST: usize = 1_000;

pub async fn hash(password: String, of: &Person) -> Result<String> {
    if password.chars().count() < SHORTEST {
        return Err(Error::invalid(
            "password",
            format!("Use at least {SHORTEST} characters for the password."),
        ));
    }
    limits::check_text("password", &password, LONGEST)?;
    let person = of.clone();
    PASSWORDS
        .take()
        .await?
        .run(move || {
            check_uncommon(&password, &person)?;
            Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()).map_err(fault)
        })
        .await?
}

/// Refuses what an attacker who knows the person would find within a million guesses.
fn check_uncommon(password: &str, Person { name, email, .. }: &Person) -> Result<()> {
    let whole = ["postboard", name, email];
    let words = whole.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let known: Vec<&str> = whole.into_iter().chain(words).collect();
    if zxcvbn(password, &known).score() < Score::Two {
        return Err(Error::invalid(
            "password",
            "That password is too common or too easy to guess. A few unrelated words make a good one.",
        ));
    }
    Ok(())
}

/// Without a hash it does the same work, so that timing does not tell which accounts exist.
pub async fn verify(password: String, hash: Option<String>, turn: &Turn) -> Result<bool> {
    limits::check_text("password", &password, LONGEST)?;
    turn.run(move || match hash.as_deref().map(PasswordHash::new) {
        Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        _ => {
            let _only_to_take_as_long = Argon2::default().hash_password(password.as_bytes());
            false
        }
    })
    .await
}
