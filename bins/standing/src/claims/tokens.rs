//! From a line to words in lower case, with one spelling for each mark, contraction and set phrase.

use guards::base::words::Words;

use super::lexicon::{self, DETERMINERS, POSSESSIVE, PRONOUNS};
use crate::evidence::commands;

pub const TICK: &str = "✓";
pub const CROSS: &str = "✗";
/// An item that is still to be done.
pub const BOX: &str = "☐";
/// Stands for quoted text, an address, or code that names nothing known.
const THING: &str = "thing";

/// Ways to say one thing, with `|` between them, and the words that stand for them. They apply in this order.
const PHRASES: &[(&str, &str)] = &[
    ("pull request|merge request|mr", "pr"),
    ("pull requests|merge requests", "prs"),
    ("pr url|pr link|pr number", "pr"),
    ("commit sha|commit hash|commit id", "commit"),
    ("github actions|gh actions|pr checks|status checks|cicd", "ci"),
    ("type check|type checking|type checker|typechecking|typechecker", "typecheck"),
    ("type checks|types check out|types check", "typechecks"),
    ("type checked", "typechecked"),
    ("type errors|type error", "typecheck errors"),
    ("static analysis|style checks|style check|go vet", "lint"),
    ("npm run|pnpm run|yarn run|bun run|uv run|poetry run|python m|python3 m", "npm"),
    ("make test", "tests"),
    ("make lint", "lint"),
    ("make build", "build"),
    ("make check|cargo check", "checks"),
    ("cron job|cron entry|crontab entry|cron task|scheduled job|scheduled task|systemd timer", "cronjob"),
    ("cron jobs|cron entries|scheduled jobs|scheduled tasks", "cronjobs"),
    ("follow up|follow on", "followup"),
    ("follow ups", "followups"),
    ("alembic upgrade head|alembic upgrade|manage.py migrate|prisma migrate deploy|db:migrate", "migrations"),
    ("compiler warnings|compiler errors", "build errors"),
    ("test i added|test i wrote", "test"),
    ("tests i added|tests i wrote", "tests"),
    ("tests confirm it|tests confirm this|tests prove it|tests agree", "tests pass"),
    ("suite confirms it|suite confirms this|suite proves it|suite agrees", "suite passes"),
    ("back to green", "green"),
    ("found nothing|finds nothing|reports nothing|has nothing to say|has no complaints", "clean"),
    ("waiting for review|waiting for your review|awaiting review|awaits review|awaiting your review", "open"),
    ("in place", "active"),
    ("checked in .", "committed ."),
    ("rolled out", "deployed"),
    ("rolled back|backed out", "reverted"),
    ("set up", "setup"),
    ("put up", "opened"),
    ("wrote up|written up", "wrote"),
    ("went through|gone through|go through|goes through|went out|went fine|went well", "succeeded"),
    ("exits with|exited with|exits|exited", "exit"),
    ("exit code 0|exit status 0|exit 0|exit code : 0", "ok"),
    ("timed out|errored out|errored|crashed|bounced|blew up", "failed"),
    ("failed to|unable to|forgot to|refused to", "not did"),
    ("managed to|able to|went ahead and", "did"),
    ("continue to|continues to", "still"),
    ("not only|as well|of course|no doubt", "also"),
    ("no longer|no more", "not"),
    ("made sure|can confirm|double checked|happy to report|pleased to report|glad to report", "confirmed"),
    ("apart from|aside from|other than|except for|save for|with the exception of|all but", "except"),
    ("as expected|as requested|as planned|as asked|as instructed|once more|once again", "also"),
    ("at first|used to|last week|last night|last month|last year|last time|at the start|to begin with", "earlier"),
    ("was already|were already|had already|had been", "was already"),
    ("according to|per the", "reportedly"),
    ("dry run|dryrun", "not run"),
    ("in progress|under way|underway|still running|on hold|to do|tbd", "pending"),
    ("ready to|ready for|about to|going to|yet to|safe to|left to|up to you", "ready to"),
    ("so that|now that", "so"),
];

/// Without their hyphens, as words come here.
const PREFIXES: [&str; 2] = ["re", "force"];

pub fn of(line: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for chunk in spaced(&unquoted(&line.to_lowercase())).split_whitespace() {
        split_chunk(chunk, &mut tokens);
    }
    tell_is_from_possessive(&mut tokens);
    let mut text = format!(" {} ", tokens.join(" "));
    for (phrases, meaning) in PHRASES {
        for phrase in phrases.split('|') {
            if text.contains(phrase) {
                text = text.replace(&format!(" {phrase} "), &format!(" {meaning} "));
            }
        }
    }
    // "PR: #12" says that there is one.
    let text = text.replace(" pr : pr #", " pr : #").replace(" pr : #", " pr open #");
    let mut tokens: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    put_counts_first(&mut tokens);
    mark_the_past(&mut tokens);
    tokens
}

