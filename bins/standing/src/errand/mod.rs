//! What a card asks for: work, or no more than a check. Only the second can be closed by a worker that changed nothing.

mod chore;
mod object;
mod subject;
mod verbs;
mod wanted;

use anyhow::Result;
use guards::base::words::{Words, find_phrase, has_phrase, plain};
use guards::hook::Hook;
use guards::host::hermes::boards;
use guards::model::Name;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use self::subject::Subject;
pub use self::wanted::Wanted;
use crate::topic::Topic;
use crate::worker::{Note, WorkerKey};

/// The most bytes of a card's title, and of its body, that are read.
const LENGTH_LIMIT: usize = 8 * 1024;

const CHECKING: Words<'_> = Words(
    "verify reverify check recheck doublecheck confirm validate test retest smoketest lint typecheck see audit \
     review inspect examine look investigate report find count measure monitor watch determine try reproduce",
);
const ASKING: Words<'_> = Words("is are does do did has have can will which what why how whether");
/// These only check if a check is their object.
const RUNNING: Words<'_> = Words("run rerun execute do perform kick trigger");
const LEAD_INS: Words<'_> = Words(
    "please pls kindly just only also first next finally now quickly task todo you we i to need needs should must",
);
const CHECKS: &str =
    "check|checks|verif*|validation|audit|review|scan|smoke|sanity|status|benchmark*|test run|lint run";
/// Work that is wanted only if a check finds something.
const FINDINGS: &str = "any|anything|whatever|what|if|as needed|where needed|failures";
const SOUND: &str = "still|work|works|working|pass|passes|passing|green|healthy|up|running|clean|nothing";
const FAULTS: &str = "is broken|are broken|crashes|wrong|not working|doesn't work|does not work|is missing|fails";
/// After "audit" or "review", these make the name of a feature.
const FEATURES: &str = "audit log|audit trail|report page|report export|review page|review form|test mode|watch mode";
const ENGLISH: &str = "the|for|to|and|of|with|is|are|on|from|page|list|menu|new";
const QUESTIONING: Words<'_> = Words("that whether if why how what which where when the nothing no me us into");
/// Saying what was found is part of a check.
const REPORTS: &str = "this card|the card|a comment|summary|result|results|outcome|back";
const NAMED_CHECKS: [(&str, Topic); 5] = [
    ("tests|test suite|test run|suite|specs|pytest|jest|vitest|unittest|e2e|npm test|cargo test|go test", Topic::Test),
    ("lint*|ruff|eslint|clippy|flake8|shellcheck", Topic::Lint),
    ("build|builds|compile*", Topic::Build),
    ("types|typecheck*|type check*|type-check*|mypy|pyright|tsc", Topic::Types),
    ("ci", Topic::Ci),
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Errand {
    /// The card could not be read, or is in another language.
    #[default]
    Unknown,
    Work(Wanted),
    /// With the kinds of check that it names, at least one.
    Check(Vec<Topic>),
    /// It asks how something stands, and names no kind of check.
    Question(Subject),
}

impl Note for Errand {
    const KIND: &'static str = "card";
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    /// It goes with a check, as "fix any failures" and "write a summary" do. Alone it is work.
    Sequel,
    Check,
    Work,
}

/// A clause that orders something.
struct Instruction<'a> {
    order: Order,
    verb: String,
    /// The clause from after its verb.
    object: &'a str,
}

impl Instruction<'_> {
    fn rest(&self) -> Vec<String> {
        Name::new(self.object).0
    }
}

impl Errand {
    /// From the board, or else from what the worker was shown of its card.
    pub fn of_worker(hook: &Hook, connection: &Connection, worker: &WorkerKey) -> Result<Self> {
        match worker.card.as_ref().and_then(|card| boards::card(&hook.profile, card)) {
            Some(card) => Ok(Self::of(&card.title, &card.body)),
            None => Ok(worker.note(connection, "")?.unwrap_or_default()),
        }
    }

