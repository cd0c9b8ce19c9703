//! When the owner wants to hear from the guards.

use jiff::Timestamp;
use jiff::civil::{self, Date};
use jiff::tz::TimeZone;
use serde_json::Value;

use crate::base::clock::Time;
use crate::base::text;
use crate::host::hermes::{Profile, config};

const PLACE: &str = "plugins.entries.hermes-guards.settings.alerts";

pub struct Settings {
    zone: TimeZone,
    quiet_hours: Option<(civil::Time, civil::Time)>,
    digest_at: Option<civil::Time>,
    /// What is wrong with those that the owner wrote. Each of them has its default.
    pub slips: Vec<String>,
}

impl Settings {
    pub fn of(profile: &Profile) -> Self {
        // A file that cannot be read is an outage, and is told as one.
        let document = config::document(profile).unwrap_or_default();
        let zone = config::time_zone(&document).and_then(|name| TimeZone::get(&name).ok());
        let mut settings = Self {
            zone: zone.unwrap_or_else(TimeZone::system),
            quiet_hours: None,
            digest_at: Some(civil::time(8, 0, 0, 0)),
            slips: Vec::new(),
        };
        let typed = &config::shared_settings(&document)["alerts"];
        if !(typed.is_object() || typed.is_null()) {
            settings.slips.push(format!("`{PLACE}` must be a mapping."));
        }
        for (key, value) in typed.as_object().into_iter().flatten() {
            let (taken, wanted) = match key.as_str() {
                "quiet_hours" => {
                    (unless_off(value, span).map(|it| settings.quiet_hours = it), "like 22:00-07:00, or off")
                }
                "digest_at" => (unless_off(value, time_of_day).map(|it| settings.digest_at = it), "like 08:00, or off"),
                _ => (None, "left out, since there is no such setting"),
            };
            if taken.is_none() {
                settings.slips.push(format!("`{PLACE}.{}` must be {wanted}.", text::excerpt(key, 40)));
            }
        }
        settings
    }

    fn local(&self, now: Time) -> civil::DateTime {
        self.zone.to_datetime(Timestamp::from_millisecond(now.0).unwrap_or_default())
    }

    pub fn is_quiet(&self, now: Time) -> bool {
        let time = self.local(now).time();
        self.quiet_hours
            .is_some_and(|(from, to)| if from <= to { (from..to).contains(&time) } else { !(to..from).contains(&time) })
    }

    /// The day of the latest digest that is due by this time, if digests are wanted.
    pub fn digest_day(&self, time: Time) -> Option<Date> {
        let local = self.local(time);
        if local.time() >= self.digest_at? { Some(local.date()) } else { local.date().yesterday().ok() }
    }
}

fn unless_off<T>(value: &Value, read: fn(&Value) -> Option<T>) -> Option<Option<T>> {
    let is_off = value.is_null() || *value == false || value.as_str().is_some_and(|it| it.eq_ignore_ascii_case("off"));
    if is_off { Some(None) } else { read(value).map(Some) }
}

fn span(value: &Value) -> Option<(civil::Time, civil::Time)> {
    let text = value.as_str()?.replace(" to ", "-");
    let (from, to) = text.split_once(['-', '–'])?;
    Some((clock(from)?, clock(to)?))
}

/// When Hermes saves its settings, an unquoted `7:30` becomes the number of its minutes.
fn time_of_day(value: &Value) -> Option<civil::Time> {
    match value.as_u64() {
        Some(hour @ ..24) => clock(&hour.to_string()),
        Some(minutes @ 60..) => clock(&format!("{}:{:02}", minutes / 60, minutes % 60)),
        _ => clock(value.as_str()?),
    }
}

fn clock(text: &str) -> Option<civil::Time> {
    let text = text.replace(' ', "");
    ["%H:%M", "%H", "%I:%M%p", "%I%p"].iter().find_map(|format| civil::Time::strptime(format, &text).ok())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_time_is_read_however_it_is_written(hour in 1i8..24, minute in 0i8..60, noise in "[a-z:é -]{0,6}") {
            let time = civil::time(hour, minute, 0, 0);
            let (padded, twelve) = (format!("{hour:02}:{minute:02}"), time.strftime("%-I:%M %P").to_string());
            for written in [json!(padded), json!(twelve), json!(i32::from(hour) * 60 + i32::from(minute))] {
                prop_assert_eq!(time_of_day(&written), Some(time));
            }
            prop_assert_eq!(span(&json!(format!("{padded} - {twelve}"))), Some((time, time)));
            prop_assert_eq!(span(&json!(noise)), None);
        }
    }
}
