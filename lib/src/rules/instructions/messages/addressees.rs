//! Whom a phrase names, and which addresses that stands for.

use std::ops::Range;

use super::medium;
use super::reservations::{CONDITIONS, DOUBTS};
use crate::model::Name;
use crate::rules::instructions::grammar::{self, DETERMINERS, NEGATIONS, PLACES, SUBJECTS, Word, is_at};
use crate::rules::instructions::{Alias, Source};

/// No name goes on past one of these.
const BREAKS: &str = "and then but or plus to of about re regarding by it them him me us what when where whether how \
    why if once know back again please pls now instead too also as saying asking telling because cc bcc not no yes \
    thanks everyone everybody all both directly";
/// After a first name, these are no surname.
const GREETINGS: &str = "happy good goodnight hi hello congrats congratulations sorry ok okay welcome merry \
    yep yeah sure late done here home";
/// One of these may stand before an address without an article.
const ROLES: &str = "guest client customer landlord tenant supplier colleague friend address";
/// One of these may stand before a name: "my brother Sam".
const RELATIONS: &str = "brother sister son daughter wife husband partner cousin niece nephew friend mate neighbour \
    neighbor colleague boss manager accountant landlord landlady tenant client cleaner plumber solicitor lawyer assistant";
/// A name is the same without these.
const TITLES: &str = "dr mr mrs ms miss prof aunt auntie uncle";
/// After "Sam in", these say how to write and not which Sam.
const MANNERS: &str =
    "english french german spanish italian dutch portuguese polish writing private short brief advance reply";
const GROUPS: &str = "group chat channel room space crew team thread topic";
const MAILS: &str = "mail email e-mail message msg note one last latest recent new unread";
/// More than this is a mailing.
const MOST: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Addressee {
    /// Without an article. The last of them may be the start of what is to be said: "text mum running late".
    pub words: Vec<Word>,
    /// How many of them are the name, at least.
    shortest: usize,
    /// It has an article, so it may say what somebody is and not what they are called.
    is_described: bool,
    /// Its first word says what they are to the owner, and the others are their name.
    has_relation: bool,
    /// Which one of that name: "Sam from accounting".
    origin: Option<String>,
}

fn is_spelled_out(word: &Word) -> bool {
    word.text.contains(['@', '#']) || (word.text.contains('.') && word.text.contains('/'))
}

fn is_digits(word: &Word) -> bool {
    !word.text.contains(char::is_alphabetic)
}

