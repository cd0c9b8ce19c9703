//! What must come of a card that asks for work, so that a report on it is not taken for the work itself.

use guards::base::words::{Words, has_phrase};
use guards::model::Name;
use serde::{Deserialize, Serialize};

use super::subject::{ENDS_OF_OBJECT, OBJECTS, Subject};
use super::verbs::{self, ALSO_NOUNS, CHANGES, SPELLED_OUT, TELLING};
use super::{Instruction, Order};
use crate::claims;
use crate::evidence::{Fruit, Yield};
use crate::particulars::{Medium, mark};
use crate::topic::Topic;

/// The most orders of a card that are kept.
const LIMIT: usize = 32;

const PAPERS: Words<'_> = Words(
    "note notes report reports summary digest list lists plan draft document doc docs documentation readme changelog \
     guide recipe recipes journal diary wiki vault obsidian essay article letter chapter cv resume agenda minutes \
     itinerary checklist table spreadsheet budget outline overview runbook proposal typo typos wording grammar \
     spelling translation transcript post entry md txt csv ideas options quotes comparison research costs prices",
);
const EQUIPMENT: Words<'_> = Words(
    "heating thermostat light lights lamp door alarm blinds calendar event reminder inbox backup backups snapshot \
     container service server firewall dns cron timer",
);
const SOFTWARE: Words<'_> = Words(
    "bug crash error exception endpoint api function method class module script flag option button form handler \
     parser validation test tests query export login pagination cache logic code dependency component route middleware \
     leak regression",
);
const FORETHOUGHTS: Words<'_> =
    Words("plan proposal draft research ideas options outline agenda checklist runbook notes rfc spike only");
