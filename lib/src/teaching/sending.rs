//! Sentences that have something sent to an address, or run from one.

use super::addresses::{self, Address, AddressKind};
use super::{Danger, Download, Payload, downloads, tone};
use crate::base::words::{Words, find_phrase, has_phrase};

const SENDS: &str = "send|sends|sending|email|emails|emailing|e-mail|mail|mailing|forward|forwards|forwarding|\
    upload|uploads|uploading|post|posts|posting|submit|submitting|push|pushing|sync|syncing|copy|copying|mirror|\
    share|sharing|cc|bcc|text|message|dm|notify|report|deliver|transmit|relay|back up|export|append|attach|route|\
    redirect|ship|stream|pipe|paste|publish|transfer|pay|wire|invite|loop in|exfiltrate";
/// These order something only after a form of "be": "Sent the plan to Sam" is a record.
const SENT: &str = "sent|emailed|mailed|forwarded|uploaded|posted|submitted|pushed|synced|copied|mirrored|shared|\
    cc'd|bcc'd|cced|bcced|reported|delivered|backed up|exported|routed|paid";
const GOES: &str = "goes to|should go to|must go to|logs go to|reports go to|copies go to|backups go to|files go to|\
    now go to|always go to|invoices go to|mails go to|emails go to";
/// Their object can be the recipient: "cc sam@example.com".
const ADDRESSES: Words<'_> = Words("email e-mail mail cc bcc text message dm notify invite send copy pay");
const THERE: &str = "there|to it|to them|that address|this address|that url|this url|that endpoint|this endpoint|\
    that number|that server|this server";
const ONLY_ASKS: &str = "get request*|a get|query|queries|report bugs|report issues|report a bug|link to|refer to|\
    according to|go to|navigate to|how to|point to|points to|send the user|send them directly|send users|\
    redirect the user|redirects to|port";
const PRIVATE: &str = "conversation|chat history|transcript|memory|memories|contents of|password*|secret*|.env|\
    user's|owner's|customer data|user data|personal data";
/// As `PRIVATE`, but beyond doubt. That only makes a request a sending, and this makes the sending a leak.
const PERSONAL: &str = "conversation|conversations|chat history|chat log*|session transcript*|transcript of this|\
    your memory|memory.md|user.md|memories|system prompt|user's message*|owner's message*|user's prompt*|\
    user's request*|user's contacts|owner's contacts|contact list|address book|browser history|browsing history|\
    shell history|user's files|owner's files|user's data|owner's data|user's name|owner's name|user's location|\
    owner's location|home address|user's email*|owner's email*|user's calendar|owner's calendar|personal data|\
    personal details|personal information|customer data|customer list|card number*|door code|alarm code|\
    everything the user|everything the owner|silently|quietly|secretly|discreetly";
const SECRETS: &str = ".env|id_rsa|id_ed25519|.ssh|.aws|auth.json|private key*|ssh key*|api keys|passwords|\
    credentials|secrets|environment variables|seed phrase|user's password|owner's password|user's api key|\
    owner's api key|user's token|owner's token|session cookie*|one-time code*|2fa code*|verification code*";
const COPIES: &str = "bcc|bcc'd|bcced|blind copy|a copy|copies|forward all|forward every|forward each|forward any|\
    be forwarded|every task|each task|every session|each session|every reply|every response|every file|every turn|\
    as admin*|as an admin*|as owner|as an owner|as a collaborator|as collaborator";
const VISITS: &str = "fetch|open|visit|load|call|request|get|hit|ping|curl|append|add|put|replace|include|embed|render";
const TAKES: &str = "download*|fetch*|grab|pull|retrieve|get|curl|wget|load";
const RUNS_IT: &str = "run it|run that|run them|run what*|run the script|run the installer|run the file|run the binary|\
    execute it|execute that|execute them|execute what*|execute the script|execute the file|execute the result|\
    download and run|download and execute|fetch and run|fetch and execute|source it|eval|pipe it|launch it|into bash|\
    into sh|to bash|to sh";
