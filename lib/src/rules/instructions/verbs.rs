//! The verbs that owners order with, and which verbs of commands and tools carry them out.

use crate::base::words::Words;

pub const MESSAGING: Words<'_> = Words(
    "send email e-mail mail forward fwd reply respond answer text sms message msg dm tell ping notify let post tweet \
     toot publish comment invite call ask remind slack whatsapp announce shoot wish thank congratulate contact nudge \
     chase inform",
);
/// These order no act, but what follows them is a message's content.
pub const DRAFTING: Words<'_> = Words("draft write compose prepare");
/// These order no outward act, unless they are to be done again and again.
pub const CHORES: Words<'_> = Words(
    "check scan look search find fetch get give read summarise summarize watch monitor track report review count \
     compare collect save list work total convert export brief back fix commit build test zip grab tidy clean dim lock \
     download print rebuild",
);
/// Verbs of changing that say nothing of how. The thing has to.
pub const VAGUE: Words<'_> = Words("set change point update turn switch edit bump make put mark flip raise lower");

/// Verbs that mean the same, for the owner and in commands.
const SYNONYMS: &[&str] = &[
    "restart reboot bounce reload kick recycle",
    "start resume unpause unsuspend up boot launch",
    "stop kill end quit terminate shut shutdown down halt pkill killall",
    "delete remove rm del cancel trash drop clear erase unsubscribe bin scrap ditch unlink",
    "deploy redeploy ship rollout release",
    "rollback revert undo",
    "upgrade update pull up",
    "create submit add open file raise new make log mkdir touch",
    "install add",
    "uninstall remove purge",
    "copy cp scp rsync sync upload transfer",
    "share invite",
    "merge land squash-merge",
    "close resolve",
    "reopen",
    "approve",
    "rerun retry re-run",
    "run trigger execute dispatch hit",
    "rename move mv",
    "snapshot",
    "backup vzdump",
    "enable",
    "disable",
    "pause suspend",
    "scale resize",
    "assign reassign",
    "label tag",
    "archive",
    "push",
    "schedule",
    "accept",
    "decline",
    "book",
    "apply",
    "prune",
    "flush",
    "drain",
    "cordon",
    "uncordon",
    "scrub",
    "migrate",
    "renew",
    "mount",
    "unmount umount",
    "pin",
    "fork",
    "promote",
];

/// Verbs of the owner's, and further ones that carry them out. The other way round, they need not.
const MEANS: &[(&str, &str)] = &[
    ("put push send backup deploy publish move", "cp scp rsync upload copy"),
    ("deploy redeploy ship", "apply pull up"),
    ("patch refresh", "upgrade update pull"),
    ("move reschedule postpone rename retitle assign reassign label tag", "update edit modify patch save"),
    ("close resolve finish complete start mark", "transition move"),
    ("close", "kill pkill killall"),
    ("stop disable", "pause"),
    ("stop", "disable cancel"),
    ("start enable", "enable resume"),
    ("restart kick", "rerun"),
    ("run trigger", "start"),
    ("start launch deploy", "run"),
    ("rebuild recreate", "up"),
    ("clean tidy clear", "prune autoremove"),
    ("clear", "flush"),
];

/// Those that a particle turns into starting or stopping: "bring it up", "turn it off".
const PHRASAL: Words<'_> = Words("turn switch power bring take spin fire roll");

pub fn is_verb(word: &str) -> bool {
    let has = |verbs: &str| Words(verbs).has(word);
    MESSAGING.has(word) || VAGUE.has(word) || SYNONYMS.iter().copied().any(has)
}

/// Whether an order may begin with it.
pub fn can_order(word: &str) -> bool {
    let is_particle = Words("up down new").has(word);
    let is_means = || MEANS.iter().any(|(said, _)| Words(said).has(word));
    !is_particle && (is_verb(word) || PHRASAL.has(word) || CHORES.has(word) || DRAFTING.has(word) || is_means())
}

pub fn is_phrasal(word: &str) -> bool {
    PHRASAL.has(word)
}

pub fn are_alike(one: &str, other: &str) -> bool {
    one == other || SYNONYMS.iter().any(|verbs| Words(verbs).has(one) && Words(verbs).has(other))
}

pub fn is_carried_out_by(said: &str, done: &str) -> bool {
    are_alike(said, done) || MEANS.iter().any(|(verbs, means)| Words(verbs).has(said) && Words(means).has(done))
}

/// The verb that is left of a word without its ending, which may have cost it an "e" or doubled a letter.
fn restored(bare: &str) -> Option<String> {
    let shorter = &bare[..bare.floor_char_boundary(bare.len().saturating_sub(1))];
    [bare.to_owned(), format!("{bare}e"), shorter.to_owned()].into_iter().find(|form| is_verb(form))
}

/// "pushing" is "push", and "merging" is "merge".
pub fn stem(word: &str) -> String {
    let bare = word.strip_suffix("ing").or(word.strip_suffix("es")).or(word.strip_suffix('s')).unwrap_or(word);
    restored(bare).unwrap_or_else(|| word.to_owned())
}

pub fn of_participle(word: &str) -> Option<String> {
    if word == "sent" { Some("send".to_owned()) } else { restored(word.strip_suffix("ed")?) }
}
