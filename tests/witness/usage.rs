//! Later use of a skill.

use serde_json::json;

use super::{GUARD, end_turn, save, shell, standing};
use crate::support::Owner;

fn use_once(owner: &mut Owner, exit_code: i32) {
    owner.new_session();
    owner.say(GUARD, "Build the site.");
    for _ in 0..2 {
        owner.ran(GUARD, "skill_view", json!({"name": "site"}), json!({"success": true}));
    }
    shell(owner, "make site", "", exit_code);
    end_turn(owner);
}

#[test]
fn failing_uses_and_corrections_degrade_a_skill_until_it_is_trusted() {
    let mut owner = Owner::new();
    shell(&owner, "make site", "", 0);
    save(&owner, "create", "site", "Run `make site`.");
    use_once(&mut owner, 2);
    use_once(&mut owner, 0);
    use_once(&mut owner, 0);
    assert_eq!(standing(&owner, "site"), "B active");
    owner.say(GUARD, "That's wrong, half the pages are missing.");
    assert_eq!(standing(&owner, "site"), "B degraded");
    assert_eq!(owner.query(GUARD, &["show", "site"])["uses"]["total"], 3);
    assert!(owner.command(GUARD, &["digest"]).contains("2 of 3 uses failed"));

    let extra = json!({"result": json!({"success": true, "content": "x"}).to_string()});
    let loading = owner.event("transform_tool_result", Some("skill_view"), json!({"name": "site"}), extra);
    assert!(owner.pipe(GUARD, &["bridge"], &loading)["result"].as_str().unwrap().contains("DEGRADED"));
    let invoked = owner.say(GUARD, "[IMPORTANT: The user has invoked the \"site\" skill, indicating…]");
    assert!(invoked["context"].as_str().unwrap().contains("Caution"));

    owner.command(GUARD, &["trust", "site"]);
    assert_eq!(standing(&owner, "site"), "B active");
    assert!(owner.pipe(GUARD, &["bridge"], &loading)["result"].is_null());
}
