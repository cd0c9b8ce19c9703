//! From a line's words to clauses: how each is joined to the one before, and whether it states a fact.

use std::collections::HashSet;

use guards::base::words::Words;

use super::lexicon::{self, AGENDAS, AUXILIARIES, DENIALS, HEDGES, INFINITIVES, ORDERS, WITNESSING};
use super::tokens::{self, BOX, CROSS, TICK};

/// A longer run of words is cut, so that the work stays linear.
const LONGEST: usize = 48;

pub struct Line {
    pub text: String,
    /// It stands under a heading or a lead-in such as "Next steps".
    pub is_on_agenda: bool,
    /// The nearest heading or lead-in, if it is only a label, such as "Tests:".
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joint {
    #[default]
    Line,
    Sentence,
    /// A colon, a dash or a table's bar.
    Label,
    Comma,
    And,
    Or,
    /// Brackets.
    Aside,
    Except,
    /// "if", "once": what follows may never be.
    Condition,
    /// "after", "when": what follows is a fact if it is past.
    Time,
    /// "that", "where": what follows describes something.
    Relative,
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub words: Vec<String>,
    /// Those that its line writes as a name is written.
    pub capitalised: Vec<String>,
    pub joint: Joint,
    /// It is a condition, an order, a question or an item still to do.
    pub is_unreal: bool,
    /// A denial in an earlier clause reaches it: "not committed or pushed".
    pub is_denied: bool,
    /// It tells how things stand, and not what was done: "it is committed and pushed".
    pub is_state: bool,
    /// Whether it is ticked or crossed.
    pub mark: Option<bool>,
}

impl Clause {
    pub fn has(&self, words: &str) -> bool {
        Words(words).has_any(&self.words)
    }

    /// The word at a place, or nothing.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", String::as_str)
    }

    pub fn opens_sentence(&self) -> bool {
        matches!(self.joint, Joint::Line | Joint::Sentence)
    }

    pub fn has_past(&self) -> bool {
        self.words.iter().any(|word| lexicon::is_past(word))
    }

    /// Whether the words before a place keep what stands there from being a fact.
    pub fn is_hedged(&self, at: usize) -> bool {
        let before = &self.words[..at.min(self.words.len())];
        let is_caused = Words("got").has_any(before);
        let is_purpose = |index: usize| self.word(index) == "to" && INFINITIVES.has(self.word(index + 1)) && !is_caused;
        // "the required checks" hedges nothing.
        let is_hedge = |index: usize| {
            let is_adjective = Words("the all").has(self.word(index.wrapping_sub(1)));
            HEDGES.has(self.word(index)) && !(is_adjective && lexicon::is_past(self.word(index)))
        };
        self.is_unreal || (0..before.len()).any(|index| is_hedge(index) || is_purpose(index))
    }

    fn is_agenda(&self) -> bool {
        let is_short = self.words.len() <= 4 && !self.words.iter().any(|word| lexicon::is_topical(word));
        (is_short && (AGENDAS.has_any(&self.words) || (self.has("not") && self.has("done") && self.words.len() <= 3)))
            || Words("to how").has(self.word(0))
            || self.is_hedged(self.words.len())
    }
}

/// Whether a heading or a lead-in announces what is not done yet.
pub fn is_agenda(lead: &str) -> bool {
    let words = tokens::of(lead);
    words.first().is_some_and(|first| Words("before how").has(first))
        || sentence(&words).last().is_some_and(Clause::is_agenda)
}

pub fn of(line: &Line) -> Vec<Clause> {
    let mut label = line.label.as_deref().map(tokens::of).unwrap_or_default();
    label.retain(|word| word != ":");
    let (mut clauses, capitalised) = (Vec::new(), capitalised(&line.text));
    for words in tokens::of(&line.text).split_inclusive(|word| word == "." || word == "?") {
        for (mark, words) in marked_stretches(words) {
            let lead = std::mem::take(&mut label);
            let joined = if lead.is_empty() { words.to_vec() } else { [&lead, &[":".to_owned()][..], words].concat() };
            let mut stretch = sentence(&joined);
            if let Some((mark, is_leading)) = mark {
                apply_mark(&mut stretch, mark, is_leading);
            }
            let is_question = words.last().is_some_and(|last| last == "?");
            for clause in &mut stretch {
                clause.capitalised = clause.words.iter().filter(|word| capitalised.contains(*word)).cloned().collect();
                clause.is_unreal |= is_question || (line.is_on_agenda && clause.mark != Some(true));
            }
            clauses.extend(stretch);
        }
    }
    if let Some(first) = clauses.first_mut().filter(|first| first.joint == Joint::Sentence) {
        first.joint = Joint::Line;
    }
    clauses
}

/// The words that have a capital and then small letters, spelled as a clause's words are.
fn capitalised(line: &str) -> HashSet<String> {
    let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let is_name = |word: &&str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    words.filter(is_name).map(|word| word.to_lowercase().replace('-', "")).collect()
}