    pub fn wanted(&self) -> Option<&Wanted> {
        if let Self::Work(wanted) = self { Some(wanted) } else { None }
    }

    /// Whether a look with these words may answer the card, or show that it needs no work.
    pub fn is_answered_by(&self, words: &[String]) -> bool {
        match self {
            Self::Question(subject) => subject.is_in(words),
            Self::Work(wanted) => wanted.chore.as_ref().is_some_and(|it| it.is_ordered() && it.subject.is_in(words)),
            Self::Check(_) | Self::Unknown => false,
        }
    }

    pub fn of(title: &str, body: &str) -> Self {
        let [title, body] = [title, body].map(|text| plain(&text[..text.floor_char_boundary(LENGTH_LIMIT)]));
        let (of_title, mut of_body) = (instructions(&title), instructions(&body));
        for aside in of_body.iter_mut().flatten().filter(|it| verbs::ASIDES.has(&it.verb)) {
            aside.order = aside.order.min(Order::Sequel);
        }
        let opening = of_body.first().and_then(|first| Some(first.as_ref()?.order));
        let [of_title, of_body] = [of_title, of_body].map(|clauses| Vec::from_iter(clauses.into_iter().flatten()));
        // "Dark mode?" is a wish.
        let is_question = title.trim_end().ends_with('?') && title.split_whitespace().count() > 2;
        let is_check = names_a_check(&title) || (is_question && !has_phrase(&title, FAULTS));
        // "Run the tests when done", below a title that only names a feature, does not make the card a check.
        let asked = of_title.iter().map(|it| it.order).max().or(is_check.then_some(Order::Check));
        match asked.or(opening) {
            Some(Order::Check) if of_body.iter().all(|it| it.order != Order::Work) => {
                Self::check(&title, &body, &of_body)
            }
            None if is_foreign(&title, &body) => Self::Unknown,
            _ => Self::Work(Wanted::of(&title, &of_title, &body, &of_body)),
        }
    }

    fn check(title: &str, body: &str, of_body: &[Instruction<'_>]) -> Self {
        // "It failed once in CI. Run it again" asks for no look at CI.
        let asked = if of_body.is_empty() { vec![body] } else { of_body.iter().map(|it| it.object).collect() };
        let is_asked_for = |names| has_phrase(title, names) || asked.iter().any(|text| has_phrase(text, names));
        let named: Vec<Topic> = NAMED_CHECKS.iter().filter(|(names, _)| is_asked_for(names)).map(|it| it.1).collect();
        let is_verb = |word: &str| CHECKING.has(word) || ASKING.has(word) || RUNNING.has(word);
        let subject = || Subject::of(&format!("{title}\n{body}"), is_verb);
        if named.is_empty() { Self::Question(subject()) } else { Self::Check(named) }
    }
}

fn is_foreign(title: &str, body: &str) -> bool {
    let has_accent = title.chars().any(|letter| letter.is_alphabetic() && !letter.is_ascii());
    has_accent && !has_phrase(title, ENGLISH) && !has_phrase(body, ENGLISH)
}

/// "Nightly smoke check" does, and "Order status page" names a feature.
fn names_a_check(title: &str) -> bool {
    let is_head = |found: std::ops::Range<usize>| {
        let next = title[found.end..].split_whitespace().next().filter(|word| word.starts_with(char::is_alphabetic));
        next.is_none_or(|word| Words("of on after before run test tests").has(word) || has_phrase(word, CHECKS))
    };
    find_phrase(title, CHECKS).is_some_and(is_head) && !has_phrase(title, "for|in|is|fail*|broken|missing")
}

/// What each clause of a plain text orders, if anything.
fn instructions(text: &str) -> Vec<Option<Instruction<'_>>> {
    let mut found = Vec::new();
    for sentence in text.split(['\n', ';', '?', '!']).flat_map(|line| line.split(". ")) {
        let mut is_certain = true;
        let clauses = sentence.split([',', ':']).flat_map(|it| it.split(" and ")).flat_map(|it| it.split(" then "));
        for clause in clauses.filter(|clause| clause.contains(char::is_alphabetic)) {
            let mut instruction = instruction_in(clause);
            // "If it is red, fix it" and "never edit, commit or push" ask for no work.
            if let Some(instruction) = instruction.as_mut().filter(|it| it.order == Order::Work && !is_certain) {
                instruction.order = Order::Check;
            }
            found.push(instruction);
            is_certain &= !has_phrase(clause, "if|unless|in case|otherwise|do not|don't|never|no need");
        }
    }
    found
}

