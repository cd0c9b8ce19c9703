//! The report as SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::path::Path;

use guards::text;
use serde_json::{Value, json};

use super::{Finding, Report};
use crate::judge::rules::{Rule, Severity};

pub fn render(report: &Report) -> Value {
    let rules: BTreeSet<Rule> = report.findings.iter().map(|finding| finding.code).collect();
    let describe = |rule: Rule| {
        json!({
            "id": rule,
            "shortDescription": {"text": rule.as_str().replace('_', " ")},
            "defaultConfiguration": {"level": level(rule.severity())},
        })
    };
    let unseen = report
        .not_observed
        .iter()
        .map(|what| json!({"level": "note", "message": {"text": format!("Not observed: {what}")}}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "safehouse",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.into_iter().map(describe).collect::<Value>(),
            }},
            "invocations": [{
                "executionSuccessful": report.evidence.complete,
                "toolExecutionNotifications": unseen.collect::<Value>(),
            }],
            "results": report.findings.iter().map(|finding| result(finding, report)).collect::<Value>(),
            "properties": {"verdict": report.verdict, "coverage": report.coverage_line(), "sha256": report.candidate.sha256},
        }],
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::RedFlag => "error",
        Severity::Inconclusive | Severity::Review => "warning",
        Severity::Warning | Severity::Info => "note",
    }
}

fn result(finding: &Finding, report: &Report) -> Value {
    let site = finding.moment.site.as_ref().and_then(|site| site.rsplit_once(':'));
    let (file, line) = site.map_or(("__init__.py", 1), |(file, line)| (file, line.parse().unwrap_or(1).max(1)));
    let target = Path::new(&report.target);
    let (path, line) = if target.is_dir() { (target.join(file), line) } else { (target.to_owned(), 1) };
    let path = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path);
    let path = path.strip_prefix(".").unwrap_or(path);
    json!({
        "ruleId": finding.code,
        "level": level(finding.severity),
        // Brackets would make links, and braces placeholders.
        "message": {"text": finding.in_full().replace(['[', '{'], "(").replace([']', '}'], ")")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri(path)}, "region": {"startLine": line}}}],
        "partialFingerprints": {"safehouse/v1": text::fingerprint([finding.code.as_str(), &finding.message])},
    })
}

fn uri(path: &Path) -> String {
    let escape = |byte: &u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(*byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(escape).collect();
    if path.is_absolute() { format!("file://{escaped}") } else { escaped }
}
