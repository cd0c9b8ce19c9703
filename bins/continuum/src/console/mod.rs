//! The Console: the nine systems, requests, changes and grants in a terminal. It calls the same functions as the commands.

mod actions;
mod app;
mod asks;
mod changes;
mod draw;
mod events;
mod names;
mod pages;
#[cfg(test)]
mod tests;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::usage;
use guards::cli::Invocation;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::app::App;
use crate::core::Core;

const REFRESH: Duration = Duration::from_secs(1);

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    if invocation.json || !std::io::stdout().is_terminal() || !std::io::stdin().is_terminal() {
        return Err(usage("the Console needs a terminal", "`continuum overview --json` shows the same in a script."));
    }
    let mut app = App::new(Core::open(&invocation.profile)?)?;
    // This also sets a panic hook that gives the terminal back.
    let mut terminal = ratatui::try_init()?;
    let ended = interact(&mut app, &mut terminal);
    ratatui::restore();
    ended.map(|()| ExitCode::SUCCESS)
}

fn interact(app: &mut App, terminal: &mut DefaultTerminal) -> Result<()> {
    let mut due = Instant::now() + REFRESH;
    while !app.is_done {
        terminal.draw(|frame| draw::all(frame, app))?;
        app.note_shown();
        let has_input = event::poll(due.saturating_duration_since(Instant::now()))?;
        app.core.now = Time::now();
        if !has_input {
            let started = Instant::now();
            app.refresh();
            // A search through a long history is repeated less often, so that keys stay quick.
            due = Instant::now() + REFRESH.max(10 * started.elapsed());
        } else if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            app.press(key);
        }
    }
    Ok(())
}
