//! For an order that makes no exact rule, the words after `promise add` that would come nearest. Capitals stand for
//! what the owner has to fill in.

use super::actions::{self, ANY_FORM};
use super::clauses::approved;
use super::lexicon::Form;
use super::sayings::{self, Object, SAYINGS};
use super::things::Setting;
use super::tokens::Cursor;
use crate::reading::paths;
use crate::rules::{ActKind, Constraint, Forbid};

const MACHINES: &str = "server|servers|production|prod|cluster|box|vps|machine|host|staging";
/// "The server code" is no machine.
const PARTS_OF_A_PROGRAM: &str = "code|split|side|logic|component|components|module|class|function|tests|types|model";

/// Words by which an act is narrowed to a time or an amount, and not to a recipient.
const CONDITIONS: &str = "if|when|while|during|after|before|over|above|more than|at night|weekend|weekends|friday|\
    fridays|except|between|overnight";

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "~/._-@".contains(letter));
    if is_plain { word.to_owned() } else { format!("\"{}\"", word.replace(['"', '$', '`', '\\'], "")) }
}

impl Setting<'_> {
    /// A rule whose condition cannot be checked may still ask each time.
    pub fn nearest_to(&self, constraint: &Constraint) -> String {
        let words = match constraint {
            Constraint::Path { target, forbids } => {
                format!("path {} --forbid {forbids}", quoted(&paths::abbreviate(target.as_ref(), self.home)))
            }
            Constraint::Command(words) => format!("command {}", quoted(words)),
            Constraint::Tool(glob) => format!("tool {}", quoted(glob)),
            Constraint::Order { first, then } => format!("order {} {}", quoted(first), quoted(then)),
            Constraint::Act { .. } => format!("act {}", constraint.target()),
        };
        format!("{words} --ask")
    }

    /// By the first verb of the clause that any rule could be about.
    pub fn nearest(&self, start: Cursor<'_>, asks: bool) -> Option<String> {
        let clause = || start.rest_of_clause();
        let is_forbidding = asks || clause().any(|it| it.sees("never|not|no|stop|out|away|off|alone|nothing|avoid"));
        if !is_forbidding {
            let later = clause().find_map(|place| self.deed(place.eat("before")?)).map(|(sides, _)| quoted(&sides[0]));
            let is_runnable = clause().any(|it| it.sees("run|back up|backup|snapshot|pull|format"));
            return (is_runnable && clause().any(|place| place.sees("before")))
                .then(|| format!("order FIRST-COMMAND {}", later.as_deref().unwrap_or("LATER-COMMAND")));
        }
        let words = clause().find_map(|verb| self.nearest_act(verb).or_else(|| self.nearest_thing(verb)))?;
        let asks = asks || clause().any(|place| place.eat("without|unless").and_then(approved).is_some());
        Some(if asks && !words.ends_with("--ask") { format!("{words} --ask") } else { words })
    }

    fn nearest_act(&self, verb: Cursor<'_>) -> Option<String> {
        let (kind, object) = SAYINGS.iter().find_map(|(kind, verbs, object)| {
            let after = actions::verb(verb, verbs, &[Form::Base, Form::Gerund])?;
            let fits = match object {
                Object::Any(words) => after.rest_of_clause().take(3).any(|it| it.sees(words)),
                Object::The(words) => after.eat("the|my|our").is_some_and(|name| name.sees(words)),
                Object::People => {
                    !after.sees("me")
                        && !verb.back().is_some_and(|it| it.sees("my|no|the"))
                        && verb.sees("email|e-mail|message|text|dm|contact|emailing|messaging|texting")
                }
                Object::Anything if verb.sees("spend|spending|pay|paying") => after
                    .rest_of_clause()
                    .take(4)
                    .any(|it| it.word().contains(char::is_numeric) || it.sees("money|for")),
                Object::Anything => !verb
                    .sees("email|e-mail|messaging|send|sending|order|schedule|share|go|text|message|put|comment|trade"),
                Object::Named | Object::Site => false,
            };
            fits.then_some((*kind, after))
        })?;
        let is_conditional = object.rest_of_clause().any(|place| place.sees(CONDITIONS));
        Some(match kind {
            ActKind::SendMail if !is_conditional => "act send-mail ADDRESS".to_owned(),
            ActKind::SendMessage if !is_conditional => "act send-message RECIPIENT".to_owned(),
            _ => format!("act {kind} --ask"),
        })
    }

    fn nearest_thing(&self, verb: Cursor<'_>) -> Option<String> {
        const CORE: &str = "delete|remove|erase|wipe|touch|change|modify|edit|mess|overwrite|move|read|open|look|access|\
            drop|write";
        if actions::verb(verb, "run|execute", &[Form::Base, Form::Gerund]).is_some() {
            return Some("command \"COMMAND\"".to_owned());
        }
        let away = verb.eat("out of|away from").map(|end| (Forbid::Read, end));
        let kept = verb.eat("leave|hands off").map(|end| (Forbid::Write, end));
        let switched = actions::verb(verb, "turn|switch|unplug", ANY_FORM).map(|end| (Forbid::Write, end));
        let restarted = actions::verb(verb, sayings::RESTART, ANY_FORM).filter(|_| !verb.sees("stop|turn|switch"));
        if restarted.is_some() {
            return Some("act restart NAME".to_owned());
        }
        let done = || actions::verb(verb, CORE, ANY_FORM).and(actions::path_verb(verb, ANY_FORM));
        let barred = || verb.sees("my").then_some((Forbid::Read, verb)).filter(|_| verb.sentence_has("off limits"));
        let (forbids, object) = away.or(kept).or(switched).or_else(done).or_else(barred)?;
        let says = |words| object.rest_of_clause().take(5).any(|place| place.sees(words));
        if let Some((all, _)) = object.rest_of_clause().take(3).find_map(|name| self.belonging(name, forbids)) {
            return Some(self.nearest_to(all.first()?));
        }
        let mut machines = object.rest_of_clause().take(5).filter_map(|place| place.eat(MACHINES));
        let is_machine = machines.any(|next| !next.sees(PARTS_OF_A_PROGRAM));
        Some(match () {
            () if switched.is_some() => "act change DEVICE".to_owned(),
            () if says("database|db") && forbids == Forbid::Delete => "act delete-data database".to_owned(),
            () if is_machine || says("database|db") => "act change-remote HOST".to_owned(),
            () if says("my|our|files|folder|folders|anything|stuff") || is_whole_of_it(object) => {
                format!("path PATH --forbid {forbids}")
            }
            () => return None,
        })
    }
}

/// "Ask before deleting", with nothing said of what.
fn is_whole_of_it(object: Cursor<'_>) -> bool {
    object.ends_clause() || object.sees("without|unless")
}
