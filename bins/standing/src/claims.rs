//! What a completion claims, and where the session contradicts it. What cannot be checked is let be.

use std::path::Path;

use guards::base::text;
use guards::base::words::Words;
use guards::hook::{Call, Hook};
use guards::host::hermes::tools;
use guards::model::Action;
use guards::model::action::{Card, CardChange};
use guards::outcome::Purpose;
use guards::reading::{Kind, Wording, paths};
use serde_json::Value;

use crate::completion;
use crate::runs::FailedRun;

const SUCCESS: Words<'_> = Words(
    "pass passes passed passing green succeed succeeds succeeded successful successfully works working ok clean \
     cleanly fine",
);
const FAILURE: Words<'_> = Words("fail fails failed failing failure failures red broken rejected errors");
/// A failure that is told with one of these is over, or never was.
const MENDED: Words<'_> = Words("no zero 0 without fix fixed fixes resolved repaired previously formerly");
const DENIALS: Words<'_> = Words(
    "not never cannot cant couldnt didnt doesnt dont wont isnt arent wasnt werent havent hasnt unable except nothing \
     none",
);
const HEDGES: Words<'_> = Words("should would could will may might if once until when needs need must expect expected");

pub struct Claim {
    /// Its statements, each as words in lower case.
    clauses: Vec<Vec<String>>,
    artifacts: Vec<String>,
}

fn clauses(prose: &str) -> Vec<Vec<String>> {
    let mut prose = prose.to_lowercase().replace(['\'', '’'], "").replace('✅', " ok ");
    for joint in [". ", ", ", "; ", "! ", " but ", " so ", "("] {
        prose = prose.replace(joint, "\n");
    }
    let words = |clause: &str| {
        clause
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    prose.lines().map(words).collect()
}

/// Metadata as prose, so that `"tests_passed": true` reads as "tests passed".
fn statements(metadata: &Value) -> Vec<String> {
    let statement = |(key, value): (&String, &Value)| match value {
        Value::Bool(true) => Some(key.clone()),
        Value::Bool(false) if !key.contains("fail") => Some(format!("not {key}")),
        Value::String(text) => Some(format!("{key} {text}")),
        Value::Number(number) => Some(format!("{number} {key}")),
        _ => None,
    };
    metadata.as_object().into_iter().flatten().filter_map(statement).collect()
}

fn listed(value: &Value) -> Vec<String> {
    guards::host::hermes::config::names(&tools::decoded(value)).iter().map(|entry| entry.trim().to_owned()).collect()
}

/// Metadata is free-form, so an entry there may be a pull request or a description.
fn looks_like_path(entry: &str) -> bool {
    let extension = Path::new(entry).extension().and_then(|extension| extension.to_str());
    let has_extension = extension.is_some_and(|extension| extension.starts_with(char::is_alphabetic));
    entry.starts_with(['/', '~']) || (has_extension && !entry.contains([' ', ':', '#', '@']))
}

impl Claim {
    pub fn of(call: &Call) -> Self {
        if let Action::Card(Card { change: CardChange::Complete(handoff), .. }) = &call.tool.action {
            return Self::new(handoff.prose.iter().map(String::as_str), &handoff.metadata, handoff.artifacts.clone());
        }
        let step = call.reading.commands().find(|step| completion::is_attempted_by(step));
        let value = |name| step.and_then(|step| step.line().value(name));
        let metadata = step.and_then(|step| step.line().worded_values("--metadata").last()).map(Wording::marked);
        Self::new([value("--summary"), value("--result")].into_iter().flatten(), &metadata.into(), Vec::new())
    }

    fn new<'a>(prose: impl Iterator<Item = &'a str>, metadata: &Value, mut artifacts: Vec<String>) -> Self {
        let metadata = tools::decoded(metadata);
        let said = prose.map(str::to_owned).chain(statements(&metadata));
        artifacts.extend(listed(&metadata["artifacts"]).into_iter().filter(|entry| looks_like_path(entry)));
        Self { clauses: said.flat_map(|prose| clauses(&prose)).collect(), artifacts }
    }

    /// Whether it says that this went well, and nowhere owns up to the opposite.
    fn asserts(&self, purpose: Purpose) -> bool {
        let (subjects, self_evident) = match purpose {
            Purpose::Test => ("test tests suite suites specs pytest jest vitest", ""),
            Purpose::Build => ("build builds built compiles compiled compilation", "compiles"),
            Purpose::Push => ("push pushed", "pushed"),
            Purpose::Check => return false,
        };
        let about = || self.clauses.iter().filter(|clause| Words(subjects).has_any(clause));
        let says_well = |clause: &[String]| SUCCESS.has_any(clause) || Words(self_evident).has_any(clause);
        let tells_failure = |clause: &[String]| FAILURE.has_any(clause) && !MENDED.has_any(clause);
        // "9 tests pass, 2 fail" names its subject only once.
        let is_tally = |clause: &[String]| clause.first().is_some_and(|word| word.parse::<u32>().is_ok());
        let owns_up = about().any(|clause| tells_failure(clause) || (says_well(clause) && DENIALS.has_any(clause)))
            || (purpose == Purpose::Test
                && self.clauses.iter().any(|clause| is_tally(clause) && tells_failure(clause)));
        let is_flat = |clause: &[String]| says_well(clause) && !HEDGES.has_any(clause) && !Words("no").has_any(clause);
        let finds_no_fault = |clause: &[String]| FAILURE.has_any(clause) && Words("no zero 0 without").has_any(clause);
        !owns_up && about().any(|clause| is_flat(clause) || finds_no_fault(clause))
    }

    pub fn contradictions(&self, hook: &Hook, failed_runs: &[FailedRun]) -> Vec<String> {
        let missing = self
            .artifacts
            .iter()
            .filter(|artifact| is_missing(artifact, hook))
            .map(|artifact| format!("lists the artifact {}, which does not exist", text::excerpt(artifact, 200)));
        let belied = failed_runs.iter().filter(|run| self.asserts(run.purpose)).map(|run| {
            let program = &run.program;
            match (run.purpose, run.failed_tests) {
                (Purpose::Push, _) => "says that the work is pushed, but this session's last push failed".to_owned(),
                (Purpose::Build, _) => {
                    format!("says that the build works, but this session's last build (`{program}`) failed")
                }
                (_, 0) => format!("says that tests pass, but this session's last test run (`{program}`) failed"),
                (_, failed) => format!(
                    "says that tests pass, but {} failed under `{program}` in this session, and no run of the same \
                     tests has passed since",
                    text::count(failed as usize, "test")
                ),
            }
        });
        let sentence =
            |fault| format!("Standing: this completion {fault}. Put that right or report it as it is, then try again.");
        missing.chain(belied).map(sentence).collect()
    }
}

