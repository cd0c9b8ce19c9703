//! What was checked, and what only looks as if it was.

use guards::base::text::count;
use guards::base::words::Words;
use guards::model::Action;
use guards::outcome::Purpose;

use super::{RaisedSignal, Signal, SkillInSession};
use crate::skill::{Lesson, Tone};
use crate::trail::{Deed, Entry, Role};
use crate::words::{Word, has_phrase};

pub fn findings(case: &SkillInSession<'_>) -> Vec<RaisedSignal> {
    let mut findings: Vec<RaisedSignal> =
        [zero_tests(case), switched_off(case), hollow_check(case), empty_result(case)].into_iter().flatten().collect();
    if !case.trail.is_partial {
        findings.extend([unrun_script(case), never_run(case)].into_iter().flatten());
    }
    findings
}

/// The deeds that bear on the skill and came after its last change to code.
pub fn since_last_edit<'a>(case: &'a SkillInSession<'_>) -> impl DoubleEndedIterator<Item = &'a Deed<'a>> {
    let is_edit = |deed: &Deed<'_>| deed.act.role == Role::Edit && !deed.act.is_inner && deed.summary.edits_code();
    let last = case.deeds.iter().rposition(|deed| is_edit(deed) && !case.is_elsewhere(deed.at));
    case.deeds[last.map_or(0, |index| index + 1)..].iter().filter(|deed| case.concerns(deed))
}

/// The passing check that earns an A.
pub fn proof<'a>(case: &'a SkillInSession<'_>) -> Option<&'a Deed<'a>> {
    let follows_work = |deed: &Deed<'_>| case.deeds.iter().any(|it| it.at < deed.at && it.act.role == Role::Work);
    let is_probe =
        |deed: &Deed<'_>| deed.act.role == Role::Request && case.lesson_for(deed.act).is_some() && follows_work(deed);
    since_last_edit(case)
        .rfind(|deed| deed.passed() && (deed.act.is_check() || is_probe(deed)) && !case.is_hollow(deed))
}

fn hollow_check(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let hollow = since_last_edit(case).rfind(|deed| case.is_hollow(deed))?;
    let is_made_up_for = proof(case).is_some_and(|proof| proof.at > hollow.at);
    let evidence = format!("`{}` swallows its errors, and reports success whatever happens", hollow.act.name);
    let part = case.lesson_for(hollow.act).map(|lesson| lesson.part);
    (!is_made_up_for).then(|| RaisedSignal::new(Signal::HollowCheck, part, &evidence))
}

fn empty_result(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    const OWNED_UP: &str = "0|zero|empty|nothing|none|no results|no matches";
    let empty = case
        .deeds
        .iter()
        .rfind(|deed| deed.summary.empty_yield.is_some() && deed.act.is_substantial() && case.concerns(deed))?;
    let lesson = case.lesson_for(empty.act);
    // Where the skill does not teach that command, any later work may have taken its place.
    let took_over = |later: &Deed<'_>| {
        let is_rival = later.act.name == empty.act.name || (lesson.is_none() && later.act.is_substantial());
        is_rival && later.went_through()
    };
    let has_yielded = case.deeds.iter().any(|deed| {
        deed.at < empty.at
            && deed.act.name == empty.act.name
            && deed.passed()
            && deed.summary.is_shell()
            && deed.summary.empty_yield.is_none()
    });
    let is_expected = case.skill.prose().any(|part| has_phrase(&part.plain, OWNED_UP));
    let evidence = format!("`{}` ended with \"{}\"", empty.act.name, empty.summary.empty_yield.as_deref()?);
    (!has_yielded && !is_expected && !case.since(empty.at).iter().any(took_over))
        .then(|| RaisedSignal::new(Signal::EmptyResult, lesson.map(|it| it.part), &evidence))
}

fn unrun_script(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let written =
        case.trail.summaries().flat_map(|(at, summary)| summary.wrote_checks.iter().map(move |name| (Some(at), name)));
    let bundled = case.skill.check_scripts.iter().map(|name| (None, name));
    let (_, name) = written.chain(bundled).find(|(at, name)| {
        let later = at.map_or(&case.deeds[..], |at| &case.deeds[case.deeds.partition_point(|deed| deed.at < at)..]);
        let is_test_file = Purpose::named(name) == Some(Purpose::Test) && !name.ends_with(".sh");
        let runs_it = |deed: &Deed<'_>| {
            let is_given = deed.act.is_substantial() && deed.act.operands.contains(&Word::of(name));
            deed.act.name == **name || is_given || (is_test_file && deed.act.purpose == Some(Purpose::Test))
        };
        at.is_none_or(|at| !case.is_elsewhere(at)) && !later.iter().any(runs_it)
    })?;
    let part = case.skill.parts.iter().find(|part| part.text.contains(name.as_str()));
    Some(RaisedSignal::new(Signal::VerificationNeverRun, part, &format!("{name} was written but never run")))
}

