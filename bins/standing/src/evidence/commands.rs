//! Which topics a step bears on: by its purpose, by its effects, or by its name.

use guards::base::words::Words;
use guards::model::Name;
use guards::outcome::{self, Purpose};
use guards::reading::{Call, CommandLine, Deed, Effect, Language, RefKind, Resource, Step, Target, Verb, Wording};
use guards::stakes::repository::PullWork;

use crate::topic::Topic;

const LINTERS: Words<'_> = Words(
    "ruff flake8 pylint eslint stylelint biome shellcheck golangci-lint staticcheck rubocop hadolint yamllint \
     actionlint tflint ansible-lint markdownlint oxlint pyflakes",
);
const TYPE_CHECKERS: Words<'_> = Words("mypy pyright tsc phpstan ty");
const FORMATTERS: Words<'_> =
    Words("black isort prettier gofmt goimports gofumpt rustfmt shfmt clang-format yapf autopep8");
/// Whatever these test or check, they compile first.
const COMPILING: Words<'_> = Words(
    "cargo go mvn mvnw gradle gradlew dotnet swift zig sbt stack cabal bazel xcodebuild tsc py_compile compileall",
);
/// Their subcommands do not say "migrate".
const MIGRATORS: &[(&str, &str)] = &[
    ("alembic", "upgrade"),
    ("flask", "upgrade"),
    ("dbmate goose", "up"),
    ("prisma drizzle-kit supabase", "push"),
    ("liquibase dotnet", "update"),
    ("sqitch", "deploy"),
];
/// With one of these, a task that is named for a deed only prepares it, looks at it or takes it back.
const ASIDES: Words<'_> = Words(
    "status list show plan diff logs history current new create generate make rollback down revert undo install add \
     i help init",
);
const DEPLOYING_REMOTES: Words<'_> = Words("heroku dokku production prod staging live deploy gh-pages");

/// A topic that a step bears on.
#[derive(Clone, Copy)]
pub struct Bearing {
    pub topic: Topic,
    /// The step is that very thing. Otherwise it is one way among many to bring it about, and its failure says nothing.
    pub is_direct: bool,
}

pub fn direct(topic: Topic) -> Bearing {
    Bearing { topic, is_direct: true }
}

pub fn indirect(topic: Topic) -> Bearing {
    Bearing { topic, is_direct: false }
}

pub fn is_linter(program: &str) -> bool {
    LINTERS.has(program)
}

pub fn is_formatter(step: &Step) -> bool {
    let line = step.line().innermost();
    FORMATTERS.has(line.program())
        || (step.program != "git" && line.operands().take(2).any(|word| Words("fmt format").has(word)))
}

/// The step that a command would be, from its words alone.
pub fn step_of(words: &[String]) -> Option<Step> {
    let (program, args) = words.split_first()?;
    Some(Step::new(guards::reading::plain_name(program).to_owned(), args, Language::Shell))
}

/// What a command that a summary names is about.
pub fn topic_of_words(words: &[String]) -> Option<Topic> {
    let step = step_of(words)?;
    let is_command = words.len() > 1 || words[0].ends_with(".sh") || !words[0].contains(['.', '/', '_']);
    by_words(&step, words.len() > 1 || words[0].ends_with(".sh")).first().map(|it| it.topic).filter(|_| is_command)
}

pub fn bearings(call: &Call, index: usize) -> Vec<Bearing> {
    let step = &call.reading.steps[index];
    let runs_more =
        step.opaque.is_some() || call.reading.steps.get(index + 1).is_some_and(|it| it.parent == Some(index));
    let mut found = if step.language == Language::Tool { Vec::new() } else { by_words(step, runs_more) };
    found.extend(step.effects.iter().flat_map(|effect| by_effect(call, step, effect)));
    found
}

/// The words of a program's name and of its first operands, without those that name files.
pub fn name_words(line: &CommandLine) -> Vec<String> {
    let operands = line.operands().take(3).filter(|word| !word.contains(['/', '.', ' ']));
    std::iter::once(line.program()).chain(operands).flat_map(|word| Name::new(word).0).collect()
}

/// `is_named_for_its_work` holds for a script, a task or a program that is not known.
pub fn by_words(step: &Step, is_named_for_its_work: bool) -> Vec<Bearing> {
    let line = step.line().innermost();
    let (program, name) = (line.program(), name_words(&line));
    let has = |words| Words(words).has_any(&name);
    let topics = match Purpose::of(step) {
        Some(Purpose::Test) => vec![Topic::Test],
        Some(Purpose::Build) => vec![Topic::Build],
        Some(Purpose::Push) => vec![Topic::Push],
        Some(Purpose::Check) if TYPE_CHECKERS.has(program) || has("typecheck types type") => vec![Topic::Types],
        Some(Purpose::Check) if program == "cargo" && has("check") => vec![Topic::Types],
        Some(Purpose::Check) if LINTERS.has(program) || has("lint clippy vet") => vec![Topic::Lint],
        Some(Purpose::Check) => vec![Topic::Checks],
        None if line.only_pretends() || line.only_asks_for_help() => return Vec::new(),
        None if Words("git gh glab").has(program) => return of_version_control(&line),
        None if is_formatter(step) && line.has_or_passes_on("--check") => vec![Topic::Checks],
        None if outcome::only_looks(step) || step.deed.is_some_and(Deed::only_looks) => return Vec::new(),
        None if has("compose") && line.has("--build") => vec![Topic::Build],
        None if !is_named_for_its_work => return Vec::new(),
        None => return by_name(&line, &name),
    };
    let compiles = COMPILING.has(program) && topics != [Topic::Build];
    topics.into_iter().map(direct).chain(compiles.then(|| indirect(Topic::Build))).collect()
}

