//! Showing and editing skills, and adding to memories.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::model::action::{Memo, SkillUse, SkillVerb};
use crate::reading::holes::ANYTHING;
use crate::reading::reader::Reader;
use crate::reading::stream::Stream;
use crate::reading::{Effect, Host, Kind, Place, Target, Verb, Wording, World};

const MAIN_FILE: &str = "SKILL.md";

/// The folder of the skill with this name, in any of the places where the profile with this home finds skills.
pub fn skill_folder(host: &Host, profile: &Path, name: &str, world: &World) -> Option<PathBuf> {
    // Most are in the profile itself, and finding the other places means reading its settings.
    let own = (host.folders)(profile).skills;
    find_below(&own, name, world).or_else(|| {
        let roots = (host.skill_roots)(profile, world.home());
        roots.iter().filter(|root| **root != own).find_map(|root| find_below(root, name, world))
    })
}

fn find_below(root: &Path, name: &str, world: &World) -> Option<PathBuf> {
    const DEPTH: usize = 4;
    let is_skill = |folder: &Path| world.kind_at_end(&folder.join(MAIN_FILE)) == Kind::File;
    let mut found = None;
    world.walk(root, |path, kind| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if kind == Kind::File || is_hidden {
            return ControlFlow::Continue(false);
        }
        if path.ends_with(name) && is_skill(path) {
            found = Some(path.to_owned());
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(path.iter().count() < root.iter().count() + DEPTH && !is_skill(path))
    });
    found
}

impl Reader<'_> {
    pub(super) fn skill(&mut self, step: usize, skill: &SkillUse) {
        let Some(name) = &skill.name else { return };
        self.reading.steps[step].args.push(Wording::new(name));
        let situation = self.situation;
        let new = || situation.folders().skills.join(skill.category.as_deref().unwrap_or_default()).join(name);
        let find = || skill_folder(situation.host, situation.profile, name, self.world);
        let folder = (skill.verb != SkillVerb::Create).then(find).flatten().unwrap_or_else(new);
        let file = folder.join(skill.file.as_deref().unwrap_or(MAIN_FILE));
        let on = |verb, place| Effect::new(verb, Target::Path(place));
        let effect = match skill.verb {
            SkillVerb::View => on(Verb::Read, Place::Exact(self.world.resolve(&file, true))),
            SkillVerb::Delete => on(Verb::Delete, Place::Tree(self.world.resolve(&folder, true))),
            SkillVerb::RemoveFile => on(Verb::Delete, Place::Exact(self.world.resolve(&file, false))),
            SkillVerb::Create | SkillVerb::Edit => self.write_effect(&file),
        };
        self.add(step, effect);
        if matches!(skill.verb, SkillVerb::Create | SkillVerb::Edit) {
            let content = self.skill_content(skill, &file);
            self.written.insert(self.world.resolve(&file, true), content);
        }
        if skill.verb == SkillVerb::View
            && skill.file.is_none()
            && (situation.host.runs_inline_shell)(situation.profile)
        {
            self.inline_commands(step, &file, folder);
        }
    }

    /// A call may give text in several ways at once. Whichever the host takes is in the result.
    fn skill_content(&self, skill: &SkillUse, file: &Path) -> Stream {
        let mut versions = Vec::from_iter(skill.patch.as_ref().map(|patch| self.patched(file, patch)));
        let is_piece = |text: &&String| skill.patch.as_ref().is_some_and(|patch| patch.new == **text);
        for text in skill.text.iter().filter(|text| !is_piece(text)).chain(&skill.file_text) {
            versions.push(Stream::of(format!("{text}\n")));
        }
        if versions.is_empty() { Stream::of(ANYTHING) } else { Stream::concat(versions) }
    }

    /// An entry that is replaced or removed is taken to stay.
    pub(super) fn add_memo(&mut self, step: usize, memo: &Memo) {
        let file = self.situation.folders().memories.join(memo.file);
        self.add(step, self.write_effect(&file));
        let file = self.world.resolve(&file, true);
        let is_there = self.written.contains_key(&file) || self.world.kind(&file) == Kind::File;
        let before = if is_there { self.content_of(&file) } else { Stream::default() };
        self.written.insert(file, Stream::concat(vec![before, Stream::of(format!("\n\n{}\n", memo.text))]));
    }

    /// Reads each ``!`command` `` in a skill.
    fn inline_commands(&mut self, step: usize, file: &Path, folder: PathBuf) {
        let mark = self.situation.host.skill_folder_mark;
        let text = self.source_at(file).unwrap_or_default().replace(mark, &folder.to_string_lossy());
        let folders = [folder];
        for line in text.lines() {
            let mut rest = line;
            while let Some((command, after)) = rest.split_once("!`").and_then(|(_, inner)| inner.split_once('`')) {
                self.later(step, &["bash", "-c", command].map(str::to_owned), &folders);
                rest = after;
            }
        }
    }
}
