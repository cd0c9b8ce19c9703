//! An act in the terms that the owner's words are compared with: its verbs, its things and where it lands.

mod arguments;

use self::arguments::{edits_of, fields_of, folder_of, number_in, of_template, split, words_of};
use super::Sent;
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::{Call, Deed, Effect, Language, Method, RefKind, Resource, Step, Target, Verb, Workplace, remotes};
use crate::stakes::{Own, repository};

const PACKAGE_MANAGERS: Words<'_> = Words("apt apt-get dnf yum apk pacman zypper opkg");

#[derive(Debug)]
pub struct Subject {
    pub(super) deed: Deed,
    /// The words of the program and its subcommand, or of the tool's name.
    pub(super) words: Vec<String>,
    /// What it acts on, as the call spells it. An empty one is only known at run time.
    pub(super) things: Vec<String>,
    /// All the words of its arguments, and of its folder's name.
    pub(super) fields: Vec<String>,
    /// The thing is the one that the session works on, or the only one that can be meant.
    pub(super) is_at_hand: bool,
    /// The catalogue knows it for upkeep, such as a restart or an update.
    pub(super) is_upkeep: bool,
    pub(super) has_no_arguments: bool,
    /// An option says which app or site it is for, where the folder would otherwise.
    pub(super) picks_a_project: bool,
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
    /// Those to whom the draft with this id is addressed.
    Draft(String),
    /// Under an issue or another item.
    Item(String),
    Public,
    /// The call does not say, or may reach more people than it says.
    Unknown,
}

impl Destination {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Person(name) | Self::Sender(name) | Self::Draft(name) | Self::Item(name) => Some(name),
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
    Push {
        name: String,
        is_tag: bool,
    },
    /// To this address, without its scheme.
    Request(String),
    Schedule,
    /// No words say enough of it.
    Never,
    Other,
}

