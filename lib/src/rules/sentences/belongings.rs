//! Things by their everyday names: "my photos", "the nas", "the thermostat". Each is something that the owner has.

use std::path::PathBuf;

use super::acts::{self, is_whole};
use super::lexicon::{CONTENTS, DETERMINERS, FOLDER_NOUNS, PREPOSITIONS};
use super::surroundings::{Entry, Reach, key, meaning};
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::base::words::Words;
use crate::rules::services::{self, Sort};
use crate::rules::{ActKind, Constraint, Forbid, fix_path};

/// Words after a name that only say what sort of thing it is.
const SORTS: &str = "files|folders|documents|document|docs|doc|papers|paperwork|records|returns|library|collection|\
    spreadsheet|spreadsheets|sheet|archive|vault|notes|project|repo|stuff|draft|drafts|keys|key|config|data|album|\
    albums|entries|statements|scans|pdfs|chapters|database";

const MACHINE_SORTS: &str =
    "server|box|machine|host|node|cluster|config|configuration|settings|setting|account|plug|firmware";

/// Words before a name that leave it the same thing.
const FOND: &str = "precious|personal|private|saved|original|actual|real|home|smart|main|work|family|google";

/// In talk about code these are seldom the folder of that name.
const TOO_COMMON: Words<'_> = Words("code project work app library public template bin go src repo source data dev");

/// Names that no part of a program has, so that "the" is enough.
const UNMISTAKABLE: &str = "nas|synology|truenas|qnap|unraid|proxmox|pihole|pi-hole|opnsense|pfsense|thermostat|\
    heating|boiler|freezer|fridge|oven|sprinklers|gmail|raspberry pi";

/// Words after "the server" that are not its name.
const NO_HOSTS: &str = "config|configuration|settings|side|logs|log|name|names|port|room|itself|called|named|state|\
    process|logic|setup|version|modules|routes|components|learning|implementation|behavior|behaviour|startup";

/// Whether "my" or "our" leads up to a name.
fn is_owned(name: Cursor<'_>) -> bool {
    name.before().any(|word| word.sees("my|our") && word.skip_all(&[DETERMINERS, FOND]).at >= name.at)
}

