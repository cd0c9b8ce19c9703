//! What grading needs to know of programs, beyond what the shared reader and outcome tell.

use std::collections::HashSet;
use std::sync::LazyLock;

use guards::base::words::{Phrases, Words};
use guards::reading::CommandLine;

/// Programs whose first operand says what they do, and so is part of their name.
const WITH_SUBCOMMAND: &str = "git npm pnpm yarn bun deno cargo go docker docker-compose podman kubectl helm terraform \
    tofu pip pip3 uv poetry conda gem bundle composer brew apt apt-get dnf yum apk systemctl launchctl make just task \
    rake rails mix mvn mvnw gradle gradlew dotnet swift flutter dart bazel gh glab aws gcloud az fly flyctl heroku \
    netlify wrangler firebase prisma alembic manage.py artisan hermes openssl certbot pm2 twine restic borg rclone \
    playwright pulumi cdk sam serverless supabase vault zig sbt";

/// Those among them whose subcommands come in groups.
const WITH_GROUPS: Words<'_> = Words("gh glab aws gcloud az hermes prisma");
const GROUPS: Words<'_> = Words("compose pip run rollout image system volume stash repo");

const WITHOUT_SUBCOMMAND: &str = "python python3 node npx bash sh ruby php perl java sudo curl wget ssh scp rsync pytest \
    tox jest vitest tsc eslint ruff mypy black gcc clang cmake ctest ffmpeg ffprobe magick convert pandoc psql pg_dump \
    pg_restore mysql mysqldump sqlite3 redis-cli mongosh mongodump tar zip unzip gzip rm cp mv chmod chown ln mkdir \
    crontab nginx ansible ansible-playbook vercel sed awk jq grep rg find ls cat cd yt-dlp hugo gpg ufw iptables mount \
    pdftotext qpdf gs exiftool tesseract ocrmypdf journalctl dig nc ping";

/// Commands that arrange things. That they exit 0 shows neither that anything works, nor that a failure was got round.
const CHORES: Phrases<'_> = Phrases(
    "git add|git commit|git checkout|git switch|git stash|git restore|git fetch|git tag|git reset|mkdir|touch|chmod|\
     chown|cp|mv|ln|rm|rmdir|kill|pkill|sed|perl|cat|tee|echo|printf|crontab",
);

/// The last word of a command that changes a system without looking at the result.
const SETTING_UP: Words<'_> =
    Words("install add apply restart reload start enable daemon-reload up create set upgrade update");

/// Whether a word in a text is likely to be the start of a command.
pub fn is_known(word: &str) -> bool {
    // This is asked of every word in a file that the agent reads.
    static KNOWN: LazyLock<HashSet<&str>> =
        LazyLock::new(|| WITH_SUBCOMMAND.split(' ').chain(WITHOUT_SUBCOMMAND.split(' ')).collect());
    KNOWN.contains(word) || is_script(word)
}

pub fn is_script(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| Words("sh bash py js mjs ts rb pl ps1").has(ending))
}

/// Whether two test runners belong to different languages, and so cannot have run the same tests.
pub fn are_unrelated(one: &str, other: &str) -> bool {
    const LANGUAGES: &[&str] = &[
        "pytest unittest tox manage.py",
        "npm pnpm yarn bun jest vitest mocha playwright",
        "cargo",
        "go",
        "rspec rails rake",
        "mvn mvnw gradle gradlew",
    ];
    let language = |runner| LANGUAGES.iter().position(|runners| Words(runners).has(runner));
    language(one).zip(language(other)).is_some_and(|(one, other)| one != other)
}

pub fn is_chore(name: &str) -> bool {
    let formats = name.ends_with(" fmt")
        || name.ends_with(" format")
        || name.ends_with(" clean")
        || Words("black prettier gofmt").has(name);
    formats || CHORES.has(name)
}

pub fn sets_up(name: &str) -> bool {
    is_chore(name) || name.rsplit_once(' ').is_some_and(|(_, last)| SETTING_UP.has(last))
}

/// A command's name, such as "git push", and which of its operands that takes up.
pub fn name_of(line: &CommandLine) -> (String, Vec<usize>) {
    let program = line.program();
    let (mut name, mut taken) = (program.to_owned(), Vec::new());
    let mut wanted = usize::from(Words(WITH_SUBCOMMAND).has(program)) + usize::from(WITH_GROUPS.has(program));
    for (index, word) in line.operands().enumerate().filter(|(_, word)| !word.starts_with('+') && !word.contains('=')) {
        let is_word = word.len() <= 24
            && word.starts_with(|letter: char| letter.is_ascii_lowercase())
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_:".contains(letter));
        if wanted == 0 || (!is_word && line.option_before(index).is_none()) {
            break;
        }
        if !is_word {
            continue;
        }
        taken.push(index);
        if !(word == "run" && Words("npm pnpm yarn bun").has(program)) {
            let is_group = GROUPS.has(word) && name == program && (word != "run" || Words("uv poetry").has(program));
            name = format!("{name} {}", if word == "i" { "install" } else { word });
            wanted -= usize::from(!is_group);
        }
    }
    (name, taken)
}
