//! How a card that leaves no file to prove is known to be done: by the call that does it.

use guards::base::words::{Words, has_phrase};
use guards::model::Name;
use serde::{Deserialize, Serialize};

use super::Instruction;
use super::object::Object;
use super::subject::Subject;
use super::verbs::{self, SPELLED_OUT, TELLING};
use crate::evidence::{Fruit, Yield};
use crate::particulars::mark;

const OPPOSITES: [(&str, &str); 6] =
    [("on", "off"), ("lock", "unlock"), ("start", "stop"), ("enable", "disable"), ("open", "close"), ("arm", "disarm")];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chore {
    /// The fruits by which a call may carry out the whole card. Empty unless its verbs are a chore's.
    fruits: Vec<Fruit>,
    /// "Add X" may be an entry in a calendar or a feature, and only a service makes the first.
    needs_service: bool,
    /// Getting ready is what it orders.
    is_setting_up: bool,
    pub subject: Subject,
    /// Hashes of its verbs, if a call that carries it out would say one of them.
    verbs: Vec<String>,
    /// Hashes of a word of the card and of its opposite, as "on" is of "off".
    opposites: Vec<(String, String)>,
}

impl Chore {
    pub(super) fn of(title: &str, body: &str, binding: &[&Instruction<'_>], orders: &[&Instruction<'_>]) -> Self {
        let is_name = |word: &&str| word.trim_matches(['.', ',', ':']).contains(['_', '.', '@', '/']);
        let names: Vec<&str> = body.split_whitespace().filter(is_name).collect();
        let objects: Vec<&str> = binding.iter().map(|instruction| instruction.object).collect();
        let text = format!("{title} {} {}", objects.join(" "), names.join(" "));
        let verbs = || binding.iter().map(|instruction| instruction.verb.as_str());
        let words = Name::new(&text).0;
        let has = |word: &str| words.iter().any(|it| it == word);
        let pairs = OPPOSITES.iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        let said = pairs.filter(|(said, opposite)| has(said) && !has(opposite));
        let is_spelled_out = verbs().all(|verb| SPELLED_OUT.has(verb));
        Self {
            fruits: if orders.iter().all(|it| may_be_chore(it)) { fruits(title, body, binding) } else { Vec::new() },
            needs_service: verbs().any(|verb| verb == "add"),
            is_setting_up: verbs().any(|verb| Words("install clone").has(verb)),
            subject: Subject::of(&text, |word| verbs().any(|verb| verb == word)),
            verbs: verbs().filter(|_| is_spelled_out).map(mark).collect(),
            opposites: said.map(|(said, opposite)| (mark(said), mark(opposite))).collect(),
        }
    }

    pub fn is_ordered(&self) -> bool {
        !self.fruits.is_empty()
    }

    /// Whether a step, in a call that printed these words, carries out the card.
    pub fn is_done_by(&self, step: &Yield, printed: &[String]) -> bool {
        let is_ordered = self.fruits.contains(&step.fruit);
        let is_on_subject = self.subject.is_in(&step.words) || self.subject.is_in(printed);
        let fits = match step.fruit {
            _ if step.is_preparation => is_ordered && self.is_setting_up,
            // A service knows a mail, an event or a device by an id, which the card does not give.
            _ if step.is_at_service => is_ordered || is_on_subject,
            Fruit::Message if step.words.iter().any(|word| word == "reply") => is_ordered,
            _ => is_ordered && is_on_subject && !self.needs_service,
        };
        let marks: Vec<String> = step.words.iter().map(|word| mark(word)).collect();
        let has = |wanted: &String| marks.contains(wanted);
        fits && !marks.is_empty()
            && (self.verbs.is_empty() || self.verbs.iter().any(has))
            && !self.opposites.iter().any(|(said, opposite)| has(opposite) && !has(said))
    }
}

fn may_be_chore(instruction: &Instruction<'_>) -> bool {
    let is_of_software = Object::of(&instruction.rest()) == Object::Software;
    verbs::find(&instruction.verb)
        .is_some_and(|row| row.may_be_chore && !(is_of_software && row.takes.contains(&Fruit::Code)))
}

fn fruits(title: &str, body: &str, binding: &[&Instruction<'_>]) -> Vec<Fruit> {
    let outward = |takes: &'static [Fruit]| if takes.is_empty() { &[Fruit::Act] } else { takes };
    let taken =
        binding.iter().filter_map(|instruction| verbs::find(&instruction.verb)).flat_map(|row| outward(row.takes));
    let mut fruits: Vec<Fruit> = taken.copied().filter(|fruit| matches!(fruit, Fruit::Act | Fruit::Message)).collect();
    // "Thermostat to 19" has no verb, and is a chore all the same.
    let is_of_things = matches!(Object::of(&Name::new(title).0), Object::Equipment | Object::Other);
    if binding.is_empty() && (is_of_things || has_phrase(title, "list")) {
        fruits.push(Fruit::Act);
        let is_to_be_told = body.contains('@') || TELLING.has_any(&Name::new(body).0);
        fruits.extend(is_to_be_told.then_some(Fruit::Message));
    }
    fruits
}
