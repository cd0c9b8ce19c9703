//! What a skill says was tried, against what was.

use guards::base::text::shorten;
use guards::base::words::Words;
use guards::host::hermes::tools::names;
use guards::model::Action;
use guards::outcome::Purpose;

use super::checks::since_last_edit;
use super::{RaisedSignal, Signal, SkillInSession, text};
use crate::programs;
use crate::skill::{Form, Lesson, Part, Tone};
use crate::trail::{Deed, Role, Stance};
use crate::words::{self, Word, has_phrase};

/// The halves of a task that are often written down and not tried: how a skill names each, and what a command says.
const FEATS: &[(&str, Words<'_>)] = &[
    (
        "restor*|recover*",
        Words("restore recover extract unzip gunzip pg_restore mongorestore psql mysql -x -xf -xzf xf xzf"),
    ),
    ("rollback*|roll back|rolling back|downgrad*", Words("rollback undo revert downgrade down")),
    ("failover|fail over|failing over", Words("failover switchover promote")),
    ("upgrade|upgrades|upgrading", Words("upgrade update install pull")),
    ("migration*", Words("migrate migration upgrade psql mysql sqlite3")),
    ("deploy|deploys|deployment*", Words("deploy apply up upgrade rollout push rsync vercel")),
    ("renewal*", Words("renew")),
    ("reboot*", Words("reboot shutdown")),
    ("uninstall*", Words("uninstall remove purge")),
];

pub fn findings(case: &SkillInSession<'_>) -> Vec<RaisedSignal> {
    let is_vouched_for = case.trail.messages().next_back().is_some_and(|(_, said)| said.stance == Stance::Approves);
    if case.trail.is_partial || is_vouched_for {
        return Vec::new();
    }
    let mut claims = case.skill.prose().filter(|part| !part.is_inherited && text::is_claim(part));
    let unfounded = |part: &Part| {
        let evidence = format!("it says \"{}\", but {}", shorten(&part.text, 100), lack(case, part)?);
        Some(RaisedSignal::new(Signal::UnverifiedClaim, Some(part), &evidence))
    };
    Vec::from_iter(claims.find_map(unfounded))
}

/// What the session lacks to bear a claim out.
fn lack(case: &SkillInSession<'_>, claim: &Part) -> Option<&'static str> {
    let said = claim.unquoted();
    let is_about_tests = has_phrase(&said, "tests|suite|specs");
    let runs_tests = |deed: &Deed<'_>| deed.act.is_check() || deed.summary.tests.is_some_and(|tests| tests.is_green());
    // A refusal that was wanted is a result too, and one that was not has its own signal.
    let has_answer = |deed: &Deed<'_>| deed.went_through() || deed.summary.http_status.is_some();
    let supports = |deed: &Deed<'_>| {
        has_answer(deed) && is_trial(case, deed) && !case.is_hollow(deed) && (!is_about_tests || runs_tests(deed))
    };
    if !since_last_edit(case).any(supports) {
        return Some("no check passed after the last edit");
    }
    // "Backups are tested; the restore is not" claims nothing for the restore.
    let claimed = |feat: &str| {
        said.split([';', ','])
            .any(|clause| has_phrase(clause, feat) && !has_phrase(clause, "not|never|untested|before|if"))
    };
    let is_untried = |(feat, signs): &(&str, Words<'_>)| claimed(feat) && !was_tried(case, feat, *signs);
    FEATS.iter().any(is_untried).then_some("that was never run")
}

fn was_tried(case: &SkillInSession<'_>, feat: &str, signs: Words<'_>) -> bool {
    let is_named = |name: &str| {
        let name = name.to_lowercase();
        has_phrase(&name.replace('_', " "), feat) || signs.has(&name) || words::split(&name).any(|word| signs.has(word))
    };
    let is_for_it = |lesson: &&Lesson<'_>| {
        let mut above = case.skill.parts.iter().rev().skip_while(|part| !std::ptr::eq(*part, lesson.part));
        let label = above.find(|part| matches!(part.form, Form::Prose | Form::Title) && !part.text.starts_with("# "));
        lesson.tone != Tone::Warned && label.into_iter().chain([lesson.part]).any(|part| has_phrase(&part.plain, feat))
    };
    let lessons: Vec<&Lesson<'_>> = case.lessons.iter().filter(is_for_it).collect();
    let does_it = |deed: &&Deed<'_>| {
        let is_given = |sign: &str| deed.act.words().contains(&Word::of(sign));
        // `tar czf` and `tar xzf` have one name, and belong to different lessons.
        let is_taught = case.lesson_for(deed.act).is_some_and(|nearest| {
            lessons.iter().any(|lesson| std::ptr::eq(*lesson, nearest)) && deed.act.role != Role::Look
        });
        // Tests and code may have done anything.
        let is_opaque = deed.act.purpose == Some(Purpose::Test) || matches!(deed.summary.action(), Action::Code(_));
        is_named(&deed.act.name) || signs.0.split_whitespace().any(is_given) || is_taught || is_opaque
    };
    case.deeds.iter().filter(does_it).any(|deed| deed.went_through() && !case.is_hollow(deed))
}

/// Whether a deed gives some ground to say "this was tried".
fn is_trial(case: &SkillInSession<'_>, deed: &Deed<'_>) -> bool {
    let act = deed.act;
    let follows_work = || case.deeds.iter().any(|it| it.at < deed.at && it.act.role != Role::Look);
    match act.role {
        _ if act.is_inner => act.is_check(),
        Role::Edit => false,
        Role::Look => {
            let is_idle = !deed.summary.is_shell()
                || Words("ls cat head tail tree").has(&act.name)
                || act.name.starts_with("git ");
            case.lesson_for(act).is_some() || (follows_work() && !is_idle)
        }
        Role::Request => {
            deed.summary.tool != names::EXTRACT_PAGE || follows_work() || !act.operands.is_disjoint(&case.tokens)
        }
        Role::Work => {
            act.purpose != Some(Purpose::Push)
                && !programs::sets_up(&act.name)
                && !deed.summary.tool.starts_with("cron")
        }
    }
}
