//! The Requests and Grants views: what waits for the owner, and what they have said yes to.

use anyhow::Result;
use guards::cli::output::show_path;
use guards::cli::resume;
use guards::hook::{granted, queue};
use guards::journal::Journal;
use guards::journal::requests::{self, Reach, Request, RequestId, grants};
use guards::model::account;
use ratatui::style::Color;

use super::names::{self, Names};
use super::pages::{Kind, Row};
use crate::core::Core;

fn journal(core: &Core) -> Result<Journal> {
    Journal::open(&core.profile.journal_path())
}

fn request_id(id: &str) -> Result<RequestId> {
    id.parse().map_err(anyhow::Error::msg)
}

pub fn waiting(core: &Core) -> Result<Vec<Request>> {
    Journal::open_existing(&core.profile.journal_path())?
        .map_or(Ok(Vec::new()), |journal| queue::waiting(&journal, &core.profile))
}

/// Notes that the owner has had these on the screen, so that `allow all` covers them.
pub fn mark_listed(core: &Core, shown: &[Request]) -> Result<()> {
    requests::mark_listed(&journal(core)?, shown)
}

/// The request in the words of the chat and the alerts, but with all of its call.
fn tell(core: &Core, request: &Request) -> Vec<String> {
    let told = queue::tell(request, &core.profile, core.now);
    let tries = if request.times > 1 { format!(", tried {} times", request.times) } else { String::new() };
    vec![
        told.lines().next().unwrap_or_default().to_owned(),
        names::call(&format!("{}: {}", request.tool, request.what)),
        format!("In {}{tries}", show_path(&request.directory)),
    ]
}

fn origin(core: &Core, names: &Names, request: &Request) -> String {
    queue::origin(request, &core.profile).unwrap_or_else(|| match request.profile == core.profile.name() {
        true => names.session(core, &request.session),
        false => queue::session_name(&queue::profile_of(request, &core.profile), &request.session),
    })
}

pub fn request_rows(core: &Core, names: &Names) -> Result<Vec<Row>> {
    let row = |request: &Request| {
        let gist = account::for_owner(&request.statements).replace('`', "");
        // Only a reason that came in parts opens so. Any other starts with its guard, and the call says more.
        let what = gist.strip_prefix("The agent ").unwrap_or(&request.what).to_owned();
        let (id, origin) = (request.id.to_string(), origin(core, names, request));
        let mut detail = tell(core, request);
        detail.push(format!("From {origin}"));
        let (state, colour) =
            if request.is_grave { (format!("{id} grave"), Color::Red) } else { (id.clone(), Color::Yellow) };
        Row::new(Kind::Request, &id, [request.at.relative(core.now), state, what], detail).coloured(colour).of(&origin)
    };
    Ok(waiting(core)?.iter().map(row).collect())
}

pub fn question(core: &Core, id: &str, reach: Reach) -> Result<String> {
    let request = requests::get(&*journal(core)?, request_id(id)?)?;
    let told = tell(core, &request).join("\n");
    let Some(grant) = grants::of(&request, reach, core.now).pop().filter(|_| reach != Reach::Once) else {
        return Ok(format!("Let {id} run once?\n\n{told}"));
    };
    let (holder, covered) = (granted::holder(&grant, &core.profile), granted::coverage_of_yes(&request, reach));
    let until = if reach == Reach::Session { "" } else { ", until you withdraw it" };
    Ok(format!("Allow this for {holder}{until}?\nThis covers: {covered}\n\n{told}"))
}

pub fn allow(core: &Core, id: &str, reach: Reach) -> Result<String> {
    let request = requests::allow(&journal(core)?, request_id(id)?, reach, core.now)?;
    Ok(format!("Allowed {id}.\n\n{}", resume::after_yes(&request, &core.profile, core.now)))
}

pub fn deny(core: &Core, id: &str) -> Result<String> {
    requests::deny(&journal(core)?, request_id(id)?, core.now).map(|_| format!("Denied {id}."))
}

pub fn grant_rows(core: &Core) -> Result<Vec<Row>> {
    let Some(journal) = Journal::open_existing(&core.profile.journal_path())? else { return Ok(Vec::new()) };
    let all = granted::list(&grants::all(&journal)?, &requests::allowed(&journal)?, &core.profile);
    let row = |grant: granted::Granted| {
        let mut detail = vec![format!("{} covers {}", grant.id, grant.coverage)];
        detail.push(format!("For {}, since {}", grant.holder, grant.at));
        detail.extend(grant.guard.map(|guard| format!("It answers only {guard}.")));
        // Two guards that asked about one call have a grant each.
        let which = grant.guard.map_or_else(|| grant.id.clone(), |guard| format!("{} {guard}", grant.id));
        let cells = [grant.at.relative(core.now), which, grant.coverage];
        Row::new(Kind::Grant, &grant.id, cells, detail).of(&grant.holder)
    };
    Ok(all.into_iter().map(row).collect())
}

pub fn withdraw(core: &Core, id: &str) -> Result<String> {
    granted::withdraw(&journal(core)?, id).map(|()| format!("Withdrew {id}."))
}
