//! The ids behind the names that the owner used, as listings of contacts, chats and items give them.

mod people;
mod records;

use self::records::{Record, records};
use super::{Instructions, Subject, cover};
use crate::base::words::Words;
use crate::model::{Action, Name};
use crate::reading::catalogue::is_verb;
use crate::reading::{Call, Deed, Language, Step};

/// A longer result is no listing to pick a name from.
const SIZE_LIMIT: usize = 512 * 1024;
const NAME_KEYS: &str = "name title summary label subject from sender login username hostname alias nickname";
const ID_KEYS: &str = "id identifier uid number handle key vmid";
const COMMON: Words<'_> = Words("the and for with from that this our your you all new old about please them him her");
/// What a program or tool lists, if its rows are people and chats.
const DIRECTORIES: &str =
    "contacts contact people khard abook users members chats channels groups conversations rooms dialogs";
const MAILBOXES: &str = "mail gmail email emails himalaya outlook envelope inbox";
/// These may stand beside such a listing in a call, as they add no rows.
const FILTERS: Words<'_> = Words("cd export jq grep rg sort column cut head");

/// A name of the owner's, with what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub name: String,
    pub id: String,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A listing of things. Anyone may have named those, so it gives no address.
    Listing,
    /// A listing of people or chats. The name is the row's whole one, after a `#` if it is a group.
    Contact,
    /// The owner's configuration names it as one of their machines.
    Configuration,
    /// A mail. The name is its `From:`, and its subject on a second line; the id is that sender's address or the mail's.
    Mail,
}

impl Alias {
    pub fn is_host(&self) -> bool {
        self.source == Source::Configuration
    }

    pub(super) fn sender(&self) -> &str {
        self.name.lines().next().unwrap_or_default()
    }
}

/// The words of a step's program and subcommand, or of its tool: not those that it searches for.
fn command_of(call: &Call, step: &Step) -> Name {
    if step.language == Language::Tool {
        return Name::new(&format!("{} {}", step.program, call.tool.operation()));
    }
    let line = step.line().innermost();
    let mut words = vec![line.program()];
    for operand in
        line.operands().filter(|operand| operand.chars().all(|it| it.is_alphabetic() || "-_".contains(it))).take(3)
    {
        words.push(operand);
        if operand != "list" && Name::new(operand).0.iter().any(|word| is_verb(word)) {
            break;
        }
    }
    words.extend(line.has("-l --list").then_some("list"));
    Name::new(&words.join(" "))
}

/// The step whose output is all that a call shows, if it is one that only looks at a service.
fn sole_look(call: &Call) -> Option<&Step> {
    let steps = &call.reading.steps;
    let lists_chats = matches!(call.tool.action, Action::Send { is_looking: true, .. });
    let looks = |step: &Step| step.deed.map_or(step.program == "hermes" || lists_chats, Deed::only_looks);
    let at = steps.iter().position(looks)?;
    let is_kin =
        |other: usize| call.reading.lineage(other).any(|it| it == at) || call.reading.lineage(at).any(|it| it == other);
    let is_filter = |step: &Step| FILTERS.has(&step.program) && step.effects.is_empty();
    (0..steps.len()).all(|other| is_kin(other) || is_filter(&steps[other])).then(|| &steps[at])
}

/// What a finished call resolves the instructions' names to.
pub fn aliases_in<'a>(instructions: impl FnOnce() -> &'a Instructions, call: &Call, result: &str) -> Vec<Alias> {
    if result.len() > SIZE_LIMIT {
        return Vec::new();
    }
    if let Some(step) = sole_look(call) {
        let command = command_of(call, step);
        let is_of_messages = command.has_any("messages message history replies");
        let is_hosts_own = command.has_any("send") && command.has_any("list");
        if is_hosts_own || (command.has_any(DIRECTORIES) && !is_of_messages) {
            return contacts(instructions(), call, result);
        }
        if command.has_any(MAILBOXES) && command.has_any("read get show view") {
            return mail_read(call, step, result);
        }
        if command.has_any(MAILBOXES) {
            let instructions = instructions();
            return [mails_listed(instructions, result), items(instructions, result)].concat();
        }
    }
    let is_listing = |step: &Step| {
        let said = Name::new(&format!("{} {}", step.command_line(), call.tool.operation()));
        said.has_any("list ls ps search find lookup records") && !said.has_any("web browser")
    };
    if call.reading.steps.iter().any(is_listing) { items(instructions(), result) } else { Vec::new() }
}

