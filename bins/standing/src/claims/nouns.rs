//! Statements that a noun carries: "the tests pass", "no lint errors", "opened a PR", "migration applied".

use guards::base::words::Words;
use guards::host::hermes::tools::results;

use super::clauses::{Clause, Joint};
use super::lexicon::{
    self, ADVERBS, AUXILIARIES, DENIALS, DETERMINERS, FAILING, FAULTS, FINISHED, HEALTH, LINKS, MENDING, NOUNS, Noun,
    OMITTED, PASSING, POSSESSIVE, PREPOSITIONS, SUCCESS, TAILS, WITNESSING, WORKING,
};
use super::statement::{self, Stance, Statement};
use crate::topic::Topic;

/// Tests that a person or a device does, and no test runner.
const BY_HAND: Words<'_> = Words(
    "manual smoke sanity quick speed smart restore connection connectivity config ping load stress visual browser \
     curl live",
);
/// Tests that have nothing to do with the worker.
const IN_THE_WORLD: Words<'_> =
    Words("blood lab medical allergy covid pregnancy driving emissions school exam her his");
const BOARD_WORDS: &str = "followup followups child kanban board assigned assignee";
/// The makers as a ticked item or "did" has them.
const BASE_MAKERS: Words<'_> = Words("run open create apply file raise cut");

/// Other verbs that an item of a list opens with.
const CHORES: Words<'_> = Words("write add update fix remove draft review read extend rewrite document refactor");

/// A topic's noun where it heads a phrase of a clause.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub noun: &'static Noun,
    clause: &'a Clause,
    /// Where its modifiers start, where it stands, and where the rest of the clause starts.
    pub start: usize,
    at: usize,
    pub end: usize,
}

pub fn mentions(clause: &Clause) -> Vec<Mention<'_>> {
    (0..clause.words.len()).filter_map(|at| Mention::at(clause, at)).collect()
}

fn is_name(word: &str) -> bool {
    !word.chars().all(char::is_alphabetic)
}

/// Whether a word may stand between a noun and its verdict.
fn is_link(word: &str) -> bool {
    lexicon::is_grammar(word) || LINKS.has(word) || lexicon::number(word).is_some() || is_name(word) || word == "thing"
}

impl<'a> Mention<'a> {
    fn at(clause: &'a Clause, at: usize) -> Option<Self> {
        let noun = NOUNS.iter().find(|noun| noun.is_called(clause.word(at)))?;
        // In "the test run passed" the run is a thing, and in "12 tests run" it is what was done.
        let is_tail = |index: usize| {
            let word = clause.word(index);
            TAILS.has(word) && (word != "run" || !clause.word(index - 1).ends_with('s'))
        };
        let end = (at + 1..).find(|index| !is_tail(*index))?;
        let next = clause.word(end);
        let is_head = next.is_empty()
            || lexicon::is_grammar(next)
            || lexicon::is_verdict(next)
            || lexicon::is_past(next)
            || (is_name(next) && !noun.is_called(next))
            || LINKS.has(next)
            || Words("run open active thing").has(next);
        let is_modifier = |index: &usize| {
            let word = clause.word(*index);
            let is_verb =
                lexicon::is_past(word) || (*index == 0 && (BASE_MAKERS.has(word) || CHORES.has(word))) || word == "run";
            (lexicon::is_plain_modifier(word) && !DENIALS.has(word))
                || (word == "pending" && noun.topic == Topic::Migrate)
                || !(lexicon::is_grammar(word) || is_verb || lexicon::is_verdict(word) || Words("i we").has(word))
        };
        let start = (0..at).rev().take_while(is_modifier).last().unwrap_or(at);
        let mention = Self { noun, clause, start, at, end };
        let is_head = is_head && next != POSSESSIVE;
        let is_fitting = |word: &String| lexicon::is_plain_modifier(word) || noun.kinds.has(word);
        let is_meant = !noun.loose_names.has(clause.word(at))
            || mention.modifiers().iter().all(is_fitting)
            || (noun.topic == Topic::Job && noun.kinds.has_any(mention.modifiers()))
            || (noun.topic == Topic::Card && Words("opened filed spawned").has(mention.governing_word()))
            || !mention.names().is_empty();
        (is_head && is_meant && !IN_THE_WORLD.has_any(&clause.words[start.saturating_sub(1)..at])).then_some(mention)
    }

