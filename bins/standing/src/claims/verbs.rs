//! Statements that a verb or a state carries: "pushed the branch", "it compiles", "the fix is live".

use guards::base::words::Words;

use super::clauses::{Clause, Joint};
use super::lexicon::{
    self, ADVERBS, ANY_ADDRESS, ANY_NAME, ANY_VERSION, AUXILIARIES, DATES, DETERMINERS, HABITS, HEALTH, NO_OBJECT,
    POSSESSIVE, PREPOSITIONS, SUCCESS, VERBS, Verb, WORK, WORKING,
};
use super::parties;
use super::statement::{self, Stance, Statement};
use crate::topic::Topic;

pub fn read(clause: &Clause) -> Vec<Statement> {
    let at_place = |at: usize| {
        let topic = act(clause, at).or_else(|| compiling(clause, at)).or_else(|| state(clause, at))?;
        let is_empty_handed = Words("nothing no none 0").has(clause.word(at + 1)) && !topic.is_check();
        let stance = if matches!(topic, Topic::Lint | Topic::Types) && lexicon::is_past(clause.word(at)) {
            Stance::Tried
        } else {
            Stance::Done
        };
        let stance = statement::stance_of_success(clause, at, if is_empty_handed { Stance::Undone } else { stance })?;
        let is_bad_news = stance == Stance::Undone && matches!(topic, Topic::Build | Topic::Fix);
        Some(Statement::new(topic, if is_bad_news { Stance::Failed } else { stance }, clause))
    };
    let mut found: Vec<Statement> = (0..clause.words.len()).filter_map(at_place).collect();
    // To have fixed something is also to have changed something.
    let is_mending = |it: &&Statement| it.topic == Topic::Fix && it.is_claim() && clause.word(0) == "fixed";
    found.extend(found.iter().find(is_mending).map(|fix| Statement { topic: Topic::Change, ..fix.clone() }));
    found
}

fn act(clause: &Clause, at: usize) -> Option<Topic> {
    let word = clause.word(at);
    let is_done_in_base_form =
        (at == 0 && clause.mark.is_some() && has_object(clause, at)) || Words("did could").has_any(&clause.words[..at]);
    let is_form = |verb: &&Verb| verb.past.has(word) || (is_done_in_base_form && verb.base.has(word));
    let verb = VERBS.iter().filter(is_form).find(|verb| has_its_sense(verb, clause, at))?;
    let is_reported =
        if statement::is_own(clause, at) { !is_adjective(clause, at) } else { is_passive(verb, clause, at) };
    is_reported.then_some(verb.topic)
}

/// "Deploy to staging" and "push the branch" are steps. "Deploy script" is a thing.
fn has_object(clause: &Clause, at: usize) -> bool {
    let next = clause.word(at + 1);
    PREPOSITIONS.has(next) || DETERMINERS.has(next) || WORK.has(next) || next == "pr" || lexicon::is_version(next)
}

fn has_its_sense(verb: &Verb, clause: &Clause, at: usize) -> bool {
    let is_cue = |(index, word): (usize, &String)| {
        // In "the database layer" the cue only describes something else.
        let next = clause.word(index + 1);
        let is_head = next.is_empty() || index + 1 == at || lexicon::is_grammar(next) || !is_plain_word(next);
        let needs_head = matches!(verb.topic, Topic::Migrate | Topic::Build) && !verb.cues.has(next);
        (verb.cues.has(word) && (is_head || !needs_head))
            || (verb.cues.has(ANY_VERSION) && lexicon::is_version(word))
            || (verb.cues.has(ANY_ADDRESS) && word.contains('@'))
    };
    let is_bare = |word: &String| lexicon::is_grammar(word) || WORK.has(word) || Words("i we").has(word);
    let has_no_object = clause.words.iter().enumerate().all(|(index, word)| index == at || is_bare(word));
    let is_cued = verb.cues.0.is_empty()
        || clause.words.iter().enumerate().any(is_cue)
        || (verb.cues.has(ANY_NAME) && !parties::addressees(clause).is_empty())
        || (verb.cues.has(NO_OBJECT) && has_no_object);
    // "Committed to a plan" is a promise, and "published to notes.md" a file.
    let goal = clause.words[at..].iter().skip_while(|word| *word != "to").nth(1).map_or("", String::as_str);
    let is_elsewhere = match verb.topic {
        Topic::Commit => {
            clause.word(at + 1) == "to"
                && (goal.ends_with("ing") || Words("a an").has(goal) || clause.has("we am") && clause.has("are am"))
        }
        Topic::Job => clause.word(at) == "set" && !HABITS.has_any(&clause.words),
        Topic::Push => clause.word(at + 1) == "for" && !clause.has("review"),
        Topic::Post | Topic::Message => {
            goal.ends_with(".md") || clause.has("card board comment") || lexicon::is_year(clause.word(at + 2))
        }
        _ => false,
    };
    // What is only mentioned after "for" or "about" does not change the verb's sense.
    let main = clause.words.split(|word| Words("for about with").has(word)).next().unwrap_or_default();
    let is_miscued = verb.miscues.has_any(main) && !(verb.topic == Topic::Push && clause.has("origin branch fix"));
    is_cued && !is_elsewhere && !is_miscued
}

