//! The Linux sandbox: namespaces contain the plugin, and the kernel tells what it does.
//!
//! ```text
//! safehouse       the caller's process; it never enters a namespace
//! └ supervisor    new user and network namespaces; records everything and plays the network
//!   └ init        new mount, pid, ipc, uts and cgroup namespaces; killing it ends all below
//!     └ worker    no privileges, limits, a seccomp filter; becomes Hermes' Python
//! ```

mod changes;
mod connection;
mod filter;
#[cfg(fuzzing)]
pub mod fuzzing;
mod instructions;
mod jail;
mod limits;
mod network;
mod recorder;
mod sink;
mod smoke;
mod supervisor;
mod syscalls;
mod system;
mod watch;
mod worker;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use nix::unistd::{getegid, geteuid};
use serde::{Deserialize, Serialize};

use self::smoke::Outside;
use crate::evidence::{Evidence, Refusal};
use crate::trial::plan::{Plan, USER_ID};

/// Set for the copy of this program that is to be the supervisor.
const ROLE: &str = "SAFEHOUSE_SUPERVISOR";
const NOBODY: u32 = 65534;

pub const FIX: &str = "The sandbox needs Linux 5.14 or later with user namespaces. On Ubuntu 24.04 and in GitHub Actions, \
    run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, or give safehouse an AppArmor profile that \
    allows `userns`. In Docker, use the host instead, or pass `--security-opt` with each of `seccomp=unconfined`, \
    `apparmor=unconfined` and `systempaths=unconfined`.";

#[derive(Serialize, Deserialize)]
struct Order<P> {
    plan: P,
    outside: Outside,
}

/// Plays the supervisor, if that is what this process was started for.
pub fn supervise_if_asked() -> Option<ExitCode> {
    std::env::var_os(ROLE).map(|_| supervisor::main())
}

/// Carries out a plan. By the time this returns, no process of the trial is left.
pub fn run(plan: &Plan) -> Result<Evidence, Refusal> {
    let refusal = |error: anyhow::Error| Refusal::Sandbox(format!("{error:#}"));
    // The plugin can read the command line of its init, which is a copy of the supervisor.
    let mut command = Command::new("/proc/self/exe");
    command.arg0("/sbin/init").env_clear().env(ROLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut supervisor = command.spawn().context("cannot start the supervisor").map_err(refusal)?;
    let answer = instruct(&mut supervisor, plan);
    let _ = supervisor.kill();
    let _ = supervisor.wait();
    answer.map_err(refusal)?
}

fn instruct(supervisor: &mut Child, plan: &Plan) -> Result<Result<Evidence, Refusal>> {
    let mut input = supervisor.stdin.take().context("the supervisor has no input")?;
    let mut output = BufReader::new(supervisor.stdout.take().context("the supervisor has no output")?);
    let mut complaint = String::new();
    output.read_line(&mut complaint)?;
    ensure!(complaint == "\n", "cannot create a user namespace: {}", complaint.trim());
    map_users(supervisor.id()).context("cannot map users into the namespace")?;
    let (outside, _listener) = Outside::observe(plan)?;
    input.write_all(&serde_json::to_vec(&Order { plan, outside })?)?;
    drop(input);
    serde_json::from_reader(output).context("the supervisor ended without an answer")
}

/// The kernel exempts root from the process limit and lets it read root's files, so root's plugin runs as nobody.
fn map_users(supervisor: u32) -> std::io::Result<()> {
    let write = |file: &str, text: &str| fs::write(format!("/proc/{supervisor}/{file}"), text);
    // The other ids are mapped too, so that root can still reach a Hermes in another user's home.
    let everyone = format!("0 0 {USER_ID}\n{USER_ID} {NOBODY} 1\n{} {USER_ID} {}\n", USER_ID + 1, NOBODY - USER_ID);
    if geteuid().is_root() && write("uid_map", &everyone).is_ok() {
        return write("gid_map", &everyone);
    }
    write("setgroups", "deny")?;
    write("uid_map", &format!("{USER_ID} {} 1\n", geteuid()))?;
    write("gid_map", &format!("{USER_ID} {} 1\n", getegid()))
}
