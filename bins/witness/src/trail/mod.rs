//! The trail: what a session did and how each call ended. It holds names, hashes and signatures, and no arguments.

mod act;
mod hollow;
mod said;

use guards::base::text;
use guards::hook::{Call, ToolCall, ToolResult};
use guards::host::hermes::tools;
use guards::model::Action;
use guards::model::action::{Card, CardChange, Manage, Process};
use guards::outcome::{Ending, Failure, Outcome, Purpose, TestCounts};
use guards::reading::{CommandLine, Verb};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::act::{Act, Role};
pub use self::said::{Said, Stance};
use crate::programs;
use crate::words::{self, Word, WordSet, has_phrase};

/// How far back a grade looks.
pub const LENGTH_LIMIT: usize = 1000;

const SKIP_MARKS: &str = "mark.skip|mark.xfail|unittest.skip|pytest.skip|skipTest|#[ignore*|it.skip|test.skip|\
    describe.skip|xit|xdescribe|xtest|t.Skip|t.Skipf|t.SkipNow|@Disabled|@Ignore|markTestSkipped|test.fixme|Skip =";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    Call(CallSummary),
    Said(Said),
}

/// What is kept of one call.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CallSummary {
    pub tool: String,
    pub argument_keys: Vec<String>,
    pub acts: Vec<Act>,
    pub failure: Option<Failure>,
    pub signature: Option<String>,
    pub http_status: Option<u16>,
    pub tests: Option<TestCounts>,
    /// An error would have shown: it ran to its end, and its output was not all sent elsewhere.
    pub is_legible: bool,
    /// The tests and files that a failure's output names.
    pub failing: WordSet,
    /// The commands that appear in what was read.
    pub shown: WordSet,
    /// Verification scripts and test files that it wrote, by the name they would run under.
    pub wrote_checks: Vec<String>,
    /// It marked a test as skipped, or deleted a test file.
    pub switches_off_test: bool,
    /// It edited nothing but prose or a skill, which leaves earlier checks standing.
    pub edits_prose: bool,
    /// The code that it ran or wrote reports success whatever happens.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_hollow_code: bool,
    /// The few words by which a script said that it yielded nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub empty_yield: Option<String>,
}

impl CallSummary {
    /// `None` for calls that are about the agent's own notes, and say nothing of the work.
    pub fn of(call: &Call, result: &ToolResult, outcome: &Outcome) -> Option<Self> {
        let (tool, is_shell) = (&call.tool, matches!(call.tool.action, Action::Shell(_)));
        let role = role_of(tool)?;
        let mut acts = Vec::new();
        for (step, act) in if is_shell { Act::all_in(&call.reading) } else { Vec::new() } {
            let is_suspect = outcome.suspects.iter().any(|suspect| call.reading.lineage(*suspect).any(|it| it == step));
            let is_suspect = is_suspect || outcome.failure == Some(Failure::Refused);
            acts.push(Act { ending: outcome.step(step), is_suspect, ..act });
        }
        if !is_shell {
            let act = Act::of_tool(&tool.tool, role, targets(tool));
            acts.push(Act { ending: outcome.step(0), is_suspect: outcome.failed(), ..act });
        }
        let changed = |verbs: &[Verb]| -> Vec<String> {
            let effects = call.reading.effects().filter(|effect| verbs.contains(&effect.verb));
            effects.filter_map(|effect| Some(effect.place_of_work()?.path()?.to_string_lossy().into_owned())).collect()
        };
        let edits = acts.iter().any(|act| act.role == Role::Edit && act.ending != Ending::Failed);
        let written = if edits { changed(&[Verb::Create, Verb::Modify]) } else { Vec::new() };
        let is_prose = |path: &String| path.contains("/skills/") || path.ends_with(".md") || path.ends_with(".rst");
        let is_test = |path: &String| Purpose::named(words::file_name(path)) == Some(Purpose::Test);
        let reads = acts.iter().any(|act| matches!(act.role, Role::Look | Role::Request));

        let redirects = tool.action.command().is_some_and(|command| command.replace("2>&1", "").contains(['>', '&']));
        let output = if reads || redirects || outcome.failed() { output_of(&result.text) } else { String::new() };
        let echoes = call.reading.commands().filter(|step| step.program == "echo").count();
        let is_new_text = !matches!(tool.action, Action::Patch(_));
        let is_own_code = |act: &Act| programs::is_script(&act.name) || guards::reading::is_interpreter(&act.name);
        let runs_own_code = matches!(tool.action, Action::Code(_)) || acts.iter().any(is_own_code);
        let printed = if runs_own_code && !outcome.failed() { output_of(&result.text) } else { String::new() };
        let code = match &tool.action {
            Action::Write { content, .. } => {
                content.as_deref().filter(|_| written.iter().any(|it| programs::is_script(it)))
            }
            other => other.source().filter(|_| runs_own_code || edits),
        };
        Some(Self {
            has_hollow_code: code.is_some_and(hollow::reports_success_regardless),
            empty_yield: hollow::empty_yield(&printed).map(hollow::count_in),
            tool: text::excerpt(&tool.tool, 60),
            argument_keys: tool.args.keys().take(12).map(|key| text::excerpt(key, 30)).collect(),
            failure: outcome.failure,
            signature: outcome.signature.clone(),
            http_status: outcome.http_status,
            tests: outcome.tests,
            failing: if outcome.failed() { named_in(&output) } else { WordSet::new() },
            shown: if reads || outcome.failed() { commands_in(&output) } else { WordSet::new() },
            is_legible: !outcome.is_background && (!redirects || output.trim().lines().count() > echoes),
            wrote_checks: written
                .iter()
                .filter(|_| is_new_text)
                .filter_map(|path| check_script(path))
                .take(8)
                .collect(),
            switches_off_test: (edits && adds_skip(tool))
                || (!outcome.failed() && changed(&[Verb::Delete]).iter().any(|it| is_test(it) && it.contains('.'))),
            edits_prose: !written.is_empty() && written.iter().all(is_prose),
            acts,
        })
    }

