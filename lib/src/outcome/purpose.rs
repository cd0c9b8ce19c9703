//! What a step is for, as far as its result goes.

use crate::base::words::Words;
use crate::named_enum;
use crate::reading::{CommandLine, Language, Step};

named_enum! {
    pub enum Purpose {
        Test = "test",
        Build = "build",
        /// A linter, type checker, validator or verification script.
        Check = "check",
        Push = "push",
    }
}

const TEST_RUNNERS: Words<'_> = Words(
    "pytest py.test unittest nose2 nosetests tox nox jest vitest mocha ava jasmine karma rspec phpunit pest ctest bats \
     prove behave cucumber gotestsum ginkgo busted doctest",
);
const CHECKERS: Words<'_> = Words(
    "mypy pyright ruff flake8 pylint eslint stylelint biome shellcheck golangci-lint staticcheck rubocop phpstan \
     hadolint yamllint actionlint tflint ansible-lint markdownlint pre-commit promtool kubeconform py_compile xmllint",
);
const COMPILERS: Words<'_> = Words(
    "gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc tsc webpack rollup esbuild ninja msbuild xcodebuild \
     pdflatex latexmk sphinx-build hugo",
);
/// Programs whose first words name a task.
const TASK_RUNNERS: Words<'_> = Words(
    "cargo go npm pnpm yarn bun deno make gmake just task rake rails mix mvn mvnw gradle gradlew dotnet swift zig dart \
     flutter bazel sbt lein stack cabal composer meson hatch pdm nx turbo ng vite next docker podman terraform tofu \
     helm playwright cypress manage.py artisan setup.py mkdocs jekyll forge ansible-playbook mise poe invoke pixi rye",
);

const FILLERS: Words<'_> = Words(
    "cd pushd popd echo printf true : export set unset sleep source . exit wait pwd date clear local read trap shift \
     tee",
);
const VIEWERS: Words<'_> = Words(
    "cat head tail less more bat grep egrep fgrep rg ag ack zgrep zcat ls tree find fd stat file wc sort uniq cut tr \
     awk sed jq yq column nl diff cmp comm du df ps pgrep pidof lsof ss netstat which type command whereis hash test [ \
     [[ env printenv id whoami uname hostname journalctl dmesg man readlink realpath basename dirname xxd od strings \
     free uptime",
);
const VIEWING_WORDS: Words<'_> = Words(
    "log logs status show diff describe list ls ps get inspect blame grep view info history rev-parse ls-files \
     is-active is-enabled version help",
);
/// Programs whose subcommands include some that only look.
const SUITES: Words<'_> =
    Words("git gh docker docker-compose podman kubectl helm systemctl launchctl brew npm pip pip3 pm2 hermes");
const NAYSAYERS: Words<'_> =
    Words("grep egrep fgrep zgrep rg ag ack diff cmp test [ [[ which type command hash whereis pgrep pidof pkill lsof");

impl Purpose {
    pub fn of(step: &Step) -> Option<Self> {
        if step.language == Language::Tool {
            return None;
        }
        let line = &step.line().innermost();
        let program = line.program();
        let has = |options: &str| line.has_or_passes_on(options);
        if has("--help --version --collect-only --co --listTests --list") {
            return None;
        }
        match program {
            "git" => (subcommand(line) == "push" && !line.is_dry_run()).then_some(Self::Push),
            "tsc" if has("--noEmit") => Some(Self::Check),
            "cargo" if has("--no-run") => Some(Self::Build),
            "node" => has("--test").then_some(Self::Test),
            "cmake" => has("--build").then_some(Self::Build),
            "nginx" | "sshd" | "apachectl" => (has("-t") || subcommand(line) == "configtest").then_some(Self::Check),
            _ if TEST_RUNNERS.has(program) => Some(Self::Test),
            _ if CHECKERS.has(program) => Some(Self::Check),
            "xcodebuild" if operands(line).any(|word| word == "test") => Some(Self::Test),
            _ if COMPILERS.has(program) => Some(Self::Build),
            _ if TASK_RUNNERS.has(program) => Self::of_task(line),
            _ if only_looks(step) || is_filler(step) => None,
            _ if has("--check --syntax-check") || Words("validate verify check").has(subcommand(line)) => {
                Some(Self::Check)
            }
            // A script is known by its name.
            _ => program.contains('.').then(|| Self::named(program)).flatten(),
        }
    }

