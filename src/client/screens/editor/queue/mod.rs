//! Queueing from the editor: the button, the question before sending, and each account's delivery.

mod button;
mod leaving;
mod price;
mod question;
mod queueing;
mod row;
mod states;
mod wish;

pub use button::{PostNow, QueueButton};
pub use question::Asking;
pub use queueing::Queueing;
pub use row::delivery;
pub use states::{CopyState, WhyFixed, state_of};
