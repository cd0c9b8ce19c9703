//! Where Hermes runs its terminal and file tools: here, in a container, or on another host.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::config::names;
use super::environment::{is_on, variable};
use super::{Profile, yaml};
use crate::reading::{Machine, Mount, Site, Terminal, Wording, World, paths};

const LOCAL: &str = "local";

/// Those whose own files go with the container.
const CONTAINERS: &[&str] = &["docker", "singularity", "modal", "daytona"];

const CONTAINER_HOME: &str = "/root";
const WORKSPACE: &str = "/workspace";

/// The settings of a back end other than the local one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backend {
    name: String,
    folder: Option<String>,
    ssh_host: Option<String>,
    /// As `docker run -v` takes them.
    volumes: Vec<String>,
    mounts_folder: bool,
}

impl Backend {
    /// Whether Hermes has told its child processes which back end it uses. Some launchers do so only at the first
    /// command, and until then `config.yaml` decides.
    pub fn is_announced() -> bool {
        variable("TERMINAL_ENV").is_some()
    }

    pub fn from_environment() -> Option<Self> {
        let name = variable("TERMINAL_ENV").filter(|name| name != LOCAL)?;
        let list = |name| variable(name).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        Some(Self {
            name,
            folder: variable("TERMINAL_CWD"),
            ssh_host: variable("TERMINAL_SSH_HOST"),
            volumes: volumes(&list("TERMINAL_DOCKER_VOLUMES"), &list("TERMINAL_DOCKER_EXTRA_ARGS")),
            mounts_folder: is_on("TERMINAL_DOCKER_MOUNT_CWD_TO_WORKSPACE"),
        })
    }

    /// From the `terminal` section of `config.yaml`.
    pub(super) fn from_settings(terminal: &Value) -> Option<Self> {
        let text = |key: &str| terminal[key].as_str().map(str::to_owned);
        Some(Self {
            name: text("backend").filter(|name| name != LOCAL && !name.is_empty())?,
            folder: text("cwd"),
            ssh_host: text("ssh_host"),
            volumes: volumes(&terminal["docker_volumes"], &terminal["docker_extra_args"]),
            mounts_folder: yaml::as_bool(&terminal["docker_mount_cwd_to_workspace"]) == Some(true),
        })
    }

    /// `process_folder` is the one that Hermes itself runs in.
    pub fn terminal(&self, profile: &Profile, home: &Path, process_folder: &Path) -> Terminal {
        if !CONTAINERS.contains(&self.name.as_str()) {
            let host = Wording::new(&self.ssh_host.as_ref().unwrap_or(&self.name).to_lowercase());
            // The home folder there is not known. The owner's rules spell `~` as the one here.
            let site = Site { home: home.to_owned(), ..Site::new(Machine::Remote { host, is_terminal: true }) };
            return Terminal { site, start: None };
        }
        let folder = paths::tidy(&paths::absolute(self.folder.as_deref().unwrap_or("."), process_folder, home));
        let is_inside = [WORKSPACE, CONTAINER_HOME].iter().any(|inside| folder.starts_with(inside));
        let is_on_host = ["/home", "/Users"].iter().any(|homes| folder.starts_with(homes));
        let mut mounts = Vec::new();
        let mut start =
            if is_on_host || self.folder.is_none() { PathBuf::from(CONTAINER_HOME) } else { folder.clone() };
        if self.name == "docker" {
            if self.mounts_folder && !is_inside {
                mounts.push(Mount::of_folder(&folder, Path::new(WORKSPACE)));
                start = WORKSPACE.into();
            }
            let skills = Mount::of_folder(&profile.skills_dir(), &Path::new(CONTAINER_HOME).join(".hermes/skills"));
            mounts.push(Mount { is_read_only: true, ..skills });
            let locate = |source: &str| paths::absolute(source, process_folder, home).to_string_lossy().into_owned();
            // A later mount takes the place of an earlier one, as the owner's own `/workspace` does in Hermes.
            mounts.extend(self.volumes.iter().map(|volume| Mount::parse(volume.trim(), locate)));
        }
        // Through this machine's engine it can start containers that mount any folder by its path here.
        if mounts.iter().any(Mount::is_engine) && !home.starts_with(CONTAINER_HOME) {
            mounts.insert(0, Mount::of_folder(home, home));
        }
        let name = Wording::new("hermes");
        let machine = Machine::Container { name, is_throwaway: true, host: None, is_terminal: true };
        Terminal { site: Site { machine, mounts, home: CONTAINER_HOME.into() }, start: Some(start) }
    }
}

/// The disk as far as a terminal elsewhere can reach it: the folders that are mounted there.
pub fn world_of(terminal: &Terminal, home: PathBuf) -> World {
    let folders = terminal.site.mounts.iter().filter_map(Mount::folder).map(PathBuf::from);
    let real = folders.clone().filter_map(|folder| folder.canonicalize().ok());
    let windows = folders.map(|folder| paths::tidy(&folder)).chain(real).map(|it| (it.clone(), Some(it))).collect();
    World::text_only(home).with_windows(windows)
}

/// The listed volumes, and those among the further arguments for `docker run`.
fn volumes(listed: &Value, arguments: &Value) -> Vec<String> {
    let (mut volumes, arguments) = (names(listed), names(arguments));
    for (at, argument) in arguments.iter().enumerate() {
        match argument.as_str() {
            "-v" | "--volume" => volumes.extend(arguments.get(at + 1).cloned()),
            other => volumes.extend(other.strip_prefix("--volume=").map(str::to_owned)),
        }
    }
    volumes
}
