//! `import` of a file of instructions, such as `AGENTS.md`. Its rules are proposals, since prose can be misread.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use guards::cli::output::show_path;
use guards::host::hermes::tools::names;
use guards::host::hermes::{Profile, user_home};
use guards::reading::paths;
use guards::rules::{self, Voice};

use super::transfer::ImportArgs;
use super::{decide, standing};
use crate::history::Event;
use crate::rule::{Rule, State, Terms};
use crate::{book, draft, proposals};

/// Of the orders that make no exact rule, so many are listed.
const INEXACT_SHOWN: usize = 10;

pub fn is_named_so(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    [".md", ".markdown", ".mdc", ".txt", ".cursorrules"].iter().any(|ending| name.ends_with(ending))
}

/// The folder that a file speaks of. One in `.claude` or `.cursor/rules` speaks of the folder above that.
fn folder_of(file: &Path) -> Result<PathBuf> {
    let file = paths::tidy(&std::path::absolute(file)?);
    let folder = file.parent().unwrap_or(&file);
    let is_aside = |folder: &&Path| folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let aside = folder.ancestors().take(2).find(is_aside).filter(|_| !folder.join(".git").exists());
    Ok(aside.and_then(Path::parent).unwrap_or(folder).to_owned())
}

pub fn import(document: &str, args: &ImportArgs, invocation: &Invocation) -> Result<ExitCode> {
    let home = user_home();
    let is_soul = args.file.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("soul"));
    let chosen =
        args.project.as_deref().map(|folder| draft::existing_project(folder, &std::env::current_dir()?)).transpose()?;
    let mut folder = chosen.clone().map_or_else(|| folder_of(&args.file), Ok)?;
    if chosen.is_none() && invocation.profile.all().iter().any(|profile| profile.home() == folder) {
        folder.clone_from(&home);
    }
    let is_for_all = args.everywhere || (chosen.is_none() && (is_soul || home.starts_with(&folder)));
    let project = Some(folder.as_path()).filter(|_| !is_for_all);

    let voice = if is_soul { Voice::Agent } else { Voice::Owner };
    let found = rules::find_in_document(document, voice, &folder, &home, &names::IN_ENGLISH);
    let (exact, inexact): (Vec<(usize, Terms)>, Vec<_>) = (found.into_iter())
        .map(|(line, stated)| (line, proposals::terms(stated).within(project)))
        .partition(|(_, terms)| terms.constraint.is_some());
    let propose = |profile: &Profile| -> Result<Vec<(usize, Rule)>> {
        decide(profile, invocation, |change| {
            let mut rules: Vec<(usize, Rule)> = Vec::new();
            for (line, terms) in &exact {
                let known = book::known(change.store, terms)?;
                let rule = known.map_or_else(|| change.insert(terms, State::Waiting, Event::Proposed), Ok)?;
                if rules.iter().all(|(_, other)| other.id != rule.id) {
                    rules.push((*line, rule));
                }
            }
            Ok(rules)
        })
    };
    let rules = propose(&invocation.profile)?;
    let mut lines = account(&rules, &inexact, &args.file, invocation);
    if rules.is_empty()
        && let Some(other) =
            document.lines().find_map(|line| line.trim().strip_prefix('@').filter(|name| name.ends_with(".md")))
    {
        lines.push(format!("It takes in {}. Import that file too.", text::excerpt(other, 100)));
    }
    lines.extend(super::in_other_profiles(args.all_profiles, invocation, |profile| propose(profile).map(drop))?);
    let rules: Vec<&Rule> = rules.iter().map(|(_, rule)| rule).collect();
    invocation.show(&rules, || lines.join("\n"))
}

fn account(rules: &[(usize, Rule)], inexact: &[(usize, Terms)], file: &Path, invocation: &Invocation) -> Vec<String> {
    let quote = |line: &usize, terms: &Terms| format!("  line {line}: “{}”", text::excerpt(&terms.words, 140));
    let mut lines = Vec::new();
    for (line, rule) in rules {
        lines.extend([standing(rule), quote(line, &rule.terms)]);
    }
    if rules.is_empty() {
        lines.push(format!("{} has no order that makes an exact rule.", show_path(file)));
    }
    if !inexact.is_empty() {
        lines
            .push(format!("\nLeft to the model, as they name nothing exact: {}.", text::count(inexact.len(), "order")));
    }
    let near = inexact.iter().filter_map(|(line, terms)| Some((quote(line, terms), terms.nearest.as_ref()?)));
    for (quoted, nearest) in near.take(INEXACT_SHOWN) {
        lines
            .extend([quoted, format!("    nearest: {}", text::one_line(&invocation.spell(&format!("add {nearest}"))))]);
    }
    let waiting = rules.iter().filter(|(_, rule)| rule.state == State::Waiting);
    let ids: Vec<String> = waiting.map(|(_, rule)| rule.id.to_string()).collect();
    if !ids.is_empty() {
        let (confirm, review) = (invocation.spell(&format!("confirm {}", ids.join(" "))), invocation.spell("review"));
        lines.push(format!(
            "\nA waiting rule is not enforced. Turn them on with `{confirm}`, or one by one with `{review}`."
        ));
    }
    lines
}
