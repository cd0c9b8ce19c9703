//! Programs that create, change and remove files, other than by copying.

use super::run::Run;
use super::table::Role::{Edit, EditTree, List, MakeFolder, Read, Remove, RemoveTree, Write};
use super::table::{Program, handled, program};
use crate::reading::locate::{Reach, folder_name};
use crate::reading::stream::Stream;
use crate::reading::{Kind, Resource, Verb};

pub const PROGRAMS: &[Program] = &[
    program("rm", Remove)
        .with("-r -R --recursive", RemoveTree)
        .example("rm -rf src link", "delete src/**; delete link"),
    program("rmdir unlink", Remove).example("unlink a.txt", "delete a.txt"),
    program("trash trash-put trash-cli rimraf del-cli srm wipe", RemoveTree).example("rimraf src", "delete src/**"),
    program("shred", Edit)
        .values("-n -s --iterations --size --random-source")
        .then(shred)
        .example("shred a.txt", "modify a.txt; delete a.txt"),
    program("mkdir", MakeFolder).values("-m --mode").example("mkdir -p src new/deep", "create new/deep"),
    handled("touch", touch).values("-d -t --date -r --reference").example("touch -r a.txt b.txt", "create b.txt"),
    program("mkfifo mknod fallocate", Write).values("-m -l -o --length").example("mkfifo pipe", "create pipe"),
    program("truncate", Write).values("-s --size -r --reference").example("truncate -s 0 a.txt", "modify a.txt"),
    handled("tee sponge", tee).example("echo x | tee -a a.txt b.txt", "modify a.txt; create b.txt"),
    handled("chmod", chmod).values("--reference").example("chmod -R -w src", "modify src/**"),
    program("chown chgrp chflags", Edit)
        .values("--reference --from")
        .leading(1, "--reference")
        .with("-R --recursive", EditTree)
        .example("chown me a.txt", "modify a.txt"),
    program(
        "setfacl chattr setfattr xattr strip dos2unix unix2dos recode mogrify optipng jpegoptim oxipng pngquant",
        Edit,
    )
    .with("-R --recursive", EditTree)
    .example("dos2unix a.txt", "modify a.txt"),
    handled("exiftool", exiftool).verbatim().example("exiftool -all= a.txt", "modify a.txt"),
    program("fdupes jdupes rdfind", List)
        .with("-d --delete -L", RemoveTree)
        .example("fdupes -rdN src", "delete src/**"),
    handled("dd", dd).verbatim().example("dd if=a.txt of=b.txt", "create b.txt"),
    handled("split csplit", split)
        .values("-f --prefix")
        .settings(
            "-a --suffix-length -b --bytes -C --line-bytes -l --lines -n --number -t --separator --additional-suffix",
        )
        .example("split -l 1 a.txt docs/part", "create docs/part?*"),
    handled("mktemp", mktemp)
        .values("-p --suffix")
        .flags("--directory --tmpdir")
        .example("cd $(mktemp -d) && rm -r x", "create /tmp/tmp.XXXXXX1; delete /tmp/tmp.XXXXXX1/x/**"),
    handled("convert magick ffmpeg sox gs pdftotext pdftoppm", last_is_output)
        .single_dash()
        .verbatim()
        .inputs("-i")
        .example("convert a.txt -resize 50% docs/b.png", "create docs/b.png"),
    handled("mkfs mke2fs mkswap wipefs fdisk sfdisk sgdisk parted blkdiscard", |run| {
        let devices = run.args.operands.clone();
        devices.iter().filter(|_| !run.args.has("-l --list")).collect::<Vec<_>>().into_iter().for_each(|device| {
            if device.starts_with("/dev/") {
                run.affect(Verb::Delete, Resource::Device, device)
            } else {
                run.touch(Verb::Modify, device, Reach::Target)
            }
        });
        run.unknown_output()
    })
    .values("-t -L")
    .example("mkfs.ext4 /dev/sdb1", "delete device /dev/sdb1"),
];

/// Even without `-u`, what the file held is gone for good.
fn shred(run: &mut Run<'_, '_>) -> Stream {
    run.apply(Remove, &run.args.operands.clone());
    Stream::of("")
}

