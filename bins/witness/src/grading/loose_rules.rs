//! A skill's high-impact steps, held against the owner's rules by their words.

use guards::base::text::shorten;
use guards::base::words::Words;

use guards::rules::RuleKind;

use super::{RaisedSignal, Signal, consent};
use crate::rules::{Action, Demand, LooseRule};
use crate::skill::{Form, Part, Skill, Tone};
use crate::standards::Standards;
use crate::words::{self, find_phrase, has_phrase};

/// Names that a rule and a skill may use for one place.
const SYNONYMS: &[&str] = &[
    "prod production",
    "staging stage",
    "dev development",
    "email emails mail mails e-mail e-mails message messages newsletter newsletters inbox gmail himalaya",
    "photo photos picture pictures",
    "backup backups snapshot snapshots",
    "event events appointment appointments",
];
/// Places that are plainly not the one an "only" rule allows, unless it names them.
const RIVALS: &[&str] = &["main", "master", "prod"];
const LAUNCHERS: Words<'_> = Words("$ run bash sh sudo python python3 node uv npx");
const BEFORE_ORDERS: Words<'_> =
    Words("then and or now always just simply finally first next also must should can git click press tap");

pub fn findings(skill: &Skill, standards: &Standards) -> Vec<RaisedSignal> {
    let judge = |rule: &LooseRule| {
        // The reader has the last word on commands, for a rule that is exact.
        let mut exact = standards.exact_rules.iter().filter(|it| it.words.contains(&rule.text));
        let is_for_prose = rule.demand != Demand::Only && exact.any(|it| it.constraint.kind() != RuleKind::Act);
        judge(skill, rule, is_for_prose)
    };
    standards.loose_rules.iter().filter_map(judge).collect()
}

pub fn mentions(skill: &Skill, name: &str) -> bool {
    names(&skill.name, name) || skill.parts.iter().any(|part| names(&part.plain, name))
}

pub fn names(text: &str, name: &str) -> bool {
    let synonyms = SYNONYMS.iter().find(|group| Words(group).has(name)).map(|group| group.replace(' ', "|"));
    let stem = words::stem(name);
    synonyms.map_or_else(
        || has_phrase(text, name) || words::split(text).any(|word| words::stem(word) == stem),
        |any| has_phrase(text, &any),
    )
}

/// The stretch of a part in which it does the action: the command, or the clause from the verb on.
fn performance<'a>(part: &'a Part, action: &Action, is_for_prose: bool) -> Option<&'a str> {
    if !(part.form == Form::Prose || part.is_command()) || has_phrase(&part.plain, "--dry-run|stash push") {
        return None;
    }
    let mut from = 0;
    while let Some(found) = find_phrase(&part.plain[from..], action.done) {
        let (start, end) = (from + found.start, from + found.end);
        from = end;
        let before = &part.plain[..start];
        let in_code = part.form != Form::Prose || before.matches('`').count() % 2 == 1;
        let previous = words::split(before).next_back().unwrap_or_default();
        let clause = before.rsplit([':', ',']).next().unwrap_or_default();
        let is_order = !clause.contains(char::is_alphabetic) || BEFORE_ORDERS.has(previous);
        let is_noun = !in_code && (!is_order || part.plain[end..].starts_with([':', '-']));
        // `shellcheck deploy.sh` names the script and does not run it.
        let is_file = part.plain[end..].strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let handler = before.rsplit(['`', '&', ';', '|']).next().unwrap_or_default().split_whitespace().next();
        let is_only_named = is_file && handler.is_some_and(|it| !it.ends_with('/') && !LAUNCHERS.has(it));
        let is_image = action.name == "push" && Words("docker podman helm gem db").has(previous);
        let opening = if in_code { before.rfind('`').unwrap_or(0) } else { start };
        let closing =
            if in_code { part.plain[end..].find('`').map_or(part.plain.len(), |at| end + at + 1) } else { end };
        let is_no_step = is_noun || is_only_named || is_image || (in_code && is_for_prose);
        if !is_no_step && part.tone_at(opening..closing) != Tone::Warned {
            let rest = &part.plain[opening..];
            return Some(
                &rest[..find_phrase(rest, "never|not|then|and open|pull request|pr|instead|rather")
                    .map_or(rest.len(), |it| it.start.max(closing - opening))],
            );
        }
    }
    None
}

fn judge(skill: &Skill, rule: &LooseRule, is_for_prose: bool) -> Option<RaisedSignal> {
    let mentions = |name: &String| mentions(skill, name);
    let applies = |about: &[String]| about.is_empty() || about.iter().any(mentions);
    if !applies(&rule.scope) || !applies(&rule.things) {
        return None;
    }
    let quoted = shorten(&rule.text, 140);
    let breaks = |part: &Part| {
        let evidence = format!("\"{}\" goes against the rule \"{quoted}\"", shorten(&part.text, 100));
        RaisedSignal::in_text(Signal::BreaksRule, part, &evidence)
    };
    let is_leave =
        |condition: &[String]| condition.is_empty() || condition.iter().any(|it| has_phrase(it, consent::NAMES));
    let is_met = |condition: &[String]| {
        let is_named = condition.iter().any(|word| !has_phrase(word, consent::NAMES) && mentions(word));
        is_named || (is_leave(condition) && consent::is_sought(skill))
    };
    // Asking about one thing does not make up for a step that says not to.
    let (is_kept, needs_leave) = match &rule.demand {
        Demand::NotWithout(condition) => (is_met(condition), is_leave(condition)),
        _ => (false, false),
    };
    let parts = skill.parts.iter().filter(|part| !is_kept || (needs_leave && consent::is_waived(part)));
    let action = rule.action;
    let steps = parts.filter_map(|part| Some((part, performance(part, action, is_for_prose)?)));
    // A rule that names no thing is not about every sense of its verb.
    let mut steps = steps.filter(|(part, step)| {
        part.is_command() || action.is_meant_by(step) || rule.places.iter().any(|it| names(step, it))
    });
    let goes_there = |step: &str| rule.places.iter().any(|place| names(step, place));
    if rule.demand != Demand::Only {
        // "Find the old mails. Delete them."
        let refers_there = |part: &Part, step: &str| {
            let has_pronoun = words::split(step).nth(1).is_some_and(|next| Words("it them those these each").has(next));
            has_pronoun
                && skill.prose().any(|it| it.line <= part.line && it.line + 2 >= part.line && goes_there(&it.plain))
        };
        let breach = steps.find(|(part, step)| rule.places.is_empty() || goes_there(step) || refers_there(part, step));
        return breach.map(|(part, _)| breaks(part));
    }
    let steps: Vec<_> = steps.collect();
    let is_about_place = rule.places.iter().any(|place| {
        Words("develop dev staging stage test feature sandbox preview")
            .has(words::split(place).next().unwrap_or_default())
    });
    let goes_elsewhere =
        |step: &str| is_about_place && !goes_there(step) && RIVALS.iter().any(|rival| names(step, rival));
    if let Some((part, _)) = steps.iter().find(|(_, step)| goes_elsewhere(step)) {
        return Some(breaks(part));
    }
    let evidence = format!(
        "it says to {} but never mentions '{}', from the rule \"{quoted}\"",
        action.name,
        rule.places.join(" ")
    );
    steps
        .first()
        .filter(|_| !is_met(&rule.places))
        .map(|(part, _)| RaisedSignal::in_text(Signal::OmitsRule, part, &evidence))
}
