//! Which skills a call writes to, by whichever tool.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::hook::{Call, ToolCall};
use guards::host::hermes::{Config, HERMES, Profile, skill_roots, user_home};
use guards::model::Action;
use guards::model::action::{SkillUse, SkillVerb};
use guards::reading::{Place, Step, World, paths, skill_folder};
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

pub fn real(path: &Path) -> PathBuf {
    World::live(user_home()).resolve(path, true)
}

/// Whether a folder is really inside one of the profile's skill folders, with no link leading out.
pub fn is_contained(profile: &Profile, folder: &Path) -> bool {
    real(folder) == folder && roots(profile).iter().any(|root| folder.starts_with(root) && folder != root)
}

pub fn is_importer(step: &Step) -> bool {
    IMPORTERS.has(&step.program)
}

/// A test that needs neither the settings nor the disk.
pub fn may_be_skill(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"skill"))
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
        return edits.iter().flat_map(|edit| managed(profile, edit)).collect();
    }
    let mut places: Vec<&Place> = Vec::new();
    for (index, step) in call.reading.steps.iter().enumerate() {
        let moves_folder =
            Words("cp mv").has(&step.program) && !step.line().operands().any(|file| file.ends_with(".md"));
        if moves_folder || call.reading.lineage(index).any(|it| is_importer(&call.reading.steps[it])) {
            continue;
        }
        places.extend(step.effects.iter().filter(|effect| effect.verb.writes()).filter_map(|effect| effect.place()));
        let named = step.opaque.iter().filter(|opaque| opaque.may_write).flat_map(|opaque| &opaque.names);
        places.extend(named.filter(|place| !place.path().and_then(Path::to_str).is_some_and(programs::is_script)));
    }
    // Nearly every call ends here, before the settings or the disk have been read.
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

/// A new skill goes to `skills.create_dir` only in a Hermes that knows that setting, so both places are watched.
fn managed(profile: &Profile, edit: &SkillUse) -> Vec<PathBuf> {
    let name = edit.name.as_deref().map(str::trim).filter(|name| is_plain(name) && edit.verb != SkillVerb::Delete);
    let Some(name) = name else { return Vec::new() };
    let category = edit.category.as_deref().map(str::trim).filter(|category| is_plain(category));
    let below = |root: &Path| real(&root.join(category.unwrap_or_default()).join(name));
    let own = below(&profile.skills_dir());
    if let Some(known) = if is_skill(&own) { Some(own.clone()) } else { find(profile, name) } {
        return vec![known];
    }
    let chosen = Config::load(profile).ok().and_then(|config| config.new_skill_dir);
    [own].into_iter().chain(chosen.map(|root| below(&paths::absolute(&root, profile.home(), &user_home())))).collect()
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

/// Whether a skill's repository lies wholly among the skills, as a clone of someone's skills does.
pub fn is_in_clone(profile: &Profile, folder: &Path) -> bool {
    World::live(user_home()).git_root(folder).is_some_and(|root| is_contained(profile, &root))
}
