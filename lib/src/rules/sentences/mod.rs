//! Finding rules in what an owner wrote.
//!
//! A message is cut down to the owner's own sentences (`prose`), each sentence into normalised words (`tokens`), and
//! every clause is tried against a small grammar:
//!
//! ```text
//! clause      = prohibition | approval | order | keeping | status        clauses.rs
//! prohibition = negation actions [condition]     "never push without running pytest"
//! approval    = ask "before" actions             "check with me before editing infra/"
//! order       = action "before" actions          "always run tox before you push"
//! keeping     = "leave" things "alone"           "treat vendor/ as read-only"         states.rs
//! status      = (actions | things) predicate     "deleting from ~/Music is forbidden"
//! limit       = negation actions, with a count and a span                caps.rs
//! actions     = verbs things | command | tool | act                      actions.rs, acts.rs
//! things      = path | everyday name             "my photos", "the nas"  things.rs, belongings.rs
//! ```
//!
//! A clause that fits none of these may still be made of nothing but a rule's words (`scrambled`).
//! What surrounds a clause decides whether it is a rule at all (`stance`): questions, reports and one-offs are not.
//! An order that makes no exact rule is given the command that comes `nearest`.

mod actions;
mod acts;
mod belongings;
mod caps;
mod clauses;
mod documents;
mod lexicon;
mod nearest;
mod negation;
mod prose;
mod sayings;
mod scrambled;
mod stance;
mod states;
mod surroundings;
#[cfg(test)]
mod tests;
mod things;
mod tokens;

use std::path::Path;

use self::clauses::Clause;
pub use self::documents::find_in_document;
pub use self::prose::sentences;
use self::stance::Stance;
use self::surroundings::Surroundings;
use self::things::Setting;
use self::tokens::{Cursor, Token};
use super::act::Machines;
use super::{Constraint, fix_path};

/// Rules are looked for in this much of a message, and in sentences of at most this many words.
const MESSAGE_LIMIT: usize = 64 * 1024;
const SENTENCE_LIMIT: usize = 150;

/// The search ends once this many orders were found, repeats included.
const FINDING_LIMIT: usize = 100;

/// How many words back "it" may point.
const MEMORY: usize = 30;

/// What owners call a host's tools, and their machines.
pub struct ToolWords {
    /// Everyday names, with `|` between them, and the name or glob that they stand for.
    pub everyday: &'static [(&'static str, &'static str)],
    /// What owners say is done with a tool, and the tool: "search the web".
    pub doings: &'static [(&'static str, &'static str)],
    /// Words that, before "tools", mean all whose names start with them.
    pub families: &'static [&'static str],
    pub machines: Machines,
    pub is_built_in: fn(&str) -> bool,
    /// Whether a word can be nothing but a tool's name.
    pub is_unmistakable: fn(&str) -> bool,
}

/// A standing order in a message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatedRule {
    /// The sentence, word for word.
    pub words: String,
    /// `None` for an order that maps to no exact rule.
    pub constraint: Option<Constraint>,
    /// The owner wants to be asked, and has not ruled it out.
    pub asks: bool,
    /// It was said of the project at hand.
    pub is_for_project: bool,
    /// For a limit, what is counted and how much of it is allowed, such as "10/day". It has no `constraint`.
    pub limit: Option<(Constraint, String)>,
    /// For an order with neither, the words after `promise add` that would come nearest.
    pub nearest: Option<String>,
}

/// Who "I" is in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Owner,
    /// The agent, as in its `SOUL.md`.
    Agent,
}

/// The standing orders in a message. Relative paths are fixed against `directory`.
pub fn find(message: &str, directory: &Path, home: &Path, tools: &ToolWords) -> Vec<StatedRule> {
    let around = Surroundings::new(directory, home, tools);
    search(message, &Setting { directory, home, tools, around: &around, earlier: &[], is_written: false }, Voice::Owner)
}

/// The same for a chat message, in which a pasted plan or document gives no orders.
pub fn find_in_chat(message: &str, directory: &Path, home: &Path, tools: &ToolWords) -> Vec<StatedRule> {
    find(&prose::without_documents(&message[..message.floor_char_boundary(MESSAGE_LIMIT)]), directory, home, tools)
}