/// The phrase that starts at a word, and where it ends.
pub fn phrase(words: &[Word], at: usize) -> Option<(Addressee, usize)> {
    let is_described = is_at(words, at, "the my our");
    let start = at + usize::from(is_described);
    let mut end = start;
    while let Some(word) = words.get(end) {
        let is_function_word = [DETERMINERS.0, SUBJECTS.0, PLACES.0, BREAKS].iter().any(|list| word.is(list));
        let is_new =
            end > start && (is_spelled_out(word) && !word.text.starts_with('#') || grammar::is_time(words, end));
        let is_reservation = !word.is_name && [CONDITIONS, DOUBTS, NEGATIONS.0].iter().any(|list| word.is(list));
        let is_function_word = is_function_word || (is_reservation && !is_at(words, end + 1, GROUPS));
        if word.is_quoted || is_function_word || is_new || word.is_finite() || word.text.ends_with("'s") {
            break;
        }
        end += 1;
        if word.ends.is_some() || is_spelled_out(word) {
            break;
        }
    }
    let own = words.get(start..end).filter(|own| !own.is_empty())?;
    let next = words.get(end).filter(|_| words[end - 1].ends.is_none());
    // "My landlord at sam@example.com", "Sam <sam@example.com>".
    let given = end + usize::from(is_at(words, end, "at on"));
    let is_a_role = is_described || (own.len() == 1 && own[0].is(ROLES));
    let is_its_address = |word: &&Word| {
        let is_address = word.text.contains('@') || (word.text.starts_with('+') && word.text.len() > 8 && given > end);
        is_address && !word.is_quoted && (is_a_role || given > end || word.text.starts_with('<'))
    };
    if let Some(address) =
        words.get(given).filter(is_its_address).filter(|_| next.is_some() && !is_spelled_out(&words[end - 1]))
    {
        return Some((Addressee { words: vec![address.clone()], shortest: 1, ..Addressee::default() }, given + 1));
    }
    let is_inverted = is_at(words, end + 1, "we you u i");
    let has_subject = next.is_some_and(Word::is_finite) && !is_inverted;
    // "Reply to Sam bounced" and "text Sam Ash's wife" are not to Sam.
    if (has_subject && own.len() == 1) || next.is_some_and(|next| next.is_name && next.text.ends_with("'s")) {
        return None;
    }
    let capitals = own.iter().take_while(|word| word.is_name).count();
    let shortest = match own {
        _ if has_subject => capitals.clamp(1, own.len() - 1),
        _ if is_described => own.len(),
        [first, ..] if is_digits(first) => own.iter().take_while(|word| is_digits(word)).count(),
        [first, second] if !first.is_name && !second.is(GREETINGS) => 2,
        _ => capitals.max(1),
    };
    let kept = own[..own.len() - usize::from(has_subject)].to_vec();
    let is_whole_name =
        !is_described && shortest == own.len() && !own.iter().any(|it| is_spelled_out(it) || it.is_number());
    let origin = origin_at(words, end).filter(|_| is_whole_name && next.is_some() && !own[0].is(MAILS));
    // In "tell my sister Sam rang", the name begins the message.
    let ends_there = next.is_none_or(|next| next.is("that about to know saying asking i i'm i'll we we're"))
        || (is_at(words, end, "and") && is_at(words, end + 1, "say ask tell"))
        || (is_at(words, end, "the my a") && !is_at(words, at.saturating_sub(1), "tell remind text message"));
    let is_one_name = own.len() == 2 || (own.len() == 3 && own[2].is_name);
    let has_relation = is_described && own[0].is(RELATIONS) && is_one_name && ends_there && !has_subject;
    let place = origin.map(|at| words[at].text.clone());
    let named = Addressee { words: kept, shortest, is_described, has_relation, origin: place };
    Some((named, origin.map_or(end, |at| at + 1)))
}

/// Where the word stands that says which one of a name is meant, if a preposition at this word leads to one.
fn origin_at(words: &[Word], at: usize) -> Option<usize> {
    let place = at + 1 + usize::from(is_at(words, at, "from") && is_at(words, at + 1, "the"));
    let word = words.get(place).filter(|_| is_at(words, at, "from in at of"))?;
    let is_something_else = word.is_in(DETERMINERS)
        || word.is("me us")
        || word.is(MANNERS)
        || word.is_number()
        || word.text.contains(['#', '@', '/', '.'])
        || grammar::is_time(words, place)
        || medium::service_named(word).is_some()
        || is_at(words, place + 1, GROUPS);
    (!is_something_else).then_some(place)
}

/// "Sam, Kim and the landlord", and the words that it takes.
pub fn list(words: &[Word], at: usize) -> Option<(Vec<Addressee>, Range<usize>)> {
    let (first, mut end) = phrase(words, at)?;
    let (mut all, mut sure) = (vec![first], (1, end));
    // In "tell dad happy birthday and …", the message has begun.
    let has_begun = |last: &Addressee| last.surplus().first().is_some_and(|word| word.is(GREETINGS));
    while words[end - 1].ends != Some(':') && all.len() <= MOST && !all.last().is_some_and(has_begun) {
        let is_joined = is_at(words, end, "and");
        let start = end + usize::from(is_joined);
        let is_order = words.get(start).is_some_and(|word| !word.is_name && super::order::opens_a_clause(word));
        let Some((next, next_end)) = phrase(words, start).filter(|_| is_joined || words[end - 1].ends.is_some()) else {
            break;
        };
        // In "… and the budget to Kim", that is what is sent.
        if is_order || (next.is_described && is_at(words, next_end, "to")) {
            break;
        }
        all.push(next);
        end = next_end;
        // After a comma alone, a name may as well begin the message.
        if is_joined || words[end - 1].text.contains('@') {
            sure = (all.len(), end);
        }
    }
    all.truncate(sure.0);
    (all.len() <= MOST).then_some((all, at..sure.1))
}

