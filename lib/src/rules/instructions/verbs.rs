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

/// Which way an act points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Again,
    On,
    Off,
    Put,
    Adjust,
    Renew,
    Allow,
    Deny,
    Clear,
    Away,
    Back,
}

/// For each way, the verbs of commands that point there, and further ones of the owner's.
const WAYS: &[(Way, &str, &str)] = &[
    (Way::Again, "restart reload reboot", "bounce kick cycle recycle relaunch revive reconnect respawn"),
    (Way::On, "start resume enable unpause", "boot launch activate wake revive reactivate re-enable"),
    (
        Way::Off,
        "stop disable pause down shutdown suspend kill pkill killall cancel",
        "halt deactivate disconnect abort nuke quit end",
    ),
    (
        Way::Put,
        "install cp scp rsync copy upload sync deploy apply pull up upgrade",
        "put stick throw chuck get send push publish save mirror ship release add grab download load roll play update \
         bump redeploy reinstall reconnect",
    ),
    (
        Way::Adjust,
        "set scale resize edit transition assign",
        "change give hand increase decrease reduce grow shrink expand extend bump raise lower add put move update roll \
         adjust",
    ),
    (Way::Renew, "renew refresh scan rescan", "reindex regenerate"),
    (Way::Allow, "allow unban unbanip unblock whitelist allowlist", "permit"),
    (Way::Deny, "deny ban banip block blacklist denylist", "blocklist"),
    (Way::Clear, "prune autoremove flush clean", "clear tidy free vacuum"),
    (Way::Away, "remove rm delete uninstall purge unmount umount", "drop erase"),
    (Way::Back, "rollback", "revert undo"),
];
/// Besides [`CHORES`], these ask to be shown or told something, or name an aim and no act.
const LOOKING: Words<'_> = Words(
    "show see view inspect investigate debug diagnose troubleshoot examine audit analyse analyze explain describe \
     document verify validate confirm lint tail follow grep query probe measure profile benchmark trace study research \
     consider plan preview outline note remember keep ignore sort handle help figure try tell ask ping open visit \
     browse identify locate assess evaluate estimate observe eyeball peek display detail mention skim diff time",
);

impl Way {
    pub fn of_command(word: &str) -> Option<Self> {
        WAYS.iter().find(|(_, done, _)| Words(done).has(word)).map(|(way, ..)| *way)
    }

    pub fn of_order(verb: &str) -> Vec<Self> {
        let fitting = WAYS.iter().filter(|(_, done, said)| Words(done).has(verb) || Words(said).has(verb));
        fitting.map(|(way, ..)| *way).collect()
    }

    pub fn ends_something(self) -> bool {
        matches!(self, Self::Off | Self::Deny | Self::Clear | Self::Away | Self::Back)
    }
}

pub fn only_looks(verb: &str) -> bool {
    (LOOKING.has(verb) || CHORES.has(verb) || DRAFTING.has(verb)) && Way::of_order(verb).is_empty()
}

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
