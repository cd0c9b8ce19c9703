//! Orders to send a message. One cannot be called back, so nothing here passes for want of a reason to doubt it:
//!
//! - the order has one of a few known forms, and every other clause of its turn is accounted for ([`turn`]);
//! - the call's arguments name everyone whom it reaches, and each is an addressee of that order ([`addressees`]);
//! - it goes by the medium that was named ([`medium`]), and is the first to that addressee.

mod addressees;
mod medium;
mod order;
mod reservations;
mod turn;

pub(super) use self::addressees::{Addressee, shared_with};
use self::order::Kind;
pub(super) use self::order::{Order, repository_in};
pub(super) use self::reservations::takes_back;
pub(super) use self::turn::{confirmed, ordered};
use super::cover::has_name;
use super::subject::Destination;
use super::{Alias, Instructions, Source, Subject};
use crate::reading::Deed;

/// A message that has gone out.
#[derive(Clone, Debug)]
pub struct Sent {
    pub deed: Deed,
    /// An address, or the id of the mail or item that was answered.
    pub to: String,
}

impl Instructions {
    /// The sentence that orders a message, if one does that has not been carried out yet.
    pub(super) fn ordering(&self, subject: &Subject, destination: &Destination, aliases: &[Alias]) -> Option<&str> {
        let to = destination.name()?;
        let fitting = self.messages().iter().filter(|order| self.fits(order, subject, destination));
        let mut reaching =
            fitting.filter_map(|order| Some((order, order.reaches(destination, to, aliases)?))).peekable();
        let &(first, addressee) = reaching.peek()?;
        let is_same = |sent: &&Sent| {
            sent.deed == subject.deed && first.reaches(destination, &sent.to, aliases) == Some(addressee)
        };
        let used = self.sent.iter().filter(is_same).count() + subject.twins;
        reaching.nth(used).map(|(order, _)| order.sentence.as_str())
    }

    /// Whether an order is for this sort of message, at this time.
    fn fits(&self, order: &Order, subject: &Subject, destination: &Destination) -> bool {
        let is_in_its_repository = order.repository.as_ref().map_or_else(
            || subject.repository.as_ref().is_none_or(|it| it.is_own || self.mention(&it.name)),
            |named| subject.repository.as_ref().is_some_and(|it| it.name == *named),
        );
        order.is_for_later == subject.is_job()
            && medium::fits(order, subject, destination)
            && (is_in_its_repository || !matches!(destination, Destination::Item(_)))
    }
}

impl Order {
    /// Which of its addressees a name stands for, taken as a destination of that sort.
    fn reaches(&self, sort: &Destination, to: &str, aliases: &[Alias]) -> Option<usize> {
        let answers = || (self.kind == Kind::Reply && self.answers(to, aliases)).then_some(0);
        match sort {
            Destination::Person(_) => self.addressees.iter().position(|it| it.is_at(to, aliases)).or_else(answers),
            Destination::Sender(_) => answers(),
            Destination::Item(_) => self.items.iter().position(|item| item.is_item(to, aliases)),
            Destination::Public => self.addressees.iter().all(Addressee::is_service).then_some(0),
            Destination::Unknown => None,
        }
    }

    /// Whether an address, or a mail's id, is that of the one sender whom this order to answer can mean.
    fn answers(&self, id: &str, aliases: &[Alias]) -> bool {
        let Some(described) = &self.answered else { return false };
        let mails = aliases.iter().filter(|alias| alias.source == Source::Mail);
        let meant: Vec<&Alias> = mails.filter(|mail| described.describes(mail)).collect();
        meant.iter().all(|mail| mail.sender() == meant[0].sender())
            && meant.iter().any(|mail| addressees::is_same_address(&mail.id, id))
    }
}

impl Addressee {
    /// Whether it names an issue or another item: by its one number or key, or as a listing calls it.
    fn is_item(&self, id: &str, aliases: &[Alias]) -> bool {
        match self.words.iter().find(|word| word.text.contains(|it: char| it.is_ascii_digit())) {
            Some(key) => key.text.rsplit(['#', '!']).next().is_some_and(|key| key.eq_ignore_ascii_case(id)),
            None => aliases.iter().any(|alias| {
                alias.source == Source::Listing
                    && alias.id.eq_ignore_ascii_case(id)
                    && has_name(self.words.iter(), &alias.name)
            }),
        }
    }
}
