//! Who is running a command, and whether they may.

use anyhow::Result;

use crate::catalog::{Access, GuardName};
use crate::hook::Hook;
use crate::host::turns::SessionKind;
use crate::host::{Config, Profile, environment};
use crate::problem::problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The owner's terminal, script or CI job.
    Terminal,
    /// A slash command in the command line, TUI or desktop app.
    LocalSlash,
    /// A slash command from a chat platform.
    Chat { platform: String, sender: String, is_direct: bool },
    /// The agent's shell.
    Agent,
}

fn is_listed(owners: &[String], platform: &str, sender: &str) -> bool {
    !sender.is_empty() && owners.iter().any(|owner| owner == sender || *owner == format!("{platform}:{sender}"))
}

/// Whether the person in this session is known to be the owner.
pub fn is_owner_of(hook: &Hook) -> bool {
    let session = &hook.session;
    match session.kind {
        SessionKind::Local => true,
        SessionKind::Chat => hook.config().is_ok_and(|config| {
            let owners = config.owners(hook.guard);
            owners.is_empty() || is_listed(&owners, &session.platform, &session.sender)
        }),
        SessionKind::Cron | SessionKind::Worker | SessionKind::Service => false,
    }
}

impl Caller {
    pub(super) fn from_environment() -> Self {
        if environment::started_by_agent(false) { Self::Agent } else { Self::Terminal }
    }

    pub fn is_slash(&self) -> bool {
        matches!(self, Self::LocalSlash | Self::Chat { .. })
    }

    /// The caller in a word or two, for histories.
    pub fn label(&self) -> String {
        match self {
            Self::Terminal => "terminal".to_owned(),
            Self::LocalSlash => "slash command".to_owned(),
            Self::Chat { platform, sender, .. } => format!("{platform}:{sender}"),
            Self::Agent => "agent".to_owned(),
        }
    }

    pub(super) fn check(&self, guard: GuardName, words: &[&str], profile: &Profile) -> Result<()> {
        let command = format!("`{guard} {}`", words.join(" "));
        let in_terminal = "Run it in a terminal on the machine where Hermes runs.";
        match (guard.access(words), self) {
            (Access::Anyone, _) | (_, Self::Terminal) => Ok(()),
            // Hermes 0.22 gives hooks the agent's marker too, so self-protection keeps the agent from these.
            (Access::AnyTerminal | Access::Host, Self::Agent) => Ok(()),
            (_, Self::Agent) => Err(problem(
                format!("only the owner may run {command}, and the agent started this command"),
                "Tell the owner what you need.",
            )),
            (Access::AnyTerminal | Access::OwnerTerminal | Access::Host, _) => {
                Err(problem(format!("{command} is refused as a slash command"), in_terminal))
            }
            (Access::Owner | Access::LocalOwner, Self::LocalSlash) => Ok(()),
            (Access::LocalOwner, Self::Chat { .. }) => {
                Err(problem(format!("{command} is refused from a chat platform"), in_terminal))
            }
            (Access::Owner, Self::Chat { platform, sender, is_direct }) => {
                let owners = Config::load(profile)?.owners(guard);
                if is_listed(&owners, platform, sender) || (owners.is_empty() && *is_direct && !sender.is_empty()) {
                    return Ok(());
                }
                let hint = match owners.is_empty() {
                    true => "The owner can send it in a direct message, or list themselves in the `owners` setting.",
                    false => "This sender is not in the `owners` setting.",
                };
                Err(problem(format!("{command} is refused: only the owner may run it"), hint))
            }
        }
    }
}
