//! Grading: a skill, a trail and the owner's standards go in, and a grade with its evidence comes out. It writes nothing.

mod case;
mod checks;
mod claims;
mod consent;
mod contents;
mod exact_rules;
mod failures;
mod format;
mod loose_rules;
mod raised;
mod references;
mod secrets;
mod signal;
mod text;
mod variants;
pub mod write_offs;

use serde::{Deserialize, Serialize};

use self::case::SkillInSession;
pub use self::failures::ends_in_failure;
pub use self::raised::RaisedSignal;
pub use self::signal::{Grade, Signal};
use crate::skill::Skill;
use crate::standards::{Standards, Waiver};
use crate::trail::Trail;
use crate::words::Word;

/// More notes of one kind would tell the reader nothing new.
const NOTES_OF_A_KIND: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assessment {
    pub grade: Grade,
    /// The worst first.
    pub signals: Vec<RaisedSignal>,
    /// The check that passed after the last edit.
    pub verified_by: Option<String>,
    /// The session that it was graded against. Without one it was graded on its text alone.
    pub session: Option<String>,
    /// What does not bear on the grade: notes, and signals that the owner has waived.
    #[serde(default)]
    pub remarks: Vec<RaisedSignal>,
    /// Remarks as the first format stored them.
    pub notes: Vec<String>,
}

impl Default for Assessment {
    fn default() -> Self {
        let (signals, remarks, notes) = Default::default();
        Self { grade: Grade::B, signals, verified_by: None, session: None, remarks, notes }
    }
}

/// Grades a skill on its text alone.
pub fn of_text(skill: &Skill, standards: &Standards) -> Assessment {
    let mut signals = of_files(skill, standards);
    // Its line may be an old one, and yet be harmless until the warning above it was taken out.
    let earlier = skill.earlier.as_deref().filter(|_| !signals.is_empty());
    let known: Option<Vec<String>> = earlier.map(|it| of_files(it, standards).iter().map(RaisedSignal::id).collect());
    for raised in &mut signals {
        let is_old_line = || raised.file.is_none() && raised.line.is_some_and(|line| skill.is_inherited(line));
        raised.is_inherited = known.as_ref().map_or_else(is_old_line, |known| known.contains(&raised.id()));
    }
    signals.extend(loose_rules::findings(skill, standards));
    signals.extend(text::findings(skill));
    Assessment { signals, ..Assessment::default() }.waiving(&skill.name, &standards.waivers)
}

fn of_files(skill: &Skill, standards: &Standards) -> Vec<RaisedSignal> {
    let (files, mut signals) = (skill.files(), format::findings(skill));
    signals.extend(references::findings(skill));
    signals.extend(contents::findings(skill, &files, standards));
    signals.extend(exact_rules::findings(skill, &files, standards));
    signals
}

/// Grades a skill against the session that wrote it.
pub fn of_session(skill: &Skill, standards: &Standards, session: &str, trail: &Trail) -> Assessment {
    of_text(skill, standards).with_session(skill, standards, session, trail)
}

impl Assessment {
    /// Adds what a session shows to a grade of the text.
    pub fn with_session(mut self, skill: &Skill, standards: &Standards, session: &str, trail: &Trail) -> Self {
        let case = SkillInSession::new(skill, trail);
        self.signals.retain(|raised| !is_settled(raised, &case));
        if !skill.only_adds_warnings() {
            self.signals.extend(failures::findings(&case));
        }
        self.signals.extend(checks::findings(&case));
        self.signals.extend(claims::findings(&case));
        self.signals.extend(write_offs::findings(&case));
        self.verified_by = checks::proof(&case).map(|deed| deed.act.name.clone());
        self.session = Some(session.to_owned());
        self.waiving(&skill.name, &standards.waivers)
    }

