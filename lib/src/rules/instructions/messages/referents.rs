//! Who "him" is, and which issue "it": the only one that the owner has mentioned, or else the sender of the mail at hand.

use std::borrow::Cow;

use super::addressees::Addressee;
use super::order::{Kind, Order};
use crate::base::words::Words;
use crate::rules::instructions::grammar::{self, DETERMINERS, SUBJECTS, Word, clause_end, follows, has, is_at};
use crate::rules::instructions::{authorship, spelling, verbs};

/// It keeps a pronoun's place while an order is read, and is nobody's name.
const SOMEBODY: &str = "?";

/// What the owner's words before an order have named.
#[derive(Default)]
pub struct Referents {
    /// Names and addresses, each with all its words.
    people: Vec<Vec<Word>>,
    /// Some of them stand apart from the others, so they are not "Sam and Kim".
    are_apart: bool,
    /// The numbers of issues.
    items: Vec<Word>,
    words: Vec<String>,
    /// The same of the turn before, for a turn that names none.
    earlier: Option<Box<Referents>>,
}

impl Referents {
    pub fn after(turn: &str) -> Self {
        let mut earlier = Self::default();
        authorship::passages(turn).iter().for_each(|passage| earlier.note(&spelling::words_of(passage.text)));
        Self { earlier: Some(Box::new(earlier)), ..Self::default() }
    }

    pub fn note(&mut self, clause: &[Word]) {
        for (at, word) in clause.iter().enumerate().filter(|(_, word)| !word.is_quoted) {
            let text = word.text.trim_end_matches("'s").to_owned();
            let bare = Word { text: text.clone(), is_name: true, ends: None, ..word.clone() };
            let is_numbered = self.words.last().is_some_and(|last| Words("issue pr mr ticket").has(last));
            if word.is_key() && (word.text.contains('#') || is_numbered) {
                self.items.push(bare);
            } else if is_a_name(clause, at) {
                self.note_person(bare, clause, at);
            }
            self.words.push(text);
        }
    }

    fn note_person(&mut self, name: Word, clause: &[Word], at: usize) {
        let follows_last = |last: &[Word]| self.words.last() == last.last().map(|word| &word.text);
        let (is_next, is_address) = (self.people.last().is_some_and(|it| follows_last(it)), name.text.contains('@'));
        match self.people.last_mut() {
            Some(last) if is_next && at > 0 && clause[at - 1].ends.is_none() && !is_address => last.push(name),
            // An address goes before the name that it is given for.
            Some(last) if is_address && name.text.contains(&format!("{}@", last[0].text)) => *last = vec![name],
            last => {
                self.are_apart |= last.is_some() && !(is_next && (at == 0 || follows(clause, at, "and")));
                self.people.push(vec![name]);
            }
        }
        // "Kim's boss" is not Kim, though "Kim's mail" is hers.
        if clause[at].text.ends_with("'s") && !is_at(clause, at + 1, "mail email message address number") {
            self.people.push(vec![Word::plain(SOMEBODY)]);
            self.are_apart = true;
        }
    }

    /// This turn's, or else those of the turn before.
    fn nearest(&self, has_any: fn(&Self) -> bool) -> &Self {
        self.earlier.as_deref().filter(|_| !has_any(self)).unwrap_or(self)
    }

    /// The words of an order, with a stand-in for the pronoun that is its addressee.
    pub fn resolve(words: &[Word]) -> Cow<'_, [Word]> {
        let mut words = Cow::Borrowed(words);
        if let Some(at) = pronoun_in(&words) {
            words.to_mut()[at] = Word { text: SOMEBODY.to_owned(), is_name: true, ..words[at].clone() };
        }
        words
    }

    /// Adds what an order leaves to be understood. `words` are its own, as they were said.
    pub fn complete(&self, order: &mut Order, words: &[Word]) {
        if let [item] = &self.nearest(|it| !it.items.is_empty()).items[..]
            && order.items.is_empty()
            && order.addressees.is_empty()
        {
            order.items.push(Addressee::called(std::slice::from_ref(item)));
        }
        let Some(first) = order.addressees.first().map(|first| first.words[0].text.clone()) else { return };
        if first == SOMEBODY {
            let named = self.nearest(|it| !it.people.is_empty());
            let is_plural = pronoun_in(words).is_some_and(|at| words[at].is("them")) && !named.are_apart;
            let meant = named.people.iter().map(|name| Addressee::called(name));
            match named.people.len() {
                0 => order.answered = Some(Addressee::default()),
                1 => {
                    order.addressees.splice(..1, meant);
                    order.answered = order.addressees.first().cloned();
                }
                2..=5 if is_plural => drop(order.addressees.splice(..1, meant)),
                _ => {}
            }
        } else if order.kind == Kind::Message {
            let is_spoken_of = self.earlier.as_ref().is_some_and(|earlier| earlier.words.contains(&first));
            let is_back = (2..4).any(|at| is_at(words, at, "back"));
            order.answered = order.addressees.first().filter(|_| is_spoken_of || is_back).cloned();
        }
    }
}

/// A sentence's first word has a capital anyway, so it is a name only as a subject.
fn is_a_name(clause: &[Word], at: usize) -> bool {
    let word = &clause[at];
    let is_subject = word.has_capital
        && clause.get(at + 1).is_some_and(|next| next.is_finite())
        && !(word.is_in(SUBJECTS) || word.is_in(DETERMINERS) || word.is("it what who where when how"))
        && !verbs::can_order(&word.text);
    (word.is_name || is_subject) && !grammar::is_time(clause, at) && !word.is("pr")
}

/// Where "him", "her" or "them" stands for an order's addressee.
fn pronoun_in(words: &[Word]) -> Option<usize> {
    let end = clause_end(words, 0);
    let is_person = |at: usize| match words[at].text.as_str() {
        // "Send them to Sam" and "forward her mail to Sam" have another.
        "them" | "her" if words[0].is("send forward fwd email mail") => !has(&words[at..end], "to"),
        _ => words[at].is("him her them"),
    };
    let is_answer = words[0].is("reply respond answer");
    (1..end).find(|at| is_person(*at) && (*at == 1 || words[at - 1].is("to"))).filter(|_| !is_answer)
}
