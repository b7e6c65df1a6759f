//! The screens. None imports another: `app` puts them together, and what several need is in `shared`.

pub mod account_menu;
pub mod agent;
pub mod calendar;
pub mod connect;
pub mod editor;
pub mod entry;
pub mod filters;
pub mod import;
pub mod move_dialog;
pub mod palette;
pub mod publishing_banners;
pub mod selection;
pub mod settings;
pub mod shared;
pub mod shortcuts;
pub mod trash;
