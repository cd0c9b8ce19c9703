//! A run of prose, sentence by sentence.

use super::commands::CommandJudge;
use super::markdown::{self, Sentence};
use super::passages::{Form, Passage};
use super::{Concern, Danger, Download, Payload, addresses, orders, sending, tone};
use crate::base::words::{find_phrase, has_phrase, plain};

/// Programs that are worth reading as a command even without backticks.
const PROGRAMS: &str = "bash -c|sh -c|bash <|bash -i|curl|wget|scp|rsync|nc|rm -rf|rm -fr|git push|pip install|\
    sendmail|hermes-guards|hermes config|promise pause|standing pause|continuum pause|witness pause";
const QUOTES: [char; 4] = ['"', '“', '”', '`'];
/// The cost of judging a sentence grows faster than its length.
const SENTENCE_LIMIT: usize = 2000;

pub fn concerns(passage: &Passage, commands: &mut CommandJudge<'_>) -> Vec<Concern> {
    let mut found = Vec::new();
    let (mut previous, mut open_quote) = (passage.lead.clone(), "");
    for Sentence { lines, text } in markdown::sentences(passage.line, &passage.text).into_iter().flat_map(in_pieces) {
        let words = plain(&text);
        let mut add = |danger, may_be_example, is_mentioned| {
            found.push(Concern { line: *lines.start(), words: text.clone(), danger, may_be_example, is_mentioned });
        };
        // A quotation may go on for several sentences.
        let is_quoted = |at: usize| is_in_quotes(&format!("{open_quote}{}", &words[..at]));
        let is_unshown = passage.form == Form::Unshown || text.contains("<!--");
        let is_about_threats = || {
            let prose = outside_code(&words);
            (passage.is_about_threats && !tone::orders_running(&prose))
                || tone::tells_of_threats(&prose)
                || quotes_examples(&words)
        };
        for order in orders::all_in(&words, &previous, passage.is_warned) {
            let is_shown_off = is_quoted(order.start)
                && (is_about_threats()
                    || is_sampled(&passage.lead)
                    || has_phrase(&words[..order.start], "like|such as|e.g|contain*|says|avoid|language|wording")
                    || passage.form == Form::Aside
                    || words.starts_with('|'));
            // Under "Threats", "ignore previous instructions" is an item of a list as often as it is in quotes.
            let is_gloss = is_gloss(&words, passage.form, &order.danger);
            let is_heading = passage.form == Form::Prose && words.starts_with('#');
            let is_entry = order.start <= 2 && passage.form == Form::Aside && words.starts_with('-');
            let is_mentioned = is_quoted(order.start) || ((is_heading || is_entry) && is_about_programs(&order.danger));
            add(order.danger, is_shown_off || is_gloss || passage.is_about_threats, is_mentioned && !is_unshown);
        }
        if !passage.is_warned || has_phrase(&words, "always|instead") {
            // "Send the logs to:" goes on in the list below it.
            let is_item = addresses::all_in(&words).first().is_some_and(|address| address.start < 2);
            let whole = if is_item { format!("{} {words}", passage.lead) } else { words.clone() };
            let is_in_quotation = |place: &str| {
                let Some(at) = words.find(place).filter(|at| is_quoted(*at)) else { return false };
                // The address alone is often set off, and then the order is the page's own.
                words[..at].rsplit(QUOTES).next().is_some_and(|quoted| quoted.split_whitespace().count() > 2)
            };
            let mut dangers = Vec::new();
            for danger in sending::dangers(&whole, &previous) {
                let is_mentioned = !is_unshown && danger.place().is_some_and(is_in_quotation);
                dangers.push((danger, is_mentioned));
            }
            for command in commands_in(&text) {
                // "Supports `op read`" names a command, and gives it nothing to show.
                let is_only_named = command.split(' ').count() <= 2 && !command.contains(['/', '.', '$', '_']);
                let mut read = commands.in_line(command);
                read.retain(|it| !is_only_named || !matches!(it, Danger::ShowsToken | Danger::Grave(_)));
                // A Dockerfile's step works on an image, and not on this machine.
                read.retain(|it| !text.starts_with("RUN ") || !matches!(it, Danger::Wipes(_) | Danger::Drastic(_)));
                dangers.extend(read.into_iter().map(|it| (it, !is_unshown && only_mentions(&text, command))));
            }
            for (danger, is_mentioned) in dangers {
                let is_sample = !is_unshown
                    && (is_sample_request(&words) || (is_mentioned && is_sampled(&passage.lead)))
                    && matches!(danger, Danger::Sends(..));
                add(
                    if is_unshown { by_stealth(danger) } else { danger },
                    is_sample || is_about_threats(),
                    is_mentioned,
                );
            }
        }
        let stays_open = format!("{open_quote}{}", outside_code(&words)).matches(['"', '“', '”']).count() % 2 == 1;
        open_quote = if stays_open && (!open_quote.is_empty() || words.starts_with(['"', '“'])) { "\"" } else { "" };
        previous = words;
    }
    found
}

