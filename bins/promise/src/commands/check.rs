//! `check`: what a call would do, and which rule would stop which part of it.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::secrets;
use guards::cli::Invocation;
use guards::cli::imagined_call::{ImaginedCall, describe_steps};
use guards::cli::output::{BAD, CAUTION, GOOD, paint};
use guards::hook::{self, Hook};
use guards::model::{Decision, GuardName, Verdict};
use guards::reading;
use serde_json::json;

use crate::Promise;

pub fn run(imagined: &ImaginedCall, invocation: &Invocation) -> Result<ExitCode> {
    let (tool, directory) = (imagined.tool_call()?, imagined.directory()?);
    reading::limits::on_deep_stack(|| {
        let hook = Hook::trial(GuardName::Promise, invocation.profile.clone(), directory);
        let call = hook.read(&tool);
        let decision = hook::judge(&mut Promise::default(), &hook, &call)?;
        let mut report =
            json!({ "verdict": decision.verdict(), "reasons": decision.reasons, "steps": call.reading.steps });
        report["unread"] = json!(call.reading.unread);
        secrets::redact_strings(&mut report);
        invocation.show(&report, || format!("{}\n{}", describe_steps(&call.reading), verdict(&decision)))
    })?
}

fn verdict(decision: &Decision) -> String {
    let heading = match decision.verdict() {
        Verdict::Pass => paint(GOOD, "No rule would stop this.") + " The other guards were not asked.",
        Verdict::Ask => paint(CAUTION, "This would wait for you."),
        Verdict::Block => paint(BAD, "This would be blocked."),
    };
    decision.reasons.iter().fold(heading, |shown, reason| format!("{shown}\n{}", reason.message))
}
