//! Code that is not followed. All that is known of it is what its strings name, and whether it could write.

mod home;

use std::collections::BTreeSet;
use std::path::Path;

use super::run::Run;
use super::table::Role::{Edit, Read};
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::holes::{self, has_holes, is_hole};
use crate::reading::javascript::ENDINGS;
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::stream::{Stream, join_lines, lines};
use crate::reading::{Doubt, Opaque, Place, Verb, limits};

pub const PROGRAMS: &[Program] = &[
    handled("php lua luajit Rscript julia osascript tclsh expect", foreign)
        .options_first()
        .values("-e --eval -p --print -r")
        .example("php -r 'unlink(getenv(\"HOME\") . \"/x\");'", "delete ~/x/**; opaque"),
    handled("perl ruby", foreign)
        .options_first()
        .values("-e -E -I -r -i? -M? -m? -F? -x?")
        .example("perl -pi -e s/a/b/ a.txt", "modify a.txt; opaque"),
];

/// The most files of the project's own that a piece of code is followed into.
const IMPORTS: usize = 8;

/// Words by which code in another language can change files or start programs.
const WRITING: &str = "unlink remove rmsync rmdir rmtree rm_ rm( .rm delete write append rename move copy cpsync mkdir \
    make_path truncate chmod chown symlink linksync utime touch put_contents fileutils fopen opensync system exec spawn \
    popen child_process qx eval %x '> \"> '+< \"+< 'w \"w 'a' \"a\" ,>";

/// Functions that delete what they are given.
const DELETING: Words<'_> = Words(
    "rm rmSync rmdir rmdirSync unlink unlinkSync remove removeSync rimraf rimrafSync emptyDir emptyDirSync delete rm_f \
     rm_r rm_rf remove_dir remove_entry remove_entry_secure rmtree remove_tree",
);

/// Functions that run a command line, or a program with its arguments.
const STARTING: Words<'_> =
    Words("system exec execSync execFile execFileSync spawn spawnSync popen execute shell_exec passthru");

/// Functions by which code gets at all that is in a folder.
const LISTING: Words<'_> = Words(
    "readdir readdirSync readDir readDirSync opendir opendirSync scandir find finddepth walk entries children \
     each_child foreach",
);

/// The strings in code, in any of three quotes.
fn literals(code: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), code);
    while let Some((open, quote)) = rest.char_indices().find(|(_, character)| "\"'`".contains(*character)) {
        let inner = &rest[open + 1..];
        let close = inner.find([quote, '\n']).unwrap_or(inner.len());
        found.push(&inner[..close]);
        rest = inner.get(close + 1..).unwrap_or_default();
    }
    found
}

fn foreign(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let inline = if run.name == "php" { "-r" } else { "-e -E --eval -p --print" };
    let (mut code, operands) = (args.values(inline).collect::<Vec<_>>().join("\n"), args.from(0));
    let is_inline = !code.is_empty();
    if args.has("--check -c -l -v") && !is_inline {
        run.apply(Read, operands);
        return Stream::default();
    }
    if !is_inline {
        let Some((_, text)) = run.script(operands) else { return run.unknown_output() };
        code = text.to_string();
    }
    let given = operands.get(usize::from(!is_inline)..).unwrap_or_default();
    if Words("perl ruby").has(run.name) && args.has("-i -n -p") {
        run.apply(if args.has("-i") { Edit } else { Read }, given);
    }
    let folder = operands.first().filter(|_| !is_inline).map_or(".", |script| folder_name(script));
    scan(run, &code, folder, given)
}

/// Judges code by its text. It lies in `folder`, and is `given` these arguments.
pub fn scan(run: &mut Run<'_, '_>, code: &str, folder: &str, given: &[String]) -> Stream {
    let (imported, is_whole) = imports(run, code, folder);
    let is_comment = |line: &&str| ["// ", "# "].iter().any(|mark| line.trim_start().starts_with(mark));
    let code = join_lines(code.lines().chain(imported.lines()).filter(|line| !is_comment(line)));
    let harmless = ["stdout.write", "stderr.write", "console."];
    let lowered = harmless.iter().fold(code.to_lowercase(), |code, call| code.replace(call, ""));
    let mentions = |words: &str| words.split(' ').any(|word| lowered.contains(word));

    let has_backticks = Words("perl ruby php").has(run.name) && code.contains('`');
    if has_backticks || mentions("system exec spawn popen") || lowered.contains("do shell script") {
        let is_command =
            |text: &&str| text.split_once(' ').is_some_and(|(first, _)| super::lookup(base_name(first)).is_some());
        let code = home::spelled_out(&code, &run.reader.world.home().to_string_lossy());
        literals(&code).into_iter().filter(is_command).for_each(|command| drop(run.shell(command, &[])));
    }
    deleted_outright(&code).iter().for_each(|path| run.touch(Verb::Delete, &run.reader.with_home(path), Reach::Tree));
    let mut names = named_places(run, &code, given, mentions("home join resolve expand_path __dir chdir"));
    names.extend(in_home(run, &code, mentions("unlink rmsync rmdir rmtree rm_ rm( remove delete")));
    let may_write = has_holes(&code) || has_backticks || !is_whole || mentions(WRITING);
    run.reader.opaque(run.step, Opaque { doubt: Doubt::ForeignCode, names, may_write });
    run.unknown_output()
}

