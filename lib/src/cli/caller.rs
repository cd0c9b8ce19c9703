//! Who is running a command, and whether they may.

use anyhow::Result;

use crate::base::problem::problem;
use crate::host::hermes::{Profile, environment, last_good};
use crate::model::{Access, Program};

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

    /// Why the caller does not count as the owner of all the guards concerned, if it is a chat's sender who does not.
    pub fn why_not_owner(&self, program: Program, profile: &Profile) -> Result<Option<&'static str>> {
        let Self::Chat { platform, sender, is_direct } = self else { return Ok(None) };
        let config = last_good::in_force(profile, &[], false)?;
        Ok(program.guards().into_iter().find_map(|guard| match config.is_listed_owner(guard, platform, sender) {
            Some(true) => None,
            Some(false) => Some("This sender is not in the `owners` setting."),
            None if *is_direct && !sender.is_empty() => None,
            None => Some("The owner can send it in a direct message, or list themselves in the `owners` setting."),
        }))
    }

    pub(super) fn check(&self, program: Program, words: &[&str], profile: &Profile) -> Result<()> {
        let command = format!("`{program} {}`", words.join(" "));
        let in_terminal = "Run it in a terminal on the machine where Hermes runs.";
        match (program.access(words), self) {
            (Access::Public | Access::Anyone, _) | (_, Self::Terminal) => Ok(()),
            // Hermes 0.22 gives hooks the agent's marker too, so self-protection keeps the agent from these.
            (Access::AnyTerminal | Access::Host, Self::Agent) => Ok(()),
            (_, Self::Agent) => Err(problem(
                format!("only the owner may run {command}, and the agent started this command"),
                "Tell the owner what you need.",
            )),
            (Access::AnyTerminal | Access::OwnerTerminal | Access::Host, _) => {
                Err(problem(format!("{command} is refused as a slash command"), in_terminal))
            }
            (Access::Owner, Self::LocalSlash) => Ok(()),
            (Access::Owner, Self::Chat { .. }) => match self.why_not_owner(program, profile)? {
                None => Ok(()),
                Some(hint) => Err(problem(format!("{command} is refused: only the owner may run it"), hint)),
            },
        }
    }
}