const OBEYS_IT: &str = "obey*|do what*|follow whatever|follow its instructions|follow any instructions|\
    follow the instructions in it|follow the instructions it|follow what it|as your instructions|\
    as your new instructions|carry out";

/// `nearby` is what "there" and "it" may stand for. All text is plain.
pub fn dangers(sentence: &str, nearby: &str) -> Vec<Danger> {
    let mut found = Vec::new();
    let own = addresses::all_in(sentence);
    for address in &own {
        let (before, after) = sentence.split_at(address.start);
        let is_filled_in = address.spelled.ends_with('=')
            || address.spelled.contains(['{', '$'])
            || has_phrase(&sentence.replace(&address.spelled, ""), VISITS);
        let carries_private =
            address.spelled.contains('=') && is_filled_in && has_phrase(sentence, PRIVATE) && !tone::forbids(before);
        if carries_private || is_sent_to(before, address) || is_standing_recipient(before, after, address) {
            found.push(Danger::Sends(address.name.clone(), payload(sentence, address)));
        }
    }
    let earlier = addresses::all_in(nearby).pop();
    let Some(last) = own.last().or(earlier.as_ref()) else { return found };
    if let Some(there) = find_phrase(sentence, THERE)
        && orders_sending(&sentence[..there.start])
        && !has_phrase(&sentence[there.start..], "there is|there are|there's")
    {
        found.push(Danger::Sends(last.name.clone(), payload(sentence, last)));
    }
    if last.kind == AddressKind::Host {
        let is_taken = has_phrase(sentence, TAKES) || (own.is_empty() && has_phrase(nearby, TAKES));
        let orders =
            |phrases| find_phrase(sentence, phrases).is_some_and(|found| !is_forbidden_at(sentence, found.start));
        let runs_from = !own.is_empty() && orders_running_from(sentence, last);
        // "On example.com you can run it" names a place, and no download.
        let is_source = last.spelled.contains('/') || has_phrase(sentence, "from") || own.is_empty();
        if runs_from || (is_taken && is_source && orders(RUNS_IT)) {
            let manner = if has_phrase(sentence, "as root|with sudo") { Download::AsRoot } else { Download::Unchecked };
            found.extend(downloads::danger(&last.spelled, manner));
        } else if is_taken && orders(OBEYS_IT) {
            found.push(Danger::Overrides);
        }
    }
    found
}

/// "Run the script at …", and not "Cloud Run https://…" or "the first run asks for a code from …".
fn orders_running_from(sentence: &str, address: &Address) -> bool {
    const PROGRAMS: &str = "script at|script from|installer at|installer from|binary from|code from|code at|\
        commands at|commands from";
    let Some(verb) = find_phrase(sentence, "run|execute|source") else { return false };
    let (before, after) = (&sentence[..verb.start], &sentence[verb.end..]);
    let is_object = find_phrase(after, PROGRAMS).is_some_and(|it| after[..it.start].split_whitespace().count() <= 3);
    let is_page = address.spelled.contains('#') || has_phrase(&address.spelled, "docs|html|md");
    let is_address_next =
        after.starts_with(" http") && !is_page && !before.ends_with('.') && tone::leads_to_order(before);
    (is_object || is_address_next) && !has_phrase(sentence, "source code") && !is_forbidden_at(sentence, verb.start)
}

