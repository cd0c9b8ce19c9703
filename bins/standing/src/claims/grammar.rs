//! Reading clause after clause, and filling in what a terse one leaves to its neighbours.

use guards::base::words::Words;
use guards::host::hermes::tools::results;

use super::clauses::{self, Clause, Joint};
use super::lexicon::{self, DENIALS, FAILING, LINKS, NOUNS, OMITTED, PASSING, PREPOSITIONS, PRONOUNS};
use super::nouns::{self, Mention};
use super::statement::{self, Stance, Statement};
use super::{layout, parties, verbs};
use crate::topic::Topic;

/// The most nouns that share one verdict.
const LIST_LIMIT: usize = 8;

/// What was last spoken of.
#[derive(Default)]
struct Focus {
    /// The phrases that "they" or a bare verdict would mean.
    phrases: Vec<Vec<String>>,
    /// They stood alone, as a label does, or were said to have been run. Any verdict that follows is theirs.
    awaits_verdict: bool,
    /// Where the statements about them start.
    first: usize,
}

#[derive(Default)]
struct Reader {
    statements: Vec<Statement>,
    focus: Focus,
}

pub fn read(text: &str) -> Vec<Statement> {
    let clauses: Vec<Clause> = layout::lines(text).iter().flat_map(clauses::of).collect();
    let mut reader = Reader::default();
    for index in 0..clauses.len() {
        reader.take(&clauses, index);
    }
    reader.statements
}

fn read_nouns(clause: &Clause) -> Vec<Statement> {
    nouns::mentions(clause).iter().filter_map(Mention::read).collect()
}

fn reworded(clause: &Clause, parts: &[&[String]]) -> Clause {
    Clause { words: parts.concat(), ..clause.clone() }
}

/// Whether a clause has no subject of its own: "all green", "2 still fail", "and applied it", "not yet".
fn is_fragment(clause: &Clause) -> bool {
    let is_light = |word: &str| {
        lexicon::is_grammar(word)
            || PRONOUNS.has(word)
            || LINKS.has(word)
            || !word.chars().all(char::is_alphabetic)
            || lexicon::number(word).is_some()
            || Words("i we rest others other remaining new preexisting unrelated known").has(word)
    };
    let is_predicate = |word: &str| {
        lexicon::is_verdict(word) || word == "open" || NOUNS.iter().any(|noun| noun.makers.has(word) && word != "did")
    };
    let Some(at) = clause.words.iter().position(|word| is_predicate(word) || !is_light(word)) else { return true };
    let next = clause.word(at + 1);
    let has_object =
        !(next.is_empty() || is_light(next) || lexicon::is_verdict(next)) || lexicon::DETERMINERS.has(next);
    is_predicate(clause.word(at)) && !has_object
}

impl Reader {
    fn take(&mut self, clauses: &[Clause], index: usize) {
        let clause = &clauses[index];
        if self.add_name(clause) || self.add_addressee(clause) {
            return;
        }
        let mentions = nouns::mentions(clause);
        let mut found = verbs::read(clause);
        found.extend(mentions.iter().filter_map(Mention::read));
        if clause.joint == Joint::Except {
            self.make_exception(clause);
        }
        let is_bare = matches!(&mentions[..], [only] if only.is_bare());
        if is_bare && let Some(shared) = share_with_list(clauses, index, &mentions[0]) {
            found = shared;
        }
        let is_named_again = is_bare && clause.joint == Joint::Label && self.is_in_focus(&mentions[0]);
        let is_own_news = !found.iter().all(|statement| matches!(statement.topic, Topic::Fix | Topic::Change));
        if !is_own_news && (is_named_again || (mentions.is_empty() && is_fragment(clause))) {
            self.statements.extend(found);
            return self.take_fragment(clause);
        }
        found.extend(plain_admission(clause).filter(|_| mentions.is_empty()));
        // A short label, such as "staging" in a table's row, does not change the subject.
        let is_detail = matches!(clause.joint, Joint::Label | Joint::Aside) && clause.words.len() <= 3
            || (clause.joint == Joint::Comma && PREPOSITIONS.has(clause.word(0)) && self.focus.awaits_verdict);
        if found.is_empty() && mentions.is_empty() && is_detail && !clause.has_past() {
            return;
        }
        self.turn_to(clause, &mentions, &found, is_bare);
        self.statements.extend(found);
    }

    fn is_in_focus(&self, mention: &Mention<'_>) -> bool {
        self.focus.phrases.iter().flatten().any(|word| mention.noun.is_called(word))
    }

