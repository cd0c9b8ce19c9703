//! Where `setup` tells Hermes to find the binaries, and whose files it writes.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};

use super::{GUARDS, command};
use crate::support::{Owner, binary};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BOTH: [&str; 2] = ["promise", "hermes-guards"];
/// The user of Hermes' image.
const HERMES: u32 = 10_000;

/// An owner on the binaries' own file system, with none of them on `PATH`.
fn owner() -> Owner {
    let mut owner = Owner::inside(Path::new(env!("CARGO_TARGET_TMPDIR")));
    owner.set_env("PATH", "/usr/bin:/bin");
    owner
}

fn install(names: &[&str], folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for name in names {
        // Another process copies, so that none of this one's children inherits the file open for writing.
        let copy = || Command::new("cp").arg(binary(name)).arg(folder).status().unwrap().success();
        assert!(fs::hard_link(binary(name), folder.join(name)).is_ok() || copy());
    }
}

fn link(names: &[&str], folder: &Path, to: &Path) {
    fs::create_dir_all(folder).unwrap();
    for name in names {
        let _ = fs::remove_file(folder.join(name));
        symlink(to.join(name), folder.join(name)).unwrap();
    }
}

fn run(owner: &Owner, program: &Path, args: &[&str]) -> Output {
    owner.process(program).args(args).output().unwrap()
}

