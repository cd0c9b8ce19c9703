//! What owners say of other people and of things: "Anna is my sister", "The bins go out on Tuesdays".

use guards::base::words::Words;

use super::clause::{self, Phrase, Word};
use super::lexicon::{
    BELONGINGS, CONDITIONS, DAYS, DETERMINERS, FAVOURED, HABITS, OCCASIONS, PASSING_SUBJECTS, PEOPLE, POINTERS,
    PREPOSITIONS, PRONOUNS, REQUESTS, ROUTINES, SETTINGS, SEVERAL, STATES, TASTES,
};
use super::{Claim, Kind, owner};
use crate::continuity::speech;

const LONGEST_SUBJECT: usize = 7;
const AUXILIARIES: Words<'_> = Words("is are has have does do can was should must");
const ADVERBS: &str = "now|actually|only|also|all|both|really|very|severely|mostly|currently";
const AS_A_RULE: &str = "always|usually|normally|generally|never|no longer";
const PERSONAL_VERBS: Words<'_> =
    Words("live work teach study speak own drive eat drink play manage handle lead look like love hate prefer dislike");
const PLACING: Words<'_> = Words(
    "in on at under inside behind beside next above below by near with kept stored saved located parked mounted hosted \
     upstairs downstairs backed plugged",
);

/// The part of a clause before its verb.
struct Subject<'a> {
    /// Without its "my" or "the".
    words: &'a [Word],
    /// Those before any "of" or "for".
    head: &'a [Word],
    is_owned: bool,
    is_definite: bool,
}

impl<'a> Subject<'a> {
    fn read(all: &'a [Word]) -> Option<Self> {
        let words = all.after("all my|all our|all the|my|our|the").unwrap_or(all);
        let is_bare = words.len() == all.len();
        let is_stray = |pair: &[Word]| pair[1].is(DETERMINERS) && !pair[0].is(PREPOSITIONS) && pair[0].text != "and";
        // "Check backups" is a request, where "School pickup" and "Book club" are things.
        let is_request = is_bare
            && (words.opens(REQUESTS) || words.len() > 4 || words.says("to"))
            && !(words.len() == 2 && words[1].is(Words("club day")));
        let head = words.split(|word| word.is(PREPOSITIONS)).next().filter(|head| !head.is_empty())?;
        let is_passing = head.iter().enumerate().any(|(at, word)| {
            // "Last name" and "tax files" last.
            let is_qualified = if word.is_a(Words("file detail")) { at > 0 } else { head.says("name|language|car") };
            word.is_a(PASSING_SUBJECTS) && !is_qualified
        });
        let is_sound = !is_request && !is_passing && !words.windows(2).any(is_stray) && !words.opens(DETERMINERS);
        (is_sound && !words.iter().any(|word| word.is(PRONOUNS))).then(|| Self {
            words,
            head,
            is_owned: all.has(Words("my our")),
            is_definite: !is_bare,
        })
    }

    fn is(&self, list: Words<'_>) -> bool {
        self.head.last().is_some_and(|noun| noun.is_a(list))
    }

    fn is_person(&self) -> bool {
        self.is(PEOPLE) || (self.head.has(PEOPLE) && self.head.last().is_some_and(|name| name.is_capital))
    }

    /// It may be someone's name, or only the first word of a sentence.
    fn may_be_name(&self) -> bool {
        !self.is_definite
            && self.words.len() <= 3
            && self.words.iter().all(|word| word.is_capital || word.text == "and")
    }

    fn is_lasting(&self) -> bool {
        self.is(SETTINGS) || self.head.has(BELONGINGS) || self.head.opens(FAVOURED)
    }

    fn may_be_someone(&self) -> bool {
        self.is_person() || self.may_be_name()
    }

    /// A thing that the owner goes on having.
    fn is_kept(&self) -> bool {
        self.is_lasting() || (self.is_owned && !self.is_person())
    }

