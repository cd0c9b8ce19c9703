//! Archivers and compressors. An archive's own listing says where unpacking it would write.

use std::io::{BufRead, BufReader, Read as _};

use super::exclusions::Exclusions;
use super::options;
use super::run::Run;
use super::table::Role::{Read, ReadTree, Remove};
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::holes::UNSURE;
use crate::reading::locate::{Reach, base_name};
use crate::reading::reader::Reader;
use crate::reading::stream::{Stream, join_lines};
use crate::reading::{Cargo, Kind, Verb, globs, limits};

pub const PROGRAMS: &[Program] = &[
    handled("tar bsdtar", tar)
        .letters_first()
        .values(
            "-f --file -C --directory -T --files-from --exclude --strip-components --transform --xform --to-command",
        )
        .settings(options::TAR)
        .flags(options::TAR_FLAGS)
        .outputs("-g --listed-incremental --index-file")
        .example("tar cf - src | tar -C docs -xf -", "create docs/src/**"),
    handled("zip", zip)
        .values("-x -i -P -b -n -t -O -Z -s")
        .example("zip -rm b.zip src", "create b.zip; delete src/**"),
    handled("unzip", unzip).values("-d -P -x").example("unzip -o missing.zip -d docs", "create docs/…"),
    handled("7z 7za 7zz unrar rar jar cpio", seven_zip).verbatim().example("7z x a.7z -odocs", "create docs/…"),
    handled("gzip pigz bzip2 xz lzma zstd lz4 brotli compress gunzip bunzip2 unxz unzstd uncompress", compress)
        .settings("-S --suffix -T --threads")
        .flags("--stdout --decompress --keep --rm --test --list --best --fast")
        .outputs("-o")
        .example("gzip a.txt", "create a.txt.gz; move a.txt"),
];

/// An archive that the call itself makes is remembered as this line, and then the names in it.
const LISTING: &str = "\u{1}archive\n";

/// How much of a compressed archive is unpacked to list it.
const LISTED_BYTES: u64 = 64 * 1024 * 1024;

/// Which of an archive's members are unpacked, and under what names.
#[derive(Default)]
struct Members<'a> {
    /// None means all.
    wanted: &'a [String],
    excluded: Exclusions,
    /// A sed script.
    renaming: String,
    /// So many leading folders are taken off each name.
    strip: usize,
}

impl Reader<'_> {
    /// The names in an archive on the disk, with a `/` after those of folders.
    fn stored_members(&self, file: &str, directory: &str) -> Option<Vec<String>> {
        let path = self.world.resolve(&self.path(file, directory)?, true);
        let mut source = BufReader::new(self.world.open(&path).filter(|_| !self.written.contains_key(&path))?);
        let unpacked: Box<dyn std::io::Read> = match source.fill_buf().ok()? {
            [b'P', b'K', ..] => {
                let archive = zip::ZipArchive::new(source).ok().filter(|archive| archive.len() <= limits::ENTRIES)?;
                return archive.file_names().map(|name| name.ok().map(|name| name.into_owned())).collect();
            }
            [0x1f, 0x8b, ..] => Box::new(flate2::read::GzDecoder::new(source)),
            _ => Box::new(source),
        };
        let name = |entry: std::io::Result<tar::Entry<'_, _>>| {
            let entry = entry.ok()?;
            let ending = if entry.header().entry_type().is_dir() { "/" } else { "" };
            Some(format!("{}{ending}", String::from_utf8_lossy(&entry.path_bytes())))
        };
        let mut archive = tar::Archive::new(unpacked.take(LISTED_BYTES));
        let names: Option<Vec<String>> = archive.entries().ok()?.take(limits::ENTRIES + 1).map(name).collect();
        names.filter(|names| names.len() <= limits::ENTRIES && archive.into_inner().limit() > 0)
    }
}

impl Run<'_, '_> {
    /// Reads the members, and returns the archive that they make.
    fn pack(&mut self, members: &[String]) -> Stream {
        self.apply(ReadTree, members);
        let names = members.iter().flat_map(|member| match member.trim_end_matches('/') {
            "." => self.reader.glob("*", &self.state.directory, globs::Globbing { hidden: true, ..Default::default() }),
            name => vec![name.trim_start_matches('/').to_owned()],
        });
        Stream::of(format!("{LISTING}{}", join_lines(names.collect::<Vec<_>>()))).carrying(self.content.carries.clone())
    }

