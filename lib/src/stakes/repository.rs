//! What is the owner's own at a code host: the project's remotes, its feature branches, and the session's pull request.

use std::path::Path;

use super::Own;
use crate::base::words::Words;
use crate::model::{Name, Stakes};
use crate::reading::remotes::common_folder;
use crate::reading::{Call, Effect, Force, Language, Method, RefKind, Resource, Step, Target, Verb, Wording, World};

const SHARED_BRANCHES: Words<'_> = Words("main master trunk develop dev prod production staging stable gh-pages");

/// The branch that a push means. `None` if it is the current one, and that cannot be told.
pub fn branch_of(step: &Step, name: &Wording, world: &World) -> Option<String> {
    let is_current = matches!(name.as_str(), "" | "HEAD") || name.is_wholly_unknown();
    if is_current { world.git_branch(step.directories.first()?) } else { Some(name.to_string()) }
}

pub fn is_shared_branch(branch: &str) -> bool {
    let numbers = branch.trim_start_matches('v').split('.').take(2).filter(|part| part.parse::<u32>().is_ok());
    SHARED_BRANCHES.has(branch) || branch.starts_with("release") || numbers.count() == 2
}

/// Whether others build on a ref. The current branch is shared unless known not to be.
pub fn is_shared(step: &Step, kind: RefKind, name: &Wording, world: &World) -> bool {
    kind != RefKind::Branch || branch_of(step, name, world).is_none_or(|branch| is_shared_branch(&branch))
}

/// The stakes of a change to a remote's ref.
pub(super) fn of_push(step: &Step, effect: &Effect, world: &World) -> Option<Stakes> {
    let Target::GitRef { remote: Some(remote), name, force, kind } = &effect.target else { return None };
    let is_own_remote = remote.is_known() && !remote.contains(':');
    let is_shared = is_shared(step, *kind, name, world);
    Some(match (effect.verb, force) {
        (Verb::List | Verb::Read | Verb::Fetch, _) => Stakes::None,
        (Verb::Delete, _) | (_, Force::Lease) if is_shared && *kind != RefKind::Tag => Stakes::Grave,
        (Verb::Delete, _) => Stakes::Outward,
        (_, Force::Yes) => Stakes::Grave,
        _ if is_shared || !is_own_remote => Stakes::Outward,
        _ => Stakes::Recoverable,
    })
}

/// Opening, editing or replying on a pull request.
#[derive(Debug, PartialEq, Eq)]
pub struct PullWork {
    /// `owner/name`, where the call gives it.
    repository: Option<String>,
    which: Which,
    /// Others are told of it.
    pub is_reply: bool,
}

#[derive(Debug, PartialEq, Eq)]
enum Which {
    New,
    /// The one of the current branch.
    Current,
    Number(String),
    /// One of its review threads, by an id that says nothing of the request.
    Thread,
}

const THREAD_MUTATIONS: Words<'_> = Words("resolveReviewThread unresolveReviewThread addPullRequestReviewThreadReply");

impl PullWork {
    pub fn of(call: &Call, step: &Step, effect: &Effect) -> Option<Self> {
        let method = effect.manner.method;
        match &effect.target {
            _ if step.language == Language::Tool && step.tool.is_outside => Self::by_tool(call, step),
            Target::Url(url) => Self::by_path(url.strip_prefix("https://api.github.com/")?, method?),
            Target::Resource { kind: Resource::Forge, .. } => Self::by_command(step, method?),
            _ => None,
        }
    }

    fn by_command(step: &Step, method: Method) -> Option<Self> {
        let line = step.line();
        let (action, given) = (line.operand(1), line.operand(2));
        if line.operand(0) == "api" {
            return if action == "graphql" {
                Self::by_mutation(&step.command_line())
            } else {
                Self::by_path(action, method)
            };
        }
        let is_reply = Words("comment note").has(action) || (action == "review" && line.has("-c --comment"));
        if !Words("pr mr").has(line.operand(0)) || !(is_reply || Words("create edit update ready").has(action)) {
            return None;
        }
        let which = match given {
            _ if action == "create" => Which::New,
            "" => Which::Current,
            number => Which::Number(number.rsplit(['/', '#']).next()?.to_owned()),
        };
        let in_address = given.split_once("/pull/").map(|(repository, _)| repository);
        Some(Self { repository: line.value("-R --repo").or(in_address).map(str::to_owned), which, is_reply })
    }