/// Reads what code deletes or runs by way of the home folder, and returns the other places there that it names.
fn in_home(run: &mut Run<'_, '_>, code: &str, deletes: bool) -> Vec<Place> {
    let home = run.reader.world.home().to_string_lossy().into_owned();
    let mut names = Vec::new();
    for home::Call { function, arguments } in home::calls(code, &home) {
        let paths = arguments.iter().filter(|argument| argument.starts_with(&home));
        if DELETING.has(&function) {
            paths.for_each(|path| run.touch(Verb::Delete, path, Reach::Tree));
        } else if STARTING.has(&function) && arguments[0].contains(' ') {
            run.shell(&arguments[0], &[]);
        } else if STARTING.has(&function) {
            run.start(&arguments);
        } else {
            let reach = if deletes && LISTING.has(&function) { Reach::TargetTree } else { Reach::Target };
            let known = paths.filter(|path| !has_holes(path));
            names.extend(known.flat_map(|path| run.reader.places(path, &run.state.directory, reach)));
        }
    }
    names
}

/// The places in the home folder that code in any of these languages deletes.
pub fn deleted_in_home(code: &str, home: &Path) -> Vec<String> {
    let home = home.to_string_lossy();
    let deleting = home::calls(code, &home).into_iter().filter(|call| DELETING.has(&call.function));
    let paths = deleting.flat_map(|call| call.arguments).chain(deleted_outright(code));
    paths.filter(|path| path.starts_with(&*home)).collect()
}

/// The folders that code removes whole, where one is spelled out as a string.
fn deleted_outright(code: &str) -> Vec<String> {
    const CALLS: &[&str] =
        &["rmSync(", "rmdirSync(", "removeSync(", "rm_rf(", "rm_rf ", "rm_r(", "rmtree(", "remove_tree("];
    let path = |rest: &str| {
        let (path, after) = rest.strip_prefix(['"', '\''])?.split_once(['"', '\''])?;
        let is_whole = after.is_empty() || after.starts_with([',', ')', ';', '\n']);
        (is_whole && !path.contains(['$', '#', '{'])).then(|| path.to_owned())
    };
    CALLS.iter().flat_map(|call| code.split(call).skip(1)).filter_map(path).collect()
}

/// The text of the project's files that code loads by a relative path, and whether that is all of them.
fn imports(run: &mut Run<'_, '_>, code: &str, folder: &str) -> (String, bool) {
    let loading = code.lines().filter(|line| ["require", "import", "from "].iter().any(|word| line.contains(word)));
    let names = loading.flat_map(|line| {
        ["require(", "import(", "import ", "from "].into_iter().flat_map(|word| line.split(word).skip(1))
    });
    let names = names.filter_map(|rest| rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next());
    let names: Vec<&str> = names.filter(|name| name.starts_with('.') && !name.ends_with(".json")).collect();
    let mut source = |name: &&str| {
        ENDINGS.iter().find_map(|ending| {
            let path = run.reader.path(&join(folder, &format!("{name}{ending}")), &run.state.directory)?;
            run.reader.source_at(&path)
        })
    };
    let texts: Vec<_> = names.iter().take(IMPORTS).filter_map(&mut source).collect();
    (join_lines(&texts), texts.len() == names.len())
}

/// The places that code may mean by its strings, its arguments, its input and the variables that the call set for it.
fn named_places(run: &mut Run<'_, '_>, code: &str, arguments: &[String], is_joining: bool) -> Vec<Place> {
    // With `-n` or `-p` the lines of the files are its input, and a bare `unlink` takes each for a path.
    let takes_lines =
        run.args.has("-n -p") && ["unlink", "rmdir", "rename", "delete"].iter().any(|it| code.contains(it));
    let piped = run.reader.text_of(if takes_lines { &run.content } else { &run.input });
    let quoted = literals(code).into_iter().flat_map(|text| [text].into_iter().chain(text.split_whitespace()));
    let is_path = |token: &&str| token.contains("HOME}/") || token.starts_with("../") || token.starts_with("~/");
    let bare =
        code.split([' ', '(', ')', '<', '>', ',', ';']).filter(|token| is_path(token) || token.starts_with(is_hole));
    let identifiers = code.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let variables =
        identifiers.filter(|name| !name.contains(char::is_lowercase)).filter_map(|name| run.state.text(name));
    let given = arguments.iter().map(String::as_str).chain(lines(&piped));
    let strings: BTreeSet<&str> =
        given.chain(variables).chain(bare).chain(quoted).filter(|text| text.len() < 1024).collect();

    let locate = |text: &&str| {
        let text = text.trim_start_matches(['>', '<', '+']);
        let in_home = text.rsplit_once('}').filter(|(before, _)| before.to_lowercase().contains("home"));
        let spelled = in_home.map_or(text.to_owned(), |(_, rest)| format!("~{rest}"));
        run.reader.places(&run.reader.with_home(&spelled), &run.state.directory, Reach::Target)
    };
    let mut places: Vec<Place> = strings.iter().take(4 * limits::EXPANSION).flat_map(locate).collect();
    // A path joined from pieces shows only as those pieces.
    let is_by_name = is_joining || strings.len() > 4 * limits::EXPANSION;
    let pieces = strings.iter().filter(|text| is_by_name && !text.contains(' ')).map(|text| holes::shown(text));
    places.push(Place::Unknown { near: Vec::new(), names: pieces.collect() });
    places
}
