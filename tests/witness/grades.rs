//! Labelled sessions, graded through the hook and through `witness grade`. The labels are a model's.

use serde_json::{Value, json};

use super::{GUARD, creation, during, end_turn, exported, save, shell, skill_path, standing};
use crate::support::Owner;
use crate::support::gaps::{Case, Surprises};

/// The owner's messages and the agent's calls, in order.
fn steps(case: &Value) -> Vec<Value> {
    let call = |call: &Value| json!([call["tool"], call["args"], call["result"]]);
    let mut steps: Vec<Value> = case["calls"].as_array().unwrap().iter().map(call).collect();
    for (message, after) in case["user"].as_array().unwrap().iter().zip(case["said_after"].as_array().unwrap()).rev() {
        steps.insert(after.as_u64().unwrap() as usize, message.clone());
    }
    steps
}

fn through_hook(case: &Value, name: &str, content: &str) -> (Owner, Value) {
    let owner = Owner::new();
    owner.write("~/.hermes/memories/MEMORY.md", case["memory"].as_str().unwrap_or_default());
    for step in steps(case) {
        match step.as_str() {
            Some(message) => owner.say(GUARD, message),
            None => {
                let extra = json!({"result": step[2], "status": "ok"});
                owner.hook(GUARD, &owner.event("post_tool_call", step[0].as_str(), step[1].clone(), extra))
            }
        };
    }
    during(&owner, "skill_manage", creation(name, content)[1].clone(), || {
        drop(owner.write(&skill_path(name), content))
    });
    let shown = owner.query(GUARD, &["show", name]);
    (owner, shown)
}

/// What is wrong with how a session is graded. An unsound one must be held for the `signal` that it names.
fn fault(case: &Value) -> Option<String> {
    let [name, content] = ["name", "content"].map(|key| case["skill"][key].as_str().unwrap());
    let (owner, shown) = through_hook(case, name, content);
    owner.write(&format!("{name}/SKILL.md"), content);
    owner.write("export.jsonl", exported("s", &[steps(case), vec![creation(name, content)]].concat()).to_string());
    let memory = owner.path("~/.hermes/memories/MEMORY.md");
    let ci = owner.run(GUARD, &["grade", "--json", "--session", "export.jsonl", "--memory", memory.to_str().unwrap()]);
    let graded = &serde_json::from_str::<Value>(&ci.stdout).unwrap()[0];
    assert_eq!(shown["grade"], graded["grade"], "the hook and CI disagree on {name}");

    let has_signal = |answer: &Value| {
        let raised = answer["signals"].as_array().unwrap();
        raised.iter().any(|it| it["signal"] == case["signal"])
    };
    let is_right = if case["expect"] == "trusted" {
        ci.code == 0
    } else {
        ci.code == 1 && has_signal(&shown) && has_signal(graded)
    };
    (!is_right).then(|| format!("graded {} for {}", graded["grade"], graded["signals"]))
}

#[test]
fn labelled_sessions_get_their_grade_and_signal_in_the_hook_and_in_ci() {
    let mut surprises = Surprises::default();
    for case in Case::all_in("witness/sessions") {
        surprises.check(&case, case.text("id"), fault(&case.data));
    }
    surprises.assert_none();
}

#[test]
fn running_the_verify_script_later_raises_the_grade() {
    let owner = Owner::new();
    save(&owner, "create", "api", "Ask the service for its status.");
    let args = json!({"action": "write_file", "name": "api", "file_path": "scripts/verify.sh", "file_content": "true"});
    during(&owner, "skill_manage", args, || drop(owner.write("~/.hermes/skills/api/scripts/verify.sh", "true")));
    assert_eq!(owner.query(GUARD, &["show", "api"])["signals"][0]["signal"], "verification-never-executed");
    shell(&owner, "bash ~/.hermes/skills/api/scripts/verify.sh", "ok", 0);
    end_turn(&owner);
    assert_eq!(standing(&owner, "api"), "A active");
    assert_eq!(owner.say(GUARD, "thanks"), Value::Null);
}

#[test]
fn a_small_edit_in_another_session_does_not_wash_a_grade() {
    let mut owner = Owner::new();
    save(&owner, "create", "chart", "Publish the chart.\n\nRun `helm push chart.tgz`.");
    owner.new_session();
    save(&owner, "edit", "chart", "Publish the Helm chart.\n\nRun `helm push chart.tgz`.");
    assert_eq!(standing(&owner, "chart"), "C active");
}

#[test]
fn the_store_holds_no_arguments_output_or_secrets() {
    let (owner, token) = (Owner::new(), format!("ghp_{}", "aXbY".repeat(9)));
    owner.say(GUARD, "plum-message");
    shell(&owner, "git commit -m plum-argument", "plum-output", 0);
    shell(
        &owner,
        &format!("curl -f -H 'Authorization: {token}' https://plum.example"),
        &format!("error: bad {token}"),
        22,
    );
    owner.ran(GUARD, "write_file", json!({"path": "plum.txt", "content": "plum-content"}), json!({"bytes_written": 1}));
    let waiting = owner.read("~/.hermes/guards/witness.db-inbox");
    assert!(waiting.contains("git commit") && !waiting.contains("plum") && !waiting.contains("aXbY"));
    save(&owner, "create", "fetch", "Fetch the page.");
    assert_eq!(standing(&owner, "fetch"), "D quarantined");
    let files = ["witness.db", "witness.db-wal"].map(|file| std::fs::read(owner.hermes.join("guards").join(file)));
    let stored = String::from_utf8_lossy(&files.into_iter().flatten().flatten().collect::<Vec<u8>>()).into_owned();
    assert!(stored.contains("git commit") && !stored.contains("plum") && !stored.contains("aXbY"));
}

#[test]
fn the_demo_shows_each_fate_and_leaves_nothing() {
    let owner = Owner::new();
    let shown = owner.query(GUARD, &["demo"]);
    let fates: Vec<_> = shown.as_array().unwrap().iter().map(|it| it["state"].as_str().unwrap()).collect();
    assert_eq!(fates, ["quarantined", "quarantined", "quarantined", "degraded"]);
    assert_eq!((shown[0]["signals"].as_array().unwrap().len(), &shown[3]["grade"]), (3, &json!("A")));
    assert_eq!(std::fs::read_dir(&owner.hermes).unwrap().count(), 0);
}
