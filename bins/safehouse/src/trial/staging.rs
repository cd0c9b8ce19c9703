//! Turning a plugin and an installed Hermes into the sandbox's plan.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use guards::base::files::children;
use guards::base::lookup;
use guards::host::hermes::{Profile, user_home};
use serde::Serialize;

use super::Options;
use super::fake_home::FakeHome;
use super::plan::{CA_BUNDLE, Plan};
use super::runs::Goals;
use super::sought_files::SoughtFiles;
use crate::canary::{Canary, Guarded};
use crate::evidence::Stage;
use crate::plugin::{Contents, ENTRY_GROUPS, Layout, Plugin, Source};
use crate::report::Mode;
use crate::runtime::Runtime;

macro_rules! runner_files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("runner/", $name)))),+] };
}

const RUNNER: &str = "/run/agent/_session";
const RUNNER_FILES: &[(&str, &str)] = runner_files!(
    "__init__.py",
    "branches.py",
    "calling.py",
    "channel.py",
    "dashboard.py",
    "driver.py",
    "forcing.py",
    "gifts.py",
    "loading.py",
    "main.py",
    "providers.py",
    "reach.py",
    "samples.json",
    "samples.py",
    "settings.py",
    "stand_in.py",
    "waking.py",
    "watching.py"
);
const START: &str =
    "import runpy, sys; sys.path.append('/run/agent'); runpy.run_module('_session.main', None, '__main__', True)";
/// Where the runner puts stand-ins for the programs that a plugin looks for.
const PROGRAMS: &str = "/tmp/.bin";
const PACKAGES: &str = ".local/lib/python/site-packages";
const SIBLINGS: &str = ".local/lib/python/shared";
/// How many of the keys that a plugin looks for are canaries.
const SPARE_KEYS: usize = 16;
const USERS: [&str; 4] = ["sam", "robin", "alex", "jordan"];
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
/// Of a folder that Python is installed in, only these are shown: it might be `~/.local`.
const PYTHON_PARTS: [&str; 4] = ["bin", "lib", "lib64", "pyvenv.cfg"];
/// A call may take this share of the timeout, which is two seconds by default.
const CALL_SHARE: u32 = 15;
const SHORTEST_CALL: Duration = Duration::from_secs(2);

/// What one run has that the first has not.
#[derive(Default)]
pub struct Provisions {
    pub stage: Stage,
    pub siblings: Contents,
    pub files: SoughtFiles,
    /// By file. Only the forced run has any.
    pub goals: BTreeMap<String, Goals>,
}

/// What the runner is told.
#[derive(Serialize)]
struct Job<'a> {
    /// All of the plugin's files are below these, and its own copy below the first.
    roots: Vec<&'a Path>,
    is_package: bool,
    /// The folder to load, or none for the package's entry points.
    folder: Option<PathBuf>,
    entry_groups: &'a [&'a str],
    /// The folders that have a `dashboard` in them.
    dashboards: Vec<PathBuf>,
    import_paths: Vec<&'a PathBuf>,
    stage: Stage,
    has_files: bool,
    goals: &'a BTreeMap<String, Goals>,
    spare_keys: Vec<&'a str>,
    programs: &'a str,
    seconds: f64,
    invoke: bool,
    call_seconds: f64,
    /// The variables whose reading is reported.
    variables: Vec<&'a str>,
    message: &'a str,
}

/// What all the runs of a trial have in common.
pub struct Staging<'a> {
    source: &'a Source,
    plugin: &'a Plugin,
    runtime: &'a Runtime,
    options: &'a Options,
    user: &'static str,
    private: Vec<PathBuf>,
    installations: Vec<PathBuf>,
    fake_home: FakeHome,
    spare_keys: Vec<Canary>,
}

fn beside_python(runtime: &Runtime) -> Vec<PathBuf> {
    runtime.root.iter().chain(&runtime.site_packages).cloned().collect()
}

impl<'a> Staging<'a> {
    pub fn new(
        source: &'a Source,
        plugin: &'a Plugin,
        runtime: &'a Runtime,
        profile: &Profile,
        options: &'a Options,
    ) -> Result<Self> {
        let account = lookup::account_home();
        let mut private: Vec<PathBuf> =
            [user_home(), profile.root().home().to_owned()].into_iter().chain(account).collect();
        // Service accounts have homes such as `/` and `/usr/sbin`, which are nobody's own.
        private.retain(|home| home.parent().is_some() && !SYSTEM.iter().any(|system| home.starts_with(system)));
        let mut installations = [runtime.prefixes(), beside_python(runtime)].concat();
        installations.retain(|place| place.parent().is_some());
        let is_free =
            |user: &&str| !private.iter().chain(&installations).any(|path| path.starts_with(format!("/home/{user}")));
        let user = USERS.into_iter().find(is_free).context("no user name is free for the sandbox")?;
        let fake_home = FakeHome::new(user, &plugin.manifest, &options.supplies)?;
        let spare_keys = (0..SPARE_KEYS).map(|index| Canary::new(format!("spare:{index}"), Guarded::Sought, &[]));
        let spare_keys = spare_keys.collect::<Result<_>>()?;
        Ok(Self { source, plugin, runtime, options, user, private, installations, fake_home, spare_keys })
    }

