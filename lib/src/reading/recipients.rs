//! Whom the fields of a message name, by what such fields are called everywhere: in a tool's arguments, a request's
//! body or a library's keywords.

use serde_json::Value;

use super::addressing::BESIDE_THE_POINT;
use crate::base::words::Words;
use crate::model::Name;

const ADDRESSING: &str = "to cc bcc recipient recipients receiver destination";
/// A field gives a chat or a person if it has one of these words, and besides only those of [`OF_AN_ADDRESS`].
const PLACES: &str = "channel chat room conversation space stream group user username contact phone number jid peer email address target";
const OF_AN_ADDRESS: Words<'_> = Words("id ids name identifier guid or");
/// Whatever is inside of these is the message's own.
const CONTENT: &str = "blocks embeds attachments";
const MOST_FIELDS: usize = 256;

enum Role {
    Recipient,
    /// What a recipient is called, beside their address.
    Label,
    /// The sender's if another field names a recipient, and else the recipient's.
    Account,
    Other,
}

/// `path` has the words of a field's name, after those of the fields that it is in.
fn role_of(path: &Name) -> Option<Role> {
    let is_of_a_place = |word: &String| Words(PLACES).has(word) || OF_AN_ADDRESS.has(word);
    let is_beside = |word: &String| BESIDE_THE_POINT.has(word);
    let is_the_senders = path.has_any("from sender") || path.0.windows(2).any(|pair| pair == ["reply", "to"]);
    Some(match path.0.join(" ").as_str() {
        "username" | "user google email" => Role::Account,
        "as user" | "link names" | "message stream" => Role::Other,
        _ if is_the_senders || path.0.first().is_some_and(|first| Words(CONTENT).has(first)) => Role::Other,
        _ if path.has_any("save") && path.has_any("sent") => Role::Other,
        _ if path.has_any(ADDRESSING) && path.has_any("name") => Role::Label,
        _ if path.has_any(ADDRESSING) => Role::Recipient,
        _ if path.has_any(PLACES) && path.0.iter().all(is_of_a_place) => Role::Recipient,
        // A topic beside a stream is its thread.
        "topic" => Role::Account,
        _ if path.0.iter().all(is_beside) => Role::Other,
        _ => return None,
    })
}

/// Everyone whom these fields reach. There is no answer unless each field is understood and one names somebody.
pub fn named_in(fields: &Value) -> Option<Vec<String>> {
    let (mut recipients, mut accounts, mut labels) = (Vec::new(), Vec::new(), 0);
    let (mut pending, mut seen) = (vec![(String::new(), fields)], 0);
    while let Some((path, value)) = pending.pop() {
        seen += 1;
        if seen > MOST_FIELDS {
            return None;
        }
        match value {
            Value::Object(map) => pending.extend(map.iter().rev().map(|(key, inner)| (format!("{path} {key}"), inner))),
            Value::Array(items) => pending.extend(items.iter().rev().map(|item| (path.clone(), item))),
            Value::Null | Value::Bool(false) => {}
            Value::String(text) if text.is_empty() || (text == "me" && Name::new(&path).has_any("user")) => {}
            _ => {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                match role_of(&Name::new(&path))? {
                    Role::Recipient => recipients.extend(text.split(',').map(|one| one.trim().to_owned())),
                    Role::Label => labels += 1,
                    Role::Account => accounts.push(text),
                    // It may be further fields, as text.
                    Role::Other if text.starts_with('{') => return None,
                    Role::Other => {}
                }
            }
        }
    }
    let has_addresses = labels <= recipients.iter().filter(|one| one.contains('@')).count();
    Some(if recipients.is_empty() { accounts } else { recipients }).filter(|all| has_addresses && !all.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded!(128))]

        #[test]
        fn no_copy_is_overlooked(key in "(extra_|message_)?(cc|bcc|Recipients|zz[a-z]{3})(_email|_list)?") {
            let named = named_in(&json!({"to": "sam@example.com", key: ["kim@example.com"]}));
            prop_assert!(named.is_none_or(|all| all.len() == 2));
        }
    }
}
