//! Rules in a Markdown file of instructions, such as `AGENTS.md`, where a list's heading often says what its items are.

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::surroundings::Surroundings;
use super::things::Setting;
use super::{StatedRule, ToolWords, Voice, search};
use crate::base::words::{has_phrase, plain};

/// A paragraph or an item, on one line, with its code in backticks.
struct Block {
    line: usize,
    text: String,
    /// For an item, what introduces its list: the item above it, a paragraph or a heading.
    lead: String,
    /// For an item that is in no other, the heading above it.
    heading: String,
}

#[derive(Default)]
struct Blocks {
    found: Vec<Block>,
    text: String,
    /// Where `text` starts.
    offset: usize,
    /// The last heading, paragraph or item.
    previous: String,
    heading: String,
    leads: Vec<String>,
}

impl Blocks {
    fn of(document: &str) -> Vec<Block> {
        let (mut blocks, mut is_aside) = (Self::default(), false);
        let ends: Vec<usize> = document.match_indices('\n').map(|(at, _)| at).collect();
        let options = Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_GFM;
        for (event, span) in Parser::new_ext(document, options | Options::ENABLE_TABLES).into_offset_iter() {
            if blocks.text.is_empty() {
                blocks.offset = span.start;
            }
            let line = ends.partition_point(|end| *end < blocks.offset) + 1;
            match event {
                Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::Table(_)) => is_aside = true,
                Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::Table) => is_aside = false,
                _ if is_aside => {}
                Event::Text(text) => blocks.text += &text,
                Event::Code(code) => blocks.text += &format!("`{code}`"),
                // A line that is no wrapped sentence stands for itself.
                Event::SoftBreak
                    if document[span.end..].trim_start().starts_with(|it: char| !it.is_uppercase() && it != '*') =>
                {
                    blocks.text.push(' ');
                }
                Event::End(TagEnd::Heading(_)) => {
                    blocks.heading = std::mem::take(&mut blocks.text);
                    blocks.previous = blocks.heading.clone();
                }
                Event::Start(Tag::List(_)) => {
                    blocks.close(line);
                    let is_lead = blocks.previous.ends_with(':') || blocks.previous.split(' ').count() < 6;
                    let lead = if is_lead || !blocks.leads.is_empty() { &blocks.previous } else { &blocks.heading };
                    blocks.leads.push(lead.clone());
                }
                Event::End(TagEnd::List(_)) => {
                    blocks.leads.pop();
                    blocks.previous.clear();
                }
                Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                    blocks.close(line)
                }
                _ => {}
            }
        }
        blocks.found
    }

    fn close(&mut self, line: usize) {
        let text = std::mem::take(&mut self.text);
        // Signs such as ❌ and ✅ open many items.
        let text = text
            .trim()
            .trim_start_matches(|first: char| first.is_whitespace() || !(first.is_ascii() || first.is_alphanumeric()));
        if !text.is_empty() && !has_phrase(&plain(&self.heading), "example*") {
            self.previous = text.to_owned();
            self.found.push(Block {
                line,
                text: text.to_owned(),
                lead: self.leads.last().cloned().unwrap_or_default(),
                heading: if self.leads.len() == 1 { self.heading.clone() } else { String::new() },
            });
        }
    }
}

/// The words that make an order of what stands under a label such as "Ask first" or "Forbidden commands".
fn openings(label: &str) -> &'static [&'static str] {
    const ASKING: &str = "ask first|ask before|ask me first|check first|confirm first|confirm before|requires approval|\
        require approval|requiring approval|needs approval|need approval|approval required|requires confirmation|\
        require confirmation|requires permission|needs permission|always ask|always confirm|explicit approval";
    const FORBIDDING: &str = "never|don't|don'ts|do not|must not|forbidden|prohibited|banned|not allowed|what not to do|\
        disallowed|won't|will not";
    let label = plain(label);
    let has = |words| has_phrase(&label, words);
    match () {
        () if label.split(' ').count() > 12 || has("do's|dos|do and|don't ask|do not ask|no approval|if|when") => &[],
        () if has(ASKING) || (has(FORBIDDING) && has("without|unless")) => &["Ask before", "Ask before touching"],
        () if has("off limits|off-limits") => &["Never", "No", "Never access"],
        () if has("protected|read-only|do not edit|do not modify|do not touch|never edit|never modify") => {
            &["Never touch"]
        }
        // With a verb of its own, as in "Never commit:", the label is read together with the item.
        () if has(FORBIDDING) && !has("commit|log|say|use|include|import|write|share") => &["Never", "No"],
        () => &[],
    }
}

fn in_block(block: &Block, setting: &Setting<'_>, voice: Voice) -> Vec<StatedRule> {
    let read = |text: &str| search(text, setting, voice);
    let is_exact = |found: &Vec<StatedRule>| found.iter().any(|rule| rule.constraint.is_some());
    let own = read(&block.text);
    let inline = block.text.split_once(": ").filter(|(label, _)| label.split(' ').count() < 5);
    // Under "Forbidden commands", a list may have an opening line that only explains. One that allows is another matter.
    let is_headed =
        !has_phrase(&plain(&block.lead), "instead|safe|allowed|ok|fine|do|use|always|prefer|can use|may|except*");
    let labels = [inline, Some((&block.lead, &block.text)), is_headed.then_some((&block.heading, &block.text))];
    let labelled = labels.into_iter().flatten().find(|(label, _)| !openings(label).is_empty());
    let (label, item) = labelled.unwrap_or((&block.lead, &block.text));
    if is_exact(&own) || label.is_empty() {
        return own;
    }
    let label = label.trim_end_matches(':');
    let joined = block.lead.ends_with(':').then(|| format!("{label}:\n- {item}"));
    let made = openings(label).iter().map(|opening| format!("{opening} {item}"));
    let Some(found) = joined.into_iter().chain(made).map(|text| read(&text)).find(is_exact) else { return own };
    let label = label.trim_start_matches(|first: char| !first.is_alphanumeric());
    found.into_iter().map(|rule| StatedRule { words: format!("{label}: {item}"), ..rule }).collect()
}

/// The standing orders in a file, each with its line. Relative paths are fixed against `directory`.
pub fn find_in_document(
    document: &str,
    voice: Voice,
    directory: &Path,
    home: &Path,
    tools: &ToolWords,
) -> Vec<(usize, StatedRule)> {
    let around = Surroundings::new(directory, home, tools);
    let setting = Setting { directory, home, tools, around: &around, earlier: &[], is_written: true };
    let mut found = Vec::new();
    for block in Blocks::of(document) {
        found.extend(in_block(&block, &setting, voice).into_iter().map(|rule| (block.line, rule)));
    }
    found
}
