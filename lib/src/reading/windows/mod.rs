//! PowerShell and cmd. Their file commands are read as the Unix commands that do the same.

mod cmd;
mod cmdlets;
mod dotnet;
mod powershell;

use std::collections::BTreeSet;

use base64::Engine;

use super::holes::ANYTHING;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Language, globs};
use crate::base::words::Words;

/// Commands that bash does not have, and cmd does.
const CMD_ONLY: Words<'_> = Words("del erase rd ren move copy xcopy robocopy md mklink attrib forfiles");

/// The aliases of cmdlets that give PowerShell away.
const POWERSHELL_ONLY: Words<'_> = Words("ri gci rni cpi clc % $env:");

/// Whether a word starts a program to which a backslash is part of a path.
pub fn is_launcher(word: &str) -> bool {
    word.len() < 16 && Words("cmd powershell pwsh").has(word.to_ascii_lowercase().trim_end_matches(".exe"))
}

/// The Windows language that a terminal command is written in, if it is not for bash. `names` are the commands that
/// bash would find in it, unless bash could not parse it.
pub fn language_of(text: &str, names: Option<&[String]>) -> Option<Language> {
    let is_cmdlet = |name: &str| name.contains('-') && cmdlets::is_known(name);
    // bash can parse some of PowerShell's statements, as commands that do not exist.
    let is_statement = |name: &String| Words("= try foreach").has(name) || (name.starts_with('[') && name.len() > 2);
    let Some(names) = names.filter(|names| !names.iter().any(is_statement)) else {
        let lowered = text.to_ascii_lowercase();
        let mut words = text.split(|character: char| !character.is_ascii_alphabetic() && character != '-');
        if lowered.contains("[system.") || lowered.contains("[io.") || words.any(is_cmdlet) {
            return Some(Language::PowerShell);
        }
        let is_loop = lowered.starts_with("for ") && lowered.contains(" %");
        let has_test = lowered.contains("if exist ") || lowered.contains("if not exist ");
        return (is_loop || has_test || lowered.starts_with("@echo off")).then_some(Language::Cmd);
    };
    let is_function = |name: &str| text.contains(&format!("{name}()")) || text.contains(&format!("function {name}"));
    let foreign: BTreeSet<&String> = names.iter().filter(|name| is_cmdlet(name) || is_windows_only(name)).collect();
    let foreign: Vec<&String> = foreign.into_iter().take(64).filter(|name| !is_function(name)).collect();
    let removes_tree = names.iter().any(|name| name == "rmdir") && text.to_ascii_lowercase().contains(" /s ");
    if foreign.is_empty() && !removes_tree {
        return None;
    }
    // PowerShell has most of cmd's commands as aliases, and cmd has none of this syntax.
    let has_powershell_syntax = [";", "$", " -Recurse", " -Force"].iter().any(|mark| text.contains(mark));
    let is_cmd = !has_powershell_syntax && foreign.iter().all(|name| CMD_ONLY.has(&name.to_ascii_lowercase()));
    Some(if is_cmd { Language::Cmd } else { Language::PowerShell })
}

fn is_windows_only(name: &str) -> bool {
    POWERSHELL_ONLY.has(name) || CMD_ONLY.has(&name.to_ascii_lowercase())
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
                Language::Cmd => cmd::read(reader, text, state.clone()),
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

    /// Starts a program that is not built in. It may be one of Git Bash's, so wildcards and `~` count.
    fn windows_program(&mut self, step: usize, words: &[String], state: &State, input: Stream) -> Stream {
        let is_verbatim = |word: &str| is_launcher(&words[0]) || word.contains(' ') || word.contains("://");
        let expand =
            |word: &String| if is_verbatim(word) { vec![word.clone()] } else { self.windows_paths(word, state) };
        let words: Vec<String> = words.iter().flat_map(expand).collect();
        self.program(step, &words, state, input)
    }

    fn change_folder(&mut self, word: &str, state: &mut State) {
        let word = self.windows_paths(word, state).swap_remove(0);
        let full =
            if word.starts_with(super::holes::is_hole) { word } else { super::locate::join(&state.directory, &word) };
        state.directory = super::paths::tidy(full.as_ref()).to_string_lossy().into_owned();
    }
}
