//! Levels and categories, for Hermes' tools.

use std::os::unix::fs::symlink;

use super::*;

fn write(path: &str) -> Value {
    json!({"path": path, "content": "x"})
}

fn batch(calls: Value) -> Value {
    json!({"calls": calls})
}

#[test]
fn each_tool_needs_the_level_of_its_category() {
    let owner = owner_with(json!({}));
    for (level, tool, args) in [
        ("L0", "read_file", json!({"path": "/etc/hostname"})),
        ("L0", "web_search", json!({"query": "rust"})),
        ("L0", "tool_search", json!({"query": "mail"})),
        ("L0", "tool_describe", json!({"name": "mail"})),
        ("L0", "process", json!({"action": "poll", "session_id": "p1"})),
        ("L0", "standing_proof", json!({})),
        ("L0", "continuum_recall", json!({})),
        ("L1", "write_file", write("drafts/a.md")),
        ("L1", "patch", json!({"path": "a.md", "old_string": "a", "new_string": "b"})),
        ("L1", "memory", json!({"action": "add", "target": "memory", "content": "x"})),
        ("L1", "todo_list", json!({"todos": []})),
        ("L1", "skill_manage", json!({"action": "create", "name": "tidy", "content": "x"})),
        ("L2", "terminal", json!({"command": "pwd"})),
        ("L2", "execute_code", json!({"code": "print(1)"})),
        ("L2", "send_message", json!({"target": "irc:bob", "message": "hi"})),
        ("L2", "delegate_task", json!({"goal": "help"})),
        ("L2", "kanban_create", json!({"title": "next", "assignee": "default"})),
        ("L2", "browser_click", json!({"ref": "e1"})),
        ("L2", "image_generate", json!({"prompt": "a cat"})),
        ("L2", "mcp__weather__forecast", json!({})),
        ("L3", "write_file", write("../elsewhere.md")),
        ("L3", "write_file", json!({"content": "no path"})),
        ("L3", "skill_manage", json!({"action": "delete", "name": "tidy"})),
        ("L2", "mcp__mail__list_trash", json!({})),
        ("L3", "mcp__mail__delete_list", json!({})),
        ("L3", "mcp__shop__checkout", json!({})),
        ("L3", "mcp__forge__delete_repository", json!({"name": "shop"})),
    ] {
        assert_eq!(level_needed(&owner, tool, args.clone()), level, "{tool} {args}");
    }
}

#[test]
fn the_ask_names_the_profile_its_level_and_the_action() {
    let owner = owner_with(json!({}));
    let directive = owner.hook(GUARD, &owner.before("write_file", write("~/notes/a.md")));
    let expected = "Standing: default is at L1. This action needs the owner’s approval. Other Hermes safety gates \
                    still apply. This call would create `~/notes/a.md`.";
    assert!(directive["message"].as_str().unwrap().starts_with(expected), "{directive}");
}

#[test]
fn a_lasting_grant_covers_one_folder() {
    let owner = owner_with(json!({}));
    assert_eq!(owner.answer(GUARD, "write_file", write("~/notes/monday.md")), "approve");
    owner.command(GUARD, &["allow", "Q1", "--job"]);
    assert_eq!(owner.answer(GUARD, "write_file", write("~/notes/tuesday.md")), "pass");
    assert_eq!(owner.answer(GUARD, "write_file", write("~/other/tuesday.md")), "approve");
}

#[test]
fn the_cached_level_follows_every_change_and_may_be_damaged() {
    let owner = owner_with(json!({}));
    let cache = "~/.hermes/guards/standing.cache";
    let cached = |level: &str| {
        owner.command(GUARD, &["set", "default", level, "to", "try", "it"]);
        let answer = owner.shell(GUARD, "pwd");
        // Files that have only just changed are not cached.
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(owner.shell(GUARD, "pwd"), answer);
        assert!(owner.read(cache).contains(level));
        answer
    };
    assert_eq!([cached("L2"), cached("L1"), cached("L2")], ["pass", "approve", "pass"]);
    assert_eq!(cached("L1"), "approve");
    owner.write(cache, "{");
    assert_eq!(owner.shell(GUARD, "pwd"), "approve");
}

