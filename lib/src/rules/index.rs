//! One call, laid out so that many rules can be held against it cheaply.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glob::Pattern;

use super::act::{Machines, Sought};
use super::command::Spellings;
use super::order::{self, Side};
use super::{ActKind, CommandPattern, Constraint, Forbid};
use crate::base::text;
use crate::model::Act;
use crate::outcome::Purpose;
use crate::reading::{
    Call, Cargo, Contact, Doubt, Kind, Language, Likelihood, Place, Step, Times, Verb, Workplace, World, Zone, paths,
};

/// The doubts under which a step may run commands that the reader did not see.
const HIDING: &[Doubt] = &[Doubt::Unparsed, Doubt::Dynamic, Doubt::ForeignCode];

/// How a call would break a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// To follow "this call": "would delete ~/Photos/cat.jpg".
    pub effect: String,
    /// The folder, command or tool that a lasting grant would cover.
    pub scope: String,
    /// What that grant would cover there.
    pub act: Act,
    /// The call only searches a wider folder, and would do as well without the protected path.
    pub is_wide_search: bool,
}

impl Breach {
    pub fn new(effect: String, scope: &str) -> Self {
        Self { effect, scope: scope.to_owned(), act: Act::Any, is_wide_search: false }
    }
}

pub struct CallIndex<'a> {
    pub call: &'a Call,
    pub(super) workplace: Workplace<'a>,
    world: &'a World,
    machines: Machines,
    spellings: OnceCell<Vec<Spellings>>,
    /// For each [`Forbid`], every path that the call comes near; `None` if it may go anywhere.
    footprints: [OnceCell<Option<Vec<PathBuf>>>; 3],
    /// Folders that are known to be reached through no link.
    plain_folders: RefCell<Vec<PathBuf>>,
}

impl<'a> CallIndex<'a> {
    pub fn new(call: &'a Call, workplace: Workplace<'a>) -> Self {
        let (spellings, footprints, plain_folders) = Default::default();
        Self { call, world: workplace.world, workplace, machines: |_| Vec::new(), spellings, footprints, plain_folders }
    }

    /// Has a rule on a host hold under that host's other names too.
    pub fn knowing(self, machines: Machines) -> Self {
        Self { machines, ..self }
    }

    fn sought<'s>(&'s self, kind: ActKind, place: Option<&'s str>) -> Sought<'s> {
        Sought::new(&self.call.reading, kind, place, self.world, self.machines)
    }

    /// Whether what a constraint is about happens in a project's folder. `standing` is where the session may be, which
    /// decides for a step that has no directory of its own.
    pub fn happens_in(&self, constraint: &Constraint, project: &Path, standing: &[PathBuf]) -> bool {
        let steps = self.steps();
        let mut doers: Vec<&Step> = match constraint {
            Constraint::Command(words) | Constraint::Order { then: words, .. } => {
                self.steps_doing(words).into_iter().map(|step| &steps[step]).collect()
            }
            Constraint::Act { kind, place } => self.sought(*kind, place.as_deref()).steps(),
            Constraint::Path { .. } | Constraint::Tool(_) => Vec::new(),
        };
        if doers.is_empty() {
            doers.extend(steps);
        }
        let project = self.world.resolve(project, true);
        let is_inside = |path: &Path| self.world.is_within(&self.world.resolve(path, true), &project);
        doers.into_iter().any(|step| {
            let directories = if step.directories.is_empty() { standing } else { &step.directories };
            let mut touched = step.effects.iter().filter_map(|effect| effect.place()?.path());
            directories.iter().any(|directory| is_inside(directory)) || touched.any(is_inside)
        })
    }

