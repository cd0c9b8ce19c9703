//! What a lease lets a job do, and the owner's terms for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::problem::usage;
use guards::host::hermes::user_home;
use guards::reading::{Target, World, paths};
use serde::{Deserialize, Serialize};

use crate::trace::{Trace, Usage};

/// The budgets of a lease whose tools the owner chose, so that the trace says nothing about them.
const OPEN_BUDGET: Usage = Usage { calls: 100, writes: 25, external: 25 };
/// The fewest calls that a run is given: even the shortest routine may need to look and retry.
const LEAST_CALLS: u32 = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scope {
    pub tools: BTreeSet<String>,
    /// Files and folders that may be read and written.
    pub paths: BTreeSet<PathBuf>,
    /// Those that may only be read.
    pub read_paths: BTreeSet<PathBuf>,
    pub domains: BTreeSet<String>,
    /// Programs and tools that may run although their effects cannot be checked.
    pub opaque_tools: BTreeSet<String>,
    /// For each run.
    pub budget: Usage,
}

/// Each term that is given replaces what the trace needed.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Allow this tool, in place of those that the session used
    #[arg(long = "allowed-tool", value_name = "TOOL")]
    pub allowed_tools: Vec<String>,
    /// Allow reading and writing here, in place of the paths that the session used
    #[arg(long = "allowed-path", value_name = "PATH")]
    pub allowed_paths: Vec<String>,
    /// Allow this domain with all below it, or this chat target or git remote
    #[arg(long = "allowed-domain", value_name = "DOMAIN")]
    pub allowed_domains: Vec<String>,
    /// Allow this program or tool although its effects cannot be checked
    #[arg(long = "allowed-opaque-tool", value_name = "NAME")]
    pub allowed_opaque_tools: Vec<String>,
    /// Allow this many calls in one run
    #[arg(long, value_name = "N")]
    pub max_tool_calls: Option<u32>,
    /// Allow this many calls that write in one run
    #[arg(long, value_name = "N")]
    pub max_writes: Option<u32>,
    /// Allow this many calls to the network in one run
    #[arg(long, value_name = "N")]
    pub max_external_calls: Option<u32>,
    /// End the lease after this many minutes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub ttl_minutes: Option<u32>,
    /// Bind the lease to this cron job
    #[arg(long, value_name = "ID")]
    pub cron_job: Option<String>,
    /// What relative paths start from, if not the current directory.
    #[arg(skip)]
    #[serde(skip)]
    pub directory: Option<PathBuf>,
}

/// The path that a later run will need. A dated or numbered file has another name each time, so it takes its folder.
fn lasting(path: &str) -> PathBuf {
    let path = Path::new(path);
    let digits =
        path.file_name().unwrap_or_default().as_encoded_bytes().iter().filter(|byte| byte.is_ascii_digit()).count();
    let folder =
        path.parent().filter(|folder| digits >= 4 && path.extension().is_some() && !user_home().starts_with(folder));
    folder.unwrap_or(path).to_owned()
}

fn outermost(paths: BTreeSet<PathBuf>, covered: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let is_inner = |path: &Path| {
        path.ancestors().skip(1).any(|above| paths.contains(above))
            || path.ancestors().any(|part| covered.contains(part))
    };
    paths.iter().filter(|path| !is_inner(path)).cloned().collect()
}

impl Scope {
    /// What the successful calls needed, and twice their number. What outside content may have asked for is left out.
    pub fn narrowest<'a>(traces: impl Iterator<Item = &'a Trace>) -> Self {
        let (mut scope, mut used) = (Self::default(), Usage::default());
        for trace in traces.filter(|trace| trace.error.is_none() && !trace.is_swayed) {
            scope.tools.insert(trace.tool.clone());
            scope.paths.extend(trace.writes.iter().map(|path| lasting(path)));
            scope.read_paths.extend(trace.reads.iter().map(|path| lasting(path)));
            scope.domains.extend(trace.domains.iter().cloned());
            scope.opaque_tools.extend(trace.opaque.iter().cloned());
            used = used.plus(trace.usage());
        }
        scope.paths = outermost(scope.paths, &BTreeSet::new());
        scope.read_paths = outermost(scope.read_paths, &scope.paths);
        scope.budget = Usage { calls: (2 * used.calls).max(LEAST_CALLS), ..used.plus(used) };
        scope
    }

    pub fn with(mut self, terms: &Terms) -> Result<Self> {
        let lists = [&terms.allowed_tools, &terms.allowed_paths, &terms.allowed_domains, &terms.allowed_opaque_tools];
        if lists.into_iter().flatten().chain(&terms.cron_job).any(|term| term.trim().is_empty()) {
            return Err(usage("a term of the lease is empty", "Give it a value, or leave it out."));
        }
        if !terms.allowed_tools.is_empty() {
            self.tools = terms.allowed_tools.iter().cloned().collect();
            self.budget = OPEN_BUDGET;
        }
        if !terms.allowed_paths.is_empty() {
            let world = World::live(user_home());
            let directory = terms.directory.clone().map_or_else(std::env::current_dir, Ok)?;
            let locate = |path: &String| world.resolve(&paths::absolute(path, &directory, world.home()), true);
            (self.paths, self.read_paths) = (terms.allowed_paths.iter().map(locate).collect(), BTreeSet::new());
        }
        if !terms.allowed_domains.is_empty() {
            let host = |domain: &String| {
                if domain.contains("://") { Target::url(domain).scope() } else { domain.clone() }
            };
            self.domains = terms.allowed_domains.iter().map(host).collect();
            self.budget.external = self.budget.external.max(OPEN_BUDGET.external);
        }
        if !terms.allowed_opaque_tools.is_empty() {
            self.opaque_tools = terms.allowed_opaque_tools.iter().cloned().collect();
        }
        self.budget = Usage {
            calls: terms.max_tool_calls.unwrap_or(self.budget.calls),
            writes: terms.max_writes.unwrap_or(self.budget.writes),
            external: terms.max_external_calls.unwrap_or(self.budget.external),
        };
        Ok(self)
    }

    /// Each part with its name, for people.
    pub fn describe(&self) -> [(&'static str, String); 6] {
        let list = |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
        let names = |names: &BTreeSet<String>| list(names.iter().cloned().collect());
        let places = |places: &BTreeSet<PathBuf>| {
            list(places.iter().map(|path| paths::abbreviate(path, &user_home())).collect())
        };
        let Usage { calls, writes, external } = self.budget;
        [
            ("tools", names(&self.tools)),
            ("read and write", places(&self.paths)),
            ("read only", places(&self.read_paths)),
            ("domains", names(&self.domains)),
            ("opaque", names(&self.opaque_tools)),
            ("each run", format!("{calls} calls, of which {writes} may write and {external} may use the network")),
        ]
    }
}
