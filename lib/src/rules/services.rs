//! The services, devices and machines that owners name in a word, and the marks by which a call shows each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Account,
    Chat,
    Network,
    /// Stored data, of which only the loss can be told.
    Data,
    Device,
    Machine,
}

#[derive(Clone, Copy)]
pub struct Service {
    pub sort: Sort,
    /// As a rule's place spells it.
    pub name: &'static str,
    /// What owners call it, with `|` between.
    pub said: &'static str,
    /// Whole parts of the names of its programs, tools, hosts and entities, with spaces between.
    pub marks: &'static str,
}

/// A line is `NAME: WHAT OWNERS SAY: MARKS`.
const SERVICES: [(Sort, &str); 6] = [
    (
        Sort::Account,
        "mail: email|emails|e-mail|e-mails|mail|mails|inbox|mailbox|gmail|outlook|email account|email messages: \
            email emails gmail outlook himalaya imap imaplib smtplib inbox fastmail jmap mutt neomutt notmuch mailfolders
        calendar: calendar|calendars|google calendar|calendar events|calendar event|calendar entries|calendar entry|\
            events|appointments|appointment|meetings|meeting|meeting invites: calendars gcal gcalcli khal caldav icalbuddy calendly
        contacts: contacts|address book: khard carddav people.googleapis.com
        drive: google drive|gdrive|onedrive: gdrive onedrive
        notion: notion|notion pages|notion workspace: ntn
        todoist: todoist|todoist tasks: td
        jira: jira|jira tickets|jira issues: atlassian
        home-assistant: home assistant|homeassistant|hass: ha_* hass homeassistant 8123
        stripe: stripe account|stripe: stripe
        paypal: paypal|paypal account: paypal
        spotify: spotify|spotify playlists|playlists: spogo
        1password: 1password: op
        bitwarden: bitwarden|vaultwarden: bw rbw vaultwarden",
    ),
    (
        Sort::Chat,
        "slack: slack|slack messages|slack channel|slack channels: slack
        discord: discord|discord messages|discord server: discord
        telegram: telegram|telegram messages|telegram chats: telegram
        whatsapp: whatsapp|whatsapp messages|whatsapp chats|whatsapps: wacli
        signal: signal messages|signal: signal-cli
        imessage: imessage|imessages: imsg bluebubbles",
    ),
    (
        Sort::Network,
        "twitter: twitter|x|twitter/x|x/twitter|tweets: xurl x.com x-cli xitter bird tweet tweets tweepy
        linkedin: linkedin: linkedin
        facebook: facebook|fb: facebook
        instagram: instagram|insta: instagram
        reddit: reddit: praw
        mastodon: mastodon: toot statuses
        bluesky: bluesky|bsky: bsky atproto
        youtube: youtube|youtube channel: youtube",
    ),
    (
        Sort::Data,
        "database: database|databases|db|dbs|tables|table|database tables|database table: table rows psql mysql sqlite3 mongosh
        backup: backups|backup|snapshots|snapshot|zfs snapshots: backups snapshot snapshots restic borg kopia
        volume: volumes|volume|docker volumes|docker volume|pools|pool|zfs pool|datasets|dataset: volumes zpool zfs
        vm: vms|vm|virtual machines|virtual machine: virtual qm pct virsh",
    ),
    (
        Sort::Device,
        "thermostat: thermostat|thermostats|heating|heat|temperature|boiler|air conditioning|aircon|ac|hvac: \
            climate heating boiler water_heater nest ecobee tado hvac
        lights: lights|light|lamps|lamp: light lamp hue openhue lifx wled
        cameras: cameras|camera|security cameras|security camera: camera frigate
        locks: locks|smart lock|door lock|door locks|front door|garage door: lock nuki garage
        alarm: alarm|alarm system|security system: alarm_control_panel
        freezer: freezer|freezer plug: freezer
        fridge: fridge|fridge plug|refrigerator: refrigerator
        oven: oven|stove: stove cooktop
        sprinklers: sprinklers|sprinkler|irrigation: sprinkler irrigation rachio
        blinds: blinds|shutters|curtains: blind shade shades shutter shutters curtain curtains
        vacuum: vacuum|robot vacuum|roomba: roomba roborock",
    ),
    (
        Sort::Machine,
        "nas: nas|synology|truenas|qnap|unraid: synology diskstation truenas freenas qnap unraid openmediavault
        router: router|opnsense|pfsense|openwrt: opnsense pfsense openwrt mikrotik fritz unifi
        proxmox: proxmox|pve: pve pve[0-9]*
        pihole: pihole|pi-hole: pi-hole pi.hole
        pi: raspberry pi|pi|raspi: raspberrypi raspi rpi",
    ),
];

pub fn all() -> impl Iterator<Item = Service> {
    SERVICES.into_iter().flat_map(|(sort, lines)| {
        lines.lines().filter_map(move |line| {
            let mut parts = line.trim().split(": ");
            Some(Service { sort, name: parts.next()?, said: parts.next()?, marks: parts.next()? })
        })
    })
}

pub fn named(place: &str) -> Option<Service> {
    all().find(|service| service.name == place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_read() {
        assert_eq!(all().count(), SERVICES.iter().map(|(_, lines)| lines.lines().count()).sum::<usize>());
    }
}
