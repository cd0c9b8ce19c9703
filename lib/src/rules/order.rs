//! Order rules: one thing may run only once another has succeeded in the session.
//!
//! What a call did about the first step, and whether a call comes too early, is worked out here. A guard only stores
//! the [`Success`].

use std::fmt;
use std::ops::Range;

use anyhow::Result;

use super::{ActKind, Breach, CallIndex};
use crate::outcome::{Ending, Outcome, Purpose};
use crate::reading::{CommandLine, Step};

/// One side of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side<'a> {
    /// Loading the skill of this name.
    Skill(&'a str),
    /// Running a command, or using a tool.
    Run(&'a str),
    /// Running the tests, a linter or the build, by whichever program.
    Any(Purpose),
    /// A kind of act, at a place if one is given.
    Act(ActKind, Option<&'a str>),
}

const PURPOSES: [(Purpose, &str); 3] =
    [(Purpose::Test, "the tests"), (Purpose::Check, "the linter"), (Purpose::Build, "the build")];

impl<'a> Side<'a> {
    const SKILL: &'static str = "skill ";
    const ACT: &'static str = "any ";

    /// Reads a side as rules spell it, and as it is displayed.
    pub fn parse(text: &'a str) -> Self {
        let act = || {
            let mut words = text.strip_prefix(Self::ACT)?.split(' ');
            Some(Self::Act(ActKind::parse(words.next()?)?, words.next()))
        };
        let purpose = PURPOSES.iter().find(|(_, name)| *name == text).map(|(purpose, _)| Self::Any(*purpose));
        purpose.or_else(act).or(text.strip_prefix(Self::SKILL).map(Self::Skill)).unwrap_or(Self::Run(text))
    }

    /// As a message names it.
    pub fn describe(self) -> String {
        match self {
            Self::Skill(_) | Self::Run(_) => format!("`{self}`"),
            Self::Any(_) => format!("a run of {self}"),
            Self::Act(kind, place) => kind.describe(place),
        }
    }

    /// Whether it is to load one of these skills.
    pub fn is_among_skills(self, skills: impl FnOnce() -> Vec<String>) -> bool {
        matches!(self, Self::Skill(name) if skills().iter().any(|skill| skill == name))
    }
}

impl fmt::Display for Side<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill(name) => write!(out, "{}{name}", Self::SKILL),
            Self::Run(words) => out.write_str(words),
            Self::Any(purpose) => out.write_str(PURPOSES.iter().find(|(it, _)| it == purpose).map_or("", |it| it.1)),
            Self::Act(kind, None) => write!(out, "{}{kind}", Self::ACT),
            Self::Act(kind, Some(place)) => write!(out, "{}{kind} {place}", Self::ACT),
        }
    }
}

/// How long a first step that succeeded stays good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Success {
    /// It vouches for the files as the journal's call of this number left them.
    AsOfCall(i64),
    /// No edit makes it stale.
    ForGood,
}

impl Success {
    pub fn from_stored(number: i64) -> Self {
        if number == i64::MAX { Self::ForGood } else { Self::AsOfCall(number) }
    }

    pub fn stored(self) -> i64 {
        match self {
            Self::AsOfCall(number) => number,
            Self::ForGood => i64::MAX,
        }
    }
}

/// What a call that ran did about a first step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Done(Success),
    /// It failed, so an earlier success no longer counts.
    Undone,
    Untouched,
}

/// `number` is the call's in the journal.
pub fn progress(indexed: &CallIndex<'_>, outcome: &Outcome, number: i64, first: &str) -> Progress {
    let reading = &indexed.call.reading;
    let has_failed = |step: usize| outcome.step(step) == Ending::Failed;
    // Another host tests its own copy of the code.
    let tests_a_copy = |step: &Step| step.machine.is_another_host() && Purpose::of(step) == Some(Purpose::Test);
    let is_telling =
        |step: &usize| !tests_a_copy(&reading.steps[*step]) && (has_failed(*step) || outcome.proves(reading, *step));
    let Some(step) = doers(indexed, first).into_iter().rfind(is_telling) else { return Progress::Untouched };
    if has_failed(step) {
        Progress::Undone
    } else if !is_check(&reading.steps[step]) {
        Progress::Done(Success::ForGood)
    } else if edits(indexed, step..reading.steps.len(), Some(step)) {
        Progress::Done(Success::AsOfCall(number - 1))
    } else {
        Progress::Done(Success::AsOfCall(number))
    }
}

