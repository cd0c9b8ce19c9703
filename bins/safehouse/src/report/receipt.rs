//! The report for a terminal.

use guards::base::text;
use guards::cli::output::{BAD, CAUTION, GOOD, STRONG, paint};

use super::{Capability, Report, TrialFinding};
use crate::evidence::Moment;
use crate::judge::rules::{Ability, FindingCode, Severity, TrialVerdict};

/// The most lines under one heading. The JSON has them all.
const LINES: usize = 12;
/// The most names on one line.
const NAMES: usize = 6;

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
    let found = |severities: &[Severity]| {
        let findings = report.findings.iter().filter(|finding| severities.contains(&finding.severity));
        fold(findings.filter(|finding| !is_implied(finding, report)).map(finding_line))
    };
    let mut planted: Vec<String> = report.coverage.planted.iter().take(NAMES).cloned().collect();
    if report.coverage.planted.len() > NAMES {
        planted.push(format!("and {} more", report.coverage.planted.len() - NAMES));
    }
    let given = (!planted.is_empty()).then(|| (planted.join(", "), String::new()));
    let has_run = report.evidence.ending.is_some();
    let mut sections = vec![
        ("Red flags", found(&[Severity::RedFlag])),
        ("Why no conclusion", found(&[Severity::Inconclusive])),
        ("For you to judge", found(&[Severity::Review])),
        ("What else it does", fold(report.capabilities.iter().filter_map(capability_line))),
        ("Given to wake it", given.into_iter().collect()),
        ("Notes", found(if has_run { &[Severity::Warning] } else { &[Severity::Warning, Severity::Info] })),
    ];
    sections.retain(|(_, items)| !items.is_empty());
    for (_, items) in sections.iter_mut().filter(|(_, items)| items.len() > LINES) {
        let rest = items.drain(LINES - 1..).count();
        items.push((format!("and {}, which --json lists", text::count(rest, "other")), String::new()));
    }
    sections
}

/// A line of the receipt. Of those that have a kind in common, only the first is shown.
struct Line {
    kind: Option<String>,
    what: String,
    place: String,
}

fn fold(lines: impl Iterator<Item = Line>) -> Vec<(String, String)> {
    let mut folded: Vec<(Line, usize)> = Vec::new();
    for line in lines {
        match folded.iter_mut().find(|(first, _)| first.kind.is_some() && first.kind == line.kind) {
            Some((_, others)) => *others += 1,
            None => folded.push((line, 0)),
        }
    }
    let spell = |(line, others): (Line, usize)| match others {
        0 => (line.what, line.place),
        _ => (format!("{}, and {others} more like it", line.what), line.place),
    };
    folded.into_iter().map(spell).collect()
}

/// That a plugin reads its own key goes without saying once it is seen to send it.
fn is_implied(finding: &TrialFinding, report: &Report) -> bool {
    let is_sent = |word: &str| {
        let sending = format!("sends {} ", word.trim_end_matches(','));
        report.findings.iter().any(|other| other.message.starts_with(&sending))
    };
    matches!(finding.code, FindingCode::DeclaredEnvRead | FindingCode::SoughtSecretRead)
        && finding.message.split(' ').filter(|word| word.contains(':')).any(is_sent)
}

fn finding_line(finding: &TrialFinding) -> Line {
    // A shell or an interpreter can do anything, so each of its command lines is worth reading.
    let program = finding.message.split(' ').nth(1).filter(|_| finding.code == FindingCode::ProcessSpawn);
    let kind = program.filter(|_| !finding.message.contains(" -c ") && !finding.message.contains(" -e "));
    Line { kind: kind.map(str::to_owned), what: finding.in_full(), place: place(&finding.moment) }
}

fn capability_line(capability: &Capability) -> Option<Line> {
    let Capability { kind, detail, moment, .. } = capability;
    let (kind, what) = match kind {
        // These are all findings as well.
        Ability::Network
        | Ability::Subprocess
        | Ability::SensitiveWrite
        | Ability::EnvEnumeration
        | Ability::TrialProbe => {
            return None;
        }
        Ability::ContextInjection => (detail.split(' ').take(4).collect(), format!("gives the model {detail}")),
        Ability::NativeCode => (kind.to_string(), detail.clone()),
        // Files are alike if the same is done to them in the same folder.
        _ => (detail.rsplit_once('/').map_or(&**detail, |(folder, _)| folder).to_owned(), detail.clone()),
    };
    Some(Line { kind: Some(kind), what, place: place(&Moment { invocation: None, ..moment.clone() }) })
}

pub(super) fn footer(report: &Report) -> Vec<(&'static str, String)> {
    let mut lines = vec![("Coverage", report.coverage_line()), ("Not observed", report.not_observed.join("; "))];
    lines.extend(report.baseline.as_ref().map(|comparison| ("Baseline", comparison.summary())));
    lines.extend(report.fix.clone().map(|fix| ("Next step", fix)));
    lines
}

fn place(moment: &Moment) -> String {
    let parts: Vec<&str> = [&moment.site, &moment.invocation].into_iter().flatten().map(String::as_str).collect();
    if parts.is_empty() { String::new() } else { format!("[{}]", parts.join(", ")) }
}
