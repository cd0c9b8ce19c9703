//! Settings that are wrong.

use super::*;

#[test]
fn an_invalid_setting_is_named_without_its_value() {
    let owner = Owner::new();
    for (key, value) in [
        ("seed", json!({"worker": "L3"})),
        ("seed", json!(["private"])),
        ("default_level", json!("L3")),
        ("max_auto_level", json!("L3")),
        ("workspace", json!("private/relative")),
        ("file_proof_roots", json!(["private/relative"])),
        ("db_path", json!("private.db")),
        ("http_proof_targets", json!(["ftp://private.example/"])),
        ("http_proof_targets", json!(["http://me:private@example.com/"])),
        ("levels", json!({"L2": ["*"]})),
        ("levels", json!({"L1": ["private"]})),
        ("levels", json!({"L4": []})),
        ("promote_after", json!(0)),
        ("promote_after", json!(true)),
        ("proof_timeout", json!(21)),
        ("proof_timeout", json!(0.5)),
        ("proof_ttl_minutes", json!(-1)),
        ("require_proof_on_complete", json!("private")),
        ("card_line", json!(1)),
        ("read_only_shell", json!([])),
        ("exempt_profiles", json!("private")),
        ("command_allowlist", json!([[]])),
        ("required_proofs", json!([{"kind": "file", "target": "a", "expected": "private"}])),
    ] {
        configure(&owner, json!({key: value}));
        let ran = owner.run(GUARD, &["list"]);
        assert!(ran.code == 1 && ran.stderr.contains(key) && !ran.stderr.contains("private"), "{key}: {ran:?}");
    }
}

#[test]
fn invalid_settings_block_completion_grant_no_level_and_stop_nothing_else() {
    let owner = worker_with(json!({"default_level": "private"}));
    assert_eq!(owner.shell(GUARD, "make"), "pass");
    assert_eq!(prove(&owner, "file", "report.md", "412"), "unavailable");
    assert!(completion_refusal(&owner).unwrap().contains("default_level"));
    assert!(owner.failures().contains("default_level") && !owner.failures().contains("private"));
    assert!(owner.run(GUARD, &["doctor"]).stdout.contains("no level is enforced"));
    configure(&owner, json!({"default_level": "L0"}));
    assert_eq!(record(&owner), "L0 0 0");
}

#[test]
fn every_default_may_be_spelled_out_and_a_misspelt_key_is_pointed_at() {
    let owner = owner_with(json!({
        "seed": {}, "default_level": "L1", "file_proof_roots": [], "db_path": "", "http_proof_targets": [],
        "levels": {"L0": ["read"], "L3": ["*"]}, "promote_after": 10, "max_auto_level": "L1", "card_line": "yes",
        "require_proof_on_complete": true, "exempt_profiles": [], "command_allowlist": [], "proof_timeout": 10,
        "promote_afer": 3,
    }));
    assert_eq!(record(&owner), "L1 0 0");
    assert!(owner.run(GUARD, &["doctor"]).stdout.contains("ignored: promote_afer"));
}
