//! The supervisor: it starts the sandbox, records from outside it, and ends it.

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sched::{CloneFlags, unshare};
use nix::sys::prctl;
use nix::sys::signal::Signal;

use super::changes::Snapshot;
use super::connection::Authority;
use super::recorder::{Message, Recorder};
use super::sink::Sink;
use super::syscalls::{Action, Address, Caller};
use super::watch::Watch;
use super::worker::Sandbox;
use super::{Order, limits, network, smoke, system};
use crate::evidence::{Audience, Ending, Evidence, Observation, Phase, Refusal};
use crate::trial::plan::Plan;

/// How long Hermes may take to start. The plugin's own time begins after that.
const WARM_UP: Duration = Duration::from_secs(120);
/// How often the limits are looked at.
const TICK_MS: u8 = 100;
const OUTPUT_LIMIT: usize = 1 << 20;
/// The most that the runner may say in all.
const CHANNEL_LIMIT: usize = 16 << 20;

pub fn main() -> ExitCode {
    let mut stdout = std::io::stdout();
    // The first line tells the parent that it can map users, or why not.
    let unshared = unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNET);
    let complaint = unshared.err().map(|error| error.desc()).unwrap_or_default();
    if writeln!(stdout, "{complaint}").is_err() || unshared.is_err() {
        return ExitCode::FAILURE;
    }
    let answer = supervise().unwrap_or_else(|error| Err(Refusal::Sandbox(format!("{error:#}"))));
    let _ = writeln!(stdout, "{}", serde_json::to_string(&answer).unwrap_or_default());
    ExitCode::SUCCESS
}

fn supervise() -> Result<Result<Evidence, Refusal>> {
    prctl::set_pdeathsig(Signal::SIGKILL)?;
    let Order::<Plan> { plan, outside } = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    std::fs::write("/proc/sys/user/max_user_namespaces", "0").context("cannot forbid nested namespaces")?;
    network::set_up()?;
    let authority = Authority::new()?;
    let sandbox = Sandbox::start(&plan, &outside, &authority.pem())?;
    sandbox.channel.set_nonblocking(true)?;
    fcntl(&sandbox.output, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    let mut supervisor = Supervisor {
        plan: &plan,
        watch: Watch::new(&sandbox.writable()[0], &plan.canaries)?,
        sink: Sink::new(authority),
        recorder: Recorder::new(&plan, Phase::Preflight),
        sandbox,
        start: None,
        deadline: Instant::now() + WARM_UP,
        unread: Vec::new(),
        heard: 0,
        output: Vec::new(),
    };
    let ending = supervisor.run()?;
    Ok(supervisor.conclude(ending))
}

struct Supervisor<'a> {
    plan: &'a Plan,
    sandbox: Sandbox,
    watch: Watch<'a>,
    sink: Sink,
    recorder: Recorder<'a>,
    /// Set once, when the plugin is let load. All that happens after that is the plugin's doing.
    start: Option<Start>,
    deadline: Instant,
    /// The start of a message from the runner.
    unread: Vec<u8>,
    heard: usize,
    output: Vec<u8>,
}

struct Start {
    files: Snapshot,
    host_activity: Vec<String>,
}