impl Setting<'_> {
    /// What a verb such as "delete" or "touch" is done to: a path, or something by its everyday name.
    pub fn thing<'a>(&self, start: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        let spelled = self.path(start).map(|(target, end)| (vec![Constraint::Path { target, forbids }], end));
        let lead = start.skip_all(&[DETERMINERS, CONTENTS, PREPOSITIONS]);
        let named = self.belonging(lead, forbids).filter(|(_, end)| is_whole(*end));
        match (named.or_else(|| self.holder(lead, forbids)), spelled) {
            (Some(named), Some(spelled)) if spelled.1.at > named.1.at => Some(spelled),
            (named, spelled) => named.or(spelled),
        }
    }

    /// "Movies on the nas", "events in my calendar": the rule is about what holds them.
    fn holder<'a>(&self, start: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        let link = start.rest_of_clause().take(3).find(|place| !place.token().is_some_and(things::is_name))?;
        let name = link.eat("in|on|from|inside|under|off")?.skip(DETERMINERS);
        let (all, end) =
            self.belonging(name, forbids).filter(|_| link.back().is_some_and(|it| it.word().ends_with('s')))?;
        let is_file =
            |it: &Constraint| matches!(it, Constraint::Path { target, .. } if !PathBuf::from(target).is_dir());
        let is_meant = is_owned(name) || self.is_standing(name) || name.sees(UNMISTAKABLE);
        (link.at > start.at && is_meant && is_whole(end) && !all.iter().any(is_file)).then_some((all, end))
    }

    /// The thing whose name starts here, whatever follows it.
    pub fn belonging<'a>(&self, name: Cursor<'a>, forbids: Forbid) -> Parsed<'a, Vec<Constraint>> {
        let on_path = |path: PathBuf| Constraint::Path {
            target: fix_path(&path.to_string_lossy(), self.directory, self.home),
            forbids,
        };
        let others = name.eat("servers|remote machines|remote servers|remote hosts|machines|hosts|homelab|home lab");
        if let Some(end) = others.filter(|_| is_owned(name) || self.is_standing(name)) {
            let rule = Constraint::Act { kind: ActKind::ChangeRemote, place: None };
            return (forbids != Forbid::Delete).then(|| (vec![rule], end));
        }
        let on_disk = self.on_disk(name).map(|(paths, end)| (paths.into_iter().map(on_path).collect::<Vec<_>>(), end));
        // Only the loss of stored data can be told, so "never touch the database" has no exact rule.
        let service = self
            .service(name)
            .filter(|((sort, place), _)| *sort != Sort::Data || forbids == Forbid::Delete || place != "database");
        let Some(((sort, place), end)) = service else { return on_disk };
        let mut all = match on_disk {
            Some((paths, after)) if after.at > end.at => return Some((paths, after)),
            _ if sort == Sort::Machine => self.around.mounts(&place).into_iter().map(on_path).collect(),
            Some((paths, after)) if after.at == end.at => paths,
            _ => Vec::new(),
        };
        // "My backups" are the folder of that name, if there is one.
        if all.is_empty() || sort != Sort::Data {
            all.insert(0, acts::on_service(Some(sort), &place, forbids));
        }
        Some((all, end))
    }

    /// A service, device or machine, with its name as a rule's place.
    pub fn service<'a>(&self, start: Cursor<'a>) -> Parsed<'a, (Sort, String)> {
        let is_meant = || is_owned(start) || self.is_standing(start);
        let adjectives = start
            .up_to(start.skip_all(&[FOND, "production|prod|live|host|server|machine|box|node|called|named"]).next());
        adjectives.into_iter().find_map(|name| {
            let word = name.token().filter(|_| !name.is_mark())?.raw.to_lowercase();
            let is_local_name = [".local", ".lan", ".home", ".internal"].iter().any(|ending| word.ends_with(ending));
            let is_host =
                (is_local_name && !word.starts_with('.') && word.matches('.').count() == 1 && !self.has(&word))
                    || word.parse::<std::net::Ipv4Addr>().is_ok();
            let is_known = || {
                let is_said_so = name.next().sees("server|box|machine|host|node") || !self.has(&word);
                is_said_so && (is_meant() || !name.back().is_some_and(|it| it.sees("the")) || name.sees(UNMISTAKABLE))
            };
            // "The host vega", "on proxmox1".
            let is_word =
                name.token().is_some_and(things::is_name) && !word.contains(['/', '.']) && !name.sees(NO_HOSTS);
            let is_numbered = word.ends_with(|last: char| last.is_ascii_digit())
                && word.starts_with(char::is_alphabetic)
                && word.len() > 3;
            let is_labelled = name.back().is_some_and(|it| it.sees("host|server|machine|box|node"))
                || (is_numbered && name.back().is_some_and(|it| it.sees("on|into|reboot|restart")));
            let is_host = is_host
                || (things::is_domain(&word) && !things::is_file_ending(&word) && !self.has(&word))
                || (is_word && is_labelled && is_meant() && acts::is_whole(name.next()));
            if is_host || (self.around.machines().contains(&word) && is_known()) {
                return Some(((Sort::Machine, word), name.next().skip(MACHINE_SORTS)));
            }
            let known = services::all().filter_map(|service| Some((service, name.eat(service.said)?)));
            let (service, end) = known.max_by_key(|(_, end)| end.at)?;
            // These are words of everyday code too.
            let is_vague = name.sees("x|events|table|light|signal|pool|volume|dataset|datasets|pi|locks|heat|router");
            let is_sure = name.sees(UNMISTAKABLE) || is_owned(start) || (self.is_standing(start) && !is_vague);
            let is_hardware = || {
                name.sees("router|pi|locks|heat")
                    && is_meant()
                    && !self.is_written
                    && !self.directory.join("package.json").exists()
            };
            (is_sure || is_hardware()).then(|| ((service.sort, service.name.to_owned()), end.skip(MACHINE_SORTS)))
        })
    }

    /// The files or folders that a few plain words name.
    fn on_disk<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<PathBuf>> {
        const LONGEST: usize = 4;
        let is_plain = |place: &Cursor<'_>| {
            place.token().is_some_and(|token| things::is_name(token) && !token.raw.contains(['/', '.']))
                || (place.at > start.at && place.sees("files|data|code"))
        };
        let words: Vec<Cursor<'a>> = start.rest_of_clause().take(LONGEST).take_while(is_plain).collect();
        let spelled = |words: &[Cursor<'_>]| key(&words.iter().map(Cursor::word).collect::<Vec<_>>().join(" "));
        let whole = (1..=words.len()).rev().find_map(|length| {
            let after = words[length - 1].next();
            Some((self.called(&spelled(&words[..length]), start, after)?, after.skip_all(&[SORTS, FOLDER_NOUNS])))
        });
        // "My holiday photos" are among my photos, unless they have a folder of their own.
        let by_head = || {
            let heads = words.iter().skip(1).filter(|_| is_owned(start));
            heads.into_iter().find_map(|head| {
                let is_medium = Words("photo video music note").has(&meaning(&key(head.word())));
                let is_same = start.skip(FOND).at >= head.at;
                let found = self.called(&spelled(&[*head]), start, head.next()).filter(|_| is_medium || is_same)?;
                Some((found, head.next().skip_all(&[SORTS, FOLDER_NOUNS])))
            })
        };
        whole.filter(|(_, end)| !end.token().is_some_and(things::is_name)).or_else(by_head).or_else(|| {
            let (first, after) = (words.first()?, words.first()?.next());
            Some((self.called(&spelled(&[*first]), start, after)?, after))
        })
    }

    /// The nearest entries of a name. How far to look depends on how surely the words mean one.
    fn called(&self, name: &str, start: Cursor<'_>, after: Cursor<'_>) -> Option<Vec<PathBuf>> {
        let (is_owned, is_labelled) = (is_owned(start), after.sees(FOLDER_NOUNS) || after.sees("files|spreadsheet"));
        let is_meant = is_owned || is_labelled || self.is_standing(start);
        if !is_meant || (TOO_COMMON.has(name) && !is_labelled) {
            return None;
        }
        let may_be_hidden = after.sees("file|files|folder|directory|keys|key|config") || name.ends_with("rc");
        // A file of instructions in a project speaks of that project.
        let reaches: &[Reach] = match (is_owned, self.is_written && self.directory != self.home) {
            (_, true) => &[Reach::Here],
            (true, _) => &[Reach::Home, Reach::Here, Reach::Deeper],
            (false, _) => &[Reach::Here, Reach::Home, Reach::Deeper],
        };
        let look = |by_meaning: bool| {
            reaches.iter().find_map(|reach| {
                let fits = |entry: &&Entry| entry.is_called(name, by_meaning) && (may_be_hidden || !entry.is_hidden());
                let found: Vec<PathBuf> =
                    self.around.entries(*reach).iter().filter(fits).map(|it| it.path.clone()).collect();
                (1..=3).contains(&found.len()).then_some(found)
            })
        };
        // "The docs" are not the owner's Documents.
        look(false).or_else(|| (is_owned || name != "doc").then(|| look(true))?)
    }
}
