//! What the words of a command, or the arguments of a tool, say of an act.

use serde_json::Value;

use super::Destination;
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::catalogue::is_verb;
use crate::reading::{Call, Language, Step};
use crate::rules::instructions::verbs;

/// The keys under which a tool is told which thing to act on.
const THING_KEYS: &str = "id ids name number entity title key uid path vmid";
/// These only say where the thing is kept.
const PLACE_KEYS: &str = "calendar cloud workspace team account user zone list project board node";
/// What an option, or an argument with this value, adds to a command that only edits.
const EDITS: [(&str, &str); 6] = [
    ("closed done completed resolved", "close"),
    ("label labels", "label"),
    ("assignee assignees", "assign"),
    ("accepted", "accept"),
    ("declined", "decline"),
    ("reopened", "reopen"),
];

pub fn words_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    texts.into_iter().flat_map(|text| Name::new(text).0).collect()
}

/// A step's own words, and what follows its verb.
pub fn split(call: &Call, step: &Step) -> (Vec<String>, Vec<String>) {
    if step.language == Language::Tool {
        let mut named: Vec<_> = call.tool.args.iter().filter(|(key, _)| Name::new(key).has_any(THING_KEYS)).collect();
        if named.iter().any(|(key, _)| !Name::new(key).has_any(PLACE_KEYS)) {
            named.retain(|(key, _)| !Name::new(key).has_any(PLACE_KEYS));
        }
        // Beside an id, a name is the new one.
        named.sort_by_key(|(key, _)| Name::new(key).has_any("name title"));
        let values = named.into_iter().flat_map(|(_, value)| match value {
            Value::Array(items) => items.iter().collect(),
            one => vec![one],
        });
        let things = values.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let operation = ["action", "service", "method"].map(|key| call.tool.text(key).unwrap_or_default());
        return (words_of([step.program.as_str()].into_iter().chain(operation)), things.collect());
    }
    let operands: Vec<&str> = step.line().operands().filter(|it| !it.contains(' ') && *it != "primary").collect();
    let has_verb = |operand: &&str| Name::new(operand).0.iter().any(|word| is_verb(word) || verbs::is_verb(word));
    // A group may look like a verb too: `message reply`.
    let goes_on = |at: usize| {
        operands.get(at + 1).is_some_and(|next| {
            (is_verb(next) || verbs::is_verb(next))
                && Words("message mail post comment rollout run draft label").has(operands[at])
        })
    };
    // A path or a setting is no subcommand, whatever words it has in it.
    let is_plain = |operand: &&&str| !operand.contains(['/', '=', '.']);
    let is_subcommand = |operand: &&str| has_verb(operand) && is_plain(&operand);
    let length = operands.iter().take(4).position(is_subcommand).map(|at| at + 1 + usize::from(goes_on(at)));
    let acts_by_name = has_verb(&step.program.as_str()) || (step.deed.is_none() && step.program != "php");
    let length = length.unwrap_or(if acts_by_name { 0 } else { operands.iter().take(2).take_while(is_plain).count() });
    let known = |operand: &&str| if operand.contains('…') { String::new() } else { (*operand).to_owned() };
    let program = [step.program.trim_end_matches("-get")].into_iter();
    (words_of(program.chain(operands[..length].iter().copied())), operands[length..].iter().map(known).collect())
}

/// A whole stack of containers, or a checkout, is known by its folder.
pub fn folder_of(call: &Call, step: &Step) -> Option<String> {
    let last_part = |path: &str| path.trim_end_matches('/').rsplit('/').next().map(str::to_owned);
    if let Some(given) = step.line().value("-p --project-name --project-directory -C") {
        return last_part(given);
    }
    if let Some((folder, _)) = step.line().value("-f --file").and_then(|file| file.rsplit_once('/')) {
        return last_part(folder);
    }
    let earlier = call.reading.steps.iter().take_while(|other| !std::ptr::eq(*other, step));
    let entered = earlier.filter(|other| other.program == "cd" && other.machine == step.machine).last()?;
    last_part(entered.line().operand(0))
}

/// The words of a step's arguments, with their names.
pub fn fields_of(call: &Call, step: &Step) -> Vec<String> {
    match step.language {
        Language::Shell => Name::new(&step.command_line()).0,
        _ => words_of(call.tool.strings().into_iter().flat_map(|(key, text)| [key, text])),
    }
}

/// What the options of a command that only edits say that it does.
pub fn edits_of(call: &Call, step: &Step) -> Vec<String> {
    let mut settings: Vec<&str> = step.line().options().map(|(name, _)| name).collect();
    settings.extend(step.line().options().filter_map(|(_, value)| Some(value?.as_str())));
    settings.extend(step.line().operands().skip(2));
    if step.language == Language::Tool {
        settings = call.tool.strings().into_iter().flat_map(|(key, text)| [key, text]).collect();
    }
    let words = words_of(settings.into_iter().filter(|text| !text.contains(' ')));
    EDITS.iter().filter(|(telling, _)| Words(telling).has_any(&words)).map(|(_, verb)| (*verb).to_owned()).collect()
}

/// Where a mail goes that is piped in from `himalaya template reply` or `forward`, at most through a `sed` that fills
/// its empty line or sets its one recipient.
pub fn of_template(call: &Call, step: &Step) -> Option<Destination> {
    let (command, steps) = (call.tool.text("command")?, &call.reading.steps);
    let piping_into = |later: &Step| {
        let before = command.get(..later.span.start)?.trim_end();
        let is_piped =
            |other: &&Step| other.span.end == before.len() && before.ends_with('|') && !before.ends_with("||");
        steps.iter().find(is_piped)
    };
    let (mut source, mut to) = (piping_into(step)?, None);
    while source.program == "sed" && source.line().options().next().is_none() && source.line().operands().count() == 1 {
        let script = source.line().operand(0).strip_suffix('/').filter(|script| !script.contains([';', '…']))?;
        match script.strip_prefix("s/^To:.*/To: ") {
            Some(address) if to.is_none() => to = Some(address),
            _ if script.starts_with("s/^$/\\n") => {}
            _ => return None,
        }
        source = piping_into(source)?;
    }
    let line = source.line();
    for (option, value) in line.options().filter(|(option, _)| !Words("-a --account -f --folder").has(option)) {
        let header = value.filter(|_| Words("-H --header").has(option) && to.is_none())?;
        to = Some(header.as_str().strip_prefix("To:")?.trim());
    }
    match (source.program.as_str(), line.operand(0), line.operand(1), to) {
        ("himalaya", "template", "reply", None) => Some(Destination::Sender(line.operand(2).to_owned())),
        ("himalaya", "template", "forward", Some(to)) if !to.contains([' ', ',', '\\']) => {
            Some(Destination::Person(to.to_owned()))
        }
        _ => None,
    }
}

/// `12`, also of `#12` and of an issue's address.
pub fn number_in(item: &str) -> &str {
    let is_address = item.contains("/issues/") || item.contains("/pull/");
    if is_address { item.rsplit('/').next().unwrap_or(item) } else { item.trim_start_matches('#') }
}
