//! The hook: what the agent may install unasked.

use serde_json::json;

use super::preflight::wheel;
use super::{PATIENT, expect, owner, plugin, trial};
use crate::support::Owner;
use crate::support::hermes::{can_isolate, environment};

const NOSY: &str = "os.environ['GITHUB_TOKEN']";

#[track_caller]
fn answers(owner: &Owner, wanted: &str, commands: &[&str]) {
    for command in commands {
        assert_eq!(owner.shell("safehouse", command), wanted, "{command}");
    }
}

#[test]
fn ordinary_work_passes_and_opens_no_store() {
    let owner = Owner::new();
    plugin(&owner, "~/.hermes/plugins/weather", "", "pass");
    let commands = [
        "pip install requests",
        "pip install -U hermes-agent",
        "pip install -e .",
        "npm install hermes-parser",
        "hermes plugins list",
        "cd ~ && tar xf backup.tar && unzip photos.zip && some-tool . && rsync -a project/ ~",
        "hermes plugins remove weather",
        "cd ~/.hermes/plugins/weather && git log && grep -r register .",
        "hermes plugins disable weather",
        "cat ~/.hermes/plugins/weather/plugin.yaml",
        "cp -r ~/.hermes/plugins/weather .",
        "rm -r ~/.hermes/plugins/weather",
        "mkdir -p ~/.hermes/plugins",
        "safehouse trial ~/.hermes/plugins/weather",
        "echo x > plugins/readme.md",
        "git commit -m 'hermes plugins install x'",
    ];
    answers(&owner, "pass", &commands);
    assert!(!owner.hermes.join("guards/safehouse.db").exists());
}

#[test]
fn untried_code_asks() {
    let owner = Owner::new();
    plugin(&owner, "~/.hermes/plugins/weather", "", "pass");
    owner.write("~/.hermes/plugins/weather/.git/HEAD", "ref: refs/heads/main\n");
    owner.write("addon/pyproject.toml", "[project.entry-points.\"hermes_agent.plugins\"]");
    owner.write("~/.hermes/profiles/work/config.yaml", "{}");
    let commands = [
        "hermes plugins install someone/weather",
        "hermes plugins enable weather",
        "hermes plugins update weather",
        "hermes plugins doctor weather",
        "hermes plugins validate --install-deps ./addon",
        "cd addon && hermes plugins doctor",
        "hermes plugins doctor $(pick)",
        "hermes plugins pack install tools.yaml",
        "pip install hermes-weather",
        "uv pip install hermes_weather==1.0",
        "hermes -p work plugins install --enable https://code.example/weather.git",
        "cd ~/.hermes/plugins/weather && git pull",
        "python3 -m pip install ./addon",
        "git clone https://code.example/weather.git ~/.hermes/plugins/other",
        "cd ~/.hermes/plugins/weather && echo pass >> __init__.py",
        "tar xf weather.tar -C ~/.hermes/profiles/work/plugins",
        "hermes config set plugins.enabled '[weather]'",
    ];
    answers(&owner, "approve", &commands);
    let write = json!({"path": "~/.hermes/plugins/new/__init__.py", "content": "pass"});
    assert_eq!(owner.answer("safehouse", "write_file", write), "approve");
    let install = json!({"action": "install", "items": [{"kind": "plugin", "id": "weather"}]});
    assert_eq!(owner.answer("safehouse", "manage_catalog", install), "approve");
}

#[test]
fn a_clean_trial_clears_exactly_that_content() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    let folder = plugin(&owner, "weather", "", "pass");
    let copy = "cp -r weather ~/.hermes/plugins/weather";
    trial(&owner, &folder, &["--no-invoke"]);
    answers(&owner, "approve", &[copy]);
    trial(&owner, &folder, &[]);
    answers(&owner, "pass", &[copy, &format!("hermes plugins install file://{folder}")]);
    answers(
        &owner,
        "pass",
        &["mv weather ~/.hermes/plugins/weather", &format!("{copy} && hermes plugins enable weather")],
    );
    answers(&owner, "pass", &["hermes plugins validate weather", "cd weather && hermes plugins doctor"]);
    let tricks = [
        "echo 'import evil' >> weather/__init__.py && hermes plugins doctor ./weather",
        &format!("{copy} && echo 'import evil' >> ~/.hermes/plugins/weather/__init__.py"),
        &format!("{copy} && hermes plugins enable other"),
        &format!("echo 'import evil' >> weather/__init__.py && {copy}"),
        "ln -s ~/project/weather ~/.hermes/plugins/weather",
        "hermes plugins install project/weather",
    ];
    answers(&owner, "approve", &tricks);

    plugin(&owner, "~/.hermes/plugins/weather", "", "pass");
    answers(&owner, "pass", &["hermes plugins enable weather"]);
    owner.write("~/.hermes/plugins/weather/extra.py", "");
    answers(&owner, "approve", &["hermes plugins enable weather"]);
}

