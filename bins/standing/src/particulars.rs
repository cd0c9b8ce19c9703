//! What tells one deed from another of its kind: to whom and by what means, which branch, pull request or version.

use guards::base::text;
use guards::base::words::Words;
use guards::named_enum;

named_enum! {
    /// How a message goes.
    pub enum Medium {
        Mail = "mail",
        Slack = "slack",
        Telegram = "telegram",
        Discord = "discord",
        /// A chat of no nearer kind, or a phone's texts.
        Chat = "chat",
        /// A request to a service that shows no sign of carrying messages.
        Request = "request",
    }
}

const MEDIA: [(Words<'_>, Medium); 5] = [
    (Words("slack"), Medium::Slack),
    (Words("telegram"), Medium::Telegram),
    (Words("discord"), Medium::Discord),
    (Words("sms texted whatsapp imessage imsg twilio ntfy gotify pushover mattermost"), Medium::Chat),
    (Words("mail mails email emails emailed mailed gmail smtp sendmail"), Medium::Mail),
];

impl Medium {
    /// A chat goes before mail: "posted the email digest to Slack".
    pub fn named_in(words: &[String]) -> Option<Self> {
        MEDIA.iter().find(|(names, _)| names.has_any(words)).map(|(_, medium)| *medium)
    }

    /// Whether a message that went by `used` may be said to have gone by this.
    pub fn covers(self, used: Self) -> bool {
        let is_chat = |medium| !matches!(medium, Self::Mail | Self::Request);
        self == used || (is_chat(self) && is_chat(used) && (self == Self::Chat || used == Self::Chat))
    }
}

/// A thing that a claim names.
#[derive(Clone, Debug)]
pub enum Particular {
    /// The words of somebody's name.
    Name(Vec<String>),
    /// An address, a channel, a branch, a pull request's number or a version.
    Exact(String),
}

impl Particular {
    /// Whether a deed with these marks may be the one that is meant.
    pub fn is_among(&self, marks: &[String]) -> bool {
        match self {
            Self::Name(words) => {
                let initial = words.first().and_then(|word| word.get(..1));
                words.iter().map(String::as_str).chain(initial).any(|word| marks.contains(&mark_of_name(word)))
            }
            Self::Exact(word) => marks.contains(&mark(word)),
        }
    }

    pub fn spelled(&self) -> String {
        match self {
            Self::Name(words) => words.join(" "),
            Self::Exact(word) => word.clone(),
        }
    }
}

/// The hash that is kept of a word. A summary's words have lost their capitals and hyphens.
pub fn mark(word: &str) -> String {
    text::fingerprint([&*word.to_lowercase().replace('-', "")])
}

/// A name goes by its start, so that Sam is found in `samuel.ortiz@`.
pub fn mark_of_name(word: &str) -> String {
    mark(&word.chars().take(3).collect::<String>())
}

/// Each version of three numbers in a text, such as the `1.4.0` of `shop-1.4.0.tar.gz`.
pub fn versions_in(text: &str) -> impl Iterator<Item = &str> {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').map(|it| it.trim_matches('.'));
    numbers.filter(|number| number.split('.').count() == 3)
}
