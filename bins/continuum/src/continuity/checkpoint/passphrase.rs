//! Where a passphrase comes from: stdin, the environment or a prompt. Never an argument, which any process can read.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use guards::base::problem::problem;
use zeroize::Zeroizing;

const VARIABLE: &str = "HERMES_CONTINUUM_PASSPHRASE";
const LENGTH_LIMIT: usize = 1024;

pub type Passphrase = Zeroizing<String>;

#[derive(clap::Args)]
pub struct Source {
    /// Read the passphrase from the first line of stdin, and not from HERMES_CONTINUUM_PASSPHRASE or a prompt
    #[arg(long)]
    passphrase_stdin: bool,
}

pub fn from_environment() -> Option<Passphrase> {
    std::env::var(VARIABLE).ok().filter(|passphrase| !passphrase.is_empty()).map(Zeroizing::new)
}

pub fn missing() -> anyhow::Error {
    problem(
        "no passphrase was given",
        format!("The owner sets {VARIABLE}, uses --passphrase-stdin, or types it in a terminal."),
    )
}

impl Source {
    /// The passphrase, if there is a way to get one. A new one is typed twice.
    pub fn read(&self, is_new: bool) -> Result<Option<Passphrase>> {
        let prompt =
            |words| rpassword::prompt_password(words).map(Zeroizing::new).context("cannot read the passphrase");
        if self.passphrase_stdin {
            return first_line().map(Some);
        }
        if let given @ Some(_) = from_environment() {
            return Ok(given);
        }
        if !std::io::stdin().is_terminal() {
            return Ok(None);
        }
        let typed = prompt("Passphrase: ")?;
        if is_new && typed != prompt("Passphrase again: ")? {
            return Err(problem("the two passphrases differ", "Nothing was written. Try again."));
        }
        Ok(Some(typed).filter(|typed| !typed.is_empty()))
    }
}

fn first_line() -> Result<Passphrase> {
    let mut line = Zeroizing::new(String::new());
    std::io::stdin().lock().take(2 * LENGTH_LIMIT as u64).read_line(&mut line).context("cannot read the passphrase")?;
    match line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']) {
        "" => Err(missing()),
        long if long.len() > LENGTH_LIMIT => {
            Err(problem("the passphrase is too long", format!("Use at most {LENGTH_LIMIT} bytes.")))
        }
        passphrase => Ok(Zeroizing::new(passphrase.to_owned())),
    }
}