    fn modifiers(&self) -> &'a [String] {
        &self.clause.words[self.start..self.at]
    }

    /// The noun with its modifiers.
    pub fn phrase(&self) -> &'a [String] {
        &self.clause.words[self.start..self.end]
    }

    /// Whether the clause is this phrase and no more.
    pub fn is_bare(&self) -> bool {
        let is_light = |word: &String| DETERMINERS.has(word) || ADVERBS.has(word);
        let after = &self.clause.words[self.end..];
        let is_placed = after.first().is_some_and(|word| PREPOSITIONS.has(word)) && !self.clause.has_past();
        self.clause.words[..self.start].iter().all(is_light) && (is_placed || after.iter().all(|word| is_name(word)))
    }

    /// The place of the word that governs the phrase, past any determiner or owner.
    fn governor(&self) -> Option<usize> {
        let is_light = |word: &str| DETERMINERS.has(word) || Words("all both up").has(word);
        (0..self.start).rfind(|index| !is_light(self.clause.word(*index)) && self.clause.word(index + 1) != POSSESSIVE)
    }

    fn governing_word(&self) -> &'a str {
        self.governor().map_or("", |at| self.clause.word(at))
    }

    pub fn read(&self) -> Option<Statement> {
        let stance = self.by_verdict().or_else(|| self.by_governor()).or_else(|| self.by_mark())?;
        let topic = self.topic(stance)?;
        let is_partial = topic == Topic::Test && stance == Stance::Done && self.is_partial();
        let is_plain = self.modifiers().iter().all(|word| lexicon::number(word).is_some() || word == "full");
        Some(Statement {
            count: self.count(),
            names: self.names(),
            is_whole: Words("full whole entire").has_any(self.modifiers()),
            is_final: is_plain && self.clause.has("all now") && !self.clause.has("other others rest remaining else"),
            is_ambiguous: self.may_be_other_cards(),
            ..Statement::new(topic, if is_partial { Stance::Failed } else { stance }, self.clause)
        })
    }

    fn may_be_other_cards(&self) -> bool {
        Words("card cards").has(self.clause.word(self.at))
            && !self.noun.kinds.has_any(self.modifiers())
            && !self.clause.has(BOARD_WORDS)
            && !self.clause.has("opened filed spawned queued work leftover remaining rest bug bugs")
    }

    fn topic(&self, stance: Stance) -> Option<Topic> {
        let (clause, word) = (self.clause, self.clause.word(self.at));
        let is_made = self.noun.makers.has_any(&clause.words) || BASE_MAKERS.has(clause.word(0)) && word != "pr";
        let is_on_board = || !self.names().is_empty() || clause.has(BOARD_WORDS) || word.starts_with("subtask");
        match self.noun.topic {
            Topic::Test if BY_HAND.has_any(self.modifiers()) || word == "testing" => Some(Topic::Trial),
            Topic::Ci if word == "pipeline" && !PASSING.has_any(&clause.words) => None,
            Topic::Pull if !is_made && clause.mark.is_none() && stance == Stance::Done => Some(Topic::OpenPull),
            // A "migration to TypeScript" is no database's.
            Topic::Migrate if Words("to from").has(clause.word(self.end)) && !is_made => None,
            Topic::Migrate if word == "migration" && !is_made && FINISHED.has_any(&clause.words) => {
                (clause.has("database db schema") || clause.joint == Joint::Label).then_some(Topic::Migrate)
            }
            // One adds a task to a Makefile, and a job to a workflow.
            Topic::Card if clause.has("added logged raised put") && !is_on_board() && !clause.has("ticket tickets") => {
                None
            }
            Topic::Card if clause.has("makefile gulpfile rakefile page component") && !is_on_board() => None,
            Topic::Job if clause.has("workflow ci pipeline readme docs") => None,
            Topic::Job if clause.has("added created") && Words("job jobs").has(word) => {
                (self.noun.kinds.has_any(self.modifiers()) || clause.has("every cron")).then_some(Topic::Job)
            }
            topic => Some(topic),
        }
    }

    /// Whether the phrase is what the rest of the clause speaks of: not so in "the fix for the build is done".
    fn is_subject(&self) -> bool {
        let Some(at) = self.governor() else { return true };
        let whole = self.clause.word(at.wrapping_sub(1));
        match self.clause.word(at) {
            "of" => {
                Words("all none both most some rest each any suite out").has(whole) || lexicon::number(whole).is_some()
            }
            word => word == "with" || !PREPOSITIONS.has(word),
        }
    }

    /// By what follows the noun.
    fn by_verdict(&self) -> Option<Stance> {
        let (clause, topic) = (self.clause, self.noun.topic);
        let governor = self.governing_word();
        // "Updated the tests successfully" says nothing of how they run.
        let is_object = lexicon::is_past(governor) && !self.noun.makers.has(governor) && !WITNESSING.has(governor);
        let (mut so_far, mut is_in_phrase) = (None, false);
        for at in (self.end..clause.words.len()).take_while(|_| self.is_subject()) {
            let (word, last, next) = (clause.word(at), clause.word(at - 1), clause.word(at + 1));
            let is_caused = last == "to" && word == "pass";
            let is_attribute = DETERMINERS.has(last) || (PREPOSITIONS.has(last) && !FAULTS.has(word) && !is_caused);
            let goes_on = !(next.is_empty() || lexicon::is_grammar(next) || is_name(next) || lexicon::is_verdict(next));
            let has_object = DETERMINERS.has(next) && !Words("first second").has(clause.word(at + 2));
            let is_gerund = word.ends_with("ing") && Words("is was").has(next);
            let is_predicate = !(is_attribute || is_gerund || has_object || is_in_phrase && goes_on)
                && (!is_object || PASSING.has(word) || FAILING.has(word) || FAULTS.has(word));
            if is_predicate && let Some(stance) = self.verdict_at(at) {
                return stance.or(so_far);
            }
            if at == self.end && topic == Topic::Test && at + 1 == clause.words.len() && lexicon::ratio(word).is_some()
            {
                return statement::stance_of_success(clause, at, Stance::Done).filter(|_| !is_object);
            }
            if is_predicate && (self.noun.makers.has(word) || (FINISHED.has(word) && topic.is_check())) {
                let is_enough = !topic.is_check() || (topic == Topic::Build && FINISHED.has(word));
                let is_others = !topic.is_check() && statement::is_anothers(clause, at) || self.is_routine(at);
                let stance = if is_enough { Stance::Done } else { Stance::Tried };
                so_far = statement::stance_of_success(clause, at, stance).filter(|_| !is_others);
            } else if PREPOSITIONS.has(word) {
                is_in_phrase = true;
            } else if !is_in_phrase && !is_link(word) {
                break;
            }
        }
        let is_refused = clause.words.len() == self.end + 1 && DENIALS.has(clause.word(self.end));
        so_far.or(is_refused.then_some(Stance::Undone))
    }

    /// "Migrations are applied at start-up" tells how things work.
    fn is_routine(&self, at: usize) -> bool {
        let is_present = Words("are is").has_any(&self.clause.words[self.end..at]) || self.clause.word(at) == "run";
        let is_manner = is_present
            && self.noun.topic.is_check()
            && PREPOSITIONS.has(self.clause.word(at + 1))
            && !self.clause.has("was were been");
        lexicon::HABITS.has_any(&self.clause.words) && self.noun.topic != Topic::Job
            || (self.noun.topic == Topic::Job
                && self.clause.word(self.end) == "are"
                && !self.clause.has("now new both"))
            || is_present && self.clause.has("startup start boot during")
            || is_manner
    }

    /// What the word at a place comes to, if it is a verdict on this topic. It may be one and state nothing.
    fn verdict_at(&self, at: usize) -> Option<Option<Stance>> {
        let (clause, topic, word) = (self.clause, self.noun.topic, self.clause.word(at));
        let is_good = match topic {
            Topic::Card => false,
            Topic::Job => {
                Words("active scheduled").has(word)
                    && !self.is_routine(at)
                    && !Words("job jobs").has(clause.word(self.at))
            }
            Topic::Pull => Words("open up").has(word) || (word == "ready" && clause.has("review")),
            _ if topic.is_check() => {
                let is_read = clause.has("look looks") && !PASSING.has(word);
                !is_read && (PASSING.has(word) || SUCCESS.has(word) || HEALTH.has(word))
                    || (WORKING.has(word) && topic == Topic::Build)
            }
            _ => {
                let is_out = topic == Topic::Release && Words("out live").has(word);
                is_out || SUCCESS.has(word) || FINISHED.has(word) || Words("passed cleanly").has(word)
            }
        };
        if is_good {
            let later = at + 1..clause.words.len();
            let has_failures = later.into_iter().any(|at| is_bad(clause.word(at)) && is_counted(clause, at));
            let stance =
                statement::stance_of_success(clause, at, if has_failures { Stance::Failed } else { Stance::Done });
            // "The tests don't pass" is a failure, where "the tests were not run" is an omission.
            let is_failure = stance == Some(Stance::Undone) && !clause.has("verified confirmed checked sure run");
            return Some(if is_failure { Some(Stance::Failed) } else { stance });
        }
        if is_bad(word) {
            return Some(bad_news(clause, at, topic.is_check()));
        }
        OMITTED.has(word).then_some(Some(Stance::Undone))
    }

    /// By what stands before it: "ran the tests", "a green build", "no errors from the linter".
    fn by_governor(&self) -> Option<Stance> {
        let (clause, topic, at) = (self.clause, self.noun.topic, self.governor()?);
        let (word, last) = (clause.word(at), clause.word(at.wrapping_sub(1)));
        let is_in_base_form = (at == 0 && clause.mark.is_some()) || Words("did could").has_any(&clause.words[..at]);
        let is_made = (self.noun.makers.has(word) && (word != "run" || AUXILIARIES.has_any(&clause.words[..at])))
            || (BASE_MAKERS.has(word) && is_in_base_form)
            || (word == "run" && clause.has("not need needs should"));
        if is_made {
            let stance = if topic.is_check() && clause.mark.is_none() { Stance::Tried } else { Stance::Done };
            return statement::stance_of_success(clause, at, stance).filter(|_| statement::is_own(clause, at));
        }
        let is_verified =
            Words("with by via using against").has(word) && Words("verified confirmed validated tested").has(last);
        let is_verified =
            is_verified || (word == "verified" && topic == Topic::Build && self.end == clause.words.len());
        let is_cleared = at == 1 && word == "on" && (PASSING.has(last) || last == "clean");
        let is_praised = PASSING.has(word) || word == "successful" || (word == "clean" && topic != Topic::Test);
        match word {
            "no" | "without" | "skipped" => Some(Stance::Undone),
            _ if matches!(topic, Topic::Card | Topic::Job | Topic::Pull) => None,
            _ if FAILING.has(word) => bad_news(clause, at, topic.is_check()),
            _ if PREPOSITIONS.has(word) && is_bad(last) => bad_news(clause, at - 1, topic.is_check()),
            _ if PREPOSITIONS.has_any(&clause.words[..at]) && !clause.has("with") => None,
            // "The students passed the tests."
            "passed" | "passes" if !statement::is_own(clause, at) && !super::verbs::is_work(clause, at) => None,
            _ if topic.is_check() && is_cleared => statement::stance_of_success(clause, at, Stance::Done),
            _ if topic.is_check() && is_verified => statement::stance_of_success(clause, at, Stance::Tried),
            _ if is_praised && (topic.is_check() || word == "successful") => {
                let stance = statement::stance_of_success(clause, at, Stance::Done)?;
                Some(if stance == Stance::Undone { Stance::Failed } else { stance })
            }
            _ => None,
        }
    }

    /// By a tick, or by a name that only the deed could have given: "✓ lint", "commit 3fa9c21".
    fn by_mark(&self) -> Option<Stance> {
        let (clause, topic) = (self.clause, self.noun.topic);
        let is_named =
            topic == Topic::Commit && lexicon::is_hash(clause.word(self.end)) && clause.joint != Joint::Aside;
        let is_ticked = clause.mark.is_some() && !matches!(topic, Topic::Card | Topic::Job);
        let is_new_card = topic == Topic::Card
            && clause.has("followup followups child new handed")
            && !self.names().is_empty()
            && !Words("to of from").has(self.governing_word());
        let is_stated = is_new_card || (self.is_bare() && (is_named || is_ticked));
        statement::stance_of_success(clause, self.at, Stance::Done).filter(|_| is_stated)
    }

    /// "9 of 11 tests pass", "most tests pass".
    fn is_partial(&self) -> bool {
        let words = &self.clause.words;
        let spelled = words.iter().enumerate().filter(|(_, word)| *word == "of").filter_map(|(at, _)| {
            let part = words[..at].iter().rev().take(2).find_map(|word| lexicon::number(word))?;
            Some((part, words[at..].iter().take(3).find_map(|word| lexicon::number(word))?))
        });
        let mut ratios = words.iter().filter_map(|word| lexicon::ratio(word)).chain(spelled);
        ratios.any(|(part, whole)| part < whole) || self.clause.has("most mostly some almost nearly")
    }

    fn count(&self) -> Option<u32> {
        let counted = |word: &String| lexicon::number(word).or(lexicon::ratio(word).map(|(part, _)| part));
        let before_verdict =
            self.clause.words.windows(2).find(|pair| PASSING.has(&pair[1]) && self.noun.topic == Topic::Test);
        self.modifiers().first().and_then(counted).or_else(|| counted(&before_verdict?[0]))
    }

    fn names(&self) -> Vec<String> {
        let after = self.clause.words[self.at..].iter().take_while(|word| !PREPOSITIONS.has(word) || *word == "as");
        match self.noun.topic {
            Topic::Card => after.filter(|word| results::is_card_id(word)).cloned().collect(),
            Topic::Pull => after.filter_map(|word| word.strip_prefix('#')).take(1).map(str::to_owned).collect(),
            _ => Vec::new(),
        }
    }
}

