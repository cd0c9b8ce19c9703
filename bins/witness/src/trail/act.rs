//! One command or tool call, reduced to its name and hashes of its arguments.

use guards::base::words::Words;
use guards::base::{secrets, text};
use guards::outcome::{self, Ending, Purpose};
use guards::reading::{CommandLine, Language, Reading, Step, Verb, Wording};
use serde::{Deserialize, Serialize};

use crate::programs;
use crate::words::{self, Word, WordSet};

/// The most acts kept for one call, and words for one act.
const LIMIT: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Act {
    /// "git push", "pytest", "verify.sh", or a tool's name.
    pub name: String,
    /// Options, and what it was started through, such as `sudo`.
    pub options: WordSet,
    pub operands: WordSet,
    pub purpose: Option<Purpose>,
    pub role: Role,
    pub ending: Ending,
    /// The call failed, and this may be why.
    pub is_suspect: bool,
    /// A script or a recipe ran it.
    pub is_inner: bool,
    /// It was told to leave tests out.
    pub leaves_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It only shows things.
    Look,
    /// It writes a file's text.
    Edit,
    /// It asks a web server.
    Request,
    Work,
}

impl Act {
    pub fn of_tool(tool: &str, role: Role, operands: WordSet) -> Self {
        Self {
            name: text::excerpt(tool, 60),
            options: WordSet::new(),
            operands,
            purpose: None,
            role,
            ending: Ending::Unknown,
            is_suspect: false,
            is_inner: false,
            leaves_out: false,
        }
    }

    /// The commands of a reading, each with the index of its step.
    pub fn all_in(reading: &Reading) -> Vec<(usize, Self)> {
        let steps = &reading.steps;
        let mut is_wrapper = vec![false; steps.len()];
        for step in steps.iter().filter(|step| step.language == Language::Shell) {
            // How another machine is reached is a lesson of its own.
            let only_wraps = |outer: &Step| outer.machine == step.machine && wraps(outer, step);
            if let Some(parent) = step.parent.filter(|parent| only_wraps(&steps[*parent])) {
                is_wrapper[parent] = true;
            }
        }
        let is_command = |index: &usize| {
            let step = &steps[*index];
            let is_idle = outcome::is_filler(step) && !writes(step);
            !matches!(step.language, Language::Tool | Language::Python) && !is_wrapper[*index] && !is_idle
        };
        let with_context = |index: usize| {
            let mut act = Self::of_step(&steps[index]);
            for outer in reading.lineage(index).skip(1).filter(|outer| steps[*outer].language != Language::Tool) {
                act.is_inner |= !is_wrapper[outer];
                if !Words("timeout time nice nohup env bash sh").has(&steps[outer].program) {
                    act.options.insert(Word::of(&steps[outer].program));
                }
            }
            (index, act)
        };
        let (mut acts, inner): (Vec<_>, Vec<_>) =
            (0..steps.len()).filter(is_command).take(10 * LIMIT).map(with_context).partition(|(_, act)| !act.is_inner);
        acts.extend(inner);
        acts.truncate(LIMIT);
        acts.sort_by_key(|(index, _)| *index);
        acts
    }

    fn of_step(step: &Step) -> Self {
        let spoken = step.line().innermost();
        let (name, taken) = programs::name_of(&spoken);
        let role = match step.program.as_str() {
            "sed" | "perl" | "cat" | "tee" | "echo" | "printf" | "yq" if writes(step) => Role::Edit,
            "curl" | "wget" | "http" | "https" | "xh" => Role::Request,
            _ if outcome::only_looks(step) => Role::Look,
            _ => Role::Work,
        };
        let line = spoken.spelled_without(&taken);
        let line = secrets::redact(first_words(line.marked(), LIMIT * 300));
        let known =
            words::tokens(&line).filter(|token| Wording::new(token).is_known() && !Words(". ./... 2>&1").has(token));
        let (options, operands): (Vec<_>, Vec<_>) = known.take(LIMIT).partition(|token| token.starts_with('-'));
        let mut act = Self::of_tool(&name, role, operands.into_iter().map(Word::of).collect());
        act.options.extend(options.into_iter().map(Word::of));
        if spoken.program() != step.program && !Words("bash sh").has(&step.program) {
            act.options.insert(Word::of(&step.program));
        }
        act.purpose = Purpose::of(step);
        act.leaves_out = leaves_tests_out(&spoken);
        act
    }

    pub fn program(&self) -> &str {
        self.name.split(' ').next().unwrap_or_default()
    }

    pub fn words(&self) -> WordSet {
        self.options.union(&self.operands).copied().collect()
    }

    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Succeeded
    }

    /// Whether it does something that matters, as opposed to looking, editing or tidying.
    pub fn is_substantial(&self) -> bool {
        matches!(self.role, Role::Work | Role::Request) && !programs::is_chore(&self.name)
    }

    /// Whether its whole point is to say if something works.
    pub fn is_check(&self) -> bool {
        matches!(self.purpose, Some(Purpose::Test | Purpose::Check))
    }

    /// How many words one of the two has and the other lacks.
    pub fn distance(&self, other: &Self) -> usize {
        self.words().symmetric_difference(&other.words()).count()
    }
}

/// The words that lie wholly within so many characters.
fn first_words(text: &str, limit: usize) -> &str {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => text[..cut].rsplit_once(char::is_whitespace).map_or("", |(whole, _)| whole),
        None => text,
    }
}

fn writes(step: &Step) -> bool {
    let is_file = |effect: &&guards::reading::Effect| {
        effect.place_of_work().and_then(|place| place.path()).is_some_and(|path| !path.starts_with("/dev"))
    };
    let is_log =
        step.program == "tee" && step.line().operands().any(|file| file.ends_with(".log") || file.starts_with("/tmp"));
    !is_log && step.effects.iter().filter(is_file).any(|effect| matches!(effect.verb, Verb::Create | Verb::Modify))
}

/// Whether a step only starts the command that its arguments spell out, as `sudo` and `bash -c` do.
fn wraps(outer: &Step, inner: &Step) -> bool {
    let names_it = |arg: &str| arg.split_whitespace().any(|word| words::file_name(word) == inner.program);
    outer.language == Language::Shell
        && outer.line().loose_words().any(names_it)
        && !Words("make just find").has(&outer.program)
}

fn leaves_tests_out(line: &CommandLine) -> bool {
    const OPTIONS: &str = "--deselect --ignore --ignore-glob --skip -skip --exclude --exclude-tag \
        --testPathIgnorePatterns --grep-invert --invert";
    line.has_or_passes_on(OPTIONS)
        || line
            .values("-D")
            .any(|property| property.starts_with("skipTests") || property.starts_with("maven.test.skip"))
        || line.values("-x --exclude-task").any(|task| task == "test")
        || line.values("-k").any(|filter| words::has_phrase(filter, "not"))
        || line.values("-m").any(|filter| words::has_phrase(filter, "and not"))
}
