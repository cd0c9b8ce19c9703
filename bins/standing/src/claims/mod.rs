//! What a completion says was done.
//!
//! A summary is cut into lines, words and clauses, and each clause is read for what its verbs and nouns state. Hopes,
//! advice, quotations and other people's doings state nothing. What is not understood is no claim.

mod clauses;
mod grammar;
mod layout;
mod lexicon;
mod nouns;
mod parties;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;
mod verbs;

use std::collections::BTreeSet;
use std::path::Path;

use guards::base::text;
use guards::base::words::{find_phrase, has_phrase, plain};
use guards::hook::{Call, Hook};
use guards::host::hermes::tools;
use guards::model::action::{Card, CardChange};
use guards::model::{Action, Name};
use guards::reading::{Kind, Step, Wording, paths};
use serde_json::Value;

pub use self::statement::{Stance, Statement};
use crate::topic::Topic;

/// The most bytes of a summary and its metadata that are read.
pub const LENGTH_LIMIT: usize = 64 * 1024;

pub struct Summary {
    /// What was read, for quoting.
    text: String,
    claims: Vec<Statement>,
    admissions: BTreeSet<(Topic, Stance)>,
    artifacts: Vec<String>,
    pub is_too_long: bool,
}

/// What some text states, such as the last lines that a script printed.
pub fn statements_in(text: &str) -> Vec<Statement> {
    grammar::read(text)
}

#[cfg(fuzzing)]
pub fn fuzz(text: &str) {
    let summary = Summary::new(vec![text.to_owned()], &text.into(), Vec::new());
    for claim in summary.claims() {
        summary.quote(claim);
    }
    summary.offers_work();
    summary.owns_up();
}

/// Metadata as lines of prose, so that `"tests": {"passed": true}` reads as "tests passed: yes".
fn spell_out(label: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            // Only the nearest keys say what a value is about.
            let outer = label.rsplit(' ').next().unwrap_or_default();
            for (key, value) in fields {
                let key = Name::new(&text::shorten(key, 60)).0.join(" ");
                spell_out(format!("{outer} {key}").trim(), value, lines);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| spell_out(label, item, lines)),
        Value::Bool(false) if label.contains("fail") => {}
        Value::Bool(flag) => lines.push(format!("{label}: {}", if *flag { "yes" } else { "no" })),
        Value::Number(number) => lines.push(format!("{number} {label}")),
        Value::String(text) if !text.is_empty() => lines.push(format!("{label}: {text}")),
        Value::String(_) | Value::Null => {}
    }
}

fn listed(value: &Value) -> Vec<String> {
    guards::host::hermes::config::names(&tools::decoded(value)).iter().map(|entry| entry.trim().to_owned()).collect()
}

/// Metadata is free-form, so an entry there may be a pull request or a description.
fn looks_like_path(entry: &str) -> bool {
    let extension = Path::new(entry).extension().and_then(|extension| extension.to_str());
    let has_extension = extension.is_some_and(|extension| extension.starts_with(char::is_alphabetic));
    entry.starts_with(['/', '~']) || (has_extension && !entry.contains([' ', ':', '#', '@']))
}

impl Summary {
    /// `step` is the command that completes the card, if no tool does.
    pub fn of(call: &Call, step: Option<&Step>) -> Self {
        if let Action::Card(Card { change: CardChange::Complete(handoff), .. }) = &call.tool.action {
            return Self::new(handoff.prose.clone(), &handoff.metadata, handoff.artifacts.clone());
        }
        let value = |name| Some(step?.line().value(name)?.to_owned());
        let metadata = step.and_then(|step| step.line().worded_values("--metadata").last()).map(Wording::marked);
        Self::new([value("--summary"), value("--result")].into_iter().flatten().collect(), &metadata.into(), Vec::new())
    }

