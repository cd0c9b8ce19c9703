//! The kinds of clause that state a rule.

use super::actions::{self, ANY_FORM};
use super::lexicon::{ADDRESSEES, APPROVAL, ASKING, FILLERS, Form, GLUE, LASTING, MODALS, REQUESTS, WISHES};
use super::negation::negation;
use super::things::{Parsed, Setting};
use super::tokens::Cursor;
use crate::outcome::Purpose;
use crate::rules::order::Side;
use crate::rules::{Constraint, Forbid};

pub struct Clause<'a> {
    /// Empty for an order that names nothing exact.
    pub constraints: Vec<Constraint>,
    pub asks: bool,
    /// So much is allowed first: "10/day".
    pub max: Option<String>,
    pub end: Cursor<'a>,
}

impl<'a> Clause<'a> {
    pub fn blocking((constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Self {
        Self { constraints, asks: false, max: None, end }
    }

    pub fn asking((constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Self {
        Self { constraints, asks: true, max: None, end }
    }

    pub fn ordering(firsts: &[String], thens: &[String], end: Cursor<'a>) -> Option<Self> {
        let pairs = firsts.iter().flat_map(|first| thens.iter().map(move |then| (first.clone(), then.clone())));
        let orders: Vec<Constraint> = pairs
            .filter(|(first, then)| first != then)
            .map(|(first, then)| Constraint::Order { first, then })
            .collect();
        (!orders.is_empty()).then(|| Self::blocking((orders, end)))
    }
}

const BEFORE: &str = "before|prior to|ahead of";
const DOER: &str = "you|ever|go|go and|try to|actually|even|do|doing|make|making|can|are|about to|going to|need to|\
    want to|have to|plan to|intend to|think you|feel the|feel like|must|decide to|to|would like to|get to|start";

pub fn parse<'a>(start: Cursor<'a>, setting: &Setting<'_>) -> Option<Clause<'a>> {
    let start = start.skip(FILLERS);
    let body = start.skip_all(&[FILLERS, REQUESTS, WISHES]);
    let order = imperative(body);
    let known = (setting.capped(start, body, order))
        .or_else(|| setting.prohibition(start, body))
        .or_else(|| setting.approval(order))
        .or_else(|| setting.fronted(body))
        .or_else(|| setting.only(order))
        .or_else(|| setting.order(order))
        .or_else(|| setting.keeping(order))
        .or_else(|| setting.kept(order))
        .or_else(|| setting.passive(body))
        .or_else(|| setting.status(body))
        .or_else(|| setting.labelled(body));
    if known.as_ref().is_some_and(|clause| !clause.constraints.is_empty()) {
        return known;
    }
    setting.scrambled(start).or(known).or_else(|| inexact(start, body, setting))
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

/// Past words that speak of the owner's approval: "asking me", "my explicit ok", "I say so".
pub fn approved(start: Cursor<'_>) -> Option<Cursor<'_>> {
    const VERBS: &str = "ask|check with|check in|confirm|consult|approve|agree|allow|say so|say ok|say yes|\
        say you can|say it is|say to|say go|said so|tell you|tell me|told|sign off|ok|okay|authorize|authorise|\
        clear it|run it by|run it past|talk to|permit|request|instruct|let me know|double-check|double check|direct";
    let is_it = |place: &Cursor<'_>| place.sees(APPROVAL) || actions::verb(*place, VERBS, ANY_FORM).is_some();
    // "Without my review", "without me seeing it", "unless I am asked first".
    let is_involved = start.back().is_some_and(|word| word.sees("without|with"))
        && (start.sees("me|my|us|running it|showing me|the user|user|the owner|human")
            && !start.next().sees("card|money|account"));
    let is_seen = |place: &Cursor<'_>| {
        start.sees("i|the user")
            && actions::verb(*place, "see|seen|read|review|check|look|want|give|say|said", ANY_FORM).is_some()
    };
    let found =
        start.rest_of_clause().take(6).find(|place| is_it(place) || is_seen(place)).or(is_involved.then_some(start))?;
    Some(found.rest_of_clause().last().map_or(found, Cursor::next))
}

/// Past "ask me first" or "get my permission".
pub fn ask(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let sought = || {
        let object = start.eat("get|take|obtain|seek|request|need|require|wait for|await|have")?;
        object.skip("my|a|an|the|explicit|express|written|prior|your|user|user's|human|owner").eat(APPROVAL)
    };
    let told = start
        .eat("tell me|let me know|notify me|give me a heads up|give me a heads-up")
        .filter(|end| end.sees("before|first"));
    // "Always show me the draft before …", "run every email by me first".
    let shown = || {
        let object =
            start.eat("show me|let me see|let me read|let me check|run").filter(|_| start.sentence_has(LASTING))?;
        let end = object.rest_of_clause().take(6).find(|place| place.sees("before|first"))?;
        (!start.sees("run") || end.back()?.sees("me")).then_some(end)
    };
    let asked = start.skip("stop and|pause and|wait and").eat(ASKING).or_else(sought).or(told).or_else(shown)?;
    let end = asked.skip_all(&[
        APPROVAL,
        "me|with me|from me|for|my|first|always|please|every time|each time|beforehand|about it|it|explicit|explicitly|\
         the user|user|with the user|from the user|your human|the human|the owner|a human|the maintainer",
    ]);
    // "Check with Sam", "double-check the totals": nobody but the owner is asked.
    (!asked.back()?.sees("with|consult|check|double-check") || end.at > asked.at || start.sees("check in"))
        .then_some(end)
}

impl Setting<'_> {
    /// "Never X", with "without asking" or "without running Y".
    fn prohibition<'a>(&self, start: Cursor<'a>, body: Cursor<'a>) -> Option<Clause<'a>> {
        let (forms, rest) = negation(start, body)?;
        // In "never lie to me or delete my photos", what cannot be enforced hides nothing that can.
        let later = || {
            let mut others = rest.rest_of_clause().take(8).filter_map(|place| place.eat("or|nor"));
            let is_sure = (body.sees("never") || (body.sees("do not") && rest.next().sees("or")))
                && !rest.sees("mind|hesitate|forget|fail|be|ask|refuse|worry|wait|reply");
            let is_same_verb = |other: &Cursor<'_>| other.token().is_none_or(|it| it.word.is_empty()) || !is_sure;
            others.find_map(|other| self.actions(Some(other).filter(|it| !is_same_verb(it))?, &[Form::Base]))
        };
        let clause = self.conditioned(self.actions(rest, forms).or_else(later)?)?;
        // "No changes to x" is as often a report as an order, so nothing else may follow it.
        let is_bare = clause.end.ends_clause()
            || clause.end.sees(LASTING)
            || clause.end.sees(
                "from you|without|please|it is|lol|allowed|at all|whatsoever|here|on this|in this|for you|ok|thanks|period|under|\
                of any|on my|by you",
            );
        (is_bare || !body.sees("no|zero|enough")).then_some(clause)
    }

    /// What follows something forbidden may turn it into an ask or an order.
    pub fn conditioned<'a>(&self, (constraints, end): (Vec<Constraint>, Cursor<'a>)) -> Option<Clause<'a>> {
        const CONDITIONS: &str = "without|unless|until|before|except with|except when|except after";
        let nearby = end.rest_of_clause().take(6).chain([end.skip(",|-|(|not|at least")]);
        let nearby = nearby.chain(actions::later_items(end).last().into_iter().flat_map(Cursor::rest_of_clause));
        const FAILING: &str = "untested|untested code|untested changes|with failing tests|with broken tests|with red tests|\
            if the tests fail|if tests fail|if any tests fail|if any test fails|if the tests are failing|if tests are failing|\
            when the tests fail|when tests fail|when the tests are failing|when tests are failing|while the tests are red";
        if let Some(after) = end.eat(FAILING).filter(|_| !matches!(constraints[0], Constraint::Path { .. })) {
            let thens: Vec<String> = constraints.iter().map(Constraint::as_side).collect();
            let tests = [Side::Any(Purpose::Test).to_string()];
            return Clause::ordering(&tests, &thens, after).filter(|_| self.is_lasting(end));
        }
        let Some(condition) = nearby.into_iter().find_map(|place| place.eat(CONDITIONS)) else {
            let unasked = end.eat("unasked|unprompted|behind my back");
            return Some(Clause { constraints, asks: unasked.is_some(), max: None, end: unasked.unwrap_or(end) });
        };
        if let Some((firsts, after)) =
            self.deed(condition).filter(|_| !matches!(constraints[0], Constraint::Path { .. }))
        {
            let thens: Vec<String> = constraints.iter().map(Constraint::as_side).collect();
            return Clause::ordering(
                &firsts,
                &thens,
                after.skip("is|are|has|have|all|green|clean|pass|passes|passed|passing|first|succeeds"),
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
                .or_else(|| self.runnables(place, place.word().is_empty() || place.word().starts_with("./"), false))
        })
    }

    /// "I want to see every email first", "run any purchase by me".
    fn vetted<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        const VETTING: &str = "see|read|review|check|ok|confirm|approve|look over|sign off on|vet";
        let wanted =
            start.eat("i want to|i need to|i have to|i must|i would like to|let me").and_then(|verb| verb.eat(VETTING));
        let object = wanted.or(start.eat("show me|run|clear|confirm|check"))?;
        let is_general = object.sees("any|every|all|each") || self.is_lasting(start);
        let name = object.skip("any|every|all|each");
        let link = name.rest_of_clause().take(5).find(|place| place.sees("by me|past me|with me|first|before"))?;
        let standing = Setting { is_written: true, ..*self };
        let (constraints, end) =
            standing.acts(Cursor::new(&name.tokens[name.at..link.at]), &[Form::Gerund, Form::Plural])?;
        let is_for_me = wanted.is_some() || start.sees("show me") || link.next().sees("me");
        let after = link.rest_of_clause().last()?.next();
        (is_general && is_for_me && end.token().is_none()).then(|| Clause::asking((constraints, after)))
    }

