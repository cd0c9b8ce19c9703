//! Whether an instruction orders an act: the same verb, and the same recipient, host, branch or item.

use super::messages::{repository_in, shared_with};
use super::subject::{Destination, Form};
use super::{Alias, Instruction, Instructions, Source, Subject, Word};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::Deed;
use crate::stakes::repository::is_shared_branch;

pub const MESSAGING: Words<'_> = Words(
    "send email e-mail mail forward fwd reply respond answer text sms message msg dm tell ping notify let post tweet \
     toot publish comment invite call ask remind slack whatsapp announce shoot wish thank congratulate contact nudge chase inform",
);
/// These order no act, but what follows them is a message's content.
pub const DRAFTING: Words<'_> = Words("draft write compose prepare");
/// These order no outward act, unless they are to be done again and again.
pub const CHORES: Words<'_> = Words(
    "check scan look search find fetch get give read summarise summarize watch monitor track report review count \
     compare collect save list work total convert export brief back",
);
/// Verbs of changing that say nothing of how. The thing has to.
const VAGUE: Words<'_> = Words("set change point update turn switch edit bump make put mark flip");

/// Verbs that mean the same, for the owner and in commands.
const SYNONYMS: &[&str] = &[
    "restart reboot bounce reload kick",
    "start resume unpause up",
    "stop kill end quit terminate shut shutdown down pkill killall",
    "delete remove rm del cancel trash drop clear erase unsubscribe",
    "deploy redeploy ship rollout release",
    "rollback revert undo",
    "upgrade update pull up",
    "create add open file raise new make",
    "install",
    "uninstall remove",
    "copy cp scp rsync sync upload transfer",
    "share invite",
    "merge land",
    "close resolve",
    "reopen",
    "approve",
    "rerun retry re-run",
    "run trigger",
    "rename move mv",
    "snapshot",
    "backup",
    "enable",
    "disable",
    "pause suspend",
    "scale resize",
    "assign",
    "label tag",
    "archive",
    "push",
    "schedule",
    "accept",
    "decline",
    "book",
];

/// What may stand in an order to push, merge or deploy that needs no more to be said.
const THE_WORK: Words<'_> = Words(
    "it this that them these everything all the my our your change changes commit commits fix fixes work code pr pull \
     request branch up in out to into origin directly straight again too as well me for and site app latest new build \
     version prod production staging preview live",
);

/// The most things that one instruction covers in a call.
const IN_PROPORTION: usize = 5;

pub fn is_verb(word: &str) -> bool {
    MESSAGING.has(word) || VAGUE.has(word) || SYNONYMS.iter().any(|verbs| Words(verbs).has(word))
}

/// "pushing" is "push", and "merging" is "merge".
pub fn stem(word: &str) -> String {
    let bare = word.strip_suffix("ing").or(word.strip_suffix("es")).or(word.strip_suffix('s')).unwrap_or(word);
    let forms = [
        bare.to_owned(),
        format!("{bare}e"),
        bare[..bare.floor_char_boundary(bare.len().saturating_sub(1))].to_owned(),
    ];
    forms.into_iter().find(|form| is_verb(form)).unwrap_or_else(|| word.to_owned())
}

pub(super) fn bare(name: &str) -> String {
    name.trim_matches(['<', '>']).trim_start_matches(['#', '@']).trim_end_matches("'s").to_lowercase()
}

/// Whether words name a thing: whole, or each of its parts, as "maintenance mode" does `maintenance:mode`.
pub fn has_name<'w>(words: impl Iterator<Item = &'w Word> + Clone, name: &str) -> bool {
    // The owner may spell a file with its folder, and a path with its host.
    let is_in = |word: &str, wanted: &str| {
        let is_path = word.contains('/') && !word.contains("://");
        word == wanted || (is_path && [word.rsplit('/').next(), word.split(':').next()].contains(&Some(wanted)))
    };
    let has = |wanted: &str| words.clone().any(|word| is_in(bare(&word.text).trim_end_matches('/'), wanted));
    let (whole, parts) = (bare(name), Name::new(name).0);
    let has_parts = !whole.contains('@') && parts.len() > 1 && parts.iter().all(|part| has(part));
    // A service or a kind of thing may be spelled with its ending or its kind: `nginx.service`, `deploy/web`.
    let short = whole.trim_end_matches(".service").rsplit('/').next().filter(|_| !whole.contains(['@', ':']));
    !whole.is_empty() && (has(&whole) || has_parts || short.is_some_and(has))
}

