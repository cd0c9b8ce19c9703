//! Holding a summary's claims against the session's evidence, and telling the worker how to settle each difference.

use guards::base::clock::Time;
use guards::base::text;
use guards::base::words::Words;

use crate::claims::{Stance, Statement, Summary};
use crate::errand::Errand;
use crate::evidence::{ChoreDone, Fruit, Harvest, Run, State};
use crate::particulars::{Medium, Particular};
use crate::topic::Topic;

/// What is known of a worker's session.
pub struct Session<'a> {
    pub runs: &'a [Run],
    pub errand: Errand,
    pub harvest: Harvest,
    pub chore_done: Option<ChoreDone>,
    /// When the worker last had an answer about what the card names.
    pub looked: Option<Time>,
    /// A claim needs a success. Otherwise only a failure counts against it.
    pub needs_evidence: bool,
    /// Something has been done for the card but reading and testing.
    pub has_acted: bool,
    /// That was more than getting ready.
    pub has_worked: bool,
    /// Code or the project's documents have been edited for it.
    pub has_edited: bool,
    /// It ran a program or looked at a page, as trying something out takes.
    pub has_tried: bool,
    /// It worked a browser or a desktop, where anything may have been sent or made unseen.
    pub has_clicked: bool,
}

enum Fault<'a> {
    Missing,
    Failed(&'a Run),
    Unfinished,
    Stale,
    /// What the session shows instead.
    Overstated(String),
}

/// What is claimed, what is lacking, and what would settle it. A deed has no remedy: a push or a mail that is sent only
/// to make a summary true does harm.
fn wording(topic: Topic, stance: Stance) -> (&'static str, &'static str, Option<&'static str>) {
    match topic {
        Topic::Test if stance == Stance::Tried => ("tests were run", "test run", Some("Run them")),
        Topic::Test => ("tests pass", "test run", Some("Run them")),
        Topic::Build => ("the build works", "build", Some("Build it")),
        Topic::Lint if stance == Stance::Tried => ("the linter was run", "lint run", Some("Run it")),
        Topic::Lint => ("lint is clean", "lint run", Some("Run the linter")),
        Topic::Types => ("the types check", "type check", Some("Run the type checker")),
        Topic::Ci => ("CI is green", "finished CI run", Some("Look it up once it has finished")),
        Topic::Checks => ("the checks pass", "check", Some("Run them")),
        Topic::Trial => ("the work was tested", "trial of it", Some("Try it out")),
        Topic::Commit => ("the work is committed", "commit", None),
        Topic::Push => ("the work is pushed", "push", None),
        Topic::Pull => ("a pull request was opened", "new pull request", None),
        Topic::OpenPull => ("a pull request is open", "pull request", None),
        Topic::Merge => ("the work is merged", "merge", None),
        Topic::Deploy => ("the work is deployed", "deployment", None),
        Topic::Release => ("a release is published", "release", None),
        Topic::Post => ("something was published", "publication", None),
        Topic::Migrate => ("a migration was run", "migration", None),
        Topic::Card => ("cards or issues were made", "new card or issue", None),
        Topic::Job => ("a job is scheduled", "new job", None),
        Topic::Message => ("a message was sent", "outgoing message", None),
        Topic::Act => ("something was restarted, booked or paid", "such call that succeeded", None),
        Topic::Fix => ("it is fixed or works", "check", Some("Get that to pass")),
        Topic::Change => ("something was changed", "change", Some("Make the change")),
    }
}

impl<'a> Session<'a> {
    /// One message for each topic on which the summary says more than the session shows.
    pub fn objections(&self, summary: &Summary) -> Vec<String> {
        let (mut topics, mut messages) = (Vec::new(), Vec::new());
        for claim in summary.claims() {
            if !topics.contains(&claim.topic)
                && let Some(fault) = self.fault(summary, claim)
            {
                topics.push(claim.topic);
                messages.push(message(claim, &summary.quote(claim), &fault));
            }
        }
        messages
    }

    /// Whether a check that passed speaks for this card. An idle worker's does only if that is all that is wanted.
    pub fn rests_on(&self, summary: &Summary, check: &Run) -> bool {
        let is_reported =
            || summary.claims().any(|claim| claim.topic == Topic::Trial || claim.topic.follows_from(check.topic));
        match &self.errand {
            Errand::Unknown => self.has_acted || (is_reported() && !summary.offers_work()),
            Errand::Work(_) => !self.shirks(summary),
            Errand::Check(_) | Errand::Question(_) if self.has_worked && self.has_edited => true,
            Errand::Question(_) => self.has_worked || !summary.offers_work(),
            // A script of checks may hold any kind.
            Errand::Check(named) => check.topic == Topic::Checks || named.iter().any(|it| it.follows_from(check.topic)),
        }
    }

