//! What several screens show, and `ui` cannot hold because it reads the state.

mod connection_warnings;
mod go_ahead;
mod label_picker;
mod list_end;
mod prompts;
mod unsaved;

pub use connection_warnings::Warnings;
pub use go_ahead::{delivery_name, foresee};
pub use label_picker::LabelPicker;
pub use list_end::ListEnd;
pub use prompts::{EXAMPLE_PROMPTS, PROMPTS_FOR_VIEWERS};
pub use unsaved::{Remedy, SetAside, heading, why_unsaved};
