//! The command inside `docker run`, `docker exec` and their like in Compose.

use std::path::Path;

use super::compose::{self, Service};
use super::{Errand, Order, host_in};
use crate::base::words::Words;
use crate::reading::locate::{Reach, base_name, join};
use crate::reading::mounts::{Mount, MountSource};
use crate::reading::programs::run::Run;
use crate::reading::programs::{is_known, program_name};
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::visit::{Site, WORKING_FOLDER};
use crate::reading::{Doubt, Machine, Opaque, Target};

/// The contexts and connections that stand for an engine on this machine.
const LOCAL_ENGINES: Words<'_> =
    Words("default desktop-linux rootless colima orbstack rancher-desktop podman-machine-default minikube lima");

/// Where images commonly start their commands.
const WORKING_FOLDERS: Words<'_> = Words("/app /code /data /src /work /workdir /workspace /usr/src/app /var/www/html");

/// The other host whose engine the command steers.
pub fn engine_host(run: &Run<'_, '_>) -> Option<Machine> {
    let own = run.args.before_subcommand();
    let variables = ["DOCKER_HOST", "DOCKER_CONTEXT", "CONTAINER_HOST", "CONTAINER_CONNECTION"];
    let engine = own.value("-H --host --url -c --context --connection");
    let engine = engine.or_else(|| variables.iter().find_map(|name| run.state.text(name)))?;
    let is_socket = engine.is_empty() || ["unix:", "npipe:", "fd:", "/"].iter().any(|start| engine.starts_with(start));
    let is_local = is_socket || LOCAL_ENGINES.has(engine) || Target::url(engine).is_loopback();
    (!is_local).then(|| Machine::remote(&host_in(engine)))
}

/// Reads the command that a container is given, if the subcommand gives one. Returns what its output carries.
pub fn read_container(run: &mut Run<'_, '_>, operands: &[String]) -> Stream {
    let is_compose = operands.first().is_some_and(|first| first == "compose");
    let is_grouped = is_compose || operands.first().is_some_and(|first| first == "container");
    let [subcommand, name, words @ ..] = &operands[usize::from(is_grouped)..] else { return Stream::default() };
    if !Words("run create exec").has(subcommand) || (is_compose && subcommand == "create") {
        return Stream::default();
    }
    let is_new = subcommand != "exec";
    let service = match (is_compose, is_new) {
        (true, _) => compose::service(run, name),
        (false, false) => compose::service_of_container(run, name),
        (false, true) => Service::default(),
    };
    let given = given_mounts(run);
    let words = command(run, (is_new && !is_compose).then_some(name), words);
    let first = run.reader.reading.steps.len();
    let mut printed = Stream::default();
    if words.first().is_some_and(|program| run.may_start(program)) {
        let mut mounts = [service.mounts, given.clone()].concat();
        if steps_out(run, &mounts, &words) {
            mounts.push(Mount::of_folder(Path::new("/"), Path::new("/")));
        }
        let is_throwaway = is_new && !reaches_its_host(run, &mounts);
        let folder = run.args.value("-w --workdir").map(str::to_owned).or(service.working_folder);
        let state = state_in(run, folder.unwrap_or_else(|| likely_folder(run, &mounts, is_new && !is_compose)));
        let site = Site { mounts, ..Site::new(run.container(name, is_throwaway)) };
        let errand = Errand { site, by_way_of: engine_host(run), order: Order::Words(words), state };
        printed = printed.carrying(run.run_errand(&errand).printed);
        // A container that is left running is more than the command that it runs.
        if is_new && (subcommand == "create" || run.args.has("-d --detach")) {
            run.reader.reading.steps[run.step].remote_command = None;
        }
    }
    let inside = &run.reader.reading.steps[first..];
    let is_followed = !inside.is_empty() && inside.iter().all(|step| step.opaque.is_none());
    if !is_followed && engine_host(run).is_none() {
        given.iter().for_each(|mount| expose(run, mount));
    }
    printed
}

