//! Importing spreadsheets.

mod proposal;
mod service;

pub use proposal::{Proposal, Upload};
pub use service::Imports;
