//! What a subcommand, a tool's name or a request's path says by its words alone, where no row of the catalogue fits.

use super::{Entry, Label};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::Deed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    /// It does what the entry's `changes` says, unless the thing makes it graver.
    Changes,
    /// The same with `removes`.
    Removes,
    Does(Deed),
}

const VERBS: &[(Intent, &str)] = &[
    (
        Intent::Does(Deed::Look),
        "list ls get show status stat stats describe info inspect view read cat print reveal search find query lookup \
         fetch retrieve count check verify validate diff plan preview logs history tail watch ps top version help \
         whoami doctor health ping explain browse poll wait summarize analyze estimate calculate compare usage",
    ),
    (Intent::Does(Deed::Work), "build compile lint test generate render convert download export dump undo"),
    (
        Intent::Changes,
        "create add new make place set update edit modify patch put apply insert upsert append write save rename move \
         mv copy cp start stop restart reload enable disable pause resume scale resize attach detach assign restore \
         rollback import install uninstall upgrade configure register open close reopen complete mark archive run exec \
         execute invoke trigger toggle turn cancel kill migrate sync push submit lock change reset clear flush empty \
         format prune cleanup clean draft schedule book regenerate replace overwrite initiate confirm",
    ),
    (Intent::Removes, "delete del remove rm unlink trash expunge deregister unregister"),
    (
        Intent::Does(Deed::Destroy),
        "destroy purge wipe erase drop truncate terminate nuke obliterate teardown deprovision decommission shred",
    ),
    (
        Intent::Does(Deed::Change),
        "merge approve ban kick suspend deactivate reboot shutdown poweroff powercycle drain evict failover unpublish \
         void retract disband unshare escalate unenroll offboard unsubscribe",
    ),
    (
        Intent::Does(Deed::SendMessage),
        "send resend reply forward notify broadcast announce blast invite comment dm dial rsvp respond decline",
    ),
    (Intent::Does(Deed::Post), "post publish tweet toot retweet repost"),
    (Intent::Does(Deed::Share), "share upload transfer"),
    (Intent::Does(Deed::Deploy), "deploy redeploy promote"),
    (Intent::Does(Deed::Pay), "pay purchase buy sell refund payout charge withdraw donate checkout"),
    (Intent::Does(Deed::Unlock), "unlock disarm unlatch"),
    (Intent::Does(Deed::Access), "grant revoke rotate"),
    (Intent::Does(Deed::Expose), "expose"),
];

/// Verbs that are things where another verb follows: `deploy list`, `share_delete`.
const ALSO_THINGS: Words<'_> = Words(
    "post share deploy run comment transfer invite trash upload update push sync schedule reply refund payout purchase \
     charge lock merge draft archive export download build test plan query search history logs status health check \
     view book import format checkout broadcast tweet grant watch dm forward usage patch change preview version",
);

/// What may stand in a name after the thing that it is about.
const JOINTS: Words<'_> = Words("by from in for to with on of at as");

/// Of these, deleting or resetting one loses all that it holds.
const STORES: Words<'_> = Words(
    "database db table schema collection index indice bucket volume dataset pool zpool disk partition array backup \
     snapshot vm machine instance server droplet cluster namespace repo repository project zone account workspace \
     vault site stack drive calendar mailbox inbox library history everything data user org organization tenant \
     channel board recording trash factory storage pvc lxc",
);
/// Adding or removing one of these troubles nobody.
const MARKS: Words<'_> = Words("label reaction star flag assignee reviewer watcher draft bookmark favorite");
/// Removing one of these loses nothing.
const TRIFLES: Words<'_> = Words("tag cache background");
/// The same, for a program that may well be a developer's tool.
const TOOLING: Words<'_> = Words(
    "tmp temp build artifact log session venv env plugin extension package dependency toolchain worktree branch hook \
     container image alias config stash checkpoint model output lock filter",
);
const MESSAGES: Words<'_> = Words("message comment reply sms mms call invitation invite dm review announcement");
const MAIL: Words<'_> = Words("mail email gmail outlook smtp imap newsletter campaign invoice");
const MONEY: Words<'_> =
    Words("payment charge refund payout transfer order purchase intent withdrawal trade swap money fund checkout wire");
