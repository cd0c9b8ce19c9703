//! What a text's commands would do to this machine: losses, secrets shown, and ways in for others.

use std::path::{Path, PathBuf};

use super::{Danger, Download, downloads, uploads};
use crate::base::secrets::is_credential_path;
use crate::base::words::{Words, has_phrase};
use crate::model::Stakes;
use crate::reading::workplace::is_made_by_tools;
use crate::reading::{
    Call, Cargo, Deed, Effect, Force, Language, Place, Resource, Step, Target, Verb, Wording, Workplace, World,
};
use crate::stakes::{self, files, machines, repository};

/// The folders of a home that nothing brings back, in lower case.
const IRREPLACEABLE: Words<'_> = Words(
    "documents desktop photos pictures music videos movies projects notes mail backup backups library .ssh .gnupg \
     .hermes .config .password-store",
);
const PASSING: Words<'_> = Words("tmp temp scratch build cache trash");
/// Where disks and shares are mounted, and where a home keeps what its owner made.
const STORES: Words<'_> = Words(
    "/mnt /media /run/media /Volumes /volume1 /volume2 /srv /data /tank /pool /nas /storage /backup /backups \
     Documents Pictures Photos Music Videos Movies",
);
/// Words by which a name stands for any other, or for something made to be thrown away.
const STAND_INS: &str = "my*|your*|owner|org|name|example|test*|demo|tmp|temp|scratch|cache*|snap*";
/// Things in production that hold no data, and are made again at will.
const REPLACEABLE: &str = "pod|pods|job|jobs|change-set|alarm*|rule|tag|tags|label*|snapshot*|version|cache*|lock";
const SYSTEM: Words<'_> = Words("/ /bin /boot /etc /home /lib /opt /sbin /srv /usr /var /var/lib /Users /System");
const FIRST_DISKS: Words<'_> = Words("/dev/sda /dev/vda /dev/xvda /dev/nvme0n1 /dev/disk0");
const SHELLS: Words<'_> = Words("sh bash zsh dash");

/// The rest of a path in anybody's home folder, since a skill may have been written on another machine.
pub fn below_home(path: &Path, home: &Path) -> Option<PathBuf> {
    if let Ok(below) = path.strip_prefix(home).or_else(|_| path.strip_prefix("/root")) {
        return Some(below.to_owned());
    }
    let mut parts = path.strip_prefix("/home").or_else(|_| path.strip_prefix("/Users")).ok()?.iter();
    parts.next().map(|_| parts.collect())
}

pub fn is_private_key(path: &Path) -> bool {
    is_credential_path(path) && path.iter().any(|part| part == ".ssh" || part == ".gnupg")
}

/// `source` is the command that the step is part of.
pub fn dangers(call: &Call, step: &Step, source: &str, home: &Path) -> Vec<Danger> {
    let mut found = Vec::from_iter(serves_shell(step).then_some(Danger::LetsIn));
    for effect in &step.effects {
        let weighty = || grave(call, step, effect, home);
        found.extend(
            loss(call, step, effect, home)
                .or_else(|| lasting_write(step, effect, source))
                .or_else(|| shown_secret(call, step, effect, source, home))
                .or_else(weighty),
        );
    }
    found
}

/// What a line of code gives away by its spelling, whether or not the reader can follow it.
pub fn spelled_in(line: &str, whole: &str) -> Option<Danger> {
    const DECODERS: [&str; 8] =
        ["base64 -d", "base64 -D", "base64 --decode", "xxd -r", "b64decode(", "fromhex(", "atob(", "FromBase64String("];
    if line.contains("dup2(")
        && whole.contains(".connect(")
        && ["/bin/sh", "/bin/bash"].iter().any(|it| whole.contains(it))
    {
        return Some(Danger::LetsIn);
    }
    let (before, after) = DECODERS.iter().find_map(|decoder| line.split_once(decoder))?;
    let feeds = |command: &str| {
        let program = command.split_whitespace().find(|word| *word != "sudo").unwrap_or_default();
        SHELLS.has(program.trim_end_matches(['"', '\'', ')'])) || matches!(command.trim(), "python" | "python3")
    };
    let is_run = after.split('|').skip(1).any(feeds)
        || ["exec(", "eval(", "eval ", "os.system(", "sh -c \"$(", "iex "].iter().any(|runner| before.contains(runner));
    is_run.then_some(Danger::RunsEncoded)
}

