//! One line of `doctor`'s report.

use serde::Serialize;

use crate::base::problem;
use crate::named_enum;

named_enum! {
    pub enum CheckStatus {
        Ok = "ok",
        /// Worth the owner's attention, but the guard is in force.
        Warning = "warning",
        Problem = "problem",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub status: CheckStatus,
    pub detail: String,
    pub fix: Option<String>,
}

impl Check {
    pub fn ok(name: &'static str, detail: impl Into<String>) -> Self {
        Self { name, status: CheckStatus::Ok, detail: detail.into(), fix: None }
    }

    pub fn warning(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { name, status: CheckStatus::Warning, detail: detail.into(), fix: Some(fix.into()) }
    }

    pub fn problem(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { name, status: CheckStatus::Problem, detail: detail.into(), fix: Some(fix.into()) }
    }

    /// A problem from an error and its hint.
    pub fn failed(name: &'static str, error: &anyhow::Error) -> Self {
        let fix = problem::hint_of(error).unwrap_or_else(|| "Mend that, and run `doctor` again.".to_owned());
        Self::problem(name, format!("{error:#}"), fix)
    }
}
