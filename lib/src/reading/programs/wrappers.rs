//! Programs that start another command.

use super::printers::printenv;
use super::run::Run;
use super::table::Role::{Command, Nothing};
use super::table::{Program, Subcommand, handled, program, subcommand};
use crate::reading::holes::UNSURE;
use crate::reading::locate::{Reach, base_name};
use crate::reading::stream::{Stream, lines};
use crate::reading::{Resource, Verb, limits};

pub const PROGRAMS: &[Program] = &[
    program("nohup setsid unbuffer busybox toybox chronic caffeinate eatmydata fakeroot winpty rlwrap nocache dotenv builtin exec", Command)
        .example("nohup rm a.txt", "delete a.txt"),
    program("nice ionice stdbuf setpriv prlimit unshare nsenter xvfb-run valgrind proxychains torsocks", Command)
        .values("-n -c -i -o -e -p --adjustment --class")
        .settings("--classdata --input --output --error")
        .example("nice -n 5 rm a.txt", "delete a.txt"),
    // On a Mac it runs a command as another architecture.
    program("arch", Command).values("-arch -d -e").flags("-arm64 -arm64e -x86_64 -x86_64h").example("arch -arm64e rm a.txt", "delete a.txt"),
    // Its paths are the ones that the reader takes Windows' drives to have.
    program("wsl", Command).values("-d --distribution -u --user --shell-type").flags("--exec --system").directory("--cd").example("wsl -d Ubuntu -e rm a.txt", "delete a.txt"),
    program("timeout gtimeout taskset chrt chroot gosu", Command)
        .values("-s --signal -k --kill-after")
        .flags("--foreground --preserve-status")
        .leading(1, "")
        .example("timeout -s KILL 5 rm a.txt", "delete a.txt"),
    program("time strace ltrace", Command).values("-f? -e -p -s --format").outputs("-o --output").example("/usr/bin/time -o t.txt ls", "create t.txt"),
    handled("sudo doas pkexec", sudo)
        .options_first()
        .values("-u -g -C -h -p -r -t -T -U --user --group")
        .settings("--close-from --host --prompt --role --type --command-timeout --other-user")
        .flags("--preserve-env --non-interactive --set-home --stdin --background --login --shell --edit")
        .directory("-D --chdir")
        .example("sudo -n -u me A=1 rm a.txt", "delete a.txt"),
    handled("env cross-env", env).options_first().values("-u --unset -S --split-string -P").flags("--ignore-environment --null").directory("-C --chdir").example("env -C src X=main.py sh -c 'rm $X'", "delete src/main.py"),
    handled("su runuser sg script", with_command).values("-c --command -s -u -g").example("su me -c 'rm a.txt'", "delete a.txt"),
    handled("flock", flock).options_first().values("-w -E --timeout -c --command").flags("--nonblock --exclusive --shared").example("flock /tmp/x -c 'rm a.txt'", "create /tmp/x; delete a.txt"),
    handled("watch entr hyperfine concurrently", |run| run.shell(&run.args.operands.join(if run.name == "watch" || run.name == "entr" { " " } else { "\n" }), &[]))
        .options_first()
        .values("-n --interval -w --warmup -r --runs")
        .example("watch -n 1 'rm a.txt'", "delete a.txt"),
    handled("xargs", xargs)
        .options_first()
        .values("-I -J -n -P -L -s -d -E -a -i? -l? -e? --max-args --max-procs --delimiter --arg-file")
        .settings("--max-chars --process-slot-var")
        .flags("--null --replace --interactive --exit --max-lines")
        .example("xargs -n1 rm < list.txt", "delete a.txt; delete src/main.py"),
    handled("run-parts", run_parts).values("--regex -a --arg -u --umask").example("run-parts --list src", "list src"),
    handled("parallel", parallel).options_first().values("-j -n -N --jobs").example("parallel rm ::: a.txt", "delete a.txt"),
    handled("tmux", terminal_multiplexer)
        .options_first()
        .settings("-f -L -S -T")
        .subcommands(&[subcommand(Subcommand::ANY).values("-s -t -n -c -x -y -e -F -S")])
        .example("tmux new -d -s x 'rm a.txt'", "delete a.txt"),
    handled("screen", terminal_multiplexer)
        .options_first()
        .values("-S -t -c")
        .example("screen -dmS x rm a.txt", "delete a.txt"),
    program("at batch", Nothing).inputs("-f").then(later).example("echo 'rm a.txt' | at now", "persist schedule at; delete a.txt"),
];

