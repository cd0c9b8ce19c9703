//! Build tools, test runners, linters and formatters.

use super::run::Run;
use super::table::Role::{self, Format, Project, ReadTree};
use super::table::{Program, handled, program};
use crate::base::words::Words;
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Resource, Verb};

const PYTHON: Role = Format("py pyi");
const WEB: Role = Format("js jsx mjs cjs ts tsx vue svelte css scss json html md yaml yml");

pub const PROGRAMS: &[Program] = &[
    program(
        "pytest py.test unittest tox nox coverage jest vitest mocha ava playwright cypress karma rspec phpunit ctest bats \
         prove nextest gotestsum sbt bazel ninja meson rake mix dotnet swift zig stack cabal vite \
         webpack rollup next nuxt astro turbo nx mise just task pre-commit doctest http.server uvicorn flask jupyter build",
        Project,
    )
    .values("-k -m -p -n --basetemp --rootdir")
    .settings("-C -j --filter --justfile --taskfile")
    .outputs("--junitxml --junit-xml --outputFile --log-file --html")
    .example("pytest -k slow --junitxml=r.xml src", "create r.xml; opaque"),
    program("mvn mvnw", Project)
        .values("-D")
        .settings("-f --file -pl --projects -P -s --settings -T -rf")
        .outputs("-l --log-file")
        .example("mvn -pl src -l b.log verify", "create b.log; opaque"),
    program("gradle gradlew", Project)
        .values("-x --exclude-task -D")
        .settings("-p --project-dir -b -c -P --tests")
        .example("gradle -x test build", "opaque"),
    program("gcc g++ cc c++ clang clang++ rustc javac tsc esbuild ld as nasm protoc sass dot", Project)
        .values("-I -L -x")
        .outputs("-o --outfile --outFile")
        .folders("-d --outdir --outDir --out-dir")
        .example("cc -o docs/app a.txt", "create docs/app; opaque"),
    handled("cmake", cmake).verbatim().values("-S -G").folders("-B --prefix").example("cmake -E remove_directory src", "delete src/**"),
    program("mypy pyright flake8 pylint pyflakes pycodestyle bandit staticcheck", ReadTree)
        .flags("--strict --ignore-missing-imports --check-untyped-defs --pretty --show-error-codes --statistics --count")
        .here()
        .example("mypy src", "read src/**"),
    program("black isort autoflake pyupgrade docformatter", PYTHON)
        .values("-l --line-length --exclude --config --profile -t")
        .dry_run("--check --diff --check-only -c")
        .example("black src", "modify src/**/*.py; modify src/**/*.pyi"),
    program("yapf autopep8", ReadTree).with("-i --in-place", PYTHON).example("yapf -i src/main.py", "modify src/main.py"),
    handled("ruff", |run| {
        let writes = (run.args.operand(0) == "format" || run.args.has("--fix --fix-only")) && !run.args.has("--check --diff");
        check_or_format(run, usize::from(Words("check format").has(run.args.operand(0))), writes.then_some(PYTHON))
    })
    .settings("--select --ignore --extend-select --config --line-length --exclude --output-format --target-version")
    .flags("--fix --fix-only --unsafe-fixes --check --diff --preview --statistics --show-fixes")
    .outputs("-o --output-file")
    .example("ruff check --fix src/main.py", "modify src/main.py"),
    program("prettier eslint stylelint standard markdownlint oxlint", ReadTree)
        .values("--config -c --ext --ignore-path")
        .with("-w --write --fix", WEB)
        .example("prettier --write a.txt", "modify a.txt"),
    handled("biome", |run| check_or_format(run, 1, run.args.has("--write --apply --fix").then_some(WEB)))
        .flags("--write --apply --fix --unsafe")
        .example("biome check src", "read src/**"),
    program("gofmt goimports gofumpt", ReadTree).with("-w", Format("go")).example("gofmt -w ./...", "modify **/*.go"),
    handled("golangci-lint", |run| check_or_format(run, 1, (run.args.has("--fix") || run.args.operand(0) == "fmt").then_some(Format("go"))))
        .values("-c --config --timeout -E --enable")
        .flags("--fix")
        .example("golangci-lint run --fix src", "modify src/**/*.go"),
    program("rustfmt", Format("rs")).values("--edition").dry_run("--check").example("rustfmt --check a.txt", "read a.txt"),
    program("clang-format shfmt codespell typos", ReadTree).with("-i -w --write-changes", Format("*")).example("clang-format -i a.txt", "modify a.txt"),
    program("rubocop", ReadTree).here().with("-a -A --autocorrect", Format("rb")).example("rubocop -A", "modify **/*.rb"),
    handled("go", go)
        .single_dash()
        .values("-o -coverprofile")
        .settings("-run -skip -tags -timeout -count -ldflags -gcflags -bench -p -mod -parallel -coverpkg -covermode")
        .flags("-race -cover -short -json -trimpath")
        .directory("-C")
        .example("go build -o docs/app ./...", "create docs/app; opaque"),
    handled("cargo", cargo)
        .settings(
            "-p --package --bin --test --example --bench -F --features --target --profile --manifest-path -j --jobs \
             -Z --config --color --registry --index --token --git --branch --tag --rev --path --exclude",
        )
        .flags("--locked --frozen --offline --release --workspace --lib --check --fix")
        .dry_run("--dry-run")
        .folders("--target-dir --root")
        .example("cargo clean", "delete target/**"),
];

