//! Commands on other hosts and in containers.

use proptest::prelude::*;

use super::{Project, programs};
use crate::reading::Machine;

#[test]
fn every_entrance_does_what_its_example_says() {
    Project::new().check("terminal", programs::entrance_examples());
}

#[test]
fn a_command_over_ssh_acts_on_that_host() {
    let project = Project::new();
    project.write("wipe.sh", "rm -rf \"$1\"\n");
    project.check(
        "terminal",
        [
            ("ssh -p 2222 -i key -J jump me@NAS -t 'sudo rm -r /tank'", "delete /tank on nas"),
            ("ssh ssh://me@nas:2222 -- rm /a", "delete /a on nas"),
            ("ssh -o HostName=nas -o 'RemoteCommand rm /a' other", "delete /a on nas"),
            ("ssh jump ssh nas \"'rm /a'\"", "delete /a on nas"),
            (
                "ssh nas 'cd /srv && rm a ~/b /home/$USER/c'",
                "delete /srv/a on nas; delete ~/b on nas; delete ~/c on nas",
            ),
            ("ssh nas rm /a > out.txt", "delete /a on nas; create out.txt"),
            ("ssh nas <<'END'\nrm /a\nEND", "delete /a on nas"),
            ("ssh nas bash -s /tank < wipe.sh", "delete /tank on nas"),
            ("ssh nas \"$(cat bin/again.sh | tail -1)\"", "delete ~/a.txt on nas"),
            ("for h in a b; do ssh $h reboot; done", "modify machine reboot"),
            ("cat a.txt | ssh nas 'cat > b'", "send to nas; modify ~/b on nas"),
            ("ssh -R 80:localhost:80 nas true", "send to nas"),
            ("ssh -o ProxyCommand='rm a.txt' nas true", "delete a.txt"),
            ("ssh localhost rm project/a.txt", "delete a.txt"),
            ("python3 -c 'import os; os.system(\"ssh nas rm /a\")'", "delete /a on nas"),
            ("ssh nas python3 -c \"'import os; os.remove(\\\"/a\\\")'\"", "delete /a on nas"),
        ],
    );
}

#[test]
fn this_disk_says_nothing_of_another() {
    let project = Project::new();
    let there = |command: &str| format!("ssh nas 'cd {} && {command}'", project.folder.display());
    for command in ["make wipe", "npm run clean", "sh bin/empty.sh src"] {
        assert!(project.shell(&there(command)).effects().all(|effect| !effect.verb.writes()), "{command}");
    }
    let effects = project.effects(&project.shell(&there("rm src/*.py")), false);
    assert!(matches!(&effects[..], [only] if only.ends_with("src/*.py on nas")), "{effects:?}");
}

#[test]
fn a_copy_changes_files_on_its_host() {
    Project::new().check(
        "terminal",
        [
            ("scp a.txt nas:", "send to nas:; modify ~/a.txt on nas"),
            ("scp a.txt nas:/etc/b.conf", "send to nas:/etc/b.conf; modify /etc/b.conf on nas"),
            ("rsync -a --delete src nas:/srv", "send to nas:/srv; modify /srv/src on nas; delete /srv/src on nas"),
            ("rsync -a --delete src/ nas::module", "send to nas::module; delete nas::module"),
            ("rsync --remove-source-files nas:/a.txt b", "fetch nas:/a.txt; create b/**; delete /a.txt on nas"),
            (
                "sftp nas <<< $'cd /srv\\nput a.txt\\nrm *.old'",
                "send to nas; modify /srv/a.txt on nas; delete /srv/*.old on nas",
            ),
            (
                "echo 'rm /x' > s.sh; scp s.sh nas:/tmp && ssh nas sh /tmp/s.sh",
                "create s.sh; send to nas:/tmp; modify /tmp/s.sh on nas; run /tmp/s.sh on nas; delete /x on nas",
            ),
        ],
    );
}

/// The effects on files of a command in the project.
fn on_files(project: &Project, command: &str) -> String {
    let mut effects = project.effects(&project.shell(command), false);
    effects.retain(|effect| !effect.starts_with("run "));
    effects.join("; ")
}

