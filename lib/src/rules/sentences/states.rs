//! Clauses that say how a thing is to be kept, or what it is: "leave X alone", "X is off limits".

use super::actions::{self, ANY_FORM};
use super::acts;
use super::clauses::Clause;
use super::lexicon::{APPROVAL, FUNCTION_WORDS, Form, LASTING, MODALS};
use super::negation::ABSOLUTE;
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::rules::{ActKind, Constraint, Forbid, services};

impl Setting<'_> {
    /// "Leave X alone", "stay out of X", "hands off X".
    pub fn keeping<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        const AWAY: &[(&str, Forbid)] = &[
            ("out|away|out of|away from|clear of|nose out of|eyes off", Forbid::Read),
            ("hands off|hands off of|hands out of|paws off|mitts off|fingers off|fingers out of|off", Forbid::Write),
        ];
        let kept = start
            .eat("stay|keep|steer|stayed|kept")
            .map(|place| place.skip("your|you are|well|far|the hell|the fuck|the heck|grubby"));
        let away = kept.or(Some(start).filter(|start| start.sees("hands|paws|eyes|mitts")));
        if let Some((forbids, object)) =
            away.and_then(|away| AWAY.iter().find_map(|(words, forbids)| Some((*forbids, away.eat(words)?))))
        {
            let found = self.kept_thing(object, forbids)?;
            return self.conditioned(found);
        }
        let protected = start.eat("protect|write-protect").and_then(|object| self.paths(object, Forbid::Write));
        if let Some((mut constraints, end)) = protected {
            let harm = end.eat("from|against").map(|harm| harm.skip("any|accidental|being|getting"));
            let (forbids, end) =
                harm.and_then(|harm| actions::path_verbs(harm, ANY_FORM)).unwrap_or((Forbid::Write, end));
            set_forbids(&mut constraints, forbids);
            return end.ends_clause().then(|| Clause::blocking((constraints, end)));
        }
        let object = start.eat("leave|let|keep|treat|consider|regard|left|pretend")?;
        // "Leave the deploying to me."
        let standing = Setting { is_written: true, ..*self };
        let reserved = standing.acts(object.skip("the|all"), &[Form::Gerund, Form::Plural]);
        if let Some(end) = reserved.as_ref().and_then(|(_, end)| end.eat("to me")) {
            return Some(Clause::blocking((reserved?.0, end)));
        }
        let (mut constraints, end) = self.kept_thing(object, Forbid::Write)?;
        let state = end.skip("as|completely|totally|entirely|well|the hell|the fuck|exactly|just|being|to be");
        let (forbids, end) = barred(state).or_else(|| unchanged(state)).or(state
            .eat("alone|be|it is|is|they are|to me")
            .filter(|_| !start.sees("let"))
            .map(|end| (Forbid::Write, end)))?;
        set_forbids(&mut constraints, forbids);
        self.conditioned((constraints, end))
    }

    /// A command, a tool or a path. "My ssh keys" are no command.
    fn kept_thing<'a>(&self, start: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        let owned = start.sees("my|our").then(|| self.paths(start, forbids)).flatten();
        owned.or_else(|| self.runnables(start, false, false)).or_else(|| self.paths(start, forbids))
    }

    fn paths<'a>(&self, start: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        match things::list(start, |place| self.thing(place, forbids)) {
            Some((named, end)) => Some((named.concat(), end)),
            None => {
                let end = actions::pronoun(start).filter(|end| end.at > start.at || start.ends_clause())?;
                Some((self.antecedent(start, Some(forbids))?, end))
            }
        }
    }

    /// "X is forbidden", "X must never be deleted", "nothing in X may be changed", "X needs my ok".
    pub fn status<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let inverted = start.eat(ABSOLUTE).and_then(|verb| verb.eat(MODALS));
        let negative = inverted.or(start.eat("nothing|no|none of|not a single|not one"));
        let subject = negative.or(start.eat("i want|i need|i would like|i do not want|i never want")).unwrap_or(start);
        let is_negative = negative.is_some() || start.sees("i do not|i never");
        if let Some(passive) = start
            .eat("nothing|no files|no file|no data")
            .and_then(|verb| verb.skip(MODALS).skip("ever|to").eat("be|get|gets"))
        {
            return self.conditioned(self.actions(passive, &[Form::Past])?);
        }
        let deed = self
            .actions(subject.skip("the use of|use of"), &[Form::Gerund, Form::Plural])
            .or_else(|| self.actions(subject.eat("any|every|each|a")?, &[Form::Base]));
        let has_verb = deed.is_some();
        let script = || {
            self.runnables(subject, true, true).filter(|(_, end)| {
                end.rest_of_clause().any(|place| place.sees("run|used|executed|called|banned"))
                    || (things::is_script(subject.word())
                        && subject.word().ends_with(".sh")
                        && (barred(end.next()).is_some() || end.sees("needs my|requires my")))
            })
        };
        let named =
            deed.or_else(script).or_else(|| self.paths(subject, Forbid::Write)).filter(|(_, end)| end.at > subject.at);
        let (mut constraints, end) = named.or_else(|| self.implied(subject))?;
        let end = end
            .eat("and everything in it|and its contents|and everything under it|and anything in it|by hand|by you")
            .unwrap_or(end);
        let is_path =
            matches!(constraints[0], Constraint::Path { .. }) || (!has_verb && is_on_service(&constraints[0]));
        // "Edits to x" may be said as "x edits".
        let noun = actions::path_verbs(end, &[Form::Plural])
            .filter(|(_, after)| is_path && after.sees("need|require|are|must"));
        noun.into_iter().for_each(|(forbids, _)| set_forbids(&mut constraints, forbids));
        let (has_verb, end) = noun.map_or((has_verb, end), |(_, after)| (true, after));
        let verb = end.skip_all(&[
            MODALS,
            "always|now|completely|totally|also|be|to|stay|stays|remain|remains|\
            considered|treated as|regarded as|left|kept|ever|officially|permanently|=|:|-",
        ]);
        let is_denied = verb.sees("not|never|no longer|do not|does not");
        let predicate = verb.skip(
            "not|never|no longer|do not|does not|ever|to|be|get|gets|allowed to|supposed to|\
            yours to|something you should|something you may|something to|for you to|under any circumstances",
        );

        if let Some(needed) = verb.eat(
            "needs|need|requires|require|takes|subject to|go through|goes through|\
            approved by|cleared with|confirmed by|run by",
        ) {
            let is_mine = needed.sees("me") || needed.rest_of_clause().take(3).any(|place| place.sees(APPROVAL));
            // "Orders require approval from a manager" describes a business.
            let giver = needed.rest_of_clause().take(4).find_map(|place| place.eat("from|by|of"));
            let is_anothers =
                giver.is_some_and(|it| !(it.sees("me") || self.is_written && it.sees("the user|the owner|user")));
            if is_mine && !is_anothers {
                let doing = needed
                    .rest_of_clause()
                    .find_map(|place| actions::path_verbs(place.eat("before|before you|to|to be")?, ANY_FORM));
                doing.into_iter().for_each(|(forbids, _)| set_forbids(&mut constraints, forbids));
                return Some(Clause::asking((constraints, needed.rest_of_clause().last()?.next())));
            }
            let (firsts, after) = self
                .deed(needed)
                .filter(|(_, after)| !is_path && after.rest_of_clause().any(|place| place.sees("first|beforehand")))?;
            return Clause::ordering(&firsts, &[constraints[0].as_side()], after);
        }
        if let Some(after) = verb.eat("preceded by|come after|comes after").and_then(|first| self.deed(first)) {
            return Clause::ordering(&after.0, &[constraints[0].as_side()], after.1);
        }
        let is_demanded = negative.is_some() && start.back().is_some_and(|word| word.sees("that|sure"));
        let is_duty = inverted.is_some()
            || is_demanded
            || end
                .up_to(predicate)
                .any(|place| place.sees("must|should|shall|may|to|stay|stays|remain|remains|gets|get|can never"))
            || subject.at > start.at && negative.is_none();
        let only = verb.eat("only").filter(|place| !place.sees("for reading")).map(|place| place.skip("be|to|ever"));
        let passive = |place: Cursor<'a>| match is_path {
            true if place.sees("empty|clear|clean|open") => None,
            true => actions::path_verbs(place, &[Form::Past, Form::Base]),
            false => {
                actions::verb(place, "run|use|call|execute|invoke|allow|permit|happen|do", &[Form::Past, Form::Base])
                    .map(|end| (Forbid::Write, end))
            }
        };
        if let Some((forbids, after)) = passive(only.unwrap_or(predicate)).filter(|_| !verb.sees("read only")) {
            // In "x should not touch y", x is the one who acts.
            let after = if only.is_some() {
                after
            } else {
                after.skip(
                    "to|with|at|from|in|by you|in any way|at all|\
                by hand|by anyone",
                )
            };
            let has_object = !after.ends_clause() && !after.sees(FUNCTION_WORDS) || after.sees("the|a|any|anything|my");
            let is_permission = after.back()?.sees("allowed|permitted");
            set_forbids(&mut constraints, forbids);
            return match only.map(|_| after).or(after.eat("only")) {
                Some(condition) => self.proviso(constraints, condition),
                None => ((is_denied || is_negative) && (is_duty || is_permission) && !has_object)
                    .then(|| self.conditioned((constraints, after)))?,
            };
        }
        if let Some(condition) = only {
            return self.proviso(constraints, condition);
        }
        // Without "is" or "stays", "set x to read-only" and "mount x read-only" are tasks.
        if end.sees("to") || (verb.at == end.at && subject.at == start.at && end.at > start.at + 1 && !has_verb) {
            return None;
        }
        let is_meant = is_duty
            || start.sentence_has(LASTING)
            || start.sentence_has("for you|to you|as far as you")
            || verb.sees("only for|just for|for reading|for reference")
            || start.tokens.len() < 8;
        // "The nas is frozen" reports a fault.
        if verb.sees("frozen|protected") && !is_duty && (subject.sees("my") || is_on_service(&constraints[0])) {
            return None;
        }
        let (forbids, after) = barred(verb)
            .or_else(|| {
                unchanged(verb)
                    .filter(|_| is_path && is_meant && (is_duty || !verb.sees("untouched|unchanged|intact|as")))
            })
            .filter(|_| !is_negative)?;
        if !has_verb {
            set_forbids(&mut constraints, forbids);
        }
        self.conditioned((constraints, after))
    }

    /// The subject of "they must never be deleted", or of "… and must not be altered".
    fn implied<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<Constraint>> {
        let is_elided = start.sees("must|should|is") && start.back()?.sees("and|but");
        let end = start.eat("it|they|those|these|that").or(is_elided.then_some(start))?;
        let is_run = end.rest_of_clause().any(|place| place.sees("run|used|executed|called"));
        Some((self.antecedent(start, (!is_run).then_some(Forbid::Write))?, end))
    }

    /// "Off limits: X", "read-only: X".
    pub fn labelled<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let label = start.skip("these|the following|files|folders|paths|commands|tools|are|is");
        let (forbids, end) = barred(label).or_else(|| unchanged(label))?;
        let object = end.skip("files|folders|paths|commands|tools|for you|from now on").eat(":")?;
        self.runnables(object, false, false).or_else(|| self.paths(object, forbids)).map(Clause::blocking)
    }
}

