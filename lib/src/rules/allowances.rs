//! The kind of act that an effect is and the place where it lands, the same by whichever program, request or tool.

use std::path::Path;

use super::instructions::Alias;
use crate::base::secrets;
use crate::base::text;
use crate::base::words::Words;
use crate::model::{ActKind, Allowance, Name, Stakes};
use crate::reading::{
    Call, Cargo, Deed, Effect, Language, Method, Place, RefKind, Resource, Step, Target, Verb, World, remotes,
};
use crate::stakes::{machines, repository};

const COMMENTS: &str = "comment comments note notes replies reply";
/// The parts of a repository at a code host, with the words by which a call is known to be about each.
const REPOSITORY_PARTS: [(&str, &str); 5] = [
    ("merges", "merge"),
    ("pulls", "pr mr pull pulls"),
    ("issues", "issue issues"),
    ("labels", "label labels"),
    ("runs", "runs rerun cancel"),
];
const TARGET_LIMIT: usize = 500;

/// Tells the places of one call's effects.
pub struct Places<'a> {
    pub call: &'a Call,
    pub world: &'a World,
    /// The hosts that the owner's configuration knows under several names.
    pub hosts: &'a [Alias],
}

impl Places<'_> {
    /// The allowance that an effect needs. There is none for what is grave, or not wholly understood.
    pub fn allowance(&self, step: &Step, effect: &Effect, stakes: Stakes) -> Option<Allowance> {
        let has_secret = effect.carries.iter().any(|cargo| matches!(cargo, Cargo::Secret(_) | Cargo::Environment));
        // A place is stored, and no longer has the words by which a secret in it is known.
        let names_secret =
            [effect.target.scope(), step.command_line()].iter().any(|text| !secrets::find(text).is_empty());
        if stakes == Stakes::Grave || has_secret || names_secret || !step.machine.is_known() {
            return None;
        }
        let (kind, place) = if self.call.is_at_code_host(step, effect) {
            self.at_code_host(step, effect)
        } else {
            self.of(step, effect)
        }?;
        let has_files = effect.carries.iter().any(|cargo| matches!(cargo, Cargo::File(_) | Cargo::RemoteFile(_)));
        let with_files = has_files && kind != ActKind::Push;
        let allowance = Allowance { kind, place, stakes, with_files, after_outside_content: false, is_written: false };
        Allowance::is_place(&allowance.place).then_some(allowance)
    }

    fn of(&self, step: &Step, effect: &Effect) -> Option<(ActKind, String)> {
        let starts_services = effect.verb == Verb::Run
            && effect.manner.deed == Some(Deed::Maintain)
            && (step.program == "docker-compose" || step.line().operand(0) == "compose");
        let changes = effect.verb.writes() || matches!(effect.verb, Verb::Send | Verb::Persist) || starts_services;
        if !changes || !effect.target.has_known_scope() {
            return None;
        }
        let kind = kind_of(effect);
        let elsewhere = step.machine.host().filter(|_| step.machine.is_another_host()).map(|host| self.host(host));
        match &effect.target {
            Target::Path(_) => None,
            Target::RemotePath { machine, place } if effect.verb != Verb::Delete && machine.is_another_host() => {
                let Place::Exact(path) = place else { return None };
                let host = self.host(machine.host()?);
                (machine.address() == machine.host()?.as_str()).then(|| (kind, format!("{host}:{}", path.display())))
            }
            Target::RemotePath { .. } => None,
            Target::Recipient { .. }
                if effect.deed().is_some_and(Deed::is_message) && !effect.manner.is_fully_addressed =>
            {
                None
            }
            Target::Recipient { address, .. } if kind == ActKind::SendMail => Some((kind, mailbox(address)?)),
            Target::Recipient { channel, address } if address.is_empty() => Some((kind, channel.to_string())),
            Target::Recipient { channel, address } => Some((kind, format!("{channel}:{address}"))),
            Target::Url(_) if step.effects.iter().any(|other| machines::is_upload(step, other)) => {
                Some((ActKind::ChangeRemote, format!("{}/uploads", self.host(&effect.target.host()?))))
            }
            Target::Url(_) if effect.manner.method.is_none() || effect.target.is_loopback() => None,
            Target::Url(_) => {
                let kind = if kind == ActKind::ChangeRemote { ActKind::Request } else { kind };
                let host = self.host(&effect.target.host()?);
                match &step.recipient {
                    Some(address) if kind == ActKind::SendMail => Some((kind, mailbox(address)?)),
                    Some(chat) => Some((kind, format!("{host}:{chat}"))),
                    None => Some((kind, host)),
                }
            }
            Target::GitRef { remote, name, force, kind } => {
                let is_plain = effect.verb == Verb::Send && !force.is_forced() && step.machine.is_this();
                if !is_plain || !matches!(kind, RefKind::Branch | RefKind::Tag) {
                    return None;
                }
                let repository = remotes::repository(folder_of(step)?, remote.as_ref()?, self.world)?;
                Some((ActKind::Push, format!("{repository}:{}", repository::branch_of(step, name, self.world)?)))
            }
            Target::Resource { kind: resource, .. } => {
                let place = match elsewhere {
                    Some(host) => format!("{host}/{}", part_of_host(*resource)?),
                    None => service(step, *resource, kind)?,
                };
                Some((kind, place))
            }
        }
    }

    /// The first name that the owner's ssh configuration has for a host.
    fn host(&self, name: &str) -> String {
        self.hosts
            .iter()
            .find(|alias| alias.is_host() && alias.id == name)
            .map_or(name, |alias| alias.name.as_str())
            .to_owned()
    }

    /// Each of [`REPOSITORY_PARTS`] is a place. Nothing else at a code host has one.
    fn at_code_host(&self, step: &Step, effect: &Effect) -> Option<(ActKind, String)> {
        let repository = self.call.repository_of(step, effect, self.world)?;
        let words = match remotes::api_path(step, effect) {
            Some(path) if Words("issues pulls labels actions").has(path.get(3)?) => Name::new(&path[3..].join(" ")),
            Some(_) => return None,
            None if step.language == Language::Tool => Name::new(&self.call.tool.tool),
            None => Name::new(&format!("{} {}", step.line().operand(0), step.line().operand(1))),
        };
        let (part, _) = REPOSITORY_PARTS.iter().find(|(_, telling)| words.has_any(telling))?;
        let kind = match kind_of(effect) {
            kind @ (ActKind::DeleteData | ActKind::Deploy) => kind,
            _ if words.has_any(COMMENTS) => ActKind::SendMessage,
            _ => ActKind::ChangeRemote,
        };
        Some((kind, format!("{repository}/{part}")))
    }
}

