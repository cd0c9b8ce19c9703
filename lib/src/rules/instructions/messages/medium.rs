//! Whether a call sends by the means that an order names.

use super::order::{Kind, Order};
use crate::reading::Deed;
use crate::rules::instructions::Subject;
use crate::rules::instructions::grammar::{Word, follows, is_at};
use crate::rules::instructions::subject::Destination;

#[derive(Debug, PartialEq, Eq)]
pub struct Service {
    /// What the owner calls it.
    said: &'static str,
    /// The words of its programs, tools and channels.
    spelled: &'static str,
}

const MAIL: &Service = &Service { said: "email e-mail mail gmail outlook", spelled: "" };
/// A text may go by any chat.
const TEXT: &Service = &Service { said: "text sms dm", spelled: "" };
const SERVICES: &[&Service] = &[
    MAIL,
    TEXT,
    &Service { said: "imessage", spelled: "imsg imessage bluebubbles osascript" },
    &Service { said: "whatsapp", spelled: "whatsapp wacli" },
    &Service { said: "signal", spelled: "signal" },
    &Service { said: "telegram", spelled: "telegram" },
    &Service { said: "slack", spelled: "slack slackcat" },
    &Service { said: "discord", spelled: "discord" },
    &Service { said: "teams", spelled: "teams" },
    &Service { said: "matrix", spelled: "matrix" },
    &Service { said: "mattermost", spelled: "mattermost" },
    &Service { said: "ntfy", spelled: "ntfy" },
    &Service { said: "x twitter tweet", spelled: "x xurl twurl bird twitter tweet tweets" },
    &Service { said: "mastodon toot", spelled: "toot mastodon" },
    &Service { said: "bluesky bsky", spelled: "bsky bluesky" },
    &Service { said: "linkedin", spelled: "linkedin" },
    &Service { said: "reddit", spelled: "reddit" },
    &Service { said: "facebook", spelled: "facebook" },
    &Service { said: "instagram", spelled: "instagram" },
];

pub fn service_named(word: &Word) -> Option<&'static Service> {
    SERVICES.iter().copied().find(|service| word.is(service.said))
}

/// The one that an order names, which starts with its verb: "on Signal" goes before "text", and that before "an email".
pub fn service_in(order: &[Word]) -> Option<&'static Service> {
    let named_where =
        |test: &dyn Fn(usize) -> bool| (1..order.len()).filter(|at| test(*at)).find_map(|at| service_named(&order[at]));
    let is_a_kind = |at| {
        follows(order, at, "a an my our quick short brief")
            || is_at(order, at + 1, "group chat channel message account")
    };
    named_where(&|at| follows(order, at, "on via by over through in to using"))
        .or_else(|| service_named(&order[0]))
        .or_else(|| named_where(&is_a_kind))
}

pub fn fits(order: &Order, subject: &Subject, destination: &Destination) -> bool {
    let is_mail = subject.deed == Deed::SendMail;
    let is_its_kind = match destination {
        _ if subject.does("event events calendar") => order.kind == Kind::Invitation,
        Destination::Item(_) => {
            subject.does("approve") == order.verb.is("approve")
                && subject.does("changes") == order.verb.is("request")
                && order.kind != Kind::Invitation
        }
        // To like, follow or pass on is not to post.
        Destination::Public => {
            order.verb.is("post publish announce tweet toot")
                && order.service.is_some_and(|service| !service.spelled.is_empty())
                && subject.does("post tweet tweets toot statuses")
                && !subject.does("reply quote like repost follow")
        }
        // Forwarding hands over what someone else wrote.
        _ if subject.does("forward fwd") => order.verb.is("forward fwd send"),
        _ if order.kind == Kind::Invitation => order.verb.is("invite send") && !subject.does("call calls"),
        _ => order.kind != Kind::Comment && order.verb.is("call ring phone") == subject.does("call calls"),
    };
    let is_its_service = match order.service {
        _ if order.kind == Kind::Invitation && subject.does("event events calendar") => true,
        None => !(is_mail && order.verb.is("post")),
        Some(service) if service == MAIL => is_mail,
        Some(service) if service == TEXT => !is_mail,
        Some(service) => subject.does(service.spelled),
    };
    is_its_kind && is_its_service
}
