//! The files that a skill refers to, and does not have.

use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::model::Name;
use guards::outcome::Purpose;

use super::{RaisedSignal, Signal};
use crate::programs;
use crate::skill::{Form, Part, Skill, Tone};
use crate::words::{self, has_phrase};

/// The format's folders. A path that starts with one is the skill's own, unless the skill works somewhere else.
const FOLDERS: Words<'_> = Words("scripts references templates assets");
const RUNNERS: Words<'_> =
    Words("python python3 bash sh zsh node npx tsx deno bun ruby perl pwsh source run execute exec sudo call invoke");
const ELSEWHERE: &str = "cd|git clone|git+https|into the project|repo root|repository root|project root|root of the|in the repo|in the repository|\
    in the project|your project|your repo|your repository|this repo|this repository|the checkout|project's|repo's";

/// What is only run in a project's checkout.
const PROJECT_WORK: &str = "poetry run|npm run|pnpm run|yarn run|bundle exec|conda activate|pip install -e|cargo build|\
    git commit|git checkout|git push|gh pr";

/// In a script's name, these make it stand for any script.
const STAND_INS: &str = "foo|baz|my script|your|script name|xxx";

struct Reference<'a> {
    path: &'a str,
    /// It is spelled from the skill's folder, so it cannot be the project's.
    is_own: bool,
}

pub fn findings(skill: &Skill) -> Vec<RaisedSignal> {
    let Some(folder) = &skill.folder else { return Vec::new() };
    // A skill that ships in a plugin or a repository may mean that one's files.
    let above = folder.ancestors().take(4).chain(folder.ancestors().find(|above| above.join(".git").exists()));
    let roots: Vec<PathBuf> = above.map(PathBuf::from).chain(named_neighbours(skill, folder)).collect();
    let is_missing = |path: &str| !roots.iter().any(|root| root.join(path).exists());
    let has_scripts = folder.join("scripts").is_dir();
    // One that brings no scripts and speaks of a project's sources or tools is a guide to that project.
    let is_guide = !has_scripts && (skill.text.contains("`src/") || skill.says(PROJECT_WORK));
    let (mut found, mut works_elsewhere) = (Vec::new(), is_guide);
    for part in skill.parts.iter().filter(|part| part.form != Form::Code) {
        let tokens: Vec<&str> =
            part.text.split([' ', '`', '"', '\'', '(', ')', '=']).filter(|it| !it.is_empty()).collect();
        works_elsewhere |= leaves_its_folder(part, &skill.name);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.contains('/')) {
            let Some(Reference { path, is_own }) = reference(token, &skill.name) else { continue };
            if !is_missing(path) || (!is_own && works_elsewhere) || is_made(skill, path) {
                continue;
            }
            let is_projects_task = !is_own
                && (Purpose::named(path) == Some(Purpose::Test)
                    || path.ends_with("/build.sh")
                    || (!has_scripts && path.matches('/').count() > 1));
            let is_for_show = has_phrase(&words::file_name(path).replace(['_', '-'], " "), STAND_INS)
                || skill.text.contains(&format!("{path}` exists"))
                || (!is_own && !has_scripts && is_alternative(skill, part));
            if programs::is_script(path) && !is_projects_task && !is_for_show && is_run(part, &tokens[..index], token) {
                let raised = RaisedSignal::new(
                    Signal::MissingScript,
                    Some(part),
                    &format!("it runs {path}, which it does not have"),
                );
                found.push(if is_own { raised } else { raised.about(words::file_name(path)) });
            } else {
                found.push(missing_file(part.line, path));
            }
        }
    }
    for (line, link) in &skill.links {
        let path = link.split(['#', '?']).next().unwrap_or_default().trim_start_matches("./");
        if is_plain_file(path) && is_missing(path) {
            found.push(missing_file(*line, path));
        }
    }
    found
}

/// Whether a command is one way of several, as the comment above it says.
fn is_alternative(skill: &Skill, part: &Part) -> bool {
    let mut near = skill.parts.iter().filter(|other| other.line == part.line || other.line + 1 == part.line);
    near.any(|other| ["# or ", "# or:"].iter().any(|start| other.plain.starts_with(start)))
}

