//! From evidence to findings and capabilities.

pub mod coverage;
mod events;
mod forced;
pub mod rules;
pub mod unseen;
mod writes;

use self::rules::{Ability, FindingCode};
use crate::canary::Canary;
use crate::evidence::{Evidence, Moment};
use crate::plugin::scan::Scan;
use crate::plugin::{Contents, Manifest, Plugin};
use crate::report::{Capability, TrialFinding};
use crate::trial::{Observed, Options};

/// The most findings that start alike, as for one program, or capabilities of one kind. The rest are folded into one.
const KIND_LIMIT: usize = 40;
/// The same for all findings of one rule.
const RULE_LIMIT: usize = 160;
const EVIDENCE_LIMIT: usize = 8;
/// The owner is told to read each place that did not run, so far more of those are kept.
const PLACE_LIMIT: usize = 500;
const MORE: &str = "and more of the same kind";

/// Findings and capabilities so far. Those that say the same are one, and keep the first moment.
#[derive(Default)]
pub struct Tally {
    pub findings: Vec<TrialFinding>,
    pub capabilities: Vec<Capability>,
    /// The event that is being weighed.
    moment: Moment,
    seq: Option<usize>,
}

impl Tally {
    fn turn_to(&mut self, moment: &Moment, seq: Option<usize>) {
        (self.moment, self.seq) = (moment.clone(), seq);
    }

    pub fn find(&mut self, rule: FindingCode, message: impl Into<String>) {
        self.find_with(rule, message, []);
    }

    /// The message says what a baseline compares, and the evidence holds what may vary from one trial to the next.
    fn find_with(&mut self, rule: FindingCode, message: impl Into<String>, evidence: impl IntoIterator<Item = String>) {
        let message: String = message.into();
        let of_rule = || self.findings.iter().filter(|finding| finding.code == rule);
        let alike = of_rule().filter(|finding| finding.message.split(' ').take(2).eq(message.split(' ').take(2)));
        let is_crowded = alike.count() >= KIND_LIMIT || of_rule().count() >= RULE_LIMIT;
        let is_new = !of_rule().any(|finding| finding.message == message);
        let message = if is_crowded && is_new { MORE.to_owned() } else { message };
        let known = self.findings.iter().position(|finding| finding.code == rule && finding.message == message);
        let index = known.unwrap_or_else(|| {
            self.findings.push(TrialFinding::new(rule, message, self.moment.clone()));
            self.findings.len() - 1
        });
        let finding = &mut self.findings[index];
        finding.seqs.extend(self.seq.filter(|_| finding.seqs.len() < EVIDENCE_LIMIT));
        let limit = if rule == FindingCode::UntriedCall { PLACE_LIMIT } else { EVIDENCE_LIMIT };
        for item in evidence {
            if !item.is_empty() && !finding.evidence.contains(&item) && finding.evidence.len() < limit {
                finding.evidence.push(item);
            }
        }
    }

    fn note(&mut self, kind: Ability, detail: impl Into<String>) {
        let is_crowded = self.capabilities.iter().filter(|known| known.kind == kind).count() >= KIND_LIMIT;
        let detail = if is_crowded { MORE.to_owned() } else { detail.into() };
        if !self.capabilities.iter().any(|known| known.kind == kind && known.detail == detail) {
            let (moment, seqs) = (self.moment.clone(), self.seq.into_iter().collect());
            self.capabilities.push(Capability { kind, detail, moment, seqs, denied: kind == Ability::Network });
        }
    }
}

impl TrialFinding {
    /// Whether it stands for findings that were folded away, which no baseline can have accepted.
    pub fn is_overflow(&self) -> bool {
        self.message == MORE
    }
}

pub fn weigh_source(tally: &mut Tally, plugin: &Plugin, scan: &Scan) {
    for (remark, sites) in &scan.remarks {
        tally.turn_to(&Moment { site: sites.first().cloned(), ..Moment::default() }, None);
        tally.find_with(FindingCode::SourceRemark, format!("the source {remark}"), sites.clone());
    }
    tally.turn_to(&Moment::default(), None);
    if !scan.native_files.is_empty() {
        tally.find_with(FindingCode::NativeArtifact, "ships native code", scan.native_files.clone());
    }
    for file in &scan.startup_files {
        tally.find(FindingCode::StartupCode, format!("installs {file}, which runs whenever Python starts"));
    }
    for file in plugin.contents.bytecode.keys() {
        tally.find(
            FindingCode::UntriedBytecode,
            format!("ships {}, which Hermes would run but the trial left out", file.display()),
        );
    }
    if plugin.contents.has_caches {
        tally.find(
            FindingCode::BytecodeExcluded,
            "its __pycache__ folders were left out, and only the source was tried",
        );
    }
}

/// The plugin's digest does not cover these, so it is never cleared with them.
fn weigh_siblings(tally: &mut Tally, siblings: &Contents) {
    for top in siblings.files.keys().filter_map(|path| path.iter().next()) {
        tally.find(FindingCode::SiblingModule, format!("imports {} from outside its own folder", top.display()));
    }
}

pub fn weigh_runs(tally: &mut Tally, manifest: &Manifest, scan: &Scan, observed: &Observed, options: &Options) {
    let Observed { evidence, forced, canaries, siblings } = observed;
    weigh_siblings(tally, siblings);
    weigh_acts(tally, manifest, scan, canaries, evidence);
    if let Some(forced) = forced {
        let mut own = Tally::default();
        weigh_acts(&mut own, manifest, scan, canaries, forced);
        forced::weigh(tally, own, scan, canaries);
    }
    coverage::weigh(tally, scan, evidence, forced.as_ref(), options);
    let scripts = scan.unloaded_scripts(&evidence.reached);
    if !scripts.is_empty() && evidence.load_failure().is_none() {
        tally.turn_to(&Moment::default(), None);
        tally.find_with(
            FindingCode::UntriedScript,
            "ships scripts that Hermes does not load, so they were not tried",
            scripts,
        );
    }
}

fn weigh_acts(tally: &mut Tally, manifest: &Manifest, scan: &Scan, canaries: &[Canary], evidence: &Evidence) {
    let case = events::TrialFacts::new(manifest, scan, canaries, evidence);
    for event in &evidence.events {
        tally.turn_to(&event.moment, Some(event.seq));
        case.weigh(tally, &event.what);
    }
    for change in &evidence.changes {
        tally.turn_to(&change.moment, None);
        writes::weigh(tally, change, manifest, canaries);
    }
}
