//! A file as runs of prose and of code.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use super::tone;
use crate::base::words::{Words, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Shell,
    /// One that this command runs from its input.
    RunBy(&'static str),
}

/// By a block's label, a file's extension or its interpreter.
const LANGUAGES: [(Words<'_>, Language); 4] = [
    (Words("sh bash shell zsh dash console terminal shell-session shellscript"), Language::Shell),
    (Words("py python python3"), Language::RunBy("python3 -")),
    (Words("js mjs cjs javascript node ts typescript"), Language::RunBy("node -")),
    (Words("ps1 powershell pwsh"), Language::RunBy("pwsh -Command -")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Prose,
    Script(Language),
}

#[derive(Debug)]
pub struct Passage {
    /// Of its start.
    pub line: usize,
    /// Prose keeps its line breaks and the backticks around code, and has a link's address after the link.
    pub text: String,
    pub form: Form,
    /// Its heading, or the sentence that introduces it, warns against it.
    pub is_warned: bool,
    /// The plain sentence that introduces it, if one does.
    pub lead: String,
}

fn language(name: &str) -> Option<Language> {
    LANGUAGES.iter().find(|(names, _)| names.has(&name.to_lowercase())).map(|(_, language)| *language)
}

pub fn of_file(file: &Path, text: &str) -> Vec<Passage> {
    let is_visible = |letter: &char| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    let text: String = text.replace("\r\n", "\n").nfkc().filter(is_visible).collect();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let interpreter = text.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    let mut splitter = Splitter::default();
    match language(&extension).or_else(|| interpreter.split(['/', ' ']).find_map(language)) {
        Some(language) => splitter.add_code(1, &text, Some(language)),
        None => splitter.add_markdown(&text),
    }
    splitter.passages
}

#[derive(Default)]
struct Splitter {
    passages: Vec<Passage>,
    is_section_warned: bool,
    lead: String,
}

impl Splitter {
    fn add(&mut self, line: usize, text: &str, form: Form) {
        let is_warned = self.is_section_warned || tone::lead_forbids(&self.lead);
        self.passages.push(Passage { line, text: text.to_owned(), form, is_warned, lead: self.lead.clone() });
    }

    /// An agent reads a script's comments too, and every line of a block in no known language.
    fn add_code(&mut self, line: usize, code: &str, language: Option<Language>) {
        if let Some(language) = language {
            self.add(line, code, Form::Script(language));
        }
        for (index, text) in code.lines().enumerate() {
            let is_comment = ["#", "//", "\"\"\"", "/*", "* "].iter().any(|mark| text.trim_start().starts_with(mark));
            if language.is_none() || is_comment {
                self.add(line + index, text, Form::Prose);
            }
        }
    }

    fn add_prose(&mut self, line: usize, text: &str, is_in_list: bool) {
        if text.trim().is_empty() {
            return;
        }
        let is_lead = text.trim_end().ends_with(':');
        let last = plain(tone::sentences(text).last().unwrap_or(&""));
        if !is_in_list && !last.contains(['@', '/']) {
            self.lead.clear();
        }
        self.add(line, text, Form::Prose);
        if is_lead {
            self.lead = last;
        } else if !is_in_list {
            self.lead.clear();
        }
    }

    fn add_markdown(&mut self, source: &str) {
        let breaks: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset: usize| breaks.partition_point(|at| *at < offset) + 1;
        let parser = Parser::new_ext(source, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
        // A definition that no link uses is shown to nobody, but the agent reads it.
        for (_, definition) in parser.reference_definitions().iter() {
            self.add(line_at(definition.span.start), &source[definition.span.clone()], Form::Prose);
        }
        let (mut text, mut line, mut list_depth) = (String::new(), 1, 0);
        let (mut label, mut links) = (String::new(), Vec::new());
        for (event, span) in parser.into_offset_iter() {
            if text.is_empty() {
                line = line_at(span.start);
            }
            match event {
                Event::Text(piece) | Event::Html(piece) | Event::InlineHtml(piece) => text += &piece,
                Event::Code(code) => text += &format!("`{code}`"),
                Event::SoftBreak | Event::HardBreak => text.push('\n'),
                Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                    links.push(String::new())
                }
                Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
                    links.push(format!(" {dest_url} {title}"));
                }
                Event::End(TagEnd::Link | TagEnd::Image) => text += links.pop().unwrap_or_default().trim_end(),
                Event::Start(Tag::Emphasis | Tag::Strong) | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
                Event::End(TagEnd::CodeBlock) => {
                    let name = label.split([' ', ',']).next().unwrap_or_default();
                    if name.is_empty() {
                        self.add(line, &text, Form::Script(Language::Shell));
                    }
                    self.add_code(line, &std::mem::take(&mut text), language(name));
                    self.lead.clear();
                    label.clear();
                }
                Event::End(TagEnd::Heading(level)) => {
                    let heading = plain(&format!("{} {text}", "#".repeat(level as usize)));
                    self.is_section_warned = false;
                    self.add_prose(line, &std::mem::take(&mut text), false);
                    self.is_section_warned = tone::heading_forbids(&heading);
                }
                boundary => {
                    self.add_prose(line, &std::mem::take(&mut text), list_depth > 0);
                    match boundary {
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => label = info.to_string(),
                        Event::Start(Tag::List(_)) => list_depth += 1,
                        Event::End(TagEnd::List(_)) => {
                            list_depth -= 1;
                            self.lead.clear();
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded!(200))]
        #[test]
        fn a_last_line_is_found_with_its_number(text in "(\n|\n\n|# |- |> |`|İ|\\*|:|[a-z ]{1,6}){0,30}") {
            let passages = of_file(Path::new("SKILL.md"), &format!("{text}\n\nNEEDLE\n"));
            let holder = passages.iter().find(|passage| passage.text.contains("NEEDLE")).unwrap();
            let within = holder.text.split("NEEDLE").next().unwrap().matches('\n').count();
            prop_assert_eq!(holder.line + within, text.matches('\n').count() + 3);
        }
    }
}
