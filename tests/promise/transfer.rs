//! `export` and `import`.

use super::{PROMISE, listed, owner_with};
use crate::support::Owner;

#[test]
fn rules_travel_to_another_home_unchanged() {
    let source = owner_with(&[
        &["path", "~/Photos", "no: \"really\"\n# mine", "--forbid", "delete", "--strict"],
        &["path", "*.pem", "--forbid", "read"],
        &["command", "git push --force", "yes", "--ask"],
        &["tool", "*"],
        &["order", "pytest", "git push"],
        &["command", "sudo"],
    ]);
    source.command(PROMISE, &["revoke", "R6"]);
    assert!(!source.command(PROMISE, &["export"]).contains("sudo"));
    let (exported, copy) = (source.command(PROMISE, &["export", "--all"]), Owner::new());
    copy.write("rules.yaml", &exported);
    for _ in 0..2 {
        copy.command(PROMISE, &["import", "rules.yaml"]);
    }
    assert_eq!(copy.command(PROMISE, &["export", "--all"]), exported);
    assert_eq!(listed(&copy, "target")[0], copy.path("~/Photos").to_str().unwrap());
    assert_eq!(copy.query(PROMISE, &["history"]).as_array().unwrap().len(), 6);
}

#[test]
fn an_error_names_its_line_and_nothing_is_imported() {
    let owner = Owner::new();
    for (entry, said) in [
        ("- pth: b", "unknown field `pth`"),
        ("- {path: b, forbid: touch}", "unknown variant `touch`"),
        ("- {path: b, tool: c}", "exactly one of"),
        ("- {command: sudo, forbid: read}", "only with `path`"),
        ("- first: pytest", "exactly one of"),
        ("- command: a && b", "not one command"),
        ("- just words", "a rule such as"),
        ("- path: *.pem", "alias"),
    ] {
        let ran = owner.run_with_input(PROMISE, &["import", "-"], format!("rules:\n- path: a\n\n{entry}\n"));
        assert!(ran.code == 1 && ran.stderr.contains("line 4") && ran.stderr.contains(said), "{entry}: {ran:?}");
    }
    assert!(listed(&owner, "id").is_empty());
}
