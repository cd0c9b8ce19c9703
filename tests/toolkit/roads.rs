//! The roads by which Hermes runs code besides the terminal, and the places where it lets the agent work.

use serde_json::{Value, json};

use super::{GUARDS, careful_owner, command};
use crate::support::Owner;

/// The guards that ask about a call or block it.
fn stopping(owner: &Owner, tool: &str, args: &Value) -> Vec<&'static str> {
    let stopping = GUARDS.into_iter().filter(|guard| owner.answer(guard, tool, args.clone()) != "pass").collect();
    assert_eq!(owner.failures(), "");
    stopping
}

#[test]
fn hermes_scratch_folder_is_scratch_space_wherever_the_session_starts() {
    for start in ["~/project", "~/"] {
        let mut owner = careful_owner();
        owner.command("promise", &["setup", "--all"]);
        owner.cwd = owner.path(start);
        owner.set_env("TMPDIR", owner.path("~/.hermes/cache/scratch"));
        for file in ["cache/scratch/run/old.txt", "profiles/work/cache/scratch/old.txt", "cache/images/old.txt"] {
            owner.write(&format!("~/.hermes/{file}"), "the only copy");
        }
        owner.write("~/site/cache/scratch/old.txt", "the only copy");

        let new_file = json!({"path": "~/.hermes/cache/scratch/try.py", "content": "print(1)"});
        assert_eq!(stopping(&owner, "write_file", &new_file), [""; 0]);
        for tidying in ["rm -r $TMPDIR/run", "rm ~/.hermes/profiles/work/cache/scratch/old.txt"] {
            assert_eq!(stopping(&owner, "terminal", &command(tidying)), [""; 0], "{tidying} from {start}");
        }
        for loss in ["rm -r $TMPDIR/../images", "rm -r ~/site/cache/scratch"] {
            assert_eq!(owner.shell("standing", loss), "approve", "{loss} from {start}");
        }
    }
}
