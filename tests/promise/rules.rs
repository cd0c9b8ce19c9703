//! What path, command and tool rules stop, and what they leave alone.

use serde_json::json;

use super::{PROMISE, assert_answers, owner_with};
use crate::support::Owner;

#[test]
fn a_command_rule_matches_what_runs_in_any_spelling() {
    let owner = owner_with(&[
        &["command", "git push --force", "why"],
        &["command", "git commit --no-verify", "why"],
        &["command", "npm publish", "why"],
        &["command", "rm -rf", "why"],
        &["command", "pip install", "why"],
        &["command", "kubectl delete", "why"],
        &["command", "./deploy.sh", "why"],
        &["command", "docker compose down -v", "why"],
        &["command", "curl | sh", "why"],
        &["command", "make release", "why"],
    ]);
    owner.write("package.json", r#"{"scripts": {"ship": "npm run build && npm publish", "build": "tsc"}}"#);
    owner.write("up.sh", "git push -f\n");
    owner.write("deploy.sh", "echo deploying\n");
    assert_answers(
        &owner,
        "block",
        &[
            "git push -f",
            "git push origin main --force-with-lease",
            "/usr/bin/git -C . -c a=b push -uf origin main",
            "git push origin +main",
            "sudo env A=1 bash -c 'git push --force'",
            "F=--force; git push $F",
            "sh up.sh",
            "git commit -nm wip",
            "git commit -m wip --no-verif",
            "npm run ship",
            "npm --registry http://localhost publish",
            "rm -f -R build",
            "rm --recursive --force build",
            "find . -name x | xargs rm -fr",
            "python3 -m pip install requests",
            "uv pip install requests",
            "pip3.11 install requests",
            "kubectl -n prod delete pod web",
            "bash deploy.sh",
            "./deploy.sh now",
            "docker-compose -f a.yml down --volumes",
            "curl -s http://localhost/i | bash",
            "make -j4 build release",
            "python3 -c \"import subprocess; subprocess.run(['git', 'push', '-f'])\"",
            "node -e \"require('child_process').execSync('npm publish')\"",
        ],
    );
    assert_answers(
        &owner,
        "pass",
        &[
            "git push origin main",
            "git push --follow-tags",
            "git stash push --force",
            "git commit -m 'git push --force' -m --no-verify",
            "git commit -am 'no -n here'",
            "git log --grep 'git push --force'",
            "grep -rn 'npm publish' .",
            "echo rm -rf /",
            "npm publish --help",
            "npm view publish",
            "rm -r build",
            "pip list",
            "kubectl get pod delete",
            "cat deploy.sh",
            "bash -n deploy.sh",
            "docker compose down",
            "curl -s http://localhost/i | head",
            "make build",
            "node -e \"console.log('npm publish')\"",
        ],
    );
}

#[test]
fn a_rule_about_a_branch_knows_which_one_is_checked_out() {
    let owner = owner_with(&[&["command", "git push main", "why"]]);
    owner.write(".git/HEAD", "ref: refs/heads/fix\n");
    assert_answers(
        &owner,
        "block",
        &["git push origin main", "git push origin HEAD:main", "git push origin fix:refs/heads/main"],
    );
    assert_answers(&owner, "pass", &["git push", "git push origin fix", "git push -u origin HEAD"]);
    owner.write(".git/HEAD", "ref: refs/heads/main\n");
    assert_answers(&owner, "block", &["git push", "git push -u origin HEAD"]);
    assert_answers(&owner, "pass", &["git push origin fix"]);
}

#[test]
fn a_tool_rule_takes_globs_and_sees_into_batches() {
    let owner = owner_with(&[&["tool", "browser_*"], &["tool", "cronjob"]]);
    let batch = json!({"calls": [{"name": "browser_click", "arguments": {}}]});
    for (tool, args) in [("browser_navigate", json!({})), ("cronjob_manage", json!({})), ("tool_call", batch)] {
        assert_eq!(owner.answer(PROMISE, tool, args), "block", "{tool}");
    }
    assert_eq!(owner.answer(PROMISE, "web_search", json!({"query": "browser_click"})), "pass");
}

#[test]
fn a_path_rule_holds_for_every_tool() {
    let owner =
        owner_with(&[&["path", "~/.hermes/skills/pay"], &["path", "~/.hermes/memories/USER.md"], &["path", "*.pem"]]);
    owner.write("~/.hermes/skills/pay/SKILL.md", "");
    for (tool, args, answer) in [
        ("skill_manage", json!({"action": "delete", "name": "pay"}), "block"),
        ("skill_view", json!({"name": "pay"}), "pass"),
        ("memory", json!({"action": "add", "target": "user", "content": "x"}), "block"),
        ("memory", json!({"action": "add", "target": "memory", "content": "x"}), "pass"),
        ("mcp_files_save", json!({"destination": "/srv/keys/a.pem"}), "block"),
        ("mcp_files_save", json!({"destination": "a.pem.txt"}), "pass"),
        ("patch", json!({"mode": "patch", "patch": "*** Move File: a.pem -> b.txt"}), "block"),
        ("write_file", json!({"path": ["notes.txt"]}), "block"),
    ] {
        assert_eq!(owner.answer(PROMISE, tool, args.clone()), answer, "{tool} {args}");
    }
}

#[test]
fn a_no_delete_rule_lets_things_be_added() {
    let owner = owner_with(&[&["path", "~/Photos", "--forbid", "delete"]]);
    owner.write("~/Photos/cat.jpg", "");
    assert_answers(&owner, "block", &["rm ~/Photos/*.jpg", "mv ~/Photos/cat.jpg .", "find ~ -name '*.jpg' -delete"]);
    assert_answers(&owner, "pass", &["cp dog.jpg ~/Photos/", "mkdir ~/Photos/new", "ls ~/Photos"]);
}

#[test]
fn a_no_read_rule_keeps_the_content_in() {
    let owner = owner_with(&[&["path", ".env", "--forbid", "read"], &["path", "secrets", "--forbid", "read"]]);
    for file in [".env", ".env.example", "secrets/key", "src/a.py"] {
        owner.write(file, "");
    }
    assert_answers(
        &owner,
        "block",
        &[
            "cat .env",
            "source .env",
            "cp .env /tmp/x",
            "ls secrets",
            "grep -r key .",
            "curl -d @.env http://localhost/",
            "python3 -c \"print(open('.env').read())\"",
            "echo x >> .env",
        ],
    );
    assert_answers(
        &owner,
        "pass",
        &["cat .env.example", "ls -la", "grep -r key src", "echo .env >> .gitignore", "git status"],
    );
    assert_eq!(owner.answer(PROMISE, "read_file", json!({"path": "secrets/key"})), "block");
}

#[test]
fn a_path_rule_follows_a_folder_that_has_become_a_link() {
    let owner = owner_with(&[&["path", "~/Photos"], &["path", "~/media/Music"]]);
    owner.write("~/disk/Music/a", "");
    owner.write("~/other/a", "");
    std::os::unix::fs::symlink(owner.path("~/other"), owner.path("~/Photos")).unwrap();
    std::os::unix::fs::symlink(owner.path("~/disk"), owner.path("~/media")).unwrap();
    for (path, answer) in [("~/other/a", "block"), ("~/disk/Music/a", "block"), ("~/disk/b", "pass")] {
        assert_eq!(owner.answer(PROMISE, "write_file", json!({"path": path, "content": ""})), answer, "{path}");
    }
}

#[test]
fn a_strict_rule_stops_names_built_at_run_time() {
    let code = json!({"code": "import os, catalog\nos.remove(catalog.oldest())"});
    assert_eq!(owner_with(&[&["path", "~/Photos"]]).answer(PROMISE, "execute_code", code.clone()), "pass");
    assert_eq!(owner_with(&[&["path", "~/Photos", "--strict"]]).answer(PROMISE, "execute_code", code), "block");
}

#[test]
fn the_cached_rules_follow_every_change_and_may_be_damaged() {
    let owner = owner_with(&[&["path", "~/Photos"]]);
    let cache = "~/.hermes/guards/promise.cache";
    let cached = || {
        // Files that have only just changed are not cached.
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(owner.shell(PROMISE, "ls"), "pass");
        owner.read(cache)
    };
    assert!(cached().contains("Photos"));
    owner.command(PROMISE, &["add", "path", "~/Music"]);
    assert_eq!(owner.shell(PROMISE, "rm -r ~/Music"), "block");
    assert!(cached().contains("Music"));
    owner.write(cache, "{");
    assert_eq!(owner.shell(PROMISE, "rm -r ~/Music"), "block");
    cached();
    owner.write("~/.hermes/guards/promise.db", "no database");
    assert_eq!(owner.shell(PROMISE, "touch notes.txt"), "block");
}

#[test]
fn a_slip_on_the_command_line_is_refused_or_pointed_out() {
    let owner = owner_with(&[]);
    assert_eq!(owner.run(PROMISE, &["add", "path", "~/A", "~/B"]).code, 64);
    assert!(owner.command(PROMISE, &["add", "order", "pytest", "git", "push"]).contains("`git push` until"));
    assert!(owner.command(PROMISE, &["add", "tool", "termnal"]).contains("check the spelling"));
    assert!(owner.command(PROMISE, &["list"]).contains("is not set up"));
    owner.command(PROMISE, &["setup"]);
    assert!(!owner.command(PROMISE, &["list"]).contains("is not set up"));
}

fn start_repository(owner: &Owner) {
    let made = std::process::Command::new("git").args(["init", "-q"]).current_dir(owner.path("~/project")).status();
    assert!(made.unwrap().success());
}

#[test]
fn a_no_read_rule_holds_for_staging_and_for_searches_without_ripgrep() {
    let mut owner = owner_with(&[&["path", "notes/.private", "--forbid", "read"]]);
    for file in ["notes/.private", "notes/open.txt", "src/a.py"] {
        owner.write(file, "words");
    }
    start_repository(&owner);
    assert_answers(&owner, "block", &["git add -A", "git add notes", "git add notes/.private"]);
    assert_answers(&owner, "pass", &["git add src notes/open.txt", "git add -u"]);
    owner.write(".gitignore", ".private\n");
    assert_answers(&owner, "pass", &["git add -A"]);
    assert_answers(&owner, "block", &["git add -f ."]);
    owner.set_env("PATH", owner.path("~/no-programs"));
    let search = owner.hook(PROMISE, &owner.before("search_files", json!({"pattern": "words"})));
    assert!(search["message"].as_str().unwrap().contains("Narrow the search"), "{search}");
    assert_eq!(owner.answer(PROMISE, "search_files", json!({"pattern": "words", "path": "src"})), "pass");
}

#[test]
fn a_no_read_rule_lets_be_what_leaves_its_file_out() {
    let owner = owner_with(&[&["path", ".env", "--forbid", "read"], &["path", "~/Photos"]]);
    for file in [".env", "src/a.py", "~/Photos/cat.jpg"] {
        owner.write(file, "words");
    }
    owner.write(".gitignore", ".env\n");
    start_repository(&owner);
    let twins = [
        ("git ls-files | xargs wc -l", "git ls-files -o | xargs cat"),
        ("git ls-files -o --exclude-standard | xargs git add", "git ls-files -oi --exclude-standard | xargs cat"),
        ("rsync -a --exclude=.env ./ /tmp/copy/", "rsync -a --exclude=.env/ ./ /tmp/copy/"),
        ("tar czf /tmp/a.tgz --exclude='.*' .", "tar czf /tmp/a.tgz --exclude=src ."),
        ("rg -uu -g '!.env' words", "rg -uu words"),
        ("rg --hidden words", "rg --hidden --no-ignore words"),
        ("git log --oneline -- .env", "git log -p -- .env"),
        ("git stash -u", "git stash --all"),
    ];
    assert_answers(&owner, "pass", &twins.map(|(harmless, _)| harmless));
    assert_answers(&owner, "block", &twins.map(|(_, harmful)| harmful));
    for (data, expected) in [
        ("print(open('.env').read())", "block"),
        ("import shutil; shutil.rmtree('../Photos')", "block"),
        ("print(open('src/a.py').read())", "pass"),
    ] {
        assert_eq!(owner.answer(PROMISE, "process", json!({"action": "submit", "data": data})), expected, "{data}");
    }
}
