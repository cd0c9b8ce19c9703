//! What Hermes tells its child processes through their environment and ancestry.

use std::env;
use std::path::PathBuf;

use crate::base::process::{self, ancestors};
use crate::model::Abilities;

use crate::reading::paths;

/// Hermes sets this for every command that the agent starts.
pub(super) const AGENT_MARKER: &str = "HERMES_REAL_HOME";

/// The variable that holds a kanban worker's card.
pub const CARD: &str = "HERMES_KANBAN_TASK";

pub(super) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub(super) fn is_on(name: &str) -> bool {
    variable(name).is_some_and(|value| !matches!(value.to_ascii_lowercase().as_str(), "0" | "false" | "no" | "off"))
}

fn folder(name: &str) -> Option<PathBuf> {
    variable(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// Where the agent's terminal starts. Over ssh that is the home folder, unless another is named.
pub fn terminal_start() -> Option<PathBuf> {
    folder("TERMINAL_CWD").or_else(|| {
        variable("TERMINAL_ENV").filter(|backend| backend == "ssh")?;
        let (named, home) = (variable("TERMINAL_CWD").unwrap_or_default(), super::user_home());
        Some(paths::tidy(&paths::absolute(&named, &home, &home)))
    })
}

/// The card of a kanban worker. Hermes 0.22 hides it from hooks, so prefer the session's.
pub fn card() -> Option<String> {
    variable(CARD)
}

/// Whether Hermes' dispatcher started this process's agent.
pub fn is_worker() -> bool {
    card().is_some() || variable("HERMES_KANBAN_WORKSPACE").is_some()
}

/// The folder that a kanban worker was given.
pub fn card_workspace() -> Option<PathBuf> {
    folder("HERMES_KANBAN_WORKSPACE")
}

/// Whether Hermes would answer an approval by itself, with nobody asked.
pub fn skips_prompts() -> bool {
    is_on("HERMES_YOLO_MODE") || is_on("HERMES_SINGLE_QUERY_SESSION")
}

/// Whether the environment marks this process as the agent's.
fn has_agent_marker() -> bool {
    env::var_os(AGENT_MARKER).is_some()
}

/// Whether the agent started this process, even if it then cleared the environment.
///
/// With `hermes_expected`, Hermes itself may be an ancestor, as it is of a slash command.
pub fn started_by_agent(hermes_expected: bool) -> bool {
    // Hermes puts the marker on its plugin host too, so there only what lies above that counts.
    if hermes_expected && ancestors().next().is_some_and(is_plugin_host) {
        let above: Vec<u32> = ancestors().skip_while(|pid| is_plugin_host(*pid)).collect();
        return above.is_empty() || above.into_iter().any(is_marked);
    }
    has_agent_marker()
        || ancestors().any(|pid| is_marked(pid) || (!hermes_expected && is_hermes(&process::arguments(pid))))
}

/// For a hook: whether the agent started its Hermes. The versions that can prompt put the marker on every hook.
pub fn host_started_by_agent(abilities: Abilities) -> bool {
    ancestors().any(is_marked) || (has_agent_marker() && !(abilities.may_prompt && process::can_see_ancestors()))
}

fn is_marked(pid: u32) -> bool {
    process::has_variable(pid, AGENT_MARKER)
}

/// The process that runs plugins under `plugins.isolation: host`, or a launcher around it.
fn is_plugin_host(pid: u32) -> bool {
    let mut words = process::arguments(pid);
    words.retain(|word| !word.is_empty());
    matches!(&words[..], [.., option, module] if option == "-m" && module == "hermes_cli.plugin_host_child")
}

fn is_hermes(command: &[String]) -> bool {
    let name = |index: usize| command.get(index).and_then(|word| word.rsplit('/').next()).unwrap_or_default();
    // The installer's launcher and the image's start Python with `-I -c CODE` or `-P -c CODE`.
    let is_launched = name(2) == "-c" && command.get(3).is_some_and(|code| code.contains("hermes_cli.main"));
    // A framework build, as Homebrew's is, runs as `Python`.
    name(0).to_ascii_lowercase().starts_with("python")
        && (is_launched
            || name(1) == "hermes"
            || (name(1) == "-m" && matches!(name(2), "hermes_cli.main" | "tui_gateway.entry")))
}

/// Tells one run of Hermes from the next, for a process that Hermes started directly.
pub fn host_process() -> String {
    let parent = std::os::unix::process::parent_id();
    format!("{parent}:{}", process::start_time(parent).unwrap_or_default())
}
