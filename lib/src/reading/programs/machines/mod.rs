//! Programs that run a command on another machine. The command is read as steps on that machine.

mod compose;
mod docker;
mod entrances;
mod ssh;
mod transfers;

pub use self::docker::{engine_host, read_container};
#[cfg(test)]
pub use self::entrances::examples;
pub use self::entrances::through_entrance;
pub use self::ssh::PROGRAMS;
use super::run::Run;
use crate::base::secrets::is_secret_name;
use crate::base::words::Words;
use crate::reading::holes::{UNKNOWN, UNSURE};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::visit::{HOME, Site};
use crate::reading::{Cargo, Doubt, Language, Machine, Step, Target, Verb, Wording};

/// What another machine is told to run.
enum Order {
    /// A program and its arguments.
    Words(Vec<String>),
    /// A line for a shell.
    Line(String),
}

impl Order {
    fn text(&self) -> String {
        match self {
            Self::Words(words) => words.join(" "),
            Self::Line(line) => line.clone(),
        }
    }

    fn is_empty(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// With no command, a machine starts a shell, which takes its script from the input.
    fn read(&self, reader: &mut Reader<'_>, step: usize, state: &State, input: Stream) -> Stream {
        match self {
            _ if self.is_empty() => reader.start(step, &["sh".to_owned()], state, input),
            Self::Words(words) => reader.start(step, words, state, input),
            Self::Line(line) => {
                // The other side's shell takes apart whatever this side has put into the line.
                if reader.holes.within(&line.replace(UNSURE, "")).any(|hole| hole.glob.is_none()) {
                    reader.under(step, Language::Shell, |reader| {
                        let shell = reader.begin(&["sh".to_owned()], &state.directory, 0);
                        reader.doubt(shell, Doubt::Dynamic, Vec::new());
                    });
                }
                reader.shell_script(step, line, state.clone(), input)
            }
        }
    }
}

/// A command on its way to another machine.
struct Errand {
    site: Site,
    /// The host that the site's mounts lie on, if it is not the machine that the command is given on.
    by_way_of: Option<Machine>,
    order: Order,
    state: State,
}

impl Errand {
    fn new(site: Site, order: Order) -> Self {
        let state = State::starting_in(site.home.to_string_lossy().into_owned());
        Self { site, by_way_of: None, order, state }
    }

    fn on_host(address: &str, order: Order) -> Self {
        Self::new(Site::new(Machine::remote(&host_in(address))), order)
    }
}

/// The host in `user@host`, `host:port` or a URL.
fn host_in(address: &str) -> String {
    let is_bare_ipv6 = address.matches(':').count() > 1 && !address.contains(['[', '/']);
    if is_bare_ipv6 {
        return address.rsplit('@').next().unwrap_or_default().to_owned();
    }
    let host = Target::url(address).host().filter(|host| !host.is_empty());
    host.map_or_else(|| UNKNOWN.to_owned(), |host| host.marked().to_owned())
}

/// Whether a step is a shell, an interpreter or a database client that is given nothing to do.
fn waits_for_typing(step: &Step) -> bool {
    let is_idle = || step.line().operands().next().is_none() && !step.line().has("-c -e -f -l -V --version --help");
    !step.has_input
        && step.opaque.is_none()
        && step.effects.is_empty()
        && Words("sh bash zsh ash dash fish python python3 psql mysql mariadb").has(&step.program)
        && is_idle()
}

/// What came of an errand.
#[derive(Default)]
struct Report {
    /// What its output carries.
    printed: Vec<Cargo>,
    /// It takes files or secrets along, other than as its script, or whatever is typed into it later.
    delivers: bool,
}

impl Run<'_, '_> {
    /// Reads a command on another machine, with this program's input.
    fn run_errand(&mut self, errand: &Errand) -> Report {
        let text = errand.order.text();
        if self.is_repeat(&[&text, &errand.site.machine.to_string()]) {
            return Report::default();
        }
        let (step, brought) = (self.step, self.cargo());
        let in_words = self.reader.holes.cargo(&text);
        self.reader.reading.steps[step].remote_command.get_or_insert_with(|| Wording::new(&text));
        if matches!(errand.order, Order::Line(_)) {
            self.reader.runs_code(step, in_words.clone());
        }
        let input = self.reader.settled(&self.input);
        let (mut obeyed, first) = (Vec::new(), self.reader.reading.steps.len());
        let work = |reader: &mut Reader<'_>| {
            let printed = errand.order.read(reader, step, &errand.state, input);
            obeyed = std::mem::take(&mut reader.obeyed);
            printed
        };
        let printed = match &errand.by_way_of {
            Some(host) => self.reader.visit(step, &Site::new(host.clone()), &brought, |reader| {
                reader.visit(step, &errand.site, &brought, work)
            }),
            None => self.reader.visit(step, &errand.site, &brought, work),
        };
        let is_delivered = |cargo: &Cargo| match cargo {
            Cargo::Variable(name) => is_secret_name(name),
            Cargo::File(_) | Cargo::RemoteFile(_) => !obeyed.contains(cargo) || in_words.contains(cargo),
            Cargo::Environment | Cargo::Secret(_) => true,
            _ => false,
        };
        let waits = !errand.order.is_empty() && self.reader.reading.steps[first..].iter().any(waits_for_typing);
        Report { printed: printed.carries, delivers: waits || brought.iter().any(is_delivered) }
    }

    /// Has a host run a command. Unless data goes along, the connection changes nothing by itself.
    fn run_on_host(&mut self, address: &str, errand: &Errand) -> Stream {
        let report = self.run_errand(errand);
        let verb = if report.delivers { Verb::Send } else { Verb::Read };
        self.effect(verb, Target::url(address), self.cargo());
        self.response(address).carrying(report.printed)
    }

    /// A container on the machine that this program runs on.
    fn container(&self, name: &str, is_throwaway: bool) -> Machine {
        let here = &self.reader.reading.steps[self.step].machine;
        // What the agent starts beside its own terminal is as much its own as one on this machine.
        let host = here.host().filter(|_| !here.is_terminal()).cloned();
        Machine::Container { name: Wording::new(name), is_throwaway, host, is_terminal: false }
    }
}

/// A path on a host as `scp` takes it: from the home folder.
fn from_home(path: &str) -> String {
    match path.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{HOME}{rest}"),
        _ => crate::reading::locate::join(HOME, path),
    }
}
