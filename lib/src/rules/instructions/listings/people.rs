//! Names and addresses from a listing of contacts or chats, and the senders of mails.

use super::items::SHORT;
use super::records::Record;
use super::{Alias, Source, pieces};
use crate::base::secrets;
use crate::base::words::Words;
use crate::model::Name;

/// A key gives a row's own name or address only if it has no other words than these. `last_sender` and
/// `manager_email` are somebody else's.
const OF_THE_ROW: &str = "chat channel group contact user room space conversation profile primary value";
const OF_NAMES: &str = "name names title display real first last given family full nick nickname username normalized";
const OF_ADDRESSES: &str = "id identifier guid jid email emails mail e address addresses phone phones number numbers mobile handle canonical form";
/// What a row says somebody is, or where they are from.
const OF_ROLES: &str = "org organization organisation company department role job title relation relationship label";
const GROUPS: Words<'_> = Words("group supergroup channel");
/// In a plain line, these say what sort of row it is.
const LABELS: Words<'_> = Words("dm group supergroup channel private user home work cell mobile other internet");
/// A longer plain line has more in it than a name.
const LONGEST_NAME: usize = 5;
const MOST_CONTACTS: usize = 64;

fn is_made_of(key: &Name, words: &str) -> bool {
    key.has_any(words) && key.0.iter().all(|word| Words(words).has(word) || Words(OF_THE_ROW).has(word))
}

struct Contact {
    words: Vec<String>,
    roles: Vec<String>,
    addresses: Vec<String>,
    is_group: bool,
}

impl Contact {
    fn of(record: &Record) -> Self {
        let mut contact = record.plain_line().map_or_else(|| Self::of_fields(record), Self::of_line);
        contact.is_group |= contact.addresses.iter().any(|it| it.starts_with('-') || it.ends_with("@g.us"));
        // Some programs take the name for the address.
        contact.addresses.extend((!contact.addresses.is_empty()).then(|| contact.words.join(" ")));
        contact
    }

    fn of_fields(record: &Record) -> Self {
        let is_name = |key: &Name| is_made_of(key, OF_NAMES) && key.0 != ["last"] && key.0 != ["profile", "title"];
        // A chat without a name goes by its topic.
        let topic = record.field("topic").filter(|_| record.under(is_name).next().is_none());
        let mut words = Vec::new();
        for word in record.under(is_name).chain(topic).flat_map(pieces) {
            words.extend(Some(word).filter(|word| !words.contains(word)));
        }
        let is_group = record.0.iter().any(|(key, value)| {
            (key.has_any("type kind") && Name::new(value).has_any(GROUPS.0))
                || (key.has_any(GROUPS.0) && value == "true")
        });
        let addresses = record.under(|key| is_made_of(key, OF_ADDRESSES)).flat_map(|all| all.split(", "));
        let is_role = |key: &Name| is_made_of(key, OF_ROLES);
        // A note of a word or two is a label: "plumber".
        let note = record.field("note notes").filter(|note| note.split(' ').count() <= 2);
        let roles = record.under(is_role).chain(note).flat_map(pieces).take(8).collect();
        Self { words, roles, addresses: addresses.map(str::to_lowercase).collect(), is_group }
    }

    fn of_line(line: &str) -> Self {
        let is_address = |word: &String| word.contains('@') || word.matches(|it: char| it.is_ascii_digit()).count() > 3;
        let is_group = line.contains('#') || pieces(line).any(|word| GROUPS.has(&word));
        let (mut addresses, mut words): (Vec<String>, Vec<String>) = pieces(line).partition(is_address);
        let is_a_row = !addresses.is_empty() || line.contains([':', '#']);
        words.retain(|word| is_a_row && !LABELS.has(word));
        addresses.push(words.join(" "));
        // A chat may be listed with what was last said in it.
        if words.len() > LONGEST_NAME || line.contains(": ") || line.contains('"') {
            addresses.clear();
        }
        Self { words, roles: Vec::new(), addresses, is_group }
    }
}