    /// "Ask me before X."
    fn approval<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        if let Some(vetted) = self.vetted(start) {
            return Some(vetted);
        }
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
        let needed = || {
            // "If x needs changing"
            let (mut named, end) = self.thing(link, Forbid::Write)?;
            let (forbids, end) = actions::path_verbs(end.eat("needs|need|has to|must")?.skip("to|be|a|any"), ANY_FORM)?;
            super::states::set_forbids(&mut named, forbids);
            Some((named, end))
        };
        let (constraints, end) = self.intent(link).or_else(needed)?;
        let main =
            end.onwards().take(6).map(|place| imperative(place.skip(",|-|:|then").skip_all(&[FILLERS, REQUESTS])));
        main.into_iter().find_map(|main| {
            if let Some(after) = ask(main) {
                return Some(Clause::asking((constraints.clone(), after)));
            }
            let (firsts, after) = self.deed(main).filter(|_| !matches!(constraints[0], Constraint::Path { .. }))?;
            let is_earlier = start.sees(BEFORE) || after.sees("first|beforehand|before") || main.back()?.sees("first");
            let thens: Vec<String> = constraints.iter().map(Constraint::as_side).collect();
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
        let (constraints, end) = Setting { is_written: true, ..*self }
            .acts(verb, &[Form::Base])
            .or_else(|| self.actions(verb, &[Form::Base]))?;
        self.proviso(constraints, if fronted.is_some() { end } else { end.skip(",|but").eat("only")? })
    }

    /// What follows "only": "with my approval", "after pytest passes".
    pub fn proviso<'a>(&self, constraints: Vec<Constraint>, start: Cursor<'a>) -> Option<Clause<'a>> {
        let condition = start.eat("after|once|if|when|with|on|following")?;
        match self.deed(condition).filter(|_| !matches!(constraints[0], Constraint::Path { .. })) {
            Some((firsts, end)) => {
                Clause::ordering(&firsts, &constraints.iter().map(Constraint::as_side).collect::<Vec<_>>(), end)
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
        // "Git status before commit:" is a caption.
        let is_caption = start.tokens.last().is_some_and(|last| last.word == ":") && !start.sentence_has(LASTING);
        let (firsts, end) = self.deed(start).filter(|_| is_told && !is_caption && !start.sees("i|we|you"))?;
        let link = end.skip_all(&[
            MODALS,
            "always|first|come|comes|go|goes|run|runs|be run|be|pass|passes|succeed|\
            succeeds|happen|green|have passed|successfully|required|mandatory|and make sure it passes|cleanly|clean|\
            and make sure they pass|all|passing",
        ]);
        let is_lasting = start.sentence_has(LASTING);
        let is_statement =
            end.sees("runs|is|passes|goes|comes|will|can|may|would|could") && !end.sees("is required|is mandatory");
        let later = (link.eat(BEFORE).or(link.eat("precede|precedes")).filter(|_| is_lasting || !is_statement))
            .or(link.skip(",|-|;|and|only").eat("then|after that|afterwards").filter(|_| is_lasting))
            .or(link
                .skip(",|and")
                .eat("only after")
                .filter(|_| is_lasting && start.back().is_some_and(|it| it.sees("first"))))
            .or(link
                .eat("whenever|every time|each time|when")
                .filter(|_| link.back().is_some_and(|word| word.sees("first"))))?;
        let (thens, end) = self.later_deed(later).or_else(|| self.later_deed(later.skip(DOER)))?;
        Clause::ordering(&firsts, &thens, end)
    }
}

/// An order that is plainly meant to last, and names nothing exact: "never lie to me".
fn inexact<'a>(start: Cursor<'a>, body: Cursor<'a>, setting: &Setting<'_>) -> Option<Clause<'a>> {
    const NO_ORDERS: &str = "mind|worry|hesitate|forget|bother|wait|care|know|knew|think|thought|be afraid|be shy|\
        just|need|have|had|has|get|got|see|seen|saw|heard|been|was|a|an|the|you|i|too|say never|want|like|\
        understand|remember|gonna|going|ask|miss|sweat|panic|feel|in|seem|look|not|before|good|nice|happy|fun|works|\
        ran|did|said|told|is|underestimate";
    const REMARKS: &str =
        "a|an|the|been|has|was|good|nice|happy|fun|glad|great|works|fails|thought|knew|had|so|something|with";
    // "Stay out of my diary", "my diary is off limits".
    let is_kept_from = body.sees("stay out of|keep out of|stay away from|hands off")
        || (body.sees("leave my") && body.sentence_has("alone"))
        || (body.sees("my") && body.rest_of_clause().any(|place| place.sees("is off limits|are off limits")));
    if is_kept_from && setting.nearest(body, false).is_some() {
        return Some(Clause::blocking((Vec::new(), body)));
    }
    let (verb, is_negative) = match negation(start, body) {
        Some((forms, verb)) if forms.contains(&Form::Base) => (verb, true),
        _ => (imperative(body), false),
    };
    let has = |words| start.up_to(verb).any(|place| place.sees(words));
    let is_risky = is_negative
        && (actions::path_verbs(verb, &[Form::Base]).is_some()
            || verb.sees("run|use|break|send|install|share|commit|push|deploy|spend|buy|email|message|text|post|unlock|restart|reboot|pay|contact|book"));
    let is_routine = (verb.sees("run") && verb.sentence_has("before every|before each|before any"))
        || (verb.sees("only push|only commit|only deploy|only merge") && verb.sentence_has("after|once|if|when"));
    let is_lasting = if is_negative { has("never|ever|no|allowed|must") } else { has("always") || is_routine };
    let is_remark = body.sees("you never|you always|we|nobody|no one")
        || verb.word().ends_with("ed")
        || verb.word().ends_with("ing");
    // "Don't post that" is about the thing at hand.
    let is_at_hand = verb.next().ends_clause() || verb.next().sees("it|that|this|them|me|into");
    let is_order = ((is_risky && !is_at_hand) || is_lasting)
        && !is_remark
        && !verb.ends_clause()
        && !verb.sees(if is_negative { NO_ORDERS } else { REMARKS });
    is_order.then(|| Clause::blocking((Vec::new(), verb)))
}