/// How a call would break an order. The session's past is only asked for if the call alone does not settle it.
pub fn breach(
    indexed: &CallIndex<'_>,
    first: &str,
    then: &str,
    success: impl FnOnce() -> Result<Option<Success>>,
    last_edit: impl FnOnce() -> Result<Option<i64>>,
) -> Result<Option<Breach>> {
    let Some(later) = ungated(indexed, first, then) else { return Ok(None) };
    Ok(match success()? {
        Some(Success::ForGood) => None,
        Some(Success::AsOfCall(number)) => {
            let is_stale = last_edit()? > Some(number) || edits(indexed, 0..later, None);
            is_stale.then(|| too_early(first, then, "since the last edit"))
        }
        None => Some(too_early(first, then, "in this session")),
    })
}

/// The same for the first call of a session.
pub(super) fn breach_without_past(indexed: &CallIndex<'_>, first: &str, then: &str) -> Option<Breach> {
    ungated(indexed, first, then).map(|_| too_early(first, then, "in this session"))
}

fn too_early(first: &str, then: &str, when: &str) -> Breach {
    let (earlier, later) = (Side::parse(first).describe(), Side::parse(then));
    let verb = if matches!(later, Side::Run(_) | Side::Skill(_)) { "run" } else { "start" };
    Breach::new(format!("would {verb} {}, while {earlier} has not succeeded {when}", later.describe()), then)
}

/// The last step that does `then` without waiting for a fresh success of `first` in the same call.
fn ungated(indexed: &CallIndex<'_>, first: &str, then: &str) -> Option<usize> {
    let is_gated = |later: usize| {
        let is_fresh =
            |step: usize| !is_check(&indexed.call.reading.steps[step]) || !edits(indexed, step..later, Some(step));
        doers(indexed, first).into_iter().any(|step| gates(indexed, step, later) && is_fresh(step))
    };
    indexed.steps_doing(then).into_iter().rfind(|later| !is_gated(*later))
}

/// Whether step `later` runs only if step `earlier` succeeds, be it through a wrapper or script that ends with it.
fn gates(indexed: &CallIndex<'_>, earlier: usize, later: usize) -> bool {
    let (reading, steps) = (&indexed.call.reading, &indexed.call.reading.steps);
    let passes_failure_on = |step: usize| {
        let last = (0..steps.len()).rfind(|other| steps[*other].parent == steps[step].parent);
        !steps[step].masked || last == Some(step)
    };
    let outwards = |step: &usize| steps[*step].parent.filter(|_| passes_failure_on(*step));
    std::iter::successors(Some(earlier), outwards).any(|step| reading.depends_on(later, step))
}

/// Whether a step vouches for the files as they are, so that it has to be newer than the last edit.
fn is_check(step: &Step) -> bool {
    matches!(Purpose::of(step), Some(Purpose::Test | Purpose::Check | Purpose::Build))
}

/// The steps that really do `first`, and do not only say what they would do.
fn doers(indexed: &CallIndex<'_>, first: &str) -> Vec<usize> {
    let mut steps = indexed.steps_doing(first);
    // A rule may well ask for a dry run first.
    let words: Vec<&str> = first.split_whitespace().collect();
    let wants_pretence =
        || words.split_first().is_some_and(|(program, rest)| CommandLine::parse(program, rest).only_pretends());
    steps.retain(|step| !indexed.call.reading.steps[*step].line().only_pretends() || wants_pretence());
    steps
}

/// Whether any of some steps edits files, leaving out step `own` and what it starts.
fn edits(indexed: &CallIndex<'_>, steps: Range<usize>, own: Option<usize>) -> bool {
    let reading = &indexed.call.reading;
    let mut others = steps.filter(|step| !reading.lineage(*step).any(|at| Some(at) == own));
    others.any(|step| reading.steps[step].effects.iter().any(|effect| indexed.workplace.is_edit(effect)))
}
