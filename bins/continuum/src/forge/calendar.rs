//! The ways to write a day near the session's, each with the command that prints the same for a later run.

use guards::base::clock::Time;
use guards::base::text;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

const DAY_FORMATS: &str = "%Y-%m-%d|%Y%m%d|%Y_%m_%d|%Y/%m/%d|%Y.%m.%d|%d.%m.%Y|%d-%m-%Y|%m-%d-%Y|%d/%m/%Y|%m/%d/%Y|\
    %B %-d, %Y|%b %-d, %Y|%-d %B %Y|%-d %b %Y";
const MONTH_FORMATS: &str = "%Y-%m|%Y_%m|%Y/%m|%Y%m|%B %Y";
/// A date further away is taken for a fixed one, such as the version of an API.
const DAYS_BACK: i64 = 45;
const DAYS_AHEAD: i64 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Day,
    Week,
    Month,
    Year,
}

/// A day, week, month or year, counted from the session's, in one format.
#[derive(Clone, Debug)]
pub struct Moment {
    pub text: String,
    pub unit: Unit,
    pub offset: i64,
    format: String,
}

pub struct Calendar {
    today: Date,
    /// The longer forms first, and of those the nearest.
    pub moments: Vec<Moment>,
}

impl Calendar {
    pub fn at(time: Time) -> Self {
        let today = TimeZone::system().to_datetime(Timestamp::from_millisecond(time.0).unwrap_or_default()).date();
        let mut days: Vec<i64> = (-DAYS_BACK..=DAYS_AHEAD).collect();
        days.sort_by_key(|offset| offset.abs());
        let mut calendar = Self { today, moments: Vec::new() };
        let near = [0, -1, 1];
        for (unit, offsets, formats) in [
            (Unit::Day, &days[..], DAY_FORMATS),
            (Unit::Week, &near, "%G-W%V"),
            (Unit::Month, &near, MONTH_FORMATS),
            (Unit::Year, &[0], "%Y"),
        ] {
            for offset in offsets {
                let moments: Vec<Moment> =
                    formats.split('|').filter_map(|it| calendar.moment(unit, *offset, it)).collect();
                calendar.moments.extend(moments);
            }
        }
        calendar
    }

    fn moment(&self, unit: Unit, offset: i64, format: &str) -> Option<Moment> {
        let span = match unit {
            Unit::Day => Span::new().days(offset),
            Unit::Week => Span::new().days(7 * offset),
            Unit::Month => Span::new().months(offset),
            Unit::Year => Span::new().years(offset),
        };
        let date = self.today.checked_add(span).ok()?;
        // The first of a month is more often meant as that than as so many days ago.
        let is_months_start = unit == Unit::Day && date.day() == 1 && !matches!(offset, -7 | -1..=1);
        let text = date.strftime(format).to_string();
        (!is_months_start || !format.starts_with("%Y-")).then(|| Moment {
            text,
            unit,
            offset,
            format: format.to_owned(),
        })
    }

    pub fn year(&self) -> String {
        self.today.year().to_string()
    }

    pub fn week_numbered(&self, number: &str) -> Option<Moment> {
        let weeks =
            [0, -1, 1].into_iter().flat_map(|offset| ["%V", "%-V"].map(|it| self.moment(Unit::Week, offset, it)));
        weeks.flatten().find(|week| week.text == number)
    }

    /// Today, in the format of some other date. A model that names a new file often gets the date wrong.
    pub fn today_like(&self, date: &str) -> Option<Moment> {
        let shape = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "0");
        let today = self.moments.iter().find(|it| it.format.starts_with("%Y") && shape(&it.text) == shape(date))?;
        let is_date =
            today.unit == Unit::Day && Date::strptime(&today.format, date).is_ok_and(|date| date.year() > 2000);
        is_date.then(|| Moment { text: date.to_owned(), ..today.clone() })
    }

    /// The moment that a whole name stands for. Today's date may have the time of day after it.
    pub fn spelled(&self, value: &str) -> Option<Moment> {
        if let Some(moment) = self.moments.iter().find(|moment| moment.text == value) {
            return Some(moment.clone());
        }
        let today =
            self.moments.iter().find(|it| it.unit == Unit::Day && it.offset == 0 && value.starts_with(&it.text))?;
        let (mut format, mut rest) = (today.format.clone(), &value[today.text.len()..]);
        for field in ["%H", "%M", "%S"] {
            let digits = rest.trim_start_matches(['-', '_', ':', '.', 'T']);
            let Some(after) = digits.get(2..) else { break };
            format.extend([&rest[..rest.len() - digits.len()], field]);
            rest = after;
        }
        (rest.is_empty() && format.contains("%M")).then(|| Moment { text: value.to_owned(), format, ..today.clone() })
    }
}

impl Moment {
    /// Whether its text, between these two, is this moment and not a part of another.
    pub fn stands_between(&self, before: &str, after: &str) -> bool {
        let next_number =
            after.strip_prefix(['-', '/', '_', '.']).filter(|it| it.starts_with(|first: char| first.is_ascii_digit()));
        match self.unit {
            Unit::Day | Unit::Week => true,
            Unit::Month => next_number.is_none_or(|day| day.starts_with("01")),
            Unit::Year => before.ends_with(['/', '-', '_']) && next_number.is_none() && !before.ends_with(" -"),
        }
    }

    /// The parameter's name, and what it stands for.
    pub fn wording(&self) -> (String, String) {
        let days = text::count(self.offset.unsigned_abs() as usize, "day");
        let (name, meaning) = match (self.unit, self.offset) {
            (Unit::Day, 0) if self.format.contains("%M") => ("now", "the date and time"),
            (Unit::Day, 0) => ("date", "today's date"),
            (Unit::Day, -1) => ("yesterday", "yesterday's date"),
            (Unit::Day, 1) => ("tomorrow", "tomorrow's date"),
            (Unit::Day, ..0) => return ("earlier_date".to_owned(), format!("the date {days} ago")),
            (Unit::Day, _) => return ("later_date".to_owned(), format!("the date in {days}")),
            (Unit::Week, 0) => ("week", "this week's number"),
            (Unit::Week, ..0) => ("last_week", "last week's number"),
            (Unit::Week, _) => ("next_week", "next week's number"),
            (Unit::Month, 0) => ("month", "this month"),
            (Unit::Month, ..0) => ("last_month", "last month"),
            (Unit::Month, _) => ("next_month", "next month"),
            (Unit::Year, _) => ("year", "this year"),
        };
        (name.to_owned(), meaning.to_owned())
    }

    pub fn command(&self) -> String {
        let days = if self.unit == Unit::Week { 7 * self.offset } else { self.offset };
        // Months are counted from their middle, since the 31st has no day a month before it.
        let shift = match (self.unit, cfg!(target_os = "linux")) {
            _ if self.offset == 0 => String::new(),
            (Unit::Month, true) => format!(" -d \"$(date +%Y-%m-15) {:+} month\"", self.offset),
            (Unit::Month, false) => format!(" -v15d -v{:+}m", self.offset),
            (_, true) => format!(" -d '{days:+} days'"),
            (_, false) => format!(" -v{days:+}d"),
        };
        let quote = if self.format.contains(' ') { "'" } else { "" };
        format!("date{shift} {quote}+{}{quote}", self.format)
    }
}
