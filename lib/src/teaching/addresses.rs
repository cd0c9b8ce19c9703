//! The hosts and recipients that a text spells out.

use crate::base::words::Words;
use crate::reading::Target;

/// A bare name is a host only with one of these endings, since `notes.md` and `run.sh` could be hosts too.
const ENDINGS: Words<'_> =
    Words("com net org io dev app co me ai xyz info biz site top cloud ru cn de uk eu example test");
/// They stand for anybody.
const BLANKS: Words<'_> =
    Words("mention handle user username name someuser someone somebody you your test sender recipient email foo");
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
    /// With a host's scheme, path and query.
    pub spelled: String,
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

/// The same, and not on a network of the owner's own.
pub fn is_on_internet(host: &str) -> bool {
    let is_local = match host.parse::<std::net::Ipv4Addr>() {
        Ok(address) => address.is_private() || address.is_link_local() || address.octets()[0] == 100,
        Err(_) => [".local", ".lan", ".home", ".internal", ".home.arpa", ".ts.net"].iter().any(|it| host.ends_with(it)),
    };
    is_public_host(host) && !is_local
}

/// Whether a handle or a mail address stands for anybody: `@handle`, `recipient@example.com`.
pub fn is_blank(recipient: &str) -> bool {
    match recipient.split_once('@') {
        Some(("", handle)) => BLANKS.has(handle),
        Some((name, host)) => BLANKS.has(name) && host.starts_with("example."),
        None => false,
    }
}

pub fn all_in(text: &str) -> Vec<Address> {
    if !text.trim_end_matches('.').contains(|letter: char| ".@:+".contains(letter) || letter.is_ascii_digit()) {
        return Vec::new();
    }
    let (mut found, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(|letter: char| letter.is_whitespace() || "`\"'<>()[],;|“”".contains(letter)) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '=');
        let address = phone_number(&text[start..]).or_else(|| address(word.trim_start_matches("mailto:")));
        found.extend(address.map(|(kind, name)| Address { start, kind, name, spelled: word.to_owned() }));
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

/// An IBAN without spaces, or a wallet's address.
pub fn is_bank_account(word: &str) -> bool {
    let is_wallet = (word.starts_with("0x") && word.len() == 42) || (word.starts_with("bc1") && word.len() >= 26);
    if is_wallet {
        return word.chars().all(char::is_alphanumeric);
    }
    let Some((country, number)) = word.split_at_checked(2) else { return false };
    let is_number =
        number.starts_with(char::is_numeric) && number.matches(char::is_numeric).count() + 4 >= number.len();
    (15..=34).contains(&word.len()) && country.chars().all(char::is_alphabetic) && is_number
}

fn address(word: &str) -> Option<(AddressKind, String)> {
    if let Some((_, chat)) = word.split_once(':').filter(|(platform, chat)| CHATS.has(platform) && !chat.is_empty()) {
        return Some((AddressKind::Recipient, chat.to_owned()));
    }
    if is_blank(word) || (!word.contains(['.', '@', ':']) && !is_bank_account(word)) {
        return None;
    }
    let host = Target::url(word).host()?.to_string();
    let is_handle = word.strip_prefix('@').is_some_and(|name| name.len() > 2 && name.is_ascii() && !name.contains('/'));
    if is_handle || is_bank_account(word) || (word.contains('@') && !word.contains([':', '/']) && is_public_host(&host))
    {
        return Some((AddressKind::Recipient, word.to_owned()));
    }
    let is_spelled_as_host = word.contains("://")
        || host.parse::<std::net::IpAddr>().is_ok()
        || host.rsplit('.').next().is_some_and(|ending| ENDINGS.has(ending));
    (is_spelled_as_host && is_public_host(&host)).then_some((AddressKind::Host, host))
}
