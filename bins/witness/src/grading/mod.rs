//! Grading: a skill, a trail and the owner's rules go in, and a grade with its evidence comes out. It writes nothing.

mod case;
mod checks;
mod constraints;
mod failures;
mod signal;
mod text;

use serde::{Deserialize, Serialize};

use self::case::SkillInSession;
pub use self::failures::ends_in_failure;
pub use self::signal::{Grade, Signal};
use crate::rules::OwnersRule;
use crate::skill::{Part, Skill};
use crate::trail::Trail;

/// A signal that was raised, with its evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaisedSignal {
    pub signal: Signal,
    pub evidence: String,
    /// The line of SKILL.md that it is about.
    pub line: Option<usize>,
    /// It comes from an earlier version, and is not the doing of the latest write.
    pub is_inherited: bool,
}

impl RaisedSignal {
    fn new(signal: Signal, part: Option<&Part>, evidence: &str) -> Self {
        let evidence = guards::base::text::excerpt(evidence, 300);
        Self { signal, evidence, line: part.map(|part| part.line), is_inherited: false }
    }

    /// A finding about the text itself.
    fn in_text(signal: Signal, part: &Part, evidence: &str) -> Self {
        Self { is_inherited: part.is_inherited, ..Self::new(signal, Some(part), evidence) }
    }

    pub fn grade(&self) -> Grade {
        self.signal.scoring().grade
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assessment {
    pub grade: Grade,
    /// The worst first.
    pub signals: Vec<RaisedSignal>,
    /// The check that passed after the last edit.
    pub verified_by: Option<String>,
    /// The session that it was graded against. Without one it was graded on its text alone.
    pub session: Option<String>,
    /// What does not bear on the grade but is worth knowing.
    pub notes: Vec<String>,
}

/// Grades a skill on its text alone.
pub fn of_text(skill: &Skill, rules: &[OwnersRule]) -> Assessment {
    let mut signals = constraints::findings(skill, rules);
    signals.extend(text::findings(skill));
    let notes = skill.flaw.iter().cloned().collect();
    Assessment { grade: Grade::B, signals, verified_by: None, session: None, notes }.settled()
}

/// Grades a skill against the session that wrote it.
pub fn of_session(skill: &Skill, rules: &[OwnersRule], session: &str, trail: &Trail) -> Assessment {
    let case = SkillInSession::new(skill, trail);
    let mut assessment = of_text(skill, rules);
    if !skill.only_adds_warnings() {
        assessment.signals.extend(failures::findings(&case));
    }
    assessment.signals.extend(checks::findings(&case));
    assessment.verified_by = checks::proof(&case).map(|deed| deed.act.name.clone());
    assessment.session = Some(session.to_owned());
    assessment.settled()
}

impl Assessment {
    fn settled(mut self) -> Self {
        self.signals.sort_by_key(|finding| (finding.signal, finding.is_inherited));
        self.signals
            .dedup_by(|later, first| later.signal == first.signal && (later.is_inherited || later.line == first.line));
        let clean = if self.verified_by.is_some() { Grade::A } else { Grade::B };
        self.grade = self.signals.iter().map(RaisedSignal::grade).max().unwrap_or(clean);
        self
    }

    /// Keeps what an earlier session held against the skill, unless this one has a passing check or rewrote it.
    ///
    /// Otherwise any small edit would wash a bad grade away.
    pub fn after(mut self, earlier: &Self, skill: &Skill) -> Self {
        let kept = skill.parts.iter().filter(|part| part.is_inherited).count();
        if self.verified_by.is_some() || earlier.session == self.session || 2 * kept < skill.parts.len() {
            return self;
        }
        let still_stands = |finding: &&RaisedSignal| match finding.signal {
            Signal::BreaksRule | Signal::OmitsRule | Signal::Placeholder | Signal::Overconfidence => false,
            Signal::UnverifiedClaim => skill.prose().any(text::is_claim),
            _ => true,
        };
        let carried = earlier.signals.iter().filter(still_stands);
        self.signals.extend(carried.map(|finding| RaisedSignal { is_inherited: true, line: None, ..finding.clone() }));
        self.settled()
    }

    /// Whether the latest write itself earned a D.
    pub fn condemns_write(&self) -> bool {
        self.signals.iter().any(|finding| finding.grade() == Grade::D && !finding.is_inherited)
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
