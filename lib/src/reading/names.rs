//! The names of targets that stand for something other than themselves. Only this module knows how they are spelled.

use super::{Resource, Step, Target, Wording};

const WITHOUT_HOOKS: &str = "without hooks";

/// Which kanban card is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardName<'a> {
    /// The one that the worker was given.
    Own,
    Id(&'a str),
}

impl<'a> CardName<'a> {
    /// A call that gives no id means its own card.
    pub fn new(id: &'a str) -> Self {
        if id.is_empty() { Self::Own } else { Self::Id(id) }
    }

    pub(super) fn as_str(self) -> &'a str {
        match self {
            Self::Own => "",
            Self::Id(id) => id,
        }
    }

    /// Whether it means the card of a worker who has this one.
    pub fn means(self, own: &str) -> bool {
        match self {
            Self::Own => true,
            Self::Id(id) => id == own,
        }
    }
}

/// Which part of Hermes' configuration is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKey<'a> {
    Whole,
    Dotted(&'a Wording),
}

impl<'a> SettingKey<'a> {
    pub fn new(name: &'a Wording) -> Self {
        if name.is_empty() { Self::Whole } else { Self::Dotted(name) }
    }
}

impl Target {
    pub(super) fn whole_configuration() -> Self {
        Self::resource(Resource::Setting, "")
    }

    /// A Hermes that is started in a way that loads no hooks.
    pub fn unguarded_agent() -> Self {
        Self::resource(Resource::Agent, WITHOUT_HOOKS)
    }

    pub fn is_unguarded_agent(&self) -> bool {
        matches!(self, Self::Resource { kind: Resource::Agent, name } if name == WITHOUT_HOOKS)
    }

    /// The service behind a tool or client that is given no address, such as a web search.
    pub(super) fn service_of(program: &str) -> Self {
        Self::url(program)
    }

    pub fn is_service_of(&self, step: &Step) -> bool {
        *self == Self::service_of(&step.program)
    }
}
