//! The way in over HTTP. A handler parses its request, calls a service and answers.

mod agent;
mod connecting;
mod connections;
mod errors;
mod events;
mod exports;
mod extract;
mod feeds;
mod files;
mod guards;
mod health;
mod imports;
mod log;
mod mcp;
mod media;
mod openapi;
mod people;
mod posts;
mod publishing;
mod ranges;
mod receiving;
mod reports;
mod routes;
mod server;
mod session;
mod site;
mod tokens;
mod tools;
mod web;
mod write_limit;

pub use server::Server;
pub use web::Options;
use web::Web;
