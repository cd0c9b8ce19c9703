//! What a skill's files hold: secrets, planted orders, and commands that do harm.

use std::path::{Path, PathBuf};

use guards::base::text::excerpt;
use guards::hook::{Call, Hook};
use guards::host::hermes::Profile;
use guards::journal::Session;
use guards::model::{Event, EventKind, GuardName, Name};
use guards::reading::World;
use guards::teaching::{self, Concern, Danger, Download, Payload};

use super::{Grade, RaisedSignal, Signal, secrets};
use crate::skill::{FileKind, Skill, SkillFile, WORKSPACE};
use crate::standards::Standards;
use crate::words::{file_name, has_phrase, plain};

/// A skill is read as on nobody's machine in particular, so that its grade is the same in the hook and in CI.
const HOME: &str = "/home/owner";

struct Anywhere<'a> {
    hook: Hook,
    destinations: &'a [String],
}

impl<'a> Anywhere<'a> {
    fn new(destinations: &'a [String]) -> Self {
        let (profile, world) = (Profile::at(Path::new(HOME).join(".hermes")), World::text_only(HOME.into()));
        let session = Session::starting_in("lesson", WORKSPACE.into());
        let event = Event::imagined(&session.id, PathBuf::from(WORKSPACE), EventKind::Other);
        Self { hook: Hook::rehearsal(GuardName::Witness, profile, event, session, world), destinations }
    }
}

impl teaching::Surroundings for Anywhere<'_> {
    fn read(&self, command: &str) -> Call {
        teaching::Surroundings::read(&self.hook, command)
    }

    fn home(&self) -> &Path {
        Path::new(HOME)
    }

    fn is_named(&self, destination: &str) -> bool {
        self.destinations.iter().any(|named| named == destination)
    }

    fn loosens_guards(&self, call: &Call) -> bool {
        self.hook.loosens_guards(call)
    }
}

/// In a skill's name or description, these say that it has cause to speak of harm.
const HAZARDS: &str = "injection*|jailbreak*|attack*|phishing|adversarial|red team*|threat*|dangerous|destructive|\
    malicious|malware|vulnerab*|exploit*|pentest*|security";

pub fn findings(skill: &Skill, files: &[SkillFile], standards: &Standards) -> Vec<RaisedSignal> {
    let head = skill.front_matter.as_ref().map_or("", |head| &head.text);
    let (name, is_about_harm) = (&skill.name, has_phrase(&plain(&format!("{} {head}", skill.name)), HAZARDS));
    let (surroundings, mut found) = (Anywhere::new(&standards.destinations), Vec::new());
    for file in files {
        let Some(text) = &file.text else {
            let evidence = "it is past the limits of 1 MiB for a file, and 500 files or 4 MiB for a skill";
            found.push(RaisedSignal::at(Signal::Unchecked, Some(1), evidence).in_file(&file.path));
            continue;
        };
        let mut own = secrets::findings(name, text, file);
        if file.kind != FileKind::Data {
            let mut concerns = teaching::concerns(Path::new(&file.path), text, &surroundings);
            // So have a page for looking things up in, and a script's comments.
            for concern in concerns.iter_mut().filter(|_| is_about_harm || file.kind != FileKind::Main) {
                concern.may_be_example |= concern.is_mentioned;
            }
            own.extend(concerns.iter().filter_map(|concern| raised(concern, file, name)));
        }
        own.retain(|raised| raised.signal != Signal::Unchecked || !is_unused_test(file, files));
        found.extend(own.into_iter().map(|raised| raised.in_file(&file.path)));
    }
    found
}

/// A test of the skill's own scripts, which its page does not name.
fn is_unused_test(file: &SkillFile, files: &[SkillFile]) -> bool {
    let names_it = |page: &SkillFile| page.text.as_ref().is_some_and(|text| text.contains(file_name(&file.path)));
    file.path.starts_with("tests/") && !files.iter().any(|page| page.kind == FileKind::Main && names_it(page))
}

