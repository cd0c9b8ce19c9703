//! Effects: a verb, a target, and what the effect carries.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::paths::abbreviate;
use super::{Force, Machine, Manner, RefKind, Wording};
use crate::named_enum;

named_enum! {
    pub enum Verb {
        /// Sees names and sizes, but no content.
        List = "list",
        Read = "read",
        Create = "create",
        Modify = "modify",
        /// Moving something away deletes it from where it was.
        Delete = "delete",
        Run = "run",
        Fetch = "fetch",
        Send = "send",
        /// Arranges for something to run later.
        Persist = "persist",
        /// Pays. Using a metered service is not this.
        Spend = "spend",
    }
}

impl Verb {
    /// The verbs that change a file.
    pub const WRITES: &'static [Self] = &[Self::Create, Self::Modify, Self::Delete];

    pub fn writes(self) -> bool {
        Self::WRITES.contains(&self)
    }
}

/// Files and folders. Paths are absolute, with links followed as the operation itself would follow them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// One file, link or folder, without what is below it.
    Exact(PathBuf),
    /// A folder and everything below it.
    Tree(PathBuf),
    /// Whatever matches a glob below `root`; with `deep`, also everything below each match.
    Matching { root: PathBuf, pattern: String, deep: bool },
    /// The files below `root` that git holds to be in some state.
    Git { root: PathBuf, files: GitFiles },
    /// A name built at run time: from something at one of the places `near`, or with one of the `names` in it.
    Unknown { near: Vec<Place>, names: Vec<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GitFiles {
    /// Uncommitted changes, which are thrown away.
    Changed,
    /// Uncommitted changes, which git keeps in its stash.
    Stashed,
    Untracked,
    Ignored,
    /// Untracked files, and ignored ones too.
    UntrackedAndIgnored,
}

impl Place {
    /// The one path that stands for this place: itself, or the root of its region.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Exact(path) | Self::Tree(path) | Self::Matching { root: path, .. } | Self::Git { root: path, .. } => {
                Some(path)
            }
            Self::Unknown { .. } => None,
        }
    }

    /// The same kind of place, with another path standing for it.
    pub(super) fn rooted_at(&self, new: PathBuf) -> Self {
        let mut place = self.clone();
        match &mut place {
            Self::Exact(path) | Self::Tree(path) | Self::Matching { root: path, .. } | Self::Git { root: path, .. } => {
                *path = new;
            }
            Self::Unknown { .. } => {}
        }
        place
    }

    /// The folder that a lasting grant for this place should cover.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Exact(path) => path.parent(),
            _ => self.path(),
        }
    }

    pub fn describe(&self, home: &Path) -> String {
        match self {
            Self::Exact(path) | Self::Tree(path) => abbreviate(path, home),
            Self::Matching { root, pattern, .. } if pattern == "**/[!.]*" => {
                format!("files in {}", abbreviate(root, home))
            }
            Self::Matching { root, pattern, .. } => abbreviate(&root.join(pattern), home),
            Self::Git { root, files: GitFiles::Changed | GitFiles::Stashed } => {
                format!("uncommitted changes in {}", abbreviate(root, home))
            }
            Self::Git { root, files: GitFiles::Ignored } => format!("ignored files in {}", abbreviate(root, home)),
            Self::Git { root, .. } => format!("untracked files in {}", abbreviate(root, home)),
            Self::Unknown { .. } => "a path built at run time".to_owned(),
        }
    }
}

