//! What the owner can do in each view.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use guards::base::text::count;
use guards::cli::output::show_path;
use guards::hook::Hook;
use guards::host::hermes::{tools, user_home};
use guards::journal::requests::Reach;
use guards::model::GuardName;
use guards::reading::paths;
use zeroize::Zeroizing;

use super::pages::{Kind, View};
use super::{asks, changes};
use crate::continuity::{checkpoint, memory, reality, resume};
use crate::core::Core;
use crate::forge::{Plan, Wishes};
use crate::lab::{self, Suite};
use crate::lease::{self, Lease};
use crate::scope::Terms;
use crate::{loops, playbooks, preview, recording};

const BY: &str = "console";
/// The title of the one report that is drawn in a diff's colours.
pub const DIFF: &str = "Diff";

/// An action on its way: the row that it is about, and what the owner has typed.
pub struct Order {
    pub action: &'static Action,
    pub kind: Option<Kind>,
    pub id: String,
    /// The row in words.
    pub name: String,
    pub answers: Vec<Zeroizing<String>>,
}

type Work = fn(&Core, &Order) -> Result<String>;

pub struct Action {
    pub view: View,
    /// The rows that it applies to; none if it needs no row.
    pub on: &'static [Kind],
    pub key: char,
    pub label: &'static str,
    /// What to ask for first. An answer to one that starts with "Passphrase" is not shown.
    pub prompts: &'static [&'static str],
    /// The question to confirm, for whatever destroys or loosens.
    pub confirm: Option<Work>,
    /// Does it, and says what happened.
    pub run: Work,
    /// What stands above a long report.
    pub title: &'static str,
}

impl Action {
    const fn new(view: View, on: &'static [Kind], key: char, label: &'static str, run: Work) -> Self {
        Self { view, on, key, label, prompts: &[], confirm: None, run, title: "Done" }
    }

    const fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    const fn asking(self, prompts: &'static [&'static str]) -> Self {
        Self { prompts, ..self }
    }

    const fn confirming(self, question: Work) -> Self {
        Self { confirm: Some(question), ..self }
    }
}

impl Order {
    fn answer(&self, index: usize) -> Option<String> {
        Some(self.answers.get(index)?.trim().to_owned()).filter(|answer| !answer.is_empty())
    }

    fn path(&self, index: usize) -> Result<Option<PathBuf>> {
        let directory = std::env::current_dir()?;
        Ok(self.answer(index).map(|path| paths::absolute(&path, &directory, &user_home())))
    }

    fn passphrase(&self, index: usize) -> Result<&str> {
        let typed = self.answers.get(index).filter(|typed| !typed.is_empty());
        typed.map(|typed| typed.as_str()).ok_or_else(|| anyhow!("no passphrase was given"))
    }
}

const FACT: &[Kind] = &[Kind::Fact];
const CHANGE: &[Kind] = &[Kind::Change];
const FORCE: &[&str] = &["--force"];
const REQUEST: &[Kind] = &[Kind::Request];