    /// The claim that gives it a value, which a later one replaces.
    fn named(&self) -> Claim {
        let spelled: Vec<String> = speech::words(&self.words.text()).filter(|word| !FAVOURED.has(word)).collect();
        let is_one = !spelled.is_empty() && !self.head.has(SEVERAL);
        let kind = if self.head.opens(FAVOURED) { Kind::Preference } else { Kind::Statement };
        Claim {
            key: is_one.then(|| spelled.join(" ")),
            kind,
            is_sure: self.is_owned && (self.is_lasting() || self.is_person()),
        }
    }

    /// The claim that says one thing of it, such as where it is.
    fn with(&self, aspect: &str) -> Claim {
        Claim::about(&format!("{}#{aspect}", self.words.text()))
    }
}

/// `is_announced`: the owner has said that this is a fact to keep, or a correction.
pub fn claim(words: &[Word], is_announced: bool) -> Option<Claim> {
    if let Some(found) = words.after("there is|there 's|there are") {
        let is_kept = found.iter().take(4).any(|word| word.is_a(BELONGINGS)) && found.has(PLACING);
        return (is_kept && found.has(Words("spare")) || found.recurs() || found.says("of us")).then(Claim::loose);
    }
    if words.len() <= 8
        && !words.iter().any(|word| word.is(POINTERS))
        && !words.opens(REQUESTS)
        && (words.says("give me|gives me") && words.has(CONDITIONS)
            || words.says("keeps me up|keeps me awake|makes me ill|makes me sick"))
    {
        return Some(Claim::loose());
    }
    // "The plumber we use" is our plumber.
    if let Some(at) =
        (2..words.len().min(5)).find(|at| words[*at..].after("we use|i use|i see|we go to|i go to").is_some())
        && let Some(rest) = words[at..].after("we use|i use|i see|we go to|i go to")
    {
        return claim(&[&clause::words("our"), words[..at].without("the"), rest].concat(), is_announced);
    }
    let places = 1..words.len().min(LONGEST_SUBJECT + 2);
    let is_verb = |at: &usize| {
        let (before, word) = (&words[at - 1], &words[*at]);
        let is_plural = before.text.ends_with('s') && before.text != "'s" || before.is(Words("children people"));

        let agrees = word.text.ends_with('s') || is_plural || words[..*at].says("and");
        word.is(Words("always usually normally never only now no"))
            || (before.is(PEOPLE) && word.text.ends_with('s') && word.text != "'s")
            || (is_known_verb(word) && agrees && !word.is_capital && !before.is(DETERMINERS) && before.text != "'s")
    };
    let auxiliary = places.clone().find(|at| words[*at].is(AUXILIARIES));
    // "Anna's my sister", if nothing else is the verb.
    let contracted = places.clone().rfind(|at| words[*at].text == "'s");
    let verbs = auxiliary.into_iter().chain(places.filter(is_verb)).chain(contracted.filter(|_| auxiliary.is_none()));
    verbs.take(3).find_map(|at| {
        let (subject, predicate) = words.split_at(at);
        let is_early = auxiliary.is_some_and(|auxiliary| auxiliary < at);
        predicated(&Subject::read(subject).filter(|_| !is_early)?, predicate, is_announced)
    })
}

fn predicated(subject: &Subject<'_>, predicate: &[Word], is_announced: bool) -> Option<Claim> {
    let is_rule = predicate.iter().take(3).any(|word| word.is(Words("always usually normally never")));
    let is_regular = is_rule || predicate.recurs() || subject.words.recurs();
    if subject.is(OCCASIONS) && !is_regular && !subject.head.opens(FAVOURED) {
        return None;
    }
    let predicate = predicate.without(ADVERBS).without(AS_A_RULE);
    if let Some(value) = predicate.after("is|are|'s") {
        return being(subject, value.without(ADVERBS).without(AS_A_RULE), is_regular, is_announced);
    }
    if let Some(had) = predicate.after("has got|has|have|does not have") {
        let is_specified = subject.is_lasting() && had.iter().any(Word::is_particular) && !had.first()?.is_participle();
        let claim = owner::having(had).filter(|_| subject.may_be_someone() || subject.is_lasting());
        return claim.or(is_specified.then(Claim::loose));
    }
    if predicate.after("was born|can not eat|can not have|can not stand|can not drink|can not swim").is_some() {
        return subject.may_be_someone().then(|| Claim::loose().sure());
    }
    if let Some(duty) = predicate.after("should|must") {
        let is_standing = is_regular || duty.opens(Words("stay always never"));
        return (is_standing && (subject.is_lasting() || subject.is_person())).then(Claim::loose);
    }
    doing(subject, predicate, is_regular)
}

