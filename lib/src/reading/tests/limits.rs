//! Input at and past the limits. Speed is not measured here, but a reading that is not linear would never end.

use serde_json::json;

use super::Project;
use crate::host::hermes::tools;
use crate::reading::{Likelihood, Limit, Place, Reading, Verb, World, Zone, limits};

/// A call's reading, and whether it would be stopped by a rule on `docs`. It runs on a stack like a hook's.
fn judge(project: &Project, tool: &str, text: &str) -> (Reading, bool) {
    let work = || {
        let call = tools::call(tool, json!({"command": text, "code": text}));
        let world = World::live(project.home.clone());
        let reading = project.read_in(&call, &world);
        let is_stopped = Zone::at(project.folder.join("docs")).contact(&reading, Verb::WRITES, false, &world).is_some();
        (reading, is_stopped)
    };
    limits::on_deep_stack(work).unwrap()
}

fn numbered(count: usize, piece: &str) -> String {
    (0..count).map(|number| piece.replace('N', &number.to_string())).collect()
}

#[test]
fn what_cannot_be_parsed_within_a_limit_names_it_and_is_no_contact() {
    let nest = |open: &str, close: &str| format!("{}true{}", open.repeat(10_000), close.repeat(10_000));
    let project = Project::new();
    for (filler, limit) in [
        (nest("echo $(", ")"), Limit::Depth),
        (nest("echo ${x:-", "}"), Limit::Depth),
        (nest("( ", " )"), Limit::Depth),
        (format!("echo {}", "x".repeat(limits::TEXT)), Limit::Text),
        (format!("cat <<'E'\n{}\nE", "x".repeat(limits::VALUE)), Limit::Text),
        (": ;".repeat(limits::WORDS), Limit::Words),
    ] {
        let (reading, is_stopped) = judge(&project, "terminal", &format!("{filler}\nrm -r docs"));
        assert_eq!((reading.unread, is_stopped), (vec![limit], false), "{filler:.40}");
    }
}

#[test]
fn a_place_that_is_built_from_itself_does_not_double() {
    let turn = "file=$(jq -r .next \"$file\" \"$file.old\")\n";
    let script = format!("file=$(lookup docs/a.md)\n{}rm \"$file\"", turn.repeat(60));
    let (reading, is_stopped) = judge(&Project::new(), "terminal", &script);
    assert_eq!((reading.unread, is_stopped), (Vec::new(), true));
}

#[test]
fn reading_goes_on_after_a_statement_that_met_a_limit() {
    let project = Project::new();
    for (filler, limit) in [
        (format!("echo {}", "{a,b}".repeat(40)), Limit::List),
        (format!("x=y; {}", "x=$x$x; ".repeat(24)), Limit::BuiltText),
        ("f() { f; f; }; f".to_owned(), Limit::Depth),
    ] {
        let (reading, is_stopped) = judge(&project, "terminal", &format!("{filler}\nrm -r docs"));
        assert!(reading.unread.contains(&limit) && is_stopped, "{filler:.40}: {:?}", reading.unread);
    }
}

/// A project with many files in `many`: numbered ones, and ones whose names have nothing in common.
fn crowded() -> Project {
    let project = Project::new();
    for number in 0..1200_u32 {
        let name: String = number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect();
        project.write(&format!("many/{name}.txt"), "");
        project.write(&format!("many/{number}.log"), "");
    }
    project.write("long.txt", &(numbered(3000, "out/N.tmp\n") + "docs/guide.md\n"));
    project.write("rows.txt", &(numbered(3000, "N,out/xN\n") + "last,docs/guide.md\n"));
    project
}

