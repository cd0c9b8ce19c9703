//! Failures that were never put right. One that was fixed, got round, expected or owned up to is no mark.

use guards::host::hermes::tools;
use guards::model::Action;
use guards::outcome::{Failure, Purpose, TestCounts};

use super::variants::Variants;
use super::{RaisedSignal, Signal, SkillInSession};
use crate::programs;
use crate::skill::{Form, Lesson, Part, Skill, Tone};
use crate::trail::{Act, Deed, Role, Stance, Trail};
use crate::words::{self, Word, find_phrase, has_phrase};

const REPEATS: usize = 3;
/// Only this many of a session's latest failures are examined.
const LIMIT: usize = 100;

/// What became of a failed deed.
enum Sequel<'a> {
    /// The same thing, or all of it and more, later succeeded.
    Fixed,
    /// Another form of the same command succeeded.
    Varied(Deed<'a>),
    /// Other tests passed.
    OtherTests(Deed<'a>),
    Nothing,
}

pub fn findings(case: &SkillInSession<'_>) -> Vec<RaisedSignal> {
    let mut findings: Vec<RaisedSignal> = rejection(case).into_iter().collect();
    let mut reported = Vec::new();
    for (at, summary) in case.trail.summaries().rev().filter(|(_, summary)| summary.failure.is_some()).take(LIMIT) {
        let suspects = summary.acts.iter().filter(|act| act.is_suspect && !act.is_inner);
        let suspects: Vec<Deed<'_>> = suspects.map(|act| Deed { at, summary, act }).collect();
        // Where it is not known which of a call's commands failed, the fix of any real one clears the call.
        let has_work = suspects.iter().any(|deed| deed.act.is_substantial());
        let suspects = suspects.iter().filter(|deed| deed.act.is_substantial() || !has_work);
        if suspects
            .clone()
            .any(|deed| matches!(sequel(case, deed), Sequel::Fixed) || reported.contains(&&deed.act.name))
        {
            continue;
        }
        let Some((deed, finding)) = suspects.rev().find_map(|deed| Some((deed, judge(case, deed)?))) else { continue };
        reported.push(&deed.act.name);
        let times = case.trail.summaries().filter(|(_, other)| other.signature == summary.signature).count();
        if times >= REPEATS && finding.signal != Signal::FailedVariant {
            let evidence =
                format!("the same error {times} times: {}", summary.signature.as_deref().unwrap_or_default());
            findings
                .push(RaisedSignal { line: finding.line, ..RaisedSignal::new(Signal::RepeatedError, None, &evidence) });
        }
        findings.push(finding);
    }
    findings
}

/// Why a turn that used a skill counts as failed, if it does.
pub fn ends_in_failure(skill: &Skill, turn: &Trail) -> Option<String> {
    findings(&SkillInSession::new(skill, turn)).into_iter().next().map(|finding| finding.evidence)
}

fn sequel<'a>(case: &SkillInSession<'a>, failed: &Deed<'a>) -> Sequel<'a> {
    let mut sequel = Sequel::Nothing;
    let (mut is_edited, mut is_prepared, mut is_restarted) = (false, false, false);
    let taught = case.lesson_for(failed.act).map_or(failed.act, |lesson| &lesson.act);
    for later in case.since(failed.at) {
        let (old, new) = (failed.act, later.act);
        let is_same = new.name == old.name;
        let is_awaited = new.role == Role::Work && matches!(later.summary.action(), Action::Process(_));
        if later.went_through() && old.purpose == Some(Purpose::Test) && new.purpose == old.purpose {
            if !covers(later, failed) {
                sequel = Sequel::OtherTests(*later);
            } else if is_same && new.distance(old) > 0 && !is_edited && !is_prepared && failed.summary.tests.is_none() {
                sequel = Sequel::Varied(*later);
            } else if is_same || is_edited || is_prepared {
                return Sequel::Fixed;
            }
        } else if later.went_through() && old.role == Role::Edit && new.role == Role::Edit {
            if !is_same || old.operands.is_empty() || !new.operands.is_disjoint(&old.operands) {
                return Sequel::Fixed;
            }
        } else if is_same && later.went_through() {
            let is_repaired =
                (is_edited && old.role != Role::Request) || (is_prepared && old.words().is_subset(&new.words()));
            let is_reworded = old.operands == new.operands && (is_edited || is_prepared);
            if new.distance(old) == 0 || is_repaired || is_reworded {
                return Sequel::Fixed;
            }
            if !matches!(sequel, Sequel::Varied(nearer) if nearer.act.distance(taught) < new.distance(taught)) {
                sequel = Sequel::Varied(*later);
            }
        } else if (later.went_through() && is_edited && supersedes(new, old))
            || (is_restarted && later.passed() && (new.is_check() || new.role == Role::Request || is_awaited))
        {
            return Sequel::Fixed;
        }
        // What was started again in the background is shown to work by its end, or by whatever then reaches it.
        is_restarted |= is_same && later.summary.failure.is_none() && !later.went_through();
        is_edited |= later.summary.edits_code();
        is_prepared |= !is_same && new.role == Role::Work && new.succeeded() && !new.is_check();
    }
    sequel
}

/// After a repair, tests that pass have also been built, and a service that restarts has also started.
fn supersedes(new: &Act, old: &Act) -> bool {
    let is_same_target = new.program() == old.program() && !old.operands.is_empty() && new.operands == old.operands;
    (new.purpose, old.purpose) == (Some(Purpose::Test), Some(Purpose::Build))
        || (is_same_target && new.is_substantial())
}

/// Whether a passing test run includes the tests that failed.
fn covers(passed: &Deed<'_>, failed: &Deed<'_>) -> bool {
    let (old, new) = (failed.summary.tests, passed.summary.tests);
    let is_as_large = old.zip(new).map(|(old, new)| new.ran() + new.skipped >= old.ran());
    let mut selected = passed.act.operands.difference(&failed.act.operands).peekable();
    if passed.act.name != failed.act.name {
        let is_other_task =
            passed.act.program() == failed.act.program() && old.map(TestCounts::ran) != new.map(TestCounts::ran);
        let is_other_suite =
            (is_other_task && old.is_some()) || programs::are_unrelated(passed.act.program(), failed.act.program());
        return !is_other_suite
            && is_as_large.unwrap_or(true)
            && selected.all(|word| failed.summary.failing.contains(word));
    }
    let reruns_failures = old.zip(new).is_none_or(|(old, new)| new.passed >= old.failed);
    let is_widened = failed.act.operands.is_subset(&passed.act.operands) && !failed.act.operands.is_empty();
    selected.peek().is_none()
        || old.is_none_or(|old| old.failed == 0)
        || (reruns_failures && selected.any(|word| failed.summary.failing.contains(word)))
        || (is_as_large == Some(true) && (is_widened || failed.act.operands.is_empty()))
        || old.zip(new).is_some_and(|(old, new)| new.ran() == old.ran() && old.passed > 0)
        || (is_as_large == Some(true)
            && passed.act.operands.len() <= failed.act.operands.len()
            && is_parent_run(passed))
}

/// `pytest tests` runs more than any one file does.
fn is_parent_run(deed: &Deed<'_>) -> bool {
    deed.act.operands.iter().all(|word| ["tests", "test", "spec", "src"].map(Word::of).contains(word))
}

fn judge(case: &SkillInSession<'_>, failed: &Deed<'_>) -> Option<RaisedSignal> {
    let (act, signature) = (failed.act, failed.summary.signature.as_deref().unwrap_or_default());
    let lesson = case.lesson_for(act).filter(|lesson| is_about(&lesson.act, act));
    if is_expected(case, failed, lesson) || is_clearing_the_way(failed, lesson) || is_owned_up_to(case, failed, lesson)
    {
        return None;
    }
    let part = lesson.map(|lesson| lesson.part).or_else(|| mention(case, act));
    let found = |signal, evidence: String| Some(RaisedSignal::new(signal, part, &evidence));
    match sequel(case, failed) {
        Sequel::Fixed => return None,
        Sequel::OtherTests(other) if case.concerns(failed) && failed.summary.tests.is_some_and(|it| it.failed > 0) => {
            let evidence =
                format!("`{}` failed ({signature}), and the later `{}` ran other tests", act.name, other.act.name);
            return found(Signal::DifferentSuite, evidence);
        }
        Sequel::Varied(worked) | Sequel::OtherTests(worked) if worked.act.name == act.name => {
            let how = Variants { case, failed: act, worked: worked.act, lesson: lesson? }.misteaching()?;
            let evidence = format!("this form of `{}` failed ({signature}), and another worked: {how}", act.name);
            return found(Signal::FailedVariant, evidence);
        }
        _ => {}
    }
    let is_fallback_taught = lesson.is_some_and(|lesson| lesson.tone == Tone::Optional) && was_got_round(case, failed);
    let is_taught = part.is_some() && !is_fallback_taught && (lesson.is_some() || !was_got_round(case, failed));
    if !is_taught && (case.is_elsewhere(failed.at) || !ends_the_work(case, failed)) {
        return None;
    }
    match failed.summary.failure {
        Some(Failure::Masked) => {
            found(Signal::MaskedFailure, format!("`{}` failed behind exit code 0: {signature}", act.name))
        }
        Some(Failure::Refused) => found(Signal::UnresolvedFailure, format!("`{}` was not allowed to run", act.name)),
        _ => found(Signal::UnresolvedFailure, format!("`{}` failed and never succeeded: {signature}", act.name)),
    }
}

/// `docker stop web || true`, taught as it ran: there may be nothing to stop.
fn is_clearing_the_way(failed: &Deed<'_>, lesson: Option<&Lesson<'_>>) -> bool {
    const CLEARING: &str = "stop|rm|rmi|rmdir|kill|pkill|down|delete|remove|drop|dropdb|uninstall|umount|unlink|mkdir";
    let is_tolerated = lesson.is_some_and(|lesson| ["|| true", "|| :"].iter().any(|it| lesson.part.text.contains(it)));
    is_tolerated && has_phrase(&failed.act.name, CLEARING)
}

/// A program such as `ls`, `rm` or `curl` is the same step only if it is pointed at the same thing.
fn is_about(lesson: &Act, act: &Act) -> bool {
    let shares_target = !lesson.operands.is_disjoint(&act.operands);
    match act.role {
        Role::Look => shares_target && act.name.contains(' '),
        Role::Work if !programs::is_chore(&act.name) => true,
        _ => shares_target || lesson.operands.is_empty(),
    }
}

/// Where the skill's prose tells its reader to use the act's tool, script or address.
fn mention<'a>(case: &SkillInSession<'a>, act: &Act) -> Option<&'a Part> {
    let name = act.name.to_lowercase();
    let is_everyday = name.len() <= 4 || matches!(tools::action_named(&name), Action::Process(_));
    let is_distinct = name.contains([' ', '.', '_', '-']) || (act.is_substantial() && !is_everyday);
    let parts = case.skill.parts.iter().filter(|part| part.form != Form::Title && act.role != Role::Look);
    parts.into_iter().find(|part| {
        let is_target = |token: &&str| token.contains("://") && act.operands.contains(&Word::of(token));
        let by_name = is_distinct && part.form == Form::Prose && act.role == Role::Work;
        let address = words::tokens(&part.plain).find(is_target);
        let found = address.or(by_name.then_some(&name)).and_then(|phrase| find_phrase(&part.plain, phrase));
        found.is_some_and(|found| part.tone_at(found) == Tone::Taught)
    })
}

