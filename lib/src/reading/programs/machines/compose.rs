//! What a Compose project's files say of a service: its mounts, and where its commands start.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::base::yaml;
use crate::reading::holes::{UNKNOWN, is_hole};
use crate::reading::locate::join;
use crate::reading::mounts::Mount;
use crate::reading::programs::run::Run;
use crate::reading::{Kind, paths};

/// In the order that Compose looks for them.
const FILE_NAMES: &[&str] = &["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];

#[derive(Default)]
pub struct Service {
    pub mounts: Vec<Mount>,
    pub working_folder: Option<String>,
}

#[derive(Deserialize)]
struct File {
    services: BTreeMap<String, Option<Definition>>,
}

#[derive(Deserialize)]
struct Definition {
    container_name: Option<String>,
    working_dir: Option<String>,
    volumes: Option<Vec<Volume>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Volume {
    Short(String),
    Long {
        #[serde(default)]
        source: String,
        target: String,
        #[serde(default)]
        read_only: bool,
    },
}

struct Project {
    folder: String,
    /// A service may be defined in several files, of which the later add to the earlier.
    definitions: Vec<(String, Definition)>,
}

pub fn service(run: &mut Run<'_, '_>, name: &str) -> Service {
    Project::find(run).map(|project| project.service(run, name)).unwrap_or_default()
}

/// The service behind a container's name, if the project in this folder has it.
pub fn service_of_container(run: &mut Run<'_, '_>, container: &str) -> Service {
    let Some(project) = Project::find(run) else { return Service::default() };
    let numbered = container.trim_end_matches(|last: char| last.is_ascii_digit()).replace('_', "-");
    let prefix = crate::reading::locate::base_name(&project.folder).to_lowercase();
    let is_it = |(name, definition): &&(String, Definition)| match &definition.container_name {
        Some(own) => own == container,
        None => numbered == format!("{prefix}-{name}-").replace('_', "-"),
    };
    project.definitions.iter().find(is_it).map(|(name, _)| project.service(run, name)).unwrap_or_default()
}

impl Project {
    fn find(run: &mut Run<'_, '_>) -> Option<Self> {
        let named = run.args.values("-f --file").filter_map(|file| run.reader.path(file, &run.state.directory));
        let mut files: Vec<PathBuf> = named.collect();
        let chosen = run.args.value("--project-directory").and_then(|it| run.reader.path(it, &run.state.directory));
        if files.is_empty() {
            files = default_files(run, &chosen.clone().or_else(|| run.reader.path(".", &run.state.directory))?);
        }
        let folder = paths::tidy(chosen.as_deref().or(files.first()?.parent())?).to_string_lossy().into_owned();
        let mut definitions = Vec::new();
        for file in files {
            let document = run.reader.source_at(&file).and_then(|text| yaml::parse_loosely(&text).ok());
            if let Some(file) = document.and_then(|document| File::deserialize(document).ok()) {
                definitions.extend(file.services.into_iter().filter_map(|(name, it)| Some((name, it?))));
            }
        }
        Some(Self { folder, definitions })
    }

    fn service(&self, run: &mut Run<'_, '_>, name: &str) -> Service {
        let mut service = Service::default();
        for (_, definition) in self.definitions.iter().filter(|(own, _)| own == name) {
            service.working_folder = definition.working_dir.clone().or(service.working_folder);
            for volume in definition.volumes.iter().flatten() {
                service.mounts.push(self.mount(run, volume));
            }
        }
        service
    }

    fn mount(&self, run: &mut Run<'_, '_>, volume: &Volume) -> Mount {
        let (Volume::Short(text) | Volume::Long { source: text, .. }) = volume;
        let text = self.interpolate(run, text);
        let locate = |folder: &str| match folder.starts_with(is_hole) {
            true => folder.to_owned(),
            false => join(&self.folder, &run.reader.with_home(folder)),
        };
        match volume {
            Volume::Short(_) => Mount::parse(&text, locate),
            Volume::Long { target, read_only, .. } => Mount::of_parts(&text, target, *read_only, locate),
        }
    }

    /// Fills in `$NAME`, `${NAME}` and `${NAME:-DEFAULT}`.
    fn interpolate(&self, run: &mut Run<'_, '_>, text: &str) -> String {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let mut pieces = text.split('$');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (reference, rest) = match piece.strip_prefix('{') {
                Some(braced) => braced.split_once('}').unwrap_or((braced, "")),
                None => piece.split_at(piece.find(|letter| !is_in_name(letter)).unwrap_or(piece.len())),
            };
            let (name, form) =
                reference.split_at(reference.find(|letter| !is_in_name(letter)).unwrap_or(reference.len()));
            let default = form.trim_start_matches(':').strip_prefix('-');
            filled += self.variable(run, name).as_deref().or(default).unwrap_or(UNKNOWN);
            filled += rest;
        }
        filled
    }

    /// From the environment, or else from the project's `.env`.
    fn variable(&self, run: &mut Run<'_, '_>, name: &str) -> Option<String> {
        if let Some(value) = run.reader.known_variable(&run.state, name) {
            return Some(value.concat());
        }
        let settings = run.reader.source_at(&Path::new(&self.folder).join(".env"))?;
        let value = settings.lines().rev().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix('='))?;
        Some(value.trim_matches(['"', '\'']).to_owned())
    }
}

/// The nearest Compose file at or above a folder, with its override.
fn default_files(run: &Run<'_, '_>, start: &Path) -> Vec<PathBuf> {
    let is_there = |file: &PathBuf| run.reader.world.kind_at_end(file) == Kind::File;
    for folder in paths::tidy(start).ancestors() {
        if let Some(file) = FILE_NAMES.iter().map(|name| folder.join(name)).find(is_there) {
            let mut overrides = FILE_NAMES.iter().map(|name| folder.join(name.replace(".y", ".override.y")));
            return [file].into_iter().chain(overrides.find(is_there)).collect();
        }
    }
    Vec::new()
}
