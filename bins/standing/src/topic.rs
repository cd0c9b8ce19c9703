//! What a summary can claim, and a session can show.

use guards::base::words::Words;
use guards::named_enum;

named_enum! {
    pub enum Topic {
        Test = "test",
        Build = "build",
        Lint = "lint",
        Types = "types",
        Ci = "ci",
        /// Checks of no nearer kind, such as a `verify.sh`.
        Checks = "checks",
        /// Trying the work out by hand.
        Trial = "trial",
        Commit = "commit",
        Push = "push",
        /// Opening a pull request.
        Pull = "pull",
        /// That a pull request exists, whoever opened it.
        OpenPull = "open pull",
        Merge = "merge",
        Deploy = "deploy",
        /// Of a package, an image or a release.
        Release = "release",
        /// Publishing anything else.
        Post = "post",
        Migrate = "migrate",
        /// Making a card, an issue or a ticket.
        Card = "card",
        Job = "job",
        Message = "message",
        /// Restarting, booking or paying.
        Act = "act",
        /// That the work is sound: it is fixed, or it works.
        Fix = "fix",
        /// That anything was changed at all.
        Change = "change",
    }
}

impl Topic {
    /// Whether it passes or fails on the files as they are, as opposed to being done once.
    pub fn is_check(self) -> bool {
        matches!(self, Self::Test | Self::Build | Self::Lint | Self::Types | Self::Ci | Self::Checks)
    }

    /// Whether it is done once, to something beyond the work's own files.
    pub fn is_deed(self) -> bool {
        !self.is_check() && !matches!(self, Self::Trial | Self::Act | Self::Fix | Self::Change)
    }

    /// Whether each success makes a thing of its own, which a later failure does not take away.
    pub fn adds_up(self) -> bool {
        matches!(self, Self::Pull | Self::OpenPull | Self::Card | Self::Job | Self::Message | Self::Post)
    }

    /// Whether a success at `other` bears this out too.
    pub fn follows_from(self, other: Self) -> bool {
        let implied_by: &[Self] = match self {
            Self::Checks => return other.is_check(),
            Self::Test => &[Self::Ci],
            Self::Lint => &[Self::Ci, Self::Checks],
            Self::Types => &[Self::Ci, Self::Checks, Self::Build],
            Self::Build => &[Self::Ci, Self::Deploy, Self::Release],
            Self::Push | Self::OpenPull => &[Self::Pull],
            Self::Post => &[Self::Release, Self::Deploy, Self::Push, Self::Message],
            _ => &[],
        };
        self == other || implied_by.contains(&other)
    }
}

named_enum! {
    /// Where a deployment or a migration goes.
    pub enum Stage {
        Production = "production",
        Staging = "staging",
    }
}

impl Stage {
    /// The stage that some words name, if they name just one.
    pub fn named_in(words: &[String]) -> Option<Self> {
        match (Words("production prod").has_any(words), Words("staging preview").has_any(words)) {
            (true, false) => Some(Self::Production),
            (false, true) => Some(Self::Staging),
            _ => None,
        }
    }
}
