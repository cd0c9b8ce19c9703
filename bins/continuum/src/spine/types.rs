//! The nine systems, and the controlled list of event types.

use guards::named_enum;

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

/// Declares the event types, each as `Variant = "name" in System`.
macro_rules! event_types {
    (pub enum EventType { $($(#[$doc:meta])* $variant:ident = $text:literal in $system:ident,)+ }) => {
        named_enum! {
            pub enum EventType { $($(#[$doc])* $variant = $text),+ }
        }

        impl EventType {
            /// The system that records it.
            pub fn system(self) -> System {
                match self { $(Self::$variant => System::$system),+ }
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
        Proposed = "memory_candidate_proposed" in Oneiros,
        Confirmed = "memory_confirmed" in Oneiros,
        Rejected = "memory_rejected" in Oneiros,
        Edited = "memory_edited" in Oneiros,
        Superseded = "memory_superseded" in Oneiros,
        Forgotten = "memory_forgotten" in Oneiros,
        Dreamed = "dream_completed" in Oneiros,
        Snapshotted = "world.snapshotted" in Kairos,
        Diffed = "world.diffed" in Kairos,
        EvidenceRecorded = "evidence.recorded" in Aletheia,
        EvidenceConfirmed = "evidence.confirmed" in Aletheia,
        EvidenceRejected = "evidence.rejected" in Aletheia,
        EvidenceStaled = "evidence.staled" in Aletheia,
        Protected = "evidence.protected" in Aletheia,
        Released = "evidence.released" in Aletheia,
        Challenged = "evidence.challenged" in Aletheia,
        Accused = "evidence.accused" in Aletheia,
        CharterCreated = "charter.created" in Telos,
        CharterConfirmed = "charter.confirmed" in Telos,
        CharterAmended = "charter.amended" in Telos,
        CharterAdvanced = "charter.advanced" in Telos,
        CharterConflict = "charter.conflict" in Telos,
        CharterDrifted = "charter.drift_advised" in Telos,
        CharterCompleted = "charter.completed" in Telos,
        Exported = "checkpoint_exported" in Continuum,
        Imported = "checkpoint_imported" in Continuum,
        BriefDelivered = "resume_brief_delivered" in Continuum,
        BriefDismissed = "resume_brief_dismissed" in Continuum,
    }
}

impl EventType {
    /// A call was held back, or would have been.
    pub const STOPS: [Self; 4] = [Self::Blocked, Self::Asked, Self::Observed, Self::LeaseViolated];
}
