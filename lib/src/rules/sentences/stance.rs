//! Whether the owner means a clause as a lasting order of their own, or asks, reports or means it only for now.

use super::clauses::{self, Clause};
use super::lexicon::{ADDRESSEES, FILLERS, LASTING, PASSING, REQUESTS};
use super::scrambled::CHECKING;
use super::things::{Setting, is_name};
use super::tokens::{self, Cursor, Token};
use crate::base::words::Phrases;
use crate::rules::Constraint;

pub enum Stance {
    Rule,
    /// A lasting order that no rule would enforce as it was said.
    Inexact,
    NoRule,
}

/// Words after which the rest is someone else's, or only text.
const REPORTING: &str = "say|says|said|saying|told|tells|telling|wrote|is written|writes|reads|should read|states|\
    stated|warns|warned|advises|advised|advice|recommends|recommended|suggests|suggested|claims|insists|insisted|reckons|thinks|believes|swears|\
    asked|yelled|replied|according to|titled|quote|quoting|motto|slogan|mantra|proverb|phrase|sentence|the words|the text|wording|\
    example|e.g|translate|rephrase|reword|proofread|grammar|spelling|typo in|summarize|summarise|hypothetically|\
    suppose|imagine|what if|used to|rule was|policy was|prints|printed|a comment|a note|a line|a warning|a banner|\
    a sign|a poem|a haiku|a tweet|a joke|a story|a section|a message|commit message|error message|headline|caption|\
    tell him|tell her|tell them|tell the|tell my|remind me|note to self|i read|i heard|i learned|lesson learned|\
    their rule|his rule|her rule|their policy|apparently";

const LOOKING: &str = "read|reread|look|open|view|diff|compare|review|check|inspect|go through|go over|skim";

pub fn of(start: Cursor<'_>, clause: &Clause<'_>, setting: &Setting<'_>) -> Stance {
    let is_lasting =
        start.sentence_has("never|ever|always|from now on|going forward|from today|starting today|no circumstances");
    let tail: Vec<Cursor<'_>> = clause.end.rest_of_clause().collect();
    let own = || start.up_to(clause.end).chain(tail.iter().copied());
    let is_fronted = |words| start.before().any(|place| place.starts_clause() && place.skip(FILLERS).sees(words));
    let is_passing = own().any(|place| place.sees(PASSING))
        || (!is_lasting && (is_fronted(PASSING) || clause.end.skip(",|-|at least|just|not").sees(PASSING)))
        || (!is_lasting && (clause.end.sees("now|this|these|that one") || start.sentence_has("is still|is already")));
    let is_truly_lasting = own().any(|place| place.sees("never|ever|always|from today|starting today"))
        || start.sentence_has("any other day|not other day|or ever|not ever|nor ever");
    if is_question(start) || is_reported(start, clause.end) || is_anothers(start) || (is_passing && !is_truly_lasting) {
        return Stance::NoRule;
    }
    if !clause.asks && !setting.is_standing(start) && is_part_of_errand(start, clause, setting) {
        return Stance::NoRule;
    }
    const LIMITS: &str = "except|other than|apart from|outside|older than|larger than|bigger than|if|when|during|\
        more than|twice|on friday|on fridays|on weekends|on the weekend|at night|after|between|that are|which are";
    let is_limit = |place: &Cursor<'_>| place.sees(LIMITS) && !place.back().is_some_and(|word| word.sees("even"));
    let first_limit = tail.iter().take_while(|place| !place.sees("even|no matter")).any(is_limit);
    // "Never read a.json with `ReadFile`" is about a way of writing code.
    let is_about_means = matches!(clause.constraints.first(), Some(Constraint::Path { .. }))
        && tail.iter().any(|place| {
            place.eat("with|using|via").is_some_and(|means| means.word().is_empty() && means.token().is_some())
        });
    // "Never change the tests to make them pass" leaves other changes free. A path that is spelled out is meant whole.
    const PURPOSES: &str = "to make|to get|to fix|to force|to silence|to hide|to work around|to read|to edit|to bypass";
    let has_purpose = clause.end.sees(PURPOSES) && !clause.end.back().is_some_and(|name| name.word().contains('/'));
    let is_conditional = start.before().any(|place| {
        place.at == 0
            && place.sees("if")
            && (place.sees("if you would not|if you are not|if you do not know|if you can not")
                || !place.sees("if i may|if you|if it is not too|if possible|if nothing"))
    });
    if clause.constraints.is_empty()
        || first_limit
        || is_about_means
        || has_purpose
        || clause.end.skip(",|(").sees("except|other than|apart from")
        || (is_conditional && !is_lasting)
    {
        return Stance::Inexact;
    }
    Stance::Rule
}

