//! Handing a post to a program of the team's own, such as a workflow in Zapier, Make or n8n.

mod adapter;
mod event;
mod signing;

pub use adapter::{Webhook, new, send_test};
pub use event::may_report;
