//! A skill laid beside a trail: which of the things that happened does the skill speak of?

use crate::skill::{Form, Lesson, Skill, Tone};
use crate::trail::{Act, Deed, Role, Said, Stance, Trail};
use crate::words::{self, Word, WordSet};

pub struct SkillInSession<'a> {
    pub skill: &'a Skill,
    pub trail: &'a Trail,
    pub lessons: Vec<Lesson<'a>>,
    /// In the order they happened.
    pub deeds: Vec<Deed<'a>>,
    /// Whatever in the skill could be an argument.
    pub tokens: WordSet,
    /// The words of the skill's subject.
    pub subject: WordSet,
    /// For each entry of the trail, whether it belongs to some other task than the skill's.
    elsewhere: Vec<bool>,
}

impl<'a> SkillInSession<'a> {
    pub fn new(skill: &'a Skill, trail: &'a Trail) -> Self {
        let tokens =
            skill.parts.iter().filter(|part| part.form != Form::Title).flat_map(|part| words::tokens(&part.text));
        let tokens = tokens.flat_map(|token| [token, words::file_name(token)]).map(Word::of).collect();
        let texts = skill.parts.iter().map(|part| part.plain.as_str()).chain([skill.name.as_str()]);
        let subject: WordSet = texts.flat_map(words::subject).collect();
        let elsewhere = other_tasks(trail, &subject);
        Self { skill, trail, lessons: skill.lessons(), deeds: trail.deeds(), tokens, subject, elsewhere }
    }

    pub fn is_elsewhere(&self, at: usize) -> bool {
        self.elsewhere[at]
    }

    /// The skill's command of this name that is most like the act, among those it does not warn against.
    pub fn lesson_for(&self, act: &Act) -> Option<&Lesson<'a>> {
        let named = self.lessons.iter().filter(|lesson| lesson.act.name == act.name && lesson.tone != Tone::Warned);
        named.min_by_key(|lesson| lesson.act.distance(act))
    }

    /// Whether a deed is part of the work that the skill describes.
    pub fn concerns(&self, deed: &Deed<'_>) -> bool {
        !self.is_elsewhere(deed.at) || self.lesson_for(deed.act).is_some()
    }

    /// Whether a deed ran code that reports success whatever happens, as last written.
    pub fn is_hollow(&self, deed: &Deed<'_>) -> bool {
        let (name, is_run) = (Word::of(&deed.act.name), deed.act.role == Role::Work);
        let edits_it = |other: &&Deed<'_>| other.act.role == Role::Edit && other.act.operands.contains(&name);
        let last_edit = || self.deeds.iter().filter(|other| other.at < deed.at).rfind(edits_it);
        is_run && (deed.summary.has_hollow_code || last_edit().is_some_and(|edit| edit.summary.has_hollow_code))
    }

    /// Whether a script of this name was there to be run, written or read.
    pub fn has_seen_script(&self, name: &str) -> bool {
        let word = Word::of(name);
        let is_it = |deed: &Deed<'_>| deed.act.name == name || deed.act.operands.contains(&word);
        self.deeds.iter().any(|deed| is_it(deed) && !deed.act.is_suspect)
            || self.trail.summaries().any(|(_, summary)| summary.failure.is_none() && summary.shown.contains(&word))
            || self.trail.messages().any(|(_, said)| said.shown.contains(&word))
    }

    /// The deeds of the calls after the one at this place.
    pub fn since(&self, at: usize) -> &[Deed<'a>] {
        &self.deeds[self.deeds.partition_point(|deed| deed.at <= at)..]
    }
}

/// A request is for another task if it shares next to no words with the skill, while some other request does.
fn other_tasks(trail: &Trail, subject: &WordSet) -> Vec<bool> {
    let shared = |said: &Said| said.subject.intersection(subject).count();
    let best = trail.messages().map(|(_, said)| shared(said)).max().unwrap_or_default();
    let mut elsewhere = vec![false; trail.entries.len()];
    let mut is_first = true;
    for (at, said) in trail.messages() {
        // "Try again" and "that's wrong" carry on the task before them.
        if std::mem::take(&mut is_first)
            || (said.subject.len() >= 2 && said.stance == Stance::Neutral)
            || shared(said) >= 2
        {
            elsewhere[at..].fill(best >= 2 && 3 * shared(said) < best);
        }
    }
    elsewhere
}