pub static ACTIONS: &[Action] = &[
    Action::new(View::Systems, &[], 'p', "preview a command", preview_command).asking(&["Command"]),
    Action::new(View::Systems, &[Kind::Circuit], 'x', "reset", |core, order| {
        loops::reset(core, &order.id).map(|_| "The call may run again.".to_owned())
    })
    .confirming(|core, order| Ok(format!("Let this call run again?\n\n{}", loops::get(core, &order.id)?.what))),
    Action::new(View::Forge, &[Kind::Session], 'd', "distil", |core, order| {
        playbooks::keep(core, &order.id).map(|playbook| playbook.describe().join("\n"))
    }),
    Action::new(View::Forge, &[Kind::Session, Kind::Playbook], 'g', "forge", |core, order| {
        let plan = plan(core, order)?.carry_out(core)?;
        Ok(format!(
            "Forged {} into {}.\n\nTo schedule it:\n{}",
            plan.skill,
            show_path(&plan.installed_at),
            plan.schedule
        ))
    })
    .asking(&["Skill name (optional)", "Cron job (optional)"])
    .confirming(|core, order| {
        let plan = plan(core, order)?;
        let files = plan.files.iter().map(|file| format!("{}\n{}", file.name, file.text));
        let parts = [terms_of(core, &plan.lease)].into_iter().chain(plan.missing).chain([plan.content]).chain(files);
        Ok(format!("Forge this skill, with this lease?\n\n{}", parts.collect::<Vec<_>>().join("\n\n")))
    }),
    Action::new(View::Forge, &[Kind::Playbook], 'l', "lease", |core, order| {
        lease::issue(core, &order.id, &lease_terms(order)?).map(|_| format!("Leased {}.", order.name))
    })
    .asking(&["Cron job (optional)", "Minutes (optional)"])
    .confirming(|core, order| {
        let draft = Lease::draft(core, &playbooks::get(core, &order.id)?, &lease_terms(order)?)?;
        Ok(format!("Issue this lease?\n\n{}", terms_of(core, &draft)))
    }),
    Action::new(View::Forge, &[Kind::Playbook], 'x', "quarantine/release", |core, order| {
        let playbook = playbooks::set_quarantine(core, &order.id, !playbooks::get(core, &order.id)?.quarantined, None)?;
        Ok(format!("It is now {}.", playbook.state()))
    })
    .confirming(|core, order| match playbooks::get(core, &order.id)?.quarantined {
        true => Ok(format!("Release {} from quarantine?", order.name)),
        false => Ok(format!("Quarantine {}? Its skill is set aside, and its cron jobs are blocked.", order.name)),
    }),
    Action::new(View::Forge, &[Kind::Lease], 'r', "renew", |core, order| {
        lease::renew(core, &order.id, None).map(|lease| format!("The lease now ends {}.", lease.expires_at))
    })
    .confirming(|_, order| Ok(format!("Renew the lease on {}?", order.name))),
    Action::new(View::Forge, &[Kind::Lease], 'x', "revoke", |core, order| {
        lease::revoke(core, &order.id, Some("revoked in the Console")).map(|_| "Revoked the lease.".to_owned())
    })
    .confirming(|_, order| Ok(format!("Revoke the lease on {}? Its cron job is then blocked.", order.name))),
    Action::new(View::Forge, &[], 't', "attack lab", |core, _| attack(core, Suite::Hephaestus)),
    Action::new(View::Memory, FACT, 'c', "confirm", |core, order| {
        memory::confirm(core, &order.id, BY).map(|fact| format!("Confirmed: {}", fact.value))
    }),
    Action::new(View::Memory, FACT, 'r', "reject", |core, order| {
        memory::reject(core, &order.id, BY).map(|fact| format!("Rejected: {}", fact.value))
    }),
    Action::new(View::Memory, FACT, 'e', "edit", |core, order| {
        memory::edit(core, &order.id, &order.answer(0).unwrap_or_default(), BY)
            .map(|fact| format!("Edited: {}", fact.value))
    })
    .asking(&["New wording"]),
    Action::new(View::Memory, FACT, 'x', "forget", |core, order| {
        memory::forget(core, &order.id, BY).map(|forgotten| forgotten.report("it").replace('\n', " "))
    })
    .confirming(|core, order| {
        Ok(format!("Erase this for good, with its versions?\n\n{}", memory::Fact::get(core.store()?, &order.id)?.value))
    }),
    Action::new(View::Memory, &[], 'd', "dream", |core, _| memory::dream(core).map(|dream| dream.summary())),
    Action::new(View::Security, &[Kind::Brief], 'x', "dismiss", |core, order| {
        resume::dismiss(core, &order.id).map(|_| "Dismissed the brief.".to_owned())
    })
    .confirming(|_, _| Ok("Dismiss this brief? No session will get it.".to_owned())),
    Action::new(View::Security, &[Kind::Checkpoint], 'i', "inspect", inspect).asking(&["Passphrase (optional)"]),
    Action::new(View::Security, &[], 'e', "export", export).asking(&[
        "File (optional)",
        "Passphrase",
        "Passphrase again",
    ]),
    Action::new(View::Security, &[], 'm', "import", import)
        .asking(&["File", "Passphrase", "Workspace, if it has moved (optional)"])
        .confirming(|_, order| {
            Ok(format!("Merge the records in {} into this profile?", order.answer(0).unwrap_or_default()))
        }),
    Action::new(View::Security, &[], 't', "attack lab", |core, _| attack(core, Suite::Tripwire)),
    Action::new(View::Security, &[], 'r', "retention", |core, order| {
        recording::apply_retention(core, days(core, order)?)
            .map(|removed| format!("Removed {}.", count(removed, "record")))
    })
    .asking(&["Days to keep (optional)"])
    .confirming(|core, order| {
        Ok(format!("Remove events and episodes older than {}?", count(days(core, order)? as usize, "day")))
    }),
    Action::new(View::Requests, REQUEST, 'a', "allow once", |core, order| asks::allow(core, &order.id, Reach::Once))
        .confirming(|core, order| asks::question(core, &order.id, Reach::Once)),
    Action::new(View::Requests, REQUEST, 'd', "deny", |core, order| asks::deny(core, &order.id)),
    Action::new(View::Requests, REQUEST, 's', "for the session", |core, order| {
        asks::allow(core, &order.id, Reach::Session)
    })
    .confirming(|core, order| asks::question(core, &order.id, Reach::Session)),
    Action::new(View::Requests, REQUEST, 'b', "for the job", |core, order| asks::allow(core, &order.id, Reach::Job))
        .confirming(|core, order| asks::question(core, &order.id, Reach::Job)),
    Action::new(View::Changes, CHANGE, 'd', "diff", |core, order| changes::diff(core, &order.id)).titled(DIFF),
    Action::new(View::Changes, CHANGE, 'u', "undo", |core, order| changes::undo(core, &order.id, &[]))
        .confirming(|core, order| changes::question(core, &order.id, &[])),
    Action::new(View::Changes, CHANGE, 'U', "undo --force", |core, order| changes::undo(core, &order.id, FORCE))
        .confirming(|core, order| {
            let question = changes::question(core, &order.id, FORCE)?;
            Ok(format!("Files that have changed since are replaced too. {question}"))
        }),
    Action::new(View::Grants, &[Kind::Grant], 'x', "withdraw", |core, order| asks::withdraw(core, &order.id))
        .confirming(|_, order| {
            Ok(format!("Withdraw {}? The agent then has to ask again.\n\n{}", order.id, order.name))
        }),
];

