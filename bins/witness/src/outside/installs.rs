//! Which calls bring skills in, and from where on this disk.

use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::hook::Call;
use guards::host::hermes::{Profile, user_home};
use guards::reading::{Cargo, Effect, Place, Step, Verb, paths};

use crate::skill::MAIN_FILE;
use crate::writes;

/// One call is checked beforehand for at most this many skills. The rest are checked as they arrive.
const LIMIT: usize = 50;
/// They may be given a skill's folder.
const COPIERS: Words<'_> = Words("cp mv ln rsync install git hermes npx ditto");
/// They install skills wherever they see fit, when they are told `skills add` or the like.
const INSTALLERS: Words<'_> = Words("hermes npx bunx pnpx gh");

pub fn may_bring_skills(profile: &Profile, call: &Call) -> bool {
    call.reading.steps.iter().any(|step| is_installer(step) || writes_into_skills(profile, step))
}

fn is_installer(step: &Step) -> bool {
    let names_skills = |word: &str| word.contains("skill") || word.contains("clawhub");
    INSTALLERS.has(&step.program)
        && step.line().operands().take(2).any(names_skills)
        && step.line().operands().take(4).any(|word| Words("add install update import sync").has(word))
}

fn writes_into_skills(profile: &Profile, step: &Step) -> bool {
    let written = step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Create | Verb::Modify));
    let named = step.opaque.iter().filter(|opaque| opaque.may_write).flat_map(|opaque| &opaque.names);
    let is_import = |effect: &&Effect| {
        writes::is_importer(step)
            || COPIERS.has(&step.program)
            || !matches!(effect.place(), Some(Place::Exact(path)) if path.extension().is_some())
            || effect.carries.iter().any(|cargo| matches!(cargo, Cargo::Download(_)))
    };
    let places = written.filter(is_import).filter_map(Effect::place).chain(named.filter(|_| writes::is_importer(step)));
    // Nearly every call ends at the first test, before the settings or the disk have been read.
    let mut paths = places.filter_map(Place::path).filter(|path| writes::may_be_skill(path));
    paths.any(|path| writes::roots(profile).iter().any(|root| path.starts_with(root)))
}

/// The skills on this disk that a call would install.
pub fn sources(profile: &Profile, call: &Call) -> Vec<PathBuf> {
    let mut given: Vec<PathBuf> = Vec::new();
    for step in call.reading.steps.iter().filter(|step| is_installer(step) || writes_into_skills(profile, step)) {
        let carried = step.effects.iter().filter(|effect| effect.verb.writes()).flat_map(|effect| &effect.carries);
        given.extend(carried.filter_map(|cargo| if let Cargo::File(path) = cargo { Some(path.clone()) } else { None }));
        let is_clone_or_no_git = step.program != "git" || step.line().operand(0) == "clone";
        for directory in step.directories.iter().filter(|_| COPIERS.has(&step.program) && is_clone_or_no_git) {
            // A bare word is more likely a subcommand or a name at a registry than the folder that it also names here.
            let is_path = |word: &&str| !INSTALLERS.has(&step.program) || word.starts_with(['/', '.', '~']);
            given.extend(
                step.line().operands().filter(is_path).map(|word| paths::absolute(word, directory, &user_home())),
            );
        }
    }
    let roots = if given.is_empty() { Vec::new() } else { writes::roots(profile) };
    let is_outside = |path: &&PathBuf| {
        let path = writes::real(path);
        !roots.iter().any(|root| path.starts_with(root) || root.starts_with(&path))
    };
    let mut found: Vec<PathBuf> = given.iter().filter(is_outside).flat_map(|path| skills_at(path)).collect();
    found.sort();
    found.dedup();
    found.truncate(LIMIT);
    found
}

fn skills_at(path: &Path) -> Vec<PathBuf> {
    match path.parent() {
        Some(folder) if path.ends_with(MAIN_FILE) && path.is_file() => vec![folder.to_owned()],
        _ => writes::skills_below(path),
    }
}
