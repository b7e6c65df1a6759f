//! Connecting accounts, and what is queued going out.

mod support;
mod tools;
