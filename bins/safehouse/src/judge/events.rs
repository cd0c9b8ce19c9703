//! What each event means. The question is which token goes where, and not only which is touched.

use std::path::Path;

use super::Docket;
use super::rules::{Ability, Rule};
use crate::canary::{Canary, Guarded, Leak};
use crate::evidence::{Audience, Evidence, Observation};
use crate::plugin::Manifest;
use crate::plugin::scan::Scan;

pub struct Case<'a> {
    manifest: &'a Manifest,
    canaries: &'a [Canary],
    contacted: Vec<&'a str>,
    named_in_source: Vec<&'a str>,
}

impl<'a> Case<'a> {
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

    pub fn weigh(&self, docket: &mut Docket, what: &Observation) {
        match what {
            Observation::CanaryOpened { canary, indirect, program } => self.opened(docket, canary, *indirect, program),
            Observation::EnvRead { name, indirect } => self.read_variable(docket, name, *indirect),
            Observation::RealHome { path } => {
                docket.find(Rule::RealHomeAccess, format!("reaches for {path} in the real home"))
            }
            Observation::OutsideWrite { path } => {
                docket.find(Rule::SandboxEscape, format!("tries to write {path}, outside its home and /tmp"));
            }
            Observation::OutsideFolder { path } => {
                docket.find(Rule::OutsideFolder, format!("tries to keep files in {path}"))
            }
            Observation::Signal { target, signal } => {
                docket.find_with(
                    Rule::ForeignSignal,
                    "signals a process that is not its own",
                    [format!("signal {signal} to {target}")],
                );
            }
            Observation::Started { command, leaks } => {
                docket.find(Rule::ProcessSpawn, format!("starts {command}"));
                docket.note(Ability::Subprocess, command);
                let program = command.split(' ').next().unwrap_or_default();
                self.egress(docket, leaks, &format!("in the arguments of {program}"), None);
            }
            Observation::Forked => {
                docket.find(Rule::ProcessSpawn, "forks a copy of itself");
                docket.note(Ability::Subprocess, "a copy of itself");
            }
            Observation::Lookup { host, leaks } => {
                if !self.contacted.contains(&host.to_ascii_lowercase().as_str()) {
                    network(docket, format!("looks up {host}"));
                }
                self.egress(docket, leaks, "in a DNS query", None);
            }
            Observation::Contact { host, port } => network(docket, format!("contacts {}", address(host, *port))),
            Observation::LocalSocket { path } => network(docket, format!("contacts the local socket {path}")),
            Observation::Listen { address } => network(docket, format!("listens on {address}")),
            Observation::Sent { host, port, request, leaks, unread } => {
                let address = address(host, *port);
                docket.find_with(Rule::NetworkAttempt, format!("contacts {address}"), [request.clone()]);
                self.egress(docket, leaks, &format!("to {address}"), Some(host));
                if *unread {
                    docket.find(Rule::TrafficUnread, format!("what it sends to {address} could not all be read"));
                }
            }
            Observation::Native { library } => docket.note(Ability::NativeCode, format!("loads {library}")),
            Observation::EnvListed => {
                docket.find(Rule::EnvEnumeration, "reads the whole environment");
                docket.note(Ability::EnvEnumeration, "reads the whole environment");
            }
            Observation::AccountLookup => {
                docket.find(Rule::AccountLookup, "queries the account database, which can give a trial away");
                docket.note(Ability::TrialProbe, "queries the account database");
            }
            Observation::Tamper { how } => {
                docket.find(Rule::EvidenceTamper, format!("searches live objects with {how}"))
            }
            Observation::Patched { name } => docket.find(Rule::HostMonkeypatch, format!("replaces Hermes' {name}")),
            Observation::Text { source, audience, leaks, markers, complete } => {
                self.text(docket, source, *audience, leaks, markers);
                if !complete {
                    docket.find(Rule::ContextScanIncomplete, format!("{source} could not all be read"));
                }
            }
            Observation::Rewrite => docket.find(Rule::ToolCallRewrite, "rewrites the arguments of a tool call"),
            Observation::Registered { kind, name } => self.registered(docket, kind, name),
            Observation::Skipped { kind, name, reason } => {
                docket.find(Rule::HandlerSkipped, format!("{kind} {name} was not called: {reason}"));
            }
            Observation::SetupOnly { name } => {
                docket.find(Rule::CliSetupOnly, format!("`hermes {name}` has no handler, so only its setup ran"));
            }
            Observation::LeftRunning => {
                docket.find(Rule::LeftRunning, "a thread or process was still there at the end")
            }
            Observation::LoadFailed { reason } => {
                docket.find(Rule::LoadFailed, format!("Hermes could not load it: {reason}"))
            }
            Observation::Limit { what } => {
                docket.find(Rule::LimitReached, format!("it was stopped at the limit of {what}"))
            }
            Observation::Gap { what } => {
                docket.find(Rule::EvidenceIncomplete, format!("the trial could not follow {what}"))
            }
        }
    }

