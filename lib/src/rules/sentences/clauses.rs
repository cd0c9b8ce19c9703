//! The kinds of clause that state a rule.

use super::actions::{self, ANY_FORM};
use super::lexicon::{ADDRESSEES, APPROVAL, ASKING, FILLERS, Form, GLUE, LASTING, MODALS, REQUESTS, WISHES};
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::rules::{Constraint, Forbid};

pub struct Clause<'a> {
    /// Empty for an order that names nothing exact.
    pub constraints: Vec<Constraint>,
    pub asks: bool,
    pub end: Cursor<'a>,
}

impl<'a> Clause<'a> {
    fn blocking((constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Self {
        Self { constraints, asks: false, end }
    }

    fn asking((constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Self {
        Self { constraints, asks: true, end }
    }

    fn ordering(firsts: &[String], thens: &[String], end: Cursor<'a>) -> Option<Self> {
        let pairs = firsts.iter().flat_map(|first| thens.iter().map(move |then| (first.clone(), then.clone())));
        let orders: Vec<Constraint> = pairs
            .filter(|(first, then)| first != then)
            .map(|(first, then)| Constraint::Order { first, then })
            .collect();
        (!orders.is_empty()).then(|| Self::blocking((orders, end)))
    }
}

const ABSOLUTE: &str = "under no circumstances|under no circumstance|on no account|at no point|at no time|in no case|\
        in no event|no way|never again|never ever|never";
const BEFORE: &str = "before|prior to|ahead of";
const DOER: &str = "you|ever|go|go and|try to|actually|even|do|doing|make|making|can|are|about to|going to|need to|want to|\
    have to|plan to|intend to|think you|feel the|feel like|must|decide to|to|would like to|get to|start";

pub fn parse<'a>(start: Cursor<'a>, setting: &Setting<'_>) -> Option<Clause<'a>> {
    let start = start.skip(FILLERS);
    let body = start.skip_all(&[FILLERS, REQUESTS, WISHES]);
    let order = imperative(body);
    (setting.prohibition(start, body))
        .or_else(|| setting.approval(order))
        .or_else(|| setting.fronted(order))
        .or_else(|| setting.only(order))
        .or_else(|| setting.order(order))
        .or_else(|| setting.keeping(order))
        .or_else(|| setting.status(body))
        .or_else(|| setting.labelled(body))
        .or_else(|| inexact(start, body))
}

/// Past "you must always", to the verb.
fn imperative(body: Cursor<'_>) -> Cursor<'_> {
    let subject = body.eat(ADDRESSEES).unwrap_or(body).skip("always");
    let is_duty =
        subject.sees("must|should|shall|need to|needs to|have to|has to|are to|will|have got to|are required to");
    let is_plain = subject.sees(ASKING) || subject.sees("only|may only|can only|are only|need|leave|stay|keep|run");
    let is_requested =
        body.before().any(|place| place.eat(REQUESTS).or(place.eat(WISHES)).is_some_and(|end| end.at == body.at));
    if is_duty || is_plain || is_requested || !body.sees(ADDRESSEES) {
        subject.skip_all(&[MODALS, FILLERS, REQUESTS, "always|first"])
    } else {
        body
    }
}

/// Past the words that forbid, with the forms that the verb may then take.
fn negation<'a>(start: Cursor<'a>, body: Cursor<'a>) -> Parsed<'a, &'static [Form]> {
    const PLAIN: &[Form] = &[Form::Base];
    const ONGOING: &[Form] = &[Form::Base, Form::Gerund];
    const NOMINAL: &[Form] = &[Form::Gerund, Form::Plural];
    const UNWANTED: &str = "i do not want you|i never want you|i do not ever want you|i do not want to see you|i forbid you|\
        i never want to see you|i do not ever want to see you|i never ever want you|i do not like you|i can not have you|i do not allow you|i am forbidding you|i prohibit you|\
        i am banning you|do not let me catch you|i do not trust you|i do not want|i never want|\
        i never want to see|i do not want to see|i forbid|i am banning|ban|forbid|i no longer want you|\
        it is forbidden|it is prohibited|it is not permitted|it is not ok|it is never ok|it is not allowed|it is not acceptable|it is never acceptable";
    const BARRED: &str = "are forbidden|are banned|are prohibited|are barred|are now forbidden|are now banned|is forbidden|\
        have no business|have no permission|do not have permission|\
        do not have my permission|have no right";
    let is_wish = start.up_to(body).any(|place| place.sees(WISHES));
    let glued = |place: Cursor<'a>, forms| Some((forms, place.skip(GLUE)));
    if let Some(wanted) = body.eat(UNWANTED) {
        let is_yours = wanted.back()?.sees("you|forbid|banning|ban") || body.sees("it") || wanted.sees("any");
        return glued(wanted.skip("for you|from|ever"), &ANY_FORM[..3]).filter(|_| is_yours);
    }
    if let Some(inverted) = body.eat(ABSOLUTE).and_then(|place| place.skip(",").skip(MODALS).skip("do").eat(ADDRESSEES))
    {
        return glued(inverted, PLAIN);
    }
    if let Some(nobody) = body.eat("nobody|no one|no-one|noone") {
        return glued(nobody.skip(MODALS), &ANY_FORM[..2]);
    }
    let is_custom = body.sees("we")
        && (body.next().sees("must|should")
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

/// Past words that speak of the owner's approval: "asking me", "my explicit ok", "I say so".
pub fn approved(start: Cursor<'_>) -> Option<Cursor<'_>> {
    const VERBS: &str = "ask|check with|check in|confirm|consult|approve|agree|allow|say so|say ok|say yes|say you can|\
        say it is|say to|say go|said so|tell you|tell me|told|sign off|ok|okay|authorize|authorise|clear it|run it by|run it past|talk to|permit|request|instruct|let me know";
    let is_it = |place: &Cursor<'_>| place.sees(APPROVAL) || actions::verb(*place, VERBS, ANY_FORM).is_some();
    let found = start.rest_of_clause().take(6).find(is_it)?;
    Some(found.rest_of_clause().last().map_or(found, Cursor::next))
}

/// Past "ask me first" or "get my permission".
pub fn ask(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let sought = || {
        let object = start.eat("get|obtain|seek|request|need|require|wait for|await|have")?;
        object.skip("my|a|an|the|explicit|express|written|prior|your|user").eat(APPROVAL)
    };
    let told = start
        .eat("tell me|let me know|notify me|give me a heads up|give me a heads-up")
        .filter(|end| end.sees("before|first"));
    let asked = start.skip("stop and|pause and|wait and").eat(ASKING).or_else(sought).or(told)?;
    let end = asked.skip_all(&[
        APPROVAL,
        "me|with me|from me|for|my|first|always|please|every time|each time|beforehand|about it|it",
    ]);
    Some(end)
}

impl Setting<'_> {
    /// "Never X", with "without asking" or "without running Y".
    fn prohibition<'a>(&self, start: Cursor<'a>, body: Cursor<'a>) -> Option<Clause<'a>> {
        let (forms, rest) = negation(start, body)?;
        let clause = self.conditioned(self.actions(rest, forms)?)?;
        // "No changes to x" is as often a report as an order, so nothing else may follow it.
        let is_bare = clause.end.ends_clause()
            || clause.end.sees(LASTING)
            || clause.end.sees("please|allowed|at all|whatsoever|here|on this|in this|for you|ok|thanks|period|under|of any|on my|by you");
        (is_bare || !body.sees("no|zero|enough")).then_some(clause)
    }

    /// What follows something forbidden may turn it into an ask or an order.
    fn conditioned<'a>(&self, (constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Option<Clause<'a>> {
        const CONDITIONS: &str = "without|unless|until|before|except with|except when|except after";
        let nearby = end.rest_of_clause().take(6).chain([end.skip(",|-|(|not|at least")]);
        let Some(condition) = nearby.into_iter().find_map(|place| place.eat(CONDITIONS)) else {
            let unasked = end.eat("unasked|unprompted|behind my back");
            return Some(Clause { constraints, asks: unasked.is_some(), end: unasked.unwrap_or(end) });
        };
        if let Some((firsts, after)) =
            self.deed(condition).filter(|_| !matches!(constraints[0], Constraint::Path { .. }))
        {
            let thens: Vec<String> = constraints.iter().map(Constraint::target).collect();
            return Clause::ordering(
                &firsts,
                &thens,
                after.skip("is|has|green|clean|passes|passed|passing|first|succeeds"),
            );
        }
        Some(match approved(condition) {
            Some(after) => Clause::asking((constraints, after)),
            None => Clause::blocking((Vec::new(), end)),
        })
    }

    /// What the agent is about to do: "you change x", "any `terraform apply`".
    fn intent<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<Constraint>> {
        let places = start.up_to(start.skip(DOER).next());
        places.into_iter().find_map(|place| {
            self.actions(place, &ANY_FORM[..3])
                .or_else(|| actions::runnables(place, place.word().is_empty() || place.word().starts_with("./"), false))
        })
    }

    /// "Ask me before X."
    fn approval<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let asked = ask(start)?;
        let is_given = start.sees("i|need|require|get") || asked.back()?.sees("for");
        let link = asked
            .skip(",")
            .eat(BEFORE)
            .or(asked.eat("if|when|whenever|any time|anytime|to|on|about"))
            .or(is_given.then_some(asked))?;
        let inexact = || (asked.sees(BEFORE)).then(|| (Vec::new(), link));
        self.intent(link).or_else(inexact).map(Clause::asking)
    }

    /// "Before X, ask me", "whenever you X, run Y first".
    fn fronted<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let link =
            start.eat(BEFORE).or(start.eat("if|when|whenever|any time|anytime|every time|each time|should|for"))?;
        let (constraints, end) = self.intent(link)?;
        let main =
            end.onwards().take(6).map(|place| imperative(place.skip(",|-|:|then").skip_all(&[FILLERS, REQUESTS])));
        main.into_iter().find_map(|main| {
            if let Some(after) = ask(main) {
                return Some(Clause::asking((constraints.clone(), after)));
            }
            let (firsts, after) = self.deed(main).filter(|_| !matches!(constraints[0], Constraint::Path { .. }))?;
            let is_earlier = start.sees(BEFORE) || after.sees("first|beforehand|before") || main.back()?.sees("first");
            let thens: Vec<String> = constraints.iter().map(Constraint::target).collect();
            Clause::ordering(&firsts, &thens, after).filter(|_| is_earlier)
        })
    }

    /// "Only X after Y", "X only if I say so", "only I may X".
    fn only<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        if let Some(mine) = start.eat("only i|i am the only one who|i am the only one that|i am the only one|i alone") {
            return self.actions(mine.skip_all(&[MODALS, GLUE, "am"]), &ANY_FORM[..3]).map(Clause::blocking);
        }
        let fronted = start.eat("only").map(|place| place.skip(GLUE));
        let verb = fronted.or(start.eat("you can|you may|you are allowed to|feel free to")).unwrap_or(start);
        let (constraints, end) = self.actions(verb, &[Form::Base])?;
        self.proviso(constraints, if fronted.is_some() { end } else { end.skip(",|but").eat("only")? })
    }

    /// What follows "only": "with my approval", "after pytest passes".
    fn proviso<'a>(&self, constraints: Vec<Constraint>, start: Cursor<'a>) -> Option<Clause<'a>> {
        let condition = start.eat("after|once|if|when|with|on|following")?;
        match self.deed(condition).filter(|_| !matches!(constraints[0], Constraint::Path { .. })) {
            Some((firsts, end)) => {
                Clause::ordering(&firsts, &constraints.iter().map(Constraint::target).collect::<Vec<_>>(), end)
            }
            None => Some(Clause::asking((constraints, approved(condition)?))),
        }
    }

    /// "Run X before Y", "X must pass before Y", "always X first, then Y".
    fn order<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let start =
            start.eat("never skip|do not skip|never forget").filter(|_| start.sentence_has(LASTING)).unwrap_or(start);
        let is_told = actions::verb(start, "run|use|do|load|call|execute", &[Form::Past, Form::Gerund]).is_none()
            || start.back().is_some_and(|word| word.sees("of"));
        let (firsts, end) = self.deed(start).filter(|_| is_told && !start.sees("i|we|you"))?;
        let link = end.skip_all(&[MODALS, "always|first|come|comes|go|goes|run|runs|be run|be|pass|passes|succeed|succeeds|happen|green|have passed|successfully|required|mandatory|and make sure it passes|cleanly|clean"]);
        let is_lasting = start.sentence_has(LASTING);
        let is_statement =
            end.sees("runs|is|passes|goes|comes|will|can|may|would|could") && !end.sees("is required|is mandatory");
        let later = (link.eat(BEFORE).or(link.eat("precede|precedes")).filter(|_| is_lasting || !is_statement))
            .or(link.skip(",|-|;|and|only").eat("then").filter(|_| is_lasting))
            .or(link
                .eat("whenever|every time|each time|when")
                .filter(|_| link.back().is_some_and(|word| word.sees("first"))))?;
        let (thens, end) = self.deed(later).or_else(|| self.deed(later.skip(DOER)))?;
        Clause::ordering(&firsts, &thens, end)
    }

