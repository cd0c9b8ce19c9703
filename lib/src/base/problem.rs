//! Errors that tell the owner the way out.

use std::fmt;

/// An error with a hint. It travels inside [`anyhow::Error`], and the command line prints both parts.
#[derive(Debug)]
pub struct Problem {
    pub message: String,
    pub hint: String,
    /// The command line itself was wrong, so the exit status is 64 and not 1.
    pub is_usage: bool,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// A failure or refusal: what went wrong, and what to do about it.
pub fn problem(message: impl Into<String>, hint: impl Into<String>) -> anyhow::Error {
    Problem { message: message.into(), hint: hint.into(), is_usage: false }.into()
}

/// A wrong command line that clap could not catch.
pub fn usage(message: impl Into<String>, hint: impl Into<String>) -> anyhow::Error {
    Problem { message: message.into(), hint: hint.into(), is_usage: true }.into()
}

/// The way out of `error`, if one is known.
pub fn hint_of(error: &anyhow::Error) -> Option<String> {
    use rusqlite::ErrorCode::{DatabaseBusy, DatabaseCorrupt, DiskFull, NotADatabase};
    if let Some(problem) = error.downcast_ref::<Problem>() {
        return Some(problem.hint.clone());
    }
    let hint = match error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()? {
        DatabaseCorrupt | NotADatabase => "The store is damaged. `doctor` names the way back.",
        DatabaseBusy => "Another program holds the store's lock. Close it and try again.",
        DiskFull => "Free some disk space and try again.",
        _ => "Check that the guards folder exists and that you may write to it.",
    };
    Some(hint.to_owned())
}
