//! Connecting accounts, and what is queued going out.

mod each_fake;
mod fakes;
mod linkedin;
mod rig;
mod scripted;
mod signing_in_at_fakes;
mod support;
mod threads;
mod tools;
mod x;
