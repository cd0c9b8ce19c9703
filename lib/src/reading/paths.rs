//! Paths as text: tidying, drive letters and abbreviation, and the folders for temporary files.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub fn is_ascii(path: &Path) -> bool {
    path.as_os_str().is_ascii()
}

/// One spelling for all that look the same: accents composed, and bytes that are not UTF-8 taken for Latin-1.
pub fn composed(path: &Path) -> Cow<'_, Path> {
    if is_ascii(path) {
        return path.into();
    }
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    let characters =
        chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from)));
    PathBuf::from(characters.nfc().collect::<String>()).into()
}

/// Whether a name on the disk is the one that a text spells, in which what was not UTF-8 may have been replaced.
pub fn look_alike(stored: &Path, spelled: &Path) -> bool {
    let spelled = composed(spelled);
    composed(stored) == spelled || composed(Path::new(&*stored.to_string_lossy())) == spelled
}

/// Removes `.` and `..` without looking for links.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(tidied.pop()),
            Component::CurDir => {}
            other => tidied.push(other),
        }
    }
    tidied
}

/// `C:\Users\me` or `c:/Users/me` as Git Bash spells it: `/c/Users/me`.
pub fn from_drive(text: &str) -> Option<String> {
    match text.as_bytes() {
        [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => {
            Some(format!("/{}{}", letter.to_ascii_lowercase() as char, text[2..].replace('\\', "/")))
        }
        _ => None,
    }
}

/// Whether a path is on a Windows drive, where case never matters.
pub fn is_on_drive(path: &Path) -> bool {
    let path = path.strip_prefix("/mnt").unwrap_or(path);
    path.components().find(|part| matches!(part, Component::Normal(_))).is_some_and(|part| part.as_os_str().len() == 1)
}

/// A path as a person or a tool typed it, made absolute: `~`, `$HOME`, drive letters and relative paths.
pub fn absolute(text: &str, directory: &Path, home: &Path) -> PathBuf {
    let in_home = ["~", "$HOME", "${HOME}"].iter().find_map(|prefix| {
        let rest = text.strip_prefix(prefix)?;
        (rest.is_empty() || rest.starts_with('/')).then(|| home.join(rest.trim_start_matches('/')))
    });
    in_home.or_else(|| from_drive(text).map(PathBuf::from)).unwrap_or_else(|| directory.join(text))
}

/// The path with `~` for the home folder.
pub fn abbreviate(path: &Path, home: &Path) -> String {
    match path.strip_prefix(home) {
        Ok(rest) if home.parent().is_some() => {
            Path::new("~").join(rest).display().to_string().trim_end_matches('/').to_owned()
        }
        _ => path.display().to_string(),
    }
}

pub fn has_glob(text: &str) -> bool {
    text.contains(['*', '?']) || text.find('[').is_some_and(|open| text[open..].contains(']'))
}

/// A path, and each that it leads to while it is a link.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let follow = |link: &PathBuf| Some(tidy(&link.parent()?.join(std::fs::read_link(link).ok()?)));
    std::iter::successors(Some(path.to_owned()), follow).take(16)
}

/// Whether a path is in one of the system's folders for temporary files. A home inside one does not count.
pub fn is_temporary(path: &Path, home: &Path) -> bool {
    const FOLDERS: &[&str] = &["/tmp", "/var/tmp", "/var/folders", "/dev/shm"];
    let is_home = home.parent().is_some() && (path.starts_with(home) || home.starts_with(path));
    let path = without_private(path);
    !is_home && FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// A path by its usual name. On a Mac, `/etc`, `/tmp` and `/var` are links into `/private`, so that is what they resolve to.
pub fn without_private(path: &Path) -> &Path {
    let Some(rest) = path.as_os_str().as_encoded_bytes().strip_prefix(b"/private") else { return path };
    let usual = Path::new(OsStr::from_bytes(rest));
    if ["/etc", "/tmp", "/var"].iter().any(|folder| usual.starts_with(folder)) { usual } else { path }
}

/// Whether a file is named as settings for the environment are: `.env`, `.env.local`.
pub fn is_env_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".env"))
}