/// What a subject does as a rule: "… goes out on Tuesdays", "… lives in Dublin".
fn doing(subject: &Subject<'_>, predicate: &[Word], is_regular: bool) -> Option<Claim> {
    let is_denial = predicate.after("does not|do not").is_some();
    let (verb, rest) = predicate.without("does not|do not").split_first()?;
    let is_of_the_moment = verb.is_a(Words("want say think ask seem feel wonder insist agree was is has send text"));
    let is_verb = is_known_verb(verb) || (subject.is_person() && verb.text.ends_with('s') && !is_of_the_moment);
    let is_broken = is_denial && !subject.is_person() && verb.is(Words("work start open connect run sync turn"));
    let is_incomplete = (rest.is_empty() && !is_denial) || rest.iter().any(|word| word.is(POINTERS));
    if is_broken || is_incomplete || (!is_regular && (!is_verb || is_complaint(verb, rest))) {
        return None;
    }
    let has_address = rest.iter().any(Word::is_address);
    let is_kept_there = verb.is_a(Words("live go end sit stay")) && (has_address || rest.opens(PLACING));
    let is_particular = rest.iter().any(|word| word.is_particular() || word.is_time());
    let is_lasting = if is_regular {
        is_verb || subject.is_definite || subject.may_be_someone()
    } else if subject.is_person() {
        !verb.is_a(Words("come arrive leave get call")) || rest.first().is_some_and(Word::is_participle)
    } else if subject.is_owned || subject.is_lasting() {
        is_particular || is_kept_there || verb.is_a(Words("take use run cost renew expire handle"))
    } else if subject.may_be_name() {
        verb.is_a(PERSONAL_VERBS) || (is_particular && verb.is_a(Words("go end run listen use attend")))
    } else {
        is_kept_there && has_address
    };
    let claim = match Claim::timed(&[subject.words, predicate].concat()) {
        Some(claim) => claim,
        None if is_kept_there => subject.with("where"),
        None => Claim::loose(),
    };
    is_lasting.then_some(Claim { is_sure: subject.is_person() && subject.is_owned, ..claim })
}

fn is_known_verb(word: &Word) -> bool {
    [HABITS, TASTES, ROUTINES].into_iter().any(|verbs| word.is_a(verbs))
}

/// "… keeps dropping", "… needs a wash", but not "… looks after the plants" or "… needs 9V batteries".
fn is_complaint(verb: &Word, rest: &[Word]) -> bool {
    let is_part = verb.is_a(Words("need")) && rest.iter().any(|word| word.has_digit() && !word.is_time());
    verb.is_a(Words("look keep need")) && !rest.opens(Words("after")) && !is_part
}

/// What a subject is, and when or where.
fn being(subject: &Subject<'_>, value: &[Word], is_regular: bool, is_announced: bool) -> Option<Claim> {
    if owner::is_trait(value) && (subject.may_be_someone() || !subject.is_definite) {
        return Some(Claim { is_sure: subject.is_person(), ..Claim::loose() });
    }
    let is_reading = value.iter().any(|word| word.text.ends_with('%'));
    if is_reading || value.iter().take(4).any(|word| word.is(POINTERS)) {
        return None;
    }
    if value.opens(Words("called named")) {
        return Some(if subject.may_be_someone() || subject.is(SETTINGS) {
            subject.named()
        } else {
            subject.with("name")
        });
    }
    if !subject.is_definite && is_role(value) {
        return Some(Claim { is_sure: value.has(PEOPLE), ..Claim::loose() });
    }
    // "Sunday is laundry day".
    if subject.is(DAYS) {
        let is_purpose = (value.has(Words("day night")) && !value.opens(STATES)) || value.opens(Words("for"));
        return is_purpose.then(Claim::loose);
    }
    let is_dated = value.iter().take(6).any(Word::is_time);
    if is_regular || (is_dated && subject.is_kept()) {
        let timed = || Claim::timed(&[subject.words, value].concat()).unwrap_or_else(Claim::loose);
        return Some(if subject.is(Words("birthday anniversary day date time hour")) {
            subject.named()
        } else {
            timed()
        });
    }
    if is_dated || value.opens(Words("for")) {
        None
    } else if (value.opens(PLACING) && value.len() > 1) || value.opens(Words("upstairs downstairs")) {
        is_lasting_place(subject, value, is_announced).then(|| subject.with("where"))
    } else {
        identified(subject, value, is_announced)
    }
}