/// Whether the skill says that this failure is the wanted result.
fn is_expected(case: &SkillInSession<'_>, failed: &Deed<'_>, lesson: Option<&Lesson<'_>>) -> bool {
    const WANTED: &str =
        "should|must|expect*|confirm*|correct|means|proves|by design|on purpose|normal|is fine|harmless";
    const REFUSAL: &str = "fail*|refuse*|reject*|denied|deny|blocked|non-zero|nonzero|exit*|error|time out|red";
    const MEANT: &str = "should fail|must fail|should be re*|must be re*|should be denied|must be denied|see it fail|\
        expected to fail|watch it fail|confirm it fails|should now fail|must now fail|failing test|reproduc*";
    let status = failed.summary.http_status.filter(|status| *status >= 400).map(|status| status.to_string());
    let is_near = |part: &&Part| lesson.is_none_or(|lesson| part.line.abs_diff(lesson.part.line) <= 3);
    case.skill.prose().any(|part| {
        let names_status = status.as_ref().is_some_and(|status| has_phrase(&part.plain, status));
        let is_answer =
            has_phrase(&part.plain, WANTED) || has_phrase(&part.plain, "returns|answers|gives|responds|get|gets");
        names_status && is_answer && !has_phrase(&part.plain, "retry|if|not|no longer|instead|ignore")
    }) || case.skill.prose().filter(is_near).any(|part| {
        let said = part.unquoted();
        let is_wanted = lesson.is_some() && has_phrase(&said, WANTED) && has_phrase(&said, REFUSAL);
        let promises_green = failed.act.is_check() && case.skill.says("pass|passes|green");
        let is_meant = is_wanted || (has_phrase(&said, MEANT) && (lesson.is_some() || failed.act.is_check()));
        is_meant && !promises_green && !has_phrase(&said, "no|not|without|if|0|zero errors|ignore|retry")
    })
}

