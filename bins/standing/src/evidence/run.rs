//! One thing that a worker's session ran or did, and how it stands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text;
use guards::named_enum;
use guards::reading::{CommandLine, Kind, World, paths};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::digest;
use crate::particulars::Medium;
use crate::topic::{Stage, Topic};
use crate::worker::{Note, WorkerKey};

named_enum! {
    #[derive(Default)]
    pub enum State {
        Passed = "passed",
        /// Its ending was hidden and nothing speaks against it, or it is only one way to do the thing. It bears a claim
        /// out, and proves nothing.
        Likely = "likely",
        /// It went to the background, and its end has not been seen.
        Started = "started",
        /// A look found it so. That bears out how things stand, and not that the worker did it.
        Seen = "seen",
        #[default]
        Failed = "failed",
    }
}

/// Which tests a run picked out, as hashes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Selection {
    /// The trail of each file or folder.
    places: Vec<Vec<String>>,
    /// Any other words, such as a package's or a test's name.
    filters: Vec<String>,
    /// It names single files or tests.
    #[serde(default)]
    pub is_narrow: bool,
}

/// A field that a note lacks means what it did when only failures were noted.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    #[serde(rename = "purpose")]
    pub topic: Topic,
    pub state: State,
    pub at: Time,
    /// The program or tool alone. Its arguments are not kept.
    pub program: String,
    pub failed_tests: u32,
    /// How many tests passed, if the runner counted them.
    pub passed_tests: Option<u32>,
    pub selection: Selection,
    /// The work has been edited since.
    pub is_stale: bool,
    /// It ran on another host, which has its own copy of the files.
    pub is_elsewhere: bool,
    /// It failed before it got to its work, as a program that is not installed does.
    pub never_began: bool,
    pub stage: Option<Stage>,
    /// The ids of the cards that it made, or the number of its pull request.
    pub names: Vec<String>,
    /// Hashes of whom or what it was for. Empty if that did not show.
    pub marks: Vec<String>,
    pub medium: Option<Medium>,
    /// The host's name for it, while it runs in the background.
    pub process: Option<String>,
}

impl Default for Run {
    fn default() -> Self {
        Self::new(Topic::Test, State::Failed, "", Time::default())
    }
}

impl Note for Run {
    const KIND: &'static str = "run";
    fn key(&self) -> String {
        let places = self.selection.places.iter().filter_map(|trail| trail.first());
        let words = places.chain(&self.selection.filters).chain(&self.names).chain(&self.process);
        let words = words.chain(&self.marks).map(String::as_str).chain(self.medium.map(Medium::as_str));
        let kind = [self.topic.as_str(), self.state.as_str(), &self.program, self.stage.map_or("", Stage::as_str)];
        text::fingerprint(kind.into_iter().chain(words))
    }
}

impl Selection {
    pub fn of(line: &CommandLine, directory: &Path, world: &World) -> Self {
        const NEUTRAL: &[&str] = &["test", "tests", "run", "nextest", "discover", "short", "long", "auto", ""];
        let (mut places, mut filters) = (Vec::<PathBuf>::new(), Vec::new());
        let mut is_narrow = line.has_or_passes_on("-k -run --grep --testNamePattern --lf --last-failed");
        for word in line.loose_words() {
            let word = word.trim_start_matches("./").trim_end_matches("...").trim_end_matches('/');
            if word.starts_with(['-', '+']) || word.starts_with(|first: char| first.is_ascii_digit()) {
                continue;
            }
            let path = paths::tidy(&directory.join(word.replace("::", "/")));
            is_narrow |= word.contains("::") || (path.extension().is_some() && word.contains("test"));
            match NEUTRAL.contains(&word) {
                true => {}
                false if word.contains(['/', '.']) || world.kind(&path) == Kind::Directory => places.push(path),
                false => filters.push(text::fingerprint([word])),
            }
        }
        if places.is_empty() {
            places.push(directory.to_owned());
        }
        Self { places: places.iter().map(|place| digest::trail(place)).collect(), filters, is_narrow }
    }

    /// Whether this picks out at least the tests that `other` did.
    fn covers(&self, other: &Self) -> bool {
        let holds =
            |trail: &Vec<String>| self.places.iter().any(|own| own.first().is_some_and(|own| trail.contains(own)));
        other.places.iter().all(holds) && self.filters.iter().all(|filter| other.filters.contains(filter))
    }
}

impl Run {
    pub fn new(topic: Topic, state: State, program: &str, at: Time) -> Self {
        Self {
            topic,
            state,
            at,
            program: text::excerpt(program, 40),
            failed_tests: 0,
            passed_tests: None,
            selection: Selection::default(),
            is_stale: false,
            is_elsewhere: false,
            never_began: false,
            stage: None,
            names: Vec::new(),
            marks: Vec::new(),
            medium: None,
            process: None,
        }
    }

    pub fn went_well(&self) -> bool {
        matches!(self.state, State::Passed | State::Likely)
    }

    /// Whether it stands for a proof.
    pub fn is_proof(&self) -> bool {
        self.topic.is_check() && self.state == State::Passed && !self.is_stale && !self.is_elsewhere
    }

    pub fn fits(&self, stage: Option<Stage>) -> bool {
        self.stage.is_none() || stage.is_none() || self.stage == stage
    }

    /// Tests that really failed stay failed until they pass themselves: a green run of another suite says nothing.
    fn is_made_good_by(&self, later: &Self) -> bool {
        let is_same = self.program == later.program;
        let is_enough = match self.topic {
            _ if self.never_began => true,
            Topic::Test => self.failed_tests == 0 || later.selection.covers(&self.selection),
            Topic::Lint => {
                is_same || !(super::commands::is_linter(&self.program) && super::commands::is_linter(&later.program))
            }
            _ => self.fits(later.stage),
        };
        // A build that failed is mended once anything compiles.
        let is_as_sure = later.state == State::Passed || is_same || self.never_began || self.topic == Topic::Build;
        self.state == State::Failed && self.topic == later.topic && is_enough && is_as_sure
    }

    /// Drops the failures that this success makes good.
    pub fn make_good(&self, connection: &Connection, worker: &WorkerKey) -> Result<()> {
        worker.forget(connection, |earlier: &Self| earlier.is_made_good_by(self))
    }

    pub fn record(&self, connection: &Connection, worker: &WorkerKey) -> Result<()> {
        if self.went_well() {
            self.make_good(connection, worker)?;
        } else if self.state == State::Failed && self.topic.is_check() && !self.never_began {
            let is_same = |it: &Self| it.topic == self.topic && it.program == self.program && it.went_well();
            worker
                .forget(connection, |earlier: &Self| is_same(earlier) && earlier.selection.covers(&self.selection))?;
        }
        worker.keep(connection, self, self.at)
    }
}
