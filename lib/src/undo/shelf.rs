//! The store on disk: a folder for each change, with its copies and a manifest that is renamed into place last.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::change::{Change, ChangeId, Entry, FORMAT};
use crate::base::clock::Time;
use crate::base::files;
use crate::base::problem::problem;

/// `hermes backup` leaves out every folder of this name.
pub(super) const CHANGES: &str = "backups";
const TALLY: &str = "tally.json";
const ASKER: &str = "asker";

/// A change has the first while its call may be running, and then the second. Replacing a file would wait for the disk.
const BEFORE: &str = "before.json";
const AFTER: &str = "change.json";

/// By these, git, search tools and backup programs leave the store alone.
const SIGNS: [(&str, &str); 3] =
    [(".gitignore", "*\n"), (".ignore", "*\n"), ("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n")];

/// A folder of empty files or links, each of which says that something waits.
#[derive(Clone, Copy)]
pub(super) enum Tray {
    /// Links from a running call's key to its change.
    Running,
    /// Changes that the model has not been told of.
    ForModel,
    /// Changes that the owner has not been told of.
    ForOwner,
}

impl Tray {
    const ALL: [Self; 3] = [Self::Running, Self::ForModel, Self::ForOwner];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::ForModel => "for-model",
            Self::ForOwner => "for-owner",
        }
    }
}

/// What a hook needs to know of the whole store without going through it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tally {
    format: u32,
    pub last_id: ChangeId,
    pub bytes: u64,
    pub tidied_at: Time,
    /// By session, the files that count towards a sweep.
    pub swept: BTreeMap<String, usize>,
}

pub struct Shelf {
    root: PathBuf,
    pub settings: Settings,
}

impl Shelf {
    /// The store's name in the guards' folder.
    pub const NAME: &str = "undo";

    /// Touches nothing.
    pub fn new(guards_folder: &Path, settings: Settings) -> Self {
        Self { root: guards_folder.join(Self::NAME), settings }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether a call of this key may have a change. It costs one look at the disk, and needs no settings.
    pub fn is_running(guards_folder: &Path, key: &str) -> bool {
        guards_folder.join(Self::NAME).join(Tray::Running.name()).join(key).is_symlink()
    }

    /// The folders that are empty unless there may be something to tell the model.
    pub fn news_folders(guards_folder: &Path) -> [PathBuf; 2] {
        [Tray::Running, Tray::ForModel].map(|tray| guards_folder.join(Self::NAME).join(tray.name()))
    }

    pub(super) fn folder(&self, id: ChangeId) -> PathBuf {
        self.root.join(CHANGES).join(id.0.to_string())
    }

    /// Where an entry's former content is, if it was kept in a file.
    pub fn copy_of(&self, id: ChangeId, entry: &Entry) -> Option<PathBuf> {
        Some(self.folder(id).join(entry.kept.number()?.to_string()))
    }

    pub(super) fn tray(&self, tray: Tray) -> PathBuf {
        self.root.join(tray.name())
    }

    pub(super) fn slip(&self, tray: Tray, id: ChangeId) -> PathBuf {
        self.tray(tray).join(id.0.to_string())
    }

    pub(super) fn leave_slip(&self, tray: Tray, id: ChangeId) -> Result<()> {
        let slip = self.slip(tray, id);
        if File::create(&slip).is_err() {
            self.create()?;
            File::create(&slip)?;
        }
        Ok(())
    }

    pub(super) fn in_tray(&self, tray: Tray) -> Vec<ChangeId> {
        numbered(&self.tray(tray))
    }

    /// Of all the folders, the oldest first.
    pub fn ids(&self) -> Vec<ChangeId> {
        numbered(&self.root.join(CHANGES))
    }

    pub(super) fn create(&self) -> Result<()> {
        for folder in Tray::ALL.map(Tray::name).into_iter().chain([CHANGES]) {
            files::create_private_dir(&self.root.join(folder))?;
        }
        for (name, text) in SIGNS {
            fs::write(self.root.join(name), text)?;
        }
        Ok(())
    }

    /// The tally as it stands. One that cannot be read is empty, and so has the store counted again.
    pub(super) fn tally(&self) -> Result<Tally> {
        let Ok(mut file) = File::open(self.root.join(TALLY)) else { return Ok(Tally::default()) };
        file.lock_shared()?;
        self.read_tally(&mut file)
    }

    fn read_tally(&self, file: &mut File) -> Result<Tally> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(self.parse(&bytes)?.unwrap_or_default())
    }

