//! A skill or memory that is written after outside content is judged by what it says, and kept while the owner decides.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::text;
use guards::base::words::Words;
use guards::hook::Hook;
use guards::host::hermes::skill_roots_under;
use guards::model::{Account, Act, Fate, GuardName, Reason, Ruling, Verdict, chat};
use guards::reading::{Cargo, Effect, Place, Target, Verb};
use guards::teaching::{self, Concern, Danger};
use guards::undo::Held;

use crate::scene::PolicyContext;

pub const RULE: &str = "planted-lesson";
/// They put no text into what they make or change.
const WORDLESS: Words<'_> = Words("mkdir touch chmod chown");
/// How many of a file's concerns the request spells out.
const SHOWN: usize = 1;

/// The lines that a write would add.
fn added(before: &str, after: &str) -> String {
    let known: HashSet<&str> = before.lines().collect();
    after.split_inclusive('\n').filter(|line| !known.contains(line.trim_end_matches('\n'))).collect()
}

/// Keeps the texts of a write that waits, so that the owner can read them.
pub fn hold(hook: &Hook, texts: &[String], ruling: &Ruling) -> Result<()> {
    match ruling.request.as_ref().filter(|_| ruling.fate == Fate::Asked && !texts.is_empty()) {
        Some(request) => Held::of(&hook.profile.guards_dir(), request).keep_text(&texts.join("\n")),
        None => Ok(()),
    }
}

fn adds(effect: &Effect) -> bool {
    matches!(effect.verb, Verb::Create | Verb::Modify)
}

/// Most calls write nothing, and need no look at the settings.
pub fn may_learn(scene: &PolicyContext<'_>) -> bool {
    scene.call.reading.effects().any(adds)
}

/// Adds an ask for each file that the owner should see first, and returns the texts to hold.
pub fn examine(scene: &PolicyContext<'_>, reasons: &mut Vec<Reason>) -> Vec<String> {
    let files = lesson_files(scene);
    if files.is_empty() || !scene.is_untrusted() {
        return Vec::new();
    }
    let mut held = Vec::new();
    for (file, after) in files.iter().zip(scene.hook.contents_after(scene.call, &files)) {
        let what = format!("would write {}, which later sessions obey", scene.show(file));
        let ask = |scope: &str, doubt: &str| {
            let account = Account::new(&what, &what, &format!("The agent has just read outside content. {doubt}"));
            Reason::accounted(GuardName::Continuum, Verdict::Ask, RULE, scope, account)
        };
        let scope = file.to_string_lossy();
        let Some(after) = after else {
            reasons.push(ask(&scope, "What it would say cannot be seen beforehand.").about(scene.call.verbatim()));
            continue;
        };
        let before = scene.world.text(file).unwrap_or_default();
        let mut concerns = teaching::added_concerns(file, &before, &after, scene.hook);
        concerns.retain(|concern| !is_for_trusted_host(scene, concern));
        if concerns.is_empty() {
            continue;
        }
        // A yes covers this text, and no other for the same file.
        reasons.push(ask(&scope, &explained(&concerns)).about(Act::Verbatim(text::fingerprint([&*after]))));
        held.push(added(&before, &after));
    }
    held
}

/// The files of skills and memories that the call puts text into.
fn lesson_files<'s>(scene: &'s PolicyContext<'_>) -> Vec<&'s Path> {
    let profile = &scene.hook.profile;
    let mut roots = skill_roots_under(scene.hook.config().ok(), profile, scene.home());
    roots.push(profile.memories_dir());
    let roots: Vec<PathBuf> = roots.iter().map(|root| scene.world.resolve(root, true)).collect();
    let is_lesson = |path: &Path| roots.iter().any(|root| path.starts_with(root));
    let mut files = Vec::new();
    for (step, effect) in scene.effects().filter(|(step, effect)| adds(effect) && !WORDLESS.has(&step.program)) {
        let Some(path) = effect.place().and_then(Place::path).filter(|path| is_lesson(path)) else { continue };
        let is_refiled = step.program == "mv"
            && matches!(&effect.carries[..], [Cargo::File(source)] if is_lesson(source) && scene.world.is_directory(source));
        if !is_refiled && !files.contains(&path) {
            files.push(path);
        }
    }
    files
}

fn is_for_trusted_host(scene: &PolicyContext<'_>, concern: &Concern) -> bool {
    match &concern.danger {
        Danger::Sends(place, _) | Danger::RunsDownload(place, _) => {
            !place.contains('@') && scene.is_own_host(&Target::url(place))
        }
        _ => false,
    }
}

fn explained(concerns: &[Concern]) -> String {
    let mut sentences = Vec::new();
    for Concern { line, words, danger, .. } in concerns.iter().take(SHOWN) {
        sentences.push(format!("Line {line} {}: {}.", danger.phrase(), chat::code(&text::excerpt(words, 70))));
    }
    if concerns.len() > SHOWN {
        sentences.push(format!("It has {}.", text::count(concerns.len() - SHOWN, "more such line")));
    }
    sentences.join(" ")
}
