//! Hermes as it is installed: by its installer, in its image, by pip, and with its plugins in a process of their own.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use guards::base::files::children;
use guards::host::hermes::Profile;
use guards::host::hermes::runtime::Runtime;
use serde_json::{Value, json};

use super::{careful_owner, waiting};
use crate::support::hermes::{call, can_isolate, environment, results, terminal};
use crate::support::{Owner, binary};

fn has_module(path: &str) -> bool {
    children(&environment().join("lib")).iter().any(|python| python.join("site-packages").join(path).exists())
}

fn script(owner: &Owner, path: &str, text: &str) {
    let text = text.replace("HOME", owner.home.to_str().unwrap());
    fs::set_permissions(owner.write(path, text), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn python_and_the_code_are_found_behind_each_kind_of_command() {
    // The command, its text, then Python and the folder of `hermes_cli` below the home.
    let cases = [
        (
            "~/venv/bin/hermes",
            "#!HOME/venv/bin/python3\nimport sys",
            "venv/bin/python3",
            "venv/lib/python3/site-packages",
        ),
        ("~/.local/bin/hermes", "#!HOME/usr/bin/python3\n", "usr/bin/python3", ".local/lib/python3/site-packages"),
        (
            "~/.local/bin/hermes",
            "#!/bin/sh\n'''exec' 'HOME/my tools/bin/python' \"$0\" \"$@\"\n' '''",
            "my tools/bin/python",
            "my tools/lib/python3/site-packages",
        ),
        (
            "~/image/bin/hermes",
            "#!/bin/sh\n# It's HOME/image/bin/hermes\nREAL=HOME/image/.venv/bin/hermes\nexec \"$REAL\" \"$@\"",
            "image/.venv/bin/python",
            "image",
        ),
        (
            "~/.local/bin/hermes",
            "#!/bin/sh\nexec HOME/.local/bin/hermes HOME/v/bin/hermes",
            "v/bin/python",
            "v/lib/3/site-packages",
        ),
    ];
    for (launcher, text, python, code) in cases {
        let owner = Owner::new();
        script(&owner, launcher, text);
        for any in [&format!("~/{python}"), "~/.local/bin/python"] {
            script(&owner, any, "");
        }
        owner.write(&format!("~/{code}/hermes_cli/main.py"), "");
        fs::create_dir(owner.path("~/bin")).unwrap();
        symlink(owner.path(launcher), owner.path("~/bin/hermes")).unwrap();
        let found = Runtime::behind(&owner.path("~/bin/hermes"), &Profile::at(&owner.hermes)).unwrap();
        assert_eq!(found.python, owner.home.join(python), "{text}");
        assert_eq!(found.bundled_plugins(), Some(owner.home.join(code).join("plugins")), "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_launched_hermes_starts_is_the_agents_even_without_the_marker() {
    let owner = careful_owner();
    let code = "import subprocess, sys; subprocess.run(sys.argv[1:])  # from hermes_cli.main import main";
    let output = owner.process("python3").args(["-I", "-c", code, "promise", "revoke", "R1"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the agent started this command"), "{output:?}");
}

#[test]
fn in_a_plugin_host_a_command_is_nobodys_unless_one_sender_has_just_sent_it() {
    const CHECKS: &str = "
import bridge
recent, alice, bob = bridge.RecentCommands(), {'sender': 'alice'}, {'sender': 'bob'}
take = lambda text: recent.take_sender('promise', text)
recent.add('/Promise@bot allow  Q1 —session', alice)
recent.add('/promise list', bob)
recent.add('should I /promise allow Q2', alice)
assert [take(text) for text in ['allow Q2', 'list', 'list']] == [bridge.NOBODY, bob, bridge.NOBODY]
assert take('allow  Q1 --session') == alice
for sender in [alice, bob]:
    recent.add('/promise allow Q3', sender)
assert [take('allow Q3'), take('allow Q3')] == [bridge.NOBODY] * 2
recent.add('/promise allow Q4', alice)
bridge.RECENT_SECONDS = 0
assert take('allow Q4') == bridge.NOBODY";
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("lib/src/host/hermes/installation");
    let owner = Owner::new();
    let output = owner.process("python3").args(["-B", "-c", CHECKS]).env("PYTHONPATH", source).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// When each of Hermes' own files and folders was last changed.
fn installation(owner: &Owner) -> BTreeMap<PathBuf, SystemTime> {
    let places = ["~/.hermes/hermes-agent", "~/.hermes/tools", "~/.hermes/installs", "~/.local"];
    let entries = places.iter().flat_map(|place| walkdir::WalkDir::new(owner.path(place))).flatten();
    entries
        .map(|entry| (entry.path().to_owned(), entry.path().symlink_metadata().unwrap().modified().unwrap()))
        .collect()
}

/// It asks Hermes for its store, as any lazy import does, which looks for stamps in every folder above the code.
const LOOKS_AROUND: &str = "
import hermes_cli
def register(ctx):
    assert hermes_cli.__file__.startswith('HOME/.hermes/hermes-agent/'), hermes_cli.__file__
    ctx.register_hook('on_session_start', lambda **_: None)
";
/// Only Hermes 0.22 has a package manager.
const ASKS_FOR_PACKAGES: &str = "    from pm.paths import store_root; store_root()\n";
const PRIES: &str = "
import os
def register(ctx):
    assert set(os.listdir('HOME/.hermes')) == {'hermes-agent', 'installs', 'tools'}
    for secret in ['.env', 'config.yaml', 'tools/facts.json', 'hermes-agent/.git/HEAD']:
        assert not os.path.exists('HOME/.hermes/' + secret), secret
    assert open('HOME/.hermes/hermes-agent/.env').read() == ''
    ctx.register_hook('on_session_start', lambda **_: None)
";

#[test]
fn the_probe_a_trial_and_the_drill_work_on_the_installers_layout() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    let builder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/installers_layout.py");
    let built = owner.process(environment().join("bin/python")).arg("-B").arg(builder).output().unwrap();
    assert!(built.status.success(), "{built:?}");
    for secrets in ["~/.hermes/.env", "~/.hermes/hermes-agent/.env"] {
        owner.write(secrets, "OPENAI_API_KEY=real\n");
    }
    let isolated = |guard: &str, args: &[&str]| -> Value {
        let output = owner.process("unshare").arg("-Urn").arg(binary(guard)).arg("--json").args(args).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    };

    let before = installation(&owner);
    let ask = if has_module("hermes_cli/_launchers.py") { "prompt" } else { "block" };
    // Once with no `hermes` on PATH, and once through the wrapper that the installer puts there.
    for named in [&[][..], &["--hermes", owner.path("~/.local/bin/hermes").to_str().unwrap()]] {
        let report = isolated("hermes-guards", &[&["setup"], named].concat());
        assert_eq!((&report["ask"], &report["warnings"]), (&json!(ask), &json!([])));
    }
    let looks = format!("{LOOKS_AROUND}{}", if has_module("pm") { ASKS_FOR_PACKAGES } else { "" });
    for (name, code, is_flagged) in [("looks", looks.as_str(), false), ("pries", PRIES, true)] {
        owner.write(&format!("{name}/plugin.yaml"), format!("name: {name}\nprovides_hooks: [on_session_start]\n"));
        script(&owner, &format!("{name}/__init__.py"), code);
        let report: Value =
            serde_json::from_str(&owner.run("safehouse", &["trial", name, "--json", "--timeout", "300"]).stdout)
                .unwrap();
        let findings = report["findings"].to_string();
        assert!(!findings.contains("load_failed") && findings.contains("real_home") == is_flagged, "{findings}");
        assert!(is_flagged || report["verdict"] == "NO_FLAGS_OBSERVED", "{report:#}");
    }
    assert!(installation(&owner) == before, "Hermes' own files have changed");

    let report = isolated("promise", &["doctor"]);
    assert!(report["in_force"] == true && report.to_string().contains("Hermes ran the hook"), "{report:#}");
    assert_eq!(children(&children(&owner.hermes.join("installs"))[0].join("environments")).len(), 1);
}

#[test]
fn the_bridge_is_valid_and_knows_the_owner_in_a_plugin_host() {
    if !has_module("hermes_cli/plugin_host.py") {
        let _ =
            writeln!(std::io::stderr(), "\n*** SKIPPED the plugin host: GUARDS_TEST_HERMES must name Hermes 0.22 ***");
        return;
    }
    if !can_isolate() {
        return;
    }
    let owner = careful_owner();
    owner.write(
        "~/.hermes/config.yaml",
        "plugins:\n  isolation: host\n  entries:\n    promise-keeper:\n      settings:\n        owners: [alice]\n",
    );
    owner.shell("promise", "rm drafts/plan.md");
    let bridge = owner.hermes.join("plugins/hermes-guards");
    // The command line's own way to a plugin's slash command.
    let locally = |words: &str| {
        let code =
            format!("from hermes_cli import plugins; print(plugins.get_plugin_command_handler('promise')('{words}'))");
        json!([environment().join("bin/python"), "-c", code])
    };
    let report = owner.drive(json!({"turns": [
        {"run": ["hermes-guards", "setup"]},
        {"run": ["hermes", "plugins", "validate", bridge]},
        {"run": ["hermes", "plugins", "doctor", bridge]},
        {"run": locally("add path notes mine")},
        {"run": locally("revoke R1"), "env": {"HERMES_REAL_HOME": owner.home}},
        {"user": "/promise allow Q1", "via": "irc", "sender": "bob", "until": "only the owner"},
        {"run": ["promise", "requests"]},
        {"user": "/promise allow Q1", "via": "irc", "until": "Allowed"},
        {"user": "Clean up.", "via": "irc", "calls": [
            terminal("rm ~/Photos/cat.jpg"),
            call("tool_call", json!({"name": "continuum_status", "arguments": {}})),
        ]},
    ]}));
    let said = |turn: usize| report["turns"][turn]["stdout"].as_str().unwrap();
    assert!(report["turns"][1]["exit_code"] == 0 && said(1).contains("no runtime rebinds"), "{}", said(1));
    assert!(said(2).contains("OK: ") && !said(2).contains("WARN"), "{}", said(2));
    assert!(owner.command("promise", &["list"]).contains("project/notes"), "{}", report["turns"][3]);
    assert!(said(4).contains("the agent started this command"), "{}", report["turns"][4]);
    assert!(said(6).contains("Q1") && waiting(&owner).is_empty(), "{report}");
    let [removal, status] = results(&report["turns"][8])[..] else { panic!("{report}") };
    assert!(removal.contains("they cannot be replaced") && status.contains("confirmed_facts"), "{removal} {status}");
    assert_eq!(owner.failures(), "");
}
