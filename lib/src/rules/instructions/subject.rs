//! An act in the terms that the owner's words are compared with: its verbs, its things and where it lands.

use serde_json::Value;

use crate::base::words::Words;
use crate::model::Name;
use crate::reading::catalogue::is_verb;
use crate::reading::{Call, Deed, Effect, Language, Method, RefKind, Resource, Step, Target, Verb, World};
use crate::stakes::repository;

/// The keys under which a tool is told which thing to act on.
const THING_KEYS: &str = "id ids name number entity title key uid path vmid";

#[derive(Debug)]
pub struct Subject {
    pub(super) deed: Deed,
    /// The words of the program and its subcommand, or of the tool's name.
    pub(super) words: Vec<String>,
    /// What it acts on, as the call spells it. An empty one is only known at run time.
    pub(super) things: Vec<String>,
    /// The other machine, or the host of a request.
    pub(super) host: Option<String>,
    pub(super) form: Form,
    pub(super) is_for_production: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// To this recipient, who is empty for a public post and `None` if the call does not say.
    Message(Option<String>),
    /// To this shared branch or tag.
    Push(String),
    /// To this address, without its scheme.
    Request(String),
    Schedule,
    /// No words say enough of it.
    Never,
    Other,
}

fn words_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    texts.into_iter().flat_map(|text| Name::new(text).0).collect()
}

/// A step's own words, and what follows its verb.
fn split(call: &Call, step: &Step) -> (Vec<String>, Vec<String>) {
    if step.language == Language::Tool {
        let is_thing = |(key, _): &(&String, &Value)| Name::new(key).has_any(THING_KEYS);
        let values = call.tool.args.iter().filter(is_thing).flat_map(|(_, value)| match value {
            Value::Array(items) => items.iter().collect(),
            one => vec![one],
        });
        let things = values.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let operation = ["action", "service", "method"].map(|key| call.tool.text(key).unwrap_or_default());
        return (words_of([step.program.as_str()].into_iter().chain(operation)), things.collect());
    }
    let operands: Vec<&str> = step.line().operands().filter(|operand| !operand.contains(' ')).collect();
    let has_verb =
        |operand: &&str| Name::new(operand).0.iter().any(|word| is_verb(word) || super::cover::is_verb(word));
    // A group may look like a verb too: `message reply`.
    let goes_on = |at: usize| {
        operands
            .get(at + 1)
            .is_some_and(|next| is_verb(next) && Words("message mail post comment rollout").has(operands[at]))
    };
    let length = operands.iter().take(4).position(has_verb).map(|at| at + 1 + usize::from(goes_on(at)));
    let acts_by_name = has_verb(&step.program.as_str()) || step.deed.is_none();
    let length = length.unwrap_or(if acts_by_name { 0 } else { operands.len().min(2) });
    let known = |operand: &&str| if operand.contains('…') { String::new() } else { (*operand).to_owned() };
    let program = [step.program.as_str()].into_iter();
    (words_of(program.chain(operands[..length].iter().copied())), operands[length..].iter().map(known).collect())
}

impl Subject {
    /// For a step on another machine that was not followed.
    pub fn of_step(call: &Call, step: &Step) -> Self {
        let (words, things) = split(call, step);
        let host = step.machine.host().map(|host| host.to_string());
        let is_for_production = Name::new(&step.command_line()).has_any("prod production");
        Self { deed: Deed::Change, words, things, host, form: Form::Other, is_for_production }
    }

    pub fn of(call: &Call, step: &Step, effect: &Effect, world: &World) -> Self {
        let mut subject = Self::of_step(call, step);
        let implied = if effect.verb == Verb::Delete { Deed::Remove } else { Deed::Change };
        subject.deed = effect.deed().filter(|deed| *deed > Deed::Maintain).unwrap_or(implied);
        match &effect.target {
            Target::Recipient { address, .. } => {
                subject.form = Form::Message(address.is_known().then(|| address.to_string()));
            }
            Target::GitRef { name, kind, .. } => {
                let branch =
                    repository::branch_of(step, name, world).filter(|_| matches!(kind, RefKind::Branch | RefKind::Tag));
                let form = Form::Push(branch.unwrap_or_else(|| kind.to_string()));
                subject.things = if subject.deed == Deed::Remove { vec![name.to_string()] } else { Vec::new() };
                subject.form = if subject.deed == Deed::Remove { Form::Other } else { form };
            }
            Target::Url(url) if effect.manner.method.is_some() => subject.note_request(url, effect),
            Target::Url(_) => {
                subject.host = effect.target.host().map(|host| host.to_string());
                subject.things.retain(|thing| !thing.contains(':'));
            }
            Target::RemotePath { machine, place } => {
                subject.host = machine.host().map(|host| host.to_string());
                let name = place.path().and_then(|path| path.file_name()).unwrap_or_default();
                subject.things = vec![name.to_string_lossy().into_owned()];
            }
            Target::Resource { kind: Resource::Schedule, .. } if effect.verb == Verb::Persist => {
                subject.form = Form::Schedule
            }
            Target::Resource { kind: Resource::Rows, .. } => subject.form = Form::Never,
            Target::Resource { kind: Resource::Forge, .. } => {
                let root = step.directories.first().and_then(|folder| world.git_root(folder));
                let is_own =
                    |given: &&str| root.as_ref().is_some_and(|root| repository::is_remote_of(root, given, world));
                subject.host = step.line().value("-R --repo").filter(|given| !is_own(given)).map(str::to_lowercase);
            }
            Target::Resource { .. } | Target::Path(_) => {}
        }
        subject
    }

    fn note_request(&mut self, url: &str, effect: &Effect) {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest).split('?').next().unwrap_or_default();
        let path: Vec<&str> = address.split('/').skip(1).filter(|part| !part.is_empty()).collect();
        let is_id = |part: &&&str| {
            part.contains(|it: char| it.is_ascii_digit() || it == '…') && !Words("v1 v2 v3 v4").has(part)
        };
        let method = match effect.manner.method {
            Some(Method::Delete) => "delete",
            Some(Method::Put | Method::Patch) => "update",
            _ => "create",
        };
        self.things = path.iter().rev().take(2).filter(is_id).take(1).map(|id| id.replace('…', "")).collect();
        self.words = words_of(path.iter().copied().chain([method]));
        self.host = effect.target.host().map(|host| host.to_string());
        self.form = Form::Request(address.trim_end_matches('/').to_lowercase());
    }

    pub fn is_message(&self) -> bool {
        self.deed.is_message()
    }
}
