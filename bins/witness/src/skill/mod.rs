//! A skill's text, as sentences and commands, each with what the skill says of it.

mod commands;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use guards::base::files;
use guards::base::words::Words;
use guards::host::hermes::yaml;
use guards::teaching::tone;
pub use guards::teaching::tone::Tone;

pub use self::commands::Lesson;
use crate::words;

pub const MAIN_FILE: &str = "SKILL.md";
const SIZE_LIMIT: u64 = 1 << 20;
const SHELLS: Words<'_> = Words("sh bash shell zsh console terminal shell-session shellscript");

#[derive(Clone, Debug, Default)]
pub struct Skill {
    pub name: String,
    pub text: String,
    pub parts: Vec<Part>,
    /// The names of the verification scripts in its folder.
    pub check_scripts: Vec<String>,
    /// What is wrong with its front matter. The grade does not depend on it.
    pub flaw: Option<String>,
}

/// A sentence of prose, or a line of code.
#[derive(Clone, Debug)]
pub struct Part {
    pub line: usize,
    pub text: String,
    /// The text in lower case, without emphasis.
    pub plain: String,
    pub form: Form,
    pub tone: Tone,
    /// It was there before the write that is being graded.
    pub is_inherited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A heading, or the description.
    Title,
    Prose,
    Shell,
    /// A line in a block that names no language.
    Unmarked,
    Code,
}

impl Skill {
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(MAIN_FILE);
        let text = files::read_text(&path, SIZE_LIMIT)?.with_context(|| format!("{} is missing", path.display()))?;
        let mut skill = Self::parse(&name_of(folder), &text);
        let scripts = std::fs::read_dir(folder.join("scripts")).into_iter().chain(std::fs::read_dir(folder)).flatten();
        skill.check_scripts =
            scripts.filter_map(|entry| crate::trail::check_script(entry.ok()?.file_name().to_str()?)).collect();
        skill.check_scripts.sort();
        Ok(skill)
    }

    pub fn parse(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.lines().collect();
        let (body_start, description, flaw) = front_matter(&lines);
        let mut parts: Vec<Part> = description.into_iter().collect();
        let mut fence: Option<(&str, Form)> = None;
        let (mut section, mut lead, mut block) = (Tone::Taught, Tone::Taught, Tone::Taught);
        for (index, line) in lines.iter().enumerate().skip(body_start) {
            let trimmed = line.trim();
            let mut add = |text: &str, form, tone| parts.push(Part::new(index + 1, text, form, tone));
            let marker = &trimmed[..trimmed.len() - trimmed.trim_start_matches(['`', '~']).len()];
            match fence {
                _ if trimmed.is_empty() => {}
                Some((opened, _)) if trimmed.starts_with(opened) && trimmed == marker => {
                    (fence, lead) = (None, Tone::Taught);
                }
                Some((_, Form::Shell | Form::Unmarked)) if trimmed.starts_with('#') => {
                    block = tone::of_lead(&words::plain(trimmed));
                    add(trimmed, Form::Prose, block);
                }
                Some((_, form)) => add(trimmed, form, section.max(lead).max(block)),
                None if marker.len() >= 3 && !trimmed[marker.len()..].contains('`') => {
                    let form = match trimmed[marker.len()..].split_whitespace().next() {
                        None => Form::Unmarked,
                        Some(language) if SHELLS.has(&language.to_lowercase()) => Form::Shell,
                        Some(_) => Form::Code,
                    };
                    (fence, block) = (Some((marker, form)), Tone::Taught);
                }
                None if trimmed.starts_with('#') => {
                    (section, lead) = (tone::of_heading(&words::plain(trimmed)), Tone::Taught);
                    add(trimmed, Form::Title, section);
                }
                None if is_bare_command(line) => add(trimmed, Form::Unmarked, section.max(lead)),
                None => {
                    let item = if trimmed.starts_with(['-', '*']) { lead } else { Tone::Taught };
                    let sentences = tone::sentences(trimmed);
                    sentences.iter().for_each(|sentence| add(sentence, Form::Prose, section.max(item)));
                    let introduction = sentences.last().filter(|last| last.ends_with(':'));
                    lead = introduction.map_or(item, |sentence| tone::of_lead(&words::plain(sentence)));
                }
            }
        }
        Self { name: name.to_owned(), parts, flaw, check_scripts: Vec::new(), text }
    }

    /// Marks the lines for which `was_there` holds as not being the work of the write that is graded.
    pub fn inherit(&mut self, was_there: impl Fn(&str) -> bool) {
        let lines = self.text.lines().enumerate().filter(|(_, line)| was_there(line.trim()));
        let inherited: HashSet<usize> = lines.map(|(index, _)| index + 1).collect();
        self.parts.iter_mut().for_each(|part| part.is_inherited = inherited.contains(&part.line));
    }

    pub fn inherit_from(&mut self, earlier: &Self) {
        let lines: HashSet<&str> = earlier.text.lines().map(str::trim).collect();
        self.inherit(|line| lines.contains(line));
    }

    pub fn prose(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| matches!(part.form, Form::Prose | Form::Title))
    }

    pub fn says(&self, phrases: &str) -> bool {
        self.parts.iter().any(|part| words::has_phrase(&part.plain, phrases))
    }
}