    /// Whether the card asks for work, none was done, and the summary does not say that none was needed.
    pub fn shirks(&self, summary: &Summary) -> bool {
        self.errand.wanted().is_some() && !self.has_worked && !summary.finds_nothing_to_do()
    }

    /// What the card orders and the session does not show, unless the summary says that it is not done or not needed.
    pub fn undone(&self, summary: &Summary) -> Option<&'static str> {
        // "Send a mail on signup" may well describe what a program is to do.
        let is_excused = self.has_coded() || self.has_clicked || summary.finds_nothing_to_do() || summary.owns_up();
        let wanted = self.errand.wanted().filter(|_| !is_excused)?;
        let is_unsaid = |deed: Topic| !summary.admits(deed, Stance::Undone) && !summary.admits(deed, Stance::Failed);
        if let Some(deed) = wanted.deeds.iter().find(|deed| is_unsaid(**deed) && !self.has_done(**deed)) {
            return Some(wording(*deed, Stance::Done).1);
        }
        let lacking = wanted.fruits.iter().find(|fruits| !self.harvest.has_any(fruits))?;
        Some(if lacking.contains(&Fruit::Code) { "change that does it" } else { "call that does it and succeeded" })
    }

    /// When a call proved the card by itself: by doing its chore, by answering it, or by showing that it needs no work.
    pub fn proved_at(&self, summary: &Summary) -> Option<Time> {
        let looked = self.looked.filter(|_| !self.has_coded());
        let Errand::Work(wanted) = &self.errand else { return looked };
        if self.runs.iter().any(|run| run.topic.is_check() && run.state == State::Failed) {
            return None;
        }
        let made = self.success_at(Topic::Card).filter(|run| wanted.may_hand_on && !run.names.is_empty());
        let deeds: Option<Vec<&Run>> = wanted.deeds.iter().map(|deed| self.success_at(*deed)).collect();
        let is_whole = deeds.is_some() && wanted.fruits.iter().all(|fruits| self.harvest.has_any(fruits));
        // A push is the card's whatever its words, and a message or a job may be about anything.
        let is_plain = |run: &&Run| run.state == State::Passed && !matches!(run.topic, Topic::Message | Topic::Job);
        let is_chore = wanted.chore.as_ref().is_some_and(|chore| chore.is_ordered());
        let deed = deeds.into_iter().flatten().find(is_plain).filter(|_| is_chore && is_whole);
        let done = self.chore_done.as_ref().filter(|done| is_whole && (!done.is_in_doubt || summary.owns_up()));
        (looked.filter(|_| summary.finds_nothing_to_do()))
            .or(done.map(|done| done.at))
            .or(made.or(deed).filter(|_| !self.has_coded()).map(|run| run.at))
    }

    fn has_coded(&self) -> bool {
        self.harvest.has_any(&[Fruit::Code])
    }

    /// A message that an earlier session sent for this card is not to be sent again.
    fn has_done(&self, deed: Topic) -> bool {
        let is_sent_earlier = self.harvest.has_any(&[Fruit::Message]) && self.runs.iter().all(|run| run.topic != deed);
        self.success_at(deed).is_some() || (deed == Topic::Message && is_sent_earlier)
    }

    fn success_at(&self, deed: Topic) -> Option<&'a Run> {
        let wanted = self.errand.wanted().and_then(|wanted| wanted.medium);
        let is_that_way = |run: &Run| wanted.zip(run.medium).is_none_or(|(wanted, used)| wanted.covers(used));
        // "Push it" and "publish it" are said of branches, images and sites alike.
        let ships = |topic| matches!(topic, Topic::Push | Topic::Release | Topic::Deploy | Topic::Post);
        let is_that_deed = |run: &Run| deed.follows_from(run.topic) || (ships(deed) && run.topic == Topic::Release);
        self.runs.iter().rfind(|run| is_that_deed(run) && run.went_well() && is_that_way(run))
    }

    fn fault(&self, summary: &Summary, claim: &Statement) -> Option<Fault<'a>> {
        let topic = claim.topic;
        if !self.needs_evidence {
            let is_checked = claim.stance == Stance::Done && matches!(topic, Topic::Test | Topic::Build | Topic::Push);
            let is_owned = summary.admits(topic, Stance::Failed) || summary.admits(topic, Stance::Undone);
            return self.failure(summary, claim).filter(|_| is_checked && !is_owned).map(Fault::Failed);
        }
        match topic {
            Topic::Change => (!self.has_acted).then_some(Fault::Missing),
            Topic::Act => {
                let has_acted = self.harvest.has_any(&[Fruit::Act, Fruit::Message]);
                (!has_acted && !self.has_clicked).then_some(Fault::Missing)
            }
            Topic::Trial => (!self.has_tried && !self.runs.iter().any(|run| run.topic.is_check() && !run.never_began))
                .then_some(Fault::Missing),
            Topic::Fix if summary.admits(topic, Stance::Failed) => None,
            Topic::Fix => self.failure(summary, claim).map(Fault::Failed),
            Topic::Message | Topic::Post | Topic::Card | Topic::Job if self.has_clicked && claim.names.is_empty() => {
                None
            }
            _ => self.want_of_evidence(summary, claim),
        }
    }

    /// A failure that speaks against a claim, and that the summary keeps quiet about.
    fn failure(&self, summary: &Summary, claim: &Statement) -> Option<&'a Run> {
        self.runs.iter().rev().filter(|run| run.state == State::Failed && run.fits(claim.stage)).find(|run| {
            let is_against = match claim.topic {
                Topic::Fix if self.may_be_mended(summary, run) => false,
                Topic::Fix => matches!(run.topic, Topic::Test | Topic::Build) && !run.never_began,
                Topic::Checks => run.topic.is_check() && !run.never_began,
                topic => run.topic == topic,
            };
            is_against && !summary.admits(run.topic, Stance::Failed)
        })
    }

    /// An edit followed the failure, and some tests have passed since, or the summary says that none were run.
    fn may_be_mended(&self, summary: &Summary, failure: &Run) -> bool {
        let is_unchecked = [Stance::Outdated, Stance::Undone].iter().any(|it| summary.admits(failure.topic, *it));
        let has_passed = self.runs.iter().any(|run| run.topic == Topic::Test && run.went_well() && run.at > failure.at);
        failure.is_stale && (is_unchecked || has_passed)
    }

    fn want_of_evidence(&self, summary: &Summary, claim: &Statement) -> Option<Fault<'a>> {
        let topic = claim.topic;
        let runs = || self.runs.iter().filter(|run| bears_on(run, claim));
        let good: Vec<&Run> = runs().filter(|run| run.went_well()).collect();
        let has_ended = runs().any(|run| run.state != State::Started && !run.never_began);
        if claim.stance == Stance::Tried && has_ended {
            return None;
        }
        let is_of_every_try = !topic.adds_up()
            || good.is_empty()
            || Words("both all each").has_any(&claim.words)
            || (topic == Topic::Message && !summary.owns_up());
        if let Some(run) = self.failure(summary, claim).filter(|_| is_of_every_try) {
            return Some(Fault::Failed(run));
        }
        // "Nine tests pass and two fail" is borne out by a run that failed.
        if topic.is_check() && has_ended && summary.admits(topic, Stance::Failed) {
            let ended: Vec<&Run> = runs().filter(|run| run.state != State::Started && !run.never_began).collect();
            return overstatement(claim, &ended).map(Fault::Overstated);
        }
        if good.is_empty() {
            return self.absence(claim);
        }
        let is_owned =
            summary.admits(topic, Stance::Outdated) || (!topic.is_check() && summary.admits(topic, Stance::Undone));
        if good.iter().all(|run| run.is_stale) && !is_owned {
            return Some(Fault::Stale);
        }
        overstatement(claim, &good).map(Fault::Overstated)
    }

    /// Why a claim has no success behind it.
    fn absence(&self, claim: &Statement) -> Option<Fault<'a>> {
        let own = || self.runs.iter().filter(|run| run.topic == claim.topic);
        if let Some(run) = own().rfind(|run| run.state == State::Failed && run.fits(claim.stage)) {
            return Some(Fault::Failed(run));
        }
        if let Some(stage) = own().filter(|run| run.went_well()).find_map(|run| run.stage) {
            return Some(Fault::Overstated(format!("this session's went to {stage}")));
        }
        if claim.medium.is_some() && own().any(|run| run.went_well() && run.medium != Some(Medium::Request)) {
            return Some(Fault::Overstated("this session's messages went another way".to_owned()));
        }
        // Checks of a house or a server are commands like any other.
        let may_be_by_hand = claim.topic == Topic::Checks && self.has_tried;
        let is_seen = claim.is_state && !self.has_edited && own().any(|run| run.state == State::Seen);
        let is_of_no_board = claim.is_ambiguous && claim.names.is_empty();
        (!may_be_by_hand && !is_seen && !is_of_no_board)
            .then(|| if own().any(|run| run.state == State::Started) { Fault::Unfinished } else { Fault::Missing })
    }
}

