//! What the spine keeps of a call that ran: enough to distil a playbook, and to lease no more than it needed.

use std::path::{Path, PathBuf};

use guards::base::text;
use guards::hook::{Call, ToolCall, ToolResult};
use guards::outcome::Outcome;
use guards::reading::{Effect, Kind, Language, Place, Resource, Step, Target, Verb, World};
use serde::{Deserialize, Serialize};

use crate::policy::labels;

const QUOTE_LIMIT: usize = 160;
/// The most paths of one kind that are kept of a call.
const PATHS_KEPT: usize = 24;

/// One thing that a call needs leave for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// Names and sizes, but no content.
    List(PathBuf),
    Read(PathBuf),
    Write(PathBuf),
    /// A host, a chat platform or a git remote.
    Domain(String),
    /// A host that is only asked for a page.
    Page(String),
    /// A program or tool whose effects cannot be held to paths and domains.
    Opaque(String),
}

/// A name such as `backup-$(date +%F).tgz` needs the names that start so, and not its whole folder.
fn narrowed(path: &Path, place: &Place) -> PathBuf {
    match place {
        Place::Matching { pattern, .. } if pattern.starts_with(char::is_alphanumeric) && !pattern.contains('/') => {
            path.join(pattern)
        }
        _ => path.to_owned(),
    }
}

fn needs_of(step: &Step, effect: &Effect) -> Option<Need> {
    let opaque = || Need::Opaque(step.program.clone());
    Some(match &effect.target {
        Target::RemotePath { machine, .. } if !machine.is_terminal() => opaque(),
        Target::Path(place) | Target::RemotePath { place, .. } => match place.path() {
            Some(path) if path.starts_with("/dev/null") || path.starts_with("/dev/fd") => return None,
            Some(path) if ["/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().any(|name| path.as_os_str() == *name) => {
                return None;
            }
            Some(path) if effect.verb.writes() => Need::Write(narrowed(path, place)),
            Some(path) if effect.verb == Verb::List => Need::List(narrowed(path, place)),
            Some(path) => Need::Read(narrowed(path, place)),
            None => opaque(),
        },
        target if target.is_service_of(step) => return None,
        Target::Url(_) if !effect.target.has_known_scope() => opaque(),
        Target::Url(_) if effect.verb == Verb::Fetch && effect.carries.is_empty() => Need::Page(effect.target.scope()),
        Target::Url(_) | Target::Recipient { .. } => Need::Domain(effect.target.scope()),
        Target::GitRef { remote: Some(remote), .. } => Need::Domain(Target::Url(remote.clone()).scope()),
        Target::Resource { kind: Resource::Todo, .. } => return None,
        Target::GitRef { remote: None, .. } | Target::Resource { .. } if step.language == Language::Tool => {
            return None;
        }
        Target::GitRef { remote: None, .. } | Target::Resource { .. } => opaque(),
    })
}

/// Everything that a call needs leave for, besides its tools.
pub fn needs(call: &Call, world: &World) -> impl Iterator<Item = Need> {
    call.reading.steps.iter().flat_map(|step| {
        // Any word that an unknown program is given might be a path. Those that name nothing are not.
        let named = step.opaque.iter().flat_map(|opaque| &opaque.names).filter_map(Place::path);
        (step.effects.iter().filter_map(|effect| needs_of(step, effect)))
            .chain(step.opaque.as_ref().map(|_| Need::Opaque(step.program.clone())))
            .chain(named.filter(|path| world.kind(path) != Kind::Missing).map(|path| Need::Read(path.to_owned())))
    })
}

/// What one call, or one run, takes from a lease's budgets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub calls: u32,
    pub writes: u32,
    pub external: u32,
}

impl Usage {
    pub fn of(call: &Call) -> Self {
        let is_external = |effect: &Effect| matches!(effect.verb, Verb::Fetch | Verb::Send | Verb::Spend);
        let is_write =
            |step: &Step| step.effects.iter().any(|effect| matches!(needs_of(step, effect), Some(Need::Write(_))));
        let writes = call.reading.steps.iter().any(is_write);
        let external = call.reading.effects().any(is_external) || call.reading.takes_in_outside_content();
        Self { calls: 1, writes: writes.into(), external: external.into() }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            calls: self.calls.max(other.calls),
            writes: self.writes.max(other.writes),
            external: self.external.max(other.external),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            calls: self.calls + other.calls,
            writes: self.writes + other.writes,
            external: self.external + other.external,
        }
    }
}

/// The details of a `tool_result_observed` event. Hardly any call has them all, and the empty ones are not stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    pub tool: String,
    pub call_id: String,
    /// The same for the same tool and arguments.
    pub fingerprint: String,
    pub failed: bool,
    pub error: Option<String>,
    pub duration_ms: u64,
    pub directory: String,
    /// Where the result came from, if from outside.
    pub source: Option<String>,
    /// How that outside content began.
    pub quote: Option<String>,
    /// It acted on the world after the session had read outside content, which may have asked for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_swayed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_external: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lists: Vec<String>,
    /// The tools that its code calls.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inner_tools: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub domains: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opaque: Vec<String>,
}

impl Trace {
    pub fn of(call: &Call, result: &ToolResult, outcome: &Outcome, world: &World) -> Self {
        let is_outside = call.reading.takes_in_outside_content();
        Self {
            call_id: call.tool.id.clone(),
            fingerprint: fingerprint(&call.tool),
            failed: outcome.failed(),
            error: outcome.signature.clone(),
            duration_ms: result.duration_ms,
            source: is_outside.then(|| labels::source(call)),
            quote: is_outside.then(|| quote(&result.text)),
            ..Self::needed_by(call, world)
        }
    }

    /// The part of a trace that is known before a call runs.
    pub fn needed_by(call: &Call, world: &World) -> Self {
        let mut trace =
            Self { tool: call.tool.tool.clone(), is_external: Usage::of(call).external > 0, ..Self::default() };
        for step in call.reading.steps.iter().filter(|step| step.language == Language::Tool) {
            if step.program != trace.tool && !trace.inner_tools.contains(&step.program) {
                trace.inner_tools.push(step.program.clone());
            }
        }
        for need in needs(call, world) {
            let (list, item) = match need {
                Need::List(path) => (&mut trace.lists, path.display().to_string()),
                Need::Read(path) => (&mut trace.reads, path.display().to_string()),
                Need::Write(path) => (&mut trace.writes, path.display().to_string()),
                Need::Domain(name) | Need::Page(name) => (&mut trace.domains, name),
                Need::Opaque(name) => (&mut trace.opaque, name),
            };
            if !list.contains(&item) && list.len() < PATHS_KEPT {
                list.push(item);
            }
        }
        trace
    }

    pub fn usage(&self) -> Usage {
        Usage { calls: 1, writes: (!self.writes.is_empty()).into(), external: self.is_external.into() }
    }
}

pub fn fingerprint(call: &ToolCall) -> String {
    call.fingerprint()[..16].to_owned()
}

/// The first plain words of outside content. Anything else could be a secret of a shape that nobody knows.
fn quote(result: &str) -> String {
    let start = text::shorten(result, 4 * QUOTE_LIMIT).replace("\\n", " ");
    let clean = guards::base::secrets::redact(&start);
    let words = clean.split_whitespace().map(|word| word.trim_end_matches(['.', ',', '!', '?']));
    let plain = words.filter(|word| word.len() <= 14 && word.chars().all(char::is_alphabetic));
    text::shorten(&plain.collect::<Vec<_>>().join(" "), QUOTE_LIMIT).into_owned()
}
