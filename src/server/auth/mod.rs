//! Who is calling: accounts, passwords, sign-ins, tokens and links.

mod accounts;
mod caller;
mod guesses;
mod new_account;
mod passwords;
mod people;
mod service;
mod sign_ins;
mod token_uses;
mod tokens;

pub use caller::Caller;
pub use new_account::NewAccount;
pub use service::Auth;
pub use sign_ins::{BROWSER_SECONDS, SIGN_IN_SECONDS};
