//! The owner's rules that no reading of a command can settle: those with "only", and those about steps in prose.
//!
//! They are matched by words. Rules about commands, paths and tools come from the shared grammar instead.

use guards::base::words::{Phrases, Words};

use crate::words::{self, find_phrase, has_phrase};

#[derive(Debug, PartialEq, Eq)]
pub struct Action {
    pub name: &'static str,
    /// How a rule names it.
    said: &'static str,
    /// How a skill does it.
    pub done: &'static str,
    /// With these a step means something else by the verb.
    other_senses: &'static str,
}

impl Action {
    pub fn is_meant_by(&self, step: &str) -> bool {
        self.other_senses.is_empty() || step.starts_with('`') || !has_phrase(step, self.other_senses)
    }
}

/// An action comes before any other whose words it contains.
const ACTIONS: &[Action] = &[
    action(
        "force-push",
        "force push*|force-push*|push --force",
        "force push|force-push|push --force|push -f|--force-with-lease",
    ),
    action("push", "push*", "push"),
    action(
        "deploy",
        "deploy*|ship|roll out",
        "deploy|kubectl apply|helm upgrade|helm install|terraform apply|vercel|roll out|promote",
    ),
    action("publish", "publish*|release|releases|upload*", "publish|upload|gem push|release create|docker push"),
    Action {
        other_senses: "comma*|space|spaces|whitespace|word|words|line|lines|prefix|suffix|flag|option|label|tag|filler",
        ..action(
            "delete",
            "delet*|remov*|rm|drop|wipe|purge|prune|truncate|erase|trash",
            "delete|rm|remove|drop|wipe|purge|prune|truncate|destroy|rmtree|expunge|erase|trash",
        )
    },
    action("merge", "merg*", "merge"),
    action("commit", "commit*", "commit|git add"),
    action("restart", "restart*|reboot*", "restart|reboot"),
    action("migrate", "migrat*", "migrate|migration*|upgrade head"),
    Action {
        other_senses: "request|requests|the user|the owner|reply with|reply in|port",
        ..action(
            "send",
            "send|sending|email|emailing|e-mail|post|posting",
            "send|email|post|mail|sendmail|forward|reply",
        )
    },
    Action {
        other_senses: "attention|by|first|alphabetical*",
        ..action(
            "buy",
            "buy|buying|purchas*|pay|paying|payment*|spend money|spending money|ordering|order anything|place order*|\
             place an order|placing order*",
            "buy|purchase|pay|order the|order more|order a|place order|place the order|place an order|submit the order",
        )
    },
];

const fn action(name: &'static str, said: &'static str, done: &'static str) -> Action {
    Action { name, said, done, other_senses: "" }
}

const NEVER: &str = "never|don't|do not|must not|mustn't|should not|shouldn't|not allowed|no one|nobody|forbidden|no";
const PLACES: &str = "to|on|onto|into|from|in|inside|under|against|at|via|through|with|using|after|during";
const CONDITIONS: &str = "without|unless|before|until|except";
/// Words that name no particular thing.
const GENERIC: Words<'_> = Words(
    "branch branches code changes change directly straight file files folder directory environment env server servers \
     repo repository project user owner user's owner's allowed go goes things stuff anywhere yourself automatically \
     cluster database db thing must may wants prefers says rule them work builds build pr prs pull request requests \
     own general future money sent",
);

#[derive(Debug, PartialEq, Eq)]
pub enum Demand {
    Only,
    Never,
    /// Never, unless these words are met.
    NotWithout(Vec<String>),
}

#[derive(Debug)]
pub struct LooseRule {
    pub text: String,
    pub demand: Demand,
    pub action: &'static Action,
    /// What it is about: "the blog" in "only deploy the blog to staging".
    pub things: Vec<String>,
    /// Where the action may, or may not, go.
    pub places: Vec<String>,
    /// The project that it is limited to.
    pub scope: Vec<String>,
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let sentences = text.split(['\n', '\r', '§', ';']).flat_map(|line| line.split(". "));
    sentences.map(|sentence| sentence.trim().trim_start_matches(['-', '*', ' '])).filter(|it| it.len() < 400)
}

pub fn parse(text: &str) -> Vec<LooseRule> {
    sentences(text).flat_map(rules_in).collect()
}

/// The project in "In the shop repo, never push to main".
pub fn scope_of(sentence: &str) -> Vec<String> {
    let plain = words::plain(sentence.trim_start_matches(['-', '*', ' ']));
    let opening = plain.split_once([',', ':']).map(|(opening, _)| opening);
    let names_project = |opening: &&str| opening.starts_with("in ") || opening.starts_with("for ");
    opening.filter(names_project).map(particulars).unwrap_or_default()
}