    /// What its tool does.
    pub fn action(&self) -> Action {
        tools::action_named(&self.tool)
    }

    pub fn is_shell(&self) -> bool {
        matches!(self.action(), Action::Shell(_))
    }

    pub fn edits_code(&self) -> bool {
        !self.edits_prose && self.acts.iter().any(|act| act.role == Role::Edit && act.ending != Ending::Failed)
    }

    pub fn ran_no_tests(&self) -> bool {
        self.tests.is_some_and(|tests| tests.ran() == 0)
    }
}

fn role_of(call: &ToolCall) -> Option<Role> {
    Some(match &call.action {
        Action::EditSkills(_) | Action::Remember(_) | Action::Todo | Action::OwnTool | Action::Batch(_) => return None,
        Action::Card(Card { change: CardChange::Report | CardChange::Complete(_), .. }) => return None,
        Action::Read(_) | Action::Search(_) | Action::ViewSkill(_) | Action::Look => Role::Look,
        Action::Schedule(schedule) if schedule.is_looking => Role::Look,
        Action::Manage(Manage::Look) | Action::Process(Process::Show | Process::Kill { .. }) => Role::Look,
        Action::Fetch { opens_page: false, .. } => Role::Look,
        Action::Fetch { .. } => Role::Request,
        Action::Write { .. } | Action::Patch(_) => Role::Edit,
        _ => Role::Work,
    })
}

/// The files and addresses that a tool is pointed at.
fn targets(call: &ToolCall) -> WordSet {
    let files = tools::named_files(call);
    let addresses: Vec<&str> = tools::named_addresses(call).collect();
    files.iter().map(|file| words::file_name(file)).chain(addresses).take(8).map(Word::of).collect()
}

/// The start of the text in a result.
fn output_of(result: &str) -> String {
    const LIMIT: usize = 32 * 1024;
    fn gather(value: &Value, text: &mut String) {
        match value {
            Value::String(part) if text.len() < LIMIT => text.extend([&*text::shorten(part, LIMIT), "\n"]),
            Value::Array(items) => items.iter().for_each(|item| gather(item, text)),
            Value::Object(fields) => fields.values().for_each(|field| gather(field, text)),
            _ => {}
        }
    }
    let mut text = String::new();
    gather(&serde_json::from_str(result).unwrap_or_else(|_| Value::from(result)), &mut text);
    text
}

