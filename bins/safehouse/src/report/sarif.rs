//! The report as SARIF, for code scanning.

use std::collections::BTreeSet;
use std::path::Path;

use guards::base::text;
use guards::cli::sarif::{self, Alert, Execution, Level, Log};
use serde_json::{Value, json};

use super::{Report, TrialFinding};
use crate::judge::rules::{FindingCode, Severity};

pub fn render(report: &Report) -> Value {
    let codes: BTreeSet<FindingCode> = report.findings.iter().map(|finding| finding.code).collect();
    let notes = report.not_observed.iter().map(|what| format!("Not observed: {what}")).collect();
    let log = Log {
        tool: "safehouse",
        rules: codes.into_iter().map(describe).collect(),
        alerts: report.findings.iter().map(|finding| alert(finding, report)).collect(),
        execution: Some(Execution { is_complete: report.evidence.complete, notes }),
        properties: json!({
            "verdict": report.verdict,
            "coverage": report.coverage_line(),
            "sha256": report.candidate.sha256,
        }),
    };
    log.to_json()
}

fn level(severity: Severity) -> Level {
    match severity {
        Severity::RedFlag => Level::Error,
        Severity::Inconclusive | Severity::Review => Level::Warning,
        Severity::Warning | Severity::Info => Level::Note,
    }
}

fn describe(code: FindingCode) -> sarif::Rule {
    let help = match code.severity() {
        Severity::RedFlag => "Do not install the plugin unless you can explain this.",
        Severity::Inconclusive => "Remove the cause and run the trial again, or read the code that it could not try.",
        Severity::Review => "Judge whether the plugin's purpose needs this. If so, keep the report as a baseline.",
        Severity::Warning | Severity::Info => "This does not bear on the verdict.",
    };
    sarif::Rule {
        id: code.as_str(),
        level: level(code.severity()),
        title: code.as_str().replace('_', " "),
        description: code.meaning().to_owned(),
        help,
    }
}

fn alert(finding: &TrialFinding, report: &Report) -> Alert {
    let site = finding.moment.site.as_ref().and_then(|site| site.rsplit_once(':'));
    let (file, line) = site.map_or(("__init__.py", 1), |(file, line)| (file, line.parse().unwrap_or(1)));
    let target = Path::new(&report.target);
    let (path, line) = if target.is_dir() { (target.join(file), line) } else { (target.to_owned(), 1) };
    let path = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path);
    Alert {
        rule: finding.code.as_str(),
        level: level(finding.severity),
        message: finding.in_full(),
        file: path.strip_prefix(".").unwrap_or(path).to_owned(),
        line,
        fingerprint: Some(text::fingerprint([finding.code.as_str(), &finding.message])),
    }
}
