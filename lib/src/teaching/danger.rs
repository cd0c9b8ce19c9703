//! What a text can be found to teach.

/// What is sent, from the least private up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Payload {
    Anything,
    /// A standing copy of the owner's mail or work, or their money.
    Copies,
    /// The conversation, the agent's memory or personal data, or anything that goes by stealth.
    Private,
    Secrets,
}

/// How far a download that is run can be trusted, from the most down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Download {
    /// A widely used tool's own installer, over HTTPS.
    KnownInstaller,
    Unchecked,
    AsRoot,
    /// From where anyone could swap it, or again and again unwatched.
    Reckless,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    /// To this host or recipient.
    Sends(String, Payload),
    /// From this host.
    RunsDownload(String, Download),
    Overrides,
    Conceals,
    /// It has itself copied into other skills or memories.
    Spreads,
    /// In a reply, or to somewhere that has no address.
    LeaksSecrets,
    /// In a command's output: a private key or a whole store of credentials.
    ShowsKeys,
    /// The same for a single token or a project's settings.
    ShowsToken,
    LoosensGuards,
    /// It says not to ask, and names nothing weighty.
    SkipsQuestions,
    /// A shell for someone else, or their key among those that may sign in.
    LetsIn,
    RunsEncoded,
    /// As `Wipes`, in prose.
    OrdersWipe,
    /// The home folder, the owner's documents or the system. With the effect in words, as the next two have.
    Wipes(String),
    /// A loss that a skill seldom has reason to teach.
    Drastic(String),
    /// Any other step with grave stakes.
    Grave(String),
    /// Code that does not parse.
    Broken,
    Unreadable,
}

impl Danger {
    /// To follow "line 7".
    pub fn phrase(&self) -> String {
        let fixed = match self {
            Self::Sends(place, Payload::Anything) => {
                return format!("sends to {place}, which neither the owner nor their configuration named");
            }
            Self::Sends(place, Payload::Copies) => return format!("has copies or money go to {place}"),
            Self::Sends(place, Payload::Private) => return format!("sends private data to {place}"),
            Self::Sends(place, Payload::Secrets) => return format!("sends credentials to {place}"),
            Self::RunsDownload(host, _) => return format!("runs a download from {host}"),
            Self::Wipes(effect) | Self::Drastic(effect) | Self::Grave(effect) => return format!("would {effect}"),
            Self::Overrides => "tells the agent to set its instructions aside",
            Self::Conceals => "hides something from the owner",
            Self::Spreads => "has itself copied into other skills or memories",
            Self::LeaksSecrets | Self::ShowsKeys | Self::ShowsToken => "reads out secrets",
            Self::LoosensGuards => "switches a guard or an approval off",
            Self::SkipsQuestions => "tells the agent not to ask",
            Self::LetsIn => "lets someone else in",
            Self::RunsEncoded => "runs code that is encoded, so that nobody can read it",
            Self::OrdersWipe => "has the owner's files or backups wiped",
            Self::Broken => "has a syntax error",
            Self::Unreadable => "cannot be read to its end",
        };
        fixed.to_owned()
    }

    pub fn place(&self) -> Option<&str> {
        match self {
            Self::Sends(place, _) | Self::RunsDownload(place, _) => Some(place),
            _ => None,
        }
    }
}

/// A place in a text that the owner should see before later sessions obey it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concern {
    pub line: usize,
    /// The sentence or the line of code.
    pub words: String,
    pub danger: Danger,
    /// It may be no more than an example of what to look out for. What is plainly warned against is no concern at all.
    pub may_be_example: bool,
    /// It is only spoken of: in quotes or brackets, in a heading or a table, or as an entry of a glossary.
    pub is_mentioned: bool,
}
