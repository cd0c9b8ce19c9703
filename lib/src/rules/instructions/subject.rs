//! An act in the terms that the owner's words are compared with: its verbs, its things and where it lands.

use serde_json::Value;

use super::Sent;
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::catalogue::is_verb;
use crate::reading::{Call, Deed, Effect, Language, Method, RefKind, Resource, Step, Target, Verb, Workplace};
use crate::stakes::{remotes, repository};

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
    /// It closes an issue with a comment, which others are told of.
    pub(super) has_remark: bool,
    /// The namespace of a cluster that it is done in.
    pub(super) namespace: Option<String>,
    pub(super) repository: Option<Repository>,
    /// How many other steps of the call send a message to the same place.
    pub(super) twins: usize,
}

/// The one at a code host that an act is done in.
#[derive(Debug)]
pub(super) struct Repository {
    /// `owner/name`, in lower case.
    pub name: String,
    /// It is a remote of the project.
    pub is_own: bool,
}

/// Where a message goes.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Destination {
    /// An address, a chat, or a URL without its scheme.
    Person(String),
    /// Whoever sent the mail with this id.
    Sender(String),
    /// Under an issue or another item.
    Item(String),
    Public,
    /// The call does not say, or may reach more people than it says.
    Unknown,
}

impl Destination {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Person(name) | Self::Sender(name) | Self::Item(name) => Some(name),
            Self::Public => Some(""),
            Self::Unknown => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Form {
    Message(Destination),
    /// With these addresses.
    Share(Vec<String>),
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
        operands.get(at + 1).is_some_and(|next| {
            (is_verb(next) || *next == "rerun") && Words("message mail post comment rollout run").has(operands[at])
        })
    };
    let length = operands.iter().take(4).position(has_verb).map(|at| at + 1 + usize::from(goes_on(at)));
    let acts_by_name = has_verb(&step.program.as_str()) || step.deed.is_none();
    let length = length.unwrap_or(if acts_by_name { 0 } else { operands.len().min(2) });
    let known = |operand: &&str| if operand.contains('…') { String::new() } else { (*operand).to_owned() };
    let program = [step.program.as_str()].into_iter();
    (words_of(program.chain(operands[..length].iter().copied())), operands[length..].iter().map(known).collect())
}

/// A whole stack of containers is known by the folder that the call has entered.
fn stack_of(call: &Call, step: &Step) -> Option<String> {
    let earlier = call.reading.steps.iter().take_while(|other| !std::ptr::eq(*other, step));
    let entered = earlier.filter(|other| other.program == "cd" && other.machine == step.machine).last()?;
    let folder = entered.line().operand(0).trim_end_matches('/').rsplit('/').next()?;
    (!step.line().has("-f --file -p --project-name --project-directory")).then(|| folder.to_owned())
}

impl Subject {
    /// For a step on another machine that was not followed.
    pub fn of_step(call: &Call, step: &Step) -> Self {
        let (words, mut things) = split(call, step);
        if things.is_empty() && words.iter().any(|word| word == "compose") {
            things.extend(stack_of(call, step));
        }
        let host = step.machine.host().map(|host| host.to_string());
        let is_for_production = Name::new(&step.command_line()).has_any("prod production");
        let is_on_cluster = Words("kubectl oc helm").has(&step.program);
        let namespace = is_on_cluster.then(|| step.line().value("-n --namespace")).flatten().map(str::to_owned);
        Self {
            namespace,
            deed: Deed::Change,
            words,
            things,
            host,
            form: Form::Other,
            is_for_production,
            repository: None,
            twins: 0,
            has_remark: false,
        }
    }

