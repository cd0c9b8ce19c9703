//! Putting the guards into a profile, and checking that they are in force there.

pub mod doctor;
mod plan;
mod starters;

pub(crate) use self::plan::{Alerts, Layout, Order, Plan, Starters, Written, ask_mode, remembered_hermes};
