//! What a lease lets a job do, and the owner's terms for it.

mod places;
pub mod series;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::problem::usage;
use guards::base::words::Words;
use guards::host::hermes::tools::{self, names};
use guards::host::hermes::user_home;
use guards::model::Action;
use guards::reading::{Target, World, paths};
use guards::stakes::services::is_in_domain;
use serde::{Deserialize, Serialize};

use crate::trace::{Need, Trace, Usage};

/// The budgets of a lease whose tools the owner chose, so that the trace says nothing about them.
const OPEN_BUDGET: Usage = Usage { calls: 100, writes: 25, external: 25 };
/// Even the shortest routine may need to look and retry.
const LEAST_BUDGET: Usage = Usage { calls: 20, writes: 10, external: 10 };
/// For a run that works through a list, whose length changes from day to day.
const LIST_BUDGET: Usage = Usage { calls: 50, writes: 25, external: 25 };
/// The endings of hosts on the owner's own network.
const PRIVATE_ENDINGS: Words<'_> = Words("local localhost localdomain lan home internal intranet corp arpa");

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scope {
    pub tools: BTreeSet<String>,
    /// Files and folders that may be read and written.
    pub paths: BTreeSet<PathBuf>,
    /// Those that may only be read.
    pub read_paths: BTreeSet<PathBuf>,
    /// Those of which only names and sizes may be seen.
    #[serde(default)]
    pub list_paths: BTreeSet<PathBuf>,
    pub domains: BTreeSet<String>,
    /// Pages may be fetched from any public host, as a job that follows links has to.
    #[serde(default)]
    pub any_page: bool,
    /// A `*` in a place is a pattern, and the job may view all its skills. Version 0.1.0 gave neither.
    #[serde(default)]
    pub has_leeway: bool,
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
    /// Bind the lease to this cron job, given by its id or name
    #[arg(long, value_name = "ID")]
    pub cron_job: Option<String>,
    /// What relative paths start from, if not the current directory.
    #[arg(skip)]
    #[serde(skip)]
    pub directory: Option<PathBuf>,
}

/// A name in the public DNS. An address in numbers, however it is written, is none.
fn is_public(host: &str) -> bool {
    let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
    ending.starts_with(char::is_alphabetic) && !PRIVATE_ENDINGS.has(ending)
}

/// Whether each of two runs had something that the other lacked.
fn differ<T: Ord>(runs: &[BTreeSet<T>]) -> bool {
    runs.iter().any(|one| runs.iter().any(|other| !one.is_subset(other) && !other.is_subset(one)))
}

/// One week differs from the next, so what was used at all gets some room. What was not used gets none.
fn at_least(used: Usage, least: Usage) -> Usage {
    let raised = |used: u32, least: u32| if used == 0 { 0 } else { used.max(least) };
    Usage {
        calls: used.calls.max(least.calls),
        writes: raised(used.writes, least.writes),
        external: raised(used.external, least.external),
    }
}

impl Scope {
    /// What the calls of these runs needed, with room for the next run's names and numbers.
    pub fn fitting(runs: &[Vec<&Trace>]) -> Self {
        let mut scope = Self::default();
        let mut most = Usage::default();
        let mut hosts = Vec::new();
        for run in runs {
            let mut used = Usage::default();
            let mut opened = BTreeSet::new();
            for trace in run {
                scope.tools.insert(trace.tool.clone());
                scope.tools.extend(trace.inner_tools.iter().cloned());
                scope.domains.extend(trace.domains.iter().cloned());
                scope.opaque_tools.extend(trace.opaque.iter().cloned());
                if matches!(tools::action_named(&trace.tool), Action::Fetch { .. }) {
                    opened.extend(&trace.domains);
                }
                used = used.plus(trace.usage());
            }
            hosts.push(opened);
            most = most.max(used);
        }
        scope.any_page = differ(&hosts);
        scope.add_places(runs);
        scope.add_like_tools();
        scope.budget = at_least(most.plus(most), LEAST_BUDGET);
        scope
    }

    pub fn make_room_for_lists(&mut self) {
        self.budget = at_least(self.budget, LIST_BUDGET);
    }

    /// A model picks among the file tools as it likes, and the paths bound them all alike.
    fn add_like_tools(&mut self) {
        let mut like = vec![names::READ_FILE, names::SEARCH_FILES];
        if self.tools.contains(names::WRITE_FILE) || self.tools.contains(names::PATCH) {
            like.extend([names::WRITE_FILE, names::PATCH]);
        }
        self.tools.extend(like.into_iter().map(str::to_owned));
    }

    /// All that either scope allows.
    pub fn joined(mut self, other: Self) -> Self {
        self.tools.extend(other.tools);
        self.paths.extend(other.paths);
        self.read_paths.extend(other.read_paths);
        self.list_paths.extend(other.list_paths);
        self.domains.extend(other.domains);
        self.opaque_tools.extend(other.opaque_tools);
        self.any_page |= other.any_page;
        self.budget = self.budget.max(other.budget);
        self.drop_inner_places();
        self
    }

    pub fn gives(&self, need: &Need, world: &World) -> bool {
        let is_among = |places: &BTreeSet<PathBuf>, path: &Path| {
            let holds = |place: &PathBuf| {
                world.is_within(path, place) || (self.has_leeway && places::fits_pattern(place, path))
            };
            places.iter().any(holds)
        };
        let has_domain = |name: &str| self.domains.iter().any(|domain| domain == name || is_in_domain(name, domain));
        match need {
            Need::Write(path) => is_among(&self.paths, path),
            Need::Read(path) => is_among(&self.paths, path) || is_among(&self.read_paths, path),
            Need::List(path) => [&self.paths, &self.read_paths, &self.list_paths].iter().any(|it| is_among(it, path)),
            Need::Domain(name) => has_domain(name),
            Need::Page(host) => has_domain(host) || (self.any_page && is_public(host)),
            Need::Opaque(name) => self.opaque_tools.contains(name),
        }
    }

    pub fn with(mut self, terms: &Terms) -> Result<Self> {
        let lists = [&terms.allowed_tools, &terms.allowed_paths, &terms.allowed_domains, &terms.allowed_opaque_tools];
        if lists.into_iter().flatten().chain(&terms.cron_job).any(|term| term.trim().is_empty()) {
            return Err(usage("a term of the lease is empty", "Give it a value, or leave it out."));
        }
        self.has_leeway = true;
        if !terms.allowed_tools.is_empty() {
            self.tools = terms.allowed_tools.iter().cloned().collect();
            self.budget = OPEN_BUDGET;
        }
        if !terms.allowed_paths.is_empty() {
            let world = World::live(user_home());
            let directory = terms.directory.clone().map_or_else(std::env::current_dir, Ok)?;
            let locate = |path: &String| world.resolve(&paths::absolute(path, &directory, world.home()), true);
            (self.paths, self.read_paths) = (terms.allowed_paths.iter().map(locate).collect(), BTreeSet::new());
            self.list_paths.clear();
        }
        if !terms.allowed_domains.is_empty() {
            let host = |domain: &String| {
                if domain.contains("://") { Target::url(domain).scope() } else { domain.clone() }
            };
            (self.domains, self.any_page) = (terms.allowed_domains.iter().map(host).collect(), false);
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
    pub fn describe(&self) -> [(&'static str, String); 7] {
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
            ("names only", places(&self.list_paths)),
            ("domains", names(&self.domains) + if self.any_page { "; any public page may be read" } else { "" }),
            ("opaque", names(&self.opaque_tools)),
            ("each run", format!("{calls} calls, of which {writes} may write and {external} may use the network")),
        ]
    }
}
