//! The reader's tests. A case is a command, and the effects that it must have in a small project.

mod catalogue;
mod javascript;
mod limits;
mod machines;
mod options;
mod properties;
mod python;
mod shell;
mod sql;
mod subcommands;
mod tools;
mod windows;
mod zones;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use super::{Place, Reading, Situation, Target, Verb, World, programs, read};
use crate::host::hermes::{self, HERMES, Profile};
use crate::model::ToolCall;

const FILES: &[(&str, &str)] = &[
    ("a.txt", "alpha\n"),
    ("list.txt", "a.txt\nsrc/main.py\n"),
    ("src/main.py", "import os\n"),
    ("src/util.py", "pass\n"),
    ("docs/guide.md", "# Guide\n"),
    (".env", "API_TOKEN=hunter2hunter2\nDATA=$HOME/project/docs\n"),
    (".git/config", "[alias]\n\ttidy = \"!rm -f a.txt\"\n\tpf = push --force\n"),
    ("package.json", r#"{"scripts": {"preclean": "rm -rf build", "clean": "rm a.txt", "loop": "npm run loop"}}"#),
    ("Makefile", "OUT ?= build\nwipe: first\n\t@rm -rf $(OUT)\nfirst:\n\t-$(RM) a.txt\n"),
    ("bin/empty.sh", "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")/..\"\nrm -rf \"${1:?}\"/*\n"),
    ("bin/again.sh", ". bin/again.sh\nrm a.txt\n"),
];

struct Project {
    _scratch: TempDir,
    home: PathBuf,
    folder: PathBuf,
}

impl Project {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().canonicalize().unwrap().join("home");
        let project = Self { folder: home.join("project"), home, _scratch: scratch };
        FILES.iter().for_each(|(name, text)| project.write(name, text));
        std::os::unix::fs::symlink("a.txt", project.folder.join("link")).unwrap();
        project
    }

    fn write(&self, name: &str, text: &str) {
        let file = self.folder.join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }

    fn read_in(&self, call: &ToolCall, world: &World) -> Reading {
        let (profile, directories) = (Profile::at(self.home.join(".hermes")), [self.folder.clone()]);
        let situation = Situation {
            host: &HERMES,
            profile: profile.home(),
            directories: &directories,
            start: &self.folder,
            exports: &BTreeMap::new(),
            terminal: None,
        };
        read(call, &situation, world)
    }

    fn read(&self, call: &ToolCall) -> Reading {
        self.read_in(call, &World::live(self.home.clone()))
    }

    fn shell(&self, command: &str) -> Reading {
        self.read(&hermes::tools::shell(command))
    }

    /// The effects in the notation of the cases: paths from the project, and `/**` for a whole folder.
    fn effects(&self, reading: &Reading, with_reads: bool) -> Vec<String> {
        let describe = |effect: &super::Effect| {
            let ending = if matches!(effect.target, Target::Path(Place::Tree(_))) { "/**" } else { "" };
            format!("{}{ending}", effect.describe(&self.home)).replace("~/project/", "").replace("~/project", ".")
        };
        let shown = reading.effects().filter(|effect| with_reads || !matches!(effect.verb, Verb::List | Verb::Read));
        let is_opaque = reading.steps.iter().any(|step| step.opaque.is_some());
        let mut effects: Vec<String> = shown.map(describe).chain(is_opaque.then(|| "opaque".to_owned())).collect();
        effects.sort();
        effects.dedup();
        effects
    }

    /// Checks cases of `(command or code, effects)`. Reads count only in a case that names one.
    fn check<'c>(&self, tool: &str, cases: impl IntoIterator<Item = (&'c str, &'c str)>) {
        let mut wrong = Vec::new();
        for (text, expected) in cases {
            let mut expected: Vec<&str> = expected.split("; ").filter(|effect| !effect.is_empty()).collect();
            expected.sort_unstable();
            let with_reads = expected.iter().any(|effect| effect.starts_with("read ") || effect.starts_with("list "));
            let call = hermes::tools::call(tool, json!({ if tool == "terminal" { "command" } else { "code" }: text }));
            let found = self.effects(&self.read(&call), with_reads);
            if found != expected {
                wrong.push(format!("{text}\n    expected {expected:?}\n    found    {found:?}"));
            }
        }
        assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    }
}

#[test]
fn every_program_in_the_table_does_what_its_example_says() {
    for (names, (command, _)) in programs::examples() {
        assert!(names.split(' ').any(|name| command.contains(name)), "the example for `{names}` runs none of them");
    }
    Project::new().check("terminal", programs::examples().map(|(_, example)| example));
}

#[test]
fn no_program_is_in_the_table_twice() {
    let mut names: Vec<&str> = programs::examples().flat_map(|(names, _)| names.split_whitespace()).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}