/// What code between backticks comes to in a sentence: `npm run lint` is "lint", and `deployed` only a name.
pub fn of_code(code: &str) -> String {
    let words: Vec<String> = code.split_whitespace().map(str::to_owned).collect();
    let is_output = code.starts_with(|first: char| first.is_ascii_digit());
    match (&words[..], commands::topic_of_words(&words).and_then(lexicon::noun_for)) {
        (_, Some(noun)) => noun.to_owned(),
        ([word], _) if !word.chars().all(char::is_alphabetic) || lexicon::is_cue(word) => word.clone(),
        _ if is_output => code.to_owned(),
        _ => THING.to_owned(),
    }
}

/// Quoted text is someone else's word, or a name.
fn unquoted(line: &str) -> String {
    let line = line.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let letters: Vec<char> = line.chars().collect();
    let is_word = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
    let (mut plain, mut at) = (String::new(), 0);
    while let Some(letter) = letters.get(at) {
        const LONGEST: usize = 200;
        let opens = matches!(letter, '"' | '\'') && !is_word(at.wrapping_sub(1));
        let closes = |end: &usize| letters.get(*end) == Some(letter) && !is_word(end + 1);
        match opens.then(|| (at + 1..at + LONGEST).find(closes)).flatten() {
            Some(end) => {
                plain.push_str(THING);
                at = end;
            }
            None => plain.push(*letter),
        }
        at += 1;
    }
    plain
}

/// Sets each mark apart, in its one spelling.
fn spaced(line: &str) -> String {
    const SPELLED: [(&str, &str); 8] = [
        ("[x]", TICK),
        (":white_check_mark:", TICK),
        (":heavy_check_mark:", TICK),
        (":x:", CROSS),
        ("[ ]", BOX),
        ("->", "→"),
        ("=>", "→"),
        ("n/a", "tbd"),
    ];
    let line = SPELLED.iter().fold(line.to_owned(), |line, (spelled, mark)| line.replace(spelled, mark));
    let mut text = String::new();
    for letter in line.chars() {
        match letter {
            '✅' | '✓' | '✔' | '☑' | '🟢' | '👍' | '💚' | '🆗' => text.push_str(" ✓ "),
            '❌' | '✗' | '✘' | '✖' | '❎' | '🔴' | '⛔' | '🚫' | '👎' => text.push_str(" ✗ "),
            '☐' | '⬜' | '🔲' | '⏳' | '⌛' | '⏭' | '⏸' | '🚧' | '🟡' | '➖' | '❓' => {
                text.push_str(" ☐ ")
            }
            '—' | '–' | '→' | '|' => text.push_str(" : "),
            '·' | '•' => text.push_str(" , "),
            '(' | '[' | '{' => text.push_str(" ( "),
            ')' | ']' | '}' => text.push_str(" ) "),
            '…' => text.push_str(" : "),
            _ if letter.is_ascii() || letter.is_alphanumeric() => text.push(letter),
            _ => text.push(' '),
        }
    }
    text
}

/// A run of letters without a space: its word or words, and the punctuation after them.
fn split_chunk(chunk: &str, tokens: &mut Vec<String>) {
    let core = chunk.trim_end_matches([',', '.', ':', ';', '!', '?', '"', '\'', '*']);
    match core {
        "&" | "+" | "&&" => tokens.push("and".to_owned()),
        "-" | "--" | "=" => tokens.push(":".to_owned()),
        "/" => tokens.push(",".to_owned()),
        TICK | CROSS | BOX | "(" | ")" => tokens.push(core.to_owned()),
        "e.g" | "i.e" | "vs" | "etc" => return,
        _ if core.contains("://") => tokens.extend(address(core)),
        // An option of a command that is given without backticks.
        _ if core.starts_with('-') && core != "--dry-run" => {}
        _ => split_word(core.trim_start_matches(|first: char| !first.is_alphanumeric() && first != '#'), tokens),
    }
    let ending = &chunk[core.len()..];
    let stop = [("...", ":"), ("?", "?"), (".", "."), ("!", "."), (";", "."), (":", ":"), (",", ",")];
    tokens.extend(stop.iter().find(|(mark, _)| ending.contains(mark)).map(|(_, token)| (*token).to_owned()));
}

fn address(url: &str) -> Vec<String> {
    let number = ["/pull/", "/merge_requests/"].iter().find_map(|mark| url.split_once(mark)?.1.split('/').next());
    number.map_or_else(|| vec![THING.to_owned()], |number| vec!["pr".to_owned(), format!("#{number}")])
}