fn preview_command(core: &Core, order: &Order) -> Result<String> {
    let hook = Hook::trial(GuardName::Continuum, core.profile.clone(), std::env::current_dir()?);
    Ok(preview::run(core, &hook, &tools::shell(&order.answer(0).unwrap_or_default()))?.describe().join("\n"))
}

fn plan(core: &Core, order: &Order) -> Result<Plan> {
    let session =
        if order.kind == Some(Kind::Playbook) { playbooks::get(core, &order.id)?.session } else { order.id.clone() };
    let (wishes, terms) = (
        Wishes { name: order.answer(0), ..Wishes::default() },
        Terms { cron_job: order.answer(1), ..Terms::default() },
    );
    Plan::new(core, &session, &wishes, &terms)
}

fn number(typed: Option<String>) -> Result<Option<u32>> {
    let parse = |typed: String| {
        typed.parse().ok().filter(|number| *number > 0).ok_or_else(|| anyhow!("'{typed}' is not a number above 0"))
    };
    typed.map(parse).transpose()
}

fn lease_terms(order: &Order) -> Result<Terms> {
    Ok(Terms { cron_job: order.answer(0), ttl_minutes: number(order.answer(1))?, ..Terms::default() })
}

fn days(core: &Core, order: &Order) -> Result<u32> {
    Ok(number(order.answer(0))?.unwrap_or(core.settings.episode_retention_days))
}

fn terms_of(core: &Core, lease: &Lease) -> String {
    lease.describe(core.now).iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join("\n")
}

fn attack(core: &Core, suite: Suite) -> Result<String> {
    let report = lab::run(core, suite)?;
    let cases =
        report.cases.iter().map(|case| format!("\n{} {}", if case.passed { "ok    " } else { "FAILED" }, case.name));
    Ok(format!("{}\n{}", report.summary(), cases.collect::<String>()))
}

fn export(core: &Core, order: &Order) -> Result<String> {
    ensure!(order.passphrase(1)? == order.passphrase(2)?, "the two passphrases differ");
    let workspace = reality::Request::new(core, None, &[], &std::env::current_dir()?);
    let entry = checkpoint::export(core, order.path(0)?.as_deref(), &workspace, order.passphrase(1)?)?.entry;
    Ok(format!("Exported {} to {}.", count(entry.records as usize, "record"), show_path(&entry.path)))
}

fn inspect(core: &Core, order: &Order) -> Result<String> {
    let inspection = checkpoint::inspect(core, order.id.as_ref(), order.passphrase(0).ok())?;
    let heading = &inspection.manifest.heading;
    let trust = if inspection.authenticated {
        "The file is intact."
    } else {
        "Without its passphrase, this is only what it claims."
    };
    let tables: String = inspection.tables.iter().map(|(name, rows)| format!("\n{rows:>7} {name}")).collect();
    Ok(format!(
        "{}, exported {} by {}.\n{trust}\n{tables}",
        count(heading.records, "record"),
        heading.created_at,
        heading.installation
    ))
}

fn import(core: &Core, order: &Order) -> Result<String> {
    let file = order.path(0)?.ok_or_else(|| anyhow!("no file was named"))?;
    let scope = reality::chosen_scope(core, order.answer(2).as_deref(), &std::env::current_dir()?);
    let import = checkpoint::import(core, &file, scope.as_deref(), order.passphrase(1)?)?;
    Ok(import.brief.map_or_else(|| "It was imported before. Nothing was changed.".to_owned(), |brief| brief.text))
}
