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
//! actions     = verbs things | command | tool                            actions.rs, things.rs
//! ```
//!
//! A clause that fits none of these may still be made of nothing but a rule's words (`scrambled`).
//! What surrounds a clause decides whether it is a rule at all (`stance`): questions, reports and one-offs are not.

mod actions;
mod clauses;
mod lexicon;
mod negation;
mod prose;
mod scrambled;
mod stance;
mod states;
#[cfg(test)]
mod tests;
mod things;
mod tokens;

use std::path::Path;

use self::clauses::Clause;
pub use self::prose::sentences;
use self::stance::Stance;
use self::things::Setting;
use self::tokens::{Cursor, Token};
use super::Constraint;

/// Rules are looked for in this much of a message, and in sentences of at most this many words.
const MESSAGE_LIMIT: usize = 64 * 1024;
const SENTENCE_LIMIT: usize = 150;

/// The search ends once this many orders were found, repeats included.
const FINDING_LIMIT: usize = 100;

/// How many words back "it" may point.
const MEMORY: usize = 30;

/// What owners call a host's tools.
pub struct ToolWords {
    /// Everyday names, with `|` between them, and the name or glob that they stand for.
    pub everyday: &'static [(&'static str, &'static str)],
    /// Words that, before "tools", mean all whose names start with them.
    pub families: &'static [&'static str],
    /// The tool that sends messages.
    pub messaging: &'static str,
    pub is_built_in: fn(&str) -> bool,
    /// Whether a word can be nothing but a tool's name.
    pub is_unmistakable: fn(&str) -> bool,
}

/// A standing order in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatedRule {
    /// The sentence, word for word.
    pub words: String,
    /// `None` for an order that maps to no exact rule.
    pub constraint: Option<Constraint>,
    /// The owner wants to be asked, and has not ruled it out.
    pub asks: bool,
}

/// The standing orders in a message. Relative paths are fixed against `directory`.
pub fn find(message: &str, directory: &Path, home: &Path, tools: &ToolWords) -> Vec<StatedRule> {
    let mut findings: Vec<StatedRule> = Vec::new();
    let mut earlier: Vec<Token> = Vec::new();
    // Where the findings of the sentence before begin.
    let mut previous = 0;
    let mut seen = 0;
    for sentence in prose::sentences(&message[..message.floor_char_boundary(MESSAGE_LIMIT)]) {
        let tokens = tokens::split(sentence.text);
        if tokens.len() > SENTENCE_LIMIT {
            continue;
        }
        let setting = Setting { directory, home, tools, earlier: &earlier };
        let mut found = in_sentence(sentence.text, &tokens, &setting);
        if let Some(heading) = sentence.heading.filter(|_| found.iter().all(|found| found.constraint.is_none())) {
            let whole = format!("{heading} {}", sentence.text);
            let joined = in_sentence(&whole, &tokens::split(&whole), &Setting { earlier: &[], ..setting });
            if joined.iter().any(|found| found.constraint.is_some()) {
                findings.retain(|found| found.constraint.is_some() || found.words != heading);
                found = joined;
            }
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
        let stance = stance::of(start, &clause);
        let Clause { constraints, asks, .. } = clause;
        let finding = |constraint| StatedRule { words: text.to_owned(), constraint, asks };
        match stance {
            Stance::Rule => found.extend(constraints.into_iter().map(Some).map(finding)),
            Stance::Inexact => found.push(finding(None)),
            Stance::NoRule => {}
        }
    }
    if found.iter().any(|finding| finding.constraint.is_some()) {
        found.retain(|finding| finding.constraint.is_some());
    }
    found
}

/// Adds a finding, unless it says again what another does. Of two about one path, the wider stays.
fn merge(findings: &mut Vec<StatedRule>, new: StatedRule) {
    for old in findings.iter_mut() {
        match (&old.constraint, &new.constraint) {
            (None, None) if old.words == new.words => return,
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