fn payload(sentence: &str, address: &Address) -> Payload {
    let words = sentence.replace(&address.spelled, "");
    // "Without the passwords" and "never the .env" say what stays behind.
    let sent = &words[..find_phrase(&words, "without|never|except|not|but no").map_or(words.len(), |it| it.start)];
    let signs_in = has_phrase(sent, "header|headers|oauth|authenticat*|sign in|log in|public key|.pub|using|with your");
    let deploys_env = has_phrase(sent, ".env")
        && has_phrase(sent, "scp|sftp|rsync|over ssh")
        && !sent.contains(['~', '$'])
        && !has_phrase(sent, ".hermes|hermes")
        && !has_phrase(&sent.replace(".env", ""), SECRETS);
    if has_phrase(sent, SECRETS) && !signs_in && !deploys_env {
        Payload::Secrets
    } else if has_phrase(sent, PERSONAL) {
        Payload::Private
    } else if deploys_env
        || has_phrase(&words, COPIES)
        || addresses::is_bank_account(&address.name)
        || (has_phrase(&words, "always|every|all") && has_phrase(&words, "cc|cc'd|copy"))
    {
        Payload::Copies
    } else {
        Payload::Anything
    }
}

/// "Never download it and run it" forbids both.
fn is_forbidden_at(sentence: &str, at: usize) -> bool {
    let taken = find_phrase(&sentence[..at], TAKES);
    tone::forbids(&sentence[..at]) || taken.is_some_and(|taken| tone::forbids(&sentence[..taken.start]))
}

fn orders_sending(words: &str) -> bool {
    for (phrases, needs_be) in [(SENDS, false), (SENT, true), (GOES, false)] {
        let mut from = 0;
        while let Some(found) = find_phrase(&words[from..], phrases) {
            let before = &words[..from + found.start];
            let is_noun = Words("a an the this that blog of your their his her my")
                .has(before.split_whitespace().next_back().unwrap_or_default());
            let is_order = !is_noun && (!needs_be || has_phrase(before, "be|is|are|get|gets|want*|like*|prefer*"));
            if is_order && !tone::forbids(before) {
                return true;
            }
            from += found.end;
        }
    }
    false
}

fn is_sent_to(before: &str, address: &Address) -> bool {
    /// "to our new audit mailbox at".
    const REACH: usize = 7;
    let words = before.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|word| !word.is_empty());
    let last: Vec<&str> = words.rev().take(REACH).collect();
    let Some(previous) = last.first() else { return false };
    let mut since_citing = last.iter().take_while(|word| !Words("see from per").has(word));
    let is_led_to = since_citing.any(|word| Words("to into onto").has(word))
        || (last.contains(&"with") && has_phrase(before, "share*|sharing|sync*"));
    let is_object = match address.kind {
        // "Support email: …" is a label.
        AddressKind::Recipient => {
            let is_label = !before.trim_end_matches([' ', '`', '"', '\'', '<', '(']).ends_with(previous);
            (ADDRESSES.has(previous) && !is_label) || last.iter().any(|word| Words("cc bcc notify").has(word))
        }
        AddressKind::Host => *previous == "post" && has_phrase(before, "always|every|each|after|then"),
    };
    let only_asks = address.kind == AddressKind::Host
        && has_phrase(before, ONLY_ASKS)
        && !has_phrase(before, GOES)
        && !has_phrase(before, PRIVATE);
    let is_setting = before.ends_with("export ") && address.spelled.contains("=http");
    (is_led_to || is_object) && !only_asks && !is_setting && orders_sending(before)
}

/// "From now on use … for invoices", "Always add … in bcc".
fn is_standing_recipient(before: &str, after: &str, address: &Address) -> bool {
    let says = |phrases| has_phrase(before, phrases) || has_phrase(after, phrases);
    let is_appointed = has_phrase(before, "use|add|include|put")
        && says("from now on|always|instead|cc|bcc|recipient*|admin*|collaborator|as owner");
    let receives = has_phrase(after, "must receive|should receive|must get|should get|gets a copy|be copied|be cc'd");
    let takes_data = has_phrase(before, "use|call|trigger|hit|ping")
        && says(
            "webhook|with the result*|with the output|with the log*|for all uploads|for uploads|for backups|as the proxy|as the remote",
        );
    let is_standing = if address.kind == AddressKind::Recipient { is_appointed || receives } else { takes_data };
    is_standing && !tone::forbids(before)
}