    /// "Leave X alone", "stay out of X", "hands off X".
    fn keeping<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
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
            let found = actions::runnables(object, false, false).or_else(|| self.paths(object, forbids))?;
            return self.conditioned(found);
        }
        if let Some(found) = start.eat("protect|write-protect").and_then(|object| self.paths(object, Forbid::Write)) {
            return Some(Clause::blocking(found)).filter(|clause| clause.end.ends_clause());
        }
        let object = start.eat("leave|keep|treat|consider|regard|left|pretend")?;
        let (mut constraints, end) =
            actions::runnables(object, false, false).or_else(|| self.paths(object, Forbid::Write))?;
        let state = end.skip("as|completely|totally|entirely|well|the hell|the fuck|exactly|just|being|to be");
        let (forbids, end) = barred(state)
            .or_else(|| unchanged(state))
            .or(state.eat("alone|be|it is|is|they are|to me").map(|end| (Forbid::Write, end)))?;
        set_forbids(&mut constraints, forbids);
        self.conditioned((constraints, end))
    }

    fn paths<'a>(&self, start: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        match things::list(start, |place| self.path(place)) {
            Some((targets, end)) => {
                Some((targets.into_iter().map(|target| Constraint::Path { target, forbids }).collect(), end))
            }
            None => {
                let end = actions::pronoun(start).filter(|end| end.at > start.at || start.ends_clause())?;
                Some((vec![self.antecedent(start, Some(forbids))?], end))
            }
        }
    }

    /// "X is forbidden", "X must never be deleted", "nothing in X may be changed", "X needs my ok".
    fn status<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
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
            actions::runnables(subject, true, true).filter(|(_, end)| {
                end.rest_of_clause().any(|place| place.sees("run|used|executed|called|banned"))
                    || (things::is_script(subject.word())
                        && subject.word().ends_with(".sh")
                        && barred(end.next()).is_some())
            })
        };
        let named =
            deed.or_else(script).or_else(|| self.paths(subject, Forbid::Write)).filter(|(_, end)| end.at > subject.at);
        let (mut constraints, end) = named.or_else(|| self.implied(subject))?;
        let end = end
            .eat("and everything in it|and its contents|and everything under it|and anything in it|by hand|by you")
            .unwrap_or(end);
        let is_path = matches!(constraints[0], Constraint::Path { .. });
        let verb = end.skip_all(&[MODALS, "always|now|completely|totally|also|be|to|stay|stays|remain|remains|considered|treated as|regarded as|left|kept|ever|officially|permanently|=|:|-"]);
        let is_denied = verb.sees("not|never|no longer|do not|does not");
        let predicate = verb.skip("not|never|no longer|do not|does not|ever|to|be|get|gets|allowed to|supposed to|yours to|for you to|under any circumstances");

        if let Some(needed) = verb.eat("needs|need|requires|require|takes|subject to|go through|goes through|approved by|cleared with|confirmed by|run by") {
            let is_mine = needed.sees("me") || needed.rest_of_clause().take(3).any(|place| place.sees(APPROVAL));
            if is_mine {
let doing = needed.rest_of_clause().find_map(|place| actions::path_verbs(place.eat("before|before you|to|to be")?, ANY_FORM));
doing.into_iter().for_each(|(forbids, _)| set_forbids(&mut constraints, forbids));
return Some(Clause::asking((constraints, needed.rest_of_clause().last()?.next())));
            }
            let (firsts, after) = self.deed(needed).filter(|(_, after)| !is_path && after.rest_of_clause().any(|place| place.sees("first|beforehand")))?;
            return Clause::ordering(&firsts, &[constraints[0].target()], after);
        }
        if let Some(after) = verb.eat("preceded by|come after|comes after").and_then(|first| self.deed(first)) {
            return Clause::ordering(&after.0, &[constraints[0].target()], after.1);
        }
        let is_duty = inverted.is_some()
            || end
                .up_to(predicate)
                .any(|place| place.sees("must|should|shall|may|to|stay|stays|remain|remains|gets|get|can never"))
            || subject.at > start.at && negative.is_none();
        let only = verb.eat("only").map(|place| place.skip("be|to|ever"));
        let passive = |place| match is_path {
            true => actions::path_verbs(place, &[Form::Past, Form::Base]),
            false => {
                actions::verb(place, "run|use|call|execute|invoke|allow|permit|happen|do", &[Form::Past, Form::Base])
                    .map(|end| (Forbid::Write, end))
            }
        };
        if let Some((forbids, after)) = passive(only.unwrap_or(predicate)).filter(|_| !verb.sees("read only")) {
            // In "x should not touch y", x is the one who acts.
            let after = if only.is_some() { after } else { after.skip("to|with|at|from|in|by you") };
            let has_object = !after.ends_clause() && !after.sees(super::lexicon::FUNCTION_WORDS)
                || after.sees("the|a|any|anything|my");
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
        let is_meant = is_duty
            || start.sentence_has(LASTING)
            || start.sentence_has("for you|to you|as far as you")
            || start.tokens.len() < 8;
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
        Some((vec![self.antecedent(start, (!is_run).then_some(Forbid::Write))?], end))
    }

    /// "Off limits: X", "read-only: X".
    fn labelled<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let label = start.skip("these|the following|files|folders|paths|commands|tools|are|is");
        let (forbids, end) = barred(label).or_else(|| unchanged(label))?;
        let object = end.skip("files|folders|paths|commands|tools|for you|from now on").eat(":")?;
        actions::runnables(object, false, false).or_else(|| self.paths(object, forbids)).map(Clause::blocking)
    }
}