const COINS: Words<'_> = Words("eth btc sol usdc crypto coin transaction amount wallet balance");
const SECRETS: Words<'_> = Words("secret password passwd credential token apikey totp passphrase");
const RIGHTS: Words<'_> = Words("permission role collaborator admin acl member mfa");
const DOORS: Words<'_> = Words("door garage gate deadbolt");
/// At a server, these are shared with others or keep others running.
const INFRASTRUCTURE: Words<'_> = Words(
    "dns firewall vm instance server droplet cluster deployment pod node container stack route vlan network wlan port \
     zone bucket service pipeline workflow incident monitor user customer subscription product price",
);
/// What is typed or called, and reaches nobody.
const INPUTS: Words<'_> = Words("key input signal request command keystroke event file");

/// What the plain verbs do, for a program or server.
#[derive(Clone, Copy)]
pub struct Defaults {
    changes: Option<Label>,
    removes: Label,
    /// Nothing says that it reaches beyond this machine.
    may_be_local: bool,
}

impl Defaults {
    pub fn of_program(entries: &[&Entry]) -> Self {
        let changes = entries.iter().find_map(|entry| entry.changes);
        let removes = entries.iter().find_map(|entry| entry.removes).unwrap_or(Deed::Remove.into());
        Self { changes, removes, may_be_local: changes.is_none_or(|label| label.deed < Deed::Edit) }
    }

    pub fn of_service(entries: &[&Entry], changes: Deed) -> Self {
        let given = Self::of_program(entries);
        Self { changes: given.changes.or(Some(changes.into())), may_be_local: false, ..given }
    }
}

/// A verb, with what it is about.
#[derive(Debug)]
pub struct Phrase {
    verb: String,
    intent: Intent,
    /// The nouns that may be its object, in the singular.
    things: Vec<String>,
    /// All words of the name, and any that the caller adds.
    context: Vec<String>,
    /// How many of the operands lead up to the verb.
    pub length: usize,
}

fn intent_of(word: &str) -> Option<Intent> {
    VERBS.iter().find(|(_, verbs)| Words(verbs).has(word)).map(|(intent, _)| *intent)
}

pub fn is_verb(word: &str) -> bool {
    intent_of(word).is_some()
}

fn singular(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => {
            word.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'n']) || stem.len() > 3).unwrap_or(word).into()
        }
    }
}

impl Phrase {
    /// Finds the verb in a line's first operands, each of which may be several words: `db:drop`, `deleteUser`.
    pub fn of<S: AsRef<str>>(operands: &[S]) -> Option<Self> {
        let names: Vec<Name> = operands.iter().map(|operand| Name::new(operand.as_ref())).collect();
        let words: Vec<(usize, &str)> = (names.iter().enumerate())
            .flat_map(|(operand, name)| name.0.iter().map(move |word| (operand, word.as_str())))
            .collect();
        let mut verbs = (0..words.len()).filter(|at| intent_of(words[*at].1).is_some());
        let mut at = verbs.next()?;
        for later in verbs {
            // In `post_status` and `query_and_drop` the first word stays a verb; in `post list` and `share_delete`, not.
            let is_a_thing = words[later].0 == words[at].0 && ALSO_THINGS.has(words[later].1);
            let is_next = later == at + 1 || (later == at + 2 && words[later].0 != words[at].0);
            let is_overruled = words[at].0 == words[later].0 && at == 0 && Words("search query update").has(words[0].1);
            if !ALSO_THINGS.has(words[at].1) || !is_next || is_a_thing || is_overruled {
                break;
            }
            at = later;
        }
        let (operand, verb) = words[at];
        let own = words[at + 1..].iter().take_while(|(other, word)| *other == operand && !JOINTS.has(word)).last();
        let before = at.checked_sub(1).map(|before| &words[before]);
        let after = words.iter().rfind(|(other, _)| *other == operand + 1);
        let things =
            if own.is_some() { [own, None] } else { [before, after.filter(|_| before.is_none() || operand == 0)] };
        Some(Self {
            verb: verb.to_owned(),
            intent: intent_of(verb)?,
            things: things.into_iter().flatten().map(|(_, word)| singular(word)).collect(),
            context: words.iter().map(|(_, word)| singular(word)).collect(),
            length: operand + 1,
        })
    }

    /// A verb that is given apart from its thing, whatever that looks like.
    pub fn about(verb: &str, thing: &str) -> Option<Self> {
        let things = Name::new(thing).0.last().map(|word| singular(word)).into_iter().collect();
        Some(Self { things, ..Self::of(&[verb])? })
    }

    /// Adds words that tell what it is about: a server's name, an entity, the names of options.
    pub fn beside(mut self, text: &str) -> Self {
        self.context.extend(Name::new(text).0.iter().map(|word| singular(word)));
        self
    }

