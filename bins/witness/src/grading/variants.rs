//! One form of a command failed and another worked: which of the two does the skill teach?
//!
//! `tests/witness/variants.rs` has a case for each function here.

use super::SkillInSession;
use crate::skill::{Lesson, Tone};
use crate::trail::Act;

pub struct Variants<'a> {
    pub case: &'a SkillInSession<'a>,
    pub failed: &'a Act,
    pub worked: &'a Act,
    /// The skill's command that is most like the one that failed.
    pub lesson: &'a Lesson<'a>,
}

impl Variants<'_> {
    /// How the skill goes wrong, if it does.
    pub fn misteaching(&self) -> Option<&'static str> {
        if !self.is_nearer_failure() {
            None
        } else if self.has_both_as_steps() {
            Some("it has both forms as steps")
        } else if self.names_cure() {
            None
        } else if self.keeps_fault() {
            Some("it keeps what the working form dropped")
        } else if self.lacks_option() {
            Some("it lacks an option of the working form")
        } else if self.lesson.act.words() == self.failed.words() {
            Some("it teaches the failed form word for word")
        } else {
            None
        }
    }

    /// A lesson that is as near to what worked, such as one with blanks, teaches no failure.
    fn is_nearer_failure(&self) -> bool {
        self.lesson.act.distance(self.failed) < self.lesson.act.distance(self.worked)
    }

    /// Both forms are right if the second is the fallback, and wrong if the reader is to run one and then the other.
    fn has_both_as_steps(&self) -> bool {
        let second = self.case.lesson_for(self.worked).filter(|other| !std::ptr::eq(*other, self.lesson));
        let are_steps = second.is_some_and(|it| it.tone == Tone::Taught) && self.lesson.tone == Tone::Taught;
        are_steps && self.keeps_fault() && !self.case.skill.says("if|fall*|otherwise|instead")
    }

    /// "Add `--legacy-peer-deps` if it fails": all that the working form added stands somewhere in the skill.
    fn names_cure(&self) -> bool {
        let cure = &self.worked.words() - &self.failed.words();
        !cure.is_empty() && cure.is_subset(&self.case.tokens)
    }

    /// `--fast` was unknown, the command worked without it, and the skill has `--fast`.
    fn keeps_fault(&self) -> bool {
        !(&self.failed.words() - &self.worked.words()).is_disjoint(&self.lesson.act.words())
    }

    /// The command worked only with `--user`, which the skill has nowhere.
    fn lacks_option(&self) -> bool {
        !(&self.worked.options - &self.failed.options).is_subset(&self.case.tokens)
    }
}
