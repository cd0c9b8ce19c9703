//! Commands and code: their categories, `why`, and proofs and completions in the terminal.

use super::*;

fn categories(owner: &Owner, command: &str) -> String {
    let explanation = owner.query(GUARD, &["why", "--", command]);
    let names = explanation["categories"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

fn assert_categories(owner: &Owner, cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(command, _)| (*command, categories(owner, command))).collect();
    let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found.1 != case.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn categories_come_from_what_a_command_would_do() {
    let cases = [
        ("pwd", "shell"),
        ("grep -rn 'rm -rf' . | wc -l", "shell"),
        ("git commit -m 'git push && rm -rf /'", "shell"),
        ("echo $(date) > ~/elsewhere.txt", "shell"),
        ("rm notes.md", "scrub"),
        ("mv a.md b.md", "shell scrub"),
        ("bash -c 'find . -name x -delete'", "scrub"),
        ("git reset --hard", "scrub"),
        ("git push", "send"),
        ("git push --force origin main", "send scrub"),
        ("hermes send --to irc:bob hello", "send"),
        ("hermes cron create 'every 1h' Look", "spin"),
        ("./unknown && git push && rm a.md", "shell send scrub"),
    ];
    assert_categories(&owner_with(json!({})), &cases);
}

#[test]
fn every_category_of_a_command_must_be_allowed() {
    let owner = owner_with(json!({"levels": {"L1": ["read", "send"]}}));
    for (level, command) in [("L1", "git push"), ("L2", "./unknown && git push"), ("L3", "git push && rm a.md")] {
        assert_eq!(level_needed(&owner, "terminal", json!({"command": command})), level, "{command}");
        assert_eq!(owner.query(GUARD, &["why", "--", command])["level_needed"], level);
    }
}

#[test]
fn why_says_what_would_become_of_a_command() {
    let owner = owner_with(json!({}));
    let asked = owner.command(GUARD, &["why", "--", "rm", "-r", "my notes"]);
    assert!(
        asked.contains("delete ~/project/my notes") && asked.contains("It needs L3, and default is at L1"),
        "{asked}"
    );
    assert!(owner.command(GUARD, &["why", "--", "standing set default L3"]).contains("blocked at every level"));
    assert_eq!(owner.query(GUARD, &["requests"]), json!([]));
}

#[test]
fn a_command_that_provably_only_reads_can_count_as_a_read() {
    let cases = [
        ("ls -la && git log | head", "read"),
        ("cat a > b", "shell"),
        ("./unknown", "shell"),
        ("ls $(./unknown)", "shell"),
    ];
    let owner = owner_with(json!({"read_only_shell": true}));
    assert_categories(&owner, &cases);
    let disguised =
        ["./ls", "PATH=. ls", "export PATH=.", "alias ls=./x", "LD_PRELOAD=./x ls", "git -c core.pager=./x log"];
    assert_categories(&owner, &disguised.map(|command| (command, "shell")));
}

#[test]
fn tidying_the_workspace_can_count_as_local() {
    let mut owner = owner_with(json!({"workspace": "session", "workspace_scrub": true}));
    std::os::unix::fs::symlink(owner.write("~/Photos/cat.jpg", "").parent().unwrap(), owner.path("photos")).unwrap();
    owner.write(".git/HEAD", "");
    let local = ["rm -rf build", "mv a.md b.md", "rm *.log", "rm photos", "git branch -D old", "git clean -fd"];
    assert_categories(&owner, &local.map(|command| (command, "local_write shell")));
    let beyond = [
        "rm ../a.md",
        "rm photos/cat.jpg",
        "rm -rf ~/project",
        "rm -rf .git",
        "rm -rf \"$(./unknown)\"",
        "mv a.md ~/",
        "rm /tmp/a",
    ];
    for command in beyond {
        assert!(categories(&owner, command).contains("scrub"), "{command}");
    }
    owner.cwd = owner.home.clone();
    assert_eq!(categories(&owner, "rm -r Photos"), "scrub");
}

#[test]
fn a_lone_proof_runs_at_any_level_and_nothing_rides_along() {
    let owner = worker_with(json!({"default_level": "L0"}));
    let lone = "standing proof file report.md 'orders: 412'";
    assert_eq!(owner.shell(GUARD, lone), "pass");
    assert_eq!(owner.shell(GUARD, &format!("{lone} --json 2>&1")), "pass");
    for command in ["# ; touch a", "# > a", "# $(touch a)", "./#", "PATH=. #", "env #", "# | sh"] {
        assert_eq!(owner.shell(GUARD, &command.replace('#', lone)), "approve", "{command}");
    }
}

#[test]
fn a_proof_in_the_terminal_belongs_to_the_session_that_the_hook_saw() {
    let mut owner = worker_with(json!({"workspace": "session"}));
    let in_agents_shell = |owner: &Owner| {
        let mut shell = owner.process("sh");
        shell.env("HERMES_REAL_HOME", &owner.home).env("HERMES_SESSION_ID", "someone else's");
        String::from_utf8(shell.args(["-c", "standing proof file report.md 412; true"]).output().unwrap().stdout)
            .unwrap()
    };
    assert!(in_agents_shell(&owner).contains("bound to no session"));
    assert!(completion_refusal(&owner).is_some());
    assert_eq!(owner.shell(GUARD, "standing proof file report.md 412"), "pass");
    assert!(in_agents_shell(&owner).starts_with("pass"));
    assert_eq!(completion_refusal(&owner), None);
    owner.new_session();
    assert!(completion_refusal(&owner).is_some());
}

#[test]
fn the_terminal_is_no_way_round_the_completion_gate() {
    let owner = worker_with(json!({"default_level": "L2"}));
    let own = format!("hermes kanban complete {CARD} --summary Written");
    assert_eq!(owner.shell(GUARD, &own), "block");
    assert_eq!(owner.shell(GUARD, &format!("echo '{own}'")), "pass");
    prove_report(&owner);
    assert_eq!(owner.shell(GUARD, &own), "pass");
    assert_eq!(owner.shell(GUARD, &format!("hermes kanban complete {CARD} t_other")), "block");
    assert_eq!(owner.shell(GUARD, &format!(r#"{own} --metadata '{{"artifacts": ["chart.png"]}}'"#)), "block");
}

#[test]
fn a_command_cannot_change_a_shared_ledger() {
    let owner = owner_with(json!({"db_path": "~/shared/trust.db"}));
    set_level(&owner, "L3");
    for command in ["rm -r ~/shared", "sqlite3 ~/shared/trust.db 'UPDATE actors SET level = 3'"] {
        assert_eq!(owner.shell(GUARD, command), "block", "{command}");
    }
    assert_eq!(owner.shell(GUARD, "touch ~/shared/notes.md"), "pass");
}

#[test]
fn code_is_judged_as_a_command_is() {
    let owner = owner_with(json!({}));
    for (level, code) in [("L2", "print('rm -rf /')"), ("L3", "import os\nos.remove('a.md')")] {
        assert_eq!(level_needed(&owner, "execute_code", json!({"code": code})), level, "{code}");
    }
}
