//! Hermes' tools, and those that nobody told us about.

use serde_json::json;

use super::Project;
use crate::hook::ToolCall;

#[test]
fn each_tool_has_its_effects() {
    let patch = "*** Begin Patch\n*** Update File: a.txt\n*** Delete File: list.txt\n*** Move File: link -> b\n";
    let cases = [
        ("read_file", json!({"path": "link"}), vec!["read a.txt"]),
        ("write_file", json!({"path": "~/new", "content": ""}), vec!["create ~/new"]),
        ("write_file", json!({"path": 7}), vec!["opaque"]),
        ("patch", json!({"path": "src/../a.txt"}), vec!["modify a.txt"]),
        ("patch", json!({"patch": patch}), vec!["create b", "delete list.txt", "modify a.txt", "move link"]),
        ("terminal", json!({"command": "rm x", "workdir": "src"}), vec!["delete src/x"]),
        ("terminal", json!({"command": ["rm", "x"]}), vec!["opaque"]),
        ("process", json!({"action": "submit", "data": "rm a.txt"}), vec!["delete a.txt"]),
        ("memory", json!({"action": "add", "target": "user"}), vec!["create ~/.hermes/memories/USER.md"]),
        ("vision_analyze", json!({"image_url": "a.txt"}), vec!["read a.txt"]),
        ("send_message", json!({"target": "irc", "message": "Here: MEDIA:.env"}), vec!["read .env", "send to irc"]),
        ("mcp__files__read_text", json!({"path": "a.txt"}), vec!["opaque", "read a.txt"]),
        ("mcp__files__deleteFolder", json!({"path": "src"}), vec!["delete src/**", "opaque"]),
    ];
    let project = Project::new();
    for (tool, args, expected) in cases {
        let reading = project.read(&ToolCall::new(tool, args.clone()));
        assert_eq!(project.effects(&reading, true), expected, "{tool} {args}");
    }
}
