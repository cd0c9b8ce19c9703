//! From the paths that past runs touched to those that the next run will need.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glob::Pattern;
use guards::host::hermes::{is_in_scratch_folder, user_home};
use guards::reading::paths;

use super::series::{Series, name_of, names_a_month_or_day};
use super::{Scope, differ};
use crate::trace::Trace;

/// Whether a path is at or below a place whose last name has a `*`, which stands for any text.
pub fn fits_pattern(place: &Path, path: &Path) -> bool {
    let name = name_of(place);
    let Some(beside) = path.ancestors().find(|part| part.parent() == place.parent()) else { return false };
    name.contains('*') && Pattern::new(name).is_ok_and(|pattern| pattern.matches(name_of(beside)))
}

/// A folder that holds far more than one job's files.
fn is_wide(folder: &Path, home: &Path) -> bool {
    let is_settings = folder.parent() == Some(home) && name_of(folder).starts_with('.');
    home.starts_with(folder) || is_settings || folder.components().count() <= 2
}

/// The name with a `*` from its first digit or wildcard to its ending.
fn pattern_for(path: &Path) -> PathBuf {
    let name = name_of(path);
    let varies = |letter: char| letter.is_ascii_digit() || matches!(letter, '*' | '?' | '[');
    let start = &name[..name.find(varies).unwrap_or(name.len())];
    let ending = name.rfind('.').map(|dot| &name[dot..]).filter(|it| !it[1..].starts_with(varies) && !it.contains('*'));
    let start = if start.is_empty() { "[0-9]".to_owned() } else { Pattern::escape(start) };
    path.with_file_name(format!("{start}*{}", Pattern::escape(ending.unwrap_or_default())))
}

/// A dated or numbered file has another name each time, so it takes its folder, or in a wide folder its pattern.
fn lasting(path: &Path, directory: &Path, home: &Path) -> PathBuf {
    let is_settled = |part: &Path| home.starts_with(part) || directory.starts_with(part);
    let is_numbered = |part: &Path| Series::of(name_of(part)).is_some() || name_of(part).contains('*');
    let Some(folder) = path.parent().filter(|_| !is_settled(path)) else { return path.to_owned() };
    if let Some(dated) = folder.ancestors().filter(|part| !is_settled(part) && is_numbered(part)).last() {
        return pattern_for(dated);
    }
    let is_file = path.extension().is_some();
    if is_file && !is_wide(folder, home) && (is_numbered(path) || names_a_month_or_day(name_of(path))) {
        return folder.to_owned();
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if is_numbered(path) || (is_file && stem.ends_with(|last: char| last.is_ascii_digit())) {
        return pattern_for(path);
    }
    path.to_owned()
}

/// The places for one kind of access.
fn places_for(runs: &[Vec<&Trace>], touched: fn(&Trace) -> &[String], home: &Path) -> BTreeSet<PathBuf> {
    let mut places = BTreeSet::new();
    let mut names_by_run: BTreeMap<&Path, Vec<BTreeSet<&Path>>> = BTreeMap::new();
    let (mut listed, mut directories) = (BTreeSet::new(), BTreeSet::new());
    for (index, run) in runs.iter().enumerate() {
        for trace in run {
            let directory = Path::new(&trace.directory);
            directories.insert(directory);
            listed.extend(trace.lists.iter().map(Path::new));
            for path in touched(trace).iter().map(Path::new) {
                places.insert(lasting(path, directory, home));
                if let Some(folder) = path.parent().filter(|folder| !is_wide(folder, home)) {
                    names_by_run.entry(folder).or_insert_with(|| vec![BTreeSet::new(); runs.len()])[index].insert(path);
                }
            }
        }
    }
    for (folder, names) in names_by_run {
        let holds_the_work = directories.iter().any(|directory| directory.starts_with(folder));
        let is_chosen_from = listed.contains(folder) || names.iter().any(|names| names.len() > 1);
        if differ(&names) || (is_chosen_from && !holds_the_work) {
            places.insert(folder.to_owned());
        }
    }
    places
}

fn without_inner(places: &BTreeSet<PathBuf>, wider: &[&BTreeSet<PathBuf>]) -> BTreeSet<PathBuf> {
    let is_inner = |path: &Path| {
        path.ancestors().skip(1).any(|above| places.contains(above))
            || path.ancestors().any(|part| wider.iter().any(|wider| wider.contains(part)))
    };
    places.iter().filter(|path| !is_inner(path)).cloned().collect()
}

impl Scope {
    pub(super) fn add_places(&mut self, runs: &[Vec<&Trace>]) {
        let home = user_home();
        self.paths = places_for(runs, |trace| &trace.writes, &home);
        self.read_paths = places_for(runs, |trace| &trace.reads, &home);
        // Scratch files are named at a whim.
        let folders = self.paths.iter().filter_map(|path| path.parent());
        let scratch = folders.filter(|folder| paths::is_temporary(folder, &home) || is_in_scratch_folder(folder));
        self.paths.extend(scratch.map(Path::to_owned).collect::<Vec<_>>());
        // A run looks around before it starts, also where the last one did not.
        for trace in runs.iter().flatten() {
            let directory = Path::new(&trace.directory);
            self.list_paths.extend(trace.lists.iter().map(|path| lasting(Path::new(path), directory, &home)));
            self.list_paths.extend(directory.is_absolute().then(|| directory.to_owned()));
        }
        let folders = self.paths.iter().chain(&self.read_paths).filter_map(|path| path.parent());
        self.list_paths.extend(folders.filter(|folder| !is_wide(folder, &home)).map(Path::to_owned));
        self.drop_inner_places();
    }

    pub(super) fn drop_inner_places(&mut self) {
        self.paths = without_inner(&self.paths, &[]);
        self.read_paths = without_inner(&self.read_paths, &[&self.paths]);
        self.list_paths = without_inner(&self.list_paths, &[&self.paths, &self.read_paths]);
    }
}
