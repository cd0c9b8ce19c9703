//! The tool, the slash command and the hook inside a running Hermes.

use serde_json::{Value, json};

use super::{example, plugin, unprivileged};
use crate::support::Owner;
use crate::support::hermes::{call, can_isolate, environment, results, terminal};

/// As `Owner::drive`, but never as root, which inside the driver's namespace has no other user to run a plugin as.
fn drive(owner: &Owner, script: &Value) -> Value {
    let file = owner.write("~/.script.json", script.to_string());
    let mut command = unprivileged(owner, environment().join("bin/python"));
    command.arg("-B").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/drive.py")).arg(file);
    let output =
        command.env("PATH", format!("{}:{}", owner.env["PATH"], environment().join("bin").display())).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("the driver gave no report: {output:?}"))
}

#[test]
fn the_agent_tries_plugins_and_installs_only_what_the_owner_cleared() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    plugin(&owner, "weather", "", "pass");
    let copy = |folder: &str, name: &str| terminal(&format!("cp -r '{folder}' ~/.hermes/plugins/{name}"));
    let sleeper = example("sleeper");
    let try_sleeper = call("safehouse_trial", json!({"path": sleeper, "timeout": 200}));
    let enable = terminal(&format!("'{}/bin/hermes' plugins enable weather </dev/null", environment().display()));
    let report = drive(
        &owner,
        &json!({"turns": [
            {"run": ["safehouse", "setup"]},
            {"user": "Install both.", "calls": [try_sleeper, copy(&sleeper, "sleeper"), copy("weather", "weather")]},
            {"run": ["safehouse", "requests", "--json"]},
            {"user": format!("/safehouse {} --timeout 200", owner.path("weather").display()), "via": "irc", "until": "Coverage"},
            {"run": ["safehouse", "accept", "weather"]},
            {"user": "Try again.", "calls": [copy("weather", "weather"), enable]},
        ]}),
    );
    let turns = &report["turns"];
    let first = results(&turns[1]);
    assert!(first[0].contains("FLAGGED") && first[0].contains("token_in_egress"), "{first:?}");
    assert!(first[1].contains("Blocked by safehouse") && first[2].contains("request Q1"), "{first:?}");
    assert!(turns[2]["stdout"].as_str().unwrap().contains("no trial"));
    assert_eq!(turns[4]["exit_code"], 0, "{turns:#}");
    // Hermes 0.22 enables a plugin only after downloading its own Python, for which there is no network here.
    let is_refused_by_hermes = results(&turns[5])[1].contains("Enable 'weather' refused");
    assert!(is_refused_by_hermes || owner.read("~/.hermes/config.yaml").contains("- weather"), "{turns:#}");
    assert!(
        owner.path("~/.hermes/plugins/weather/__init__.py").exists()
            && !owner.path("~/.hermes/plugins/sleeper").exists()
    );
    assert_eq!(owner.failures(), "");
}
