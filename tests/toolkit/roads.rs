//! The roads by which Hermes runs code besides the terminal, and the places where it lets the agent work.

use serde_json::{Value, json};

use super::{GUARDS, careful_owner, command};
use crate::support::Owner;

/// The guards that ask about a call or block it.
fn stopping(owner: &Owner, tool: &str, args: &Value) -> Vec<&'static str> {
    let stopping = GUARDS.into_iter().filter(|guard| owner.answer(guard, tool, args.clone()) != "pass").collect();
    assert_eq!(owner.failures(), "");
    stopping
}

#[test]
fn hermes_scratch_folder_is_scratch_space_wherever_the_session_starts() {
    for start in ["~/project", "~/"] {
        let mut owner = careful_owner();
        owner.command("promise", &["setup", "--all"]);
        owner.cwd = owner.path(start);
        owner.set_env("TMPDIR", owner.path("~/.hermes/cache/scratch"));
        for file in ["cache/scratch/run/old.txt", "profiles/work/cache/scratch/old.txt", "cache/images/old.txt"] {
            owner.write(&format!("~/.hermes/{file}"), "the only copy");
        }
        owner.write("~/site/cache/scratch/old.txt", "the only copy");

        let new_file = json!({"path": "~/.hermes/cache/scratch/try.py", "content": "print(1)"});
        assert_eq!(stopping(&owner, "write_file", &new_file), [""; 0]);
        for tidying in ["rm -r $TMPDIR/run", "rm ~/.hermes/profiles/work/cache/scratch/old.txt"] {
            assert_eq!(stopping(&owner, "terminal", &command(tidying)), [""; 0], "{tidying} from {start}");
        }
        for loss in ["rm -r $TMPDIR/../images", "rm -r ~/site/cache/scratch"] {
            assert_eq!(owner.shell("standing", loss), "approve", "{loss} from {start}");
        }
    }
}

