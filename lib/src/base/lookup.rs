//! Looking up accounts and hosts, in a way that a static binary survives.

use std::path::PathBuf;

use nix::unistd::{User, getuid};

/// The home folder that this user's account names, whatever `HOME` says.
pub fn account_home() -> Option<PathBuf> {
    prepare();
    User::from_uid(getuid()).ok().flatten().map(|user| user.dir)
}

/// Call this before anything looks up an account or a host's name.
///
/// A static glibc would load the modules that `nsswitch.conf` names. They belong to the machine's own glibc and can
/// crash ours, so it is held to the sources that it has built in.
pub fn prepare() {
    #[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
    #[allow(unsafe_code, reason = "no crate wraps this function of <nss.h>")]
    {
        use std::ffi::{c_char, c_int};
        unsafe extern "C" {
            fn __nss_configure_lookup(database: *const c_char, sources: *const c_char) -> c_int;
        }
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            let accounts = [c"passwd", c"group", c"initgroups"].map(|database| (database, c"files"));
            for (database, sources) in accounts.into_iter().chain([(c"hosts", c"files dns")]) {
                // SAFETY: both are C strings that live for ever, and no lookup runs before `ONCE` is done.
                unsafe { __nss_configure_lookup(database.as_ptr(), sources.as_ptr()) };
            }
        });
    }
}
