//! `getopts`, which takes the next option off the arguments.

use super::{Flow, Shell, State};
use crate::reading::holes::{NUMBER, has_holes};

/// The hidden variable that holds the place inside a bundle such as `-rf`.
const LETTER: &str = "OPTIND#";

/// The argument, counted from 1, and the letter in it that come next. `None` if that is not known.
pub fn position(state: &State) -> Option<(usize, usize)> {
    let number = |name| state.text(name).map_or(Some(1), |text| text.parse().ok().filter(|number| *number > 0));
    Some((number("OPTIND")?, number(LETTER)?))
}

enum Next {
    Option { letter: char, value: Option<String>, position: (usize, usize) },
    End { index: usize },
}

fn next(letters: &str, given: &[String], (index, at): (usize, usize)) -> Option<Next> {
    let Some(word) = given.get(index - 1) else { return Some(Next::End { index }) };
    let rest = match word.strip_prefix('-') {
        Some("-") => return Some(Next::End { index: index + 1 }),
        Some(rest) if !rest.is_empty() => rest.get(at - 1..)?,
        _ if has_holes(word.get(..word.ceil_char_boundary(1))?) => return None,
        _ => return Some(Next::End { index }),
    };
    let letter = rest.chars().next().filter(char::is_ascii_alphanumeric)?;
    let (value, position) = match (letters.contains(&format!("{letter}:")), &rest[1..]) {
        (true, "") => (Some(given.get(index)?.clone()), (index + 2, 1)),
        (true, attached) => (Some(attached.to_owned()), (index + 1, 1)),
        (false, "") => (None, (index + 1, 1)),
        (false, _) => (None, (index, at + 1)),
    };
    Some(Next::Option { letter: if letters.contains(letter) { letter } else { '?' }, value, position })
}

impl Shell<'_, '_> {
    pub(super) fn getopts(&mut self, args: &[String], mut state: State) -> Flow {
        let [letters, name, own @ ..] = args else { return Flow::of(state, Some(false)) };
        let given = if own.is_empty() { state.arguments[1..].to_vec() } else { own.to_vec() };
        let found = position(&state).filter(|_| !has_holes(letters)).and_then(|at| next(letters, &given, at));
        let (status, (index, at)) = match found {
            Some(Next::Option { letter, value, position }) => {
                state.set(name, vec![letter.to_string()]);
                state.set("OPTARG", value.into_iter().collect());
                (true, position)
            }
            Some(Next::End { index }) => (false, (index, 1)),
            None => {
                let any = self.reader.either(&given.iter().map(String::as_str).collect::<Vec<_>>(), &state.directory);
                [name, "OPTARG"].into_iter().for_each(|name| state.set(name, vec![any.to_string()]));
                state.set("OPTIND", vec![NUMBER.to_string()]);
                return Flow::of(state, None);
            }
        };
        state.set("OPTIND", vec![index.to_string()]);
        state.set(LETTER, vec![at.to_string()]);
        Flow::of(state, Some(status))
    }
}
