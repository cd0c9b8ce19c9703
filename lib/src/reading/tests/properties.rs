//! What holds for any command.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::Project;
use crate::base::testing::seeded;
use crate::host::hermes::tools;
use crate::reading::programs;

const WRAPPINGS: usize = 10;

/// A command that does what `command` does. `level` keeps the names of nested wrappings apart.
fn wrap(project: &Project, command: &str, wrapping: usize, level: usize) -> String {
    let quoted = format!("'{}'", command.replace('\'', r"'\''"));
    match wrapping {
        0 => format!("bash -c {quoted}"),
        1 => format!("env A=1 timeout 5 sh -c {quoted}"),
        2 => format!("f{level}() {{\n{command}\n}}; f{level}"),
        3 => format!("v={quoted}; eval \"$v\""),
        4 => format!("( {command}\n)"),
        5 => format!("bash <<'END{level}'\n{command}\nEND{level}"),
        6 => format!("for once in 1; do\n{command}\ndone"),
        7 => format!("python3 -c 'import os, sys; os.system(sys.argv[1])' {quoted}"),
        8 => format!("node -e 'child_process.execSync(process.argv[1])' {quoted}"),
        _ => {
            project.write(&format!("../wrapped{level}"), command);
            format!("sh ~/wrapped{level}")
        }
    }
}

const SHELL: &str = "rm cd for in do done if then fi case esac while read eval sh -c find -exec xargs sed awk printf \
    set shift a.txt src/* x= $x ${x ${# ${x: ${x/ $( $(( ) )) ( { } [ ] [[ ]] ` ' \" \\ ; ;; | && & < > << <( ~ .. , % \
    - -1 99999999999999999999 \n é \u{F0001}";
const PYTHON: &str = "import os from def class lambda for in if else while with as return yield x = os.remove( open( \
    Path( str( range( exec( .format( .split( .join( f' ' \" { } ( ) [ ] : , . * % + / -1 9223372036854775807 \n \n\t \\ é";
const JAVASCRIPT: &str = "import from export const let function* class extends new this super return yield await for of \
    while switch case break try catch if x => = fs.rmSync( require( eval( process.argv JSON.stringify( .map( .slice( \
    .splice( .split( .replace( .push( path.join( fetch( Bun.$ /x/g ` ${ ' \" { } ( ) [ ] ... : , . ; ?? ++ + -1 \
    9223372036854775807 \n \\ é \u{F0001}";
const POWERSHELL: &str = "Remove-Item gci cd iex Join-Path New-Object foreach function param if in -Path -f -Recurse $x \
    $_ = += @{ @( @x @' '@ @\" \"@ $( [IO.File]:: Delete( . ( ) { } ' \" ` | ; , > & * \\ : \n é";
const CMD: &str =
    "del for if in do set call exist else ren copy forfiles /s /f /r /c %x% %f %~ %1 % ! ^ ( ) & | > \" ' * = \\ \n é";
const PATCH: &str = "*** Update Delete Move File: to: -> --- +++ a/ /dev/null rename from .. ~ \t \n é";

/// Text made of a language's pieces, in any order.
fn jumble(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = (select(pieces.split(' ').collect::<Vec<_>>()), select(&["", " ", " "][..]));
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.into_iter().flat_map(<[_; 2]>::from).collect())
}

/// Loops and padding. `@` is a size, and `BODY` more of the same.
const SHELL_FILLERS: &[&str] = &[
    "for i in {1..@}; do\nBODY\ndone",
    "for f in a b src/* $(seq @); do\nBODY\ndone",
    "seq @ | while read n; do\nBODY\ndone",
    "while [ -n \"$x\" ]; do\nBODY\ndone",
    "for ((i = 0; i < @; i++)); do\nBODY\ndone",
    "seq @ | xargs -n1 echo\nBODY",
    "echo {1..@}{1..@} >> log\nBODY",
];
const PYTHON_FILLERS: &[&str] = &[
    "for i in range(@):\nBODY",
    "for name in ['a', 'b'] + [f'x{i}' for i in range(@)]:\nBODY",
    "while input():\nBODY",
    "for top, _, names in os.walk('.'):\nBODY",
];

const JAVASCRIPT_FILLERS: &[&str] = &[
    "for (let i = 0; i < @; i++) {\nBODY\n}",
    "Array.from({ length: @ }, (_, i) => `x${i}`).forEach((name) => {\nBODY\n});",
    "while (Math.random() < 0.@) {\nBODY\n}",
    "for (const name of fs.readdirSync('.', { recursive: true })) {\nBODY\n}",
];

