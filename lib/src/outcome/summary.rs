//! The summaries that test runners print.

use serde::{Deserialize, Serialize};

/// Go without `-v` names packages and no tests, so there each package counts as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestCounts {
    pub passed: u32,
    /// Errors included.
    pub failed: u32,
    pub skipped: u32,
}

const NOTHING_RAN: &str = "no tests ran|no tests found|no test files found|no tests to run|no tests were found|\
    no tests executed|no tests were executed|no test is available|no test matches|no examples found|\
    there are no tests to run|> task :test no-source|> task :test skipped|tests are skipped";

/// What comes before "3 passed, 1 failed": cargo, Jest and Pest, Vitest, Deno, XCTest.
const LEAD_INS: &[&str] =
    &["test result: ok.", "test result: FAILED.", "Tests:", "Tests ", "ok |", "FAILED |", "Executed "];

impl TestCounts {
    /// Adds up every summary in an output.
    pub fn find(output: &str) -> Option<Self> {
        let mut total: Option<Self> = None;
        let is_verbose_go = output.contains("--- PASS: ");
        for line in output.lines().filter(|line| line.len() < 300) {
            let line = line.trim_matches(['=', ' ', '\t', '\r']);
            let line = ["[INFO] ", "[ERROR] ", "[WARNING] "].iter().fold(line, |it, tag| it.trim_start_matches(tag));
            if let Some(verdict) = line.strip_prefix("FAILED (").or(line.strip_prefix("OK (skipped").map(|_| line)) {
                // unittest said "Ran 5 tests" before, and only now says how they went.
                let (all, bad) = (total.get_or_insert_default(), labelled(&verdict.replace("expected failures", "")));
                all.passed = all.passed.saturating_sub(bad.failed.saturating_add(bad.skipped));
                *all = all.plus(bad);
            } else if let Some(found) = go(line, is_verbose_go).or_else(|| of_line(line)) {
                total = Some(total.unwrap_or_default().plus(found));
            }
        }
        total
    }

    pub fn ran(self) -> u32 {
        self.passed.saturating_add(self.failed)
    }

    /// At least one test ran, and none failed.
    pub fn is_green(self) -> bool {
        self.passed > 0 && self.failed == 0
    }

    fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed.saturating_add(other.passed),
            failed: self.failed.saturating_add(other.failed),
            skipped: self.skipped.saturating_add(other.skipped),
        }
    }

    /// Reads pairs of a number and a word. Where only a total is given, what did not fail passed.
    fn tally<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut counts, mut total, mut names_passes) = (Self::default(), 0, false);
        for (number, word) in pairs {
            let Ok(number) = number.parse::<u32>() else { continue };
            match word.to_ascii_lowercase().as_str() {
                "passed" | "passing" | "pass" => (counts.passed, names_passes) = (number, true),
                "failed" | "failing" | "fail" | "failures" | "failure" | "errors" | "error" => {
                    counts.failed = counts.failed.saturating_add(number);
                }
                "skipped" | "skips" | "skip" | "ignored" | "pending" | "xfailed" | "todo" => {
                    counts.skipped = counts.skipped.saturating_add(number);
                }
                "tests" | "test" | "examples" | "example" | "runs" | "run" | "specs" | "total" => total = number,
                _ => {}
            }
        }
        if !names_passes {
            counts.passed = total.saturating_sub(counts.failed).saturating_sub(counts.skipped);
        }
        counts
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '%').filter(|word| !word.is_empty())
}

/// "3 passed, 1 failed".
fn counted(line: &str) -> TestCounts {
    TestCounts::tally(words(line).zip(words(line).skip(1)))
}

/// "Failures: 1, Skipped: 2".
fn labelled(line: &str) -> TestCounts {
    TestCounts::tally(words(line).skip(1).zip(words(line)))
}

fn go(line: &str, is_verbose: bool) -> Option<TestCounts> {
    let none = TestCounts::default();
    let is_package = |start: &str| {
        let is_timed = line.contains("s\tcoverage") || line.ends_with([']', ')', 's']);
        line.strip_prefix(start).is_some_and(|rest| rest.starts_with("  ") || rest.starts_with('\t')) && is_timed
    };
    match line.get(..9) {
        Some("--- PASS:") => Some(TestCounts { passed: 1, ..none }),
        Some("--- FAIL:") => Some(TestCounts { failed: 1, ..none }),
        Some("--- SKIP:") => Some(TestCounts { skipped: 1, ..none }),
        _ if line.ends_with("[no test files]") || line.ends_with("[no tests to run]") => Some(none),
        _ if line.starts_with("FAIL") && line.ends_with(" failed]") => Some(TestCounts { failed: 1, ..none }),
        _ => is_package("ok").then_some(TestCounts { passed: (!is_verbose).into(), ..none }),
    }
}

