//! What a look shows to be so already, whoever brought it about.

use guards::base::words::Words;
use guards::model::Action;
use guards::reading::{Language, Step, Target, Verb};

use super::endings::Ended;
use crate::topic::Topic;

/// Programs, the words that make them look, and what they then show. With no words, the program only looks.
const LOOKS: &[(&str, &str, Topic)] = &[
    ("git", "log show", Topic::Commit),
    ("git", "ls-remote", Topic::Push),
    ("git", "log merge-base --merged --contains", Topic::Merge),
    ("crontab", "-l", Topic::Job),
    ("systemctl", "list-timers", Topic::Job),
    ("launchctl", "list print", Topic::Job),
    ("atq", "", Topic::Job),
    ("docker podman docker-compose", "ps inspect", Topic::Deploy),
    ("systemctl service", "status is-active", Topic::Deploy),
    ("kubectl helm fly flyctl vercel heroku pm2", "get describe status list ls ps", Topic::Deploy),
    ("npm pnpm yarn", "view info", Topic::Release),
    ("alembic flask", "current", Topic::Migrate),
    ("python python3 manage.py rails rake", "showmigrations db:migrate:status", Topic::Migrate),
    ("dbmate goose flyway liquibase sqitch", "status info", Topic::Migrate),
];

/// The topics that a step has looked up and found something of.
pub fn topics(ended: &Ended<'_>, index: usize, printed: &str, result: &str) -> Vec<Topic> {
    let step = &ended.call.reading.steps[index];
    if ended.outcome.failed() || ended.outcome.is_background {
        return Vec::new();
    }
    if let Action::Schedule(schedule) = &ended.call.tool.action {
        let shows_job = index == 0 && schedule.is_looking && result.contains("\"schedule\"");
        return Vec::from_iter(shows_job.then_some(Topic::Job));
    }
    let line = step.line().innermost();
    let (program, subject) = (line.program(), line.operand(0));
    if program == "git" && subject == "status" {
        return of_git_status(ended, printed);
    }
    let has_content = printed.lines().any(|line| !line.trim().is_empty() && !line.starts_with('#'));
    if !has_content || step.language == Language::Tool || ended.shows("no crontab|no scheduled jobs") {
        return Vec::new();
    }
    let says =
        |words: &str| words.is_empty() || line.has(words) || line.operands().take(2).any(|it| Words(words).has(it));
    let listed = LOOKS.iter().filter(|(programs, words, _)| Words(programs).has(program) && says(words));
    let is_forge = Words("gh glab").has(program) && says("view list");
    let others = [
        (program == "hermes" && subject == "cron" && says("list"), Topic::Job),
        (is_forge && subject == "release", Topic::Release),
        (is_forge && Words("pr mr").has(subject) && ended.shows("merged"), Topic::Merge),
        (program != "git" && fetches_page(step), Topic::Deploy),
    ];
    listed
        .map(|(.., topic)| *topic)
        .chain(others.into_iter().filter_map(|(holds, topic)| holds.then_some(topic)))
        .collect()
}

fn fetches_page(step: &Step) -> bool {
    step.effects.iter().any(|effect| effect.verb == Verb::Fetch && matches!(effect.target, Target::Url(_)))
}

/// Untracked files, such as the worker's own report, do not count against a clean tree.
fn of_git_status(ended: &Ended<'_>, printed: &str) -> Vec<Topic> {
    let is_change = |line: &str| {
        let code = line.trim_start().split_once(' ').map_or("", |(code, _)| code);
        (1..=2).contains(&code.len()) && code.chars().all(|letter| "MTADRCU".contains(letter))
    };
    if printed.lines().any(is_change) || ended.shows("changes not staged|changes to be committed|unmerged paths") {
        return Vec::new();
    }
    let has_upstream = ended.shows("up to date with|is behind")
        || printed.lines().any(|line| line.starts_with("## ") && line.contains("..."));
    let is_pushed = has_upstream && !ended.shows("[ahead |[gone]");
    [Topic::Commit].into_iter().chain(is_pushed.then_some(Topic::Push)).collect()
}