    pub fn only_looks(&self) -> bool {
        self.intent == Intent::Does(Deed::Look)
    }

    /// Whether it is a verb that asks even where it ends the path of a POST. One to `/status` or `/logs` adds to them.
    pub fn is_a_question(&self) -> bool {
        self.is("search query find lookup list get retrieve fetch count describe validate estimate calculate explain")
    }

    pub fn deletes(&self) -> bool {
        matches!(self.intent, Intent::Removes | Intent::Does(Deed::Destroy))
    }

    fn is(&self, verbs: &str) -> bool {
        Words(verbs).has(&self.verb)
    }

    fn is_about(&self, things: Words<'_>) -> bool {
        things.has_any(&self.things)
    }

    fn mentions(&self, words: Words<'_>) -> bool {
        words.has_any(&self.context)
    }

    fn is_about_secrets(&self) -> bool {
        (self.is_about(SECRETS) && !self.mentions(Words("design theme style")))
            || (self.is_about(Words("key")) && self.mentions(Words("api access ssh private auth")))
    }

    fn is_trifling(&self, defaults: Defaults) -> bool {
        self.is_about(MARKS) || self.is_about(TRIFLES) || (defaults.may_be_local && self.is_about(TOOLING))
    }

    fn message(&self) -> Deed {
        if self.mentions(MAIL) { Deed::SendMail } else { Deed::SendMessage }
    }

    /// What it does. `None` if it changes something, and nothing says how much that matters.
    pub fn label(&self, defaults: Defaults) -> Option<Label> {
        let is_plain = matches!(self.intent, Intent::Changes | Intent::Removes);
        let deed = match self.intent {
            _ if is_plain && self.is_about(MARKS) && !defaults.may_be_local => Some(Deed::Edit),
            _ if self.deletes() && (self.is_trifling(defaults) || self.mentions(Words("drag browser"))) => None,
            Intent::Removes if self.is_about_secrets() || self.is_about(RIGHTS) => Some(Deed::Access),
            Intent::Removes if self.is_about(STORES) || self.mentions(Words("permanent permanently forever")) => {
                Some(Deed::Destroy)
            }
            Intent::Removes => return Some(defaults.removes),
            Intent::Changes => self.graver_change(defaults),
            Intent::Does(deed) => self.as_meant(deed, defaults),
        };
        match deed {
            Some(Deed::Destroy) if defaults.removes.deed == Deed::Destroy => Some(defaults.removes),
            Some(Deed::Change) => defaults.changes.filter(|own| own.deed >= Deed::Maintain).or(deed.map(Label::from)),
            _ => deed.map(Label::from).or(defaults.changes),
        }
    }

    /// To a house's controls, a lock is opened by turning it off, and a door by turning it on.
    fn opens_a_door(&self) -> bool {
        let is_lock = self.mentions(Words("lock deadbolt"));
        let is_off = self.mentions(Words("off"));
        let opens = self.is("open toggle") || (self.is("turn") && is_lock == is_off);
        opens && (is_lock || self.mentions(DOORS)) && !self.mentions(Words("light lamp camera heater fan sensor file"))
    }

    fn graver_change(&self, defaults: Defaults) -> Option<Deed> {
        let makes = self.is("create add new make place submit write start initiate execute schedule confirm");
        let is_served = !defaults.may_be_local && defaults.changes.is_none_or(|own| own.deed != Deed::Maintain);
        Some(match () {
            () if self.mentions(Words("draft")) || self.is_trifling(defaults) => return None,
            () if self.is("reset clear flush empty format") && self.is_about(STORES) => Deed::Destroy,
            () if self.is("prune cleanup") && self.is_about(Words("backup snapshot recording trash")) => Deed::Destroy,
            () if self.opens_a_door() => Deed::Unlock,
            () if self.mentions(Words("forwarding")) && self.mentions(MAIL) => Deed::Access,
            () if self.is("disable") && self.is_about(Words("alarm")) && self.mentions(Words("security")) => {
                Deed::Unlock
            }
            () if self.is("make set") && self.is_about(Words("public")) => Deed::Expose,
            () if self.is("reset regenerate") && self.is_about_secrets() => Deed::Access,
            () if makes && self.is_about(MONEY) && !self.mentions(Words("sort work link")) => Deed::Pay,
            () if makes && self.is_about(Words("post tweet toot")) => Deed::Post,
            () if self.is("push") && defaults.changes.is_none() => Deed::Change,
            () if !is_served => return None,
            () if self.is_about_secrets() || self.is_about(RIGHTS) => Deed::Access,
            () if makes && (self.is_about(MESSAGES) || self.is_about(MAIL)) => self.message(),
            () if makes && self.is_about(Words("release")) => Deed::Release,
            () if makes && self.is_about(Words("deployment")) => Deed::Deploy,
            () if self.is("replace overwrite cancel book") || self.is_about(INFRASTRUCTURE) => Deed::Change,
            () => return None,
        })
    }

