//! The nine systems, and the controlled list of event types.

use guards::named_enum;

use crate::continuity;

named_enum! {
    pub enum System {
        Continuum = "continuum",
        Oneiros = "oneiros",
        Tripwire = "tripwire",
        Kairos = "kairos",
        Aletheia = "aletheia",
        Telos = "telos",
        Moirai = "moirai",
        Metis = "metis",
        Hephaestus = "hephaestus",
    }
}

/// An event's name, and the system that records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub name: &'static str,
    pub system: System,
}

/// Declares an enum of event types, each as `Variant = "name" in System`.
#[macro_export]
macro_rules! event_types {
    ($visibility:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal in $system:ident),+ $(,)? }) => {
        guards::named_enum! {
            $visibility enum $name { $($(#[$doc])* $variant = $text),+ }
        }

        impl From<$name> for $crate::spine::Type {
            fn from(kind: $name) -> Self {
                let system = match kind {
                    $($name::$variant => $crate::spine::System::$system),+
                };
                Self { name: kind.as_str(), system }
            }
        }
    };
}

event_types! {
    pub enum EventType {
        SessionStarted = "session_started" in Continuum,
        SessionEnded = "session_ended" in Continuum,
        SubagentStarted = "subagent_started" in Continuum,
        /// A call ran.
        CallRan = "tool_result_observed" in Continuum,
        /// Hermes says that a call did not run, whoever stopped it.
        CallNotRun = "tool_call_not_run" in Continuum,
        RetentionApplied = "retention_applied" in Continuum,
        ModeChanged = "mode_changed" in Tripwire,
        RuleChanged = "rule_changed" in Tripwire,
        SourceObserved = "source_observed" in Tripwire,
        Blocked = "security_blocked" in Tripwire,
        Asked = "security_approval_requested" in Tripwire,
        /// A sensitive call went through: it was granted, or its rule is off.
        Allowed = "security_allowed" in Tripwire,
        /// A call would have been stopped, but the guard is paused or only observing.
        Observed = "security_observed" in Tripwire,
        LabRan = "attack_lab_ran" in Tripwire,
        Previewed = "action.previewed" in Moirai,
        CircuitOpened = "execution.circuit_opened" in Metis,
        CircuitReset = "execution.circuit_reset" in Metis,
        Distilled = "playbook.distilled" in Hephaestus,
        Forged = "playbook.forged" in Hephaestus,
        Quarantined = "playbook.quarantined" in Hephaestus,
        Unquarantined = "playbook.unquarantined" in Hephaestus,
        LeaseIssued = "lease.issued" in Hephaestus,
        LeaseRenewed = "lease.renewed" in Hephaestus,
        LeaseRevoked = "lease.revoked" in Hephaestus,
        LeaseViolated = "lease.violated" in Hephaestus,
    }
}

impl EventType {
    /// A call was held back, or would have been.
    pub const STOPS: [Self; 4] = [Self::Blocked, Self::Asked, Self::Observed, Self::LeaseViolated];
}

impl Type {
    pub fn all() -> impl Iterator<Item = Self> {
        let own = EventType::ALL.iter().copied().map(Self::from);
        own.chain(continuity::EventType::ALL.iter().copied().map(Self::from))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name == name)
    }
}
