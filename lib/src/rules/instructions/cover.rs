//! Whether an instruction orders an act: the same verb, and the same recipient, host, branch or item.

use super::grammar::{has, is_at};
use super::listings;
use super::messages::{is_the_mail, repository_in, shared_with};
use super::subject::{Destination, Form};
use super::verbs::{self, CHORES, VAGUE, are_alike, is_verb};
use super::{Alias, Instruction, Instructions, Subject, Word};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::Deed;
use crate::stakes::repository::is_shared_branch;

/// What may stand in an order to push, merge or deploy that needs no more to be said.
pub(super) const THE_WORK: Words<'_> = Words(
    "it this that them these everything all the my our your change changes commit commits fix fixes work code pr pull \
     request branch up in out to into origin directly straight again too as well me for and site app latest new build \
     version prod production staging preview live remote upstream github gitlab local what have got we i you both \
     those stuff edits website current a please",
);

/// The most things that one instruction covers in a call.
const IN_PROPORTION: usize = 5;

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
    !whole.is_empty() && (has(&whole) || has_parts || short_names(&whole).any(has))
}

/// What a thing is called without its folder or kind, and without its tag or ending: `deploy/web`, `redis:7`,
/// `tank/data@monday`, `nginx.service`.
fn short_names(whole: &str) -> impl Iterator<Item = &str> {
    let is_address = whole.contains("://") || (whole.contains('@') && !whole.contains('/'));
    let untagged = whole.split(['@', ':']).next().unwrap_or(whole).trim_end_matches('/');
    let last = untagged.rsplit('/').next().unwrap_or(untagged);
    let stem = last.split_once('.').filter(|(_, ending)| ending.chars().all(char::is_alphabetic));
    [untagged, last].into_iter().chain(stem.map(|(stem, _)| stem)).filter(move |name| !is_address && !name.is_empty())
}

/// Whether a service's name is the owner's words run together, or goes on from one: `homeassistant`, `postgresql`.
fn is_spelled_otherwise(words: &[&Word], name: &str) -> bool {
    let name = name.trim_end_matches(".service").to_lowercase();
    let is_telling = |word: &&Word| listings::is_telling(&word.text);
    let mut phrases = words.split(|word| !is_telling(word));
    let begins_it = |phrase: &[&Word]| {
        let said = phrase.iter().map(|word| word.text.replace('-', "")).collect::<String>();
        said.len() > 3 && name.starts_with(&said)
    };
    name.chars().all(char::is_alphabetic) && phrases.any(begins_it)
}

pub(super) struct Match<'a> {
    all: &'a Instructions,
    pub instruction: &'a Instruction,
    pub subject: &'a Subject,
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

