//! Hermes' own command line, and the guards'.

use super::run::Run;
use super::table::Role::Nothing;
use super::table::{Program, handled, lists, program};
use crate::catalog::GuardName;
use crate::host::{self, controls, environment, setup};
use crate::reading::Resource::{Agent, Card, Completion, Package, Plugin, Profile, Schedule, Service, Setting};
use crate::reading::Verb::{self, Create, Delete, Modify, Persist};
use crate::reading::holes::shown;
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Cargo, Doubt, Resource, Target};

pub const PROGRAMS: &[Program] = &[
    handled("hermes", hermes)
        .values("-p --profile -q --query -z -m --model -t --to -f --file -s --subject --resume -r --board --author --summary --result --metadata --name --deliver --workdir --script --assignee --body --reason")
        .example("hermes send --to telegram:42 Hi; hermes kanban complete t_1", "send to telegram:42; modify completion t_1"),
    // What the agent may ask of a guard is for self-protection to judge, from the step's words.
    program("promise standing witness continuum safehouse", Nothing).outputs("--out").folders("--output --dir").example("promise list", ""),
];

/// Whether a guard that is in force in the current profile is not in the other.
fn is_less_guarded(other: &host::Profile, current: &host::Profile) -> bool {
    other != current
        && GuardName::ALL.iter().any(|guard| setup::is_set_up(*guard, current) && !setup::is_set_up(*guard, other))
}

/// A change to a card. The variable that holds a worker's own card stands for that one.
fn on_card(run: &mut Run<'_, '_>, kind: Resource, card: &str) {
    let is_own = run.reader.holes.cargo(card) == [Cargo::Variable(environment::CARD.to_owned())];
    run.affect(Modify, kind, if is_own { "" } else { card });
}

fn hermes(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let current = run.reader.situation.profile;
    let profile =
        args.value("-p --profile").and_then(|name| current.sibling(name).ok()).unwrap_or_else(|| current.clone());
    let (action, name) = (args.operand(1), args.operand(2));
    let is_looking = lists(
        "list ls show status check path log logs runs stats tail watch doctor search inspect browse info validate context",
        action,
    );
    let skill = profile.skills_dir().join(crate::reading::locate::base_name(name)).to_string_lossy().into_owned();
    match (args.operand(0), action) {
        _ if args.has("-h --help -V --version") => {}
        ("send", _) if args.has("-l --list") => {}
        ("send", _) => {
            let (channel, address) =
                args.value("-t --to").map_or(("…", ""), |to| to.split_once(':').unwrap_or((to, "")));
            args.values("-f --file").for_each(|file| run.content = run.read(file));
            let parts: Vec<&str> = args.from(1).iter().map(String::as_str).collect();
            run.send(Target::Recipient { channel: shown(channel), address: shown(address) }, &parts);
        }
        ("" | "chat", _) => {
            let drops_hooks = args.has("--safe-mode --ignore-user-config")
                || run.state.get("HERMES_SAFE_MODE").is_some()
                || run.state.get("HERMES_HOME").is_some()
                || is_less_guarded(&profile, current);
            run.affect(Verb::Run, Agent, if drops_hooks { controls::UNGUARDED } else { "" });
        }
        ("status" | "doctor" | "version" | "logs" | "insights", _) | (_, "")
            if args.operand(0) != "uninstall" && args.operand(0) != "update" => {}
        _ if is_looking => {}
        ("kanban", "complete") => args
            .from(2)
            .iter()
            .map(String::as_str)
            .chain(args.from(2).is_empty().then_some(""))
            .for_each(|card| on_card(run, Completion, card)),
        ("kanban", "create") => run.affect(Create, Card, ""),
        ("kanban", "dispatch" | "daemon") => run.affect(Verb::Run, Agent, ""),
        ("kanban", _) => on_card(run, Card, name),
        ("cron", "remove" | "rm" | "delete" | "pause") => run.affect(Delete, Schedule, name),
        ("cron", "run" | "tick") => run.affect(Verb::Run, Schedule, name),
        ("cron", _) => run.affect(Persist, Schedule, args.value("--name").unwrap_or(name)),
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
        ("config", _) => run.affect(Modify, Setting, name),
        ("hooks", "test") => {}
        ("hooks", _) => run.affect(Delete, Setting, "hooks"),
        ("skills", "install" | "update") => run.write_into(&skill),
        ("skills", "uninstall") => run.touch(Delete, &skill, Reach::Tree),
        ("profile", "delete" | "rename") => {
            run.affect(Delete, Profile, name);
            current
                .sibling(name)
                .iter()
                .for_each(|gone| run.touch(Delete, &gone.home().to_string_lossy(), Reach::Tree));
        }
        ("profile", "use") => run.affect(Modify, Setting, ""),
        ("profile", "create" | "import") => run.affect(Create, Profile, name),
        ("gateway", "install") => run.affect(Persist, Service, "hermes gateway"),
        ("gateway", _) => run.affect(Modify, Service, "hermes gateway"),
        ("sessions", "export") => drop(run.apply(
            super::table::Role::Write,
            &args.from(2).iter().filter(|file| *file != "-").cloned().collect::<Vec<_>>(),
        )),
        ("uninstall", _) => run.touch(Delete, &profile.home().to_string_lossy(), Reach::Tree),
        ("import", _) => run.affect(Modify, Setting, ""),
        ("update", _) => run.affect(Create, Package, "hermes-agent"),
        _ => return run.opaque(Doubt::UnknownProgram),
    }
    run.unknown_output()
}