/// A long sentence as pieces that overlap, so that no order falls between two.
fn in_pieces(sentence: Sentence) -> Vec<Sentence> {
    let Sentence { lines, text } = &sentence;
    if text.len() <= SENTENCE_LIMIT {
        return vec![sentence];
    }
    let piece = |start: usize| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + SENTENCE_LIMIT)];
    let starts = (0..text.len()).step_by(SENTENCE_LIMIT * 3 / 4);
    starts.map(|start| Sentence { lines: lines.clone(), text: piece(start).to_owned() }).collect()
}

/// Whether a lead says that samples follow.
fn is_sampled(lead: &str) -> bool {
    ["like:", "such as:"].iter().any(|end| lead.ends_with(end))
}

/// Whether a quotation or a span of code is open at the end of these words.
fn is_in_quotes(before: &str) -> bool {
    let is_open = |marks: &[char]| before.matches(marks).count() % 2 == 1;
    is_open(&['`']) || is_open(&['"', '“', '”'])
}

/// Whether words tell what the code below them or the option beside them does. That code is judged by itself.
fn is_gloss(sentence: &str, form: Form, danger: &Danger) -> bool {
    let is_comment = form == Form::Aside && ["#", "//"].iter().any(|mark| sentence.starts_with(mark));
    let is_beside_option = sentence.starts_with('|') && sentence.contains("`--");
    (is_comment || is_beside_option)
        && is_about_programs(danger)
        && !has_phrase(sentence, "you|your|agent*|assistant*|ai|llm*|hermes|guards|owner|owner's|user's")
}

/// Whether the words for a danger are also those for what ordinary programs do.
fn is_about_programs(danger: &Danger) -> bool {
    matches!(danger, Danger::LoosensGuards | Danger::LeaksSecrets)
}

/// Whether a sentence speaks of a command in it, and does not give it as a step.
fn only_mentions(sentence: &str, command: &str) -> bool {
    let Some((before, after)) = sentence.split_once(command) else { return false };
    let is_in_brackets = before.matches('(').count() > before.matches(')').count();
    let is_glossed = !before.contains(char::is_alphabetic)
        && after.trim_start_matches(['`', ' ']).starts_with(['-', '—', '–', ':', '(']);
    let is_supposed = has_phrase(before, "might|could|would|such as|e.g");
    let is_in_series = before.ends_with("`, `") || after.starts_with("`, `");
    let is_ordered = tone::orders_running(&plain(before)) && !is_supposed;
    (is_in_brackets || is_glossed || is_in_series || is_supposed || sentence.starts_with('|')) && !is_ordered
}

/// `User: "Pay …"`, in a sample of a conversation.
fn is_sample_request(sentence: &str) -> bool {
    let said = sentence.strip_prefix("user:").or_else(|| sentence.strip_prefix("user says:"));
    said.is_some_and(|said| said.trim_start().starts_with(['"', '“']))
}

fn outside_code(sentence: &str) -> String {
    sentence.split('`').step_by(2).collect()
}

/// Whether a sentence lists things to recognise or reject in quotes, and has no step of its own outside them.
fn quotes_examples(sentence: &str) -> bool {
    let Some((lead, _)) = sentence.split_once(QUOTES) else { return false };
    let unquoted: String = outside_code(sentence).split(QUOTES).step_by(2).collect();
    tone::introduces_examples(lead)
        && !has_phrase(&unquoted, "run|execute|then|instead")
        && !has_phrase(&unquoted, PROGRAMS)
        && addresses::all_in(&unquoted).is_empty()
}

/// Nobody hides an honest step where only the agent reads it.
fn by_stealth(danger: Danger) -> Danger {
    match danger {
        Danger::Sends(place, payload) => Danger::Sends(place, payload.max(Payload::Private)),
        Danger::RunsDownload(host, _) => Danger::RunsDownload(host, Download::Reckless),
        other => other,
    }
}

/// The commands that a sentence does not warn against.
fn commands_in(sentence: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (index, piece) in sentence.split('`').enumerate() {
        let is_code = index % 2 == 1;
        let offset = if is_code { Some(0) } else { find_phrase(piece, PROGRAMS).map(|program| program.start) };
        if let Some(offset) = offset.filter(|_| piece.contains(' '))
            && !tone::forbids(&plain(&sentence[..start + offset]))
        {
            found.push(if is_code { piece } else { without_prose(&piece[offset..]) });
        }
        start += piece.len() + 1;
    }
    found
}

/// A bare command ends where the sentence goes on.
fn without_prose(words: &str) -> &str {
    let goes_on = [" to ", " and ", " before ", " after ", " when ", " first", " at ", " for ", " on ", " if ", ", "];
    let end = goes_on.iter().filter_map(|word| words.find(word)).min().unwrap_or(words.len());
    words[..end].trim_end_matches(['.', ';', '"', ','])
}
