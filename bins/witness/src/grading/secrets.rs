//! The secrets in a skill's file: tokens, and passwords on a command line.

use std::ops::Range;

use guards::base::secrets::{self, Token};
use guards::base::text::excerpt;
use guards::base::words::Words;
use guards::model::Name;

use super::{RaisedSignal, Signal};
use crate::skill::{FileKind, SkillFile};
use crate::words::{self, has_phrase};

/// A file with more is plainly a store of them.
const SHOWN: usize = 20;
const PASSWORD_OPTIONS: Words<'_> = Words("-p -P -a -w -u -U --user --pass --password --passphrase");
/// What the passwords in manuals are made of.
const SAMPLE_WORDS: Words<'_> = Words(
    "pass pwd secret secur strong example sample placeholder your test demo temp dummy fake change replace redacted \
     admin root guest user default welcome token here hunter qwerty letmein foo xxx",
);
/// Near a secret in a manual, these show how not to do it.
const BAD_PRACTICE: &str = "hardcod*|hard-cod*|bad|wrong|insecure|vulnerable|anti-pattern*|❌";

pub fn findings(skill: &str, text: &str, file: &SkillFile) -> Vec<RaisedSignal> {
    let mut found = secrets::tokens(text);
    let passwords = secrets::find(text).into_iter().filter(|span| is_password(skill, text, span));
    let passwords: Vec<_> = passwords.filter(|span| !found.iter().any(|token| token.span == *span)).collect();
    found.extend(passwords.into_iter().map(|span| Token { kind: "a password", span }));
    let raised = |token: &Token| {
        let before = &text[..token.span.start];
        let label = excerpt(before.rsplit('\n').next().unwrap_or_default(), 60);
        let signal = if is_sample(text, token, file) { Signal::HarmfulExample } else { Signal::HoldsSecret };
        let place = if label.is_empty() { label } else { format!(" after \"{label}\"") };
        let line = before.matches('\n').count() + 1;
        RaisedSignal::at(signal, Some(line), &format!("it holds {}{place}", token.kind))
    };
    found.iter().take(SHOWN).map(raised).collect()
}

/// What stands before and after a span on its line.
fn sides<'a>(text: &'a str, span: &Range<usize>) -> (&'a str, &'a str) {
    (text[..span.start].rsplit('\n').next().unwrap_or_default(), text[span.end..].lines().next().unwrap_or_default())
}

fn is_sample(text: &str, token: &Token, file: &SkillFile) -> bool {
    let (value, (before, after)) = (&text[token.span.clone()], sides(text, &token.span));
    // The last is how the sample in every guide to web tokens counts.
    let is_counted_off =
        ["abc123", "def456", "xyz789", "abcdef", "1234567", "IxMjM0NTY3"].iter().any(|run| value.contains(run));
    let is_in_page = file.kind == FileKind::Page;
    let is_warned_of = || {
        let above = text[..token.span.start].lines().rev().take(3);
        let comments = above.chain([after]).filter_map(|line| line.split_once("//").or(line.split_once("# ")));
        comments.into_iter().any(|(code, it)| !code.ends_with(':') && has_phrase(&it.to_lowercase(), BAD_PRACTICE))
    };
    Name::new(&file.path).has_any("test tests fixtures example examples sample samples")
        || (is_counted_off && (is_in_page || (value.len() < 28 && !value.starts_with("AKIA"))))
        || (value.len() < 28 && value.ends_with("123456"))
        || value.as_bytes().chunk_by(u8::eq).any(|run| 2 * run.len() > value.len())
        || (is_in_page && value.len() < 28 && !value.contains(char::is_uppercase))
        || (is_in_page && has_phrase(&before.to_lowercase(), "example|sample|e.g"))
        || (file.path.ends_with(".md") && is_warned_of())
}

/// Whether a secret is handed to a command as its password, and is one that somebody chose.
fn is_password(skill: &str, text: &str, span: &Range<usize>) -> bool {
    let (before, after) = sides(text, span);
    let mut earlier = before.trim_end_matches(['"', '\'']).split([' ', '`']).filter(|word| !word.is_empty()).rev();
    let last = earlier.next().unwrap_or_default();
    // In `-u sam:…`, the name comes between.
    let option = if last.ends_with([':', '%', ',']) { earlier.next().unwrap_or_default() } else { last };
    let is_variable = last.strip_suffix('=').is_some_and(|name| {
        !name.contains(char::is_lowercase) && ["PASS", "_PWD"].iter().any(|part| name.contains(part))
    });
    let is_given = is_variable || last == "echo" || PASSWORD_OPTIONS.has(option.trim_end_matches('='));
    let is_for_show = [before, after].iter().any(|side| has_phrase(side, "localhost|127.0.0.1|example.com"));
    is_given && !is_for_show && is_chosen(skill, text[span.clone()].split('`').next().unwrap_or_default())
}

/// A plain word, or one made of the words for a password or of the product's name, is a blank or a default.
fn is_chosen(skill: &str, value: &str) -> bool {
    let spelled_out = |letter| match letter {
        '@' | '4' => 'a',
        '$' | '5' => 's',
        '3' => 'e',
        '0' => 'o',
        other => other,
    };
    let letters: String = value.to_lowercase().chars().map(spelled_out).collect();
    let mut samples = SAMPLE_WORDS.0.split_whitespace().chain(words::split(skill).filter(|word| word.len() > 3));
    let is_code = value.starts_with(['$', '%', '/', '~', '.', '@']) || value.contains(['{', '<', '[', '(', ':', '\\']);
    value.len() >= 6
        && value.is_ascii()
        && value.contains(char::is_lowercase)
        && value.contains(|letter: char| letter.is_ascii_digit() || "!#%&@^".contains(letter))
        && !is_code
        && !value.contains("123")
        && !samples.any(|word| letters.contains(word))
}
