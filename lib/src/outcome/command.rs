//! The result of a command or a script: one exit code and one output, shared out among its steps.

use std::borrow::Cow;

use super::purpose::{answers_no, is_filler, only_looks};
use super::{Ending, Failure, Outcome, Purpose, TestCounts, http, trouble};
use crate::model::CommandReport;
use crate::reading::{Call, Language, Step, Wording};

const BUILT: &[&str] = &[
    "Finished `",
    "Finished release",
    "Finished dev",
    "BUILD SUCCESS",
    "Build succeeded",
    "Built target",
    "built in ",
];

struct Run<'a> {
    steps: &'a [Step],
    output: &'a str,
    /// For each step, whether its status or that of something that started it is hidden.
    masked: Vec<bool>,
    /// The steps that start no other, and are more than `cd` or `echo`.
    leaves: Vec<usize>,
    /// The leaves that do something, as opposed to showing something.
    workers: Vec<usize>,
}

pub fn judge(outcome: &mut Outcome, call: &Call, report: &CommandReport) {
    let raw = report.printed.as_str();
    let output: Cow<'_, str> =
        if raw.contains('\x1b') { anstream::adapter::strip_str(raw).to_string().into() } else { raw.into() };
    let (error, is_broken) = (report.error.as_deref(), report.is_broken);
    let code = outcome.exit_code.filter(|code| *code != 0).unwrap_or(is_broken.into());
    if code == 0 && report.is_background {
        outcome.is_background = true;
        return;
    }
    let run = Run::new(&call.reading.steps, output.trim_end());
    if !run.workers.is_empty() && (!run.shows_data() || run.serving(Purpose::Test).next().is_some()) {
        outcome.tests = TestCounts::find(run.output);
    }
    let suspects = if code == 0 { Vec::new() } else { run.suspects(outcome.tests, code) };
    if code == 0 {
        let plain = (1..run.steps.len()).filter(|index| !run.masked[*index]);
        run.succeed(outcome, plain.collect());
    } else if is_broken || !run.is_answer(&suspects, code) {
        let complaint = error.map(|error| trouble::find(error).unwrap_or(error).to_owned());
        outcome.fail(Failure::Reported, &complaint.unwrap_or_else(|| trouble::describe(run.output, code)));
        run.blame(outcome, suspects);
    } else if let Some(first) = suspects.first() {
        run.succeed(outcome, run.before(*first));
    }
    run.credit_masked(outcome);
    let client = run.workers.iter().copied().rfind(|index| http::is_client(&run.steps[*index]));
    outcome.http_status = client.and_then(|client| http::status(&run.steps[client], run.output));
    if !outcome.failed() {
        let reported = call.tool.action.command().is_some_and(|command| command.contains("$?"));
        let over_http = client.and_then(|it| Some((vec![it], http::complaint(outcome.http_status, run.output)?)));
        if let Some((suspects, complaint)) = over_http.or_else(|| run.hidden_failure(outcome, reported)) {
            let is_masked = suspects.iter().any(|index| run.masked[*index]);
            outcome.fail(if is_masked { Failure::Masked } else { Failure::InOutput }, &complaint);
            run.blame(outcome, suspects);
        }
    }
    let whole = if outcome.failed() { Ending::Failed } else { Ending::Succeeded };
    outcome.endings.iter_mut().take(1).for_each(|first| *first = whole);
}

/// What an `echo` prints.
fn echoed(echo: &Step) -> Wording {
    echo.line().spelled_without(&[])
}

impl<'a> Run<'a> {
    fn new(steps: &'a [Step], output: &'a str) -> Self {
        let mut masked: Vec<bool> = Vec::new();
        for step in steps {
            masked.push(step.masked || step.parent.is_some_and(|parent| masked.get(parent) == Some(&true)));
        }
        // A script that only echoes, or whose code is not shell, is itself what ran.
        let (mut leaves, mut delegates) = (Vec::new(), vec![false; steps.len()]);
        for (index, step) in steps.iter().enumerate().rev() {
            let is_bare_call = index == 0 && steps.len() > 1 && steps[1].language == Language::Shell;
            let counts = step.language != Language::Python && !is_filler(step) && !is_bare_call;
            if counts && !delegates[index] {
                leaves.push(index);
            }
            if let Some(parent) = step.parent {
                delegates[parent] |= counts || delegates[index];
            }
        }
        leaves.reverse();
        let workers = leaves.iter().copied().filter(|index| !only_looks(&steps[*index])).collect();
        Self { steps, output, masked, leaves, workers }
    }