/// "… my sister", "… the landlord".
fn is_role(value: &[Word]) -> bool {
    let is_known = value.has(PEOPLE) || value.has(SETTINGS) || value.has(BELONGINGS);
    let is_lasting = value.last().is_some_and(|noun| !noun.is_a(PASSING_SUBJECTS) && !noun.is(STATES));
    is_lasting && (value.opens(Words("my our")) || (value.opens(Words("the")) && is_known))
}

fn is_lasting_place(subject: &Subject<'_>, place: &[Word], is_announced: bool) -> bool {
    const IDIOMS: &str = "on in|on at|on fire|on the way|on hold|on sale|on strike|in trouble|in the way|in use|\
        in progress|in the shop|in the wash|on its way|on her way|on his way";
    const STORES: &str =
        "kept|stored|drawer|cupboard|shelf|cabinet|stairs|sink|basement|attic|floor|vlan|port|subnet|network";
    if place.says(IDIOMS) {
        return false;
    }
    if subject.is_person() {
        return place.iter().take(5).any(Word::is_particular) || (place.len() > 3 && place.has(BELONGINGS));
    }
    let is_a_store =
        place.iter().any(Word::is_address) || place.says(STORES) || place.has(BELONGINGS) && subject.is_definite;
    subject.is_kept() || is_announced || is_a_store
}

/// "… Dr Okafor", "… a Skoda", "… eu-west-1".
fn identified(subject: &Subject<'_>, value: &[Word], is_announced: bool) -> Option<Claim> {
    const SETTING_VERBS: &str =
        "set to|running|managed by|run by|insured with|registered|about|around|spelled|spelt|pronounced";
    let (first, named) = (value.first()?, value.without("a|an|the"));
    let is_particular = value.iter().take(5).any(Word::is_particular);
    let is_state =
        named.first().is_none_or(|it| it.is(STATES) || it.is_gerund() || (it.is_participle() && !it.is_capital));
    let is_set = value.after(SETTING_VERBS).is_some() && is_particular && subject.is_kept();
    let is_age = subject.may_be_someone() && first.text.parse::<u8>().is_ok();
    let is_lasting = if is_announced {
        subject.is_definite || is_particular
    } else if subject.is_owned {
        subject.is_lasting() || subject.is_person() || named.iter().take(2).any(Word::is_particular)
    } else {
        // "The branch is fix-1" is about the work at hand, where "the deployment region is eu-west-1" is a setting.
        let is_setting = subject.is(SETTINGS) && subject.words.len() > 1;
        let is_the_owners = subject.head.has(BELONGINGS) || subject.head.has(PEOPLE) || subject.head.says("'s");
        (is_particular && (is_setting || is_the_owners)) || (is_age && value.len() == 1)
    };
    // A person has a name, an age and a trade at once, and a car a make and a colour.
    let is_make = !subject.may_be_someone() && (is_particular || named.len() < value.len());
    let claim = if subject.is(SETTINGS) || subject.head.opens(FAVOURED) || first.is_capital || is_make {
        subject.named()
    } else if is_age && !subject.is(SEVERAL) {
        subject.with("age")
    } else {
        Claim { is_sure: subject.is_owned && subject.is_person(), ..Claim::loose() }
    };
    (is_lasting && (!is_state || is_set)).then_some(claim)
}
