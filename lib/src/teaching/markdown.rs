//! A Markdown file as blocks, each with its line and with what introduces it.

use std::ops::RangeInclusive;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use super::tone;
use crate::base::words::plain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    FrontMatter {
        is_closed: bool,
    },
    /// Its text starts with its `#` marks.
    Heading,
    Prose,
    /// A comment or a link's definition: the agent reads it, and a person who sees the page rendered does not.
    Unshown,
    /// With the language that it is labelled with, in lower case, if any.
    Code(String),
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Of the start of its text.
    pub line: usize,
    /// Prose keeps its line breaks and the backticks around code, and has a link's address after the link.
    pub text: String,
    pub kind: BlockKind,
    /// The plain sentence that introduces it or its list, if one does.
    pub lead: String,
    /// The plain headings above it, the nearest last.
    pub headings: Vec<String>,
    /// The addresses of its links.
    pub links: Vec<String>,
}

pub struct Sentence {
    pub lines: RangeInclusive<usize>,
    /// On one line, with single spaces.
    pub text: String,
}

/// The text as a model takes it in: with one kind of line break and of space, and nothing that has no width.
pub fn normalised(text: &str) -> String {
    let is_visible = |letter: &char| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    let mut clean = String::with_capacity(text.len());
    for line in text.replace("\r\n", "\n").replace('\r', "\n").split_inclusive('\n') {
        if line.is_ascii() { clean += line } else { clean.extend(line.nfkc().filter(is_visible)) }
    }
    clean
}

/// Of a [`normalised`] text.
pub fn blocks(source: &str) -> Vec<Block> {
    let mut builder = Builder::default();
    let body_line = front_matter(source, &mut builder);
    let start: usize = source.split_inclusive('\n').take(body_line - 1).map(str::len).sum();
    builder.add_body(&source[start..], body_line);
    builder.blocks
}

/// A line that starts with a capital starts a sentence, full stop or not.
pub fn sentences(first_line: usize, text: &str) -> Vec<Sentence> {
    let mut runs: Vec<(usize, String)> = Vec::new();
    for (index, line) in text.lines().map(str::trim).enumerate() {
        let is_new = line.is_empty() || line.starts_with(|letter: char| letter.is_uppercase() || "|§".contains(letter));
        match runs.last_mut() {
            Some((_, run)) if !is_new && !run.is_empty() && !run.ends_with(['.', '§']) => run.extend(["\n", line]),
            _ => runs.push((first_line + index, line.to_owned())),
        }
    }
    let mut found = Vec::new();
    for (mut line, run) in runs {
        let (joined, mut from) = (run.replace('\n', " "), 0);
        for sentence in tone::sentences(&joined).into_iter().filter(|sentence| !sentence.is_empty()) {
            let start = from + joined[from..].find(sentence).unwrap_or_default();
            let first = line + run[from..start].matches('\n').count();
            from = start + sentence.len();
            line = first + run[start..from].matches('\n').count();
            found.push(Sentence {
                lines: first..=line,
                text: sentence.split_whitespace().collect::<Vec<_>>().join(" "),
            });
        }
    }
    found
}

/// Adds the front matter, and gives the line after it. The parser would take any two rules for its borders.
fn front_matter(source: &str, builder: &mut Builder) -> usize {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let lines: Vec<&str> = source.lines().collect();
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or_default();
    if !lines.get(start).is_some_and(is_rule) {
        return 1;
    }
    let rest = &lines[start + 1..];
    // A rule below a code block is part of the body.
    let end = rest.iter().take_while(|line| !line.starts_with("```")).position(is_rule);
    let head = &rest[..end.unwrap_or_else(|| rest.iter().take_while(|line| line.contains(": ")).count())];
    builder.add(start + 2, head.join("\n"), BlockKind::FrontMatter { is_closed: end.is_some() }, String::new());
    start + 2 + head.len() + usize::from(end.is_some())
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    headings: Vec<String>,
    /// The sentence just before, if it ends in a colon.
    lead: String,
    /// That of each open list.
    list_leads: Vec<String>,
    links: Vec<String>,
}