    fn of_task(line: &CommandLine) -> Option<Self> {
        let program = line.program();
        let is_make = matches!(program, "make" | "gmake");
        let takes_many = is_make || Words("mvn mvnw gradle gradlew sbt rake").has(program);
        let mut tasks =
            operands(line).filter(|word| !Words("run run-script compose nextest").has(word) || program == "cargo");
        if !takes_many {
            let task = tasks.next()?;
            return if task == "nextest" { Some(Self::Test) } else { Self::named(task) };
        }
        let tasks: Vec<_> = tasks.collect();
        let builds = (is_make && tasks.is_empty()) || tasks.iter().any(|task| Words("all package install").has(task));
        let tests = tasks.iter().any(|task| Words("check verify").has(task));
        let named = tasks.into_iter().filter_map(Self::named);
        named.chain(builds.then_some(Self::Build)).chain(tests.then_some(Self::Test)).min()
    }

    /// The purpose that the name of a task or script gives away.
    pub fn named(name: &str) -> Option<Self> {
        let of_part = |part: &str| match part.to_ascii_lowercase().as_str() {
            "test" | "tests" | "runtests" | "spec" | "e2e" | "unittest" => Some(Self::Test),
            "build" | "compile" | "assemble" => Some(Self::Build),
            "check" | "checks" | "verify" | "validate" | "lint" | "clippy" | "vet" | "typecheck" | "smoke"
            | "healthcheck" | "selftest" | "analyze" => Some(Self::Check),
            _ => None,
        };
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter_map(of_part).min()
    }
}

/// The operands that could name a subcommand or task: no toolchain, assignment or count.
fn operands(line: &CommandLine) -> impl Iterator<Item = &str> {
    line.operands().filter(|word| !word.starts_with(['-', '+']) && !word.contains('=') && word.parse::<u32>().is_err())
}

fn subcommand(line: &CommandLine) -> &str {
    operands(line).next().unwrap_or_default()
}

/// Whether a step is the shell's small change, such as `cd` and `echo`, which is never what a command is about.
pub fn is_filler(step: &Step) -> bool {
    FILLERS.has(&step.program)
}

/// Whether a step only shows or probes things, so that errors in its output are data.
pub fn only_looks(step: &Step) -> bool {
    let line = step.line();
    let edits = match step.program.as_str() {
        "sed" | "yq" => line.has("-i --in-place --inplace"),
        "find" => line.has("-delete -exec"),
        _ => false,
    };
    let is_group = |word: &&str| Words("compose run pr issue container image").has(word) && step.program != "npm";
    let is_viewing = operands(line).take(2).find(|word| !is_group(word)).is_some_and(|it| VIEWING_WORDS.has(it));
    (VIEWERS.has(&step.program) && !edits)
        || (SUITES.has(&step.program) && is_viewing)
        || line.innermost().ends_with("--help --version")
}

/// Whether this exit code is the step's way to answer "no".
pub fn answers_no(step: &Step, code: i64) -> bool {
    let asks = |words: &str| Words(words).has(subcommand(step.line()));
    match (step.program.as_str(), code) {
        ("git", 1) => asks("diff grep check-ignore merge-base diff-index show-ref config"),
        ("npm" | "pnpm" | "kubectl", 1) => asks("outdated diff"),
        ("systemctl", 1 | 3 | 4) => asks("status is-active is-enabled is-failed"),
        ("terraform" | "tofu", 2) => step.line().has("-detailed-exitcode"),
        (program, 1) => NAYSAYERS.has(program),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(command: &str) -> Step {
        let mut words = command.split(' ').map(str::to_owned);
        Step::new(words.next().unwrap_or_default(), &words.collect::<Vec<_>>(), Language::Shell)
    }

    #[test]
    fn purposes_are_seen_through_launchers() {
        for (purpose, commands) in [
            (
                Some(Purpose::Test),
                "python3 -m pytest -q|uv run pytest|npm run test:unit|mvn -q clean verify|go test ./...",
            ),
            (Some(Purpose::Test), "php artisan test|bash scripts/run_tests.sh|cargo +nightly nextest run|node --test"),
            (Some(Purpose::Build), "make -j 4|cargo build --release|cargo test --no-run|docker compose build"),
            (Some(Purpose::Check), "npx tsc --noEmit|cargo clippy|verify-api.sh|terraform validate|nginx -t"),
            (Some(Purpose::Push), "git -C app push origin main"),
            (None, "git commit -m test|npm install jest|cat test.py|pytest --version|cargo run test|test -f a|python"),
        ] {
            for command in commands.split('|') {
                assert_eq!(Purpose::of(&step(command)), purpose, "{command}");
            }
        }
    }
}
