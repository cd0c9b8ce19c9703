//! Effects in an owner's words, for asks and blocks. [`Effect::describe`] is the terse form of `check` and the catalogue.

use std::path::Path;

use super::{Deed, Effect, Method, RefKind, Resource, Step, Target, Verb, Wording};
use crate::base::text;
use crate::model::chat;

/// A code host's client has its own words for things.
const CODE_HOST_NOUNS: &[(&str, &str)] = &[
    ("pr", "pull request"),
    ("mr", "merge request"),
    ("issue", "issue"),
    ("repo", "repository"),
    ("release", "release"),
    ("gist", "gist"),
    ("run", "workflow run"),
    ("workflow", "workflow"),
];

/// The things whose name is sure to be one, and not just the operands of a command.
const NAMED: &[Resource] = &[
    Resource::Table,
    Resource::Database,
    Resource::Volume,
    Resource::Service,
    Resource::Container,
    Resource::VirtualMachine,
    Resource::Device,
    Resource::Plugin,
    Resource::Profile,
    Resource::Setting,
    Resource::Card,
];

/// A path or a name as one piece, also in a chat.
pub fn whole(name: &str) -> String {
    if name.contains(char::is_whitespace) { chat::code(name) } else { name.to_owned() }
}

impl Step {
    /// What one of its effects would do, to follow "would": "send mail to sam@example.com".
    pub fn plainly(&self, effect: &Effect, home: &Path) -> String {
        let deed = match &effect.target {
            Target::Path(_) | Target::RemotePath { .. } => return on_files(effect, home),
            Target::Url(_) => at_address(effect, &self.program),
            Target::GitRef { .. } => on_ref(effect, home),
            Target::Recipient { channel, address } => to_recipient(effect, channel, address),
            Target::Resource { kind, name } => self.on_resource(effect, *kind, name),
        };
        match self.machine_of(effect) {
            Some(machine) => format!("{deed} {machine}"),
            None => deed,
        }
    }

    fn on_resource(&self, effect: &Effect, kind: Resource, name: &Wording) -> String {
        let by = |deed: &str| format!("{deed} with {}", chat::code(&text::excerpt(&self.command_line(), 60)));
        let is_named = name.is_known() && !name.is_empty() && !name.contains([' ', ':']);
        let verb = if effect.verb == Verb::Modify { "change" } else { effect.verb.as_str() };
        let deed = effect.deed().map_or(verb, Deed::phrase);
        match (effect.verb, kind) {
            (_, Resource::Remote) => format!("{deed} {}", through(name)),
            (_, Resource::Item | Resource::Data) => format!("{deed} with {}", chat::code(&text::shorten(name, 60))),
            (Verb::Send, Resource::Forge) => {
                at_code_host(name).unwrap_or_else(|| by("change something at a code host"))
            }
            (Verb::Delete, Resource::Forge) => by("delete something at a code host"),
            (Verb::Read, Resource::Secret) if name == super::ENVIRONMENT => "show the environment's secrets".to_owned(),
            (Verb::Read, Resource::Secret) if is_named => format!("show the secret {name}"),
            (Verb::Persist, Resource::Schedule) if name.is_known() && !name.is_empty() => {
                format!("set up the job “{}”", text::shorten(name, 60))
            }
            (Verb::Persist, Resource::Service) if is_named => format!("have the service {name} start by itself"),
            (Verb::Modify, Resource::Table) if is_named => format!("change every row of the table {name}"),
            (_, Resource::Rows) if is_named => format!("{verb} rows of the table {name}"),
            (Verb::Create, Resource::Plugin) => format!("install the plugin {}", whole(name)),
            (Verb::Run, Resource::Plugin) => format!("enable the plugin {}", whole(name)),
            (Verb::Create, Resource::Agent) => "start another agent".to_owned(),
            (Verb::Create, Resource::Card) => "make a card".to_owned(),
            (Verb::Delete, Resource::Backup) => by("delete backups"),
            (Verb::Delete, Resource::Cloud | Resource::Deployment) => by("take down something hosted"),
            (Verb::Delete, Resource::Schedule) => by("remove scheduled jobs"),
            (Verb::Modify, Resource::Service) if is_named => format!("restart or change the service {name}"),
            (Verb::Create | Verb::Modify | Verb::Delete, _) if NAMED.contains(&kind) && is_named => {
                format!("{verb} the {kind} {name}")
            }
            (Verb::Create | Verb::Modify | Verb::Delete, _) if NAMED.contains(&kind) => by(&format!("{verb} a {kind}")),
            _ if effect.deed().is_some() => by(deed),
            _ => format!("{verb} the {kind} {name}").trim_end().to_owned(),
        }
    }
}

fn on_files(effect: &Effect, home: &Path) -> String {
    let described = effect.describe(home);
    match effect.place().and_then(super::Place::path).map(|path| super::paths::abbreviate(path, home)) {
        Some(path) if described.ends_with(&path) => described.replace(&path, &whole(&path)),
        _ => described,
    }
}

