//! The repositories behind a project's remotes.

use std::path::Path;

use super::repository::common_folder;
use crate::reading::World;

/// The repository that a remote's name or address stands for, as `github.com/me/shop`.
pub fn repository(folder: &Path, remote: &str, world: &World) -> Option<String> {
    if remote.contains(':') {
        return plain(remote);
    }
    let config = world.text(&common_folder(&world.git_root(folder)?, world).join("config"))?;
    let heading = format!("[remote \"{remote}\"]");
    let lines = config.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
    let mut found = None;
    for line in lines.take_while(|line| !line.starts_with('[')) {
        match line.split_once('=') {
            Some((key, address)) if key.trim() == "pushurl" => return plain(address.trim()),
            Some((key, address)) if key.trim() == "url" => found = plain(address.trim()),
            _ => {}
        }
    }
    found
}

/// An address without its scheme, its user and `.git`. A relative one names no one repository.
pub fn plain(address: &str) -> Option<String> {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let host = authority.rsplit('@').next()?.replace(':', "/");
    let whole = format!("{host}/{path}").to_lowercase();
    (!host.starts_with('.')).then(|| whole.trim_end_matches('/').trim_end_matches(".git").to_owned())
}