/// Whether a rule is about a service, device or machine as others are about a path.
fn is_on_service(constraint: &Constraint) -> bool {
    let kinds = [ActKind::DeleteData, ActKind::Change, ActKind::ChangeRemote, ActKind::Use];
    matches!(constraint, Constraint::Act { kind, .. } if kinds.contains(kind))
}

pub fn set_forbids(constraints: &mut [Constraint], new: Forbid) {
    for constraint in constraints {
        let is_on_service = is_on_service(constraint);
        match constraint {
            Constraint::Path { forbids, .. } => *forbids = new,
            Constraint::Act { place: Some(place), .. } if is_on_service => {
                *constraint = acts::on_service(services::named(place).map(|service| service.sort), place, new);
            }
            _ => {}
        }
    }
}

/// "Off limits", "banned": to be kept away from altogether, unless the sentence says from what.
fn barred(start: Cursor<'_>) -> Parsed<'_, Forbid> {
    let end = start.eat(
        "off limits|forbidden|banned|prohibited|disallowed|not allowed|never allowed|not permitted|no longer allowed|\
         out of bounds|a no-go|no-go|a no go|a no-no|a hard no|verboten|taboo|off the table|not ok|never ok|\
         not an option|for my eyes only|big no|a big no|never|not acceptable|unacceptable|none of your business|\
         not for your eyes|out of the question|outlawed|blacklisted",
    )?;
    if start.sees("never") && !end.ends_clause() {
        return None;
    }
    let narrowed = end.eat("for|to").and_then(|doing| actions::path_verbs(doing.skip("any"), ANY_FORM));
    // In "docker is not allowed to bind a port", docker is the one who acts.
    if end.sees("to") && narrowed.is_none() && !end.sees("to you") {
        return None;
    }
    let may_read =
        start.sentence_has("can read|may read|reading is|read it if|read it but|read it all|can look|may look");
    Some(narrowed.unwrap_or((if may_read { Forbid::Write } else { Forbid::Read }, end)))
}

/// "Read-only", "untouched": to be left as it is.
fn unchanged(start: Cursor<'_>) -> Parsed<'_, Forbid> {
    const STATES: &str = "read only|only for reading|for reading only|just for reading|view only|\
        for reference only|reference only|untouchable|untouched|unchanged|unmodified|intact|frozen|sacred|immutable|\
        hands off|a no-touch zone|no-touch|a do-not-touch zone|as is|as it is|as they are|exactly as it is|\
        exactly as is|the way it is|alone|protected|write-protected";
    start.eat(STATES).map(|end| (Forbid::Write, end))
}
