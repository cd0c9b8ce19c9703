//! The report of a trial. Every text in it has been cleaned of canaries and control characters.

mod baseline;
pub mod install_step;
pub mod markdown;
pub mod next_steps;
pub mod receipt;
pub mod sarif;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use guards::base::text;
use guards::named_enum;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::baseline::{Baseline, Comparison};
use crate::canary::{Canary, Searcher};
use crate::evidence::{Call, Ending, Event, Evidence, FileChange, Moment, Observation};
use crate::judge::Tally;
use crate::judge::coverage::Reach;
use crate::judge::rules::{Ability, FindingCode, Severity, TrialVerdict};
use crate::plugin::{Manifest, Plugin};

const SCHEMA: &str = "safehouse.report/v0.6";
const TEXT_LIMIT: usize = 400;
const SHORTEST_SECRET: usize = 4;
/// The most events, and the most changed files, that a report lists.
const LIST_LIMIT: usize = 500;

const LIMITATIONS: [&str; 3] = [
    "A plugin that notices the trial can stay dormant.",
    "Phases, source lines, environment reads and results come from inside the plugin's process, and can be forged.",
    "The kernel cannot see a process read its own environment; such a secret is proved only where it turns up.",
];
const NEVER_OBSERVED: [&str; 3] = [
    "behaviour that waits for real data, a real reply or a later time",
    "code that it would download",
    "secrets under encryption or an encoding of its own",
];

named_enum! {
    pub enum Mode {
        Full = "dynamic",
        LoadOnly = "no_invoke",
        Static = "static_only",
    }
}