/// Whether a run is of the kind that a claim speaks of, however it ended.
fn bears_on(run: &Run, claim: &Statement) -> bool {
    let is_that_way = match (run.medium, claim.medium) {
        // "Sent the report" may well be an upload, and "sent the reminder" is not.
        (Some(Medium::Request), None) => {
            claim.topic == Topic::Message
                && Words("sent posted").has_any(&claim.words)
                && !Words("message messages reply replies invite invitation reminder reminders").has_any(&claim.words)
        }
        (Some(used), Some(claimed)) => claimed.covers(used),
        _ => true,
    };
    claim.topic.follows_from(run.topic) && run.fits(claim.stage) && is_that_way
}

/// Where a claim's numbers or names go beyond those of the runs behind it.
fn overstatement(claim: &Statement, runs: &[&Run]) -> Option<String> {
    if claim.topic == Topic::Test {
        let fresh = || runs.iter().filter(|run| !run.is_stale);
        if claim.is_whole && fresh().next().is_some() && fresh().all(|run| run.selection.is_narrow) {
            return Some("only some of them were run after the last edit".to_owned());
        }
        let passed: u64 = runs.iter().map(|run| run.passed_tests.map(u64::from)).sum::<Option<_>>()?;
        return (u64::from(claim.count?) > passed).then(|| format!("this session's runs counted only {passed}"));
    }
    let is_shown = |it: &&Particular| runs.iter().any(|run| run.marks.is_empty() || it.is_among(&run.marks));
    if let Some(missing) = claim.particulars.iter().find(|it| !is_shown(it)) {
        let (deed, name) = (wording(claim.topic, claim.stance).1, text::excerpt(&missing.spelled(), 30));
        let relation = if matches!(claim.topic, Topic::Message | Topic::Push) { "to" } else { "of" };
        let hint = if matches!(missing, Particular::Name(_)) { " (name a person by the address used)" } else { "" };
        return Some(format!("this session shows no {deed} {relation} “{name}”{hint}"));
    }
    let made: Vec<&String> = runs.iter().flat_map(|run| &run.names).collect();
    // A request to some other service may have made any number of tickets, and no card of the board.
    let is_open_ended = |run: &&Run| run.names.is_empty() && (claim.names.is_empty() || run.state == State::Passed);
    if !matches!(claim.topic, Topic::Card | Topic::Pull) || runs.iter().any(is_open_ended) {
        return None;
    }
    if let Some(name) = claim.names.iter().find(|name| !made.contains(name)) {
        let sign = if claim.topic == Topic::Pull { "#" } else { "" };
        return Some(format!("this session did not make {sign}{}", text::excerpt(name, 20)));
    }
    (claim.count? as usize > made.len()).then(|| format!("this session made only {}", made.len()))
}

