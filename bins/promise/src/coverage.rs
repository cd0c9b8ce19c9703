//! What a rule really holds, said plainly.

use guards::rules::{Constraint, Forbid};
use serde::Serialize;

use crate::rule::Terms;

#[derive(Serialize)]
pub struct Coverage {
    enforced: Vec<&'static str>,
    best_effort: Vec<&'static str>,
    not_covered: Vec<&'static str>,
}

const READER: &str =
    "shell, Python, JavaScript, PowerShell and cmd, through cd, variables, globs, wrappers and nested shells";
const INDIRECT: &str = "scripts, Makefiles, npm scripts and git aliases, which are read before they run";
const OUTSIDE: &str = "what happens outside Hermes' tool calls, such as a cron job's script once it is scheduled";
const REWRITES: &str = "arguments that another plugin's hook or execution middleware rewrites after the check";

impl Coverage {
    pub fn of(terms: &Terms) -> Self {
        let (enforced, mut best_effort, mut not_covered) = match &terms.constraint {
            None => {
                let not_covered = vec!["everything: the words name no exact path, command, tool or act"];
                return Self { enforced: Vec::new(), best_effort: Vec::new(), not_covered };
            }
            Some(Constraint::Path { forbids, .. }) => (
                vec![match forbids {
                    Forbid::Delete => "deletes and moves by the file and skill tools",
                    Forbid::Write => "writes, moves and deletes by the file, skill and memory tools",
                    Forbid::Read => "every use of the file, search, skill and memory tools",
                }],
                vec![
                    READER,
                    INDIRECT,
                    "other plugins' tools, by the paths in their arguments",
                    "a program or code that cannot be followed is stopped if it names the path or runs inside it",
                ],
                vec![
                    "a compiled program, build or test that finds the path by itself (`promise run` holds those)",
                    "a link that is swapped while a command runs",
                ],
            ),
            Some(Constraint::Command(_)) => (
                vec!["the command itself, with its options in any order or spelling"],
                vec![READER, INDIRECT],
                vec!["another program that does the same thing", "a compiled program that starts it"],
            ),
            Some(Constraint::Tool(_)) => (
                vec!["every call of the tool, also in a batch, a subagent or code"],
                Vec::new(),
                vec!["another tool or command that does the same thing"],
            ),
            Some(Constraint::Act { .. }) => (
                vec!["the programs, requests and tools that the catalogue knows for this act"],
                vec![READER, INDIRECT, "other programs and tools, by the verbs in their subcommand or name"],
                vec!["a program whose words do not say what it does", "a click in the browser or on the desktop"],
            ),
            Some(Constraint::Order { .. }) => (
                vec![
                    "the later step waits until the first has succeeded in the session, or follows it after &&",
                    "a test, check or build must be newer than the session's last edit",
                ],
                vec![READER, INDIRECT, "success behind a pipe or `|| true` is read from the output"],
                vec!["whether the first step was thorough: one test counts as all of them do"],
            ),
        };
        if let Some(Constraint::Path { forbids: Forbid::Delete, .. }) = terms.constraint {
            not_covered.insert(0, "adding, changing and overwriting files, which this rule allows");
        }
        best_effort.extend(terms.strict.then_some("strict: code that cannot be followed is stopped wherever it runs"));
        not_covered.extend(terms.max.map(|_| "calls that run at the same moment, since each counts once it has run"));
        not_covered
            .extend(terms.project.as_ref().map(|_| "what is done outside the project's folder, as in another clone"));
        if let Some(Constraint::Act { place: Some(_), .. }) = terms.constraint {
            not_covered.push("the same place under a name that neither the call nor ~/.ssh/config ties to this one");
        }
        not_covered.extend([OUTSIDE, REWRITES]);
        Self { enforced, best_effort, not_covered }
    }

    pub fn of_protection() -> Self {
        Self {
            enforced: vec![
                "file tools on the guards' stores, binaries and bridge, on config.yaml, and on the hooks' consent",
                "a call whose arguments are malformed, or that cannot be checked, is blocked",
            ],
            best_effort: vec![
                "the same files through commands and code",
                "the guards' owner-only commands, and Hermes' commands that would switch them off",
                "Hermes' dashboard and its session token",
            ],
            not_covered: vec!["a determined attacker: the agent runs as your user", OUTSIDE, REWRITES],
        }
    }

    pub fn render(&self) -> String {
        let parts =
            [("Enforced", &self.enforced), ("Best effort", &self.best_effort), ("Not covered", &self.not_covered)];
        let filled = parts.into_iter().filter(|(_, items)| !items.is_empty());
        filled.map(|(title, items)| format!("{title}:\n  - {}", items.join("\n  - "))).collect::<Vec<_>>().join("\n")
    }
}
