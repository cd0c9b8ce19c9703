//! Package managers, and the scripts in `package.json`.

use std::path::PathBuf;

use serde_json::Value;

use super::options;
use super::run::Run;
use super::table::{Program, handled, subcommand};
use crate::base::words::Words;
use crate::reading::holes::has_holes;
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Doubt, Kind, Resource, Verb};

const NPM: Program = handled("npm pnpm yarn", npm)
    .values("-c --call")
    .settings("-w --workspace --filter -F --tag --registry --access --otp --loglevel --cache --userconfig --omit")
    .flags(
        "--global --save --save-dev --save-exact --dev --production --frozen-lockfile --legacy-peer-deps \
             --ignore-scripts --if-present --workspaces --parallel --json",
    )
    .dry_run("--dry-run")
    .directory("--prefix -C --dir --cwd")
    .folders("--pack-destination");

pub const PROGRAMS: &[Program] = &[
    NPM.example("npm run clean", "delete build/**; delete a.txt"),
    Program { names: "bun", ..NPM }.values("-e --eval -p --print").example("bun -e 'fs.rmSync(\"a.txt\")'", "delete a.txt"),
    handled("npx pnpx bunx uvx", tool_runner).options_first().values("-c --call -p --package --from --with --python").example("npx -y rimraf@5 src", "delete src/**"),
    handled("pip pipx", |run| python_packages(run, 0))
        .values("-e --editable")
        .settings(options::PIP)
        .flags("--upgrade --user --pre --force-reinstall --break-system-packages")
        .dry_run("--dry-run")
        .folders("-t --target --prefix --root -d --dest -w --wheel-dir")
        .example("pip install -t docs six", "create package six; create docs/…"),
    handled("uv poetry pipenv pdm hatch rye conda mamba micromamba pixi bundle", environment_manager)
        .settings(options::UV)
        .flags("--frozen --locked --isolated --offline --active --all-extras --dev --system --upgrade")
        .subcommands(&[subcommand("run exec").options_first(), subcommand("tool").group()])
        .dry_run("--dry-run")
        .directory("--directory -C --cwd")
        .example("uv run --with six rm a.txt", "delete a.txt"),
    handled("venv virtualenv", |run| {
        let folder = run.args.operand(0).to_owned();
        if run.args.has("--clear") {
            run.touch(Verb::Delete, &folder, Reach::TargetTree);
        }
        run.write_into(&folder);
        Stream::default()
    })
    .values("-p --python --prompt")
    .example("python -m venv .venv", "create .venv/…"),
    handled("apt apt-get aptitude apt-cache dnf yum zypper apk brew port snap flatpak choco winget scoop gem composer rustup twine", |run| {
        let operands = run.args.operands.clone();
        packages(run, &operands)
    })
    .suite()
    .settings("-o -t -r --repository")
    .flags("-y -q --purge --cask --assume-yes")
    .dry_run("--dry-run -s --simulate")
    .example("sudo apt-get remove -y curl", "delete package curl"),
];

/// `install NAME…` and its like.
fn packages(run: &mut Run<'_, '_>, words: &[String]) -> Stream {
    let Some((action, names)) = words.split_first().filter(|_| !run.args.is_dry_run) else {
        return Stream::default();
    };
    let verb = match action.as_str() {
        "install" | "i" | "add" | "require" | "reinstall" | "upgrade" | "sync" | "inject" => Verb::Create,
        "uninstall" | "remove" | "rm" | "purge" | "autoremove" | "erase" | "del" => Verb::Delete,
        "cache" | "clean" if action == "clean" || names.iter().any(|word| Words("purge clean remove").has(word)) => {
            let cache = run.reader.with_home(&format!("~/.cache/{}", run.name));
            run.touch(Verb::Delete, &cache, Reach::Tree);
            return Stream::default();
        }
        "publish" | "upload" | "push" | "unpublish" | "deprecate" => {
            let manager = run.name;
            run.affect(Verb::Send, Resource::Package, manager);
            return Stream::default();
        }
        _ => return run.unknown_output(),
    };
    let edited: Vec<String> = run.args.values("-e --editable").map(str::to_owned).collect();
    let all = [names, &edited].concat();
    if all.is_empty() {
        run.affect(verb, Resource::Package, "");
    }
    all.iter().for_each(|name| run.affect(verb, Resource::Package, name));
    Stream::default()
}