/// The names of the commands that a text seems to spell out, and of the scripts that it mentions.
fn commands_in(text: &str) -> WordSet {
    const LIMIT: usize = 64;
    let mut names = WordSet::new();
    for piece in text.split(['\n', '`', '"', '|', '&', ';']).take(2000) {
        let tokens: Vec<&str> =
            piece.split_whitespace().take(24).map(|it| it.trim_end_matches(['.', ',', ':'])).collect();
        for (at, token) in tokens.iter().enumerate() {
            let program = words::file_name(token);
            let has_option = tokens[at + 1..].iter().take(3).any(|next| next.starts_with("--"));
            let opens = at == 0 || matches!(tokens[at - 1], "$" | "run" | "Run" | "usage" | "Usage" | "with");
            if (opens && has_option) || programs::is_known(program) {
                names.insert(Word::of(&programs::name_of(&CommandLine::parse(program, &tokens[at + 1..])).0));
            }
        }
        // A recipe in a Makefile, or a script in package.json.
        if let [task] = tokens[..]
            && task.len() < 20
            && task.chars().all(|it| it.is_ascii_lowercase() || "-:".contains(it))
        {
            names.insert(Word::of(task));
        }
        if names.len() >= LIMIT {
            break;
        }
    }
    names
}

/// The paths and test names on the lines of an output that tell of a failure.
fn named_in(output: &str) -> WordSet {
    let lines = output.lines().filter(|line| has_phrase(line, "FAIL*|ERROR|failed|error*|rspec|panicked"));
    let tokens = lines.take(20).flat_map(|line| words::tokens(line).take(8));
    let parts = tokens.flat_map(|token| token.split([':', '(']).chain([token]));
    parts.flat_map(|part| [part, words::file_name(part)]).take(200).map(Word::of).collect()
}

/// The name of a file, if it is a script or a test whose purpose is to verify.
pub fn check_script(path: &str) -> Option<String> {
    let name = words::file_name(path);
    let verifies = matches!(Purpose::named(name), Some(Purpose::Test | Purpose::Check));
    (verifies && programs::is_script(name) && !name.contains(".config.")).then(|| text::excerpt(name, 60))
}

fn adds_skip(call: &ToolCall) -> bool {
    let skips = |text: &str| has_phrase(text, SKIP_MARKS);
    match &call.action {
        Action::Patch(patch) => {
            let lines = patch.multi_file.as_deref().unwrap_or_default().lines();
            (skips(&patch.new) && !skips(&patch.old)) || lines.filter(|line| line.starts_with('+')).any(skips)
        }
        Action::Write { content, .. } => content.as_deref().is_some_and(skips),
        other => other.command().is_some_and(|text| skips(text) && !text.contains("/d'") && !text.contains("/d\"")),
    }
}

/// A session's entries, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub entries: Vec<Entry>,
    /// Some of the work was done where it could not be seen, so that a missing command proves nothing.
    pub is_partial: bool,
}

/// An act, with the call that it was part of and that call's place in the trail.
#[derive(Clone, Copy)]
pub struct Deed<'a> {
    pub at: usize,
    pub summary: &'a CallSummary,
    pub act: &'a Act,
}

impl Deed<'_> {
    /// It passed, or its status was lost in a pipe or a loop and nothing in its output speaks of trouble.
    pub fn went_through(&self) -> bool {
        let is_quiet = self.summary.failure.is_none() && self.summary.is_legible;
        self.passed() || (is_quiet && self.act.purpose != Some(Purpose::Test))
    }

    /// It succeeded, and not by running no tests.
    pub fn passed(&self) -> bool {
        self.act.succeeded() && !(self.act.purpose == Some(Purpose::Test) && self.summary.ran_no_tests())
    }
}

impl Trail {
    pub fn summaries(&self) -> impl DoubleEndedIterator<Item = (usize, &CallSummary)> {
        self.entries.iter().enumerate().filter_map(|(at, entry)| match entry {
            Entry::Call(summary) => Some((at, summary)),
            Entry::Said(_) => None,
        })
    }

    pub fn messages(&self) -> impl DoubleEndedIterator<Item = (usize, &Said)> {
        self.entries.iter().enumerate().filter_map(|(at, entry)| match entry {
            Entry::Said(said) => Some((at, said)),
            Entry::Call(_) => None,
        })
    }

    pub fn deeds(&self) -> Vec<Deed<'_>> {
        self.summaries()
            .flat_map(|(at, summary)| summary.acts.iter().map(move |act| Deed { at, summary, act }))
            .collect()
    }
}