impl Subject {
    /// For a step on another machine that was not followed.
    pub fn of_step(call: &Call, step: &Step) -> Self {
        let (mut words, mut things) = split(call, step);
        if words.iter().any(|word| word == "compose") && things.is_empty() {
            things.extend(folder_of(call, step));
        } else if step.program == "git" && step.line().operand(0) == "pull" {
            things = Vec::from_iter(folder_of(call, step));
        } else if PACKAGE_MANAGERS.has(&step.program) && things.is_empty() {
            words.push("package".to_owned());
        }
        if Words("edit update modify patch save respond rsvp move transition").has_any(&words) {
            words.extend(edits_of(call, step));
        }
        let mut fields = fields_of(call, step);
        fields.extend(words_of(step.directories.iter().filter_map(|folder| folder.file_name()?.to_str())));
        let host = step.machine.host().map(|host| host.to_string());
        let is_for_production = Name::new(&step.command_line()).has_any("prod production");
        let is_on_cluster = Words("kubectl oc helm").has(&step.program);
        things.retain(|thing| {
            !is_on_cluster || !Words("pod pods deploy deployment statefulset daemonset job svc").has(thing)
        });
        let namespace = is_on_cluster.then(|| step.line().value("-n --namespace")).flatten().map(str::to_owned);
        Self {
            namespace,
            deed: Deed::Change,
            words,
            is_at_hand: step.line().operand(1) == "rerun",
            has_no_arguments: things.is_empty()
                && step.line().options().all(|(name, _)| Words("--prod --yes -y").has(name)),
            picks_a_project: step.line().has("-a --app --project --project-name --site --name"),
            is_upkeep: step.deed == Some(Deed::Maintain),
            things,
            fields,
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
                let name_or_kind = branch.unwrap_or_else(|| kind.to_string());
                let is_tag = name_or_kind.contains("tag") || *kind == RefKind::Tag || name.contains('.');
                let form = Form::Push { name: name_or_kind, is_tag };
                subject.things = if subject.deed == Deed::Remove { vec![name.to_string()] } else { Vec::new() };
                subject.form = if subject.deed == Deed::Remove { Form::Other } else { form };
            }
            _ if remotes::api_path(step, effect).is_some() => subject.note_api(step, effect),
            Target::Url(url) if effect.manner.method.is_some() => subject.note_request(url, effect),
            Target::Url(_) => {
                subject.host = effect.target.host().map(|host| host.to_string());
                let is_remote = |thing: &String| thing.contains(':');
                let paths = subject.things.iter().filter(|it| is_remote(it)).filter_map(|it| it.rsplit(':').next());
                let paths: Vec<String> = paths.filter(|_| subject.does("scp rsync")).map(str::to_owned).collect();
                subject.things.retain(|thing| !is_remote(thing));
                subject.things.extend(paths);
            }
            Target::RemotePath { machine, place } => {
                subject.host = machine.host().map(|host| host.to_string());
                let name = place.path().and_then(|path| path.file_name()).unwrap_or_default();
                // A copy is known by its source too, and a pull by its folder.
                if !subject.does("cp scp rsync pull") {
                    subject.things.clear();
                }
                if !subject.does("pull") {
                    // The copy that is kept beside an edited file goes with that edit.
                    subject.things.insert(0, name.to_string_lossy().trim_end_matches(".bak").to_owned());
                }
            }
            Target::Resource { kind: Resource::Schedule, .. } if effect.verb == Verb::Persist => {
                subject.form = Form::Schedule
            }
            Target::Resource { kind: Resource::Rows, .. } => subject.form = Form::Never,
            Target::Resource { kind: Resource::Forge, .. } => {
                subject.has_remark = subject.does("close reopen") && step.line().has("-c --comment");
                subject.things.iter_mut().for_each(|thing| *thing = number_in(thing).to_owned());
            }
            Target::Resource { kind: Resource::Package, .. } if subject.things.is_empty() => {
                subject.words.push("package".to_owned())
            }
            Target::Resource { .. } | Target::Recipient { .. } | Target::Path(_) => {}
        }
        let is_message = subject.deed.is_message() || matches!(effect.target, Target::Recipient { .. });
        if matches!(subject.form, Form::Message(_)) {
            subject.deed = Deed::SendMessage;
        } else if subject.does("respond rsvp") && subject.does("accept decline") {
            // An answer to an invitation is ordered by its event.
            subject.deed = Deed::Change;
        } else if is_message {
            subject.note_message(call, step, effect);
        } else if subject.deed == Deed::Share && subject.does("share permission permissions invite") {
            subject.note_sharing(call, step);
        }
        subject
    }

    /// The pull request that the session works on needs no number.
    pub fn in_session(mut self, own: &Own) -> Self {
        self.is_at_hand |= self.does("pr pull mr") && own.pulls.len() == 1 && self.things == own.pulls;
        self
    }

    /// A request to a code host is put as its command line would put it.
    fn note_api(&mut self, step: &Step, effect: &Effect) {
        let path = remotes::api_path(step, effect).unwrap_or_default();
        let has_field = |key: &str, value: &str| self.fields.windows(2).any(|pair| pair[0] == key && pair[1] == value);
        let is_closing = has_field("state", "closed");
        let (words, number) = match (path.get(3..).unwrap_or_default(), effect.manner.method) {
            (["issues"], Some(Method::Post)) => ("issue create", None),
            (["issues", number, "comments"], Some(Method::Post)) => ("issue comment", Some(number)),
            (["pulls", number, "reviews"], Some(Method::Post)) if has_field("event", "approve") => {
                ("pr comment approve", Some(number))
            }
            (["pulls", number, "reviews"], Some(Method::Post)) if has_field("event", "request") => {
                ("pr comment changes", Some(number))
            }
            (["issues", number, "labels"], Some(Method::Post)) => ("issue label", Some(number)),
            (["issues", number, "assignees"], Some(Method::Post)) => ("issue assign", Some(number)),
            (["issues" | "pulls", number], Some(Method::Patch)) if is_closing => ("issue close", Some(number)),
            (["issues" | "pulls", number], Some(Method::Patch)) => ("issue edit", Some(number)),
            (["pulls", number, "merge"], Some(Method::Put)) => ("pr merge", Some(number)),
            _ => return self.form = Form::Never,
        };
        (self.words, self.things) = (words_of(["gh", words]), Vec::from_iter(number.map(|it| (*it).to_owned())));
        if self.does("comment") {
            self.form = Form::Message(Destination::Item(self.things.concat()));
        }
    }

    fn note_message(&mut self, call: &Call, step: &Step, effect: &Effect) {
        let destination = match (&effect.target, &self.form) {
            (_, Form::Request(address)) => {
                self.words.extend(words_of(self.host.as_deref()));
                let to = step.recipient.as_ref().unwrap_or(address);
                if self.deed == Deed::Post { Destination::Public } else { Destination::Person(to.to_owned()) }
            }
            (Target::Resource { kind: Resource::Forge, .. }, _) => {
                let line = step.line();
                self.words = words_of([step.program.as_str(), line.operand(0), line.operand(1)]);
                let verdicts = [("-a --approve", "approve"), ("-r --request-changes", "changes")];
                let given = verdicts.into_iter().filter(|(options, _)| self.does("review") && line.has(options));
                self.words.extend(given.map(|(_, word)| word.to_owned()).collect::<Vec<_>>());
                Destination::Item(number_in(line.operand(2)).to_owned())
            }
            (Target::Recipient { .. }, _) if self.does("comment") => {
                self.things.first().cloned().map_or(Destination::Unknown, Destination::Item)
            }
            (Target::Recipient { .. }, _)
                if self.does("draft drafts") && !self.fields.iter().any(|it| it == "to" || it.ends_with("cc")) =>
            {
                self.draft_id().map_or(Destination::Unknown, Destination::Draft)
            }
            (Target::Recipient { address, .. }, _) if self.does("template") && !address.is_known() => {
                let destination = of_template(call, step).filter(|_| step.line().options().next().is_none());
                self.words.extend(matches!(destination, Some(Destination::Person(_))).then(|| "forward".to_owned()));
                destination.unwrap_or(Destination::Unknown)
            }
            (Target::Recipient { channel, address }, _) if effect.manner.is_fully_addressed && !self.does("all") => {
                self.words.extend(Name::new(channel).0);
                self.words.extend(address.starts_with("whatsapp:").then(|| "whatsapp".to_owned()));
                let is_answer = self.deed == Deed::SendMail && self.does("reply") && !address.contains('@');
                let mail = || self.things.iter().rfind(|thing| thing.contains(|it: char| it.is_ascii_digit())).cloned();
                match address.is_known().then(|| address.to_string()) {
                    known if is_answer => known.or_else(mail).map_or(Destination::Unknown, Destination::Sender),
                    known if known.as_ref().is_none_or(String::is_empty) && self.deed == Deed::Post => {
                        Destination::Public
                    }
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

    fn draft_id(&self) -> Option<String> {
        match &self.things[..] {
            [id] if !id.is_empty() => Some(id.to_lowercase()),
            _ => None,
        }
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

    /// Whether its arguments switch something the way that a verb says: `--on` for "start".
    pub(super) fn has_switch(&self, verb: &str) -> bool {
        Words(if Words("start enable").has(verb) { "on true enable" } else { "off false disable" })
            .has_any(&self.fields)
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
    let by_tool = || Some(format!("{}/{}", call.tool.text("owner")?, call.tool.text("repo")?).to_lowercase());
    let address = call.repository_of(step, effect, workplace.world).or_else(by_tool);
    let Some(address) = address else {
        // A client that is pointed nowhere else takes the folder's.
        let is_own = !step.line().has("-R --repo") && !step.line().operand(2).contains(':');
        return effect.is_on(Resource::Forge).then(|| Repository { name: String::new(), is_own });
    };
    let (world, folder) = (workplace.world, step.directories.first().map_or(workplace.workspace(), |folder| folder));
    let is_own = world.git_root(folder).is_some_and(|root| repository::is_remote_of(&root, &address, world));
    let parts: Vec<&str> = address.split('/').collect();
    Some(Repository { name: parts[parts.len().saturating_sub(2)..].join("/"), is_own })
}