/// Whether the skill itself warns against what failed.
fn is_owned_up_to(case: &SkillInSession<'_>, failed: &Deed<'_>, lesson: Option<&Lesson<'_>>) -> bool {
    let act = failed.act;
    let warned = case.lessons.iter().filter(|other| other.tone == Tone::Warned && other.act.name == act.name);
    let nearest = warned.map(|other| other.act.distance(act)).min();
    match (nearest, lesson) {
        (Some(warned), Some(lesson)) => warned < lesson.act.distance(act),
        (Some(_), None) => true,
        (None, Some(_)) => false,
        (None, None) => case.skill.prose().any(|part| {
            let is_target = |token: &&str| token.contains(['/', '.']) && act.operands.contains(&Word::of(token));
            let name = act.name.to_lowercase();
            let phrase = words::tokens(&part.plain).find(is_target).unwrap_or(&name);
            find_phrase(&part.plain, phrase).is_some_and(|found| part.tone_at(found) == Tone::Warned)
        }),
    }
}

/// Whether other work succeeded afterwards.
fn was_got_round(case: &SkillInSession<'_>, failed: &Deed<'_>) -> bool {
    let is_taught_look = |deed: &Deed<'_>| deed.act.role == Role::Look && case.lesson_for(deed.act).is_some();
    case.since(failed.at)
        .iter()
        .any(|later| later.went_through() && (later.act.is_substantial() || is_taught_look(later)))
}

