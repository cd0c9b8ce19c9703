//! The stakes of each effect, worked out in one place for the guards and for undo.

mod effects;
pub mod files;
pub mod leaks;
pub mod machines;
pub mod overwrites;
pub mod region;
pub mod repository;
pub mod secrets;
pub mod services;
pub mod survey;

pub use self::effects::{Own, of};