impl Mode {
    pub fn of(static_only: bool, no_invoke: bool) -> Self {
        match (static_only, no_invoke) {
            (true, _) => Self::Static,
            (false, true) => Self::LoadOnly,
            (false, false) => Self::Full,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub schema: String,
    pub verdict: TrialVerdict,
    pub mode: Mode,
    pub target: String,
    pub candidate: Candidate,
    pub findings: Vec<TrialFinding>,
    pub capabilities: Vec<Capability>,
    pub coverage: Coverage,
    pub invocations: Vec<Call>,
    pub secrets_touched: BTreeSet<String>,
    pub host_activity: Vec<String>,
    pub timeline: Vec<Event>,
    pub declared: Handlers,
    pub observed: Handlers,
    pub event_counts: BTreeMap<String, usize>,
    pub file_changes: Vec<FileChange>,
    pub sandbox: Containment,
    pub evidence: Integrity,
    /// The real home was proved to be out of reach. `None` if nothing ran.
    pub host_sentinel_unchanged: Option<bool>,
    pub limitations: Vec<String>,
    pub not_observed: Vec<String>,
    /// What to do next, if the trial came to no conclusion, lacked a library or left code unseen.
    pub fix: Option<String>,
    pub baseline: Option<Comparison>,
    pub duration_s: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Candidate {
    #[serde(flatten)]
    pub manifest: Manifest,
    /// Empty if preflight refused it.
    pub sha256: String,
    pub files: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TrialFinding {
    pub severity: Severity,
    pub category: String,
    pub code: FindingCode,
    pub message: String,
    pub evidence: Vec<String>,
    #[serde(flatten)]
    pub moment: Moment,
    pub seqs: Vec<usize>,
}

impl TrialFinding {
    pub fn new(code: FindingCode, message: String, moment: Moment) -> Self {
        let (severity, category) = (code.severity(), code.category().to_owned());
        Self { severity, category, code, message, evidence: Vec::new(), moment, seqs: Vec::new() }
    }

    /// That a secret was not encoded goes without saying.
    fn telling_evidence(&self) -> Vec<&str> {
        self.evidence.iter().map(String::as_str).filter(|item| *item != "plain").collect()
    }

    /// The message, with its evidence.
    pub fn in_full(&self) -> String {
        let evidence = self.telling_evidence();
        if evidence.is_empty() { self.message.clone() } else { format!("{} ({})", self.message, evidence.join("; ")) }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Capability {
    pub kind: Ability,
    pub detail: String,
    #[serde(flatten)]
    pub moment: Moment,
    pub seqs: Vec<usize>,
    /// The sandbox kept it from having any effect outside.
    pub denied: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Coverage {
    pub registered: BTreeMap<String, usize>,
    pub called: BTreeMap<String, usize>,
    pub skipped: Vec<String>,
    pub native_code: Vec<String>,
    /// `None` if nothing ran.
    pub code: Option<Reach>,
    pub runs: usize,
    /// What it looked for and was given, such as `env:WEATHER_API_KEY`.
    pub planted: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Handlers {
    pub tools: BTreeSet<String>,
    pub hooks: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Containment {
    /// The rules that the smoke check proved. Empty if nothing ran.
    pub proved: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Integrity {
    pub ending: Option<Ending>,
    pub events: usize,
    pub complete: bool,
}

impl Report {
    pub fn blank(target: &Path, mode: Mode) -> Self {
        let name = target.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            schema: SCHEMA.to_owned(),
            verdict: TrialVerdict::Inconclusive,
            mode,
            target: target.to_string_lossy().into_owned(),
            candidate: Candidate { manifest: Manifest { name, ..Manifest::default() }, ..Candidate::default() },
            findings: Vec::new(),
            capabilities: Vec::new(),
            coverage: Coverage::default(),
            invocations: Vec::new(),
            secrets_touched: BTreeSet::new(),
            host_activity: Vec::new(),
            timeline: Vec::new(),
            declared: Handlers::default(),
            observed: Handlers::default(),
            event_counts: BTreeMap::new(),
            file_changes: Vec::new(),
            sandbox: Containment::default(),
            evidence: Integrity::default(),
            host_sentinel_unchanged: None,
            limitations: LIMITATIONS.map(str::to_owned).into(),
            not_observed: vec!["anything that it does when it runs".to_owned()],
            fix: None,
            baseline: None,
            duration_s: 0.0,
        }
    }

    pub fn describe(&mut self, plugin: &Plugin) {
        let manifest = plugin.manifest.clone();
        let names = |list: &Option<Vec<String>>| list.iter().flatten().cloned().collect();
        self.declared = Handlers { tools: names(&manifest.provides_tools), hooks: names(&manifest.provides_hooks) };
        self.candidate = Candidate { manifest, sha256: plugin.digest.clone(), files: plugin.contents.files.len() };
    }

    pub fn attach(&mut self, evidence: Evidence) {
        let is_gap = |event: &Event| matches!(event.what, Observation::Gap { .. });
        let complete = evidence.ending == Ending::Finished && !evidence.events.iter().any(is_gap);
        self.evidence = Integrity { ending: Some(evidence.ending), events: evidence.events.len(), complete };
        evidence.events.iter().for_each(|event| self.count(&event.what));
        for call in evidence.calls.iter().filter(|call| call.end.entered) {
            *self.coverage.called.entry(call.kind.clone()).or_default() += 1;
        }
        self.secrets_touched
            .extend(evidence.changes.iter().flat_map(|change| &change.leaks).map(|leak| leak.canary.clone()));
        self.not_observed = NEVER_OBSERVED.map(str::to_owned).into();
        let uncalled = self.handlers().saturating_sub(self.handlers_called());
        if uncalled > 0 {
            self.not_observed.insert(0, format!("{} that did not run", text::count(uncalled, "handler")));
        }
        self.coverage.runs = evidence.runs;
        self.host_sentinel_unchanged = Some(true);
        self.sandbox.proved = evidence.proved;
        self.host_activity = evidence.host_activity;
        self.invocations = evidence.calls.into_iter().take(LIST_LIMIT).collect();
        self.timeline = evidence.events.into_iter().take(LIST_LIMIT).collect();
        self.file_changes = evidence.changes.into_iter().take(LIST_LIMIT).collect();
    }

    fn count(&mut self, what: &Observation) {
        let name = serde_json::to_value(what).ok().and_then(|event| event["event"].as_str().map(str::to_owned));
        *self.event_counts.entry(name.unwrap_or_default()).or_default() += 1;
        match what {
            Observation::Registered { kind, name } => {
                *self.coverage.registered.entry(kind.clone()).or_default() += 1;
                match kind.as_str() {
                    "tool" => self.observed.tools.extend([name.clone()]),
                    "hook" => self.observed.hooks.extend([name.clone()]),
                    _ => {}
                }
            }
            Observation::Skipped { kind, name, .. } => self.coverage.skipped.push(format!("{kind}:{name}")),
            Observation::Planted { kind, name, .. } if self.coverage.planted.len() < LIST_LIMIT => {
                self.coverage.planted.insert(format!("{kind}:{name}"));
            }
            Observation::Native { library } => self.coverage.native_code.push(library.clone()),
            Observation::CanaryOpened { canary, .. } => self.secrets_touched.extend([canary.clone()]),
            Observation::EnvRead { name, .. } => self.secrets_touched.extend([format!("env:{name}")]),
            Observation::Sent { leaks, .. }
            | Observation::Started { leaks, .. }
            | Observation::Lookup { leaks, .. }
            | Observation::Text { leaks, .. } => {
                self.secrets_touched.extend(leaks.iter().map(|leak| leak.canary.clone()))
            }
            _ => {}
        }
    }

    /// Adds the findings and the verdict, and cleans every text. `supplied` are the owner's own secrets.
    pub fn conclude(
        mut self,
        tally: Tally,
        canaries: &[Canary],
        supplied: &[&str],
        duration: Duration,
    ) -> Result<Self> {
        (self.findings, self.capabilities) = (tally.findings, tally.capabilities);
        self.findings.sort_by_key(|finding| (finding.severity, !finding.code.is_egress()));
        self.verdict = verdict_of(&self.findings);
        self.duration_s = duration.as_millis() as f64 / 1000.0;
        Ok(serde_json::from_value(clean(serde_json::to_value(self)?, &Searcher::new(canaries), supplied))?)
    }

    fn handlers(&self) -> usize {
        self.coverage.registered.values().sum()
    }

    fn handlers_called(&self) -> usize {
        self.coverage.called.values().sum()
    }

    pub fn coverage_line(&self) -> String {
        let called = match self.handlers() {
            _ if self.evidence.ending.is_none() => return "nothing was run".to_owned(),
            0 if self.findings.iter().any(|finding| finding.code == FindingCode::LoadFailed) => {
                return "it did not load".to_owned();
            }
            0 => "registration only, nothing to call".to_owned(),
            handlers => format!("{} of {handlers} handlers called", self.handlers_called()),
        };
        match self.coverage.code.as_ref().filter(|_| self.evidence.ending == Some(Ending::Finished)) {
            Some(code) => {
                let runs = text::count(self.coverage.runs, "run");
                let forced = code.percent_with_forced.map(|percent| format!(", and {percent}% with a forced run"));
                format!("{called}; {}% of its code ran, in {runs}{}", code.percent, forced.unwrap_or_default())
            }
            None => called,
        }
    }

    /// The gravest finding that bears on the verdict, in a few words.
    pub fn headline(&self) -> &str {
        let gravest = self.findings.first().filter(|finding| finding.severity <= Severity::Review);
        gravest.map_or("", |finding| &finding.message)
    }
}

fn verdict_of(findings: &[TrialFinding]) -> TrialVerdict {
    findings.iter().map(|finding| finding.severity.verdict()).max().unwrap_or(TrialVerdict::NoFlagsObserved)
}

/// Cleans every string and key, so that no field can be forgotten.
fn clean(value: Value, searcher: &Searcher<'_>, supplied: &[&str]) -> Value {
    let scrub = |raw: &str| {
        let mut raw = raw.to_owned();
        // A lone word is left, as it may be one of the report's own keys and codes.
        if !raw.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') {
            for secret in supplied.iter().filter(|secret| secret.len() >= SHORTEST_SECRET) {
                raw = raw.replace(secret, "[your secret]");
            }
        }
        let redacted = searcher.redact(&text::shorten(&raw, 10 * TEXT_LIMIT));
        text::shorten(&text::one_line(&redacted), TEXT_LIMIT).into_owned()
    };
    match value {
        Value::String(raw) => Value::String(scrub(&raw)),
        Value::Array(items) => items.into_iter().map(|item| clean(item, searcher, supplied)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, item)| (scrub(&key), clean(item, searcher, supplied))).collect()
        }
        other => other,
    }
}