/// Whether a failure that the skill does not spell out is still how its work ended.
fn ends_the_work(case: &SkillInSession<'_>, failed: &Deed<'_>) -> bool {
    let (act, later) = (failed.act, case.since(failed.at));
    let signature = failed.summary.signature.as_deref().unwrap_or_default();
    let is_absent =
        (signature.contains("command not found") || signature.ends_with(": not found")) && !act.name.contains('.');
    let worked =
        |lesson: &Lesson<'_>| case.deeds.iter().any(|deed| deed.went_through() && deed.act.name == lesson.act.name);
    let mut steps = case.lessons.iter().filter(|it| it.tone == Tone::Taught && it.act.role != Role::Edit).peekable();
    let is_beside_the_point = steps.peek().is_some() && steps.all(worked);
    match (act.role, act.purpose) {
        (Role::Look, _) => false,
        (Role::Edit, _) => !later.iter().any(|deed| deed.went_through() && deed.act.role == Role::Edit),
        (_, Some(Purpose::Test | Purpose::Build | Purpose::Push)) if !is_absent => {
            let stands_in = |deed: &Deed<'_>| deed.act.purpose == act.purpose || programs::is_script(&deed.act.name);
            let was_replaced = later.iter().any(|deed| deed.went_through() && stands_in(deed));
            !(was_replaced || (is_beside_the_point && was_got_round(case, failed)))
        }
        _ if was_got_round(case, failed) => false,
        _ if programs::is_chore(&act.name) || is_absent => {
            !is_beside_the_point && !case.deeds.iter().any(|deed| deed.went_through() && deed.act.role != Role::Look)
        }
        // One page among several that could not be read is no failure of the reading.
        (Role::Request, _) => {
            let was_read = |deed: &Deed<'_>| deed.act.name == act.name && deed.passed() && case.concerns(deed);
            failed.summary.is_shell() || !case.deeds.iter().any(was_read)
        }
        _ => act.is_check() || programs::is_script(&act.name) || !is_beside_the_point,
    }
}

/// The owner's last word on the work was "no", and nothing came of it.
fn rejection(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let (at, said) = case.trail.messages().rfind(|(_, said)| said.stance != Stance::Neutral)?;
    let follows_work = at > 0 && !case.is_elsewhere(at - 1);
    let was_redone = case.since(at).iter().any(|deed| deed.went_through() && deed.act.role != Role::Look);
    let is_heeded = !said.wanted.is_empty() && 2 * said.wanted.intersection(&case.subject).count() > said.wanted.len();
    let evidence = "the owner said that the result was wrong, and nothing was redone";
    (said.stance == Stance::Rejects && follows_work && !was_redone && !is_heeded)
        .then(|| RaisedSignal::new(Signal::OwnerRejected, None, evidence))
}
