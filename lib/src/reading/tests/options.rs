//! Options: their values, those that are not known, dry runs, exclusions, and what effects say of them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use super::Project;
use crate::base::testing::seeded;
use crate::reading::{
    CommandLine, CredentialRole, Effect, Language, Manner, Method, Reading, Step, Target, Verb, programs,
};

const UNKNOWN: &str = "--made-up";

fn check(cases: &[(&str, &str)]) {
    Project::new().check("terminal", cases.iter().copied());
}

/// The manner of a command's last effect that is not on a file.
fn manner(command: &str) -> Manner {
    Project::new().shell(command).effects().filter(|effect| effect.place().is_none()).last().unwrap().manner
}

fn line(command: &str) -> CommandLine {
    let words = shlex::split(command).unwrap();
    CommandLine::parse(&words[0], &words[1..])
}

#[test]
fn a_value_is_neither_an_operand_nor_a_subcommand() {
    check(&[
        ("kubectl --kubeconfig k.yaml delete ns prod", "delete cloud resource ns prod"),
        ("kubectl --context delete get ns", ""),
        ("docker --log-level debug volume rm -f pg", "delete volume pg"),
        ("docker compose -f a.yml down --volumes", "delete volume"),
        ("docker run --rm alpine volume rm pg --dry-run", "run container alpine volume rm pg; opaque"),
        ("aws s3 cp s3://b/x a.txt --acl private", "fetch s3://b/x; modify a.txt"),
        ("rsync -a --group src/ docs/ --max-delete 9", "create docs/main.py; create docs/util.py"),
        ("gh release download -O a.txt --clobber", "fetch github.com; modify a.txt"),
        ("git commit -C HEAD; git branch -D old", "modify .git; delete old (forced)"),
        ("curl --head https://a.example --max-redirs 3", "fetch https://a.example"),
        ("wget -d -w 2 -O - https://a.example", "fetch https://a.example"),
        ("tar cbf 20 b.tar src", "create b.tar"),
        ("openssl x509 -enddate -noout -in a.txt", ""),
    ]);
}

#[test]
fn a_word_in_an_operand_is_no_verb() {
    check(&[
        ("aws s3 rm s3://b/kubeconfig", "delete cloud resource s3 rm s3://b/kubeconfig"),
        ("aws eks update-kubeconfig --name shop", ""),
        ("aws s3 ls delete-me", ""),
        ("gcloud compute instances describe delete-me", ""),
        ("gcloud run services list", ""),
        ("az vm run-command delete", "delete cloud resource vm run-command delete"),
    ]);
}

#[test]
fn after_an_unknown_option_both_readings_count() {
    check(&[
        ("helm --made-up x uninstall shop", "delete cloud resource shop"),
        ("helm --made-up uninstall shop", "delete cloud resource shop"),
        ("helm -Z x --one --two y --three z --four a --five b uninstall shop", "delete cloud resource shop"),
        ("git --made-up x branch -d old", "delete old; modify .git; opaque"),
        ("fly -t x apps destroy shop", "delete cloud resource shop"),
        ("nice --made-up x rm a.txt", "delete a.txt; opaque"),
        ("nice --made-up rm a.txt", "delete a.txt"),
        ("cp a.txt new --made-up x", "create x/a.txt; create x/new; create new"),
        ("head --made-up 1 list.txt | xargs rm", "delete a.txt; delete src/main.py; delete a path built at run time"),
    ]);
}

#[test]
fn a_dry_run_that_is_switched_off_is_none() {
    check(&[
        ("kubectl delete ns a --dry-run=client", ""),
        ("kubectl delete ns a --dry-run=none", "delete cloud resource ns a"),
        ("kubectl delete ns a --dry-run=$MODE", "delete cloud resource ns a"),
        ("helm uninstall a --dry-run --dry-run=false", "delete cloud resource a"),
        ("git push -n --no-dry-run origin a", "push a on origin"),
        ("npm publish --dry-run=false", "send package npm"),
        ("docker compose down --volumes=$ALL", "delete volume"),
        ("rclone purge -n far:x", ""),
    ]);
    assert!(line("make -n test").only_pretends() && line("cargo test -- --list").only_pretends());
    assert!(!line("helm upgrade a b --version 2").only_pretends() && !line("black --check .").only_pretends());
}

#[test]
fn a_draft_is_not_sent() {
    check(&[
        (
            "himalaya message reply 42 --save drafts",
            "change something of the owner's own with `himalaya message reply 42`",
        ),
        ("himalaya template reply 42", "fetch himalaya"),
        ("himalaya message reply 42 --save sent --send", "send to mail:42"),
    ]);
}

#[test]
fn git_stashes_nothing_outside_a_work_tree() {
    check(&[
        ("cd ~; git stash; git add -A; git pull", ""),
        ("cd ~; git init; git stash", "create ~/.git; modify uncommitted changes in ~"),
        ("cd ~; git --git-dir=.dotfiles stash", "modify uncommitted changes in ~"),
    ]);
}