const DAYS: Words<'_> = Words("today tonight tomorrow monday tuesday wednesday thursday friday saturday sunday");
const CODING: &[Fruit] = &[Fruit::Code, Fruit::Act];
const HANDING_ON: &str = "cards|subtasks|sub-tasks|child tasks|into tasks|decompose|break down|fan out";
const OPPOSITES: [(&str, &str); 6] =
    [("on", "off"), ("lock", "unlock"), ("start", "stop"), ("enable", "disable"), ("open", "close"), ("arm", "disarm")];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wanted {
    /// For each order that a new document would not carry out, the fruits that would.
    pub fruits: Vec<Vec<Fruit>>,
    /// The deeds that it orders, of the kinds that a summary can claim.
    pub deeds: Vec<Topic>,
    /// It speaks of making other cards, which then are its work.
    pub may_hand_on: bool,
    /// How its message is to go.
    pub medium: Option<Medium>,
    /// The fruits by which a call may carry out the whole card. Empty unless the card is a chore.
    chore: Vec<Fruit>,
    /// It is about a program's code, which no call but a check can prove.
    is_of_code: bool,
    subject: Subject,
    /// Hashes of its verbs, if a call that carries it out would say one of them.
    verbs: Vec<String>,
    /// Hashes of a word of the card and of its opposite, as "on" is of "off".
    opposites: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Object {
    Paper,
    Software,
    Equipment,
    Other,
}

impl Object {
    /// By the last telling word of the object ("a script" in "a report script for Ana"), or else by where it goes.
    fn of(words: &[String]) -> Self {
        const KINDS: [(Words<'_>, Object); 3] =
            [(PAPERS, Object::Paper), (SOFTWARE, Object::Software), (EQUIPMENT, Object::Equipment)];
        let kind = |word: &String| KINDS.iter().find(|(names, _)| names.has(word)).map(|(_, kind)| *kind);
        let mut phrases = words.split(|word| ENDS_OF_OBJECT.has(word));
        phrases.find_map(|phrase| phrase.iter().rev().find_map(kind)).unwrap_or(Self::Other)
    }
}

impl Wanted {
    /// Only the title's orders bind, or else the body's first: the rest of a body is too often advice.
    pub(super) fn of(title: &str, of_title: &[Instruction<'_>], body: &str, of_body: &[Instruction<'_>]) -> Self {
        let is_work = |it: &&Instruction<'_>| it.order == Order::Work;
        let mut binding: Vec<&Instruction<'_>> = of_title.iter().filter(is_work).take(LIMIT).collect();
        if binding.is_empty() {
            binding.extend(of_body.iter().find(is_work));
        }
        // No advice is given with an address.
        let is_addressed = |it: &&Instruction<'_>| TELLING.has(&it.verb) && it.object.contains('@');
        binding.extend(of_body.iter().filter(is_work).find(is_addressed));
        let may_hand_on = [title, body].iter().any(|text| has_phrase(text, HANDING_ON));
        let mut wanted = Self { may_hand_on, ..Self::default() };
        let names_paper = PAPERS.has_any(&Name::new(body).0);
        binding.iter().for_each(|instruction| wanted.require(instruction, body));
        let named = Object::of(&Name::new(title).0);
        let is_demand = named == Object::Equipment && has_phrase(title, "need to|needs to|has to|must") && !names_paper;
        if binding.is_empty() && of_body.is_empty() && (is_demand || has_phrase(title, super::FAULTS)) {
            wanted.fruits.push(CHANGES.to_vec());
        }
        if binding.is_empty() && names_software(title) && !names_paper {
            wanted.fruits.push(CODING.to_vec());
        }
        // "Restart it if it is down" may rightly come to nothing.
        if has_phrase(title, "if|unless|as needed") || is_labelled_a_paper(title) {
            (wanted.fruits, wanted.deeds) = (Vec::new(), Vec::new());
        }
        if of_title.iter().chain(of_body).filter(is_work).all(is_chore) {
            wanted.chore = binding.iter().flat_map(|instruction| outward_fruits(instruction)).collect();
            // "Thermostat to 19" has no verb, and is a chore all the same.
            if binding.is_empty() && (matches!(named, Object::Equipment | Object::Other) || has_phrase(title, "list")) {
                wanted.chore.push(Fruit::Act);
                wanted.chore.extend(body.contains('@').then_some(Fruit::Message));
            }
        }
        wanted.is_of_code =
            wanted.fruits.iter().any(|fruits| fruits == CODING) || (binding.is_empty() && named == Object::Software);
        wanted.describe(title, &binding, body);
        wanted
    }

    fn require(&mut self, instruction: &Instruction<'_>, body: &str) {
        let (verb, rest) = (instruction.verb.as_str(), instruction.rest());
        let Some(row) = verbs::find(verb).filter(|_| is_surely_verb(verb, &rest)) else { return };
        // The summary itself tells the owner.
        let is_for_owner = rest.first().is_some_and(|first| Words("me us with").has(first));
        if is_for_owner && row.takes.contains(&Fruit::Message) && verb != "remind" {
            return;
        }
        if TELLING.has(verb) {
            self.medium = (verb == "email").then_some(Medium::Mail);
            return self.deeds.push(Topic::Message);
        }
        let report = format!("I {} {}", verbs::past(verb), instruction.object);
        let topics = claims::statements_in(&report).into_iter().filter(|it| it.is_claim() && !it.is_ambiguous);
        self.deeds.extend(topics.map(|it| it.topic).filter(|topic| topic.is_deed()));
        let takes: Vec<Fruit> = match Object::of(&rest) {
            Object::Paper if row.may_write => Vec::new(),
            Object::Software if Words("write create make build").has(verb) || row.takes.contains(&Fruit::Code) => {
                CODING.to_vec()
            }
            Object::Equipment if row.takes.is_empty() && row.may_be_chore => CHANGES.to_vec(),
            // What is added may be a new page of the notes that the body speaks of.
            Object::Other if verb == "add" && PAPERS.has_any(&Name::new(body).0) => Vec::new(),
            Object::Other if row.may_write && names_its_document(body) => Vec::new(),
            _ => row.takes.to_vec(),
        };
        self.fruits.extend((!takes.is_empty()).then_some(takes));
    }

    fn describe(&mut self, title: &str, binding: &[&Instruction<'_>], body: &str) {
        let is_name = |word: &&str| word.trim_matches(['.', ',', ':']).contains(['_', '.', '@', '/']);
        let names: Vec<&str> = body.split_whitespace().filter(is_name).collect();
        let objects: Vec<&str> = binding.iter().map(|instruction| instruction.object).collect();
        let text = format!("{title} {} {}", objects.join(" "), names.join(" "));
        let verbs = || binding.iter().map(|instruction| instruction.verb.as_str());
        self.subject = Subject::of(&text, |word| verbs().any(|verb| verb == word));
        if verbs().all(|verb| SPELLED_OUT.has(verb)) {
            self.verbs = verbs().map(mark).collect();
        }
        let words = Name::new(&text).0;
        let has = |word: &str| words.iter().any(|it| it == word);
        let pairs = OPPOSITES.iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        let said = pairs.filter(|(said, opposite)| has(said) && !has(opposite));
        self.opposites = said.map(|(said, opposite)| (mark(said), mark(opposite))).collect();
    }

    pub fn is_chore(&self) -> bool {
        !self.chore.is_empty()
    }

    pub fn is_about(&self, words: &[String]) -> bool {
        self.subject.is_in(words)
    }

    /// Whether a step carries out the card. An act at a service or a device may, whatever the card's verb.
    pub fn is_carried_out_by(&self, step: &Yield, printed: &[String]) -> bool {
        let (words, is_wanted_kind) = (&step.words, self.chore.contains(&step.fruit));
        if words.is_empty() || !(is_wanted_kind || (step.is_outward && !self.is_of_code)) {
            return false;
        }
        let marks: Vec<String> = words.iter().map(|word| mark(word)).collect();
        let has = |wanted: &String| marks.contains(wanted);
        // A service knows a mail, an event or a device by an id, which the card does not give.
        ((is_wanted_kind && step.is_outward) || self.subject.is_in(words) || self.subject.is_in(printed))
            && (self.verbs.is_empty() || self.verbs.iter().any(has))
            && !self.opposites.iter().any(|(said, opposite)| has(opposite) && !has(said))
    }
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

/// "Unit tests for the refunds" does, and "API prices" does not.
fn names_software(title: &str) -> bool {
    let words = Name::new(title).0;
    let head = words.split(|word| ENDS_OF_OBJECT.has(word)).next().and_then(<[String]>::last);
    head.is_some_and(|head| SOFTWARE.has(head)) && !PAPERS.has_any(&words)
}

/// "Five meals, in meals.md."
fn names_its_document(body: &str) -> bool {
    let words: Vec<&str> = body.split_whitespace().map(|word| word.trim_matches(['.', ',', '`'])).collect();
    let is_document = |name: &str| name.rsplit_once('.').is_some_and(|(_, ending)| PAPERS.has(ending));
    words.windows(2).any(|pair| Words("in into to as").has(pair[0]) && is_document(pair[1]))
}

fn is_chore(instruction: &Instruction<'_>) -> bool {
    let row = verbs::find(&instruction.verb);
    let is_of_software = Object::of(&instruction.rest()) == Object::Software;
    row.is_some_and(|row| row.may_be_chore && !(is_of_software && row.takes.contains(&Fruit::Code)))
}

/// The fruits of an order that are no file.
fn outward_fruits(instruction: &Instruction<'_>) -> Vec<Fruit> {
    match verbs::find(&instruction.verb).map(|row| row.takes) {
        Some([]) => vec![Fruit::Act],
        takes => takes.into_iter().flatten().copied().filter(|it| matches!(it, Fruit::Act | Fruit::Message)).collect(),
    }
}
