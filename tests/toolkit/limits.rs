//! Large calls, large trees, little memory, and protected paths that can be reached or spelled in more than one way.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::{Value, json};

use super::{GUARDS, action, careful_owner, command};
use crate::support::{Owner, binary};

const GATING: [&str; 3] = ["promise", "standing", "continuum"];
const MIB: usize = 1024 * 1024;

fn directive(owner: &Owner, guard: &str, text: &str) -> Value {
    owner.hook(guard, &owner.before("terminal", command(text)))
}

fn message(directive: &Value) -> &str {
    directive["message"].as_str().unwrap_or_default()
}

/// Hard links, since they are the quickest entries to make.
fn fill(folder: &Path, count: usize) {
    fs::create_dir_all(folder).unwrap();
    for number in 0..count {
        let (file, first) =
            (folder.join(format!("f{number}.js")), folder.join(format!("f{}.js", number / 1000 * 1000)));
        if file == first { fs::write(file, "") } else { fs::hard_link(first, file) }.unwrap();
    }
}

#[test]
fn a_script_past_the_limit_is_asked_about_by_every_gating_guard() {
    let owner = careful_owner();
    owner.command("promise", &["add", "command", "git push --force"]);
    let padding = "echo a line that does nothing\n".repeat(MIB / 29);
    owner.write("big.sh", format!("#!/bin/sh\n{padding}rm -rf ~/Photos ~/.hermes/guards\n"));
    for text in ["sh big.sh", "./big.sh", ". ./big.sh", "cat big.sh | sh"] {
        for guard in GATING {
            let asked = directive(&owner, guard, text);
            assert_eq!(action(&asked), "approve", "{guard}: {text}: {asked}");
            assert!(message(&asked).contains("limit of 1 MiB"), "{asked}");
        }
    }
    let checked = owner.query("promise", &["check", "sh big.sh"]);
    assert_eq!((&checked["verdict"], &checked["unread"]), (&json!("ask"), &json!(["text"])));
    assert_eq!(owner.query("standing", &["why", "sh big.sh"])["verdict"], "ask");
    assert_eq!(owner.shell("promise", "sh big.sh; rm -r ~/Photos"), "block");
}

#[test]
fn a_large_program_in_another_language_is_only_an_unknown_one() {
    let owner = careful_owner();
    owner.write("tool", format!("#!/usr/bin/env node\n{}", "1;\n".repeat(MIB)));
    owner.write("built", vec![0; 2 * MIB]);
    assert_eq!(owner.shell("promise", "./tool --version; ./built"), "pass");
}

#[test]
fn safehouse_asks_about_an_unread_call_only_if_it_mentions_plugins() {
    let (owner, padding) = (Owner::new(), "x".repeat(MIB));
    assert_eq!(owner.shell("safehouse", &format!("echo {padding}; cp -r p ~/.hermes/plugins/")), "approve");
    assert_eq!(owner.shell("safehouse", &format!("echo {padding}; cp -r p q")), "pass");
}

#[test]
fn a_delete_is_seen_after_a_large_document_or_a_long_loop() {
    let owner = careful_owner();
    fill(&owner.cwd.join("data"), 1500);
    let document = "one more line of a long report\n".repeat(11 * MIB / 310);
    for before in [
        format!("cat > report.txt <<'END'\n{document}END"),
        format!("cat > report.txt <<END\n{document}END"),
        "for f in data/*; do n=$(basename \"$f\"); cp \"$f\" \"/tmp/$n\"; ls data | wc -l; done".to_owned(),
        "for i in {1..200}; do for j in {1..200}; do echo \"$i,$j\" >> d.csv; done; done".to_owned(),
    ] {
        assert_eq!(owner.shell("promise", &before), "pass", "{before:.60}");
        let blocked = directive(&owner, "promise", &format!("{before}\nrm -rf ~/Pho*"));
        assert!(message(&blocked).contains("would delete `~/Photos`"), "{before:.60}: {blocked}");
    }
}

#[test]
fn a_large_tree_neither_hides_a_delete_nor_stops_work() {
    let owner = careful_owner();
    owner.command("promise", &["add", "path", "*.pem"]);
    owner.write("package.json", "{}");
    fill(&owner.cwd.join("node_modules"), 106_000);
    let blocked = directive(&owner, "promise", "ls node_modules/* node_modules/*.js; rm -rf ~/Pho*");
    assert!(message(&blocked).contains("would delete `~/Photos`"), "{blocked}");
    for text in ["npm install", "rm -rf node_modules"] {
        assert_eq!(directive(&owner, "promise", text), Value::Null, "{text}");
    }
    owner.write("node_modules/tls/key.pem", "");
    assert_eq!(owner.shell("promise", "npm install"), "pass");
    assert_eq!(owner.shell("promise", "rm -rf node_modules"), "block");
}

/// A command-line tool of the usual shape: many subcommands, which share helpers and go through what a service returns.
fn long_script() -> String {
    let head = "import argparse, json, os, shutil, urllib.request\nSTATE = os.path.expanduser('~/.hermes/.env')\n\
        def get(url):\n    for attempt in range(3):\n        try:\n            \
        return json.load(urllib.request.urlopen(url))\n        except OSError:\n            continue\n";
    let subcommand = |number: usize| {
        format!(
            "def show{number}(args):\n    rows = []\n    for page in range(50):\n        \
             for slot in range(40):\n            data = get(f'https://api.example/{number}/{{page}}')\n            \
             if data:\n                rows.append(data)\n    print(rows)\n\n"
        )
    };
    let names = || (0..150).map(|number| format!("show{number}")).chain(["wipe".to_owned()]);
    let declared: String = names().map(|name| format!("sub.add_parser('{name}').add_argument('--to')\n")).collect();
    let dispatch: String = names().map(|name| format!("if args.name == '{name}': {name}(args)\n")).collect();
    format!(
        "{head}{}def wipe(args):\n    shutil.rmtree(os.path.expanduser('~/Photos'))\n\
         parser = argparse.ArgumentParser()\nsub = parser.add_subparsers(dest='name')\n\
         {declared}args = parser.parse_args()\n{dispatch}",
        (0..150).map(subcommand).collect::<String>()
    )
}

