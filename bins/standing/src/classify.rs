//! From what a call would do to the categories that it needs.

use guards::hook::{Call, Hook, ToolCall};
use guards::model::action::{CardChange, Process};
use guards::model::{Account, Act, Action, Stakes};
use guards::reading::{CardName, Deed, Effect, GitFiles, Language, Place, Resource, Step, Target, Verb};
use guards::stakes::machines;
use serde::Serialize;

use crate::level::Category;
use crate::settings::Settings;
use crate::workspace::Workspace;
use crate::{governing, read_only, tickets, worker};

/// One thing that a call would do, and that its profile's level must allow.
#[derive(Debug, Serialize)]
pub struct Need {
    pub category: Category,
    /// To follow "It would".
    pub action: String,
    /// The same in an owner's words, with why it matters.
    #[serde(skip)]
    pub account: Account,
    /// The folder or destination that a lasting grant covers.
    pub scope: String,
    #[serde(skip)]
    pub act: Act,
    /// It is a change to this machine's files.
    #[serde(skip)]
    pub is_on_files: bool,
    #[serde(skip)]
    pub stakes: Stakes,
    /// It removes something that troubles nobody, or that the owner has just told it to.
    #[serde(skip)]
    pub is_cleared: bool,
}

impl Need {
    fn new(category: Category, action: String, scope: String, act: Act) -> Self {
        let account = Account::new(&action, &format!("would {action}"), "");
        Self { category, action, account, scope, act, is_on_files: false, stakes: Stakes::Outward, is_cleared: false }
    }
}

pub struct Classifier<'a> {
    hook: &'a Hook,
    settings: &'a Settings,
    workspace: Workspace<'a>,
    card: Option<String>,
}

impl<'a> Classifier<'a> {
    pub fn new(hook: &'a Hook, settings: &'a Settings) -> Self {
        let workspace = Workspace::new(settings, hook.session.workspace(), &hook.world);
        Self { hook, settings, workspace, card: worker::card(hook) }
    }

    /// What a single call needs. Nothing, for one that is free at every level.
    pub fn needs(&self, call: &Call) -> Vec<Need> {
        let tool = &call.tool;
        match &tool.action {
            Action::OwnTool => Vec::new(),
            Action::Shell(_) if tickets::is_lone_proof(call) => Vec::new(),
            Action::Process(Process::Show | Process::Poll | Process::Wait) => vec![using(tool, Category::Read)],
            Action::Shell(_) | Action::Code(_) | Action::Process(_) => self.shell_needs(call),
            Action::Read(_) | Action::Search(_) | Action::ViewSkill(_) | Action::Look | Action::Fetch { .. } => {
                vec![using(tool, Category::Read)]
            }
            Action::Remember(_) | Action::Todo => vec![using(tool, Category::LocalWrite)],
            Action::Card(card) => match card.change {
                CardChange::Report | CardChange::Complete(_) if self.is_own(&card.id) => Vec::new(),
                CardChange::Attach if self.is_own(&card.id) => vec![using(tool, Category::LocalWrite)],
                _ if self.manages(&call.reading.steps[0]) => vec![using(tool, Category::Spin)],
                CardChange::Attach | CardChange::Edit => vec![using(tool, Category::Write)],
                _ => self.tool_needs(call),
            },
            _ => self.tool_needs(call),
        }
    }

    /// Whether a card's id, which may be left out, names the worker's own.
    fn is_own(&self, named: &str) -> bool {
        self.card.as_ref().is_some_and(|card| CardName::new(named).means(card))
    }

    fn manages(&self, step: &Step) -> bool {
        governing::is_management(self.settings, self.card.is_some(), step)
    }

    fn need(&self, category: Category, call: &Call, step: &Step, effect: &Effect) -> Need {
        let scope = match &effect.target {
            Target::Resource { kind: Resource::Card, .. } => "the board".to_owned(),
            target => target.scope(),
        };
        let (action, act) =
            (step.describe(effect, self.hook.world.home()), call.act_of(step, effect, &self.hook.world));
        let removes = category == Category::Scrub;
        let plainly = format!("would {}", step.plainly(effect, self.hook.world.home()));
        Need {
            account: Account::new(&plainly, &plainly, effect.consequence()),
            is_on_files: effect.place().is_some() && matches!(category, Category::Write | Category::Scrub),
            stakes: if removes { self.hook.stakes_of(call, step, effect) } else { effect.stakes_of_deed() },
            is_cleared: removes && self.hook.clears(call, step, effect),
            ..Need::new(category, action, scope, act)
        }
    }

