//! Dates and numbered names, each with a command that finds its value on the day of a run.

use std::ops::Range;
use std::path::Path;

use guards::base::clock::Time;
use guards::base::words::has_phrase;
use guards::model::Action;
use guards::reading::{Place, Verb};

use super::calendar::{Calendar, Moment, Unit};
use super::shell;
use super::step::{as_word, placeholder, shown, unique};
use crate::playbooks::PastCall;
use crate::scope::series::{Series, last_word, name_of};

/// A shorter number is replaced only beside the words that it has in its file's name.
const TELLING_LENGTH: usize = 6;

pub struct Parameter {
    pub name: String,
    pub meaning: String,
    pub command: String,
    /// What it was in the session.
    pub value: String,
    moment: Option<Moment>,
    /// What stands before and after it in a file's name.
    neighbours: Option<(String, String)>,
}

/// A file that a step spells out, as the session first met it.
pub struct NamedFile<'c> {
    pub path: &'c Path,
    was_there: bool,
    is_patched: bool,
    began: Time,
}

impl Parameter {
    fn of_moment(moment: Moment) -> Self {
        let (name, meaning) = moment.wording();
        Self {
            name,
            meaning,
            command: moment.command(),
            value: moment.text.clone(),
            moment: Some(moment),
            neighbours: None,
        }
    }

    /// Where its value stands in a text.
    pub fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let fits = |span: &Range<usize>| {
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let is_in_place = match (&self.neighbours, &self.moment) {
                (Some((word, ending)), _) if word.is_empty() => !ending.is_empty() && after.starts_with(ending),
                (Some((word, _)), _) => last_word(before).eq_ignore_ascii_case(word),
                (None, Some(moment)) => moment.stands_between(before, after),
                (None, None) => true,
            };
            is_in_place && !before.ends_with(is_digit) && !after.starts_with(is_digit)
        };
        text.match_indices(&self.value).map(|(at, _)| at..at + self.value.len()).filter(fits).collect()
    }

    pub fn replaced_in(&self, text: &str, new: &str) -> String {
        shell::edited(text, self.places_in(text).into_iter().map(|span| (span, new.to_owned())).collect())
    }

    pub fn placeholder(&self) -> String {
        placeholder(&self.name)
    }

    pub fn is_from_the_clock(&self) -> bool {
        self.moment.is_some()
    }

    pub fn is_weekly(&self) -> bool {
        self.moment.as_ref().is_some_and(|moment| moment.unit == Unit::Week)
    }
}

fn modified(path: &Path) -> Option<Time> {
    Some(path.metadata().ok()?.modified().ok()?.into())
}

/// The paths in a call, each with what is done to it if that is known.
fn touched(past: &PastCall) -> Vec<(&Path, Option<Verb>)> {
    let mut paths = Vec::new();
    for step in &past.call.reading.steps {
        let effects = step.effects.iter().filter_map(|effect| Some((effect.place()?, Some(effect.verb))));
        for (place, verb) in effects.chain(step.opaque.iter().flat_map(|it| &it.names).map(|place| (place, None))) {
            if let Place::Exact(path) | Place::Tree(path) = place {
                // Any word that an unknown program is given might be a path.
                paths.extend((verb.is_some() || path.exists()).then_some((path.as_path(), verb)));
            }
        }
    }
    paths
}

/// The files that these calls touch and that the texts spell out, in the order of their first use.
pub fn named_files<'c>(calls: impl Iterator<Item = &'c PastCall>, texts: &[String]) -> Vec<NamedFile<'c>> {
    let mut files: Vec<NamedFile<'c>> = Vec::new();
    for past in calls {
        for (path, verb) in touched(past) {
            let is_dated = |name: &str| Series::of(name).is_some_and(|series| series.value.len() >= TELLING_LENGTH);
            let folders =
                path.ancestors().skip(1).filter(|it| !past.directory().starts_with(it) && is_dated(name_of(it)));
            for path in folders.chain([path]) {
                if files.iter().any(|file| file.path == path) || !texts.iter().any(|text| text.contains(name_of(path)))
                {
                    continue;
                }
                let was_there = match verb {
                    Some(Verb::Create | Verb::Modify) => false,
                    _ => modified(path).is_none_or(|at| at <= past.began),
                };
                let is_patched = matches!(past.action(), Action::Patch(_));
                files.push(NamedFile { path, was_there, is_patched, began: past.began });
            }
        }
    }
    files
}

