//! A skill or memory that is written after outside content is judged by what it says, and kept while the owner decides.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::words::Words;
use guards::base::{files, secrets, text};
use guards::host::hermes::skill_roots_under;
use guards::model::{Act, Fate, Reason, chat};
use guards::reading::{Cargo, Effect, Place, Target, Verb};
use guards::teaching::{self, Concern, Danger};

use crate::scene::PolicyContext;

pub const RULE: &str = "planted-lesson";
/// They put no text into what they make or change.
const WORDLESS: Words<'_> = Words("mkdir touch chmod chown");
/// How many of a file's concerns the request spells out.
const SHOWN: usize = 3;

/// What a write would have added. In a background review nobody makes the call again.
pub struct HeldText {
    path: PathBuf,
    text: String,
}

impl HeldText {
    fn new(scene: &PolicyContext<'_>, file: &Path, before: &str, after: &str) -> Self {
        let known: HashSet<&str> = before.lines().collect();
        let added: String =
            after.split_inclusive('\n').filter(|line| !known.contains(line.trim_end_matches('\n'))).collect();
        let digest = text::fingerprint([&*file.to_string_lossy(), &added]);
        let name = format!("{}.txt", &digest[..digest.len().min(12)]);
        Self {
            path: guards::undo::held_folder(&scene.hook.profile.guards_dir()).join(name),
            text: secrets::redact(&added).into_owned(),
        }
    }

    pub fn settle(&self, fate: Fate) -> Result<()> {
        match (fate, self.path.parent()) {
            (Fate::Asked, Some(folder)) => {
                files::create_private_dir(folder)?;
                files::write_atomic(&self.path, &self.text)
            }
            (Fate::Granted, _) => files::remove_if_present(&self.path),
            _ => Ok(()),
        }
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
pub fn examine(scene: &PolicyContext<'_>, reasons: &mut Vec<Reason>) -> Vec<HeldText> {
    let files = lesson_files(scene);
    if files.is_empty() || !scene.is_untrusted() {
        return Vec::new();
    }
    let mut held = Vec::new();
    for (file, after) in files.iter().zip(scene.hook.contents_after(scene.call, &files)) {
        let opening = format!(
            "Continuum asks first ({RULE}): soon after reading outside content, this call would write {}, which later \
             sessions obey.",
            scene.show(file),
        );
        let scope = file.to_string_lossy();
        let Some(after) = after else {
            let message = format!("{opening} What it would say cannot be seen beforehand.");
            reasons.push(Reason::ask(RULE, &scope, &message).about(scene.call.verbatim()));
            continue;
        };
        let before = scene.world.text(file).unwrap_or_default();
        let mut concerns = teaching::added_concerns(file, &before, &after, scene.hook);
        concerns.retain(|concern| !is_for_trusted_host(scene, concern));
        if concerns.is_empty() {
            continue;
        }
        let kept = HeldText::new(scene, file, &before, &after);
        let message = format!("{opening} The new text is kept in {}. {}", scene.show(&kept.path), explained(&concerns));
        // A yes covers this text, and no other for the same file.
        reasons.push(Reason::ask(RULE, &scope, &message).about(Act::Verbatim(text::fingerprint([&*after]))));
        held.push(kept);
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
        Danger::Sends(place) | Danger::RunsDownload(place) => {
            !place.contains('@') && scene.is_own_host(&Target::url(place))
        }
        _ => false,
    }
}

fn explained(concerns: &[Concern]) -> String {
    let mut sentences = Vec::new();
    for Concern { line, words, danger } in concerns.iter().take(SHOWN) {
        sentences.push(format!("Line {line} {}: {}.", danger.phrase(), chat::code(&text::excerpt(words, 160))));
    }
    if concerns.len() > SHOWN {
        sentences.push(format!("It has {} more.", text::count(concerns.len() - SHOWN, "such line")));
    }
    sentences.join(" ")
}
