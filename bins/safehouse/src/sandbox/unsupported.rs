//! Stands in for the sandbox on systems that have none.

use std::process::ExitCode;

use crate::evidence::{Evidence, Refusal};
use crate::trial::plan::Plan;

pub const FIX: &str = "Run the trial on Linux: in a virtual machine, WSL 2 or a CI job.";

pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}

pub fn run(_: &Plan) -> Result<Evidence, Refusal> {
    Err(Refusal::Sandbox("it needs Linux on x86-64 or arm64".to_owned()))
}
