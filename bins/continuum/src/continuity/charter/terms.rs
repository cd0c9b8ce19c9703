//! Reading a goal, constraints and criteria out of the owner's sentences. Constraints have the grammar of `promise`.

use std::path::Path;

use guards::base::{secrets, text};
use guards::host::hermes::tools::names;
use guards::host::hermes::user_home;
use guards::rules::{self, ActKind, Constraint, Forbid};
use serde::{Deserialize, Serialize};

use crate::continuity::speech::{self, after};

pub const GOAL_OPENINGS: &str = "goal:|my goal:|our goal:|the goal:|new goal:|objective:|charter:|mission:|my goal is to|\
    our goal is to|the goal is to|your goal is to|my goal is|our goal is|the goal is|your goal is|the objective is to|\
    our objective is to|my objective is to";
const CRITERIA_OPENINGS: &str = "done when|it is done when|it's done when|we are done when|we're done when|you are done when|\
    you're done when|done means|success means|success criteria|success criterion|success:|acceptance criteria|criteria:|\
    definition of done";
const CONSTRAINT_OPENINGS: &str = "constraints:|constraint:";
/// A sentence that starts so is a constraint even if it makes no exact rule.
const PROHIBITIONS: &str = "do not|don't|don’t|never|avoid|you must not|must not";
const SENTENCE_LIMIT: usize = 400;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Constraint", rename_all = "lowercase")]
enum StoredConstraint {
    Path { target: String, forbids: Forbid },
    Command(String),
    Tool(String),
    Order { first: String, then: String },
    Act { kind: ActKind, place: Option<String> },
}

/// A constraint that calls are checked against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CharterRule {
    pub words: String,
    #[serde(with = "StoredConstraint")]
    pub rule: Constraint,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub goal: String,
    pub constraints: Vec<CharterRule>,
    /// Constraints that make no exact rule. The model is told them, and nothing checks them.
    pub unchecked: Vec<String>,
    /// What must be shown for the goal to be met. A prohibition is never among them.
    pub criteria: Vec<String>,
}

/// How sure it is that a message means to set a goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Intent {
    /// "The goal is to …" mostly explains a request, and "My goal is to understand …" asks for no work.
    InPassing,
    Plain,
}

/// `None` if a message sets no goal. The goal inside a pasted plan is that plan's.
pub fn intent(message: &str) -> Option<Intent> {
    const EXPLAINING: &str = "the goal is|the objective is";
    const WONDERING: &str = "understand|learn|know|see|find out|figure out|get a feel|get a sense|explore|just|not";
    let mut sentences = rules::sentences(message);
    if speech::is_document(message) {
        sentences.truncate(usize::from(!message.trim_start().starts_with('#')));
    }
    let of = |sentence: &str| {
        let goal = stated_goal(sentence)?;
        let is_in_passing =
            after(speech::without_courtesies(sentence), EXPLAINING).or(after(goal, WONDERING)).is_some();
        Some(if is_in_passing { Intent::InPassing } else { Intent::Plain })
    };
    sentences.iter().filter_map(|sentence| of(sentence.text)).max()
}

/// The goal in a sentence that sets one in so many words.
fn stated_goal(sentence: &str) -> Option<&str> {
    after(speech::without_courtesies(sentence), GOAL_OPENINGS).filter(|goal| !goal.is_empty() && !goal.ends_with('?'))
}

