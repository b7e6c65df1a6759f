//! The router, the signed-in frame and its toolbar.

mod banners;
mod gate;
mod keys;
mod labels;
mod lazy;
mod loading;
mod planner;
mod routes;
mod toolbar;

pub use gate::App;