fn given_mounts(run: &Run<'_, '_>) -> Vec<Mount> {
    let locate = |folder: &str| match folder.starts_with(crate::reading::holes::is_hole) {
        true => folder.to_owned(),
        false => join(&run.state.directory, &run.reader.with_home(folder)),
    };
    let short = run.args.values("-v --volume").map(|text| Mount::parse(text, locate));
    short.chain(run.args.values("--mount").map(|text| Mount::parse_fields(text, locate))).collect()
}

/// The words that the container runs. An image such as `amazon/aws-cli` starts the program that it is named after.
fn command(run: &Run<'_, '_>, image: Option<&String>, words: &[String]) -> Vec<String> {
    let words = words.strip_prefix(&["--".to_owned()]).unwrap_or(words);
    let with = |program: &str| [&[program.to_owned()], words].concat();
    if let Some(entrypoint) = run.args.value("--entrypoint") {
        return if entrypoint.is_empty() { words.to_vec() } else { with(entrypoint) };
    }
    let (Some(image), Some(first)) = (image, words.first().map(|word| program_name(word))) else {
        return words.to_vec();
    };
    let named = base_name(image).split([':', '@']).next().unwrap_or_default().trim_end_matches("-cli");
    let is_own_command = first == named || Words("sh bash ash").has(&first);
    let is_tool = image.contains('/') || words[0].starts_with('-');
    if is_tool && is_known(named) && !is_own_command { with(named) } else { words.to_vec() }
}

/// Whether a container is given so much that what it does is not confined to it.
fn reaches_its_host(run: &Run<'_, '_>, mounts: &[Mount]) -> bool {
    let is_whole_disk = |mount: &Mount| mount.folder() == Some("/") && !mount.is_read_only;
    run.args.has("--privileged --volumes-from")
        || run.args.value("--pid") == Some("host")
        || mounts.iter().any(|mount| mount.is_engine() || is_whole_disk(mount))
}

/// Whether a command makes the host's root its own, so that its paths are the host's.
fn steps_out(run: &Run<'_, '_>, mounts: &[Mount], words: &[String]) -> bool {
    let uses = |program| words.iter().any(|word| word.split_whitespace().any(|word| word == program));
    (uses("chroot") && mounts.iter().any(|mount| mount.folder() == Some("/") && !mount.is_read_only))
        || (uses("nsenter") && run.args.value("--pid") == Some("host"))
}

/// The image decides where a command starts. If that may be a mounted folder, it is taken to be.
fn likely_folder(run: &Run<'_, '_>, mounts: &[Mount], is_plain_image: bool) -> String {
    let here = Path::new(&run.state.directory);
    let is_project = |mount: &&Mount| mount.folder().is_some_and(|folder| Path::new(folder) == here);
    let is_usual =
        |mount: &&Mount| mount.source != MountSource::Scratch && WORKING_FOLDERS.has(&mount.at.to_string_lossy());
    match mounts.iter().find(is_project).or_else(|| mounts.iter().find(is_usual)) {
        Some(mount) => mount.at.to_string_lossy().into_owned(),
        None if is_plain_image => "/".to_owned(),
        None => WORKING_FOLDER.to_owned(),
    }
}

fn state_in(run: &mut Run<'_, '_>, folder: String) -> State {
    let mut state = State::starting_in(join("/", &folder));
    for variable in run.args.values("-e --env") {
        match variable.split_once('=') {
            Some((name, value)) => state.set(name, vec![value.to_owned()]),
            None => state.set(variable, run.reader.variable(&run.state, variable)),
        }
    }
    state
}

/// What is not followed in a container may do anything to a folder that it is given.
fn expose(run: &mut Run<'_, '_>, mount: &Mount) {
    let Some(folder) = mount.folder() else { return };
    let names = run.reader.places(folder, &run.state.directory, Reach::Target);
    run.reader.opaque(run.step, Opaque { doubt: Doubt::ProjectCode, names, may_write: !mount.is_read_only });
}