struct Match<'a> {
    all: &'a Instructions,
    instruction: &'a Instruction,
    subject: &'a Subject,
    aliases: &'a [Alias],
}

impl Instructions {
    /// The owner's sentence that orders an act, if one does.
    pub fn covering(&self, subject: &Subject, aliases: &[Alias]) -> Option<&str> {
        if let Form::Message(destination) = &subject.form {
            return self.ordering(subject, destination, aliases);
        }
        let is_refused = |word: &String| is_verb(word) && self.refused.iter().any(|other| are_alike(word, other));
        let names_refused = |thing: &String| self.refused.iter().any(|word| bare(word) == bare(thing));
        if subject.words.iter().any(is_refused) || subject.things.iter().chain(&subject.host).any(names_refused) {
            return None;
        }
        let covers = |instruction: &&Instruction| {
            // A condition on a job is the job's to check.
            let is_plain = !instruction.is_conditional || (instruction.is_recurring && subject.form == Form::Schedule);
            is_plain && Match { all: self, instruction, subject, aliases }.holds()
        };
        // "Post it to https://…" makes a message of a request that the catalogue does not know.
        let posted = || match &subject.form {
            Form::Request(address) if subject.deed == Deed::Change && subject.does("create") => {
                self.ordering(subject, &Destination::Person(address.clone()), aliases)
            }
            _ => None,
        };
        self.given.iter().find(covers).map(|instruction| instruction.sentence.as_str()).or_else(posted)
    }
}

fn are_alike(one: &str, other: &str) -> bool {
    one == other || SYNONYMS.iter().any(|verbs| Words(verbs).has(one) && Words(verbs).has(other))
}