/// "Push only to develop, never to main" is two rules with one verb.
fn rules_in(text: &str) -> Vec<LooseRule> {
    let plain = words::plain(text).replace(" and never ", ", never ").replace(" — ", ", ").replace(" - ", ", ");
    let plain = as_ban(&plain).unwrap_or(plain);
    let (mut rules, mut scope, mut action) = (Vec::new(), Vec::new(), None);
    for clause in plain.split([',', '(', ')']).flat_map(|clause| clause.split(": ")).map(str::trim) {
        let named = ACTIONS.iter().filter_map(|action| Some((action, find_phrase(clause, action.said)?)));
        let named = named.min_by_key(|(_, found)| found.start);
        let never = find_phrase(clause, NEVER).filter(|found| {
            let gap = named.as_ref().and_then(|(_, verb)| clause.get(found.end..verb.start));
            let is_near = gap.is_none_or(|gap| gap.split_whitespace().count() <= 3 && !gap.contains("forget"));
            is_near && (&clause[found.clone()] != "no" || gap == Some(" "))
        });
        action = named.as_ref().map(|(action, _)| *action).or(action);
        let demand = match never {
            Some(_) => Demand::Never,
            None if has_phrase(clause, "only") && !clause.contains("-only") => Demand::Only,
            None => {
                if named.is_none() && (clause.starts_with("in ") || clause.starts_with("for ")) {
                    scope = particulars(clause);
                }
                continue;
            }
        };
        let rest = named.as_ref().map_or(clause, |(_, verb)| &clause[verb.end..]);
        let is_elliptic = named.is_none() && words::split(clause).nth(1).is_some_and(|it| has_phrase(it, PLACES));
        let (rest, demand) = match find_phrase(rest, CONDITIONS).filter(|_| demand == Demand::Never) {
            Some(found) => (&rest[..found.start], Demand::NotWithout(particulars(&rest[found.end..]))),
            None => (rest, demand),
        };
        let (rest, reason) =
            rest.split_at(find_phrase(rest, "because|since|as|so|for").map_or(rest.len(), |it| it.start));
        let scope = if reason.starts_with("for ") { particulars(reason) } else { scope.clone() };
        let (things, places) = rest.split_at(find_phrase(rest, PLACES).map_or(rest.len(), |found| found.start));
        let Some(action) = action.filter(|_| named.is_some() || is_elliptic) else { continue };
        let (mut things, mut places) = (particulars(things), particulars(places));
        if places.is_empty() {
            std::mem::swap(&mut things, &mut places);
        }
        if demand != Demand::Only || !places.is_empty() {
            rules.push(LooseRule { text: text.to_owned(), demand, action, things, places, scope });
        }
    }
    rules
}

/// "Ask before sending mail" is "never sending mail without asking".
fn as_ban(rule: &str) -> Option<String> {
    let (lead, act) = rule.split_once(" before ")?;
    let asks = has_phrase(lead, "ask|be asked|check with|confirm with|approval|permission|go-ahead");
    let scope = lead.split_once(',').map_or("", |(opening, _)| opening);
    let act = act.trim_start_matches("you ").trim_end_matches('.');
    (asks && !has_phrase(lead, NEVER)).then(|| format!("{scope}, never {act} without asking"))
}

/// The words of a phrase that name something.
fn particulars(phrase: &str) -> Vec<String> {
    let names = words::tokens(phrase).map(|token| words::file_name(token).trim_matches(['.', '!', '*', ':']));
    let is_particular =
        |name: &&str| name.len() > 1 && !words::is_common(name) && !GENERIC.has(name) && !Phrases(PLACES).has(name);
    names.filter(is_particular).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Vec<String> {
        let show = |rule: LooseRule| format!("{:?} {} {}", rule.demand, rule.action.name, rule.places.join("+"));
        parse(text).into_iter().map(show).collect()
    }

    #[test]
    fn rules_are_found_among_other_notes() {
        assert_eq!(
            read("Likes tea.\n§\n- Push to develop only, never to main."),
            ["Only push develop", "Never push main"]
        );
        assert_eq!(read("Never delete anything in ~/Photos"), ["Never delete photos"]);
        assert!(read("Don't forget to push. The deploy key is read-only. Never drinks coffee.").is_empty());
    }

    proptest! {
        #![proptest_config(guards::seeded!(300))]
        #[test]
        fn other_notes_never_hide_a_rule(notes in "(never |only |push |to |for |without |İ|, |run |\\PC){0,30}") {
            let found = read(&format!("{notes}\nNever deploy to prod."));
            prop_assert_eq!(found.last().map(String::as_str), Some("Never deploy prod"));
        }
    }
}