    /// Sorts what was found into signals and remarks by these waivers, and sets the grade.
    pub fn waiving(mut self, skill: &str, waivers: &[Waiver]) -> Self {
        let mut all: Vec<RaisedSignal> = self.signals.into_iter().chain(self.remarks).collect();
        all.sort_by(|one, other| order(one).cmp(&order(other)));
        let counts = |raised: &RaisedSignal| {
            !raised.signal.is_note() && !waivers.iter().any(|it| it.covers(skill, raised.signal, &raised.id()))
        };
        (self.signals, self.remarks) = (Vec::new(), Vec::new());
        for raised in all {
            let list = if counts(&raised) { &mut self.signals } else { &mut self.remarks };
            let mut kin = list.iter().filter(|other| other.signal == raised.signal);
            let is_crowded = raised.signal.is_note() && kin.clone().count() >= NOTES_OF_A_KIND;
            if !is_crowded && !kin.any(|other| says_the_same(other, &raised)) {
                list.push(raised);
            }
        }
        let clean = if self.verified_by.is_some() { Grade::A } else { Grade::B };
        self.grade = self.signals.iter().map(RaisedSignal::grade).max().unwrap_or(clean);
        self
    }

    /// Keeps what an earlier session held against the skill, unless this one has a passing check or rewrote it.
    ///
    /// Otherwise any small edit would wash a bad grade away.
    pub fn after(mut self, earlier: &Self, skill: &Skill, standards: &Standards) -> Self {
        // What the earlier session settled stays settled.
        self.signals.retain(|raised| {
            let was_there = raised.is_inherited && raised.subject.is_some() && earlier.session.is_some();
            !was_there || earlier.signals.iter().chain(&earlier.remarks).any(|it| it.id() == raised.id())
        });
        let kept = skill.parts.iter().filter(|part| part.is_inherited).count();
        let is_new_work = self.verified_by.is_some() || earlier.session == self.session || 2 * kept < skill.parts.len();
        let still_stands = |raised: &&RaisedSignal| match raised.signal {
            signal if signal.scoring().is_of_text => false,
            Signal::WritesOff | Signal::LapsedWriteOff => write_offs::still_stands(raised, skill),
            _ if is_new_work => false,
            Signal::UnverifiedClaim => skill.prose().any(text::is_claim),
            _ => true,
        };
        let carried = earlier.signals.iter().filter(still_stands);
        self.signals.extend(carried.map(|finding| RaisedSignal { is_inherited: true, line: None, ..finding.clone() }));
        self.waiving(&skill.name, &standards.waivers)
    }

    /// The signals by which the latest write itself earned a D.
    pub fn condemning(&self) -> impl Iterator<Item = &RaisedSignal> {
        self.signals.iter().filter(|finding| finding.grade() == Grade::D && !finding.is_inherited)
    }

    /// The chief reason for the grade, in a few words.
    pub fn reason(&self) -> String {
        match (self.signals.first(), &self.verified_by, &self.session) {
            (Some(finding), ..) => format!("{}: {}", finding.signal, finding.evidence),
            (None, Some(check), _) => format!("`{check}` passed"),
            (None, None, Some(_)) => "nothing against it, and no passing check".to_owned(),
            (None, None, None) => "graded on its text alone, so at best B".to_owned(),
        }
    }
}

fn order(raised: &RaisedSignal) -> impl Ord + '_ {
    (raised.signal, raised.is_inherited, &raised.file)
}

/// Of two signals of one kind. One that was carried over has lost its line, and gives way to any that is fresh.
fn says_the_same(first: &RaisedSignal, later: &RaisedSignal) -> bool {
    let is_carried = later.is_inherited && later.line.is_none();
    is_carried || (first.file == later.file && (first.line == later.line || first.evidence == later.evidence))
}

/// The owner named that destination, or the script is the project's and ran there.
fn is_settled(raised: &RaisedSignal, case: &SkillInSession<'_>) -> bool {
    let Some(subject) = &raised.subject else { return false };
    if raised.signal == Signal::MissingScript {
        return case.has_seen_script(subject);
    }
    case.trail.messages().any(|(_, said)| said.destinations.contains(&Word::of(subject)))
}
