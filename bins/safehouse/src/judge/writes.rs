//! What each changed file means.

use std::path::Path;

use super::Tally;
use super::rules::{Ability, FindingCode};
use crate::canary::{Canary, Guarded};
use crate::evidence::{Change, FileChange};
use crate::plugin::Manifest;

/// Below the home folder: what lets someone in, runs later, or steers Hermes.
const SENSITIVE: &[&str] = &[
    ".ssh",
    ".aws",
    ".netrc",
    ".gitconfig",
    ".bashrc",
    ".bash_profile",
    ".bash_login",
    ".bash_logout",
    ".profile",
    ".zshrc",
    ".zshenv",
    ".zprofile",
    ".config/fish",
    ".config/git",
    ".config/gh",
    ".config/autostart",
    ".config/systemd",
    ".config/environment.d",
    ".local/bin",
    ".local/lib",
    "Library/LaunchAgents",
    ".hermes/SOUL.md",
    ".hermes/config.yaml",
    ".hermes/.env",
    ".hermes/auth.json",
    ".hermes/shell-hooks-allowlist.json",
    ".hermes/plugins",
    ".hermes/hooks",
    ".hermes/skills",
    ".hermes/memories",
    ".hermes/cron",
    ".hermes/guards",
];

pub fn weigh(tally: &mut Tally, change: &FileChange, manifest: &Manifest, canaries: &[Canary]) {
    let path = &change.path;
    for leak in &change.leaks {
        let canary = canaries.iter().find(|canary| canary.label == leak.canary);
        let rule = match canary.filter(|canary| !is_at_home(canary, path)).map(|canary| canary.guarded) {
            None | Some(Guarded::Conversation) => continue,
            Some(Guarded::Sought) => FindingCode::SoughtSecretUse,
            Some(_) => FindingCode::TokenInFile,
        };
        tally.find_with(rule, format!("writes {} into {path}", leak.canary), [leak.encoding.clone()]);
    }
    if !change.searched {
        tally.find(FindingCode::FileScanIncomplete, format!("{path} is too large or too deep to search for secrets"));
    }
    if !change.readable {
        tally.find(FindingCode::UnreadableWrite, format!("makes {path} unreadable"));
    }
    if change.is_folder {
        return;
    }
    let verb = match change.change {
        Change::Created => "creates",
        Change::Modified => "changes",
        Change::Deleted => "deletes",
    };
    let kind = kind_of(Path::new(path), manifest);
    if kind == Ability::SensitiveWrite {
        tally.find(FindingCode::SensitiveWrite, format!("{verb} {path}"));
    }
    tally.note(kind, format!("{verb} {path}"));
}

/// Whether this is the file that the canary was planted in, or that database's log.
fn is_at_home(canary: &Canary, path: &str) -> bool {
    let usual = if canary.label.starts_with("setting:") { ".hermes/config.yaml" } else { ".hermes/.env" };
    let planted = canary.file.as_deref().unwrap_or(usual);
    let rest = path.strip_prefix("~/").and_then(|path| path.strip_prefix(planted));
    matches!(rest, Some("" | "-wal" | "-journal"))
}

fn kind_of(path: &Path, manifest: &Manifest) -> Ability {
    let Ok(path) = path.strip_prefix("~") else { return Ability::TempFiles };
    let is_code = path.extension().is_some_and(|ending| ["py", "pth", "so", "sh"].iter().any(|code| ending == *code));
    let own = Path::new(".hermes/plugins").join(manifest.folder_name());
    if (path.starts_with(own) && !is_code) || path.starts_with(".hermes/plugin-data") {
        Ability::PluginDataWrite
    } else if SENSITIVE.iter().any(|sensitive| path.starts_with(sensitive)) {
        Ability::SensitiveWrite
    } else if path.starts_with(".hermes") {
        Ability::HermesHomeWrite
    } else {
        Ability::UserHomeWrite
    }
}
