//! The pieces that every screen uses.

mod copy_button;
mod form;
mod icon;
mod marks;
mod modal;
mod popover;
mod toasts;

pub use copy_button::CopyButton;
pub use form::{Problem, Submission, TextInput, ZoneSelect};
pub use icon::{Icon, icon};
pub use marks::{brand, initials, label_chip, network_mark, tint};
pub use modal::{Modal, Modals};
pub use popover::Popover;
pub use toasts::{Toast, ToastStack, Toasts, use_toasts};

/// For an attribute such as `aria-pressed`, which wants a word.
pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}
