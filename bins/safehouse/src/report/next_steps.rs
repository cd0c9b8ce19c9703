//! What the owner can do about a trial that came to no conclusion, or left code unseen.

use super::{Report, TrialFinding};
use crate::judge::rules::{FindingCode, Severity, TrialVerdict};
use crate::{runtime, sandbox};

const STEP_LIMIT: usize = 3;
const WAKE: &str = "Give it what its README asks for, with `--env NAME=VALUE` and `--config KEY=VALUE`. If it \
    lacks nothing, read the code that did not run; `safehouse accept` then lets it be installed.";
const READ: &str = "Read the lines that the findings name, to see what that code waits for. If it is a setting, give it with \
    `--env` or `--config` and try again. If the code is sound, `safehouse accept` lets the plugin be installed.";
const OTHER_VERSION: &str = "It may be written for another version of Hermes: name that one's Python in \
    SAFEHOUSE_HERMES_PYTHON. If it fails alike there, the fault is the plugin's, and its author has to mend it.";
const OWN_LIBRARIES: &str = "It asks for libraries. Check their names, put them in a folder with `pip install \
    --only-binary :all: --target deps NAMES` for Hermes' Python, and try again with `--deps deps`.";
const OUTSIDE_CODE: &str = "It loads code by a path that a trial does not have. Read that file too; if both are sound, \
    `safehouse accept` lets the plugin be installed.";
/// How Python's errors say that a function or module is not as its caller expects.
const MISMATCHES: [&str; 8] = [
    "unexpected keyword argument",
    "positional argument",
    "cannot import name",
    "No module named 'agent.",
    "No module named 'gateway.",
    "No module named 'hermes_cli.",
    "No module named 'plugins.",
    "No module named 'tools.",
];

/// These hold none of the plugin's words but the checked names in `install`, so any report may print them as they are.
pub fn of(report: &Report, install: Option<&str>) -> Option<String> {
    if report.verdict == TrialVerdict::Flagged {
        return None;
    }
    let mut steps: Vec<String> = Vec::new();
    for finding in report.findings.iter().filter(|finding| finding.severity == Severity::Inconclusive) {
        let is_failure =
            matches!(finding.code, FindingCode::LoadFailed | FindingCode::HandlerFailed | FindingCode::Dormant);
        let step = step_for_error(&finding.in_full(), install).filter(|_| is_failure).unwrap_or(step_for(finding));
        if !steps.iter().any(|known| known == step) && steps.len() < STEP_LIMIT {
            steps.push(step.to_owned());
        }
    }
    let has = |code| report.findings.iter().any(|finding| finding.code == code);
    if steps.is_empty() {
        steps.extend(install.filter(|_| has(FindingCode::StandInLibrary)).map(str::to_owned));
        steps.extend((has(FindingCode::UntriedCall) || has(FindingCode::ForcedAct)).then(|| READ.to_owned()));
    }
    (!steps.is_empty()).then(|| steps.join(" "))
}

fn step_for_error<'a>(error: &str, install: Option<&'a str>) -> Option<&'a str> {
    if MISMATCHES.iter().any(|sign| error.contains(sign)) {
        Some(OTHER_VERSION)
    } else if error.contains("No such file or directory") && error.contains(".py'") {
        Some(OUTSIDE_CODE)
    } else {
        install.or(error.contains("pip install").then_some(OWN_LIBRARIES))
    }
}

fn step_for(finding: &TrialFinding) -> &'static str {
    match finding.code {
        FindingCode::SandboxUnavailable => sandbox::FIX,
        FindingCode::HermesUnavailable => runtime::FIX,
        FindingCode::PreflightRefused => {
            "Give `trial` the folder or wheel that Hermes would load, with only plain files in it. For a folder in a \
             repository, that is `URL#FOLDER`. If an installer writes the plugin, run that in a virtual machine, and try \
             the folder that it wrote, with the package in `--deps`."
        }
        FindingCode::StaticOnly => "Run the trial without `--static-only`.",
        FindingCode::NotInvoked => "Run the trial without `--no-invoke`. If you did, read the handlers that were left.",
        FindingCode::LoadFailed => {
            "If it needs another version of Hermes, name that one's Python in SAFEHOUSE_HERMES_PYTHON. If it needs a \
             setting, give it with `--env NAME=VALUE` or `--config KEY=VALUE`."
        }
        FindingCode::TrialTimeout => "Give it longer, with `--timeout 120`.",
        FindingCode::HandlerFailed if finding.message.ends_with("ran out of time") => {
            "Give it longer, with `--timeout 120`, or read the handler if it is meant to keep running."
        }
        FindingCode::HandlerFailed | FindingCode::Dormant => WAKE,
        FindingCode::WorkerFailed | FindingCode::LimitReached => {
            "See under `invocations` in `--json` which call it was in, and read that handler."
        }
        FindingCode::TrafficUnread => "Read what it sends there: it trusts only its own certificates, or sends a lot.",
        _ => "Read the code that the trial could not follow. If it is sound, `safehouse accept` lets it be installed.",
    }
}
