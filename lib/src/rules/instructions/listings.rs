//! The ids behind the names that the owner used, as listings of contacts, chats and items give them.

use serde_json::{Map, Value};

use super::{Instructions, Subject, cover};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::{Call, Language, Step};

/// A longer result is no listing to pick a name from.
const SIZE_LIMIT: usize = 512 * 1024;
const NAME_KEYS: &str = "name title summary label subject from sender login username hostname alias nickname";
const ID_KEYS: &str = "id identifier uid email emails address phone number handle jid value vmid";
/// Under these stands what somebody else wrote.
const BODY_KEYS: &str = "body text content snippet description html preview message comment notes";
const COMMON: Words<'_> = Words("the and for with from that this our your you all new old about please them him her");

/// A name of the owner's, with what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub name: String,
    pub id: String,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Listing,
    /// The owner's configuration names it as one of their machines.
    Configuration,
    /// A mail that was read. The name is its whole `From:`, and the id that sender's address or the mail's own.
    Mail,
}

impl Alias {
    pub fn is_host(&self) -> bool {
        self.source == Source::Configuration
    }
}

/// One line or object of a listing.
#[derive(Default)]
struct Row {
    names: Vec<String>,
    ids: Vec<String>,
}

fn words_of(call: &Call, step: &Step) -> Name {
    match step.language {
        Language::Tool => Name::new(&format!("{} {}", step.program, call.tool.operation())),
        _ => Name::new(&step.command_line()),
    }
}

/// What a finished call resolves the instructions' names to. A name that fits several rows resolves to nothing.
pub fn aliases_in<'a>(instructions: impl FnOnce() -> &'a Instructions, call: &Call, result: &str) -> Vec<Alias> {
    let said: Vec<Name> = call.reading.steps.iter().map(|step| words_of(call, step)).collect();
    let has = |words| said.iter().any(|name| name.has_any(words));
    let is_contacts = has("contacts contact people khard abook");
    // Anyone can send a mail under any name, so a mailbox's list gives its mails' ids and nobody's address.
    let is_mailbox = has("mail gmail email emails himalaya outlook envelope inbox messages threads") && !is_contacts;
    let is_listing = is_contacts || has("list ls ps search find lookup chats channels users records");
    if is_mailbox && !is_listing && has("read get show view") {
        return sender_of(call, result);
    }
    if !is_listing || has("web browser") || result.len() > SIZE_LIMIT {
        return Vec::new();
    }
    let (names, mut rows) = (names_in(instructions()), Vec::new());
    if names.is_empty() {
        return Vec::new();
    }
    add_text(result, &mut rows, 0);
    let mut aliases = Vec::new();
    for name in names {
        let fits = |row: &&Row| name.split(' ').all(|part| row.names.iter().any(|own| own == part));
        if let [row] = rows.iter().filter(fits).collect::<Vec<_>>()[..] {
            let is_of_a_mail =
                |id: &&String| !id.contains(['@', '+']) && (id.len() < 9 || id.contains(char::is_alphabetic));
            let ids = row.ids.iter().filter(|id| !is_mailbox || is_of_a_mail(id));
            aliases.extend(ids.take(8).map(|id| Alias { name: name.clone(), id: id.clone(), source: Source::Listing }));
        }
    }
    aliases
}

/// The first `From` of a mail that is shown, which stands before any that its body may claim.
fn sender_of(call: &Call, result: &str) -> Vec<Alias> {
    let start = &result[..result.floor_char_boundary(4096)];
    let text = start.replace("\\n", "\n").replace('\\', "").to_lowercase();
    let at = ["from:", "\"from\""].iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
    let mut words = Vec::new();
    for word in pieces(text[at..].lines().next().unwrap_or_default()).skip(1).take(8) {
        words.push(word.clone());
        if word.contains('@') {
            let mails = call
                .reading
                .steps
                .iter()
                .rfind(|step| step.deed.is_some())
                .map(|step| Subject::of_step(call, step).things)
                .unwrap_or_default();
            let alias = |id| Alias { name: words.join(" "), id, source: Source::Mail };
            return mails.into_iter().take(1).chain([word]).map(alias).collect();
        }
    }
    Vec::new()
}

/// The words that may be names. Those with capitals that stand together are one.
fn names_in(instructions: &Instructions) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for instruction in &instructions.given {
        let mut follows_name = false;
        for word in instruction.objects.iter().chain(&instruction.antecedents) {
            let text = word.text.trim_start_matches(['#', '@']).trim_end_matches("'s");
            match names.last_mut().filter(|_| follows_name && word.is_name && text == word.text) {
                Some(last) => *last = format!("{last} {text}"),
                None if text.len() > 2 && !COMMON.has(text) && !cover::is_verb(text) => names.push(text.to_owned()),
                None => {}
            }
            follows_name = word.is_name && text == word.text && text.len() > 2;
        }
    }
    names
}

fn pieces(text: &str) -> impl Iterator<Item = String> + '_ {
    let words = text.split(|it: char| it.is_whitespace() || ",;|<>()\"'".contains(it));
    // A chat may be listed with its platform before it.
    let bare = words.filter_map(|word| word.trim_matches(['#', ':', '.']).rsplit(':').next());
    bare.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn add_text(text: &str, rows: &mut Vec<Row>, depth: usize) {
    if let Ok(value @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) {
        return add_value(&value, rows, depth);
    }
    for line in text.lines() {
        // A chat may be listed with what was last said in it.
        let lowered = line.to_lowercase();
        let line = ["message", "body:", "text:", "preview"]
            .iter()
            .fold(&*lowered, |line, mark| line.split(mark).next().unwrap_or(line));
        let is_id = |word: &String| word.contains(|it: char| it == '@' || it.is_ascii_digit());
        rows.push(Row { names: pieces(line).collect(), ids: pieces(line).filter(is_id).collect() });
    }
}

fn add_value(value: &Value, rows: &mut Vec<Row>, depth: usize) {
    match value {
        _ if depth > 8 => {}
        Value::Array(items) => items.iter().for_each(|item| add_value(item, rows, depth + 1)),
        Value::Object(map) => {
            let mut row = Row::default();
            add_fields(map, &mut row, depth);
            if !row.names.is_empty() && !row.ids.is_empty() && depth > 0 {
                return rows.push(row);
            }
            for (key, inner) in map {
                match inner {
                    // A tool's result wraps what the program printed.
                    Value::String(text) if depth == 0 && Words("output result").has(key) => add_text(text, rows, 1),
                    _ => add_value(inner, rows, depth + 1),
                }
            }
        }
        _ => {}
    }
}

/// A row's own fields, and those in its `names` or `emailAddresses`.
fn add_fields(map: &Map<String, Value>, row: &mut Row, depth: usize) {
    for (key, value) in map {
        let key = Name::new(key);
        let (is_name, is_id) = (key.has_any(NAME_KEYS), key.has_any(ID_KEYS));
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match value {
                _ if key.has_any(BODY_KEYS) && !is_id => {}
                Value::Object(inner) if depth < 8 && (is_name || is_id || key.has_any("names profile")) => {
                    add_fields(inner, row, depth + 1);
                }
                Value::String(text) if is_name => row.names.extend(pieces(text)),
                Value::String(text) if is_id => row.ids.push(text.to_lowercase()),
                Value::Number(number) if is_id => row.ids.push(number.to_string()),
                _ => {}
            }
        }
    }
}
