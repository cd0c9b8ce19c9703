//! `continuum_checkpoint`. Its passphrase comes from Hermes' environment, and never through the model.

use anyhow::Result;
use guards::base::problem::problem;
use guards::hook::{Hook, ModelTool, ToolCall};
use serde_json::{Value, json};

use super::{describe, required, unknown_action};
use crate::continuity::checkpoint::{self, passphrase};
use crate::continuity::locate;
use crate::continuity::reality::{self, Request};
use crate::core::Core;

const ACTIONS: &[&str] = &["list", "export", "inspect", "import"];

pub fn tool() -> ModelTool {
    let properties = json!({
        "action": {"type": "string", "enum": ACTIONS},
        "path": {"type": "string", "description": "The checkpoint's file"},
        "scope": {"type": "string", "description": "The workspace folder"},
    });
    let description = "Export, inspect or import an encrypted checkpoint of Continuum's records. Export and import need \
        the owner's approval. Never ask for or pass the passphrase.";
    describe("continuum_checkpoint", description, properties, &["action"])
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    if call.args.contains_key("passphrase") {
        return Err(problem(
            "a passphrase is never taken as an argument",
            "The owner sets it outside the conversation.",
        ));
    }
    let (directory, scope, given) = (hook.session.directory(), call.text("scope"), passphrase::from_environment());
    let given = given.as_deref().map(String::as_str);
    let path = || required(call, "path").map(|path| locate(path, directory));
    Ok(match call.operation().as_str() {
        "list" => json!({"checkpoints": checkpoint::list(core)?.iter().take(20).collect::<Vec<_>>()}),
        "export" => {
            let workspace = Request::new(core, scope, &[], directory);
            json!(checkpoint::export(core, path().ok().as_deref(), &workspace, given.ok_or_else(passphrase::missing)?)?)
        }
        "inspect" => json!(checkpoint::inspect(core, &path()?, given)?),
        "import" => {
            let scope = reality::chosen_scope(core, scope, directory);
            // The brief says what the diff found, within bounds.
            let import = checkpoint::import(core, &path()?, scope.as_deref(), given.ok_or_else(passphrase::missing)?)?;
            json!({"id": import.id, "already_imported": import.already_imported, "brief": import.brief})
        }
        _ => return Err(unknown_action(call, ACTIONS)),
    })
}
