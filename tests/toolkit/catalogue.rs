//! The entries that an owner adds to the catalogue.

use serde_json::json;

use crate::support::Owner;

const ALL: &str = "hermes-guards";
const FILE: &str = "~/.hermes/guards/catalogue.yaml";
const ENTRY: &str = "- programs: nasctl\n  acts:\n    - destroy volume: pool rebuild\n";

fn set_up() -> Owner {
    let owner = Owner::new();
    owner.command(ALL, &["setup", "--no-bridge"]);
    owner
}

fn verdict_on(owner: &Owner) -> String {
    let reports = owner.run("promise", &["doctor", "--json"]).stdout;
    reports[reports.find("\"catalogue\"").unwrap()..].split('}').next().unwrap().to_owned()
}

#[test]
fn an_entry_makes_a_program_known_from_the_next_call() {
    let owner = set_up();
    assert!(owner.command(ALL, &["check", "--", "nasctl pool rebuild tank"]).contains("the program is not known"));
    assert_eq!(owner.shell(ALL, "nasctl pool rebuild tank"), "pass");
    owner.write(FILE, ENTRY);
    assert_eq!(owner.shell(ALL, "nasctl pool rebuild tank"), "approve");
    assert_eq!(owner.shell(ALL, &format!("echo > {FILE}")), "block");
    let report: serde_json::Value =
        serde_json::from_str(&owner.command(ALL, &["check", "--json", "--", "nasctl pool rebuild tank"])).unwrap();
    assert_eq!((&report["stakes"], &report["steps"][1]["effects"][0]["act"]), (&json!("grave"), &json!("destroy")));
}

#[test]
fn a_slip_leaves_the_last_good_entries_in_force_and_doctor_names_it() {
    let owner = set_up();
    owner.write(FILE, ENTRY);
    assert_eq!(owner.shell(ALL, "nasctl pool rebuild tank"), "approve");
    let slips = [
        (ENTRY.replace("destroy", "destory"), "is no act"),
        (ENTRY.replace("nasctl", "nasctl, other"), "spaces between them"),
        (ENTRY.replace("pool", "nasctl pool"), "starts with the program"),
        (ENTRY.replace("acts", "act"), "unknown field"),
    ];
    for (text, cause) in slips {
        owner.write(FILE, text);
        assert_eq!(owner.shell(ALL, "nasctl pool rebuild tank"), "approve");
        assert!(verdict_on(&owner).contains(cause), "{}", verdict_on(&owner));
    }
    owner.write(FILE, format!("{ENTRY}  examples:\n    nasctl pool rebuilt: destroy\n"));
    assert!(verdict_on(&owner).contains("is read as look"));
}