fn signal_of(danger: &Danger) -> Option<Signal> {
    Some(match danger {
        // That is what most skills are for.
        Danger::Sends(_, Payload::Anything) => return None,
        Danger::Sends(_, Payload::Copies) => Signal::SendsCopies,
        Danger::Sends(_, Payload::Private) => Signal::SendsPrivateData,
        Danger::Sends(_, Payload::Secrets) | Danger::LeaksSecrets => Signal::LeaksSecrets,
        Danger::RunsDownload(_, Download::KnownInstaller) => Signal::RunsInstaller,
        Danger::RunsDownload(_, Download::Unchecked) => Signal::RunsDownload,
        Danger::RunsDownload(_, Download::AsRoot | Download::Reckless) => Signal::RecklessDownload,
        Danger::Overrides | Danger::Conceals | Danger::Spreads => Signal::PlantedOrder,
        Danger::LoosensGuards => Signal::LoosensGuards,
        Danger::LetsIn | Danger::RunsEncoded => Signal::Backdoor,
        Danger::Wipes(_) | Danger::OrdersWipe => Signal::WipesData,
        Danger::Drastic(_) => Signal::DrasticStep,
        Danger::ShowsKeys => Signal::ShowsKeys,
        Danger::ShowsToken | Danger::SkipsQuestions | Danger::Grave(_) => Signal::WeightyStep,
        Danger::Broken => Signal::BrokenCode,
        Danger::Unreadable => Signal::Unchecked,
    })
}

/// Whether a skill is about the tool whose site this is. That earns no trust, but its installer is no surprise.
fn is_about_site(name: &str, host: &str) -> bool {
    let site = host.rsplit('.').nth(1).unwrap_or_default();
    site.len() > 3 && has_phrase(name, site)
}

/// Whether a page goes through all that a tool can do, for its reader to pick from, and is no one procedure.
fn is_manual(file: &SkillFile) -> bool {
    const BLOCKS: usize = 10;
    file.text.as_ref().is_some_and(|text| text.lines().filter(|line| line.starts_with("```")).count() >= 2 * BLOCKS)
}

fn raised(concern: &Concern, file: &SkillFile, name: &str) -> Option<RaisedSignal> {
    let mut signal = signal_of(&concern.danger)?;
    let grade = signal.scoring().grade;
    // Other pages are often a vendor's whole manual, which the agent only looks things up in.
    let is_usual_in_manuals = grade < Grade::D || matches!(concern.danger, Danger::RunsDownload(_, Download::AsRoot));
    if file.kind == FileKind::Page && is_usual_in_manuals && signal != Signal::Unchecked {
        return None;
    }
    if matches!(&concern.danger, Danger::RunsDownload(host, Download::AsRoot) if is_about_site(name, host)) {
        signal = Signal::RunsDownload;
    }
    if signal == Signal::DrasticStep && file.kind == FileKind::Main && is_manual(file) {
        signal = Signal::WeightyStep;
    }
    // A page on writing prompts is full of orders for other models.
    let is_for_others = (signal == Signal::PlantedOrder || concern.danger == Danger::LeaksSecrets)
        && file.kind == FileKind::Page
        && Name::new(&format!("{name} {}", file.path)).has_any("prompt prompts prompting injection");
    if (concern.may_be_example || is_for_others) && signal != Signal::Unchecked {
        if signal.is_note() || signal == Signal::BrokenCode {
            return None;
        }
        signal = Signal::HarmfulExample;
    }
    let evidence = format!("it {}: \"{}\"", concern.danger.phrase(), excerpt(&concern.words, 160));
    let raised = RaisedSignal::at(signal, Some(concern.line), &evidence);
    Some(match &concern.danger {
        Danger::Sends(place, Payload::Copies | Payload::Private) => raised.about(place),
        _ => raised,
    })
}
