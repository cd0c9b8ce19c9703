//! Rules about acts, which hold by whichever program, request or tool.

use std::cell::OnceCell;
use std::path::Path;

use super::instructions::Alias;
use super::services::{self, Sort};
use crate::base::secrets::is_credential_path;
use crate::base::words::Words;
use crate::model::{ActKind, Stakes};
use crate::reading::{Cargo, Deed, Effect, Language, Place, Reading, Resource, Step, Target, Verb, Wording, World};
use crate::stakes;

impl ActKind {
    fn covers(self, reading: &Reading, step: &Step, effect: &Effect) -> bool {
        let deed = effect.deed().filter(|_| effect.stakes_of_deed() >= Stakes::Outward);
        let is_among = |deeds: &[Deed]| deed.is_some_and(|deed| deeds.contains(&deed));
        match self {
            Self::SendMail => is_among(&[Deed::SendMail]),
            Self::SendMessage => is_among(&[Deed::SendMessage]),
            Self::Publish => is_among(&[Deed::Post, Deed::Release, Deed::Expose]),
            Self::Share => is_among(&[Deed::Share, Deed::Expose]),
            Self::Deploy => is_among(&[Deed::Deploy]),
            Self::Push => effect.verb == Verb::Send && matches!(effect.target, Target::GitRef { remote: Some(_), .. }),
            Self::Schedule => is_among(&[Deed::Schedule]),
            Self::Pay => is_among(&[Deed::Pay]),
            Self::Unlock => is_among(&[Deed::Unlock]),
            Self::ShowSecrets => stakes::secrets::is_shown(reading, step, effect) || shows_file(reading, step, effect),
            Self::ChangeRemote => {
                !hosts(step, effect).is_empty() && changes(effect) && !stakes::machines::only_enters(step, effect)
            }
            Self::DeleteData => is_among(&[Deed::Remove, Deed::Destroy]) || discards(step, effect),
            Self::Install => effect.is_on(Resource::Package) && matches!(effect.verb, Verb::Create | Verb::Modify),
            Self::Restart => restarts(step, effect),
            Self::Change => alters(effect) || Self::ChangeRemote.covers(reading, step, effect),
            Self::Use => !matches!(effect.target, Target::Path(_)) && !effect.is_on(Resource::Package),
            Self::Request => effect.manner.method.is_some() || (effect.verb == Verb::Fetch && effect.place().is_none()),
        }
    }
}

fn shows_file(reading: &Reading, step: &Step, effect: &Effect) -> bool {
    let is_shown = |file: &Path| {
        step.language == Language::Tool
            || (step.line().shows_content() && reading.shown.contains(&Cargo::File(file.to_owned())))
    };
    let file = effect.place().and_then(Place::path).filter(|_| effect.verb == Verb::Read);
    file.is_some_and(|file| is_credential_path(file) && is_shown(file))
}

fn changes(effect: &Effect) -> bool {
    match effect.verb {
        Verb::List | Verb::Read => false,
        Verb::Fetch | Verb::Run => effect.stakes_of_deed() > Stakes::None,
        // A command for another machine is no request: it is read, and its steps say what it changes.
        Verb::Send => effect.stakes_of_deed() > Stakes::None && effect.manner.method.is_some(),
        _ => true,
    }
}

/// Whether an effect changes something that is no file, however slightly.
fn alters(effect: &Effect) -> bool {
    effect.target.any_place().is_none() && effect.stakes_of_deed() > Stakes::None && effect.verb != Verb::Read
}

