//! Backups. Whichever database it came from, a backup is a SQLite database with a checksum after its last page.

mod accounts;
mod check;
mod copy;
pub mod daily;
mod draft;
mod manual;
mod readable;
mod restore;
mod seal;
mod snapshot;

pub use accounts::Accounts;
pub use check::damage_in;
pub use manual::make;
pub use readable::readable;
pub use restore::{Restored, restore};
pub(super) use snapshot::of_sqlite;