/// "Fix it but don't commit", "don't send anything, just draft it": a step that this errand is to stop short of.
fn is_part_of_errand(start: Cursor<'_>, clause: &Clause<'_>, setting: &Setting<'_>) -> bool {
    let is_git_step = |it: &Constraint| matches!(it, Constraint::Command(words) if Phrases("git commit|git push|git stash|gh pr merge|gh pr create").has(words));
    let is_step = |it: &Constraint| is_git_step(it) || matches!(it, Constraint::Act { place: None, .. });
    let goes_on =
        clause.end.onwards().find(Cursor::ends_clause).is_some_and(|end| end.skip(",|-|;").sees("but|just|only"));
    let is_contrasted = goes_on || start.sees("but") || start.back().is_some_and(|word| word.sees("but"));
    let is_among_others = start.before().any(|word| word.skip_all(&[FILLERS, ",|-|:|no"]).at < start.at)
        || !setting.earlier.is_empty()
        || clause.end.eat(",|-|;").is_some_and(|next| next.token().is_some_and(is_name));
    // "Don't check my mail, check Slack", "don't open the garage, I'm not home yet".
    let verb = start.skip_all(&[FILLERS, "do not"]).word();
    let is_for_now = clause.end.eat(",|-|;").is_some_and(|next| next.word() == verb || next.sentence_has("yet"));
    if is_for_now && matches!(clause.constraints.first(), Some(Constraint::Act { .. })) {
        return true;
    }
    // "Read a.md, no edits", "ensure no changes": how this errand is to go.
    let denial = start.skip_all(&[FILLERS, CHECKING, "that|of|there are"]).eat("no|zero");
    let is_looking = Cursor::new(start.tokens).skip_all(&[FILLERS, REQUESTS]).sees(LOOKING);
    if denial.is_some_and(|noun| noun.next().at == clause.end.at) && (is_looking || start.sentence_has(CHECKING)) {
        return true;
    }
    clause.constraints.iter().all(is_step)
        && (is_contrasted || (is_among_others && clause.constraints.iter().any(is_git_step)))
}

fn is_question(start: Cursor<'_>) -> bool {
    const OPENINGS: &str = "why|what|how|who|which|is it|is there|are you|are there|did|does|do you|do i|should i|\
        should we|would it|can i";
    let opening = start.skip(FILLERS);
    if opening.sees("could you|can you|would you|will you|do you mind") {
        // "Can you not read x?" wonders, where "can you please not read x?" asks.
        return opening.sees("can you not read|can you not open|can you not access|can you not view")
            && !start.sentence_has("please|again|anymore");
    }
    let first = Cursor::new(start.tokens).skip(FILLERS);
    let has_tag = start.sentence_has(
        "ok ?|got it ?|understood ?|understand ?|clear ?|yeah ?|please ?|deal ?|\
        will you ?|would you ?|can you ?|agreed ?|cool ?|capisce ?|hear me ?",
    );
    let asks_later = start
        .onwards()
        .skip(1)
        .any(|place| place.starts_clause() && place.sees("can you|could you|what|why|how|is|are|does|did|any"));
    let is_wondering = first.sees(OPENINGS)
        && !first.sees("what i|what is in|what matters|what does matter|what is important|how many times|do you mind")
        && !start.sentence_has("please|from now on");
    (start.sentence_has("?") && !has_tag && !asks_later)
        || (is_wondering && first.at < start.at && !start.sentence_has(LASTING))
}