fn search(message: &str, setting: &Setting<'_>, voice: Voice) -> Vec<StatedRule> {
    let mut findings: Vec<StatedRule> = Vec::new();
    let mut earlier: Vec<Token> = Vec::new();
    // Where the findings of the sentence before begin.
    let mut previous = 0;
    let mut seen = 0;
    let sentences = prose::sentences(&message[..message.floor_char_boundary(MESSAGE_LIMIT)]);
    for (at, sentence) in sentences.iter().enumerate() {
        let mut tokens = tokens::split(sentence.text);
        tokens.extend(sentences.get(at + 1).into_iter().flat_map(|next| stance::stress(next.text)));
        if voice == Voice::Agent {
            tokens::address_the_speaker(&mut tokens);
        }
        if tokens.len() > SENTENCE_LIMIT {
            continue;
        }
        let setting = Setting { earlier: &earlier, ..*setting };
        let mut found = in_sentence(sentence.text, &tokens, &setting);
        if let Some(heading) = sentence.heading.filter(|_| found.iter().all(|found| found.constraint.is_none())) {
            let whole = format!("{heading} {}", sentence.text);
            let joined = in_sentence(&whole, &tokens::split(&whole), &Setting { earlier: &[], ..setting });
            if joined.iter().any(|found| found.constraint.is_some()) {
                findings.retain(|found| found.constraint.is_some() || found.words != heading);
                found = joined;
            }
        }
        let is_here = |text| Cursor::new(&tokens::split(text)).sentence_has(lexicon::HERE);
        if !found.is_empty() && (is_here(sentence.text) || sentence.heading.is_some_and(is_here)) {
            found.iter_mut().for_each(|finding| finding.is_for_project = true);
        }
        if stance::takes_back(&tokens) {
            findings.truncate(previous);
        } else if found.is_empty() && stance::only_says_to_ask(Cursor::new(&tokens)) {
            findings.iter_mut().skip(previous).for_each(|finding| finding.asks = true);
        }
        previous = findings.len();
        seen += found.len();
        found.into_iter().for_each(|finding| merge(&mut findings, finding));
        if seen >= FINDING_LIMIT {
            break;
        }
        earlier.extend(tokens);
        earlier.drain(..earlier.len().saturating_sub(MEMORY));
    }
    findings
}

fn in_sentence(text: &str, tokens: &[Token], setting: &Setting<'_>) -> Vec<StatedRule> {
    let mut found: Vec<StatedRule> = Vec::new();
    let mut unread = 0;
    for start in Cursor::new(tokens).onwards().filter(Cursor::starts_clause) {
        if start.at < unread {
            continue;
        }
        let Some(clause) = clauses::parse(start, setting) else {
            if stance::only_says_to_ask(start) {
                found.last_mut().into_iter().for_each(|finding| finding.asks = true);
            }
            continue;
        };
        unread = clause.end.at;
        let stance = stance::of(start, &clause, setting);
        let Clause { constraints, asks, max, .. } = clause;
        let stated = StatedRule { words: text.to_owned(), asks, ..StatedRule::default() };
        match (stance, max) {
            (Stance::Rule, None) => found.extend(constraints.into_iter().map(|constraint| StatedRule {
                constraint: Some(located(constraint, text, setting)),
                ..stated.clone()
            })),
            (Stance::Rule, Some(max)) => found.extend(
                constraints
                    .into_iter()
                    .map(|counted| StatedRule { limit: Some((counted, max.clone())), ..stated.clone() }),
            ),
            (Stance::Inexact, _) => {
                let nearest =
                    constraints.first().map(|it| setting.nearest_to(it)).or_else(|| setting.nearest(start, asks));
                found.push(StatedRule { nearest, ..stated });
            }
            (Stance::NoRule, _) => {}
        }
    }
    if found.iter().any(|finding| finding.constraint.is_some()) {
        found.retain(|finding| finding.constraint.is_some() || finding.limit.is_some() || finding.nearest.is_some());
    }
    found
}

/// A bare name that is not in the working folder means the file or folder of that name, wherever it is.
fn located(constraint: Constraint, sentence: &str, setting: &Setting<'_>) -> Constraint {
    let Constraint::Path { target, forbids } = &constraint else { return constraint };
    let name = Path::new(target).strip_prefix(setting.directory).ok().and_then(Path::to_str);
    let is_bare = |name: &&str| !name.contains(['/', '*']) && !sentence.contains(&format!("/{name}"));
    let Some(name) = name.filter(is_bare).filter(|name| !setting.has(name)) else { return constraint };
    let path = match &setting.around.elsewhere(name)[..] {
        [only] => only.display().to_string(),
        [first, ..] if first.starts_with(setting.directory) => format!("./**/{name}"),
        _ => return constraint,
    };
    Constraint::Path { target: fix_path(&path, setting.directory, setting.home), forbids: *forbids }
}

/// Adds a finding, unless it says again what another does. Of two about one path, the wider stays.
fn merge(findings: &mut Vec<StatedRule>, new: StatedRule) {
    for old in findings.iter_mut() {
        match (&old.constraint, &new.constraint) {
            (None, None) if old.words == new.words && old.limit == new.limit => return,
            (Some(one), Some(other)) if one == other => return old.asks |= new.asks,
            (Some(Constraint::Path { target, forbids }), Some(Constraint::Path { target: other, forbids: wider }))
                if target == other && old.asks == new.asks =>
            {
                if wider > forbids {
                    *old = new;
                }
                return;
            }
            _ => {}
        }
    }
    findings.push(new);
}