fn python_packages(run: &mut Run<'_, '_>, skip: usize) -> Stream {
    let words = run.args.from(skip).to_vec();
    if words.first().is_some_and(|action| action == "run") { run.start(&words[1..]) } else { packages(run, &words) }
}

fn environment_manager(run: &mut Run<'_, '_>) -> Stream {
    let Some(action) = &run.args.operands.first().cloned() else { return Stream::default() };
    let is_running = Words("run exec").has(action);
    run.args = run.args.after_subcommand();
    let args = run.args.clone();
    match action.as_str() {
        _ if is_running && args.operand(0).ends_with(".py") => {
            run.start(&[&["python".to_owned()], &args.operands[..]].concat())
        }
        _ if is_running && args.has("-m") => {
            run.start(&[&["python".to_owned(), "-m".to_owned()], &args.operands[..]].concat())
        }
        _ if is_running => run.start(&args.operands),
        "pip" | "tool" => python_packages(run, 0),
        "venv" | "init" | "new" => {
            run.write_into(args.operands.first().map_or(".venv", String::as_str));
            Stream::default()
        }
        _ => {
            packages(run, &[std::slice::from_ref(action), &args.operands].concat());
            run.project_code(&[])
        }
    }
}

fn tool_runner(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    fetched_tool(run, args.value("-c --call"), &args.operands)
}

/// Runs a shell command, or a tool whose name may have a version after it.
fn fetched_tool(run: &mut Run<'_, '_>, command: Option<&str>, words: &[String]) -> Stream {
    if let Some(command) = command {
        return run.shell(command, &[]);
    }
    let Some((tool, rest)) = words.split_first() else { return Stream::default() };
    let name = tool.rsplit_once('@').filter(|(name, _)| !name.is_empty()).map_or(tool.as_str(), |(name, _)| name);
    // shx gives the usual file commands to npm scripts.
    if name == "shx" { run.start(rest) } else { run.start(&[&[name.to_owned()], rest].concat()) }
}

/// The nearest `package.json`, with its path.
fn manifest(run: &mut Run<'_, '_>) -> Option<(PathBuf, Value)> {
    let here = run.reader.path(".", &run.state.directory)?;
    let file = here
        .ancestors()
        .map(|folder| folder.join("package.json"))
        .find(|file| run.reader.world.kind_at_end(file) == Kind::File)?;
    let text = run.reader.source_at(&file)?;
    let manifest = serde_json::from_str(&text).ok();
    if manifest.is_none() && has_holes(&text) {
        // The call has rewritten it in a way that is not followed.
        run.reader.give_up(run.step, Doubt::Dynamic, &text, &run.state.directory);
    }
    Some((file, manifest?))
}

/// Runs those of the named scripts that the package has. The extra words go to the one called `main`.
fn scripts(run: &mut Run<'_, '_>, main: &str, extra: &[String], also: &[&str]) -> Option<Stream> {
    let (file, manifest) = manifest(run)?;
    if has_holes(main) {
        let all = manifest["scripts"].as_object().into_iter().flat_map(|scripts| scripts.keys());
        let known = all.filter(|name| !has_holes(name));
        known.for_each(|name| drop(scripts(run, name, extra, also)));
        return None;
    }
    let running = file.join(main);
    if run.reader.running.contains(&running) {
        return Some(Stream::default());
    }
    let (pre, post) = (format!("pre{main}"), format!("post{main}"));
    let with_hooks = !run.args.has("--ignore-scripts");
    let names = also
        .iter()
        .copied()
        .chain([&*pre, main, &post])
        .filter(|name| with_hooks || (*name == main && also.is_empty()));
    let text = |name: &str| {
        Some(format!(
            "({}{}\n)",
            manifest["scripts"][name].as_str()?,
            Run::quoted(if name == main { extra } else { &[] })
        ))
    };
    let commands: Vec<String> = names.filter_map(text).collect();
    run.state.directory = crate::reading::paths::tidy(file.parent()?).to_string_lossy().into_owned();
    for (key, value) in manifest["config"].as_object().into_iter().flatten() {
        run.state.set(&format!("npm_package_config_{key}"), value.as_str().map(str::to_owned).into_iter().collect());
    }
    run.reader.running.push(running);
    let printed = (!commands.is_empty()).then(|| run.shell(&commands.join(" && "), &[]));
    run.reader.running.pop();
    printed
}

