//! Grades as text for people, and in the formats that CI services read.

mod junit;
mod markdown;
mod sarif;

use std::cmp::Reverse;

use anyhow::Result;
use guards::base::text::{count, one_line};
use guards::cli::Table;
use guards::cli::output::{BAD, CAUTION, GOOD, STRONG, paint};
use guards::named_enum;
use serde::Serialize;

use crate::grading::{Assessment, Grade, RaisedSignal, Signal};
use crate::past::Graded;
use crate::skill::MAIN_FILE;

const TEXT_ONLY: &str = "graded on text alone, so at best B";

named_enum! {
    pub enum Format {
        Table = "table",
        Json = "json",
        Junit = "junit",
        Sarif = "sarif",
        Markdown = "markdown",
    }
}

named_enum! {
    pub enum Basis {
        Session = "session",
        Text = "text",
    }
}

/// An assessment as JSON shows it.
#[derive(Serialize)]
pub struct ShownAssessment<'a> {
    grade: Grade,
    signals: Vec<ShownSignal<'a>>,
    basis: Basis,
    session: Option<&'a str>,
    verified_by: Option<&'a str>,
    notes: Vec<String>,
    /// The notes again, as findings.
    remarks: Vec<ShownSignal<'a>>,
}

#[derive(Serialize)]
struct ShownSignal<'a> {
    id: String,
    signal: Signal,
    /// `None` for a note. A remark that has a grade has been waived.
    grade: Option<Grade>,
    evidence: &'a str,
    /// Below the skill's folder.
    file: &'a str,
    line: Option<usize>,
    remedy: &'static str,
}

impl<'a> ShownSignal<'a> {
    fn of(raised: &'a RaisedSignal) -> Self {
        Self {
            id: raised.id(),
            signal: raised.signal,
            grade: (!raised.signal.is_note()).then(|| raised.grade()),
            evidence: &raised.evidence,
            file: raised.file(),
            line: raised.line,
            remedy: raised.signal.scoring().remedy,
        }
    }
}

impl<'a> ShownAssessment<'a> {
    pub fn of(assessment: &'a Assessment) -> Self {
        let is_text = assessment.session.is_none();
        let notes = assessment.remarks.iter().map(remark).chain(assessment.notes.iter().cloned());
        Self {
            grade: assessment.grade,
            signals: assessment.signals.iter().map(ShownSignal::of).collect(),
            basis: if is_text { Basis::Text } else { Basis::Session },
            session: assessment.session.as_deref(),
            verified_by: assessment.verified_by.as_deref(),
            notes: notes.chain(is_text.then(|| TEXT_ONLY.to_owned())).collect(),
            remarks: assessment.remarks.iter().map(ShownSignal::of).collect(),
        }
    }
}

fn remark(raised: &RaisedSignal) -> String {
    let kind = if raised.signal.is_note() { "note" } else { "waived" };
    format!("{kind}: {}: {}", raised.signal, raised.evidence)
}

pub fn headline(name: &str, assessment: &Assessment, state: &str) -> String {
    let style = match assessment.grade {
        Grade::A | Grade::B => GOOD,
        Grade::C => CAUTION,
        Grade::D => BAD,
    };
    format!("{}  {}  {state}", paint(style, assessment.grade.as_str()), paint(STRONG, name))
}

/// The indented lines under a headline.
pub fn evidence(assessment: &Assessment) -> Vec<String> {
    let signal = |raised: &RaisedSignal| {
        let tags: Vec<String> = [raised.place(), raised.id()].into_iter().filter(|tag| !tag.is_empty()).collect();
        let (evidence, remedy) = (one_line(&raised.evidence), raised.signal.scoring().remedy);
        format!("   ! {}: {evidence} ({})\n     {remedy}", raised.signal, tags.join(", "))
    };
    let clean = assessment.signals.is_empty().then(|| assessment.reason());
    let remarks = assessment.remarks.iter().map(|raised| format!("{} ({})", remark(raised), raised.place()));
    let notes = clean.into_iter().chain(remarks).chain(assessment.notes.iter().cloned());
    assessment.signals.iter().map(signal).chain(notes.map(|note| format!("   {}", one_line(&note)))).collect()
}

/// What `grade` and `scan` found.
pub struct Results {
    pub skills: Vec<Graded>,
    /// The worst grade that passes.
    pub bar: Grade,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    file: String,
    passed: bool,
    #[serde(flatten)]
    verdict: Option<ShownAssessment<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
}