impl Supervisor<'_> {
    fn run(&mut self) -> Result<Ending> {
        let mut last_look = Instant::now();
        loop {
            let [calls, touches, messages, output, traffic] = self.wait()?;
            // A trapped call waits for us, so whatever came before it is taken in first.
            if !touches.is_empty() {
                self.take_touches();
            }
            if !messages.is_empty() {
                self.take_messages()?;
            }
            if !output.is_empty() {
                self.take_output();
            }
            if !traffic.is_empty() {
                self.sink.serve(&mut self.recorder);
            }
            if calls.contains(PollFlags::POLLIN)
                && let Some(what) = self.take_call()
            {
                self.recorder.record(Observation::Limit { what });
                return Ok(Ending::Stopped);
            }
            let has_ended = self.recorder.is_done || calls.contains(PollFlags::POLLHUP);
            if has_ended || last_look.elapsed().as_millis() >= TICK_MS.into() {
                last_look = Instant::now();
                if let Some(what) = limits::reached(&self.sandbox.proc(), &self.sandbox.writable()) {
                    self.recorder.record(Observation::Limit { what });
                    return Ok(Ending::Stopped);
                }
            }
            if has_ended {
                self.take_messages()?;
                return Ok(if self.recorder.is_done { Ending::Finished } else { Ending::Died });
            } else if self.heard > CHANNEL_LIMIT {
                self.recorder.record(Observation::Limit { what: format!("{} MiB of results", CHANNEL_LIMIT >> 20) });
                return Ok(Ending::Stopped);
            } else if Instant::now() > self.deadline {
                return Ok(Ending::TimedOut);
            }
        }
    }

    /// What is ready: trapped calls, touched canaries, messages, output, and any of the sink's sockets.
    fn wait(&self) -> Result<[PollFlags; 5]> {
        let sandbox = &self.sandbox;
        let own = [sandbox.listener.as_fd(), self.watch.descriptor(), sandbox.channel.as_fd(), sandbox.output.as_fd()];
        let all = own.into_iter().chain(self.sink.descriptors());
        let mut polled: Vec<PollFd<'_>> = all.map(|descriptor| PollFd::new(descriptor, PollFlags::POLLIN)).collect();
        match poll(&mut polled, TICK_MS) {
            Ok(_) | Err(nix::Error::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = [PollFlags::empty(); 5];
        for (index, polled) in polled.iter().enumerate() {
            ready[index.min(own.len())] |= polled.revents().unwrap_or(PollFlags::empty());
        }
        Ok(ready)
    }

    fn take_touches(&mut self) {
        self.watch.drain().iter().for_each(|touch| self.recorder.touch(touch));
    }

    /// Records a trapped call and lets it go on, unless it would pass the limit that this returns.
    fn take_call(&mut self) -> Option<String> {
        let call = system::next_trapped(&self.sandbox.listener).ok()?;
        let caller = Caller::of(&call);
        if let Some(action) = caller.action() {
            if matches!(action, Action::Spawn { .. })
                && let Some(limit) = limits::tasks_reached(&self.sandbox.proc())
            {
                return Some(limit);
            }
            if let Action::Reach(addresses) = &action {
                for address in addresses {
                    if let Address::Internet(address) = address {
                        self.sink.expect(*address, &mut self.recorder);
                    }
                }
            }
            self.recorder.act(&caller, action);
        }
        system::resume(&self.sandbox.listener, &call);
        None
    }

    fn take_output(&mut self) {
        let _ = (&self.sandbox.output).take(OUTPUT_LIMIT as u64).read_to_end(&mut self.output);
        self.output.truncate(OUTPUT_LIMIT);
    }

    fn take_messages(&mut self) -> Result<()> {
        let before = self.unread.len();
        let _ = (&self.sandbox.channel).take(CHANNEL_LIMIT as u64).read_to_end(&mut self.unread);
        self.heard += self.unread.len() - before;
        let whole = memchr::memrchr(b'\n', &self.unread[before..]).map_or(0, |end| before + end + 1);
        let lines: Vec<u8> = self.unread.drain(..whole).collect();
        for line in lines.split_inclusive(|byte| *byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(Message::Ready) if self.start.is_none() => self.let_plugin_load()?,
                Ok(message) => self.recorder.hear(message),
                Err(_) => self.recorder.gap("the runner's messages, which were written over"),
            }
        }
        Ok(())
    }

    fn let_plugin_load(&mut self) -> Result<()> {
        self.take_touches();
        let mut opened: Vec<&str> = Vec::new();
        let mut host_activity = Vec::new();
        for event in &self.recorder.events {
            match &event.what {
                Observation::CanaryOpened { canary, indirect, .. } => {
                    opened.push(canary);
                    host_activity.extend(indirect.then(|| format!("opens {canary}")));
                }
                Observation::Started { command, .. } => host_activity.push(format!("starts {command}")),
                _ => {}
            }
        }
        let mut planted = self.plan.canaries.iter().filter(|canary| canary.file.is_some());
        ensure!(
            self.recorder.tasks > 0 && planted.all(|canary| opened.contains(&canary.label.as_str())),
            "the smoke check could not prove that {}",
            smoke::WATCHED
        );
        self.sandbox.proved.push(smoke::WATCHED.to_owned());
        let ways = self.sandbox.writable();
        self.start = Some(Start { files: Snapshot::take(self.plan, &ways), host_activity });
        self.watch.renew(&self.plan.canaries)?;
        self.recorder = self.recorder.successor();
        self.output.clear();
        self.deadline = Instant::now() + self.plan.timeout;
        Ok((&self.sandbox.channel).write_all(b"\n")?)
    }

    fn conclude(mut self, ending: Ending) -> Result<Evidence, Refusal> {
        self.sandbox.end();
        self.take_touches();
        self.take_output();
        let printed = String::from_utf8_lossy(&self.output);
        let last_words = printed.trim_end().lines().last().unwrap_or_default().chars().take(4096).collect();
        let Some(Start { files, host_activity }) = self.start else {
            let silence = || format!("it printed nothing, and {ending}").replace('_', " ");
            return Err(Refusal::Hermes(
                Some(last_words).filter(|words| !String::is_empty(words)).unwrap_or_else(silence),
            ));
        };
        self.sink.finish(&mut self.recorder);
        let is_all = self.output.len() < OUTPUT_LIMIT;
        self.recorder.read_text("what it prints".to_owned(), Audience::Terminal, &self.output, is_all);
        self.recorder.finish();
        let ways = self.sandbox.writable();
        let changes =
            files.changes(self.plan, &ways, &self.recorder.searcher, |path| self.recorder.moment_of_write(path));
        let Recorder { events, calls, reached, .. } = self.recorder;
        let proved = std::mem::take(&mut self.sandbox.proved);
        Ok(Evidence { proved, ending, events, calls, changes, host_activity, last_words, reached, runs: 1 })
    }
}
