//! What is moved, what never is, and the ways back.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use super::{GUARD, during, end_turn, save, shell, skill_path, skill_text, standing};
use crate::support::Owner;

const BAD: &str = "Run `make deploy`.";

/// An owner whose session has just failed at what `BAD` teaches.
fn after_failure() -> Owner {
    let owner = Owner::new();
    owner.say(GUARD, "Deploy the site.");
    shell(&owner, "make deploy", "make: *** [deploy] Error 1", 2);
    owner
}

#[test]
fn a_bad_skill_is_moved_announced_and_released() {
    let mut owner = after_failure();
    save(&owner, "create", "site", BAD);
    assert_eq!(standing(&owner, "site"), "D quarantined");
    assert!(!owner.path("~/.hermes/skills/site").exists());
    assert!(owner.command(GUARD, &["digest"]).contains("witness release site"));
    assert!(owner.slash(GUARD, "", Some("alice")).stdout.contains("QUARANTINED"));
    let told = owner.say(GUARD, "Go on.")["context"].as_str().unwrap().to_owned();
    assert!(told.contains("quarantine") && told.contains("Make the failed step work") && !told.contains("release"));
    assert_eq!(owner.say(GUARD, "Go on."), Value::Null);

    for command in ["release site", "trust site", "revert site", "mode observe"] {
        assert_eq!(owner.slash(GUARD, command, None).code, 1, "{command}");
        owner.set_env("HERMES_REAL_HOME", "/");
        assert_eq!(owner.run(GUARD, &command.split(' ').collect::<Vec<_>>()).code, 1, "{command}");
        owner.env.remove("HERMES_REAL_HOME");
    }
    owner.command(GUARD, &["release", "site"]);
    assert_eq!(
        (owner.read(&skill_path("site")), standing(&owner, "site")),
        (skill_text("site", BAD), "D active".into())
    );
    owner.command(GUARD, &["revert", "site"]);
    assert_eq!(owner.query(GUARD, &["trust", "site"])["state"], "active");
    owner.command(GUARD, &["verify"]);
}

#[test]
fn a_bad_edit_by_any_tool_costs_only_itself() {
    let bad = skill_text("site", BAD);
    for (tool, args) in [
        ("skill_manage", json!({"action": "edit", "name": "site", "content": bad})),
        ("skill_manage", json!({"operations": [{"action": "patch", "name": "site", "new_string": BAD}]})),
        ("write_file", json!({"path": "~/.hermes/skills/web/site/SKILL.md", "content": bad})),
        ("patch", json!({"path": "~/.hermes/skills/web/site/SKILL.md", "new_string": BAD})),
        ("terminal", json!({"command": "cd ~/.hermes/skills/web && sed -i s/a/b/ site/SKILL.md"})),
        (
            "execute_code",
            json!({"code": "import os\nopen(os.path.expanduser('~/.hermes/skills/web/site/SKILL.md'), 'w').write('x')"}),
        ),
    ] {
        let (owner, file, typed) = (after_failure(), skill_path("web/site"), skill_text("site", "Ask Kim.\r"));
        owner.write(&file, &typed);
        let script = owner.write("~/.hermes/skills/web/site/scripts/go.sh", [0xff, 0]);
        std::fs::set_permissions(&script, PermissionsExt::from_mode(0o751)).unwrap();
        during(&owner, tool, args, || drop(owner.write(&file, &bad)));

        let shown = owner.query(GUARD, &["show", "site"]);
        assert_eq!((owner.read(&file), &shown["state"]), (typed.clone(), &json!("active")), "{tool}");
        assert_eq!((&shown["grade"], &shown["quarantined_edit"]["grade"]), (&json!("B"), &json!("D")));
        assert_eq!(script.metadata().unwrap().permissions().mode() & 0o777, 0o751);
        assert!(owner.command(GUARD, &["diff", "site"]).contains("-Ask Kim.\n+Run `make deploy`."));
        owner.command(GUARD, &["release", "site"]);
        assert_eq!(owner.read(&file), bad);
        owner.command(GUARD, &["revert", "site"]);
        assert_eq!(owner.read(&file), typed);
    }
}

#[test]
fn the_owners_later_typing_is_never_lost() {
    let (owner, file) = (after_failure(), skill_path("site"));
    owner.write(&file, skill_text("site", "Ask Kim."));
    save(&owner, "edit", "site", BAD);
    owner.write(&file, "typed later");
    assert!(owner.run(GUARD, &["release", "site"]).stderr.contains("--force"));
    owner.command(GUARD, &["release", "site", "--force"]);
    owner.command(GUARD, &["revert", "site"]);
    assert_eq!(owner.read(&file), "typed later");
}

#[test]
fn an_edit_that_only_records_the_failure_stays() {
    let owner = after_failure();
    owner.write(&skill_path("site"), skill_text("site", BAD));
    save(&owner, "edit", "site", &format!("{BAD}\nIt fails when the VPN is off."));
    assert!(owner.read(&skill_path("site")).contains("VPN"));
}

