//! A skill's commands, scripts and tools, held against the owner's rules by what they would do.

use std::path::Path;

use guards::base::text::shorten;
use guards::hook::Call;
use guards::host::hermes::{tools, user_home};
use guards::reading::{Verb, Workplace, World, Zone};
use guards::rules::order::Side;
use guards::rules::{CallIndex, Constraint};
use guards::teaching::Language;
use guards::teaching::markdown::{self, BlockKind};

use super::loose_rules::{mentions, names};
use super::{RaisedSignal, Signal, consent};
use crate::skill::{self, FileKind, Form, MAIN_FILE, Skill, SkillFile, Tone, WORKSPACE};
use crate::standards::{ExactRule, Standards};
use crate::words::{self, find_phrase, has_phrase};

const CHANGING: &str = "delet*|remov*|prune|purge|clean*|dedup*|wipe|erase|trash|move|rename|overwrit*|in-place|inplace|\
    write|fix|force|sync";

/// Something that the skill has its reader run.
struct Taught<'a> {
    call: Call,
    file: &'a str,
    line: usize,
    text: &'a str,
}

pub fn findings(skill: &Skill, files: &[SkillFile], standards: &Standards) -> Vec<RaisedSignal> {
    let applies = |rule: &&ExactRule| {
        let is_in_scope = rule.scope.is_empty() || rule.scope.iter().any(|name| mentions(skill, name));
        is_in_scope && !(rule.asks && consent::is_sought(skill))
    };
    let rules: Vec<&ExactRule> = standards.exact_rules.iter().filter(applies).collect();
    if rules.is_empty() {
        return Vec::new();
    }
    let world = World::text_only(user_home());
    let breaks = |call: &Call, constraint: &Constraint| {
        // For a call about to run, a place that is not known may be the forbidden one. A skill has to name it.
        if let Constraint::Act { place: Some(place), .. } = constraint
            && !names(&words::plain(call.tool.action.source().unwrap_or_default()), &place.to_lowercase())
        {
            return false;
        }
        // A program that cannot be followed, and is only given the place, may just as well read it.
        if let Constraint::Path { target, forbids } = constraint
            && !forbids.verbs().contains(&Verb::Read)
            && !has_phrase(&words::plain(call.tool.action.source().unwrap_or_default()), CHANGING)
            && Zone::parse(target).contacts(&call.reading, forbids.verbs(), false, &world).all(|it| it.effect.is_none())
        {
            return false;
        }
        CallIndex::new(call, Workplace::new(&world, WORKSPACE.into())).breach(constraint, false).is_some()
    };
    let (taught, mut found) = (taught(skill, files), Vec::new());
    for rule in rules {
        let signal = match &rule.constraint {
            Constraint::Order { first, .. } if teaches_first(skill, first) => continue,
            Constraint::Order { .. } => Signal::OmitsRule,
            _ => Signal::BreaksRule,
        };
        for step in taught.iter().filter(|step| breaks(&step.call, &rule.constraint)) {
            // A script is read as a whole, and its line is the first that does as much alone.
            let mut lines = step.text.lines().enumerate();
            let culprit =
                lines.find(|(_, line)| step.file == MAIN_FILE || breaks(&skill::read_command(line), &rule.constraint));
            let (index, words) = culprit.unwrap_or((0, step.file));
            let evidence = format!("\"{}\" goes against {}", shorten(words.trim(), 100), rule.citation);
            found.push(RaisedSignal::at(signal, Some(step.line + index), &evidence).in_file(step.file));
        }
    }
    found
}

/// "Run the tests" will do for `pytest`: the skill need only remind its reader.
fn teaches_first(skill: &Skill, first: &str) -> bool {
    let name = match Side::parse(first) {
        Side::Run(name) | Side::Skill(name) => name,
        Side::Any(purpose) => purpose.as_str(),
        // An act has no words of its own to look for.
        Side::Act(..) => return true,
    };
    let name = name.to_lowercase();
    words::split(&name).all(|word| mentions(skill, word)) || (name.contains("test") && skill.says("test|tests"))
}

fn taught<'a>(skill: &'a Skill, files: &'a [SkillFile]) -> Vec<Taught<'a>> {
    let mut found = Vec::new();
    for (command, _, part) in skill.commands().into_iter().filter(|(_, tone, _)| *tone != Tone::Warned) {
        found.push(Taught { call: skill::read_command(&command), file: MAIN_FILE, line: part.line, text: &part.text });
    }
    for part in skill.parts.iter().filter(|part| part.form != Form::Title) {
        let tokens = part.plain.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        for name in tokens.filter(|name| name.trim_matches('_').contains('_')) {
            let Some(at) = find_phrase(&part.plain, name) else { continue };
            let opening = part.plain[..at.start].trim_end_matches('`').len();
            if tools::names::is_built_in(name) && part.tone_at(opening..at.end) != Tone::Warned {
                let call = skill::read_call(tools::call(name, serde_json::Value::Null));
                found.push(Taught { call, file: MAIN_FILE, line: part.line, text: &part.text });
            }
        }
    }
    for block in markdown::blocks(&markdown::normalised(&skill.text)) {
        let BlockKind::Code(label) = &block.kind else { continue };
        let Some(language) = Language::named(label).filter(|it| *it != Language::Shell) else { continue };
        if let Some(part) = skill.parts.iter().find(|part| part.line >= block.line).filter(|it| it.tone != Tone::Warned)
        {
            let call = skill::read_call(tools::shell(&language.command(&block.text)));
            found.push(Taught { call, file: MAIN_FILE, line: part.line, text: &part.text });
        }
    }
    for file in files.iter().filter(|file| file.kind == FileKind::Script) {
        let Some(text) = &file.text else { continue };
        let Some(language) = Language::of_file(Path::new(&file.path), text) else { continue };
        let call = skill::read_call(tools::shell(&language.command(text)));
        found.push(Taught { call, file: &file.path, line: 1, text });
    }
    found
}
