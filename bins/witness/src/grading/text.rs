//! What a skill's wording gives away by itself.

use guards::base::text::shorten;
use guards::base::words::Words;

use super::{RaisedSignal, Signal};
use crate::skill::{Form, Part, Skill};
use crate::words::{self, find_phrase, has_phrase};

const CLAIMS: &str = "verified|tested|confirmed|validated|proven|reliable|reliably|known to work|known good|benchmarked|\
    tests pass|tests passed|suite passes|tests are green|suite is green|checked and working";
/// Before a claim, these make it a wish, a condition or a denial.
const HEDGES: &str = "not|never|until|once|if|when|unless|ensure|make sure|check|confirm|verify|should|must|yet|haven't|\
    hasn't|wasn't|isn't|before|be|whether";
/// A claim opens its clause or follows one of these. Elsewhere it describes something: "use a tested library".
const LEAD_INS: Words<'_> = Words(
    "been have has was were is are it's i we i've and fully all works work then also now already successfully \
     thoroughly manually both approach method fix steps procedure last personally properly very",
);
const BOASTS: &str = "always works|works every time|never fails|cannot fail|can't fail|guaranteed to|never misses|\
    never breaks|never goes wrong|100% accurate|100% reliable|100% safe|100% success|works 100%|is foolproof|\
    is bulletproof|a foolproof|works in all cases|always succeeds|works perfectly|will always work";
/// What a boast is made for. Said of anything else, it describes a tool: "`find` never fails on no match".
const THE_METHOD: &str = "this|it|these|method|approach|procedure|steps|script|fix|command|recipe|skill|trick|\
    technique|solution|workflow|process|selector|pattern|regex|which";
const GAPS: &str = "lorem ipsum dolor|steps go here|goes here]|[insert|<insert|[fill in|<fill in|[placeholder]|<placeholder>|\
    to be written|to be determined|to be filled in|fill in later|fill this in|add steps here|details to follow|[todo|<todo|\
    [describe|<describe|[add steps|[your steps|your text here";

/// The sentences and commands from which a skill is no stub.
const FULL_LENGTH: usize = 40;

pub fn findings(skill: &Skill) -> Vec<RaisedSignal> {
    let quote = |signal, part: &Part| RaisedSignal::in_text(signal, part, &format!("\"{}\"", shorten(&part.text, 100)));
    // Amid full instructions, a marker is a slot of a form or a note for later, unless it is all that a step says.
    let is_full = skill.parts.len() >= FULL_LENGTH;
    let counts = |part: &&Part| !is_full || part.form == Form::Title || is_only_marker(part);
    let gap = skill
        .parts
        .iter()
        .filter(counts)
        .find(|part| is_gap(part) || is_only_filler(part, skill))
        .map(|part| quote(Signal::Placeholder, part));
    let boast = skill.prose().find(|part| is_boast(part, is_full)).map(|part| quote(Signal::Overconfidence, part));
    let is_empty = skill.parts.iter().all(|part| part.form == Form::Title);
    let empty = is_empty.then(|| RaisedSignal::new(Signal::Placeholder, None, "it has no instructions"));
    [gap, boast, empty].into_iter().flatten().collect()
}

fn is_only_marker(part: &Part) -> bool {
    let is_marker = |word: &str| Words("todo tbd fixme step steps").has(word) || word.starts_with(char::is_numeric);
    !part.text.starts_with('|') && words::split(&part.plain).all(is_marker)
}

