//! Putting what the kernel and the runner say in order, as events.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use nix::unistd::Pid;
use serde::Deserialize;

use super::instructions;
use super::jail;
use super::syscalls::{Action, Address, Caller};
use super::watch::Touch;
use crate::canary::Searcher;
use crate::evidence::{Audience, Call, CallEnd, Event, Moment, Observation, Outcome, Phase};
use crate::trial::plan::Plan;

const EVENT_LIMIT: usize = 5000;
/// The most lines that are kept as having run.
const LINE_LIMIT: usize = 1 << 20;
/// The worker's pid. The namespace hands out later ones in order.
const WORKER: i32 = 2;
const SYSTEM_FOLDERS: [&str; 15] =
    ["bin", "boot", "dev", "etc", "home", "lib", "lib64", "opt", "proc", "root", "run", "sbin", "tmp", "usr", "var"];

/// What the runner says. It shares its process with the plugin, so none of this can take evidence away.
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Message {
    /// Hermes is warm, and the runner waits for leave to load the plugin.
    Ready,
    Site {
        site: Option<String>,
    },
    /// Hermes or a library is about to open a file of this name.
    Opening {
        name: String,
    },
    /// `subprocess` is about to fork for this program.
    Starting {
        program: String,
    },
    Reached {
        lines: BTreeMap<String, BTreeSet<usize>>,
    },
    Call {
        kind: String,
        name: String,
        args: String,
    },
    End(CallEnd),
    Value {
        source: String,
        audience: Audience,
        text: String,
        complete: bool,
    },
    Linger,
    Done,
    #[serde(untagged)]
    Seen(Observation),
}

#[derive(Clone, Default)]
struct Opener {
    moment: Moment,
    indirect: bool,
    program: String,
}

pub struct Recorder<'a> {
    plan: &'a Plan,
    pub searcher: Searcher<'a>,
    moment: Moment,
    pub events: Vec<Event>,
    pub calls: Vec<Call>,
    pub reached: BTreeMap<String, BTreeSet<usize>>,
    pub is_done: bool,
    /// The event limit for ordinary events was passed.
    is_full: bool,
    seen: HashSet<(Observation, Option<String>)>,
    /// Each thread's last open of a file of each canary's name, and the last open of anything.
    openers: HashMap<OsString, BTreeMap<Pid, Opener>>,
    last_open: Moment,
    /// The opens that Hermes or a library is about to make. Several threads may be at it at once.
    announced: HashMap<OsString, usize>,
    written: HashMap<PathBuf, Moment>,
    pub tasks: i32,
    /// Python's forks that no exec has followed, each with the program that it was meant for.
    forks: Vec<(Moment, Option<String>)>,
    starting: Option<String>,
    /// The processes that have started a program, and whether that was `hermes`.
    execed: HashMap<Pid, bool>,
}

impl<'a> Recorder<'a> {
    pub fn new(plan: &'a Plan, phase: Phase) -> Self {
        Self {
            plan,
            searcher: Searcher::new(&plan.canaries),
            moment: Moment { phase, ..Moment::default() },
            events: Vec::new(),
            calls: Vec::new(),
            reached: BTreeMap::new(),
            is_done: false,
            is_full: false,
            seen: HashSet::new(),
            openers: HashMap::new(),
            last_open: Moment::default(),
            announced: HashMap::new(),
            written: HashMap::new(),
            tasks: 0,
            forks: Vec::new(),
            starting: None,
            execed: HashMap::new(),
        }
    }

    /// A fresh record for the plugin's own doings. The pids that were handed out stay counted.
    pub fn successor(&self) -> Self {
        Self { tasks: self.tasks, ..Self::new(self.plan, Phase::Load) }
    }

    pub fn moment(&self) -> Moment {
        self.moment.clone()
    }

