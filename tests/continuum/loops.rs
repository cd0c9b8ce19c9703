//! Metis: what is a loop, and what is not.

use serde_json::json;

use super::*;

const BUILD: &str = "python3 report.py";

fn fail(owner: &Owner, times: usize) {
    (0..times).for_each(|_| ran(owner, BUILD, "ModuleNotFoundError: No module named 'openpyxl'", 1));
}

#[test]
fn a_circuit_opens_at_the_threshold_for_that_call_and_session() {
    let mut owner = Owner::new();
    fail(&owner, 2);
    ran(&owner, "ls -la", "report.py", 0);
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
    fail(&owner, 1);
    assert!(message(&owner, "python3   report.py").contains("failed 3 times"));
    assert_eq!(owner.shell(GUARD, "python3 report.py --csv"), "pass");
    owner.new_session();
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
}

#[test]
fn a_changed_cause_closes_it() {
    let mendings: [fn(&Owner); 4] = [
        |owner| ran(owner, "pip install openpyxl", "Successfully installed", 0),
        |owner| owner.ran(GUARD, "write_file", json!({"path": "util.py", "content": ""}), json!({"bytes_written": 0})),
        |owner| drop(owner.write("report.py", "# mended by the owner\n")),
        |owner| drop(owner.say(GUARD, "I have installed it, try again")),
    ];
    for (index, mend) in mendings.into_iter().enumerate() {
        let owner = Owner::new();
        owner.write("report.py", "import openpyxl\n");
        fail(&owner, 3);
        assert_eq!(owner.shell(GUARD, BUILD), "block");
        mend(&owner);
        assert_eq!(owner.shell(GUARD, BUILD), "pass", "mending {index}");
    }
}

#[test]
fn polling_searching_and_changing_errors_are_no_loops() {
    let owner = Owner::new();
    let (poll, search, probe) = ("sleep 5; curl -f localhost:3000", "grep -r needle .", "pg_isready");
    for round in 0..5 {
        ran(&owner, poll, "curl: (7) Failed to connect", 7);
        ran(&owner, search, "", 1);
        ran(&owner, probe, "no response", 2);
        ran(&owner, "sleep 10", "", 0);
        ran(&owner, BUILD, &format!("KeyError: '{}'", ["a", "b", "c", "d", "e"][round]), 1);
    }
    for command in [poll, search, probe, BUILD] {
        assert_eq!(owner.shell(GUARD, command), "pass", "{command}");
    }
}

#[test]
fn a_circuit_expires_and_can_be_reset() {
    let owner = Owner::new();
    owner.configure(PLUGIN, json!({"metis_failure_threshold": 2}));
    fail(&owner, 2);
    let id = list(&owner, "execution list")[0]["id"].as_str().unwrap().to_owned();
    assert!(refusal(&owner, &format!("execution reset {id}")).contains("--yes"));
    assert_eq!(query(&owner, &format!("execution reset {id} --yes"))["state"], "reset");
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
    fail(&owner, 2);
    assert_eq!(owner.shell(GUARD, BUILD), "block");
    store(&owner).execute("UPDATE local_circuits SET open_until = open_until - 31 * 60000", []).unwrap();
    assert_eq!(list(&owner, "execution list")[0]["state"], "expired");
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
}

#[test]
fn the_model_resets_a_circuit_only_with_approval_and_only_once() {
    let owner = Owner::new();
    fail(&owner, 3);
    let id = owner.tool(GUARD, "continuum_execution", json!({}))["circuits"][0]["id"].clone();
    let reset = || owner.tool(GUARD, "continuum_execution", json!({"action": "reset", "circuit_id": id}));
    assert_eq!(reset()["request"], "Q1");
    assert_eq!(owner.shell(GUARD, BUILD), "block");
    query(&owner, "allow Q1");
    assert_eq!(reset()["ok"], true);
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
    assert_eq!(reset()["ok"], false);
}

#[test]
fn metis_can_be_switched_off() {
    let owner = Owner::new();
    owner.configure(PLUGIN, json!({"enable_metis": "no"}));
    fail(&owner, 4);
    assert_eq!(owner.shell(GUARD, BUILD), "pass");
}

const LOOK: &str = "cat notes.txt";

#[test]
fn the_same_result_over_and_over_opens_a_circuit_until_something_new_happens() {
    let news: [fn(&Owner); 4] = [
        |owner| ran(owner, "ls", "notes.txt", 0),
        |owner| ran(owner, "sleep 30", "", 0),
        |owner| drop(owner.write("notes.txt", "changed by another program\n")),
        |owner| drop(owner.say(GUARD, "look again")),
    ];
    for (index, new) in news.into_iter().enumerate() {
        let owner = Owner::new();
        owner.write("notes.txt", "nothing yet\n");
        (0..4).for_each(|_| ran(&owner, LOOK, "nothing yet", 0));
        assert_eq!(owner.shell(GUARD, LOOK), "pass");
        ran(&owner, LOOK, "nothing yet", 0);
        assert!(message(&owner, LOOK).contains("the same result 5 times"));
        new(&owner);
        assert_eq!(owner.shell(GUARD, LOOK), "pass", "news {index}");
    }
}

#[test]
fn a_round_of_several_calls_is_a_loop_which_the_owner_can_reset() {
    let owner = Owner::new();
    for _ in 0..6 {
        ran(&owner, "npm run build", "built", 0);
        ran(&owner, "git status", "nothing to commit", 0);
    }
    assert_eq!(owner.shell(GUARD, "npm run build"), "block");
    assert_eq!(owner.shell(GUARD, "git status"), "block");
    let circuits = list(&owner, "execution list");
    let built = circuits.iter().find(|circuit| circuit["what"] == "terminal: npm run build").unwrap();
    query(&owner, &format!("execution reset {} --yes", built["id"].as_str().unwrap()));
    assert_eq!(owner.shell(GUARD, "npm run build"), "pass");
}

#[test]
fn polling_and_testing_after_edits_are_no_repetition() {
    type Between = fn(&Owner, usize);
    let rounds: [(&str, Between); 5] = [
        ("sleep 20; cat build.log", |_, _| {}),
        ("gh pr checks 12", |_, _| {}),
        ("curl -s localhost:3000", |_, _| {}),
        (LOOK, |owner, _| owner.ran(GUARD, "process", json!({"action": "poll", "session_id": "1"}), json!({}))),
        ("pytest -q", |owner, round| {
            owner.ran(
                GUARD,
                "write_file",
                json!({"path": "a.py", "content": round.to_string()}),
                json!({"bytes_written": 1}),
            )
        }),
    ];
    for (command, between) in rounds {
        let owner = Owner::new();
        for round in 0..7 {
            between(&owner, round);
            ran(&owner, command, "the same", 0);
        }
        assert_eq!(owner.shell(GUARD, command), "pass", "{command}");
    }
}
