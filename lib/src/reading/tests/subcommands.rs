//! A script with subcommands is charged only with the one that is called.

use super::Project;

/// Each script takes `list`, which changes nothing, `drop PATH`, with `-n` for a dry run, and `reset`.
const SCRIPTS: &[(&str, &str)] = &[
    (
        "defaults.py",
        "import argparse, os
def drop(args):
    if not args.dry_run: os.remove(args.path)
parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
common = argparse.ArgumentParser(add_help=False)
common.add_argument('-n', '--dry-run', action='store_true')
commands.add_parser('list').set_defaults(func=lambda args: print(1))
commands.add_parser('reset').set_defaults(func=lambda args: os.remove('list.txt'))
sub = commands.add_parser('drop', parents=[common])
sub.add_argument('path')
sub.set_defaults(func=drop)
args = parser.parse_args()
args.func(args)",
    ),
    (
        "chain.py",
        "import argparse, os
parser = argparse.ArgumentParser()
commands = parser.add_subparsers(dest='command')
for name in ['list', 'reset', 'drop']:
    sub = commands.add_parser(name)
sub.add_argument('-n', action='store_true')
sub.add_argument('path')
args = parser.parse_args()
if args.command == 'reset': os.remove('list.txt')
elif args.command == 'drop' and not args.n: os.remove(args.path)",
    ),
    (
        "table.py",
        "import os, sys
def cmd_list(*rest): pass
def cmd_reset(*rest): os.remove('list.txt')
def cmd_drop(path, *rest):
    if '-n' not in rest: os.remove(path)
name, *rest = sys.argv[1:]
globals()['cmd_' + name](*rest)",
    ),
    (
        "match.py",
        "import os, sys
match sys.argv[1:]:
    case ['list' | 'ls', *_]: pass
    case ['reset', *_]: os.remove('list.txt')
    case ['drop', path]: os.remove(path)
    case _: pass",
    ),
    (
        "clicked.py",
        "import click, os
@click.group()
def cli(): pass
@cli.command('list')
def show(): click.echo(1)
@cli.command()
@click.pass_context
def reset(context): os.remove('list.txt')
@click.command()
@click.argument('path', type=click.Path())
@click.option('-n', '--dry-run', is_flag=True)
def drop(path, dry_run):
    if not dry_run: os.remove(path)
cli.add_command(drop)
cli()",
    ),
    (
        "typed.py",
        "import os, typer
from pathlib import Path
app = typer.Typer()
@app.command('list')
def show(): pass
@app.command()
def reset(): os.remove('list.txt')
@app.command()
def drop(path: Path, dry_run: bool = typer.Option(False, '-n')):
    if not dry_run: path.unlink()
app()",
    ),
    (
        "case.sh",
        "while [ $# -gt 0 ]; do case $1 in --log) shift 2 ;; -v) shift ;; *) break ;; esac; done
case $1 in list) ls ;; reset) rm list.txt ;; drop) [ \"$3\" = -n ] || rm \"$2\" ;; esac",
    ),
    (
        "switch.js",
        "const [name, path, flag] = process.argv.slice(2);
switch (name) {
  case 'list': break;
  case 'reset': fs.rmSync('list.txt'); break;
  case 'drop': if (flag !== '-n') fs.rmSync(path);
}",
    ),
    (
        "minimist.js",
        "const args = require('minimist')(process.argv.slice(2), { boolean: ['dry'], alias: { n: 'dry' } });
const commands = { list() {}, reset: () => fs.rmSync('list.txt'), drop: (path) => args.dry || fs.rmSync(path) };
commands[args._[0]](args._[1]);",
    ),
    (
        "commander.js",
        "const { program } = require('commander');
program.name('tool').option('-n, --dry-run');
program.command('list').action(() => {});
program.command('reset').action(() => fs.rmSync('list.txt'));
program.command('drop <path>').action((path) => program.opts().dryRun || fs.rmSync(path));
program.parse(process.argv);",
    ),
];

fn deleted_by(project: &Project, command: &str) -> Vec<String> {
    let reading = project.shell(command);
    assert_eq!(reading.unread, [], "{command}");
    let effects = project.effects(&reading, false);
    effects.iter().filter_map(|effect| effect.strip_prefix("delete ")).map(str::to_owned).collect()
}

#[test]
fn the_arguments_choose_the_branch_and_an_unknown_one_takes_all() {
    let (project, mut wrong) = (Project::new(), Vec::new());
    for (name, text) in SCRIPTS {
        project.write(name, text);
        let runtime = [(".py", "python3"), (".sh", "bash"), (".js", "node")];
        let (_, runtime) = runtime.iter().find(|(ending, _)| name.ends_with(ending)).unwrap();
        let cases: [(&str, &[&str]); 6] = [
            ("list", &[]),
            ("list \"$(whatever)\"", &[]),
            ("reset", &["list.txt"]),
            ("drop a.txt", &["a.txt"]),
            ("drop a.txt -n", &[]),
            ("\"$(whatever)\" a.txt", &["a.txt", "list.txt"]),
        ];
        for (words, expected) in cases {
            let mut found = deleted_by(&project, &format!("{runtime} {name} {words}"));
            // An unknown word may itself end up as the path.
            found.retain(|path| !words.starts_with('"') || path.ends_with(".txt"));
            if found != expected {
                wrong.push(format!("{name} {words}: {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn an_unknown_subcommand_reaches_every_handler_of_many() {
    let project = Project::new();
    let handlers: String = (0..40).map(|n| format!("'c{n}': lambda: os.remove('f{n}'), ")).collect();
    project.write("many.py", &format!("import os, sys\n{{{handlers}}}[sys.argv[1]]()"));
    project.write("many.sh", "cmd_a() { rm a.txt; }; other() { rm list.txt; }; \"cmd_$1\"");
    assert_eq!(deleted_by(&project, "python3 many.py c7"), ["f7"]);
    assert_eq!(deleted_by(&project, "python3 many.py \"$(whatever)\"").len(), 40);
    assert_eq!(deleted_by(&project, "bash many.sh \"$(whatever)\""), ["a.txt"]);
}

#[test]
fn a_stored_script_that_shows_no_secret_only_loads_its_settings() {
    let project = Project::new();
    let load = "values = dict(line.strip().split('=', 1) for line in open('.env') if not line.startswith('#'))\n";
    let loads = |command: &str| project.shell(command).effects().any(|effect| effect.manner.is_loading);
    for (then, only_loads) in [
        ("print(values['DATA'])", true),
        ("print(values['API_TOKEN'])", false),
        ("print(values)", false),
        ("import logging; logging.warning(values)", false),
        ("import sys; print(values, file=sys.stderr)", false),
        ("open('copy', 'w').write(str(values))", false),
    ] {
        project.write("tool.py", &format!("{load}{then}"));
        assert_eq!(loads("python3 tool.py"), only_loads, "{then}");
    }
    assert!(!loads("python3 -c 'open(\".env\").read()'"));
}
