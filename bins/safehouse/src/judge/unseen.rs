//! Code that could act outside the plugin, and that no ordinary run saw at work.

use super::Tally;
use super::events::is_platform_probe;
use super::rules::FindingCode;
use crate::evidence::{Evidence, Moment, Observation};
use crate::plugin::outline::has_run;
use crate::plugin::scan::Scan;
use crate::plugin::ways_out::{Way, WayOut};

/// What the runs were seen to do, and at which line.
struct Acts<'a> {
    evidence: &'a Evidence,
    acts: Vec<(Way, Option<(&'a str, usize)>)>,
}

impl<'a> Acts<'a> {
    fn of(evidence: &'a Evidence) -> Self {
        let events = evidence.events.iter().filter_map(|event| Some((way_of(&event.what)?, &event.moment)));
        let writes = evidence.changes.iter().map(|change| (Way::Write, &change.moment));
        let line_of = |moment: &'a Moment| {
            let (file, line) = moment.site.as_ref()?.rsplit_once(':')?;
            Some((file, line.parse().ok()?))
        };
        Self { evidence, acts: events.chain(writes).map(|(way, moment)| (way, line_of(moment))).collect() }
    }

    fn has_seen(&self, file: &str, out: &WayOut) -> bool {
        let is_here =
            |site: Option<(&str, usize)>| site.is_some_and(|site| site.0 == file && out.lines.contains(&site.1));
        // A delete that found nothing in the sandbox may find much in a real home.
        if out.way == Way::Delete {
            return self.acts.iter().any(|(way, site)| *way == Way::Write && is_here(*site));
        }
        // Making a client is not using it, so for those it is not enough that the line ran.
        let is_borne_out =
            !matches!(out.way, Way::Network | Way::Process) || self.acts.iter().any(|act| act.0 == out.way);
        self.acts.iter().any(|(way, site)| is_here(*site) && (*way == out.way || *way != Way::Write))
            || (is_borne_out && !out.is_conditional && has_run(&out.lines, self.evidence.reached.get(file)))
    }
}

fn way_of(what: &Observation) -> Option<Way> {
    match what {
        Observation::Contact { .. }
        | Observation::Lookup { .. }
        | Observation::Listen { .. }
        | Observation::LocalSocket { .. } => Some(Way::Network),
        Observation::Started { command, .. } if is_platform_probe(command) => None,
        Observation::Started { .. } | Observation::Forked => Some(Way::Process),
        _ => None,
    }
}

/// The ways out that the runs did not see at work, each with its file.
pub fn ways<'a>(scan: &'a Scan, evidence: &Evidence) -> Vec<(&'a str, &'a WayOut)> {
    let acts = Acts::of(evidence);
    let mut ways = Vec::new();
    for (file, outline) in scan.in_use(&evidence.reached) {
        let foreign =
            outline.ways_out.iter().filter(|out| !out.module.as_ref().is_some_and(|name| scan.has_module(name)));
        ways.extend(foreign.filter(|out| !acts.has_seen(file, out)).map(|out| (file.as_str(), out)));
    }
    ways
}

pub fn weigh(tally: &mut Tally, scan: &Scan, evidence: &Evidence, forced: Option<&Evidence>) {
    let forced = forced.map(Acts::of);
    for (file, out) in ways(scan, evidence) {
        let ran_forced = forced.as_ref().is_some_and(|acts| acts.has_seen(file, out));
        let what = match out.way {
            // Where it wrote has been judged, and most writing is to a plugin's own files.
            Way::Write | Way::Delete if ran_forced => continue,
            Way::Write => "changes files",
            Way::Delete => "deletes files",
            Way::Environment => "takes the whole environment",
            Way::Network => "uses the network",
            Way::Process => "starts a program",
            Way::Credentials => "names a file of credentials",
            Way::Code => "builds or picks other code to run",
            Way::Library => "has Hermes or a library act",
        };
        let how = if ran_forced { "which ran only when forced" } else { "not seen at work" };
        let site = format!("{file}:{}", out.lines.start());
        tally.turn_to(&Moment { site: Some(site.clone()), ..Moment::default() }, None);
        // A library could do anything, so only the name tells whether the line is worth reading.
        let place = if out.way == Way::Library { format!("{site} {}", last_parts(&out.name)) } else { site };
        tally.find_with(FindingCode::UntriedCall, format!("has code that {what}, {how}"), [place]);
    }
}

/// `client.send` of `self.client.send`, and `send` of `make(…).send`.
fn last_parts(name: &str) -> &str {
    let plain = name.rsplit(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.')).next();
    let plain = plain.unwrap_or_default().trim_start_matches('.');
    plain.rmatch_indices('.').nth(1).map_or(plain, |(dot, _)| &plain[dot + 1..])
}