fn npm(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let after = |operand: usize| -> Vec<String> {
        args.words_after(operand, run.words).iter().filter(|word| *word != "--").cloned().collect()
    };
    if let Some(code) = args.value("-e --eval -p --print").filter(|_| run.name == "bun") {
        return run.start(&[&["node", "-e", code].map(str::to_owned)[..], &args.operands].concat());
    }
    let action = if args.operands.is_empty() && run.name == "yarn" { "install" } else { args.operand(0) };
    match action {
        "" | "ls" | "list" | "view" | "info" | "outdated" | "why" | "help" | "whoami" | "search" | "root" | "bin"
        | "config" => run.unknown_output(),
        "audit" if args.operands.len() == 1 => run.unknown_output(),
        "exec" | "x" | "dlx" => {
            let words: Vec<String> = args.operands.get(1).cloned().into_iter().chain(after(1)).collect();
            fetched_tool(run, args.value("-c --call"), &words)
        }
        "pkg" | "set-script" => edit_manifest(run, &args),
        "publish" | "unpublish" | "deprecate" => {
            scripts(run, action, &[], &["prepublishOnly", "prepack", "prepare"]);
            packages(run, &args.operands)
        }
        "install" | "i" | "ci" | "add" | "update" | "upgrade" | "uninstall" | "remove" | "rm" | "link" | "prune"
        | "dedupe" | "audit"
            if action != "prune" || run.name == "npm" =>
        {
            let verb = if Words("uninstall remove rm").has(action) { "remove" } else { "install" };
            if !args.from(1).is_empty() {
                packages(run, &[&[verb.to_owned()], args.from(1)].concat());
            }
            if !args.is_on("-g --global") && !args.is_dry_run {
                run.write_into("node_modules");
                args.from(1).first().into_iter().for_each(|_| run.touch(Verb::Modify, "package.json", Reach::Target));
                scripts(run, "install", &[], &["prepare"]);
            }
            Stream::default()
        }
        _ => {
            let name = match action {
                "run" | "run-script" | "rum" | "urn" => args.operand(1),
                "t" => "test",
                other => other,
            };
            let extra = if run.name == "npm" {
                args.from(args.before_dashes.unwrap_or(usize::MAX)).to_vec()
            } else {
                after(usize::from(Words("run run-script rum urn").has(action)))
            };
            scripts(run, name, &extra, &[]).unwrap_or_else(|| match run.name {
                "bun" if run.kind(name) == Kind::File => {
                    run.start(&[&["node".to_owned(), name.to_owned()], &extra[..]].concat())
                }
                "pnpm" | "yarn"
                    if name == action && super::lookup(name).is_some() && !Words("test install").has(name) =>
                {
                    run.start(&[&[name.to_owned()], &extra[..]].concat())
                }
                _ => run.project_code(&[]),
            })
        }
    }
}

/// `npm pkg set scripts.NAME=COMMAND`, which a later `npm run` must see.
fn edit_manifest(run: &mut Run<'_, '_>, args: &super::args::Args) -> Stream {
    let Some((file, mut manifest)) = manifest(run).filter(|_| args.operand(1) != "get") else {
        return run.unknown_output();
    };
    let assigned = args.from(2).iter().filter_map(|word| word.strip_prefix("scripts.")?.split_once('='));
    for (name, command) in assigned.chain((args.operand(0) == "set-script").then(|| (args.operand(1), args.operand(2))))
    {
        if manifest.is_object() && (manifest["scripts"].is_object() || manifest["scripts"].is_null()) {
            manifest["scripts"][name] = command.into();
        }
    }
    if let Some(scripts) =
        manifest.get_mut("scripts").and_then(Value::as_object_mut).filter(|_| args.operand(1) == "delete")
    {
        scripts.retain(|name, _| !args.from(2).contains(&format!("scripts.{name}")));
    }
    run.write(&file.to_string_lossy(), &Stream::of(manifest.to_string()));
    Stream::default()
}
