//! Files that a person has picked, pasted or dropped. Their bytes stay with the browser.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use crate::plan::{Code, Error, Result, limits};

/// Larger than any image.
pub fn is_large(file: &File) -> bool {
    file.size() > limits::IMAGE_BYTES as f64
}

/// Goes by what the file is said to be, so that nobody waits for a refusal. The server goes by its content.
pub fn check_size(file: &File) -> Result<()> {
    let (most, what) = match file.type_().as_str() {
        "application/pdf" => (limits::PDF_BYTES, "A PDF"),
        kind if kind.starts_with("image/") && is_large(file) => return Err(limits::image_too_large()),
        _ => (limits::VIDEO_BYTES, "A video"),
    };
    let refusal = || Code::TooLarge.because(format!("{what} can be at most {} MB.", most / 1024 / 1024));
    (file.size() <= most as f64).then_some(()).ok_or_else(refusal)
}

/// What to keep until it is sent. A small file is read at once, in case it is changed or moved meanwhile.
pub async fn take(file: File) -> Result<JsValue> {
    if is_large(&file) { Ok(file.into()) } else { read(&file).await }
}

/// What [`take`] gave, ready to send. A request would not tell a file that has gone from a server that has.
pub async fn readable(taken: JsValue) -> Result<Blob> {
    let blob =
        taken.dyn_into::<Blob>().or_else(|bytes| Blob::new_with_buffer_source_sequence(&Array::of1(&bytes)));
    let blob = blob.map_err(|_| unreadable())?;
    read(&blob.slice_with_i32_and_i32(0, 1).map_err(|_| unreadable())?).await?;
    Ok(blob)
}

async fn read(blob: &Blob) -> Result<JsValue> {
    JsFuture::from(blob.array_buffer()).await.map_err(|_| unreadable())
}

fn unreadable() -> Error {
    Error::invalid("file", "The file could not be read. It may have been moved or changed.")
}
