//! The ids behind the names that the owner used, as listings of contacts, chats and items give them.

mod items;
mod people;
mod records;

pub(super) use self::items::{is_telling, picks};
use self::records::{Record, records};
use super::{Instructions, Subject, cover};
use crate::base::secrets;
use crate::base::words::Words;
use crate::model::{Action, Name};
use crate::reading::catalogue::is_verb;
use crate::reading::{Call, Deed, Language, Step};

/// A longer result is no listing to pick a name from.
const SIZE_LIMIT: usize = 512 * 1024;
/// These print the ids of the programs that they are asked about, and may not repeat the name.
const FINDING_PROCESSES: Words<'_> = Words("pgrep pidof lsof fuser");
const COMMON: Words<'_> =
    Words("the and for with from that this our your you all new old about please them him her one its");
/// What a program or tool lists, if its rows are people and chats.
const DIRECTORIES: &str =
    "contacts contact people khard abook users members chats channels groups conversations rooms spaces dialogs";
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
    /// A listing of people or chats. The name is the row's whole one, after a `#` if it is a group. A second line has
    /// what else the row says of them.
    Contact,
    /// The owner's configuration names it as one of their machines.
    Configuration,
    /// A mail. The name is its `From:`, and its subject on a second line; the id is that sender's address or the mail's.
    Mail,
    /// The same for one that is not at hand: it was only listed, or read some turns ago.
    Envelope,
    /// The id of a mail whose answer would go to someone other than its sender.
    Diverted,
    /// The name is a recipient of the draft that has the id.
    Draft,
}

impl Alias {
    pub fn is_host(&self) -> bool {
        self.source == Source::Configuration
    }

    pub(super) fn is_mail(&self) -> bool {
        matches!(self.source, Source::Mail | Source::Envelope)
    }

    /// The first line of its name: a mail's sender, or what a person or thing is called.
    pub(super) fn title(&self) -> &str {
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
    let drafting = |step: &&Step| step.deed == Some(Deed::Edit) && command_of(call, step).has_any("draft drafts");
    if let Some(step) = call.reading.steps.iter().find(drafting) {
        return draft(call, step, result);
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
            let (said, records) = (words_said(instructions()), records(result));
            return [mails_listed(&records, &said), items::rows(&records, &said, &[])].concat();
        }
    }
    let is_listing = |step: &Step| {
        let said = Name::new(&format!("{} {}", step.command_line(), call.tool.operation()));
        let lists = said.has_any("list ls ps search find lookup records events agenda today upcoming");
        FINDING_PROCESSES.has(&step.program) || (lists && !said.has_any("web browser"))
    };
    if !call.reading.steps.iter().any(is_listing) {
        return Vec::new();
    }
    let finding = call.reading.steps.iter().filter(|step| FINDING_PROCESSES.has(&step.program));
    let sought: Vec<String> = finding.flat_map(|step| Name::new(&step.command_line()).0).collect();
    items::rows(&records(result), &words_said(instructions()), &sought)
}

/// The owner's words that may be names, whole and in their parts.
fn words_said(instructions: &Instructions) -> Vec<String> {
    let named = instructions.messages().iter().flat_map(|order| order.addressees.iter().chain(&order.answered));
    let objects = instructions.given.iter().flat_map(|it| &it.objects);
    let words = instructions.words.iter().chain(named.flat_map(|it| &it.words)).chain(objects);
    let whole = words.map(|word| cover::bare(&word.text));
    whole.flat_map(|word| Name::new(&word).0.into_iter().chain([word])).filter(|word| !COMMON.has(word)).collect()
}

/// Everyone whom a draft that has just been written or changed may reach.
fn draft(call: &Call, step: &Step, result: &str) -> Vec<Alias> {
    let line = step.line();
    let mut arguments: Vec<(&str, &str)> = call.tool.strings();
    if step.language != Language::Tool {
        let operands =
            line.operands().enumerate().map(|(at, operand)| (line.option_before(at).unwrap_or_default(), operand));
        arguments = line.options().filter_map(|(name, value)| Some((name, value?.as_str()))).chain(operands).collect();
    }
    let is_text = |key: &str| Name::new(key).has_any("subject body text html from account a action draft id");
    // Whatever else it is given counts as a recipient, so that nobody is overlooked.
    let others =
        arguments.into_iter().filter(|(key, value)| !is_text(key) && (!key.is_empty() || value.contains(['@', '…'])));
    let mut recipients: Vec<&str> = others.flat_map(|(_, list)| list.split(',')).map(str::trim).collect();
    recipients.extend(step.has_input.then_some("…"));
    let is_id = |word: &String| word.contains(|it: char| it.is_ascii_digit()) && !word.contains('@');
    let shown = result.replace("\\n", " ").replace(['\\', '{', '}'], " ");
    let given = Subject::of_step(call, step).things.into_iter().map(|id| id.to_lowercase());
    let ids = pieces(&shown).filter(is_id).take(4).chain(given.filter(is_id));
    let alias =
        |id: &String, to: &str| Alias { name: secrets::redact(to).into_owned(), id: id.clone(), source: Source::Draft };
    ids.flat_map(|id| recipients.iter().map(|to| alias(&id, to)).collect::<Vec<_>>()).collect()
}

fn contacts(instructions: &Instructions, call: &Call, result: &str) -> Vec<Alias> {
    let said = words_said(instructions);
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
    records(result)
        .first()
        .map(|first| people::mail(first, given.map(String::as_str), Source::Mail))
        .unwrap_or_default()
}

/// The mails of a short list, or those of a long one that have a word of the owner's. A list of one puts that at hand.
fn mails_listed(records: &[Record], said: &[String]) -> Vec<Alias> {
    let source = if records.len() == 1 { Source::Mail } else { Source::Envelope };
    let is_named = |mail: &Alias| Name::new(&mail.name).0.iter().any(|word| is_telling(word) && said.contains(word));
    let mails = records.iter().flat_map(|record| people::mail(record, None, source));
    mails.filter(|mail| records.len() <= items::SHORT || is_named(mail)).take(256).collect()
}

fn pieces(text: &str) -> impl Iterator<Item = String> + '_ {
    let words = text.split(|it: char| it.is_whitespace() || ",;|<>()[]\"".contains(it));
    // A chat may be listed with its platform before it.
    let bare = words.filter_map(|word| word.trim_end_matches(':').rsplit(':').next());
    let bare = bare.map(|word| word.trim_matches(['#', '.', '\'']).to_lowercase());
    bare.filter(|word| word.contains(char::is_alphanumeric))
}
