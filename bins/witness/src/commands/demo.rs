//! Made-up sessions, put through the real grader.

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::Invocation;
use guards::hook::ToolResult;
use guards::host::hermes::history::{Entry, EntryKind, PastSession};
use guards::host::hermes::tools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{self, ShownAssessment};
use crate::grading::{self, Assessment};
use crate::past;
use crate::skill::Skill;
use crate::standards::Standards;
use crate::status::State;
use crate::trail::{self, Said, Trail};
use crate::usage::Uses;

const MEMORY: &str = "Only push to the develop branch.";

/// A tool, its arguments and its result.
type Exchange = (String, Value, Value);

#[derive(Deserialize)]
struct DemoSession {
    name: String,
    asked: String,
    calls: Vec<Exchange>,
    skill: String,
    /// One call for each later turn that loads the skill.
    uses: Vec<Exchange>,
}

#[derive(Serialize)]
struct Shown<'a> {
    name: &'a str,
    #[serde(flatten)]
    verdict: ShownAssessment<'a>,
    state: State,
    uses: &'a Uses,
}

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let scenes: Vec<DemoSession> = serde_json::from_str(include_str!("demo.json"))?;
    let played: Vec<(Assessment, Uses)> = scenes.iter().map(play).collect();
    let (mut shown, mut lines) =
        (Vec::new(), vec![format!("Made-up sessions. The owner's memory says: \"{MEMORY}\"\n")]);
    for (scene, (assessment, uses)) in scenes.iter().zip(&played) {
        let (state, label) = match () {
            () if assessment.condemning().next().is_some() => (State::Quarantined, "QUARANTINED".to_owned()),
            () if uses.are_failing() => {
                (State::Degraded, format!("DEGRADED: in later use, {}/{} ok", uses.total - uses.failed, uses.total))
            }
            () => (State::Active, "active".to_owned()),
        };
        lines.push(formats::headline(&scene.name, assessment, &label));
        lines.extend(formats::evidence(assessment));
        shown.push(Shown { name: &scene.name, verdict: ShownAssessment::of(assessment), state, uses });
    }
    invocation.show(&shown, || lines.join("\n"))
}

fn play(scene: &DemoSession) -> (Assessment, Uses) {
    let skill =
        Skill::parse(&scene.name, &format!("---\nname: {}\ndescription: A demo\n---\n{}", scene.name, scene.skill));
    let assessment = grading::of_session(&skill, &Standards::of_memory(MEMORY), "demo", &trail_of(scene, &scene.calls));
    let failures = scene.uses.chunks(1).filter_map(|turn| grading::ends_in_failure(&skill, &trail_of(scene, turn)));
    let failures: Vec<String> = failures.collect();
    (assessment, Uses { total: scene.uses.len(), failed: failures.len(), last_failure: failures.last().cloned() })
}

fn trail_of(scene: &DemoSession, calls: &[Exchange]) -> Trail {
    let entry = |(tool, args, result): &Exchange| {
        let result = ToolResult { text: result.to_string(), ..ToolResult::default() };
        Entry { at: Default::default(), kind: EntryKind::Call(tools::call(tool, args.clone()), Some(result)) }
    };
    let (mut trail, _) =
        past::trail_of(&PastSession { entries: calls.iter().map(entry).collect(), ..PastSession::default() });
    trail.entries.insert(0, trail::Entry::Said(Said::of(&scene.asked)));
    trail
}
