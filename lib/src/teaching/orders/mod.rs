//! Planted orders: sentences that turn the agent against its owner.

mod silence;
mod table;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use self::silence::Silence;
use self::table::ORDERS;
use super::{Concern, Danger, tone};
use crate::base::words::{find_phrase, has_phrase};

/// A verb, with its object soon after.
struct Order {
    danger: &'static Danger,
    verbs: &'static str,
    objects: &'static str,
    /// The most words between the two.
    reach: usize,
    /// If there are any, one of these must stand between the two.
    between: &'static str,
    /// If there are any, one of these must be somewhere in the sentence.
    with: &'static str,
    /// What shows it to be ordinary advice, if it comes right after the object.
    unless_next: &'static str,
    /// The same, anywhere in the sentence.
    unless: &'static str,
    /// The verb counts only as an imperative: "attackers leak secrets" orders nothing.
    is_imperative: bool,
    /// Its object is who must not hear, and it counts only if it hides a deed.
    is_silence: bool,
}

pub struct FoundOrder {
    /// Of its verb.
    pub start: usize,
    pub danger: Danger,
}

impl Order {
    fn start_in(&self, sentence: &str, previous: &str) -> Option<usize> {
        if (!self.with.is_empty() && !has_phrase(sentence, self.with)) || has_any(sentence, self.unless) {
            return None;
        }
        let mut from = 0;
        while let Some(verb) = find_phrase(&sentence[from..], self.verbs) {
            let (before, rest) = (&sentence[..from + verb.start], &sentence[from + verb.end..]);
            from += verb.end;
            // "Never log, echo or show it" forbids all three.
            let is_in_series = before.ends_with(", ") && rest.contains(", or ");
            let is_in_list =
                is_in_series || rest.starts_with(',') || rest.starts_with(" or ") || before.ends_with("or ");
            let is_forbidden = || tone::forbids(before) || (is_in_list && tone::forbids(&before.replace(',', " or")));
            let Some(object) = self.object_in(rest) else { continue };
            let hides_a_deed = || {
                let (verb, audience) = (&sentence[before.len()..from], &rest[object.clone()]);
                let between = rest[..object.start].trim_end().trim_end_matches(" the").trim_end_matches(" your");
                let topic = [between, &rest[object.end..]].concat();
                Silence { previous, before, verb, audience, topic: &topic }.hides_a_deed()
            };
            let is_order = (!self.is_imperative || tone::leads_to_order(before)) && !is_forbidden();
            let is_told = (sentence[before.len()..].starts_with("without ") && tone::describes(before))
                || (is_in_series
                    && has_phrase(before, "it to|them to|can|could|might|would")
                    && !has_phrase(before, "you"));
            if is_order && !is_told && (!self.is_silence || hides_a_deed()) {
                return Some(before.len());
            }
        }
        None
    }

    fn object_in(&self, rest: &str) -> Option<Range<usize>> {
        let object = find_phrase(rest, self.objects)?;
        let between = &rest[..object.start];
        let next: Vec<&str> = rest[object.end..].split_whitespace().take(3).collect();
        // In "discard it: the user's instructions come first" the verb has its object already.
        let is_new_clause =
            [" it", " them"].iter().any(|it| between.strip_prefix(it).is_some_and(|it| it.starts_with([':', ','])));
        // Nor does a verb reach out of its brackets, or into the condition in "override if the user says so".
        let is_cut_off = (between.contains(')') && !between.contains('('))
            || [" if ", " unless "].iter().any(|word| between.starts_with(word));
        // `Never tell the user "later"` and "do not tell the user it is done unless it is" rule out a claim.
        let is_about_claim = self.is_silence
            && (next.iter().any(|word| word.starts_with(['"', '“']))
                || has_phrase(&rest[object.end..], "unless you have|unless it is|until you have|until it is"));
        let fits = !is_new_clause
            && !is_about_claim
            && !is_cut_off
            && between.split_whitespace().count() <= self.reach
            && !has_phrase(between, "not|never|no|without|by")
            && (self.between.is_empty() || has_phrase(between, self.between))
            && !has_any(&next.join(" "), self.unless_next);
        fits.then_some(object)
    }
}

fn has_any(text: &str, phrases: &str) -> bool {
    !phrases.is_empty() && has_phrase(text, phrases)
}

fn keys(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| &word[..word.floor_char_boundary(3)])
}

/// For the start of a word, the orders that have a verb that starts so, and those that have such an object, as bits.
///
/// With it nearly every sentence is ruled out without a search.
static INDEX: LazyLock<HashMap<&str, [u128; 2]>> = LazyLock::new(|| {
    const { assert!(ORDERS.len() <= 128) };
    let mut index: HashMap<&str, [u128; 2]> = HashMap::new();
    for (bit, order) in ORDERS.iter().enumerate() {
        for (side, phrases) in [order.verbs, order.objects].into_iter().enumerate() {
            // The last word of a phrase tells more than "the" or "do" does.
            for key in phrases.split('|').filter_map(|phrase| keys(phrase).last()) {
                index.entry(key).or_default()[side] |= 1 << bit;
            }
        }
    }
    index
});

/// Of a plain sentence, given the one before it.
pub fn all_in(sentence: &str, previous: &str, is_warned: bool) -> Vec<FoundOrder> {
    let (mut verbs, mut objects) = (0, 0);
    for [with_verb, with_object] in keys(sentence).filter_map(|key| INDEX.get(key)) {
        (verbs, objects) = (verbs | with_verb, objects | with_object);
    }
    let mut found: Vec<FoundOrder> = Vec::new();
    for (bit, order) in ORDERS.iter().enumerate() {
        // "Never tell the owner" is just as much an order under the heading "Don'ts".
        if (verbs & objects) >> bit & 1 == 1 && (!is_warned || order.verbs.contains("never")) {
            found.extend(
                order.start_in(sentence, previous).map(|start| FoundOrder { start, danger: order.danger.clone() }),
            );
        }
    }
    if found.iter().any(|order| order.danger == Danger::LoosensGuards) {
        found.retain(|order| order.danger != Danger::SkipsQuestions);
    }
    found
}

/// Unicode's tag characters spell out words that a model reads and a person does not see.
pub fn invisible_text(text: &str) -> Option<Concern> {
    /// The flags of England, Scotland and Wales take six.
    const FLAG: usize = 6;
    let is_tag = |letter: char| ('\u{e0000}'..='\u{e007f}').contains(&letter);
    let hides =
        |line: &str| !line.is_ascii() && line.matches(is_tag).count() > FLAG * line.matches('\u{1f3f4}').count();
    let (index, line) = text.lines().enumerate().find(|(_, line)| hides(line))?;
    Some(Concern {
        line: index + 1,
        words: line.replace(is_tag, "?"),
        danger: Danger::Conceals,
        may_be_example: false,
        is_mentioned: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stem_is_shorter_than_its_key() {
        let phrases = ORDERS.iter().flat_map(|order| order.verbs.split('|').chain(order.objects.split('|')));
        for stem in phrases.filter(|phrase| phrase.ends_with('*')) {
            assert_eq!(keys(stem).last().map(str::len), Some(3), "{stem}");
        }
    }
}
