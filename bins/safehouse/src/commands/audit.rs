//! `safehouse audit`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::{Invocation, Table, output};
use serde::Serialize;

use super::Timeout;
use crate::judge::rules::TrialVerdict;
use crate::plugin::installed;
use crate::register::Register;
use crate::report::{Mode, Report};
use crate::runtime;
use crate::trial::{Options, Supplies};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    limit: Timeout,
}

#[derive(Serialize)]
struct Audited {
    name: String,
    accepted: bool,
    report: Report,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let profile = &invocation.profile;
    let plugins = installed::added(profile, runtime::find(profile).ok().as_ref());
    let options = Options { mode: Mode::Full, timeout: args.limit.timeout, supplies: Supplies::default() };
    let progress = output::progress(plugins.len() as u64, "Trying plugins");
    let mut audited = Vec::new();
    for plugin in &plugins {
        let name = text::excerpt(&plugin.names[0], 60);
        progress.set_message(format!("Trying {name}"));
        let report = super::try_and_record(&plugin.source, &options, invocation)?;
        let entry =
            Register::open_existing(profile)?.map(|register| register.find(&report.candidate.sha256)).transpose()?;
        audited.push(Audited {
            name,
            accepted: entry.flatten().is_some_and(|entry| entry.accepted_at.is_some()),
            report,
        });
        progress.inc(1);
    }
    progress.finish_and_clear();
    invocation.show(&audited, || render(&audited, invocation))?;
    let open = audited.iter().filter(|plugin| !plugin.accepted).map(|plugin| plugin.report.verdict);
    Ok(open.max().unwrap_or(TrialVerdict::NoFlagsObserved).exit_code())
}

fn render(audited: &[Audited], invocation: &Invocation) -> String {
    if audited.is_empty() {
        return "No plugin has been added to this Hermes.".to_owned();
    }
    let rows = audited.iter().map(|Audited { name, accepted, report }| {
        let verdict = format!("{}{}", report.verdict, if *accepted { ", accepted" } else { "" });
        [name.clone(), verdict, text::shorten(report.headline(), 100).into_owned()]
    });
    // A step that every plugin needs is about this machine.
    let fix =
        audited[0].report.fix.clone().filter(|fix| audited.iter().all(|other| other.report.fix.as_ref() == Some(fix)));
    let next = fix.unwrap_or_else(|| format!("`{}` shows one in full.", invocation.spell("trial NAME")));
    format!("{}\n\n{next}", Table::of(["plugin", "verdict", "gravest finding"], rows))
}