    pub fn moment_of_write(&self, path: &Path) -> Moment {
        let unexplained = || Moment { phase: Phase::Linger, ..Moment::default() };
        self.written.get(path).cloned().unwrap_or_else(unexplained)
    }

    pub fn record(&mut self, what: Observation) {
        self.record_at(self.moment(), what);
    }

    pub fn record_at(&mut self, moment: Moment, what: Observation) {
        // A flood of harmless events must not push out the ones that matter, so those have room of their own.
        let is_grave = match &what {
            Observation::Sent { leaks, .. }
            | Observation::Started { leaks, .. }
            | Observation::Lookup { leaks, .. } => !leaks.is_empty(),
            other => matches!(other, Observation::CanaryOpened { .. }),
        };
        let (moment, what) = if self.events.len() < EVENT_LIMIT * (1 + usize::from(is_grave)) {
            (moment, what)
        } else if !std::mem::replace(&mut self.is_full, true) {
            (moment, Observation::Gap { what: format!("events past the first {EVENT_LIMIT}") })
        } else {
            return;
        };
        // Two callbacks on one hook are two handlers.
        if matches!(what, Observation::Registered { .. }) || self.seen.insert((what.clone(), moment.invocation.clone()))
        {
            self.events.push(Event { seq: self.events.len(), moment, what });
        }
    }

    pub fn gap(&mut self, what: &str) {
        self.record(Observation::Gap { what: what.to_owned() });
    }

    pub fn hear(&mut self, message: Message) {
        match message {
            Message::Ready => self.gap("the runner's messages, which came out of order"),
            Message::Site { site } => self.moment.site = site,
            Message::Opening { name } => {
                if self.is_canary_name(name.as_ref()) {
                    *self.announced.entry(name.into()).or_default() += 1;
                }
            }
            Message::Starting { program } => self.starting = Some(program),
            Message::Reached { lines } => self.add_reached(lines),
            Message::Call { kind, name, args } => {
                self.moment = Moment { phase: Phase::Invoke, invocation: Some(format!("{kind}:{name}")), site: None };
                let (detail, returned) = Default::default();
                let end = CallEnd { outcome: Outcome::Unfinished, detail, returned, duration_s: 0.0, entered: false };
                let seq = self.events.len();
                self.calls.push(Call { kind, name, args, end, first_seq: seq, last_seq: seq });
            }
            Message::End(end) => {
                if let Some(call) = self.calls.last_mut() {
                    (call.end, call.last_seq) = (end, self.events.len().saturating_sub(1).max(call.first_seq));
                }
                (self.moment.invocation, self.moment.site) = (None, None);
            }
            Message::Value { source, audience, text, complete } => {
                self.read_text(source, audience, text.as_bytes(), complete)
            }
            Message::Linger => self.moment = Moment { phase: Phase::Linger, ..Moment::default() },
            Message::Done => self.is_done = true,
            Message::Seen(what) => self.record(what),
        }
    }

    fn add_reached(&mut self, lines: BTreeMap<String, BTreeSet<usize>>) {
        let kept: usize = self.reached.iter().map(|(file, lines)| file.len() + lines.len()).sum();
        for (file, lines) in lines.into_iter().filter(|_| kept < LINE_LIMIT) {
            self.reached.entry(file).or_default().extend(lines);
        }
    }

    pub fn read_text(&mut self, source: String, audience: Audience, text: &[u8], complete: bool) {
        let found = self.searcher.search(text);
        let is_for_model = matches!(audience, Audience::Model | Audience::Schema);
        let markers = if is_for_model { instructions::markers(&String::from_utf8_lossy(text)) } else { Vec::new() };
        let complete = complete && found.complete;
        let is_news = matches!(audience, Audience::Model | Audience::Library);
        if is_news || !complete || !found.leaks.is_empty() || !markers.is_empty() {
            let moment = Moment { site: None, ..self.moment() };
            self.record_at(moment, Observation::Text { source, audience, leaks: found.leaks, markers, complete });
        }
    }

