//! `forge`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::base::text::{one_line, printable};
use guards::cli::Invocation;
use guards::cli::output::{STRONG, paint, show_path};

use super::{fields, playbook};
use crate::core::Core;
use crate::forge::{Plan, Wishes};
use crate::scope::Terms;

#[derive(Args)]
pub struct ForgeArgs {
    /// The session's id; `list` lists the playbooks
    #[arg(default_value = "list")]
    session: String,
    #[command(flatten)]
    wishes: Wishes,
    #[command(flatten)]
    terms: Terms,
    /// Go ahead; without this it only previews
    #[arg(long)]
    yes: bool,
}

pub fn run(args: &ForgeArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    if args.session == "list" {
        return playbook::list(core, invocation);
    }
    let plan = Plan::new(core, &args.session, &args.wishes, &args.terms)?;
    let plan = if args.yes { plan.carry_out(core)? } else { plan };
    invocation.show(&plan, || render(&plan, invocation))
}

fn missing(plan: &Plan) -> Option<String> {
    let lines: String = plan.missing.iter().map(|line| format!("\n  - {line}")).collect();
    (!lines.is_empty()).then(|| paint(STRONG, "What is missing, or needs a look") + &lines)
}

fn render(plan: &Plan, invocation: &Invocation) -> String {
    let terms = fields(&plan.lease.describe(invocation.now));
    if !plan.forged {
        let confidence = plan.playbook.body.confidence;
        let closing =
            format!("This is a preview (confidence {confidence:.2}). Nothing was written; add --yes to forge it.");
        let mut parts = vec![printable(&plan.content).into_owned()];
        parts.extend(plan.files.iter().map(|file| format!("{}\n{}", paint(STRONG, &file.name), printable(&file.text))));
        parts.push(format!("{}\n{terms}\n", paint(STRONG, "Its lease")));
        parts.extend(missing(plan).map(|lines| lines + "\n"));
        return parts.join("\n") + "\n" + &closing;
    }
    let mut parts = vec![
        format!("Forged {} as the skill {}.", plan.playbook.id, plan.skill),
        fields(&[("skill", show_path(&plan.installed_at)), ("artifacts", show_path(&plan.folder))]),
        format!("Lease {}\n{terms}", plan.lease.id),
    ];
    parts.extend(missing(plan));
    parts.push(format!("To schedule it:\n  {}", one_line(&plan.schedule)));
    if plan.lease.job.is_none() {
        let bind = invocation.spell(&format!("lease issue --cron-job {} --yes", plan.skill));
        parts.push(format!("Then give that job a lasting lease:\n  {bind}"));
    }
    parts.join("\n")
}
