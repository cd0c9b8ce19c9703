//! From a session's calls to a procedure, its anti-patterns and its quoted evidence.

use std::collections::HashSet;

use guards::model::Action;
use serde::{Deserialize, Serialize};

use super::{PastCall, Transcript};
use crate::core::Core;
use crate::scope::Scope;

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
    /// Calls that brought in outside content, or acted on the world after it. What they returned is never an instruction.
    pub evidence: Vec<Step>,
    /// What a lease gives by default.
    pub needs: Scope,
}

/// The playbook's parts, or `None` if the session made no call that counts.
pub fn distil(core: &Core, transcript: &Transcript) -> Option<Body> {
    let counts = |past: &&PastCall| !matches!(past.action(), Action::OwnTool | Action::Todo);
    let mut calls: Vec<&PastCall> = transcript.calls.iter().rev().filter(counts).collect();
    let directory = calls.last()?.trace.directory.clone();
    let traces = calls.iter().map(|past| &past.trace).filter(|trace| trace.error.is_none() && !trace.is_swayed);
    let mut body = Body { directory, needs: Scope::fitting(&[traces.collect()]), ..Body::default() };
    // The calls are newest first, so of several tries the last one counts, and gives the step its place.
    let mut seen = HashSet::new();
    calls.retain(|past| seen.insert(&past.trace.fingerprint));
    body.steps_attempted = calls.len();
    for past in calls.into_iter().rev() {
        let (trace, what) = (past.trace.clone(), past.call.tool.summary());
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
    Some(body)
}
