//! Printing: text, tables and JSON. Colour appears only on a terminal, and a closed pipe is no error.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use comfy_table::{ContentArrangement, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Caller;
use crate::base::clock::Time;
use crate::base::text;
use crate::hook::{Lineup, queue};
use crate::host::hermes::{Profile, user_home};
use crate::journal::Journal;
use crate::journal::requests::{self, Request};
use crate::model::{Program, chat};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// One run of a subcommand: for which profile, by whom, and in which format.
pub struct Invocation {
    pub lineup: Lineup,
    pub profile: Profile,
    pub caller: Caller,
    pub json: bool,
    /// A bridge is calling that can put a message into a chat.
    pub can_wake: bool,
    pub now: Time,
}

impl Invocation {
    pub fn program(&self) -> Program {
        self.lineup.program()
    }

    /// Prints `value` under `--json`, and otherwise the text. Other people's words go into it through `text::one_line`.
    pub fn show<T: Serialize + ?Sized>(&self, value: &T, render: impl FnOnce() -> String) -> Result<ExitCode> {
        say(&if self.json { serde_json::to_string_pretty(value)? } else { render() });
        Ok(ExitCode::SUCCESS)
    }

    /// A command of this program as the caller would type it: `promise allow Q7` or `/promise allow Q7`.
    pub fn spell(&self, words: &str) -> String {
        format!("{} {words}", self.command())
    }

    /// The same without any words.
    pub fn command(&self) -> String {
        if self.caller.is_slash() {
            self.program().slash_command()
        } else {
            format!("{}{}", self.program(), self.profile.flag())
        }
    }

    /// The requests that wait. Unless the agent asks, the first `shown` of them count as seen by the owner.
    pub fn waiting(&self, shown: usize) -> Result<Vec<Request>> {
        let Some(journal) = Journal::open_existing(&self.profile.journal_path())? else { return Ok(Vec::new()) };
        let waiting = queue::waiting(&journal, &self.profile)?;
        if self.caller != Caller::Agent {
            requests::mark_listed(&journal, &waiting[..waiting.len().min(shown)])?;
        }
        Ok(waiting)
    }
}

static IS_FOR_CHAT: AtomicBool = AtomicBool::new(false);

/// From now on, whatever this process prints is made fit for a chat.
pub fn speak_to_chat() {
    IS_FOR_CHAT.store(true, Ordering::Relaxed);
}

pub fn is_for_chat() -> bool {
    IS_FOR_CHAT.load(Ordering::Relaxed)
}

fn write_line(mut stream: impl Write, text: &str) {
    let _ = if is_for_chat() {
        writeln!(stream, "{}", chat::inert(&anstream::adapter::strip_str(text).to_string()))
    } else {
        writeln!(stream, "{text}")
    };
}

/// Prints a line, or nothing for empty text.
pub fn say(text: &str) {
    if !text.is_empty() {
        write_line(anstream::stdout(), text.trim_end_matches('\n'));
    }
}

/// Prints a line on stderr.
pub fn complain(text: &str) {
    write_line(anstream::stderr(), text);
}

/// Asks at the terminal. Only a plain yes agrees.
pub fn agrees(question: &str) -> Result<bool> {
    complain(&format!("{question} [y/N]"));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_ascii_lowercase().as_str(), "y" | "yes"))
}

/// Text in a style, which [`say`] strips where colour is not wanted.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", text::one_line(text))
}

/// A path for people: on one line, with `~` for the home folder.
pub fn show_path(path: &Path) -> String {
    text::one_line(&crate::reading::paths::abbreviate(path, &user_home())).into_owned()
}

/// A progress bar on stderr, drawn only on a terminal.
pub fn progress(length: u64, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    ProgressBar::new(length).with_message(message).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A table in the toolkit's one style. Every cell is escaped.
pub struct Table(comfy_table::Table);

impl Table {
    pub fn new(headers: &[&str]) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(headers.iter().map(|header| header.to_uppercase()));
        table.column_iter_mut().for_each(|column| {
            column.set_padding((0, 2));
        });
        if let Some((width, _)) = terminal_size::terminal_size().filter(|_| std::io::stdout().is_terminal()) {
            table.set_width(width.0).set_content_arrangement(ContentArrangement::Dynamic);
        }
        Self(table)
    }

    pub fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.0.add_row(cells.into_iter().map(|cell| text::one_line(cell.as_ref()).into_owned()));
    }

    /// A whole table as text.
    pub fn of<S: AsRef<str>, const N: usize>(headers: [&str; N], rows: impl IntoIterator<Item = [S; N]>) -> String {
        let mut table = Self::new(&headers);
        rows.into_iter().for_each(|cells| table.row(cells));
        table.render()
    }

    /// A chat has no columns, so there each row is one line, and only its numbers need their headings.
    pub fn render(&self) -> String {
        if !is_for_chat() {
            return self.0.trim_fmt();
        }
        let cells = |row: &comfy_table::Row| row.cell_iter().map(comfy_table::Cell::content).collect::<Vec<_>>();
        let headings = self.0.header().map(cells).unwrap_or_default();
        let line = |row| {
            let filled = cells(row).into_iter().zip(&headings).filter(|(cell, _)| !cell.is_empty() && cell != "-");
            let named = |(cell, heading): (String, &String)| {
                let is_count = cell.bytes().all(|byte| byte.is_ascii_digit());
                if is_count { format!("{} {cell}", heading.to_lowercase()) } else { cell }
            };
            filled.map(named).collect::<Vec<_>>().join(" · ")
        };
        self.0.row_iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
