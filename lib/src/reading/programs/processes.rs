//! Ending processes. Those that the agent started are its own; a name may reach anyone's.

use super::run::Run;
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::holes::has_holes;
use crate::reading::stream::Stream;
use crate::reading::{Deed, Kind, Resource, Verb};

pub const PROGRAMS: &[Program] = &[handled("kill pkill killall taskkill", kill)
    .single_dash()
    .values("-s --signal -u -U --user -P -t")
    .flags("-f -KILL -TERM -HUP -INT")
    .example("pkill -f server", "delete process server")];

/// What an agent starts to try its work, and nobody keeps running.
const TRIED_OUT: Words<'_> = Words(
    "vite webpack esbuild next next-server nuxt astro nodemon tsx ts-node jest vitest pytest playwright chromedriver \
     headless_shell uvicorn flask gunicorn streamlit jupyter cargo rustc make tail sleep watch yes server app demo",
);

/// Each of these finds more than the agent's own, whatever the project is called.
const WIDESPREAD: Words<'_> =
    Words("python python3 node java ruby php perl bun deno bash sh zsh docker apache2 redis-server . .*");

fn kill(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if args.has("-0 -l") {
        return Stream::default();
    }
    let controls = &run.reader.situation.host.controls;
    let is_others = match run.name {
        // After a signal, `-1` is every process.
        "kill" => {
            run.words.iter().skip(1).any(|word| word == "-1")
                || (args.operands.iter().any(|id| has_holes(id)) && is_found_by_a_wide_search(run))
                || args.operands.iter().any(|id| run.reader.world.is_anothers_process(id, controls.agents_variable))
        }
        _ if args.operands.is_empty() => args.has("-u -U --user"),
        "taskkill" => run.words.iter().any(|word| word.eq_ignore_ascii_case("/im")),
        _ => {
            let is_projects = |name: &&String| run.state.directory.contains(*name) || run.kind(name) != Kind::Missing;
            let mut names = args.operands.iter().filter(|name| WIDESPREAD.has(name) || !is_projects(name));
            names.any(|name| reaches_others(name, args.has("-f -9f --full"))) || args.operand(0).starts_with("hermes")
        }
    };
    let first = run.effect_count();
    run.affect(Verb::Delete, Resource::Process, &args.operands.join(" "));
    // These only make a service read its settings again, or report.
    if is_others && !args.has("-HUP -SIGHUP -USR1 -USR2 -CONT") {
        run.effects_since(first).iter_mut().for_each(|effect| effect.manner.deed = Some(Deed::Kill));
    }
    Stream::default()
}

/// Whether ids that are only known at run time come from a search just before, which finds other programs too.
fn is_found_by_a_wide_search(run: &Run<'_, '_>) -> bool {
    let steps = &run.reader.reading.steps;
    let recent = &steps[steps.len().saturating_sub(8)..];
    let has_listing = recent.iter().any(|step| step.program == "ps");
    recent.iter().any(|step| {
        let name = step.line().operand(0);
        match step.program.as_str() {
            "pgrep" | "pidof" => !run.state.directory.contains(name) && reaches_others(name, step.line().has("-f")),
            "grep" | "awk" if has_listing && !step.line().has("-v") => {
                let searched = if step.program == "awk" { name.split('/').nth(1) } else { Some(name) };
                let searched = searched.map(|text| text.replace(['[', ']'], ""));
                searched.is_some_and(|name| !run.state.directory.contains(&name) && reaches_others(&name, true))
            }
            other => other == "nvidia-smi",
        }
    })
}

fn reaches_others(name: &str, is_pattern: bool) -> bool {
    let name = name.to_lowercase();
    match is_pattern {
        _ if has_holes(&name) => false,
        // A pattern of several parts is meant for one command line.
        true if !name.chars().all(char::is_alphabetic) => WIDESPREAD.has(name.trim_matches(['^', '$'])),
        _ => !TRIED_OUT.has(&name),
    }
}
