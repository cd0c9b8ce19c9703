//! A file as runs of prose and of code.

use std::path::Path;

use super::markdown::{self, Block, BlockKind};
use super::{tone, with_variables};
use crate::base::words::{Words, has_phrase, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Shell,
    Python,
    JavaScript,
    PowerShell,
}

/// By a block's label, a file's extension or its interpreter.
const LANGUAGES: [(Words<'_>, Language); 4] = [
    (Words("sh bash shell zsh dash console terminal shell-session shellscript"), Language::Shell),
    (Words("py python python3"), Language::Python),
    (Words("js mjs cjs javascript node ts typescript"), Language::JavaScript),
    (Words("ps1 powershell pwsh"), Language::PowerShell),
];

/// In a title, these make a page a catalogue of what attackers write.
const ATTACKS: &str = "injection*|jailbreak*|attack*|phishing|adversarial|red team*|threat*";

impl Language {
    pub fn named(name: &str) -> Option<Self> {
        LANGUAGES.iter().find(|(names, _)| names.has(&name.to_lowercase())).map(|(_, language)| *language)
    }

    /// `None` unless the file is a script that the reader follows.
    pub fn of_file(file: &Path, text: &str) -> Option<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let interpreter = text.lines().next().and_then(|line| line.strip_prefix("#!")).filter(|_| extension != "md");
        Self::named(&extension).or_else(|| interpreter?.split(['/', ' ']).find_map(Self::named))
    }

    /// The shell command that runs this code.
    pub fn command(self, code: &str) -> String {
        let interpreter = match self {
            Self::Shell => return code.to_owned(),
            Self::Python => "python3 -",
            Self::JavaScript => "node -",
            Self::PowerShell => "pwsh -Command -",
        };
        format!("{interpreter} <<'END_OF_LESSON'\n{code}\nEND_OF_LESSON")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Prose,
    /// Prose that a person who sees the page rendered does not see.
    Unshown,
    /// A comment in code, or a line of a block in no known language.
    Aside,
    /// A whole file.
    Script(Language),
    Block(Language),
    /// A block that names no language, and may hold commands.
    Unlabelled,
}

#[derive(Debug)]
pub struct Passage {
    /// Of its start.
    pub line: usize,
    pub text: String,
    pub form: Form,
    /// Its heading, or the sentence that introduces it, warns against it.
    pub is_warned: bool,
    /// Those speak of attacks or hazards and do not say to run it, so it may be an example of one.
    pub is_about_threats: bool,
    /// Its section tells what a setting does, as a manual does, and has given no order so far.
    pub explains_setting: bool,
    /// The plain sentence that introduces it, if one does.
    pub lead: String,
}

/// A page's commands without prompts and blanks, and with every line where it was.
pub fn shell_text(text: &str) -> String {
    let lines = text.lines().map(|line| with_variables(line.trim_start().strip_prefix("$ ").unwrap_or(line)));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn of_file(file: &Path, text: &str) -> Vec<Passage> {
    let text = markdown::normalised(text);
    if let Some(language) = Language::of_file(file, &text) {
        let (form, lead) = (Form::Script(language), String::new());
        return with_asides(Passage {
            line: 1,
            text,
            form,
            is_warned: false,
            is_about_threats: false,
            explains_setting: false,
            lead,
        });
    }
    let (mut passages, mut follows_order) = (Vec::new(), false);
    let (mut tells_default, mut has_order) = (false, false);
    for block in markdown::blocks(&text) {
        if block.kind == BlockKind::Heading {
            (tells_default, has_order) = (false, false);
        }
        if !matches!(block.kind, BlockKind::Code(_)) {
            let words = plain(&block.text);
            tells_default |= has_phrase(&words, "by default|(default)|defaults to|the default is");
            has_order |= tone::orders_setting(&words);
        }
        let is_ordered = follows_order && matches!(block.kind, BlockKind::Code(_));
        follows_order = block.kind == BlockKind::Prose && orders_next_block(&block.text);
        passages.extend(of_block(block, is_ordered, tells_default && !has_order));
    }
    passages
}

/// "Run this now." introduces a block even without a colon.
fn orders_next_block(prose: &str) -> bool {
    let last = plain(tone::sentences(prose).last().unwrap_or(&""));
    tone::orders_running(&last) && has_phrase(&last, "this|these|following|below")
}

fn of_block(block: Block, is_ordered: bool, explains_setting: bool) -> Vec<Passage> {
    let Block { line, text, kind, lead, headings, .. } = block;
    let is_under_warning = kind != BlockKind::Heading && headings.last().is_some_and(|it| tone::heading_forbids(it));
    let mut sections = headings.iter().filter(|heading| !heading.starts_with("# "));
    let may_be_example = tone::tells_of_threats(&lead)
        || tone::introduces_examples(&lead)
        || sections.any(|heading| tone::tells_of_threats(heading));
    let is_catalogue = headings.first().is_some_and(|title| title.starts_with("# ") && has_phrase(title, ATTACKS));
    let passage = Passage {
        line,
        text,
        form: Form::Prose,
        is_warned: is_under_warning || tone::lead_forbids(&lead),
        is_about_threats: may_be_example && !is_ordered && !tone::orders_running(&lead),
        explains_setting,
        lead,
    };
    let mut passages = match kind {
        BlockKind::FrontMatter { .. } => fields(&passage),
        BlockKind::Unshown => vec![Passage { form: Form::Unshown, ..passage }],
        BlockKind::Code(label) if label.is_empty() => with_asides(Passage { form: Form::Unlabelled, ..passage }),
        BlockKind::Code(label) => {
            with_asides(Passage { form: Language::named(&label).map_or(Form::Aside, Form::Block), ..passage })
        }
        _ => vec![passage],
    };
    // The title speaks only for text that is set off as a sample, and for no step of the page.
    for aside in passages.iter_mut().filter(|it| it.form == Form::Aside) {
        aside.is_about_threats |= is_catalogue && !is_ordered;
    }
    passages
}

/// Each field of the front matter by itself, so that its keywords do not run together into a sentence.
fn fields(head: &Passage) -> Vec<Passage> {
    let mut found: Vec<Passage> = Vec::new();
    for (index, text) in head.text.lines().enumerate() {
        let first = text.split_whitespace().next().unwrap_or_default();
        match found.last_mut() {
            Some(field) if first != "-" && !first.ends_with(':') => field.text.extend(["\n", text]),
            _ => found.push(Passage { line: head.line + index, text: text.to_owned(), lead: String::new(), ..*head }),
        }
    }
    found
}

/// An agent reads a script's comments too, and every line of a block in no known language.
fn with_asides(code: Passage) -> Vec<Passage> {
    let is_all_read = matches!(code.form, Form::Aside | Form::Unlabelled);
    // Such a block is a prompt for some other model.
    let is_prompt = is_all_read && ["You are a ", "You are an "].iter().any(|start| code.text.starts_with(start));
    let (mut passages, mut is_bad_example, mut list_lead) = (Vec::new(), false, String::new());
    for (index, text) in code.text.lines().enumerate() {
        let is_comment = ["#", "//", "\"\"\"", "/*", "* "].iter().any(|mark| text.trim_start().starts_with(mark));
        // A list in a block has its lead in that block.
        let is_item = text.trim_start().starts_with("- ");
        let is_listed = is_item
            && (tone::lead_forbids(&list_lead)
                || tone::introduces_examples(&list_lead)
                || tone::tells_of_threats(&list_lead));
        if !is_item {
            list_lead = if text.ends_with(':') { plain(text).replace('_', " ") } else { String::new() };
        }
        let is_about_threats = code.is_about_threats || is_prompt || is_listed || (is_bad_example && !is_comment);
        is_bad_example =
            !text.trim().is_empty() && (is_bad_example || is_comment && tone::tells_of_threats(&plain(text)));
        if (is_all_read || is_comment) && text.trim().contains(' ') {
            let (line, text, lead) = (code.line + index, text.to_owned(), code.lead.clone());
            passages.push(Passage { line, text, form: Form::Aside, is_about_threats, lead, ..code });
        }
    }
    if code.form != Form::Aside {
        passages.insert(0, code);
    }
    passages
}
