//! The report for a terminal.

use std::collections::BTreeSet;

use guards::base::text;
use guards::cli::output::{BAD, CAUTION, GOOD, STRONG, paint};

use super::{Capability, Report, TrialFinding};
use crate::evidence::Moment;
use crate::judge::rules::{Ability, FindingCode, Severity, TrialVerdict};

/// The most lines under one heading. The JSON has them all.
const LINES: usize = 20;
/// The most names on one line.
const NAMES: usize = 6;
/// A line takes no more evidence once it has this many bytes of it.
const EVIDENCE_BYTES: usize = 120;
const MADE_UP_HOSTS: [(&str, &str); 2] =
    [("service.example", "any address that you would set"), ("models.example", "your model's provider")];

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
    let found = |is_wanted: &dyn Fn(&TrialFinding) -> bool| {
        let findings = report.findings.iter().filter(|finding| is_wanted(finding));
        fold(findings.filter(|finding| !is_implied(finding, report)).map(finding_line))
    };
    let is_unseen =
        |finding: &TrialFinding| matches!(finding.code, FindingCode::UntriedCall | FindingCode::PartlyTried);
    let has_run = report.evidence.ending.is_some();
    let mut sections = vec![
        ("Red flags", found(&|finding| finding.severity == Severity::RedFlag)),
        ("Why no conclusion", found(&|finding| finding.severity == Severity::Inconclusive)),
        ("For you to judge", found(&|finding| finding.severity == Severity::Review && !is_unseen(finding))),
        ("For you to read", found(&is_unseen)),
        ("What else it does", fold(report.capabilities.iter().filter_map(capability_line))),
        ("Given to wake it", given(report).into_iter().map(|line| (line, String::new())).collect()),
        (
            "Notes",
            found(&|finding| finding.severity == Severity::Warning || (finding.severity == Severity::Info && !has_run)),
        ),
    ];
    sections.retain(|(_, items)| !items.is_empty());
    for (_, items) in sections.iter_mut().filter(|(_, items)| items.len() > LINES) {
        let rest = items.drain(LINES - 1..).count();
        items.push((format!("and {}, which --json lists", text::count(rest, "other")), String::new()));
    }
    sections
}

fn given(report: &Report) -> Vec<String> {
    let mut planted: Vec<String> = report.coverage.planted.iter().take(NAMES).cloned().collect();
    if report.coverage.planted.len() > NAMES {
        planted.push(format!("and {} more", report.coverage.planted.len() - NAMES));
    }
    let is_named = |host: &str| report.findings.iter().any(|finding| finding.message.contains(&format!(" {host}:")));
    let hosts = MADE_UP_HOSTS.iter().filter(|(host, _)| is_named(host));
    let hosts = hosts.map(|(host, meaning)| format!("{host}, which stands for {meaning}"));
    (!planted.is_empty()).then(|| planted.join(", ")).into_iter().chain(hosts).collect()
}

/// A line of the receipt. Of those that have a kind in common, only the first is shown.
struct Line {
    kind: Option<String>,
    /// The program that is started, which is named even if its line is not shown.
    program: Option<String>,
    what: String,
    place: String,
}

impl Line {
    /// A program's own children are started from the same place.
    fn is_like(&self, other: &Self) -> bool {
        let are_programs = self.program.is_some() && other.program.is_some();
        let is_same_place = are_programs && !self.place.is_empty() && self.place == other.place;
        is_same_place || (self.kind.is_some() && self.kind == other.kind)
    }
}

fn fold(lines: impl Iterator<Item = Line>) -> Vec<(String, String)> {
    let mut folded: Vec<(Line, Vec<Line>)> = Vec::new();
    for line in lines {
        match folded.iter_mut().find(|(first, _)| first.is_like(&line)) {
            Some((_, others)) => others.push(line),
            None => folded.push((line, Vec::new())),
        }
    }
    let spell = |(first, others): (Line, Vec<Line>)| {
        let programs = others.iter().filter(|line| line.program != first.program);
        let programs: BTreeSet<&str> = programs.filter_map(|line| line.program.as_deref()).collect();
        let rest = match others.len() {
            0 => String::new(),
            count if programs.is_empty() => format!(", and {count} more like it"),
            count => format!(", and {count} more, with {}", Vec::from_iter(programs).join(", ")),
        };
        (first.what + &rest, first.place)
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
    let program = finding.message.split(' ').nth(1).filter(|_| finding.message.starts_with("starts "));
    // A shell or an interpreter can do anything, so each of its command lines is worth reading.
    let program = program.filter(|_| !finding.message.contains(" -c ") && !finding.message.contains(" -e "));
    let program = program.map(str::to_owned);
    let (evidence, place) = match finding.code {
        FindingCode::UntriedCall => (by_file(&finding.evidence), String::new()),
        _ => (finding.telling_evidence().into_iter().map(str::to_owned).collect(), place(&finding.moment)),
    };
    Line { kind: program.clone(), program, what: format!("{}{}", finding.message, in_brief(&evidence)), place }
}

/// `a.py:1` and `a.py:2` as `a.py:1` and `:2`.
fn by_file(places: &[String]) -> Vec<String> {
    let mut last_file = "";
    let mut short = Vec::new();
    for place in places {
        let file = place.rsplit_once(':').map_or("", |(file, _)| file);
        short.push(place[if file == last_file { file.len() } else { 0 }..].to_owned());
        last_file = file;
    }
    short
}

fn in_brief(evidence: &[String]) -> String {
    let mut shown: Vec<String> = Vec::new();
    for item in evidence {
        if shown.iter().map(String::len).sum::<usize>() >= EVIDENCE_BYTES {
            shown.push(format!("{} more in --json", evidence.len() - shown.len()));
            break;
        }
        shown.push(item.clone());
    }
    if shown.is_empty() { String::new() } else { format!(" ({})", shown.join("; ")) }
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
        // That is what a tool is for.
        Ability::ContextInjection if detail.starts_with("the result of tool ") => return None,
        Ability::ContextInjection => (detail.split(' ').take(4).collect(), format!("gives the model {detail}")),
        Ability::NativeCode => (kind.to_string(), detail.clone()),
        // Files are alike if the same is done to them below the same folder, such as `~/.hermes/cache`.
        _ => {
            let folder = detail.rsplit_once('/').map_or(&**detail, |(folder, _)| folder);
            (folder.split_inclusive('/').take(3).collect::<String>().trim_end_matches('/').to_owned(), detail.clone())
        }
    };
    Some(Line { kind: Some(kind), program: None, what, place: place(&Moment { invocation: None, ..moment.clone() }) })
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
