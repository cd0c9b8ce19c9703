//! Whether a call reaches a folder, with the disk to look at and without.

use super::Project;
use crate::host::hermes::tools;
use crate::reading::{Verb, World, Zone};

const REACHING: &[&str] = &[
    "rm docs/guide.md",
    "rm src/../docs/guide.md",
    "touch docs/not/there/yet",
    "rm -rf ~",
    "mv ~/project /tmp/elsewhere",
    "rm -rf d*",
    "cd docs && frobnicate",
    "frobnicate --out=docs/x",
    "find . -name '*.md' -delete",
    "for f in docs/*; do rm \"$f\"; done",
    "ls docs | xargs -I{} rm docs/{}",
    "python -c 'import glob, os; [os.remove(f) for f in glob.glob(\"docs/*\")]'",
    "node -e 'fs.rmSync(\"docs/guide.md\")'",
];

const PASSING_BY: &[&str] = &[
    "rm -rf docs-old src/docs",
    "cat docs/guide.md > a.txt",
    "cp -r docs /tmp/copy",
    "echo rm -rf docs",
    "cd docs && ls",
    "rm -rf s*",
    "find src -delete",
    "frobnicate src",
];

#[test]
fn a_folder_is_reached_by_every_way_into_it_and_by_no_way_past_it() {
    let project = Project::new();
    for make_world in [World::live, World::text_only] {
        for (commands, expected) in [(REACHING, true), (PASSING_BY, false)] {
            for command in commands {
                let world = make_world(project.home.clone());
                let reading = project.read_in(&tools::shell(command), &world);
                let contact = Zone::at(project.folder.join("docs")).contact(&reading, Verb::WRITES, false, &world);
                assert_eq!(contact.is_some(), expected, "{command} (live: {})", world.is_live());
            }
        }
    }
}

#[test]
fn without_a_disk_no_script_or_link_is_seen() {
    let project = Project::new();
    let effects = |command| {
        let reading = project.read_in(&tools::shell(command), &World::text_only(project.home.clone()));
        project.effects(&reading, false)
    };
    assert_eq!(effects("echo > link"), ["modify link"]);
    assert_eq!(effects("sh bin/empty.sh docs"), ["opaque", "run bin/empty.sh"]);
}

#[test]
fn case_does_not_matter_on_a_windows_drive() {
    let project = Project::new();
    for command in [r"del Q:\WORK\Prod\x", "rm /q/Work/PROD/x", "Remove-Item q:/work/prod -Recurse"] {
        let world = World::text_only(project.home.clone());
        let reading = project.read_in(&tools::shell(command), &world);
        assert!(Zone::at("/q/work/prod").contact(&reading, Verb::WRITES, false, &world).is_some(), "{command}");
    }
}
