//! The target of a path rule, fixed once so that it means the same in every later session.

use std::path::Path;

use glob::Pattern;

use crate::reading::paths;

/// The start of a glob that matches in any folder.
pub(super) const ANYWHERE: &str = "**/";

/// A path or glob as the owner typed it in `directory`, made absolute. A glob without a folder matches anywhere.
pub fn fix_path(text: &str, directory: &Path, home: &Path) -> String {
    let text = if text.starts_with(".\\") || text.starts_with("~\\") { text.replace('\\', "/") } else { text.into() };
    let whole = paths::tidy(&paths::absolute(&text, directory, home));
    // A name such as `app/[id]` is no glob if it is there.
    if !paths::has_glob(&text) || whole.symlink_metadata().is_ok() {
        return literal(&whole);
    }
    let bare = text.trim_end_matches('/');
    if bare.starts_with(ANYWHERE) {
        return bare.to_owned();
    }
    if !bare.contains(['/', '\\']) && bare.contains(char::is_alphanumeric) {
        return format!("{ANYWHERE}{bare}");
    }
    let glob = paths::absolute(&text, Path::new(&literal(directory)), Path::new(&literal(home)));
    let glob = paths::tidy(&glob).display().to_string();
    // All that is in a folder is the folder, which also holds for what is added later.
    let folder = ["/**/*", "/**", "/*"].iter().find_map(|ending| glob.strip_suffix(ending));
    folder.filter(|folder| !folder.is_empty()).unwrap_or(&glob).to_owned()
}

/// The part of a rule's target that lies in a project, unless the target is elsewhere.
pub fn within_project(target: &str, project: &Path) -> Option<String> {
    let project = literal(project);
    match target.starts_with(ANYWHERE) {
        true => Some(format!("{project}/{target}")),
        false => Path::new(target).starts_with(project).then(|| target.to_owned()),
    }
}

fn literal(path: &Path) -> String {
    let text = path.display().to_string();
    if paths::has_glob(&text) { Pattern::escape(&text) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_are_fixed() {
        let fix = |text| fix_path(text, Path::new("/home/me/[a]"), Path::new("/home/me"));
        assert_eq!(fix("~/Photos/"), "/home/me/Photos");
        assert_eq!(fix("$HOME/Photos/*"), "/home/me/Photos");
        assert_eq!(fix("../x"), "/home/me/x");
        assert_eq!(fix("*.kdbx"), "**/*.kdbx");
        assert_eq!(fix("src/*.rs"), "/home/me/[[]a[]]/src/*.rs");
        assert_eq!(fix(r"C:\Users\me"), "/c/Users/me");
    }
}
