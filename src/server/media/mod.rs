//! Images, videos and PDFs on their way in and out, and the removal of those that nothing uses.

mod boxes;
mod download;
mod examine;
mod fitting;
mod metadata;
mod pdf;
mod picture;
mod service;
mod sweep;
mod upload;
mod video;

pub use download::{Download, extension_of};
pub use examine::{Family, SIGNATURE_BYTES};
pub use fitting::{Image, ImageLimits, fit};
pub use service::MediaStore;
