//! Everything that is known about Hermes: its homes, settings, tools, messages and installation.
//!
//! Another agent host would be one more module like this one.

pub(crate) mod chats;
pub mod config;
pub mod controls;
pub mod doctor;
pub mod environment;
pub mod history;
mod home;
pub mod jobs;
pub mod last_good;
pub mod program;
pub mod sessions;
pub mod setup;
pub(crate) mod switches;
pub mod tools;
pub mod turns;
pub mod yaml;

pub use self::config::Config;
pub use self::home::{Profile, is_in_scratch_folder, user_home};
