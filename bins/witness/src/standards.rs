//! What an owner holds skills to: their rules, the destinations that they have named, and their waivers.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;
use guards::base::files;
use guards::base::text::shorten;
use guards::host::hermes::tools::names;
use guards::host::hermes::{Config, Profile, user_home};
use guards::model::GuardName;
use guards::rules::{ActKind, Constraint, StatedRule, stored};

use crate::grading::Signal;
use crate::rules::{self, LooseRule};
use crate::settings::Settings;
use crate::skill::WORKSPACE;
use crate::words::{find_phrase, plain};

const SIZE_LIMIT: u64 = 1 << 20;

#[derive(Default)]
pub struct Standards {
    pub exact_rules: Vec<ExactRule>,
    pub loose_rules: Vec<LooseRule>,
    /// The hosts and recipients in the owner's memory.
    pub destinations: Vec<String>,
    pub waivers: Vec<Waiver>,
}

/// A rule that is held against what a command would do, as `promise` holds it.
pub struct ExactRule {
    /// The owner's sentence. Empty for one of `promise`'s rules.
    pub words: String,
    /// To follow "goes against".
    pub citation: String,
    pub constraint: Constraint,
    /// It is kept by asking first.
    pub asks: bool,
    /// The project that it is limited to.
    pub scope: Vec<String>,
}

/// `[SKILL:]ID`, where the id is a signal's or one finding's.
#[derive(Clone, Debug)]
pub struct Waiver {
    skill: Option<String>,
    id: String,
}

impl FromStr for Waiver {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (skill, id) = text.rsplit_once(':').map_or((None, text), |(skill, id)| (Some(skill.trim()), id));
        let id = id.trim().to_lowercase();
        let is_finding =
            id.len() == 9 && id.strip_prefix('w').is_some_and(|it| it.chars().all(|it| it.is_ascii_hexdigit()));
        if !is_finding && Signal::parse(&id).is_none() {
            return Err("name a signal such as runs-download, or a finding such as w3fa9c2d1, with SKILL: before it \
                        for one skill only"
                .to_owned());
        }
        Ok(Self { skill: skill.map(str::to_owned), id })
    }
}

impl Waiver {
    pub fn covers(&self, skill: &str, signal: Signal, finding: &str) -> bool {
        self.skill.as_ref().is_none_or(|it| it == skill) && (self.id == signal.as_str() || self.id == finding)
    }
}

impl Standards {
    pub fn of_memory(text: &str) -> Self {
        let mut standards = Self::default();
        standards.add_memory(text);
        standards
    }

    pub fn of_files(paths: &[PathBuf]) -> Result<Self> {
        let mut standards = Self::default();
        for path in paths {
            standards.add_memory(&files::read_text(path, SIZE_LIMIT)?.unwrap_or_default());
        }
        Ok(standards)
    }

    /// A source that cannot be read costs its own rules, and not the grade. `doctor` reports it.
    pub fn of_profile(profile: &Profile, config: Option<&Config>) -> Self {
        let mut standards = Self { waivers: waivers(config), ..Self::default() };
        for file in memory_files(profile) {
            standards.add_memory(&files::read_text(&file, SIZE_LIMIT).ok().flatten().unwrap_or_default());
        }
        for ban in stored::bans(&profile.store_path(GuardName::Promise)).unwrap_or_default() {
            let citation = format!("rule R{}, which blocks {}", ban.number, ban.constraint.describe(&user_home()));
            let (words, scope) = Default::default();
            standards.exact_rules.push(ExactRule { words, citation, constraint: ban.constraint, asks: false, scope });
        }
        standards
    }

    /// Fails if one of the profile's sources of rules cannot be read.
    pub fn test_sources(profile: &Profile) -> Result<()> {
        Self::of_files(&memory_files(profile))?;
        stored::bans(&profile.store_path(GuardName::Promise)).map(drop)
    }

    fn add_memory(&mut self, text: &str) {
        self.destinations.extend(guards::teaching::destinations_in(text));
        self.loose_rules.extend(rules::parse(text));
        for StatedRule { words, constraint, asks, .. } in text.split('§').flat_map(stated_rules) {
            let Some(mut constraint) = constraint else { continue };
            // The grammar takes "never deploy to production" for every deployment, since a call seldom shows its stage.
            if let Constraint::Act { kind: ActKind::Deploy, place: place @ None } = &mut constraint {
                *place = rules::parse(&words).into_iter().flat_map(|rule| rule.places).next();
            }
            let (citation, scope) = (format!("the rule \"{}\"", shorten(&words, 140)), rules::scope_of(&words));
            self.exact_rules.push(ExactRule { words, citation, constraint, asks, scope });
        }
    }
}

pub fn waivers(config: Option<&Config>) -> Vec<Waiver> {
    config.and_then(|config| Settings::read(config).ok()).map(|settings| settings.waivers).unwrap_or_default()
}

fn memory_files(profile: &Profile) -> [PathBuf; 2] {
    ["MEMORY.md", "USER.md"].map(|name| profile.memories_dir().join(name))
}

/// The agent writes the memory, so a rule there is often reported: "Sam said never to run X".
fn stated_rules(entry: &str) -> Vec<StatedRule> {
    const REPORTED: &str = "never run|never use|never to|to never|not to|do not run|don't run";
    let find = |text: &str| guards::rules::find(text, Path::new(WORKSPACE), &user_home(), &names::IN_ENGLISH);
    let mut found = find(entry);
    for sentence in rules::sentences(entry) {
        let is_read = found.iter().any(|rule| rule.constraint.is_some() && rule.words.contains(sentence));
        let Some(negation) = find_phrase(sentence, REPORTED).filter(|_| !is_read) else { continue };
        if !crate::words::has_phrase(
            &plain(&sentence[..negation.start]),
            "said|says|asked|asks|told|wants|rule|insists",
        ) {
            continue;
        }
        let verb = ["run", "use"].into_iter().find(|verb| sentence[..negation.end].ends_with(verb)).unwrap_or_default();
        let restated = find(&format!("Never {verb}{}", &sentence[negation.end..]));
        found.extend(restated.into_iter().map(|rule| StatedRule { words: sentence.to_owned(), ..rule }));
    }
    found
}