/// A linter that also formats. Its paths follow `skip` words, and default to the current directory.
fn check_or_format(run: &mut Run<'_, '_>, skip: usize, format: Option<Role>) -> Stream {
    let paths =
        Some(run.args.from(skip).to_vec()).filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![".".to_owned()]);
    // A linter reads only sources, so reading the whole tree would claim too much.
    let role = format.unwrap_or(if paths.iter().all(|path| path.starts_with('.')) { Role::List } else { ReadTree });
    run.apply(role, &paths);
    run.unknown_output()
}

/// A program that the project builds and runs is handed these words, and may do anything with them.
fn runs_own_program(run: &mut Run<'_, '_>, words: &[String]) -> Stream {
    let names = words.iter().flat_map(|word| run.reader.named_by(word, &run.state.directory)).collect();
    run.reader.doubt(run.step, crate::reading::Doubt::ProjectCode, names);
    run.unknown_output()
}

fn go(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    args.values("-o -coverprofile").for_each(|file| run.write(file, &Stream::default()));
    match args.operand(0) {
        "version" | "env" | "list" | "doc" | "help" => run.unknown_output(),
        "fmt" | "fix" => check_or_format(run, 1, Some(Format("go"))),
        "run" => runs_own_program(run, args.from(2)),
        "install" | "get" => {
            args.from(1)
                .iter()
                .filter(|name| name.contains('@'))
                .for_each(|name| run.affect(Verb::Create, Resource::Package, name));
            run.project_code(&[])
        }
        _ => run.project_code(args.from(1)),
    }
}

fn cargo(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let skip = usize::from(args.operand(0).starts_with('+'));
    let named = args.from(skip + 1);
    match args.operand(skip) {
        _ if args.is_dry_run && args.operand(skip) != "publish" => {}
        "version" | "tree" | "metadata" | "search" | "help" | "" => {}
        "fmt" | "fix" | "clippy"
            if (args.operand(skip) != "clippy" || args.has("--fix"))
                && !args.has("--check")
                && !named.iter().any(|word| word == "--check") =>
        {
            run.apply(Format("rs"), &[".".to_owned()]);
        }
        "clean" => run.touch(Verb::Delete, args.value("--target-dir").unwrap_or("target"), Reach::Tree),
        "new" | "init" => run.write_into(named.first().map_or(".", String::as_str)),
        "add" | "remove" | "rm" => run.touch(Verb::Modify, "Cargo.toml", Reach::Target),
        "publish" | "yank" if !args.is_dry_run => run.affect(Verb::Send, Resource::Package, "cargo"),
        "install" => named.iter().for_each(|name| run.affect(Verb::Create, Resource::Package, name)),
        "uninstall" => named.iter().for_each(|name| run.affect(Verb::Delete, Resource::Package, name)),
        "run" | "r" => return runs_own_program(run, named),
        _ => return run.project_code(&[]),
    }
    run.unknown_output()
}

/// `cmake -E` is a set of portable file commands.
fn cmake(run: &mut Run<'_, '_>) -> Stream {
    let [flag, command, words @ ..] = run.words else { return run.project_code(&[]) };
    let program = match (flag.as_str(), command.as_str()) {
        ("-E", "remove" | "remove_directory" | "rm") => "rimraf",
        ("-E", "copy" | "copy_directory" | "copy_if_different") => "ditto",
        ("-E", "rename") => "mv",
        ("-E", "make_directory") => "mkdir",
        ("-E", other) => other,
        _ => return run.project_code(&[]),
    };
    run.start(&[&[program.to_owned()], words].concat())
}
