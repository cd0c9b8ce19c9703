//! Answering the bridge: the model's tools, text under a reply, labels on results and comments on cards.

use std::panic;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::lineup::{Lineup, Member};
use super::run::{print, profile_of};
use super::{EventKind, Hook, failures, keeping, panel, queue};
use crate::base::{problem, text};
use crate::hook::Extras;
use crate::host::hermes::{Profile, wire};
use crate::journal::notices;
use crate::journal::requests::{self, Request};
use crate::model::{Program, chat};
use crate::reading;

/// The most requests shown under one reply.
const SHOWN_AT_ONCE: usize = 3;

/// Runs `work` on the event that the bridge has sent.
fn with_event<T: Send>(
    lineup: Lineup,
    profile: &Profile,
    work: impl FnOnce(&[&Member], &mut Hook) -> Result<T> + Send,
) -> Result<T> {
    panic::set_hook(Box::new(|_| {}));
    reading::limits::on_deep_stack(|| {
        panel::contained(|| {
            let event = wire::parse(&wire::read_event(std::io::stdin().lock()))?;
            let profile = profile_of(&event, profile).unwrap_or_else(|| profile.clone());
            let members = lineup.switched_on(&profile);
            let mut hook = Hook::live(&members, profile, event);
            hook.recall_session()?;
            work(&members, &mut hook)
        })
    })?
}

/// Runs a model-facing tool. Whatever happens, the model gets JSON.
pub(crate) fn tool(lineup: Lineup, profile: &Profile, name: &str) {
    let offers_it = |member: &&Member| (member.describe)().tools.iter().any(|tool| tool.name == name);
    let member = lineup.members().iter().find(offers_it).unwrap_or(&lineup.members()[0]);
    let result = with_event(Lineup::Alone(member), profile, |_, hook| match &hook.event.kind {
        EventKind::OwnTool(call) if call.tool == name => (member.start)().tool(hook, call),
        _ => bail!("stdin is not a 'tool' event for {name}"),
    });
    print(&result.unwrap_or_else(|error| {
        let mut reply = json!({ "ok": false, "error": text::excerpt(&format!("{error:#}"), 600) });
        if let Some(hint) = problem::hint_of(&error) {
            reply["hint"] = Value::String(hint);
        }
        reply
    }));
}

/// Answers about a reply or a result.
pub(crate) fn extras(lineup: Lineup, profile: &Profile) {
    let mut extras =
        with_event(lineup, profile, |members, hook| gather(lineup, members, hook)).unwrap_or_else(|error| {
            failures::record(profile, lineup.members()[0].name, &format!("{error:#}"));
            Extras::default()
        });
    for text in extras.footer.iter_mut().chain(extras.comments.iter_mut().map(|comment| &mut comment.body)) {
        *text = chat::inert(text);
    }
    print(&extras);
}

fn gather(lineup: Lineup, members: &[&Member], hook: &mut Hook) -> Result<Extras> {
    let mut all = Extras::default();
    // The bridge shows a result to each guard that wants it, so the shared binary speaks only for undo.
    if let EventKind::Result(tool, result) = &hook.event.kind
        && lineup.keeps()
    {
        return Ok(Extras { result: keeping::annotated(hook, tool, result), ..all });
    }
    let is_reply = matches!(hook.event.kind, EventKind::Reply { .. });
    if is_reply && !hook.session.is_attended() {
        return Ok(all);
    }
    if is_reply && !hook.is_owner_reading() {
        all.footer.extend(waiting_for_someone_else(&requests::take_unannounced(hook.journal()?, &hook.session.id)?));
        return Ok(all);
    }
    for member in members {
        hook.guard = member.name;
        match panel::contained(|| (member.start)().extras(hook)) {
            Ok(extras) => {
                all.footer.extend(extras.footer);
                all.comments.extend(extras.comments);
                all.result = extras.result.or(all.result);
            }
            Err(error) => failures::record(&hook.profile, member.name, &format!("{error:#}")),
        }
    }
    if is_reply {
        all.footer.extend(lineup.keeps().then(|| keeping::footer(hook)).flatten());
        all.footer.extend(notices::take_unshown(hook.journal()?, hook.profile.name())?);
        all.footer.extend(waiting_for_owner(lineup.program(), hook)?);
        all.calls = queue::take_allowed_calls(hook.journal()?, &hook.profile)?;
    }
    Ok(all)
}

fn waiting_for_owner(program: Program, hook: &Hook) -> Result<Option<String>> {
    let journal = hook.journal()?;
    let new = queue::without_lapsed(requests::unshown(journal)?, journal, &hook.profile)?;
    requests::mark_shown(journal, &new[..new.len().min(SHOWN_AT_ONCE)])?;
    Ok(queue::tell_all(&new, SHOWN_AT_ONCE, &program.slash_command(), &hook.profile, hook.now))
}

/// A reader who is not the owner learns that something waits, and no path or command.
fn waiting_for_someone_else(new: &[Request]) -> Option<String> {
    let ids: Vec<String> = new.iter().map(|request| request.id.to_string()).collect();
    match ids.as_slice() {
        [] => None,
        [only] => Some(format!("Request {only} waits for the owner.")),
        several => Some(format!("Requests {} wait for the owner.", several.join(", "))),
    }
}
