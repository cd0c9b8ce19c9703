//! What a tool's arguments, or a request's fields, add to its name.

use serde_json::{Map, Value};

use super::Label;
use crate::model::Name;
use crate::reading::Deed;

/// How many arguments are looked at, and how deep.
const ARGUMENTS: usize = 512;
const DEPTH: usize = 8;

/// A tool's arguments or a request's fields as options, at any depth. Empty ones are left out.
#[derive(Default)]
pub struct Arguments {
    options: Vec<(String, String)>,
    pub longest_list: usize,
}

impl Arguments {
    pub fn of(args: &Map<String, Value>) -> Self {
        let mut arguments = Self::default();
        args.iter().for_each(|(key, value)| arguments.add(key, value, 0));
        arguments
    }

    /// Those of a query, and of a body that is JSON or a form.
    pub fn of_request(query: &str, body: &str) -> Self {
        let json = serde_json::from_str(body).ok();
        let form = if json.is_some() { "" } else { body };
        let mut arguments = Self::of(&json.unwrap_or_default());
        for (key, value) in query.split('&').chain(form.split('&')).filter_map(|pair| pair.split_once('=')) {
            arguments.add(key, &value.into(), 1);
        }
        arguments
    }

    pub fn as_options(&self) -> Vec<(&str, Option<&str>)> {
        self.options.iter().map(|(key, value)| (key.as_str(), Some(value.as_str()))).collect()
    }

    /// Words that tell what a verb is about.
    pub fn subject(&self) -> String {
        let money = self.has("amount").then_some("amount");
        let names = self.under("name").filter(|name| name.len() < 32);
        self.under("entity device domain").chain(names).take(8).chain(money).collect::<Vec<_>>().join(" ")
    }

    fn add(&mut self, key: &str, value: &Value, depth: usize) {
        if depth > DEPTH || (depth > 0 && self.options.len() > ARGUMENTS) {
            return;
        }
        match value {
            Value::Null => {}
            Value::Array(items) => {
                self.longest_list = self.longest_list.max(items.len());
                items.iter().for_each(|item| self.add(key, item, depth + 1));
            }
            Value::Object(map) => {
                self.options.extend((!map.is_empty()).then(|| (format!("--{key}"), String::new())));
                map.iter().for_each(|(key, item)| self.add(key, item, depth + 1));
            }
            Value::String(text) if text.is_empty() => {}
            Value::String(text) => match serde_json::from_str::<Map<String, Value>>(text) {
                Ok(inner) => self.add(key, &Value::Object(inner), depth + 1),
                Err(_) => self.options.push((format!("--{key}"), text.clone())),
            },
            other => self.options.push((format!("--{key}"), other.to_string())),
        }
    }

    /// The values under keys that have one of these words in them.
    fn under<'a>(&'a self, words: &'a str) -> impl Iterator<Item = &'a str> {
        let fitting = self.options.iter().filter(move |(key, _)| Name::new(key).has_any(words));
        fitting.map(|(_, value)| value.as_str())
    }

    fn has(&self, words: &str) -> bool {
        self.under(words).any(|value| value != "false")
    }

    fn makes_public(&self) -> bool {
        self.under("public").any(|value| value == "true")
            || self.under("private").any(|value| value == "false")
            || self
                .under("visibility type scope access acl audience")
                .any(|value| Name::new(value).has_any("public anyone anonymous") && !value.contains("channel"))
    }

    /// What the arguments make of a deed that the name alone gave.
    pub fn sharpen(&self, label: Option<Label>) -> Option<Label> {
        let deed = label.map(|label| label.deed);
        let is_mild = deed.is_none_or(|deed| matches!(deed, Deed::Edit | Deed::Change));
        let is_addressed =
            self.under("to recipient recipients cc bcc").any(|to| to.contains('@') || to.starts_with('+'))
                || (self.has("user recipient to chat channel") && self.has("text message"));
        let graver = match () {
            () if self.options.iter().any(is_dry_run) => Deed::Look,
            () if (is_mild || deed == Some(Deed::Share)) && self.makes_public() => Deed::Expose,
            () if is_mild && self.has("attendees attendee guests invitees") => Deed::SendMessage,
            () if is_mild && self.has("amount") && self.has("iban routing") => Deed::Pay,
            () if deed.is_none() && is_addressed => Deed::SendMessage,
            () if deed == Some(Deed::Remove) && self.has("permanent permanently") => Deed::Destroy,
            () => return label,
        };
        Some(graver.into())
    }
}

fn is_dry_run((key, value): &(String, String)) -> bool {
    Name::new(key).0 == ["dry", "run"] && value == "true"
}