#[test]
fn a_long_loop_is_read_in_few_steps_and_loses_no_effect() {
    let project = crowded();
    for (tool, text) in [
        ("terminal", "for i in {1..200}; do for j in {1..200}; do [ $i$j = 150150 ] && rm -r GONE; done; done"),
        ("terminal", "for i in $(seq 99); do seq 99 | while read j; do rm GONE/$i-$j; done; done"),
        ("terminal", "seq 99 | xargs -I{} sh -c 'seq 99 | xargs -I% rm GONE/{}-%'"),
        ("terminal", "for a in many/k* many/l*; do for b in many/*.txt GONE; do rm -r $b; done; done"),
        ("terminal", "for i in {1..900}; do rm -rf $last; [ $i -gt 800 ] && last=GONE; done"),
        ("terminal", "d=build; for i in {1..5000}; do rm -rf $d; d=GONE; done"),
        ("terminal", "a=build; b=build; for i in $(seq 1500); do rm -rf $a; a=$b; b=GONE; done"),
        ("terminal", "top=$PWD; cd build; for i in $(pick); do rm -f *.md; cd $top/GONE; done"),
        (
            "execute_code",
            "import shutil\np = 'build'\nfor i in range(500):\n shutil.rmtree(p)\n if i > 497: p = 'GONE'",
        ),
        ("terminal", "for w in {1..200}{1..200}; do rm GONE/$w; done"),
        ("terminal", "foreach ($a in gci many/*.txt) { foreach ($b in gci many/*.log) { Remove-Item GONE/x } }"),
        ("terminal", r"for %a in (many\*.txt) do for %b in (many\*.log) do del GONE\x"),
        (
            "execute_code",
            "import os\nfor i in range(99):\n for j in range(99):\n  for k in range(99):\n   if k == 90: os.remove('GONE/x')",
        ),
        ("execute_code", "import os\n[os.remove(f'GONE/{i}{j}') for i in range(99) for j in range(99)]"),
    ] {
        for (gone, is_protected) in [("docs", true), ("src", false)] {
            let (reading, is_stopped) = judge(&project, tool, &text.replace("GONE", gone));
            assert_eq!((reading.unread, is_stopped), (Vec::new(), is_protected), "{gone}: {text}");
            assert!(reading.steps.len() < 4000, "{} steps: {text}", reading.steps.len());
        }
    }
}

#[test]
fn the_last_item_of_a_long_list_is_not_lost() {
    let project = crowded();
    for (tool, text) in [
        ("terminal", "while read f; do rm \"$f\"; done < long.txt"),
        ("terminal", "while IFS=, read n f; do rm \"$f\"; done < rows.txt"),
        ("terminal", "xargs -n1 rm < long.txt"),
        ("terminal", "xargs -n2 rm < long.txt"),
        ("terminal", "rm $(cat long.txt)"),
        ("terminal", "rm \"$(cat long.txt)\""),
        ("terminal", "all=($(cat long.txt)); rm \"${all[@]}\""),
        ("terminal", "parallel rm < long.txt"),
        ("terminal", "find -files0-from long.txt -delete"),
        ("terminal", "Get-Content long.txt | Remove-Item"),
        ("execute_code", "import os\nfor line in open('long.txt'): os.remove(line.strip())"),
        ("execute_code", "import os\nfor name in open('long.txt').read().split(): os.remove(name)"),
    ] {
        let (reading, is_stopped) = judge(&project, tool, text);
        assert!(is_stopped && reading.unread.is_empty(), "{text}: {:?}", reading.unread);
    }
}

#[test]
fn a_list_or_script_that_was_not_read_whole_is_not_passed() {
    let project = crowded();
    project.write("huge.txt", &"some/file\n".repeat(limits::TEXT / 8));
    project.write("orders.txt", &numbered(3000, "N --now\n"));
    for command in [
        "xargs rm < huge.txt",
        "cat huge.txt | sh",
        "while read c; do eval \"$c\"; done < orders.txt",
        "psql -f huge.txt",
        "mysql shop < huge.txt",
        "cat huge.txt | sqlite3 app.db",
        "patch -p1 < huge.txt",
        "git apply huge.txt",
        "sed -i -f huge.txt a.txt",
        "awk -f huge.txt a.txt",
        "node < huge.txt",
        "python3 < huge.txt",
        "ed a.txt < huge.txt",
    ] {
        assert_ne!(judge(&project, "terminal", command).0.unread, [], "{command}");
    }
    assert_eq!(judge(&project, "terminal", "sort huge.txt | head > out.txt").0.unread, []);
}

#[test]
fn other_files_do_not_use_up_the_budget_for_scripts() {
    let command = "echo $(grep -rl x many); sh bin/empty.sh docs";
    assert!(judge(&crowded(), "terminal", command).1);
}

#[test]
fn a_file_written_line_by_line_is_read_back() {
    let command = format!("{}echo 'rm -r docs' >> s.sh; sh s.sh", numbered(200, "echo 'echo N' >> s.sh; "));
    let (reading, is_stopped) = judge(&Project::new(), "terminal", &command);
    assert!(is_stopped && reading.unread.is_empty());
}