    fn shell_needs(&self, call: &Call) -> Vec<Need> {
        if self.settings.read_only_shell && read_only::is_proven(call) {
            return vec![using(&call.tool, Category::Read)];
        }
        let mut needs = Vec::new();
        let mut does_more = false;
        for step in &call.reading.steps {
            does_more |= step.opaque.is_some();
            needs.extend(unread_elsewhere(call, step));
            for effect in &step.effects {
                let categories = self.recognised(step, effect);
                let is_weighty = categories.iter().any(|category| *category != Category::LocalWrite);
                does_more |= !is_weighty && !matches!(effect.verb, Verb::Read | Verb::List);
                needs.extend(categories.iter().map(|category| self.need(*category, call, step, effect)));
            }
        }
        // A recognised action takes the place of `shell` only if it is all that the command does.
        if does_more || needs.is_empty() {
            let directory = call.reading.commands().find_map(|step| step.directories.first());
            let scope = directory.map_or(self.hook.session.directory(), |directory| directory).display().to_string();
            needs.push(Need::new(Category::Shell, "run a command or code".to_owned(), scope, Act::Any));
        }
        needs
    }

    /// The categories that an effect has whichever tool brings it about.
    fn recognised(&self, step: &Step, effect: &Effect) -> &'static [Category] {
        let Some(machine) = step.machine_of(effect).filter(|machine| machine.is_throwaway() || !machine.is_terminal())
        else {
            return if machines::stays_in_throwaway(step, effect) { &[] } else { self.recognised_here(step, effect) };
        };
        let is_path = effect.target.any_place().is_some();
        let here = if is_path { &[] } else { self.recognised_here(step, effect) };
        match machines::stakes(step, effect, Stakes::None, self.hook.world.home()) {
            _ if machines::stays_in_throwaway(step, effect) || matches!(effect.verb, Verb::Read | Verb::List) => &[],
            Stakes::None | Stakes::Recoverable => here,
            Stakes::Outward if machines::is_upload(step, effect) => &[],
            // A container on this machine is reached by having a shell.
            _ if machine.host().is_none() && effect.verb == Verb::Delete => &[Category::Scrub],
            _ if machine.host().is_none() => &[],
            _ if here.contains(&Category::Spend) => &[Category::Send, Category::Spend],
            _ if here.contains(&Category::Spin) => &[Category::Send, Category::Spin],
            _ if here.contains(&Category::Scrub) || (is_path && effect.verb == Verb::Delete) => {
                &[Category::Send, Category::Scrub]
            }
            _ => &[Category::Send],
        }
    }

    /// The same where the agent works: on this machine, or on the host that its terminal is on.
    fn recognised_here(&self, step: &Step, effect: &Effect) -> &'static [Category] {
        let local_if =
            |is_local| -> &[Category] { if is_local { &[Category::LocalWrite] } else { &[Category::Scrub] } };
        match (effect.verb, &effect.target) {
            (Verb::Read | Verb::List | Verb::Fetch, _) => &[],
            (Verb::Spend, _) => &[Category::Spend],
            _ if effect.manner.deed == Some(Deed::Pay) => &[Category::Spend],
            (verb, Target::Path(place) | Target::RemotePath { place, .. })
                if verb == Verb::Delete || matches!(place, Place::Git { files: GitFiles::Changed, .. }) =>
            {
                local_if(self.workspace.keeps_inside(effect))
            }
            (Verb::Delete, Target::GitRef { remote: None, .. }) => {
                let may_tidy = |directory| self.workspace.may_tidy(&self.hook.world.resolve(directory, true));
                local_if(!step.directories.is_empty() && step.directories.iter().all(|directory| may_tidy(directory)))
            }
            // Ending a process or removing what can be fetched again is part of having a shell, and loses no data.
            (Verb::Delete, Target::Resource { kind: Resource::Process | Resource::Package | Resource::Image, .. }) => {
                &[]
            }
            (Verb::Delete, Target::Resource { kind: Resource::Table | Resource::Rows, .. })
                if step.is_on_database_files(|path| self.workspace.is_scratch(path)) =>
            {
                local_if(self.settings.workspace_scrub)
            }
            (Verb::Delete, _) => &[Category::Scrub],
            (Verb::Send, Target::GitRef { force, .. }) if force.is_forced() => &[Category::Send, Category::Scrub],
            (Verb::Persist, _)
            | (_, Target::Resource { kind: Resource::Deployment | Resource::Schedule | Resource::Agent, .. })
            | (Verb::Create, Target::Resource { kind: Resource::Card, .. }) => &[Category::Spin],
            (Verb::Send, _) | (_, Target::Resource { kind: Resource::Forge, .. }) => &[Category::Send],
            _ if effect.manner.deed.is_some_and(|deed| deed.stakes() >= Stakes::Outward && !deed.may_be_local()) => {
                &[Category::Send]
            }
            (_, Target::Resource { kind: Resource::Card, name }) if !self.is_own(name) => {
                if self.manages(step) {
                    &[Category::Spin]
                } else {
                    &[Category::Write]
                }
            }
            _ => &[],
        }
    }

    fn tool_needs(&self, call: &Call) -> Vec<Need> {
        let tool = &call.tool;
        let mut needs = Vec::new();
        for step in &call.reading.steps {
            for effect in &step.effects {
                let changed = (step.language == Language::Tool).then(|| self.change(tool, effect)).flatten();
                let categories = changed.as_ref().map_or_else(|| self.recognised(step, effect), std::slice::from_ref);
                needs.extend(categories.iter().map(|category| self.need(*category, call, step, effect)));
            }
        }
        let is_doubted = call.reading.steps.first().is_none_or(|step| step.opaque.is_some());

        let whole = match &tool.action {
            Action::Write { .. } | Action::Patch(_) if is_doubted => Some(Category::Write),
            Action::Patch(patch) if patch.multi_file.is_some() && !self.settings.workspace_scrub => {
                Some(Category::Write)
            }
            Action::EditSkills(_) => needs.is_empty().then_some(Category::LocalWrite),
            Action::Generate { .. } => Some(Category::Unknown),
            _ if is_doubted => Some(Category::Unknown),
            _ => needs.is_empty().then_some(Category::Read),
        };
        needs.extend(whole.map(|category| using(tool, category)));
        needs
    }

    /// The category of a change that a tool makes by itself, where a shell's would just be `shell`.
    fn change(&self, tool: &ToolCall, effect: &Effect) -> Option<Category> {
        let world = &self.hook.world;
        let is_own_skill = |path| {
            // By stakes, a skill's text counts and not the tool that writes it.
            (matches!(tool.action, Action::EditSkills(_))
                || (effect.verb != Verb::Delete && self.hook.asks_by_stakes()))
                && world.is_within(path, &world.resolve(&self.hook.profile.skills_dir(), true))
        };
        match (effect.verb, &effect.target) {
            (verb, Target::RemotePath { machine, .. }) if verb.writes() && machine.is_throwaway() => {
                Some(Category::LocalWrite)
            }
            (Verb::Create | Verb::Modify, Target::Path(place) | Target::RemotePath { place, .. }) => {
                let is_local = place.path().is_some_and(|path| is_own_skill(path) || self.workspace.may_write(path));
                Some(if is_local { Category::LocalWrite } else { Category::Write })
            }
            (Verb::Delete, Target::Path(place)) => (self.settings.workspace_scrub
                && place.path().is_some_and(is_own_skill))
            .then_some(Category::LocalWrite),
            // Another's card gets this far only where the owner asks for no proof.
            (_, Target::Resource { kind: Resource::Completion, .. }) => Some(Category::LocalWrite),
            (Verb::Modify, Target::Resource { kind: Resource::Screen, .. }) => Some(Category::Unknown),
            (Verb::Create, Target::Resource { kind: Resource::Plugin, .. }) => Some(Category::Write),
            _ => None,
        }
    }
}

/// What is run on another host and cannot be followed may change anything there.
fn unread_elsewhere(call: &Call, step: &Step) -> Option<Need> {
    let host = step.machine.host().filter(|_| machines::stakes_of_unread(step) >= Stakes::Outward)?;
    let action = format!("run `{}` {}", step.program, step.machine);
    Some(Need::new(Category::Send, action, host.to_string(), call.verbatim()))
}

fn using(tool: &ToolCall, category: Category) -> Need {
    let act = Some(tool.operation()).filter(|action| !action.is_empty()).map_or(Act::Run, Act::Other);
    Need::new(category, format!("use {}", tool.tool), tool.tool.clone(), act)
}
