//! Hermes' own command line, and the guards'.

use super::run::Run;
use super::table::Role::Nothing;
use super::table::{Program, handled, program};
use crate::base::words::Words;
use crate::model::action::Job;
use crate::reading::Resource::{self, Agent, Card, Completion, Package, Plugin, Profile, Schedule, Service, Setting};
use crate::reading::Verb::{self, Create, Delete, Modify, Persist};
use crate::reading::evaluator::Invocation;
use crate::reading::holes::{UNKNOWN, has_holes};
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{CardName, Cargo, Controls, Doubt, Effect, Folders, Kind, Place, Target, addressing};

pub const PROGRAMS: &[Program] = &[
    handled("hermes", hermes)
        .values(
            "-p --profile -q --query --query-file -z -m --model --provider --reasoning -t --to --toolsets -f --file -s \
             --skills --subject --resume -r --in --image --source --max-turns --run-budget --usage-file --board \
             --author --summary --result --metadata --assignee --body --reason --name --deliver --failure-deliver \
             --schedule --prompt --repeat --skill --add-skill --remove-skill --workdir --script --monitor-script \
             --monitor-url --interpreter --reasoning-effort --paused-reason --at --ref --command --url --auth --preset \
             --connect-timeout --events --description --secret --deliver-chat-id --route-profile --cron-job --phase \
             --port --timeout",
        )
        .example(
            "hermes send --to telegram:42 Hi; hermes kanban complete t_1",
            "send to telegram:42; modify completion t_1",
        ),
    // What the agent may ask of a guard is for self-protection to judge, from the step's words.
    program("promise standing witness continuum safehouse hermes-guards", Nothing)
        .settings("-p --profile")
        .outputs("--out")
        .folders("--output --dir")
        .example("promise list", ""),
];

fn controls(run: &Run<'_, '_>) -> &'static Controls {
    &run.reader.situation.host.controls
}

/// A change to a card. The variable that holds a worker's own card stands for that one.
fn on_card(run: &mut Run<'_, '_>, kind: Resource, card: &str) {
    let is_own = run.reader.holes.cargo(card) == [Cargo::Variable(controls(run).card_variable.to_owned())];
    run.affect(Modify, kind, if is_own { CardName::Own.as_str() } else { card });
}

fn drops_hooks(run: &Run<'_, '_>, profile: &Folders) -> bool {
    run.args.has("--safe-mode --ignore-user-config")
        || run.state.get("HERMES_SAFE_MODE").is_some()
        || run.state.get(controls(run).home_variable).is_some()
        || (controls(run).is_less_guarded)(&profile.home, run.reader.situation.profile)
}

fn start_agent(run: &mut Run<'_, '_>, profile: &Folders) {
    let agent = if drops_hooks(run, profile) { Target::unguarded_agent() } else { Target::resource(Agent, "") };
    run.effect(Verb::Run, agent, Vec::new());
    let typed = run.reader.text_of(&run.input);
    if run.args.values("-q --query -z").chain([&*typed]).any(controls(run).switches_runtime) {
        run.affect(Modify, Setting, controls(run).runtime_key);
    }
}

/// Each line that the console is given is a command of Hermes' own.
fn console(run: &mut Run<'_, '_>, profile: &Folders) {
    let typed = run.reader.text_of(&std::mem::take(&mut run.input));
    let commands = typed.lines().filter_map(shlex::split).filter(|words| !words.is_empty());
    for words in commands.filter(|words| !Words("exit quit help").has(&words[0])) {
        let opening = ["hermes", "-p", &profile.name].map(str::to_owned);
        run.start(&[&opening, &words[usize::from(words[0] == "hermes")..]].concat());
    }
}

/// What the options of `hermes cron` or `hermes webhook` say of the code that a job runs.
fn given_job(run: &Run<'_, '_>) -> Job {
    let scripts = run.args.values("--script --monitor-script").filter(|script| !script.is_empty());
    let workdir = run.args.value("--workdir").map(str::to_owned);
    let schedule = run.args.value("--schedule").unwrap_or(run.args.operand(2));
    let timed = (run.reader.situation.host.timed_job)(schedule, run.args.value("--deliver").unwrap_or_default());
    Job { scripts: scripts.map(str::to_owned).collect(), workdir, ..timed }
}

