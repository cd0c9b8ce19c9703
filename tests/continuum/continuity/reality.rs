use super::*;

fn diff(owner: &Owner) -> (String, Vec<String>) {
    let diff = ask(owner, "reality diff");
    (
        diff["level"].as_str().unwrap().to_owned(),
        column(&diff["changes"], "reason").into_iter().map(str::to_owned).collect(),
    )
}

#[test]
fn file_changes_are_amber_and_named_and_nothing_sensitive_is_kept() {
    let owner = Owner::new();
    assert!(refusal(&owner, "reality diff").contains("no snapshot"));
    for name in ["a.txt", "src/b.txt", ".env", "bank-passwords.txt", "node_modules/x.js"] {
        owner.write(name, "marmalade");
    }
    assert_eq!(ask(&owner, "reality snapshot --scope . --label before-change")["files"], 2);
    owner.write("node_modules/x.js", "rebuilt");
    assert_eq!(diff(&owner), ("GREEN".into(), vec![]));
    assert!(ask(&owner, "reality diff before-change")["unverified"].to_string().contains("sensitive"));

    owner.write("a.txt", "marmaladE");
    owner.write("c.txt", "");
    std::fs::remove_file(owner.path("src/b.txt")).unwrap();
    let (level, reasons) = diff(&owner);
    assert_eq!(level, "AMBER");
    assert_eq!(reasons, ["a.txt was changed", "src/b.txt was removed", "c.txt was added"]);
    assert_eq!(column(&ask(&owner, "reality list"), "label"), ["before-change"]);
    assert_eq!([files_holding(&owner.hermes, "marmalad"), files_holding(&owner.hermes, "bank-pass")].concat(), [""; 0]);
}

#[test]
fn what_lies_past_a_cap_is_unverified_and_never_green() {
    let owner = Owner::new();
    owner.configure("hermes-continuum", json!({"kairos_max_files": 2, "kairos_max_file_bytes": 4096}));
    for name in ["b", "c", "d", "deep/chosen"] {
        owner.write(name, "x".repeat(if name == "b" { 5000 } else { 1 }));
    }
    ask(&owner, "reality snapshot --path deep/chosen");
    let found = ask(&owner, "reality diff");
    assert_eq!((&found["level"], &found["changes"]), (&json!("AMBER"), &json!([])));
    assert!(
        found["unverified"][0].to_string().contains("too large")
            && found["unverified"][1].to_string().contains("2 files")
    );
    owner.write("a", "new");
    owner.write("deep/chosen", "y");
    assert_eq!(
        diff(&owner).1,
        ["deep/chosen was changed", "files past kairos_max_files were added, removed or resized"]
    );
}

#[test]
fn a_lost_tool_precondition_or_folder_is_red() {
    let mut owner = Owner::new();
    owner.configure("hermes-continuum", json!({"kairos_required_tools": "sh", "kairos_scope": "~/work"}));
    let flag = owner.write("~/work/ready", "");
    let taken =
        owner.tool(GUARD, "continuum_reality", json!({"action": "snapshot", "preconditions": ["exists:ready"]}));
    assert_eq!((&taken["files"], diff(&owner).0.as_str()), (&json!(1), "GREEN"));
    assert_eq!(ask(&owner, "reality diff --scope .")["level"], "RED");
    std::fs::remove_dir_all(flag.parent().unwrap()).unwrap();
    owner.set_env("PATH", "/nowhere");
    let expected = [
        "the folder ~/work is missing",
        "the required tool sh is missing",
        "the precondition exists:ready does not hold",
    ];
    assert_eq!(diff(&owner), ("RED".into(), expected.map(str::to_owned).to_vec()));
    assert_eq!(owner.run(GUARD, &["reality", "diff", "--precondition", "sunny"]).code, 64);
    owner.configure("hermes-continuum", json!({"enable_kairos": false}));
    assert!(refusal(&owner, "reality snapshot").contains("enable_kairos"));
}

#[test]
fn git_is_observed_with_loose_and_packed_branches() {
    let owner = Owner::new();
    let git = |line: &str| {
        let mut git = owner.process("git");
        assert!(git.args(["-c", "user.name=a", "-c", "user.email=a@b"]).args(split(line)).status().unwrap().success());
    };
    git("init -q -b main");
    git("commit -q --allow-empty -m one");
    ask(&owner, "reality snapshot");
    git("pack-refs --all");
    assert_eq!(diff(&owner).0, "GREEN");
    git("checkout -q -b other");
    let reasons = diff(&owner).1;
    assert!(reasons[0].starts_with("git was on main at ") && reasons[0].contains("is on other at "), "{reasons:?}");
}
