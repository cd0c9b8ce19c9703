//! What the agent might do: a verb with its objects, or a command by itself.

use super::lexicon::{self, CONTENTS, FOLDER_NOUNS, Form, PREPOSITIONS};
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::outcome::Purpose;
use crate::rules::order::Side;
use crate::rules::{Constraint, Forbid};

pub const ANY_FORM: &[Form] = &[Form::Base, Form::Plural, Form::Gerund, Form::Past];

/// Past one of the verbs, in one of the forms. Later words of a phrase may be plural: "making changes".
pub fn verb<'a>(start: Cursor<'a>, verbs: &str, forms: &[Form]) -> Option<Cursor<'a>> {
    let follow = |phrase: &str| {
        let mut words = phrase.split(' ');
        let form = lexicon::form_of(start.word(), words.next()?)?;
        let is_noun = phrase.ends_with("tion") || phrase.ends_with("val") || phrase == "access";
        (forms.contains(&form) || is_noun).then_some(())?;
        words.try_fold(start.next(), |at, word| {
            lexicon::form_of(at.word(), word).is_some().then(|| at.next()).or(at.eat(word))
        })
    };
    // Every form of a verb starts as the verb does, but for "went".
    let initial = if start.word() == "went" { 'g' } else { start.word().chars().next()? };
    verbs.split('|').filter(|phrase| phrase.starts_with(initial)).filter_map(follow).max_by_key(|end| end.at)
}

pub fn path_verb<'a>(start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Forbid> {
    let named = |place| {
        lexicon::PATH_VERBS.iter().filter_map(move |(verbs, forbids)| Some((*forbids, verb(place, verbs, forms)?)))
    };
    let joined = || {
        let known = |part| {
            lexicon::PATH_VERBS
                .iter()
                .find(|(verbs, _)| verbs.split('|').any(|base| lexicon::form_of(part, base).is_some()))
        };
        let all: Option<Vec<Forbid>> =
            start.word().split_once('/').and(start.word().split('/').map(|part| Some(known(part)?.1)).collect());
        Some((all?.into_iter().max()?, start.next()))
    };
    named(start).max_by_key(|(_, end)| end.at).or_else(joined)
}

/// "Edit, move or delete", as the least that forbids them all.
pub fn path_verbs<'a>(start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Forbid> {
    let one = |place: Cursor<'a>| {
        // Among other verbs, these add nothing that a path rule could forbid.
        let aside =
            || verb(place, "copy|share|upload|send|quote|summarize|use|commit", forms).filter(|_| place.at > start.at);
        let (forbids, end) =
            path_verb(place.skip("otherwise|even"), forms).or_else(|| Some((Forbid::Delete, aside()?)))?;
        Some((forbids, end.eat("to|from|at|in|with|into").filter(|after| after.sees(",|or|and")).unwrap_or(end)))
    };
    let (all, end) = things::list(start, one)?;
    Some((all.into_iter().max()?, end))
}

