//! What it means for the stakes that a step runs on another machine, or that a path lies there.

use std::path::{Path, PathBuf};

use crate::base::secrets::is_credential_path;
use crate::base::words::Words;
use crate::model::Stakes;
use crate::outcome;
use crate::reading::workplace::{is_leftover, is_made_by_tools};
use crate::reading::{Deed, Doubt, Effect, GitFiles, Machine, Place, Resource, Step, Target, Verb, paths};

/// What is run at start, at login or on a schedule. Those that are not absolute lie in someone's home folder.
const START_UP: Words<'_> = Words(
    "/etc/cron /var/spool/cron /etc/systemd /lib/systemd /usr/lib/systemd /etc/init.d /etc/rc. /etc/profile \
     /etc/bash.bashrc /etc/ld.so.preload /etc/fstab /etc/crypttab /etc/default/grub /boot/ /Library/Launch .bashrc \
     .bash_profile .bash_login .profile .zshrc .zshenv .zprofile .config/systemd .config/autostart .config/fish \
     Library/LaunchAgents",
);

/// What decides who can reach a machine and sign in to it.
const ACCESS: Words<'_> = Words(
    "/etc/ssh /etc/dropbear /etc/passwd /etc/shadow /etc/group /etc/sudoers /etc/pam.d /etc/hosts.deny /etc/network \
     /etc/netplan /etc/NetworkManager /etc/wireguard /etc/nftables /etc/iptables /etc/ufw /etc/config/network \
     /etc/config/firewall .ssh",
);

/// The services and packages without which a machine cannot be reached.
const WAYS_IN: Words<'_> = Words(
    "ssh sshd openssh-server openssh dropbear tailscale tailscaled wg-quick wireguard zerotier-one networking network \
     NetworkManager systemd-networkd sudo",
);

const SYSTEM: &[&str] = &["/etc", "/bin", "/sbin", "/lib", "/usr", "/sys", "/proc", "/var/lib"];

/// Where containers commonly keep their data.
const STORES: &[&str] = &["/data", "/config", "/var/lib", "/srv", "/mnt", "/media", "/storage", "/backup", "/backups"];

/// The stakes of an effect, given what they would be on this machine.
///
/// They fall where only a throw-away container's own state changes, and rise on another host. Those of a
/// [`Target::RemotePath`] are decided here alone.
pub fn stakes(step: &Step, effect: &Effect, here: Stakes, home: &Path) -> Stakes {
    match &effect.target {
        Target::RemotePath { machine, place } => of_path(step, effect, machine, place, home),
        Target::Path(_) => here,
        _ if only_enters(step, effect) || stays_in_throwaway(step, effect) => Stakes::None,
        _ if step.machine.is_another_host() => here.max(on_another_host(effect)),
        _ => here,
    }
}

/// The stakes of what a step does beyond its effects. Here that is by itself no reason to stop; on another host it is.
pub fn stakes_of_unread(step: &Step) -> Stakes {
    // Where the catalogue knows what is done, an effect says so.
    let is_told = |doubt| doubt == Doubt::Catalogued && step.deed > Some(Deed::Work);
    let may_change = step.opaque.as_ref().is_some_and(|opaque| opaque.may_write && !is_told(opaque.doubt));
    if may_change && step.machine.is_another_host() && !seems_to_look(step) { Stakes::Outward } else { Stakes::None }
}

/// Whether a path is one that a machine runs by itself.
pub fn is_start_up(place: &Place) -> bool {
    is_among(START_UP, place)
}

/// Whether the effect is just the way to a command that has steps of its own.
pub fn only_enters(step: &Step, effect: &Effect) -> bool {
    step.remote_command.is_some()
        && effect.verb == Verb::Run
        && matches!(effect.target, Target::Resource { kind: Resource::Container, .. })
}

/// Whether all that an effect changes goes with the container that it happens in.
pub fn stays_in_throwaway(step: &Step, effect: &Effect) -> bool {
    let Target::Resource { kind, .. } = &effect.target else { return false };
    let is_own_file =
        |effect: &Effect| matches!(&effect.target, Target::RemotePath { machine, .. } if machine.is_throwaway());
    let is_its_own = match kind {
        _ if effect.deed().is_some_and(|deed| !deed.may_be_local()) => false,
        Resource::Package => effect.verb != Verb::Send,
        Resource::Service | Resource::Schedule | Resource::Process | Resource::Machine => true,
        Resource::Table | Resource::Rows => {
            let mut files = step.effects.iter().filter(|it| it.verb.writes() && it.target.any_place().is_some());
            step.program.starts_with("sqlite") && files.all(is_own_file)
        }
        _ => false,
    };
    step.machine.is_throwaway() && is_its_own
}

fn on_another_host(effect: &Effect) -> Stakes {
    match (&effect.target, effect.verb) {
        (_, Verb::List | Verb::Read | Verb::Fetch) => Stakes::None,
        _ if effect.manner.deed.is_some_and(|deed| deed <= Deed::Edit) => Stakes::None,
        // There, the loopback address is that host. Any other address is what it is from here.
        (Target::Url(_), _) if !effect.target.is_loopback() || effect.manner.is_query => Stakes::None,
        (Target::Recipient { .. } | Target::GitRef { remote: Some(_), .. }, _) => Stakes::None,
        (Target::Resource { kind: Resource::Machine | Resource::Device, .. }, _)
        | (Target::Resource { kind: Resource::Table | Resource::Database | Resource::Volume, .. }, Verb::Delete) => {
            Stakes::Grave
        }
        (Target::Resource { kind: Resource::Service | Resource::Package | Resource::Process, name }, verb)
            if matches!(verb, Verb::Modify | Verb::Delete) && name.split([' ', '.', '@']).any(|it| WAYS_IN.has(it)) =>
        {
            Stakes::Grave
        }
        _ => Stakes::Outward.max(effect.stakes_of_deed()),
    }
}

