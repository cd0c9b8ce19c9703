//! `setup` and `doctor`, without Hermes.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use guards::base::sha256;
use serde_json::{Value, json};

use super::{GUARDS, careful_owner};
use crate::support::Owner;

const CONFIG: &str = "\
# My settings
display:
    skin: plain   # easy on the eyes

hooks:
    # Mine first
    pre_tool_call:
        - command: ~/bin/audit.sh
          matcher: terminal

plugins:
    enabled:
        - weather
    entries:
        hermes-standing:
            settings:
                workspace: /srv/work  # chosen by me
";

fn config(owner: &Owner, profile: &str) -> Value {
    serde_yaml::from_str(&owner.read(&format!("~/.hermes/{profile}config.yaml"))).unwrap()
}

fn files(owner: &Owner) -> BTreeMap<PathBuf, Vec<u8>> {
    let found = walkdir::WalkDir::new(&owner.hermes).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    found.map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).unwrap())).collect()
}

fn problems(owner: &Owner, guard: &str) -> Vec<String> {
    let ran = owner.run(guard, &["doctor", "--json"]);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let failing = report["checks"].as_array().unwrap().iter().filter(|check| check["status"] == "problem");
    let names: Vec<String> = failing
        .inspect(|check| assert!(check["fix"].is_string()))
        .map(|check| check["name"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(ran.code, i32::from(!names.is_empty()));
    names
}

#[test]
fn setup_keeps_the_owners_file_and_remove_gives_it_back() {
    let owner = careful_owner();
    owner.write("~/.hermes/config.yaml", CONFIG);
    owner.write(
        "~/.hermes/shell-hooks-allowlist.json",
        r#"{"approvals": [{"event": "pre_tool_call", "command": "~/bin/audit.sh"}]}"#,
    );
    let untouched = files(&owner);
    assert!(owner.command("promise", &["setup", "--all", "--dry-run"]).contains("config.yaml"));
    assert_eq!(files(&owner), untouched);

    let said = owner.command("promise", &["setup", "--all"]);
    for fact in ["seed.default: L2", "restart", "--notify", "setup --all --remove", "config.yaml.guards-"] {
        assert!(said.contains(fact), "{fact}: {said}");
    }
    let text = owner.read("~/.hermes/config.yaml");
    let mut lines = text.lines();
    assert!(CONFIG.lines().all(|original| lines.any(|line| line == original)), "{text}");
    let settings = &config(&owner, "")["plugins"]["entries"]["hermes-standing"]["settings"];
    assert_eq!((&settings["workspace"], &settings["seed"]), (&json!("/srv/work"), &json!({"default": "L2"})));
    assert!(
        files(&owner)
            .iter()
            .any(|(path, bytes)| path.extension().is_some_and(|ending| ending == "bak") && bytes == CONFIG.as_bytes())
    );

    let once = files(&owner);
    owner.command("standing", &["setup", "--all"]);
    assert!(files(&owner) == once, "running it twice changes nothing");

    owner.command("promise", &["setup", "--all", "--remove"]);
    assert_eq!(owner.read("~/.hermes/config.yaml"), CONFIG);
    let consent: Value = serde_json::from_str(&owner.read("~/.hermes/shell-hooks-allowlist.json")).unwrap();
    assert_eq!(consent["approvals"].as_array().unwrap().len(), 1);
    assert!(!owner.hermes.join("plugins/hermes-guards").exists());
    assert_eq!(owner.query("promise", &["list"]).as_array().unwrap().len(), 2);
}

#[test]
fn any_shape_of_config_is_set_up() {
    let shapes = [
        "",
        "# nothing yet",
        "{\"model\": {\"default\": \"m\"}}",
        "hooks: {}\r\nplugins:\r\n  enabled: []\r\n",
        "\u{feff}hooks:\nplugins: ~\n",
        "a: &x {b: 1}\nc: {<<: *x}\nhooks: {}\nhooks: {}",
    ];
    for shape in shapes {
        let owner = Owner::new();
        owner.write("~/.hermes/config.yaml", shape);
        owner.command("promise", &["setup", "--all"]);
        GUARDS.iter().for_each(|guard| assert_eq!(problems(&owner, guard), [""; 0], "{guard}: {shape:?}"));
    }
}

/// Every scalar of `config.yaml` as Hermes' own parser reads it, with its type and the keys that lead to it.
fn values_for_hermes(owner: &Owner) -> BTreeSet<String> {
    const LISTING: &str = "
import sys
from hermes_cli.config import yaml
def show(keys, value):
    if isinstance(value, dict):
        for key, inner in value.items(): show(keys + [key], inner)
    elif isinstance(value, list):
        for inner in value: show(keys, inner)
    else: print(keys, repr(value))
show([], yaml.safe_load(open(sys.argv[1], encoding='utf-8')))";
    let mut python = owner.process(crate::support::hermes::environment().join("bin/python"));
    let output = python.args(["-c", LISTING]).arg(owner.hermes.join("config.yaml")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn setup_and_its_removal_change_no_other_value_as_hermes_reads_it() {
    let words = ["22:00", "off", "No", "0o7", "017", "1_000", "1e3", "0b11", "2026-01-02", "~", ".inf"];
    let pair = |(index, word)| format!(r#""bare{index}": {word}, "quoted{index}": "{word}""#);
    let values = words.into_iter().enumerate().map(pair).collect::<Vec<_>>().join(", ");
    let shapes = [
        r#"{"quiet": {VALUES}, "plugins": {"enabled": ["on"]}}"#,
        "plugins: {enabled: ['off', off], entries: {hermes-standing: {x: {VALUES}}, other: {VALUES}}}  # mine\nz: 1\n",
        "hooks: {\n  pre_tool_call: [{command: 'a, b', VALUES},],  # mine\n}\nplugins:\n  {VALUES}\n",
        "hooks:\n  pre_tool_call: [{command: x, VALUES}]\n  post_tool_call:\n  - {command: y, VALUES}\n",
        "agent:\n  prompt: |\n    Be brief: |\n    # and kind",
        "agent:\r\n  prompt: >2+ # mine\r\n     Be brief.",
        "plugins:\n  note: |+\n    One\n    # two\n\nz: 1\n",
    ];
    for shape in shapes {
        let owner = Owner::new();
        let source = shape.replace("VALUES", &values);
        owner.write("~/.hermes/config.yaml", &source);
        let before = values_for_hermes(&owner);
        owner.command("promise", &["setup", "--all"]);
        let (after, text) = (values_for_hermes(&owner), owner.read("~/.hermes/config.yaml"));
        assert!(after.is_superset(&before) && text.contains("# mine") == shape.contains("# mine"), "{text}");
        assert!(after.contains("['plugins', 'enabled'] 'hermes-guards'"), "{text}");
        owner.command("promise", &["setup", "--all", "--remove"]);
        assert_eq!(values_for_hermes(&owner), before, "{shape}");
    }
}

#[test]
fn a_profile_whose_name_looks_like_another_value_keeps_its_name() {
    let owner = Owner::new();
    for name in ["off", "1_000", "2026-01-02"] {
        owner.write(&format!("~/.hermes/profiles/{name}/config.yaml"), "");
        owner.command("standing", &["-p", name, "setup"]);
        owner.write("~/.hermes/config.yaml", owner.read(&format!("~/.hermes/profiles/{name}/config.yaml")));
        assert!(values_for_hermes(&owner).iter().any(|value| value.ends_with(&format!("'seed', '{name}'] 'L2'"))));
    }
}

#[test]
fn a_config_that_cannot_be_changed_safely_is_left_alone() {
    for broken in [
        "hooks: [unclosed",
        "hooks: a string",
        "- a list",
        "base: &h\n  x: []\nhooks: &own\n  a: [1]\nother: *own\n",
        "base: &b {at: '22:00'}\nplugins: *b\n",
    ] {
        let owner = Owner::new();
        owner.write("~/.hermes/config.yaml", broken);
        let (before, ran) = (files(&owner), owner.run("promise", &["setup"]));
        assert!(ran.code == 1 && ran.stderr.contains("config.yaml"), "{broken}: {ran:?}");
        assert_eq!(files(&owner), before);
    }
}

#[test]
fn strict_and_no_bridge_leave_things_out_and_one_guard_can_be_removed_alone() {
    let owner = Owner::new();
    owner.command("standing", &["setup", "--strict", "--no-bridge"]);
    assert_eq!(config(&owner, "")["plugins"], Value::Null);
    assert_eq!(owner.shell("standing", "pwd"), "approve");
    owner.command("promise", &["setup"]);
    owner.command("standing", &["setup", "--remove"]);
    assert!(
        problems(&owner, "promise").is_empty() && problems(&owner, "standing").contains(&"hook entries".to_owned())
    );
}

#[test]
fn a_later_setup_loosens_nothing_until_the_owner_takes_the_starters() {
    let owner = Owner::new();
    owner.command("standing", &["setup", "--strict"]);
    std::fs::remove_file(owner.hermes.join("shell-hooks-allowlist.json")).unwrap();
    owner.command("hermes-guards", &["setup"]);
    assert_eq!(owner.shell("standing", "pwd"), "approve");

    // The first release kept no record of `--strict`.
    owner.write("~/.hermes/guards/setup.json", r#"{"bridge": true}"#);
    assert!(owner.command("hermes-guards", &["setup"]).contains("--update-starters takes them"));
    assert_eq!(owner.shell("standing", "pwd"), "approve");
    owner.command("hermes-guards", &["setup", "--update-starters"]);
    assert_eq!(owner.shell("standing", "pwd"), "pass");
}

#[test]
fn the_front_door_without_any_guard_sets_nothing_up() {
    let owner = Owner::new();
    let alone = owner.write("~/bin/hermes-guards", "");
    // Copied by another process, so that none of this one's children inherits it open for writing.
    let copied = owner.process("cp").arg("-p").arg(crate::support::binary("hermes-guards")).arg(&alone).status();
    assert!(copied.unwrap().success());
    let (before, ran) = (files(&owner), owner.process(alone).arg("setup").output().unwrap());
    assert!(String::from_utf8_lossy(&ran.stderr).contains("no guard is installed beside"), "{ran:?}");
    assert_eq!(files(&owner), before);
}

#[test]
fn all_profiles_share_one_ledger_and_the_uncovered_are_named() {
    let owner = Owner::new();
    owner.write("~/.hermes/profiles/worker/config.yaml", "plugins: {enabled: [promise-keeper]}\n");
    assert!(owner.command("promise", &["setup"]).contains("unguarded: worker"));
    assert!(
        owner
            .command("promise", &["setup", "--all", "--all-profiles"])
            .contains("hermes plugins disable promise-keeper")
    );
    let ledger =
        |profile| config(&owner, profile)["plugins"]["entries"]["hermes-standing"]["settings"]["db_path"].clone();
    assert!(ledger("").is_string() && ledger("") == ledger("profiles/worker/"));
    assert_eq!(owner.run("standing", &["-p", "worker", "doctor"]).code, 0);
    assert!(owner.run("standing", &["-p", "nobody", "list"]).stderr.contains("default, worker"));
}

#[test]
fn doctor_names_each_way_of_being_out_of_force() {
    type Damage = fn(&Owner);
    let cases: [(&str, Damage); 6] = [
        ("consent", |owner| drop(owner.write("~/.hermes/shell-hooks-allowlist.json", "{}"))),
        ("bridge", |owner| drop(owner.write("~/.hermes/plugins/hermes-guards/__init__.py", ""))),
        ("settings", |owner| drop(owner.write("~/.hermes/config.yaml", "a: [b"))),
        ("store", |owner| drop(owner.write("~/.hermes/guards/promise.db", "ruined".repeat(999)))),
        ("pause", |owner| drop(owner.command("promise", &["pause", "5m"]))),
        ("binary", |owner| {
            for file in ["~/.hermes/config.yaml", "~/.hermes/shell-hooks-allowlist.json"] {
                owner.write(file, owner.read(file).replace("/promise", "/gone/promise"));
            }
        }),
    ];
    for (name, damage) in cases {
        let owner = careful_owner();
        owner.command("promise", &["setup"]);
        damage(&owner);
        assert_eq!(problems(&owner, "promise"), [name]);
    }
}

#[test]
fn doctor_points_out_a_misspelt_key_or_id() {
    let owner = Owner::new();
    let entries =
        "promise-keeper: {settings: {owner: [me]}}, hermes-continum: {}, hermes-witness: {settings: {mode: gate}}";
    owner.write("~/.hermes/config.yaml", format!("plugins: {{entries: {{{entries}}}}}"));
    let report = |guard| owner.run(guard, &["doctor"]).stdout;
    assert!(report("promise").contains("ignored: owner") && report("continuum").contains("ignored: hermes-continum"));
    assert!(!report("witness").contains("ignored"));
}

#[test]
fn doctor_points_out_slips_in_the_shared_settings() {
    let owner = Owner::new();
    owner.configure("hermes-guards", json!({"alert": {}, "alerts": {"digest_at": "dawn"}, "owners": ["alice"]}));
    let report = owner.run("hermes-guards", &["doctor"]).stdout;
    assert!(report.contains("`alert` is not known") && report.contains("digest_at` must be like 08:00"), "{report}");
    assert!(!report.contains("`owners`"), "{report}");
}

#[test]
fn a_home_that_hermes_never_used_is_named() {
    let mut owner = Owner::new();
    owner.write("~/.hermes/.env", "");
    assert!(!owner.command("hermes-guards", &["setup"]).contains("never used"));
    owner.set_env("HERMES_HOME", owner.path("~/.hermse"));
    assert!(owner.command("hermes-guards", &["setup"]).contains("Hermes has never used ~/.hermse"));
}

#[test]
fn adding_alerts_or_a_first_week_brings_back_nothing_that_was_left_out() {
    let owner = Owner::new();
    owner.command("hermes-guards", &["setup", "--no-bridge"]);
    owner.command("witness", &["setup", "--remove"]);
    for addition in
        [&["setup", "--notify", "telegram"][..], &["setup", "--observe", "1d"], &["setup", "--update-starters"]]
    {
        owner.command("hermes-guards", addition);
        assert!(owner.command("hermes-guards", &["status"]).contains("witness is switched off"), "{addition:?}");
        assert!(!owner.path("~/.hermes/plugins/hermes-guards").exists(), "{addition:?}");
    }
    assert!(owner.run("hermes-guards", &["setup", "--notify", "telgram:42"]).stderr.contains("did you mean telegram"));
    owner.command("hermes-guards", &["setup"]);
    assert!(owner.command("hermes-guards", &["status"]).contains("witness is in force"));
}

#[test]
fn state_is_for_the_owners_eyes_only() {
    let owner = careful_owner();
    owner.command("promise", &["setup", "--all"]);
    GUARDS
        .iter()
        .for_each(|guard| owner.ran(guard, "terminal", super::command("rm drafts/plan.md"), super::succeeded()));
    for entry in walkdir::WalkDir::new(owner.hermes.join("guards")).into_iter().flatten() {
        assert_eq!(entry.path().metadata().unwrap().permissions().mode() & 0o077, 0, "{}", entry.path().display());
    }
}

#[test]
fn a_changed_setting_applies_from_the_next_call_in_a_large_config() {
    let owner = Owner::new();
    owner.command("promise", &["add", "tool", "browser_*", "no"]);
    for (category, expected) in [("shell", "pass"), ("spend", "approve"), ("shell", "pass")] {
        let settings =
            json!({"plugins": {"entries": {"hermes-standing": {"settings": {"levels": {"L1": ["read", category]}}}}}});
        owner.write("~/.hermes/config.yaml", serde_yaml::to_string(&settings).unwrap() + &"# padding\n".repeat(6000));
        assert_eq!([owner.shell("standing", "pwd"), owner.shell("standing", "pwd")], [expected; 2]);
    }
}

#[test]
fn doctor_passes_the_bridge_of_an_earlier_build_and_not_one_that_was_edited() {
    let [source, manifest] =
        ["__init__.py", "plugin.yaml"].map(|name| format!("~/.hermes/plugins/hermes-guards/{name}"));
    let owner = Owner::new();
    owner.command("hermes-guards", &["setup"]);
    let current = owner.read(&source);
    let earlier = format!("{current}# As an earlier build had it.\n");
    owner.write(&source, &earlier);
    assert_eq!(owner.run("promise", &["doctor"]).code, 1);
    owner.write(&manifest, owner.read(&manifest).replace(&sha256::of(&current), &sha256::of(&earlier)));
    assert!(owner.command("promise", &["doctor"]).contains("an earlier release's"));
}
