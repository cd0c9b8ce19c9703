//! The machines that the owner's own configuration names.

use crate::reading::{Target, World};
use crate::rules::instructions::{Alias, Source};

/// The settings of Hermes that name a host.
const VARIABLES: [&str; 2] = ["TERMINAL_SSH_HOST", "HASS_URL"];

/// Each host of `~/.ssh/config` and of Hermes' settings, under every name that it has there.
pub fn all(world: &World) -> Vec<Alias> {
    let host = |name: &str, id: &str| Alias {
        name: name.to_lowercase(),
        id: id.to_lowercase(),
        source: Source::Configuration,
    };
    let config = world.text(&world.home().join(".ssh/config")).unwrap_or_default();
    let (mut hosts, mut names) = (Vec::new(), Vec::new());
    for line in config.lines() {
        let mut words = line.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        match words.next().map(str::to_lowercase).as_deref() {
            Some("host") => {
                names = words.filter(|name| !name.contains(['*', '?', '!'])).collect();
                hosts.extend(names.iter().flat_map(|name| names.iter().map(|other| host(name, other))));
            }
            Some("hostname") => hosts.extend(words.take(1).flat_map(|real| names.iter().map(|name| host(name, real)))),
            Some("match") => names.clear(),
            _ => {}
        }
    }
    let set = VARIABLES.iter().filter_map(|name| Target::url(&std::env::var(name).ok()?).host());
    hosts.extend(set.map(|name| host(&name, &name)));
    hosts
}