    /// Whether some of the output is a file or a log that was shown.
    fn shows_data(&self) -> bool {
        let is_source = |step: &Step| only_looks(step) && !step.has_input && step.program != "ls";
        self.leaves.iter().any(|index| is_source(&self.steps[*index]))
    }

    fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.steps[*index].parent)
    }

    /// The steps that had to succeed for this one to run.
    fn before(&self, index: usize) -> Vec<usize> {
        self.lineage(index).flat_map(|index| self.steps[index].after.iter().copied()).collect()
    }

    /// The workers that have a purpose, or were started by a step that has it.
    fn serving(&self, purpose: Purpose) -> impl Iterator<Item = usize> {
        let serves = move |index: &usize| self.lineage(*index).any(|it| Purpose::of(&self.steps[it]) == Some(purpose));
        self.workers.iter().copied().filter(serves)
    }

    /// The steps that may have set a non-zero exit code.
    fn suspects(&self, tests: Option<TestCounts>, code: i64) -> Vec<usize> {
        /// Longer scripts are not searched for each program's name.
        const SEARCHED: usize = 32;
        // A time-out, or the shell giving up, can strike any step.
        let mut suspects: Vec<usize> =
            self.leaves.iter().copied().filter(|it| !self.masked[*it] || code == 124).collect();
        let mut shown = (1..self.steps.len()).filter(|index| !self.masked[*index]).take(SEARCHED);
        if let Some(signed) = shown.find(|it| trouble::of_program(self.output, &self.steps[*it].program).is_some()) {
            return vec![signed];
        }
        let testing: Vec<usize> = self.serving(Purpose::Test).filter(|it| suspects.binary_search(it).is_ok()).collect();
        match tests {
            Some(tests) if !tests.is_green() && !testing.is_empty() => return testing,
            Some(_) if testing.len() == 1 => suspects.retain(|index| *index > testing[0]),
            _ => {}
        }
        if suspects.is_empty() { testing } else { suspects }
    }

    /// Whether an exit code only says "no match", "they differ" or "nothing to commit".
    fn is_answer(&self, suspects: &[usize], code: i64) -> bool {
        let is_idle_commit = |step: &Step| {
            let commits = step.program == "git" && step.line().operand(0) == "commit";
            code == 1 && commits && self.output.contains("nothing to commit")
        };
        let says_no = |index: &usize| answers_no(&self.steps[*index], code) || is_idle_commit(&self.steps[*index]);
        // A reader that stops early, such as `head`, ends the writer with SIGPIPE.
        code == 141
            || (suspects.iter().any(says_no) && (suspects.iter().all(says_no) || trouble::find(self.output).is_none()))
    }

    /// Marks steps as succeeded, with all that had to succeed before them.
    fn succeed(&self, outcome: &mut Outcome, mut pending: Vec<usize>) {
        while let Some(index) = pending.pop() {
            if outcome.endings[index] == Ending::Unknown {
                outcome.endings[index] = Ending::Succeeded;
                pending.extend(self.before(index));
            }
        }
    }

    fn blame(&self, outcome: &mut Outcome, suspects: Vec<usize>) {
        let ending = if suspects.len() == 1 { Ending::Failed } else { Ending::Unknown };
        for index in suspects.iter().flat_map(|suspect| self.lineage(*suspect)) {
            outcome.endings[index] = ending;
        }
        if let (Some(first), Some(last)) = (suspects.first(), suspects.last()) {
            // Whatever started all of the suspects failed, whichever of them it was.
            for shared in self.lineage(*first).filter(|index| self.lineage(*last).any(|other| other == *index)) {
                outcome.endings[shared] = Ending::Failed;
            }
            self.succeed(outcome, self.before(*first));
        }
        outcome.suspects = suspects;
    }

    /// Credits the steps whose status is hidden, but whose output shows that they worked.
    fn credit_masked(&self, outcome: &mut Outcome) {
        if !self.masked.contains(&true) {
            return;
        }
        let is_calm = trouble::find(self.output).is_none();
        let is_pushed = self.output.contains(" -> ") || self.output.contains("Everything up-to-date");
        let shown = [
            (Purpose::Test, outcome.tests.is_some_and(TestCounts::is_green)),
            (Purpose::Build, is_calm && BUILT.iter().any(|mark| self.output.contains(mark))),
            (Purpose::Push, is_calm && is_pushed),
        ];
        for (purpose, _) in shown.into_iter().filter(|(_, is_shown)| *is_shown) {
            let serving = self.serving(purpose).filter(|index| !outcome.suspects.contains(index));
            let credited = serving.flat_map(|index| self.lineage(index)).filter(|index| self.masked[*index]).collect();
            self.succeed(outcome, credited);
        }
        // `step && echo done || …` prints its word only if the step worked.
        let last_line = self.output.lines().next_back().unwrap_or_default();
        let echoes = self.steps.iter().filter(|step| step.program == "echo" && echoed(step) == *last_line);
        let mut echoes = echoes.map(|echo| echo.after.clone());
        if let (Some(before), None) = (echoes.next(), echoes.next()) {
            self.succeed(outcome, before);
        }
    }

    /// A failure that the exit code does not show, with the steps that it may be due to.
    fn hidden_failure(&self, outcome: &mut Outcome, echoes_status: bool) -> Option<(Vec<usize>, String)> {
        let last = *self.workers.last()?;
        let complaint = trouble::find(self.output);
        if let Some(tests) = outcome.tests.filter(|tests| tests.failed > 0) {
            let testing: Vec<usize> = self.serving(Purpose::Test).collect();
            // A red run and then a green one, in one command.
            if testing.len() > 1 && !self.masked[last] && testing.contains(&last) {
                return None;
            }
            let complaint = complaint.map_or_else(|| format!("{} failed", tests.failed), str::to_owned);
            return Some((if testing.is_empty() { vec![last] } else { testing }, complaint));
        }
        if let Some(code) = self.echoed_status(last, echoes_status) {
            if code == 0 {
                self.succeed(outcome, self.lineage(last).collect());
                return None;
            }
            return Some((vec![last], complaint.map_or_else(|| format!("exit {code}"), str::to_owned)));
        }
        let is_open = |index: &usize| outcome.endings[*index] == Ending::Unknown;
        // Where later work succeeded, the failure was a first try or a clean-up, as in `docker rm x || true; docker run`.
        if is_open(&last) {
            if let Some(signed) = trouble::of_program(self.output, &self.steps[last].program) {
                return Some((vec![last], signed.to_owned()));
            }
            let open = self.workers.iter().copied().filter(is_open).collect();
            return complaint.filter(|_| !self.shows_data()).map(|complaint| (open, complaint.to_owned()));
        }
        let is_trusted = self.shows_data() || outcome.tests.is_some();
        trouble::at_end(self.output).filter(|_| !is_trusted).map(|complaint| (vec![last], complaint.to_owned()))
    }

    /// The status that a final `echo $?` or `|| echo failed` gives for the step before it.
    fn echoed_status(&self, worker: usize, echoes_status: bool) -> Option<i64> {
        let echo = self.steps.last().filter(|step| step.program == "echo" && self.leaves.last() == Some(&worker))?;
        let (said, line) = (echoed(echo), self.output.lines().next_back()?);
        match said.around_unknown() {
            Some((before, after)) if echoes_status => line.strip_prefix(before)?.strip_suffix(after)?.parse().ok(),
            _ => (said == *line && echo.after.is_empty() && said.to_ascii_lowercase().contains("fail")).then_some(1),
        }
    }
}
