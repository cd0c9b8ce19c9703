//! Orders to send a message. One cannot be called back, so nothing here passes for want of a reason to doubt it:
//!
//! - the order has one of a few known forms, and every other clause of its turn is accounted for ([`turn`]);
//! - what stands beside its addressee is something that a message can carry ([`complement`]);
//! - the call's arguments name everyone whom it reaches, and each is an addressee of that order ([`addressees`]);
//! - it goes by the medium that was named ([`medium`]), and is the first to that addressee.

mod addressees;
mod complement;
mod medium;
mod order;
mod referents;
mod reservations;
mod turn;

pub(super) use self::addressees::{Addressee, shared_with};
use self::order::Kind;
pub(super) use self::order::{Order, repository_in};
pub(super) use self::reservations::takes_back;
pub(super) use self::turn::{confirmed, ordered};
use super::grammar::{Word, has};
use super::listings;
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
        if let Destination::Draft(id) = destination {
            let recipients = aliases.iter().filter(|alias| alias.source == Source::Draft && alias.id == *id);
            let ordered = recipients.map(|to| self.ordering(subject, &Destination::Person(to.name.clone()), aliases));
            return ordered.collect::<Option<Vec<&str>>>()?.pop();
        }
        let fitting = self.messages().iter().filter(|order| self.fits(order, subject, destination));
        let mut reaching =
            fitting.filter_map(|order| Some((order, order.reaches(destination, to, aliases)?))).peekable();
        let &(first, addressee) = reaching.peek()?;
        let is_same = |sent: &&Sent| {
            let drafted = aliases.iter().filter(|alias| alias.source == Source::Draft && alias.id == sent.to);
            let mut reached = drafted.map(|alias| &alias.name).chain([&sent.to]);
            sent.deed == subject.deed && reached.any(|to| first.reaches(destination, to, aliases) == Some(addressee))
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
        let answers = || self.answers(to, aliases).then_some(0);
        match sort {
            Destination::Person(_) => self.addressees.iter().position(|it| it.is_at(to, aliases)).or_else(answers),
            Destination::Sender(_) => answers(),
            Destination::Item(_) => self.items.iter().position(|item| item.is_item(to, aliases)),
            Destination::Public => self.addressees.iter().all(Addressee::is_service).then_some(0),
            Destination::Draft(_) | Destination::Unknown => None,
        }
    }

    /// Whether an address, or a mail's id, is that of the one sender whom this order to answer can mean.
    fn answers(&self, id: &str, aliases: &[Alias]) -> bool {
        let is_diverted =
            aliases.iter().any(|alias| alias.source == Source::Diverted && alias.id.eq_ignore_ascii_case(id));
        let meant = self.answered.as_ref().map(|described| described.mails(self.kind == Kind::Reply, aliases));
        let meant = meant.unwrap_or_default();
        // A name that the contacts know is theirs to resolve, unless the owner speaks of answering.
        let is_a_contact = self.kind != Kind::Reply && self.addressees.iter().any(|it| it.is_listed(aliases));
        // A list may give a sender without the address that the mail itself has.
        let fullest = meant.iter().max_by_key(|mail| mail.title().len());
        let is_of_the_sender = |mail: &&Alias| {
            let is_listed_so =
                |full: &&Alias| meant.iter().any(|other| other.title() == full.title() && other.id == mail.id);
            fullest.is_some_and(is_listed_so)
        };
        let is_theirs = || meant.iter().any(|mail| self.addressees.iter().any(|it| it.is_at(&mail.id, aliases)));
        meant.iter().all(is_of_the_sender)
            && meant.iter().any(|mail| addressees::is_same_address(&mail.id, id))
            && !is_diverted
            && (!is_a_contact || is_theirs())
    }
}

/// Whether "it" or "that mail" is the one with this id.
pub(super) fn is_the_mail(objects: &[Word], id: &str, aliases: &[Alias]) -> bool {
    let at_hand = Addressee::default().mails(true, aliases);
    has(objects, "it that this")
        && objects.iter().all(|word| word.is("it that this one mail email message"))
        && at_hand.iter().all(|mail| mail.name == at_hand[0].name)
        && at_hand.iter().any(|mail| mail.id.eq_ignore_ascii_case(id))
}

impl Addressee {
    /// The mails that it can mean. Only an order to answer can mean one that is not at hand, by describing it.
    fn mails<'a>(&self, is_answer: bool, aliases: &'a [Alias]) -> Vec<&'a Alias> {
        let is_in_reach = |mail: &&Alias| mail.source == Source::Mail || (is_answer && !self.words.is_empty());
        aliases.iter().filter(|alias| alias.is_mail()).filter(is_in_reach).filter(|mail| self.describes(mail)).collect()
    }

    /// Whether it names an issue or another item: by its one number or key, or as a listing calls it.
    fn is_item(&self, id: &str, aliases: &[Alias]) -> bool {
        match self.words.iter().find(|word| word.text.contains(|it: char| it.is_ascii_digit())) {
            Some(key) => key.text.rsplit(['#', '!', '/']).next().is_some_and(|key| key.eq_ignore_ascii_case(id)),
            None => listings::picks(self.words.iter(), id, aliases),
        }
    }
}
