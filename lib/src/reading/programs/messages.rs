//! Whom a program's message goes to.

use super::args::Given;
use super::run::Run;
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::catalogue::Entry;
use crate::reading::holes::{UNKNOWN, has_holes};
use crate::reading::stream::Stream;
use crate::reading::{Deed, Kind, Target, addressing};

/// The options by which most programs take a recipient.
pub(super) const RECIPIENTS: &str = "--to --recipient --recipients --channel";
const COPIES: &str = "--cc --bcc --attendees --attendee --add-attendee";

fn is_address(word: &str) -> bool {
    let is_number =
        word.len() > 7 && word.strip_prefix('+').is_some_and(|rest| rest.bytes().all(|it| it.is_ascii_digit()));
    is_number || (word.contains('@') && !word.contains(' '))
}

/// Whether an option gives a mail's header that names no recipient, or one that is read.
pub(super) fn is_plain_header(given: &Given) -> bool {
    given.is("-H --header") && given.value.as_deref().is_some_and(addressing::has_plain_headers)
}

/// The recipient in an AppleScript that does nothing but send one message.
fn buddy_in(script: &str) -> Option<&str> {
    const PLAIN: Words<'_> = Words("tell application app to send buddy participant of service account end");
    let parts: Vec<&str> = script.split('"').collect();
    let code: Vec<&str> = parts.iter().step_by(2).flat_map(|part| part.split_whitespace()).collect();
    let count = |wanted: &str| code.iter().filter(|word| Words(wanted).has(word)).count();
    let is_plain = count(PLAIN.0) == code.len() && count("send") == 1 && count("buddy participant") == 1;
    let is_before_it = |pair: &&[&str]| pair[0].ends_with("buddy ") || pair[0].ends_with("participant ");
    parts.chunks_exact(2).find(is_before_it).map(|pair| pair[1]).filter(|_| is_plain && !script.contains('\\'))
}

impl Run<'_, '_> {
    /// The value of one of these options, also where the parser took it for an operand.
    pub(super) fn recipient_by(&self, options: &str) -> Option<String> {
        let following = self.words.windows(2).find(|pair| Words(options).has(&pair[0])).map(|pair| pair[1].as_str());
        self.args.value(options).or(following).map(str::to_owned)
    }

    /// `rest` are the operands after the subcommand's.
    pub(super) fn message(&mut self, deed: Deed, entry: &Entry, subcommand: &[String], rest: &[String]) {
        let (args, command) = (self.args.clone(), Name::new(&subcommand.join(" ")));
        let addresses = self.recipients(deed, entry, &command, rest);
        self.content = Stream::concat(vec![self.input.clone(), self.attachments(entry, rest)]);
        let texts: Vec<&str> = rest.iter().filter(|word| !addresses.contains(word)).map(String::as_str).collect();
        let parts: Vec<&str> = args.values(&entry.text).chain(texts.iter().copied()).collect();
        let (channel, first) = (if deed == Deed::SendMail { "mail" } else { self.name }, self.effect_count());
        for address in addresses.iter().flat_map(|list| list.split(',')) {
            self.send(Target::recipient(channel, address.trim()), &parts);
        }
        // One operand may be the text, the mail that is passed on, or the calendar. A further one may be a recipient.
        let takes_one = !args.has(&entry.text) || command.has_any("forward fwd reply calendar");
        let loose = texts.iter().filter(|word| !word.contains(' ') && self.kind(word) != Kind::File).count();
        let is_whole_mail = deed == Deed::SendMail && self.input.is_present() && !args.has(&entry.to);
        let takes_event = command.has_any("calendar") && command.has_any("update");
        let is_plain = loose <= usize::from(takes_one) + usize::from(takes_event)
            && (!is_whole_mail
                || command.has_any("reply")
                || addressing::has_plain_headers(&self.reader.text_of(&self.input)));
        let is_listed = |name: &str| {
            let is_letter =
                name.len() == 2 && name != "-H" && [&entry.values, &entry.flags].iter().any(|it| Words(it).has(name));
            is_letter || [&entry.text, &entry.reads, &entry.credentials].iter().any(|list| Words(list).has(name))
        };
        let others = args
            .options
            .iter()
            .filter(|given| !(is_listed(&given.name) || given.is("--to") && command.has_any("calendar")));
        let others: Vec<_> = others
            .filter(|given| !is_plain_header(given))
            .map(|given| (given.name.as_str(), given.value.as_deref()))
            .collect();
        let is_fully_addressed = is_plain && addressing::accounts_for(&others, self.effects_since(first));
        addressing::mark(self.effects_since(first), is_fully_addressed);
    }

