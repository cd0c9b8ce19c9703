//! `restore`: the way back from a damaged store. The damaged file is kept.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::base::store::{self, Health};
use crate::cli::Invocation;
use crate::cli::output::show_path;
use crate::journal;

#[derive(Serialize)]
struct Restored {
    store: PathBuf,
    from_backup: bool,
    /// Where the damaged file went.
    set_aside: PathBuf,
}

pub(super) fn run(invocation: &Invocation) -> Result<ExitCode> {
    let profile = &invocation.profile;
    let mut restored = Vec::new();
    let own = invocation.lineup.members().iter().map(|member| ((member.store_path)(profile), member.schema));
    for (path, schema) in own.chain([(profile.journal_path(), &journal::SCHEMA)]) {
        match store::health(&path, schema) {
            Health::Unused | Health::Sound => {}
            Health::Unavailable(error) => return Err(error),
            Health::Damaged(_) => {
                let from_backup = store::backup_of(&path).exists();
                let set_aside = store::restore(&path, invocation.now)?;
                restored.push(Restored { store: path, from_backup, set_aside });
            }
        }
    }
    invocation.show(&restored, || {
        let line = |done: &Restored| {
            let now = if done.from_backup { "is back from its backup" } else { "had no backup, and starts empty" };
            format!("{} {now}. The damaged file is kept as {}.", show_path(&done.store), show_path(&done.set_aside))
        };
        if restored.is_empty() {
            "No store is damaged.".to_owned()
        } else {
            restored.iter().map(line).collect::<Vec<_>>().join("\n")
        }
    })
}
