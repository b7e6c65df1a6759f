//! Backups. Whichever database it came from, a backup is a SQLite database with a checksum after its last page.
//! A daily one leaves the bytes of its files to `shared_files`.

mod accounts;
mod check;
mod copy;
pub mod daily;
mod deliveries;
mod draft;
mod manual;
mod readable;
mod restore;
mod seal;
mod shared_files;
mod snapshot;

pub use accounts::Accounts;
pub use check::damage_in;
pub use manual::make;
pub use readable::readable;
pub use restore::{Restored, restore};
pub(super) use snapshot::of_sqlite;
