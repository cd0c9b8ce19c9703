//! Putting the guards into a profile, and checking that they are in force there.

mod access;
pub mod alerts;
pub(crate) mod binaries;
pub mod doctor;
mod plan;
mod starters;

pub use self::plan::known_hermes;
pub(crate) use self::plan::{Alerts, Layout, Order, Plan, Starters, Written, ask_mode, leaves_no_entries};
