//! The runtimes of JavaScript and TypeScript.

use super::foreign;
use super::run::Run;
use super::table::Role::Read;
use super::table::{Program, handled, subcommand};
use crate::reading::Kind;
use crate::reading::evaluator::Invocation;
use crate::reading::javascript::{ENDINGS, Options};
use crate::reading::locate::folder_name;
use crate::reading::stream::Stream;

pub const PROGRAMS: &[Program] = &[
    handled("node nodejs tsx ts-node", runtime)
        .options_first()
        .values("-e --eval -p --print -r --require --input-type --import --loader --env-file --tsconfig -P --project")
        .example("node -e 'require(\"fs\").rmSync(\"a.txt\")'", "delete a.txt"),
    handled("deno", runtime)
        .options_first()
        .subcommands(&[subcommand("run eval")
            .options_first()
            .values("-c --config --import-map --cert --location --seed --ext -L --log-level")])
        .example("deno eval --ext ts 'Deno.removeSync(\"a.txt\")'", "delete a.txt"),
];

fn runtime(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let (inline, operands) = match (run.name, args.operand(0)) {
        ("deno", "eval") => (args.operand(1).to_owned(), args.from(2)),
        ("deno", "run") | ("tsx", "watch") => (String::new(), args.from(1)),
        ("deno", _) => (String::new(), args.from(0)),
        // In `-pe CODE`, the `e` is no code.
        _ if args.value("-p") == Some("e") => (args.operand(0).to_owned(), args.from(1)),
        _ => (args.values("-e --eval -p --print").collect::<Vec<_>>().join("\n"), args.from(0)),
    };
    if args.has("--check -c -v") && inline.is_empty() && run.name != "deno" {
        run.apply(Read, operands);
        return Stream::default();
    }
    if args.has("--test") {
        return run.project_code(operands);
    }
    let options = Options {
        preloads: args.values("-r --require --import --loader").map(str::to_owned).collect(),
        settings: args.values("--env-file").map(str::to_owned).collect(),
        prints: args.has("-p --print"),
    };
    let follow = |run: &mut Run<'_, '_>, code: &str, file, arguments: Vec<String>| {
        let folder = arguments.first().map_or(".", |script| folder_name(script)).to_owned();
        let given = arguments.get(1..).unwrap_or_default().to_vec();
        let invocation = Invocation { file, arguments, state: run.state.clone(), input: run.input.clone() };
        let printed = run.reader.javascript(run.step, code, invocation, &options);
        printed.unwrap_or_else(|| foreign::scan(run, code, &folder, &given))
    };
    if !inline.is_empty() {
        let cargo = run.reader.holes.cargo(&inline);
        run.reader.runs_code(run.step, cargo);
        return follow(run, &inline, None, [&["-e".to_owned()], operands].concat());
    }
    let operands = with_extension(run, operands);
    let Some((path, text)) = run.script(&operands) else { return run.unknown_output() };
    let file = Some(path.clone()).filter(|path| path.is_absolute());
    run.within(path, |run| follow(run, &text, file, operands))
}

/// Node finds a script that is named without its extension, or by its folder.
fn with_extension(run: &Run<'_, '_>, operands: &[String]) -> Vec<String> {
    let mut operands = operands.to_vec();
    if let Some(script) = operands.first_mut() {
        let mut spellings = ENDINGS.into_iter().map(|ending| format!("{script}{ending}"));
        if let Some(found) = spellings.find(|file| run.kind(file) == Kind::File) {
            *script = found;
        }
    }
    operands
}
