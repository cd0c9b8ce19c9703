//! A `hermes sessions export` file: one session on each line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::rows::{self, Message};
use super::{EntryKind, Heading, PastSession};
use crate::base::files;
use crate::base::problem::problem;

/// The longest line, and so the largest session, that is read.
const LINE_LIMIT: u64 = 256 << 20;
const HINT: &str = "Write the file again with `hermes sessions export FILE`, and leave it as UTF-8.";

#[derive(Deserialize)]
struct Line {
    id: Option<String>,
    source: Option<String>,
    #[serde(default)]
    user_id: Value,
    parent_session_id: Option<String>,
    title: Option<String>,
    cwd: Option<PathBuf>,
    #[serde(default)]
    started_at: Value,
    messages: Vec<Message>,
}

pub struct Export {
    path: PathBuf,
    /// `None` once the file has ended or failed.
    reader: Option<BufReader<File>>,
    line: usize,
    pub position: u64,
    pub warning: Option<String>,
}

impl Export {
    /// Also gives the file's length.
    pub fn open(path: &Path) -> Result<(Self, u64)> {
        let file = files::open_regular(path).map_err(|error| {
            problem(format!("cannot read {}: {error}", path.display()), "Name a file from `hermes sessions export`.")
        })?;
        let length = file.metadata()?.len();
        let reader = Some(BufReader::with_capacity(1 << 16, file));
        Ok((Self { path: path.to_owned(), reader, line: 0, position: 0, warning: None }, length))
    }

    fn read(&mut self) -> Result<Option<PastSession>> {
        let mut bytes = Vec::new();
        while let Some(reader) = &mut self.reader {
            bytes.clear();
            let length = reader.take(LINE_LIMIT + 1).read_until(b'\n', &mut bytes);
            let length = length.with_context(|| format!("cannot read {}", self.path.display()))? as u64;
            (self.line, self.position) = (self.line + 1, self.position + length);
            let json = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii();
            if length == 0 {
                break;
            } else if json.is_empty() {
                continue;
            }
            let place = format!("{}, line {}", self.path.display(), self.line);
            let fault = match serde_json::from_slice(json) {
                _ if length > LINE_LIMIT => "the session is over the limit of 256 MiB".to_owned(),
                Ok(line) => return Ok(Some(self.session(line))),
                Err(_) if json.starts_with(b"\xff\xfe") || json.starts_with(b"\xfe\xff") => "the file is UTF-16".into(),
                Err(error) if error.is_eof() && reader.fill_buf()?.trim_ascii().is_empty() => {
                    self.warning = Some(format!("{place}: the last line is cut short, so its session was left out"));
                    break;
                }
                Err(error) if error.is_eof() => "the line is cut short; each session must be on one line".to_owned(),
                // The error's own text can quote the session.
                Err(error) if error.is_data() => "this is not a session with a list of `messages`".to_owned(),
                Err(error) => format!("this is not JSON (column {})", error.column()),
            };
            return Err(problem(format!("{place}: {fault}"), HINT));
        }
        Ok(None)
    }

    fn session(&self, line: Line) -> PastSession {
        let heading = Heading {
            id: line.id.unwrap_or_else(|| format!("line-{}", self.line)),
            source: line.source.unwrap_or_default(),
            sender: line.user_id.as_str().unwrap_or_default().to_owned(),
            parent: line.parent_session_id,
            title: line.title,
            cwd: line.cwd.filter(|cwd| cwd.is_absolute()),
            started_at: rows::time(line.started_at.as_f64().unwrap_or_default()),
            call_count: 0,
        };
        let mut session = rows::assemble(heading, line.messages);
        session.heading.call_count = session.entries.iter().filter(|it| matches!(it.kind, EntryKind::Call(..))).count();
        session
    }
}

impl Iterator for Export {
    type Item = Result<PastSession>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.reader = None;
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SESSION: &str = r#"{"id": "s", "source": "cli", "messages": [{"role": "user", "content": "hé"}, {"role": "assistant", "content": null, "tool_calls": [{"id": "c", "function": {"name": "terminal", "arguments": "{\"command\": \"ls\"}"}}]}, {"role": "tool", "tool_call_id": "c", "content": "done"}]}"#;

    fn read(bytes: &[u8]) -> (Result<Vec<PastSession>>, Option<String>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let (mut export, _) = Export::open(file.path()).unwrap();
        (export.by_ref().collect(), export.warning)
    }

    #[test]
    fn calls_are_paired_with_results_however_the_file_was_saved() {
        let sessions = read(format!("\u{feff}{SESSION}\r\n\r\n{SESSION}").as_bytes()).0.unwrap();
        let (_, call, result) = sessions[1].calls().next().unwrap();
        assert_eq!((sessions.len(), call.text("command"), &*result.unwrap().text), (2, Some("ls"), "done"));
        let error = read(format!("{SESSION}\nnonsense\n{SESSION}").as_bytes()).0.unwrap_err();
        assert!(error.to_string().contains("line 2: this is not JSON"), "{error}");
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(100))]
        #[test]
        fn a_cut_last_line_costs_only_its_own_session(cut in 1..SESSION.len()) {
            let (sessions, warning) = read(&[SESSION.as_bytes(), b"\n", &SESSION.as_bytes()[..cut]].concat());
            prop_assert_eq!(sessions.unwrap().len(), 1);
            prop_assert!(warning.is_some());
        }
    }
}
