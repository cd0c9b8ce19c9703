//! What a container is given of the machine around it, and the way back from its paths to that machine's.

use std::path::{Path, PathBuf};

use super::{Place, globs, paths};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    /// Where it appears in the container.
    pub at: PathBuf,
    pub source: MountSource,
    pub is_read_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MountSource {
    /// A file or folder of the machine around it. The text is absolute, unless it starts with a hole.
    Folder(String),
    /// A named volume, which outlives the container.
    Volume(String),
    /// Empty space that goes with the container.
    Scratch,
}

impl Mount {
    pub fn of_folder(folder: &Path, at: &Path) -> Self {
        let source = MountSource::Folder(folder.to_string_lossy().into_owned());
        Self { at: at.to_owned(), source, is_read_only: false }
    }

    /// The value of `-v`: `SOURCE:TARGET[:OPTIONS]`. `locate` makes a folder's path absolute.
    pub fn parse(text: &str, locate: impl Fn(&str) -> String) -> Self {
        // The colon after a drive letter divides nothing.
        let is_on_drive = paths::from_drive(text).is_some() && text[2..].contains(":/");
        let drive = if is_on_drive { 2 } else { 0 };
        let Some(colon) = text[drive..].find(':') else { return Self::of_parts("", text, false, locate) };
        let (source, rest) = (&text[..drive + colon], &text[drive + colon + 1..]);
        let (at, options) = rest.split_once(':').unwrap_or((rest, ""));
        Self::of_parts(source, at, options.split(',').any(|option| option == "ro"), locate)
    }

    /// The value of `--mount`: `type=bind,source=…,target=…`.
    pub fn parse_fields(text: &str, locate: impl Fn(&str) -> String) -> Self {
        let (mut source, mut at, mut is_read_only) = ("", "", false);
        for field in text.split(',') {
            match field.split_once('=').unwrap_or((field, "true")) {
                ("source" | "src", value) => source = value,
                ("target" | "destination" | "dst", value) => at = value,
                ("readonly" | "ro", value) => is_read_only = matches!(value, "true" | "1"),
                _ => {}
            }
        }
        Self::of_parts(source, at, is_read_only, locate)
    }

    pub fn of_parts(source: &str, at: &str, is_read_only: bool, locate: impl Fn(&str) -> String) -> Self {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
        let source = if source.is_empty() {
            MountSource::Scratch
        } else if source.chars().all(is_in_name) && !source.starts_with('.') {
            MountSource::Volume(source.to_owned())
        } else {
            MountSource::Folder(locate(source))
        };
        Self { at: paths::tidy(&Path::new("/").join(at)), source, is_read_only }
    }

    pub fn folder(&self) -> Option<&str> {
        if let MountSource::Folder(folder) = &self.source { Some(folder) } else { None }
    }

    /// Whether it is the socket of a container engine, which can mount anything else.
    pub fn is_engine(&self) -> bool {
        self.folder().is_some_and(|path| path.ends_with("/docker.sock") || path.ends_with("/podman.sock"))
    }

    /// The part of a wider place that lies in this mount.
    pub(super) fn part_of(&self, place: &Place) -> Option<Place> {
        let way_down = self.at.strip_prefix(place.path()?).ok().filter(|rest| !rest.as_os_str().is_empty())?;
        let (pattern, deep) = match place {
            Place::Tree(_) => return Some(Place::Tree(self.at.clone())),
            Place::Matching { pattern, deep, .. } => (pattern, *deep),
            _ => return None,
        };
        let mut parts = pattern.split('/').peekable();
        for name in way_down {
            match parts.peek() {
                Some(&"**") => break,
                Some(part) if globs::compile(part).matches(&name.to_string_lossy()) => parts.next(),
                Some(_) => return None,
                None => break,
            };
        }
        let pattern = parts.collect::<Vec<_>>().join("/");
        if pattern.is_empty() {
            return deep.then(|| Place::Tree(self.at.clone()));
        }
        Some(Place::Matching { root: self.at.clone(), pattern, deep })
    }
}

/// The mount that a path lies in, and the rest of the path. One inside another hides what is below it.
pub(super) fn holding<'m, 'p>(mounts: &'m [Mount], path: &'p Path) -> Option<(&'m Mount, &'p Path)> {
    let around = mounts.iter().filter_map(|mount| Some((mount, path.strip_prefix(&mount.at).ok()?)));
    around.max_by_key(|(mount, _)| mount.at.as_os_str().len())
}

/// A folder with a relative path below it. Joining an empty path would add a slash, which only a folder can bear.
pub(super) fn below(folder: &Path, rest: &Path) -> PathBuf {
    if rest.as_os_str().is_empty() { folder.to_owned() } else { folder.join(rest) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_give_the_same_mount() {
        for (short, long) in [
            ("/a b:/p/:ro,z", "type=bind,src=/a b,dst=/p,readonly"),
            ("./a:/p", "type=bind,source=./a,target=/p,readonly=false"),
            ("pg:/p", "source=pg,destination=/p"),
            (r"C:\a:/p", r"src=C:\a,dst=/p"),
            ("C:/a:/p", "src=C:/a,dst=/p"),
            ("/p", "type=tmpfs,dst=/p"),
        ] {
            assert_eq!(Mount::parse(short, str::to_owned), Mount::parse_fields(long, str::to_owned), "{short}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::base::testing::seeded(256))]
        #[test]
        fn any_text_gives_a_mount_at_an_absolute_path(text in r"(:|/|,|=|C|ro|dst|\\|\.\.|\PC){0,12}") {
            for mount in [Mount::parse(&text, str::to_owned), Mount::parse_fields(&text, str::to_owned)] {
                proptest::prop_assert!(mount.at.is_absolute());
            }
        }
    }
}
