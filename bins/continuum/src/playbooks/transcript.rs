//! A past session with its calls read again. It holds files' texts and results, so it lives in memory only.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text;
use guards::base::words::Words;
use guards::hook::{Call, ToolResult};
use guards::host::hermes::user_home;
use guards::model::{Action, Report};
use guards::outcome::Outcome;
use guards::reading::{Cargo, Effect, Language, Place, Step, Target, Verb, paths};
use serde_json::Value;

use super::Body;
use super::desk::{Desk, Supposed};
use super::records::{Entry, Exchange, Records};
use crate::core::Core;
use crate::policy::outside;
use crate::trace::Trace;

/// The characters of a result that are kept.
const RESULT_LIMIT: usize = 200_000;
/// The programs by which a command spells out a file's text.
pub const WRITERS: Words<'_> = Words("cat tee echo printf");

pub struct PastCall {
    pub call: Call,
    pub trace: Trace,
    pub is_whole: bool,
    /// The spine has it, and so also has the calls of any subagent that it started.
    pub is_traced: bool,
    /// Hermes refused it, or code made it as part of its own call.
    pub is_no_step: bool,
    /// Its result holds what a server sent, here or elsewhere, or what was saved from that.
    pub is_fetched: bool,
    pub began: Time,
    /// An index among the exchanges.
    pub turn: usize,
    /// The texts in its result. Empty without Hermes' history.
    pub result: String,
    /// The files that it wrote by spelling out their text, or a change to such a text.
    pub spelled: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    pub calls: Vec<PastCall>,
    /// The files whose whole text the agent spelled out, with their final form where that can be worked out.
    pub written: BTreeMap<PathBuf, Option<String>>,
    pub has_history: bool,
    /// Why Hermes' history could not be read.
    pub fault: Option<String>,
    pub platform: String,
}

/// Whether an effect is one that planted instructions would be after.
pub(super) fn acts_on_the_world(step: &Step, effect: &Effect) -> bool {
    let runs_download = effect.verb == Verb::Run && effect.carries.iter().any(|it| matches!(it, Cargo::Download(_)));
    (outside::changes_elsewhere(effect) && !outside::is_for_owner(step, &effect.target))
        || effect.verb == Verb::Persist
        || runs_download
}

