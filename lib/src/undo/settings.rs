//! The bounds of the store, as the owner set them.

use std::time::Duration;

use serde_json::Value;

use crate::base::clock::{self, DAY};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub is_enabled: bool,
    pub max_age: Duration,
    pub max_size: u64,
    /// Of the space that would be free without the store.
    pub max_percent_of_free: u64,
    /// For a copy. A link or a reflink costs the same at any size.
    pub max_file_size: u64,
    /// What is wrong with those that the owner wrote. Each of them has its default.
    pub slips: Vec<String>,
}

impl Settings {
    pub const PLACE: &str = "plugins.entries.hermes-guards.settings.undo in config.yaml";

    /// `as_bool` reads a truth value as the host does.
    pub fn parse(typed: &Value, as_bool: fn(&Value) -> Option<bool>) -> Self {
        const SIZE: &str = "a size such as 500MB";
        let mut settings = Self {
            is_enabled: true,
            max_age: 7 * DAY,
            max_size: 2_000_000_000,
            max_percent_of_free: 10,
            max_file_size: 100_000_000,
            slips: Vec::new(),
        };
        if !(typed.is_object() || typed.is_null()) {
            settings.slips.push("`undo` must be a mapping".to_owned());
        }
        for (key, value) in typed.as_object().into_iter().flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let (taken, wanted) = match key.as_str() {
                "enabled" => (set(&mut settings.is_enabled, as_bool(value)), "true or false"),
                "max_age" => (set(&mut settings.max_age, clock::parse_span(&text).ok()), "a length of time such as 7d"),
                "max_size" => (set(&mut settings.max_size, parse_size(&text)), SIZE),
                "max_file_size" => (set(&mut settings.max_file_size, parse_size(&text)), SIZE),
                "max_percent_of_free" => {
                    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (1..=90).contains(percent));
                    (set(&mut settings.max_percent_of_free, percent), "a whole number from 1 to 90")
                }
                _ => (false, "left out, since there is no such setting"),
            };
            if !taken {
                settings.slips.push(format!("`{key}` must be {wanted}"));
            }
        }
        settings
    }
}

fn set<T>(setting: &mut T, value: Option<T>) -> bool {
    value.map(|value| *setting = value).is_some()
}

/// Reads "2GB", "1.5 GiB", "500m" or a number of bytes.
fn parse_size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|letter: char| letter.is_alphabetic()).unwrap_or(text.len()));
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (prefix, base) = unit.strip_suffix('i').map_or((unit, 1000f64), |prefix| (prefix, 1024f64));
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
    let number: f64 = number.trim().parse().ok().filter(|number| *number >= 0.0)?;
    Some((number * base.powi(power as i32)) as u64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        let read = ["2GB", "1.5 KiB", "500m", "12", "-1", "big", "5 apples", ""].map(parse_size);
        assert_eq!(read, [Some(2_000_000_000), Some(1536), Some(500_000_000), Some(12), None, None, None, None]);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_size_is_a_number_and_then_a_unit(number in 0u64..1_000_000, noise in "[a-zé -]{0,4}") {
            prop_assert_eq!(parse_size(&format!("{number} kB")), Some(number * 1000));
            prop_assert_eq!(parse_size(&noise), None);
        }
    }
}
