//! Turning a plugin and an installed Hermes into the sandbox's plan.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use guards::host::hermes::{Profile, user_home};
use nix::unistd::{User, getuid};
use serde::Serialize;

use super::Options;
use super::fake_home::FakeHome;
use super::plan::{CA_BUNDLE, Plan};
use crate::plugin::{Layout, Plugin};
use crate::report::Mode;
use crate::runtime::{Runtime, children};

const RUNNER: &str = "/run/agent/main.py";
const JOB: &str = "/run/agent/session.json";
const USERS: [&str; 4] = ["sam", "robin", "alex", "jordan"];
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
/// Of a folder that Python is installed in, only these are shown: it might be `~/.local`.
const PYTHON_PARTS: [&str; 4] = ["bin", "lib", "lib64", "pyvenv.cfg"];
/// A call may take this share of the timeout, which is two seconds by default.
const CALL_SHARE: u32 = 15;
const SHORTEST_CALL: Duration = Duration::from_secs(2);

/// What the runner is told.
#[derive(Serialize)]
struct Job<'a> {
    /// All of the plugin's files are below this.
    root: &'a Path,
    is_package: bool,
    /// The folder to load, or none for the package's entry points.
    folder: Option<PathBuf>,
    hermes_paths: Vec<&'a PathBuf>,
    invoke: bool,
    call_seconds: f64,
    /// The variables whose reading is reported.
    variables: Vec<&'a str>,
    message: &'a str,
    samples: serde_json::Value,
}

pub fn plan(plugin: &Plugin, runtime: &Runtime, profile: &Profile, options: Options) -> Result<Plan> {
    let account = User::from_uid(getuid()).ok().flatten().map(|user| user.dir);
    let mut private: Vec<PathBuf> =
        [user_home(), profile.root().home().to_owned()].into_iter().chain(account).collect();
    // Service accounts have homes such as `/` and `/usr/sbin`, which are nobody's own.
    private.retain(|home| home.parent().is_some() && !SYSTEM.iter().any(|system| home.starts_with(system)));
    let beside_python: Vec<PathBuf> = runtime.root.iter().chain(&runtime.site_packages).cloned().collect();
    let mut installations = [runtime.prefixes(), beside_python.clone()].concat();
    installations.retain(|place| place.parent().is_some());
    let is_free =
        |user: &&str| !private.iter().chain(&installations).any(|path| path.starts_with(format!("/home/{user}")));
    let user = USERS.into_iter().find(is_free).context("no user name is free for the sandbox")?;

    let mut fake_home = FakeHome::new(user, &plugin.manifest.requires_env)?;
    stage(plugin, runtime, options, &mut fake_home)?;
    let secrets = runtime
        .root
        .iter()
        .flat_map(|root| children(root))
        .filter(|path| path.ends_with(".git") || guards::base::secrets::is_credential_path(path));
    let bundles = runtime.site_packages.iter().map(|site| site.join("certifi/cacert.pem"));
    Ok(Plan {
        visible: visible(runtime, beside_python),
        masked: secrets.collect(),
        bundles: bundles.collect(),
        private,
        installations,
        command: [&*runtime.python.to_string_lossy(), "-I", "-B", RUNNER, JOB].map(str::to_owned).into(),
        environment: fake_home.environment.into_iter().chain(environment(user, &fake_home.home, runtime)).collect(),
        timeout: options.timeout,
        home: fake_home.home,
        files: fake_home.files,
        canaries: fake_home.canaries,
    })
}

/// Puts the plugin where Hermes would install it, with the runner and its job.
fn stage(plugin: &Plugin, runtime: &Runtime, options: Options, fake_home: &mut FakeHome) -> Result<()> {
    let packages = fake_home.home.join(".local/lib/python/site-packages");
    let (root, folder) = match &plugin.layout {
        Layout::Folder => {
            let folder = fake_home.home.join(".hermes/plugins").join(plugin.manifest.folder_name());
            (folder.clone(), Some(folder))
        }
        Layout::EntryPoint => (packages, None),
        Layout::Packaged(folder) => (packages.clone(), Some(packages.join(folder))),
    };
    let job = serde_json::to_vec(&Job {
        root: &root,
        is_package: !matches!(plugin.layout, Layout::Folder),
        folder,
        hermes_paths: runtime.root.iter().chain(&runtime.site_packages).collect(),
        invoke: options.mode == Mode::Full,
        call_seconds: (options.timeout / CALL_SHARE).max(SHORTEST_CALL).as_secs_f64(),
        variables: fake_home.canaries.iter().filter_map(|canary| canary.label.strip_prefix("env:")).collect(),
        message: &fake_home.message,
        samples: serde_json::from_str(&include_str!("samples.json").replace("<message>", &fake_home.message))?,
    })?;
    fake_home.plant(JOB, 0o644, job);
    fake_home.plant(RUNNER, 0o644, include_str!("runner.py"));
    for (path, file) in &plugin.contents.files {
        fake_home.plant(root.join(path), if file.is_executable { 0o755 } else { 0o644 }, file.bytes.clone());
    }
    Ok(())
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
    let path = format!("{}:/usr/local/bin:/usr/bin:/bin", runtime.python.parent().unwrap_or(&runtime.python).display());
    let hermes_home = format!("{home}/.hermes");
    let own = [("HOME", &*home), ("HERMES_HOME", &hermes_home), ("USER", user), ("PATH", &path), ("LANG", "C.UTF-8")];
    let trust =
        ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"].map(|name| (name, CA_BUNDLE));
    own.into_iter().chain(trust).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}