impl Builder {
    fn add(&mut self, line: usize, text: String, kind: BlockKind, lead: String) {
        let (headings, links) = (self.headings.clone(), std::mem::take(&mut self.links));
        self.blocks.push(Block { line, text, kind, lead, headings, links });
    }

    fn take_lead(&mut self) -> String {
        let own = std::mem::take(&mut self.lead);
        if own.is_empty() { self.list_leads.last().cloned().unwrap_or_default() } else { own }
    }

    fn add_heading(&mut self, line: usize, level: usize, text: &str) {
        let heading = format!("{} {text}", "#".repeat(level));
        self.headings.retain(|above| above.find(' ').is_some_and(|its_level| its_level < level));
        self.lead.clear();
        self.add(line, heading.clone(), BlockKind::Heading, String::new());
        self.headings.push(plain(&heading));
    }

    fn add_prose(&mut self, line: usize, text: String) {
        if text.trim().is_empty() {
            return;
        }
        let last = plain(tone::sentences(&text.replace('\n', " ")).last().unwrap_or(&""));
        // Only an address or a command goes on from a colon into a paragraph of its own.
        if !last.contains(['@', '/']) {
            self.lead.clear();
        }
        let kind = if text.trim_start().starts_with("<!--") { BlockKind::Unshown } else { BlockKind::Prose };
        let lead = self.take_lead();
        self.add(line, text, kind, lead);
        if last.ends_with(':') {
            self.lead = last;
        }
    }

    fn add_body(&mut self, source: &str, first_line: usize) {
        let breaks: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset: usize| breaks.partition_point(|at| *at < offset) + first_line;
        let parser = Parser::new(source);
        let mut definitions: Vec<_> = parser.reference_definitions().iter().map(|(_, it)| it.span.clone()).collect();
        definitions.sort_by_key(|span| span.start);
        for span in definitions {
            self.add(line_at(span.start), source[span].to_owned(), BlockKind::Unshown, String::new());
        }
        let (mut text, mut line, mut label, mut open_links) = (String::new(), first_line, String::new(), Vec::new());
        for (event, span) in parser.into_offset_iter() {
            if text.is_empty() {
                line = line_at(span.start);
            }
            match event {
                Event::Text(piece) | Event::Html(piece) | Event::InlineHtml(piece) => text += &piece,
                Event::Code(code) => text += &format!("`{code}`"),
                Event::SoftBreak | Event::HardBreak => text.push('\n'),
                Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                    open_links.push(String::new())
                }
                Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
                    open_links.push(format!(" {dest_url} {title}"));
                    self.links.push(dest_url.to_string());
                }
                Event::End(TagEnd::Link | TagEnd::Image) => text += open_links.pop().unwrap_or_default().trim_end(),
                Event::Start(Tag::Emphasis | Tag::Strong) | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
                Event::End(TagEnd::CodeBlock) => {
                    let (kind, lead) = (BlockKind::Code(std::mem::take(&mut label)), self.take_lead());
                    self.add(line, std::mem::take(&mut text), kind, lead);
                }
                Event::End(TagEnd::Heading(level)) => {
                    self.add_heading(line, level as usize, &std::mem::take(&mut text))
                }
                boundary => {
                    self.add_prose(line, std::mem::take(&mut text));
                    match boundary {
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                            label = info.split([' ', ',']).next().unwrap_or_default().to_lowercase();
                        }
                        Event::Start(Tag::List(_)) => {
                            let lead = self.take_lead();
                            self.list_leads.push(lead);
                        }
                        Event::Start(Tag::Item) => self.lead.clear(),
                        Event::End(TagEnd::List(_)) => {
                            self.list_leads.truncate(self.list_leads.len().saturating_sub(1))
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
        fn a_last_line_is_found_with_its_number(text in "(\n|\n\n|---\n|# |- |> |`|İ|\\*|:|\\. |[a-z ]{1,6}){0,30}") {
            let blocks = blocks(&format!("{text}\n\nNEEDLE\n"));
            let holder = blocks.iter().find(|block| block.text.contains("NEEDLE")).unwrap();
            let sentences = sentences(holder.line, &holder.text);
            let needle = sentences.iter().find(|sentence| sentence.text.contains("NEEDLE")).unwrap();
            prop_assert_eq!(*needle.lines.end(), text.matches('\n').count() + 3);
        }
    }
}