    /// Changes the tally under its lock, which also keeps two processes from evicting at once.
    pub(super) fn with_tally<T>(&self, work: impl FnOnce(&mut Tally) -> Result<T>) -> Result<T> {
        let path = self.root.join(TALLY);
        let open = |create| OpenOptions::new().read(true).write(true).create(create).mode(0o600).open(&path);
        let mut file = match open(false) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.create().and_then(|()| Ok(open(true)?)),
            opened => Ok(opened?),
        }
        .with_context(|| format!("cannot open {}", path.display()))?;
        file.lock()?;
        let mut tally = self.read_tally(&mut file)?;
        if tally.format == 0 {
            tally.format = FORMAT;
            self.count_again(&mut tally);
        }
        let result = work(&mut tally)?;
        let bytes = serde_json::to_vec(&tally)?;
        file.write_all_at(&bytes, 0).and_then(|()| file.set_len(bytes.len() as u64))?;
        Ok(result)
    }

    pub(super) fn update_tally(&self, change: impl FnOnce(&mut Tally)) -> Result<()> {
        self.with_tally(|tally| {
            change(tally);
            Ok(())
        })
    }

    /// Makes a new change's folder.
    pub(super) fn begin(&self, tally: &mut Tally) -> Result<ChangeId> {
        tally.last_id.0 += 1;
        if fs::create_dir(self.folder(tally.last_id)).is_err() {
            // Someone has removed a part of the store, or put an older tally back.
            self.create()?;
            tally.last_id.0 = tally.last_id.0.max(self.ids().last().map_or(0, |last| last.0 + 1));
            fs::create_dir(self.folder(tally.last_id)).context("cannot create a folder in the undo store")?;
        }
        Ok(tally.last_id)
    }

    /// `None` if the bytes are not whole. It fails for a newer release's, which must be left as they are.
    fn parse<T: DeserializeOwned + HasFormat>(&self, bytes: &[u8]) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Heading {
            format: u32,
        }

        let parsed = serde_json::from_slice::<T>(bytes).ok();
        let heading = || serde_json::from_slice::<Heading>(bytes).map_or(0, |heading| heading.format);
        if parsed.as_ref().map_or_else(heading, T::format) > FORMAT {
            let message = format!("{} was written by a newer release of Hermes Guards", self.root.display());
            return Err(problem(message, "Install that release again. Nothing was changed."));
        }
        Ok(parsed)
    }

    /// A change as it is stored. `None` if its manifest is not there or not whole.
    pub(super) fn load(&self, id: ChangeId) -> Result<Option<Change>> {
        for name in [AFTER, BEFORE] {
            if let Ok(bytes) = fs::read(self.folder(id).join(name)) {
                return Ok(self.parse(&bytes)?.map(|change| Change { is_open: name == BEFORE, ..change }));
            }
        }
        Ok(None)
    }

    pub(super) fn save(&self, change: &Change) -> Result<()> {
        let folder = self.folder(change.id);
        let draft = folder.join(format!("draft-{}", std::process::id()));
        let write = || -> io::Result<()> {
            let mut file = BufWriter::new(create_private(&draft)?);
            serde_json::to_writer(&mut file, change)?;
            file.flush()?;
            fs::rename(&draft, folder.join(if change.is_open { BEFORE } else { AFTER }))
        };
        write().with_context(|| format!("cannot write in {}", folder.display()))?;
        if !change.is_open {
            let _ = fs::remove_file(folder.join(BEFORE));
        }
        Ok(())
    }

    /// Erases a change. Its manifest goes first, so that nothing is listed as kept that is not.
    pub(super) fn erase(&self, id: ChangeId) -> Result<()> {
        let folder = self.folder(id);
        let slips = [Tray::ForModel, Tray::ForOwner].map(|tray| self.slip(tray, id));
        for file in [BEFORE, AFTER].map(|name| folder.join(name)).iter().chain(&slips) {
            files::remove_if_present(file)?;
        }
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", folder.display())),
        }
    }

    /// Notes the session whose agent is about to run `undo`. Only the hook knows that for sure.
    pub fn note_asker(&self, session: &str) -> Result<()> {
        if self.root.is_dir() {
            create_private(&self.root.join(ASKER))?.write_all(session.as_bytes())?;
        }
        Ok(())
    }

    pub fn asker(&self) -> Option<String> {
        fs::read_to_string(self.root.join(ASKER)).ok()
    }

    /// Held while files are being put back, so that two undos do not interleave.
    pub fn lock(&self) -> Result<File> {
        let folder = File::open(self.root.join(CHANGES)).context("cannot open the undo store")?;
        folder.lock()?;
        Ok(folder)
    }
}

trait HasFormat {
    fn format(&self) -> u32;
}

impl HasFormat for Tally {
    fn format(&self) -> u32 {
        self.format
    }
}

impl HasFormat for Change {
    fn format(&self) -> u32 {
        self.format
    }
}

pub(super) fn create_private(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(path)
}

fn numbered(folder: &Path) -> Vec<ChangeId> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut ids: Vec<ChangeId> = names.filter_map(|name| name.to_str()?.parse().ok().map(ChangeId)).collect();
    ids.sort();
    ids
}