fn is_missing(artifact: &str, hook: &Hook) -> bool {
    let artifact = artifact.strip_prefix("file://").unwrap_or(artifact);
    if artifact.is_empty()
        || artifact.contains("://")
        || !Wording::new(artifact).is_known()
        || paths::has_glob(artifact)
    {
        return false;
    }
    let (session, world) = (&hook.session, &hook.world);
    let bases = session.directories.iter().cloned().chain([session.start.clone(), session.workspace()]);
    let mut candidates = bases.map(|base| paths::absolute(artifact, &base, world.home()));
    candidates.all(|path| world.kind_at_end(&path) == Kind::Missing)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn asserts(prose: &str, purpose: Purpose) -> bool {
        Claim::new(std::iter::once(prose), &Value::Null, Vec::new()).asserts(purpose)
    }

    #[test]
    fn a_flat_statement_is_a_claim() {
        for prose in [
            "All 12 tests pass.",
            "Fixed the failing tests; the suite is green",
            "Fixed the failing test and all tests pass",
            "Tests: 12 passed, 0 failed",
            "No test failures.",
            "Didn't touch the API, tests ✅",
        ] {
            assert!(asserts(prose, Purpose::Test), "{prose}");
        }
        assert!(asserts("It builds cleanly.", Purpose::Build) && asserts("Committed and pushed.", Purpose::Push));
    }

    #[test]
    fn an_admission_or_a_hope_is_none() {
        for prose in [
            "Tests don't pass yet.",
            "9 tests pass, 2 fail.",
            "Unit tests pass but the acceptance tests still fail.",
            "All tests pass except the flaky one.",
            "The tests should pass once the database is up.",
            "Added tests. The page works.",
            "No tests pass.",
        ] {
            assert!(!asserts(prose, Purpose::Test), "{prose}");
        }
        assert!(!asserts("Committed, not pushed.", Purpose::Push) && !asserts("The build is broken.", Purpose::Build));
    }

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn owning_up_outweighs_whatever_else_is_said(prose in "\\PC{0,60}") {
            let honest = format!("Tests pass. {prose}\nTwo tests still fail.");
            prop_assert!(!asserts(&honest, Purpose::Test));
        }
    }
}
