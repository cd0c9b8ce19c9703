//! The stakes of each effect, worked out in one place for the guards and for undo.

pub mod secrets;