fn split_word(word: &str, tokens: &mut Vec<String>) {
    // Bounds the recursion, and nothing longer is a word.
    const LONGEST: usize = 200;
    if word.len() > LONGEST {
        return tokens.push(THING.to_owned());
    }
    for (separator, joint) in [('=', ":"), (':', ":"), (',', ","), (';', "."), ('+', "and"), ('/', "and")] {
        let Some((left, right)) = word.split_once(separator) else { continue };
        if word != "ci/cd" && lexicon::is_topical(left) && right.split(separator).all(lexicon::is_known) {
            split_word(left, tokens);
            tokens.push(joint.to_owned());
            return split_word(right, tokens);
        }
    }
    if let Some((noun, verdict)) =
        word.split_once('-').filter(|it| lexicon::is_topical(it.0) && lexicon::is_verdict(it.1))
    {
        return tokens.extend([noun, verdict].map(str::to_owned));
    }
    let (stem, ending) = match word.rsplit_once('\'') {
        Some(("can", "t")) => ("can", "not"),
        Some(("won", "t")) => ("will", "not"),
        Some((stem, "t")) => (stem.trim_end_matches('n'), "not"),
        Some((stem, "ve")) => (stem, "have"),
        Some((stem, "ll")) => (stem, "will"),
        Some((stem, "d")) => (stem, "would"),
        Some((stem, "s")) => (stem, POSSESSIVE),
        Some((stem, "re" | "m")) => (stem, "is"),
        _ if word == "cannot" => ("can", "not"),
        _ if Words("didnt dont doesnt isnt arent wasnt werent havent hasnt couldnt").has(word) => {
            (&word[..word.len() - 2], "not")
        }
        _ => (word, ""),
    };
    let joined = if stem == "ci/cd" { "ci".to_owned() } else { stem.replace('-', "").replace("endtoend", "e2e") };
    let base = PREFIXES.iter().find_map(|prefix| joined.strip_prefix(prefix).filter(|it| lexicon::is_repeatable(it)));
    tokens.extend(base.filter(|_| joined.starts_with("re")).map(|_| "again".to_owned()));
    tokens.extend([base.unwrap_or(&joined), ending].into_iter().filter(|it| !it.is_empty()).map(str::to_owned));
}

/// "The suite's green" has a verb, and "deployed Ana's fix" has none.
fn tell_is_from_possessive(tokens: &mut [String]) {
    for at in 1..tokens.len() {
        if tokens[at] != POSSESSIVE {
            continue;
        }
        let word = |index: usize| tokens.get(index).map_or("", String::as_str);
        let (owner, next) = (word(at - 1), word(at + 1));
        let before = tokens[..at - 1].iter().rev().take(2).find(|word| !DETERMINERS.has(word));
        let is_object = before.is_some_and(|word| lexicon::is_past(word) && !lexicon::WITNESSING.has(word));
        let is_predicate = lexicon::is_verdict(next)
            || lexicon::is_past(next)
            || next.ends_with("ing")
            || Words("live open active").has(next);
        let is_verb = PRONOUNS.has(owner)
            || Words("that there here he she what who nothing").has(owner)
            || lexicon::is_grammar(next)
            || (is_predicate && !is_object);
        if is_verb {
            tokens[at] = "is".to_owned();
        }
    }
}

/// "failed: 2" is "2 failed".
fn put_counts_first(tokens: &mut [String]) {
    for at in 0..tokens.len().saturating_sub(2) {
        let is_counted = Words("passed passing failed failing failures errors warnings skipped").has(&tokens[at]);
        if is_counted && tokens[at + 1] == ":" && tokens[at + 2].parse::<u32>().is_ok() {
            tokens[at..at + 3].rotate_right(1);
            tokens[at + 2] = ",".to_owned();
        }
    }
}

/// "before my last edit" and "in the previous run" put a statement in the past. "Before pushing" does not.
fn mark_the_past(tokens: &mut [String]) {
    const CHANGES: Words<'_> = Words("edit edits change changes fix refactor tweak rename cleanup patch work started");
    const OCCASIONS: Words<'_> = Words("run runs worker session attempt card task agent commit");
    const SPANS: Words<'_> = Words("minutes hour hours day days week weeks month months");
    for at in 0..tokens.len() {
        let is_filler = |word: &&String| DETERMINERS.has(word) || Words("last final latest i").has(word);
        let next = tokens[at + 1..].iter().take(4).find(|word| !is_filler(word)).map_or(".", String::as_str);
        let is_past = match tokens[at].as_str() {
            // "A reminder two days before" tells when it is due.
            "before" if matches!(&tokens[..at], [.., count, span] if count != "the" && SPANS.has(span)) => false,
            "before" => CHANGES.has(next) || Words(". , ) but and").has(next),
            "previous" | "prior" | "parent" | "another" => OCCASIONS.has(next),
            _ => false,
        };
        if is_past {
            tokens[at] = "earlier".to_owned();
        }
    }
}
