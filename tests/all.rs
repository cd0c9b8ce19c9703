//! The integration tests: one binary, with a module per guard and one for what they share.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::print_stdout, reason = "a test fails by panicking")]

mod continuum;
mod promise;
mod reader;
mod recorded;
mod safehouse;
mod sentences;
mod standing;
mod support;
mod toolkit;
mod undo;
mod witness;
