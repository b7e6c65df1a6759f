//! Connecting accounts, and what is queued going out.

mod bluesky;
mod connecting;
mod each_fake;
mod fakes;
mod linkedin;
mod mastodon;
mod restoring;
mod rig;
mod scripted;
mod sending;
mod signing_in_at_fakes;
mod simulation;
mod support;
mod threads;
mod tools;
mod webhooks;
mod x;