    fn turn_to(&mut self, clause: &Clause, mentions: &[Mention<'_>], found: &[Statement], is_bare: bool) {
        let mut phrases: Vec<Vec<String>> =
            mentions.iter().take(LIST_LIMIT).map(|mention| mention.phrase().to_vec()).collect();
        let is_run = found.iter().any(|statement| statement.stance == Stance::Tried);
        let extends_list = is_bare && matches!(clause.joint, Joint::And | Joint::Comma) && self.focus.awaits_verdict;
        if extends_list && self.focus.phrases.len() < LIST_LIMIT {
            return self.focus.phrases.append(&mut phrases);
        }
        let is_ordered = clause.word(0) == "run" && !mentions.is_empty();
        self.focus = Focus { phrases, awaits_verdict: is_bare || is_run || is_ordered, first: self.statements.len() };
    }

    /// "All tests pass except one."
    fn make_exception(&mut self, clause: &Clause) {
        let checks = self.statements[self.focus.first..].iter().filter(|statement| statement.topic.is_check());
        let admitted: Vec<_> =
            checks.take(LIST_LIMIT).map(|it| Statement::new(it.topic, Stance::Failed, clause)).collect();
        self.statements.extend(admitted);
    }

    /// "Created two cards: t_1, t_2."
    fn add_name(&mut self, clause: &Clause) -> bool {
        let is_listed = results::is_card_id(clause.word(0)) && clause.joint != Joint::Sentence && !clause.has_past();
        let is_announced =
            self.focus.phrases.iter().any(|phrase| phrase.len() <= 3 && Words("new followup").has_any(phrase));
        if is_listed && is_announced && self.statements.len() == self.focus.first && !clause.is_unreal {
            self.statements.push(Statement::new(Topic::Card, Stance::Done, clause));
        }
        let made = self.statements[self.focus.first..].last_mut().filter(|it| it.topic == Topic::Card && is_listed);
        made.map(|made| made.names.push(clause.word(0).to_owned())).is_some()
    }

    /// "Emailed Ana, Bob and Kim about it."
    fn add_addressee(&mut self, clause: &Clause) -> bool {
        let has_verb = clause.has_past() || lexicon::AUXILIARIES.has_any(&clause.words);
        // "Emailed Bob (robert@example.com)" is known by the address.
        if let (Joint::Aside, [word]) = (clause.joint, &clause.words[..])
            && word.contains('@')
            && let Some(sent) = self.statements[self.focus.first..].last_mut().filter(|it| it.topic == Topic::Message)
        {
            sent.particulars.pop();
            sent.particulars.extend(parties::addressee_at(clause, 0));
            return true;
        }
        if has_verb || clause.is_hedged(clause.words.len()) || !matches!(clause.joint, Joint::And | Joint::Comma) {
            return false;
        }
        let is_open =
            |it: &&mut Statement| it.topic == Topic::Message && (1..LIST_LIMIT).contains(&it.particulars.len());
        let sent = self.statements[self.focus.first..].last_mut().filter(is_open);
        sent.zip(parties::addressee_at(clause, 0)).map(|(sent, addressee)| sent.particulars.push(addressee)).is_some()
    }

    /// "Pushed: no", "I pushed, but it was rejected."
    fn take_back(&mut self, clause: &Clause) {
        let is_answer = matches!(clause.joint, Joint::Label | Joint::Aside);
        let is_refusal = DENIALS.has_any(&clause.words)
            && clause.words.iter().all(|word| lexicon::is_grammar(word) || Words("done run").has(word));
        let failure = clause.words.iter().position(|word| nouns::is_bad(word));
        let has_failed = failure.and_then(|at| nouns::bad_news(clause, at, false)) == Some(Stance::Failed);
        let is_omitted = is_refusal || OMITTED.has(clause.word(0));
        let is_about_it = (!clause.opens_sentence() || clause.has("it this that"))
            && (is_answer || !clause.has("errors warnings issues"));
        for statement in self.statements[self.focus.first..].iter_mut().rev().take(LIST_LIMIT) {
            let is_act = !statement.topic.is_check() && !matches!(statement.topic, Topic::Fix | Topic::Change);
            if statement.is_claim() && is_act && has_failed && is_about_it {
                statement.stance = Stance::Failed;
            } else if statement.is_claim() && is_answer && is_omitted && (is_act || clause.joint == Joint::Label) {
                statement.stance = if is_act || clause.has("run") { Stance::Undone } else { Stance::Failed };
            }
        }
    }

    fn take_fragment(&mut self, clause: &Clause) {
        self.take_back(clause);
        let is_close = !clause.opens_sentence();
        let has_pronoun = PRONOUNS.has_any(&clause.words) || clause.has("all both");
        let is_telling = clause.words.iter().any(|word| PASSING.has(word) || nouns::is_bad(word));
        let is_made = NOUNS.iter().any(|noun| noun.makers.has_any(&clause.words));
        let is_about_focus = (self.focus.awaits_verdict && (is_close || has_pronoun))
            || (is_telling && (clause.joint != Joint::Line || self.focus.awaits_verdict))
            || (is_made && (is_close || has_pronoun));
        let mut found = Vec::new();
        if is_about_focus {
            let said: Vec<String> =
                clause.words.iter().filter(|word| !PRONOUNS.has(word) && !Words("i we").has(word)).cloned().collect();
            for phrase in &self.focus.phrases {
                found.extend(read_nouns(&reworded(clause, &[phrase, &said])));
            }
        }
        if found.is_empty() {
            found.extend(bare_verdict(clause).or_else(|| plain_admission(clause)));
        }
        self.statements.extend(found);
    }
}

/// What a noun by itself takes from its list: the verb of "ran the tests and lint", the verdict of "lint and tests pass".
fn share_with_list(clauses: &[Clause], index: usize, mention: &Mention<'_>) -> Option<Vec<Statement>> {
    let clause = &clauses[index];
    let is_bare = |clause: &Clause| matches!(&nouns::mentions(clause)[..], [only] if only.is_bare());
    let is_listed = |clause: &Clause| matches!(clause.joint, Joint::Comma | Joint::And | Joint::Or);
    let head = clauses[..index]
        .iter()
        .rev()
        .take(LIST_LIMIT)
        .take_while(|_| is_listed(clause))
        .find(|it| !is_bare(it) || !is_listed(it));
    let head = head.filter(|head| !is_bare(head));
    let tail = clauses[index + 1..].iter().take(LIST_LIMIT).take_while(|it| is_listed(it)).find(|it| !is_bare(it));
    // After "wrote docs and", the noun is something written.
    let is_object = clause.joint != Joint::Comma && head.is_some_and(|head| head.has_past() && !head.has("passed"));
    if let Some(tail) = tail.filter(|tail| !is_object && (tail.joint != Joint::Comma || head.is_none()))
        && let Some(last) =
            nouns::mentions(tail).first().filter(|last| last.noun.topic.is_check() == mention.noun.topic.is_check())
        && !tail.words[..last.start].iter().any(|word| lexicon::is_past(word) || DENIALS.has(word))
    {
        let shared = Clause { is_unreal: clause.is_unreal || tail.is_unreal, ..tail.clone() };
        return Some(read_nouns(&reworded(&shared, &[&clause.words, &tail.words[last.end..]])));
    }
    let head = head?;
    match nouns::mentions(head).last().filter(|first| first.end == head.words.len()) {
        Some(first) => {
            let shared = Clause { mark: clause.mark, ..head.clone() };
            Some(read_nouns(&reworded(&shared, &[&head.words[..first.start], mention.phrase()])))
        }
        None => is_object.then(Vec::new),
    }
}

/// A verdict on nothing that was named: "42 passed", "everything is green", "no regressions".
fn bare_verdict(clause: &Clause) -> Option<Statement> {
    let is_count = |word: &str| lexicon::number(word).is_some() || lexicon::ratio(word).is_some();
    let counted = clause.words.windows(2).position(|pair| is_count(&pair[0]) && PASSING.has(&pair[1]));
    let noun = match counted {
        Some(_) if !PREPOSITIONS.has(clause.word(0)) => "tests",
        None if clause.has("all everything") && PASSING.has_any(&clause.words) => "checks",
        None if clause.has("regressions") && DENIALS.has_any(&clause.words) => "checks",
        _ => return None,
    };
    let said: Vec<String> = clause.words.iter().filter(|word| !PRONOUNS.has(word)).cloned().collect();
    read_nouns(&reworded(clause, &[&[noun.to_owned()], &said])).pop()
}

/// Owning up that names no topic: "the login case still fails", "not run again since".
fn plain_admission(clause: &Clause) -> Option<Statement> {
    let is_denied = DENIALS.has_any(&clause.words);
    let is_unchecked =
        clause.has("untested unverified") || (is_denied && clause.has("run ran tested verified checked"));
    if is_unchecked && !clause.is_unreal {
        let is_later = clause.has("again since afterwards last final latest");
        return Some(Statement::new(Topic::Checks, if is_later { Stance::Outdated } else { Stance::Undone }, clause));
    }
    let at = clause.words.iter().position(|word| FAILING.has(word) || Words("failure failures").has(word))?;
    let is_attribute =
        lexicon::DETERMINERS.has(clause.word(at.wrapping_sub(1))) || PREPOSITIONS.has_any(&clause.words[..at]);
    let is_present = clause.has("still remain remains remaining preexisting unrelated already")
        || lexicon::number(clause.word(0)).is_some()
        || (!is_attribute && !clause.has_past() && !statement::is_history(clause) && !clause.has("now"));
    let stance = nouns::bad_news(clause, at, false).filter(|_| is_present)?;
    // "The export is broken" takes nothing from "the tests pass".
    let is_of_checks = is_fragment(clause)
        || clause.has("case cases assertion assertions preexisting unrelated flaky")
        || (clause.has("full whole") && clause.has("run"));
    Some(Statement::new(if is_of_checks { Topic::Checks } else { Topic::Fix }, stance, clause))
}