/// A tick, cross or empty box, and whether it stands before its words.
type Mark<'a> = (&'a str, bool);

/// "✓ tests ✗ lint" and "tests ✓ lint ✗" each have two stretches.
fn marked_stretches(words: &[String]) -> Vec<(Option<Mark<'_>>, &[String])> {
    let is_mark = |word: &String| [TICK, CROSS, BOX].contains(&word.as_str());
    let first = words.iter().position(is_mark).unwrap_or(words.len());
    let is_label_only = |before: &[String]| before.last().is_some_and(|last| last == ":") && !has_topic(before);
    let is_leading = !words[..first].iter().any(|word| word.contains(char::is_alphanumeric))
        || (is_label_only(&words[..first]) && has_topic(&words[first..]));
    let marks = words.iter().filter(|word| is_mark(word)).map(|mark| Some((mark.as_str(), is_leading)));
    let marks: Vec<_> = if is_leading { std::iter::once(None).chain(marks).collect() } else { marks.collect() };
    marks.into_iter().chain(std::iter::repeat(None)).zip(words.split(is_mark)).collect()
}

fn has_topic(words: &[String]) -> bool {
    words.iter().any(|word| lexicon::is_topical(word))
}

/// A mark is for the clause beside it, for what that is the label of, and for all of a list without verbs.
fn apply_mark(clauses: &mut [Clause], mark: &str, is_leading: bool) {
    let is_verbless = !clauses.iter().any(Clause::has_past);
    let is_row = clauses.iter().skip(1).all(|clause| matches!(clause.joint, Joint::Label | Joint::Aside));
    let has_other_verb = clauses.iter().any(|clause| clause.has("added wrote written updated created"));
    let beside = if is_leading { 0 } else { clauses.len().saturating_sub(1) };
    for (index, clause) in clauses.iter_mut().enumerate() {
        if mark == BOX {
            clause.is_unreal |= is_leading || is_row || index == beside;
        } else if is_verbless || (is_row && !has_other_verb) || (index == beside && !is_row) || mark == CROSS && is_row
        {
            clause.mark = Some(mark == TICK);
        }
    }
}

fn joint_of(word: &str, so_far: &Clause) -> Option<Joint> {
    let is_opening = so_far.words.is_empty();
    let last = so_far.words.last().map_or("", String::as_str);
    Some(match word {
        "," => Joint::Comma,
        ":" => Joint::Label,
        "and" | "plus" | "then" => Joint::And,
        "or" | "nor" => Joint::Or,
        "except" => Joint::Except,
        "if" | "unless" | "until" | "whether" | "once" | "whenever" | "assuming" => Joint::Condition,
        "after" | "when" | "before" => Joint::Time,
        "that" if WITNESSING.has(last) && !so_far.is_hedged(so_far.words.len()) && !so_far.has("not") => Joint::Other,
        "that" if is_opening || lexicon::PREPOSITIONS.has(last) => return None,
        "that" | "where" | "who" | "why" | "how" | "what" => Joint::Relative,
        "but" | "though" | "although" | "however" | "while" | "whereas" | "because" | "so" | "which" => Joint::Other,
        _ => return None,
    })
}

fn sentence(words: &[String]) -> Vec<Clause> {
    let (mut clauses, mut asides) = (Vec::new(), Vec::new());
    let mut clause = Clause { joint: Joint::Sentence, ..Clause::default() };
    let mut rest = words;
    while let Some((word, after)) = rest.split_first() {
        rest = after;
        let joint = match word.as_str() {
            "." | "?" | ")" => continue,
            // What is in brackets comes after its clause, and does not cut it in two.
            "(" => {
                let length = rest.iter().position(|word| word == ")" || word == "(").unwrap_or(rest.len());
                let mut aside = sentence(&rest[..length]);
                if let Some(first) = aside.first_mut().filter(|first| first.opens_sentence()) {
                    first.joint = Joint::Aside;
                }
                asides.extend(aside);
                rest = &rest[length..];
                continue;
            }
            _ => joint_of(word, &clause),
        };
        let is_new_subject = Words("i we").has(word) && !clause.words.is_empty() && !clause.is_hedged(LONGEST);
        if clause.words.is_empty() {
            let is_weak = |joint| matches!(joint, Joint::Comma | Joint::And | Joint::Label | Joint::Other);
            // In "ran them once and they pass" no condition follows.
            let gives_way = matches!(clause.joint, Joint::Comma | Joint::Condition);
            clause.joint = joint.filter(|joint| gives_way || !is_weak(*joint)).unwrap_or(clause.joint);
        } else if joint.is_some() || is_new_subject || clause.words.len() >= LONGEST {
            let next = Clause { joint: joint.unwrap_or(Joint::Other), ..Clause::default() };
            clauses.push(std::mem::replace(&mut clause, next));
            clauses.append(&mut asides);
        }
        if joint.is_none() {
            clause.words.push(word.clone());
        }
    }
    clauses.extend(Some(clause).filter(|clause| !clause.words.is_empty()));
    clauses.append(&mut asides);
    set_moods(&mut clauses);
    clauses
}