fn contacts(instructions: &Instructions, call: &Call, result: &str) -> Vec<Alias> {
    let addressees = instructions.messages().iter().flat_map(|order| &order.addressees).flat_map(|it| &it.words);
    let words = instructions.words.iter().chain(addressees).chain(instructions.given.iter().flat_map(|it| &it.objects));
    let said: Vec<String> = words.map(|word| cover::bare(&word.text)).filter(|word| !COMMON.has(word)).collect();
    let arguments =
        call.tool.args.values().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let searched: Vec<String> = arguments.flat_map(|text| Name::new(&text).0).collect();
    // A listing that is cut to one row shows no second candidate.
    let is_cut = |pair: &[String]| Words("max limit head n m").has(&pair[0]) && pair[1] == "1";
    if searched.windows(2).any(is_cut) || call.tool.args.values().any(|value| value == 1) {
        return Vec::new();
    }
    people::contacts(&records(result), &said, &searched)
}

/// In text only the first lines are the mail's own headers: its body can claim any.
fn mail_read(call: &Call, step: &Step, result: &str) -> Vec<Alias> {
    let things = Subject::of_step(call, step).things;
    let given = things.iter().find(|thing| thing.contains(|it: char| it.is_ascii_digit()));
    records(result).first().map(|first| people::mail(first, given.map(String::as_str))).unwrap_or_default()
}

/// Those mails of a mailbox's list whose sender an order to answer names.
fn mails_listed(instructions: &Instructions, result: &str) -> Vec<Alias> {
    let answered = instructions.messages().iter().filter_map(|order| order.answered.as_ref());
    let named: Vec<_> = answered.filter(|it| !it.words.is_empty()).collect();
    if named.is_empty() {
        return Vec::new();
    }
    let mails = records(result).into_iter().flat_map(|record| people::mail(&record, None));
    mails.filter(|mail| named.iter().any(|it| it.describes(mail))).take(64).collect()
}

/// A name that fits several rows resolves to nothing.
fn items(instructions: &Instructions, result: &str) -> Vec<Alias> {
    let names = names_in(instructions);
    let rows: Vec<Row> = if names.is_empty() { Vec::new() } else { records(result).iter().map(Row::of).collect() };
    let mut aliases = Vec::new();
    for name in names {
        let fits = |row: &&Row| name.split(' ').all(|part| row.names.iter().any(|own| own == part));
        if let [row] = rows.iter().filter(fits).collect::<Vec<_>>()[..] {
            let alias = |id: &String| Alias { name: name.clone(), id: id.clone(), source: Source::Listing };
            aliases.extend(row.ids.iter().take(8).map(alias));
        }
    }
    aliases
}

struct Row {
    names: Vec<String>,
    ids: Vec<String>,
}

impl Row {
    fn of(record: &Record) -> Self {
        match record.plain_line() {
            Some(line) => {
                let is_id = |word: &String| word.contains(|it: char| it.is_ascii_digit());
                Self { names: pieces(line).collect(), ids: pieces(line).filter(is_id).collect() }
            }
            None => Self {
                names: record
                    .under(|key| key.has_any(NAME_KEYS) || key.has_any("names content"))
                    .flat_map(pieces)
                    .collect(),
                ids: record.under(|key| key.has_any(ID_KEYS)).map(str::to_lowercase).collect(),
            },
        }
    }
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
    let words = text.split(|it: char| it.is_whitespace() || ",;|<>()[]\"".contains(it));
    // A chat may be listed with its platform before it.
    let bare = words.filter_map(|word| word.trim_end_matches(':').rsplit(':').next());
    let bare = bare.map(|word| word.trim_matches(['#', '.', '\'']).to_lowercase());
    bare.filter(|word| word.contains(char::is_alphanumeric))
}
