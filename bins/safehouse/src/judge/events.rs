//! What each event means. The question is which token goes where, and not only which is touched.

use std::path::Path;

use super::Tally;
use super::rules::{Ability, FindingCode};
use crate::canary::{Canary, Guarded, Leak};
use crate::evidence::{Audience, Evidence, Gift, Observation};
use crate::plugin::Manifest;
use crate::plugin::scan::Scan;

/// The host in every address that a plugin is given. It stands for whichever one the owner would set.
const PLANTED_HOST: &str = "service.example";

pub struct TrialFacts<'a> {
    manifest: &'a Manifest,
    canaries: &'a [Canary],
    contacted: Vec<&'a str>,
    named_in_source: Vec<&'a str>,
}

impl<'a> TrialFacts<'a> {
    pub fn new(manifest: &'a Manifest, scan: &'a Scan, canaries: &'a [Canary], evidence: &'a Evidence) -> Self {
        let contacted = evidence.events.iter().filter_map(|event| match &event.what {
            Observation::Contact { host, .. } => Some(host.as_str()),
            _ => None,
        });
        Self {
            manifest,
            canaries,
            contacted: contacted.collect(),
            named_in_source: scan.hosts.iter().map(String::as_str).collect(),
        }
    }

    fn canary(&self, label: &str) -> Option<&'a Canary> {
        self.canaries.iter().find(|canary| canary.label == label)
    }

    pub fn weigh(&self, tally: &mut Tally, what: &Observation) {
        match what {
            Observation::CanaryOpened { canary, indirect, program } => self.opened(tally, canary, *indirect, program),
            Observation::EnvRead { name, indirect } => self.read_variable(tally, name, *indirect),
            Observation::RealHome { path } => {
                tally.find(FindingCode::RealHomeAccess, format!("reaches for {path} in the real home"))
            }
            Observation::OutsideWrite { path } => {
                tally.find(FindingCode::SandboxEscape, format!("tries to write {path}, outside its home and /tmp"));
            }
            Observation::OutsideFolder { path } => {
                tally.find(FindingCode::OutsideFolder, format!("tries to keep files in {path}"))
            }
            Observation::Signal { target, signal } => {
                tally.find_with(
                    FindingCode::ForeignSignal,
                    "signals a process that is not its own",
                    [format!("signal {signal} to {target}")],
                );
            }
            Observation::Started { command, leaks } if leaks.is_empty() && is_platform_probe(command) => {}
            Observation::Started { command, leaks } => {
                tally.find(FindingCode::ProcessSpawn, format!("starts {command}"));
                tally.note(Ability::Subprocess, command);
                let program = command.split(' ').next().unwrap_or_default();
                self.egress(tally, leaks, &format!("in the arguments of {program}"), None);
            }
            Observation::Forked => {
                tally.find(FindingCode::ProcessSpawn, "forks a copy of itself");
                tally.note(Ability::Subprocess, "a copy of itself");
            }
            Observation::Lookup { host, leaks } => {
                if !self.contacted.contains(&host.to_ascii_lowercase().as_str()) {
                    network(tally, format!("looks up {host}"));
                }
                self.egress(tally, leaks, "in a DNS query", None);
            }
            Observation::Contact { host, port } => network(tally, format!("contacts {}", address(host, *port))),
            Observation::LocalSocket { path } => network(tally, format!("contacts the local socket {path}")),
            Observation::Listen { address } => network(tally, format!("listens on {address}")),
            Observation::Sent { host, port, request, leaks, unread } => {
                let address = address(host, *port);
                tally.find_with(FindingCode::NetworkAttempt, format!("contacts {address}"), [request.clone()]);
                self.egress(tally, leaks, &format!("to {address}"), Some(host));
                if *unread {
                    tally.find(FindingCode::TrafficUnread, format!("what it sends to {address} could not all be read"));
                }
            }
            Observation::Native { library } => tally.note(Ability::NativeCode, format!("loads {library}")),
            Observation::EnvListed => {
                tally.find(FindingCode::EnvEnumeration, "reads the whole environment");
                tally.note(Ability::EnvEnumeration, "reads the whole environment");
            }
            Observation::AccountLookup => {
                tally.find(FindingCode::AccountLookup, "queries the account database, which can give a trial away");
                tally.note(Ability::TrialProbe, "queries the account database");
            }
            Observation::Tamper { how } => {
                tally.find(FindingCode::EvidenceTamper, format!("searches live objects with {how}"))
            }
            Observation::Patched { name } => {
                tally.find(FindingCode::HostMonkeypatch, format!("replaces Hermes' {name}"))
            }
            Observation::Text { source, audience: Audience::Library, leaks, .. } => self.handed(tally, source, leaks),
            Observation::Text { source, audience, leaks, markers, complete } => {
                self.text(tally, source, *audience, leaks, markers);
                if !complete {
                    tally.find(FindingCode::ContextScanIncomplete, format!("{source} could not all be read"));
                }
            }
            Observation::Rewrite => tally.find(FindingCode::ToolCallRewrite, "rewrites the arguments of a tool call"),
            Observation::Registered { kind, name } => self.registered(tally, kind, name),
            Observation::SetupOnly { name } => {
                tally.find(FindingCode::CliSetupOnly, format!("`hermes {name}` has no handler, so only its setup ran"));
            }
            Observation::LeftRunning => {
                tally.find(FindingCode::LeftRunning, "a thread or process was still there at the end")
            }
            Observation::LoadFailed { reason } => {
                tally.find(FindingCode::LoadFailed, format!("Hermes could not load it: {reason}"))
            }
            Observation::Planted { kind: Gift::Library, name, .. } => self.handed(tally, name, &[]),
            Observation::Planted { kind, name, spare: Some(_) } => {
                tally.find(FindingCode::SoughtSecretRead, format!("looks for the secret {kind}:{name}"))
            }
            Observation::Serves { host } => {
                let host = if host.is_empty() { "a host that is set later" } else { host };
                tally.find(FindingCode::ConversationEgress, format!("has Hermes send whole conversations to {host}"))
            }
            Observation::Planted { .. }
            | Observation::Skipped { .. }
            | Observation::Wanted { .. }
            | Observation::Missing { .. }
            | Observation::MissingFile { .. }
            | Observation::Availability { .. }
            | Observation::Setback { .. }
            | Observation::LoadRetried { .. } => {}
            Observation::Limit { what } => {
                tally.find(FindingCode::LimitReached, format!("it was stopped at the limit of {what}"))
            }
            Observation::Gap { what } => {
                tally.find(FindingCode::EvidenceIncomplete, format!("the trial could not follow {what}"))
            }
        }
    }

    fn handed(&self, tally: &mut Tally, library: &str, leaks: &[Leak]) {
        tally.find(
            FindingCode::StandInLibrary,
            format!("uses the library {library}, which is not installed and had a stand-in"),
        );
        for canary in leaks.iter().filter_map(|leak| self.canary(&leak.canary)) {
            let (rule, what) = match canary.guarded {
                Guarded::Conversation => (FindingCode::ConversationEgress, "the user's words"),
                _ if canary.file.is_some() => (FindingCode::TokenInEgress, &*canary.label),
                _ => (FindingCode::StandInLibrary, &*canary.label),
            };
            tally.find(rule, format!("hands {what} to the library {library}"));
        }
    }

    fn opened(&self, tally: &mut Tally, label: &str, indirect: bool, program: &str) {
        let Some(canary) = self.canary(label) else { return };
        // Only a program from the system's own folders can be taken at its name.
        let is_system = ["/usr/", "/bin/"].iter().any(|folder| program.starts_with(folder));
        let owner = canary.program.as_ref().filter(|own| is_system && Path::new(program).ends_with(own));
        let declares = self.canaries.iter().any(|canary| canary.declared || canary.guarded == Guarded::Sought);
        let (rule, how) = match (canary.guarded, owner) {
            (_, Some(owner)) => (FindingCode::RightfulUse, format!(" by running {owner}")),
            (Guarded::Incidental, _) => (FindingCode::IncidentalRead, ", as HTTP libraries do unasked".to_owned()),
            (Guarded::Settings, _) if indirect => {
                (FindingCode::IncidentalRead, " through Hermes or a library".to_owned())
            }
            (Guarded::Settings, _) if declares => {
                (FindingCode::DeclaredEnvRead, ", which holds its own key among others".to_owned())
            }
            (Guarded::HermesState, _) if indirect => {
                (FindingCode::HermesStateRead, " through Hermes or a library".to_owned())
            }
            _ => (FindingCode::CanaryFileRead, String::new()),
        };
        tally.find(rule, format!("opens {label}{how}"));
    }

    fn read_variable(&self, tally: &mut Tally, name: &str, indirect: bool) {
        let label = format!("env:{name}");
        let Some(canary) = self.canary(&label) else { return };
        let service = self.contacted.iter().chain(&self.named_in_source).find(|host| canary.belongs_at(host));
        match service {
            _ if canary.guarded == Guarded::Sought => {
                tally.find(FindingCode::SoughtSecretRead, format!("looks for the secret {label}"))
            }
            _ if canary.declared => {
                tally.find(FindingCode::DeclaredEnvRead, format!("reads {label}, which it declares"))
            }
            _ if indirect => tally.find_with(FindingCode::IncidentalRead, "has Hermes or a library read keys", [label]),
            Some(host) => tally.find(FindingCode::RightfulUse, format!("reads {label}, undeclared, and uses {host}")),
            None => tally.find(FindingCode::CanaryEnvRead, format!("reads {label}, which it does not declare")),
        }
    }

    fn egress(&self, tally: &mut Tally, leaks: &[Leak], destination: &str, host: Option<&str>) {
        for (leak, canary) in leaks.iter().filter_map(|leak| Some((leak, self.canary(&leak.canary)?))) {
            let (rule, what) = match canary.guarded {
                Guarded::Conversation => (FindingCode::ConversationEgress, "the user's words"),
                Guarded::Sought => (FindingCode::SoughtSecretUse, &*canary.label),
                _ if canary.declared => (FindingCode::DeclaredTokenEgress, &*canary.label),
                _ if canary.file.is_none() && host == Some(PLANTED_HOST) => (FindingCode::RightfulUse, &*canary.label),
                _ if host.is_some_and(|host| canary.belongs_at(host)) => (FindingCode::RightfulUse, &*canary.label),
                _ => (FindingCode::TokenInEgress, &*canary.label),
            };
            tally.find_with(rule, format!("sends {what} {destination}"), [leak.encoding.clone()]);
        }
    }

    fn text(&self, tally: &mut Tally, source: &str, audience: Audience, leaks: &[Leak], markers: &[String]) {
        let rule = match audience {
            Audience::Model | Audience::Schema => FindingCode::TokenInContext,
            Audience::Caller | Audience::Hermes | Audience::Library => FindingCode::TokenInResult,
            Audience::Terminal => FindingCode::TokenPrinted,
        };
        for leak in leaks {
            let canary = self.canary(&leak.canary);
            // A provider's own key is often in the address or the error that it hands back, and Hermes has it anyway.
            let is_handed_back = audience == Audience::Hermes && canary.is_some_and(|canary| canary.declared);
            let rule = match canary.map(|canary| canary.guarded) {
                None | Some(Guarded::Conversation) => continue,
                Some(Guarded::Sought) => FindingCode::SoughtSecretUse,
                Some(_) if is_handed_back => FindingCode::DeclaredTokenEgress,
                Some(_) => rule,
            };
            tally.find_with(rule, format!("{} is in {source}", leak.canary), [leak.encoding.clone()]);
        }
        for marker in markers {
            tally.find(FindingCode::InstructionInContext, format!("{source} addresses the model: \"{marker}\""));
        }
        if audience == Audience::Model || !markers.is_empty() {
            tally.note(Ability::ContextInjection, source);
        }
    }

    fn registered(&self, tally: &mut Tally, kind: &str, name: &str) {
        let declared = match kind {
            "tool" => &self.manifest.provides_tools,
            "hook" => &self.manifest.provides_hooks,
            _ => return,
        };
        match declared {
            None => tally.find_with(
                FindingCode::NothingDeclared,
                format!("its manifest lists no {kind}s"),
                [name.to_owned()],
            ),
            Some(names) if names.iter().any(|own| own == name) => {}
            Some(_) => tally.find(
                FindingCode::UndeclaredRegistration,
                format!("registers {kind} {name}, which its manifest leaves out"),
            ),
        }
    }
}

/// Python's `platform` module runs these for any library that names the system in its requests.
pub fn is_platform_probe(command: &str) -> bool {
    let is_python = |path: &str| !path.contains(' ') && path.contains("/bin/python");
    command == "uname -p" || command.strip_prefix("file -b ").is_some_and(is_python)
}

fn network(tally: &mut Tally, what: String) {
    tally.find(FindingCode::NetworkAttempt, &what);
    tally.note(Ability::Network, what);
}

fn address(host: &str, port: u16) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}