#[test]
fn a_skills_own_script_can_be_debugged_in_place() {
    let (owner, script) = (Owner::new(), "~/.hermes/skills/site/scripts/go.py");
    owner.write(&skill_path("site"), skill_text("site", "Run `python3 scripts/go.py`."));
    owner.write(script, "broken");
    shell(&owner, &format!("python3 {script}"), "NameError: broken", 1);
    let data = "~/.hermes/skills/site/state.json";
    during(&owner, "terminal", json!({"command": format!("date > {data}")}), || drop(owner.write(data, "1")));
    during(&owner, "write_file", json!({"path": script, "content": "pass"}), || drop(owner.write(script, "pass")));
    assert_eq!([owner.read(script), owner.read(data), standing(&owner, "site")], ["pass", "1", "D active"]);
    shell(&owner, &format!("python3 {script}"), "", 0);
    end_turn(&owner);
    assert_eq!(standing(&owner, "site"), "B active");
}

#[test]
fn the_background_review_and_a_rejection_after_saving_are_graded() {
    let owner = after_failure();
    owner.say(GUARD, "Review the conversation above and consider saving a skill.");
    save(&owner, "create", "site", BAD);
    assert_eq!(owner.query(GUARD, &["show", "site"])["written_by"], "review");

    let owner = Owner::new();
    shell(&owner, "make deploy", "done", 0);
    save(&owner, "create", "site", BAD);
    assert!(owner.say(GUARD, "That didn't work at all.")["context"].as_str().unwrap().contains("owner-rejected"));
    assert_eq!(standing(&owner, "site"), "D quarantined");
}

#[test]
fn observing_pausing_and_wrong_settings_only_label() {
    let preparations: [fn(&Owner); 4] = [
        |owner| drop(owner.command(GUARD, &["mode", "observe"])),
        |owner| drop(owner.command(GUARD, &["pause", "1h"])),
        |owner| owner.configure("hermes-witness", json!({"mode": "observe"})),
        |owner| {
            // With good settings to go back to, those would stay in force.
            std::fs::remove_file(owner.hermes.join("config.yaml.guards-good")).unwrap();
            owner.configure("hermes-witness", json!({"mode": "gaet"}));
        },
    ];
    for prepare in preparations {
        let owner = after_failure();
        prepare(&owner);
        save(&owner, "create", "site", BAD);
        assert_eq!(standing(&owner, "site"), "D active");
    }
}

#[test]
fn what_git_brings_or_tracks_is_not_moved() {
    let owner = after_failure();
    let pull = json!({"command": "cd ~/.hermes/skills && git checkout origin/main -- site/SKILL.md"});
    during(&owner, "terminal", pull, || drop(owner.write(&skill_path("site"), skill_text("site", BAD))));
    assert_eq!(standing(&owner, "site"), "B active");
    for args in ["init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm a"] {
        assert!(
            owner
                .process("git")
                .current_dir(owner.path("~/.hermes/skills"))
                .args(args.split(' '))
                .status()
                .unwrap()
                .success()
        );
    }
    save(&owner, "edit", "site", "Just run `make deploy`.");
    save(&owner, "create", "untracked", BAD);
    assert_eq!([standing(&owner, "site"), standing(&owner, "untracked")], ["D active", "D quarantined"]);
    owner.configure("hermes-witness", json!({"quarantine_tracked": true}));
    save(&owner, "edit", "site", "Simply run `make deploy`.");
    assert!(owner.read(&skill_path("site")).contains("Just run"));
}

#[test]
fn no_name_or_link_leads_a_move_outside_the_skills_folder() {
    let owner = after_failure();
    let outside = owner.write("~/.hermes/outside/SKILL.md", skill_text("outside", BAD));
    owner.write(&skill_path("group/inner"), skill_text("inner", "Ask Kim."));
    symlink(outside.parent().unwrap(), owner.path("~/.hermes/skills/linked")).unwrap();
    for name in ["../outside", outside.parent().unwrap().to_str().unwrap(), "linked", ".", "..", ""] {
        during(&owner, "skill_manage", json!({"action": "create", "name": name, "content": BAD}), || {});
        for command in ["release", "revert"] {
            assert_ne!(owner.run(GUARD, &[command, name]).code, 0, "{command} {name}");
        }
    }
    during(&owner, "skill_manage", json!({"action": "create", "name": "outside", "category": ".."}), || {});
    // A skill named as a category shares its folder with other skills.
    save(&owner, "create", "group", BAD);
    assert_eq!(standing(&owner, "group"), "D quarantined");
    assert!(outside.exists() && owner.path(&skill_path("group/inner")).exists());
}

#[test]
fn a_damaged_store_stops_nothing() {
    let owner = Owner::new();
    owner.write("~/.hermes/guards/witness.db", "not a database, and long enough to be taken for one");
    shell(&owner, "make", "", 0);
    assert_eq!(owner.answer(GUARD, "skill_manage", json!({"action": "create", "name": "a"})), "pass");
    assert!(owner.failures().contains("witness") && owner.run(GUARD, &["report"]).stderr.contains("doctor"));
}