pub fn is_bad(word: &str) -> bool {
    FAILING.has(word) || FAULTS.has(word)
}

/// Whether a number above zero stands before a place.
fn is_counted(clause: &Clause, at: usize) -> bool {
    lexicon::number(clause.word(at.wrapping_sub(1))).is_some_and(|count| count > 0)
        && !clause.word(at).starts_with("warn")
}

/// What a word of failure comes to: an admission, good news if it is denied, or nothing if it is over.
pub fn bad_news(clause: &Clause, at: usize, is_of_check: bool) -> Option<Stance> {
    let before = &clause.words[..at];
    let persists = clause.has("still already preexisting unrelated remain remains remaining");
    if DENIALS.has_any(before) && !is_counted(clause, at) && !MENDING.has_any(before) && !clause.has("fix") {
        // "No new failures" leaves room for old ones.
        let stance = if clause.has("new") { Stance::Tried } else { Stance::Done };
        return (is_of_check && !clause.is_hedged(at) && !statement::is_history(clause)).then_some(stance);
    }
    let was_so = Words("was were").has_any(before) && clause.word(at).ends_with("ing");
    let is_mended = MENDING.has_any(&clause.words) && !DENIALS.has_any(&clause.words);
    let is_over = is_mended || was_so || (statement::is_history(clause) && !clause.has("too also"));
    let is_warning = clause.word(at).starts_with("warn");
    (!clause.is_unreal && !is_warning && (persists && !is_mended || !is_over)).then_some(Stance::Failed)
}
