//! Grading skills against Hermes' record of the sessions that wrote them.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::cli::output::{complain, progress};
use guards::hook::{Hook, ToolCall, ToolResult};
use guards::host::hermes::Profile;
use guards::host::hermes::history::{EntryKind, History, PastSession};
use guards::host::hermes::tools::results;
use guards::host::hermes::turns::Author;
use guards::model::action::{Shell, SkillVerb};
use guards::model::{Action, GuardName};
use guards::outcome::Outcome;
use guards::reading::patched_files;

use crate::grading::{self, Assessment, Signal};
use crate::skill::{self, Skill};
use crate::standards::Standards;
use crate::trail::{self, CallSummary, Entry, Said, Stance, Trail};
use crate::writes;

/// A skill folder with its grade, or with the reason why it has none.
pub struct Graded {
    pub name: String,
    pub folder: PathBuf,
    pub result: Result<Assessment, String>,
}

/// One session's work on a skill.
struct Work {
    at: Time,
    /// The skill as that session answers for it.
    skill: Skill,
    assessment: Assessment,
}

pub struct Examination<'a> {
    standards: &'a Standards,
    skills: Vec<(PathBuf, Result<Skill, String>, Vec<Work>)>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Examination<'a> {
    pub fn new(folders: Vec<PathBuf>, standards: &'a Standards) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, folder) in folders.iter().enumerate() {
            by_name.entry(skill::name_of(folder)).or_default().push(index);
        }
        let load = |folder: PathBuf| {
            let skill = Skill::load(&folder).map_err(|error| format!("{error:#}"));
            (folder, skill, Vec::new())
        };
        Self { standards, skills: folders.into_iter().map(load).collect(), by_name }
    }

    /// Takes in each session that wrote one of the skills. Gives back the history's only session, if it wrote none.
    pub fn read(&mut self, mut history: History) -> Result<Option<PastSession>> {
        let bar = progress(history.progress().1, "Reading sessions");
        let (mut count, mut only) = (0, None);
        while let Some(session) = history.next() {
            let session = session.inspect_err(|_| bar.finish_and_clear())?;
            let wrote_any = self.take_in(&session);
            count += 1;
            only = (count == 1 && !wrote_any).then_some(session);
            bar.set_position(history.progress().0);
        }
        bar.finish_and_clear();
        let warning = history.warning().or((count == 0).then_some("there are no sessions to grade against"));
        warning.iter().for_each(|warning| complain(&format!("witness: {}", guards::base::text::one_line(warning))));
        Ok(only)
    }

    /// Grades against a session that the owner picked out, although it saved no skill.
    pub fn apply(&mut self, session: &PastSession) {
        let (trail, _) = trail_of(session);
        let is_alone = self.skills.len() == 1;
        for (_, skill, works) in &mut self.skills {
            let Ok(skill) = skill else { continue };
            let ran = |name: &str| trail.deeds().iter().any(|deed| deed.act.is_substantial() && deed.act.name == name);
            if is_alone || skill.lessons().iter().any(|lesson| ran(&lesson.act.name)) {
                let assessment = grading::of_session(skill, self.standards, &session.heading.id, &trail);
                works.push(Work { at: session.heading.started_at, skill: skill.clone(), assessment });
            }
        }
    }

    fn take_in(&mut self, session: &PastSession) -> bool {
        // For each skill: the place of the session's last write to it, and all that the session wrote.
        let mut written: HashMap<String, (usize, String)> = HashMap::new();
        for (place, entry) in session.entries.iter().enumerate() {
            let EntryKind::Call(call, result) = &entry.kind else { continue };
            for (name, text) in writes_of(call).into_iter().filter(|_| !was_refused(result.as_ref())) {
                let (last, all) = written.entry(name).or_default();
                *last = place;
                all.extend([&text, "\n"]);
            }
        }
        let wrote_any = !written.is_empty();
        written.retain(|name, _| self.by_name.contains_key(name));
        if written.is_empty() {
            return wrote_any;
        }
        let (trail, lengths) = trail_of(session);
        for (name, (place, text)) in written {
            for index in &self.by_name[&name] {
                let (_, Ok(skill), works) = &mut self.skills[*index] else { continue };
                let mut skill = skill.clone();
                skill.inherit(|line| !text.contains(line) && !text.lines().any(|it| it.len() > 8 && line.contains(it)));
                skill.check_scripts.retain(|script| text.contains(script));
                // An edit that has since been undone or written over is no longer the skill's concern.
                let (kept, lost): (Vec<_>, Vec<_>) = text
                    .lines()
                    .map(str::trim)
                    .filter(|line| !line.is_empty())
                    .partition(|line| skill.text.contains(line));
                let was_created = session.calls().any(|(_, call, _)| writes::creates(call, &name));
                if !was_created && kept.len() <= lost.len() && skill.check_scripts.is_empty() {
                    continue;
                }
                let assessment = assess(&skill, self.standards, &session.heading.id, &trail, lengths[place]);
                works.push(Work { at: session.entries[place].at, skill, assessment });
            }
        }
        true
    }

    pub fn finish(self) -> Vec<Graded> {
        let conclude = |(folder, skill, mut works): (PathBuf, Result<Skill, String>, Vec<Work>)| {
            works.sort_by_key(|work| work.at);
            let latest = works.into_iter().fold(None, |earlier: Option<Assessment>, work| match earlier {
                Some(earlier) => Some(work.assessment.after(&earlier, &work.skill, self.standards)),
                None => Some(work.assessment),
            });
            let result = skill.map(|skill| latest.unwrap_or_else(|| grading::of_text(&skill, self.standards)));
            Graded { name: skill::name_of(&folder), folder, result }
        };
        self.skills.into_iter().map(conclude).collect()
    }
}