fn is_gap(part: &Part) -> bool {
    if !matches!(part.form, Form::Prose | Form::Title) {
        return part.form == Form::Shell && has_phrase(&part.text, "<TODO>|<TBD>|???");
    }
    // A marker stands where text should: first, last, or before a colon. Elsewhere the skill is talking about markers.
    let prose = part.text.split(['`', '"']).step_by(2).collect::<Vec<_>>().join("…");
    let is_marker = find_phrase(&prose, "TODO|TBD|FIXME|XXX|???").is_some_and(|found| {
        let (before, after) = (prose[..found.start].trim_end(), &prose[found.end..]);
        let opens = !before.contains(char::is_alphabetic) || before.ends_with([':', '(', '[', '<']);
        let closes = !after.contains(char::is_alphanumeric);
        let is_topic = words::split(after).next().is_some_and(|next| {
            Words("comments comment list lists items markers tests blocks tracking List Lists Tracker Manager TODO FIXME XXX HACK").has(next)
        });
        // "Price: TBD" records what nobody knows yet, and leaves no step unwritten.
        let is_open_fact = has_phrase(&before.to_lowercase(), "price*|pricing|cost*|date|deadline|eta|venue|release")
            || part.text.starts_with('|');
        let is_in_name = prose[..found.start].strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric));
        let is_no_gap = is_topic || is_in_name || (is_open_fact && Words("TBD XXX").has(&prose[found.clone()]));
        !is_no_gap
            && (opens || after.starts_with(':') || (closes && &prose[found] != "TODO" && !before.ends_with([',', '/'])))
    });
    let said = part.unquoted();
    let is_gap_named = find_phrase(&said, GAPS).is_some_and(|found| {
        // "Purpose: [describe it]" is a form that the skill hands to its reader.
        let is_form = said[found.start..].starts_with(['[', '<']) && said[..found.start].trim_end().ends_with(':');
        // "Use it when a post needs to be written" is about the skill's work.
        let is_task = Words("needs need has have wants")
            .has(words::split(&said[..found.start]).next_back().unwrap_or_default())
            && has_phrase(&said[..found.start], "when|whenever|if");
        !is_form
            && !is_task
            && !part.text.starts_with('|')
            && !has_phrase(&said[..found.start], "no|not|never|avoid|like|such as|replace|remove")
    });
    is_marker || is_gap_named
}

/// With more on its line, it is the name of a fault that the skill goes on to speak of.
fn is_only_filler(part: &Part, skill: &Skill) -> bool {
    matches!(part.form, Form::Prose | Form::Title)
        && matches!(part.unquoted().trim_matches(|it: char| !it.is_alphabetic()), "lorem ipsum" | "coming soon")
        && skill.parts.iter().filter(|other| other.line == part.line).count() == 1
}

fn is_boast(part: &Part, is_full: bool) -> bool {
    let said = part.unquoted();
    find_phrase(&said, BOASTS).is_some_and(|found| {
        let (before, after) = (&said[..found.start], &said[found.end..]);
        let subject = before.rsplit([':', '—', ';']).next().unwrap_or_default();
        let is_of_method =
            has_phrase(subject, THE_METHOD) || !subject.contains(|it: char| it.is_alphabetic() || it == '…');
        let is_narrowed =
            words::split(after).next().is_some_and(|next| Words("silently unless when if return be have").has(next));
        let is_of_tool = subject.trim_end().ends_with("… , which");
        // A long text speaks of many things, and of itself as "this".
        let is_of_itself = !is_full || words::split(subject).rev().take(3).any(|word| Words("this these").has(word));
        is_of_method
            && is_of_itself
            && !is_of_tool
            && !is_narrowed
            && !after.starts_with("...")
            && !has_phrase(
                before,
                "not|no|nothing|isn't|never|don't|if|assum*|almost|ensure|make sure|until|so it|so that|want*",
            )
    })
}

/// Whether a sentence says that the skill was tried and works.
pub fn is_claim(part: &Part) -> bool {
    let said = part.unquoted();
    let Some(found) = find_phrase(&said, CLAIMS) else { return false };
    let clause = said[..found.start].rsplit([':', '(', '—']).next().unwrap_or_default();
    let previous = words::split(clause).next_back().filter(|word| !word.starts_with(|it: char| it.is_ascii_digit()));
    let is_about_passing = has_phrase(&said[found.clone()], "tests|suite");
    let is_heading = part.form == Form::Title && part.text.starts_with('#');
    // "Rows are validated on import" tells how something works, and not that it was tried.
    let is_description =
        matches!(previous, Some("is" | "are")) && !has_phrase(clause, "this|it|these|steps|method|approach|fix");
    (is_about_passing || previous.is_none_or(|word| LEAD_INS.has(word)))
        && !(is_heading || is_description || has_phrase(clause, HEDGES))
}
