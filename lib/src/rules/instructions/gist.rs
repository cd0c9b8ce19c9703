//! Whether an order has the gist of an act whose verb it does not use: "stick menu.pdf on the nas".
//!
//! It has to name the destination, share a telling word with the call, and point the same way. No message, deletion,
//! push or job is covered like this.

use super::Word;
use super::cover::{Match, THE_WORK};
use super::grammar::{DETERMINERS, PLACES, is_at};
use super::verbs::{self, Way};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::Deed;

/// These fit any call, so they neither show that it is meant nor that another is.
const GENERAL: Words<'_> = Words(
    "service container server box machine vm stack daemon cluster namespace folder bucket old unused over onto back \
     now of there only against run sudo exec",
);
/// Words of the owner's for where a program deploys, after that program's.
const PLATFORMS: &[&str] =
    &["wrangler cloudflare", "flyctl fly", "kubectl kubernetes k8s k3s", "helm kubernetes k8s k3s"];
/// An order about one of these is not about the thing that it describes.
const WRITINGS: &str = "about notes note readme wiki runbook documentation summary list plan status stats";

/// "certs" and "certbot", "trim" and "fstrim", "pruning" and "prune".
fn are_akin(said: &str, spelled: &str) -> bool {
    let said = verbs::stem(said);
    let (said, spelled) = (said.trim_end_matches('s'), spelled.trim_end_matches('s'));
    let is_part = |part: &str, whole: &str| part.len() > 3 && (whole.starts_with(part) || whole.ends_with(part));
    said == spelled || is_part(said, spelled) || said.strip_prefix("re") == Some(spelled)
}