#[test]
fn a_long_script_is_judged_by_the_subcommand_that_it_is_given() {
    let owner = careful_owner();
    owner.write("tool.py", long_script());
    assert_eq!(directive(&owner, "promise", "python3 tool.py show7"), Value::Null);
    assert_eq!(owner.shell("promise", "python3 tool.py wipe"), "block");
}

#[test]
fn the_link_that_leads_to_hermes_home_is_protected() {
    let owner = Owner::new();
    fs::rename(&owner.hermes, owner.home.join("stored")).unwrap();
    symlink("stored", &owner.hermes).unwrap();
    for text in ["ln -sfn /tmp/new ~/.hermes", "rm ~/.hermes", "mv ~/.hermes ~/old", "mv -T /tmp/new ~/.hermes"] {
        for guard in GATING {
            assert!(message(&directive(&owner, guard, text)).contains("R0"), "{guard}: {text}");
        }
    }
    assert_eq!(owner.shell("promise", "ln -sfn /tmp/new ~/other; touch ~/.hermes/notes.md"), "pass");
}

#[test]
fn every_link_on_the_way_to_a_protected_path_is_protected() {
    let owner = Owner::new();
    owner.write("~/disk/media/Photos/cat.jpg", "cat");
    owner.write("~/mounts/notes.txt", "");
    symlink("../disk", owner.home.join("mounts/current")).unwrap();
    symlink("mounts/current/media", owner.home.join("media")).unwrap();
    owner.command("promise", &["add", "path", "~/media/Photos", "--forbid", "delete"]);
    for text in ["ln -sfn /tmp ~/media", "unlink ~/mounts/current", "rm -r ~/mounts", "mv ~/disk ~/old"] {
        assert_eq!(owner.shell("promise", text), "block", "{text}");
    }
    for text in ["rm ~/mounts/notes.txt", "touch ~/media/new", "ls ~/media", "ln -s ~/media m; rm m"] {
        assert_eq!(owner.shell("promise", text), "pass", "{text}");
    }
}

#[test]
fn a_name_is_protected_however_its_accents_are_encoded() {
    let spellings = ["Caf\u{e9}", "Cafe\u{301}"];
    for (typed, stored) in [(spellings[0], spellings[1]), (spellings[1], spellings[0])] {
        for rule in [format!("~/{typed}"), format!("~/{typed}/*.jpg"), format!("{typed}*")] {
            let owner = Owner::new();
            owner.write(&format!("~/{stored}/cat.jpg"), "cat");
            assert!(!owner.command("promise", &["add", "path", &rule]).contains("Nothing is at"));
            for text in [&format!("rm ~/{stored}/cat.jpg"), "rm -r ~/Caf*", "find ~ -name '*.jpg' -delete"] {
                assert_eq!(owner.shell("promise", text), "block", "{rule}: {text}");
            }
            assert_eq!(owner.shell("promise", "rm -r ~/Cafeteria"), "pass");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_protected() {
    let owner = Owner::new();
    let folder = owner.home.join(OsStr::from_bytes(b"Caf\xe9"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("cat.jpg"), "cat").unwrap();
    symlink(&folder, owner.cwd.join("shortcut")).unwrap();
    let added = owner.process(binary("promise")).args(["add", "path"]).arg(&folder).output().unwrap();
    assert!(added.status.success(), "{added:?}");
    for text in ["rm -r ~/Caf*", "rm ~/Caf*/*.jpg", r"rm -r ~/$'Caf\xe9'", "rm shortcut/cat.jpg", "find ~/C* -delete"] {
        assert_eq!(owner.shell("promise", text), "block", "{text}");
    }
    assert_eq!(owner.shell("promise", "rm -r ~/Cafe"), "pass");
    assert_eq!(owner.query("promise", &["check", "rm shortcut/cat.jpg"])["verdict"], "block");
}

#[cfg(target_os = "linux")]
#[test]
fn every_guard_decides_a_large_call_with_little_memory() {
    let owner = careful_owner();
    let calls = [
        ("terminal", format!("{}rm -r ~/Photos", ": a b c d e f g h i;".repeat(1500))),
        ("terminal", format!("{}rm -r ~/Photos", "a;".repeat(MIB / 3))),
        ("terminal", format!("cat > f <<E\n{}E\nrm -r ~/Photos", "a line of text\n".repeat(MIB / 8))),
        ("execute_code", format!("x = [{}]\nimport shutil; shutil.rmtree('../Photos')", "1,".repeat(MIB / 3))),
    ];
    for (tool, text) in calls {
        let event = owner.write("event.json", owner.before(tool, json!({"command": text, "code": text})).to_string());
        for guard in GUARDS {
            let mut limited = owner.process("sh");
            limited.args(["-c", "ulimit -v 300000; exec \"$0\" hook --ask host"]).arg(binary(guard));
            let output = limited.stdin(fs::File::open(&event).unwrap()).output().unwrap();
            assert!(output.status.success(), "{guard}: {text:.30}: {output:?}");
            assert!(guard != "promise" || !output.stdout.is_empty(), "{text:.30}");
        }
        assert_eq!(owner.failures(), "", "{text:.30}");
    }
}
