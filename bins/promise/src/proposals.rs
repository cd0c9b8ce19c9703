//! Rules found in chat. They are stored as waiting and shown to the owner; chat never turns one on.

use anyhow::Result;
use guards::base::store::Store;
use guards::base::{secrets, text};
use guards::hook::{Hook, Turn};
use guards::host::hermes::tools::names;
use guards::model::chat;
use guards::reading::paths;
use guards::rules::{self, Constraint, StatedRule};

use crate::book::{self, Change};
use crate::draft;
use crate::history::Event;
use crate::rule::{Mode, Rule, State, Terms};

/// A message with more rules than this is a document, and the rest are left in it.
const PER_MESSAGE: usize = 25;

/// A message of more bytes than this is a task's description, whose many dos and don'ts are not worth a note each.
const BRIEF: usize = 800;

/// The rules in a turn's message, if the owner wrote it.
pub fn heard(hook: &Hook, turn: &Turn) -> Vec<Terms> {
    if turn.own_words.is_empty() || !hook.session.is_attended() {
        return Vec::new();
    }
    let (directory, home) = (hook.session.directory(), hook.world.home());
    let findings = rules::find_in_chat(&turn.own_words, directory, home, &names::IN_ENGLISH);
    if findings.is_empty() || !hook.is_owners_turn() {
        return Vec::new();
    }
    let project = hook.world.git_root(directory).unwrap_or_else(|| directory.to_owned());
    let project = Some(project.as_path()).filter(|folder| !home.starts_with(folder));
    let scoped = |stated: StatedRule| {
        let project = project.filter(|_| stated.is_for_project);
        terms(stated).within(project)
    };
    let is_brief = turn.own_words.len() <= BRIEF;
    let is_worth_saying = |terms: &Terms| is_brief || terms.constraint.is_some();
    findings.into_iter().map(scoped).filter(is_worth_saying).take(PER_MESSAGE).collect()
}

/// What an order in plain words comes to. One that names a secret is only noted, so that the secret is not stored.
pub fn terms(stated: StatedRule) -> Terms {
    let is_clean = |text: &str| secrets::redact(text) == text;
    let (counted, max) = stated.limit.and_then(|(counted, max)| Some((counted, max.parse().ok()?))).unzip();
    let constraint = stated.constraint.or(counted).filter(|found| is_clean(&found.target()));
    Terms {
        max: max.filter(|_| constraint.is_some()),
        constraint,
        mode: if stated.asks { Mode::Ask } else { Mode::Block },
        words: text::excerpt(&stated.words, 1000),
        nearest: stated.nearest.filter(|words| is_clean(words)),
        ..Terms::default()
    }
}

/// Stores the rules that have never been proposed or added before.
pub fn propose(store: &Store, hook: &Hook, heard: &[Terms]) -> Result<()> {
    let proposed = store.write(|store| {
        let (change, mut proposed) = (Change { store, by: "chat", now: hook.now }, Vec::new());
        for terms in heard {
            if book::known(store, terms)?.is_none() {
                let rule = match terms.constraint {
                    Some(_) => change.insert(terms, State::Waiting, Event::Proposed)?,
                    None => change.insert(terms, State::Noted, Event::Noted)?,
                };
                book::hold_for_showing(store, rule.id, Some(&hook.session.id))?;
                proposed.push(rule);
            }
        }
        Ok(proposed)
    })?;
    let mut waiting = proposed.iter().filter(|rule| rule.state == State::Waiting);
    waiting.try_for_each(|rule| {
        hook.notify(&format!("proposed {}, which {}", rule.id, rule.terms.describe(hook.world.home())))
    })
}

/// The session's proposals that the owner has not seen, a paragraph for each sentence. They then count as seen.
pub fn take_unshown(store: &Store, hook: &Hook, has_slash_commands: bool) -> Result<Vec<String>> {
    if !hook.session.is_attended() || book::unshown(store, &hook.session.id)?.is_empty() {
        return Ok(Vec::new());
    }
    let command = if has_slash_commands { "/promise".to_owned() } else { format!("promise{}", hook.profile.flag()) };
    store.write(|store| {
        let rules = book::unshown(store, &hook.session.id)?;
        rules.iter().try_for_each(|rule| book::hold_for_showing(store, rule.id, None))?;
        let is_alike = |one: &Rule, other: &Rule| one.terms.words == other.terms.words && one.state == other.state;
        Ok(rules.chunk_by(is_alike).map(|rules| paragraph(rules, &command, hook)).collect())
    })
}

fn paragraph(rules: &[Rule], command: &str, hook: &Hook) -> String {
    let Rule { id, terms, .. } = &rules[0];
    let words = &terms.words;
    let effect = |rule: &Rule| {
        let is_missing = matches!(&rule.terms.constraint, Some(Constraint::Path { target, .. })
            if !paths::has_glob(target) && !draft::on_disk(target).exists());
        let remark = if is_missing { " (nothing is there yet)" } else { "" };
        format!("{}{remark}", text::one_line(&rule.terms.describe(hook.world.home())))
    };
    match rules {
        _ if terms.constraint.is_none() => {
            let next = terms.nearest.as_deref().map(|nearest| {
                let has_blank = nearest.split(' ').any(|word| draft::BLANKS.has(word.trim_matches('"')));
                let how = if has_blank { "Fill in the capitals to make one" } else { "This comes nearest" };
                format!(" {how}: {}", chat::code(&format!("{command} add {nearest}")))
            });
            format!(
                "promise {id} is noted, not enforceable: “{words}” It maps to no exact rule.{}",
                next.unwrap_or_default()
            )
        }
        [rule] => format!(
            "promise proposes rule {id}: “{words}”\nIt {}, once you turn it on: `{command} confirm {id}`. Until then it is not enforced.",
            effect(rule),
        ),
        _ => {
            let ids: Vec<String> = rules.iter().map(|rule| rule.id.to_string()).collect();
            let each: Vec<String> = rules.iter().map(|rule| format!("{} {}.", rule.id, effect(rule))).collect();
            format!(
                "promise proposes {} rules: “{words}”\n{}\nThey are not enforced until you turn them on: `{command} confirm {}`",
                rules.len(),
                each.join("\n"),
                ids.join(" "),
            )
        }
    }
}
