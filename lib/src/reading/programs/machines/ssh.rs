//! `ssh`, and programs that have it run a command on one host or many.

use super::transfers::sftp;
use super::{Errand, Order, host_in};
use crate::base::words::Words;
use crate::reading::holes::UNKNOWN;
use crate::reading::programs::options;
use crate::reading::programs::run::Run;
use crate::reading::programs::table::{Program, Role, Subcommand, handled, program, subcommand};
use crate::reading::stream::Stream;
use crate::reading::{Target, Verb, Wording};

/// Options may also follow the host.
const AFTER_HOST: &[Subcommand] = &[subcommand(Subcommand::ANY).options_first().values(options::SSH)];

pub const PROGRAMS: &[Program] = &[
    handled("ssh slogin dbclient", ssh)
        .options_first()
        .settings(options::SSH)
        .subcommands(AFTER_HOST)
        .example("ssh box.example rm a.txt", "delete ~/a.txt on box.example"),
    handled("autossh", ssh)
        .options_first()
        .values("-M")
        .settings(options::SSH)
        .subcommands(AFTER_HOST)
        .example("autossh -M 0 box.example rm /a", "delete /a on box.example"),
    handled("mosh", mosh)
        .options_first()
        .settings("--ssh --server --client --predict --port -p --family --bind-server")
        .example("mosh --ssh ssh me@box.example -- rm /a", "delete /a on box.example"),
    program("sshpass", Role::Command)
        .values("-f -d -P")
        .credentials("-p")
        .example("sshpass -p pw ssh box.example rm /a", "delete /a on box.example"),
    handled("sftp", sftp)
        .values("-b")
        .settings("-B -c -D -F -i -J -l -o -P -R -S -s -X")
        .example("echo 'rm a' | sftp -o Port=2 -l 80 box.example:/srv", "delete /srv/a on box.example"),
    handled("pssh parallel-ssh pdsh clush", many_hosts)
        .options_first()
        .values("-H --host -h --hosts -w -g --hostfile")
        .settings("-l --user -p --par -t --timeout -u -f -x -X -O -R")
        .flags("--inline --inline-stdout --print --askpass --send-input")
        .example("pssh -i -H 'a b' rm /x", "delete /x on a; delete /x on b"),
    handled("ansible", ansible)
        .consulting()
        .values("-a --args -m --module-name")
        .settings(
            "-i --inventory -l --limit -e --extra-vars -u --user -c --connection -f --forks -M -T --timeout -B -P -t \
             --become-user --become-method --private-key --key-file --vault-password-file --vault-id --ssh-common-args",
        )
        .flags("--become --ask-become-pass --ask-pass --one-line --diff")
        .dry_run("-C --check --list-hosts")
        .example("ansible web -b -m shell -a 'rm /a'", "delete /a on web"),
];

/// The value of one of ssh's `-o NAME=VALUE` settings. The first that is given holds.
fn setting(run: &Run<'_, '_>, name: &str) -> Option<String> {
    for given in run.args.values("-o") {
        let (key, value) = given.trim().split_once(['=', ' ']).unwrap_or_default();
        if key.eq_ignore_ascii_case(name) {
            return Some(value.trim().to_owned()).filter(|value| value != "none");
        }
    }
    None
}

fn ssh(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if args.operands.is_empty() || args.has("-G -V -Q -O") {
        return run.unknown_output();
    }
    if args.has("-n -f") {
        (run.input, run.content) = (Stream::default(), Stream::default());
    }
    // These two run on this side.
    for name in ["ProxyCommand", "LocalCommand"] {
        let is_hop = |command: &String| command.starts_with("ssh ") && command.contains("%h");
        if let Some(command) = setting(run, name).filter(|command| !is_hop(command)) {
            let input = std::mem::take(&mut run.input);
            run.shell(&command, &[]);
            run.input = input;
        }
    }
    let address = setting(run, "HostName").unwrap_or_else(|| args.operand(0).to_owned());
    let line = setting(run, "RemoteCommand").unwrap_or_else(|| args.from(1).join(" "));
    let opens_a_way_in = args.has("-R -w") || setting(run, "RemoteForward").is_some();
    // A session that stays open takes whatever is typed into it later.
    let stays_open = line.is_empty() && !run.input.is_present() && !args.has("-T");
    if Words("localhost 127.0.0.1 ::1").has(&host_in(&address)) {
        run.enter("~");
        return if line.is_empty() { run.start(&["sh".to_owned()]) } else { run.shell(&line, &[]) };
    }
    if opens_a_way_in || stays_open || args.has("-N -W -s") {
        run.effect(Verb::Send, Target::url(&address), run.cargo());
    }
    if stays_open || args.has("-N -W -s") {
        run.reader.reading.steps[run.step].remote_command = Some(Wording::new(&line));
        return run.response(&address);
    }
    run.run_on_host(&address, &Errand::on_host(&address, Order::Line(line)))
}

fn mosh(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let (address, words) = (args.operand(0), args.from(1 + usize::from(args.operand(1) == "--")));
    if words.is_empty() {
        run.effect(Verb::Send, Target::url(address), run.cargo());
        return run.response(address);
    }
    run.run_on_host(address, &Errand::on_host(address, Order::Words(words.to_vec())))
}

fn many_hosts(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut lists: Vec<String> = args.values("-H --host -w -g").map(str::to_owned).collect();
    for file in args.values("-h --hosts --hostfile") {
        let content = run.read(file);
        let text = run.reader.text_of(&content);
        lists.extend(text.lines().filter_map(|line| line.split(['#', ' ']).next()).map(str::to_owned));
    }
    let mut hosts: Vec<&str> = lists.iter().flat_map(|list| list.split([' ', ','])).collect();
    hosts.retain(|host| !host.is_empty());
    if hosts.is_empty() {
        hosts.push(UNKNOWN);
    }
    let mut printed = Vec::new();
    for host in hosts {
        printed.push(run.run_on_host(host, &Errand::on_host(host, Order::Line(args.operands.join(" ")))));
    }
    Stream::concat(printed)
}

/// An ad hoc task. The pattern of hosts stands for the machine, and the catalogue knows the other modules.
fn ansible(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let (hosts, given) = (args.operand(0), args.value("-a --args").unwrap_or_default());
    let module = args.value("-m --module-name").unwrap_or("command").rsplit('.').next().unwrap_or_default();
    if hosts.is_empty() || args.is_dry_run {
        return run.unknown_output();
    }
    let words = shlex::split(given).unwrap_or_default();
    let field = |names: &str| {
        let mut fields = words.iter().filter_map(|word| word.split_once('='));
        fields.find(|(name, _)| Words(names).has(name)).map(|(_, value)| value.to_owned())
    };
    let line = match (module, field("state").as_deref(), field("path dest name")) {
        ("command" | "shell" | "raw", ..) if !given.is_empty() => given.to_owned(),
        ("reboot", ..) => module.to_owned(),
        ("file", Some("absent"), Some(path)) => format!("rm -rf {path}"),
        _ => {
            run.consult(run.name, &args.operands);
            return run.unknown_output();
        }
    };
    if Words("localhost 127.0.0.1").has(hosts) || args.value("-c --connection") == Some("local") {
        return run.shell(&line, &[]);
    }
    run.run_on_host(hosts, &Errand::on_host(hosts, Order::Line(line)))
}