#[test]
fn cron_actions_are_told_apart_whatever_their_case() {
    let only = |category| owner_with(json!({"levels": {"L1": [category]}}));
    let owners = ["read", "spin", "scrub", "unknown"].map(|category| (category, only(category)));
    for (category, actions) in [
        ("read", "list,get,show, STATUS "),
        ("spin", "create,add,update,edit,resume,enable,run,Trigger,pause,stop,disable"),
        ("scrub", "remove,delete,clear,cancel"),
        ("unknown", "explode,"),
    ] {
        for (action, tool) in actions.split(',').zip(["cronjob", "cronjob_manage"].into_iter().cycle()) {
            let passes = |owner: &Owner| owner.answer(GUARD, tool, json!({"action": action})) == "pass";
            let allowed_by: Vec<_> = owners.iter().filter(|(_, owner)| passes(owner)).map(|(name, _)| *name).collect();
            assert_eq!(allowed_by, [category], "{tool} {action:?}");
        }
    }
}

#[test]
fn a_write_must_stay_in_the_workspace_through_links() {
    let owner = owner_with(json!({}));
    let outside = owner.write("~/project-two/kept.md", "x");
    symlink(outside.parent().unwrap(), owner.path("folder")).unwrap();
    symlink(&outside, owner.path("file")).unwrap();
    symlink(owner.path("~/not-yet"), owner.path("dangling")).unwrap();
    for path in ["folder/new.md", "file", "dangling", "folder/../new.md", "~/project-two/kept.md", "/tmp/a.md"] {
        assert_eq!(owner.answer(GUARD, "write_file", write(path)), "approve", "{path}");
    }
    symlink(&owner.cwd, owner.path("~/alias")).unwrap();
    configure(&owner, json!({"workspace": "~/alias"}));
    assert_eq!(owner.answer(GUARD, "write_file", write("new.md")), "pass");
}

#[test]
fn relative_paths_start_in_the_session_and_not_the_gateway() {
    let mut owner = owner_with(json!({}));
    owner.set_env("TERMINAL_CWD", owner.home.clone());
    assert_eq!(owner.answer(GUARD, "write_file", write("a.md")), "approve");
    assert_eq!(owner.answer(GUARD, "write_file", write("project/a.md")), "pass");
}

#[test]
fn a_session_that_starts_at_home_may_tidy_only_in_work_trees() {
    let mut owner = owner_with(json!({"workspace": "session", "workspace_scrub": true, "default_level": "L2"}));
    owner.set_env("TERMINAL_CWD", owner.home.clone());
    for file in ["~/app/.git/HEAD", "~/app/build/a.o", "~/Documents/a.txt", "~/.keys/.git/HEAD", "~/.keys/a"] {
        owner.write(file, "");
    }
    assert_eq!(owner.shell(GUARD, "rm -r ~/app/build && docker compose down"), "pass");
    for command in ["rm -r ~/app", "rm -r ~/app/.git", "rm ~/Documents/a.txt", "rm ~/.keys/a", "docker rm -f db"] {
        assert_eq!(owner.shell(GUARD, command), "approve", "{command}");
    }
}

#[test]
fn only_a_scratch_database_may_lose_its_tables() {
    let settings =
        json!({"workspace": "session", "workspace_scrub": true, "workspace_temp": true, "default_level": "L2"});
    let owner = owner_with(settings);
    for (command, expected) in [
        ("sqlite3 :memory: 'drop table t'", "pass"),
        ("sqlite3 /tmp/try.db 'delete from users'", "pass"),
        ("sqlite3 shop.db 'drop table t' > /tmp/out.txt", "approve"),
        ("docker rm -f db :memory:", "approve"),
    ] {
        assert_eq!(owner.shell(GUARD, command), expected, "{command}");
    }
}

#[test]
fn the_workspace_can_be_none_or_the_sessions_own() {
    let mut owner = owner_with(json!({"workspace": ""}));
    assert_eq!(owner.answer(GUARD, "write_file", write("a.md")), "approve");
    configure(&owner, json!({"workspace": "session", "workspace_temp": true}));
    assert_eq!(owner.answer(GUARD, "write_file", write("a.md")), "pass");
    assert_eq!(owner.answer(GUARD, "write_file", write("/tmp/scratch.py")), "pass");
    owner.set_env("HERMES_KANBAN_WORKSPACE", owner.path("~/card"));
    assert_eq!(owner.answer(GUARD, "write_file", write("a.md")), "approve");
    assert_eq!(owner.answer(GUARD, "write_file", write("~/card/a.md")), "pass");
}

