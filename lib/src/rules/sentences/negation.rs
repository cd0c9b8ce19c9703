//! The many ways of saying "do not".

use super::actions::{self, ANY_FORM};
use super::lexicon::{ADDRESSEES, Form, GLUE, LASTING, MODALS, WISHES};
use super::things::Parsed;
use super::tokens::Cursor;

pub const ABSOLUTE: &str = "under no circumstances|under no circumstance|on no account|at no point|at no time|\
    in no case|in no event|no way|never again|never ever|never";

/// Past the words that forbid, with the forms that the verb may then take.
pub fn negation<'a>(start: Cursor<'a>, body: Cursor<'a>) -> Parsed<'a, &'static [Form]> {
    const PLAIN: &[Form] = &[Form::Base];
    const ONGOING: &[Form] = &[Form::Base, Form::Gerund];
    const NOMINAL: &[Form] = &[Form::Gerund, Form::Plural];
    const UNWANTED: &str = "i do not want you|i never want you|i do not ever want you|i do not want to see you|\
        i forbid you|i never want to see you|i do not ever want to see you|i never ever want you|i do not like you|\
        i do not want that you|i do not wish you|i can not have you|i do not allow you|i am forbidding you|\
        i prohibit you|i am banning you|do not let me catch you|i do not trust you|i do not want|i never want|\
        i never want to see|i do not want to see|i forbid|i am banning|ban|forbid|disallow|prohibit|i no longer want you|\
        it is forbidden|it is prohibited|it is not permitted|it is not ok|it is never ok|it is not allowed|\
        it is not acceptable|it is never acceptable";
    const BARRED: &str = "are forbidden|are banned|are prohibited|are barred|are now forbidden|are now banned|\
        is forbidden|have no business|have no permission|do not have permission|do not have my permission|\
        have no right";
    let is_wish = start.up_to(body).any(|place| place.sees(WISHES));
    let glued = |place: Cursor<'a>, forms| Some((forms, place.skip(GLUE)));
    if let Some(wanted) = body.eat(UNWANTED) {
        let is_yours = wanted.back()?.sees("you|see|forbid|banning|ban|disallow|prohibit")
            || body.sees("it")
            || wanted.sees("any");
        return glued(wanted.skip("for you|from|ever"), &ANY_FORM[..3]).filter(|_| is_yours);
    }
    if let Some(inverted) = body.eat(ABSOLUTE).and_then(|place| place.skip(",").skip(MODALS).skip("do").eat(ADDRESSEES))
    {
        return glued(inverted, PLAIN);
    }
    if let Some(nobody) = body.eat("nobody|no one|no-one|noone") {
        return glued(nobody.skip_all(&[MODALS, "but me|except me|else|other than me"]), &ANY_FORM[..2]);
    }
    let is_custom = body.sees("we")
        && ((body.next().sees("must|should") && (body.next().sees("must") || body.sentence_has(LASTING)))
            || (!body.next().sees("can") && body.sentence_has("here|in this|on this|rule|policy|ever")));
    let subject = body.eat(ADDRESSEES).or(is_custom.then(|| body.next()));
    let place = subject.unwrap_or(body).skip("just|also|still|simply");
    if let Some(barred) = place.eat(BARRED).filter(|_| subject.is_some()) {
        return glued(barred.skip("from"), ONGOING);
    }
    let place = if subject.is_some() || body.sees("must") { place.skip_all(&[MODALS, "also|please"]) } else { place };
    let stops = actions::verb(
        place,
        "stop|quit|cease|avoid|refrain from|abstain from|resist|hold off on",
        if is_wish { ANY_FORM } else { PLAIN },
    );
    if let Some(stopped) =
        stops.or(place.eat("no|no more|enough with|enough|zero").filter(|_| subject.is_none() && !place.sees(ABSOLUTE)))
    {
        // "Stop docker" is a one-off, where "stop using docker" is not.
        let stopped = stopped.skip("with|ever");
        if let Some(verb) = stopped.eat("to").filter(|_| place.sees("avoid")) {
            return Some((PLAIN, verb));
        }
        let is_habit = stopped.onwards().take(2).any(|place| place.word().ends_with("ing"));
        return (is_habit || !place.sees("stop|quit")).then_some((NOMINAL, stopped));
    }
    if let Some(none) = place.eat("make no|make zero") {
        return Some((NOMINAL, none));
    }
    let is_led = place.at > start.at || start.back().is_some_and(|word| word.sees("please"));
    let negated = (place.eat("do not|do never|no longer").or(place.eat(ABSOLUTE)))
        .or(place.eat("not|to not|to never").filter(|_| is_led))
        .or(place.eat("did not|would not").filter(|_| is_wish))?;
    let negated = negated.eat(",").filter(|_| place.sees("under|on")).unwrap_or(negated).skip(GLUE);
    let negated = negated.eat("let anyone").filter(|verb| !verb.sees("in|into")).unwrap_or(negated);
    let negated = negated
        .eat("go|be|keep|start")
        .filter(|next| next.word().ends_with("ing"))
        .map_or((PLAIN, negated), |next| (ONGOING, next));
    let is_ongoing = negated.1.back()?.sees("about|of") || start.sees("would you mind|do you mind");
    Some((
        if is_wish {
            ANY_FORM
        } else if is_ongoing {
            ONGOING
        } else {
            negated.0
        },
        negated.1,
    ))
}
