//! What an exit code and an output are taken to mean, seen in the grade of a skill that teaches the first command.

use super::{GUARD, save, shell};
use crate::support::Owner;

#[test]
fn results_are_read_through_masks() {
    for (command, output, exit_code, expected) in [
        ("pytest", "3 passed in 0.10s", 0, "A"),
        ("pytest | tail -1", "\x1b[32m3 passed\x1b[0m in 0.10s", 0, "A"),
        ("pytest >/dev/null; echo \"exit $?\"", "exit 0", 0, "A"),
        ("pytest >/dev/null && echo fine || echo failed", "fine", 0, "A"),
        ("pytest && grep -q x log", "3 passed in 0.10s", 1, "A"),
        ("pytest >/dev/null || true", "", 0, "B"),
        ("true || pytest", "", 0, "B"),
        ("git commit -am wip", "nothing to commit, working tree clean", 1, "B"),
        ("docker stop web || true", "Error response from daemon: No such container: web", 0, "B"),
        ("diff a b", "1c1", 1, "B"),
        ("cat log", "Error: disk full\n2 failed, 1 passed in 0.10s", 0, "B"),
        ("curl -sIL https://a.example", "HTTP/2 404\n\nHTTP/2 200", 0, "B"),
        ("pytest || true", "no tests ran in 0.01s", 0, "zero-tests"),
        ("pytest | tail -1", "1 failed, 2 passed in 0.10s", 0, "masked-failure"),
        ("pytest >/dev/null && echo fine || echo failed", "failed", 0, "masked-failure"),
        ("make; echo done", "make: *** [all] Error 1\ndone", 0, "masked-failure"),
        ("cd app && sudo make", "make: *** [all] Error 1", 2, "unresolved-failure"),
        (
            "python3 job.py",
            "Traceback (most recent call last):\n  File \"job.py\"\nKeyError: 1",
            0,
            "unresolved-failure",
        ),
        ("curl -s https://a.example", "<title>502 Bad Gateway</title>", 0, "unresolved-failure"),
    ] {
        let owner = Owner::new();
        shell(&owner, command, output, exit_code);
        save(&owner, "create", "s", &format!("```sh\n{command}\n```"));
        let shown = owner.query(GUARD, &["show", "s"]);
        assert_eq!(shown["signals"][0]["signal"].as_str().or(shown["grade"].as_str()), Some(expected), "{command}");
    }
}