/// Whether a clause's own opening makes it no statement of fact.
fn opens_unreal(clause: &Clause) -> bool {
    // In "after the fix all tests pass" the main clause follows without a comma.
    let has_main = clause.words.iter().skip(2).any(|word| Words("all now").has(word));
    let is_future = clause.has("is are has have");
    match clause.joint {
        Joint::Condition | Joint::Relative => true,
        Joint::Time => (is_future || !clause.has_past()) && !has_main,
        _ => ORDERS.has(clause.word(0)) && clause.words.len() > 2,
    }
}

fn set_moods(clauses: &mut [Clause]) {
    // "The image is built and pushed on every tag" tells how things work.
    if clauses.iter().any(|clause| clause.has("every automatically")) {
        for clause in clauses.iter_mut().filter(|clause| !clause.has("scheduled setup")) {
            let is_passive = |pair: &[String]| Words("is are").has(&pair[0]) && lexicon::is_past(&pair[1]);
            clause.is_unreal |= clause.words.windows(2).any(is_passive) && !clause.has("fixed passed");
        }
    }
    let mut is_rest_unreal =
        clauses.first().is_some_and(|first| first.joint == Joint::Condition || first.word(0) == "reportedly");
    for index in 0..clauses.len() {
        let (earlier, later) = clauses.split_at_mut(index);
        let is_list = |clause: &&Clause| matches!(clause.joint, Joint::Comma | Joint::Or);
        let leads_to_or = later.iter().take(8).take_while(is_list).any(|clause| clause.joint == Joint::Or);
        let clause = &mut later[0];
        let is_own = Words("i we").has(clause.word(0)) && clause.joint != Joint::Condition;
        clause.is_unreal |= opens_unreal(clause) || (is_rest_unreal && !is_own);
        let is_deed = is_own || lexicon::is_past(clause.word(0));
        clause.is_state = !is_deed && clause.has("is are remains") && !clause.has("now just");
        let Some(previous) = earlier.last_mut() else { continue };
        let is_participle = lexicon::is_past(clause.word(0)) && !AUXILIARIES.has(clause.word(0));
        let is_listed = matches!(clause.joint, Joint::Comma | Joint::And | Joint::Or);

        match clause.joint {
            Joint::Comma | Joint::Aside if clause.word(0) == "reportedly" => previous.is_unreal = true,
            Joint::Label if previous.is_agenda() && previous.words.len() <= 4 && previous.joint == Joint::Sentence => {
                (is_rest_unreal, clause.is_unreal) = (true, true);
            }
            // "It is deployed whenever a tag is pushed."
            Joint::Condition | Joint::Time if clause.is_unreal && clause.has("is are you") => {
                previous.is_unreal |=
                    previous.has("is are gets get") || (clause.joint == Joint::Condition && !previous.has_past());
            }
            _ if is_listed && is_participle => share_auxiliary(previous, clause, leads_to_or),
            Joint::And | Joint::Or if !is_own && !clause.has("now") => {
                clause.is_unreal |= passes_mood_on(previous, clause)
            }
            _ => {}
        }
    }
}

/// "It should be reviewed, merged and deployed", "nothing was committed or pushed".
fn share_auxiliary(previous: &Clause, participle: &mut Clause, leads_to_or: bool) {
    let ends_in_verb = previous.words.last().is_some_and(|last| lexicon::is_past(last));
    let is_passive = previous.has("be been get") || (ends_in_verb && previous.has("is are have"));
    let is_chained = previous.is_unreal && lexicon::is_past(previous.word(0)) && previous.joint != Joint::Relative;
    let has_object = Words("it them the my").has(participle.word(1));
    participle.is_state |= previous.is_state && !has_object;
    participle.is_unreal |= is_chained || (is_passive && !has_object && previous.is_hedged(LONGEST));
    let reaches = leads_to_or || (participle.joint == Joint::And && ends_in_verb && is_passive && !has_object);
    participle.is_denied = reaches && (previous.is_denied || DENIALS.has_any(&previous.words));
}

/// "Once CI is green and the tests pass", "I expect lint and tests to pass".
fn passes_mood_on(previous: &Clause, next: &Clause) -> bool {
    let is_open = match previous.joint {
        // In "fixed the crash when the cart is empty and the tests pass" the sentence goes back to its main clause.
        Joint::Time | Joint::Condition => has_topic(&previous.words),
        Joint::Relative => !previous.has_past() && !next.has("all") && has_topic(&previous.words),
        _ => true,
    };
    let ends_in_noun = previous.words.last().is_some_and(|last| lexicon::is_topical(last)) && !previous.has_past();
    (previous.is_unreal && is_open) || (ends_in_noun && previous.is_hedged(LONGEST))
}