impl Match<'_> {
    pub(super) fn says(&self, verbs: &str) -> bool {
        Words(verbs).has(&self.instruction.verb)
    }

    pub(super) fn does(&self, words: &str) -> bool {
        self.subject.does(words)
    }

    fn objects(&self) -> impl Iterator<Item = &Word> + Clone {
        self.instruction.objects.iter().chain(&self.instruction.antecedents)
    }

    pub(super) fn has_object(&self, words: &str) -> bool {
        self.instruction.objects.iter().any(|word| Words(words).has(&word.text))
    }

    /// Whether the instruction names a thing, itself or by a name that a listing resolved.
    fn names<'w>(&self, words: impl Iterator<Item = &'w Word> + Clone, thing: &str) -> bool {
        let is_host = |alias: &Alias| {
            alias.is_host() && alias.id.eq_ignore_ascii_case(thing) && has_name(words.clone(), &alias.name)
        };
        has_name(words.clone(), thing)
            || self.aliases.iter().any(is_host)
            || listings::picks(words, thing, self.aliases)
    }

    fn holds(&self) -> bool {
        let is_of_a_job = self.subject.is_job();
        let is_put_off = self.instruction.is_for_later || self.instruction.is_recurring;
        match &self.subject.form {
            Form::Never | Form::Message(_) => false,
            _ if self.has_object("dry dry-run simulate") => false,
            form if !self.starts_with_a_verb() => {
                let is_plain = *form == Form::Other && !is_of_a_job && !self.subject.has_remark;
                is_plain && !is_put_off && self.has_the_gist() && self.is_in_its_place()
            }
            Form::Schedule if self.schedules() => true,
            Form::Schedule if self.does("create add") => false,
            _ if is_put_off && !is_of_a_job && !self.does("event calendar") => false,
            Form::Push { name, is_tag } => self.pushes(name, *is_tag),
            Form::Request(address) if self.subject.things.is_empty() => {
                let is_it =
                    |word: &Word| word.text.rsplit("://").next().map(|it| it.trim_end_matches('/')) == Some(address);
                let is_spelled_out =
                    self.objects().any(is_it) && (self.has_verb() || self.says("trigger hit call run push put"));
                is_spelled_out || (self.has_verb() && self.has_host() && self.is_in_its_fields())
            }
            Form::Share(people) => self.has_verb() && self.has_things() && self.shares_with(people),
            _ if self.subject.has_remark && !self.gives_a_reason() => false,
            _ if is_of_a_job => self.has_verb() && (self.has_things() || self.has_object("that this")),
            _ => {
                let is_said = self.has_verb() && self.has_things() && self.has_host();
                (is_said || (self.subject.form == Form::Other && self.has_the_gist())) && self.is_in_its_place()
            }
        }
    }

    /// Whether its first word is surely a verb. In "issue 12 on github" it is not.
    pub(super) fn starts_with_a_verb(&self) -> bool {
        let verb = &self.instruction.verb;
        is_verb(verb) || verbs::can_order(verb) || is_at(&self.instruction.objects, 0, "it them the that this my")
    }

    /// An order about a job that there is, or to schedule a meeting, sets none up.
    fn schedules(&self) -> bool {
        let is_job = self.has_object("cron cronjob job");
        let ends_one =
            ["delete", "stop", "pause", "disable"].iter().any(|verb| are_alike(&self.instruction.verb, verb));
        let is_about_one =
            is_job && (self.says(CHORES.0) || self.says("run trigger")) && self.has_object("the my that");
        let is_meeting = self.has_object("meeting call appointment lunch with") && !is_job;
        let is_once = self.does("at") && self.instruction.is_for_later;
        let is_ordered = self.instruction.is_recurring || is_job || is_once || (self.says("schedule") && !is_meeting);
        is_ordered && !ends_one && !is_about_one
    }

    /// Whether a request that makes something holds a name from the order: "add Dune to radarr".
    fn is_in_its_fields(&self) -> bool {
        let mut named = self.instruction.objects.iter().take_while(|word| !word.is("to on in"));
        self.does("create")
            && named.any(|word| listings::is_telling(&word.text) && self.subject.fields.contains(&word.text))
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

    fn pushes(&self, branch: &str, is_tag: bool) -> bool {
        let objects = &self.instruction.objects;
        let is_where_to =
            objects.windows(2).any(|pair| Words("to into on onto").has(&pair[0].text) && pair[1].text == branch);
        let is_version = |word: &Word| word.text.trim_start_matches('v') == branch.trim_start_matches('v');
        let has_other_version =
            self.all.words.iter().any(|word| word.text.contains('.') && is_shared_branch(&word.text));
        let is_the_tag = is_tag && self.has_object("tag tags") && (!has_other_version || branch.contains("tag"));
        let is_named = has_name(self.objects(), branch) || self.objects().any(is_version) || is_the_tag;
        let is_named = is_named || (is_tag && self.has_object("tag tags") && self.all.mention(branch));
        let wants_review = has(&self.all.words, "branch pr mr review");
        let names_another = objects.iter().any(|word| is_shared_branch(&word.text) && word.text != branch);
        let is_natural = !is_tag && is_shared_branch(branch) && !branch.starts_with('v') && !wants_review;
        let is_natural = is_natural && !names_another && self.is_of_the_work();
        (self.says("push") && (is_named || is_natural))
            || (self.says("ship") && is_natural)
            || (self.says("merge land ship get put") && is_where_to)
    }

    /// Whether the instruction is about nothing but the work at hand: "push the typo fix", and not "push the button".
    fn is_of_the_work(&self) -> bool {
        let objects = &self.instruction.objects;
        let named_end = objects.iter().position(|word| word.is("fix change changes commit commits")).unwrap_or(0);
        let is_the_tool = |word: &Word| self.subject.words.first() == Some(&word.text);
        objects[named_end..].iter().all(|word| THE_WORK.has(&word.text) || is_the_tool(word))
    }

    /// A number names a thing only as "#12", "issue 12" or "merge 12", and not in "the 12 files".
    pub(super) fn names_thing(&self, thing: &str) -> bool {
        let words: Vec<&Word> = self.objects().collect();
        let is_a_count =
            |pair: &[&Word]| pair[1].text == thing && Words("the all last first top these those by").has(&pair[0].text);
        let is_number = thing.parse::<u64>().is_ok();
        let is_a_mail =
            self.subject.deed == Deed::Remove && is_the_mail(&self.instruction.objects, thing, self.aliases);
        let is_named = self.names(self.objects(), thing) || is_spelled_otherwise(&words, thing);
        is_a_mail || (is_named && !(is_number && words.windows(2).any(is_a_count)))
    }

    fn has_verb(&self) -> bool {
        let verb = &self.instruction.verb;
        let brings_up = self.does("compose") && self.does("up") && are_alike(verb, "restart");
        let is_done = |word: &String| verbs::is_carried_out_by(verb, word);
        let is_told = brings_up || self.subject.words.iter().any(is_done) || self.spells_the_command();
        let has_its_own = self.subject.words.iter().any(|word| is_verb(word) && !VAGUE.has(word));
        let is_vague = VAGUE.has(verb) || (self.says("start stop enable disable") && self.subject.has_switch(verb));
        match self.subject.deed {
            Deed::Remove => are_alike(verb, "delete") || (is_told && !self.does("delete rm remove")),
            Deed::Deploy if self.says("run execute apply") && !has_its_own => self.runs_a_playbook(),
            Deed::Deploy if self.does("undo") => are_alike(verb, "rollback"),
            Deed::Deploy => is_told || (are_alike(verb, "deploy") && !self.does("scale rollback undo restart")),
            Deed::Change => is_told || (is_vague && !has_its_own),
            _ => is_told,
        }
    }

    /// "Run site.yml against web-2": the call has to be limited to the hosts that are named.
    fn runs_a_playbook(&self) -> bool {
        let hosts = self.instruction.objects.iter().skip_while(|word| !word.is("on against for to"));
        let mut hosts = hosts.filter(|word| !word.is("on against for to the and only just all hosts"));
        !self.subject.things.is_empty() && hosts.all(|word| self.is_in_call(word))
    }

    pub(super) fn is_in_call(&self, word: &Word) -> bool {
        Name::new(&word.text).0.iter().all(|part| self.subject.fields.contains(part))
    }

    /// "Run apt upgrade", "run the backup script".
    fn spells_the_command(&self) -> bool {
        let is_said = |word: &String| self.objects().any(|said| Name::new(&said.text).0.contains(word));
        let mut telling = self.subject.words.iter().filter(|word| !Words("sh py bash python python3 get").has(word));
        let has_verb = self.subject.words.iter().any(|word| is_verb(word) && is_said(word));
        self.says("run execute trigger") && (has_verb || (telling.clone().count() > 0 && telling.all(is_said)))
    }

    pub(super) fn has_things(&self) -> bool {
        let things = &self.subject.things;
        if self.does("cp scp rsync upload copy") && !things.is_empty() {
            let is_the_work =
                (are_alike(&self.instruction.verb, "deploy") || self.says("publish")) && self.names_host();
            return is_the_work || things.iter().any(|thing| self.names_thing(thing));
        }
        // After the first, the operands of these are new names and values.
        let takes_values =
            self.does("share snapshot create set rename mv move tag scale resize update edit assign rollback helm run");
        let named = if takes_values { things.len().min(1) } else { things.len() };
        if named > 0 && !self.does("create") {
            let are_named = named <= IN_PROPORTION && things[..named].iter().all(|thing| self.names_thing(thing));
            return are_named || (self.subject.is_at_hand && self.needs_no_thing());
        }
        self.needs_no_thing()
    }

    /// With no thing named, the subcommand has to say what it is about, or there has to be just one that it can be.
    fn needs_no_thing(&self) -> bool {
        let nouns: Vec<&String> = self.subject.words.iter().skip(1).filter(|word| !is_verb(word)).collect();
        let is_about = |noun: &&String| has_name(self.objects(), noun) || self.has_object(&format!("{noun}s"));
        let is_about_it = nouns.last().is_some_and(is_about)
            || (self.does("issue") && self.has_object("bug ticket"))
            || (self.does("rerun") && self.has_object("ci build job jobs checks tests run workflow pipeline it"));
        let numbered =
            |pair: &[Word]| pair[1].text.starts_with('#') || pair[0].is("issue pr mr run") && pair[1].is_number();
        let objects = &self.instruction.objects;
        let has_number = objects.first().is_some_and(|first| bare(&first.text).parse::<u32>().is_ok())
            || objects.windows(2).any(numbered);
        let is_natural = self.does("merge") || self.subject.deed == Deed::Deploy;
        let is_merged_into = |word: &Word| THE_WORK.has(&word.text) || is_shared_branch(&word.text);
        // `pihole -g` says nothing that words could be compared with.
        let is_verbless_upkeep = self.subject.is_upkeep && !self.subject.words.iter().any(|word| is_verb(word));
        let is_the_host = |word: &Word| {
            word.is("on os system packages updates upgrades patches pending security apt") || self.is_its_host(word)
        };
        let is_all_of_it =
            self.does("package") && objects.iter().all(|word| THE_WORK.has(&word.text) || is_the_host(word));
        (is_natural && (objects.iter().all(is_merged_into) || self.is_of_the_work() || self.names_its_app()))
            || (is_about_it && !has_number)
            || self.spells_the_command()
            || is_all_of_it
            || (nouns.is_empty() && self.names_host() && (!self.says(VAGUE.0) || is_verbless_upkeep))
    }

    pub(super) fn is_its_host(&self, word: &Word) -> bool {
        self.subject.host.as_ref().is_some_and(|host| self.names([word].into_iter(), host))
    }

    /// Whether an order to deploy names what the call's options or folder do. A call without options deploys the
    /// project at hand, whatever the owner calls it, to the one place that is set up.
    fn names_its_app(&self) -> bool {
        let is_bare = self.subject.has_no_arguments;
        let has_to_show = |word: &&Word| {
            word.is("staging preview dev test vercel netlify fly heroku render railway")
                || !(is_bare || THE_WORK.has(&word.text) || word.is("on with cluster namespace"))
        };
        self.subject.deed == Deed::Deploy
            && self.instruction.objects.iter().filter(has_to_show).all(|it| self.is_in_call(it))
    }

    /// An order to deploy to staging is none to deploy to production.
    fn has_its_stage(&self) -> bool {
        let is_for_staging = self.subject.fields.iter().any(|word| word == "staging");
        !(self.subject.is_for_production && self.has_object("staging preview dev test")
            || is_for_staging && self.has_object("prod production") && self.subject.deed == Deed::Deploy)
    }

    pub(super) fn names_host(&self) -> bool {
        let Some(host) = &self.subject.host else { return false };
        let labels: Vec<&str> = host.split('.').collect();
        let service = labels.iter().rev().nth(1).filter(|_| matches!(self.subject.form, Form::Request(_)));
        let is_in_address = |word: &Word| word.text.split('/').nth(2) == Some(host) && word.text.contains("://");
        self.instruction.objects.iter().any(is_in_address)
            || [host.as_str(), service.unwrap_or(&labels[0])].iter().any(|name| self.all.mention(name))
    }

    /// A host that the owner leaves out has to be theirs, and they must not have named another.
    pub(super) fn has_host(&self) -> bool {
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
        let is_on_one = objects.windows(2).any(|pair| pair[0].text == "on" && !pair[1].is("it there that"));
        let names_one = self.aliases.iter().any(|alias| alias.is_host() && has_name(objects.iter(), &alias.name));
        if (is_on_one || names_one) && !matches!(self.subject.form, Form::Request(_)) {
            let is_login = |word: &Word| bare(&word.text).split_once('@').is_some_and(|(_, it)| it == host);
            return self.names(objects.iter(), host)
                || objects.iter().any(is_login)
                || has_name(objects.iter(), host.split('.').next().unwrap_or(host));
        }
        self.names_host() || self.aliases.iter().any(is_called_so) || (is_own(host) && !names_another())
    }
}
