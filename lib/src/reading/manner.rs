//! How an effect comes about: what a command's options say, kept so that no policy has to look at them again.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::{Deed, Times};
use crate::model::Stakes;
use crate::named_enum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Manner {
    /// What the catalogue, or a verb in the call, says that it comes to.
    #[serde(rename = "act", skip_serializing_if = "Option::is_none")]
    pub deed: Option<Deed>,
    /// Where they are not the deed's own.
    #[serde(skip)]
    pub stakes: Option<Stakes>,
    /// How often the loops around it bring it about. Not counted for files.
    #[serde(skip_serializing_if = "is_default")]
    pub times: Times,
    /// Of an HTTP request, also one that a code host's client makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// The request's body is a GraphQL or JSON-RPC call that only asks.
    #[serde(skip_serializing_if = "is_default")]
    pub is_query: bool,
    /// A fetch of how the project's own checks stand.
    #[serde(skip)]
    pub is_status: bool,
    /// A message that reaches nobody but the recipients which its step has. Any doubt leaves this unset.
    #[serde(skip)]
    pub is_fully_addressed: bool,
    /// What the secrets that go along are there for.
    #[serde(skip_serializing_if = "is_default")]
    pub credential: CredentialRole,
    /// A read that puts the files into git, or a change to a repository that takes in every changed file.
    #[serde(skip_serializing_if = "is_default")]
    pub is_staging: bool,
    /// A read of a `.env` file by a script that shows none of its secrets.
    #[serde(skip_serializing_if = "is_default")]
    pub is_loading: bool,
    /// A delete of whatever a mirror's source lacks, so the call never names it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unnamed: bool,
    /// A delete that would take a folder with all that is in it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_recursive: bool,
    /// A copy, a move or a `>` that leaves nothing of what the file held. An edit or an addition is not one.
    #[serde(skip)]
    pub is_replacement: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

named_enum! {
    pub enum Method {
        Get = "GET",
        Head = "HEAD",
        Options = "OPTIONS",
        Post = "POST",
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
        /// WebDAV's ways to list and to search.
        Propfind = "PROPFIND",
        Report = "REPORT",
        /// A rarer one, or one that is only known at run time.
        Other = "other",
    }
}

impl Method {
    pub fn named(name: &str) -> Self {
        Self::parse(&name.to_ascii_uppercase()).unwrap_or(Self::Other)
    }

    pub fn only_reads(self) -> bool {
        matches!(self, Self::Get | Self::Head | Self::Options | Self::Propfind | Self::Report)
    }

    /// Whether making the request twice does no more than making it once.
    pub fn is_idempotent(self) -> bool {
        self.only_reads() || matches!(self, Self::Put | Self::Delete)
    }
}

named_enum! {
    #[derive(Default)]
    pub enum CredentialRole {
        /// It is handed over like any other text.
        #[default]
        Data = "data",
        SignsIn = "signs in",
        /// It goes into the service's own store of secrets.
        Stored = "stored",
    }
}

named_enum! {
    /// Whether git is told to go ahead although commits would be lost.
    pub enum Force {
        No = "no",
        /// Only if the remote still has what was last fetched.
        Lease = "lease",
        Yes = "yes",
    }
}

impl Force {
    pub fn is_forced(self) -> bool {
        self != Self::No
    }

    /// JSON says both whether and how.
    pub(super) fn as_fields<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry("forced", &self.is_forced())?;
        fields.serialize_entry("force", self)?;
        fields.end()
    }
}

named_enum! {
    /// What in a repository is meant. Only a branch and a tag have a name.
    pub enum RefKind {
        /// Without a name, the current one.
        Branch = "branch",
        Tag = "tag",
        AllBranches = "every branch",
        AllTags = "every tag",
        Stash = "stash",
        AllStashes = "every stash",
        Reflog = "reflog",
        History = "all history",
    }
}
