//! What two or more of the Hermes Guards share.
//!
//! This crate is internal and has no stable interface. The product's interface is its commands, JSON and files.

pub mod cache;
pub mod catalog;
pub mod cli;
pub mod clock;
pub mod files;
pub mod guard;
pub mod hook;
pub mod host;
pub mod journal;
pub mod model;
pub mod outcome;
pub mod problem;
pub mod reading;
pub mod rules;
pub mod sarif;
pub mod secrets;
pub mod sha256;
pub mod store;
mod testing;
pub mod text;

pub use self::journal as session;
pub use self::journal::requests;
