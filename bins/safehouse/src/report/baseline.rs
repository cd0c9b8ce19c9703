//! Comparing a trial with an earlier report, so that an update shows only what is new.

use std::path::Path;

use anyhow::Result;
use guards::base::problem::usage;
use guards::base::{files, text};
use serde::{Deserialize, Serialize};

use super::{Report, verdict_of};
use crate::judge::rules::TrialVerdict;

const SIZE_LIMIT: u64 = 32 << 20;

/// The little of a report that is compared. Codes stay text, so that any release's report can be read.
#[derive(Deserialize)]
pub struct Baseline {
    candidate: Named,
    findings: Vec<Known>,
    capabilities: Vec<Known>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Known {
    #[serde(alias = "kind")]
    code: String,
    #[serde(alias = "detail")]
    message: String,
}

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    /// The plugin that the baseline is a report of.
    pub name: String,
    pub findings_left_out: usize,
    /// The verdict with nothing left out.
    pub full_verdict: TrialVerdict,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let refusal = |why: String| {
            let hint = "Make one with `safehouse trial OLD_VERSION --json > report.json`.";
            usage(format!("{} cannot be the baseline: {why}", path.display()), hint)
        };
        let text = files::read_limited(path, SIZE_LIMIT).and_then(|bytes| files::decode(&bytes));
        serde_json::from_str(&text.map_err(|error| refusal(error.to_string()))?)
            .map_err(|error| refusal(error.to_string()))
    }

    /// Leaves out of the report what the baseline has too, and gives it the verdict of the rest.
    pub fn subtract_from(&self, report: &mut Report) {
        let has = |list: &[Known], code: &str, message: &str| {
            list.iter().any(|known| known.code == code && known.message == message)
        };
        let before = report.findings.len();
        report.findings.retain(|finding| {
            finding.code.is_about_trial()
                || finding.is_overflow()
                || !has(&self.findings, finding.code.as_str(), &finding.message)
        });
        report.capabilities.retain(|capability| !has(&self.capabilities, capability.kind.as_str(), &capability.detail));
        report.baseline = Some(Comparison {
            name: text::excerpt(&self.candidate.name, 100),
            findings_left_out: before - report.findings.len(),
            full_verdict: std::mem::replace(&mut report.verdict, verdict_of(&report.findings)),
        });
    }
}

impl Comparison {
    pub fn summary(&self) -> String {
        let left_out = text::count(self.findings_left_out, "finding");
        format!("only what is new is shown; with the {left_out} that it shares it is {}", self.full_verdict)
    }
}
