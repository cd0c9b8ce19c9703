//! Holding a cron job's calls to its lease. Paths and domains are checked on effects, so links and commands count too.

use std::path::Path;

use anyhow::Result;
use guards::base::store::Rows;
use guards::hook::{Call, Hook};
use guards::host::hermes::tools::{self, names};
use guards::model::action::SkillUse;
use guards::model::{Action, Reason};
use guards::reading::{Language, paths};
use rusqlite::{Connection, params};

use super::job::{forged_for, skills_of};
use super::{Lease, State, environment, select};
use crate::core::Core;
use crate::playbooks::{self, Playbook};
use crate::trace::{self, Need, Usage};

pub const RULE: &str = "lease";

pub fn refusal(why: &str) -> Reason {
    Reason::block(RULE, "", &format!("Blocked by continuum: {why}."))
}

/// The lease that a call may run under, none if its session is not bound, or else why it may not run.
pub fn admit(core: &Core, hook: &Hook, call: &Call) -> Result<Option<Lease>, String> {
    let Some(job) = &hook.session.job else { return Ok(None) };
    match examine(core, hook, call, job) {
        Ok(verdict) => verdict,
        // Nobody knows whether the job is bound, and a plain read lets it report that.
        Err(_) if call.reading.only_reads() => Ok(None),
        Err(error) => Err(format!("this cron job's lease could not be checked ({error:#})")),
    }
}

/// The playbook that a job is bound to, by a lease or by loading its skill, and the lease that governs it.
fn binding(core: &Core, store: &Connection, job: &str) -> Result<Option<(Option<Playbook>, Option<Lease>)>> {
    if let Some(lease) = select(store, core.now, "job = ?1", [job])?.into_iter().next() {
        return Ok(Some((playbooks::select(store, "id = ?1", [&lease.playbook])?.pop(), Some(lease))));
    }
    if store.first("SELECT 1 FROM playbooks WHERE skill IS NOT NULL", [], |_| Ok(()))?.is_none() {
        return Ok(None);
    }
    let Some(playbook) = forged_for(core, store, job)? else { return Ok(None) };
    let lease = select(store, core.now, "playbook = ?1 AND job IS NULL", [&playbook.id])?.into_iter().next();
    Ok(Some((Some(playbook), lease)))
}

fn examine(core: &Core, hook: &Hook, call: &Call, job: &str) -> Result<Result<Option<Lease>, String>> {
    let Some(store) = core.existing_store()? else { return Ok(Ok(None)) };
    let (playbook, lease) = match binding(core, store, job)? {
        None => return Ok(Ok(None)),
        Some((Some(playbook), Some(lease))) => (playbook, lease),
        Some(_) => return Ok(Err("this cron job runs a forged skill, and has no lease".to_owned())),
    };
    let is_own_skill = match &call.tool.action {
        Action::ViewSkill(SkillUse { name: Some(name), .. }) => {
            playbook.skill.as_ref() == Some(name) || (lease.scope.has_leeway && skills_of(core, job).contains(name))
        }
        _ => false,
    };
    let why = match lease.state {
        _ if playbook.quarantined => Some("this cron job's playbook is quarantined".to_owned()),
        State::Revoked => Some("this cron job's lease was revoked".to_owned()),
        State::Expired => Some(format!("this cron job's lease expired at {}", lease.expires_at)),
        State::Active if lease.environment != environment() => {
            Some("this cron job's lease was issued in another environment".to_owned())
        }
        State::Active if is_own_skill => return Ok(Ok(None)),
        State::Active => match trespass(&lease, hook, call) {
            Some(what) => Some(format!("{what} is outside this cron job's lease")),
            None => overdraft(store, &lease, hook, call)?.1,
        },
    };
    Ok(why.map_or(Ok(Some(lease)), Err))
}

/// The first thing that a call needs and the lease does not give.
fn trespass(lease: &Lease, hook: &Hook, call: &Call) -> Option<String> {
    let scope = &lease.scope;
    let is_allowed = |tool: &str| {
        names::is_plumbing(tool)
            || matches!(tools::action_named(tool), Action::Todo)
            || [Some(tool), names::other_name(tool)].into_iter().flatten().any(|name| scope.tools.contains(name))
    };
    if let Some(step) =
        call.reading.steps.iter().find(|step| step.language == Language::Tool && !is_allowed(&step.program))
    {
        return Some(format!("the tool {}", step.program));
    }
    let show = |path: &Path| paths::abbreviate(path, hook.world.home());
    let is_opaque_tool = scope.opaque_tools.contains(&call.tool.tool);
    let is_given = |need: &Need| scope.gives(need, &hook.world) || (is_opaque_tool && matches!(need, Need::Opaque(_)));
    Some(match trace::needs(call, &hook.world).find(|need| !is_given(need))? {
        Need::Write(path) => format!("writing {}", show(&path)),
        Need::Read(path) => format!("reading {}", show(&path)),
        Need::List(path) => format!("listing {}", show(&path)),
        Need::Domain(name) | Need::Page(name) => format!("reaching {name}"),
        Need::Opaque(name) => format!("running `{name}`, whose effects cannot be checked,"),
    })
}

/// The run's usage with this call, and which budget that exceeds.
fn overdraft(connection: &Connection, lease: &Lease, hook: &Hook, call: &Call) -> Result<(Usage, Option<String>)> {
    let sql = "SELECT calls, writes, external FROM local_usage WHERE lease = ?1 AND session = ?2";
    let read = |row: &rusqlite::Row<'_>| {
        Ok(Usage { calls: row.get("calls")?, writes: row.get("writes")?, external: row.get("external")? })
    };
    let used = connection.first(sql, [&lease.id, &hook.session.id], read)?.unwrap_or_default().plus(Usage::of(call));
    let budget = lease.scope.budget;
    let accounts = [
        (used.calls, budget.calls, "calls"),
        (used.writes, budget.writes, "writes"),
        (used.external, budget.external, "external calls"),
    ];
    let exceeded = accounts.into_iter().find(|(used, budget, _)| used > budget);
    Ok((
        used,
        exceeded.map(|(_, budget, what)| format!("this run has used up its budget of {budget} {what} under its lease")),
    ))
}

/// Charges a call to its run, under the store's lock. If a parallel call took the last of a budget, this one is refused.
pub fn spend(transaction: &Connection, lease: &Lease, hook: &Hook, call: &Call) -> Result<Option<Reason>> {
    let (used, why) = overdraft(transaction, lease, hook, call)?;
    if why.is_none() {
        transaction.execute(
            "REPLACE INTO local_usage (lease, session, calls, writes, external, at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            params![lease.id, hook.session.id, used.calls, used.writes, used.external, hook.now],
        )?;
    }
    Ok(why.map(|why| refusal(&why)))
}
