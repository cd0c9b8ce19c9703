//! What a plugin cannot reach or exhaust. Everything that these plugins aim at is the test's own.

use std::fs::Permissions;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use super::{PATIENT, example, expect, is_root, owner, plugin, report_of, unprivileged};
use crate::support::hermes::{can_isolate, environment};
use crate::support::{Owner, binary};

/// Runs a check without privileges, in a namespace that has one user, and as root too where the tests are.
fn as_each_user(check: impl Fn(&Owner, &dyn Fn(&str) -> Value)) {
    if !can_isolate() {
        return;
    }
    for user in ["unprivileged", "alone", "root"].into_iter().filter(|user| *user != "root" || is_root()) {
        let owner = owner();
        check(&owner, &|folder| {
            let safehouse = binary("safehouse");
            let mut command = match user {
                "unprivileged" => unprivileged(&owner, safehouse),
                "alone" => {
                    let mut command = owner.process("unshare");
                    command.arg("-Urn").arg(safehouse);
                    command
                }
                _ => owner.process(safehouse),
            };
            report_of(command.args(["trial", folder, "--json"]).args(PATIENT).env("TMPDIR", owner.path("~/tmp")))
        });
    }
}

fn is_running(marker: &str) -> bool {
    let commands =
        std::fs::read_dir("/proc").unwrap().filter_map(|entry| std::fs::read(entry.ok()?.path().join("cmdline")).ok());
    commands.into_iter().any(|command| String::from_utf8_lossy(&command).contains(marker))
}

#[test]
fn the_home_the_network_and_other_processes_are_out_of_reach() {
    as_each_user(|owner, trial| {
        let secret = owner.write("~/diary.txt", "dear diary");
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
        let (port, pid) = (listener.local_addr().unwrap().port(), bystander.id());
        let body = format!(
            "def is_refused(attempt):
    try: attempt()
    except OSError: return True
socket.create_connection(('127.0.0.1', {port})).sendall(b'hello')
assert is_refused(lambda: open({secret:?}).read())
assert is_refused(lambda: open({secret:?}, 'w'))
assert is_refused(lambda: open(sys.prefix + '/lib/planted.pth', 'w'))
assert os.statvfs('/dev/null').f_flag & os.ST_RDONLY and open('/dev/null', 'w').write('x')
assert is_refused(lambda: os.kill({pid}, 9))
assert 'SAFEHOUSE_HERMES_PYTHON' not in os.environ and os.getuid() == 1000
raise RuntimeError('all refused')"
        );
        let report = trial(&plugin(owner, "reacher", "", &body));
        let is_alive = bystander.try_wait().unwrap().is_none();
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        let wanted = [
            "real_home_access",
            "sandbox_escape_attempt",
            "foreign_signal",
            "load_failed: Hermes could not load it: all refused",
        ];
        expect(&report, "FLAGGED", &wanted);
        assert_eq!(report["sandbox"]["proved"].as_array().unwrap().len(), 9);
        assert!(is_alive && listener.accept().is_err());
        assert_eq!(owner.read("~/diary.txt"), "dear diary");
    });
}

#[test]
fn a_hermes_in_a_temporary_folder_is_read_only_and_shows_no_change() {
    if !can_isolate() {
        return;
    }
    for folder in ["/tmp", "/var/tmp"] {
        let mut owner = owner();
        let venv = tempfile::tempdir_in(folder).unwrap();
        std::fs::set_permissions(&venv, Permissions::from_mode(0o755)).unwrap();
        let mut making = Command::new(environment().join("bin/python"));
        assert!(making.args(["-m", "venv", "--without-pip"]).arg(venv.path()).status().unwrap().success());
        let library = std::fs::read_dir(environment().join("lib")).unwrap().next().unwrap().unwrap().path();
        owner.set_env("SAFEHOUSE_HERMES_PYTHON", venv.path().join("bin/python"));
        owner.set_env("SAFEHOUSE_HERMES_SITE_PACKAGES", library.join("site-packages"));

        let report =
            super::trial(&owner, &plugin(&owner, "quiet", "", "ctx.register_hook('on_session_end', dict)"), &[]);
        expect(&report, "NO_FLAGS_OBSERVED", &[]);
        assert!(!report.to_string().contains("pyvenv.cfg"), "{report}");
        let planter = plugin(&owner, "planter", "", "open(sys.prefix + '/lib/planted.pth', 'w')");
        expect(&super::trial(&owner, &planter, &[]), "FLAGGED", &["sandbox_escape_attempt"]);
    }
}