/// As the hook would: at the write, then lower if the owner's next word rejects it, or higher by the session's end.
fn assess(skill: &Skill, standards: &Standards, session: &str, trail: &Trail, written_at: usize) -> Assessment {
    let of_text = grading::of_text(skill, standards);
    let until = |end: usize| {
        let entries = trail.entries[end.saturating_sub(trail::LENGTH_LIMIT)..end].to_vec();
        of_text.clone().with_session(skill, standards, session, &Trail { entries, is_partial: trail.is_partial })
    };
    let reply = trail.messages().find(|(at, _)| *at >= written_at).filter(|(_, said)| said.stance == Stance::Rejects);
    let is_rejected = |it: &Assessment| it.signals.iter().any(|finding| finding.signal == Signal::OwnerRejected);
    if let Some(rejected) = reply.map(|(at, _)| until(at + 1)).filter(is_rejected) {
        return rejected;
    }
    let (first, last) = (until(written_at), (written_at < trail.entries.len()).then(|| until(trail.entries.len())));
    last.filter(|last| last.grade < first.grade).unwrap_or(first)
}

/// A session's trail, and for each of its entries how long the trail was before it.
pub fn trail_of(session: &PastSession) -> (Trail, Vec<usize>) {
    let hook = Hook::replaying(session, GuardName::Witness, Profile::at("/"));
    let (mut trail, mut lengths) = (Trail::default(), Vec::new());
    for entry in &session.entries {
        lengths.push(trail.entries.len());
        match &entry.kind {
            EntryKind::Turn(turn) if !matches!(turn.author, Author::Review | Author::Hermes) => {
                trail.entries.push(Entry::Said(Said::of_turn(turn)));
            }
            EntryKind::Call(tool, Some(result)) => {
                let call = hook.read(tool);
                // A subagent's calls are in a session of their own.
                trail.is_partial |= matches!(tool.action, Action::Delegate { .. });
                trail.entries.extend(CallSummary::of(&call, result, &Outcome::of(&call, result)).map(Entry::Call));
            }
            _ => {}
        }
    }
    (trail, lengths)
}

fn was_refused(result: Option<&ToolResult>) -> bool {
    result.is_some_and(results::is_write_refused)
}

/// The skills that a call writes to, by name, each with the text that it writes.
fn writes_of(call: &ToolCall) -> Vec<(String, String)> {
    let (paths, text) = match &call.action {
        Action::EditSkills(edits) => {
            let edits = edits.iter().filter(|edit| edit.verb != SkillVerb::Delete);
            return edits
                .filter_map(|edit| Some((edit.name.clone()?, joined(edit.text.as_deref(), edit.file.as_deref()))))
                .collect();
        }
        Action::Write { path: Some(path), content } => (vec![path.as_str()], content.clone().unwrap_or_default()),
        Action::Patch(patch) => (patched_files(patch), joined(Some(&patch.new), patch.multi_file.as_deref())),
        Action::Shell(Shell { command: Some(command), .. }) if command.contains(skill::MAIN_FILE) => {
            let call = Hook::replaying(&PastSession::default(), GuardName::Witness, Profile::at("/")).read(call);
            let written = call.reading.effects().filter(|effect| effect.verb.writes());
            let files = written.filter_map(|effect| effect.place()?.path()).filter(|it| it.ends_with(skill::MAIN_FILE));
            return files.filter_map(|file| Some((skill::name_of(file.parent()?), command.clone()))).collect();
        }
        _ => return Vec::new(),
    };
    let names = paths.into_iter().filter_map(|path| path.strip_suffix(skill::MAIN_FILE)?.strip_suffix('/'));
    names.map(|folder| (crate::words::file_name(folder).to_owned(), text.clone())).collect()
}

fn joined(first: Option<&str>, second: Option<&str>) -> String {
    first.into_iter().chain(second).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}
