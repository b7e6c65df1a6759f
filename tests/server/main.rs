//! The real server and the real program, used as a person, an agent and an operator would use them.
#![cfg(test)]

mod support;

mod access;
mod accounts;
mod activity;
mod backups;
mod cli;
mod commands;
mod crashes;
mod editing;
mod erasing;
mod events;
mod exports;
mod file_backups;
mod finding;
mod formats;
mod guards;
mod guessing;
mod health;
mod history;
mod images;
mod importing_accounts;
mod importing_again;
mod imports;
mod inputs;
mod mcp;
mod moves;
mod ordering;
mod own_times;
mod people;
mod plans;
mod postgres;
mod posting;
mod publishing;
mod retries;
mod review;
mod runs;
mod scheduling;
mod settings;
mod setup;
mod sign_in;
mod simulation;
mod site;
#[cfg(target_os = "linux")]
mod small_disk;
mod sweeping;
mod tokens;
mod undo;
mod videos;
mod workload;