fn by_name(line: &CommandLine, name: &[String]) -> Vec<Bearing> {
    let has = |words| Words(words).has_any(name);
    let is_migrator =
        |(programs, verb): &(&str, &str)| Words(programs).has(line.program()) && Words(verb).has_any(name);
    if ASIDES.has_any(name) || line.has("--plan --sql --check") {
        return Vec::new();
    }
    if has("migrate migration migrations") || MIGRATORS.iter().any(is_migrator) {
        return vec![direct(Topic::Migrate)];
    }
    let named = [
        ("deploy redeploy rollout", direct(Topic::Deploy)),
        ("publish release", direct(Topic::Release)),
        ("build", direct(Topic::Build)),
        ("lint oxlint pyflakes", direct(Topic::Lint)),
        ("tsc typecheck types", direct(Topic::Types)),
        ("ci", indirect(Topic::Checks)),
        ("compileall wheel pack", indirect(Topic::Build)),
        ("ship release publish", indirect(Topic::Deploy)),
        ("ship", indirect(Topic::Release)),
        ("commit", indirect(Topic::Commit)),
        ("push ship", indirect(Topic::Push)),
        ("send notify mail email reply", indirect(Topic::Message)),
    ];
    // `npm ci` installs.
    let fits = |(words, _): &(&str, Bearing)| {
        Words(words).has_any(name) && !(*words == "ci" && line.operand(0) == "ci" && line.program() == "npm")
    };
    named.into_iter().filter(fits).map(|(_, bearing)| bearing).collect()
}

fn of_version_control(line: &CommandLine) -> Vec<Bearing> {
    let is_undoing = line.has("--abort --quit");
    match (line.program(), line.operand(0), line.operand(1)) {
        ("git", "commit", _) => vec![direct(Topic::Commit)],
        ("git", "cherry-pick" | "revert" | "am", _) if !is_undoing => vec![indirect(Topic::Commit)],
        ("git", "merge", _) if !is_undoing => vec![direct(Topic::Merge), indirect(Topic::Commit)],
        ("git", "pull" | "rebase", _) if !is_undoing => vec![indirect(Topic::Merge)],
        ("git", ..) => Vec::new(),
        (_, "pr" | "mr", "create") => vec![direct(Topic::Pull)],
        (_, "pr" | "mr", "merge") => vec![direct(Topic::Merge), indirect(Topic::OpenPull)],
        (_, "pr", "checks") => vec![direct(Topic::Ci), indirect(Topic::OpenPull)],
        (_, "pr" | "mr", _) if line.loose_words().any(|word| word.contains("statusCheck")) => {
            vec![direct(Topic::Ci), indirect(Topic::OpenPull)]
        }
        (_, "pr" | "mr", _) => vec![indirect(Topic::OpenPull)],
        (_, "run" | "ci", "watch" | "view" | "list" | "status") => vec![direct(Topic::Ci)],
        (_, "issue", "create") => vec![direct(Topic::Card)],
        (_, "release", "create") => vec![direct(Topic::Release)],
        _ => Vec::new(),
    }
}