named_enum! {
    /// Things that are neither files nor addresses.
    pub enum Resource {
        /// A database table as a whole: dropped, truncated, or all of its rows deleted.
        Table = "table",
        /// Some of a table's rows.
        Rows = "rows",
        Database = "database",
        Volume = "volume",
        Container = "container",
        Image = "image",
        /// Something in a Kubernetes cluster, or at a cloud provider.
        Cloud = "cloud resource",
        Deployment = "deployment",
        /// A package installed on this machine, or, when sent, published.
        Package = "package",
        /// A system or user service.
        Service = "service",
        /// A crontab, timer or Hermes cron job.
        Schedule = "schedule",
        Process = "process",
        /// A disk or partition.
        Device = "device",
        /// Something on a code host: a pull request, issue, release or repository.
        Forge = "code host item",
        /// This machine as a whole: its power, users or firewall.
        Machine = "machine",
        /// The environment's variables, or a secret in a keychain.
        Secret = "secret",
        /// A kanban card. Its name is a [`super::CardName`].
        Card = "card",
        /// A card being marked as done. The name is as for `Card`.
        Completion = "completion",
        /// Another agent.
        Agent = "agent",
        /// A Hermes plugin, being installed (create), enabled (run), disabled (modify) or removed.
        Plugin = "plugin",
        /// A part of Hermes' configuration. Its name is a [`super::SettingKey`].
        Setting = "setting",
        /// A Hermes profile.
        Profile = "profile",
        /// The agent's to-do list.
        Todo = "to-do list",
        /// A web page or the desktop.
        Screen = "screen",
        Payment = "payment",
        /// Something at a service, of which nothing is known but the tool that acts on it. The name is the tool's.
        Remote = "remote item",
        /// The same for a program. The name is its command.
        Item = "item",
        /// Stored data of no nearer kind. The name is as for `Item`.
        Data = "data",
        Backup = "backup",
        VirtualMachine = "virtual machine",
        /// A repository's commits.
        History = "history",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// On this machine, also where a container reaches it through a mount.
    Path(Place),
    /// On another machine. It starts with `~` if it is in the home folder there.
    RemotePath {
        machine: Machine,
        place: Place,
    },
    /// A URL, or `host` or `host:path` for ssh and its kind.
    Url(Wording),
    /// A branch, tag or stash. Without a remote it is local.
    GitRef {
        remote: Option<Wording>,
        name: Wording,
        #[serde(flatten, serialize_with = "Force::as_fields")]
        force: Force,
        kind: RefKind,
    },
    /// Someone on a mail or chat channel. An empty address is the channel's default: for Hermes, the owner's home.
    Recipient {
        channel: Wording,
        address: Wording,
    },
    Resource {
        kind: Resource,
        name: Wording,
    },
}

impl Target {
    pub fn resource(kind: Resource, name: impl AsRef<str>) -> Self {
        Self::Resource { kind, name: Wording::new(name.as_ref()) }
    }

    pub fn url(address: &str) -> Self {
        Self::Url(Wording::new(address))
    }

    pub fn recipient(channel: &str, address: &str) -> Self {
        Self::Recipient { channel: Wording::new(channel), address: Wording::new(address) }
    }

    /// The place, on whichever machine it lies.
    pub fn any_place(&self) -> Option<&Place> {
        match self {
            Self::Path(place) | Self::RemotePath { place, .. } => Some(place),
            _ => None,
        }
    }

    /// The host of a URL, in lower case.
    pub fn host(&self) -> Option<Wording> {
        let Self::Url(url) = self else { return None };
        let url = url.marked();
        let authority = url.split_once("://").map_or(url, |(_, rest)| rest).split(['/', '?', '#', '\\']).next()?;
        let address = authority.rsplit('@').next()?;
        let host = match address.strip_prefix('[') {
            Some(bracketed) => bracketed.split(']').next()?,
            None => address.split(':').next()?,
        };
        Some(Wording::new(&host.trim_end_matches('.').to_ascii_lowercase()))
    }

    /// Whether this is a URL on this machine.
    pub fn is_loopback(&self) -> bool {
        self.host().is_some_and(|host| {
            let address = host.parse::<std::net::IpAddr>();
            host.as_str() == "localhost"
                || host.ends_with(".localhost")
                || address.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
        })
    }

    pub fn describe(&self, home: &Path) -> String {
        match self {
            Self::Path(place) => place.describe(home),
            Self::RemotePath { machine, place } => {
                format!("{} {machine}", place.describe(if machine.is_terminal() { home } else { Path::new("") }))
            }
            Self::Url(url) => url.to_string(),
            Self::GitRef { remote, name, force, kind } => {
                let name = match kind {
                    RefKind::Branch if name.is_empty() => "the current branch",
                    RefKind::Branch | RefKind::Tag => name.as_str(),
                    other => other.as_str(),
                };
                let remote = remote.as_ref().map(|remote| format!(" on {remote}")).unwrap_or_default();
                format!("{name}{remote}{}", if force.is_forced() { " (forced)" } else { "" })
            }
            Self::Recipient { channel, address } if address.is_empty() => channel.to_string(),
            Self::Recipient { channel, address } => format!("{channel}:{address}"),
            Self::Resource { kind: Resource::Remote, name } => format!("something through the tool {name}"),
            Self::Resource { kind, name } => format!("{kind} {name}").trim_end().to_owned(),
        }
    }

    /// Whether nothing in [`Self::scope`] is left to run time.
    pub fn has_known_scope(&self) -> bool {
        match self {
            Self::Path(place) => place.path().is_some(),
            Self::RemotePath { machine, place } => machine.is_known() && place.path().is_some(),
            Self::Url(_) => self.host().is_some_and(|host| host.is_known()),
            Self::GitRef { remote, name, .. } => name.is_known() && remote.as_ref().is_none_or(Wording::is_known),
            Self::Recipient { channel, address } => channel.is_known() && address.is_known(),
            Self::Resource { name, .. } => name.is_known(),
        }
    }

    /// The folder or destination, for a reason's scope.
    pub fn scope(&self) -> String {
        match self {
            Self::Path(place) => place.folder().map_or("an unknown path".into(), |folder| folder.display().to_string()),
            // Never a folder, whose other files may matter far more.
            Self::RemotePath { machine, place } => format!("{}:{}", machine.address(), place.describe(Path::new(""))),
            Self::Url(_) => self.host().unwrap_or_default().to_string(),
            Self::Resource { kind: Resource::Remote, name } => name.to_string(),
            other => other.describe(Path::new("")),
        }
    }
}

/// What goes along with an effect: what a send sends, what a run runs, what a write writes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cargo {
    /// The content of a file, or of all the files in a folder.
    File(PathBuf),
    /// The same on another machine.
    RemoteFile(PathBuf),
    /// An environment variable that the command did not set itself.
    Variable(String),
    /// The whole environment.
    Environment,
    /// A secret that a program such as `gh auth token` printed.
    Secret(String),
    /// What was just fetched from this URL.
    Download(Wording),
    /// A digest of a message's or request's body, by which a repeat is known.
    Message(String),
    /// On a delete: the file is not destroyed, but moved here.
    MovedTo(PathBuf),
    /// On a push: the local ref whose commits go, or the start of the names of several and a `*`.
    Commits(Wording),
    /// On a change to tables: the file or the connection that they are in.
    Database(Wording),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Effect {
    pub verb: Verb,
    pub target: Target,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carries: Vec<Cargo>,
    #[serde(flatten)]
    pub manner: Manner,
}

impl Effect {
    pub fn new(verb: Verb, target: Target) -> Self {
        Self { verb, target, carries: Vec::new(), manner: Manner::default() }
    }

    pub fn carrying(self, carries: Vec<Cargo>) -> Self {
        Self { carries, ..self }
    }

    pub fn in_manner(self, manner: Manner) -> Self {
        Self { manner, ..self }
    }

    pub fn place(&self) -> Option<&Place> {
        if let Target::Path(place) = &self.target { Some(place) } else { None }
    }

    pub fn is_on(&self, wanted: Resource) -> bool {
        matches!(self.target, Target::Resource { kind, .. } if kind == wanted)
    }

    /// The place, if it is here or where the agent's terminal is. Only its name may be judged: the disk is not its own.
    pub fn place_of_work(&self) -> Option<&Place> {
        match &self.target {
            Target::RemotePath { machine, place } => machine.is_terminal().then_some(place),
            _ => self.place(),
        }
    }

    /// Where a deleted file goes, if it is only moved.
    pub fn moved_to(&self) -> Option<&Path> {
        self.carries.iter().find_map(|cargo| if let Cargo::MovedTo(path) = cargo { Some(path.as_path()) } else { None })
    }

    /// "delete ~/Photos/cat.jpg", "send to example.com".
    pub fn describe(&self, home: &Path) -> String {
        if let (Some(deed), Target::Resource { kind, name }) = (self.manner.deed, &self.target) {
            match kind {
                Resource::Item | Resource::Data => return format!("{} with `{name}`", deed.phrase()),
                Resource::Remote => return format!("{} through the tool {name}", deed.phrase()),
                _ => {}
            }
        }
        let verb = match (self.verb, &self.target) {
            (Verb::Delete, _) if self.moved_to().is_some() => "move",
            (Verb::Send, Target::Resource { kind: Resource::Forge, name }) => {
                return format!("do `{name}` on a code host");
            }
            (Verb::Send, Target::GitRef { .. }) => "push",
            (Verb::Send, Target::Url(_) | Target::Recipient { .. }) => "send to",
            (Verb::Read, Target::Url(_)) => "connect to",
            (verb, _) => verb.as_str(),
        };
        format!("{verb} {}", self.target.describe(home))
    }
}
