//! Hermes has an approval gate of its own, which may ask again about a command that the owner has just allowed.

use anyhow::Result;

use super::{Hook, ToolResult};
use crate::base::files;
use crate::host::hermes::tools::results::{self, OwnGate};
use crate::journal::notices;
use crate::journal::requests::RequestId;

const ASKED_TWICE: &str = "Hermes' own gate asks about such commands too, so you were asked twice. You can leave it so, \
    answer it with `/approve always` for that kind of command, or set `approvals.mode: off` and answer the guards alone.";

/// Tells the owner what that gate did with the call of a request that they had said yes to.
pub(super) fn explain(hook: &Hook, request: RequestId, result: &ToolResult) -> Result<()> {
    let (profile, told) = (hook.profile.name(), hook.profile.guards_dir().join("told-of-own-gate"));
    match results::own_gate(result) {
        Some(OwnGate::Asked) if !told.exists() => {
            files::write_atomic(&told, "")?;
            notices::alert(hook.journal()?, profile, hook.guard, ASKED_TWICE, hook.now)
        }
        Some(OwnGate::HadNobodyToAsk) => {
            let text = format!(
                "You allowed {request}, but Hermes' own gate then stopped the command, as it had nobody to ask. You can \
                 run it yourself, add its kind to `command_allowlist`, or for jobs set `approvals.cron_mode: approve`. \
                 The guards would still judge each call."
            );
            notices::urgent(hook.journal()?, profile, hook.guard, &text, hook.now)
        }
        _ => Ok(()),
    }
}
