//! Settings that `setup` writes where the owner has none, so that the agent can still work.

use serde_json::{Value, json};

use crate::host::hermes::Profile;
use crate::model::GuardName;

pub struct Starter {
    /// The keys below the guard's `settings`.
    pub keys: Vec<String>,
    pub value: Value,
    /// It lets calls run that would be asked about without it.
    pub loosens: bool,
}

/// A guard's starter settings for a profile, given whether all profiles are being set up together.
pub fn of(guard: GuardName, profile: &Profile, all_profiles: bool) -> Vec<Starter> {
    match guard {
        GuardName::Standing => of_standing(profile, all_profiles),
        GuardName::Continuum => vec![starter(&["trust_undo"], json!(true)), starter(&["by_stakes"], json!(true))],
        _ => Vec::new(),
    }
}

fn starter(keys: &[&str], value: Value) -> Starter {
    Starter { keys: keys.iter().map(|key| (*key).to_owned()).collect(), value, loosens: true }
}

/// The bare defaults ask about every command, which no owner would leave switched on.
fn of_standing(profile: &Profile, all_profiles: bool) -> Vec<Starter> {
    let mut starters = vec![
        starter(&["seed", profile.name()], json!("L2")),
        starter(&["workspace"], json!("session")),
        starter(&["read_only_shell"], json!(true)),
        starter(&["workspace_scrub"], json!(true)),
        starter(&["workspace_temp"], json!(true)),
        starter(&["trust_undo"], json!(true)),
        starter(&["by_stakes"], json!(true)),
        starter(&["proof_of_work"], json!(true)),
        starter(&["claims_need_evidence"], json!(true)),
        starter(&["forgive_slips"], json!(true)),
        starter(&["manage_cards"], json!(true)),
    ];
    // A profile that has a ledger of its own keeps it: moving to the shared one would drop what it has earned.
    let shared = profile.root().store_path(GuardName::Standing);
    let own = profile.store_path(GuardName::Standing);
    if all_profiles && (own == shared || !own.exists()) {
        starters.push(Starter { loosens: false, ..starter(&["db_path"], json!(shared)) });
    }
    starters
}
