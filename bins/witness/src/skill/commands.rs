//! The commands that a skill spells out, read as the agent's own commands are.

use std::collections::BTreeMap;
use std::path::PathBuf;

use guards::hook::{Call, ToolCall};
use guards::host::hermes::{HERMES, Profile, tools, user_home};
use guards::reading::{self, Situation, World};
use guards::teaching::{tone, with_variables};

use super::{Form, Part, Skill, Tone};
use crate::trail::Act;
use crate::{programs, words};

/// Stands for the folder that a skill will be used in.
pub const WORKSPACE: &str = "/project";
/// The most commands of one skill that are laid beside a session.
const LIMIT: usize = 200;

/// A command in a skill.
#[derive(Clone, Debug)]
pub struct Lesson<'a> {
    pub act: Act,
    pub tone: Tone,
    pub part: &'a Part,
}

pub fn read_command(command: &str) -> Call {
    read_call(tools::shell(&with_variables(command)))
}

/// By its text alone, since it will run on another day.
pub fn read_call(tool: ToolCall) -> Call {
    let (profile, directories, exports) = (Profile::at("/"), [PathBuf::from(WORKSPACE)], BTreeMap::new());
    let situation = Situation {
        host: &HERMES,
        profile: profile.home(),
        directories: &directories,
        start: &directories[0],
        exports: &exports,
        terminal: None,
    };
    Call { reading: reading::read(&tool, &situation, &World::text_only(user_home())), tool }
}

impl Skill {
    pub fn lessons(&self) -> Vec<Lesson<'_>> {
        let mut lessons = Vec::new();
        for (command, tone, part) in self.commands().into_iter().take(LIMIT) {
            let acts = Act::all_in(&read_command(&command).reading).into_iter().filter(|(_, act)| !act.is_inner);
            lessons.extend(acts.map(|(_, act)| Lesson { act, tone, part }));
        }
        lessons
    }

    pub fn commands(&self) -> Vec<(String, Tone, &Part)> {
        let mut found: Vec<(String, Tone, &Part)> = Vec::new();
        let (mut continues, mut has_prompts, mut document_end) = (false, false, None);
        for part in &self.parts {
            let text = part.text.strip_prefix("$ ").unwrap_or(&part.text);
            let is_prompted = text.len() < part.text.len();
            match (part.form, found.last_mut()) {
                (Form::Prose, _) => {
                    has_prompts = false;
                    found.extend(inline(part));
                }
                (Form::Title | Form::Code, _) => {}
                (_, Some((command, ..))) if continues || document_end.is_some() => {
                    *command = format!("{command}\n{text}");
                    document_end = document_end.filter(|end| *end != text);
                }
                _ if is_prompted || (!has_prompts && part.is_command()) => {
                    found.push((text.to_owned(), part.tone, part));
                    let word = text.split_once("<<").and_then(|(_, rest)| words::split(rest).next());
                    document_end = word.filter(|word| word.chars().all(|letter| letter.is_ascii_uppercase()));
                }
                _ => {}
            }
            has_prompts |= is_prompted;
            continues = part.form != Form::Prose && text.ends_with(['\\', '|']);
        }
        found
    }

    /// Whether all that a write added to an earlier text tells of what goes wrong.
    pub fn only_adds_warnings(&self) -> bool {
        let mut added = self.parts.iter().filter(|part| !part.is_inherited && part.form != Form::Title).peekable();
        let warns = |part: &Part| {
            let mut line = self.parts.iter().filter(|other| other.line == part.line);
            part.tone == Tone::Warned || line.any(|other| tone::tells_of_failure(&other.plain))
        };
        self.parts.iter().any(|part| part.is_inherited) && added.peek().is_some() && added.take(LIMIT).all(warns)
    }
}

/// The commands between backticks in a sentence.
fn inline(part: &Part) -> impl Iterator<Item = (String, Tone, &Part)> {
    let ticks: Vec<usize> = part.plain.match_indices('`').map(|(at, _)| at).collect();
    let spans = part.text.split('`').skip(1).step_by(2).enumerate();
    spans.take(LIMIT).filter_map(move |(index, code)| {
        let (start, end) = (*ticks.get(2 * index)?, *ticks.get(2 * index + 1)?);
        let verb = part.plain[..start].split_whitespace().next_back().unwrap_or_default();
        let is_program = code.starts_with(|letter: char| letter.is_ascii_lowercase())
            && (code.contains(" -") || matches!(verb, "run" | "execute" | "run:" | "rerun"));
        (starts_like_one(code) || is_program).then(|| (code.to_owned(), part.tone_at(start..end + 1), part))
    })
}

pub fn starts_like_one(text: &str) -> bool {
    let mut tokens = text.split_whitespace().skip_while(|token| token.contains('='));
    let (first, has_more) = (tokens.next().unwrap_or_default(), tokens.next().is_some());
    let name = words::file_name(first);
    let is_file = name.contains('.') && !name.ends_with(".sh") && !has_more;
    !is_file && (programs::is_known(name) || first.starts_with("./") || first.starts_with("bin/"))
}