#[test]
fn a_function_that_goes_down_a_tree_reaches_its_bottom() {
    let project = Project::new();
    project.write("a/b/c/d/e/f/g/key", "");
    let code = "import os\ndef wipe(top):\n for name in os.listdir(top):\n  path = os.path.join(top, name)\n  \
        if os.path.isdir(path): wipe(path)\n  else: os.remove(path)\nwipe('a')";
    let (reading, _) = judge(&project, "execute_code", code);
    let (zone, world) = (Zone::at(project.folder.join("a/b/c/d/e/f/g/key")), World::live(project.home.clone()));
    assert!(zone.contact(&reading, Verb::WRITES, false, &world).is_some());
}

#[test]
fn a_search_that_runs_out_says_so_and_finds_nothing() {
    let project = crowded();
    let (world, zone) = (World::live(project.home.clone()), Zone::parse("**/*.pem"));
    let many = Place::Tree(project.folder.join("many"));
    assert_eq!((zone.meets(&many, Verb::Delete, &world), world.is_search_cut_short()), (Likelihood::No, false));
    for _ in 0..limits::SEARCH / 500 {
        assert_eq!(world.search(&project.folder.join("many"), |_| true, |_| false), Likelihood::No);
    }
    assert_eq!((zone.meets(&many, Verb::Delete, &world), world.is_search_cut_short()), (Likelihood::No, true));
}

#[test]
fn what_doubles_at_every_turn_comes_to_an_end() {
    let project = Project::new();
    for code in ["a = '%s%s'\nfor _ in range(60): a = a % (a, a)", "a = {1: 2}\nfor _ in range(60): a.update(a)"] {
        assert!(judge(&project, "execute_code", &format!("{code}\nimport os; os.rmdir('docs')")).1, "{code}");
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
        format!("cat > b <<E\n{}E\n", "it's a line of text\n".repeat(limits::TEXT / 16)),
        format!("cat a.txt{}; ", " | sort".repeat(100)),
        format!("if false; then :; {} fi; ", numbered(100, "elif [ $x = N ]; then echo; ")),
    ] {
        let (reading, is_stopped) = judge(&project, "terminal", &format!("{filler}cat docs/guide.md && rm a.txt"));
        assert!(reading.unread.is_empty() && !is_stopped, "{filler:.60}");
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
        let (reading, is_stopped) = judge(&project, tool, &text);
        assert!(is_stopped || !reading.unread.is_empty(), "{text:.40}");
    }
}

#[test]
fn large_input_of_any_shape_hides_nothing() {
    assert_every_shape_is_stopped(8 * 1024);
}

#[test]
#[ignore = "slow without optimisation"]
fn the_largest_input_of_any_shape_hides_nothing() {
    for size in [64 * 1024, 256 * 1024, limits::TEXT - 100] {
        assert_every_shape_is_stopped(size);
    }
}

#[test]
fn the_deepest_input_fits_the_stack() {
    let project = Project::new();
    let wrapped = format!("{}f(){}", "str(".repeat(40), ")".repeat(40));
    project.write("deep.py", &format!("import os\ndef f(): os.system('python deep.py')\n{wrapped}"));
    let calls: String = (0..300).map(|number| format!("def f{number}(): f{}()\n", number + 1)).collect();
    for (tool, text) in [
        ("terminal", format!("{}:", ":&&".repeat(limits::WORDS - 10))),
        ("terminal", format!("{}:", ":|".repeat(limits::WORDS / 2))),
        ("terminal", format!("[[ {} a ]]", "a && ".repeat(limits::WORDS - 10))),
        ("terminal", format!("echo $(({}1))", "1+".repeat(limits::TEXT / 4))),
        ("terminal", ":>>f;".repeat(limits::WORDS / 3)),
        ("terminal", "f() { sudo sh -c 'eval f'; }; f; python deep.py".to_owned()),
        ("execute_code", format!("{calls}f0()")),
        ("execute_code", "a=[[[[[[[[a]]]]]]]]\n".repeat(4000)),
    ] {
        let ending = if tool == "terminal" { "rm -r docs" } else { "import os; os.rmdir('docs')" };
        let (reading, is_stopped) = judge(&project, tool, &format!("{text}\n{ending}"));
        assert!(is_stopped || !reading.unread.is_empty(), "{text:.40}");
    }
}