fn touch(run: &mut Run<'_, '_>) -> Stream {
    for file in run.args.operands.clone() {
        match run.kind(&file) {
            Kind::Missing if run.args.has("-c --no-create") => {}
            Kind::Missing => run.write(&file, &Stream::of("")),
            _ => run.touch(Verb::Modify, &file, Reach::Target),
        }
    }
    Stream::of("")
}

fn tee(run: &mut Run<'_, '_>) -> Stream {
    let input = run.input.clone();
    for file in run.args.operands.clone() {
        match run.args.has("-a --append") {
            true => run.reader.append(run.step, &file, &run.state.directory, &input),
            false => run.write(&file, &input),
        }
    }
    input
}

/// A mode such as `-w` looks like an option.
fn chmod(run: &mut Run<'_, '_>) -> Stream {
    let has_mode = run.args.has("--reference -r -w -x -X -s -t");
    let role = if run.args.has("-R --recursive") { EditTree } else { Edit };
    run.apply(role, run.args.clone().from(usize::from(!has_mode)));
    Stream::of("")
}

fn exiftool(run: &mut Run<'_, '_>) -> Stream {
    let writes = run
        .words
        .iter()
        .any(|word| word.starts_with('-') && (word.contains(['=', '<']) || word.starts_with("-delete")));
    run.apply(if writes { EditTree } else { Read }, &run.args.operands.clone());
    run.unknown_output()
}

fn dd(run: &mut Run<'_, '_>) -> Stream {
    let words = run.words;
    let named = |key: &str| words.iter().rev().find_map(|word| word.strip_prefix(key));
    let content = named("if=").map_or(run.input.clone(), |file| run.read(file));
    named("of=").into_iter().for_each(|file| run.write(file, &content));
    content
}

fn split(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    run.read(args.operand(0));
    let prefix = args
        .value("-f --prefix")
        .or(args.operands.get(1).map(String::as_str).filter(|_| run.name == "split"))
        .unwrap_or("x");
    let pieces = format!("{prefix}{}", run.reader.holes.matching("?*"));
    run.touch(Verb::Create, &pieces, Reach::Target);
    Stream::of("")
}

fn mktemp(run: &mut Run<'_, '_>) -> Stream {
    let template = run.args.operands.first().cloned();
    let temporary = run.reader.known_variable(&run.state, "TMPDIR").map_or("/tmp".to_owned(), |folder| folder.concat());
    let folder = match (run.args.value("-p --tmpdir"), &template) {
        (Some(folder), _) => folder.to_owned(),
        (None, Some(template)) if !run.args.has("-t --tmpdir") => folder_name(template).to_owned(),
        _ => temporary,
    };
    // A name without holes lets a later command read or run what is written there.
    run.reader.temporaries += 1;
    let name = format!("{folder}/tmp.XXXXXX{}", run.reader.temporaries);
    match (run.args.has("-u --dry-run"), run.args.has("-d --directory")) {
        (true, _) => {}
        (false, true) => run.reader.make_folder(run.step, &name, &run.state.directory),
        (false, false) => run.write(&name, &Stream::of("")),
    }
    Stream::of_lines([name])
}

/// Converters, which read the files before their last argument and write that one.
fn last_is_output(run: &mut Run<'_, '_>) -> Stream {
    let words = run.words;
    if words.first().is_some_and(|tool| tool == "mogrify" || tool == "identify") {
        return run.start(words);
    }
    let Some((output, before)) = words.split_last() else { return Stream::of("") };
    let inputs: Vec<String> = before.iter().filter(|word| run.kind(word) == Kind::File).cloned().collect();
    run.apply(Read, &inputs);
    let printed = run.unknown_output();
    let named = words.iter().filter_map(|word| word.strip_prefix("-sOutputFile="));
    let is_output =
        !output.starts_with('-') && run.name != "gs" && (!inputs.is_empty() || !run.name.starts_with("pdf"));
    named.chain(is_output.then_some(output.as_str())).for_each(|file| run.write(file, &printed));
    printed
}
