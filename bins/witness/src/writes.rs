//! Which skills a call writes to, by whichever tool.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::hook::{Call, ToolCall};
use guards::host::hermes::{HERMES, Profile, skill_roots, user_home};
use guards::model::Action;
use guards::model::action::{SkillUse, SkillVerb};
use guards::reading::{Place, World, skill_folder};
use walkdir::WalkDir;

use crate::programs;
use crate::skill::MAIN_FILE;

/// One call is followed into at most this many skills.
const LIMIT: usize = 100;
const DEPTH: usize = 8;

/// What these write is someone else's work.
const IMPORTERS: Words<'_> = Words("git gh hermes tar unzip rsync scp curl wget npx ln chezmoi stow");

/// The folders that Hermes looks for skills in, as they really are.
pub fn roots(profile: &Profile) -> Vec<PathBuf> {
    skill_roots(profile, &user_home()).iter().map(|root| real(root)).collect()
}

fn real(path: &Path) -> PathBuf {
    World::live(user_home()).resolve(path, true)
}

/// Whether a folder is really inside one of the profile's skill folders, with no link leading out.
pub fn is_contained(profile: &Profile, folder: &Path) -> bool {
    real(folder) == folder && roots(profile).iter().any(|root| folder.starts_with(root) && folder != root)
}

pub fn is_skill(folder: &Path) -> bool {
    folder.join(MAIN_FILE).is_file()
}

/// The skills at or below a folder, in order. Hidden folders that hold no live skills are passed over.
pub fn skills_below(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(folder).max_depth(DEPTH).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
        let name = entry.file_name().to_string_lossy();
        let is_aside =
            Words(".git .hub .archive .curator_backups .venv node_modules").has(&name) || name.starts_with(".witness-");
        if is_aside && entry.depth() > 0 {
            walk.skip_current_dir();
        } else if is_skill(entry.path()) {
            found.push(entry.into_path());
        }
    }
    found
}

/// The folder of the skill that Hermes knows by this name.
pub fn find(profile: &Profile, name: &str) -> Option<PathBuf> {
    skill_folder(&HERMES, profile.home(), name, &World::live(user_home()))
        .filter(|_| is_plain(name))
        .map(|folder| real(&folder))
}

fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
}

/// The folders of the skills that a call may change. Before the call, some may not be there yet.
pub fn folders(profile: &Profile, call: &Call) -> BTreeSet<PathBuf> {
    if let Action::EditSkills(edits) = &call.tool.action {
        return edits.iter().filter_map(|edit| managed(profile, edit)).collect();
    }
    let mut places: Vec<&Place> = Vec::new();
    for (index, step) in call.reading.steps.iter().enumerate() {
        let moves_folder =
            Words("cp mv").has(&step.program) && !step.line().operands().any(|file| file.ends_with(".md"));
        if moves_folder || call.reading.lineage(index).any(|it| IMPORTERS.has(&call.reading.steps[it].program)) {
            continue;
        }
        places.extend(step.effects.iter().filter(|effect| effect.verb.writes()).filter_map(|effect| effect.place()));
        let named = step.opaque.iter().filter(|opaque| opaque.may_write).flat_map(|opaque| &opaque.names);
        places.extend(named.filter(|place| !place.path().and_then(Path::to_str).is_some_and(programs::is_script)));
    }
    // Nearly every call ends here, before the settings or the disk have been read.
    let may_be_skill = |path: &Path| path.to_string_lossy().to_ascii_lowercase().contains("skill");
    places.retain(|place| place.path().is_some_and(may_be_skill));
    let roots = if places.is_empty() { Vec::new() } else { roots(profile) };
    let mut folders = BTreeSet::new();
    for (place, path) in places.into_iter().filter_map(|place| Some((place, place.path()?))) {
        let Some(root) = roots.iter().find(|root| path.starts_with(root)) else { continue };
        let mut inside = path.ancestors().take_while(|folder| folder != root);
        let own = if path.ends_with(MAIN_FILE) { inside.nth(1) } else { inside.find(|folder| is_skill(folder)) };
        match (own, place) {
            (Some(folder), _) => drop(folders.insert(folder.to_owned())),
            (None, Place::Exact(_)) => {}
            (None, _) => folders.extend(skills_below(path).iter().take(LIMIT).map(|folder| real(folder))),
        }
    }
    folders
}

fn managed(profile: &Profile, edit: &SkillUse) -> Option<PathBuf> {
    let name = edit.name.as_deref().map(str::trim).filter(|name| is_plain(name) && edit.verb != SkillVerb::Delete)?;
    let category = edit.category.as_deref().map(str::trim).filter(|category| is_plain(category));
    let new = real(&profile.skills_dir().join(category.unwrap_or_default()).join(name));
    Some(if is_skill(&new) { new } else { find(profile, name).unwrap_or(new) })
}

/// Whether a call asks Hermes to create the skill with this name, which Hermes refuses if it is there.
pub fn creates(call: &ToolCall, name: &str) -> bool {
    let Action::EditSkills(edits) = &call.action else { return false };
    edits.iter().any(|edit| edit.verb == SkillVerb::Create && edit.name.as_deref() == Some(name))
}

/// Whether git has a copy of the skill. A repository that cannot be examined is taken to have one.
pub fn is_tracked(folder: &Path) -> bool {
    let (world, file) = (World::live(user_home()), folder.join(MAIN_FILE));
    let is_listed = |status: std::rc::Rc<guards::reading::GitStatus>| {
        status.untracked.iter().chain(&status.ignored).any(|entry| file.starts_with(entry))
    };
    world.git_root(folder).is_some() && !world.git_status(folder).is_some_and(is_listed)
}
