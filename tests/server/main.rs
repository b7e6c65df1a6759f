//! The real server and the real program, used as a person, an agent and an operator would use them.
#![cfg(test)]

mod support;

mod activity;
mod cli;
mod commands;
mod editing;
mod events;
mod finding;
mod images;
mod inputs;
mod mcp;
mod ordering;
mod plans;
mod posting;
mod retries;
mod scheduling;
mod settings;
mod setup;
mod sign_in;
mod site;
mod tokens;
mod undo;
