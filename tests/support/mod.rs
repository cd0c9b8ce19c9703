//! A scratch owner, and a real Hermes with a scripted model.

pub mod hermes;
mod owner;

pub use self::owner::{Owner, Ran, binary};
