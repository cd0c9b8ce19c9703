//! What two or more of the Hermes Guards share.
//!
//! The modules are layers, and each uses only those before it: `base`, `model`, `reading`, `outcome`, `stakes`,
//! `rules`, `teaching`, `journal`, `undo`, `host`, `hook`, `setup`, `cli`.
//!
//! This crate is internal and has no stable interface. The product's interface is its commands, JSON and files.

pub mod base;
pub mod cli;
pub mod hook;
pub mod host;
pub mod journal;
pub mod model;
pub mod outcome;
pub mod reading;
pub mod rules;
pub mod setup;
pub mod stakes;
pub mod teaching;
pub mod undo;
