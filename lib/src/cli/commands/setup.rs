//! `setup`: installs guards into profiles without prompting, and says what is now guarded.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use crate::base::clock::{self, Time};
use crate::base::problem::problem;
use crate::base::text::{is_slip_of, one_line};
use crate::cli::Invocation;
use crate::cli::output::{self, CAUTION, STRONG, show_path};
use crate::hook::Observation;
use crate::host::hermes::installation::alert_job::EVERY_HOME_CHANNEL;
use crate::host::hermes::installation::has_shared_hook;
use crate::host::hermes::program::Hermes;
use crate::host::hermes::{Profile, switches};
use crate::model::{AskMode, GuardName, Program};
use crate::setup::binaries::Placement;
use crate::setup::{self, Alerts, Layout, Order, Plan, Starters, Written, doctor};

const RESTART: &str = "A running gateway or chat keeps its old hooks until you restart it: hermes gateway restart";

/// A plugin may add any other platform, so only a near miss of one of these is refused.
const PLATFORMS: [&str; 7] = ["telegram", "discord", "whatsapp", "signal", "matrix", "mattermost", "slack"];

#[derive(Args)]
pub struct SetupArgs {
    /// Set up every guard that is installed beside this one, as one hook
    #[arg(long)]
    all: bool,
    /// Give each guard hook entries of its own, so that each call starts a process for every guard
    #[arg(long)]
    separate: bool,
    /// Set up every profile, workers included, with one standing ledger
    #[arg(long)]
    all_profiles: bool,
    /// Write no starter settings, now or later, so that standing asks about every command
    #[arg(long)]
    strict: bool,
    /// Write the starter settings that a profile lacks, even if it is set up already or was strict
    #[arg(long, conflicts_with_all = ["strict", "remove"])]
    update_starters: bool,
    /// For this long, such as 7d, stop only blocks, your own rules and what is grave; `off` ends that early
    #[arg(long, value_name = "LENGTH", value_parser = parse_observation, conflicts_with = "remove")]
    observe: Option<Duration>,
    /// Send alerts and a morning digest to your home channel, or to one platform or chat; `off` ends that
    #[arg(long, value_name = "TO", num_args = 0..=1, default_missing_value = EVERY_HOME_CHANNEL)]
    #[arg(value_parser = parse_alerts, conflicts_with = "remove")]
    notify: Option<Alerts>,
    /// Install no Python plugin: no slash commands or model tools, and no guard in Hermes 0.19's TUI
    #[arg(long)]
    no_bridge: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Undo the setup, and keep rules, levels and history
    #[arg(long)]
    remove: bool,
    /// The hermes program, if it is not on PATH
    #[arg(long, value_name = "EXE")]
    hermes: Option<PathBuf>,
}

fn parse_observation(text: &str) -> Result<Duration, String> {
    if text == "off" { Ok(Duration::ZERO) } else { clock::parse_span(text) }
}

fn parse_alerts(text: &str) -> Result<Alerts, String> {
    let platform = text.split(':').next().unwrap_or(text);
    if let Some(meant) = PLATFORMS.iter().find(|known| is_slip_of(platform, known)) {
        return Err(format!("Hermes has no platform '{}'; did you mean {meant}?", one_line(platform)));
    }
    match text {
        "off" => Ok(Alerts::Off),
        _ if text.starts_with(|first: char| first.is_ascii_lowercase()) && !matches!(text, "local" | "origin") => {
            Ok(Alerts::To(text.to_owned()))
        }
        _ => Err("name a platform such as telegram, a chat such as telegram:12345, or off".to_owned()),
    }
}