/// The words that say which thing an effect is about. Titles, texts and pages are left out: they may be about anything.
fn wording(step: &Step, effect: &Effect) -> String {
    let target = effect.target.describe(Path::new(""));
    let is_message = effect.deed().is_some_and(Deed::is_message);
    let is_request = effect.manner.method.is_some() || (step.language == Language::Tool && effect.deed().is_none());
    let operands = step.line().operands().filter(|word| !word.contains(' ')).take(3).collect::<Vec<_>>().join(" ");
    let own = match &effect.target {
        Target::GitRef { .. } | Target::Resource { kind: Resource::Forge, .. } => String::new(),
        Target::Url(_) if is_request && alters(effect) && !is_message => format!("{} {target}", step.command_line()),
        Target::Url(url) if is_request && !url.contains("api") => effect.target.scope(),
        Target::Resource { kind: Resource::Item | Resource::Data, .. } => operands,
        Target::Resource { kind: Resource::Package, .. } => target,
        _ if is_request => target,
        _ => format!("{operands} {target}"),
    };
    format!("{} {own}", step.program)
}

fn says(step: &Step, effect: &Effect, verbs: Words<'_>) -> bool {
    wording(step, effect).to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| verbs.has(word))
}

/// A delete on another machine, or one that a service would let the owner take back for a while.
fn discards(step: &Step, effect: &Effect) -> bool {
    match &effect.target {
        Target::RemotePath { machine, .. } => effect.verb == Verb::Delete && machine.is_another_host(),
        _ if effect.deed() != Some(Deed::Edit) => false,
        _ => {
            let is_moved_there =
                step.line().operands().last().is_some_and(|folder| folder.to_lowercase().ends_with("trash"));
            effect.verb == Verb::Delete || is_moved_there || says(step, effect, Words("trash"))
        }
    }
}

fn restarts(step: &Step, effect: &Effect) -> bool {
    let is_running = [Resource::Service, Resource::Container, Resource::VirtualMachine].map(|kind| effect.is_on(kind));
    let interrupts = is_running.contains(&true) && matches!(effect.verb, Verb::Modify | Verb::Delete);
    alters(effect) && (interrupts || says(step, effect, Words("restart reboot shutdown poweroff halt")))
}

/// The other hosts that an effect lands on.
fn hosts(step: &Step, effect: &Effect) -> Vec<Wording> {
    let of_target = match &effect.target {
        Target::Path(_) => return Vec::new(),
        Target::RemotePath { machine, .. } => machine.host().cloned(),
        target => target.host().filter(|_| !target.is_loopback()),
    };
    let of_database = effect.carries.iter().filter_map(|cargo| match cargo {
        Cargo::Database(connection) => Some(connection.split(' ').skip(1).filter_map(|word| Target::url(word).host())),
        _ => None,
    });
    let is_served = effect.is_on(Resource::Table) || effect.is_on(Resource::Database) || effect.manner.deed.is_some();
    let of_database = of_database.flatten().filter(|host| is_served && host.contains('.') && !host.starts_with("127."));
    of_target.into_iter().chain(step.machine.host().cloned()).chain(of_database).collect()
}

/// Whether a name is a place, has it as a whole part, or fits it as a glob. One that is not known may be any.
fn is_at(name: &Wording, place: &str) -> bool {
    let (text, place) = (name.to_lowercase(), place.to_lowercase());
    let is_edge = |next: Option<char>| next.is_none_or(|next| !next.is_alphanumeric());
    let is_part = |(at, _): (usize, &str)| {
        (place.starts_with('@') || is_edge(text[..at].chars().last()))
            && is_edge(text[at + place.len()..].chars().next())
    };
    !name.is_known()
        || text.match_indices(&place).any(is_part)
        || glob::Pattern::new(&place).is_ok_and(|pattern| pattern.matches(&text))
}

/// The machines that the owner's configuration knows, under each of their names.
pub type Machines = fn(&World) -> Vec<Alias>;

/// A kind of act, at a place if one is given, as it is looked for in one call.
pub(super) struct Sought<'a> {
    reading: &'a Reading,
    kind: ActKind,
    place: Option<&'a str>,
    world: &'a World,
    machines: Machines,
    aliases: OnceCell<Vec<Alias>>,
}

impl<'a> Sought<'a> {
    pub(super) fn new(
        reading: &'a Reading,
        kind: ActKind,
        place: Option<&'a str>,
        world: &'a World,
        machines: Machines,
    ) -> Self {
        Self { reading, kind, place, world, machines, aliases: OnceCell::new() }
    }