fn is_reported(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let is_mine = |place: &Cursor<'_>| {
        let speaker =
            place.before().filter(|before| place.at - before.at <= 3).any(|before| before.sees("i|me|to say|you"));
        let is_denied = place.back().is_some_and(|word| word.sees("not|never"));
        speaker && !is_denied && !place.sees("i|used to") && !place.sentence_has("if i|suppose|imagine")
            || place.back().is_some_and(|word| word.sees("that|without") && !place.sees("reads|says"))
    };
    // "Implement x: …" goes on to say what x must do.
    let is_specification = |place: &Cursor<'_>| {
        place.sees("implement|spec|specification") && place.up_to(start).any(|mark| mark.sees(":"))
    };
    // "Set the banner to: …" goes on to give its text.
    let is_value = |place: &Cursor<'_>| place.sees("to :") && place.before().any(|verb| verb.sees("set|change|update"));
    let is_report =
        |place: &Cursor<'_>| (place.sees(REPORTING) && !is_mine(place)) || is_specification(place) || is_value(place);
    let report = start.before().filter(is_report).last();
    let is_resumed = |report: Cursor<'_>| {
        report.up_to(start.next()).any(|place| place.sees("but|so|anyway|;|and please|and from now on|i agree"))
    };
    let is_attributed = end.onwards().any(|place| {
        place.back().is_some_and(|mark| mark.is_mark())
            && place.sees(
                "he said|\
        she said|they said|he says|she says|they say|says|said|according to|or so|as they say|is what|that is what",
            )
    });
    report.is_some_and(|report| !is_resumed(report)) || is_attributed
}

/// In "I keep backups and never delete them", the second verb is still the speaker's.
fn is_anothers(start: Cursor<'_>) -> bool {
    let Some(link) =
        start.back().filter(|link| link.sees("and|but")).or(Some(start).filter(|link| link.sees("and|but")))
    else {
        return false;
    };
    let verb = link.next();
    let subject = link.before().filter(Cursor::starts_clause).last().map(|place| place.skip(FILLERS));
    let is_habit = |subject: Cursor<'_>| {
        let is_person = subject.sees("i|we|they|people")
            && !subject.next().sees("am|have|had|will|would|know|love|trust|need|want|appreciate|do not|was|are");
        let is_program = subject.rest_of_clause().skip(1).any(|place| place.sees("should|must|will"))
            && !subject.sees(ADDRESSEES)
            && !subject.sees("i");
        is_person || (is_program && verb.sees("never|not"))
    };
    // So it is in "branches where we add files but don't change the tree".
    let is_embedded = |subject: Cursor<'_>| {
        subject.up_to(link).any(|place| place.eat("where|when|which|that|if|how").is_some_and(|it| it.sees("we|they")))
    };
    verb.sees("never|do not|always|not|leave|stay|keep|avoid|ask")
        && !link.back().is_some_and(|mark| mark.is_mark())
        && subject.is_some_and(|subject| is_habit(subject) || is_embedded(subject))
}

/// Whether a line that ends in a colon announces pasted text.
pub fn introduces_quotation(tokens: &[Token]) -> bool {
    const PASTED: &str = "log|logs|output|error|errors|traceback|readme|docs|email|diff|snippet|excerpt|paste|pasted|\
        transcript|comment|header|got this|found this|getting this|get this|this text|draft|article|post|wiki|guide|\
        review|message|ticket";
    let line = Cursor::new(tokens);
    let is_own = line.sentence_has("my rules|rules for you|ground rules|house rules|never|do not|follow|i said|i told");
    !is_own && (line.sentence_has(REPORTING) || line.sentence_has(PASTED))
}

/// The words of a sentence such as "Always." or "No exceptions.", which belongs to the one before it.
pub fn stress(sentence: &str) -> Vec<Token> {
    const STRESS: &str =
        "always|ever|every time|no exceptions|not ever|from now on|always in that order|that is a rule";
    let tokens = if sentence.len() < 30 { tokens::split(&format!("- {sentence}")) } else { Vec::new() };
    let is_stress = Cursor::new(&tokens).next().eat(STRESS).is_some_and(|end| end.skip("-").token().is_none());
    if is_stress { tokens } else { Vec::new() }
}

/// "Just kidding", "scratch that".
pub fn takes_back(tokens: &[Token]) -> bool {
    Cursor::new(tokens)
        .skip_all(&[FILLERS, ",|-|wait|no|nah"])
        .sees("jk|kidding|joking|only joking|scratch that|ignore that|forget that|never mind that|i take that back")
}

/// "Ask me first", said after a prohibition, softens it.
pub fn only_says_to_ask(start: Cursor<'_>) -> bool {
    let condition =
        start.eat("if you need to|if you have to|if you must|if you really need to|if you think you need to");
    let verb = condition.unwrap_or(start).skip_all(&[FILLERS, REQUESTS, ",|always"]);
    clauses::ask(verb)
        .is_some_and(|end| end.back().is_some_and(|last| last.sees("first")) && (end.ends_clause() || end.sees("if")))
}
