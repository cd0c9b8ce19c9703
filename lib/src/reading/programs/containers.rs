//! Docker and its kind.

use super::clouds::Transfer;
use super::run::Run;
use super::services::act;
use super::table::{Program, Subcommand, handled, subcommand};
use super::{machines, options};
use crate::reading::stream::Stream;
use crate::reading::{Deed, Resource, Verb};

const SUBCOMMANDS: &[Subcommand] = &[
    subcommand("compose").group().values(options::COMPOSE),
    subcommand("container image volume system network builder").group(),
    subcommand("run create exec").options_first().values(options::DOCKER_RUN).flags(
        "-d -i -t -T -P -q --detach --init --interactive --tty --rm --privileged --read-only --publish-all --build \
         --service-ports --use-aliases --remove-orphans --quiet-pull --oom-kill-disable",
    ),
    subcommand("rm remove rmi down prune").values("-t --timeout --rmi").flags("-f -v -a -l --volumes --remove-orphans"),
    subcommand("up").values("-t --timeout --scale --pull").flags("-d --detach --build --wait --force-recreate"),
    subcommand("build").values("-t --tag -f --file --build-arg --target --platform"),
    subcommand("save export").values("-o --output"),
    subcommand("logs").values("-n --tail --since").flags("-f -t --follow"),
];

pub const PROGRAMS: &[Program] = &[
    handled("docker podman nerdctl", docker)
        .consulting()
        .suite()
        .settings(options::DOCKER)
        .subcommands(SUBCOMMANDS)
        .dry_run("--dry-run")
        .example("docker compose down -v", "delete volume"),
    handled("docker-compose", docker)
        .consulting()
        .suite()
        .settings(options::COMPOSE)
        .subcommands(SUBCOMMANDS)
        .dry_run("--dry-run")
        .example("docker-compose -f a.yml stop web", "modify container web"),
];

fn docker(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut operands = args.operands.clone();
    if run.name == "docker-compose" {
        operands.insert(0, "compose".to_owned());
    }
    if let Some(host) = machines::engine_host(run) {
        run.reader.reading.steps[run.step].machine = host;
    }
    let words: Vec<&str> = operands.iter().map(String::as_str).collect();
    match words[..] {
        _ if args.is_dry_run => {}
        ["compose", "down", ..] | ["system", "prune", ..] if args.may_be_on("-v --volumes") => {
            run.affect(Verb::Delete, Resource::Volume, "");
        }
        ["cp", ..] => return copy(run, &operands[1..]),
        ["compose" | "container", "cp", ..] => return copy(run, &operands[2..]),
        ["save" | "export", ..] | ["image", "save", ..] | ["container", "export", ..] => {
            for file in args.values("-o --output") {
                run.write(file, &Stream::default());
            }
        }
        _ => {
            act(run, "docker", &operands);
        }
    }
    let printed = if args.is_dry_run { Stream::default() } else { machines::read_container(run, &operands) };
    run.unknown_output().carrying(printed.carries)
}

/// A copy into a container stays on the machine that it is made on.
fn copy(run: &mut Run<'_, '_>, operands: &[String]) -> Stream {
    let (first, is_here) = (run.effect_count(), !run.args.has("-H --host -c --context"));
    let printed = run.transfer(operands, Transfer::default());
    for effect in run.effects_since(first).iter_mut().filter(|effect| is_here && effect.verb == Verb::Send) {
        effect.manner.deed = Some(Deed::Maintain);
    }
    printed
}
