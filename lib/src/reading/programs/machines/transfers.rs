//! What `scp`, `rsync` and `sftp` do to the files of another host.

use super::{from_home, host_in};
use crate::reading::holes::has_holes;
use crate::reading::locate::{Reach, base_name, join};
use crate::reading::programs::run::Run;
use crate::reading::stream::Stream;
use crate::reading::visit::{HOME, Site};
use crate::reading::{Doubt, Machine, Target, Verb};

/// The host and the path in `user@host:path` or `scp://host/path`. An rsync daemon's modules are no paths.
fn split_address(address: &str) -> Option<(Site, String)> {
    let path = match address.split_once("://") {
        Some(("scp" | "sftp", rest)) => rest.find('/').map_or("", |slash| &rest[slash..]),
        Some(_) => return None,
        None => address.rsplit("]:").next().filter(|path| *path != address).or(Some(address.split_once(':')?.1))?,
    };
    let site = Site::new(Machine::remote(&host_in(address.strip_suffix(path)?)));
    (!path.starts_with(':')).then(|| (site, from_home(path)))
}

impl Run<'_, '_> {
    /// Writes a copy of `source` to `host:path`, or into it if that is a folder.
    pub fn put_on_host(&mut self, address: &str, source: &str, is_into: bool, content: &Stream) {
        let Some((site, path)) = split_address(address) else { return };
        let is_folder = self.is_folder(source);
        // That disk cannot be asked, so the names have to tell.
        let seems_folder = path.ends_with(['/', '.'])
            || path == HOME
            || (base_name(source).contains('.') && !base_name(&path).contains('.'));
        let is_contents = source.ends_with(['/', '.']);
        let path = if (is_into || seems_folder) && !is_contents { join(&path, base_name(source)) } else { path };
        self.write_on(&site, &path, if is_folder { Reach::TargetTree } else { Reach::Target }, content);
    }

    /// Deletes at `host:path`. False if the address names no path.
    pub fn delete_on_host(&mut self, address: &str, is_unnamed: bool) -> bool {
        let Some((site, path)) = split_address(address) else { return false };
        let first = self.effect_count();
        self.touch_on(&site, Verb::Delete, &path, Reach::Tree);
        for effect in self.effects_since(first) {
            effect.manner.is_unnamed = is_unnamed;
        }
        true
    }

    fn write_on(&mut self, site: &Site, path: &str, reach: Reach, content: &Stream) {
        let (step, content) = (self.step, self.reader.settled(content));
        self.reader.visit(step, site, &content.carries, |reader| {
            reader.write(step, path, HOME, reach, &content);
            Stream::default()
        });
    }

    /// The other side expands a glob in the path.
    fn touch_on(&mut self, site: &Site, verb: Verb, path: &str, reach: Reach) {
        let step = self.step;
        self.reader.visit(step, site, &[], |reader| {
            let mut words = reader.glob(path, HOME, Default::default());
            if words.is_empty() {
                words.push(path.to_owned());
            }
            for word in words {
                reader.touch(step, verb, &word, HOME, reach);
            }
            Stream::default()
        });
    }
}

pub fn sftp(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let address = args.operand(0);
    let batch = args.value("-b").map_or(run.input.clone(), |file| run.read(file));
    let place = if address.contains(':') { address.to_owned() } else { format!("{address}:") };
    let Some((site, mut folder)) = split_address(&place).filter(|_| batch.is_present()) else {
        return run.fetch(address, run.cargo());
    };
    let script = run.reader.orders_in(&batch);
    let mut is_understood = true;
    for line in script.lines().map(|line| line.trim().trim_start_matches(['-', '@'])) {
        if let Some(command) = line.strip_prefix('!') {
            run.shell(command, &[]);
            continue;
        }
        let mut words = shlex::split(line).unwrap_or_default();
        words.retain(|word| !word.starts_with('-'));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            [] | ["ls" | "dir" | "lls" | "pwd" | "lpwd" | "df" | "version" | "bye" | "quit" | "exit", ..] => {}
            ["cd", path] => folder = join(&folder, path),
            ["lcd", path] => run.enter(path),
            ["put" | "mput" | "reput", file, ref rest @ ..] => {
                let files = run.reader.glob(file, &run.state.directory, Default::default());
                let mut contents: Vec<Stream> = files.iter().map(|file| run.read_as(file, Reach::TargetTree)).collect();
                if contents.is_empty() {
                    contents.push(run.read_as(file, Reach::TargetTree));
                }
                let (content, name) = (Stream::concat(contents), rest.first().copied().unwrap_or(base_name(file)));
                run.effect(Verb::Send, Target::url(address), content.carries.clone());
                run.write_on(&site, &join(&folder, name), Reach::Target, &content);
            }
            ["get" | "mget" | "reget", file, ref rest @ ..] => {
                let content = run.fetch(address, Vec::new());
                run.write(rest.first().copied().unwrap_or(base_name(file)), &content);
            }
            ["rm" | "rmdir", path] => run.touch_on(&site, Verb::Delete, &join(&folder, path), Reach::Entry),
            ["mkdir", path] => run.touch_on(&site, Verb::Create, &join(&folder, path), Reach::Entry),
            ["rename" | "ln" | "symlink" | "cp" | "copy" | "chmod" | "chown" | "chgrp", .., path] => {
                run.touch_on(&site, Verb::Modify, &join(&folder, path), Reach::Entry);
            }
            _ => is_understood = false,
        }
    }
    if has_holes(&script) {
        run.reader.doubt(run.step, Doubt::Dynamic, Vec::new());
    }
    let verb = if is_understood && !has_holes(&script) { Verb::Read } else { Verb::Send };
    run.effect(verb, Target::url(address), batch.carries);
    run.response(address)
}
