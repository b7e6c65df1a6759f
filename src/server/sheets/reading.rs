//! What there is to tell the person about a file, and how a message cites it.

use crate::{
    plan::Error,
    wire::sheets::{Layout, Remark},
};

#[derive(Default)]
pub struct Reading {
    pub layout: Layout,
    pub skipped: Vec<Remark>,
    pub warnings: Vec<Remark>,
}

impl Reading {
    pub(super) fn leave_out(&mut self, row: u32, reason: impl Into<String>) {
        self.skipped.push(about_row(row, reason));
    }

    /// About the whole file.
    pub(super) fn note(&mut self, message: impl Into<String>) {
        self.warnings.push(Remark { row: None, message: message.into() });
    }
}

pub fn about_row(row: u32, message: impl Into<String>) -> Remark {
    Remark { row: Some(row), message: message.into() }
}

pub fn refusal(message: impl Into<String>) -> Error {
    Error::invalid("file", message)
}

/// At most `most` characters of `text`, the last of them an ellipsis if there was more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A cell as a message cites it: short, on one line, and with nothing that a terminal would obey.
pub fn quoted(cell: &str) -> String {
    format!("“{}”", shortened(cell.trim(), 40).replace(char::is_control, " "))
}

/// The first dozen, with commas between.
pub fn first_few(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.take(13).collect();
    if let Some(last) = items.get_mut(12) {
        "…".clone_into(last);
    }
    items.join(", ")
}
