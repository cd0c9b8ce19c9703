//! Moirai.

use serde_json::{Value, json};

use super::*;

fn preview(owner: &Owner, tool: &str, args: Value) -> Value {
    owner.query(GUARD, &["preview", "run", tool, "--args-json", &args.to_string()])
}

#[test]
fn each_kind_of_action_has_its_level() {
    let owner = Owner::new();
    let shell = |command: &str| ("terminal", json!({"command": command}));
    for (level, (tool, args)) in [
        ("VERIFIED", ("write_file", json!({"path": "notes.md"}))),
        ("VERIFIED", shell("mkdir a && touch a/b")),
        ("PARTIAL", shell("psql -c 'DELETE FROM orders WHERE id > 3'")),
        ("PARTIAL", shell("git push origin main")),
        ("PARTIAL", ("database_query", json!({"query": "UPDATE orders SET paid = 1"}))),
        ("PARTIAL", ("http_request", json!({"method": "POST", "url": "https://api.example/x"}))),
        ("PARTIAL", ("send_message", json!({"target": "slack:#team", "message": "hi"}))),
        ("UNSUPPORTED", shell("frobnicate --all")),
        ("UNSUPPORTED", ("mystery_tool", json!({}))),
    ] {
        assert_eq!(preview(&owner, tool, args.clone())["level"], level, "{tool} {args}");
    }
    assert_eq!(std::fs::read_dir(&owner.cwd).unwrap().count(), 0, "nothing ran");
}

#[test]
fn it_counts_files_and_says_what_git_could_not_restore() {
    let owner = Owner::new();
    owner.write("data/kept.csv", "12345");
    commit_all(&owner);
    owner.write("data/new.csv", "123");
    let answer = preview(&owner, "terminal", json!({"command": "rm -r data"}));
    let item = &answer["effects"][0];
    assert_eq!([&item["files"], &item["bytes"], &item["unrestorable"]], [2, 8, 1]);
    assert_eq!(item["examples"], json!([owner.path("data/new.csv")]));
    assert_eq!(answer["verdict"], "ask");
    let asked = json!({"tool_name": "terminal", "args": {"command": "rm -r data"}});
    assert_eq!(owner.tool(GUARD, "continuum_preview", asked)["effects"], answer["effects"]);
}

#[test]
fn it_is_bounded_and_refuses_bad_arguments() {
    let owner = Owner::new();
    owner.configure(PLUGIN, json!({"moirai_max_items": 2}));
    assert_eq!(owner.query(GUARD, &["preview", "shell", "touch a b c d e"])["omitted"], 3);
    assert_eq!(owner.run(GUARD, &["preview", "run", "terminal", "--args-json", "[1"]).code, 64);
}