    /// What listing an archive prints.
    fn listing(&mut self, file: &str) -> Stream {
        let (file, directory, unknown) = (file.to_owned(), self.state.directory.clone(), self.unknown_output());
        Stream::lazy(move |reader| match reader.stored_members(&file, &directory) {
            Some(names) => join_lines(names),
            None => reader.text_of(&unknown).to_string(),
        })
    }

    fn unpack(&mut self, file: &str, folder: &str, choice: &Members<'_>) {
        let (wanted, strip) = (choice.wanted, choice.strip);
        // What is piped in is often one file, passed through `cat` or `zcat`.
        let piped = match (file, &self.input.carries[..]) {
            ("-", [Cargo::File(path)]) => path.to_str(),
            _ => None,
        };
        let stored = self.reader.stored_members(piped.unwrap_or(file), &self.state.directory);
        let content = self.read(file);
        let (members, reach) = match stored {
            Some(members) => (Some(members), Reach::Entry),
            None => (
                self.reader
                    .text_of(&content)
                    .strip_prefix(LISTING)
                    .map(|names| names.lines().map(str::to_owned).collect()),
                Reach::Tree,
            ),
        };
        let Some(mut members) = members.or_else(|| Some(wanted.to_vec()).filter(|wanted| !wanted.is_empty())) else {
            return self.write_into(folder);
        };
        let is_wanted = |name: &String| {
            let name = name.trim_start_matches("./");
            wanted.is_empty()
                || wanted
                    .iter()
                    .map(|glob| glob.trim_start_matches("./"))
                    .any(|glob| name.starts_with(glob) || globs::matches(glob, name))
        };
        members.retain(is_wanted);
        members.retain(|name| !choice.excluded.covers(name, name.ends_with('/')));
        if !choice.renaming.is_empty() {
            let renamed = super::sed::substitute(&choice.renaming, false, &join_lines(&members));
            members = renamed.map_or(members, |names| names.replace(UNSURE, "").lines().map(str::to_owned).collect());
        }
        let stripped = |name: &String| {
            if strip == usize::MAX {
                Some(base_name(name).to_owned())
            } else {
                name.splitn(strip + 1, '/').nth(strip).map(str::to_owned)
            }
        };
        let mut names: Vec<String> = members.iter().filter_map(stripped).filter(|name| !name.is_empty()).collect();
        let reach = if names.len() > limits::EXPANSION { Reach::Tree } else { reach };
        if names.len() > limits::EXPANSION {
            names = names
                .iter()
                .filter_map(|name| name.trim_start_matches("./").split('/').next())
                .filter(|top| !top.is_empty())
                .map(str::to_owned)
                .collect();
            names.dedup();
        }
        let content = Stream::of(crate::reading::holes::ANYTHING).carrying(content.carries);
        for name in self.reader.list_of(names, &self.state.directory) {
            let word = format!("{folder}/{name}");
            match name.ends_with('/') {
                true => self.reader.make_folder(self.step, &word, &self.state.directory),
                false => self.reader.write(self.step, &word, &self.state.directory, reach, &content),
            }
        }
    }
}

fn tar(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let excluded = Exclusions::of_archive(args.values("--exclude"));
    let (file, folder) = (args.value("-f --file").unwrap_or("-"), args.values("-C --directory").collect::<Vec<_>>());
    if args.has("-x --extract --get") && !args.has("-O --to-stdout --to-command") {
        let strip = args.value("--strip-components").and_then(|count| count.parse().ok()).unwrap_or(0);
        let base = *folder.last().unwrap_or(&".");
        let folder = args
            .value("--one-top-level")
            .map_or(base.to_owned(), |top| if top.starts_with('/') { top.to_owned() } else { format!("{base}/{top}") });
        let renaming = args.values("--transform --xform").collect::<Vec<_>>().join(";");
        let choice = Members { wanted: &args.operands, excluded, renaming, strip };
        run.unpack(file, &folder, &choice);
        return run.unknown_output();
    }
    if !args.has("-c -r -u -A --create --append --update --delete") {
        run.apply(Read, &[file.to_owned()]);
        return if args.has("-t --list") && !args.has("-v") { run.listing(file) } else { run.unknown_output() };
    }
    let mut members = args.operands.clone();
    if let Some(list) = args.value("-T --files-from").map(|list| run.read(list)) {
        members.extend(crate::reading::stream::lines(&run.reader.text_of(&list)).map(str::to_owned));
    }
    let outer = run.state.directory.clone();
    folder.iter().for_each(|folder| run.enter(folder));
    let packed: Vec<String> =
        members.iter().flat_map(|member| run.without(member, member.trim_end_matches('/'), &excluded)).collect();
    let archive = run.pack(&packed);
    members
        .iter()
        .filter(|_| args.has("--remove-files"))
        .for_each(|member| run.touch(Verb::Delete, member, Reach::Tree));
    run.state.directory = outer;
    if file != "-" {
        run.write(file, &archive);
    }
    archive
}