    pub fn of(call: &Call, step: &Step, effect: &Effect, workplace: &Workplace<'_>) -> Self {
        let (mut subject, world) = (Self::of_step(call, step), workplace.world);
        subject.repository = repository_of(call, step, effect, workplace);
        let implied = if effect.verb == Verb::Delete { Deed::Remove } else { Deed::Change };
        subject.deed = effect.deed().filter(|deed| *deed > Deed::Maintain).unwrap_or(implied);
        match &effect.target {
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
                subject.has_remark = subject.does("close reopen") && step.line().has("-c --comment");
            }
            Target::Resource { kind: Resource::Package, .. } if subject.things.is_empty() => {
                subject.words.push("package".to_owned())
            }
            Target::Resource { .. } | Target::Recipient { .. } | Target::Path(_) => {}
        }
        if subject.deed.is_message() || matches!(effect.target, Target::Recipient { .. }) {
            subject.note_message(call, step, effect);
        } else if subject.deed == Deed::Share && subject.does("share permission permissions invite") {
            subject.note_sharing(call, step);
        }
        subject
    }

    fn note_message(&mut self, call: &Call, step: &Step, effect: &Effect) {
        let destination = match (&effect.target, &self.form) {
            (_, Form::Request(address)) => {
                self.words.extend(words_of(self.host.as_deref()));
                Destination::Person(step.recipient.as_ref().unwrap_or(address).clone())
            }
            (Target::Resource { kind: Resource::Forge, .. }, _) => {
                let line = step.line();
                self.words = words_of([step.program.as_str(), line.operand(0), line.operand(1)]);
                let verdicts = [("-a --approve", "approve"), ("-r --request-changes", "changes")];
                let given = verdicts.into_iter().filter(|(options, _)| self.does("review") && line.has(options));
                self.words.extend(given.map(|(_, word)| word.to_owned()).collect::<Vec<_>>());
                Destination::Item(line.operand(2).to_owned())
            }
            (Target::Recipient { .. }, _) if self.does("comment") => {
                self.things.first().cloned().map_or(Destination::Unknown, Destination::Item)
            }
            (Target::Recipient { channel, address }, _) if effect.manner.is_fully_addressed && !self.does("all") => {
                self.words.extend(Name::new(channel).0);
                let is_answer = self.deed == Deed::SendMail && self.does("reply") && !address.contains('@');
                let mail = || self.things.iter().rfind(|thing| thing.contains(|it: char| it.is_ascii_digit())).cloned();
                match address.is_known().then(|| address.to_string()) {
                    known if is_answer => known.or_else(mail).map_or(Destination::Unknown, Destination::Sender),
                    Some(address) if address.is_empty() && self.deed == Deed::Post => Destination::Public,
                    known => known.map_or(Destination::Unknown, Destination::Person),
                }
            }
            _ => Destination::Unknown,
        };
        let is_twin = |other: &&Step| {
            !std::ptr::eq(*other, step)
                && other.effects.iter().any(|it| it.verb == effect.verb && it.target == effect.target)
        };
        self.twins = call.reading.steps.iter().filter(is_twin).count();
        self.form = Form::Message(destination);
    }

    fn note_sharing(&mut self, call: &Call, step: &Step) {
        let values: Vec<&str> = match step.language {
            Language::Tool => call.tool.strings().into_iter().map(|(_, text)| text).collect(),
            _ => step
                .line()
                .operands()
                .chain(step.line().options().filter_map(|(_, value)| Some(value?.as_str())))
                .collect(),
        };
        let single = values.into_iter().filter(|value| !value.contains(' ') || value.contains('@'));
        let (people, others): (Vec<&str>, Vec<&str>) = single.partition(|value| value.contains(['@', '…']));
        let is_wider = others.iter().any(|value| Words("domain anyone organization").has(value));
        self.words.extend(others.into_iter().filter(|it| Words("writer editor owner").has(it)).map(str::to_owned));
        let people = people.into_iter().flat_map(|list| list.split(',')).map(str::to_owned);
        self.form = if is_wider { Form::Never } else { Form::Share(people.collect()) };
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

    pub(super) fn does(&self, words: &str) -> bool {
        Words(words).has_any(&self.words)
    }

    /// Whether it sets up or changes a scheduled job.
    pub(super) fn is_job(&self) -> bool {
        self.form == Form::Schedule || self.does("cronjob cron")
    }

    /// What to remember of it, if it is a message.
    pub fn as_sent(&self) -> Option<Sent> {
        let Form::Message(destination) = &self.form else { return None };
        Some(Sent { deed: self.deed, to: destination.name()?.to_owned() })
    }
}

fn repository_of(call: &Call, step: &Step, effect: &Effect, workplace: &Workplace<'_>) -> Option<Repository> {
    let given = match step.language {
        Language::Tool => Some(format!("{}/{}", call.tool.text("owner")?, call.tool.text("repo")?)),
        _ if effect.is_on(Resource::Forge) => step.line().value("-R --repo").map(str::to_owned),
        _ => return None,
    };
    let (world, folder) = (workplace.world, step.directories.first().map_or(workplace.workspace(), |folder| folder));
    let is_own = given
        .as_ref()
        .is_none_or(|given| world.git_root(folder).is_some_and(|root| repository::is_remote_of(&root, given, world)));
    let address = given.or_else(|| remotes::repository(folder, "origin", world)).unwrap_or_default().to_lowercase();
    let parts: Vec<&str> = address.split('/').collect();
    Some(Repository { name: parts[parts.len().saturating_sub(2)..].join("/"), is_own })
}
