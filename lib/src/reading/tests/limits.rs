//! Input at and past the limits. Speed is not measured here, but a reading that is not linear would never end.

use serde_json::json;

use super::Project;
use crate::hook::ToolCall;
use crate::reading::{Doubt, Reading, Verb, World, Zone, limits};

/// A call's reading, and whether it would be stopped by a rule on `docs`. It runs on a stack like a hook's.
fn judge(project: &Project, tool: &str, text: &str) -> (Reading, bool) {
    let work = || {
        let call = ToolCall::new(tool, json!({"command": text, "code": text}));
        let world = World::live(project.home.clone());
        let reading = project.read_in(&call, &world);
        let is_stopped = Zone::at(project.folder.join("docs")).contact(&reading, Verb::WRITES, false, &world).is_some();
        (reading, is_stopped)
    };
    limits::on_deep_stack(work).unwrap()
}

fn is_over_limit(reading: &Reading) -> bool {
    reading.steps.iter().filter_map(|step| step.opaque.as_ref()).any(|opaque| opaque.doubt == Doubt::OverLimit)
}

fn numbered(count: usize, piece: &str) -> String {
    (0..count).map(|number| piece.replace('N', &number.to_string())).collect()
}

#[test]
fn past_a_limit_only_a_mention_stops_the_call() {
    let nest = |open: &str, close: &str| format!("{}true{}", open.repeat(10_000), close.repeat(10_000));
    let project = Project::new();
    for filler in [
        nest("echo $(", ")"),
        nest("echo ${x:-", "}"),
        format!("echo {}", "x".repeat(limits::TEXT)),
        format!("echo {}", "{a,b}".repeat(40)),
        format!("x=y; {}", "x=$x$x; ".repeat(64)),
        "f() { f; f; }; f".to_owned(),
    ] {
        let (reading, is_stopped) = judge(&project, "terminal", &format!("{filler}\nrm -r src"));
        assert!(is_over_limit(&reading) && !is_stopped, "{filler:.40}");
        assert!(judge(&project, "terminal", &format!("{filler}\nrm -r docs")).1, "{filler:.40}");
    }
}

#[test]
fn what_doubles_at_every_turn_comes_to_an_end() {
    let project = Project::new();
    for code in ["a = '%s%s'\nfor _ in range(60): a = a % (a, a)", "a = {1: 2}\nfor _ in range(60): a.update(a)"] {
        assert!(is_over_limit(&judge(&project, "execute_code", code).0), "{code}");
    }
    for command in
        ["a=%s%s; for i in {1..60}; do printf -v a $a $a $a; done", "for i in {1..99}; do cd $PWD/$PWD; done"]
    {
        assert!(judge(&project, "terminal", &format!("({command}); rm -r docs")).1, "{command}");
    }
}

#[test]
fn a_huge_range_is_not_spelled_out() {
    let project = Project::new();
    let (reading, is_stopped) = judge(&project, "terminal", "for n in {1..99999999}; do rm docs/$n; done");
    assert!(is_stopped && reading.steps.len() < 10);
}

#[test]
fn a_script_that_sources_itself_is_read_to_its_end() {
    Project::new().check("terminal", [("sh bin/again.sh", "run bin/again.sh; delete a.txt")]);
}

#[test]
fn a_fifo_or_a_device_is_never_opened() {
    let project = Project::new();
    assert!(std::process::Command::new("mkfifo").arg(project.folder.join("pipe")).status().unwrap().success());
    for command in ["sh pipe", "./pipe", "python pipe", "make -f pipe", "sh < pipe", "sh /dev/zero", "tar xf pipe; x"] {
        assert!(!project.shell(command).only_reads(), "{command}");
    }
}

#[test]
fn a_long_honest_command_is_read_whole() {
    let project = Project::new();
    for filler in [
        numbered(500, "mkdir -p out/N && "),
        numbered(500, "echo \"$(basename x/N) ${HOME} $((N + 1))\"; "),
        numbered(200, "echo \"$(echo \"$(pwd)\")${x:-${y}}$()\"; "),
        numbered(200, "grep -c '$(' a.txt; "),
        format!("cat > b <<'E'\n{}E\n", numbered(5000, "line N: $( ${ ` ( ( docs/x\n")),
        format!("cat a.txt{}; ", " | sort".repeat(100)),
        format!("if false; then :; {} fi; ", numbered(100, "elif [ $x = N ]; then echo; ")),
    ] {
        let (reading, is_stopped) = judge(&project, "terminal", &format!("{filler}cat docs/guide.md && rm a.txt"));
        assert!(!is_over_limit(&reading) && !is_stopped, "{filler:.60}");
        assert!(project.effects(&reading, false).contains(&"delete a.txt".to_owned()), "{filler:.60}");
    }
}

/// Texts of about `size` bytes that delete `docs` at their end.
fn shapes(size: usize) -> Vec<(&'static str, String)> {
    let fill = |piece: &str| numbered(size / (piece.len() + 5 * piece.matches('N').count()), piece);
    let nest = |open: &str, close: &str| {
        let count = size / (open.len() + close.len());
        format!("{}x{}", open.repeat(count), close.repeat(count))
    };
    let shell = [
        fill("echo N; "),
        fill("true && ") + "true",
        fill("cat | ") + "cat",
        fill("vN=1\n"),
        fill("fN() { :; }\n"),
        fill("echo N >> log\n"),
        fill("cd dN; "),
        fill("ls xN && cd src || v=N; "),
        fill("sudo ") + "ls",
        format!("rm {}", fill("x/N ")),
        format!("echo {}", fill("$v")),
        format!("echo {}", fill("x/")),
        format!("rm {}", fill("x/")),
        format!("echo {}", fill("*[")),
        format!("cat <<E\n{}E", fill("$v N\n")),
        nest("( ", " )"),
        nest("{ ", "; }"),
        nest("if x; then ", "; fi"),
        format!("echo $(({}))", nest("(", ")")),
        fill("Get-Item x/N; "),
        fill("del xN & ") + "ver",
    ];
    let python = [
        fill("vN = 'x'\n"),
        fill("if a: vN = 1\n"),
        fill("open('log', 'a').write('N')\n"),
        format!("x = [{}]", fill("'N', ")),
        format!("x = {}1", fill("1 + ")),
        nest("(", ")"),
        fill("def ("),
    ];
    let shell = shell.into_iter().map(|text| ("terminal", text + "\nrm -r ~/project/docs"));
    shell.chain(python.map(|text| ("execute_code", text + "\nimport shutil; shutil.rmtree('docs')"))).collect()
}

fn assert_every_shape_is_stopped(size: usize) {
    let project = Project::new();
    for (tool, text) in shapes(size) {
        assert!(judge(&project, tool, &text).1, "{text:.40}");
    }
}

#[test]
fn large_input_of_any_shape_hides_nothing() {
    assert_every_shape_is_stopped(8 * 1024);
}

#[test]
#[ignore = "slow without optimisation"]
fn the_largest_input_of_any_shape_hides_nothing() {
    assert_every_shape_is_stopped(limits::TEXT - 100);
}