#[test]
fn a_bulk_patch_asks_unless_the_workspace_may_be_tidied() {
    let patch =
        |headers: &str| json!({"mode": "patch", "path": "a.md", "patch": format!("*** Begin Patch\n{headers}\n")});
    let owner = owner_with(json!({}));
    assert_eq!(level_needed(&owner, "patch", patch("*** Update File: a.md")), "L3");
    configure(&owner, json!({"workspace_scrub": true}));
    for (level, headers) in [
        ("L1", "*** Update File: a.md\n*** Delete File: b.md\n*** Move File: c.md -> d.md"),
        ("L3", "*** Update File: a.md\n*** Add File: ../b.md"),
        ("L3", "*** Move File: c.md -> ../c.md"),
    ] {
        assert_eq!(level_needed(&owner, "patch", patch(headers)), level, "{headers}");
    }
}

#[test]
fn the_owner_can_redraw_a_level_but_not_the_last() {
    let owner = owner_with(json!({"levels": {"L1": ["read", "write"], "L3": ["read"]}}));
    assert_eq!(level_needed(&owner, "write_file", write("../a.md")), "L1");
    assert_eq!(level_needed(&owner, "write_file", write("a.md")), "L2");
    assert_eq!(level_needed(&owner, "mcp__shop__checkout", json!({})), "L3");
}

#[test]
fn the_strictest_call_of_a_batch_decides() {
    let owner = worker_with(json!({}));
    let read = json!({"name": "read_file", "arguments": {"path": "a"}});
    let send = json!({"name": "send_message", "arguments": {"target": "irc:bob"}});
    let done = json!({"name": "kanban_complete", "arguments": {"summary": "Written."}});
    let nested = |inner: &Value| json!({"name": "tool_call", "arguments": batch(json!([inner]))});
    let answer = |calls| owner.answer(GUARD, "tool_call", batch(calls));
    assert_eq!(answer(json!([read, nested(&read)])), "pass");
    assert_eq!(answer(json!([read, nested(&nested(&send))])), "approve");
    assert_eq!(answer(json!([send, nested(&done)])), "block");
    prove_report(&owner);
    assert_eq!(answer(json!([read, nested(&done)])), "pass");
    for malformed in [json!([]), json!([read, 7]), json!([{"name": "read_file", "arguments": 7}])] {
        assert_eq!(answer(malformed), "approve");
    }
    assert_eq!(answer(json!([done, 7])), "block");
}

#[test]
fn a_worker_can_always_report_on_its_own_card() {
    let (worker, chat) = (worker_with(json!({"default_level": "L0"})), owner_with(json!({})));
    for tool in ["kanban_block", "kanban_comment", "kanban_request_review", "kanban_heartbeat"] {
        assert_eq!(worker.answer(GUARD, tool, json!({})), "pass");
        assert_eq!(worker.answer(GUARD, tool, json!({"task_id": CARD})), "pass");
        assert_eq!(worker.answer(GUARD, tool, json!({"task_id": "t_other"})), "approve");
        assert_eq!(chat.answer(GUARD, tool, json!({})), "approve");
    }
    assert_eq!(record(&worker), "L0 0 0");
}

#[test]
fn a_subagent_acts_at_its_parents_level_in_its_parents_workspace() {
    let mut owner = owner_with(json!({"workspace": "session"}));
    owner.say(GUARD, "Delegate this.");
    let child = json!({"child_session_id": "child", "child_subagent_id": "sa-0"});
    owner.hook(GUARD, &owner.event("subagent_start", None, Value::Null, child));
    owner.session = "child".into();
    assert_eq!(level_needed(&owner, "write_file", write("a.md")), "L1");
    assert_eq!(level_needed(&owner, "send_message", json!({"target": "irc:bob"})), "L2");
}

#[test]
fn a_shared_ledger_is_out_of_the_agents_reach_at_every_level() {
    let owner = owner_with(json!({"db_path": "~/project/trust.db"}));
    set_level(&owner, "L3");
    for path in ["trust.db", "trust.db-wal", "backups/trust.db"] {
        assert!(refusal(&owner, "write_file", write(path)).unwrap().contains("ledger"), "{path}");
    }
    assert_eq!(owner.answer(GUARD, "write_file", write("trust.md")), "pass");
}
