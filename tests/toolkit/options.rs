//! The guards judge what a command's options say, and not what its words look like.

use serde_json::json;

use super::{careful_owner, command, succeeded};
use crate::support::Owner;

fn git(owner: &Owner, args: &str) {
    assert!(owner.process("git").args(args.split(' ')).status().unwrap().success());
}

/// An owner whose project is a repository with a secret in it.
fn developer() -> Owner {
    let owner = careful_owner();
    git(&owner, "init -q -b feature");
    owner.write(".env", "API_SECRET=madeupsecretvalue123\n");
    owner
}

fn check(owner: &mut Owner, guard: &str, stopped: &[&str], passed: &[&str]) {
    for (commands, passes) in [(stopped, false), (passed, true)] {
        for command in commands {
            owner.new_session();
            let answer = owner.shell(guard, command);
            assert_eq!(answer == "pass", passes, "{command}: {answer}");
        }
    }
    assert_eq!(owner.failures(), "");
}

#[test]
fn a_value_does_not_hide_a_protected_folder() {
    let stopped = [
        "aws s3 sync s3://b/x ~/Photos --delete --exclude '*.tmp'",
        "docker run --gpus all -v ~/Photos:/p alpine rm -rf /p",
        "docker run --made-up all -v ~/Photos:/p alpine rm -rf /p",
        "rsync -a --delete ~/Downloads/ ~/Photos/ --max-delete 100",
        "rsync -a --delete ~/Downloads/ ~/Photos/ --made-up 100",
        "rclone sync remote:x ~/Photos --transfers 8",
        "cp --target=$HOME/Photos data.csv",
        "mv --target ~/Photos data.csv",
        "gh release download -O ~/Photos/cat.jpg --clobber",
    ];
    let passed = ["aws s3 sync s3://b/x build --exclude '*.tmp'", "docker run -v ~/Photos:/p:ro,z alpine ls /p"];
    check(&mut careful_owner(), "promise", &stopped, &passed);
}

#[test]
fn a_value_or_an_operand_does_not_hide_a_subcommand() {
    let stopped = [
        "kubectl --kubeconfig k.yaml delete ns prod",
        "docker --log-level debug volume rm pg",
        "helm --kube-context prod uninstall shop",
        "kubectl delete ns prod --dry-run=none",
        "aws s3 rm s3://b/backups/kubeconfig --recursive",
        "aws s3 cp README.md s3://b/a --acl public-read",
    ];
    let passed = ["kubectl --kubeconfig k.yaml get ns", "kubectl delete ns prod --dry-run=server"];
    check(&mut careful_owner(), "continuum", &stopped, &passed);
}

#[test]
fn a_part_of_a_word_is_no_option() {
    let mut owner = developer();
    owner.write("src/a.png", "new");
    owner.write("assets/draft.png", "the only copy");
    let stopped = [
        "grep -esecret .env",
        "git push --force --force-with-lease origin feature",
        "curl -X DELETE https://api.example/search",
        "rsync -a --del src/ assets/",
        "rm -rf \"$(mystery)\"",
    ];
    let passed = [
        "grep -c secret .env",
        "git push --force-with-lease origin feature",
        "curl -d 'q=how to DELETE' https://api.example/search",
        "rsync -a --delay-updates src/ assets/",
        "rm -f -- \"$(mystery)\" -report",
    ];
    check(&mut owner, "continuum", &stopped, &passed);
}

#[test]
fn only_the_method_makes_a_request_safe_to_repeat() {
    let owner = Owner::new();
    owner.command("continuum", &["rules", "set", "external-effect", "off"]);
    for (request, is_repeatable) in [
        ("curl -d 'text=see OUTPUT' https://chat.example/hook", false),
        ("curl -X PUT -d text=hi https://chat.example/topic", true),
    ] {
        owner.ran("continuum", "terminal", command(request), succeeded());
        assert_eq!(owner.shell("continuum", request) == "pass", is_repeatable, "{request}");
    }
}

#[test]
fn a_comment_does_not_hide_a_statement() {
    let stopped = [
        "psql -c '/* cleanup */ DROP TABLE users'",
        "psql <<'SQL'\n-- we don't need this\nDROP TABLE users;\nSQL",
        "psql -c 'WITH x AS (SELECT 1) DELETE FROM users'",
    ];
    check(&mut Owner::new(), "continuum", &stopped, &["psql -c \"SELECT 'DROP TABLE users'\""]);
}

#[test]
fn cleaning_inside_an_ignored_folder_takes_all_of_it() {
    let mut owner = developer();
    owner.write(".gitignore", "local/\n__pycache__/\n");
    owner.write("local/keep.txt", "mine");
    owner.command("promise", &["add", "path", "local/keep.txt"]);
    check(&mut owner, "promise", &["git clean -fdX -- local/old/__pycache__"], &["git clean -fdX -- src/__pycache__"]);
}

#[test]
fn a_search_shows_a_secret_unless_it_is_really_ignored() {
    let mut owner = developer();
    let search = ["rg --hidden API_SECRET ."];
    owner.write(".gitignore", ".env*\n");
    check(&mut owner, "continuum", &[], &search);
    owner.write(".gitignore", ".env*\n!.env\n");
    check(&mut owner, "continuum", &search, &[]);
}

#[test]
fn what_changes_nothing_is_not_stopped() {
    let mut owner = careful_owner();
    let passed = ["cd ~/Photos; openssl x509 -enddate -noout -in a.crt", "cd ~; git stash"];
    check(&mut owner, "promise", &[], &passed);
    check(&mut owner, "continuum", &["himalaya message reply 42"], &["himalaya message reply 42 --save drafts"]);
}

#[test]
fn a_dry_run_does_not_count_as_the_first_step_of_an_order() {
    let mut owner = Owner::new();
    owner.command("promise", &["add", "order", "rsync", "rm"]);
    let stopped = ["rsync -an src/ /srv && rm a", "rsync -a --dry-run src/ /srv && rm a"];
    check(&mut owner, "promise", &stopped, &["rsync -a --exclude --dry-run src/ /srv && rm a"]);
}

#[test]
fn check_shows_how_an_effect_comes_about() {
    let report = Owner::new().query("promise", &["check", "curl -X PUT -u me:x https://a.example"]);
    let effect = &report["steps"][1]["effects"][0];
    assert_eq!(json!([effect["method"], effect["credential"]]), json!(["PUT", "signs in"]));
    assert_eq!(effect["target"], json!({"url": "https://a.example"}));
}
