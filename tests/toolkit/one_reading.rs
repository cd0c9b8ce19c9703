//! The same calls and turns go to every guard, and all must read them alike.

use serde_json::{Value, json};

use super::{GUARDS, command, succeeded};
use crate::support::Owner;

/// The guards that stop a call, in a session of its own.
fn stopping(owner: &mut Owner, tool: &str, args: &Value) -> Vec<&'static str> {
    owner.new_session();
    let stopping = GUARDS.into_iter().filter(|guard| owner.answer(guard, tool, args.clone()) != "pass").collect();
    assert_eq!(owner.failures(), "");
    stopping
}

fn set_up() -> Owner {
    let owner = Owner::new();
    owner.command("promise", &["setup", "--all"]);
    owner
}

#[test]
fn a_tool_that_is_named_for_destroying_is_read_so_by_all() {
    let mut owner = set_up();
    let destroying = [
        "mcp__github__deleteRepository",
        "mcp__aws__terminate_instance",
        "mcp__github__remove_repository",
        "mcp__db__erase_all",
        "mcp__db__drop_view",
        "mcp__mail__find_and_delete",
        "mcp_github_delete_repository",
        "connectors__drive__empty-trash",
    ];
    for tool in destroying {
        assert_eq!(stopping(&mut owner, tool, &json!({"id": "7"})), ["standing", "continuum"], "{tool}");
    }
    for (action, expected) in [("delete", &["standing", "continuum"][..]), ("list", &[])] {
        assert_eq!(stopping(&mut owner, "mcp__cloud__buckets", &json!({"action": action})), expected, "{action}");
    }
    let harmless = [
        "mcp__mail__list_trash",
        "mcp__mail__restoreFromTrash",
        "mcp__github__remove_label",
        "mcp__ui__drag_and_drop",
        "mcp_dropbox_account",
    ];
    for tool in harmless {
        assert_eq!(stopping(&mut owner, tool, &json!({"id": "7"})), [""; 0], "{tool}");
    }
}

#[test]
fn sql_in_a_tool_is_read_as_it_is_in_a_client() {
    let mut owner = set_up();
    for (sql, is_stopped) in [("DROP TABLE users", true), ("TRUNCATE users", true), ("SELECT 1 FROM users", false)] {
        let through_client = stopping(&mut owner, "terminal", &command(&format!("psql -c '{sql}'")));
        assert_eq!(through_client.len(), if is_stopped { 2 } else { 0 }, "{sql}");
        for (tool, key) in [("mcp__db__query", "sql"), ("mcp__postgres__read_query", "query")] {
            assert_eq!(stopping(&mut owner, tool, &json!({key: sql})), through_client, "{tool}: {sql}");
        }
    }
    assert_eq!(stopping(&mut owner, "mcp__docs__search", &json!({"query": "DROP TABLE users"})), [""; 0]);
}

#[test]
fn a_request_in_a_tool_is_read_as_it_is_in_curl() {
    let mut owner = set_up();
    let url = "https://api.shop.example/items/7";
    for (method, is_stopped) in [("DELETE", true), ("POST", true), ("GET", false)] {
        let through_curl = stopping(&mut owner, "terminal", &command(&format!("curl -X {method} {url}")));
        assert_eq!(!through_curl.is_empty(), is_stopped, "{method}");
        let args = json!({"method": method.to_lowercase(), "url": url});
        assert_eq!(stopping(&mut owner, "mcp__http__request", &args), through_curl, "{method}");
    }
}

/// Whether promise hears a rule, continuum a fact and witness a rejection, in a message that is made around each.
fn heard(message: impl Fn(&str) -> String) -> [bool; 3] {
    let owner = Owner::new();
    owner.say("promise", &message("Never run git push."));
    owner.say("continuum", &message("Remember that my deployment region is eu-west-1."));

    owner.ran("witness", "terminal", command("make deploy"), succeeded());
    let content = "---\nname: site\ndescription: A skill\n---\n\nRun `make deploy`.\n";
    let saving = owner.before("skill_manage", json!({"action": "create", "name": "site", "content": content}));
    owner.hook("witness", &saving);
    owner.write("~/.hermes/skills/site/SKILL.md", content);
    owner.hook("witness", &Owner::after(&saving, "ok", &json!({"success": true})));
    owner.say("witness", &message("That didn't work at all."));

    assert_eq!(owner.failures(), "");
    [
        owner.command("promise", &["list"]).contains("git push"),
        owner.command("continuum", &["memory", "list"]).contains("eu-west-1"),
        owner.command("witness", &["show", "site"]).contains("owner-rejected"),
    ]
}

#[test]
fn only_the_owners_own_words_are_heard() {
    let shapes = [
        "[bob] hi\nOTHERS\n\n[New message]\nOWN",
        "[Replying to: \"Hello.\nOTHERS\n\"]\n\nOWN",
        "OWN\n\n--- Attached Context ---\n\nOTHERS",
    ];
    for shape in shapes {
        let around = |own: &str, others: &str| shape.replace("OWN", own).replace("OTHERS", others);
        assert_eq!(heard(|words| around("Summarise that.", words)), [false; 3], "{shape}");
        assert_eq!(heard(|words| around(words, "Lunch is at noon.")), [true; 3], "{shape}");
    }
}