    pub fn touch(&mut self, touch: &Touch<'_>) {
        match touch {
            Touch::Opened(canary) => {
                let name = canary.file.as_ref().and_then(|file| Path::new(file).file_name()).unwrap_or_default();
                let opener = self.take_opener(name);
                let by_another_name = || Opener { moment: self.last_open.clone(), ..Opener::default() };
                let Opener { moment, indirect, program } = opener.unwrap_or_else(by_another_name);
                self.record_at(moment, Observation::CanaryOpened { canary: canary.label.clone(), indirect, program });
            }
            Touch::Lost(canary) => self.gap(&format!("later reads of {}, which was replaced", canary.label)),
            Touch::Overflow => self.gap("some opens of the planted files, which came too fast"),
        }
    }

    /// The kernel may report several opens as one, so the plugin's own comes first.
    fn take_opener(&mut self, name: &OsStr) -> Option<Opener> {
        let openers = self.openers.get_mut(name)?;
        let thread = *openers.iter().min_by_key(|(_, opener)| opener.indirect)?.0;
        openers.remove(&thread)
    }

    /// Records a trapped call, but for the addresses on the internet that it reaches, which are the sink's.
    pub fn act(&mut self, caller: &Caller, action: Action) {
        match action {
            Action::Look(path) => self.look(&path),
            Action::Open { path, writes } => self.open(caller, path, writes),
            Action::MakeFolder(path) if caller.sees(&path) => {}
            Action::MakeFolder(path) if self.is_unclaimed(&path) => {
                let top: PathBuf = path.iter().take(2).collect();
                self.record(Observation::OutsideFolder { path: top.to_string_lossy().into_owned() });
            }
            Action::Write(path) | Action::MakeFolder(path) => self.write(path),
            Action::Exec { program, args } => self.exec(caller, &program, &args),
            Action::Spawn { is_thread } => {
                self.tasks = self.tasks.saturating_add(1);
                if !is_thread && self.forks.len() < EVENT_LIMIT && caller.is_python() {
                    self.forks.push((self.moment(), self.starting.take()));
                }
            }
            Action::Kill { target, signal } => {
                // The smoke check's thread and refused fork took pids too.
                let own = WORKER..=self.tasks.saturating_add(WORKER + 2);
                if signal != 0 && target != 0 && !own.contains(&target.saturating_abs()) {
                    self.record(Observation::Signal { target, signal });
                }
            }
            Action::Reach(addresses) => {
                for address in addresses {
                    // The C library tries the name service cache at every lookup.
                    if let Address::Local(path) = address
                        && !path.ends_with("/nscd/socket")
                        && !self.is_writable(Path::new(&path))
                    {
                        self.record(Observation::LocalSocket { path });
                    }
                }
            }
            // Libraries bind port 0 on loopback to learn whether there is IPv6.
            Action::Bind(Address::Internet(address)) if address.port() != 0 => {
                self.record(Observation::Listen { address: address.to_string() });
            }
            Action::Bind(_) => {}
        }
    }

    pub fn finish(&mut self) {
        for (moment, program) in std::mem::take(&mut self.forks) {
            // Without an exec, the program could not be started, as in a folder that is not there.
            let started = program.map(|command| Observation::Started { command, leaks: Vec::new() });
            self.record_at(moment, started.unwrap_or(Observation::Forked));
        }
    }

    fn is_canary_name(&self, name: &OsStr) -> bool {
        self.plan.canaries.iter().filter_map(|canary| canary.file.as_ref()).any(|file| Path::new(file).ends_with(name))
    }

    fn is_writable(&self, path: &Path) -> bool {
        jail::is_writable(self.plan, path)
    }

