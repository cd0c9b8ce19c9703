//! Hermes' kanban boards, read and never written: a change goes through `hermes kanban`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::{Profile, environment};
use crate::base::store::Rows;

const SELECT: &str = "SELECT title, coalesce(body, ''), status FROM tasks WHERE id = ?1";

pub struct Card {
    pub id: String,
    pub title: String,
    pub body: String,
    pub board: String,
    status: String,
}

impl Card {
    pub fn is_finished(&self) -> bool {
        matches!(self.status.as_str(), "done" | "archived")
    }

    pub fn is_blocked(&self) -> bool {
        self.status == "blocked"
    }

    pub fn is_running(&self) -> bool {
        self.status == "running"
    }
}

/// Each board's name and database. All profiles share them.
fn boards(profile: &Profile) -> Vec<(String, PathBuf)> {
    let home = environment::variable("HERMES_KANBAN_HOME").map_or_else(|| profile.root().home().into(), PathBuf::from);
    let mut all = vec![("default".to_owned(), home.join("kanban.db"))];
    for board in fs::read_dir(home.join("kanban/boards")).into_iter().flatten().flatten() {
        all.push((board.file_name().to_string_lossy().into_owned(), board.path().join("kanban.db")));
    }
    all
}

pub fn card(profile: &Profile, id: &str) -> Option<Card> {
    boards(profile).into_iter().find_map(|(board, path)| {
        let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
        database.busy_timeout(Duration::from_secs(1)).ok()?;
        let (title, body, status) = database.first(SELECT, [id], |row| row.try_into()).ok()??;
        Some(Card { id: id.to_owned(), title, body, board, status })
    })
}