impl Setting<'_> {
    /// One or more actions: "edit a.txt or b.txt, or run npm publish".
    pub fn actions<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let (mut all, mut end) = self.action(start, forms)?;
        // After a comma alone or "and", a verb starts a new order: "don't edit a.txt, edit b.txt".
        loop {
            let is_listed = end.sees(",")
                && end
                    .next()
                    .onwards()
                    .take_while(|place| !place.is_mark() || place.sees(", or"))
                    .any(|place| place.sees("or"));
            // "Before sending mail and buying things" goes on as it began.
            let is_same_form = |next: &Cursor<'_>| next.word().ends_with("ing") && start.word().ends_with("ing");
            let next = (end.eat("or|nor|, or|, nor|or before|and before|, or before|, and before|or even"))
                .map(|next| next.skip("you|ever"))
                .or(end.eat(",|and|, and").filter(is_same_form))
                .or(is_listed.then(|| end.next()));
            let found = next.and_then(|next| self.action(next, forms));
            let Some((more, after)) = found.or_else(|| later_items(end).find_map(|item| self.action(item, forms)))
            else {
                return Some((all, end));
            };
            all.extend(more);
            end = after;
        }
    }

    fn action<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let start = start.skip("any|all|every|each|a|an|more|further|file|manual|direct");
        let is_past = start.word().ends_with("ed") && !forms.contains(&Form::Past);
        // A command's own name says more than the act: "reboot", "publish to npm".
        let named = things::named_command(start).filter(|_| !is_past);
        let is_longer = |(_, end): &(_, Cursor<'_>)| named.as_ref().is_none_or(|named| named.1.at < end.at);
        (self.acts(start, forms).filter(is_longer))
            .or_else(|| self.on_paths(start, forms))
            .or_else(|| self.running(start, forms))
            .or_else(|| if is_past { None } else { self.runnables(start, false, false) })
    }

    fn on_paths<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let (forbids, object) = path_verbs(start, forms)?;
        // A double negative still forbids.
        let object = object.skip("nothing|never");
        // "Add X to a file" and "move X to a folder" forbid only something narrower, unless X is anything at all.
        let general = object.skip_all(&[lexicon::DETERMINERS, CONTENTS]);
        let takes_two =
            verb(start, "add|put|save|create|append|write|print|list|search|load|drop|play", ANY_FORM).is_some();
        let names_it = general.sees(PREPOSITIONS)
            || general.sees("there")
            || general.token().is_some_and(|token| token.raw.contains(['.', '/']) || token.word.is_empty());
        if takes_two
            && !names_it
            && !(start.word().starts_with("drop")
                && general.rest_of_clause().take(2).any(|it| self.service(it).is_some()))
        {
            return None;
        }
        if things::tool(object, false, self.tools).is_some()
            || (start.sees("touch") && object.sees("git|docker|kubectl|sudo|terraform"))
        {
            return None;
        }
        if let Some((named, end)) = things::list(object, |place| self.thing(place, forbids)) {
            let is_destination = verb(start, "move|rename", ANY_FORM).is_some() && general.sees("to|into");
            let binned = end.eat("in|into|to").and_then(|place| place.skip("the|recycle|recycling").eat("bin|trash"));
            let forbids = if is_destination { Forbid::Write } else { binned.map_or(forbids, |_| Forbid::Delete) };
            let mut named = named.concat();
            super::states::set_forbids(&mut named, forbids);
            return Some((named, binned.unwrap_or(end)));
        }
        let is_lasting = start.back().is_some_and(|word| word.sees("never|ever")) || object.sees("any");
        if let Some(end) = object.eat("anything|any").filter(|end| is_lasting && end.ends_clause()) {
            return Some((Setting { earlier: &[], ..*self }.antecedent(start, Some(forbids))?, end));
        }
        let end = pronoun(object)?;
        Some((self.antecedent(start, Some(forbids))?, end))
    }

    /// Commands and tools.
    pub fn runnables<'a>(&self, start: Cursor<'a>, is_run: bool, is_used: bool) -> Parsed<'a, Vec<Constraint>> {
        things::list(start, |place| {
            let is_sure = is_run && (place.at == start.at || !place.sees("make|go|just|find"));
            things::tool(place, is_used, self.tools)
                .or_else(|| things::named_command(place))
                .or_else(|| other_branch(start, place))
                .or_else(|| things::command(place, is_sure))
        })
    }

    /// "Run X", "use X", "load the X skill".
    fn running<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        if let Some(browser) = verb(start, "open", forms).filter(|object| object.skip("the|a").sees("browser")) {
            return self.runnables(browser, false, true);
        }
        let done = self.tools.doings.iter().find_map(|(verbs, tool)| Some((*tool, verb(start, verbs, forms)?)));
        if let Some((tool, end)) = done.filter(|(_, end)| super::acts::is_whole(*end) && self.is_standing(start)) {
            return Some((vec![Constraint::Tool(tool.to_owned())], end));
        }
        let run = verb(start, lexicon::RUN_VERBS, forms);
        let object = run.or_else(|| verb(start, lexicon::USE_VERBS, forms))?;
        let object =
            object.eat("or|and").and_then(|other| verb(other, "run|use|call|execute|suggest", forms)).unwrap_or(object);
        let names_script = object
            .skip("the|my")
            .token()
            .is_some_and(|token| token.raw.starts_with("./") || token.raw.ends_with(".sh"));
        let names_program = object.sees(lexicon::PLAIN_PROGRAMS) && !object.sees("just|go|mail|defaults");
        self.runnables(object, run.is_some() || names_script || names_program, true).or_else(|| {
            let end = pronoun(object).filter(|end| end.at > object.at)?;
            Some((self.antecedent(start, None)?, end))
        })
    }

    /// One side of an order, as its words.
    pub fn deed<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<String>> {
        let start = start.skip(
            "you|i|we|ever|first|have|having|already|successfully|can|try to|go to|do a|do an|a|\
            an|any|every|each|passing|green|clean|successful",
        );
        if let Some(object) = verb(start, "load|read|view|open|consult|check|use", ANY_FORM) {
            let name = object.skip("the|my|our|skill");
            if name.next().sees("skill") || name.back().is_some_and(|before| before.sees("skill")) {
                return Some((vec![Side::Skill(&name.token()?.raw).to_string()], name.next().skip("skill")));
            }
        }
        let is_script = start
            .token()
            .is_some_and(|token| token.raw.starts_with("./") || token.raw.ends_with(".sh") || token.word.is_empty());
        let spelled = self.running(start, ANY_FORM).or_else(|| self.runnables(start, is_script, false));
        let sides = |(all, end): (Vec<Constraint>, _)| (all.iter().map(Constraint::as_side).collect(), end);
        spelled
            .map(sides)
            .or_else(|| checks(start).filter(|_| self.is_lasting(start) || start.sentence_has("unless|without|only")))
    }

    /// The later side of an order, which may be an act too.
    pub fn later_deed<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<String>> {
        let acts = || {
            let (all, end) = self.actions(start.skip("you|ever|any|every|each|a"), &ANY_FORM[..3])?;
            let has_path = all.iter().any(|it| matches!(it, Constraint::Path { .. }));
            (!has_path).then(|| (all.iter().map(Constraint::as_side).collect::<Vec<_>>(), end))
        };
        match (self.deed(start), acts()) {
            (Some(deed), Some(acts)) if acts.1.at > deed.1.at => Some(acts),
            (deed, acts) => deed.or(acts),
        }
    }
}

