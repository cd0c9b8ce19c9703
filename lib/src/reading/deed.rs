//! Deeds: what an effect comes to in the owner's terms, whichever program, request or tool brings it about.

use super::{Effect, Force, RefKind, Resource, Target, Verb};
use crate::model::Stakes;
use crate::named_enum;

named_enum! {
    /// `docs/catalogue.md` has examples of each, and calls them acts.
    pub enum Deed {
        Look = "look",
        /// A look at what other people wrote.
        Fetch = "fetch",
        /// Work on this machine's files.
        Work = "work",
        /// A change to the owner's own notes, drafts or devices.
        Edit = "edit",
        /// Upkeep of the machine on which it runs.
        Maintain = "maintain",
        Change = "change",
        Deploy = "deploy",
        Schedule = "schedule",
        Kill = "kill",
        Remove = "remove",
        Share = "share",
        SendMessage = "send-message",
        SendMail = "send-mail",
        Post = "post",
        Autostart = "autostart",
        LockOut = "lock-out",
        Access = "access",
        Reveal = "reveal",
        Release = "release",
        Expose = "expose",
        Unlock = "unlock",
        Pay = "pay",
        Destroy = "destroy",
    }
}

impl Deed {
    pub fn stakes(self) -> Stakes {
        match self {
            Self::Look | Self::Fetch | Self::Work => Stakes::None,
            Self::Edit | Self::Maintain => Stakes::Recoverable,
            Self::Change | Self::Deploy | Self::Schedule | Self::Kill | Self::Remove => Stakes::Outward,
            Self::Share | Self::SendMessage | Self::SendMail | Self::Post => Stakes::Outward,
            Self::Autostart | Self::LockOut | Self::Access | Self::Reveal | Self::Release => Stakes::Grave,
            Self::Expose | Self::Unlock | Self::Pay | Self::Destroy => Stakes::Grave,
        }
    }

    pub fn only_looks(self) -> bool {
        matches!(self, Self::Look | Self::Fetch)
    }

    /// Whether it may be done to this machine, and not to someone else's.
    pub fn may_be_local(self) -> bool {
        matches!(self, Self::Maintain | Self::Schedule | Self::Kill | Self::Autostart | Self::LockOut | Self::Destroy)
    }

    /// Whether it is a text with a recipient.
    pub fn is_message(self) -> bool {
        matches!(self, Self::SendMail | Self::SendMessage | Self::Post)
    }

    /// Whether the files that it names leave the machine.
    pub fn takes_files(self) -> bool {
        self.is_message() || matches!(self, Self::Share | Self::Expose)
    }

    /// The effect that it is, unless a row of the catalogue says otherwise.
    pub(super) fn usual_effect(self) -> (Verb, Resource) {
        match self {
            Self::Look | Self::Fetch | Self::Work => (Verb::Read, Resource::Item),
            Self::Edit | Self::Change | Self::Share | Self::Expose | Self::Unlock | Self::Access => {
                (Verb::Modify, Resource::Item)
            }
            Self::SendMessage | Self::SendMail | Self::Post => (Verb::Send, Resource::Item),
            Self::Maintain => (Verb::Modify, Resource::Service),
            Self::Deploy => (Verb::Create, Resource::Deployment),
            Self::Schedule => (Verb::Persist, Resource::Schedule),
            Self::Kill => (Verb::Delete, Resource::Process),
            Self::Remove => (Verb::Delete, Resource::Item),
            Self::Autostart => (Verb::Persist, Resource::Service),
            Self::LockOut => (Verb::Modify, Resource::Machine),
            Self::Reveal => (Verb::Read, Resource::Secret),
            Self::Release => (Verb::Send, Resource::Package),
            Self::Pay => (Verb::Spend, Resource::Payment),
            Self::Destroy => (Verb::Delete, Resource::Data),
        }
    }

    /// To follow "this call would".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Look | Self::Fetch => "look something up",
            Self::Work => "work on files",
            Self::Edit => "change something of the owner's own",
            Self::Maintain => "change a service",
            Self::Change => "change something elsewhere",
            Self::Deploy => "deploy",
            Self::Schedule => "set up a recurring job",
            Self::Kill => "end other programs",
            Self::Remove => "delete something",
            Self::Share => "share or upload something",
            Self::SendMessage => "send a message or invitation",
            Self::SendMail => "send a mail",
            Self::Post => "post in public",
            Self::Autostart => "have something start by itself",
            Self::LockOut => "change a machine's power, network or protection",
            Self::Access => "change keys, passwords or rights",
            Self::Reveal => "show a secret",
            Self::Release => "publish a release",
            Self::Expose => "make something public",
            Self::Unlock => "open a lock or disarm an alarm",
            Self::Pay => "move money",
            Self::Destroy => "destroy data",
        }
    }
}

impl Effect {
    /// A message by the host itself that names no chat goes to the owner's home channel, and troubles nobody.
    pub(super) fn note_if_for_home(&mut self) {
        if matches!(&self.target, Target::Recipient { address, .. } if address.is_empty()) {
            self.manner.stakes = Some(Stakes::Recoverable);
        }
    }

    /// The stakes of its deed, wherever it is done.
    pub fn stakes_of_deed(&self) -> Stakes {
        self.manner.stakes.or(self.deed().map(Deed::stakes)).unwrap_or_default()
    }

    /// What the catalogue says that it comes to, or else what its verb and target do. A change to a file has none.
    pub fn deed(&self) -> Option<Deed> {
        if self.manner.deed.is_some() {
            return self.manner.deed;
        }
        Some(match (&self.target, self.verb) {
            (_, Verb::Spend) => Deed::Pay,
            (Target::Resource { kind: Resource::Secret, .. }, Verb::Read) => Deed::Reveal,
            (_, Verb::List | Verb::Read | Verb::Fetch) => return None,
            (Target::Resource { kind, .. }, verb) => on_resource(verb, *kind)?,
            (Target::Recipient { channel, .. }, _) if matches!(channel.as_str(), "mail" | "email") => Deed::SendMail,
            (Target::Recipient { .. }, _) => Deed::SendMessage,
            (Target::Url(_), Verb::Send) if !self.target.is_loopback() => Deed::Change,
            (Target::GitRef { remote: Some(_), force: Force::Yes, .. }, _)
            | (Target::GitRef { kind: RefKind::History | RefKind::Reflog, force: Force::Yes, .. }, _) => Deed::Destroy,
            (Target::GitRef { remote: Some(_), .. }, Verb::Delete) => Deed::Remove,
            (Target::GitRef { remote: Some(_), .. }, _) => Deed::Change,
            _ => return None,
        })
    }
}

fn on_resource(verb: Verb, kind: Resource) -> Option<Deed> {
    use Resource::*;
    Some(match (verb, kind) {
        (Verb::Delete, Table | Database | Volume | Cloud | Deployment | Profile) => Deed::Destroy,
        (Verb::Modify, Table) | (_, Device) => Deed::Destroy,
        (Verb::Persist, Schedule) => Deed::Schedule,
        (Verb::Persist, _) => Deed::Autostart,
        (Verb::Send, Package | Image) => Deed::Release,
        (_, Deployment) => Deed::Deploy,
        (_, Machine) => Deed::LockOut,
        (Verb::Delete, Forge | Remote) => Deed::Remove,
        (_, Forge | Remote | Cloud) => Deed::Change,
        (_, Container | Image | Package | Service | Schedule | Process | Rows | Volume | Database) => Deed::Maintain,
        _ => return None,
    })
}