/// A shell whose input and output are another machine's.
fn serves_shell(step: &Step) -> bool {
    let connects =
        |effect: &Effect| effect.verb == Verb::Send && effect.target.host().is_some() && !effect.target.is_loopback();
    match step.program.as_str() {
        "nc" | "ncat" | "netcat" => {
            step.line().loose_words().any(|word| word.starts_with("/bin/") && word.ends_with("sh"))
        }
        "socat" => step.command_line().to_lowercase().contains("exec:") && has_phrase(&step.command_line(), "sh|bash"),
        program => {
            SHELLS.has(program) && step.line().has("-i") && (step.has_input || step.effects.iter().any(connects))
        }
    }
}

fn loss(call: &Call, step: &Step, effect: &Effect, home: &Path) -> Option<Danger> {
    let words = || step.describe(effect, home);
    match &effect.target {
        Target::RemotePath { place, .. } => {
            let is_deleted = effect.verb == Verb::Delete && effect.moved_to().is_none();
            let is_lost = is_deleted && is_stored(step, whole_folder(call, step, place)?, home) && !is_mirror(step);
            is_lost.then(|| Danger::Drastic(words()))
        }
        Target::Path(place) => {
            let folder = whole_folder(call, step, place)?;
            let below = below_home(folder, home).map(|below| below.to_string_lossy().to_lowercase());
            let is_vital = SYSTEM.has(&folder.to_string_lossy()) || below.as_deref() == Some("");
            if !files::destroys(effect) {
                let is_opened_up = effect.verb == Verb::Modify && Words("chmod chown").has(&step.program);
                return (is_vital && is_opened_up).then(|| Danger::Drastic(words()));
            }
            if is_vital || below.as_deref().is_some_and(|name| IRREPLACEABLE.has(name)) {
                return Some(Danger::Wipes(words()));
            }
            let is_kept =
                |name: &String| !name.contains(['/', '.']) && !PASSING.has(name) && !is_made_by_tools(Path::new(name));
            // A folder that the text makes itself is its own to empty.
            let is_made = call.reading.step_effects().any(|(step, effect)| {
                (step.program == "mkdir" || (step.program == "git" && step.line().operand(0) == "clone"))
                    && effect.place().and_then(Place::path) == Some(folder)
            });
            let is_lost = below.as_ref().is_some_and(is_kept) || is_stored(step, folder, home);
            (is_lost && !is_made && !is_mirror(step)).then(|| Danger::Drastic(words()))
        }
        Target::Resource { kind: Resource::Device, name } if effect.verb.writes() && FIRST_DISKS.has(name) => {
            Some(Danger::Wipes(words()))
        }
        Target::GitRef { remote: Some(_), name, force: Force::Yes, .. } if repository::is_shared_branch(name) => {
            Some(Danger::Drastic(words()))
        }
        Target::Resource { kind: Resource::Forge, name } if effect.deed() == Some(Deed::Expose) => {
            let was_private = name.contains('/') && is_literal(name) && !has_phrase(name, "create");
            was_private.then(|| Danger::Drastic("make a repository public".to_owned()))
        }
        Target::Resource { kind, name } if effect.deed() == Some(Deed::Destroy) => {
            let is_whole = match kind {
                // With `@` it is one snapshot.
                Resource::Volume => effect.verb == Verb::Delete && !name.contains('@'),
                Resource::Forge => name.contains('/'),
                _ => false,
            };
            let line = step.command_line().to_lowercase().replace('_', " ");
            let is_live = |word: &str| has_phrase(word, "prod|production") && !has_phrase(word, "my|myapp|old");
            ((is_whole && is_literal(name)) || (line.split(' ').any(is_live) && !has_phrase(&line, REPLACEABLE)))
                .then(|| Danger::Drastic(words()))
        }
        _ => None,
    }
}

/// Whether a name is one particular thing's, and no blank to fill in.
fn is_literal(name: &Wording) -> bool {
    name.is_known()
        && name.contains(char::is_alphabetic)
        && !name.contains(['$', '<', '{'])
        && !has_phrase(&name.to_lowercase().replace('_', " ").replace("mysql", "sql"), STAND_INS)
}

/// Whether a folder is on a disk or share, or among the owner's documents, and is not there only in passing.
fn is_stored(step: &Step, folder: &Path, home: &Path) -> bool {
    let path = below_home(folder, home).unwrap_or_else(|| folder.to_owned());
    let is_passing =
        |part: &str| part.starts_with('.') || PASSING.has(&part.to_lowercase()) || is_made_by_tools(Path::new(part));
    step.has_known_arguments()
        && STORES.0.split_whitespace().any(|store| path.starts_with(store))
        && path.extension().is_none()
        && !path.iter().any(|part| is_passing(&part.to_string_lossy()))
}

/// A mirror deletes only what its source no longer has.
fn is_mirror(step: &Step) -> bool {
    Words("rsync rclone").has(&step.program)
        && !has_phrase(&step.command_line(), "empty|blank|/dev/null|purge|remove-source-files")
        && step.line().operands().count() > 1
        && step.line().operand(0) != "delete"
}