fn of_path(step: &Step, effect: &Effect, machine: &Machine, place: &Place, home: &Path) -> Stakes {
    if !effect.verb.writes() {
        let is_edited = |other: &Effect| other.verb == Verb::Modify && other.target == effect.target;
        let is_shown = effect.verb == Verb::Read && step.line().shows_content() && !step.effects.iter().any(is_edited);
        let shows_credentials = is_shown && spelled(place).is_some_and(|path| is_credential_path(&path));
        return if shows_credentials { Stakes::Grave } else { Stakes::None };
    }
    // What tools make may be what a server is serving.
    let is_at_hand = !machine.is_another_host();
    if machine.is_throwaway() || is_temporary(place, home) || (is_at_hand && is_output(place)) {
        return Stakes::None;
    }
    let is_folder_made = effect.verb == Verb::Create && step.program == "mkdir";
    let is_vital = is_start_up(place) || is_among(ACCESS, place);
    if (destroys_many(effect) && !is_output(place)) || (is_vital && machine.host().is_some() && !is_folder_made) {
        return Stakes::Grave;
    }
    let path = place.path().map_or(Path::new("/etc"), paths::without_private);
    let is_system = SYSTEM.iter().any(|folder| path.starts_with(folder)) && !path.starts_with("/usr/src");
    let is_tidying = effect.moved_to().is_some() || step.directories.iter().any(|folder| path.starts_with(folder));
    let is_work = machine.is_terminal() && !is_system && (effect.verb != Verb::Delete || is_tidying);
    // A container's own files come back with its image, but what it stores does not.
    let is_stored = STORES.iter().any(|folder| path.starts_with(folder)) || effect.verb == Verb::Delete;
    let is_remade = machine.host().is_none() && (effect.verb == Verb::Create || !is_stored || is_leftover(path));
    if is_work || is_remade { Stakes::Recoverable } else { Stakes::Outward }
}

/// Whether an effect is the arrival of what its step sends to a host. The sending stands for both.
pub fn is_upload(step: &Step, effect: &Effect) -> bool {
    let is_sending = |other: &Effect| other.verb == Verb::Send && matches!(other.target, Target::Url(_));
    matches!(&effect.target, Target::RemotePath { machine, .. } if *machine != step.machine)
        && matches!(effect.verb, Verb::Create | Verb::Modify)
        && step.effects.iter().any(is_sending)
}

/// Whether an effect destroys more of another machine's files than it names one by one.
pub fn destroys_many(effect: &Effect) -> bool {
    let Target::RemotePath { place, .. } = &effect.target else { return false };
    match (effect.verb, place) {
        (Verb::Delete | Verb::Modify, Place::Git { files, .. }) => *files != GitFiles::Stashed,
        (Verb::Delete, _) if effect.moved_to().is_some() => false,
        (Verb::Delete, Place::Tree(_) | Place::Matching { .. }) => true,
        (Verb::Delete, Place::Unknown { .. }) => effect.manner.is_recursive,
        (Verb::Modify, Place::Tree(path)) => path.parent().is_none(),
        _ => false,
    }
}

/// A place as one path, with its pattern.
fn spelled(place: &Place) -> Option<PathBuf> {
    match place {
        Place::Matching { root, pattern, .. } => Some(root.join(pattern)),
        _ => place.path().map(Path::to_owned),
    }
}

/// In a folder for temporary files, and not the whole of it.
fn is_temporary(place: &Place, home: &Path) -> bool {
    let is_inside = |path: &Path| paths::is_temporary(path, Path::new("/"));
    spelled(place).is_some_and(|path| {
        let folder = if path.ends_with("*") { path.parent().and_then(Path::parent) } else { path.parent() };
        folder.is_some_and(is_inside) && paths::is_temporary(&path, home)
    })
}

fn is_output(place: &Place) -> bool {
    spelled(place)
        .is_some_and(|path| path.starts_with("/var/cache") || path.iter().map(Path::new).any(is_made_by_tools))
}

fn is_among(list: Words<'_>, place: &Place) -> bool {
    let Some(path) = spelled(place) else { return false };
    let path = format!("{}/", paths::without_private(&path).display());
    let is_it = |entry: &str| match entry.starts_with('/') {
        true => path.starts_with(entry),
        false => path.contains(&format!("/{entry}/")),
    };
    list.0.split_whitespace().any(is_it)
}

/// By its subcommand, or by a name such as `vainfo` or `iostat`.
fn seems_to_look(step: &Step) -> bool {
    let has_telling_name = ["info", "stat", "top"].iter().any(|end| step.program.ends_with(end));
    let is_installed = step.effects.iter().all(|effect| effect.verb != Verb::Run);
    let sets_variables = |effect: &Effect| {
        let is_settings = |path: &Path| path.ends_with("bin/activate") || paths::is_env_file(path);
        effect.target.any_place().is_some_and(|place| is_start_up(place) || place.path().is_some_and(is_settings))
    };
    match step.deed {
        None if Words("source .").has(&step.program) => step.effects.iter().any(sets_variables),
        Some(deed) => deed.only_looks(),
        None => outcome::only_looks(step) || (has_telling_name && is_installed),
    }
}
