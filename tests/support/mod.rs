//! A scratch owner, a real Hermes with a scripted model, and the ways in which cases are scored.

pub mod gaps;
pub mod hermes;
mod owner;
pub mod record;

pub use self::owner::{Owner, Ran, binary};
