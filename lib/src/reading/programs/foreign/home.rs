//! Where code that is not otherwise read takes the home folder.
//!
//! Each language has its words for that folder, and all build paths alike: by joining, adding and filling in strings.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::words::Words;
use crate::reading::holes::ANYTHING;
use crate::reading::limits;

/// Stands for the home folder while code is followed.
const HOME: &str = "\u{E000}";

/// The ways to ask for the home folder in JavaScript, Ruby, Perl, PHP, Lua, R, Julia and Tcl.
const SPELLINGS: &str = r#"(?x-u)
      (?: (?: require | \(await\s+import ) \(\s*['"`](?:node:)?os['"`]\s*\)\)?\. | \b\w+\. )?
      \b (?: homedir\(\) | userInfo\(\)\.homedir )
    | (?: \b(?:process|Bun)\.env | \bDeno\.env\.get | \$?\b_?(?:ENV|SERVER)(?:\.fetch)?
        | \$(?:::)?env | \b(?:\w+\.)?getenv )
      (?: \.(?:HOME|USERPROFILE)\b | \s*[\[({]\s*['"`]?(?:HOME|USERPROFILE)['"`]?\s*[\])}] ) !?
    | \bDir\.home\b(?:\(\))? | \bFile::HomeDir->my_home\b(?:\(\))? | \bEtc\.getpwuid(?:\(\))?\.dir\b
"#;

/// Functions that make one path of their arguments.
const JOINING: Words<'_> = Words("join joinpath resolve normalize catfile catdir path Pathname new realpathSync");

/// Functions that do so, and take `~` for the home folder.
const EXPANDING: Words<'_> = Words("expand_path expanduser expand glob");

/// A call that is given a text with the home folder in it.
#[derive(Default)]
pub struct Call {
    /// The function's own name, without its module's.
    pub function: String,
    /// Its first arguments, with the home folder spelled out, and holes for what is not known.
    pub arguments: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'c> {
    Text(&'c str),
    Name(&'c str),
    Mark(char),
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

/// The length of the name that a text starts with, together with the modules before it.
fn name_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        length += text[length..].find(|next| !is_in_name(next)).unwrap_or(text.len() - length);
        let member = [".", "::", "->"].iter().find_map(|mark| text[length..].strip_prefix(mark));
        match member.filter(|member| member.starts_with(|next: char| next.is_ascii_alphabetic())) {
            Some(member) => length = text.len() - member.len(),
            None => return length,
        }
    }
}

fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), code);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if matches!(first, '"' | '\'' | '`') {
            let inner = rest[1..].split([first, '\n']).next().unwrap_or_default();
            tokens.push(Token::Text(inner));
            length = rest.len().min(inner.len() + 2);
        } else if is_in_name(first) {
            length = name_length(rest);
            tokens.push(Token::Name(&rest[..length]));
        } else if rest.starts_with(HOME) {
            tokens.push(Token::Text(HOME));
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
        rest = &rest[length..];
    }
    tokens
}

fn own_name(name: &str) -> &str {
    name.rsplit(['.', ':', '>']).next().unwrap_or(name)
}

/// The variables that have been given a text so far.
#[derive(Default)]
struct Variables(HashMap<String, String>);

impl Variables {
    /// Takes a text, or several that are added together, off the tokens.
    fn expression(&self, rest: &mut &[Token<'_>], depth: usize) -> Option<String> {
        use Token::Mark;
        let mut value = self.term(rest, depth)?;
        loop {
            match **rest {
                [Mark('|'), Mark('|'), ..] | [Mark('?'), Mark('?'), ..] => {
                    *rest = &rest[2..];
                    let fallback = self.operand(rest, depth);
                    value = if value.contains(HOME) { value } else { fallback };
                }
                [Mark('.'), Token::Name(name), ..] if !name.starts_with('$') => return Some(value),
                [Mark('+' | '.'), ..] => {
                    // Lua adds with two dots.
                    *rest = rest[1..].strip_prefix(&[Mark('.')]).unwrap_or(&rest[1..]);
                    value += &self.operand(rest, depth);
                }
                _ => return Some(value),
            }
            if value.len() > limits::PATH {
                return Some(ANYTHING.to_string());
            }
        }
    }

    /// A term, or a hole for one that is not known.
    fn operand(&self, rest: &mut &[Token<'_>], depth: usize) -> String {
        self.term(rest, depth).unwrap_or_else(|| {
            // What a call is given still has to be looked at.
            if matches!(**rest, [Token::Name(_), next, ..] if next != Token::Mark('(')) {
                *rest = &rest[1..];
            }
            ANYTHING.to_string()
        })
    }

    fn term(&self, rest: &mut &[Token<'_>], depth: usize) -> Option<String> {
        let value = match **rest {
            [Token::Text(text), ..] => self.filled_in(text, depth),
            [Token::Name(name), Token::Mark('('), ..] => return self.joined(own_name(name), rest, depth),
            [Token::Name(name), ..] => self.0.get(name)?.clone(),
            _ => return None,
        };
        *rest = &rest[1..];
        Some(value)
    }

    fn joined(&self, function: &str, rest: &mut &[Token<'_>], depth: usize) -> Option<String> {
        use Token::{Mark, Name, Text};
        let (function, arguments) = match **rest {
            [Name("require"), _, Text(_), Mark(')'), Mark('.'), Name(function), Mark('('), ..] => (function, 7),
            _ => (function, 2),
        };
        let is_expanding = EXPANDING.has(function);
        if depth > limits::DEPTH || !(is_expanding || JOINING.has(function)) {
            return None;
        }
        *rest = &rest[arguments..];
        let mut parts = Vec::new();
        loop {
            parts.push(self.expression(rest, depth + 1).unwrap_or_else(|| self.operand(rest, depth + 1)));
            let Some((mark @ (Mark(',') | Mark(')')), after)) = rest.split_first() else { break };
            *rest = after;
            if *mark == Mark(')') {
                break;
            }
        }
        // Ruby names the folder after the path in it.
        if function == "expand_path" {
            parts.reverse();
        }
        let path = parts.join("/");
        Some(match path.strip_prefix('~').filter(|_| is_expanding) {
            Some(below) => format!("{HOME}{below}"),
            None => path,
        })
    }

    /// A string with its `${…}`, `#{…}` and `$name` filled in.
    fn filled_in(&self, text: &str, depth: usize) -> String {
        static SLOT: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r"[$#]?\{([^{}]+)\}|(\$[A-Za-z_][A-Za-z0-9_]*)").ok());
        let Some(slot) = SLOT.as_ref().filter(|_| text.len() <= limits::PATH) else { return text.to_owned() };
        let value = |found: &Captures<'_>| {
            let inner = found.get(1).or(found.get(2)).map_or("", |inner| inner.as_str());
            let value = (depth <= limits::DEPTH).then(|| self.expression(&mut &tokens(inner)[..], depth + 1));
            value.flatten().filter(|value| value.len() <= limits::PATH).unwrap_or_else(|| ANYTHING.to_string())
        };
        slot.replace_all(text, value).into_owned()
    }
}

/// The code with one mark for each way of asking for the home folder, unless it cannot mean that folder at all.
fn marked(code: &str) -> Option<Cow<'_, str>> {
    static ASKING: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(SPELLINGS).ok());
    let may_mean_it = ["home", "HOME", "USERPROFILE", "getpwuid", "'~", "\"~"].iter().any(|word| code.contains(word));
    if may_mean_it { Some(ASKING.as_ref()?.replace_all(code, HOME)) } else { None }
}

/// The code with the home folder spelled out, also where a string has it filled in.
pub fn spelled_out(code: &str, home: &str) -> String {
    let mut code = marked(code).map_or_else(|| code.to_owned(), Cow::into_owned);
    for slot in ["${@}", "#{@}", "{@}", "@"] {
        code = code.replace(&slot.replace('@', HOME), home);
    }
    code
}

/// The calls in code that are given the home folder, or a text made from it.
pub fn calls(code: &str, home: &str) -> Vec<Call> {
    let Some(code) = marked(code) else { return Vec::new() };
    let (all, mut variables) = (tokens(&code), Variables::default());
    let (mut rest, mut calls, mut current) = (&all[..], Vec::new(), Call::default());
    while let Some((first, after)) = rest.split_first() {
        if let [Token::Name(name), Token::Mark('='), assigned @ ..] = rest {
            rest = assigned;
            if let Some(value) = variables.expression(&mut rest, 0).filter(|value| value.len() <= limits::PATH) {
                variables.0.insert((*name).to_owned(), value);
            }
        } else if let Some(value) = variables.expression(&mut rest, 0) {
            current.arguments.extend((value.len() <= limits::PATH).then_some(value));
            continue;
        } else {
            rest = after;
            if matches!(first, Token::Mark('(' | '[' | ']' | ',')) {
                continue;
            }
        }
        let function = if let Token::Name(name) = first { own_name(name) } else { "" };
        let ended = std::mem::replace(&mut current, Call { function: function.to_owned(), arguments: Vec::new() });
        calls.extend(ended.in_home(home));
    }
    calls.extend(current.in_home(home));
    calls
}

impl Call {
    fn in_home(self, home: &str) -> Option<Self> {
        self.arguments.iter().any(|argument| argument.contains(HOME)).then(|| Self {
            arguments: self.arguments.iter().map(|argument| argument.replace(HOME, home)).collect(),
            ..self
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn code() -> impl Strategy<Value = String> {
        let pieces = "os.homedir() $ENV{HOME} path.join( ) ( , + . ' \" ` ${ } = h $h || ; é \n require( ~ glob(";
        let pieces: Vec<&str> = pieces.split(' ').collect();
        prop::collection::vec(prop::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(128))]
        #[test]
        fn nothing_before_a_statement_hides_its_use_of_the_home(before in code()) {
            let calls = calls(&format!("{before}\n;;\nfs.rmSync(path.join(os.homedir(), 'a'))"), "/me");
            prop_assert!(calls.iter().any(|call| call.function == "rmSync" && call.arguments == ["/me/a"]));
        }
    }
}
