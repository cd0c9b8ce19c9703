//! Subcommands that run a command in a guest, a pod or a host, as rows of data. The programs' other subcommands are
//! not this file's concern.

use std::path::Path;

use super::{Errand, Order};
use crate::base::words::Words;
use crate::reading::mounts::Mount;
use crate::reading::programs::run::Run;
use crate::reading::programs::table::{Program, Role, program};
use crate::reading::programs::{is_known, options, program_name};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::visit::{Site, WORKING_FOLDER};
use crate::reading::{Machine, Resource, Target, Verb, Wording};

/// What kind of machine an entrance leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A host of its own.
    Host,
    /// A server in a container or virtual machine on the host that the program runs on.
    Server,
    /// A container in a cluster.
    Pod,
    /// The same, made for this one command.
    NewPod,
    /// A machine for development, with files of its own.
    Sandbox,
    /// The same, with the current folder at `/vagrant`.
    Vagrant,
    /// The same, with the owner's home folder in its usual place.
    SharesHome,
}

/// How a command is handed over.
#[derive(Clone, Copy)]
enum Form {
    /// The remaining operands are the program and its arguments.
    Words,
    /// They are joined into a line for a shell.
    Joined,
    /// One of these options has such a line. Without it, the remaining operands are joined.
    Option(&'static str),
}

struct Entrance {
    /// The program's names, its options, and an example.
    program: Program,
    /// The subcommands that lead in, with `|` between alternatives.
    path: &'static str,
    kind: Kind,
    /// The options that name the machine. If there are none, the operand after the path does.
    named_by: &'static str,
    form: Form,
    /// It is an entrance only with one of these options.
    needs: &'static str,
}

/// For `named_by`: the program has one machine, or picks one itself.
const UNNAMED: &str = "-";

const fn options_of(names: &'static str, values: &'static str) -> Program {
    program(names, Role::Nothing).values(values)
}

const fn entrance(program: Program, path: &'static str, kind: Kind, form: Form) -> Entrance {
    Entrance { program, path, kind, named_by: "", form, needs: "" }
}

impl Entrance {
    const fn named_by(self, named_by: &'static str) -> Self {
        Self { named_by, ..self }
    }

    const fn needs(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }

    const fn example(self, command: &'static str, effects: &'static str) -> Self {
        Self { program: self.program.example(command, effects), ..self }
    }
}

const KUBECTL: Program = options_of("kubectl oc", options::KUBECTL).flags("--stdin --tty --rm --command --attach");
const FLY: &str = "-a --app -C --command -u --user -r --region -c --config --machine -o --org -g --process-group";
const GCLOUD: &str = "--command --zone --project --account --container --ssh-flag --ssh-key-file --configuration";

const ENTRANCES: &[Entrance] = &[
    entrance(KUBECTL, "exec|rsh", Kind::Pod, Form::Words)
        .example("kubectl -n shop exec -it web -c app -- rm /a", "delete /a in the container web on the cluster"),
    entrance(KUBECTL, "run", Kind::NewPod, Form::Words)
        .needs("--rm")
        .example("kubectl --context prod run t --rm --image=x -- rm /a", "delete /a in the container t on prod"),
    entrance(options_of("pct", "--keep-env"), "exec", Kind::Server, Form::Words)
        .example("pct exec 105 -- rm /a", "delete /a on 105"),
    entrance(options_of("qm", "--timeout --synchronous --pass-stdin"), "guest exec", Kind::Server, Form::Words)
        .example("qm guest exec 100 --timeout 5 -- rm /a", "delete /a on 100"),
    entrance(options_of("lxc incus", "--env --cwd --user --group --mode --project"), "exec", Kind::Server, Form::Words)
        .example("incus exec web --env A=1 -- rm /a", "delete /a on web"),
    entrance(options_of("lxc-attach lxc-execute", "-n --name -P -u -g -v -s"), "", Kind::Server, Form::Words)
        .named_by("-n --name")
        .example("lxc-attach -n web -- rm /a", "delete /a on web"),
    entrance(options_of("machinectl", "--uid -E --setenv"), "shell", Kind::Server, Form::Words)
        .example("machinectl shell web /bin/rm /a", "delete /a on web"),
    entrance(options_of("jexec", "-u -U"), "", Kind::Server, Form::Words)
        .example("jexec web rm /a", "delete /a on web"),
    entrance(options_of("iocage bastille", "-u -U"), "exec|cmd", Kind::Server, Form::Words)
        .example("iocage exec web rm /a", "delete /a on web"),
    entrance(options_of("tailscale tsh", "-l --login --proxy --user -p -o"), "ssh", Kind::Host, Form::Joined)
        .example("tailscale ssh root@nas 'rm /a'", "delete /a on nas"),
    entrance(options_of("gcloud", GCLOUD), "compute ssh|beta compute ssh", Kind::Host, Form::Option("--command"))
        .example("gcloud compute ssh web --zone z --command 'rm /a'", "delete /a on web"),
    entrance(options_of("doctl", "--ssh-command --ssh-user"), "compute ssh", Kind::Host, Form::Option("--ssh-command"))
        .example("doctl compute ssh web --ssh-command 'rm /a'", "delete /a on web"),
    entrance(options_of("hcloud", "-u --user -p --port"), "server ssh", Kind::Host, Form::Joined)
        .example("hcloud server ssh web rm /a", "delete /a on web"),
    entrance(
        options_of("az", "-n --name -g --resource-group --command-id --scripts"),
        "vm run-command invoke",
        Kind::Host,
        Form::Option("--scripts"),
    )
    .named_by("-n --name")
    .example("az vm run-command invoke -g g -n web --command-id RunShellScript --scripts 'rm /a'", "delete /a on web"),
    entrance(
        options_of("aws", "--cluster --task --container --command --region --profile"),
        "ecs execute-command",
        Kind::Pod,
        Form::Option("--command"),
    )
    .named_by("--container --task")
    .example(
        "aws ecs execute-command --cluster shop --task t --command 'rm /a'",
        "delete /a in the container t on shop",
    ),
    entrance(options_of("fly flyctl", FLY), "ssh console", Kind::Host, Form::Option("-C --command"))
        .named_by("-a --app")
        .example("fly ssh console -a shop -C 'rm /a'", "delete /a on shop"),
    entrance(
        options_of("heroku", "-a --app -r --remote -s --size -e --env"),
        "run|run:detached",
        Kind::NewPod,
        Form::Joined,
    )
    .named_by("-a --app")
    .example("heroku run rm /a -a shop", "delete /a in the container shop on heroku"),
    entrance(options_of("railway", "-s --service -e --environment -p --project"), "ssh", Kind::Host, Form::Joined)
        .named_by("-s --service")
        .example("railway ssh -s web -- rm /a", "delete /a on web"),
    entrance(options_of("salt", "-t --timeout -b --out"), "", Kind::Host, Form::Joined)
        .example("salt web cmd.run 'rm /a'", "delete /a on web"),
    entrance(options_of("gh", "-c --codespace -R --repo"), "codespace ssh|cs ssh", Kind::Host, Form::Joined)
        .named_by("-c --codespace")
        .example("gh codespace ssh -c work -- rm /a", "delete /a on work"),
    entrance(options_of("vagrant", "-c --command"), "ssh", Kind::Vagrant, Form::Option("-c --command"))
        .named_by(UNNAMED)
        .example("vagrant ssh -c 'rm /vagrant/a.txt /a'", "delete a.txt; delete /a in the container vagrant"),
    entrance(options_of("multipass", "-d --working-directory"), "exec", Kind::Sandbox, Form::Words)
        .example("multipass exec dev -- rm /a", "delete /a in the container dev"),
    entrance(options_of("minikube", "-p --profile -n --node"), "ssh", Kind::Sandbox, Form::Joined)
        .named_by("-p --profile")
        .example("minikube ssh 'rm /a'", "delete /a in the container minikube"),
    entrance(options_of("adb", "-s -t -H -P"), "shell|exec-out", Kind::Sandbox, Form::Joined)
        .named_by("-s")
        .example("adb -s phone shell rm /a", "delete /a in the container phone"),
    entrance(options_of("limactl", "--workdir --shell"), "shell", Kind::SharesHome, Form::Words)
        .example("limactl shell dev rm a.txt /a", "delete a.txt; delete /a in the container dev"),
    entrance(options_of("lima", ""), "", Kind::SharesHome, Form::Words)
        .named_by(UNNAMED)
        .example("lima rm a.txt", "delete a.txt"),
    entrance(options_of("orb orbctl", "-m --machine -u --user -w --workdir"), "run|", Kind::SharesHome, Form::Words)
        .named_by("-m --machine")
        .example("orb -m dev rm a.txt", "delete a.txt"),
    entrance(options_of("colima", "-p --profile"), "ssh", Kind::SharesHome, Form::Words)
        .named_by("-p --profile")
        .example("colima ssh -- rm a.txt", "delete a.txt"),
    entrance(options_of("distrobox", "-n --name -a --additional-flags"), "enter", Kind::SharesHome, Form::Words)
        .example("distrobox enter dev -- rm a.txt", "delete a.txt"),
    entrance(options_of("distrobox-enter", "-n --name -a --additional-flags"), "", Kind::SharesHome, Form::Words)
        .example("distrobox-enter -n dev -- rm a.txt", "delete a.txt"),
    entrance(options_of("toolbox", "-c --container -d --distro -r --release"), "run", Kind::SharesHome, Form::Words)
        .named_by("-c --container")
        .example("toolbox run -c dev rm a.txt", "delete a.txt"),
    entrance(
        options_of("apptainer singularity", "-B --bind --env -H --home --pwd"),
        "exec",
        Kind::SharesHome,
        Form::Words,
    )
    .example("apptainer exec x.sif rm a.txt", "delete a.txt"),
];

/// OrbStack's own subcommands, which stand where a command would.
const ORB_SUBCOMMANDS: Words<'_> = Words("create delete rm list start stop restart reset status info config logs");

/// Every row's names, and its example with the effects expected of it.
#[cfg(test)]
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    ENTRANCES.iter().map(|entrance| entrance.program.example)
}