/// One file of a series, among the others in its folder.
struct Member<'m> {
    file: &'m NamedFile<'m>,
    series: Series<'m>,
    folder: &'m Path,
}

impl Member<'_> {
    /// Whether later ones sort after it. A week's number starts again each year.
    fn is_sortable(&self) -> bool {
        let digits = self.series.value.bytes().take_while(u8::is_ascii_digit).count();
        !self.series.counts_weeks() && (digits >= 4 || digits == self.series.value.len())
    }

    /// The others that were there at the time, and whether each is later.
    fn siblings(&self) -> Vec<(std::path::PathBuf, bool)> {
        let (own, mut siblings) = (self.series.value, Vec::new());
        for entry in std::fs::read_dir(self.folder).into_iter().flatten().flatten() {
            let (name, at) = (entry.file_name().to_string_lossy().into_owned(), modified(&entry.path()));
            if let Some(value) =
                self.series.value_in(&name).filter(|value| *value != own && at <= Some(self.file.began))
            {
                let is_later = if self.is_sortable() {
                    (value.len(), value) > (own.len(), own)
                } else {
                    at > modified(self.file.path)
                };
                siblings.push((entry.path(), is_later));
            }
        }
        siblings
    }

    /// A command that prints the dates or numbers in the folder, the latest first. No other text of a name gets through.
    fn listing(&self) -> String {
        let escaped = |text: &str| -> String {
            text.chars().flat_map(|it| [r"\.*[^$/".contains(it).then_some('\\'), Some(it)]).flatten().collect()
        };
        let script =
            format!(r"s/^{}\([0-9][0-9_.:TW-]*\){}$/\1/p", escaped(self.series.before), escaped(self.series.after));
        let (by_time, by_name) = if self.is_sortable() { ("", " | sort -rV") } else { (" -t", "") };
        format!("ls{by_time} {} | sed -n '{}'{by_name}", as_word(self.folder), script.replace('\'', r"'\''"))
    }

    /// A parameter that is picked from the folder's listing. `which` stands before the pattern in its meaning.
    fn counted(&self, prefix: &str, which: &str, pick: &str) -> Parameter {
        let Series { before, value, after } = self.series;
        let is_date = value.len() >= 8 || !value.bytes().all(|byte| byte.is_ascii_digit());
        let kind = if is_date { "date" } else { "number" };
        let label = Some(last_word(before)).filter(|word| !word.is_empty()).unwrap_or("file").to_ascii_lowercase();
        Parameter {
            name: format!("{prefix}{label}_{kind}"),
            meaning: format!("the {kind} {which} {before}*{after} in {}", shown(self.folder)),
            command: format!("{} | {pick}", self.listing()),
            value: value.to_owned(),
            moment: None,
            neighbours: None,
        }
    }

    /// How many other files of the series the steps read, or else make.
    fn companions(&self, all: &[NamedFile<'_>]) -> usize {
        let is_like = |other: &&NamedFile<'_>| {
            other.was_there == self.file.was_there && self.series.value_in(name_of(other.path)).is_some()
        };
        all.iter().filter(is_like).filter(|other| name_of(other.path) != name_of(self.file.path)).count()
    }

    /// A plain number counts something only after a word, as in `invoice-42.pdf`. `01_load.py` has a rank.
    fn is_counter(&self) -> bool {
        let Series { before, value, after } = self.series;
        let is_number = value.len() < TELLING_LENGTH && value.bytes().all(|byte| byte.is_ascii_digit());
        is_number
            && !last_word(before).is_empty()
            && after.contains('.')
            && (value.len() > 1 || !self.siblings().is_empty())
    }

    /// For a file that the session took in, where it also took in all that were later.
    fn latest(&self, all: &[NamedFile<'_>]) -> Option<Parameter> {
        let is_date = self.series.value.len() >= TELLING_LENGTH;
        let companions = self.companions(all);
        // Many numbered files are the parts of one thing, and those that are gone have no order.
        let is_one_of_a_set = (companions > 1 && !is_date) || (companions > 0 && !self.file.path.exists());
        let mut later = self.siblings();
        later.retain(|(_, is_later)| *is_later);
        let took_those = later.iter().all(|(path, _)| all.iter().any(|file| file.path == path));
        ((is_date || self.is_counter()) && took_those && !is_one_of_a_set).then(|| match later.len() {
            0 => self.counted("", "in the name of the latest", "head -n 1"),
            newer => {
                let which = format!("that comes {newer} before that of the latest");
                self.counted("earlier_", &which, &format!("sed -n {}p", newer + 1))
            }
        })
    }

    fn next(&self) -> Option<Parameter> {
        let width = self.series.value.len();
        let pick = format!("awk 'NR == 1 {{last = $1}} END {{printf \"%0{width}d\\n\", last + 1}}'");
        let is_highest = self.siblings().iter().all(|(_, is_later)| !is_later);
        (self.is_counter() && is_highest).then(|| self.counted("next_", "after that of the latest", &pick))
    }

    fn parameter(&self, all: &[NamedFile<'_>], calendar: &Calendar, request: &str) -> Option<Parameter> {
        let value = self.series.value;
        let moment = if self.series.counts_weeks() { calendar.week_numbered(value) } else { calendar.spelled(value) };
        if moment.as_ref().is_some_and(|moment| moment.unit == Unit::Year) {
            return None;
        }
        let is_near_day = moment.as_ref().is_some_and(|moment| moment.unit == Unit::Day && moment.offset.abs() <= 1);
        let is_said = is_near_day && has_phrase(request, "today|yesterday|tomorrow|tonight");
        let by_clock = moment.map(Parameter::of_moment);
        if self.file.was_there && !is_said {
            self.latest(all).or(by_clock)
        } else if self.file.is_patched || self.companions(all) > 0 {
            by_clock
        } else {
            by_clock.or_else(|| self.next()).or_else(|| calendar.today_like(value).map(Parameter::of_moment))
        }
    }
}

/// The parameters in some texts, in the order in which they are to be replaced.
pub fn find(files: &[NamedFile<'_>], mut texts: Vec<String>, calendar: &Calendar, request: &str) -> Vec<Parameter> {
    let mut found = Vec::new();
    for file in files {
        let name = name_of(file.path);
        let (Some(series), Some(folder)) = (Series::of(name), file.path.parent()) else { continue };
        let Some(mut parameter) = (Member { file, series, folder }).parameter(files, calendar, request) else {
            continue;
        };
        // A value that is used before its file is met cannot be found from that file.
        let first_use = texts.iter().find(|text| text.contains(series.value));
        if parameter.moment.is_none()
            && series.value.len() >= TELLING_LENGTH
            && first_use.is_some_and(|it| !it.contains(name))
        {
            parameter = calendar.spelled(series.value).map_or(parameter, Parameter::of_moment);
        }
        let is_short = series.value.len() < TELLING_LENGTH;
        parameter.neighbours = is_short.then(|| (last_word(series.before).to_owned(), series.after.to_owned()));
        found.push(parameter);
    }
    // A long value may hold a shorter one, as a time holds its date.
    found.sort_by_key(|parameter| std::cmp::Reverse(parameter.value.len()));
    let mut parameters: Vec<Parameter> = Vec::new();
    for mut parameter in found.into_iter().chain(calendar.moments.iter().cloned().map(Parameter::of_moment)) {
        if texts.iter().any(|text| !parameter.places_in(text).is_empty()) {
            parameter.name = unique(&parameter.name, |name| parameters.iter().any(|known| known.name == name));
            texts.iter_mut().for_each(|text| *text = parameter.replaced_in(text, "…"));
            parameters.push(parameter);
        }
    }
    parameters
}
