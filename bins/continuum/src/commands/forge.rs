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

fn render(plan: &Plan, invocation: &Invocation) -> String {
    let terms = fields(&plan.lease.describe(invocation.now));
    if !plan.forged {
        let confidence = plan.playbook.body.confidence;
        let closing =
            format!("This is a preview (confidence {confidence:.2}). Nothing was written; add --yes to forge it.");
        return format!("{}\n{}\n{terms}\n\n{closing}", printable(&plan.content), paint(STRONG, "Its lease"));
    }
    let mut parts = vec![
        format!("Forged {} as the skill {}.", plan.playbook.id, plan.skill),
        fields(&[("skill", show_path(&plan.installed_at)), ("artifacts", show_path(&plan.folder))]),
        format!("Lease {}\n{terms}", plan.lease.id),
        format!("To schedule it:\n  {}", one_line(&plan.schedule)),
    ];
    if plan.lease.job.is_none() {
        let bind = invocation.spell(&format!("lease issue {} --cron-job ID --yes", plan.playbook.id));
        parts.push(format!("Then give that job a lasting lease:\n  {bind}"));
    }
    parts.join("\n")
}