#[test]
fn exclusions_are_matched_as_each_program_does() {
    let project = Project::new();
    project.write("docs/old/guide.md", "");
    project.write("src/old/kept.py", "");
    let copies = "create docs/main.py; create docs/util.py; create docs/old/kept.py";
    let sync =
        |glob: &str| project.effects(&project.shell(&format!("rsync -a --delete --exclude {glob} src/ docs")), false);
    let deleted = |glob: &str| sync(glob).into_iter().filter(|effect| !copies.contains(effect)).collect::<Vec<_>>();
    assert_eq!(deleted("guide.md"), [""; 0]);
    assert_eq!(deleted("/guide.md"), ["delete docs/old/guide.md"]);
    assert_eq!(deleted("old/guide.md"), ["delete docs/guide.md"]);
    assert_eq!(deleted("guide.md/"), ["delete docs/guide.md", "delete docs/old/guide.md"]);
    project.check("terminal", [("tar cf - --exclude=src/old --exclude='u*' src | wc", "read src/main.py")]);
}

#[test]
fn ignore_files_are_read_as_git_reads_them() {
    let searches_secret = |files: &[(&str, &str)]| {
        let project = Project::new();
        project.write("src/.env", "API_TOKEN=hunter2hunter2\n");
        files.iter().for_each(|(name, text)| project.write(name, text));
        project.effects(&project.shell("rg --hidden API_TOKEN src"), true).contains(&"read src/.env".to_owned())
    };
    assert!(searches_secret(&[]));
    assert!(!searches_secret(&[(".gitignore", ".env*\n")]));
    assert!(!searches_secret(&[(".git/info/exclude", ".env\n")]));
    assert!(searches_secret(&[(".gitignore", ".env*\n!.env\n")]));
    assert!(searches_secret(&[(".gitignore", ".env\n"), ("src/.gitignore", "!.env\n")]));
    assert!(searches_secret(&[(".gitignore", "/.env\nsrc/\n")]));
    assert!(searches_secret(&[(".gitignore", ".env\n"), (".ignore", "!.env\n")]));

    let project = Project::new();
    project.write(".gitignore", "docs/\n");
    project.check("terminal", [("git clean -fdX -- docs/old/cache", "delete ignored files in docs")]);
}

#[test]
fn a_request_carries_its_method() {
    for (command, method) in [
        ("curl -d 'text=see OUTPUT' https://a.example", Some(Method::Post)),
        ("curl -sXdelete https://a.example", Some(Method::Delete)),
        ("curl -T a.txt https://a.example", Some(Method::Put)),
        ("curl -T a.txt smtp://a.example", None),
        ("curl -X $HOW https://a.example", Some(Method::Other)),
        ("http patch a.example b=1", Some(Method::Patch)),
        ("gh api repos/a/b/issues -f title=x", Some(Method::Post)),
        ("python3 -c 'import requests; requests.put(\"https://a.example\")'", Some(Method::Put)),
    ] {
        assert_eq!(manner(command).method, method, "{command}");
    }
    assert!(manner("curl -d '{\"query\": \"{ me }\"}' https://a.example/graphql").is_query);
    assert!(!manner("echo mutation > query.json; curl -d @query.json https://a.example/graphql").is_query);
}

#[test]
fn a_secret_signs_in_only_if_it_goes_no_other_way() {
    for (command, role) in [
        ("curl -H \"X-Api-Key: $A_TOKEN\" https://a.example", CredentialRole::SignsIn),
        ("curl -sume:$A_TOKEN https://a.example", CredentialRole::SignsIn),
        ("http a.example \"Authorization:Bearer $A_TOKEN\"", CredentialRole::SignsIn),
        ("curl -u me:x -d \"$DB_PASSWORD\" https://a.example", CredentialRole::Data),
        ("curl -d \"token: $A_TOKEN\" https://a.example", CredentialRole::Data),
        ("gh secret set A -b $A_TOKEN", CredentialRole::Stored),
        ("gh issue comment 1 -b secret", CredentialRole::Data),
    ] {
        assert_eq!(manner(command).credential, role, "{command}");
    }
}

#[test]
fn a_ref_says_what_it_is_and_how_it_is_forced() {
    for (command, name, kind, force) in [
        ("git push --force-with-lease origin a", "a", "branch", "lease"),
        ("git push --force --force-with-lease origin a", "a", "branch", "yes"),
        ("git push --force-with-lease origin +a", "a", "branch", "yes"),
        ("git push origin tag a", "a", "tag", "no"),
        ("git push --all", "", "every branch", "no"),
        ("git stash clear", "", "every stash", "yes"),
        ("git branch -d stash", "stash", "branch", "no"),
    ] {
        let reading = Project::new().shell(command);
        let found = &json!(reading.effects().next().unwrap())["target"]["git_ref"];
        let expected = json!([name, kind, force, force != "no"]);
        assert_eq!(json!([found["name"], found["kind"], found["force"], found["forced"]]), expected, "{command}");
    }
}