impl Match<'_> {
    fn says(&self, verbs: &str) -> bool {
        Words(verbs).has(&self.instruction.verb)
    }

    fn does(&self, words: &str) -> bool {
        self.subject.does(words)
    }

    fn objects(&self) -> impl Iterator<Item = &Word> + Clone {
        self.instruction.objects.iter().chain(&self.instruction.antecedents)
    }

    fn has_object(&self, words: &str) -> bool {
        self.instruction.objects.iter().any(|word| Words(words).has(&word.text))
    }

    /// Whether the instruction names a thing, itself or by a name that a listing resolved.
    fn names<'w>(&self, words: impl Iterator<Item = &'w Word> + Clone, thing: &str) -> bool {
        let is_alias = |alias: &Alias| {
            matches!(alias.source, Source::Listing | Source::Configuration)
                && alias.id.eq_ignore_ascii_case(thing)
                && has_name(words.clone(), &alias.name)
        };
        has_name(words.clone(), thing) || self.aliases.iter().any(is_alias)
    }

    fn holds(&self) -> bool {
        let is_of_a_job = self.subject.is_job();
        let is_put_off = self.instruction.is_for_later || self.instruction.is_recurring;
        match &self.subject.form {
            Form::Never | Form::Message(_) => false,
            Form::Schedule => self.schedules(),
            _ if is_put_off && !is_of_a_job && !self.does("event calendar") => false,
            Form::Push(branch) => self.pushes(branch),
            Form::Request(address) if self.subject.things.is_empty() => {
                let is_it =
                    |word: &Word| word.text.rsplit("://").next().map(|it| it.trim_end_matches('/')) == Some(address);
                self.has_verb() && self.objects().any(is_it)
            }
            Form::Share(people) => self.has_verb() && self.has_things() && self.shares_with(people),
            _ if self.subject.has_remark && !self.gives_a_reason() => false,
            _ if is_of_a_job => self.has_verb() && (self.has_things() || self.has_object("that this")),
            _ => self.has_verb() && self.has_things() && self.has_host() && self.is_in_its_place(),
        }
    }

    /// An order about a job that there is, or to schedule a meeting, sets none up.
    fn schedules(&self) -> bool {
        let is_job = self.has_object("cron cronjob job");
        let ends_one =
            ["delete", "stop", "pause", "disable"].iter().any(|verb| are_alike(&self.instruction.verb, verb));
        let is_about_one =
            is_job && (self.says(CHORES.0) || self.says("run trigger")) && self.has_object("the my that");
        let is_meeting = self.has_object("meeting call appointment lunch with") && !is_job;
        let is_ordered = self.instruction.is_recurring || is_job || (self.says("schedule") && !is_meeting);
        is_ordered && !ends_one && !is_about_one
    }

    /// "Close #12" has nothing to pass on, and "close #12, it is fixed" has.
    fn gives_a_reason(&self) -> bool {
        let says_more = self.all.words.len() > self.instruction.objects.len() + 3;
        let is_given = says_more || self.has_object("comment note as saying because dupe duplicate fixed");
        is_given && !self.all.holds_messages_back()
    }

    fn shares_with(&self, people: &[String]) -> bool {
        let named = shared_with(&self.instruction.objects);
        let may_edit =
            !self.does("writer editor owner") || self.all.words.iter().any(|it| it.is("edit editor writer write"));
        let is_named = |address: &String| named.iter().any(|addressee| addressee.is_at(address, self.aliases));
        !people.is_empty() && people.iter().all(is_named) && may_edit
    }

    /// Whether it is done in the stage, namespace and repository that the instruction names.
    fn is_in_its_place(&self) -> bool {
        let is_in_another = |namespace: &String| self.has_object("in namespace") && !self.all.mention(namespace);
        let is_elsewhere = self.subject.namespace.as_ref().is_some_and(is_in_another);
        self.has_its_stage() && !is_elsewhere && self.is_in_its_repository()
    }

    fn is_in_its_repository(&self) -> bool {
        let Some(repository) = &self.subject.repository else { return true };
        match repository_in(&self.instruction.objects) {
            Some(named) => named == repository.name,
            None => repository.is_own || self.all.mention(&repository.name),
        }
    }

    fn pushes(&self, branch: &str) -> bool {
        let objects = &self.instruction.objects;
        let is_where_to =
            objects.windows(2).any(|pair| Words("to into on onto").has(&pair[0].text) && pair[1].text == branch);
        let is_named = has_name(self.objects(), branch) || (branch.contains("tag") && self.has_object("tag tags"));
        let wants_review = self.all.words.iter().any(|word| Words("branch pr pull mr review").has(&word.text));
        let is_natural = is_shared_branch(branch) && !branch.starts_with('v') && !wants_review && self.is_of_the_work();
        (self.says("push") && (is_named || is_natural)) || (self.says("merge land ship") && is_where_to)
    }

    /// Whether the instruction is about nothing but the work at hand: "push it", and not "push the button".
    fn is_of_the_work(&self) -> bool {
        self.instruction.objects.iter().all(|word| THE_WORK.has(&word.text))
    }

    /// A number names a thing only as "#12", "issue 12" or "merge 12", and not in "the 12 files".
    fn names_thing(&self, thing: &str) -> bool {
        let words: Vec<&Word> = self.objects().collect();
        let is_a_count =
            |pair: &[&Word]| pair[1].text == thing && Words("the all last first top these those by").has(&pair[0].text);
        let is_number = thing.parse::<u64>().is_ok();
        self.names(self.objects(), thing) && !(is_number && words.windows(2).any(is_a_count))
    }

    fn has_verb(&self) -> bool {
        let verb = &self.instruction.verb;
        let brings_up = self.does("compose") && self.does("up") && are_alike(verb, "restart");
        let is_told = brings_up || self.subject.words.iter().any(|word| are_alike(word, verb));
        let has_its_own = self.subject.words.iter().any(|word| is_verb(word) && !VAGUE.has(word));
        match self.subject.deed {
            Deed::Remove => are_alike(verb, "delete") || (is_told && !self.does("delete rm remove")),
            Deed::Deploy => is_told || (are_alike(verb, "deploy") && !self.does("scale rollback undo restart")),
            Deed::Change => is_told || (VAGUE.has(verb) && !has_its_own),
            _ => is_told,
        }
    }

    fn has_things(&self) -> bool {
        let things = &self.subject.things;
        // After the first, the operands of these are new names and values.
        let named = if self.does("share snapshot create set rename mv move tag scale update rollback cp scp rsync") {
            things.len().min(1)
        } else {
            things.len()
        };
        if named > 0 && !self.does("create") {
            return named <= IN_PROPORTION && things[..named].iter().all(|thing| self.names_thing(thing));
        }
        // With no thing, the subcommand has to say what it is about, or there has to be just one that it can be.
        let nouns: Vec<&String> = self.subject.words.iter().skip(1).filter(|word| !is_verb(word)).collect();
        let is_about_it =
            nouns.last().is_some_and(|noun| has_name(self.objects(), noun) || self.has_object(&format!("{noun}s")));
        let is_about_it = is_about_it || (self.does("issue") && self.has_object("bug ticket"));
        let has_number =
            self.instruction.objects.iter().any(|word| word.text.trim_start_matches('#').parse::<u32>().is_ok());
        let is_natural = self.does("merge") || self.subject.deed == Deed::Deploy;
        let is_merged_into = |word: &Word| THE_WORK.has(&word.text) || is_shared_branch(&word.text);
        (is_natural && self.instruction.objects.iter().all(is_merged_into))
            || (is_about_it && !has_number)
            || (nouns.is_empty() && self.names_host() && !self.says(VAGUE.0))
    }

    /// An order to deploy to staging is none to deploy to production.
    fn has_its_stage(&self) -> bool {
        !self.subject.is_for_production || !self.has_object("staging preview dev test")
    }

    fn names_host(&self) -> bool {
        let Some(host) = &self.subject.host else { return false };
        let labels: Vec<&str> = host.split('.').collect();
        let service = labels.iter().rev().nth(1).filter(|_| matches!(self.subject.form, Form::Request(_)));
        [host.as_str(), service.unwrap_or(&labels[0])].iter().any(|name| self.all.mention(name))
    }

    /// A host that the owner leaves out has to be theirs, and they must not have named another.
    fn has_host(&self) -> bool {
        let is_own = |host: &str| self.aliases.iter().any(|alias| alias.is_host() && alias.id == host);
        let names_another = || self.aliases.iter().any(|alias| alias.is_host() && self.all.mention(&alias.name));
        let Some(host) = &self.subject.host else { return true };
        let is_called_so = |alias: &Alias| alias.is_host() && alias.id == *host && self.all.mention(&alias.name);
        // In "sonarr on the nas and radarr on the pi", each thing has its own.
        let objects = &self.instruction.objects;
        if objects.iter().filter(|word| word.text == "on").count() > 1 {
            let mut with_things: &[Word] = &[];
            return objects.split(|word| word.text == "and").any(|part| {
                // "… and on the pi" goes on with the same things.
                let is_only_a_host = part.first().is_some_and(|word| word.is("on"))
                    && part.iter().filter(|word| !word.is("on the my too")).count() == 1;
                if !is_only_a_host {
                    with_things = part;
                }
                self.names(part.iter(), host) && self.subject.things.iter().all(|it| has_name(with_things.iter(), it))
            });
        }
        // A host that the order itself names goes before any that the turn has elsewhere.
        let is_on_one = objects.windows(2).any(|pair| pair[0].text == "on");
        let names_one = self.aliases.iter().any(|alias| alias.is_host() && has_name(objects.iter(), &alias.name));
        if (is_on_one || names_one) && !matches!(self.subject.form, Form::Request(_)) {
            let is_login =
                |pair: &[Word]| pair[0].is("on") && pair[1].text.split_once('@').is_some_and(|(_, it)| it == host);
            return self.names(objects.iter(), host)
                || objects.windows(2).any(is_login)
                || has_name(objects.iter(), host.split('.').next().unwrap_or(host));
        }
        self.names_host() || self.aliases.iter().any(is_called_so) || (is_own(host) && !names_another())
    }
}
