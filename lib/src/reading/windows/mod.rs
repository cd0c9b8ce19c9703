//! PowerShell and cmd. Their file commands are read as the Unix commands that do the same.

mod cmd;
mod cmdlets;
mod powershell;

use base64::Engine;

use super::holes::ANYTHING;
use super::programs::lists;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Language, globs};

/// Commands that only cmd has.
const CMD_ONLY: &str = "del erase rd ren move copy xcopy robocopy md mklink attrib forfiles";

/// Whether a word starts a program to which a backslash is part of a path.
pub fn is_launcher(word: &str) -> bool {
    word.len() < 16 && lists("cmd powershell pwsh", word.to_ascii_lowercase().trim_end_matches(".exe"))
}

/// The Windows language that a terminal command is written in, if it is not for bash. `names` are the commands that
/// bash would find in it, unless bash could not parse it.
pub fn language_of(text: &str, names: Option<&[String]>) -> Option<Language> {
    let is_cmdlet = |name: &str| name.contains('-') && cmdlets::is_known(name);
    let Some(names) = names else {
        let lowered = text.to_ascii_lowercase();
        let has_dotnet_call = lowered.contains("[system.") || lowered.contains("[io.");
        let has_cmdlet =
            text.split(|character: char| !character.is_ascii_alphabetic() && character != '-').any(is_cmdlet);
        let has_cmd_loop = lowered.starts_with("for ") && lowered.contains(" %");
        return (has_dotnet_call || has_cmdlet)
            .then_some(Language::PowerShell)
            .or(has_cmd_loop.then_some(Language::Cmd));
    };
    if names.iter().any(|name| is_cmdlet(name) || name == "$env:") {
        return Some(Language::PowerShell);
    }
    let is_cmd = |name: &String| lists(CMD_ONLY, &name.to_ascii_lowercase()) && !names.contains(&format!("{name}()"));
    let removes_tree = names.iter().any(|name| name == "rmdir") && text.to_ascii_lowercase().contains(" /s ");
    (names.iter().any(is_cmd) || removes_tree).then_some(if text.contains(" -Recurse") || text.contains(" -Force") {
        Language::PowerShell
    } else {
        Language::Cmd
    })
}

/// The text of `-EncodedCommand`: UTF-16 in base64.
pub fn decode_command(encoded: &str) -> String {
    match base64::engine::general_purpose::STANDARD.decode(encoded) {
        Ok(bytes) => {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>())
        }
        Err(_) => format!("& \"{ANYTHING}\""),
    }
}

impl Reader<'_> {
    /// Reads PowerShell or cmd text that `step` runs.
    pub(super) fn windows_script(&mut self, step: usize, language: Language, text: &str, state: &State) -> Stream {
        self.under(step, language, |reader| {
            reader.at(&(0..text.len()));
            match language {
                Language::Cmd => cmd::read(reader, step, text, state.clone()),
                _ => powershell::read(reader, step, text, state.clone()),
            }
        });
        Stream::of(ANYTHING)
    }

    /// The paths that a Windows word names: with forward slashes, `~` spelled out and wildcards expanded.
    fn windows_paths(&mut self, word: &str, state: &State) -> Vec<String> {
        let word = self.with_home(&word.replace('\\', "/"));
        let word = if super::paths::from_drive(&word).is_some() { super::locate::join("/", &word) } else { word };
        if !word.contains(['*', '?']) {
            return vec![word];
        }
        let how = globs::Globbing { hidden: true, recursive: true, ignore_case: true };
        Some(self.glob(&word.replace("*.*", "*"), &state.directory, how))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| vec![word])
    }

    /// Reads a Windows command as a Unix one with these paths.
    fn as_unix(&mut self, step: usize, command: &str, paths: &[String], state: &State) -> Stream {
        let words: Vec<String> =
            command.split(' ').chain(["--"]).map(str::to_owned).chain(paths.iter().cloned()).collect();
        self.as_if(step, &words, state)
    }

    fn change_folder(&mut self, word: &str, state: &mut State) {
        let word = self.windows_paths(word, state).swap_remove(0);
        let full =
            if word.starts_with(super::holes::is_hole) { word } else { super::locate::join(&state.directory, &word) };
        state.directory = super::paths::tidy(full.as_ref()).to_string_lossy().into_owned();
    }
}
