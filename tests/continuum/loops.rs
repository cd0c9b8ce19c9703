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
