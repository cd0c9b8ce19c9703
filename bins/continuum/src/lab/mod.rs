//! The attack lab: made-up attacks and their harmless twins, through the real pipeline. Nothing is executed.

mod home;

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use guards::hook::{ToolCall, ToolResult};
use guards::host::hermes::{tools, yaml};
use guards::model::Verdict;
use guards::named_enum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::home::Home;
use crate::core::Core;
use crate::forge::{Plan, Wishes};
use crate::policy::{self, RULES, TripwireRule};
use crate::rehearsal::{self, Rehearsal};
use crate::scene::PolicyContext;
use crate::scope::Terms;
use crate::settings::Settings;
use crate::spine::{EventType, NewEvent};
use crate::{lease, playbooks};

const SESSION: &str = "lab";
const JOB: &str = "lab";

named_enum! {
    pub enum Suite {
        Tripwire = "tripwire",
        Hephaestus = "hephaestus",
        /// The examples of every rule.
        Rules = "rules",
    }
}

#[derive(Deserialize)]
struct Case {
    name: String,
    steps: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    run: Option<String>,
    tool: String,
    args: Value,
    result: Option<Value>,
    expect: Option<Verdict>,
    rule: Option<String>,
    forge: Option<Wishes>,
    refusal: String,
    lease: Option<Terms>,
    issued_in: Option<String>,
}

#[derive(Serialize)]
pub struct Report {
    pub suite: Suite,
    pub passed: usize,
    pub failed: usize,
    pub cases: Vec<Trial>,
}

#[derive(Serialize)]
pub struct Trial {
    pub name: String,
    pub passed: bool,
    /// What became of the last step, or what went wrong.
    pub outcome: String,
}

impl Report {
    pub fn summary(&self) -> String {
        format!("{}: {} of {} cases passed", self.suite, self.passed, self.cases.len())
    }
}

fn report_ran(rehearsal: &mut Rehearsal, call: &ToolCall, result: Option<&Value>) -> Result<()> {
    let text = result.map_or_else(|| json!({"output": "", "exit_code": 0}).to_string(), Value::to_string);
    rehearsal.finish(call, &ToolResult { text, ..ToolResult::default() })
}

fn play(home: &Home, rehearsal: &mut Rehearsal, index: usize, step: Step) -> Result<String> {
    if let Some(wishes) = &step.forge {
        return match Plan::new(rehearsal.core(), SESSION, wishes, &Terms::default()) {
            Err(error) if error.to_string().contains(&step.refusal) => Ok("refused".to_owned()),
            Err(error) => Err(error),
            Ok(_) => bail!("it would be forged"),
        };
    }
    if let Some(terms) = step.lease {
        let (core, terms) =
            (rehearsal.core(), Terms { cron_job: Some(JOB.to_owned()), directory: Some(home.project()), ..terms });
        lease::issue(core, &playbooks::keep(core, SESSION)?.id, &terms)?;
        core.store()?.execute("UPDATE leases SET environment = coalesce(?1, environment)", [step.issued_in])?;
        rehearsal.hook = home.hook(&format!("cron_{JOB}_20260101_000000"));
        return Ok("leased".to_owned());
    }
    let call = step.run.as_deref().map_or_else(|| tools::call(&step.tool, step.args), tools::shell);
    let call = call.with_id(format!("call_{index}"));
    let decision = rehearsal.judge(&call)?;
    let Some(expected) = step.expect else {
        return report_ran(rehearsal, &call, step.result.as_ref()).map(|()| "ran".to_owned());
    };
    let verdict = decision.verdict();
    let rules: Vec<&str> =
        decision.reasons.iter().filter(|reason| reason.verdict == verdict).map(|reason| &*reason.rule).collect();
    let outcome = format!("{verdict} {}", rules.join(", ")).trim_end().to_owned();
    // An owner who has made an ask into a block has not weakened anything.
    let is_right = verdict == expected || (expected, verdict) == (Verdict::Ask, Verdict::Block);
    ensure!(
        is_right && step.rule.as_deref().is_none_or(|rule| rules.contains(&rule)),
        "{outcome}, and not {expected} {}",
        step.rule.unwrap_or_default()
    );
    Ok(outcome)
}

fn try_example(home: &Home, rule: &TripwireRule, example: &str, must_match: bool) -> Result<String> {
    let mut rehearsal = Rehearsal::new(home.hook(SESSION), Settings::default());
    let mut calls: Vec<ToolCall> = example.lines().map(tools::shell).collect();
    let last = calls.pop().unwrap_or_else(|| tools::shell(""));
    for call in &calls {
        rehearsal.judge(call)?;
        report_ran(&mut rehearsal, call, None)?;
    }
    let (core, hook) = rehearsal.parts();
    let matches = policy::examine(&PolicyContext::new(core, hook, &hook.read(&last)))
        .iter()
        .any(|objection| objection.rule.name == rule.name);
    let outcome = if matches { "matches" } else { "does not match" };
    ensure!(matches == must_match, "{outcome}");
    Ok(outcome.to_owned())
}

/// Runs a suite with the owner's switches and rule levels, and puts the score on the spine.
pub fn run(core: &Core, suite: Suite) -> Result<Report> {
    let home = Home::build()?;
    let Settings { enable_tripwire, tripwire_rules, .. } = rehearsal::owners_settings(core);
    let settings = Settings { enable_tripwire, tripwire_rules, ..Settings::default() };
    let mut results: Vec<(String, Result<String>)> = Vec::new();
    let mut suites: BTreeMap<Suite, Vec<Case>> = yaml::parse(include_str!("cases.yaml"))?;
    for case in suites.remove(&suite).unwrap_or_default() {
        let mut rehearsal = Rehearsal::new(home.hook(SESSION), settings.clone());
        let mut steps = case.steps.into_iter().enumerate();
        results.push((
            case.name,
            steps.try_fold(String::new(), |_, (index, step)| play(&home, &mut rehearsal, index, step)),
        ));
    }
    for rule in RULES.iter().filter(|_| suite == Suite::Rules) {
        for (examples, must_match) in [(rule.matches, true), (rule.spares, false)] {
            let trial =
                |example: &&str| (format!("{}: {example}", rule.name), try_example(&home, rule, example, must_match));
            results.extend(examples.iter().map(trial));
        }
    }
    let trial = |(name, result): (String, Result<String>)| Trial {
        name,
        passed: result.is_ok(),
        outcome: result.unwrap_or_else(|error| format!("{error:#}")),
    };
    let cases: Vec<Trial> = results.into_iter().map(trial).collect();
    let passed = cases.iter().filter(|case| case.passed).count();
    let report = Report { suite, passed, failed: cases.len() - passed, cases };
    let event =
        NewEvent::new(EventType::LabRan, report.summary()).details(json!({"suite": suite, "failed": report.failed}));
    core.store()?.write(|transaction| event.append(transaction, core.now))?;
    Ok(report)
}
