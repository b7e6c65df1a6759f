//! Connecting accounts, in the page and on the command line.

mod command_line;
mod owners;
mod secrecy;
mod signing_in;
mod support;
mod warnings;