impl Terms {
    pub fn read(written: &str, directory: &Path) -> Self {
        let clean = |sentence: &str| text::excerpt(sentence, SENTENCE_LIMIT);
        let findings = rules::find(written, directory, &user_home(), &names::IN_ENGLISH);
        let mut terms = Self::default();
        for finding in &findings {
            let words = Some(&finding.words).filter(|words| !speech::holds_secret(words)).map(|words| clean(words));
            match finding.constraint.clone().filter(|rule| secrets::find(&rule.target()).is_empty()) {
                Some(rule) => {
                    let words = words.unwrap_or_else(|| clean(&format!("No {}.", rule.describe(&user_home()))));
                    terms.constraints.push(CharterRule { words, rule });
                }
                None => terms.unchecked.extend(words),
            }
        }
        let (mut stated, mut plain) = (Vec::new(), Vec::new());
        for sentence in rules::sentences(written).iter().filter(|sentence| !speech::holds_secret(sentence.text)) {
            let text = speech::without_courtesies(sentence.text);
            let under =
                |openings| after(text, openings).or(sentence.heading.and_then(|it| after(it, openings)).map(|_| text));
            let is_found = findings.iter().any(|finding| finding.words.ends_with(sentence.text));
            let criterion = under(CRITERIA_OPENINGS);
            let is_prohibition = after(criterion.unwrap_or(text), PROHIBITIONS).is_some();
            if let Some(goal) = stated_goal(text) {
                stated.push(goal);
            } else if text.ends_with(':') || (is_found && (criterion.is_none() || is_prohibition)) {
                // A goal and a constraint may share a sentence: "Fix the parser, but never touch vendor/."
                plain.extend(
                    Some(text)
                        .filter(|text| text.contains(" but ") || text.contains(" without "))
                        .filter(|_| !is_prohibition),
                );
            } else if is_prohibition || under(CONSTRAINT_OPENINGS).is_some() {
                terms.unchecked.push(clean(text));
            } else if let Some(criteria) = criterion {
                terms.criteria.extend(criteria.split(';').map(str::trim).filter(|it| !it.is_empty()).map(clean));
            } else {
                plain.push(text);
            }
        }
        terms.goal = clean(&if stated.is_empty() { plain } else { stated }.join(" "));
        // In a goal, "without touching vendor/" holds for as long as the goal does.
        if let Some((_, avoided)) = terms
            .goal
            .split_once(" without ")
            .filter(|_| terms.constraints.iter().all(|it| !it.words.contains(" without ")))
        {
            let rules = rules::find(&format!("No {avoided}"), directory, &user_home(), &names::IN_ENGLISH);
            let words = format!("without {avoided}");
            terms.constraints.extend(
                rules
                    .into_iter()
                    .filter_map(|found| Some(CharterRule { words: words.clone(), rule: found.constraint? })),
            );
        }
        terms
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it has a constraint that stops calls, or says when it is done.
    pub fn can_be_checked(&self) -> bool {
        !self.constraints.is_empty() || !self.criteria.is_empty()
    }

    /// Whether it has all the constraints and criteria of another.
    pub fn includes(&self, other: &Self) -> bool {
        let mut joined = self.clone();
        joined.absorb(Self { goal: String::new(), ..other.clone() });
        joined == *self
    }

    /// The goal, or the first of its other terms.
    pub fn title(&self) -> String {
        if self.goal.is_empty() { text::shorten(&self.wording(), 120).into_owned() } else { self.goal.clone() }
    }

    /// The sentences of all constraints, each once.
    pub fn constraint_sentences(&self) -> Vec<&str> {
        let mut sentences: Vec<&str> =
            self.constraints.iter().map(|it| &it.words).chain(&self.unchecked).map(String::as_str).collect();
        sentences.dedup();
        sentences
    }

    /// The sentences that it was read from, without the rest of their message.
    pub fn wording(&self) -> String {
        let criteria = self.criteria.iter().map(String::as_str);
        let mut sentences: Vec<&str> =
            [self.goal.as_str()].into_iter().chain(self.constraint_sentences()).chain(criteria).collect();
        sentences.dedup();
        sentences.join(" ").trim().to_owned()
    }

    pub fn absorb(&mut self, more: Self) {
        fn add<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
            for item in more {
                if !list.contains(&item) {
                    list.push(item);
                }
            }
        }
        if !more.goal.is_empty() {
            self.goal = more.goal;
        }
        add(&mut self.constraints, more.constraints);
        add(&mut self.unchecked, more.unchecked);
        add(&mut self.criteria, more.criteria);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_message_falls_into_goal_constraints_and_criteria() {
        let message = "Hi! I prefer tabs. My goal is to ship the parser. Never touch vendor/. Don't be clever.\n\
                       Done when:\n- the tests pass\n- never run git push\n- NOTES.md is written";
        let terms = Terms::read(message, Path::new("/w"));
        assert_eq!(terms.goal, "ship the parser.");
        assert_eq!(terms.constraints.iter().map(|it| it.rule.target()).collect::<Vec<_>>(), ["/w/vendor", "git push"]);
        assert_eq!(terms.unchecked, ["Don't be clever."]);
        assert_eq!(terms.criteria, ["the tests pass", "NOTES.md is written"]);
    }

    #[test]
    fn a_goal_may_carry_its_own_constraint() {
        for message in [
            "Goal: fix it without touching prod/.",
            "Goal: fix it, but do not modify prod/.",
            "Fix it but never edit prod/",
        ] {
            let terms = Terms::read(message, Path::new("/w"));
            assert!(terms.goal.contains("ix it"), "{message}");
            assert_eq!(
                terms.constraints.iter().map(|it| it.rule.target()).collect::<Vec<_>>(),
                ["/w/prod"],
                "{message}"
            );
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(200))]
        #[test]
        fn terms_survive_the_store(text in "(Goal: |Done when|never touch a/b|\n- |\\. |;|:|\\PC{0,8}){0,12}") {
            let terms = Terms::read(&text, Path::new("/w"));
            prop_assert_eq!(serde_json::from_value::<Terms>(serde_json::json!(terms)).unwrap(), terms);
        }
    }
}