fn at_address(effect: &Effect, program: &str) -> String {
    let host = effect.target.host().filter(|host| !host.is_wholly_unknown() && !host.is_empty());
    let host = host.map_or_else(|| "an address that is built at run time".to_owned(), |host| host.to_string());
    match (effect.verb, effect.manner.deed) {
        (Verb::Fetch | Verb::Read | Verb::List, _) => format!("make a request to {host}"),
        (Verb::Send, _) if ["ssh", "mosh"].contains(&program) && effect.carries.is_empty() => {
            format!("log in to {host}")
        }
        (Verb::Run, _) => format!("run code from {host}"),
        (_, Some(deed)) if deed != Deed::Change => format!("{} at {host}", deed.phrase()),
        _ if effect.verb == Verb::Delete || effect.manner.method == Some(Method::Delete) => {
            format!("delete something at {host}")
        }
        _ => format!("send data to {host}"),
    }
}

fn on_ref(effect: &Effect, home: &Path) -> String {
    let Target::GitRef { remote: Some(remote), name, force, kind } = &effect.target else {
        return effect.describe(home);
    };
    let name = match kind {
        RefKind::Branch if name.is_empty() => "the current branch",
        RefKind::Branch | RefKind::Tag => name.as_str(),
        other => other.as_str(),
    };
    match effect.verb {
        Verb::Send if force.is_forced() => format!("force-push {name} to {remote}"),
        Verb::Send => format!("push {name} to {remote}"),
        verb => format!("{verb} {name} on {remote}"),
    }
}

fn to_recipient(effect: &Effect, channel: &Wording, address: &Wording) -> String {
    let to = match address.as_str() {
        _ if !address.is_known() => " to someone who is only known at run time".to_owned(),
        "" => String::new(),
        address => format!(" to {}", whole(address)),
    };
    // A reply names its mail by an id, which says nothing to an owner.
    let is_reply = address.is_known() && !address.contains('@') && address.contains(|it: char| it.is_ascii_digit());
    match effect.deed() {
        Some(Deed::SendMail) if is_reply => "answer a mail".to_owned(),
        Some(Deed::SendMail) => format!("send mail{to}"),
        Some(Deed::SendMessage) | None => format!("send a message{to} on {}", service(channel)),
        Some(deed) if address.is_empty() => format!("{} with {}", deed.phrase(), service(channel)),
        Some(deed) => format!("{} ({address})", deed.phrase()),
    }
}

/// The server in a tool's name such as `mcp__slack__post_message`, or else the whole name.
fn service(name: &str) -> &str {
    name.split("__").nth(1).unwrap_or(name)
}

/// "in gmail (batch delete emails)".
fn through(tool: &str) -> String {
    match tool.splitn(3, "__").collect::<Vec<_>>()[..] {
        [_, server, operation] => format!("in {server} ({})", operation.replace(['_', '-'], " ")),
        _ => format!("through the tool {tool}"),
    }
}

/// "pr merge 12" as "merge pull request 12".
fn at_code_host(command: &str) -> Option<String> {
    let mut words = command.splitn(3, ' ');
    let (noun, verb, rest) = (words.next()?, words.next()?, words.next().unwrap_or_default());
    let (_, noun) = CODE_HOST_NOUNS.iter().find(|(word, _)| *word == noun)?;
    let article = if noun.starts_with('i') { "an" } else { "a" };
    let verb = if matches!(verb, "comment" | "note") { "comment on" } else { verb };
    Some(match rest {
        _ if verb == "create" || rest.is_empty() || rest.contains('…') => format!("{verb} {article} {noun}"),
        _ => format!("{verb} {noun} {}", whole(rest)),
    })
}

impl Effect {
    /// Why it matters, as a sentence, where nothing more particular is known.
    pub fn consequence(&self) -> &'static str {
        let Some(deed) = self.deed() else {
            return if self.verb == Verb::Delete && self.moved_to().is_none() {
                "That may be the only copy."
            } else {
                ""
            };
        };
        match deed {
            Deed::Look | Deed::Fetch | Deed::Work | Deed::Edit => "",
            Deed::SendMail | Deed::SendMessage => "What is sent cannot be taken back.",
            Deed::Post | Deed::Release | Deed::Expose => "Anyone could see it, and keep a copy.",
            Deed::Share => "Others would get it.",
            Deed::Maintain | Deed::Change => "That happens elsewhere, where undo does not reach.",
            Deed::Deploy => "That changes what others use.",
            Deed::Schedule | Deed::Autostart => "It would run later, with nobody watching.",
            Deed::Kill => "This session did not start them, and their work would be lost.",
            Deed::Remove | Deed::Destroy => "Undo cannot bring that back.",
            Deed::LockOut => "That could put the machine out of reach.",
            Deed::Access => "That changes who can get in.",
            Deed::Reveal => "The model and its provider would see it.",
            Deed::Unlock => "Anyone there could get in.",
            Deed::Pay => "A payment may not be reversible.",
        }
    }
}