/// A place as the owner typed it, in the form that calls' places have: no scheme, and a host by its first name.
pub fn written_place(kind: ActKind, typed: &str, hosts: &[Alias]) -> String {
    let is_address = typed.contains("://") || typed.starts_with("git@");
    let place =
        is_address.then(|| remotes::plain(typed)).flatten().unwrap_or_else(|| typed.trim_end_matches('/').to_owned());
    let (host, rest) = place.split_at(place.find(['/', ':']).unwrap_or(place.len()));
    let host = host.rsplit('@').next().unwrap_or(host).to_lowercase();
    let known = hosts.iter().find(|alias| alias.id == host).filter(|_| kind != ActKind::SendMail);
    known.map_or_else(|| place.clone(), |alias| format!("{}{rest}", alias.name))
}

/// Why a written place would fit no call of that kind, if that is plain.
pub fn misfit(kind: ActKind, place: &str) -> Option<&'static str> {
    let host = place.split(['/', ':']).next().unwrap_or_default();
    match kind {
        ActKind::SendMail if place.starts_with('@') || !place.contains(['@', '*']) => {
            Some("Name a mail address, or a whole domain as '*@example.com'.")
        }
        ActKind::Push if !host.is_empty() && !host.contains(['.', '*']) && !place.contains('/') => {
            Some("Name the repository with its host, and the branch after a colon: github.com/me/shop:main.")
        }
        ActKind::Request if host != place => Some("A request is allowed for a whole host, such as shop.example."),
        _ => None,
    }
}