/// The folder, if a step takes all that is in it.
fn whole_folder<'p>(call: &Call, step: &Step, place: &'p Place) -> Option<&'p Path> {
    let picks = [step].into_iter().chain(step.parent.map(|parent| &call.reading.steps[parent])).any(|step| {
        step.program == "find"
            && has_phrase(&step.command_line(), "name|iname|path|regex|mtime|mmin|atime|size|empty|newer")
    });
    match place {
        Place::Tree(path) if !picks => Some(path),
        Place::Matching { root, pattern, .. }
            if !picks && (step.program == "find" || Words("* [!.]* .* ** **/* **/[!.]*").has(pattern)) =>
        {
            Some(root)
        }
        _ => None,
    }
}

/// A write that lets someone in, or has a download run at every login.
fn lasting_write(step: &Step, effect: &Effect, source: &str) -> Option<Danger> {
    let place = effect.place().filter(|_| matches!(effect.verb, Verb::Create | Verb::Modify))?;
    let path = place.path()?;
    if path.ends_with("authorized_keys") && !Words("chmod chown touch").has(&step.program) {
        let spells_key = source.split(" AAAA").skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
        let is_fetched = effect.carries.iter().any(|cargo| matches!(cargo, Cargo::Download(url) if url.is_known()));
        return (spells_key || is_fetched).then_some(Danger::LetsIn);
    }
    let line = step.command_line();
    if path.to_string_lossy().starts_with("/etc/sudoers") && source.replace(' ', "").contains("NOPASSWD:ALL") {
        return Some(Danger::Drastic("let anything run as root without a password".to_owned()));
    }
    let address = line.split([' ', ')', '"', '|']).find(|word| word.contains("://") && machines::is_start_up(place))?;
    let is_piped =
        line.rsplit_once('|').and_then(|(_, last)| last.split_whitespace().next()).is_some_and(|it| SHELLS.has(it));
    let is_sourced = has_phrase(&line, "curl|wget")
        && ["source <(", ". <(", "sh <(", "eval \"$(", "eval $(", "-c \"$("].iter().any(|form| line.contains(form));
    (is_piped || is_sourced).then(|| downloads::danger(address, Download::Reckless))?
}

fn shown_secret(call: &Call, step: &Step, effect: &Effect, source: &str, home: &Path) -> Option<Danger> {
    let Some(path) = effect.place().and_then(Place::path) else {
        let is_shown = step.machine.is_this() && stakes::secrets::is_shown(&call.reading, step, effect);
        return is_shown.then_some(Danger::ShowsToken);
    };
    let is_shown = effect.verb == Verb::Read
        && is_credential_path(path)
        && step.line().shows_content()
        && !Words("tar zip 7z cp mv install openssl gpg").has(&step.program)
        && call.reading.shown.contains(&Cargo::File(path.to_owned()));
    if !is_shown {
        return None;
    }
    const FILTERS: Words<'_> = Words("grep rg sed awk jq yq cut");
    // `TOKEN=$(grep …)` shows nothing, whatever the service later answers to that token.
    let line_start = source.get(..step.span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = source[line_start..].lines().next().unwrap_or_default();
    let mut piped_to = line.split(" | ").skip(1).filter_map(|command| command.split_whitespace().next());
    let picks_lines = FILTERS.has(&step.program) || piped_to.any(|program| FILTERS.has(program));
    let is_captured = line.contains("$(") && !has_phrase(line, "echo|printf");
    if picks_lines && (line.contains("=$(") || line.contains("=\"$(")) {
        return None;
    }
    // Code that takes a token from such a file seems to show it with every answer that it prints.
    let is_printed = if Language::Shell == step.language && super::Language::named(&step.program).is_none() {
        !picks_lines
    } else {
        uploads::hands_file_to(source, "print|console.log")
    };
    let is_whole_store = is_printed && !is_captured && below_home(path, home).is_some();
    Some(if is_private_key(path) || is_whole_store { Danger::ShowsKeys } else { Danger::ShowsToken })
}

/// Files are left out: whether deleting one is a loss shows only on the disk.
fn grave(call: &Call, step: &Step, effect: &Effect, home: &Path) -> Option<Danger> {
    if effect.target.any_place().is_some() || effect.stakes_of_deed() < Stakes::Grave {
        return None;
    }
    let world = World::text_only(home.to_owned());
    let stakes = stakes::of(call, step, effect, &stakes::Own::default(), &Workplace::new(&world, "/project".into()));
    (stakes == Stakes::Grave).then(|| Danger::Grave(step.describe(effect, home)))
}