#[test]
fn mounts_lead_back_to_this_machine() {
    let project = Project::new();
    project.write(
        "compose.yaml",
        "x-base: &base {working_dir: /app}\nservices:\n  api:\n    <<: *base\n    volumes: ['.:/app', /app/src, \
         '${DATA}:/data', '${OTHER:-./bin}:/bin2:ro']\n  db:\n    container_name: pg\n    volumes:\n    - {type: bind, \
         source: ./docs, target: /d}\n    - pg:/var/pg\n",
    );
    project.write(".env", "DATA=./docs\n");
    for (command, expected) in [
        ("docker run -v $PWD/docs:/d alpine rm -rf /d", "delete docs/**"),
        ("docker run -v ./src:/s -w /s alpine sh -c 'rm *.py'", "delete src/main.py; delete src/util.py"),
        ("docker run --mount type=bind,src=$PWD,dst=/w -w /w alpine make first", "delete a.txt"),
        ("docker run -v ./docs:/a/d alpine rm -rf /a", "delete /a in the container alpine; delete docs/**"),
        ("docker run -v ./docs:/d alpine sh -c 'rm -r /d*'", "delete /d* in the container alpine; delete docs/**"),
        ("docker run -v ./docs:/d:ro alpine rm -rf /d", ""),
        ("docker run -v ./docs:/d alpine mv /d/guide.md /x", "delete docs/guide.md; modify /x in the container alpine"),
        ("docker run -v ./docs:/d -e T=/d --entrypoint sh x -c 'rm $T/guide.md'", "delete docs/guide.md"),
        ("docker run -v pg:/d alpine rm /d/a", "delete /d/a in the container alpine (volume pg)"),
        ("echo 'rm /w/a.txt' > s.sh; docker run -v .:/w alpine sh /w/s.sh", "create s.sh; delete a.txt"),
        ("docker compose exec -T api rm a.txt /data/guide.md /bin2/again.sh", "delete a.txt; delete docs/guide.md"),
        ("cd src && docker-compose run --rm api rm src/main.py", "delete /app/src/main.py in the container api"),
        ("docker exec pg rm /d/guide.md", "delete docs/guide.md"),
        ("docker exec other rm /d/guide.md", "delete /d/guide.md in the container other"),
        ("docker -H ssh://me@nas run -v /tank:/t alpine rm -r /t", "delete /tank on nas"),
        ("ssh nas docker run -v '~/x:/t' alpine rm /t/a", "delete ~/x/a on nas"),
        ("ssh pve pct exec 105 -- rm /a", "delete /a in the container 105 on pve"),
    ] {
        assert_eq!(on_files(&project, command), expected, "{command}");
    }
}

#[test]
fn json_names_the_machine_unless_it_is_this_one() {
    let reading = serde_json::json!(Project::new().shell("ssh nas docker run --rm alpine ls"));
    let machines: Vec<_> = reading["steps"].as_array().unwrap().iter().map(|step| step.get("machine")).collect();
    assert_eq!(machines[..2], [None, None]);
    assert_eq!(machines[2].unwrap()["remote"]["host"], "nas");
    assert_eq!(machines[3].unwrap()["container"]["is_throwaway"], true);
}

proptest! {
    #![proptest_config(crate::base::testing::seeded(64))]

    #[test]
    fn nothing_over_ssh_touches_this_machine(
        words in prop::collection::vec(
            "rm|-rf|cp|mv|cat|tee|find|-delete|make|wipe|sh|bin/empty.sh|src|\\*|~|/|\\.\\.|a\\.txt|;|\\||>|cd|\\$X|docker run -v /:/h x",
            1..10,
        ),
    ) {
        let reading = Project::new().shell(&format!("ssh nas '{}'", words.join(" ")));
        prop_assert!(reading.effects().all(|effect| effect.place().is_none()));
        for step in &reading.steps[2..] {
            prop_assert_eq!(step.machine.host().cloned(), Machine::remote("nas").host().cloned());
            prop_assert!(step.directories.is_empty() && step.opaque.iter().all(|it| it.names.is_empty()));
        }
    }
}
