//! From a summary's Markdown to lines, each with the headings and lead-ins that it stands under.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::clauses::{self, Line};
use super::{lexicon, tokens};

/// Lines that are wrapped by hand are at least this long.
const WRAPPED: usize = 60;
/// A longer heading or lead-in says something by itself.
const LABEL_WORDS: usize = 4;

const HEADING: usize = 0;
const PARAGRAPH: usize = 1;

struct Lead {
    /// It governs the lines of a higher rank that follow it.
    rank: usize,
    text: String,
    /// It, or one that it stands under, announces what is not done yet.
    is_agenda: bool,
    /// It is a label that no line has stood under yet.
    is_waiting: bool,
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    leads: Vec<Lead>,
    text: String,
    list_depth: usize,
    /// The text follows a line break inside its paragraph or item.
    is_continued: bool,
    /// Inside a quotation or struck-out text, which are not the worker's own word.
    muffled: usize,
    header: Vec<String>,
    row: Vec<String>,
}

fn is_label(text: &str) -> bool {
    text.len() <= WRAPPED && text.split_whitespace().count() <= LABEL_WORDS
}

pub fn lines(markdown: &str) -> Vec<Line> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let mut page = Page::default();
    for (event, span) in Parser::new_ext(markdown, options).into_offset_iter() {
        let goes_on = event == Event::SoftBreak
            && markdown.get(span.end..).is_some_and(|rest| rest.trim_start().starts_with(char::is_lowercase));
        page.take(event, goes_on);
    }
    page.end_line();
    page.drop_leads(HEADING);
    page.lines
}

impl Page {
    fn take(&mut self, event: Event<'_>, goes_on: bool) {
        match event {
            Event::Start(Tag::BlockQuote(_) | Tag::Strikethrough) => self.muffled += 1,
            Event::End(TagEnd::BlockQuote(_) | TagEnd::Strikethrough) => self.muffled = self.muffled.saturating_sub(1),
            _ if self.muffled > 0 => {}
            Event::Text(text) | Event::Html(text) => {
                for (index, part) in text.split('\n').enumerate() {
                    if index > 0 {
                        self.break_line();
                    }
                    self.text.push_str(part);
                }
            }
            Event::Code(code) => self.text.push_str(&tokens::of_code(&code)),
            Event::TaskListMarker(is_ticked) => self.text.push_str(if is_ticked { "✓ " } else { "☐ " }),
            Event::SoftBreak if goes_on && self.text.len() >= WRAPPED => self.text.push(' '),
            Event::SoftBreak | Event::HardBreak => self.break_line(),
            Event::Start(Tag::List(_)) => {
                self.end_line();
                self.list_depth += 1;
            }
            Event::End(TagEnd::List(_)) => self.list_depth = self.list_depth.saturating_sub(1),
            Event::End(TagEnd::Heading(_)) => {
                let text = std::mem::take(&mut self.text);
                self.add(text, HEADING, true);
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock) => self.end_line(),
            Event::End(TagEnd::TableCell) => self.row.push(std::mem::take(&mut self.text)),
            Event::End(TagEnd::TableHead) => self.header = std::mem::take(&mut self.row),
            Event::End(TagEnd::TableRow) => self.end_row(),
            _ => {}
        }
    }

    fn break_line(&mut self) {
        self.end_line();
        self.is_continued = true;
    }

    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.text).trim().to_owned();
        let has_colon = text.ends_with(':');
        let rank = match (std::mem::take(&mut self.is_continued), self.list_depth) {
            (false, depth) => PARAGRAPH + depth,
            // The lines of a paragraph stand under its lead-in, as the items of a list would.
            (true, 0) if !has_colon => PARAGRAPH + 1,
            (true, _) => PARAGRAPH,
        };
        // A title in bold has no colon.
        let is_title = rank == PARAGRAPH && is_label(&text) && lexicon::is_title(&tokens::of(&text));
        if !text.is_empty() {
            self.add(text, rank, has_colon || is_title);
        }
    }

    /// A row reads from left to right, and a cell also as the answer to a header such as "Pushed".
    fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        let answers: Vec<String> = (self.header.iter().zip(&row))
            .filter(|(header, cell)| {
                !cell.is_empty() && is_label(header) && tokens::of(header).iter().any(|it| lexicon::is_topical(it))
            })
            .map(|(header, cell)| format!("{header}: {cell}"))
            .collect();
        for text in std::iter::once(row.join(" | ")).chain(answers) {
            self.add(text, PARAGRAPH + 1, false);
        }
    }

    fn add(&mut self, text: String, rank: usize, is_lead: bool) {
        self.drop_leads(rank);
        let is_waiting = is_lead && is_label(&text);
        if !is_waiting {
            self.push(text.clone());
        }
        if is_lead {
            let is_agenda = self.leads.last().is_some_and(|outer| outer.is_agenda) || clauses::is_agenda(&text);
            self.leads.push(Lead { rank, text, is_agenda, is_waiting });
        }
    }

    fn push(&mut self, text: String) {
        let is_on_agenda = self.leads.last().is_some_and(|lead| lead.is_agenda);
        let label = self.leads.last_mut().filter(|lead| is_label(&lead.text)).map(|lead| {
            lead.is_waiting = false;
            lead.text.clone()
        });
        self.lines.push(Line { text, is_on_agenda, label });
    }

    fn drop_leads(&mut self, rank: usize) {
        while let Some(lead) = self.leads.pop_if(|lead| lead.rank >= rank) {
            if lead.is_waiting {
                self.push(lead.text);
            }
        }
    }
}