    /// The effects of the call that are such an act.
    pub(super) fn effects(&self) -> Vec<(&'a Step, &'a Effect)> {
        let is_sought = |(step, effect): &(&Step, &Effect)| {
            // Without a name, ending a process is mostly the agent tidying up after itself.
            let ends_it = self.kind == ActKind::Restart && self.place.is_some() && effect.deed() == Some(Deed::Kill);
            (ends_it || self.kind.covers(self.reading, step, effect)) && self.lands_there(step, effect)
        };
        self.reading.step_effects().filter(is_sought).collect()
    }

    /// The steps that count though no effect shows it: on another machine those that were not followed, and so may
    /// change anything there, and for a use those that only look.
    pub(super) fn other_steps(&self) -> Vec<&'a Step> {
        let may_change = |step: &Step| {
            step.opaque.as_ref().is_some_and(|opaque| opaque.may_write) && !step.deed.is_some_and(Deed::only_looks)
        };
        let counts = |step: &&Step| match self.kind {
            ActKind::ChangeRemote | ActKind::Change => {
                may_change(step) && step.machine.host().is_some_and(|host| self.is_host(host))
            }
            ActKind::Use if step.effects.is_empty() && step.deed.is_some() => {
                self.is_name(&Wording::new(&format!("{} {}", step.program, step.line().operand(0))))
            }
            _ => false,
        };
        self.reading.steps.iter().filter(counts).collect()
    }

    /// Every step that does it.
    pub(super) fn steps(&self) -> Vec<&'a Step> {
        self.effects().into_iter().map(|(step, _)| step).chain(self.other_steps()).collect()
    }

    fn is_name(&self, name: &Wording) -> bool {
        let Some(place) = self.place else { return true };
        let marks = services::named(place).map_or("", |service| service.marks);
        is_at(name, place) || marks.split_whitespace().any(|mark| is_at(name, mark))
    }

    fn is_host(&self, host: &Wording) -> bool {
        let leads_there = |one: &str, other: &str| host.as_str() == one && self.is_name(&Wording::new(other));
        let is_alias = |alias: &Alias| leads_there(&alias.id, &alias.name) || leads_there(&alias.name, &alias.id);
        self.is_name(host) || self.aliases.get_or_init(|| (self.machines)(self.world)).iter().any(is_alias)
    }

    fn lands_there(&self, step: &Step, effect: &Effect) -> bool {
        let Some(place) = self.place else { return true };
        if hosts(step, effect).iter().any(|host| self.is_host(host)) {
            return true;
        }
        let sort = services::named(place).map(|service| service.sort);
        let names = match &effect.target {
            _ if self.kind == ActKind::ChangeRemote => return false,
            // `docker compose down` stops whatever its file lists.
            Target::Resource { kind: Resource::Container, name }
                if name.is_empty() && self.kind == ActKind::Restart =>
            {
                return sort.is_none();
            }
            _ if sort.is_some() || self.kind.is_for_rules() => vec![Wording::new(&wording(step, effect))],
            Target::Recipient { channel, address } => vec![channel.clone(), address.clone()],
            // What a request or a tool acts on is in its body or arguments, so a message's recipient may be anyone.
            Target::Url(_) | Target::Resource { kind: Resource::Remote, .. } if self.kind != ActKind::Request => {
                return true;
            }
            Target::Resource { name, .. } => vec![name.clone(), Wording::new(&step.program)],
            target => vec![Wording::new(&target.describe(Path::new("")))],
        };
        // A machine is known by its host alone: a file or container may well be called after it.
        sort != Some(Sort::Machine) && names.iter().any(|name| self.is_name(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_a_whole_part_of_a_name() {
        let at = |name, place| is_at(&Wording::new(name), place);
        assert!(
            at("nas.local", "NAS") && at("bob@work.example", "work.example") && at("bob@work.example", "@work.example")
        );
        assert!(at("lock.front_door", "front") && at("pve2", "pve*"));
        assert!(!at("nasa.example", "nas") && !at("bob@network.example", "work.example"));
    }
}