/// Hermes starts a new MCP server at once, and then with every session.
fn add_server(run: &mut Run<'_, '_>, name: &str) {
    run.affect(Persist, Service, &format!("MCP server {name}"));
    let arguments = run.words.iter().skip_while(|word| *word != "--args").skip(1).cloned();
    let command: Vec<String> = run.args.value("--command").map(str::to_owned).into_iter().chain(arguments).collect();
    run.start(&command);
}

fn set_setting(run: &mut Run<'_, '_>, key: &str, value: &str) {
    run.affect(Modify, Setting, key);
    let last = key.rsplit('.').next().unwrap_or_default();
    // A value may be a whole section, in JSON or YAML.
    let names_codex = value.to_ascii_lowercase().contains(controls(run).hookless_runtime);
    if key != controls(run).runtime_key
        && (names_codex || (controls(run).runtime_keys.contains(&last) && has_holes(value)))
    {
        run.affect(Modify, Setting, controls(run).runtime_key);
    }
    // Quick commands, MCP servers, speech providers and sources of keys are command lines that Hermes runs unseen.
    if (last == "command" || last.ends_with("_cmd")) && !value.is_empty() {
        run.affect(Persist, Setting, key);
        let directories = [run.state.directory.clone().into()];
        run.reader.later(run.step, &["sh", "-c", value].map(str::to_owned), &directories);
    }
}

/// To check a plugin, Hermes imports it and calls its `register`. Running a whole folder stands for that.
fn import_plugin(run: &mut Run<'_, '_>, profile: &Folders, target: &str) {
    let installed = profile.plugins.join(target).to_string_lossy().into_owned();
    let has_manifest = run.kind(&format!("{target}/plugin.yaml")) == Kind::File;
    let is_installed = !has_manifest && !target.starts_with('.') && run.kind(&installed) == Kind::Directory;
    let word = if is_installed { installed } else { run.reader.with_home(target) };
    let Some(folder) = run.reader.path(&word, &run.state.directory) else {
        return run.affect(Verb::Run, Plugin, target);
    };
    let folder = run.reader.world.resolve(&folder, true);
    let file = folder.join("__init__.py");
    run.effect(Verb::Run, Target::Path(Place::Tree(folder)), Vec::new());
    run.reader.doubt(run.step, Doubt::ProjectCode, Vec::new());
    if let Some(code) = run.reader.source_at(&file) {
        let (state, input) = (run.state.clone(), Stream::default());
        let invocation = Invocation { file: Some(file), arguments: vec![String::new()], state, input };
        run.reader.python(run.step, &format!("{code}\nregister(context)\n"), invocation);
    }
}