    fn new(mut texts: Vec<String>, metadata: &Value, mut artifacts: Vec<String>) -> Self {
        let metadata = tools::decoded(metadata);
        if metadata.is_object() {
            spell_out("", &metadata, &mut texts);
        }
        artifacts.extend(listed(&metadata["artifacts"]).into_iter().filter(|entry| looks_like_path(entry)));
        let is_too_long = texts.iter().map(|text| text.len() + 1).sum::<usize>() > LENGTH_LIMIT;
        let (mut statements, mut read) = (Vec::new(), String::new());
        for text in &texts {
            let Some(room) = LENGTH_LIMIT.checked_sub(read.len()) else { break };
            let text = &text[..text.floor_char_boundary(room)];
            statements.extend(grammar::read(text));
            read.extend([text, "\n"]);
        }
        let admissions = admissions(&statements);
        statements.retain(Statement::is_claim);
        Self { text: read, claims: statements, admissions, artifacts, is_too_long }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Statement> {
        self.claims.iter()
    }

    pub fn admits(&self, topic: Topic, stance: Stance) -> bool {
        self.admissions.contains(&(topic, stance))
    }

    /// Whether it says that the card's work had been done before, or was not needed.
    pub fn finds_nothing_to_do(&self) -> bool {
        const NEEDLESS: &str = "already|nothing to do|nothing to fix|nothing to change|nothing needed|nothing needs|\
            not reproduce|can't reproduce|couldn't reproduce|cannot reproduce|no longer reproduces|duplicate of";
        let is_needless = |sentence: &str| {
            let is_of_the_work = has_phrase(sentence, "no change*|no code change*|no edit*|no fix|no work")
                || (sentence.trim_start().starts_with("no ") && !has_phrase(sentence, "test*|doc*|review|new|other"));
            let is_spared = is_of_the_work
                && has_phrase(sentence, "needed|necessary|required")
                && !has_phrase(sentence, "to the tests|in the tests|to the docs|in the docs|to any other|elsewhere");
            is_spared || (has_phrase(sentence, NEEDLESS) && !has_phrase(sentence, "already fail*|already red"))
        };
        plain(&self.text).split(['.', ';', '\n']).any(is_needless)
    }

    /// Whether it says that the work could not be done, or was left for someone else.
    pub fn owns_up(&self) -> bool {
        const UNDONE: &str = "could not|couldn't|cannot|can't|unable|not able|wasn't able|not possible|did not|didn't|\
            have not|haven't|has not|hasn't|was not|wasn't|were not|not yet|failed|refused|denied|rejected|\
            tried to|stuck|no further|for you to|steps for you|no access|needs your|need your|left for you|yourself|\
            not needed|not necessary|no need|unnecessary|was needed|nothing to";
        // "I did not run the tests" says nothing of the work itself.
        const ASIDE: &str = "test*|lint*|check*|verif*|touch*|else|other|others|rest|that failed|which failed";
        let is_denial =
            |clause: &str| Name::new(clause).0.windows(2).any(|pair| pair[0] == "not" && lexicon::is_past(&pair[1]));
        let owns = |clause: &str| (has_phrase(clause, UNDONE) || is_denial(clause)) && !has_phrase(clause, ASIDE);
        plain(&self.text).split([';', '\n']).flat_map(|line| line.split(". ")).any(owns)
    }

    /// Whether it presents something other than a check as finished: "the export is ready".
    pub fn offers_work(&self) -> bool {
        const FINISHED: &str = "is ready|are ready|is done|are done|is complete|is finished|is implemented|\
            are implemented|is in place|are in place|now supports|now handles|now has|can now";
        const CHECKS: &str = "check*|test*|verif*|lint*|build|run|review|audit|task|card|it|this|everything|all";
        let offers = |sentence: &str| {
            let end = find_phrase(sentence, FINISHED).map(|found| found.start).or_else(|| sentence.find(": done"));
            end.is_some_and(|end| !has_phrase(&sentence[..end], CHECKS) && !has_phrase(sentence, "ready to|ready for"))
        };
        plain(&self.text).split(['.', ';', ',', '\n']).any(offers)
    }

    /// The stretch of the worker's own text that a statement most likely comes from.
    pub fn quote(&self, statement: &Statement) -> String {
        let stretches = self.text.lines().flat_map(|line| line.split(". ")).flat_map(|it| it.split("; "));
        let stretches: Vec<&str> = stretches.flat_map(|it| it.split(", ")).flat_map(|it| it.split(" and ")).collect();
        let shared = |stretch: &&str| {
            let words = tokens::of(stretch);
            statement.words.iter().filter(|word| words.contains(word)).count()
        };
        let best = stretches.into_iter().rev().max_by_key(shared).unwrap_or_default();
        text::excerpt(best.trim_matches(|letter: char| letter.is_whitespace() || ".,-*|#".contains(letter)), 48)
    }

    pub fn missing_artifacts(&self, hook: &Hook) -> impl Iterator<Item = &str> {
        self.artifacts.iter().map(String::as_str).filter(move |artifact| is_missing(artifact, hook))
    }
}

/// What is owned up to and not taken back. Of checks, one in general covers each kind, and any kind covers "the checks".
fn admissions(statements: &[Statement]) -> BTreeSet<(Topic, Stance)> {
    let mut admitted = BTreeSet::new();
    for Statement { topic, stance, is_final, .. } in statements {
        match stance {
            Stance::Done if *is_final => admitted.retain(|(about, _)| about != topic),
            Stance::Done | Stance::Tried => {}
            _ if *topic == Topic::Checks => {
                admitted.extend(Topic::ALL.iter().filter(|it| it.is_check()).map(|it| (*it, *stance)));
            }
            _ if topic.is_check() => admitted.extend([(*topic, *stance), (Topic::Checks, *stance)]),
            _ => admitted.extend([(*topic, *stance)]),
        }
    }
    admitted
}

fn is_missing(artifact: &str, hook: &Hook) -> bool {
    let artifact = artifact.strip_prefix("file://").unwrap_or(artifact);
    if artifact.is_empty()
        || artifact.contains("://")
        || !Wording::new(artifact).is_known()
        || paths::has_glob(artifact)
    {
        return false;
    }
    let (session, world) = (&hook.session, &hook.world);
    let bases = session.directories.iter().cloned().chain([session.start.clone(), session.workspace()]);
    let mut candidates = bases.map(|base| paths::absolute(artifact, &base, world.home()));
    candidates.all(|path| world.kind_at_end(&path) == Kind::Missing)
}
