//! Command proofs: exactly a command that the owner listed, with no shell and none of the owner's environment.

use std::ffi::OsString;
use std::io::{PipeReader, Read};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use guards::base::files;
use guards::host::hermes::{tools, user_home};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::Value;

use super::{CONTENT_LIMIT, Comparison, Site, Unavailable};
use crate::settings::{self, Settings};

/// Fixed, because under `standing proof` the agent chooses the environment. Those in the home folder come last, so
/// that nothing there stands in for a program of the system.
const SEARCHED: [&str; 8] =
    ["/usr/local/bin", "/usr/bin", "/bin", "/opt/homebrew/bin", ".local/bin", ".cargo/bin", "go/bin", "bin"];

const NOT_STARTED: Unavailable = Unavailable("The command could not be started on the machine that Standing runs on.");

const TOO_SLOW: Unavailable = Unavailable("The command did not finish within proof_timeout.");

/// A command given as a list, or as a string that is split at spaces outside quotes.
pub fn words(value: &Value) -> Option<Vec<String>> {
    let words: Vec<String> = match (tools::decoded(value), value.as_str()) {
        // YAML takes `true` in a list for a flag.
        (Value::Array(items), _) => {
            let word = |item: &Value| settings::name(item).or_else(|| item.as_bool().map(|flag| flag.to_string()));
            items.iter().map(word).collect::<Option<_>>()?
        }
        // Splitting would swallow line breaks, escapes and comments, so such text stays whole and is refused.
        (_, Some(text)) if text.contains(is_special) => vec![text.to_owned()],
        (_, text) => shlex::split(text?)?,
    };
    words.first().is_some_and(|program| !program.is_empty()).then_some(words)
}

fn is_special(letter: char) -> bool {
    letter.is_control() || ";&|<>$`\\*?[]{}()#!".contains(letter)
}

/// Whether a command is free of anything that a shell would give a meaning.
pub fn is_plain(words: &[String]) -> bool {
    !words.iter().any(|word| word.contains(is_special) || word.starts_with('~'))
}

fn searched_folders() -> [PathBuf; 8] {
    let home = user_home();
    SEARCHED.map(|folder| home.join(folder))
}

fn search_path() -> OsString {
    std::env::join_paths(searched_folders().iter().filter(|folder| !folder.to_string_lossy().contains(':')))
        .unwrap_or_default()
}

/// Whether a program is known not to be there. A relative path depends on the card's folder.
pub fn is_missing(program: &str) -> bool {
    let is_relative = program.contains('/') && Path::new(program).is_relative();
    !is_relative && !searched_folders().iter().any(|folder| files::is_executable(&folder.join(program)))
}

pub fn admit(words: &[String], settings: &Settings) -> Result<(), Unavailable> {
    if !is_plain(words) {
        return Err(Unavailable(
            "The command has shell operators, wildcards or control characters, which are refused.",
        ));
    }
    match settings.command_allowlist.iter().any(|entry| entry == words) {
        true => Ok(()),
        false => Err(Unavailable("The command is not, word for word, in the owner's command_allowlist.")),
    }
}

pub fn check(words: &[String], expect: &str, site: &Site<'_>) -> Result<Comparison, Unavailable> {
    admit(words, site.settings)?;
    let (printed, stdout) = std::io::pipe().map_err(|_| NOT_STARTED)?;
    // Test runners such as unittest report on stderr.
    let stderr =
        if site.settings.forgive_slips { stdout.try_clone().map_err(|_| NOT_STARTED)?.into() } else { Stdio::null() };
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .current_dir(&site.base)
        .env_clear()
        .env("PATH", search_path())
        .env("LANG", "C.UTF-8")
        .stdin(Stdio::null())
        .stdout(stdout)
        .stderr(stderr)
        .process_group(0)
        .spawn()
        .map_err(|_| NOT_STARTED)?;
    let ended = collect(&mut child, printed, Instant::now() + site.settings.proof_timeout);
    let _ = killpg(Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL);
    // It may have left its group.
    let _ = child.kill();
    let _ = child.wait();
    let (status, output) = ended?;
    Ok(match status.success() {
        true => Comparison::of_search(&output, expect),
        false => Comparison::BadExit,
    })
}

fn collect(child: &mut Child, printed: PipeReader, deadline: Instant) -> Result<(ExitStatus, Vec<u8>), Unavailable> {
    const LOST: Unavailable = Unavailable("The command's output could not be read.");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut output = Vec::new();
        let _ = sender.send(printed.take(CONTENT_LIMIT + 1).read_to_end(&mut output).map(|_| output));
    });
    let patience = deadline.saturating_duration_since(Instant::now());
    let output = receiver.recv_timeout(patience).map_err(|_| TOO_SLOW)?.map_err(|_| LOST)?;
    if output.len() as u64 > CONTENT_LIMIT {
        return Err(Unavailable("The command printed more than 2 MiB."));
    }
    while Instant::now() < deadline {
        match child.try_wait().map_err(|_| LOST)? {
            Some(status) => return Ok((status, output)),
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
    Err(TOO_SLOW)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn splitting_never_hides_a_special_character(text in "[a '\"\n;#\\\\$]{0,12}") {
            let is_accepted = words(&Value::from(text.clone())).is_some_and(|words| is_plain(&words));
            prop_assert!(!(is_accepted && text.contains(is_special)));
        }
    }
}