fn of_line(line: &str) -> Option<TestCounts> {
    let starts = |start: &str| line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    if matches!(line.bytes().next()?, b'n' | b'N' | b't' | b'T' | b'>') && NOTHING_RAN.split('|').any(starts) {
        return Some(TestCounts::default());
    }
    // Maven, which also prints a timed line for each class; .NET; PHPUnit.
    if line.starts_with("Tests run: ") || line.starts_with("Passed! ") || line.starts_with("Failed! ") {
        return (!line.contains("Time elapsed")).then(|| labelled(line));
    }
    if line.starts_with("Tests: ") && line.contains("Assertions: ") {
        return Some(labelled(line));
    }
    // Node's own runner prints one count on each line.
    if let Some(rest) = line.strip_prefix("# ").or(line.strip_prefix("ℹ ")) {
        let (word, number) = rest.split_once(' ')?;
        let is_count = matches!(word, "pass" | "fail" | "skipped") && number.trim().parse::<u32>().is_ok();
        return is_count.then(|| labelled(rest));
    }
    // unittest and PHPUnit give a total.
    if let Some(rest) = line.strip_prefix("Ran ").filter(|rest| rest.contains(" in ")).or(line.strip_prefix("OK (")) {
        return words(rest).nth(1)?.starts_with("test").then(|| counted(rest));
    }
    let nextest = line.strip_prefix("Summary [").and_then(|rest| Some(rest.split_once(']')?.1));
    let led = nextest.or_else(|| LEAD_INS.iter().find_map(|lead| line.strip_prefix(lead)));
    let rest = led.unwrap_or(line).trim_start();
    if !rest.starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    if let Some((failed, total)) =
        rest.split_once("% tests passed, ").and_then(|it| it.1.split_once(" tests failed out of "))
    {
        return Some(TestCounts::tally([(failed, "failed"), (total, "total")].into_iter()));
    }
    let is_summary = match words(rest).nth(1)? {
        "passed" | "passing" | "failing" | "xfailed" | "xpassed" | "deselected" => true,
        "failed" | "skipped" | "pending" | "pass" | "fail" => {
            led.is_some() || words(rest).count() == 2 || rest.contains(" passed") || is_timed(rest)
        }
        "error" | "errors" | "warning" | "warnings" => is_timed(rest),
        "test" | "tests" | "doctests" | "example" | "examples" | "runs" | "specs" => {
            rest.contains(" fail") || rest.contains(" passed")
        }
        "total" => led.is_some(),
        _ => false,
    };
    is_summary.then(|| counted(rest))
}

/// pytest ends its summary with "in 0.12s".
fn is_timed(line: &str) -> bool {
    let time = line.rsplit_once(" in ").and_then(|(_, time)| time.split(['s', ' ']).next());
    time.is_some_and(|time| time.contains('.') && time.parse::<f64>().is_ok())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn each_runner_is_counted() {
        for (output, expected) in [
            ("=== 2 failed, 10 passed, 1 skipped, 3 warnings in 0.52s ===", (10, 2, 1)),
            ("1 error in 0.10s", (0, 1, 0)),
            ("collected 0 items\n\n==== no tests ran in 0.01s ====", (0, 0, 0)),
            ("14 deselected in 0.02s", (0, 0, 0)),
            ("Ran 5 tests in 0.003s\n\nFAILED (failures=1, errors=1, skipped=1)", (2, 2, 1)),
            ("Ran 3 tests in 0.003s\n\nOK (skipped=3)", (0, 0, 3)),
            (
                "test result: ok. 4 passed; 0 failed; 1 ignored\ntest result: ok. 0 passed; 0 failed; 0 ignored",
                (4, 0, 1),
            ),
            ("     Summary [   0.021s] 5 tests run: 4 passed, 1 failed, 2 skipped", (4, 1, 2)),
            ("ok  \tshop/a\t0.01s\n?   \tshop/b\t[no test files]\n--- FAIL: TestX (0.00s)", (1, 1, 0)),
            ("ok  \tshop/a\t0.01s [no tests to run]", (0, 0, 0)),
            ("Test Suites: 1 failed, 1 total\nTests:       1 failed, 7 passed, 8 total", (7, 1, 0)),
            (" Test Files  2 passed (2)\n      Tests  18 passed (18)", (18, 0, 0)),
            ("  5 passing (20ms)\n  1 failing", (5, 1, 0)),
            (
                "Tests run: 2, Failures: 0, Time elapsed: 1 s\n[ERROR] Tests run: 9, Failures: 1, Errors: 1, Skipped: 2",
                (5, 2, 2),
            ),
            ("12 tests completed, 2 failed", (10, 2, 0)),
            ("31 examples, 0 failures", (31, 0, 0)),
            ("5 runs, 9 assertions, 1 failures, 0 errors, 0 skips", (4, 1, 0)),
            ("Passed!  - Failed:     0, Passed:     6, Skipped:     0, Total:     6", (6, 0, 0)),
            ("OK (5 tests, 9 assertions)", (5, 0, 0)),
            ("100% tests passed, 0 tests failed out of 9", (9, 0, 0)),
            ("# tests 3\n# pass 2\n# fail 1", (2, 1, 0)),
        ] {
            let found = TestCounts::find(output).map(|counts| (counts.passed, counts.failed, counts.skipped));
            assert_eq!(found, Some(expected), "{output}");
        }
        for output in ["3 errors in 2 files", "17 failed logins from one address", "ok", "# pass the salt"] {
            assert_eq!(TestCounts::find(output), None, "{output}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(300))]
        #[test]
        fn noise_before_a_summary_hides_nothing(noise in "(\\PC|4294967295 passed|Ran |FAILED \\(|\n){0,40}") {
            let found = TestCounts::find(&format!("{noise}\n1 failed in 0.1s"));
            prop_assert!(found.is_some_and(|counts| counts.failed > 0));
        }
    }
}