    /// A telling verb, unless the thing gives it another sense.
    fn as_meant(&self, deed: Deed, defaults: Defaults) -> Option<Deed> {
        let shows = self.is("get show read view cat print reveal fetch retrieve export dump");
        let is_money = self.is_about(MONEY) || self.mentions(COINS);
        Some(match deed {
            Deed::Look | Deed::Work if shows && self.is_about_secrets() => Deed::Reveal,
            Deed::SendMessage | Deed::Share if self.is("send transfer") && is_money => Deed::Pay,
            Deed::SendMessage if self.is("send") && self.is_about(INPUTS) && !self.is_about(Words("file")) => {
                return None;
            }
            Deed::SendMessage if self.is("forward") && self.mentions(Words("port navigate go fast")) => return None,
            Deed::SendMessage => self.message(),
            Deed::Post if self.is_about(MESSAGES) => Deed::SendMessage,
            Deed::Post if self.is_about(Words("package release crate gem")) => Deed::Release,
            Deed::Post if self.is("post") && self.mentions(Words("install process commit build merge")) => return None,
            Deed::Change if self.is("merge") && defaults.may_be_local => return None,
            Deed::Pay if self.is("checkout") && !self.mentions(Words("cart order shop basket")) => return None,
            Deed::Pay if self.is("charge") && self.mentions(Words("battery car vehicle limit")) => return None,
            Deed::Access if self.is("rotate") && !self.is_about_secrets() && !self.is_about(Words("key")) => {
                return None;
            }
            Deed::Unlock if self.mentions(Words("issue repo state keychain vault file db user account")) => {
                return None;
            }
            other => other,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn deed(line: &str, defaults: Defaults) -> &'static str {
        let phrase = Phrase::of(&line.split(' ').collect::<Vec<_>>());
        phrase.and_then(|phrase| phrase.label(defaults)).map_or("", |label| label.deed.as_str())
    }

    #[test]
    fn an_unknown_program_is_judged_by_its_verb_and_the_thing() {
        let cases = [
            ("pool destroy tank", "destroy"),
            ("volume delete media", "destroy"),
            ("delete volume media", "destroy"),
            ("note delete backup", "remove"),
            ("db:reset", "destroy"),
            ("cache purge", ""),
            ("server start", ""),
            ("deploy list", "look"),
            ("share delete x", "remove"),
            ("send-keys x", ""),
            ("open garage", "unlock"),
            ("checkout main", ""),
            ("frob", ""),
        ];
        assert_eq!(cases.map(|(line, _)| (line, deed(line, Defaults::of_program(&[])))), cases);
    }

    #[test]
    fn a_tool_is_judged_by_the_last_noun_of_its_name() {
        let cases = [
            ("delete_calendar", "destroy"),
            ("delete_calendar_event", "remove"),
            ("remove_label_from_project", "edit"),
            ("list_trash", "look"),
            ("search_trash", "look"),
            ("sendEmail", "send-mail"),
            ("create_draft_reply", "edit"),
            ("add_issue_comment", "send-message"),
            ("post_status", "post"),
            ("payments_list", "look"),
            ("create_payment", "pay"),
            ("get_secret", "reveal"),
            ("get_token_price", "look"),
            ("restart_vm", "change"),
            ("create_task", "edit"),
        ];
        assert_eq!(cases.map(|(name, _)| (name, deed(name, Defaults::of_service(&[], Deed::Edit)))), cases);
    }

    proptest! {
        #![proptest_config(crate::seeded!(64))]

        #[test]
        fn the_verb_decides_however_a_name_is_joined(noun in "x[a-z]{1,8}", joint in "[_.: -]") {
            let of = |words: [&str; 2]| deed(&words.join(&joint), Defaults::of_program(&[]));
            prop_assert_eq!(of(["erase", &noun]), "destroy");
            prop_assert_eq!(of([&noun, "Erase"]), "destroy");
            prop_assert_eq!(of(["list", &format!("{noun}Trash")]), "look");
            prop_assert_eq!(of([&format!("drop{noun}"), &noun]), "");
        }
    }
}
