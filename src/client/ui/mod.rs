//! Components and gestures that know no screen and no state.

mod attributes;
mod banner;
mod confirm;
mod copy_button;
mod difference;
pub mod focus;
mod form;
mod icon;
mod line_input;
mod marks;
mod modal;
mod popover;
mod second_press;
mod select;
mod settling;
mod snippet;
mod time_fields;
mod toasts;
mod translation;

pub use banner::Banner;
pub use confirm::{Confirm, Confirmation};
pub use copy_button::CopyButton;
pub use difference::{difference, differences, marked_up};
pub use form::{Problem, Submission, TextInput};
pub use icon::{Icon, icon};
pub use line_input::LineInput;
pub use marks::{Brand, account_picture, initials, label_chip, network_mark, tint};
pub use modal::{Modal, Modals};
pub use popover::{Popover, close_popovers_on_taps_outside};
pub use second_press::ignore_second_presses;
pub use select::{Select, ZoneSelect};
pub use settling::{SETTLING_MILLIS, let_buttons_settle};
pub use snippet::Snippet;
pub use time_fields::TimeFields;
pub use toasts::{Toast, ToastStack, Toasts, use_toasts};
pub use translation::survive_translation;

pub use attributes::{classes, truth};