fn query(owner: &Owner, program: &Path, args: &[&str]) -> Value {
    let output = run(owner, program, &[&["--json"], args].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// One of `promise doctor`'s checks, or null.
fn check(owner: &Owner, promise: &Path, name: &str) -> Value {
    let report = query(owner, promise, &["doctor"]);
    report["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).cloned().unwrap_or_default()
}

fn hooked(owner: &Owner) -> PathBuf {
    let config: Value = serde_yaml::from_str(&owner.read("~/.hermes/config.yaml")).unwrap();
    shlex::split(config["hooks"]["pre_tool_call"][0]["command"].as_str().unwrap()).unwrap().remove(0).into()
}

/// What a hook says to a command, or nothing.
fn objection(owner: &Owner, mut hook: Command, text: &str) -> String {
    let event = owner.write("~/event.json", owner.before("terminal", command(text)).to_string());
    let output = hook.arg("hook").stdin(fs::File::open(event).unwrap()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_all_reach(owner: &Owner, folder: &Path) {
    assert_eq!(hooked(owner), folder.join("hermes-guards"));
    let listing: Vec<Value> = serde_json::from_str(&owner.read("~/.hermes/plugins/hermes-guards/guards.json")).unwrap();
    let listed: Vec<&str> = listing.iter().map(|listed| listed["binary"].as_str().unwrap()).collect();
    assert_eq!(listed, BOTH.map(|name| folder.join(name).display().to_string()));
    assert!(owner.read("~/.hermes/scripts/hermes-guards-alerts.sh").contains(hooked(owner).to_str().unwrap()));
}

#[test]
fn a_link_is_recorded_and_outlasts_an_upgrade() {
    // How the package is kept, where its links are, and whether the owner calls the link or the file.
    let cases = [
        ("~/brew/Cellar/hermes-guards/VERSION/bin", "~/brew/bin", true),
        ("~/.local/share/uv/tools/hermes-guards/bin", "~/.local/bin", false),
        ("~/my programs/hermes-guards-VERSION", "~/my bin", true),
    ];
    for (kept, links, calls_link) in cases {
        let owner = owner();
        let (old, links) = (owner.path(&kept.replace("VERSION", VERSION)), owner.path(links));
        install(&BOTH, &old);
        link(&BOTH, &links, &old);
        let called = if calls_link { &links } else { &old }.join("hermes-guards");
        assert_eq!(query(&owner, &called, &["setup", "--notify"])["copies"], Value::Null);
        assert_all_reach(&owner, &links);

        fs::remove_dir_all(&old).unwrap();
        let new = owner.path(&kept.replace("VERSION", "99.0.0"));
        install(&BOTH, &new);
        link(&BOTH, &links, &new);
        for name in ["binary", "bridge"] {
            assert_eq!(check(&owner, &links.join("promise"), name)["status"], "ok", "{kept}");
        }
        let said = |text: String| objection(&owner, owner.process(hooked(&owner)), &text);
        let (links, new) = (links.display(), new.display());
        for change in [format!("rm '{links}/promise'"), format!("ln -sf /bin/true '{links}/hermes-guards'")] {
            assert!(said(change.clone()).contains("R0"), "{change}");
        }
        assert!(said(format!("rm -r '{new}'")).contains("R0"));
        for ordinary in ["cp tool", "ln -s ~/project/tool", "install -m 755 tool"] {
            assert_eq!(said(format!("{ordinary} '{links}/'")), "");
        }
    }
}

#[test]
fn a_link_to_the_current_folder_is_kept_and_another_program_of_the_same_name_is_not_taken() {
    let owner = owner();
    install(&BOTH, &owner.path(&format!("~/opt/{VERSION}")));
    symlink(VERSION, owner.path("~/opt/current")).unwrap();
    link(&["hermes-guards"], &owner.path("~/bin"), &owner.path("~/opt/current"));
    symlink("/bin/sh", owner.path("~/bin/promise")).unwrap();
    query(&owner, &owner.path("~/bin/hermes-guards"), &["setup"]);
    assert_eq!(hooked(&owner), owner.path("~/bin/hermes-guards"));
    assert!(owner.read("~/.hermes/plugins/hermes-guards/guards.json").contains("opt/current/promise"));
}

#[test]
fn caches_and_folders_of_one_version_are_told_from_lasting_places() {
    let versioned = format!("~/Downloads/hermes-guards-{VERSION}-linux");
    let cases = [
        ("~/.cache/pipx/0a1b/bin", true),
        ("~/.local/pipx/.cache/0a1b/bin", true),
        ("~/elsewhere/archive-v0/0a1b/bin", true),
        ("~/.hermes/cache/scratch", true),
        (&versioned, true),
        ("~/.cargo/bin", false),
        ("~/.local/share/pipx/venvs/hermes-guards/bin", false),
    ];
    for (place, is_copied) in cases {
        let owner = owner();
        install(&["promise"], &owner.path(place));
        link(&["promise"], &owner.path("~/.cache/links"), &owner.path(place));
        let report = query(&owner, &owner.path("~/.cache/links/promise"), &["setup", "--dry-run"]);
        assert_eq!(report["copies"].is_string(), is_copied, "{place}");
        assert!(!owner.hermes.join("guards").exists());
    }
}

#[test]
fn binaries_are_copied_out_of_a_cache_refreshed_and_removed() {
    let owner = owner();
    owner.write("~/.hermes/profiles/worker/config.yaml", "");
    let (cache, copies) = (owner.path("~/.cache/uv/archive-v0/0a1b/bin"), owner.path("~/.hermes/guards/bin"));
    let (front_door, promise) = (cache.join("hermes-guards"), cache.join("promise"));
    let changed = |program: &Path, args: &[&str]| query(&owner, program, args)["profiles"][0]["changed"].clone();
    install(&BOTH, &cache);
    changed(&front_door, &["setup", "--notify", "--all-profiles"]);
    assert_all_reach(&owner, &copies);
    assert_eq!(check(&owner, &promise, "binary")["status"], "ok");

    let grown = owner.process("sh").args(["-c", "echo >> \"$0\""]).arg(copies.join("hermes-guards")).status();
    assert!(grown.unwrap().success());
    assert!(check(&owner, &promise, "binary")["detail"].as_str().unwrap().contains("stale"));
    assert_eq!(changed(&front_door, &["setup"]), json!([copies.join("hermes-guards")]));

    fs::remove_dir_all(&cache).unwrap();
    assert!(objection(&owner, owner.process(hooked(&owner)), "rm ~/.hermes/guards/bin/promise").contains("R0"));
    assert_eq!(changed(&copies.join("hermes-guards"), &["setup"]), json!([]));

    // A proper install takes over, also for whatever still starts the copies.
    let installed = owner.path("~/.cargo/bin");
    let front_door = installed.join("hermes-guards");
    install(&BOTH, &installed);
    changed(&front_door, &["setup"]);
    assert_all_reach(&owner, &installed);
    assert_eq!(fs::read_link(copies.join("hermes-guards")).unwrap(), front_door);
    assert_eq!(changed(&copies.join("hermes-guards"), &["setup"]), json!([]));

    changed(&front_door, &["setup", "--remove"]);
    assert!(copies.exists(), "the worker still starts them");
    changed(&front_door, &["-p", "worker", "setup", "--remove"]);
    assert!(!copies.exists() && front_door.exists());
}

#[test]
fn the_bridge_declares_the_tools_that_the_binaries_offer() {
    let owner = Owner::new();
    owner.command("hermes-guards", &["setup"]);
    let manifest: Value = serde_yaml::from_str(&owner.read("~/.hermes/plugins/hermes-guards/plugin.yaml")).unwrap();
    let mut declared = manifest["provides_tools"].as_array().unwrap().clone();
    let tools = GUARDS.iter().flat_map(|guard| owner.query(guard, &["describe"])["tools"].as_array().unwrap().clone());
    let mut offered: Vec<Value> = tools.map(|tool| tool["name"].clone()).collect();
    declared.sort_by_key(Value::to_string);
    offered.sort_by_key(Value::to_string);
    assert_eq!(declared, offered);
}

/// A home that belongs to the image's user, if this process can give one away. If not, that is said loudly.
fn home_of_another_user() -> Option<Owner> {
    let mut owner = Owner::new();
    if !nix::unistd::geteuid().is_root() || chown(&owner.home, Some(HERMES), Some(HERMES)).is_err() {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "\n*** SKIPPED {test}: it needs root ***");
        return None;
    }
    fs::set_permissions(owner.home.parent().unwrap(), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(owner.write("~/.hermes/config.yaml", "display: {}\n"), Permissions::from_mode(0o640)).unwrap();
    owner.write("drafts/plan.md", "plan");
    for entry in walkdir::WalkDir::new(&owner.home).into_iter().flatten() {
        chown(entry.path(), Some(HERMES), Some(HERMES)).unwrap();
    }
    owner.set_env("PATH", "/usr/sbin:/usr/bin:/bin");
    owner.set_env("HOME", "/root");
    Some(owner)
}

#[test]
fn root_leaves_another_users_home_theirs() {
    let Some(owner) = home_of_another_user() else { return };
    let private = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::set_permissions(&private, Permissions::from_mode(0o700)).unwrap();
    install(&["promise"], private.path());
    let promise = private.path().join("promise");
    let as_root = |args: &[&str]| {
        let output = run(&owner, &promise, args);
        assert!(output.status.success(), "{args:?}: {output:?}");
    };
    let as_hermes = || {
        let mut hook = owner.process(hooked(&owner));
        hook.uid(HERMES).gid(HERMES).env("HOME", &owner.home);
        objection(&owner, hook, "rm drafts/plan.md")
    };
    as_root(&["setup"]);
    as_root(&["add", "path", "~/project/drafts", "I want to look first", "--ask"]);
    assert!(as_hermes().contains("request Q1"));
    as_root(&["allow", "Q1"]);
    as_root(&["doctor"]);
    assert_eq!(as_hermes(), "");
    for entry in walkdir::WalkDir::new(&owner.hermes).into_iter().flatten() {
        let metadata = entry.path().metadata().unwrap();
        assert_eq!((metadata.uid(), metadata.gid()), (HERMES, HERMES), "{}", entry.path().display());
    }
    assert_eq!(fs::metadata(owner.hermes.join("config.yaml")).unwrap().mode() & 0o777, 0o640);
    assert_eq!(owner.failures(), "");

    // As the first release left them, when root ran it.
    for file in ["config.yaml", "guards/promise.db", "plugins/hermes-guards"] {
        chown(owner.hermes.join(file), Some(0), Some(0)).unwrap();
        let refusal = String::from_utf8(run(&owner, &promise, &["setup"]).stderr).unwrap();
        let check = check(&owner, &promise, "files");
        let fix = check["fix"].as_str().unwrap();
        assert!(check["status"] == "problem" && refusal.contains(fix), "{check} {refusal}");
        assert!(owner.process("sh").args(["-c", fix.split('`').nth(1).unwrap()]).status().unwrap().success());
        as_root(&["doctor"]);
    }
    // Wherever the clone lies, this path needs no quotes.
    let hidden = tempfile::tempdir().unwrap();
    fs::set_permissions(&hidden, Permissions::from_mode(0o700)).unwrap();
    let (copy, link) = (hooked(&owner), hidden.path().join("promise"));
    std::os::unix::fs::symlink(&promise, &link).unwrap();
    for file in ["~/.hermes/config.yaml", "~/.hermes/shell-hooks-allowlist.json"] {
        owner.write(file, owner.read(file).replace(copy.to_str().unwrap(), link.to_str().unwrap()));
    }
    let check = check(&owner, &promise, "binary");
    assert!(check["status"] == "problem" && check["detail"].as_str().unwrap().contains("may not run"), "{check}");
}

#[test]
fn root_stays_root_where_hermes_itself_is() {
    let Some(owner) = home_of_another_user() else { return };
    owner.write("~/.hermes/state.db", "");
    owner.command("promise", &["add", "tool", "browser_*", "no"]);
    assert_eq!(fs::metadata(owner.hermes.join("guards/promise.db")).unwrap().uid(), 0);
}
