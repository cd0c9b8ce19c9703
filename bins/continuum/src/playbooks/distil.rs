//! From a session's calls to a procedure, its anti-patterns and its quoted evidence.

use std::collections::HashSet;

use anyhow::Result;
use guards::base::problem::problem;
use guards::host::hermes::tools;
use guards::model::Action;
use serde::{Deserialize, Serialize};

use crate::core::Core;
use crate::scope::Scope;
use crate::spine::{self, EventType, Filter};
use crate::trace::Trace;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub tool: String,
    /// The command, path or arguments, redacted and without file contents.
    pub what: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    /// Successful steps over attempted ones, with retries counted once.
    pub confidence: f64,
    pub steps_attempted: usize,
    pub successful_steps: usize,
    /// Where the session began its work.
    pub directory: String,
    pub procedure: Vec<Step>,
    /// Verified steps past `hephaestus_max_steps`.
    pub omitted: usize,
    pub anti_patterns: Vec<Step>,
    /// Calls that brought in outside content, or acted on the world after it. They never become instructions.
    pub evidence: Vec<Step>,
    /// The narrowest scope that the successful calls fit in.
    pub needs: Scope,
}

pub fn distil(core: &Core, session: &str) -> Result<Body> {
    let filter = Filter::of([EventType::CallRan]).in_session(session);
    let mut calls: Vec<(Trace, String)> = Vec::new();
    for event in spine::select(core.store()?, &filter, core.settings.hephaestus_max_trace_events)? {
        let trace: Trace = serde_json::from_value(event.details)?;
        if !trace.tool.is_empty() && !matches!(tools::action_named(&trace.tool), Action::OwnTool | Action::Todo) {
            let what = event.summary.split_once(": ").map_or("", |(_, what)| what).to_owned();
            calls.push((trace, what));
        }
    }
    let Some((first, _)) = calls.last() else {
        let hint = "`continuum timeline` shows each call's session.";
        return Err(problem(format!("the spine has no calls of the session '{session}'"), hint));
    };
    let needs = Scope::narrowest(calls.iter().map(|(trace, _)| trace));
    let mut body = Body { directory: first.directory.clone(), needs, ..Body::default() };
    // The calls are newest first, so of several tries the last one counts, and gives the step its place.
    let mut seen = HashSet::new();
    calls.retain(|(trace, _)| seen.insert(trace.fingerprint.clone()));
    body.steps_attempted = calls.len();
    for (trace, what) in calls.into_iter().rev() {
        body.successful_steps += usize::from(trace.error.is_none());
        let list = match (&trace.error, trace.source.is_some() || trace.is_swayed) {
            (_, true) => &mut body.evidence,
            (Some(_), false) => &mut body.anti_patterns,
            (None, false) => &mut body.procedure,
        };
        list.push(Step { tool: trace.tool, what, error: trace.error, source: trace.source, quote: trace.quote });
    }
    body.confidence = body.successful_steps as f64 / body.steps_attempted as f64;
    let limit = core.settings.hephaestus_max_steps as usize;
    body.omitted = body.procedure.len().saturating_sub(limit);
    [&mut body.procedure, &mut body.anti_patterns, &mut body.evidence]
        .into_iter()
        .for_each(|list| list.truncate(limit));
    Ok(body)
}