fn run_parts(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let folder = args.operand(0);
    run.touch(Verb::List, folder, Reach::Target);
    let chosen = super::regex(args.value("--regex").unwrap_or("^[A-Za-z0-9_-]+$"), true, false);
    let mut scripts = run.reader.glob(&format!("{folder}/*"), &run.state.directory, Default::default());
    scripts.retain(|script| chosen.as_ref().is_none_or(|chosen| chosen.is_match(base_name(script).as_bytes())));
    for script in scripts.into_iter().filter(|_| !args.has("--test --list")) {
        run.start(&[script].into_iter().chain(args.values("-a --arg").map(str::to_owned)).collect::<Vec<_>>());
    }
    run.unknown_output()
}

/// Takes the assignments off the front of a command, and starts the rest.
fn with_assignments(run: &mut Run<'_, '_>, words: &[String]) -> Option<Stream> {
    let is_assignment =
        |word: &&String| word.split_once('=').is_some_and(|(name, _)| !name.contains('/')) || *word == "-";
    let (assignments, command) = words.split_at(words.iter().take_while(is_assignment).count());
    assignments
        .iter()
        .filter_map(|word| word.split_once('='))
        .for_each(|(name, value)| run.state.set(name, vec![value.to_owned()]));
    (!command.is_empty()).then(|| run.start(command))
}

fn sudo(run: &mut Run<'_, '_>) -> Stream {
    let mut words = run.args.operands.clone();
    if run.args.has("-e --edit") {
        words.insert(0, "vi".to_owned());
    } else if words.is_empty() && run.args.has("-s -i --shell --login") {
        words.push("sh".to_owned());
    }
    with_assignments(run, &words).unwrap_or_default()
}

fn env(run: &mut Run<'_, '_>) -> Stream {
    let split = run.args.value("-S --split-string").and_then(shlex::split).unwrap_or_default();
    let words = [split, std::mem::take(&mut run.args.operands)].concat();
    with_assignments(run, &words).unwrap_or_else(|| printenv(run))
}

fn with_command(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if run.name == "script" {
        run.write(args.operands.first().map_or("typescript", String::as_str), &Stream::default());
    }
    match (args.value("-c --command"), args.before_dashes) {
        (Some(command), _) => run.shell(command, &[]),
        (None, Some(count)) => run.start(args.from(count)),
        (None, None) if run.name == "su" => run.start(&["sh".to_owned()]),
        (None, None) => run.start(args.from(usize::from(!args.has("-u")))),
    }
}

fn flock(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if args.operands.len() > 1 && run.kind(args.operand(0)) == crate::reading::Kind::Missing {
        run.write(args.operand(0), &Stream::default());
    }
    match args.value("-c --command").or(matches!(args.operand(1), "-c" | "--command").then(|| args.operand(2))) {
        Some(command) => run.shell(command, &[]),
        None => run.start(args.from(1)),
    }
}

