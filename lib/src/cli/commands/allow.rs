//! `allow`: a yes to waiting calls, or an allowance that is written ahead.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::selection;
use crate::base::problem::{problem, usage};
use crate::base::text::{one_line, shorten};
use crate::cli::{Caller, Invocation, resume, slash};
use crate::hook::{granted, queue};
use crate::host::hermes::{own_hosts, user_home};
use crate::journal::Journal;
use crate::journal::notices::{self, NoticeKind};
use crate::journal::requests::{self, Reach, Request, grants};
use crate::model::{ActKind, Allowance, GuardName, Program, chat};
use crate::reading::World;
use crate::rules::allowances;

#[derive(Args)]
pub struct AllowArgs {
    /// The requests, such as Q7, or `all` that you were shown and are not grave; not needed when only one waits. With --always, a KIND and a PLACE can stand here
    #[arg(value_name = "ID")]
    words: Vec<String>,
    /// Allow that kind of act at that place for the rest of that session
    #[arg(long, conflicts_with_all = ["job", "always"])]
    session: bool,
    /// Allow that kind of act at that place for that cron job, or else that profile, until withdrawn
    #[arg(long, conflicts_with = "always")]
    job: bool,
    /// Allow that kind of act at that place in the whole profile, until withdrawn
    #[arg(long)]
    always: bool,
    /// Name the exact target of something grave that is to be allowed for always
    #[arg(long, requires = "always")]
    target: Vec<String>,
}

impl AllowArgs {
    fn reach(&self) -> Reach {
        if self.session {
            Reach::Session
        } else if self.job {
            Reach::Job
        } else if self.always {
            Reach::Always
        } else {
            Reach::Once
        }
    }
}

pub(super) fn run(args: &AllowArgs, invocation: &Invocation) -> Result<ExitCode> {
    if let Some(kind) = args.words.first().and_then(|word| ActKind::parse(word)).filter(|kind| !kind.is_for_rules()) {
        return write_ahead(kind, args, invocation);
    }
    let kinds: Vec<&str> =
        ActKind::ALL.iter().filter(|kind| !kind.is_grave() && !kind.is_for_rules()).map(|kind| kind.as_str()).collect();
    let hint = format!("A request's id looks like Q7. `allow --always KIND PLACE` takes: {}.", kinds.join(", "));
    let (profile, reach, now) = (&invocation.profile, args.reach(), invocation.now);
    let journal = Journal::open(&profile.journal_path())?;
    let selection = selection::of(&args.words, true, &hint, &journal, invocation)?;
    if reach == Reach::Job && invocation.program() == Program::FrontDoor {
        selection.ids.iter().try_for_each(|id| require_job_if_grave(&requests::get(&journal, *id)?))?;
    }
    let allowed = requests::allow_each(&journal, &selection.ids, reach, &args.target, now)?;
    let wakes = match (invocation.can_wake, &invocation.caller) {
        (true, Caller::Chat { .. }) => resume::Reach::Gateway,
        (true, _) => resume::Reach::Local,
        (false, _) => resume::Reach::Nothing,
    };
    let resumed = resume::all(&allowed, profile, wakes, now);
    let mut lines: Vec<String> = allowed.iter().map(|request| render(request, reach, invocation)).collect();
    lines.extend(selection.left.into_iter().chain(resumed.sentences));
    let code = match allowed.as_slice() {
        [only] => invocation.show(only, || lines.join("\n")),
        several => invocation.show(several, || lines.join("\n")),
    };
    if invocation.can_wake {
        let calls = queue::take_allowed_calls(&journal, profile)?;
        slash::hand_to_bridge(&json!({ "wakes": resumed.wakes, "calls": calls }))?;
    }
    code
}

/// Outside a job `--job` reaches the whole profile, and would get round the exact target that `--always` demands.
///
/// The five guards' own commands were released without this check.
fn require_job_if_grave(request: &Request) -> Result<()> {
    if request.job.is_some() || !request.is_grave {
        return Ok(());
    }
    let id = request.id;
    Err(problem(
        format!("request {id} is grave and comes from no cron job, so --job would allow it in the whole profile"),
        format!("Nothing was allowed. `allow {id}` is for one run, and `allow {id} --session` for that session."),
    ))
}

fn render(request: &Request, reach: Reach, invocation: &Invocation) -> String {
    let job = request.job.as_ref().map(|job| queue::job_name(&queue::profile_of(request, &invocation.profile), job));
    let extent = match (reach, job) {
        (Reach::Once, _) => "for one run".to_owned(),
        (Reach::Session, _) => "for the rest of that session".to_owned(),
        (Reach::Job, Some(job)) => format!("for {job} until you withdraw it"),
        (Reach::Job | Reach::Always, _) => format!("for profile {} until you withdraw it", one_line(&request.profile)),
    };
    let mut told = format!("Allowed {extent}: {} {}", request.id, chat::code(&shorten(&request.what, 100)));
    if reach != Reach::Once {
        told += &format!("\nThis covers: {}", granted::coverage_of_yes(request, reach));
    }
    told
}

fn write_ahead(kind: ActKind, args: &AllowArgs, invocation: &Invocation) -> Result<ExitCode> {
    let example = "Write it like `allow --always send-mail sam@example.com`. A place may have * in it.";
    let ([_, place], true, true) = (args.words.as_slice(), args.always, args.target.is_empty()) else {
        return Err(usage("an allowance takes --always, a kind and one place", example));
    };
    if kind.is_grave() {
        return Err(problem(
            format!("{kind} is grave, so it cannot be allowed ahead"),
            "Answer its request when one waits. Where it has an exact target, `allow ID --always` shows how to name it.",
        ));
    }
    let place = &allowances::written_place(kind, place, &own_hosts::all(&World::live(user_home())));
    if !Allowance::is_place(&place.replace('*', "x")) || place.contains("**") {
        return Err(usage(format!("'{}' is not a place", one_line(place)), example));
    }
    if let Some(hint) = allowances::misfit(kind, place) {
        return Err(usage(format!("'{place}' is no place for {kind}"), hint));
    }
    let (profile, now) = (&invocation.profile, invocation.now);
    let journal = Journal::open(&profile.journal_path())?;
    let grant = grants::write_ahead(&journal, profile.name(), Allowance::written(kind, place), now)?;
    let notice = format!("{} allowed for always by {}", granted::coverage(&grant), invocation.caller.label());
    notices::add(&journal, profile.name(), GuardName::Continuum, NoticeKind::Event, &notice, now)?;
    invocation.show(&grant, || {
        format!(
            "Allowed for {}: {}. What is grave, and your own rules, still ask. `{}` takes it back.",
            granted::holder(&grant, profile),
            chat::code(&granted::coverage(&grant)),
            invocation.spell(&format!("withdraw {}", grant.id))
        )
    })
}