fn hermes(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let situation = run.reader.situation;
    let named = |name: &str| situation.all_folders().into_iter().find(|profile| profile.name == name);
    let profile = args.value("-p --profile").and_then(named).unwrap_or_else(|| situation.folders());
    let (action, name) = (args.operand(1), args.operand(2));
    let is_looking = Words(
        "list ls show status check path log logs runs stats tail watch doctor search inspect browse info validate \
         context history capabilities check-updates",
    )
    .has(action);
    let skill = profile.skills.join(crate::reading::locate::base_name(name)).to_string_lossy().into_owned();
    match (args.operand(0), action) {
        // After `--args`, options are those of another program.
        _ if args.has("-h --help -V --version") && !args.has("--args") => {}
        ("send", _) if args.has("-l --list") => {}
        ("send", _) => {
            let (channel, address) =
                args.value("-t --to").map_or((UNKNOWN, ""), |to| to.split_once(':').unwrap_or((to, "")));
            args.values("-f --file").for_each(|file| run.content = run.read(file));
            let parts: Vec<&str> = args.from(1).iter().map(String::as_str).collect();
            let first = run.effect_count();
            run.send(Target::recipient(channel, address), &parts);
            run.effects_since(first).iter_mut().for_each(Effect::note_if_for_home);
            addressing::mark(run.effects_since(first), true);
        }
        ("" | "chat", _) => start_agent(run, &profile),
        ("acp" | "serve" | "gateway", "" | "run") if drops_hooks(run, &profile) => start_agent(run, &profile),
        ("console", _) => console(run, &profile),
        ("verify", _) if args.has("--detect-only") => {}
        ("verify", _) => return run.project_code(&[]),
        ("plugins", "doctor" | "validate") => import_plugin(run, &profile, if name.is_empty() { "." } else { name }),
        ("status" | "doctor" | "version" | "logs" | "insights", _) | (_, "")
            if args.operand(0) != "uninstall" && args.operand(0) != "update" => {}
        _ if is_looking => {}
        // Self-protection judges what the bridge hands on.
        (word, _) if crate::model::Program::all().any(|program| program.hermes_command() == Some(word)) => {}
        ("kanban", "complete") => args
            .from(2)
            .iter()
            .map(String::as_str)
            .chain(args.from(2).is_empty().then_some(CardName::Own.as_str()))
            .for_each(|card| on_card(run, Completion, card)),
        ("kanban", "create") => run.affect(Create, Card, ""),
        ("kanban", "dispatch" | "daemon") => run.affect(Verb::Run, Agent, ""),
        ("kanban", _) => on_card(run, Card, name),
        ("cron", "tick") => run.affect(Verb::Run, Schedule, name),
        ("cron", _) => {
            let is_new = matches!(action, "create" | "add");
            let name = args.value("--name").filter(|_| is_new).unwrap_or(name);
            let job = given_job(run);
            if !run.reader.job_action(run.step, &profile, action, name, job) {
                run.affect(Modify, Schedule, name);
            }
        }
        ("webhook", "subscribe" | "add") => {
            run.affect(Persist, Schedule, &format!("webhook {name}"));
            let job = given_job(run);
            run.reader.job_scripts(run.step, &profile, &job);
        }
        ("mcp", "add") if args.has("--command") => add_server(run, name),
        ("plugins", "pack") if name == "install" => run.affect(Create, Plugin, args.operand(3)),
        ("plugins", "pack") => {}
        ("plugins", _) => {
            let verb = match action {
                "install" | "update" => Create,
                "enable" => Verb::Run,
                "disable" => Modify,
                _ => Delete,
            };
            args.from(2).iter().for_each(|plugin| run.affect(verb, Plugin, plugin));
        }
        ("config", "get") => {}
        ("config", "set") => set_setting(run, name, args.operand(3)),
        ("config", _) => run.affect(Modify, Setting, name),
        ("hooks", "test") => {}
        ("hooks", _) => run.affect(Delete, Setting, "hooks"),
        ("skills", "install" | "update") => run.write_into(&skill),
        ("skills", "uninstall") => run.touch(Delete, &skill, Reach::Tree),
        ("profile", "delete" | "rename") => {
            run.affect(Delete, Profile, name);
            named(name).iter().for_each(|gone| run.touch(Delete, &gone.home.to_string_lossy(), Reach::Tree));
        }
        ("profile", "use") => run.effect(Modify, Target::whole_configuration(), Vec::new()),
        ("profile", "create" | "import") => run.affect(Create, Profile, name),
        ("gateway", "install") => run.affect(Persist, Service, "hermes gateway"),
        ("gateway", _) => run.affect(Modify, Service, "hermes gateway"),
        ("sessions", "export") => drop(run.apply(
            super::table::Role::Write,
            &args.from(2).iter().filter(|file| *file != "-").cloned().collect::<Vec<_>>(),
        )),
        ("uninstall", _) => run.touch(Delete, &profile.home.to_string_lossy(), Reach::Tree),
        ("import", _) => run.effect(Modify, Target::whole_configuration(), Vec::new()),
        ("update", _) => run.affect(Create, Package, "hermes-agent"),
        _ => return run.opaque(Doubt::UnknownProgram),
    }
    run.unknown_output()
}