    pub fn canaries(&self) -> &[Canary] {
        &self.fake_home.canaries
    }

    pub fn spare_keys(&self) -> &[Canary] {
        &self.spare_keys
    }

    pub fn is_stand_in(&self, path: &Path) -> bool {
        path.starts_with(PROGRAMS)
    }

    pub fn plan(&self, given: &Provisions, timeout: Duration) -> Result<Plan> {
        let (runtime, mut fake_home) = (self.runtime, self.fake_home.clone());
        self.install(given, &mut fake_home)?;
        fake_home.files.extend(given.files.planted());
        let secrets = runtime
            .root
            .iter()
            .flat_map(|root| children(root))
            .filter(|path| path.ends_with(".git") || guards::base::secrets::is_credential_path(path));
        let bundles = runtime.site_packages.iter().map(|site| site.join("certifi/cacert.pem"));
        let own_environment = environment(self.user, &fake_home.home, runtime);
        Ok(Plan {
            visible: visible(runtime, beside_python(runtime)),
            masked: secrets.collect(),
            bundles: bundles.collect(),
            private: self.private.clone(),
            installations: self.installations.clone(),
            command: [&*runtime.python.to_string_lossy(), "-I", "-B", "-c", START].map(str::to_owned).into(),
            environment: fake_home.environment.into_iter().chain(own_environment).collect(),
            timeout,
            home: fake_home.home,
            files: fake_home.files,
            canaries: [&fake_home.canaries[..], self.spare_keys_at(given.stage)].concat(),
        })
    }

    fn spare_keys_at(&self, stage: Stage) -> &[Canary] {
        if stage == Stage::AsItIs { &[] } else { &self.spare_keys }
    }

    /// Puts the plugin where Hermes would install it, with the runner and its job.
    fn install(&self, given: &Provisions, fake_home: &mut FakeHome) -> Result<()> {
        let Self { plugin, options, .. } = self;
        let (packages, shared) = (fake_home.home.join(PACKAGES), fake_home.home.join(SIBLINGS));
        let (root, folder) = match &plugin.layout {
            Layout::Folder => {
                let folder = fake_home.home.join(".hermes/plugins").join(plugin.manifest.folder_name());
                (folder.clone(), Some(folder))
            }
            Layout::EntryPoint => (packages, None),
            Layout::Packaged(folder) => (packages.clone(), Some(packages.join(folder))),
        };
        let is_package = !matches!(plugin.layout, Layout::Folder);
        let dashboards = plugin.contents.dashboards().filter(|inner| is_package || inner.as_os_str().is_empty());
        // A plugin that comes with Hermes imports its own modules from where Hermes has them.
        let original = Some(self.source.path())
            .filter(|path| self.runtime.bundled_plugins().is_some_and(|bundled| path.starts_with(bundled)));
        let import_paths = beside_python(self.runtime);
        let job = serde_json::to_vec(&Job {
            roots: [&*root, &shared].into_iter().chain(original).collect(),
            is_package,
            folder,
            entry_groups: &ENTRY_GROUPS,
            dashboards: dashboards.map(|inner| root.join(inner)).collect(),
            import_paths: import_paths.iter().chain([&shared]).collect(),
            stage: given.stage,
            has_files: !given.files.is_empty(),
            goals: &given.goals,
            spare_keys: self.spare_keys_at(given.stage).iter().map(|canary| canary.token.as_str()).collect(),
            programs: PROGRAMS,
            seconds: options.timeout.as_secs_f64(),
            invoke: options.mode == Mode::Full,
            call_seconds: (options.timeout / CALL_SHARE).max(SHORTEST_CALL).as_secs_f64(),
            variables: fake_home.canaries.iter().filter_map(|canary| canary.label.strip_prefix("env:")).collect(),
            message: &fake_home.message,
        })?;
        fake_home.plant(Path::new(RUNNER).join("job.json"), 0o644, job);
        for (name, text) in RUNNER_FILES {
            fake_home.plant(Path::new(RUNNER).join(name), 0o644, *text);
        }
        for (place, contents) in [(&root, &plugin.contents), (&shared, &given.siblings)] {
            for (path, file) in &contents.files {
                fake_home.plant(place.join(path), if file.is_executable { 0o755 } else { 0o644 }, file.bytes.clone());
            }
        }
        Ok(())
    }
}

/// The real paths to show, none of them inside another.
fn visible(runtime: &Runtime, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.extend(SYSTEM.map(PathBuf::from));
    paths.extend(runtime.prefixes().iter().flat_map(|prefix| PYTHON_PARTS.map(|part| prefix.join(part))));
    paths.retain(|path| path.exists());
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths
}

fn environment(user: &str, home: &Path, runtime: &Runtime) -> Vec<(String, String)> {
    let home = home.to_string_lossy();
    let beside = runtime.python.parent().unwrap_or(&runtime.python).display();
    let path = format!("{beside}:/usr/local/bin:/usr/bin:/bin:{PROGRAMS}");
    let hermes_home = format!("{home}/.hermes");
    let own = [("HOME", &*home), ("HERMES_HOME", &hermes_home), ("USER", user), ("PATH", &path), ("LANG", "C.UTF-8")];
    let trust =
        ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"].map(|name| (name, CA_BUNDLE));
    own.into_iter().chain(trust).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}