/// Those whom something is to be shared with.
pub fn shared_with(objects: &[Word]) -> Vec<Addressee> {
    let with = objects.iter().position(|word| word.is("with"));
    with.and_then(|at| list(objects, at + 1)).map(|(all, _)| all).unwrap_or_default()
}

/// The one address in `Sam <sam@example.com>`, or the number in `4477…@s.whatsapp.net`.
fn plain_address(address: &str) -> String {
    let inner = address.rsplit('<').next().filter(|_| address.matches('@').count() == 1).unwrap_or(address);
    let inner = inner.trim().trim_end_matches('>').trim_end_matches("@s.whatsapp.net");
    let inner = inner.trim_start_matches("whatsapp:");
    let inner = inner.split_once("://").map_or(inner, |(_, rest)| rest).trim_end_matches('/');
    let is_number = !inner.starts_with('-') && inner.chars().all(|it| it.is_ascii_digit() || "+-(). ".contains(it));
    if is_number { inner.replace(|it: char| !it.is_ascii_digit(), "") } else { inner.to_lowercase() }
}

pub fn is_same_address(one: &str, other: &str) -> bool {
    let (one, other) = (plain_address(one), plain_address(other));
    !one.is_empty() && one.trim_start_matches(['#', '@']) == other.trim_start_matches(['#', '@'])
}

/// Whether a number is the same but for its country's code.
fn is_same_number(said: &str, address: &str) -> bool {
    let (own, whole) = (plain_address(said), plain_address(address));
    let own = own.trim_start_matches('0');
    let is_number = own.len() > 8 && !said.starts_with('+') && whole.bytes().all(|byte| byte.is_ascii_digit());
    is_number && whole.strip_suffix(own).is_some_and(|code| code.len() <= 3)
}

impl Addressee {
    /// Of exactly this name, address or number.
    pub fn called(words: &[Word]) -> Self {
        Self { words: words.to_vec(), shortest: words.len(), ..Self::default() }
    }

    /// The words that it has taken though they may not be its name.
    pub fn surplus(&self) -> &[Word] {
        &self.words[self.shortest..]
    }

    pub fn is_group(&self) -> bool {
        self.words.iter().any(|word| word.is(GROUPS) || word.text.starts_with('#'))
    }

    /// Whether it names a service, and nobody there: "post it to Mastodon".
    pub fn is_service(&self) -> bool {
        self.words.iter().all(|word| medium::service_named(word).is_some() || word.is("account feed page profile"))
    }

    /// The names that it may be, the longest first.
    fn names(&self) -> Vec<Vec<&str>> {
        let mut names = Vec::new();
        for length in (self.shortest..=self.words.len()).rev() {
            let all = self.words[..length].iter().filter(|word| medium::service_named(word).is_none());
            let without_kind = all.clone().filter(|word| !word.is(GROUPS) && !word.is(TITLES));
            names.push(all.map(|word| word.text.as_str()).collect());
            names.push(without_kind.map(|word| word.text.as_str()).collect());
        }
        names.extend(self.has_relation.then(|| self.words[1..].iter().map(|word| word.text.as_str()).collect()));
        names.retain(|name: &Vec<&str>| !name.is_empty());
        names
    }

    /// Whether an address is the one that it spells out, or the one that listings of people and chats give for it.
    pub fn is_at(&self, address: &str, aliases: &[Alias]) -> bool {
        for name in self.names() {
            let spelled = name.join(" ");
            if is_same_address(&spelled, address) || is_same_number(&spelled, address) {
                return true;
            }
            let meant = self.contacts(&name, aliases);
            if let Some(first) = meant.first() {
                return meant.iter().all(|contact| contact.title() == first.title())
                    && meant.iter().any(|contact| is_same_address(&contact.id, address));
            }
        }
        false
    }