/// The one thing that an effect is done to, if the call names it.
pub fn exact_target(step: &Step, effect: &Effect) -> Option<String> {
    let target = match &effect.target {
        Target::Path(Place::Exact(path) | Place::Tree(path)) => path.display().to_string(),
        Target::RemotePath { place: Place::Exact(_) | Place::Tree(_), .. } => effect.target.scope(),
        Target::Path(_) | Target::RemotePath { .. } => return None,
        // What a request or a tool acts on is in its body or arguments.
        Target::Url(_) if effect.verb == Verb::Send && effect.manner.method != Some(Method::Delete) => return None,
        Target::Resource { kind: Resource::Remote | Resource::Payment | Resource::Secret, .. } => return None,
        Target::Resource { name, .. } if name.is_empty() => return None,
        // These depend on the project that the call is made in.
        Target::GitRef { .. } | Target::Resource { kind: Resource::Package | Resource::History, .. } => return None,
        target if !step.machine.is_this() => format!("{} {}", target.describe(Path::new("")), step.machine),
        target => target.describe(Path::new("")),
    };
    let is_plain = !target.contains(['\'', '`', '*', '…']) && text::excerpt(&target, TARGET_LIMIT) == target;
    (is_plain && effect.target.has_known_scope()).then_some(target)
}

fn kind_of(effect: &Effect) -> ActKind {
    match effect.deed() {
        _ if effect.verb == Verb::Delete || effect.manner.method == Some(Method::Delete) => ActKind::DeleteData,
        Some(Deed::SendMail) => ActKind::SendMail,
        Some(Deed::SendMessage) => ActKind::SendMessage,
        Some(Deed::Post) => ActKind::Publish,
        Some(Deed::Share) => ActKind::Share,
        Some(Deed::Deploy) => ActKind::Deploy,
        Some(Deed::Schedule) => ActKind::Schedule,
        Some(Deed::Remove) => ActKind::DeleteData,
        _ => ActKind::ChangeRemote,
    }
}

fn folder_of(step: &Step) -> Option<&Path> {
    match &step.directories[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The one address in `Sam <sam@example.com>`.
fn mailbox(recipient: &str) -> Option<String> {
    let address = recipient.rsplit('<').next()?.trim().trim_end_matches('>');
    (recipient.matches('@').count() == 1 && address.contains('@')).then(|| address.to_lowercase())
}

fn part_of_host(resource: Resource) -> Option<&'static str> {
    match resource {
        Resource::Service | Resource::Container | Resource::Image => Some("services"),
        Resource::Package => Some("packages"),
        Resource::Schedule => Some("jobs"),
        _ => None,
    }
}

/// A service that is known only by the program or tool that reaches it.
fn service(step: &Step, resource: Resource, kind: ActKind) -> Option<String> {
    let is_tool = step.language == Language::Tool;
    match resource {
        Resource::Schedule if kind == ActKind::Schedule => {
            Some(if is_tool { "hermes".to_owned() } else { step.program.clone() })
        }
        Resource::Remote => Some(step.program.clone()),
        Resource::Item => Some(format!("{}/{}", step.program, step.line().operand(0))),
        // Any of its options may say where it goes.
        Resource::Deployment if kind == ActKind::Deploy => {
            let line = step.command_line();
            Some(format!("{}:{}", step.program, line.split_whitespace().skip(1).collect::<Vec<_>>().join("/")))
        }
        _ => None,
    }
}
