//! The two records of a session, put side by side: the spine says what ran, and Hermes' history with which words.

use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::hook::{ToolCall, ToolResult};
use guards::host::hermes::history::{Database, EntryKind, PastSession};
use guards::host::hermes::{tools, turns};
use guards::journal::Journal;
use guards::model::{Action, Author};

use crate::core::Core;
use crate::spine::{self, EventType, Filter};
use crate::trace::{self, Trace};

/// One message of the owner's, or a cron job's prompt, with the agent's last word on it.
#[derive(Clone, Debug, Default)]
pub struct Exchange {
    pub words: String,
    pub reply: String,
}

/// A call, as far as the records have it.
pub struct Entry {
    pub tool: ToolCall,
    /// Its arguments are all there.
    pub is_whole: bool,
    pub result: Option<ToolResult>,
    pub trace: Option<Trace>,
    pub at: Time,
    /// An index among the exchanges.
    pub turn: usize,
}

#[derive(Default)]
pub struct Records {
    pub exchanges: Vec<Exchange>,
    pub entries: Vec<Entry>,
    pub has_history: bool,
    pub fault: Option<String>,
    /// `cli`, `cron` or a chat platform.
    pub platform: String,
    pub start: Option<PathBuf>,
}

impl Entry {
    /// A call of which only the spine's line is left.
    pub fn from_summary(summary: &str, trace: Trace, at: Time) -> Self {
        let [likeliest, other] = tools::summarised_as(&trace.tool, summary);
        let is_right = |tool: &ToolCall| trace::fingerprint(tool) == trace.fingerprint;
        let is_cut = summary.contains('…');
        let tool = if is_right(&likeliest) || is_cut { likeliest } else { other };
        let is_plain = matches!(tool.action, Action::Shell(_) | Action::Read(_)) && !is_cut && !summary.contains("\\n");
        Self { is_whole: is_plain || is_right(&tool), tool, result: None, trace: Some(trace), at, turn: 0 }
    }
}

/// The session and its subagents' sessions, if Hermes still has them.
fn history(core: &Core, session: &str) -> Result<(Option<PastSession>, Vec<PastSession>)> {
    let (mut own, mut children) = (None, Vec::new());
    if core.profile.history_path().is_file() {
        let database = Database::open(&core.profile)?;
        for heading in database.headings(Time(0))? {
            if heading.id == session {
                own = Some(database.session(heading)?);
            } else if heading.parent.as_deref() == Some(session) {
                children.push(database.session(heading)?);
            }
        }
    }
    Ok((own, children))
}

impl Records {
    pub fn of(core: &Core, session: &str) -> Result<Self> {
        let history = history(core, session);
        let fault = history.as_ref().err().map(ToString::to_string);
        let (own, children) = history.unwrap_or_default();
        let job = turns::job_of(session).and_then(|job| turns::job(&core.profile, job));
        let prompt = job.as_ref().map_or("", |job| &job.prompt);
        let mut records = own.map(|own| Self::of_history(own, prompt)).unwrap_or_default();
        if !records.has_history {
            let journal = Journal::open_existing(&core.profile.journal_path())?;
            let words = journal.map(|journal| journal.last_words(session)).transpose()?.unwrap_or_default();
            records.exchanges = vec![Exchange { words: words.concat() + prompt, reply: String::new() }];
        }
        records.fault = fault;
        records.start = records.start.or(job.and_then(|job| job.workdir));
        let delegated = children.into_iter().flat_map(|child| Self::of_history(child, "").entries).collect();
        records.add_traces(core, session, delegated)?;
        let surplus = records.entries.len().saturating_sub(core.settings.hephaestus_max_trace_events as usize);
        records.entries.drain(..surplus);
        Ok(records)
    }

    fn of_history(session: PastSession, prompt: &str) -> Self {
        let (platform, start) = (session.heading.source, session.heading.cwd);
        let mut records = Self { has_history: true, platform, start, ..Self::default() };
        let mut is_review = false;
        for entry in session.entries {
            match entry.kind {
                EntryKind::Turn(turn) => {
                    is_review = turn.author == Author::Review;
                    let words = match turn.author {
                        Author::Cron => prompt.to_owned(),
                        Author::Person | Author::Skill | Author::Dispatcher => turn.own_words,
                        Author::Agent | Author::Review | Author::Hermes => continue,
                    };
                    records.exchanges.push(Exchange { words, reply: String::new() });
                }
                _ if is_review => {}
                EntryKind::Reply(reply) => {
                    if let Some(exchange) = records.exchanges.last_mut() {
                        exchange.reply = reply;
                    }
                }
                EntryKind::Call(tool, result) => {
                    let (turn, id) = (records.exchanges.len().saturating_sub(1), tool.id.clone());
                    let inner = if let Action::Batch(batch) = &tool.action { batch.calls.clone() } else { vec![tool] };
                    for tool in inner {
                        let (tool, result) = (tool.with_id(id.clone()), result.clone());
                        records.entries.push(Entry { tool, is_whole: true, result, trace: None, at: entry.at, turn });
                    }
                }
            }
        }
        records
    }

    /// Gives each call its trace. One that only the spine or a subagent's history has goes in after the call before it.
    fn add_traces(&mut self, core: &Core, session: &str, mut delegated: Vec<Entry>) -> Result<()> {
        let filter = Filter::of([EventType::CallRan]).in_session(session);
        let mut next = 0;
        for event in spine::select(core.store()?, &filter, core.settings.hephaestus_max_trace_events)?.into_iter().rev()
        {
            let trace: Trace = serde_json::from_value(event.details)?;
            if trace.tool.is_empty() {
                continue;
            }
            let began = Time(event.at.0.saturating_sub_unsigned(trace.duration_ms));
            let is_it = |entry: &Entry| {
                let is_same_tool = entry.tool.tool.eq_ignore_ascii_case(&trace.tool);
                entry.trace.is_none() && !trace.call_id.is_empty() && entry.tool.id == trace.call_id && is_same_tool
            };
            if let Some(index) = self.entries.iter().position(is_it) {
                (self.entries[index].trace, self.entries[index].at) = (Some(trace), began);
                next = next.max(index + 1);
                continue;
            }
            let mut entry = match delegated.iter().position(is_it) {
                Some(index) => Entry { trace: Some(trace), at: began, ..delegated.remove(index) },
                None => Entry::from_summary(event.summary.split_once(": ").map_or("", |(_, what)| what), trace, began),
            };
            let latest = self.exchanges.len().saturating_sub(1);
            entry.turn = self.entries.get(next).map_or(latest, |following| following.turn);
            self.entries.insert(next, entry);
            next += 1;
        }
        Ok(())
    }
}