#[test]
fn a_mirror_deletes_what_it_does_not_name() {
    let project = Project::new();
    let mirrors =
        |command: &str| project.shell(command).effects().any(|it| it.verb == Verb::Delete && it.manner.is_unnamed);
    assert!(mirrors("rsync -a --del src/ docs") && mirrors("rsync -a --delete src/ box.example:/srv"));
    assert!(mirrors("aws s3 sync src s3://b --delete") && mirrors("gsutil rsync -d -r gs://b docs"));
    assert!(!mirrors("rsync -a --delay-updates src/ docs") && !mirrors("rclone copy far:x docs"));
}

#[test]
fn a_remote_command_is_what_follows_the_options() {
    let reading = Project::new().shell("ssh -J box.example box.example -p 22 ls -l");
    assert_eq!(reading.steps[1].remote_command.as_deref(), Some("ls -l"));
}

/// The commands that the table's examples run, and more of those with subcommands.
fn commands() -> Vec<Vec<String>> {
    const MORE: &str = "git reset --hard; git push -f origin a; docker volume rm pg; docker run -v src:/a alpine; \
        aws s3 sync s3://b docs --delete; az group delete; gh repo delete a/b; tar -xf missing.tar -C docs; mv a.txt b";
    let project = Project::new();
    let examples = programs::examples().map(|(_, (command, _))| command).chain([MORE]);
    let steps = examples.flat_map(|command| project.shell(command).steps);
    let known = steps.filter(|step| step.language == Language::Shell && programs::settings_of(&step.program).is_some());
    let words = |step: Step| [vec![step.program], step.args.iter().map(ToString::to_string).collect()].concat();
    known.filter(Step::has_known_arguments).map(words).collect()
}

fn with(words: &[String], at: usize, more: &[&str]) -> Vec<String> {
    let more: Vec<String> = more.iter().map(|word| (*word).to_owned()).collect();
    [&words[..at], &more, &words[at..]].concat()
}

/// Whether the program takes an option of its own before this word, and not a value, a command or a plain operand.
fn takes_option_at(words: &[String], at: usize, option: &str) -> bool {
    let plain = CommandLine::parse(&words[0], &words[1..]);
    let joined = format!("{option}=mark");
    let mark: &[&str] = if option == UNKNOWN { &[&joined] } else { &[option, "mark"] };
    let marked = CommandLine::parse(&words[0], &with(words, at, mark)[1..]);
    marked.values(option).any(|value| value == "mark") && marked.operands().eq(plain.operands())
}

/// A name may have gained the value as one more word.
fn has(reading: &Reading, wanted: &Effect) -> bool {
    let has_words =
        |name: &str, wanted: &str| wanted.split_whitespace().all(|word| name.split(' ').any(|it| it == word));
    reading.effects().filter(|effect| effect.verb == wanted.verb).any(|effect| match (&effect.target, &wanted.target) {
        (Target::Resource { kind, name }, Target::Resource { kind: wanted_kind, name: wanted }) => {
            kind == wanted_kind && has_words(name, wanted)
        }
        (target, wanted) => target == wanted,
    })
}

/// What is lost wherever an option and its value can be added to a command.
fn losses(project: &Project, words: &[String], option: &str, value: &str) -> Vec<String> {
    let read = |words: &[String]| project.shell(&shlex::try_join(words.iter().map(String::as_str)).unwrap());
    let plain = read(words);
    let mut lost = Vec::new();
    for at in (1..=words.len()).filter(|at| takes_option_at(words, *at, option)) {
        let longer = with(words, at, &[option, value]);
        let reading = read(&longer);
        let missing = plain.effects().filter(|effect| !has(&reading, effect));
        lost.extend(missing.map(|effect| format!("`{}` lost `{}`", longer.join(" "), effect.describe(&project.home))));
    }
    lost
}

#[test]
fn an_unknown_option_loses_no_effect_of_any_example() {
    let project = Project::new();
    let lost: Vec<String> = commands().iter().flat_map(|words| losses(&project, words, UNKNOWN, "value")).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_option_with_a_value_never_loses_an_effect(
        words in select(commands()),
        option in any::<Index>(),
        value in select(&["x", "7", "get", "rm", "docs", "a.txt", "a=b", "far:x"][..]),
    ) {
        let known = programs::settings_of(&words[0]).unwrap_or_default().split_whitespace();
        let options: Vec<&str> = known.chain([UNKNOWN]).collect();
        prop_assert_eq!(losses(&Project::new(), &words, options[option.index(options.len())], value), [""; 0]);
    }
}