/// Reads a command that goes through one of the entrances. `None` if it does something else.
pub fn through_entrance(
    reader: &mut Reader<'_>,
    step: usize,
    name: &str,
    words: &[String],
    state: &State,
    input: &Stream,
) -> Option<Stream> {
    for entrance in ENTRANCES.iter().filter(|entrance| Words(entrance.program.names).has(name)) {
        let mut run = Run::new(reader, step, name, words, &entrance.program, state, input.clone());
        if let Some((machine, order)) = entrance.parse(&run) {
            return Some(entrance.enter(&mut run, &machine, order));
        }
    }
    None
}

impl Entrance {
    /// The name of the machine, and what it is told.
    fn parse(&self, run: &Run<'_, '_>) -> Option<(String, Order)> {
        let args = &run.args;
        let is_given = |path: &&str| path.split_whitespace().enumerate().all(|(at, word)| args.operand(at) == word);
        let mut taken = self.path.split('|').find(is_given)?.split_whitespace().count();
        if (!self.needs.is_empty() && !args.has(self.needs)) || args.before_subcommand().has("--help") {
            return None;
        }
        let name = match self.named_by {
            "" if args.before_dashes != Some(taken) => {
                taken += 1;
                args.operands.get(taken - 1)?
            }
            "" => args.value("-n --name -f --filename")?,
            options => args.value(options).unwrap_or(run.name),
        };
        match (run.name, args.operand(taken)) {
            ("salt", "cmd.run" | "cmd.shell" | "cmd.run_all") => taken += 1,
            ("salt", _) => return None,
            ("orb" | "orbctl", word) if taken == 0 && ORB_SUBCOMMANDS.has(word) && !args.has("-m --machine") => {
                return None;
            }
            _ => {}
        }
        let order = match self.form {
            Form::Option(options) if args.has(options) => Order::Line(args.value(options)?.to_owned()),
            Form::Words => Order::Words(self.command(run, taken)),
            Form::Joined | Form::Option(_) => Order::Line(self.command(run, taken).join(" ")),
        };
        // A session without a command is left to the reading of the program as a whole.
        (!order.is_empty() || run.input.is_present()).then(|| (name.to_owned(), order))
    }

    /// The words from the first operand that is not the program's own, with the options among them.
    fn command(&self, run: &Run<'_, '_>, taken: usize) -> Vec<String> {
        let args = &run.args;
        let Some(first) = args.operands.get(taken) else { return Vec::new() };
        // Before the dashes may stand the value of an option that is not listed.
        if let Some(count) = args.before_dashes.filter(|count| *count <= taken || !is_known(&program_name(first))) {
            return args.from(count.max(taken)).to_vec();
        }
        let mut words = [std::slice::from_ref(first), args.words_after(taken, run.words)].concat();
        // Heroku takes its own options from anywhere in the line.
        if let Some(at) = words.iter().position(|word| run.name == "heroku" && Words(self.named_by).has(word)) {
            words.drain(at..words.len().min(at + 2));
        }
        words
    }

    fn enter(&self, run: &mut Run<'_, '_>, name: &str, order: Order) -> Stream {
        if self.kind == Kind::Host {
            return run.run_on_host(name, &Errand::on_host(name, order));
        }
        let mut errand = Errand::new(Site::new(self.machine(run, name)), order);
        let here = Path::new(&run.state.directory);
        match self.kind {
            Kind::Pod | Kind::NewPod => errand.state.directory = WORKING_FOLDER.to_owned(),
            Kind::Vagrant => errand.site.mounts.push(Mount::of_folder(here, Path::new("/vagrant"))),
            Kind::SharesHome => {
                let home = run.reader.world.home();
                errand.site.mounts = vec![Mount::of_folder(home, home), Mount::of_folder(here, here)];
                errand.site.mounts.push(Mount::of_folder(Path::new("/"), Path::new("/run/host")));
                errand.site.home = home.to_owned();
                errand.state.directory.clone_from(&run.state.directory);
            }
            Kind::Host | Kind::Server | Kind::Sandbox => {}
        }
        let report = run.run_errand(&errand);
        let leaves_this_host = matches!(self.kind, Kind::Pod | Kind::NewPod);
        let verb = if report.delivers && leaves_this_host { Verb::Send } else { Verb::Read };
        run.effect(verb, Target::resource(Resource::Container, name), run.cargo());
        run.unknown_output().carrying(report.printed)
    }

    fn machine(&self, run: &Run<'_, '_>, name: &str) -> Machine {
        match self.kind {
            Kind::Pod | Kind::NewPod => {
                let cluster = if run.name == "heroku" { run.name } else { "the cluster" };
                let host = Some(Wording::new(run.args.value("--context --cluster").unwrap_or(cluster)));
                let is_throwaway = self.kind == Kind::NewPod;
                Machine::Container { name: Wording::new(name), is_throwaway, host, is_terminal: false }
            }
            // A server's files are no less its own for running on this machine.
            Kind::Host | Kind::Server if run.reader.machine.host().is_none() => Machine::remote(name),
            _ => run.container(name, false),
        }
    }
}
