//! `review`: the waiting rules and requests, one at a time, each answered with a single key.

use std::io::{IsTerminal, Read};
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::cli::output::{STRONG, paint, say};
use guards::cli::{Invocation, describe_request, resume};
use guards::hook::queue;
use guards::journal::Journal;
use guards::journal::requests::{self, Reach, Request};
use nix::sys::termios::{self, LocalFlags, SetArg, SpecialCharacterIndices};

use super::{decide, show, standing};
use crate::book;
use crate::coverage::Coverage;
use crate::rule::{Mode, Rule, State};

const QUIT: u8 = b'q';
const SKIP: u8 = b's';

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let rules = book::in_state(&*book::peek(&invocation.profile)?, State::Waiting)?;
    let journal = Journal::open_existing(&invocation.profile.journal_path())?;
    let waiting =
        journal.as_ref().map(|journal| queue::waiting(journal, &invocation.profile)).transpose()?.unwrap_or_default();
    let total = rules.len() + waiting.len();
    if total == 0 || invocation.json {
        return invocation
            .show(&serde_json::json!({ "rules": rules, "requests": waiting }), || "Nothing is waiting.".to_owned());
    }
    if !std::io::stdin().is_terminal() {
        return Err(problem(
            "`review` needs a terminal",
            "In a script, use `list`, `confirm`, `requests` and `allow`.",
        ));
    }
    for number in 0..total {
        say(&format!("\n{}", paint(STRONG, &format!("{} of {total}", number + 1))));
        let key = match (rules.get(number), &journal) {
            (Some(rule), _) => review_rule(rule, invocation)?,
            (None, Some(journal)) => review_request(&waiting[number - rules.len()], journal, invocation)?,
            (None, None) => QUIT,
        };
        if key == QUIT {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn review_rule(rule: &Rule, invocation: &Invocation) -> Result<u8> {
    say(&show::card(rule, invocation.now));
    let key = loop {
        match choose("[y] turn on  [a] turn on, asking first  [n] dismiss  [c] what it covers", b"yanc")? {
            b'c' => say(&Coverage::of(&rule.terms).render()),
            key @ (SKIP | QUIT) => return Ok(key),
            key => break key,
        }
    };
    let changed = decide(&invocation.profile, invocation, |change| match key {
        b'n' => change.revoke(rule.id),
        b'a' => change.set_mode(rule.id, Mode::Ask).and_then(|_| change.confirm(rule.id)),
        _ => change.confirm(rule.id),
    })?;
    say(&standing(&changed));
    Ok(key)
}

fn review_request(request: &Request, journal: &Journal, invocation: &Invocation) -> Result<u8> {
    say(&describe_request(request, &invocation.profile, Time::now()));
    let key = choose("[y] allow once  [a] allow for that session  [n] deny", b"yan")?;
    match key {
        SKIP | QUIT => {}
        b'n' => say(&format!("Denied {}.", requests::deny(journal, request.id, Time::now())?.id)),
        _ => {
            let reach = if key == b'a' { Reach::Session } else { Reach::Once };
            let allowed = requests::allow(journal, request.id, reach, Time::now())?;
            say(&format!("Allowed {}. {}", allowed.id, resume::after_yes(&allowed, &invocation.profile, Time::now())));
        }
    }
    Ok(key)
}

/// Waits for one of the keys, for skip, or for quit. Ctrl-C and Ctrl-D quit too, so the terminal is always restored.
fn choose(menu: &str, keys: &[u8]) -> Result<u8> {
    const INTERRUPTS: [u8; 2] = [3, 4];
    let stdin = std::io::stdin();
    let before = termios::tcgetattr(&stdin)?;
    let mut single_keys = before.clone();
    single_keys.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG);
    single_keys.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
    termios::tcsetattr(&stdin, SetArg::TCSANOW, &single_keys)?;
    say(&format!("{menu}  [s] skip  [q] quit"));
    // Only lower case counts, since an arrow key sends a sequence that ends in a capital.
    let mut typed =
        stdin.lock().bytes().map_while(Result::ok).map(|key| if INTERRUPTS.contains(&key) { QUIT } else { key });
    let key = typed.find(|key| keys.contains(key) || matches!(*key, SKIP | QUIT));
    termios::tcsetattr(&stdin, SetArg::TCSANOW, &before)?;
    Ok(key.unwrap_or(QUIT))
}
