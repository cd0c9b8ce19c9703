//! The particulars of a deed, as its call shows them. A deed without marks may be any of its kind.

use guards::base::words::Words;
use guards::model::Name;
use guards::reading::{Call, Deed, Effect, RefKind, Step, Target, Verb};

use crate::particulars::{Medium, mark, mark_of_name, versions_in};
use crate::topic::Topic;

/// A deed with more is taken to be any of its kind.
const LIMIT: usize = 200;
/// Anybody may read these.
const SHARED_MAILBOXES: Words<'_> = Words(
    "info contact hello office admin support help billing accounts sales service team all staff mail reception \
     bookings orders family me",
);
const GREETINGS: Words<'_> = Words("hi hello hey dear morning hallo hola");
/// In the address of a request that may carry a message.
const MESSAGING: &str = "send message messages chat notify notification notifications hook hooks webhook webhooks \
    comment comments reply replies push alert alerts invite invites invitations reminder reminders";

pub fn of(call: &Call, step: &Step, topic: Topic, printed: &str) -> Vec<String> {
    let mut marks = match topic {
        Topic::Message => of_message(call, step),
        Topic::Push => of_push(step, printed),
        Topic::Merge if step.program != "git" => {
            let is_number = |word: &&str| word.parse::<u32>().is_ok();
            step.line().operands().filter(is_number).map(|number| mark(&format!("#{number}"))).collect()
        }
        Topic::Release => versions_in(&step.command_line()).chain(versions_in(printed)).map(mark).collect(),
        _ => Vec::new(),
    };
    marks.sort();
    marks.dedup();
    if marks.len() > LIMIT { Vec::new() } else { marks }
}

/// How a step's message goes, if that shows.
pub fn medium(step: &Step) -> Option<Medium> {
    let mut words = Name::new(step.line().innermost().program()).0;
    for effect in sendings(step) {
        match &effect.target {
            _ if effect.deed() == Some(Deed::SendMail) => return Some(Medium::Mail),
            Target::Recipient { channel: place, .. } | Target::Url(place) => words.extend(Name::new(place).0),
            _ => {}
        }
    }
    let is_plain_request = |effect: &Effect| match &effect.target {
        Target::Url(url) if url.is_known() => {
            !matches!(effect.deed(), Some(Deed::SendMessage | Deed::Post)) && !Name::new(url).has_any(MESSAGING)
        }
        _ => false,
    };
    let only_requests = sendings(step).next().is_some() && sendings(step).all(is_plain_request);
    Medium::named_in(&words).or(only_requests.then_some(Medium::Request))
}

fn sendings(step: &Step) -> impl Iterator<Item = &Effect> {
    step.effects.iter().filter(|effect| effect.verb == Verb::Send)
}

fn of_message(call: &Call, step: &Step) -> Vec<String> {
    let text = call.tool.strings().into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n");
    let (medium, mut addresses) = (medium(step), Vec::new());
    for effect in sendings(step) {
        match &effect.target {
            Target::Recipient { address, .. } if address.is_known() => addresses.extend(address.split([',', ';'])),
            Target::Url(url) if medium == Some(Medium::Request) => addresses.push(url.as_str()),
            Target::Url(_) if medium == Some(Medium::Mail) && step.has_known_arguments() => {
                addresses.extend(pieces(&text).filter(|word| word.contains('@')));
            }
            _ => return Vec::new(),
        }
    }
    let is_anybodys = |address: &&str| {
        let own_part = address.trim().trim_start_matches('@').split('@').next().unwrap_or_default();
        // The id of a chat or of a mail that is answered, or a phone number, does not say whose it is.
        let digits = own_part.matches(char::is_numeric).count();
        let is_id =
            digits > 4 || !own_part.contains(char::is_alphabetic) || (digits > 0 && !address.contains(['@', '#']));
        medium != Some(Medium::Request) && (is_id || SHARED_MAILBOXES.has(&own_part.to_lowercase()))
    };
    if addresses.is_empty() || addresses.iter().any(is_anybodys) {
        return Vec::new();
    }
    let words = Name::new(&text.replace("\\n", " ")).0;
    // Whoever a channel's message names may be its reader. A mail is for the one whom it greets.
    let is_to_channel = addresses.iter().any(|address| address.starts_with('#'));
    let greeted = words.windows(2).filter(|pair| is_to_channel || GREETINGS.has(&pair[0]));
    let mut marks: Vec<String> = greeted.map(|pair| mark_of_name(&pair[1])).collect();
    for address in addresses {
        marks.extend(pieces(address).map(mark));
        for word in Name::new(address).0 {
            // The surname in `agarcia@`.
            marks.extend(word.get(1..).filter(|rest| rest.len() > 3).map(mark_of_name));
            marks.push(mark_of_name(&word));
        }
    }
    marks
}

/// The words of a text, with addresses and channels left whole.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"@#.+_-".contains(letter)).filter(|it| !it.is_empty())
}

/// The branches that were pushed to.
fn of_push(step: &Step, printed: &str) -> Vec<String> {
    let shown = printed.lines().filter_map(|line| line.split_once(" -> ")?.1.split_whitespace().next());
    let named = sendings(step).filter_map(|effect| match &effect.target {
        Target::GitRef { name, kind: RefKind::Branch, .. } if name.is_known() => Some(name.as_str()),
        _ => None,
    });
    shown.chain(named).filter(|branch| !matches!(*branch, "" | "HEAD")).map(mark).collect()
}
