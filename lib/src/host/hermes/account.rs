//! The user that Hermes runs as, and how root becomes that user.
//!
//! `docker exec` and `sudo` start commands as root. Whatever root created in another user's home would lock Hermes
//! out, and that user could steer root's writes with a link. So root gives up its privileges, and chowns nothing.

use std::ffi::CString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

use anyhow::Result;
use nix::errno::Errno;
use nix::libc;
use nix::unistd::{self, Gid, Uid, User};

use super::Profile;
use crate::base::lookup;
use crate::base::problem::problem;

pub struct Account {
    pub user: Uid,
    pub group: Gid,
}

impl Account {
    /// Whoever owns Hermes' history, or else the home. Hermes may run as root on a volume that is someone else's.
    pub fn of(profile: &Profile) -> Option<Self> {
        let root = profile.root();
        // A home that does not exist yet counts only if it was named.
        let reach = if env::var_os("HERMES_HOME").is_some() { usize::MAX } else { 1 };
        let of_home = || root.home().ancestors().take(reach).find_map(|path| fs::metadata(path).ok());
        // A link to a file of root's must not keep root privileged.
        let metadata = fs::symlink_metadata(root.history_path()).ok().or_else(of_home)?;
        Some(Self { user: metadata.uid().into(), group: metadata.gid().into() })
    }

    /// The same, if this process is root and Hermes is not.
    pub fn for_root(profile: &Profile) -> Option<Self> {
        unistd::geteuid().is_root().then(|| Self::of(profile))?.filter(|account| !account.user.is_root())
    }

    /// Goes on as this user for good. It must be called before any thread is started.
    #[allow(unsafe_code, reason = "groups have no safe interface on macOS, and the environment has none anywhere")]
    pub fn assume(&self, profile: &Profile) -> Result<()> {
        lookup::prepare();
        let listed = User::from_uid(self.user).ok().flatten();
        let group = listed.as_ref().map_or(self.group, |user| user.gid);
        let name = listed.as_ref().and_then(|user| CString::new(user.name.as_str()).ok());
        // SAFETY: the name outlives the call, and an empty list of groups is not read.
        let grouped = unsafe {
            match &name {
                Some(name) => libc::initgroups(name.as_ptr(), group.as_raw() as _),
                None => libc::setgroups(0, ptr::null()),
            }
        };
        let switched =
            Errno::result(grouped).and_then(|_| unistd::setgid(group)).and_then(|()| unistd::setuid(self.user));
        switched.map_err(|error| {
            let message = format!("cannot become user {}, who owns {}: {error}", self.user, profile.home().display());
            problem(message, "Run this as that user, so that Hermes can use what it writes. Nothing was changed.")
        })?;
        // SAFETY: there is no other thread yet.
        unsafe {
            env::set_var("HOME", home_folder(profile.root().home(), listed.as_ref()));
            env::set_var("HERMES_HOME", profile.home());
            for roots_own in ["USER", "LOGNAME", "TMPDIR", "XDG_RUNTIME_DIR"] {
                env::remove_var(roots_own);
            }
        }
        Ok(())
    }
}

/// What `~` means to the user. In the image it is Hermes' home itself.
fn home_folder(hermes_home: &Path, listed: Option<&User>) -> PathBuf {
    let above = hermes_home.parent().filter(|_| hermes_home.ends_with(".hermes"));
    let own = listed.map(|user| user.dir.as_path()).filter(|folder| folder.is_dir());
    above.or(own).unwrap_or(hermes_home).to_owned()
}
