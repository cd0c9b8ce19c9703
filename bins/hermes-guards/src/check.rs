//! `check`: what the hook would answer to a call.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::secrets;
use guards::base::text::one_line;
use guards::cli::Invocation;
use guards::cli::imagined_call::{ImaginedCall, describe_steps};
use guards::cli::output::{BAD, CAUTION, GOOD, paint};
use guards::hook::{Forecast, Member};
use guards::host::hermes::config;
use guards::host::hermes::installation::{has_shared_hook, is_set_up};
use guards::model::{Objection, Stakes, Verdict};
use guards::reading;
use guards::stakes::machines;
use serde_json::json;

pub fn run(imagined: &ImaginedCall, invocation: &Invocation) -> Result<ExitCode> {
    let (tool, directory, all) = (imagined.tool_call()?, imagined.directory()?, invocation.lineup.members());
    let set_up: Vec<&Member> = all.iter().filter(|member| is_set_up(member.name, &invocation.profile)).collect();
    let asked = if set_up.is_empty() { all.iter().collect() } else { set_up.clone() };
    let is_kept = has_shared_hook(&invocation.profile);
    reading::limits::on_deep_stack(|| {
        let forecast = Forecast::of(&asked, invocation.profile.clone(), directory, &tool, is_kept);
        let mut report = json!({
            "verdict": forecast.verdict,
            "stakes": gravest(&forecast),
            "reasons": forecast.objections,
            "waived": forecast.waived,
            "guards": asked.iter().map(|member| member.name).collect::<Vec<_>>(),
            "set_up": !set_up.is_empty(),
            "unread": forecast.call.reading.unread,
            "steps": forecast.call.reading.steps,
        });
        for (step, all) in forecast.stakes.iter().enumerate() {
            for (effect, stakes) in all.iter().enumerate() {
                report["steps"][step]["effects"][effect]["stakes"] = json!(stakes);
            }
        }
        secrets::redact_strings(&mut report);
        invocation.show(&report, || {
            let mut lines = vec![describe_steps(&forecast.call.reading)];
            lines.push(format!("Stakes: {}.", gravest(&forecast)));
            lines.extend(verdict(&forecast));
            if let Err(error) = config::document(&invocation.profile) {
                lines.push(format!("{}. Mend it before you restart Hermes.", one_line(&format!("{error:#}"))));
            } else if set_up.is_empty() {
                lines.push(format!(
                    "No guard is set up yet, so nothing is stopped. Run `{}`.",
                    invocation.spell("setup")
                ));
            }
            lines.join("\n")
        })
    })?
}

fn gravest(forecast: &Forecast) -> Stakes {
    let unread = forecast.call.reading.steps.iter().map(machines::stakes_of_unread);
    forecast.stakes.iter().flatten().copied().chain(unread).max().unwrap_or_default()
}

fn verdict(forecast: &Forecast) -> Vec<String> {
    let mut lines = vec![match forecast.verdict {
        Verdict::Pass => paint(GOOD, "This would run."),
        Verdict::Ask => paint(CAUTION, "This would wait for you."),
        Verdict::Block => paint(BAD, "This would be blocked."),
    }];
    add_reasons(&mut lines, &forecast.objections);
    if !forecast.waived.is_empty() {
        lines.push("Without a copy for undo, a grant, a pause or an observing mode, the guards would say:".to_owned());
        add_reasons(&mut lines, &forecast.waived);
    }
    lines
}

fn add_reasons(lines: &mut Vec<String>, objections: &[Objection]) {
    for objection in objections {
        let line = format!("- {}", objection.reason.message);
        // Some reasons are every gating guard's.
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
}
