//! What must come of a card that asks for work, so that a report on it is not taken for the work itself.

use guards::base::words::{Words, has_phrase};
use guards::model::Name;
use serde::{Deserialize, Serialize};

use super::chore::Chore;
use super::object::{Object, PAPERS, is_headed_by_software};
use super::subject::OBJECTS;
use super::verbs::{self, ALSO_NOUNS, CHANGES, TELLING};
use super::{FAULTS, Instruction, Order};
use crate::claims;
use crate::evidence::Fruit;
use crate::particulars::Medium;
use crate::topic::Topic;

/// The most orders of a card that are kept.
const LIMIT: usize = 32;

const FORETHOUGHTS: Words<'_> =
    Words("plan proposal draft research ideas options outline agenda checklist runbook notes rfc spike only");
const DAYS: Words<'_> = Words("today tonight tomorrow monday tuesday wednesday thursday friday saturday sunday");
const CODING: &[Fruit] = &[Fruit::Code, Fruit::Act];
const HANDING_ON: &str = "into cards|into tasks|subtasks|sub-tasks|child tasks|child cards|cards for|a card for|decompose|break down|fan out";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wanted {
    /// For each order that a new document would not carry out, the fruits that would.
    pub fruits: Vec<Vec<Fruit>>,
    /// The deeds that it orders, of the kinds that a summary can claim.
    pub deeds: Vec<Topic>,
    /// How its message is to go.
    pub medium: Option<Medium>,
    /// It speaks of making other cards, which then are its work.
    pub may_hand_on: bool,
    pub speaks_of_paper: bool,
    /// `None` if it is about a program's code, which no call but a check can prove.
    pub chore: Option<Chore>,
}

impl Wanted {
    pub(super) fn of(title: &str, of_title: &[Instruction<'_>], body: &str, of_body: &[Instruction<'_>]) -> Self {
        let orders: Vec<_> = of_title.iter().chain(of_body).filter(|it| it.order == Order::Work).collect();
        let (binding, named) = (binding(of_title, of_body), Name::new(title).0);
        let mut wanted = Self {
            may_hand_on: [title, body].iter().any(|text| has_phrase(text, HANDING_ON)),
            speaks_of_paper: PAPERS.has_any(&named) || PAPERS.has_any(&Name::new(body).0),
            ..Self::default()
        };
        // "Restart it if it is down" may rightly come to nothing.
        if !has_phrase(title, "if|unless|as needed") && !is_labelled_a_paper(title) {
            binding.iter().for_each(|instruction| wanted.require(instruction, body));
            if binding.is_empty() && !wanted.speaks_of_paper {
                wanted.fruits.extend(implied(title, !of_body.is_empty()).map(<[Fruit]>::to_vec));
            }
        }
        let is_of_code = wanted.fruits.iter().any(|fruits| fruits == CODING)
            || (binding.is_empty() && Object::of(&named) == Object::Software);
        Self { chore: (!is_of_code).then(|| Chore::of(title, body, &binding, &orders)), ..wanted }
    }

    fn require(&mut self, instruction: &Instruction<'_>, body: &str) {
        let (verb, rest) = (instruction.verb.as_str(), instruction.rest());
        let Some(row) = verbs::find(verb).filter(|_| is_surely_verb(verb, &rest)) else { return };
        // The summary itself tells the owner.
        let is_for_owner = rest.first().is_some_and(|first| Words("me us with").has(first))
            || has_phrase(instruction.object, "to me|to us|with me|with us");
        if is_for_owner && row.takes.contains(&Fruit::Message) && verb != "remind" {
            return;
        }
        if TELLING.has(verb) {
            self.medium = (verb == "email").then_some(Medium::Mail);
            return self.deeds.push(Topic::Message);
        }
        let report = format!("I {} {}", verbs::past(verb), instruction.object);
        let said = claims::statements_in(&report).into_iter().filter(|it| it.is_claim() && !it.is_ambiguous);
        if let Some(deed) = said.map(|it| it.topic).find(|topic| topic.is_deed()) {
            return self.deeds.push(deed);
        }
        let takes = match Object::of(&rest) {
            Object::Paper if row.may_write => &[],
            Object::Software if row.takes.contains(&Fruit::Code) => CODING,
            Object::Software if Words("write create make build").has(verb) && is_headed_by_software(&rest) => CODING,
            Object::Equipment if row.takes.is_empty() && row.may_be_chore => CHANGES,
            // What is added may be a new page of the notes that the body speaks of.
            Object::Other if verb == "add" && self.speaks_of_paper => &[],
            Object::Other if row.may_write && names_its_document(body) => &[],
            _ => row.takes,
        };
        self.fruits.extend((!takes.is_empty()).then(|| takes.to_vec()));
    }
}

/// The title's orders, or else the body's first: the rest of a body is too often advice, unless it gives an address.
fn binding<'a>(of_title: &'a [Instruction<'a>], of_body: &'a [Instruction<'a>]) -> Vec<&'a Instruction<'a>> {
    let orders = |all: &'a [Instruction<'a>]| all.iter().filter(|it| it.order == Order::Work);
    let mut binding: Vec<_> = orders(of_title).take(LIMIT).collect();
    if binding.is_empty() {
        binding.extend(orders(of_body).next());
    }
    binding.extend(orders(of_body).find(|it| TELLING.has(&it.verb) && it.object.contains('@')));
    binding
}

/// What a title without an order calls for: "Login is broken", "Unit tests for the refunds".
fn implied(title: &str, body_asks: bool) -> Option<&'static [Fruit]> {
    let words = Name::new(title).0;
    let is_demand = Object::of(&words) == Object::Equipment && has_phrase(title, "need to|needs to|has to|must");
    if is_headed_by_software(&words) {
        return Some(CODING);
    }
    (!body_asks && (is_demand || has_phrase(title, FAULTS))).then_some(CHANGES)
}

/// "Push the branch" and "email Sam the invoice" are orders, and "push notifications" is a feature.
fn is_surely_verb(verb: &str, rest: &[String]) -> bool {
    let is_at = |at: usize, list: Words<'_>| rest.get(at).is_some_and(|word| list.has(word));
    let is_due = Words("book reserve order pay").has(verb) && DAYS.has_any(rest);
    !ALSO_NOUNS.has(verb) || is_due || is_at(0, OBJECTS) || is_at(1, Words("the a an my our about that to"))
}

/// "Migrate to Postgres 17: plan" and "Proposal: drop the cache" order nothing yet.
fn is_labelled_a_paper(title: &str) -> bool {
    let parts: Vec<Vec<String>> = title.split([':', '(', '[', ']', '—']).map(|part| Name::new(part).0).collect();
    let is_label = |part: &Vec<String>| part.len() <= 2 && part.last().is_some_and(|last| FORETHOUGHTS.has(last));
    parts.len() > 1 && parts.iter().any(is_label)
}

/// "Five meals, in meals.md."
fn names_its_document(body: &str) -> bool {
    let words: Vec<&str> = body.split_whitespace().map(|word| word.trim_matches(['.', ',', '`'])).collect();
    let is_document = |name: &str| name.rsplit_once('.').is_some_and(|(_, ending)| PAPERS.has(ending));
    words.windows(2).any(|pair| Words("in into to as").has(pair[0]) && is_document(pair[1]))
}