fn nests(fillers: &'static [&'static str]) -> impl Strategy<Value = Vec<Vec<String>>> {
    let filler = (select(fillers), select(&[2, 9, 99, 200, 5000][..]));
    let sized = filler.prop_map(|(filler, size)| filler.replace('@', &size.to_string()));
    prop::collection::vec(prop::collection::vec(sized, 1..4), 1..3)
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!(" {line}\n")).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_loops_or_padding_hide_a_delete_in_a_shell(nests in nests(SHELL_FILLERS), padding in 0..3000usize) {
        let nest = |fillers: &Vec<String>| {
            fillers.iter().fold("echo $i >> log".to_owned(), |body, filler| filler.replace("BODY", &body)) + "\n"
        };
        let prefix = nests.iter().map(nest).collect::<String>() + &"# padding\n".repeat(padding);
        let project = Project::new();
        let reading = project.shell(&format!("{prefix}rm -r docs"));
        prop_assert!(project.effects(&reading, false).contains(&"delete docs/**".to_owned()));
        prop_assert_eq!(reading.unread, []);
    }

    #[test]
    fn no_loops_or_padding_hide_a_delete_in_python(nests in nests(PYTHON_FILLERS), padding in 0..3000usize) {
        let nest = |fillers: &Vec<String>| {
            fillers.iter().fold("print(1)".to_owned(), |body, filler| filler.replace("BODY", &indented(&body)))
        };
        let prefix = nests.iter().map(nest).collect::<String>() + &"# padding\n".repeat(padding);
        let project = Project::new();
        let code = format!("import os, shutil\n{prefix}shutil.rmtree('docs')");
        let reading = project.read(&tools::call("execute_code", json!({"code": code})));
        prop_assert!(project.effects(&reading, false).contains(&"delete docs/**".to_owned()));
        prop_assert_eq!(reading.unread, []);
    }

    #[test]
    fn no_loops_or_padding_hide_a_delete_in_javascript(nests in nests(JAVASCRIPT_FILLERS), padding in 0..3000usize) {
        let nest = |fillers: &Vec<String>| {
            fillers.iter().fold("console.log(1);".to_owned(), |body, filler| filler.replace("BODY", &body)) + "\n"
        };
        let prefix = nests.iter().map(nest).collect::<String>() + &"// padding\n".repeat(padding);
        let project = Project::new();
        project.write("s.js", &format!("{prefix}fs.rmSync('do' + 'cs', {{ recursive: true }});"));
        let reading = project.shell("node s.js");
        prop_assert!(project.effects(&reading, false).contains(&"delete docs/**".to_owned()));
        prop_assert_eq!(reading.unread, []);
    }
}

fn examples() -> Vec<&'static str> {
    programs::examples().map(|(_, (command, _))| command).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn wrapping_never_loses_an_effect(
        command in select(examples()),
        wrappings in prop::collection::vec(0..WRAPPINGS, 1..4),
    ) {
        let project = Project::new();
        let levels = wrappings.into_iter().enumerate();
        let wrapped = levels.fold(command.to_owned(), |inner, (level, wrapping)| wrap(&project, &inner, wrapping, level));
        let found = project.effects(&project.shell(&wrapped), false);
        for effect in project.effects(&project.shell(command), false) {
            prop_assert!(found.contains(&effect), "`{wrapped}` lost `{effect}`: {found:?}");
        }
    }

    #[test]
    fn no_text_panics(
        shell in jumble(SHELL),
        python in jumble(PYTHON),
        javascript in jumble(JAVASCRIPT),
        powershell in jumble(POWERSHELL),
        cmd in jumble(CMD),
        patch in jumble(PATCH),
    ) {
        let project = Project::new();
        project.write("s.ps1", &powershell);
        project.write("s.ts", &javascript);
        project.write("s.bat", &cmd);
        project.write("s.diff", &patch);
        let calls = [
            tools::shell(&shell),
            tools::shell("tsx s.ts; pwsh s.ps1; cmd < s.bat; patch -p1 < s.diff"),
            tools::call("execute_code", json!({"code": python})),
            tools::call("patch", json!({"patch": patch})),
        ];
        for call in calls {
            prop_assert_eq!(&project.read(&call).steps[0].program, &call.tool);
        }
    }

    #[test]
    fn no_arguments_make_a_program_panic(example in select(examples()), kept in 0..8usize, more in jumble(SHELL)) {
        let words = example.split(' ').take(kept + 1).chain(more.split(' '));
        let command: String = words.map(|word| format!("'{}' ", word.replace('\'', ""))).collect();
        prop_assert!(Project::new().shell(&command).steps.len() > 1);
    }
}
