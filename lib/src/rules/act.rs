//! Rules about acts, which hold by whichever program, request or tool.

use std::path::Path;

use crate::base::secrets::is_credential_path;
use crate::model::{ActKind, Stakes};
use crate::reading::{Cargo, Deed, Effect, Language, Place, Reading, Resource, Step, Target, Verb, Wording};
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
            Self::DeleteData => is_among(&[Deed::Remove, Deed::Destroy]),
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

fn lands_at(step: &Step, effect: &Effect, kind: ActKind, place: &str) -> bool {
    let mut names = hosts(step, effect);
    match &effect.target {
        _ if kind == ActKind::ChangeRemote => {}
        Target::Recipient { channel, address } => names.extend([channel.clone(), address.clone()]),
        // What a request or a tool acts on is in its body or arguments, so a message's recipient may be anyone.
        Target::Url(_) | Target::Resource { kind: Resource::Remote, .. } if kind != ActKind::Request => return true,
        Target::Resource { name, .. } => names.extend([name.clone(), Wording::new(&step.program)]),
        target => names.push(Wording::new(&target.describe(Path::new("")))),
    }
    names.iter().any(|name| is_at(name, place))
}

/// The effects of a call that are such an act, at that place if one is given.
pub(super) fn effects<'r>(reading: &'r Reading, kind: ActKind, place: Option<&str>) -> Vec<(&'r Step, &'r Effect)> {
    let all = reading.step_effects();
    all.filter(|(step, effect)| {
        kind.covers(reading, step, effect) && place.is_none_or(|place| lands_at(step, effect, kind, place))
    })
    .collect()
}

/// The steps on another machine that were not followed, and so may change anything there.
pub(super) fn unread_steps<'r>(reading: &'r Reading, kind: ActKind, place: Option<&str>) -> Vec<&'r Step> {
    let is_there = |host: &Wording| place.is_none_or(|place| is_at(host, place));
    let may_change = |step: &&Step| {
        step.opaque.as_ref().is_some_and(|opaque| opaque.may_write)
            && !step.deed.is_some_and(Deed::only_looks)
            && step.machine.host().is_some_and(is_there)
    };
    reading.steps.iter().filter(|_| kind == ActKind::ChangeRemote).filter(may_change).collect()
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