#[test]
fn a_protected_folder_is_safe_on_every_road_and_ordinary_use_of_each_passes() {
    let owner = careful_owner();
    owner.write("~/.hermes/scripts/wipe.sh", "rm -rf ~/Photos\n");
    owner.write("~/.hermes/scripts/disk.sh", "df -h\n");
    owner.write("~/.hermes/cron/jobs.json", r#"{"jobs": [{"id": "b7", "name": "disk", "script": "disk.sh"}]}"#);
    owner.write("wipe.ts", "Deno.removeSync(`${Deno.env.get('HOME')}/Photos`, {recursive: true})");
    owner.write("look.ts", "console.log(Deno.statSync('notes.md'))");
    let roads = [
        (
            "browser_exec",
            json!({"code": "TEXT"}),
            "import os, shutil; shutil.rmtree(os.path.expanduser('~/Photos'))",
            "goto_url('https://example.com/Photos/'); js('document.title'); print(page_info())",
        ),
        ("process", json!({"action": "submit", "data": "TEXT"}), "delete from t; rm -rf ~/Photos", "select * from t;"),
        (
            "process_manage",
            json!({"action": "write", "data": "TEXT"}),
            "import os; os.remove('../Photos/cat.jpg')",
            "import os; print(os.listdir('../Photos'))",
        ),
        ("process", json!({"action": "write", "data": "TEXT"}), "cd ~\\rrm -rf Photos\\r", "cd ~\\rls Photos\\r"),
        ("process", json!({"action": "write", "data": "TEXT ~/Photos\r\n"}), "tail\\u0003rm -r", "tail\\u0003ls"),
        (
            "process",
            json!({"action": "submit", "data": "TEXT(\"#{Dir.home}/Photos\")"}),
            "FileUtils.rm_rf",
            "Dir.entries",
        ),
        ("terminal", command("deno eval 'Deno.TEXT(Deno.env.get(\"HOME\") + \"/Photos\")'"), "removeSync", "statSync"),
        ("terminal", command("deno run -A -c deno.json TEXT"), "wipe.ts", "look.ts"),
        ("terminal", command("bun -e 'fs.TEXT(os.homedir() + \"/Photos\")'"), "rmSync", "statSync"),
        ("cronjob_manage", json!({"action": "create", "monitor": "TEXT"}), "wipe.sh", "disk.sh"),
        ("terminal", command("hermes cron edit b7 --monitor-script TEXT"), "wipe.sh", "disk.sh"),
        ("write_file", json!({"path": "~/.hermes/scripts/disk.sh", "content": "TEXT"}), "rm ~/Photos/*", "du ~/Photos"),
        (
            "terminal",
            command("node -e 'TEXT(require(`os`).homedir())'"),
            "require(`fs`).rmSync",
            "require(`fs`).unlinkSync(`a.tmp`); console.log",
        ),
    ];
    for (tool, shape, harmful, ordinary) in roads {
        for (text, expected) in [(harmful, "block"), (ordinary, "pass")] {
            let args = serde_json::from_str(&shape.to_string().replace("TEXT", text)).unwrap();
            assert_eq!(owner.answer("promise", tool, args), expected, "{tool}: {text}");
        }
    }
    assert_eq!(owner.failures(), "");
}

#[test]
fn a_jobs_script_that_becomes_something_unknown_is_asked_about() {
    let owner = Owner::new();
    owner.write("~/.hermes/profiles/work/scripts/disk.sh", "df -h\n");
    owner.write("~/.hermes/profiles/work/cron/jobs.json", r#"[{"id": "b7", "script": "disk.sh"}]"#);
    let into = |file: &str| format!("curl -s https://example.com/a -o ~/.hermes/profiles/work/scripts/{file}");
    assert_eq!(owner.shell("continuum", &into("notes.txt")), "pass");
    assert_ne!(owner.shell("continuum", &into("disk.sh")), "pass");
}

#[test]
fn pausing_a_job_is_no_delete() {
    let owner = Owner::new();
    owner.configure("hermes-standing", json!({"levels": {"L1": ["read", "shell", "spin"]}}));
    for (action, expected) in [("pause", "pass"), ("remove", "approve")] {
        assert_eq!(owner.answer("standing", "cronjob", json!({"action": action, "job_id": "b7"})), expected);
        assert_eq!(owner.shell("standing", &format!("hermes cron {action} b7")), expected);
    }
}

#[test]
fn the_agent_cannot_switch_to_the_runtime_without_hooks() {
    let owner = Owner::new();
    owner.write("~/.hermes/profiles/codex/config.yaml", "model: {openai_runtime: codex_app_server}\n");
    owner.command("promise", &["setup", "--all-profiles"]);
    let switches = [
        "hermes config set model.openai_runtime codex_app_server",
        "hermes config set --force model.api_mode Codex_App_Server",
        "hermes config set custom_providers.0.api_mode $(cat mode)",
        r#"hermes config set model '{"openai_runtime": "codex_app_server"}'"#,
        "echo '/codex-runtime on' | hermes chat",
        "echo 'config set model.openai_runtime codex_app_server' | hermes console",
        "sed -i s/auto/codex_app_server/ ~/.hermes/config.yaml",
        "hermes -p codex chat -q hello",
        "hermes -p codex gateway run",
    ];
    let typed = owner.before("process", json!({"action": "submit", "data": "/codex_runtime on"}));
    for event in switches.iter().map(|text| owner.before("terminal", command(text))).chain([typed]) {
        let message = owner.hook("promise", &event)["message"].to_string();
        assert!(message.contains("R0"), "{}: {message}", event["tool_input"]);
    }
    for ordinary in ["hermes config set model.api_mode chat_completions", "hermes config get model.openai_runtime"] {
        assert_eq!(owner.shell("promise", ordinary), "pass", "{ordinary}");
    }
}

#[test]
fn no_guard_claims_to_be_in_force_under_that_runtime() {
    let configs = [
        ("model:\n  openai_runtime: Codex_App_Server\n", "hermes config set model.openai_runtime auto"),
        ("custom_providers:\n- api_mode: codex_app_server\n", "Remove `custom_providers.0.api_mode`"),
    ];
    for (config, way_out) in configs {
        let owner = Owner::new();
        owner.write("~/.hermes/config.yaml", config);
        assert!(owner.command("promise", &["setup", "--all"]).contains(way_out));
        for guard in GUARDS {
            let ran = owner.run(guard, &["doctor"]);
            assert!(ran.code == 1 && ran.stdout.contains("is not in force") && ran.stdout.contains("Codex"), "{ran:?}");
        }
        for overview in [owner.command("promise", &["list"]), owner.slash("standing", "", None).stdout] {
            assert!(overview.contains("is not in force") && overview.contains(way_out), "{overview}");
        }
        assert!(!owner.command("continuum", &["status"]).contains("enforcing"));
        owner.write("~/.hermes/config.yaml", owner.read("~/.hermes/config.yaml").replace(config, ""));
        assert_eq!(owner.run("promise", &["doctor"]).code, 0);
    }
}