impl Part {
    fn new(line: usize, text: &str, form: Form, tone: Tone) -> Self {
        Self { line, text: text.to_owned(), plain: words::plain(text), form, tone, is_inherited: false }
    }

    /// Whether it is a line of code that a shell would run.
    pub fn is_command(&self) -> bool {
        let has_option = self.text.starts_with(|letter: char| letter.is_ascii_lowercase()) && self.text.contains(" --");
        let is_like_one = || has_option || self.text.starts_with("$ ") || commands::starts_like_one(&self.text);
        self.form == Form::Shell || (self.form == Form::Unmarked && is_like_one())
    }

    /// The plain text without what it quotes.
    pub fn unquoted(&self) -> String {
        self.plain.split(['`', '"', '“', '”']).step_by(2).collect::<Vec<_>>().join(" … ")
    }

    /// The tone in which the part says what stands at this range of its plain text.
    pub fn tone_at(&self, range: std::ops::Range<usize>) -> Tone {
        let is_prose = matches!(self.form, Form::Prose | Form::Title);
        let own = is_prose.then(|| tone::around(&self.plain[..range.start], &self.plain[range.end..]));
        self.tone.max(own.unwrap_or(Tone::Taught))
    }
}

/// A skill is known by the name of its folder.
pub fn name_of(folder: &Path) -> String {
    let real = folder.file_name().is_none().then(|| folder.canonicalize().ok()).flatten();
    real.as_deref().unwrap_or(folder).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A command on a line of its own, indented or after a prompt.
fn is_bare_command(line: &str) -> bool {
    let is_indented = line.starts_with("    ") || line.starts_with('\t');
    line.trim_start().starts_with("$ ") || (is_indented && commands::starts_like_one(line.trim()))
}

/// Where the body starts, the description, and what is wrong with the front matter.
fn front_matter(lines: &[&str]) -> (usize, Option<Part>, Option<String>) {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or_default();
    if !lines.get(start).is_some_and(is_rule) {
        return (0, None, Some("it has no front matter".to_owned()));
    }
    let rest = &lines[start + 1..];
    let end = rest.iter().position(is_rule);
    let head = &rest[..end.unwrap_or_else(|| rest.iter().take_while(|line| line.contains(": ")).count())];
    let description = head.iter().enumerate().find_map(|(index, line)| {
        let text = line.strip_prefix("description:")?.trim().trim_matches(['"', '\'']);
        Some(Part::new(start + index + 2, text, Form::Title, Tone::Taught))
    });
    let flaw = match yaml::parse_loosely(&format!("{}{}", "\n".repeat(start + 1), head.join("\n"))) {
        _ if end.is_none() => Some("its front matter has no closing `---`".to_owned()),
        Err(error) => Some(format!(
            "its front matter is not valid YAML: {}",
            guards::base::text::excerpt(&error.to_string(), 120)
        )),
        Ok(fields) => ["name", "description"]
            .iter()
            .find(|key| fields[key].is_null())
            .map(|key| format!("its front matter has no `{key}`")),
    };
    (start + 1 + head.len() + usize::from(end.is_some()), description, flaw)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(200))]
        #[test]
        fn line_endings_change_nothing(text in "(---\n|```|sh|\n|`|# |İ|Never |git push|\\. |:|<a>|[a-z ]{1,6}){0,40}") {
            let read = |text: &str| {
                let skill = Skill::parse("a", text);
                let taught: Vec<_> = skill.lessons().into_iter().map(|it| (it.act.name, it.tone, it.part.line)).collect();
                (skill.parts.iter().map(|part| (part.line, part.text.clone())).collect::<Vec<_>>(), taught)
            };
            prop_assert_eq!(read(&text), read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
        }
    }
}