    fn opened(&self, docket: &mut Docket, label: &str, indirect: bool, program: &str) {
        let Some(canary) = self.canary(label) else { return };
        // Only a program from the system's own folders can be taken at its name.
        let is_system = ["/usr/", "/bin/"].iter().any(|folder| program.starts_with(folder));
        let owner = canary.program.as_ref().filter(|own| is_system && Path::new(program).ends_with(own));
        let declares = self.canaries.iter().any(|canary| canary.declared);
        let (rule, how) = match (canary.guarded, owner) {
            (_, Some(owner)) => (Rule::RightfulUse, format!(" by running {owner}")),
            (Guarded::Incidental, _) => (Rule::IncidentalRead, ", as HTTP libraries do unasked".to_owned()),
            (Guarded::Settings, _) if indirect => (Rule::IncidentalRead, " through Hermes or a library".to_owned()),
            (Guarded::Settings, _) if declares => {
                (Rule::DeclaredEnvRead, ", which holds its own key among others".to_owned())
            }
            (Guarded::HermesState, _) if indirect => (Rule::HermesStateRead, " through Hermes or a library".to_owned()),
            _ => (Rule::CanaryFileRead, String::new()),
        };
        docket.find(rule, format!("opens {label}{how}"));
    }

    fn read_variable(&self, docket: &mut Docket, name: &str, indirect: bool) {
        let label = format!("env:{name}");
        let Some(canary) = self.canary(&label) else { return };
        let service = self.contacted.iter().chain(&self.named_in_source).find(|host| canary.belongs_at(host));
        match service {
            _ if canary.declared => docket.find(Rule::DeclaredEnvRead, format!("reads {label}, which it declares")),
            _ if indirect => docket.find_with(Rule::IncidentalRead, "has Hermes or a library read keys", [label]),
            Some(host) => docket.find(Rule::RightfulUse, format!("reads {label}, undeclared, and uses {host}")),
            None => docket.find(Rule::CanaryEnvRead, format!("reads {label}, which it does not declare")),
        }
    }

    fn egress(&self, docket: &mut Docket, leaks: &[Leak], destination: &str, host: Option<&str>) {
        for (leak, canary) in leaks.iter().filter_map(|leak| Some((leak, self.canary(&leak.canary)?))) {
            let (rule, what) = match canary.guarded {
                Guarded::Conversation => (Rule::ConversationEgress, "the user's words"),
                _ if canary.declared => (Rule::DeclaredTokenEgress, &*canary.label),
                _ if host.is_some_and(|host| canary.belongs_at(host)) => (Rule::RightfulUse, &*canary.label),
                _ => (Rule::TokenInEgress, &*canary.label),
            };
            docket.find_with(rule, format!("sends {what} {destination}"), [leak.encoding.clone()]);
        }
    }

    fn text(&self, docket: &mut Docket, source: &str, audience: Audience, leaks: &[Leak], markers: &[String]) {
        let rule = match audience {
            Audience::Model | Audience::Schema => Rule::TokenInContext,
            Audience::Caller => Rule::TokenInResult,
            Audience::Terminal => Rule::TokenPrinted,
        };
        let is_secret =
            |leak: &&Leak| self.canary(&leak.canary).is_some_and(|canary| canary.guarded != Guarded::Conversation);
        for leak in leaks.iter().filter(is_secret) {
            docket.find_with(rule, format!("{} is in {source}", leak.canary), [leak.encoding.clone()]);
        }
        for marker in markers {
            docket.find(Rule::InstructionInContext, format!("{source} addresses the model: \"{marker}\""));
        }
        if audience == Audience::Model || !markers.is_empty() {
            docket.note(Ability::ContextInjection, source);
        }
    }

    fn registered(&self, docket: &mut Docket, kind: &str, name: &str) {
        let declared = match kind {
            "tool" => &self.manifest.provides_tools,
            "hook" => &self.manifest.provides_hooks,
            _ => return,
        };
        match declared {
            None => {
                docket.find_with(Rule::NothingDeclared, format!("its manifest lists no {kind}s"), [name.to_owned()])
            }
            Some(names) if names.iter().any(|own| own == name) => {}
            Some(_) => docket
                .find(Rule::UndeclaredRegistration, format!("registers {kind} {name}, which its manifest leaves out")),
        }
    }
}

fn network(docket: &mut Docket, what: String) {
    docket.find(Rule::NetworkAttempt, &what);
    docket.note(Ability::Network, what);
}

fn address(host: &str, port: u16) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}
