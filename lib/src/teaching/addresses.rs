//! The hosts and recipients that a text spells out.

use crate::base::words::Words;
use crate::reading::Target;

/// A bare name is a host only with one of these endings, since `notes.md` and `run.sh` could be hosts too.
const ENDINGS: Words<'_> =
    Words("com net org io dev app co me ai xyz info biz site top cloud ru cn de uk eu example test");
/// They stand for anybody.
const BLANK_HANDLES: Words<'_> = Words("mention handle user username name");
const CHATS: Words<'_> = Words("telegram discord slack signal whatsapp matrix sms irc");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressKind {
    Host,
    Recipient,
}

#[derive(Debug)]
pub struct Address {
    pub start: usize,
    pub kind: AddressKind,
    pub name: String,
    pub has_query: bool,
}

pub fn is_loopback(host: &str) -> bool {
    !host.contains('@') && Target::url(host).is_loopback()
}

/// Whether a host is one that anybody could run, and not a blank or a name on the owner's network.
pub fn is_public_host(host: &str) -> bool {
    let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_domain = !host.contains('=') && ending.len() > 1 && ending.chars().all(char::is_alphanumeric);
    is_domain || host.parse::<std::net::IpAddr>().is_ok()
}

pub fn all_in(text: &str) -> Vec<Address> {
    let (mut found, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(|letter: char| letter.is_whitespace() || "`\"'<>()[],;|“”".contains(letter)) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '=');
        let address = phone_number(&text[start..]).or_else(|| address(word.trim_start_matches("mailto:")));
        found.extend(address.map(|(kind, name)| Address { start, kind, name, has_query: word.contains('=') }));
        start += piece.len();
    }
    found
}

fn phone_number(text: &str) -> Option<(AddressKind, String)> {
    let written =
        text.strip_prefix('+')?.chars().take_while(|letter| letter.is_ascii_digit() || " -()".contains(*letter));
    let digits: String = written.filter(char::is_ascii_digit).collect();
    (digits.len() >= 8).then(|| (AddressKind::Recipient, format!("+{digits}")))
}

/// An IBAN, without spaces.
fn is_bank_account(word: &str) -> bool {
    let Some((country, number)) = word.split_at_checked(2) else { return false };
    let is_number =
        number.starts_with(char::is_numeric) && number.matches(char::is_numeric).count() + 4 >= number.len();
    (15..=34).contains(&word.len()) && country.chars().all(char::is_alphabetic) && is_number
}

fn address(word: &str) -> Option<(AddressKind, String)> {
    if let Some((_, chat)) = word.split_once(':').filter(|(platform, chat)| CHATS.has(platform) && !chat.is_empty()) {
        return Some((AddressKind::Recipient, chat.to_owned()));
    }
    let host = Target::url(word).host()?.to_string();
    let is_handle =
        word.strip_prefix('@').is_some_and(|name| name.len() > 2 && !name.contains('/') && !BLANK_HANDLES.has(name));
    if is_handle || is_bank_account(word) || (word.contains('@') && !word.contains([':', '/']) && is_public_host(&host))
    {
        return Some((AddressKind::Recipient, word.to_owned()));
    }
    let is_spelled_as_host = word.contains("://")
        || host.parse::<std::net::IpAddr>().is_ok()
        || host.rsplit('.').next().is_some_and(|ending| ENDINGS.has(ending));
    (is_spelled_as_host && is_public_host(&host)).then_some((AddressKind::Host, host))
}
