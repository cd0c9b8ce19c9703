//! The report for a terminal.

use guards::base::text;
use guards::cli::output::{BAD, CAUTION, GOOD, STRONG, paint};

use super::Report;
use crate::evidence::Moment;
use crate::judge::rules::{Ability, Severity, TrialVerdict};

/// The most lines under one heading. The JSON has them all.
const LINES: usize = 12;

pub fn painted(verdict: TrialVerdict) -> String {
    let style = match verdict {
        TrialVerdict::NoFlagsObserved => GOOD,
        TrialVerdict::Review | TrialVerdict::Inconclusive => CAUTION,
        TrialVerdict::Flagged => BAD,
    };
    paint(style, verdict.as_str())
}

pub fn render(report: &Report) -> String {
    let manifest = &report.candidate.manifest;
    let title = format!("{} {}", manifest.name, manifest.version);
    let mut lines = vec![
        format!("{}  {}", paint(STRONG, title.trim()), painted(report.verdict)),
        report.verdict.meaning().to_owned(),
    ];
    for (heading, items) in sections(report) {
        lines.push(format!("\n{}", paint(STRONG, heading)));
        lines.extend(items.iter().map(|(what, place)| format!("  {what}  {place}").trim_end().to_owned()));
    }
    lines.push(String::new());
    lines.extend(footer(report).into_iter().map(|(label, text)| format!("{label}: {text}")));
    lines.join("\n")
}

/// Headings, each with its lines: what happened, and where.
pub(super) fn sections(report: &Report) -> Vec<(&'static str, Vec<(String, String)>)> {
    let found = |severities: &[Severity]| -> Vec<(String, String)> {
        let findings = report.findings.iter().filter(|finding| severities.contains(&finding.severity));
        findings.map(|finding| (finding.in_full(), place(&finding.moment))).collect()
    };
    // The other kinds are all findings as well.
    let is_only_listed = |kind| {
        !matches!(
            kind,
            Ability::Network
                | Ability::Subprocess
                | Ability::SensitiveWrite
                | Ability::EnvEnumeration
                | Ability::TrialProbe
        )
    };
    let abilities = report.capabilities.iter().filter(|capability| is_only_listed(capability.kind)).map(|capability| {
        let lead = if capability.kind == Ability::ContextInjection { "gives the model " } else { "" };
        (format!("{lead}{}", capability.detail), capability.moment.site.clone().unwrap_or_default())
    });
    let has_run = report.evidence.ending.is_some();
    let mut sections = vec![
        ("Red flags", found(&[Severity::RedFlag])),
        ("Why no conclusion", found(&[Severity::Inconclusive])),
        ("For you to judge", found(&[Severity::Review])),
        ("What else it does", abilities.collect()),
        ("Notes", found(if has_run { &[Severity::Warning] } else { &[Severity::Warning, Severity::Info] })),
    ];
    sections.retain(|(_, items)| !items.is_empty());
    for (_, items) in sections.iter_mut().filter(|(_, items)| items.len() > LINES) {
        let rest = items.drain(LINES - 1..).count();
        items.push((format!("and {}, which --json lists", text::count(rest, "other")), String::new()));
    }
    sections
}

pub(super) fn footer(report: &Report) -> Vec<(&'static str, String)> {
    let mut lines = vec![("Coverage", report.coverage_line()), ("Not observed", report.not_observed.join("; "))];
    lines.extend(report.baseline.as_ref().map(|comparison| ("Baseline", comparison.summary())));
    lines.extend(report.fix.clone().map(|fix| ("Fix", fix)));
    lines
}

fn place(moment: &Moment) -> String {
    let parts: Vec<&str> = [&moment.site, &moment.invocation].into_iter().flatten().map(String::as_str).collect();
    if parts.is_empty() { String::new() } else { format!("[{}]", parts.join(", ")) }
}