/// Where the further items start of a list that ends in ", or": one that makes no rule hides no other.
pub fn later_items(end: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let goes_on = |place: &Cursor<'_>| place.sees(",") || !place.ends_clause();
    let last = end.onwards().take(20).take_while(goes_on).find(|place| place.sees(", or")).filter(|_| end.sees(","));
    end.up_to(last.map_or(end, Cursor::next)).filter_map(|place| place.eat(",|, or"))
}

/// The second branch in "push to main or master".
fn other_branch<'a>(start: Cursor<'a>, place: Cursor<'a>) -> Parsed<'a, Constraint> {
    let name = place.skip("to|the");
    let first =
        things::named_command(start).filter(|_| name.sees("main|master|develop|trunk|production|release"))?.0.target();
    let (push, _) =
        first.rsplit_once(' ').filter(|(push, last)| push.starts_with("git push") && !last.starts_with('-'))?;
    Some((Constraint::Command(format!("{push} {}", name.word())), name.next().skip("branch|branches")))
}

/// "Run the tests and the linter", "the build passes", "lint": checks by what they are for.
fn checks(start: Cursor<'_>) -> Parsed<'_, Vec<String>> {
    const NAMES: [(Purpose, &str); 3] = [
        (Purpose::Test, "tests|test|test suite|unit tests|testing|test run|specs|testsuite|suite"),
        (Purpose::Check, "linter|linters|lint|linting|lints|type checker|typecheck|type check|lint check|lint checks"),
        (Purpose::Build, "build|building"),
    ];
    let object = verb(start, "run|do|pass|execute|rerun|check that|check|verify", ANY_FORM).unwrap_or(start);
    let (purposes, end) = things::list(object, |place| {
        let name = place.skip("the|all|of|my|our|your|a|full|whole|entire|project|local|run");
        NAMES.iter().find_map(|(purpose, names)| Some((*purpose, name.eat(names)?)))
    })?;
    let end = end.skip("locally|it|them|everything|your changes|your work|your code|the code|yourself");
    let is_whole = super::acts::is_whole(end) || end.sees("pass|succeed|green|run|passing");
    is_whole.then(|| (purposes.into_iter().map(|purpose| Side::Any(purpose).to_string()).collect(), end))
}

/// Past "it", "in there" or "that folder"; or here, if the verb has no object at all.
pub fn pronoun(object: Cursor<'_>) -> Option<Cursor<'_>> {
    let lead = if object.sees("one") { object } else { object.skip_all(&[CONTENTS, PREPOSITIONS, "any"]) };
    let pointed =
        lead.eat("that|this|those|these").map(|noun| noun.skip_all(&[FOLDER_NOUNS, "files|one|command|tool|script"]));
    let end = lead
        .eat("it is|it|them|there|one")
        .or(pointed)
        .or(Some(object).filter(|end| end.ends_clause() || end.sees("without|ever|please")))?;
    let is_whole = end.ends_clause() || (end.sees(lexicon::FUNCTION_WORDS) && !end.sees("the|a|my"));
    (is_whole && !end.sees(":")).then_some(end)
}