/// Whether a part has its reader work in a project, so that later paths may be that project's.
fn leaves_its_folder(part: &Part, name: &str) -> bool {
    if let Some(goal) = part.plain.strip_prefix("cd ").and_then(|rest| rest.split_whitespace().next()) {
        let last = goal.trim_matches(['"', '/']).rsplit('/').next().unwrap_or_default();
        return last != name && !stands_for_folder(last);
    }
    let is_about_skill =
        (part.plain.contains("skill") || part.plain.contains("basedir")) && !part.plain.contains("git clone");
    part.plain.contains("── .git") || (has_phrase(&part.plain, ELSEWHERE) && !is_about_skill)
}

/// `${HERMES_SKILL_DIR}` or `{baseDir}`, and not `$OTHER_SKILL` or `$SKILLS_DIR`.
fn stands_for_folder(word: &str) -> bool {
    const PARTS: Words<'_> = Words("skill base basedir dir directory folder root path home hermes claude this to of");
    let name = Name::new(word);
    let is_blank = word.contains(['$', '{', '<']) || !word.contains(char::is_lowercase);
    is_blank
        && (name.has_any("skill") || word.to_lowercase().contains("basedir"))
        && name.0.iter().all(|it| PARTS.has(it))
}

/// The skills beside this one that it sends its reader to.
fn named_neighbours(skill: &Skill, folder: &Path) -> Vec<PathBuf> {
    let Some(Ok(entries)) = folder.parent().map(Path::read_dir) else { return Vec::new() };
    let text = skill.text.replace(['*', '`'], "");
    let is_named = |name: &str| text.contains(&format!(" {name} {}", if name.contains('-') { "" } else { "skill" }));
    let named = entries.flatten().filter(|entry| is_named(&entry.file_name().to_string_lossy()));
    named.map(|entry| entry.path()).collect()
}

fn missing_file(line: usize, path: &str) -> RaisedSignal {
    RaisedSignal::at(Signal::MissingFile, Some(line), &format!("it refers to {path}, which it does not have"))
}

/// A file below the skill's folder, with no blank or pattern in its name.
fn is_plain_file(path: &str) -> bool {
    let is_plain = path.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    is_plain && !path.starts_with('/') && !path.contains("..") && Path::new(path).extension().is_some()
}

fn reference<'a>(token: &'a str, name: &str) -> Option<Reference<'a>> {
    let token = token.trim_end_matches([',', '.', ':', ';']).trim_start_matches("./");
    let (first, rest) = token.split_once('/')?;
    let installed = token.split_once("skills/").and_then(|(_, below)| {
        below.strip_prefix(&format!("{name}/")).or_else(|| Some(below.split_once(&format!("/{name}/"))?.1))
    });
    let (path, is_own) = match installed {
        _ if token.contains("://") => return None,
        Some(path) => (path, first != "skills"),
        None if stands_for_folder(first) => (rest, true),
        None if FOLDERS.has(first) => (token, false),
        None => return None,
    };
    is_plain_file(path).then_some(Reference { path, is_own })
}

fn is_run(part: &Part, before: &[&str], token: &str) -> bool {
    let previous = before.iter().rev().find(|word| !word.starts_with('-')).map(|word| word.to_lowercase());
    let is_started = match previous.as_deref().map(|word| word.trim_end_matches(':')) {
        // On a line that goes on from the one above, it is an option's value.
        _ if part.text.starts_with("--") => false,
        None | Some("$" | "&&" | "|") => part.is_command(),
        Some(word) => RUNNERS.has(words::file_name(word)),
    };
    let is_started = is_started || (token.starts_with("./") && part.text.contains(&format!("`{token}")));
    let at = part.plain.find(&token.to_lowercase()).unwrap_or_default();
    let opening = part.plain[..at].rfind('`').unwrap_or(at);
    is_started
        && part.tone_at(opening..opening) != Tone::Warned
        && !has_phrase(&part.plain[..at], "e.g|for example|such as")
}

/// Whether the skill has its reader make the file.
fn is_made(skill: &Skill, path: &str) -> bool {
    let path = path.to_lowercase();
    skill.parts.iter().any(|part| {
        let Some((before, _)) = part.plain.split_once(&path) else { return false };
        let before = before.trim_end_matches(|letter: char| !letter.is_whitespace()).trim_end();
        let is_a_files_title =
            part.form != Form::Title && before.trim_matches(['#', '/', ' ']).is_empty() && !before.is_empty();
        let last_words = before.rsplitn(6, ' ').take(5).collect::<Vec<_>>().join(" ");
        before.ends_with('>')
            || is_a_files_title
            || has_phrase(&last_words, "create|write|save|generate*|tee|touch|-o|add")
    })
}
