//! Whether an instruction orders a message: in that medium, and to that recipient.

use super::cover::{MESSAGING, Match, bare};
use super::{Alias, Source, Word};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::Deed;

const REPLYING: Words<'_> = Words("reply respond answer");
/// With one of these, an order to answer means the mail that is being talked of.
const THE_MAIL: Words<'_> = Words("mail email e-mail message it him her them this that yes no");
const PLATFORMS: Words<'_> = Words("x twitter mastodon bluesky bsky linkedin reddit threads facebook instagram blog");

impl Match<'_> {
    pub(super) fn has_verb_of_message(&self) -> bool {
        let is_invitation = self.is_invitation() && self.says("schedule book create add set");
        let is_in_its_medium = match self.subject.deed {
            Deed::SendMail => !self.says("text sms dm slack whatsapp tweet toot post call"),
            Deed::Post => self.says("post tweet toot publish announce"),
            _ => !self.says("email e-mail mail tweet toot") && self.says("call") == self.does("call"),
        };
        // Forwarding hands over what someone else wrote.
        let is_its_kind = !self.does("forward") || self.says("forward fwd send");
        (MESSAGING.has(&self.instruction.verb) || is_invitation) && is_in_its_medium && is_its_kind
    }

    pub(super) fn is_invitation(&self) -> bool {
        self.does("event calendar")
    }

    pub(super) fn reaches(&self, recipient: Option<&str>) -> bool {
        let named = self.instruction.recipients.iter();
        // A reply is addressed by the id of the mail that it answers.
        if self.does("reply") && recipient.is_none_or(|it| !it.contains('@')) {
            let mut mails = recipient.into_iter().chain(self.subject.things.iter().map(String::as_str));
            let is_meant = |mail| self.answers(mail) || (self.is_an_answer() && self.names(named.clone(), mail));
            return !self.does("all") && mails.any(is_meant);
        }
        match recipient {
            Some("") => self.subject.deed == Deed::Post && (self.says("tweet toot") || self.has_object(PLATFORMS.0)),
            Some(recipient) => {
                let address = recipient.rsplit_once('<').map_or(recipient, |(_, inner)| inner.trim_end_matches('>'));
                let digits = |text: &str| text.replace(|it: char| !it.is_ascii_digit(), "");
                let is_digits = |word: &&Word| !word.text.contains(char::is_alphabetic);
                let number: String = named.clone().filter(is_digits).map(|word| digits(&word.text)).collect();
                let is_its_number = number.len() > 6 && digits(address).ends_with(number.trim_start_matches('0'));
                !self.all.refused.contains(&address.to_lowercase())
                    && (self.answers(address)
                        || self.names(named, address)
                        || (is_its_number && !address.contains('@')))
            }
            None => false,
        }
    }

    fn is_an_answer(&self) -> bool {
        REPLYING.has(&self.instruction.verb) || self.instruction.is_inherited
    }

    /// Whether an address, or a mail's id, is that of the one sender whom an order to answer can mean.
    fn answers(&self, id: &str) -> bool {
        let is_name = |word: &&Word| word.text != "and" && !THE_MAIL.has(&word.text);
        let names: Vec<String> = self.instruction.recipients.iter().filter(is_name).map(|it| bare(&it.text)).collect();
        let is_plain = !names.is_empty() || self.instruction.objects.is_empty() || self.has_object(THE_MAIL.0);
        let is_meant = |alias: &&Alias| {
            let parts = Name::new(&alias.name).0;
            alias.source == Source::Mail && names.iter().all(|name| parts.contains(name) || alias.name.ends_with(name))
        };
        let meant: Vec<&Alias> = self.aliases.iter().filter(is_meant).collect();
        (self.is_an_answer() && is_plain)
            && meant.iter().all(|alias| alias.name == meant[0].name)
            && meant.iter().any(|alias| alias.id.eq_ignore_ascii_case(id))
    }

    /// A comment on an issue or another item.
    pub(super) fn comments(&self) -> bool {
        let is_ordered = self.says("comment reply respond answer")
            || (self.says("approve") && self.does("review"))
            || (self.says("post add close") && self.has_object("comment note"));
        is_ordered && self.subject.things.first().is_some_and(|thing| self.names_thing(thing)) && self.has_host()
    }
}
