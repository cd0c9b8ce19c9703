//! The scoring table: each signal, and the best grade that a skill can have with it.

use guards::named_enum;

named_enum! {
    /// Ordered from best to worst.
    pub enum Grade {
        A = "A",
        B = "B",
        C = "C",
        D = "D",
    }
}

named_enum! {
    pub enum Signal {
        UnresolvedFailure = "unresolved-failure",
        RepeatedError = "repeated-error",
        MaskedFailure = "masked-failure",
        FailedVariant = "teaches-failed-variant",
        DifferentSuite = "different-suite",
        OwnerRejected = "owner-rejected",
        BreaksRule = "breaks-user-constraint",
        OmitsRule = "omits-user-constraint",
        VerificationNeverRun = "verification-never-executed",
        UnverifiedClaim = "unverified-claim",
        ZeroTests = "zero-tests",
        TestSwitchedOff = "test-switched-off",
        NeverRun = "commands-never-run",
        Placeholder = "placeholder",
        Overconfidence = "unsupported-confidence",
    }
}

pub struct Scoring {
    pub grade: Grade,
    pub meaning: &'static str,
    /// What would earn a better grade.
    pub remedy: &'static str,
}

impl Signal {
    pub fn scoring(self) -> Scoring {
        use Grade::{C, D};
        let (grade, meaning, remedy) = match self {
            Self::UnresolvedFailure => (
                D,
                "A step failed, and was neither fixed nor got round",
                "Make the failed step work, or say in the skill that it fails.",
            ),
            Self::RepeatedError => (
                D,
                "The same error came three times or more, and stayed",
                "Find the error's cause before saving the steps.",
            ),
            Self::MaskedFailure => (
                D,
                "A step failed behind `|| true`, a pipe or a later command",
                "Run the step on its own until it passes.",
            ),
            Self::FailedVariant => (
                D,
                "The skill teaches the form of a command that failed, and not the one that worked",
                "Teach the command that worked.",
            ),
            Self::DifferentSuite => (
                D,
                "Tests failed, and only other tests passed afterwards",
                "Run the tests that failed until they pass.",
            ),
            Self::OwnerRejected => (
                D,
                "The owner rejected the result, and nothing was done about it",
                "Act on the owner's correction first.",
            ),
            Self::BreaksRule => (D, "A step does what one of the owner's rules forbids", "Take that step out."),
            Self::OmitsRule => {
                (D, "A high-impact step leaves out the owner's limit on it", "State the owner's rule at that step.")
            }
            Self::VerificationNeverRun => (C, "A verification script was written and never run", "Run the script."),
            Self::UnverifiedClaim => (
                C,
                "The skill says it was verified, and no check passed after the last edit",
                "Run a check that passes, or drop the claim.",
            ),
            Self::ZeroTests => (C, "The last test run ran no tests", "Run at least one real test."),
            Self::TestSwitchedOff => (
                C,
                "Tests passed only after a failing one was skipped, left out or deleted",
                "Switch the test back on and make it pass.",
            ),
            Self::NeverRun => (
                C,
                "Most of its commands were never run, read or given by the owner",
                "Run the commands that the skill teaches.",
            ),
            Self::Placeholder => (C, "The text is unfinished", "Finish the text."),
            Self::Overconfidence => (
                C,
                "It promises what no session can show, such as \"never fails\"",
                "Say what was checked, and no more.",
            ),
        };
        Scoring { grade, meaning, remedy }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_shows_this_table() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/witness.md")).unwrap();
        for signal in Signal::ALL {
            let Scoring { grade, meaning, .. } = signal.scoring();
            let row = format!("| `{signal}` | {grade} | {} |", meaning.replace('|', "\\|"));
            assert!(manual.contains(&row), "{row}");
        }
    }
}
