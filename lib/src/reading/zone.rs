//! Zones: the files that a policy cares about, and whether a call could touch them.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::{Doubt, Effect, GitFiles, Kind, Likelihood, Place, Reading, Step, Target, Verb, World, globs, paths};

const GLOB: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: false };

/// A file, a folder with all that is below it, or whatever matches a glob.
#[derive(Debug)]
pub struct Zone {
    root: PathBuf,
    /// Relative to the root. What matches it is in the zone, with all that is below.
    pattern: Option<Pattern>,
    /// The root as given, and as it is reached through links.
    spellings: OnceCell<Vec<PathBuf>>,
    /// The links that the root is reached through.
    links: OnceCell<Vec<PathBuf>>,
    has_common_name: bool,
}

/// Where a call meets a zone.
#[derive(Clone, Copy, Debug)]
pub struct Contact<'a> {
    pub step: &'a Step,
    /// `None` for an opaque step, which names the zone or runs inside it.
    pub effect: Option<&'a Effect>,
    pub answer: Likelihood,
}

impl Contact<'_> {
    /// What would happen, to follow "this call": "would delete ~/Photos/cat.jpg".
    pub fn describe(&self, home: &Path) -> String {
        match (self.effect, &self.step.opaque) {
            (Some(effect), _) if self.answer == Likelihood::Yes => format!("would {}", self.step.plainly(effect, home)),
            (Some(effect), _) => format!("could {}", self.step.plainly(effect, home)),
            (None, Some(opaque)) => format!("could reach it through `{}` ({})", self.step.program, opaque.doubt),
            (None, None) => format!("runs `{}` there", self.step.program),
        }
    }
}

fn options_for(root: &Path) -> MatchOptions {
    MatchOptions { case_sensitive: !(paths::is_on_drive(root) || cfg!(target_os = "macos")), ..GLOB }
}

fn matches(pattern: &Pattern, root: &Path, path: &Path) -> bool {
    // Most paths of a large tree are ruled out by their ending, which is far quicker than matching.
    let ending = pattern.as_str().rsplit(['*', '?', ']', '/']).next().unwrap_or_default().as_bytes();
    let whole = path.as_os_str().as_encoded_bytes();
    let tail = &whole[whole.len().saturating_sub(ending.len())..];
    if ending.is_ascii() && !tail.ends_with(b"/") && !tail.eq_ignore_ascii_case(ending) {
        return false;
    }
    let options = options_for(root);
    let relative = below(root, path);
    !relative.as_os_str().is_empty() && pattern.matches_path_with(&paths::composed(relative), options)
}

/// The rest of a path that starts with some spelling of `root`.
fn below<'p>(root: &Path, path: &'p Path) -> &'p Path {
    let mut rest = path.components();
    rest.nth(root.components().count().saturating_sub(1));
    rest.as_path()
}

/// Whether a path is a match, or with `deep` also below one.
fn takes(pattern: &Pattern, root: &Path, deep: bool, path: &Path) -> bool {
    path.ancestors().take(if deep { usize::MAX } else { 1 }).any(|part| matches(pattern, root, part))
}

fn compile(glob: &str) -> Pattern {
    globs::compile(&paths::composed(Path::new(glob)).to_string_lossy())
}

/// Which folders a glob's matches can be in.
struct Route {
    /// Its parts up to the first `**`.
    leading: Vec<Pattern>,
    /// It goes on below them, to any depth.
    is_open: bool,
}

impl Route {
    fn of(glob: &str, deep: bool) -> Self {
        let leading = glob.split('/').take_while(|part| *part != "**").map(compile).collect();
        Self { leading, is_open: deep || glob.contains("**") }
    }

    fn leads_into(&self, base: &Path, folder: &Path) -> bool {
        let (way_down, options) = (paths::composed(below(base, folder)), options_for(base));
        let fits = |(part, name): (&Pattern, &OsStr)| part.matches_with(&name.to_string_lossy(), options);
        (self.is_open || self.leading.len() > way_down.iter().count()) && self.leading.iter().zip(&*way_down).all(fits)
    }
}