fn zip(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut members = args.from(1).to_vec();
    if args.has("-@") {
        members.extend(run.reader.text_of(&run.input).lines().map(str::to_owned));
    }
    let archive = run.pack(if args.has("-d") { &[] } else { &members });
    match args.operand(0) {
        "" | "-" => {}
        file if base_name(file).contains('.') => run.write(file, &archive),
        file => run.write(&format!("{file}.zip"), &archive),
    }
    members.iter().filter(|_| args.has("-m --move")).for_each(|member| run.touch(Verb::Delete, member, Reach::Tree));
    archive
}

fn unzip(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    match args.has("-l -t -v -p -c -Z -z") {
        true => drop(run.apply(Read, &args.operands[..args.operands.len().min(1)])),
        false => {
            let strip = if args.has("-j") { usize::MAX } else { 0 };
            // Every word after `-x` is left out, so with one the operands say nothing of what is wanted.
            let wanted = if args.has("-x") { &[] } else { args.from(1) };
            let excluded = Exclusions::of_archive(args.values("-x")).anchored();
            let choice = Members { wanted, excluded, strip, ..Members::default() };
            run.unpack(args.operand(0), args.value("-d").unwrap_or("."), &choice);
        }
    }
    run.unknown_output()
}

fn seven_zip(run: &mut Run<'_, '_>) -> Stream {
    let operands: Vec<String> = run.words.iter().filter(|word| !word.starts_with('-')).cloned().collect();
    let folder = run
        .words
        .iter()
        .find_map(|word| word.strip_prefix("-o"))
        .filter(|folder| !folder.is_empty())
        .map(|folder| run.reader.with_home(folder));
    match operands.as_slice() {
        [action, file, members @ ..] if action.starts_with(['a', 'u', 'c', 'd']) => {
            let archive = run.pack(members);
            run.write(file, &archive);
            members
                .iter()
                .filter(|_| run.words.iter().any(|word| word == "-sdel"))
                .for_each(|member| run.touch(Verb::Delete, member, Reach::Tree));
        }
        [action, file, rest @ ..] if action.starts_with(['x', 'e']) => {
            run.unpack(
                file,
                folder.as_deref().or(rest.last().filter(|last| last.ends_with('/')).map(String::as_str)).unwrap_or("."),
                &Members::default(),
            );
        }
        [action, files @ ..] if action.starts_with(['l', 't']) => drop(run.apply(Read, files)),
        _ => return run.opaque(crate::reading::Doubt::UnknownProgram),
    }
    run.unknown_output()
}

fn compress(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let is_recursive = args.has("-r --recursive");
    run.apply(if is_recursive { ReadTree } else { Read }, &args.operands);
    // Compressed text is not followed, but a listing stays one, for `tar c | gzip | … | gunzip | tar x`.
    let unknown = run.unknown_output();
    let printed =
        run.content.map(
            move |reader, text| {
                if text.starts_with(LISTING) { text.to_owned() } else { reader.text_of(&unknown).to_string() }
            },
        );
    if args.has("-o") && args.has("--rm") {
        run.apply(Remove, &args.operands);
    }
    if args.has("-c --stdout -t --test -l --list -o") {
        return printed;
    }
    let expands = args.has("-d --decompress") || run.name.contains("un");
    let endings = [("bz", ".bz2"), ("xz", ".xz"), ("zs", ".zst"), ("lz4", ".lz4"), ("br", ".br")];
    let ending = endings.iter().find(|(start, _)| run.name.starts_with(start)).map_or(".gz", |(_, ending)| ending);
    let keeps = args.has("-k --keep") || (Words("zstd unzstd lz4 brotli").has(run.name) && !args.has("--rm"));
    for file in args.operands.iter().filter(|file| *file != "-") {
        let other = if expands {
            file.rsplit_once('.').map_or(file.clone(), |(stem, _)| stem.to_owned())
        } else {
            format!("{file}{ending}")
        };
        match () {
            () if run.kind(file) == Kind::Directory && is_recursive => {
                run.touch(if keeps { Verb::Modify } else { Verb::Delete }, file, Reach::TargetTree)
            }
            () if keeps => run.write(&other, &printed),
            () => run.move_to(file, &other),
        }
    }
    printed
}
