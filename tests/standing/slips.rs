//! With `forgive_slips` and `manage_cards`: what no longer cripples a profile, and what still holds.

use super::*;

fn earn(owner: &Owner, name: &str, passes: u32) {
    for number in 0..passes {
        write_file(owner, name, &format!("done {number}"));
        assert_eq!(prove(owner, "file", name, "done"), "pass");
    }
}

#[test]
fn a_near_miss_is_explained_and_only_the_bare_default_demotes_for_it() {
    let owner = starter_worker(json!({}));
    write_file(&owner, "week.md", "# Weekly Report\n**Total:** 4.5 kg,\nsold");
    for (expect, why) in [("Weekly report", "capitals"), ("kg, sold", "line breaks"), ("Total: 4.5", "markup")] {
        let report = proof(&owner, "file", "week.md", expect);
        assert!(report["explanation"].as_str().unwrap().contains(why), "{report}");
        assert_eq!((&report["result"], &report["receipt"]), (&json!("fail"), &json!(false)));
    }
    assert_eq!(record(&owner), "L2 0 0");
    assert_eq!(prove(&owner, "file", "week.md", "Total: 45"), "fail");
    assert_eq!(record(&owner), "L1 0 1");

    let bare = worker_with(json!({}));
    assert!(proof(&bare, "file", "report.md", "total orders")["explanation"].as_str().unwrap().contains("capitals"));
    assert_eq!(record(&bare), "L0 0 1");
}

#[test]
fn what_the_owner_gave_can_be_earned_back_and_no_more() {
    let owner = starter_worker(json!({"promote_after": 2}));
    prove(&owner, "file", "report.md", "999");
    earn(&owner, "a.md", 5);
    assert_eq!(record(&owner), "L2 3 1");
    set_level(&owner, "L1");
    earn(&owner, "b.md", 3);
    assert_eq!(record(&owner), "L1 3 1", "the owner's own lowering stands");
    set_level(&owner, "L3");
    prove(&owner, "file", "report.md", "999");
    earn(&owner, "c.md", 3);
    assert_eq!(record(&owner), "L2 3 2", "L3 is never earned");
}

#[test]
fn a_failure_outside_a_card_costs_nothing() {
    let owner = owner_with(starters(json!({})));
    owner.write("report.md", "412");
    assert_eq!(prove(&owner, "file", "report.md", "999"), "fail");
    assert_eq!(record(&owner), "L2 0 0");
}

#[test]
fn from_a_chat_the_owner_can_restore_the_starting_level_and_no_more() {
    let owner = starter_worker(json!({"owners": ["alice"]}));
    prove(&owner, "file", "report.md", "999");
    let set = |level, sender| owner.slash(GUARD, &format!("set default {level}"), Some(sender)).code;
    assert_eq!([set("L2", "mallory"), set("L3", "alice"), set("L2", "alice")], [1, 1, 0]);
    assert_eq!(record(&owner), "L2 0 1");
}

#[test]
fn a_command_may_report_on_stderr() {
    let owner = starter_worker(json!({"command_allowlist": ["sh check.sh"]}));
    owner.write("check.sh", "echo OK >&2");
    assert_eq!(prove(&owner, "command", "sh check.sh", "OK"), "pass");
}

#[test]
fn a_governor_manages_cards_where_it_could_make_them() {
    let governor = owner_with(starters(json!({})));
    let other = || json!({"task_id": "t_other"});
    for tool in ["kanban_comment", "kanban_link", "kanban_block", "kanban_unblock", "kanban_request_changes"] {
        assert_eq!(level_needed(&governor, tool, other()), "L2", "{tool}");
    }
    assert_eq!(governor.shell(GUARD, "hermes kanban assign t_other reviewer"), "pass");
    for command in ["archive t_other", "edit t_other --result Done", "gc", "complete t_other"] {
        assert_eq!(governor.shell(GUARD, &format!("hermes kanban {command}")), "approve", "{command}");
    }
    assert_eq!(governor.answer(GUARD, "kanban_complete", other()), "approve");

    let worker = starter_worker(json!({}));
    let answers = ["kanban_comment", "kanban_block", "kanban_complete"].map(|tool| worker.answer(GUARD, tool, other()));
    assert_eq!(answers, ["pass", "approve", "block"]);
}