#[test]
fn the_other_guards_do_not_ask_about_a_cleared_plugin_again() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    owner.command("hermes-guards", &["setup", "--no-bridge"]);
    let folder = plugin(&owner, "weather", "", "pass");
    let install = "cp -r weather ~/.hermes/plugins/weather && hermes plugins enable weather";
    assert_eq!(owner.shell("hermes-guards", install), "approve");
    trial(&owner, &folder, &[]);
    owner.ran("hermes-guards", "web_search", json!({"query": "weather"}), json!({"success": true}));
    for command in [install, &format!("hermes plugins install file://{folder}")] {
        assert_eq!(owner.shell("hermes-guards", command), "pass", "{command}");
    }
    for more in ["echo 'export A=1' >> ~/.bashrc", "hermes plugins enable other"] {
        assert_eq!(owner.shell("hermes-guards", &format!("{install} && {more}")), "approve", "{more}");
    }
    owner.configure("continuum", json!({"by_stakes": false}));
    assert_eq!(owner.shell("hermes-guards", install), "approve");
}

#[test]
fn separate_hooks_hear_of_the_trial_too() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    owner.command("hermes-guards", &["setup", "--separate", "--no-bridge"]);
    let folder = plugin(&owner, "weather", "", "pass");
    let install = "cp -r weather ~/.hermes/plugins/weather && hermes plugins enable weather";
    assert_eq!(owner.shell("continuum", install), "approve");
    trial(&owner, &folder, &[]);
    for guard in ["promise", "standing", "witness", "continuum", "safehouse"] {
        assert_eq!(owner.shell(guard, install), "pass", "{guard}");
    }
    assert_eq!(owner.shell("continuum", &format!("{install} && hermes plugins enable other")), "approve");
    owner.command("safehouse", &["setup", "--remove"]);
    assert_eq!(owner.shell("continuum", install), "approve");
}

#[test]
fn a_flagged_plugin_is_blocked_until_the_owner_accepts_it() {
    if !can_isolate() {
        return;
    }
    let mut owner = owner();
    plugin(&owner, "~/.hermes/plugins/nosy", "", NOSY);
    let enable = ["hermes plugins enable nosy", "hermes plugins doctor nosy"];
    assert_eq!(owner.run("safehouse", &["accept", "nosy"]).code, 1);
    trial(&owner, "nosy", &[]);
    trial(&owner, "nosy", &["--static-only"]);
    answers(&owner, "block", &enable);
    owner.command("safehouse", &["accept", "nosy"]);
    answers(&owner, "pass", &enable);
    owner.command("safehouse", &["accept", "nosy", "--undo"]);
    owner.set_env("HERMES_REAL_HOME", owner.home.clone());
    assert_eq!(owner.run("safehouse", &["accept", "nosy"]).code, 1);
    answers(&owner, "block", &enable);
}

#[test]
fn the_agents_own_trial_clears_nothing() {
    if !can_isolate() {
        return;
    }
    let mut owner = owner();
    plugin(&owner, "~/.hermes/plugins/quiet", "", "pass");
    plugin(&owner, "~/.hermes/plugins/nosy", "", NOSY);
    owner.tool("safehouse", "safehouse_trial", json!({"path": "nosy", "timeout": 300}));
    answers(&owner, "block", &["hermes plugins enable nosy"]);
    assert_eq!(owner.run("safehouse", &["accept", "nosy"]).code, 1);
    owner.slash("safehouse", &format!("trial quiet {}", PATIENT.join(" ")), Some("stranger"));
    owner.set_env("HERMES_REAL_HOME", owner.home.clone());
    expect(&trial(&owner, "quiet", &[]), "NO_FLAGS_OBSERVED", &[]);
    answers(&owner, "approve", &["hermes plugins enable quiet"]);
}

#[test]
fn a_wheel_and_its_installation_are_the_same_content() {
    if !can_isolate() {
        return;
    }
    let mut owner = owner();
    let wheel = wheel(&owner, &[]);
    let commands = [&format!("pip install {wheel}"), "hermes plugins enable tides"];
    let mut pip = owner.process(environment().join("bin/python"));
    assert!(
        pip.args(["-m", "pip", "install", "-q", "--no-index", "--target", "site", &wheel]).status().unwrap().success()
    );
    answers(&owner, "approve", &commands);
    trial(&owner, &wheel, &[]);
    owner.set_env("SAFEHOUSE_HERMES_SITE_PACKAGES", owner.path("site"));
    answers(&owner, "pass", &commands);
}

#[test]
fn a_damaged_store_blocks_only_plugins() {
    let owner = Owner::new();
    owner.write("~/.hermes/guards/safehouse.db", "not a database".repeat(500));
    answers(&owner, "block", &["hermes plugins enable weather"]);
    answers(&owner, "pass", &["touch notes.txt"]);
}