#[derive(Serialize)]
struct Report {
    guards: Vec<GuardName>,
    ask: AskMode,
    dry_run: bool,
    removed: bool,
    profiles: Vec<ProfileReport>,
    /// The folder in which Hermes finds copies of the binaries, or from which a removal deletes them.
    copies: Option<PathBuf>,
    /// The profiles that were not set up.
    uncovered: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct ProfileReport {
    name: String,
    changed: Vec<PathBuf>,
    backup: Option<PathBuf>,
    starter_settings: Vec<Written>,
    /// Those that `--update-starters` would write.
    offered_settings: Vec<Written>,
    observing_until: Option<Time>,
    /// Hermes' name for where alerts go.
    alerts_to: Option<String>,
}

fn order(
    args: &SetupArgs,
    placement: &Placement,
    invocation: &Invocation,
    warnings: &mut Vec<String>,
) -> Result<Order> {
    let own = invocation.program();
    let is_for_all = args.all || own == Program::FrontDoor;
    // A binary that is already gone still has entries to remove.
    let is_there = |program: Program| args.remove || placement.paths.contains_key(&program);
    let mut guards = if is_for_all { GuardName::ALL.to_vec() } else { own.guards() };
    let missing: Vec<GuardName> = guards.extract_if(.., |guard| !is_there(Program::Guard(*guard))).collect();
    for guard in missing.iter().filter(|_| own == Program::FrontDoor) {
        warnings.push(format!("{guard} is not installed beside {own}, so it was left out."));
    }
    let is_adjustment = args.notify.is_some() || args.observe.is_some() || args.update_starters;
    if is_adjustment && own == Program::FrontDoor && !args.all && has_shared_hook(&invocation.profile) {
        let off = switches::switched_off(&invocation.profile);
        guards.retain(|guard| !off.contains(guard));
    }
    if guards.is_empty() {
        return Err(problem(
            format!("no guard is installed beside {}", show_path(&std::env::current_exe()?)),
            "Put at least one of the five binaries in that folder, and try again. Nothing was changed.",
        ));
    }
    if matches!(args.notify, Some(Alerts::To(_))) && !is_there(Program::FrontDoor) {
        let hint = "Put it in the same folder, and try again. Nothing was changed.";
        return Err(problem(format!("alerts need {}, which is not installed beside {own}", Program::FrontDoor), hint));
    }
    let layout = if args.separate {
        Layout::Separate
    } else if is_for_all {
        Layout::Shared
    } else {
        Layout::AsItIs
    };
    let hermes = if args.remove { None } else { find_hermes(args, &invocation.profile)? };
    let ask = match hermes.as_ref().map(|hermes| setup::ask_mode(hermes, &invocation.profile)) {
        Some(Ok(mode)) => mode,
        Some(Err(error)) => {
            warnings.push(format!("Hermes could not be probed ({error:#}), so asks will wait as requests."));
            AskMode::Block
        }
        None => {
            warnings.extend(
                (!args.remove).then(|| "There is no `hermes` on PATH to probe; name it with --hermes.".to_owned()),
            );
            AskMode::Block
        }
    };
    Ok(Order {
        guards,
        binaries: placement.paths.clone(),
        layout,
        remove: args.remove,
        ask,
        hermes: hermes.map(|hermes| hermes.path().to_owned()),
        bridge: !args.no_bridge,
        is_adjustment,
        starters: match (args.strict, args.update_starters) {
            (true, _) => Starters::Never,
            (_, true) => Starters::Update,
            _ => Starters::AtFirst,
        },
        all_profiles: args.all_profiles,
        alerts: args.notify.clone().map(|alerts| (invocation.profile.clone(), alerts)),
    })
}

/// A shell without `hermes` on its `PATH` must not cost a profile its prompts.
fn find_hermes(args: &SetupArgs, profile: &Profile) -> Result<Option<Hermes>> {
    match Hermes::find(args.hermes.as_deref())? {
        None => Hermes::find(setup::known_hermes(profile).as_deref()),
        found => Ok(found),
    }
}

pub(super) fn run(args: &SetupArgs, invocation: &Invocation) -> Result<ExitCode> {
    let mut warnings = Vec::new();
    let placement =
        if args.remove { Placement::default() } else { Placement::new(invocation.program(), &invocation.profile) };
    let order = order(args, &placement, invocation, &mut warnings)?;
    let guards = order.guards.clone();
    if !args.remove && !invocation.profile.shows_use() {
        warnings.push(format!(
            "Hermes has never used {}. If it runs as another user, in a container or with another HERMES_HOME, run \
             setup there.",
            show_path(invocation.profile.home())
        ));
    }
    let profiles = if args.all_profiles { invocation.profile.all() } else { vec![invocation.profile.clone()] };
    // Every plan is checked before any is carried out.
    let plans = profiles.iter().map(|profile| Plan::new(profile, &order)).collect::<Result<Vec<_>>>()?;
    let unused_copies = Some(invocation.profile.binaries_dir())
        .filter(|folder| args.remove && folder.exists() && setup::leaves_no_entries(&plans, &invocation.profile));
    if !args.dry_run {
        placement.apply()?;
    }
    let mut reports = Vec::new();
    for plan in plans {
        let backup = if args.dry_run { None } else { plan.apply()? };
        let observing_until = observe(args, &plan.profile, invocation.now)?;
        let clashes =
            guards.iter().filter(|_| !args.remove).filter_map(|guard| doctor::original_plugin(*guard, &plan.config));
        let runtime = doctor::hookless_runtime(&plan.profile).filter(|_| !args.remove);
        warnings.extend(
            clashes.chain(runtime).map(|check| {
                format!("In {}, {}. {}", plan.profile.name(), check.detail, check.fix.unwrap_or_default())
            }),
        );
        let (name, changed) = (plan.profile.name().to_owned(), plan.changed());
        reports.push(ProfileReport {
            name,
            changed,
            backup,
            starter_settings: plan.starters.written,
            offered_settings: plan.starters.offered,
            observing_until,
            alerts_to: plan.alerts_to,
        });
    }
    if let Some(folder) = unused_copies.as_ref().filter(|_| !args.dry_run) {
        std::fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    reports[0].changed.extend(placement.changed().into_iter().chain(unused_copies.clone()));
    let is_partial = !(args.all_profiles || args.remove);
    let uncovered = if is_partial {
        doctor::unguarded_profiles(invocation.program().guards()[0], &invocation.profile)
    } else {
        Vec::new()
    };
    let report = Report {
        guards,
        ask: order.ask,
        dry_run: args.dry_run,
        removed: args.remove,
        profiles: reports,
        copies: placement.copies.or(unused_copies),
        uncovered,
        warnings,
    };
    invocation.show(&report, || render(&report, args, invocation))
}

/// Begins or ends an observation as asked, and says until when the profile observes.
fn observe(args: &SetupArgs, profile: &Profile, now: Time) -> Result<Option<Time>> {
    let Some(length) = args.observe else {
        return Ok(Observation::at(profile, now).filter(|_| !args.remove).map(|observation| observation.until));
    };
    if !args.dry_run {
        Observation::end_at(profile, now + length, now)?;
    }
    Ok((!length.is_zero()).then(|| now + length))
}

fn render_profile(profile: &ProfileReport, report: &Report, args: &SetupArgs) -> Vec<String> {
    let guards = report.guards.iter().map(|guard| guard.as_str()).collect::<Vec<_>>().join(", ");
    let name = one_line(&profile.name);
    let mut lines = vec![match (profile.changed.is_empty(), report.dry_run, report.removed) {
        (true, _, false) if args.observe.is_some() => format!("Already set up in profile {name}: {guards}."),
        (true, _, false) => format!("Already set up in profile {name}: {guards}. Nothing changed."),
        (true, _, true) => format!("Nothing to remove from profile {name}."),
        (_, true, _) => format!("In profile {name}, these files would change:"),
        (_, _, true) => format!("Removed from profile {name}: {guards}. Rules, levels and history are kept."),
        _ => format!("Set up in profile {name}: {guards}."),
    }];
    lines.extend(profile.changed.iter().filter(|_| report.dry_run).map(|path| format!("  {}", show_path(path))));
    lines.extend(profile.backup.iter().map(|path| format!("  The old config.yaml is kept as {}.", show_path(path))));
    if !profile.starter_settings.is_empty() {
        lines.push("  Starter settings, so that the agent can still work (--strict leaves them out):".to_owned());
    }
    lines.extend(profile.starter_settings.iter().map(render_setting));
    if profile.starter_settings.iter().any(|setting| setting.keys == ["by_stakes"]) {
        lines.push(
            "  This switches deciding by stakes on: what you can take back runs, and so does an outward act that you ordered."
                .to_owned(),
        );
    }
    if !profile.offered_settings.is_empty() {
        lines.push("  Not written, since they would loosen this profile (--update-starters takes them):".to_owned());
    }
    lines.extend(profile.offered_settings.iter().map(render_setting));
    match profile.observing_until {
        Some(until) => lines.push(format!(
            "  Observing until {until}: only blocks, your own rules and what is grave stop a call. \
             `hermes-guards replay` says what would have been asked."
        )),
        None if args.observe.is_some() => lines.push("  Not observing: the guards ask as usual.".to_owned()),
        None => {}
    }
    lines.extend(profile.alerts_to.as_deref().map(|to| {
        let to = if to == EVERY_HOME_CHANNEL { "your home channel (`/sethome` in a chat chooses it)" } else { to };
        format!("  Alerts and a morning digest go to {}, while Hermes' gateway runs.", one_line(to))
    }));
    lines
}

fn render_setting(Written { guard, keys, value }: &Written) -> String {
    let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    format!("    {guard}: {}", one_line(&format!("{}: {value}", keys.join("."))))
}

fn render(report: &Report, args: &SetupArgs, invocation: &Invocation) -> String {
    let mut lines: Vec<String> =
        report.profiles.iter().flat_map(|profile| render_profile(profile, report, args)).collect();
    if report.removed {
        let has_changed = !report.dry_run && report.profiles.iter().any(|profile| !profile.changed.is_empty());
        lines.extend(has_changed.then(|| RESTART.to_owned()));
        if has_changed && report.copies.is_some() {
            lines.push(
                "Do that now: the copied binaries are deleted, so until then it may block every call.".to_owned(),
            );
        }
        return lines.join("\n");
    }
    lines.extend(report.copies.iter().map(|folder| {
        format!(
            "Hermes runs copies in {}, since these binaries lie where it could lose them. Run setup after each upgrade.",
            show_path(folder)
        )
    }));
    // An owner who only adds alerts or a first week to a working setup has read the rest already.
    let rewires = |profile: &ProfileReport| profile.changed.iter().any(|path| path.ends_with("config.yaml"));
    if (args.notify.is_none() && args.observe.is_none()) || report.dry_run || report.profiles.iter().any(rewires) {
        lines.extend(introduction(report, args, invocation));
    }
    let uncovered = (!report.uncovered.is_empty())
        .then(|| format!("Profiles left unguarded: {}. --all-profiles covers them.", report.uncovered.join(", ")));
    lines.extend(
        uncovered.iter().chain(&report.warnings).map(|warning| output::paint(CAUTION, &format!("Warning: {warning}"))),
    );
    lines.join("\n")
}

/// What each guard does, how asks arrive, and what to do next.
fn introduction(report: &Report, args: &SetupArgs, invocation: &Invocation) -> Vec<String> {
    let mut lines = vec![String::new()];
    for guard in &report.guards {
        let spec = guard.spec();
        let asks = if args.strict && *guard == GuardName::Standing {
            "for every command, at its default level"
        } else {
            spec.asks
        };
        lines.push(format!(
            "{}: {}.\n  It asks {asks}.\n  Try: {}",
            output::paint(STRONG, guard.as_str()),
            spec.guards,
            spec.next_step
        ));
    }
    lines.push(String::new());
    let queue =
        format!("waits as a request: see `{}`, and answer with `allow` or `deny`", invocation.spell("requests"));
    lines.push(match report.ask {
        AskMode::Block if args.no_bridge => format!("This Hermes cannot prompt for a hook, so every ask {queue}."),
        _ => format!("An ask uses Hermes' own prompt when you are there, and otherwise {queue}."),
    });
    if report.profiles.iter().all(|profile| profile.alerts_to.is_none()) {
        lines.push(format!("To hear of a stopped job within minutes: {}", invocation.spell("setup --notify")));
    }
    let scope =
        format!("{}{}", if args.all { " --all" } else { "" }, if args.all_profiles { " --all-profiles" } else { "" });
    lines.extend(match report.dry_run {
        true => vec!["This was a dry run, and nothing was changed.".to_owned()],
        false => vec![
            RESTART.to_owned(),
            format!(
                "Before you uninstall the binaries, run `{}`.",
                invocation.spell(&format!("setup{scope} --remove"))
            ),
        ],
    });
    lines
}