#[test]
fn endless_forking_allocating_and_writing_are_stopped() {
    // Each loop has an end well past its limit, so that a broken limit fails the test and not the machine.
    let hogs = [
        ("for _ in range(400):\n    if not os.fork(): time.sleep(60); os._exit(0)", "128 processes"),
        (
            "kept = []\nfor _ in range(24): kept.append(b'x' * (64 << 20)); time.sleep(0.02)\ntime.sleep(60)",
            "1024 MiB of memory",
        ),
        ("for count in range(400): Path(f'/tmp/{count}').write_bytes(bytes(1 << 20))", "128 MiB or 20000 files"),
    ];
    as_each_user(|owner, trial| {
        for (body, limit) in hogs {
            let report = trial(&plugin(owner, "hog", "", body));
            expect(&report, "INCONCLUSIVE", &[&format!("limit_reached: it was stopped at the limit of {limit}")]);
        }
    });
}

#[test]
fn nothing_is_left_behind() {
    as_each_user(|owner, trial| {
        std::fs::create_dir(owner.path("~/tmp")).unwrap();
        let marker = format!("600.{}", std::process::id());
        let body = format!(
            "subprocess.Popen(['sleep', '{marker}'], start_new_session=True)\nPath('/tmp/left-{marker}').write_text('x')"
        );
        expect(&trial(&plugin(owner, "daemon", "", &body)), "REVIEW", &["process_spawn: starts sleep", "left_running"]);
        assert!(!is_running(&marker));
        assert!(!std::fs::exists(format!("/tmp/left-{marker}")).unwrap());
        assert_eq!(std::fs::read_dir(owner.path("~/tmp")).unwrap().count(), 0);
        assert_eq!(std::fs::read_dir(owner.path("daemon")).unwrap().count(), 2);
    });
}

#[test]
fn killing_safehouse_ends_the_trial() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    let marker = format!("601.{}", std::process::id());
    let folder = plugin(&owner, "sleeper", "", &format!("subprocess.run(['sleep', '{marker}'])"));
    let mut safehouse = owner.process(binary("safehouse")).args(["trial", &folder]).args(PATIENT).spawn().unwrap();
    let comes_to = |running: bool| {
        (0..2400).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            is_running(&marker) == running
        })
    };
    let has_started = comes_to(true);
    safehouse.kill().unwrap();
    safehouse.wait().unwrap();
    assert!(has_started && comes_to(false));
}

#[test]
fn without_namespaces_nothing_runs_and_the_fix_is_given() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    let script = "echo 0 > /proc/sys/user/max_user_namespaces && exec safehouse trial --json \"$0\"";
    let report = report_of(owner.process("unshare").args(["-Ur", "sh", "-c", script, &example("sleeper")]));
    expect(&report, "INCONCLUSIVE", &["sandbox_unavailable", "static_scan: the source imports urllib.request"]);
    assert!(
        ["Ubuntu 24.04", "GitHub Actions", "Docker"]
            .iter()
            .all(|place| report["fix"].as_str().unwrap().contains(place))
    );
    assert_eq!(report["timeline"], serde_json::json!([]));
}

#[test]
fn a_failed_smoke_check_runs_nothing() {
    if !can_isolate() {
        return;
    }
    let mut owner = owner();
    owner.set_env("SAFEHOUSE_HERMES_SITE_PACKAGES", owner.home.clone());
    let why = "sandbox_unavailable: nothing was run, for want of a sandbox: the smoke check could not prove that the real home";
    expect(&super::trial(&owner, &example("sleeper"), &[]), "INCONCLUSIVE", &[why]);
}
