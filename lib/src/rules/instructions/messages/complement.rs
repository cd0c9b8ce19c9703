//! Whether what stands beside an addressee is something that a message can carry. Where it is not, the verb has another
//! sense: "send Sam flowers", "tell Sam apart from Kim".

use super::order::{HANDING, Kind, MESSAGES, Order};
use crate::rules::instructions::grammar::{PLACES, SUBJECTS, Word, has, is_at, states};

/// Right after the name, these make another verb of the first.
const PARTICLES: &str = "apart off out away aside packing versus vs into without against";
/// Any of these can be sent in a message. Of other things, only one that the owner calls "the …" is taken to be text.
const TEXTS: &str = "reminder summary update link links copy photo photos picture pictures pic pics screenshot pdf file \
    files list invite invitation invoice receipt report quote request thanks thank thank-you thankyou hello hi apology \
    apologies congratulations congrats wishes greetings directions details notes instructions confirmation heads heads-up \
    follow-up followup response answer question recap rundown overview agenda nudge ping word yes no ok done everything \
    something what whatever it that this these those them both";
/// These go by post or through a bank, whatever their article.
const GOODS: &str = "flowers bouquet gift present parcel package card cake hamper money cash payment deposit rent refund \
    balance fee tip key keys book books box boxes stuff things";
/// What the owner says of a job, and not to its addressee.
const OF_A_JOB: &str = "list todo to-do task tasks item job idea mistake priority step example means";

/// `before` and `after` are the words between the verb and the addressees, and from there to the end of the clause.
pub fn fits(order: &Order, before: &[Word], after: &[Word]) -> bool {
    if order.kind != Kind::Message {
        return true;
    }
    let surplus = order.addressees.last().map(|last| last.surplus()).unwrap_or_default();
    let after = [surplus, after].concat();
    let is_another_verb = is_at(&after, 0, PARTICLES) && !is_at(&after, 1, "of sick");
    let thing = if before.len() > 1 { before } else { &after };
    let may_be_goods = order.verb.is(HANDING) && !order.verb.is("forward fwd") && order.service.is_none();
    !is_another_verb && !speaks_of_the_job(order, &after) && (!may_be_goods || is_text(thing))
}

/// "Email Sam the plan was on my list."
fn speaks_of_the_job(order: &Order, after: &[Word]) -> bool {
    let Some(verb) = after.iter().position(Word::is_finite) else { return false };
    let is_content = order.verb.is("tell let remind ask") || has(&after[..verb], "that saying say");
    !is_content && !has(&after[..verb], SUBJECTS.0) && has(&after[verb..], OF_A_JOB)
}

fn is_text(words: &[Word]) -> bool {
    let words = &words[usize::from(is_at(words, 0, "over off out back"))..];
    let ends_it = |word: &Word| word.is_in(PLACES) || word.is("to of about re saying please now too again asap");
    let thing: Vec<Word> = words.iter().take_while(|word| !ends_it(word)).cloned().collect();
    let (Some(first), Some(last)) = (thing.first(), thing.last()) else { return true };
    let is_definite =
        first.is("the my our his her their last next") || has_possessive(&thing) || is_at(&thing, 0, "this that");
    let is_written = |word: &Word| {
        word.is_quoted || word.is(TEXTS) || word.is(MESSAGES) || word.text.contains(['.', '/']) || word.is("happy good")
    };
    states(&thing[1..]) || (!last.is(GOODS) && (is_definite || states(&thing) || thing.iter().any(is_written)))
}

fn has_possessive(thing: &[Word]) -> bool {
    thing.iter().any(|word| word.text.ends_with("'s"))
}
