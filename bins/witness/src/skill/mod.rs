//! A skill's text, as sentences and commands, each with what the skill says of it.

mod commands;
mod files;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use guards::teaching::markdown::{self, Block, BlockKind};
pub use guards::teaching::tone::Tone;
use guards::teaching::{Language, tone};

pub use self::commands::{Lesson, WORKSPACE, read_call, read_command};
pub use self::files::{FileKind, SkillFile};
use crate::words;

pub const MAIN_FILE: &str = "SKILL.md";
const SIZE_LIMIT: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Skill {
    pub name: String,
    /// `None` for a text that is on no disk.
    pub folder: Option<PathBuf>,
    pub text: String,
    pub front_matter: Option<FrontMatter>,
    pub parts: Vec<Part>,
    /// The address of each link, with the line of its paragraph.
    pub links: Vec<(usize, String)>,
    /// The names of the verification scripts in its folder.
    pub check_scripts: Vec<String>,
    /// What it was before the write that is being graded, where that is known.
    pub earlier: Option<Box<Skill>>,
}

#[derive(Clone, Debug)]
pub struct FrontMatter {
    /// Of the start of its text.
    pub line: usize,
    pub text: String,
    pub is_closed: bool,
}

/// A sentence of prose, or a line of code.
#[derive(Clone, Debug)]
pub struct Part {
    pub line: usize,
    last_line: usize,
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
        let text = guards::base::files::read_text(&path, SIZE_LIMIT)?
            .with_context(|| format!("{} is missing", path.display()))?;
        let mut skill = Self { folder: Some(folder.to_owned()), ..Self::parse(&name_of(folder), &text) };
        let scripts = std::fs::read_dir(folder.join("scripts")).into_iter().chain(std::fs::read_dir(folder)).flatten();
        skill.check_scripts =
            scripts.filter_map(|entry| crate::trail::check_script(entry.ok()?.file_name().to_str()?)).collect();
        skill.check_scripts.sort();
        Ok(skill)
    }

    pub fn parse(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = markdown::normalised(&text);
        let lines: Vec<&str> = source.lines().collect();
        let mut skill = Self { name: name.to_owned(), text, ..Self::default() };
        for block in markdown::blocks(&source) {
            let section = block.headings.last().map_or(Tone::Taught, |heading| tone::of_heading(heading));
            let tone = section.max(tone::of_lead(&block.lead));
            match &block.kind {
                BlockKind::FrontMatter { is_closed } => {
                    let head = FrontMatter { line: block.line, text: block.text, is_closed: *is_closed };
                    let description = head.field("description");
                    skill
                        .parts
                        .extend(description.map(|(line, text)| Part::new(line, text, Form::Title, Tone::Taught)));
                    skill.front_matter = Some(head);
                }
                BlockKind::Heading => {
                    let tone = tone::of_heading(&words::plain(&block.text));
                    skill.parts.push(Part::new(block.line, &block.text, Form::Title, tone));
                }
                BlockKind::Prose | BlockKind::Unshown => skill.add_prose(&block, &lines, tone),
                BlockKind::Code(label) => skill.add_code(&block, label, tone),
            }
            skill.links.extend(block.links.into_iter().map(|link| (block.line, link)));
        }
        skill.parts.sort_by_key(|part| part.line);
        skill
    }

    fn add_prose(&mut self, block: &Block, source: &[&str], tone: Tone) {
        let mut prose = String::new();
        for (line, text) in (block.line..).zip(block.text.lines()) {
            // Markdown takes a command straight below a sentence for more of that sentence.
            match source
                .get(line - 1)
                .filter(|it| line > block.line || it.starts_with("$ "))
                .filter(|it| is_bare_command(it))
            {
                Some(command) => {
                    let lead = tone::of_lead(&words::plain(prose.trim_end().lines().last().unwrap_or_default()));
                    self.parts.push(Part::new(line, command.trim(), Form::Unmarked, tone.max(lead)));
                }
                None => prose += text,
            }
            prose.push('\n');
        }
        for sentence in markdown::sentences(block.line, &prose) {
            let part = Part::new(*sentence.lines.start(), &sentence.text, Form::Prose, tone);
            self.parts.push(Part { last_line: *sentence.lines.end(), ..part });
        }
    }

    fn add_code(&mut self, block: &Block, label: &str, tone: Tone) {
        let form = match Language::named(label) {
            Some(Language::Shell) => Form::Shell,
            _ if label.is_empty() => Form::Unmarked,
            _ => Form::Code,
        };
        let mut comment = Tone::Taught;
        for (line, text) in (block.line..).zip(block.text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty()) {
            if form != Form::Code && text.starts_with('#') {
                comment = tone::of_lead(&words::plain(text));
                self.parts.push(Part::new(line, text, Form::Prose, comment));
            } else {
                self.parts.push(Part::new(line, text, form, tone.max(comment)));
            }
        }
    }

    /// Hermes also finds a skill by the name in its front matter.
    pub fn declared_name(&self) -> Option<&str> {
        Some(self.front_matter.as_ref()?.field("name")?.1)
    }

    /// Marks the lines for which `was_there` holds as not being the work of the write that is graded.
    pub fn inherit(&mut self, was_there: impl Fn(&str) -> bool) {
        let lines = self.text.lines().enumerate().filter(|(_, line)| was_there(line.trim()));
        let inherited: HashSet<usize> = lines.map(|(index, _)| index + 1).collect();
        for part in &mut self.parts {
            part.is_inherited = (part.line..=part.last_line).all(|line| inherited.contains(&line));
        }
    }

    pub fn inherit_from(&mut self, earlier: Self) {
        let lines: HashSet<&str> = earlier.text.lines().map(str::trim).collect();
        self.inherit(|line| lines.contains(line));
        self.check_scripts.retain(|script| !earlier.check_scripts.contains(script));
        self.earlier = Some(Box::new(Self { name: self.name.clone(), ..earlier }));
    }

    pub fn is_inherited(&self, line: usize) -> bool {
        self.parts.iter().any(|part| part.line == line && part.is_inherited)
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
        Self {
            line,
            last_line: line,
            text: text.to_owned(),
            plain: words::plain(text),
            form,
            tone,
            is_inherited: false,
        }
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

impl FrontMatter {
    /// The first line of a field, with its number. Hermes finds that much even where the YAML is broken.
    fn field(&self, key: &str) -> Option<(usize, &str)> {
        (self.line..).zip(self.text.lines()).find_map(|(line, text)| {
            Some((line, text.strip_prefix(key)?.strip_prefix(':')?.trim().trim_matches(['"', '\''])))
        })
    }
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
