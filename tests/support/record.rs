//! Recorded answers: a file with a line `NAME<tab>ANSWER` for each case, to which the code is held.
//!
//! A record says what the guards answer, not what they should. `GUARDS_BLESS=1` rewrites it.

use std::collections::BTreeMap;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Owner, binary};

/// The text without what differs between machines: where the home and the binaries are.
pub fn portable(text: &str, owner: &Owner) -> String {
    let binaries = binary("promise").with_file_name("");
    text.replace(binaries.to_str().unwrap(), "")
        .replace(owner.home.to_str().unwrap(), "~")
        .replace(owner.home.parent().unwrap().to_str().unwrap(), "~/..")
}

/// The text on one line. Past `limit` characters, a digest stands for the rest.
pub fn abridged(text: &str, limit: usize) -> String {
    let line = text.replace('\n', "⏎").replace(char::is_control, " ");
    let Some((end, _)) = line.char_indices().nth(limit) else { return line };
    let digest = Sha256::digest(text);
    format!("{}…#{:02x}{:02x}{:02x}", &line[..end], digest[0], digest[1], digest[2])
}

/// Fails unless these names and answers are those of `tests/recorded/NAME.tsv`.
pub fn assert_recorded(name: &str, answers: &[(String, String)]) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/recorded/{name}.tsv"));
    if std::env::var_os("GUARDS_BLESS").is_some() {
        let lines: String = answers.iter().map(|(case, answer)| format!("{case}\t{answer}\n")).collect();
        std::fs::write(&file, lines).unwrap();
    }
    let text = std::fs::read_to_string(&file).unwrap();
    let mut recorded: BTreeMap<&str, &str> = text.lines().map(|line| line.split_once('\t').unwrap()).collect();
    let mut differences = Vec::new();
    for (case, answer) in answers {
        match recorded.remove(case.as_str()) {
            Some(earlier) if earlier == answer => {}
            Some(earlier) => differences.push(format!("{case}\n  was {earlier}\n  now {answer}")),
            None => differences.push(format!("{case}\n  new {answer}")),
        }
    }
    differences.extend(recorded.keys().map(|case| format!("{case}\n  is gone")));
    assert!(
        differences.is_empty(),
        "{}\nAnswers that differ from {name}.tsv: {}. If each is meant, run this test with GUARDS_BLESS=1.",
        differences.join("\n"),
        differences.len(),
    );
}