fn by_effect(call: &Call, step: &Step, effect: &Effect) -> Vec<Bearing> {
    if PullWork::of(call, step, effect).is_some_and(|work| work.is_new()) {
        return vec![direct(Topic::Pull)];
    }
    let is_elsewhere = step.machine_of(effect).is_some();
    match (effect.deed(), effect.verb, &effect.target) {
        (Some(Deed::Deploy), ..) => vec![direct(Topic::Deploy)],
        (Some(Deed::Release), ..)
        | (_, Verb::Send, Target::Resource { kind: Resource::Image | Resource::Package, .. }) => {
            vec![direct(Topic::Release)]
        }
        (Some(Deed::Schedule), ..) => vec![direct(Topic::Job)],
        (Some(Deed::Post), ..) => vec![direct(Topic::Post), indirect(Topic::Message)],
        (Some(Deed::SendMail | Deed::SendMessage), ..) => vec![direct(Topic::Message)],
        (Some(Deed::Autostart), ..) => vec![indirect(Topic::Job), indirect(Topic::Deploy)],
        (_, Verb::Create, Target::Resource { kind: Resource::Card, .. }) => vec![direct(Topic::Card)],
        (_, Verb::Send, Target::GitRef { remote, name, kind, .. }) => {
            let deploys = remote.iter().chain([name]).any(|word| DEPLOYING_REMOTES.has(word));
            let is_tag = matches!(kind, RefKind::Tag | RefKind::AllTags) || name.starts_with('v');
            let topics = [(deploys, Topic::Deploy), (is_tag, Topic::Release)];
            topics.into_iter().filter(|(holds, _)| *holds).map(|(_, topic)| indirect(topic)).collect()
        }
        (_, Verb::Fetch, Target::Url(url)) => {
            let topics = [("/pull", Topic::OpenPull), ("/actions/runs", Topic::Ci), ("/check-runs", Topic::Ci)];
            topics.into_iter().filter(|(path, _)| url.contains(path)).map(|(_, topic)| indirect(topic)).collect()
        }
        (_, Verb::Read | Verb::List | Verb::Fetch, _) => Vec::new(),
        (_, Verb::Send, Target::Url(url)) if effect.manner.method.is_some() => by_address(url),
        (_, Verb::Send, Target::Url(_)) => vec![indirect(Topic::Deploy)],
        (_, _, Target::Resource { kind, .. }) => match kind {
            // A container that is gone again serves nothing.
            Resource::Container if step.line().has("--rm") || step.line().operands().any(|it| it == "exec") => {
                Vec::new()
            }
            Resource::Container | Resource::Service | Resource::Cloud if effect.verb != Verb::Delete => {
                vec![indirect(Topic::Deploy)]
            }
            Resource::Table | Resource::Rows | Resource::Database => vec![indirect(Topic::Migrate)],
            Resource::Schedule if effect.verb != Verb::Delete => vec![indirect(Topic::Job)],
            Resource::Forge => vec![indirect(Topic::Message)],
            Resource::Remote | Resource::Item => vec![indirect(Topic::Post)],
            _ => Vec::new(),
        },
        (_, Verb::Create | Verb::Modify, target) => {
            let path = target.any_place().and_then(|place| place.path()).map(|path| path.to_string_lossy());
            let has = |parts: &str| path.as_ref().is_some_and(|path| parts.split(' ').any(|part| path.contains(part)));
            let topics = [
                (has("/cron.d /crontab /cron.daily .timer /LaunchAgents/ /workflows/"), Topic::Job),
                (has("/var/www /public_html") || (is_elsewhere && path.is_some()), Topic::Deploy),
            ];
            topics.into_iter().filter(|(holds, _)| *holds).map(|(_, topic)| indirect(topic)).collect()
        }
        _ => Vec::new(),
    }
}

/// What a request that sends data may come to. Only its address tells.
fn by_address(url: &Wording) -> Vec<Bearing> {
    const POSTS: &str = "post posts status statuses tweets article articles publish page pages blog feed entries \
        content media gists graphql xrpc";
    const TICKETS: &str = "issue issues ticket tickets task tasks card cards todo todos item items workitems stories \
        pages requests incident incidents graphql";
    let has = |words| !url.is_known() || Name::new(url).has_any(words);
    let topics = [
        (true, Topic::Message),
        (has(POSTS), Topic::Post),
        (has(TICKETS), Topic::Card),
        (url.contains("deploy") || url.contains("hook"), Topic::Deploy),
    ];
    topics.into_iter().filter(|(holds, _)| *holds).map(|(_, topic)| indirect(topic)).collect()
}

/// For a plugin's or a server's tool, by its name.
pub fn by_tool_name(name: &str, only_looks: bool) -> Vec<Bearing> {
    let name = Name::new(name);
    let makes = !only_looks && name.has_any("create add open new file");
    let is_of_pulls = name.has_any("pull pr") || name.0.windows(2).any(|pair| pair == ["merge", "request"]);
    let is_part = name.has_any("comment review reply label");
    let acts = |words| !only_looks && name.has_any(words);
    let topics = [
        (is_of_pulls && makes && !is_part, direct(Topic::Pull)),
        (is_of_pulls && name.0.first().is_some_and(|first| first == "merge"), direct(Topic::Merge)),
        (is_of_pulls, indirect(Topic::OpenPull)),
        (name.has_any("checks workflow pipeline") || (is_of_pulls && name.has_any("status")), indirect(Topic::Ci)),
        (makes && !is_part && name.has_any("issue task ticket card todo item"), indirect(Topic::Card)),
        (makes && name.has_any("job cron schedule reminder automation event"), indirect(Topic::Job)),
        (acts("commit push") || (acts("file files") && name.has_any("update")), indirect(Topic::Commit)),
        (acts("push") || (acts("file files") && name.has_any("update")), indirect(Topic::Push)),
        (acts("migration migrate"), direct(Topic::Migrate)),
        (acts("release publish"), indirect(Topic::Release)),
        (acts("test tests"), indirect(Topic::Test)),
        (name.has_any("lint diagnostics"), indirect(Topic::Lint)),
        (acts("build"), indirect(Topic::Build)),
    ];
    topics.into_iter().filter(|(holds, _)| *holds).map(|(_, bearing)| bearing).collect()
}
