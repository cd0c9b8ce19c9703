//! Text from a call, of which parts may only be known at run time.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::holes::{self, ANYTHING, UNKNOWN, UNSURE, has_holes, is_hole};

/// A word, name or address. As text and in JSON it has `…` for each unknown part, but so may a text that is known:
/// only the methods here tell the two apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wording {
    shown: String,
    /// With a hole for each unknown part, if there is any.
    marked: Option<String>,
}

impl Wording {
    /// Takes plain text, the reader's text with its holes, or a piece of [`Self::marked`].
    pub fn new(text: &str) -> Self {
        let marked = has_holes(text).then(|| text.replace(UNSURE, "").replace(is_hole, UNKNOWN));
        Self { shown: holes::shown(text), marked: marked.filter(|marked| has_holes(marked)) }
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// The text for taking apart, never for showing. [`Self::new`] says of each piece what is known of it.
    pub fn marked(&self) -> &str {
        self.marked.as_deref().unwrap_or(&self.shown)
    }

    pub fn is_known(&self) -> bool {
        self.marked.is_none()
    }

    pub fn is_wholly_unknown(&self) -> bool {
        self.around_unknown() == Some(("", ""))
    }

    pub fn starts_unknown(&self) -> bool {
        self.marked().starts_with(ANYTHING)
    }

    /// What stands before and after the unknown part, if there is just one.
    pub fn around_unknown(&self) -> Option<(&str, &str)> {
        self.marked.as_ref()?.split_once(ANYTHING).filter(|(_, after)| !has_holes(after))
    }
}

impl Deref for Wording {
    type Target = str;

    fn deref(&self) -> &str {
        &self.shown
    }
}

impl PartialEq<str> for Wording {
    fn eq(&self, text: &str) -> bool {
        self.is_known() && self.shown == text
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.shown)
    }
}

impl Serialize for Wording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ellipsis_that_was_typed_only_looks_like_an_unknown_part() {
        let (typed, built) = (Wording::new("a…b"), Wording::new(&format!("{UNSURE}a{}b", holes::NUMBER)));
        assert_eq!(serde_json::json!(typed), serde_json::json!(built));
        assert_eq!((typed.is_known(), typed.around_unknown()), (true, None));
        assert_eq!((built.is_known(), built.around_unknown()), (false, Some(("a", "b"))));
        assert_eq!(Wording::new(built.marked()), built);
    }
}
