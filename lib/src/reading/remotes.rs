//! The repositories behind a project's remotes, and the one that a call at a code host is about.

use std::path::{Path, PathBuf};

use super::{Call, Effect, Language, Step, Target, World};
use crate::base::words::Words;

/// Where a work tree's repository keeps its settings.
pub fn common_folder(root: &Path, world: &World) -> PathBuf {
    let linked = world.text(&root.join(".git")).and_then(|text| Some(root.join(text.strip_prefix("gitdir:")?.trim())));
    linked.and_then(|own| Some(own.parent()?.parent()?.to_owned())).unwrap_or_else(|| root.join(".git"))
}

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

/// The parts of the path that a request to GitHub's API has, by `gh api` or by any client.
pub fn api_path<'a>(step: &'a Step, effect: &'a Effect) -> Option<Vec<&'a str>> {
    let path = match &effect.target {
        Target::Url(url) => url.strip_prefix("https://api.github.com/")?,
        _ if step.program == "gh" && step.line().operand(0) == "api" && !step.line().has("--hostname") => {
            step.line().operand(1)
        }
        _ => return None,
    };
    Some(path.split('?').next()?.trim_matches('/').split('/').collect())
}

impl Call {
    pub fn is_at_code_host(&self, step: &Step, effect: &Effect) -> bool {
        let is_tool = step.language == Language::Tool && self.tool.tool.to_lowercase().contains("github");
        let is_client = Words("gh glab").has(&step.program) && !matches!(effect.target, Target::GitRef { .. });
        let is_request = effect.target.host().is_some_and(|host| host.as_str() == "api.github.com");
        (is_tool || is_client || is_request) && effect.target.any_place().is_none()
    }

    /// The repository that an effect at a code host is in, as `github.com/me/shop`.
    pub fn repository_of(&self, step: &Step, effect: &Effect, world: &World) -> Option<String> {
        if !self.is_at_code_host(step, effect) {
            return None;
        }
        if let Some(path) = api_path(step, effect) {
            return match path[..] {
                _ if path.contains(&"..") => None,
                ["repos", "{owner}", "{repo}", ..] => self.default_repository(step, world),
                ["repos", owner, name, ..] => Some(format!("github.com/{owner}/{name}").to_lowercase()),
                _ => None,
            };
        }
        if step.language == Language::Tool {
            return Some(format!("github.com/{}/{}", self.tool.text("owner")?, self.tool.text("repo")?).to_lowercase());
        }
        let line = step.line();
        let given = line.operand(2);
        let in_address = ["/issues/", "/pull/"].into_iter().find_map(|mark| given.split_once(mark));
        match in_address.map(|(repository, _)| repository).or(line.value("-R --repo")) {
            Some(named) if named.matches('/').count() == 1 && !named.contains(':') => Some(
                format!("{}/{named}", if step.program == "gh" { "github.com" } else { "gitlab.com" }).to_lowercase(),
            ),
            Some(address) => plain(address),
            None if Words("api repo gist").has(line.operand(0)) || given.contains([':', '…']) => None,
            None => self.default_repository(step, world),
        }
    }

    /// The one that a code host's client takes when none is named.
    fn default_repository(&self, step: &Step, world: &World) -> Option<String> {
        let is_redirected = self.tool.strings().iter().any(|(_, text)| text.contains("GH_REPO"));
        let [folder] = &step.directories[..] else { return None };
        let mut remotes = ["upstream", "github", "origin"].into_iter();
        remotes
            .find_map(|remote| repository(folder, remote, world))
            .filter(|_| step.machine.is_this() && !is_redirected)
    }
}