fn gather_texts(value: &Value, texts: &mut String) {
    match value {
        Value::String(text) => texts.extend([text, "\n"]),
        Value::Number(number) => texts.extend([&*number.to_string(), "\n"]),
        Value::Array(items) => items.iter().for_each(|item| gather_texts(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| gather_texts(field, texts)),
        Value::Null | Value::Bool(_) => {}
    }
}

fn texts_in(call: &Call, result: &ToolResult) -> String {
    let mut texts = String::new();
    match (call.tool.output(result).report, serde_json::Deserializer::from_str(&result.text).into_iter().next()) {
        (Report::Command(report), _) => texts = report.printed,
        (_, Some(Ok(value @ (Value::Object(_) | Value::Array(_))))) => gather_texts(&value, &mut texts),
        _ => texts.clone_from(&result.text),
    }
    text::shorten(&texts, RESULT_LIMIT).into_owned()
}

impl PastCall {
    pub fn action(&self) -> &Action {
        &self.call.tool.action
    }

    pub fn directory(&self) -> &Path {
        Path::new(&self.trace.directory)
    }

    pub fn succeeded(&self) -> bool {
        self.trace.error.is_none()
    }

    pub fn is_from_outside(&self) -> bool {
        self.trace.source.is_some()
    }

    /// The paths on which it has an effect of this kind.
    pub fn paths(&self, is_wanted: impl Fn(Verb) -> bool) -> Vec<&Path> {
        let mut paths = Vec::new();
        for effect in self.call.reading.effects().filter(|effect| is_wanted(effect.verb)) {
            let path = effect.place_of_work().and_then(Place::path);
            paths.extend(path.filter(|path| !path.starts_with("/dev") && !paths.contains(path)));
        }
        paths
    }

    /// The addresses that it fetches.
    pub fn addresses(&self) -> impl Iterator<Item = &Target> {
        let fetches = self.call.reading.effects().filter(|effect| effect.verb == Verb::Fetch);
        fetches.map(|effect| &effect.target).filter(|target| matches!(target, Target::Url(_)))
    }

    /// Whether it provably or probably leaves everything as it is.
    pub fn changes_nothing(&self) -> bool {
        let changes = |effect: &Effect| match effect.place_of_work() {
            Some(place) => effect.verb.writes() && !place.path().is_some_and(|path| path.starts_with("/dev")),
            None => !matches!(effect.verb, Verb::List | Verb::Read | Verb::Fetch) && !effect.manner.is_query,
        };
        !self.call.reading.effects().any(changes)
    }
}

/// Reads a session's calls in their order, following its folder and the files that it writes.
struct Rereading {
    desk: Desk,
    blind_desk: Desk,
    start: PathBuf,
    directory: PathBuf,
    has_seen_outside: bool,
    /// The files that hold what was fetched.
    downloads: Vec<PathBuf>,
    /// The calls that code makes come without an id.
    runs_code: bool,
    transcript: Transcript,
}

impl Rereading {
    /// Hermes' file tools follow the terminal's folder on some versions and surfaces only.
    fn directory_of(&self, entry: &Entry) -> PathBuf {
        let recorded = entry.trace.as_ref().map(|trace| PathBuf::from(&trace.directory));
        let directory = recorded.filter(|it| it.is_absolute()).unwrap_or_else(|| self.directory.clone());
        let home = self.desk.hook.world.home();
        match &entry.tool.action {
            Action::Read(Some(path)) | Action::Write { path: Some(path), .. } => {
                let is_in = |folder: &Path| paths::absolute(path, folder, home).exists();
                if !is_in(&directory) && is_in(&self.start) { self.start.clone() } else { directory }
            }
            _ => directory,
        }
    }

    /// The scripts that a call names, as they were then. The disk may have another text by now, or none.
    fn scripts_named_by(&self, entry: &Entry) -> Vec<Supposed> {
        let source = entry.tool.action.source().unwrap_or_default();
        let is_named = |path: &Path| path.file_name().is_some_and(|name| source.contains(&*name.to_string_lossy()));
        let named = self.transcript.written.iter().filter(|(path, _)| is_named(path));
        named.filter_map(|(path, text)| Some((path.clone(), text.clone()?))).collect()
    }

    fn follow_texts(&mut self, entry: &Entry, directory: &Path) -> Vec<PathBuf> {
        let mut spelled = Vec::new();
        let call = self.blind_desk.read(&entry.tool, directory, &[]);
        for (step, effect) in
            call.reading.step_effects().filter(|(_, it)| matches!(it.verb, Verb::Create | Verb::Modify))
        {
            let Some(Place::Exact(named)) = effect.place() else { continue };
            let path = self.desk.hook.world.resolve(named, true);
            if spelled.contains(&path) || path.starts_with("/dev") {
                continue;
            }
            let before = self.transcript.written.get(&path);
            let after = self.blind_desk.text_after(&entry.tool, directory, named, before.and_then(Option::as_deref));
            let is_spelled_out = after.is_some() && (step.language == Language::Tool || WRITERS.has(&step.program));
            if is_spelled_out || before.is_some() || matches!(entry.tool.action, Action::Write { .. }) {
                self.transcript.written.insert(path.clone(), after.filter(|_| entry.is_whole));
                spelled.push(path);
            }
        }
        spelled
    }

    fn add(&mut self, entry: Entry) {
        let directory = self.directory_of(&entry);
        let call = self.desk.read(&entry.tool, &directory, &self.scripts_named_by(&entry));
        let mut trace = match (&entry.trace, &entry.result) {
            (Some(trace), _) => trace.clone(),
            (None, Some(result)) => {
                let outcome = Outcome::of(&call, result);
                // History does not say whether a call ran. One that a guard stopped failed without an exit code.
                if outcome.failed() && outcome.exit_code.is_none() {
                    return;
                }
                Trace::of(&call, result, &outcome, &self.desk.hook.world)
            }
            (None, None) => return,
        };
        trace.directory = directory.display().to_string();
        trace.is_swayed |=
            self.has_seen_outside && call.reading.step_effects().any(|(step, effect)| acts_on_the_world(step, effect));
        self.has_seen_outside |= trace.source.is_some();
        let is_refused =
            entry.result.as_ref().is_some_and(|it| matches!(call.tool.output(it).report, Report::Refused(_)));
        let is_no_step = is_refused || (self.runs_code && trace.call_id.is_empty() && entry.result.is_none());
        // A command that fails in the end has often written its script by then.
        let may_have_written = match entry.tool.action {
            Action::Shell(_) => !is_refused && !trace.writes.is_empty(),
            Action::Write { .. } | Action::Patch(_) => trace.error.is_none(),
            _ => false,
        };
        let spelled = if may_have_written { self.follow_texts(&entry, &directory) } else { Vec::new() };
        if let (Action::Shell(_), Some(end)) = (&entry.tool.action, call.reading.final_directories.first()) {
            self.directory.clone_from(end);
        }
        let result = entry.result.map(|result| texts_in(&call, &result)).unwrap_or_default();
        let (is_whole, is_traced, began, turn) = (entry.is_whole, entry.trace.is_some(), entry.at, entry.turn);
        let mut past =
            PastCall { call, trace, is_whole, is_traced, is_no_step, is_fetched: false, began, turn, result, spelled };
        let reads_a_download =
            past.paths(|verb| verb == Verb::Read).iter().any(|path| self.downloads.iter().any(|it| it == path));
        past.is_fetched = past.is_from_outside() || past.addresses().next().is_some() || reads_a_download;
        if past.is_fetched {
            self.downloads.extend(past.paths(Verb::writes).into_iter().map(Path::to_owned));
        }
        self.transcript.calls.push(past);
    }
}

impl Transcript {
    pub fn of(core: &Core, session: &str) -> Result<Self> {
        Ok(Self::from_records(core, Records::of(core, session)?))
    }

    /// What is left of a session once only its playbook has it.
    pub fn of_playbook(core: &Core, body: &Body, at: Time) -> Self {
        let mut records = Records { exchanges: vec![Exchange::default()], ..Records::default() };
        for step in &body.procedure {
            let (tool, fingerprint) = (step.tool.clone(), text::fingerprint([&*step.tool, &step.what]));
            let trace = Trace { tool, fingerprint, directory: body.directory.clone(), ..Trace::default() };
            records.entries.push(Entry::from_summary(&step.what, trace, at));
        }
        Self::from_records(core, records)
    }

    fn from_records(core: &Core, records: Records) -> Self {
        let Records { exchanges, entries, has_history, fault, platform, start } = records;
        let traced = entries.iter().find_map(|entry| Some(PathBuf::from(&entry.trace.as_ref()?.directory)));
        let start = traced.filter(|it| it.is_absolute()).or(start).unwrap_or_else(user_home);
        let has_id = |entry: &Entry| entry.trace.as_ref().is_some_and(|trace| !trace.call_id.is_empty());
        let has_code = |entry: &Entry| matches!(entry.tool.action, Action::Code(_)) && has_id(entry);
        let mut rereading = Rereading {
            desk: Desk::new(core),
            blind_desk: Desk::without_disk(core),
            directory: start.clone(),
            start,
            has_seen_outside: false,
            downloads: Vec::new(),
            runs_code: entries.iter().any(has_code),
            transcript: Self { exchanges, has_history, fault, platform, ..Self::default() },
        };
        for entry in entries {
            rereading.add(entry);
        }
        rereading.transcript
    }

    /// Keeps the work that some of the owner's messages led to. They count from 1.
    pub fn narrow_to(&mut self, turns: &RangeInclusive<usize>) -> Result<()> {
        if !self.has_history {
            return Err(problem(
                "Hermes' history lacks this session, so its turns are not known",
                "Leave out --turns.",
            ));
        }
        self.calls.retain(|past| turns.contains(&(past.turn + 1)));
        for (index, exchange) in self.exchanges.iter_mut().enumerate() {
            if !turns.contains(&(index + 1)) {
                *exchange = Exchange::default();
            }
        }
        if self.calls.is_empty() {
            let message = format!("no call ran in those turns; the session has {}", self.exchanges.len());
            return Err(problem(message, "A preview without --turns lists them."));
        }
        Ok(())
    }

    /// All that the owner wrote.
    pub fn words(&self) -> String {
        self.exchanges.iter().map(|exchange| &*exchange.words).collect::<Vec<_>>().join("\n")
    }
}
