//! What the reader is told of Hermes.

use std::path::{Path, PathBuf};

use super::{Config, Profile, catalogue, config, controls, environment, installation, jobs, tools};
use crate::base::files;
use crate::model::GuardName;
use crate::reading::{Controls, Folders, Host, ToolLibrary, paths};

pub static HERMES: Host = Host {
    folders: |home| folders(&Profile::at(home)),
    profiles: |home| Profile::at(home).all().iter().map(folders).collect(),
    skill_roots: |home, user_home| skill_roots(&Profile::at(home), user_home),
    runs_inline_shell: |home| Config::load(&Profile::at(home)).is_ok_and(|config| config.runs_inline_shell),
    skill_folder_mark: "${HERMES_SKILL_DIR}",
    searched_files,
    parse_jobs: jobs::parse,
    timed_job: |schedule, deliver| jobs::from_fields(&serde_json::json!({"schedule": schedule, "deliver": deliver})),
    interpreter: jobs::interpreter,
    catalogue: |home| catalogue::in_force(&Profile::at(home)),
    library: ToolLibrary {
        module: "hermes_tools",
        home_function: "hermes_constants.get_hermes_home",
        parameters: tools::names::positional_parameters,
        call: tools::call,
    },
    controls: Controls {
        home_variable: "HERMES_HOME",
        agents_variable: environment::AGENT_MARKER,
        card_variable: environment::CARD,
        token_variable: controls::DASHBOARD_TOKEN,
        is_less_guarded: |other, current| is_less_guarded(&Profile::at(other), &Profile::at(current)),
        runtime_key: controls::RUNTIME_KEY,
        runtime_keys: &controls::RUNTIME_KEYS,
        hookless_runtime: controls::CODEX_RUNTIME,
        switches_runtime: controls::switches_to_codex,
    },
};

fn folders(profile: &Profile) -> Folders {
    Folders {
        name: profile.name().to_owned(),
        home: profile.home().to_owned(),
        skills: profile.skills_dir(),
        memories: profile.memories_dir(),
        plugins: profile.plugins_dir(),
        // Hermes runs no script that lies outside this folder.
        scripts: profile.home().join("scripts"),
        jobs: profile.cron_jobs_path(),
        webhooks: profile.home().join("webhook_subscriptions.json"),
    }
}

/// The folders that Hermes looks for skills in, the profile's own first. Links in them are not followed.
pub fn skill_roots(profile: &Profile, user_home: &Path) -> Vec<PathBuf> {
    skill_roots_under(Config::load(profile).ok().as_ref(), profile, user_home)
}

/// The same, under settings that are at hand.
pub fn skill_roots_under(config: Option<&Config>, profile: &Profile, user_home: &Path) -> Vec<PathBuf> {
    let external = config.into_iter().flat_map(|config| config.new_skill_dir.iter().chain(&config.external_skill_dirs));
    let external = external.map(|folder| paths::absolute(folder, profile.home(), user_home));
    std::iter::once(profile.skills_dir()).chain(external).collect()
}

fn searched_files() -> &'static [&'static str] {
    // Ripgrep passes over hidden files. Without it Hermes uses grep, and withholds only the lines of `.env` files.
    if files::find_on_path("rg").is_some() { &["[!.]*"] } else { &["[!.]*", ".[!e]*", ".e[!n]*"] }
}

/// Whether a guard that is in force in the current profile is not in the other.
fn is_less_guarded(other: &Profile, current: &Profile) -> bool {
    other != current
        && GuardName::ALL
            .iter()
            .filter(|guard| installation::is_set_up(**guard, current))
            .any(|guard| !installation::is_set_up(*guard, other) || is_hookless(other))
}

fn is_hookless(profile: &Profile) -> bool {
    let document = config::read(profile).and_then(|source| config::parse(profile, &source));
    document.is_ok_and(|document| controls::codex_setting(&document).is_some())
}
