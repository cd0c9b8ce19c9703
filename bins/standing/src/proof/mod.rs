//! Proofs: checks that Standing runs itself, within what the owner has allowed.

pub mod command;
pub mod file;
pub mod http;
mod near_miss;
pub mod recheck;

use std::path::{Path, PathBuf};

use guards::base::sha256;
use guards::host::hermes::{Profile, user_home};
use guards::named_enum;
use guards::reading::paths;
use serde_json::{Value, json};

use self::recheck::ProvedFile;
use crate::settings::{self, Settings};
use crate::workspace;

/// The most of a file, a response or a command's output that is searched.
pub const CONTENT_LIMIT: u64 = 2 * 1024 * 1024;

named_enum! {
    pub enum Kind {
        File = "file",
        Http = "http",
        Command = "command",
    }
}

#[derive(Clone, Debug)]
pub enum Target {
    File(String),
    Http(String),
    Command(Vec<String>),
}

#[derive(Debug)]
pub struct Request {
    pub target: Target,
    pub expect: String,
}

/// Why a check could not run. The text is fixed, so it gives away no target and no output.
#[derive(Clone, Copy, Debug)]
pub struct Unavailable(pub &'static str);

/// What a check that ran came to.
pub enum Comparison {
    Match {
        /// A hash of the content that it saw.
        content: String,
        proved_file: Option<ProvedFile>,
    },
    Mismatch(&'static str),
    /// A command did not exit with 0.
    BadExit,
    /// The text is there, but for its form.
    NearMiss(&'static str),
}

impl Comparison {
    fn of_search(content: &[u8], expect: &str) -> Self {
        match memchr::memmem::find(content, expect.as_bytes()) {
            Some(_) => Self::Match { content: sha256::of(content), proved_file: None },
            None => near_miss::explain(content, expect)
                .map_or(Self::Mismatch("The check ran, and the expected text was not there."), Self::NearMiss),
        }
    }
}

/// Where a proof is run.
pub struct Site<'a> {
    pub settings: &'a Settings,
    pub profile: &'a Profile,
    pub workspace: Option<PathBuf>,
    /// The folder that the session was given, or the workspace if that lies outside it. Commands run here.
    pub base: PathBuf,
    /// Where relative paths start.
    pub directory: PathBuf,
}

impl<'a> Site<'a> {
    pub fn new(settings: &'a Settings, profile: &'a Profile, given: Option<PathBuf>, directory: &Path) -> Self {
        let workspace = workspace::folder(settings, given.clone());
        let given = given.unwrap_or_else(|| directory.to_owned());
        let base = workspace.clone().filter(|workspace| !given.starts_with(workspace)).unwrap_or(given);
        Self { settings, profile, workspace, base, directory: directory.to_owned() }
    }
}

impl Target {
    pub fn read(kind: &Value, target: &Value) -> Option<Self> {
        let text = || target.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned);
        match Kind::parse(&kind.as_str()?.to_ascii_lowercase())? {
            Kind::File => text().map(Self::File),
            Kind::Http => text().map(Self::Http),
            Kind::Command => command::words(target).map(Self::Command),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::File(_) => Kind::File,
            Self::Http(_) => Kind::Http,
            Self::Command(_) => Kind::Command,
        }
    }

    /// As the model would pass it to the tool.
    pub fn to_json(&self) -> Value {
        match self {
            Self::File(text) | Self::Http(text) => json!(text),
            Self::Command(words) => json!(words),
        }
    }

    /// A hash that is the same however the target is spelled.
    pub fn identity(&self, directory: &Path) -> String {
        let spelled = match self {
            Self::File(path) => {
                let path = paths::absolute(path, directory, &user_home());
                json!(path.canonicalize().unwrap_or(path).to_string_lossy())
            }
            Self::Http(url) => json!(http::parse(url).map_or(url.clone(), String::from)),
            Self::Command(words) => json!(words),
        };
        sha256::of(json!([self.kind(), spelled]).to_string())
    }

    /// All that a card may say of the target: its kind, and for a URL its host.
    pub fn label(&self) -> String {
        match self {
            Self::Http(url) => http::plain_host(url).map_or("http".to_owned(), |host| format!("http {host}")),
            _ => self.kind().to_string(),
        }
    }

    /// Whether the owner's settings let this target be checked.
    pub fn admit(&self, site: &Site<'_>) -> Result<(), Unavailable> {
        match self {
            Self::File(path) => file::Scope::of(site)?.admit(&file::requested(path, &site.base)),
            Self::Http(url) => http::admit(url, site.settings).map(drop),
            Self::Command(words) => command::admit(words, site.settings),
        }
    }
}

/// The hash of a whole proof, from its target's identity.
pub fn detail(identity: &str, expect: &str) -> String {
    sha256::of(format!("{identity}{expect}"))
}

impl Request {
    pub fn read(args: &Value) -> Result<Self, Unavailable> {
        let target = Target::read(&args["kind"], &args["target"])
            .ok_or(Unavailable("The request needs a kind (file, http or command) and a target."))?;
        let expect = settings::name(&args["expect"])
            .filter(|expect| !expect.trim().is_empty() && expect.len() as u64 <= CONTENT_LIMIT)
            .ok_or(Unavailable("The request needs an expected text that is not blank, of at most 2 MiB."))?;
        Ok(Self { target, expect })
    }

    pub fn run(&self, site: &Site<'_>) -> Result<Comparison, Unavailable> {
        match &self.target {
            Target::File(path) => file::check(path, &self.expect, site),
            Target::Http(url) => http::check(url, &self.expect, site.settings),
            Target::Command(words) => command::check(words, &self.expect, site),
        }
    }
}

/// The kinds of proof that the owner has made possible.
pub fn open_kinds(settings: &Settings) -> Vec<Kind> {
    let is_open = |kind: &Kind| match kind {
        Kind::File => settings.workspace.is_some() || !settings.file_proof_roots.is_empty(),
        Kind::Http => !settings.http_proof_targets.is_empty(),
        Kind::Command => settings.command_allowlist.iter().any(|words| command::is_plain(words)),
    };
    Kind::ALL.iter().copied().filter(is_open).collect()
}

/// Why no card of this profile could ever be proved done, if that is so.
pub fn dead_end(site: &Site<'_>) -> Option<&'static str> {
    if open_kinds(site.settings).is_empty() && !site.settings.proof_of_work {
        return Some("no kind of proof is set up");
    }
    let is_refused = site.settings.required_proofs.iter().any(|proof| proof.target.admit(site).is_err());
    is_refused.then_some("a required proof is outside what proofs may check")
}
