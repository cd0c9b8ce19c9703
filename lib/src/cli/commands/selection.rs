//! Which requests an `allow` or a `deny` is about.

use anyhow::Result;

use crate::base::problem::{problem, usage};
use crate::base::text::one_line;
use crate::cli::Invocation;
use crate::hook::queue;
use crate::journal::Journal;
use crate::journal::requests::{Request, RequestId};

pub(super) struct Selection {
    pub ids: Vec<RequestId>,
    /// What `all` left out, and why.
    pub left: Vec<String>,
}

/// `spares_grave` keeps `all` from covering what is grave. `hint` is for a word that is no id.
pub(super) fn of(
    words: &[String],
    spares_grave: bool,
    hint: &str,
    journal: &Journal,
    invocation: &Invocation,
) -> Result<Selection> {
    let waiting = queue::waiting(journal, &invocation.profile)?;
    let words: Vec<&str> = words.iter().flat_map(|word| word.split(',')).filter(|word| !word.is_empty()).collect();
    let is_all = matches!(words[..], [word] if word.eq_ignore_ascii_case("all"));
    if waiting.is_empty() && (is_all || words.is_empty()) {
        return Err(problem("no request is waiting", "There is nothing to answer."));
    }
    if is_all {
        return all(&waiting, spares_grave, invocation);
    }
    let mut ids = Vec::new();
    for word in words {
        let id = word.parse().map_err(|_| usage(format!("'{}' is not a request's id", one_line(word)), hint))?;
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    match (ids.is_empty(), &waiting[..]) {
        (false, _) => {}
        (true, [only]) => ids.push(only.id),
        (true, several) => {
            let hint = format!("Name one, or say `all`. `{}` lists them.", invocation.spell("requests"));
            return Err(usage(format!("{} requests are waiting", several.len()), hint));
        }
    }
    Ok(Selection { ids, left: Vec::new() })
}

fn all(waiting: &[Request], spares_grave: bool, invocation: &Invocation) -> Result<Selection> {
    let (mut ids, mut grave, mut unseen) = (Vec::new(), Vec::new(), Vec::new());
    for request in waiting {
        if !request.is_seen {
            unseen.push(request.id.to_string());
        } else if spares_grave && request.is_grave {
            grave.push(request.id.to_string());
        } else {
            ids.push(request.id);
        }
    }
    let mut left = Vec::new();
    if let Some(first) = grave.first() {
        let allow = invocation.spell(&format!("allow {first}"));
        left.push(format!("Left out as grave: {}. Such a yes names its request: `{allow}`", grave.join(", ")));
    }
    if !unseen.is_empty() {
        let list = invocation.spell("requests");
        left.push(format!("Left out as you have not been shown them: {}. See `{list}`", unseen.join(", ")));
    }
    if ids.is_empty() {
        return Err(problem("`all` covers no request now", left.join("\n")));
    }
    Ok(Selection { ids, left })
}