impl Graded {
    fn file(&self) -> String {
        self.path_of(MAIN_FILE)
    }

    /// The path of one of its files, relative to the current folder if it is below that.
    fn path_of(&self, file: &str) -> String {
        let file = self.folder.join(file);
        let here = std::env::current_dir().unwrap_or_default();
        file.strip_prefix(here).or_else(|_| file.strip_prefix(".")).unwrap_or(&file).to_string_lossy().into_owned()
    }

    fn grade(&self) -> &'static str {
        self.result.as_ref().map_or("?", |assessment| assessment.grade.as_str())
    }

    /// Each thing to be said of it, as `file:line: what`.
    fn remarks(&self) -> Vec<String> {
        let assessment = match &self.result {
            Ok(assessment) => assessment,
            Err(error) => return vec![format!("{}:1: unreadable: {error}", self.file())],
        };
        let place = |raised: &RaisedSignal| format!("{}:{}", self.path_of(raised.file()), raised.line.unwrap_or(1));
        let signal = |it: &RaisedSignal| format!("{}: {}: {} [{}]", place(it), it.signal, it.evidence, it.id());
        let remarks = assessment.remarks.iter().map(|raised| format!("{}: {}", place(raised), remark(raised)));
        assessment.signals.iter().map(signal).chain(remarks).collect()
    }

    fn basis(&self) -> String {
        match self.result.as_ref().map(|assessment| &assessment.session) {
            Ok(Some(session)) => format!("session {session}"),
            Ok(None) => "text alone".to_owned(),
            Err(_) => "unreadable".to_owned(),
        }
    }
}

impl Results {
    pub fn passes(&self, skill: &Graded) -> bool {
        skill.result.as_ref().is_ok_and(|assessment| assessment.grade <= self.bar)
    }

    pub fn render(&self, format: Format) -> Result<String> {
        Ok(match format {
            Format::Table => self.table(),
            Format::Json => {
                serde_json::to_string_pretty(&self.skills.iter().map(|it| self.row(it)).collect::<Vec<_>>())?
            }
            Format::Junit => junit::render(self)?,
            Format::Sarif => serde_json::to_string_pretty(&sarif::render(self))?,
            Format::Markdown => markdown::render(self),
        })
    }

    fn row<'a>(&self, skill: &'a Graded) -> Row<'a> {
        let (verdict, error) = (skill.result.as_ref().ok().map(ShownAssessment::of), skill.result.as_ref().err());
        Row { name: &skill.name, file: skill.file(), passed: self.passes(skill), verdict, error }
    }

    fn worst_first(&self) -> Vec<&Graded> {
        let mut skills: Vec<&Graded> = self.skills.iter().collect();
        skills.sort_by_key(|skill| Reverse(skill.result.as_ref().map_or(Grade::D, |assessment| assessment.grade)));
        skills
    }

    fn summary(&self) -> String {
        let those = |test: &dyn Fn(&Graded) -> bool| self.skills.iter().filter(|skill| test(skill)).count();
        let tally =
            Grade::ALL.iter().map(|grade| format!("{} {grade}", those(&|skill| skill.grade() == grade.as_str())));
        let mut summary = format!("{}: {}.", count(self.skills.len(), "skill"), tally.collect::<Vec<_>>().join(", "));
        for (number, what) in [
            (those(&|skill| skill.result.is_ok() && !self.passes(skill)), format!("below {}", self.bar)),
            (those(&|skill| skill.result.is_err()), "could not be read".to_owned()),
            (those(&|skill| skill.result.as_ref().is_ok_and(|it| it.session.is_none())), TEXT_ONLY.to_owned()),
        ] {
            summary.extend((number > 0).then(|| format!(" {number} {what}.")));
        }
        summary
    }

    fn table(&self) -> String {
        let skills = self.worst_first();
        let rows = skills.iter().map(|skill| [skill.grade().to_owned(), skill.name.clone(), skill.basis()]);
        let table =
            if skills.is_empty() { String::new() } else { Table::of(["grade", "skill", "graded against"], rows) };
        let remarks: Vec<String> =
            skills.iter().flat_map(|skill| skill.remarks()).map(|it| one_line(&it).into_owned()).collect();
        let sections = [table, remarks.join("\n"), self.summary()];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}