    /// How the call would break a constraint. With `strict`, what cannot be followed counts as breaking it.
    ///
    /// An order is judged by this call alone; whoever remembers the session uses [`order::breach`] instead.
    pub fn breach(&self, constraint: &Constraint, strict: bool) -> Option<Breach> {
        match constraint {
            Constraint::Path { target, forbids } => self.touches(target, *forbids, strict),
            Constraint::Command(words) => self.runs(words, strict),
            Constraint::Tool(glob) => {
                let tool = &self.steps().iter().find(|step| is_tool(step, glob))?.program;
                Some(Breach::new(format!("would use the tool {tool}"), tool))
            }
            Constraint::Order { first, then } => order::breach_without_past(self, first, then),
            Constraint::Act { kind, place } => self.acts(*kind, place.as_deref()).into_iter().next(),
        }
    }

    /// How often the call would do what a constraint is about. A path or an order is not counted.
    pub fn times(&self, constraint: &Constraint) -> Times {
        let steps = self.steps();
        let each: Vec<Times> = match constraint {
            Constraint::Command(words) => self.steps_doing(words).iter().map(|step| steps[*step].times).collect(),
            Constraint::Tool(glob) => steps.iter().filter(|step| is_tool(step, glob)).map(|step| step.times).collect(),
            Constraint::Act { kind, place } => {
                let sought = self.sought(*kind, place.as_deref());
                let done = sought.effects().into_iter().map(|(_, effect)| effect.manner.times);
                done.chain(sought.other_steps().iter().map(|step| step.times)).collect()
            }
            Constraint::Path { .. } | Constraint::Order { .. } => Vec::new(),
        };
        each.into_iter().fold(Times::exactly(0), Times::plus)
    }

    fn acts(&self, kind: ActKind, place: Option<&str>) -> Vec<Breach> {
        let (sought, mut breaches) = (self.sought(kind, place), Vec::new());
        for (step, effect) in sought.effects() {
            let breach =
                Breach::new(format!("would {}", step.plainly(effect, self.world.home())), &effect.target.scope());
            breaches.push(Breach { act: self.call.act_of(step, effect, self.world), ..breach });
        }
        for step in sought.other_steps() {
            let effect = match kind {
                ActKind::Use => format!("would look something up with `{}`", step.program),
                _ => format!("would run `{}` {}, which cannot be followed", step.program, step.machine),
            };
            breaches.push(Breach { act: self.call.verbatim(), ..Breach::new(effect, &step.machine.to_string()) });
        }
        breaches
    }

    /// One breach for each place and act that the owner would be asked about, so that a grant for one hides no other.
    pub fn breaches_to_ask_about(&self, constraint: &Constraint, strict: bool) -> Vec<Breach> {
        let Some(first) = self.breach(constraint, strict) else { return Vec::new() };
        let mut all = match constraint {
            Constraint::Path { target, forbids } => {
                let zone = Zone::parse(target);
                let contacts = zone.contacts(&self.call.reading, forbids.verbs(), strict, self.world);
                [first].into_iter().chain(contacts.map(|contact| self.by_contact(&contact, &zone, target))).collect()
            }
            Constraint::Command(words) => self.acts_of_command(words, &first),
            Constraint::Act { kind, place } => self.acts(*kind, place.as_deref()),
            Constraint::Tool(_) | Constraint::Order { .. } => vec![first],
        };
        let mut seen = BTreeSet::new();
        all.retain(|breach| seen.insert((breach.scope.clone(), breach.act.clone())));
        all
    }

    /// A rule on `git push` holds a forced push too, and a yes to the one is no yes to the other.
    fn acts_of_command(&self, words: &str, breach: &Breach) -> Vec<Breach> {
        let mut acts = Vec::new();
        for step in self.steps_doing(words).into_iter().map(|index| &self.steps()[index]) {
            let changes = step.effects.iter().filter(|effect| !matches!(effect.verb, Verb::Read | Verb::List));
            acts.push(step.act_on_its_machine(Act::Run));
            acts.extend(changes.map(|effect| self.call.act_of(step, effect, self.world)));
        }
        if acts.is_empty() {
            acts.push(self.call.verbatim());
        }
        acts.into_iter().map(|act| Breach { act, ..breach.clone() }).collect()
    }