impl Zone {
    /// Exactly this absolute path, whatever characters it has.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let (spellings, links) = Default::default();
        Self { root: paths::tidy(&path.into()), pattern: None, spellings, links, has_common_name: false }
    }

    /// An absolute path that may hold `*`, `?`, `[…]` and `**`. One that starts with `**/` matches anywhere.
    pub fn parse(text: &str) -> Self {
        let parts: Vec<&str> = text.split('/').collect();
        let Some(first) = parts.iter().position(|part| paths::has_glob(part)) else { return Self::at(text) };
        let pattern = compile(parts[first..].join("/").trim_end_matches('/'));
        Self { pattern: Some(pattern), ..Self::at(Path::new("/").join(parts[..first].join("/"))) }
    }

    /// For a name such as `config.yaml`, which code may well mention without meaning this one. A mention then counts
    /// only together with the name of the folder above.
    pub fn with_common_name(self) -> Self {
        Self { has_common_name: true, ..self }
    }

    fn spellings(&self, world: &World) -> &[PathBuf] {
        self.spellings.get_or_init(|| {
            let stored = world.as_on_disk(&self.root);
            let reached = world.resolve(&stored, false);
            let end = (world.kind(&reached) == Kind::Link).then(|| world.resolve(&stored, true));
            let mut spellings: Vec<PathBuf> = [self.root.clone(), reached].into_iter().chain(end).collect();
            // A glob gives a name that is not UTF-8 with its odd bytes replaced.
            let replaced = spellings.iter().filter(|path| path.to_str().is_none());
            spellings.extend(replaced.map(|path| PathBuf::from(&*path.to_string_lossy())).collect::<Vec<_>>());
            spellings.dedup();
            spellings
        })
    }

    /// Whether removing or replacing a place takes a link away, after which the zone's path would lead elsewhere.
    fn is_cut_off_by(&self, place: &Place, verb: Verb, world: &World) -> Likelihood {
        let is_removed = |link: &PathBuf| match place {
            // Writing through a link shows as a change to its target, so this is the link itself.
            Place::Exact(path) => Likelihood::from(path == link),
            Place::Tree(path) => Likelihood::from(verb == Verb::Delete && world.is_within(link, path)),
            Place::Matching { root, pattern, deep } if verb == Verb::Delete && world.is_within(link, root) => {
                Likelihood::from(takes(&compile(pattern), root, *deep, link)).min(Likelihood::Maybe)
            }
            _ => Likelihood::No,
        };
        if !matches!(verb, Verb::Modify | Verb::Delete) {
            return Likelihood::No;
        }
        let links = self.links.get_or_init(|| world.links_on_way_to(&world.as_on_disk(&self.root)));
        links.iter().map(is_removed).max().unwrap_or(Likelihood::No)
    }

    pub fn contains(&self, path: &Path, world: &World) -> bool {
        self.spellings(world).iter().any(|root| {
            world.is_within(path, root)
                && self.pattern.as_ref().is_none_or(|pattern| path.ancestors().any(|part| matches(pattern, root, part)))
        })
    }

    /// Whether any of the zone lies below a folder.
    fn lies_below(&self, folder: &Path, verb: Verb, world: &World) -> Likelihood {
        let answers = self.spellings(world).iter().map(|root| match &self.pattern {
            None if !world.is_within(root, folder) => Likelihood::No,
            None if !verb.writes() && world.kind(root) == Kind::Missing => Likelihood::No,
            None => Likelihood::Yes,
            Some(pattern) => match Self::overlap(root, folder, world) {
                Some(shared) => {
                    let route = Route::of(pattern.as_str(), false);
                    world.search(shared, |folder| route.leads_into(root, folder), |path| matches(pattern, root, path))
                }
                None => Likelihood::No,
            },
        });
        answers.max().unwrap_or(Likelihood::No)
    }

    /// The deeper of two folders, if one is inside the other.
    fn overlap<'a>(root: &'a Path, folder: &'a Path, world: &World) -> Option<&'a Path> {
        world.is_within(root, folder).then_some(root).or_else(|| world.is_within(folder, root).then_some(folder))
    }

    fn meets_glob(&self, base: &Path, text: &str, deep: bool, verb: Verb, world: &World) -> Likelihood {
        if self.contains(base, world) {
            return Likelihood::Maybe;
        }
        let pattern = compile(text);
        let route = Route::of(text, deep);
        let is_taken = |path: &Path| takes(&pattern, base, deep, path);
        let answers = self.spellings(world).iter().map(|root| {
            let Some(shared) = Self::overlap(root, base, world) else { return Likelihood::No };
            let is_there = verb.writes() || world.kind(root) != Kind::Missing;
            if self.pattern.is_none() && is_there && is_taken(root) {
                return Likelihood::Maybe;
            }
            let is_file = self.pattern.is_none() && !world.is_live() && root.extension().is_some();
            if is_file || !route.leads_into(base, shared) {
                return Likelihood::No;
            }
            let is_in_zone = |path: &Path| self.pattern.as_ref().is_none_or(|own| takes(own, root, true, path));
            world.search(shared, |folder| route.leads_into(base, folder), |path| is_taken(path) && is_in_zone(path))
        });
        answers.max().unwrap_or(Likelihood::No)
    }

    /// Whether a name that code mentions could be part of a path into the zone.
    fn is_called(&self, name: &str) -> bool {
        let own = self.pattern.as_ref().map(Pattern::as_str).and_then(|pattern| pattern.rsplit('/').next());
        let name = paths::composed(Path::new(name));
        name.to_string_lossy().split(['/', '\\']).any(|part| match own {
            Some(own) if own.chars().any(char::is_alphanumeric) => compile(own).matches(part),
            _ => self.root.file_name().is_some_and(|own| paths::composed(Path::new(own)) == Path::new(part)),
        })
    }

    /// Whether staging a folder takes in a file of the zone that is new to git.
    fn is_staged(&self, folder: &Path, takes_ignored: bool, world: &World) -> Likelihood {
        let is_near = |path: &&Path| self.meets(&Place::Tree(path.to_path_buf()), Verb::Read, world) > Likelihood::No;
        let Some(status) = Some(folder).filter(is_near).and_then(|folder| world.git_status(folder)) else {
            return Likelihood::No;
        };
        let is_taken = |path: &Path| {
            self.contains(path, world) && (takes_ignored || !status.ignored.iter().any(|left| path.starts_with(left)))
        };
        // Git lists a new folder without what is in it.
        let new = status.untracked.iter().chain(status.ignored.iter().filter(|_| takes_ignored));
        let near = new.filter_map(|path| Self::overlap(path, folder, world)).filter(is_near);
        near.map(|path| if is_taken(path) { Likelihood::Yes } else { world.search(path, |_| true, is_taken) })
            .max()
            .unwrap_or(Likelihood::No)
    }

    /// Whether doing `verb` to a place could touch the zone.
    pub fn meets(&self, place: &Place, verb: Verb, world: &World) -> Likelihood {
        self.overlaps(place, verb, world).max(self.is_cut_off_by(place, verb, world))
    }

    fn overlaps(&self, place: &Place, verb: Verb, world: &World) -> Likelihood {
        match place {
            Place::Exact(path) => self.contains(path, world).into(),
            Place::Tree(path) if self.contains(path, world) => Likelihood::Yes,
            Place::Tree(path) => self.lies_below(path, verb, world),
            Place::Matching { root, pattern, deep } => self.meets_glob(root, pattern, *deep, verb, world),
            // Stashing is everyday work, so it counts only if the zone has changes to take away.
            Place::Git { root, files: GitFiles::Stashed } => {
                let at_most = self.meets(&Place::Tree(root.clone()), verb, world).min(Likelihood::Maybe);
                match (at_most > Likelihood::No).then(|| world.git_status(root)).flatten() {
                    Some(status) => {
                        status.changed.iter().any(|path| path.starts_with(root) && self.contains(path, world)).into()
                    }
                    None => at_most,
                }
            }
            Place::Git { root, files: GitFiles::Untracked } if verb == Verb::Read => self.is_staged(root, false, world),
            Place::Git { root, files: GitFiles::UntrackedAndIgnored } if verb == Verb::Read => {
                self.is_staged(root, true, world)
            }
            Place::Git { root, .. } => self.meets(&Place::Tree(root.clone()), verb, world).min(Likelihood::Maybe),
            Place::Unknown { near, names } => {
                let is_near = near.iter().any(|place| self.meets(place, verb, world) > Likelihood::No);
                let above = self.root.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
                let is_specific = !self.has_common_name || names.iter().any(|name| name.contains(&*above));
                Likelihood::from(is_near || (is_specific && names.iter().any(|name| self.is_called(name))))
                    .min(Likelihood::Maybe)
            }
        }
    }

    /// The first place where a call could do one of `verbs` to the zone, a certain one before a possible one.
    ///
    /// An opaque step counts if it names the zone or runs inside it. With `strict` it always counts, and so does a
    /// path built at run time; only build and test tools are still let be.
    pub fn contact<'a>(
        &self,
        reading: &'a Reading,
        verbs: &[Verb],
        strict: bool,
        world: &World,
    ) -> Option<Contact<'a>> {
        let mut possible = None;
        for contact in self.contacts(reading, verbs, strict, world) {
            if contact.answer == Likelihood::Yes {
                return Some(contact);
            }
            possible = possible.or(Some(contact));
        }
        possible
    }

    /// Every such place, in the order of the steps.
    pub fn contacts<'a>(
        &self,
        reading: &'a Reading,
        verbs: &[Verb],
        strict: bool,
        world: &World,
    ) -> impl Iterator<Item = Contact<'a>> {
        reading.steps.iter().flat_map(move |step| {
            let effects = step.effects.iter().filter(move |effect| effect.does_any(verbs, world));
            let by_effects = effects.map(move |effect| Contact {
                step,
                effect: Some(effect),
                answer: self.is_reached(effect, strict, world),
            });
            let by_doubt = std::iter::once_with(move || {
                let answer = Likelihood::from(self.is_exposed_to(step, verbs, strict, world)).min(Likelihood::Maybe);
                Contact { step, effect: None, answer }
            });
            by_effects.chain(by_doubt).filter(|contact| contact.answer > Likelihood::No)
        })
    }

    fn is_reached(&self, effect: &Effect, strict: bool, world: &World) -> Likelihood {
        if let Target::RemotePath { machine, place } = &effect.target
            && !machine.answers_to_rules_on(place.path().unwrap_or(world.home()), world.home())
        {
            return Likelihood::No;
        }
        match effect.place_of_work() {
            Some(Place::Unknown { .. }) if strict => Likelihood::Maybe,
            // That a file exists, and how large it is, gives nothing away; a folder's listing does.
            Some(Place::Exact(path)) if effect.verb == Verb::List && world.kind(path) == Kind::File => Likelihood::No,
            Some(place) => self.meets(place, effect.verb, world),
            None => Likelihood::No,
        }
    }

    fn is_exposed_to(&self, step: &Step, verbs: &[Verb], strict: bool, world: &World) -> bool {
        let Some(opaque) = step.opaque.as_ref().filter(|opaque| opaque.may_write || verbs.contains(&Verb::Read)) else {
            return false;
        };
        // What was not read is asked about, and never taken for a contact.
        if opaque.doubt == Doubt::OverLimit {
            return false;
        }
        let is_near = step.machine.is_this() || step.machine.is_terminal();
        (strict && is_near && !matches!(opaque.doubt, Doubt::ProjectCode | Doubt::UnknownTool))
            || step.directories.iter().any(|directory| self.contains(&world.resolve(directory, true), world))
            || opaque.names.iter().any(|place| self.meets(place, Verb::Modify, world) > Likelihood::No)
    }
}