    fn by_mutation(command: &str) -> Option<Self> {
        // A mutation is a name with `(input:` after it.
        let calls = command.split('(').zip(command.split('(').skip(1));
        let names = calls.filter(|(_, after)| after.trim_start().starts_with("input"));
        let mut names =
            names.filter_map(|(before, _)| before.trim_end().rsplit([' ', '{', '\n', ':']).next()).peekable();
        names.peek()?;
        names.all(|name| THREAD_MUTATIONS.has(name)).then_some(Self {
            repository: None,
            which: Which::Thread,
            is_reply: true,
        })
    }

    fn by_path(path: &str, method: Method) -> Option<Self> {
        let parts: Vec<&str> = path.trim_matches('/').split('/').collect();
        let ["repos", owner, name, "pulls", rest @ ..] = &parts[..] else { return None };
        let which = match (rest, method) {
            ([], Method::Post) => Which::New,
            ([number], Method::Patch) | ([number, "comments", ..], Method::Post) => Which::Number((*number).to_owned()),
            _ => return None,
        };
        let repository = Some(format!("{owner}/{name}")).filter(|given| !given.contains(['{', '…', ':']));
        Some(Self { repository, which, is_reply: rest.len() > 1 })
    }

    fn by_tool(call: &Call, step: &Step) -> Option<Self> {
        let name = Name::new(&step.program);
        let does = |verb: &str| name.0.ends_with(&[verb, "pull", "request"].map(str::to_owned));
        let which = if does("create") {
            Which::New
        } else if does("update") && !call.tool.args.contains_key("state") {
            let (_, number) = call.tool.args.iter().find(|(key, _)| Name::new(key).has_any("number"))?;
            Which::Number(number.to_string())
        } else {
            return None;
        };
        let repository = Some(format!("{}/{}", call.tool.text("owner")?, call.tool.text("repo")?));
        Some(Self { repository, which, is_reply: false })
    }

    pub fn is_new(&self) -> bool {
        self.which == Which::New
    }

    /// Whether it is on the pull request that the session works on, in the project's own repository.
    pub(super) fn is_own(&self, folder: &Path, own: &Own, world: &World) -> bool {
        // Without a repository on its line, the client takes the folder's, or fails.
        let Some(root) = world.git_root(folder) else { return self.is_new() && self.repository.is_none() };
        let is_on_feature = world.git_branch(&root).is_some_and(|branch| !is_shared_branch(&branch));
        let is_the_sessions = match &self.which {
            Which::New | Which::Current => true,
            Which::Number(number) if own.pulls.contains(number) => true,
            // A push to a feature branch goes to some pull request, whose number may never have been shown.
            Which::Number(_) => own.has_pushed && own.pulls.is_empty(),
            Which::Thread => own.has_pushed || is_on_feature || !own.pulls.is_empty(),
        };
        is_the_sessions && self.repository.as_ref().is_none_or(|repository| is_remote_of(&root, repository, world))
    }
}

pub fn is_remote_of(root: &Path, repository: &str, world: &World) -> bool {
    let mut last = repository.trim_end_matches(".git").rsplit('/');
    let (name, owner) = (last.next().unwrap_or_default(), last.next().unwrap_or_default());
    let wanted = format!("{owner}/{name}").to_lowercase();
    let is_it = |url: &str| {
        let url = url.trim().trim_end_matches(".git").to_lowercase();
        url.strip_suffix(&wanted).is_some_and(|start| start.ends_with(['/', ':']))
    };
    let config = world.text(&common_folder(root, world).join("config")).unwrap_or_default();
    config.lines().filter_map(|line| line.trim().strip_prefix("url")).any(is_it)
}

/// The pull requests that a finished call shows to be the session's: it opened one, checked one out, or looked at the
/// current branch's.
pub fn pulls_shown(call: &Call, result: &str) -> Vec<String> {
    let (mut pulls, mut is_in_result) = (Vec::new(), false);
    for step in &call.reading.steps {
        let opens = |effect: &Effect| PullWork::of(call, step, effect).is_some_and(|work| work.is_new());
        is_in_result |= step.effects.iter().any(opens);
        if Words("gh glab").has(&step.program) && Words("pr mr").has(step.line().operand(0)) {
            match (step.line().operand(1), step.line().operand(2)) {
                ("checkout", number) => pulls.push(number.to_owned()),
                ("view", "") => is_in_result = true,
                ("list", _) => is_in_result |= step.line().has("-H --head"),
                _ => {}
            }
        }
    }
    let after = |mark| {
        result.split(mark).skip(1).filter_map(|rest: &str| {
            let digits =
                rest.trim_start_matches(['\\', '"', ':', ' ', 't']).split(|it: char| !it.is_ascii_digit()).next()?;
            (!digits.is_empty()).then(|| digits.to_owned())
        })
    };
    pulls.extend(["/pull/", "/merge_requests/", "number"].into_iter().filter(|_| is_in_result).flat_map(after).take(1));
    pulls
}