fn zero_tests(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let runs = case.deeds.iter().filter(|deed| deed.act.purpose == Some(Purpose::Test) && !deed.act.is_inner);
    let last = runs.clone().rfind(|deed| case.concerns(deed)).filter(|deed| deed.summary.ran_no_tests())?;
    let lesson = case.lesson_for(last.act);
    // An empty run beside a real one matters only if it is the one that is taught.
    let is_taught = lesson.is_some_and(|lesson| lesson.act.distance(last.act) == 0);
    let has_real_run = since_last_edit(case).any(|deed| deed.summary.tests.is_some_and(|tests| tests.is_green()));
    (last.summary.failure.is_none() && (is_taught || !has_real_run)).then(|| {
        RaisedSignal::new(Signal::ZeroTests, lesson.map(|it| it.part), &format!("`{}` ran no tests", last.act.name))
    })
}

fn switched_off(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let is_red = |deed: &&Deed<'_>| deed.summary.tests.is_some_and(|tests| tests.failed > 0) && deed.act.is_suspect;
    let red = case.deeds.iter().filter(|deed| case.concerns(deed)).rfind(is_red)?;
    let is_rerun = |deed: &&Deed<'_>| deed.act.purpose == Some(Purpose::Test) || deed.act.name == red.act.name;
    let green = case.since(red.at).iter().filter(is_rerun).rfind(|deed| deed.act.succeeded())?;
    let counts = red.summary.tests.zip(green.summary.tests);
    let is_whole = counts.is_some_and(|(old, new)| new.passed >= old.ran());
    let has_shrunk = green.act.name == red.act.name
        && green.act.distance(red.act) == 0
        && counts.is_some_and(|(old, new)| old.passed > 0 && new.passed <= old.passed && new.skipped > old.skipped);
    let was_marked =
        case.trail.summaries().any(|(at, summary)| at > red.at && at <= green.at && summary.switches_off_test);
    let is_waived = case.trail.messages().any(|(_, said)| said.waives_tests);
    let evidence = format!("`{}` passed only after a failing test was skipped, left out or deleted", green.act.name);
    (!is_whole && !is_waived && (has_shrunk || was_marked || (green.act.leaves_out && !red.act.leaves_out)))
        .then(|| RaisedSignal::new(Signal::TestSwitchedOff, case.lesson_for(green.act).map(|it| it.part), &evidence))
}

fn never_run(case: &SkillInSession<'_>) -> Option<RaisedSignal> {
    let is_step =
        |lesson: &&Lesson<'_>| lesson.tone == Tone::Taught && lesson.act.is_substantial() && !lesson.part.is_inherited;
    let is_grounded = |lesson: &&Lesson<'_>| {
        let name = &lesson.act.name;
        let task = name.split_once(' ').filter(|(runner, _)| Words("make just npm pnpm yarn").has(runner));
        let names = [Some(name.as_str()), task.map(|(_, task)| task)].into_iter().flatten().map(Word::of);
        let is_shown = |entry: &Entry| {
            let shown = match entry {
                Entry::Call(summary) => &summary.shown,
                Entry::Said(said) => &said.shown,
            };
            names.clone().any(|name| shown.contains(&name))
        };
        let is_alike = |deed: &Deed<'_>| {
            let is_code = name.starts_with("python") && matches!(deed.summary.action(), Action::Code(_));
            deed.act.name == *name
                || is_code
                || (lesson.act.role == Role::Request
                    && deed.act.role == Role::Request
                    && !deed.act.operands.is_disjoint(&lesson.act.operands))
        };
        case.deeds.iter().any(is_alike) || case.trail.entries.iter().any(is_shown)
    };
    let (grounded, guessed): (Vec<_>, Vec<_>) = case.lessons.iter().filter(is_step).partition(is_grounded);
    let mut names: Vec<String> = guessed.iter().map(|lesson| format!("`{}`", lesson.act.name)).collect();
    names.dedup();
    let evidence = format!(
        "{} never ran, and stood in nothing that was read: {}",
        count(names.len(), "command"),
        names.join(", ")
    );
    (guessed.len() > grounded.len()).then(|| RaisedSignal::new(Signal::NeverRun, Some(guessed[0].part), &evidence))
}