impl Match<'_> {
    pub(super) fn has_the_gist(&self) -> bool {
        let has_things = self.has_things() && (!self.subject.things.is_empty() || self.names_nothing_else());
        let is_about_it = has_things || (self.has_only_values() && self.shares_a_word());
        self.subject.deed != Deed::Remove
            && !self.has_object(WRITINGS)
            && self.points_the_same_way()
            && self.names_the_destination()
            && (is_about_it || self.deploys_there())
            && self.has_the_number()
    }

    /// Which ways the call points. A switch such as `--off` goes before its verbs.
    fn ways_of_call(&self) -> Vec<Way> {
        let ways = |words: &[String]| words.iter().filter_map(|word| Way::of_command(word)).collect::<Vec<_>>();
        let own = ways(&self.subject.words);
        let has = |word: &str| self.subject.fields.iter().any(|field| field == word);
        match () {
            () if own.contains(&Way::Back) || self.does("undo") => vec![Way::Back],
            () if own.is_empty() && Words("vacuum prune flush").has_any(&self.subject.fields) => vec![Way::Clear],
            () if own.is_empty() && Words("delete remove purge").has_any(&self.subject.fields) => vec![Way::Away],
            () if own.is_empty() && has("off") => vec![Way::Off],
            () if own.is_empty() && has("on") => vec![Way::On],
            () if own.is_empty() && self.subject.deed == Deed::Deploy => vec![Way::Put],
            () => own,
        }
    }

    fn points_the_same_way(&self) -> bool {
        let (verb, of_call) = (self.instruction.verb.as_str(), self.ways_of_call());
        let meant = Way::of_order(verb);
        let is_for_the_owner = is_at(&self.instruction.objects, 0, "me us")
            || (self.says("get grab") && !self.names_nothing_else() && self.subject.deed != Deed::Deploy);
        let is_too_final = self.says("pause suspend") && !self.does("pause suspend disable");
        if verbs::only_looks(verb) || is_for_the_owner || is_too_final {
            return false;
        }
        // "Pihole stats on the nas" starts with a program's name too.
        if meant.is_empty() && of_call.is_empty() && self.subject.words.iter().any(|word| are_akin(verb, word)) {
            let is_the_program = self.subject.words.first().is_some_and(|program| program == verb);
            let has_another = self.subject.words.iter().any(|word| verbs::is_verb(word) && !are_akin(verb, word));
            let is_spelled_out = self.telling_words().next().is_some() && self.names_nothing_else();
            return !has_another && (!is_the_program || is_spelled_out);
        }
        if !meant.is_empty() && !of_call.is_empty() {
            return of_call.iter().any(|way| meant.contains(way));
        }
        // Where one of the two says nothing of its way, the other may end nothing, and the words have to agree.
        let is_a_verb = !meant.is_empty() || self.starts_with_a_verb();
        let is_mild = meant.iter().chain(&of_call).all(|way| !way.ends_something());
        let is_vague = self.says("get give add download grab save send") && !self.subject.is_upkeep;
        // A known verb with no way, such as "label" or "merge", is an act of its own.
        let is_its_own = |word: &str| verbs::is_verb(word) && Way::of_order(word).is_empty();
        let is_another_act = is_its_own(verb) || self.subject.words.iter().any(|word| is_its_own(word));
        is_a_verb && !is_another_act && is_mild && !is_vague && self.names_nothing_else()
    }

    fn is_in_command(&self, said: &str) -> bool {
        let spelled = || self.subject.words.iter().chain(&self.subject.things);
        Name::new(said).0.iter().all(|part| spelled().any(|word| are_akin(part, word)))
    }

    /// The order's words that say what it is about.
    fn telling_words(&self) -> impl Iterator<Item = &Word> {
        let is_empty = |word: &Word| [THE_WORK, GENERAL, PLACES, DETERMINERS].iter().any(|list| word.is_in(*list));
        self.instruction.objects.iter().filter(move |word| !is_empty(word) && !self.is_its_host(word))
    }

    fn is_accounted_for(&self, word: &Word) -> bool {
        let is_its_platform =
            |names: &&str| word.is(names) && names.split(' ').next().is_some_and(|program| self.does(program));
        self.is_in_call(word) || self.is_in_command(&word.text) || PLATFORMS.iter().any(is_its_platform)
    }

    fn names_nothing_else(&self) -> bool {
        self.telling_words().all(|word| self.is_accounted_for(word))
    }

    fn shares_a_word(&self) -> bool {
        let verb = &self.instruction.verb;
        (!verbs::is_verb(verb) && self.is_in_command(verb))
            || self.telling_words().any(|word| !verbs::is_verb(&word.text) && self.is_in_command(&word.text))
    }

    /// Whether its operands pick no thing out: `5m`, `web=web:1.4` beside a `web` that is named.
    fn has_only_values(&self) -> bool {
        let is_amount = |thing: &str| {
            thing.starts_with(|it: char| it.is_ascii_digit() || it == '+') && thing.ends_with(char::is_alphabetic)
        };
        self.subject.things.iter().all(|thing| is_amount(thing) || thing.contains('=') || self.names_thing(thing))
    }

    /// The first word of each place that the order names.
    fn places(&self) -> impl Iterator<Item = &Word> {
        let objects = &self.instruction.objects;
        let leads = (0..objects.len()).filter(|at| objects[*at].is("to on onto in into against via with"));
        leads.filter_map(|at| objects[at + 1..].iter().find(|word| !word.is_in(DETERMINERS)))
    }

    fn names_the_destination(&self) -> bool {
        let is_fetching = self.has_object("from off") && Way::of_order(&self.instruction.verb).contains(&Way::Put);
        let is_there = |place: &Word| place.is_number() || place.is_in(THE_WORK) || self.is_accounted_for(place);
        !is_fetching
            && match self.subject.host {
                Some(_) => self.names_host() && self.has_host(),
                None if self.subject.deed == Deed::Deploy => {
                    self.places().next().is_some() && self.places().all(is_there)
                }
                None => !self.subject.things.is_empty() && self.names_nothing_else(),
            }
    }

    /// "Publish the new menu to netlify" deploys the project at hand, unless the call picks one of its own.
    fn deploys_there(&self) -> bool {
        let is_setting = self.has_object("config settings env variable variables secret secrets key domain dns");
        self.subject.deed == Deed::Deploy
            && !self.does("kubectl oc helm ansible")
            && self.places().any(|place| !place.is_in(THE_WORK) && self.is_accounted_for(place))
            && !is_setting
            && (!self.subject.picks_a_project || self.names_nothing_else())
    }

    /// "Bump web to 3 replicas" is no order for five.
    fn has_the_number(&self) -> bool {
        self.subject.deed != Deed::Deploy || self.places().filter(|it| it.is_number()).all(|it| self.is_in_call(it))
    }
}
