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
    let git = |line| git(&owner, line);
    git("init -q -b main");
    git("commit -q --allow-empty -m one");
    ask(&owner, "reality snapshot");
    git("pack-refs --all");
    assert_eq!(diff(&owner).0, "GREEN");
    git("checkout -q -b other");
    let reasons = diff(&owner).1;
    assert!(reasons[0].starts_with("git was on main at ") && reasons[0].contains("is on other at "), "{reasons:?}");
}

fn repository_of(files: usize) -> Owner {
    let owner = Owner::new();
    for number in 0..files {
        owner.write(&format!("src/{number:03}.py"), "same size");
    }
    owner.write(".gitignore", "ignored/");
    owner.write("secrets.yaml", "plum");
    for line in ["init -q -b main", "add -A", "commit -qm one"] {
        git(&owner, line);
    }
    owner
}

/// Whether a test run's receipt survives a change.
fn receipt_survives(owner: &Owner, change: impl FnOnce()) -> bool {
    ran_command(owner, "pytest", "3 passed in 0.01s", 0);
    assert_eq!(column(&ask(owner, "evidence list --status current"), "kind"), ["test"]);
    change();
    ask(owner, "evidence list --status current") != json!([])
}

#[test]
fn git_vouches_for_a_repository_of_any_size() {
    let owner = repository_of(600);
    owner.write("draft.md", "one");
    assert_eq!(ask(&owner, "reality snapshot")["files"], 603);
    owner.write("src/300.py", "same size");
    owner.write("ignored/a", "");
    owner.write("src/__pycache__/a.pyc", "");
    assert_eq!(diff(&owner), ("GREEN".into(), vec![]));

    owner.write("src/599.py", "same sizE");
    owner.write("draft.md", "two");
    owner.write("secrets.yaml", "pear");
    git(&owner, "mv src/000.py src/first.py");
    let (level, reasons) = diff(&owner);
    let named = ["draft.md was changed", "src/000.py was removed", "src/599.py was changed", "src/first.py was added"];
    assert_eq!((level.as_str(), &reasons[..4]), ("AMBER", &named.map(str::to_owned)[..]));
    assert!(reasons[4].contains("sensitive names"), "{reasons:?}");
    git(&owner, "add -u");
    git(&owner, "commit -qm two");
    assert_eq!(diff(&owner).1[..5], reasons);
    assert_eq!(files_holding(&owner.hermes, "secrets.yaml"), [""; 0]);
}

#[test]
fn any_edit_stales_a_test_receipt_and_a_commit_does_not() {
    let owner = repository_of(300);
    git(&owner, "clone -q . ../library");
    git(&owner, "submodule add -q ../library library");
    git(&owner, "commit -qm library");
    let odd_name = owner.path("src").join(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff.py"));
    for path in ["src/299.py", "src/299.py", "new.py", "build/new.py", "secrets.yaml", "library/src/001.py"] {
        owner.write("build/new.py", std::fs::read(owner.path("build/new.py")).unwrap_or_default());
        git(&owner, "add build");
        let flipped =
            if std::fs::read(owner.path(path)).is_ok_and(|it| it == b"same sizE") { "same siZe" } else { "same sizE" };
        assert!(!receipt_survives(&owner, || drop(owner.write(path, flipped))), "{path}");
    }
    std::fs::write(&odd_name, "a").unwrap();
    assert!(!receipt_survives(&owner, || std::fs::write(&odd_name, "b").unwrap()));
    git(&owner, "checkout secrets.yaml");
    assert!(receipt_survives(&owner, || {
        git(&owner, "add -A");
        git(&owner, "commit -qm more");
    }));
}

#[test]
fn outside_a_repository_an_edit_past_the_cap_is_seen_too() {
    let owner = Owner::new();
    owner.configure("hermes-continuum", json!({"kairos_max_files": 1}));
    owner.write("a", "1");
    owner.write("b", "1");
    ask(&owner, "reality snapshot");
    assert!(!receipt_survives(&owner, || drop(owner.write("b", "2"))));
    assert_eq!(diff(&owner).1, ["files that were too many or too large to hash were written to"]);
}

#[test]
fn a_session_is_told_what_changed_since_it_last_ran_but_not_its_own_work() {
    let plain = Owner::new();
    plain.write("src/001.py", "same size");
    for owner in [repository_of(3), plain] {
        owner.say(GUARD, "Start.");
        owner.write("own.py", "the agent's work");
        footer(&owner);
        assert_eq!(context(&owner, "Go on."), "");

        footer(&owner);
        owner.write("src/001.py", "same sizE");
        owner.hook(GUARD, &owner.event("on_session_finalize", None, Value::Null, json!({})));
        let told = context(&owner, "Go on.");
        assert!(told.contains("- src/001.py was changed") && !told.contains("own.py"), "{told}");
        assert_eq!(context(&owner, "Go on."), "");

        // Without the bridge, only the session's end is heard.
        owner.hook(GUARD, &owner.event("on_session_finalize", None, Value::Null, json!({})));
        std::fs::remove_file(owner.path("own.py")).unwrap();
        assert!(context(&owner, "Go on.").contains("- own.py was removed"));
        assert_eq!(owner.failures(), "");
    }
}