fn instruction_in(clause: &str) -> Option<Instruction<'_>> {
    let is_gap = |letter: char| !letter.is_alphabetic() && !"'-".contains(letter);
    let words = clause.split(is_gap).filter(|word| word.contains(char::is_alphabetic));
    let mut words = words.skip_while(|word| LEAD_INS.has(word));
    let (mut verb, mut next) = (words.next()?, words.next().unwrap_or_default());
    if Words("can could would").has(verb) && next == "you" {
        let mut rest = words.skip_while(|word| LEAD_INS.has(word));
        (verb, next) = (rest.next()?, rest.next().unwrap_or_default());
    }
    let object = clause.split_once(verb)?.1;
    let verb = verb.replace('-', "");
    Some(Instruction { order: order_of(&verb, next, clause)?, verb, object })
}

fn order_of(verb: &str, next: &str, clause: &str) -> Option<Order> {
    let names_check = || has_phrase(clause, CHECKS) || NAMED_CHECKS.iter().any(|(names, _)| has_phrase(clause, names));
    let is_check = match verb {
        "do" if next == "not" => return None,
        // "Ensure that passwords are hashed" may well take work.
        "make" | "ensure" if verb == "ensure" || next == "sure" => names_check() || has_phrase(clause, SOUND),
        "build" | "compile" => has_phrase(clause, "the project|the app|the code|it|main|everything") || next.is_empty(),
        "tell" if Words("me us").has(next) => true,
        "let" | "ask" if Words("me us it").has(next) || (verb == "let" && !has_phrase(clause, "know")) => return None,
        _ if RUNNING.has(verb) => names_check() || Words("it them").has(next),
        _ if (verb == "fix" && has_phrase(clause, FINDINGS)) || is_report(verb, clause) => return Some(Order::Sequel),
        _ if verbs::find(verb).is_some() => false,
        _ if find_phrase(clause.trim_start(), FEATURES).is_some_and(|found| found.start == 0) => return None,
        // In "Report export is broken" the first word is a noun.
        _ if CHECKING.has(verb) && has_phrase(clause, FAULTS) && !QUESTIONING.has(next) => return None,
        _ if CHECKING.has(verb) || ASKING.has(verb) => true,
        _ => return None,
    };
    Some(if is_check { Order::Check } else { Order::Work })
}

fn is_report(verb: &str, clause: &str) -> bool {
    Words("add write update get").has(verb) && has_phrase(clause, REPORTS) && !has_phrase(clause, "file|page|md|csv")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(200))]
        #[test]
        fn no_body_makes_a_check_of_a_title_that_asks_for_work(body in "(Run |the tests|if |, |\\. |\n|é|verify |:){0,20}") {
            prop_assert!(matches!(Errand::of("Add a CSV export", &body), Errand::Work(_)));
        }

        #[test]
        fn no_body_excuses_the_deed_that_a_title_orders(body in "(write |a note|send |me |if |, |\\. |\n|İ|é|@|to ){0,20}") {
            let errand = Errand::of("Email Ana the invoice", &body);
            prop_assert!(errand.wanted().is_some_and(|wanted| wanted.deeds == [Topic::Message]));
        }
    }
}