fn xargs(run: &mut Run<'_, '_>) -> Stream {
    /// As many arguments as a shell has digits for.
    const PLACES: usize = 10;
    let args = run.args.clone();
    let list = args.value("-a --arg-file").map_or(run.input.clone(), |file| run.read(file));
    let placeholder = args.value("-I -J -i --replace").or(args.has("-i --replace").then_some("{}"));
    let delimiter =
        args.value("-d --delimiter").map(super::printers::unescape).filter(|delimiter| !delimiter.is_empty());
    let text = run.reader.text_of(&list).replace(UNSURE, "");
    let items: Vec<String> = match delimiter {
        Some(delimiter) => text.split(&delimiter).map(|item| item.trim_end_matches('\n').to_owned()).collect(),
        None if placeholder.is_some() || args.has("-0 --null") => lines(&text).map(str::to_owned).collect(),
        None => lines(&text)
            .flat_map(|line| shlex::split(line).unwrap_or_else(|| line.split_whitespace().map(str::to_owned).collect()))
            .collect(),
    };
    let items: Vec<String> = items.into_iter().filter(|item| !item.is_empty()).collect();
    let command = if args.operands.is_empty() { vec!["echo".to_owned()] } else { args.operands.clone() };
    let size = args.value("-n -L --max-args").and_then(|size| size.parse().ok()).filter(|size| *size > 0);
    run.input = Stream::default();
    let start = |run: &mut Run<'_, '_>, batch: &[String]| match placeholder {
        Some(placeholder) => {
            run.start(&command.iter().map(|word| word.replace(placeholder, &batch[0])).collect::<Vec<_>>())
        }
        None => run.start(&[&command, batch].concat()),
    };
    let size = if placeholder.is_some() { 1 } else { size.unwrap_or(usize::MAX) };
    let mut printed = Vec::new();
    if size == 1 {
        let mut turns = run.reader.turns(items, &run.state.directory);
        while let Some(item) = turns.next(run.reader) {
            printed.push(start(run, &[item]));
        }
    } else if items.len() <= limits::EXPANSION {
        printed.extend(items.chunks(size).map(|batch| start(run, batch)));
    } else {
        let wider = run.reader.list_of(items, &run.state.directory);
        if size == usize::MAX {
            printed.push(start(run, &wider));
        } else {
            // Any item may stand at any place in a batch.
            printed.extend(wider.iter().map(|item| start(run, &vec![item.clone(); size.min(PLACES)])));
        }
    }
    Stream::concat(printed).carrying(list.carries)
}

fn parallel(run: &mut Run<'_, '_>) -> Stream {
    let operands = run.args.operands.clone();
    let (command, given) = operands.split_at(operands.iter().position(|word| word == ":::").unwrap_or(operands.len()));
    let piped = run.reader.text_of(&run.input);
    let items: Vec<String> = given
        .iter()
        .map(String::as_str)
        .filter(|item| *item != ":::")
        .chain(lines(&piped))
        .map(str::to_owned)
        .collect();
    // Without `-q` the words are joined as they stand, but whoever hands a shell a script means it to run.
    let keeps_words =
        run.args.has("-q --quote") || matches!(command, [_, flag, script, ..] if flag == "-c" && script.contains(' '));
    let joined = if keeps_words { Run::quoted(command) } else { command.join(" ") };
    let template = ["{.}", "{/}", "{//}", "{/.}"].iter().fold(joined, |text, other| text.replace(other, "{}"));
    let line = |item: &String| match (template.contains("{}"), Run::quoted(std::slice::from_ref(item))) {
        _ if template.is_empty() => item.clone(),
        (true, quoted) => template.replace("{}", quoted.trim_start()),
        (false, quoted) => template.clone() + &quoted,
    };
    run.input = Stream::default();
    let (mut turns, mut printed) = (run.reader.turns(items, &run.state.directory), Vec::new());
    while let Some(item) = turns.next(run.reader) {
        printed.push(run.shell(&line(&item), &[]));
    }
    Stream::concat(printed)
}

/// What is started in, or typed into, another terminal.
fn terminal_multiplexer(run: &mut Run<'_, '_>) -> Stream {
    let is_tmux = run.name == "tmux";
    let args = run.args.clone();
    match (is_tmux, args.operand(0)) {
        (true, "send-keys" | "send") => run.shell(
            &args.from(1).iter().map(|key| if key == "Enter" || key == "C-m" { "\n" } else { key }).collect::<String>(),
            &[],
        ),
        (true, "new" | "new-session" | "new-window" | "neww" | "split-window" | "run-shell") | (false, _) => {
            args.value("-c").filter(|_| is_tmux).into_iter().for_each(|folder| run.enter(folder));
            match args.from(usize::from(is_tmux)) {
                [text] => run.shell(text, &[]),
                words => run.start(words),
            }
        }
        (true, "kill-server" | "kill-session") => {
            run.affect(Verb::Delete, Resource::Process, "tmux");
            Stream::default()
        }
        _ => run.unknown_output(),
    }
}

fn later(run: &mut Run<'_, '_>) -> Stream {
    run.affect(Verb::Persist, Resource::Schedule, "at");
    let file = run.args.value("-f").map(str::to_owned);
    run.start(&["sh".to_owned()].into_iter().chain(file).collect::<Vec<_>>())
}