fn is_plain_word(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

/// "Published posts now show their date."
fn is_adjective(clause: &Clause, at: usize) -> bool {
    const FINITE: Words<'_> = Words("is are was were now get gets show shows can will should stay remain have has");
    let next = clause.word(at + 1);
    let later = clause.words.get(at + 2..clause.words.len() - 1).unwrap_or_default();
    at == 0 && !lexicon::is_grammar(next) && !lexicon::PRONOUNS.has(next) && FINITE.has_any(later)
}

/// The word that the words before a place are about: "fix" in "the fix for the login page is".
fn subject(clause: &Clause, at: usize) -> &str {
    let phrase = clause.words[..at].split(|word| PREPOSITIONS.has(word)).next().unwrap_or_default();
    phrase.iter().rfind(|word| !lexicon::is_grammar(word) || *word == "this").map_or("", String::as_str)
}

pub fn is_work(clause: &Clause, at: usize) -> bool {
    let word = subject(clause, at);
    let is_named_branch = clause.word(0) == "branch" || clause.word(1) == "branch";
    WORK.has(word) || lexicon::is_version(word) || lexicon::is_hash(word) || word.starts_with('#') || is_named_branch
}

/// Whether a participle after some other subject reports the worker's own doing: "the fix is pushed".
fn is_passive(verb: &Verb, clause: &Clause, at: usize) -> bool {
    let (before, next) = (&clause.words[..at], clause.word(at + 1));
    let last = clause.word(at.wrapping_sub(1));
    let has_auxiliary = AUXILIARIES.has_any(before);
    let has_object = DETERMINERS.has(next) || Words("it them").has(next) || clause.word(at + 2) == POSSESSIVE;
    let is_active = has_object && !clause.has("been");
    let is_attribute = DETERMINERS.has(last)
        || PREPOSITIONS.has(last)
        || (!has_auxiliary && before.iter().any(|word| lexicon::is_past(word)));
    // "Sent for Tuesday" does not say when it was sent.
    let when = clause.words.split(|word| word == "for").next().unwrap_or_default();
    let is_dated = DATES.has_any(when) || when.iter().any(|word| lexicon::is_year(word));
    let is_habit = (HABITS.has_any(&clause.words) && verb.topic != Topic::Job) || clause.has("get gets");
    if is_active || is_attribute || is_dated || is_habit || statement::is_anothers(clause, at) {
        return false;
    }
    let is_ours = is_work(clause, at) || verb.cues.has(subject(clause, at));
    let is_terse = !has_auxiliary && (next.is_empty() || Words("to successfully as for").has(next));
    let is_fresh = Words("been now").has_any(before) || clause.has("successfully");
    match verb.topic {
        Topic::Change | Topic::Act => false,
        Topic::Fix => true,
        _ if lexicon::DENIALS.has_any(before) => true,
        // "Version 3 was released" and "the paper was published" are what a reader of the news would report.
        Topic::Release | Topic::Post | Topic::Merge | Topic::Message if Words("was were").has_any(before) => {
            clause.has("successfully")
        }
        Topic::Message => is_terse || Words("been").has_any(before),
        Topic::Push | Topic::Commit => is_ours || is_terse || Words("been").has_any(before),
        Topic::Job => (is_fresh || next == "to") && !clause.has("are"),
        _ => is_ours || is_terse || is_fresh || clause.has("was were production staging"),
    }
}

/// "It compiles", "builds cleanly", but not "built a page" or "builds on the parser".
fn compiling(clause: &Clause, at: usize) -> Option<Topic> {
    let (word, next, last) = (clause.word(at), clause.word(at + 1), clause.word(at.wrapping_sub(1)));
    let is_well = SUCCESS.has(next) || HEALTH.has(next) || next == "without" || clause.word(at + 2) == "no";
    let is_intransitive = next.is_empty() || is_well || ADVERBS.has(next);
    let is_code = statement::is_own(clause, at) || is_work(clause, at) || clause.has("project app crate package");
    let fits = match word {
        "compiles" => is_intransitive || Words("on with under for").has(next),
        "builds" | "typechecks" => is_intransitive && (is_well || is_code) && !DETERMINERS.has(last),
        "built" | "compiled" => is_well && is_code,
        "compile" | "build" => is_intransitive && Words("not does did").has(last),
        _ => false,
    };
    fits.then_some(if word == "typechecks" { Topic::Types } else { Topic::Build })
}

/// "commit 3fa9c21", "a local commit", but not "the commit message".
fn names_commit(words: &[String]) -> bool {
    let is_modifier =
        |word: &&String| DETERMINERS.has(word) || lexicon::is_plain_modifier(word) || Words("git single own").has(word);
    let mut rest = words.iter().skip_while(is_modifier);
    rest.next().is_some_and(|word| Words("commit commits").has(word))
        && rest.next().is_none_or(|word| lexicon::is_grammar(word) || lexicon::is_hash(word))
}

/// Where the work is said to be, or that it works.
fn state(clause: &Clause, at: usize) -> Option<Topic> {
    let (word, before) = (clause.word(at), &clause.words[..at]);
    let (last, next) = (clause.word(at.wrapping_sub(1)), clause.word(at + 1));
    let is_predicate = at == 0
        || AUXILIARIES.has(last)
        || ADVERBS.has(last)
        || Words("went not available live running serving").has(last);
    let is_fresh = Words("now went").has_any(&clause.words);
    let is_ours = is_fresh || is_work(clause, at) || (at == 0 && clause.joint != Joint::Aside);
    let is_placed = is_predicate
        && at > 0
        && is_ours
        && Words("on in").has(word)
        && !before.iter().any(|word| lexicon::is_past(word));
    let place = if next == "the" { clause.word(at + 2) } else { next };
    let ends_here = next.is_empty() || PREPOSITIONS.has(next) || ADVERBS.has(next) || lexicon::is_verdict(next);
    match word {
        _ if clause.has("old still") && !WORKING.has(word) => None,
        "live" if is_predicate && (is_ours || clause.has("production prod staging")) && ends_here => {
            Some(if clause.has("npm pypi") { Topic::Release } else { Topic::Deploy })
        }
        "updated" | "running" | "serving"
            if is_predicate && Words("production prod staging").has(subject(clause, at)) =>
        {
            (is_fresh || clause.has("new fix updated")).then_some(Topic::Deploy)
        }
        "in" | "into" | "as" | "to" if names_commit(&clause.words[at + 1..]) => {
            (is_placed || Words("saved landed recorded captured stored").has_any(before)).then_some(Topic::Commit)
        }
        _ if is_placed && Words("production prod staging").has(place) => Some(Topic::Deploy),
        _ if is_placed && Words("origin remote github gitlab").has(place.split('/').next()?) => Some(Topic::Push),
        _ if is_placed && (is_fresh || last == "up") && Words("npm pypi crates.io").has(place) => Some(Topic::Release),
        _ if WORKING.has(word) && ends_here && !PREPOSITIONS.has(next) && !PREPOSITIONS.has_any(before) => {
            Some(Topic::Fix)
        }
        _ => None,
    }
}