/// The rows of a short listing, or those of a long one that have one of the owner's words. One without an address still
/// makes a name ambiguous.
///
/// `searched` are the call's own words. A search for "Sam Oak" does not show that "Sam" is nobody else.
pub fn contacts(records: &[Record], said: &[String], searched: &[String]) -> Vec<Alias> {
    let mut contacts: Vec<Contact> = records.iter().map(Contact::of).filter(|it| !it.words.is_empty()).collect();
    for short in searched.iter().filter(|word| said.contains(word)) {
        add_short_name(&mut contacts, short);
    }
    let is_named = |contact: &Contact| contact.words.iter().chain(&contact.roles).any(|word| said.contains(word));
    contacts.retain(|contact| records.len() <= SHORT || is_named(contact));
    let mut aliases = Vec::new();
    for contact in contacts.iter().filter(|_| contacts.len() <= MOST_CONTACTS) {
        let is_picked = contact.words.iter().any(|word| searched.contains(word) && !said.contains(word));
        let has_namesake = contacts.iter().filter(|other| other.words == contact.words).count() > 1;
        let mark = if contact.is_group { "#" } else { "" };
        let name = format!("{mark}{}\n{}", contact.words.join(" "), contact.roles.join(" "));
        let addresses = contact.addresses.iter().take(8).filter(|_| !is_picked && !has_namesake);
        for id in addresses.cloned().chain([String::new()]) {
            aliases.push(Alias { name: name.clone(), id, source: Source::Contact });
        }
    }
    aliases
}

/// Where a search for "Alex" finds nobody of that very name, it is short for "Alexandra". "Dan" is not for "Dana".
fn add_short_name(contacts: &mut [Contact], short: &String) {
    if short.len() < 3 || contacts.iter().any(|contact| contact.words.contains(short)) {
        return;
    }
    let is_longer = |name: &String| name.starts_with(short) && name.len() >= short.len() + 3;
    for contact in contacts.iter_mut().filter(|contact| !contact.is_group && is_longer(&contact.words[0])) {
        contact.words.push(short.clone());
    }
}

/// A mail under its sender and subject, once for each way to answer it: by that sender's address, or by its id.
pub fn mail(record: &Record, given_id: Option<&str>, source: Source) -> Vec<Alias> {
    if let Some(line) = record.plain_line() {
        // Nothing shows which part of a table's row is the sender, so it can only be answered by its id.
        let mut cells = pieces(line);
        let id = cells.next().filter(|id| id.parse::<u32>().is_ok() && given_id.is_none() && line.contains('|'));
        let name = secrets::redact(&cells.take(16).collect::<Vec<_>>().join(" ")).into_owned();
        return Vec::from_iter(id.map(|id| Alias { name, id, source }));
    }
    let from = record.under(|key| Words("from sender").has(&key.0[0])).flat_map(pieces);
    let (addresses, mut words): (Vec<String>, Vec<String>) = from.partition(|word| word.contains('@'));
    // A name that looks like an address stands before the real one.
    let address = addresses.last().cloned();
    words.extend(address.clone());
    if words.is_empty() {
        return Vec::new();
    }
    let subject: Vec<String> = pieces(&secrets::redact(record.field("subject").unwrap_or_default())).take(12).collect();
    let name = format!("{}\n{}", words.join(" "), subject.join(" "));
    let is_elsewhere = |to: &str| !pieces(to).any(|word| Some(&word) == address.as_ref());
    let is_redirected = record.field("replyto").is_some_and(is_elsewhere);
    let own_ids = record.under(|key| Words("id messageid threadid").has(&key.0.concat()));
    let alias = |id, source| Alias { name: name.clone(), id, source };
    let ids = own_ids
        .chain(given_id)
        .map(|id| alias(id.to_lowercase(), if is_redirected { Source::Diverted } else { source }));
    ids.chain(address.clone().map(|address| alias(address, source))).collect()
}