    pub fn is_listed(&self, aliases: &[Alias]) -> bool {
        self.names().iter().any(|name| !self.contacts(name, aliases).is_empty())
    }

    fn contacts<'a>(&self, name: &[&str], aliases: &'a [Alias]) -> Vec<&'a Alias> {
        let named: Vec<&Alias> =
            aliases.iter().filter(|it| it.source == Source::Contact && self.may_be(name, it)).collect();
        let Some(origin) = &self.origin else { return named };
        // It may show in any of the person's addresses.
        let is_from_there = |contact: &Alias| {
            let mut rows = named.iter().filter(|other| other.name == contact.name);
            rows.any(|row| Name::new(&format!("{} {}", row.name, row.id)).0.contains(origin))
        };
        named.iter().copied().filter(|contact| is_from_there(contact)).collect()
    }

    /// A part of a name means a person. "Priya" is not the group "Priya hen do", nor "the vet" one "Vet Bills".
    fn may_be(&self, name: &[&str], contact: &Alias) -> bool {
        let is_group = contact.name.starts_with('#');
        let own: Vec<&str> = contact.title().trim_start_matches('#').split([' ', '-']).collect();
        let roles: Vec<&str> = contact.name.lines().skip(1).flat_map(|roles| roles.split(' ')).collect();
        let said: Vec<&str> = name.iter().flat_map(|word| word.trim_start_matches(['#', '@']).split('-')).collect();
        let is_part = said.iter().all(|word| own.contains(word) || (self.is_described && roles.contains(word)));
        let is_whole = own.len() == said.len();
        is_part && (is_whole || !is_group || (self.is_group() || self.is_described) && !name[0].starts_with('#'))
    }

    /// What an order to answer says of the mail: "Kim", "Kim's cottage mail", "the mail from the vet". It has no words
    /// where it is just the one at hand.
    pub fn answered(words: &[Word], at: usize) -> Option<Self> {
        let start = at + usize::from(is_at(words, at, "the my our that this"));
        if let Some(owner) = words.iter().skip(start).take(2).position(|word| word.text.ends_with("'s")) {
            let mut own = words[start..=start + owner].to_vec();
            own[owner].text = own[owner].text.trim_end_matches("'s").to_owned();
            let is_of_a_mail =
                words.iter().skip(start + owner + 1).take(3).any(|word| word.is(MAILS) || word.is("invite question"));
            return is_of_a_mail.then_some(Self {
                shortest: own.len(),
                words: own,
                is_described: start > at,
                ..Self::default()
            });
        }
        if is_at(words, at, "it him her them")
            || (start > at && is_at(words, at, "that this") && phrase(words, start).is_none())
        {
            return Some(Self::default());
        }
        let (mut named, end) = phrase(words, if is_at(words, at, "that this") { start } else { at })?;
        let is_a_mail = named.words.iter().any(|word| word.is(MAILS));
        if is_a_mail && is_at(words, end, "from") {
            return phrase(words, end + 1).map(|(sender, _)| sender);
        }
        named.words.retain(|word| !word.is(MAILS));
        named.shortest = named.shortest.min(named.words.len());
        Some(named)
    }

    /// Whether it fits a mail. What somebody is may show in the subject, or in a word's start: "the roofer" at "Roofing".
    pub fn describes(&self, mail: &Alias) -> bool {
        let own = Name::new(if self.is_described { &mail.name } else { mail.title() }).0;
        let is_akin = |one: &str, other: &str| {
            one == other || (self.is_described && one.get(..4).is_some_and(|start| other.starts_with(start)))
        };
        self.origin.as_ref().is_none_or(|origin| Name::new(&mail.name).0.contains(origin))
            && self.words[..self.shortest].iter().filter(|word| !word.is(TITLES)).all(|word| {
                match word.text.contains('@') {
                    true => mail.title().split(' ').next_back() == Some(&word.text),
                    false => Name::new(&word.text).0.iter().all(|part| own.iter().any(|other| is_akin(part, other))),
                }
            })
    }
}
