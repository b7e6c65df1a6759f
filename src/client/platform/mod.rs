//! Small, typed ways into the browser and to the server.

pub mod api;
pub mod browser;
pub mod dom;
pub mod event_stream;
pub mod events;
pub mod kept_files;
pub mod locale;
pub mod picked_files;
pub mod storage;
pub mod tab_channel;
pub mod tasks;
pub mod transfer;