    fn by_contact(&self, contact: &Contact<'_>, zone: &Zone, target: &str) -> Breach {
        let effect = contact.describe(self.world.home());
        let Some(done) = contact.effect else {
            return Breach { act: self.call.verbatim(), ..Breach::new(effect, target) };
        };
        let is_wide = |place: &Place| matches!(place, Place::Matching { root, .. } if !zone.contains(root, self.world));
        Breach {
            effect,
            scope: done.target.scope(),
            act: self.call.act_of(contact.step, done, self.world),
            is_wide_search: done.verb == Verb::Read && done.place().is_some_and(is_wide),
        }
    }

    fn steps(&self) -> &'a [Step] {
        &self.call.reading.steps
    }

    fn spellings(&self) -> &[Spellings] {
        self.spellings.get_or_init(|| self.steps().iter().map(|step| Spellings::of(step, self.world)).collect())
    }

    /// The steps that do one side of an order: run a command, use a tool, load a skill or do an act.
    pub(super) fn steps_doing(&self, action: &str) -> Vec<usize> {
        let (steps, reading) = (self.steps(), &self.call.reading);
        if let Side::Act(kind, place) = Side::parse(action) {
            let doers = self.sought(kind, place).steps();
            return (0..steps.len()).filter(|at| doers.iter().any(|step| std::ptr::eq(*step, &steps[*at]))).collect();
        }
        let pattern =
            CommandPattern::may_match(action, self.spellings()).then(|| CommandPattern::parse(action)).flatten();
        let does = |index: &usize| match (Side::parse(action), &pattern, &steps[*index]) {
            (Side::Skill(name), _, step) => {
                let is_named = |arg: &str| arg.rsplit(['/', ':']).next() == Some(name) || arg == name;
                step.tool.viewed_skill.as_deref().is_some_and(is_named)
            }
            (Side::Any(purpose), _, step) => Purpose::of(step) == Some(purpose),
            (_, _, step) if step.language == Language::Tool => is_tool(step, action),
            (_, Some(pattern), _) => pattern.matches(reading, self.spellings(), *index) == Likelihood::Yes,
            (_, None, _) => false,
        };
        (0..steps.len()).filter(does).collect()
    }

    fn runs(&self, words: &str, strict: bool) -> Option<Breach> {
        let may_hide = |step: &Step| step.opaque.as_ref().is_some_and(|opaque| HIDING.contains(&opaque.doubt));
        if !CommandPattern::may_match(words, self.spellings()) && !self.steps().iter().any(may_hide) {
            return None;
        }
        let pattern = CommandPattern::parse(words)?;
        let breach = |effect| Some(Breach::new(effect, words));
        let needed = if strict { Likelihood::Maybe } else { Likelihood::Yes };
        let is_it = |step: &usize| pattern.matches(&self.call.reading, self.spellings(), *step) >= needed;
        if let Some(step) = (0..self.steps().len()).find(is_it) {
            let step = &self.steps()[step];
            let place = if step.machine.is_this() { String::new() } else { format!(" {}", step.machine) };
            return breach(format!("would run `{}`{place}", text::excerpt(&step.command_line(), 120)));
        }
        let (step, doubt) = self.steps().iter().find_map(|step| {
            let doubt = step.opaque.as_ref()?.doubt;
            self.may_hide(step, doubt, &pattern, strict).then_some((step, doubt))
        })?;
        breach(format!("could run `{words}` through `{}` ({doubt})", step.program))
    }

    /// Whether code that could not be followed may run the command.
    fn may_hide(&self, step: &Step, doubt: Doubt, pattern: &CommandPattern, strict: bool) -> bool {
        const STARTERS: &[&str] = &["exec", "spawn", "system", "popen", "Popen", "subprocess", "qx", "%x", "Command"];
        let code = self.call.tool.action.source().unwrap_or_default();
        match doubt {
            Doubt::ForeignCode => {
                let code =
                    if step.language == Language::Shell && !step.has_input { &step.command_line() } else { code };
                STARTERS.iter().any(|starter| code.contains(starter)) && (strict || pattern.is_mentioned_in(code))
            }
            _ => HIDING.contains(&doubt) && (strict || pattern.is_mentioned_in(code)),
        }
    }

    fn touches(&self, target: &str, forbids: Forbid, strict: bool) -> Option<Breach> {
        if !strict && !self.comes_near(target, forbids) {
            return None;
        }
        let (zone, home) = (Zone::parse(target), self.world.home());
        if let Some(contact) = zone.contact(&self.call.reading, forbids.verbs(), strict, self.world) {
            return Some(self.by_contact(&contact, &zone, target));
        }
        let file = self.carried().find(|file| forbids == Forbid::Read && zone.contains(file, self.world))?;
        let effect = format!("would pass on {}", paths::abbreviate(file, home));
        Some(Breach { act: self.call.verbatim(), ..Breach::new(effect, target) })
    }

    /// The files whose content the call sends or copies.
    fn carried(&self) -> impl Iterator<Item = &'a PathBuf> {
        let cargo = self.call.reading.effects().flat_map(|effect| &effect.carries);
        cargo.filter_map(|cargo| if let Cargo::File(path) = cargo { Some(path) } else { None })
    }

    /// A quick test that rules most rules out. It errs towards yes.
    fn comes_near(&self, target: &str, forbids: Forbid) -> bool {
        let Some(footprint) = self.footprints[forbids as usize].get_or_init(|| self.footprint(forbids)) else {
            return true;
        };
        let root =
            target.find(['*', '?', '[']).map_or(target, |glob| &target[..target[..glob].rfind('/').unwrap_or(0)]);
        let is_related = |path: &PathBuf| {
            let path = path.as_os_str().as_encoded_bytes();
            path.iter().zip(root.as_bytes()).all(|(one, other)| one.eq_ignore_ascii_case(other))
        };
        !footprint.is_empty()
            && (!root.is_ascii() || footprint.iter().any(is_related) || self.has_link(Path::new(root)))
    }

    fn footprint(&self, forbids: Forbid) -> Option<Vec<PathBuf>> {
        let mut footprint: Vec<PathBuf> = self.carried().filter(|_| forbids == Forbid::Read).cloned().collect();
        for step in self.steps() {
            let effects = step.effects.iter().filter(|effect| effect.does_any(forbids.verbs(), self.world));
            let named = step.opaque.iter().flat_map(|opaque| &opaque.names);
            for place in effects.filter_map(|effect| effect.place_of_work()).chain(named) {
                footprint.push(Place::path(place)?.to_owned());
            }
            if step.opaque.is_some() {
                footprint.extend(step.directories.iter().map(|directory| self.world.resolve(directory, true)));
            }
        }
        Some(footprint)
    }

    fn has_link(&self, path: &Path) -> bool {
        let folder = path.parent().unwrap_or(path);
        let mut plain = self.plain_folders.borrow_mut();
        if !plain.iter().rev().take(8).any(|known| known.as_os_str() == folder.as_os_str()) {
            if self.world.resolve(folder, true) != folder {
                return true;
            }
            plain.push(folder.to_owned());
        }
        self.world.kind(path) == Kind::Link
    }
}

fn is_tool(step: &Step, glob: &str) -> bool {
    let fits = |name: &str| match glob.split_once(['*', '?', '[']) {
        Some((start, _)) => name.starts_with(start) && Pattern::new(glob).is_ok_and(|glob| glob.matches(name)),
        None => name.eq_ignore_ascii_case(glob),
    };
    let mut names = std::iter::once(&step.program).chain(&step.tool.other_names);
    step.language == Language::Tool && names.any(|name| fits(name))
}