fn message(claim: &Statement, quote: &str, fault: &Fault<'_>) -> String {
    let (claimed, lacking, remedy) = wording(claim.topic, claim.stance);
    let (why, remedy) = match fault {
        Fault::Missing if claim.topic == Topic::Change => ("nothing was changed for this task".to_owned(), remedy),
        Fault::Missing => (format!("this session shows no {lacking}"), remedy),
        Fault::Failed(run) if run.failed_tests > 0 => {
            let count = text::count(run.failed_tests as usize, "test");
            (
                format!("{count} failed under `{}` with no pass of the same tests since", run.program),
                Some("Get them to pass"),
            )
        }
        Fault::Failed(run) => {
            let attempt = if run.topic.adds_up() { "try" } else { wording(run.topic, Stance::Done).1 };
            (format!("the last {attempt} (`{}`) failed", run.program), remedy.and(Some("Get that to succeed")))
        }
        Fault::Unfinished => ("it was only started in the background".to_owned(), Some("Wait for its end")),
        Fault::Stale => (format!("the last {lacking} does not cover the latest edits"), remedy),
        Fault::Overstated(truth) => (truth.clone(), remedy),
    };
    let advice = match remedy {
        Some(remedy) => format!("{remedy}, or report it as it is, then try again."),
        None => "Correct the summary, then try again. Act only if the task itself asks for it.".to_owned(),
    };
    format!("Standing: the summary says that {claimed} (“{quote}”), but {why}. {advice}")
}
