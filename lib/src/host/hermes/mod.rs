//! Everything that is known about Hermes: its homes, settings, tools, messages and installation.

pub mod account;
pub mod backend;
pub mod boards;
pub mod catalogue;
pub mod chats;
pub mod config;
pub mod controls;
pub mod environment;
pub mod history;
mod home;
pub mod installation;
pub mod jobs;
pub mod last_good;
pub mod memories;
pub mod own_hosts;
pub mod program;
mod reader;
pub mod runtime;
pub mod schedule;
pub mod sessions;
pub(crate) mod switches;
pub mod tools;
pub mod turns;
pub mod wire;

pub use self::config::Config;
pub(crate) use self::home::BRIDGE;
pub use self::home::{IDENTITY_FILES, Profile, SELF_STARTING_FILES, is_in_scratch_folder, user_home};
pub use self::reader::{HERMES, skill_roots, skill_roots_under};
pub use crate::base::yaml;
