use serde_json::json;

use super::{Access, GuardName, Spec, Starter, on};
use crate::host::Profile;

pub(super) static SPEC: Spec = Spec {
    plugin_id: "hermes-standing",
    guards: "each profile acts within its level, and a card is done only with proof",
    asks: "for whatever is above the level; at L2, deletes and file edits outside the workspace, and payments",
    next_step: "standing list",
    gates: true,
    listeners: &[
        on("pre_tool_call"),
        on("post_tool_call"),
        on("pre_llm_call"),
        on("subagent_start"),
        on("on_session_finalize"),
        on("on_session_reset"),
    ],
    access: &[
        ("", Access::Public),
        ("list", Access::Public),
        ("log", Access::Anyone),
        ("why", Access::Anyone),
        ("proof", Access::AnyTerminal),
        ("set", Access::LocalOwner),
        ("import", Access::OwnerTerminal),
    ],
    starters,
};

/// The bare defaults ask about every command, which no owner would leave switched on.
fn starters(profile: &Profile, all_profiles: bool) -> Vec<Starter> {
    let starter = |keys: &[&str], value| Starter { keys: keys.iter().map(|key| (*key).to_owned()).collect(), value };
    let mut starters = vec![
        starter(&["seed", profile.name()], json!("L2")),
        starter(&["workspace"], json!("session")),
        starter(&["read_only_shell"], json!(true)),
        starter(&["workspace_scrub"], json!(true)),
        starter(&["workspace_temp"], json!(true)),
    ];
    // A profile that has a ledger of its own keeps it: moving to the shared one would drop what it has earned.
    let shared = profile.root().store_path(GuardName::Standing);
    let own = profile.store_path(GuardName::Standing);
    if all_profiles && (own == shared || !own.exists()) {
        starters.push(starter(&["db_path"], json!(shared)));
    }
    starters
}
