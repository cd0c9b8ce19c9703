use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::{self, Time};
use guards::cli::Invocation;
use guards::cli::output::{complain, say};
use guards::host::hermes::Config;
use guards::host::hermes::history::History;

use crate::formats::{Format, Results};
use crate::grading::Grade;
use crate::past::{Examination, Graded};
use crate::records::Records;
use crate::records::ledger::{self, Kind};
use crate::records::versions::{self, Origin, Version};
use crate::standards::Standards;
use crate::{vault, writes};

#[derive(clap::Args)]
pub struct ScanArgs {
    /// Read only the sessions since then, such as 30d or 2026-01-31
    #[arg(long, value_name = "WHEN", value_parser = clock::parse_since)]
    since: Option<Time>,
    /// Print the grades in this format
    #[arg(long, default_value = "table")]
    format: Format,
}

pub fn run(args: &ScanArgs, invocation: &Invocation) -> Result<ExitCode> {
    let profile = &invocation.profile;
    if let Err(error) = Standards::test_sources(profile) {
        complain(&format!("witness: some of the owner's rules are left out: {error:#}"));
    }
    let standards = Standards::of_profile(profile, Config::load(profile).ok().as_ref());
    let folders = writes::roots(profile).iter().flat_map(|root| writes::skills_below(root)).collect();
    let mut examination = Examination::new(folders, &standards);
    if profile.history_path().exists() {
        examination.read(History::of_profile(profile, args.since.unwrap_or_default())?)?;
    } else {
        complain("witness: Hermes has no history in this profile, so skills are graded on their text alone.");
    }
    let results = Results { skills: examination.finish(), bar: Grade::B };
    remember(&results.skills, invocation)?;
    say(&results.render(if invocation.json { Format::Json } else { args.format })?);
    Ok(ExitCode::SUCCESS)
}

/// Keeps the grades that history gave to skills whose writing no hook saw, for `report`, `show` and the cautions.
fn remember(skills: &[Graded], invocation: &Invocation) -> Result<()> {
    let graded = skills.iter().filter_map(|skill| Some((skill, skill.result.as_ref().ok()?)));
    let mut graded = graded.filter(|(_, assessment)| assessment.session.is_some()).peekable();
    if graded.peek().is_none() {
        return Ok(());
    }
    Records::open(&invocation.profile)?.write(|transaction| {
        for (skill, assessment) in graded {
            if versions::of_skill(transaction, &skill.name)?
                .iter()
                .all(|it| it.origin == Origin::Found && !it.is_trusted)
            {
                let found = Version::found(skill.folder.clone(), assessment.clone(), invocation.now);
                Version { origin: Origin::History, digest: vault::digest(&skill.folder), ..found }.save(transaction)?;
                let detail = format!("{} from history, {}", assessment.grade, assessment.reason());
                ledger::append(transaction, invocation.now, Kind::Graded, &skill.name, &detail)?;
            }
        }
        Ok(())
    })
}
