//! One form of a command failed and another worked. Each row is the case for one test in `grading/variants.rs`.

use super::{GUARD, save, shell};
use crate::support::Owner;

#[test]
fn each_way_of_teaching_the_failed_form_is_told_apart() {
    for (failed, worked, taught, fault) in [
        ("gzip --fastest a", "gzip a", "Run `gzip a`.", None),
        ("gzip --fastest a", "gzip a", "Run `gzip --fastest a`.", Some("keeps what the working form dropped")),
        ("gzip a", "gzip -f a", "Run `gzip a`.", Some("lacks an option")),
        ("gzip a", "gzip -f a", "Run `gzip a`. Where the archive is there already, add `-f`.", None),
        ("gzip a", "gzip a b", "Run `gzip a`.", Some("word for word")),
        ("gzip -x a", "gzip -f a", "1. `gzip -x a`\n2. `gzip -f a`", Some("both forms as steps")),
        ("gzip -x a", "gzip -f a", "1. `gzip -x a`\n2. If that fails, `gzip -f a`", None),
    ] {
        let owner = Owner::new();
        shell(&owner, failed, "error: cannot do that", 1);
        shell(&owner, worked, "done", 0);
        save(&owner, "create", "pack", taught);
        let signals = owner.query(GUARD, &["show", "pack"])["signals"].to_string();
        assert!(fault.map_or(signals == "[]", |fault| signals.contains(fault)), "{taught}: {signals}");
    }
}
