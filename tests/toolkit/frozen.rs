//! Stores and a checkpoint as each release wrote them. Every later release must open them whole, so they never change.

use std::path::Path;

use serde_json::Value;

use crate::support::Owner;

fn owner_of(format: &str) -> Owner {
    let owner = Owner::new();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolkit/frozen").join(format);
    for file in std::fs::read_dir(frozen).unwrap().flatten() {
        owner.write(&format!("~/.hermes/guards/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    owner
}

fn column(rows: &Value, name: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_stores_of_format_1_open_whole() {
    let owner = owner_of("1");
    assert_eq!(column(&owner.query("promise", &["list"]), "kind"), ["path", "command", "tool", "order"]);
    assert_eq!(owner.shell("promise", "rm -r /home/owner/Photos"), "block");
    assert_eq!(column(&owner.query("standing", &["list"]), "level"), ["L2"]);
    owner.write("~/.hermes/guards/witness/quarantine/1/SKILL.md", "Verified: run fetch-weather.");
    assert_eq!(owner.query("witness", &["show", "weather"])["grade"], "D");
    owner.command("witness", &["verify"]);
    assert!(owner.query("continuum", &["memory", "list"]).to_string().contains("eu-west-1"));
    assert!(owner.command("safehouse", &["list"]).contains("benign"));
    assert_eq!(column(&owner.query("promise", &["grants"]), "id"), ["G1"]);
    assert_eq!(owner.failures(), "");
}

#[test]
fn the_checkpoint_of_format_1_imports() {
    let checkpoint = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolkit/frozen/1/checkpoint.hcc");
    let mut owner = Owner::new();
    owner.set_env("HERMES_CONTINUUM_PASSPHRASE", "frozen for the tests");
    owner.command("continuum", &["checkpoint", "import", checkpoint.to_str().unwrap(), "--yes"]);
    assert!(owner.query("continuum", &["memory", "list"]).to_string().contains("eu-west-1"));
}
