//! Help for a phone's screen: the few commands that an owner needs in a chat, and the names of the rest.

use crate::model::{Access, GuardName, Program};

/// The words after the slash command, and what they do.
fn common(program: Program) -> &'static [(&'static str, &'static str)] {
    match program {
        Program::FrontDoor => &[
            ("allow Q7", "say yes, and the work goes on"),
            ("deny Q7", "say no"),
            ("why", "the latest stop"),
            ("changes", "what the agent did to your files"),
            ("undo", "take the latest change back"),
            ("pause 1h", "stop nothing for a while"),
        ],
        Program::Guard(GuardName::Promise) => &[
            ("list", "your rules"),
            ("add path ~/Photos", "protect a folder"),
            ("add act send-mail --ask", "ask before any mail"),
            ("confirm R3", "turn a proposed rule on"),
            ("revoke R3", "turn a rule off"),
        ],
        Program::Guard(GuardName::Standing) => &[("list", "each profile's level"), ("log", "the latest checks")],
        Program::Guard(GuardName::Witness) => &[("report", "each skill's grade"), ("show SKILL", "why it got that")],
        Program::Guard(GuardName::Continuum) => &[
            ("status", "what it holds"),
            ("memory list", "what is remembered"),
            ("rules", "what it asks about"),
            ("timeline", "what has happened"),
        ],
        Program::Guard(GuardName::Safehouse) => &[("list", "the plugins that were tried"), ("trial FOLDER", "try one")],
    }
}

/// `command` is the program's command line, with the shared commands hidden from a guard's.
pub(super) fn of(program: Program, command: &clap::Command) -> String {
    let slash = program.slash_command();
    let mut lines = vec![format!("{}.", command.get_about().unwrap_or_default())];
    lines.extend(common(program).iter().map(|(words, meaning)| format!("`{slash} {words}`: {meaning}")));
    let is_left = |name: &&str| {
        matches!(program.access(&[name]), Access::Anyone | Access::Owner)
            && common(program).iter().all(|(words, _)| words.split(' ').next() != Some(*name))
    };
    let shown = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    let rest: Vec<&str> = shown.map(clap::Command::get_name).filter(is_left).collect();
    if let Some(first) = rest.first() {
        lines.push(format!("Also: {}. For one of them: `{slash} help {first}`", rest.join(", ")));
    }
    lines.join("\n")
}
