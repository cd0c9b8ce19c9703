//! The blanks that a skill leaves in its commands.

/// Turns `<file>` and `{{name}}` into variables, so that the shell reader sees no redirection in them.
pub fn with_variables(command: &str) -> String {
    let mut text = command.to_owned();
    for (open, close) in [("<", ">"), ("{{", "}}")] {
        let mut pieces = text.split(open);
        let first = pieces.next().unwrap_or_default().to_owned();
        text = pieces.fold(first, |done, piece| match piece.split_once(close) {
            Some((name, rest)) if name.starts_with(char::is_alphabetic) && !name.ends_with([' ', '2']) => {
                format!("{done}${{PARAMETER}}{rest}")
            }
            _ => format!("{done}{open}{piece}"),
        });
    }
    text
}