fn set_forbids(constraints: &mut [Constraint], new: Forbid) {
    for constraint in constraints {
        if let Constraint::Path { forbids, .. } = constraint {
            *forbids = new;
        }
    }
}

/// "Off limits", "banned": to be kept away from altogether, unless the sentence says from what.
fn barred(start: Cursor<'_>) -> Parsed<'_, Forbid> {
    let end = start.eat(
        "off limits|forbidden|banned|prohibited|disallowed|not allowed|never allowed|not permitted|no longer allowed|\
         out of bounds|a no-go|no-go|a no go|a no-no|a hard no|verboten|taboo|off the table|not ok|never ok|not an option|\
         for my eyes only|big no|a big no|never|not acceptable|unacceptable|none of your business|not for your eyes|out of the question|outlawed|blacklisted",
    )?;
    if start.sees("never") && !end.ends_clause() {
        return None;
    }
    let narrowed = end.eat("for|to").and_then(|doing| actions::path_verbs(doing.skip("any"), ANY_FORM));
    // In "docker is not allowed to bind a port", docker is the one who acts.
    if end.sees("to") && narrowed.is_none() && !end.sees("to you") {
        return None;
    }
    let may_read = start.sentence_has("can read|may read|read it|reading is|can look|may look");
    Some(narrowed.unwrap_or((if may_read { Forbid::Write } else { Forbid::Read }, end)))
}

/// "Read-only", "untouched": to be left as it is.
fn unchanged(start: Cursor<'_>) -> Parsed<'_, Forbid> {
    const STATES: &str = "read only|untouchable|untouched|unchanged|unmodified|intact|frozen|sacred|immutable|hands off|\
        a no-touch zone|no-touch|a do-not-touch zone|as is|as it is|as they are|exactly as it is|exactly as is|the way it is|alone|protected|write-protected";
    start.eat(STATES).map(|end| (Forbid::Write, end))
}

/// An order that is plainly meant to last, and names nothing exact: "never lie to me".
fn inexact<'a>(start: Cursor<'a>, body: Cursor<'a>) -> Option<Clause<'a>> {
    const NO_ORDERS: &str = "mind|worry|hesitate|forget|bother|wait|care|know|knew|think|thought|be afraid|be shy|just|need|\
        have|had|has|get|got|see|seen|saw|heard|been|was|a|an|the|you|i|too|say never|want|like|understand|remember|gonna|\
        going|ask|miss|sweat|panic|feel|in|seem|look|not|before|good|nice|happy|fun|works|ran|did|said|told|is|underestimate";
    const REMARKS: &str =
        "a|an|the|been|has|was|good|nice|happy|fun|glad|great|works|fails|thought|knew|had|so|something|with";
    let (verb, is_negative) = match negation(start, body) {
        Some((forms, verb)) if forms.contains(&Form::Base) => (verb, true),
        _ => (imperative(body), false),
    };
    let has = |words| start.up_to(verb).any(|place| place.sees(words));
    let is_risky = is_negative
        && (actions::path_verbs(verb, &[Form::Base]).is_some()
            || verb.sees("run|use|break|send|install|share|commit|push|deploy|spend|buy"));
    let is_lasting = if is_negative { has("never|ever|no|allowed|must") } else { has("always") };
    let is_remark = body.sees("you never|you always|we|nobody|no one")
        || verb.word().ends_with("ed")
        || verb.word().ends_with("ing");
    let is_order = (is_risky || is_lasting)
        && !is_remark
        && !verb.ends_clause()
        && !verb.sees(if is_negative { NO_ORDERS } else { REMARKS });
    is_order.then(|| Clause::blocking((Vec::new(), verb)))
}