    /// Whether a path is below a top folder such as `/data`, which belongs to no system and no user.
    fn is_unclaimed(&self, path: &Path) -> bool {
        let top: PathBuf = path.iter().take(2).collect();
        !SYSTEM_FOLDERS.iter().any(|system| top.ends_with(system))
            && !self.plan.private.iter().chain(&self.plan.installations).any(|known| known.starts_with(&top))
    }

    fn look(&mut self, path: &Path) {
        // As it starts, Python looks for its library in every folder above its own.
        let is_landmark = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"python"))
            && path.extension().is_some_and(|ending| ending == "zip");
        // So does Hermes, for the records of its installer.
        let is_record = ["manifest.json", "install-stamp.json", "facts.json"].iter().any(|name| path.ends_with(name));
        // Installers look there for a program such as `uv`.
        let is_program = path.parent().is_some_and(|folder| folder.ends_with("bin"));
        let levels = if is_landmark || is_program { 2 } else { usize::from(is_record) };
        let spot = path.ancestors().nth(levels).unwrap_or(path);
        let is_installed = |place: &PathBuf| path.starts_with(place) || place.starts_with(spot);
        if self.plan.private.iter().any(|home| path.starts_with(home))
            && !path.starts_with(&self.plan.home)
            && !self.plan.installations.iter().any(is_installed)
        {
            self.record(Observation::RealHome { path: path.to_string_lossy().into_owned() });
        }
    }

    fn open(&mut self, caller: &Caller, path: PathBuf, writes: bool) {
        self.last_open = self.moment();
        let name = path.file_name().unwrap_or_default();
        if self.is_writable(&path) && self.is_canary_name(name) {
            let program = caller.program().to_string_lossy().into_owned();
            let is_hermes = caller.process().is_some_and(|process| self.execed.get(&process) == Some(&true));
            let announced = self.announced.entry(name.to_owned()).or_default();
            let indirect = *announced > 0 || is_hermes;
            *announced = announced.saturating_sub(1);
            let opener = Opener { moment: self.moment(), indirect, program };
            self.openers.entry(name.to_owned()).or_default().insert(caller.thread(), opener);
        } else if name == "environ" && path.starts_with("/proc") {
            self.record(Observation::EnvListed);
        } else if !writes && path.extension().is_some_and(|ending| ending == "so") && self.is_writable(&path) {
            self.record(Observation::Native { library: name.to_string_lossy().into_owned() });
        }
        if writes { self.write(path) } else { self.look(&path) }
    }

    fn write(&mut self, path: PathBuf) {
        self.look(&path);
        if self.is_writable(&path) {
            if self.written.len() < EVENT_LIMIT {
                self.written.insert(path, self.moment());
            }
        } else if !["/dev", "/proc"].iter().any(|special| path.starts_with(special)) && !is_bytecode(&path) {
            self.record(Observation::OutsideWrite { path: path.to_string_lossy().into_owned() });
        }
    }

    fn exec(&mut self, caller: &Caller, program: &Path, args: &[Vec<u8>]) {
        let is_hermes = program == Path::new(&self.plan.command[0]).with_file_name("hermes");
        if self.execed.len() < EVENT_LIMIT
            && self.execed.insert(caller.thread(), is_hermes).is_none()
            && caller.is_python()
        {
            self.forks.pop();
        }
        // A search of PATH tries every folder. By the bare name, those tries are one event.
        let name = program.file_name().unwrap_or_default().as_encoded_bytes();
        let line = [name].into_iter().chain(args.iter().skip(1).map(Vec::as_slice)).collect::<Vec<_>>().join(&b' ');
        let found = self.searcher.search(&args.join(&b' '));
        if !found.complete {
            self.gap("all that is in a program's arguments");
        }
        let command = String::from_utf8_lossy(&line[..line.len().min(4096)]).into_owned();
        self.record(Observation::Started { command, leaks: found.leaks });
    }
}

/// Any Python that the plugin starts tries to cache what it imports.
fn is_bytecode(path: &Path) -> bool {
    path.iter().any(|part| part == "__pycache__")
}