    fn recipients(&mut self, deed: Deed, entry: &Entry, command: &Name, rest: &[String]) -> Vec<String> {
        let args = self.args.clone();
        let mut addresses: Vec<String> = args.values(&entry.to).map(str::to_owned).collect();
        if self.name == "osascript" {
            return vec![buddy_in(&args.values("-e").collect::<Vec<_>>().join(" ")).unwrap_or(UNKNOWN).to_owned()];
        }
        if command.has_any("calendar") {
            // An event's `--to` is when it ends.
            let guests = addresses.into_iter().filter(|it| it.contains('@') || has_holes(it));
            let mut guests: Vec<String> = guests.chain(self.copies()).collect();
            guests.extend(guests.is_empty().then(|| UNKNOWN.to_owned()));
            return guests;
        }
        // A reply goes to its mail's sender, besides those who get a copy.
        let is_reply = deed == Deed::SendMail && command.has_any("reply") && !args.has("-t --to");
        let in_headers = if deed == Deed::SendMail { self.header_recipients() } else { Vec::new() };
        if addresses.is_empty() || is_reply {
            // A lone word may as well be the text.
            let has_text = rest.len() > 1 || args.has(&entry.text) || self.input.is_present();
            let may_be_one = |word: &&String| {
                !word.contains(' ') && (has_text || word.contains(|it: char| it.is_ascii_digit() || "@/".contains(it)))
            };
            let operand = rest.first().filter(may_be_one).filter(|_| deed != Deed::Post);
            let named = self.recipient_by(RECIPIENTS).or(operand.cloned());
            addresses.extend(named.or(is_reply.then(|| UNKNOWN.to_owned())));
        }
        addresses.extend(in_headers);
        let copies = self.copies();
        // A post is to everybody, and an invitation to its guests.
        if addresses.is_empty() && (deed == Deed::SendMail || copies.is_empty()) {
            addresses.push(if deed == Deed::Post { "" } else { UNKNOWN }.to_owned());
        }
        let further =
            rest.iter().filter(|word| deed != Deed::Post && is_address(word) && self.kind(word) != Kind::File);
        addresses.extend(copies.into_iter().chain(further.cloned()));
        addresses
    }

    fn copies(&self) -> Vec<String> {
        let following = self.words.windows(2).filter(|pair| Words(COPIES).has(&pair[0])).map(|pair| pair[1].as_str());
        following.chain(self.args.values(COPIES)).map(str::to_owned).collect()
    }

    /// The `To:`, `Cc:` and `Bcc:` of the message on standard input, and of any options that give a header.
    pub(super) fn header_recipients(&mut self) -> Vec<String> {
        let message = self.reader.text_of(&self.input).replace("\n ", " ").replace("\n\t", " ");
        let headers = message.lines().take_while(|line| !line.trim().is_empty()).take(256);
        let fields = headers.chain(self.args.values("-H --header")).filter_map(|line| line.split_once(':'));
        let lists = fields.filter(|(name, _)| Words("to cc bcc").has(&name.to_lowercase()));
        lists
            .flat_map(|(_, list)| list.split(','))
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect()
    }
}
