use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::cli::Invocation;
use guards::cli::output::{say, show_path};
use guards::host::hermes::history::History;

use crate::formats::{Format, Results};
use crate::grading::Grade;
use crate::past::Examination;
use crate::skill::MAIN_FILE;
use crate::standards::{Standards, Waiver};
use crate::writes;

#[derive(clap::Args)]
pub struct GradeArgs {
    /// A skill's folder, or a folder to search for skills
    #[arg(value_name = "SKILL_DIR", default_value = ".")]
    folders: Vec<PathBuf>,
    /// Grade against the sessions in this `hermes sessions export` file (repeatable)
    #[arg(long, value_name = "EXPORT.jsonl")]
    session: Vec<PathBuf>,
    /// Hold skills to the rules in this file (repeatable)
    #[arg(long, value_name = "MEMORY.md")]
    memory: Vec<PathBuf>,
    /// Let a signal, or one finding, not count: in every skill, or in the one named (repeatable)
    #[arg(long, value_name = "[SKILL:]ID")]
    waive: Vec<Waiver>,
    /// Exit 1 if a skill grades below this
    #[arg(long, value_name = "GRADE", default_value = "B", ignore_case = true)]
    fail_under: Grade,
    /// Print the grades in this format
    #[arg(long, default_value = "table")]
    format: Format,
}

pub fn run(args: &GradeArgs, invocation: &Invocation) -> Result<ExitCode> {
    let mut folders = BTreeSet::new();
    for path in &args.folders {
        folders.extend(skills_at(path)?);
    }
    if let Some(missing) = args.memory.iter().find(|file| !file.exists()) {
        return Err(problem(format!("there is no file {}", show_path(missing)), "Name a MEMORY.md or USER.md."));
    }
    let standards = Standards { waivers: args.waive.clone(), ..Standards::of_files(&args.memory)? };
    let mut examination = Examination::new(folders.into_iter().collect(), &standards);
    for export in &args.session {
        if let Some(only) = examination.read(History::of_export(export, Time(i64::MIN))?)? {
            examination.apply(&only);
        }
    }
    let results = Results { skills: examination.finish(), bar: args.fail_under };
    say(&results.render(if invocation.json { Format::Json } else { args.format })?);
    Ok(if results.skills.iter().all(|skill| results.passes(skill)) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn skills_at(path: &Path) -> Result<Vec<PathBuf>> {
    let folder = if path.ends_with(MAIN_FILE) { path.parent().unwrap_or(path) } else { path };
    let found = writes::skills_below(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    if found.is_empty() {
        let fault = if path.exists() { "holds no SKILL.md" } else { "does not exist" };
        return Err(problem(format!("{} {fault}", show_path(path)), "Name a skill's folder, or a folder of skills."));
    }
    Ok(found)
}
