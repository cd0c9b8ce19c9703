//! What a guard decides, and what Hermes is told.

use serde::Serialize;

use super::account::Statement;
use super::{Account, Act, Allowable, Extent, Stakes, chat};
use crate::base::text;
use crate::model::GuardName;
use crate::named_enum;

named_enum! {
    /// Ordered, so that the strictest of several is their maximum.
    #[derive(Default)]
    pub enum Verdict {
        #[default]
        Pass = "pass",
        Ask = "ask",
        Block = "block",
    }
}

/// Whether the model can do anything about a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    Never,
    /// The message says what to put right first.
    AfterFixing,
}

/// One ground for stopping a call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    pub verdict: Verdict,
    /// The rule that objects, such as `R3`. It stays the same from one call to the next.
    pub rule: String,
    /// The folder or destination concerned. A lasting grant covers one rule and act within one scope.
    pub scope: String,
    #[serde(skip)]
    pub act: Act,
    /// What is at stake. An ask that does not say counts as grave.
    #[serde(skip)]
    pub stakes: Stakes,
    #[serde(skip)]
    pub allowable: Allowable,
    /// The hook works this out once the guards have spoken.
    #[serde(skip)]
    pub extent: Extent,
    #[serde(skip)]
    pub retry: Retry,
    /// The owner lets a whole copy in undo's store take the place of this ask.
    #[serde(skip)]
    pub is_lifted_by_copy: bool,
    /// It asks only because a plugin comes in, which a trial that cleared the plugin answers.
    #[serde(skip)]
    pub is_lifted_by_trial: bool,
    /// Whole sentences for the model and the owner: what was stopped and why. Never how to switch the guard off.
    pub message: String,
    /// The same in parts, if it is about an effect that another reason may be about too.
    #[serde(skip)]
    pub account: Option<Account>,
}

impl Reason {
    pub const SCOPE_LIMIT: usize = 1000;

    /// Reasons quote the agent's text and are stored, so they are cleaned here, once.
    pub fn new(verdict: Verdict, rule: &str, scope: &str, message: &str) -> Self {
        Self {
            verdict,
            rule: rule.to_owned(),
            scope: text::excerpt(scope, Self::SCOPE_LIMIT),
            act: Act::Any,
            stakes: Stakes::Grave,
            allowable: Allowable::No,
            extent: Extent::default(),
            retry: Retry::Never,
            is_lifted_by_copy: false,
            is_lifted_by_trial: false,
            message: text::excerpt(message, 1500),
            account: None,
        }
    }

    /// A reason whose message is made from its account.
    pub fn accounted(guard: GuardName, verdict: Verdict, rule: &str, scope: &str, account: Account) -> Self {
        Self::new(verdict, rule, scope, &account.message(guard, verdict)).with_account(account)
    }

    pub fn with_account(self, account: Account) -> Self {
        Self { account: Some(account), ..self }
    }

    pub fn ask(rule: &str, scope: &str, message: &str) -> Self {
        Self::new(Verdict::Ask, rule, scope, message)
    }

    pub fn block(rule: &str, scope: &str, message: &str) -> Self {
        Self::new(Verdict::Block, rule, scope, message)
    }

    /// A block whose message tells the model how to earn the call.
    pub fn block_until_fixed(rule: &str, scope: &str, message: &str) -> Self {
        Self { retry: Retry::AfterFixing, ..Self::block(rule, scope, message) }
    }

    pub fn at_stake(self, stakes: Stakes) -> Self {
        Self { stakes, ..self }
    }

    pub fn allowable(self, allowable: Allowable) -> Self {
        Self { allowable, ..self }
    }

    /// The same reason, with what a yes to it would cover.
    pub fn about(self, act: Act) -> Self {
        Self { act, ..self }
    }

    /// The same reason, and whether a copy answers it. None answers a block.
    pub fn lifted_by_copy(self, is_lifted: bool) -> Self {
        Self { is_lifted_by_copy: is_lifted && self.verdict == Verdict::Ask, ..self }
    }
}

/// A reason, with the guard that gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Objection {
    pub guard: GuardName,
    #[serde(flatten)]
    pub reason: Reason,
}

impl Objection {
    pub fn statement(&self) -> Statement {
        Statement { guard: self.guard, message: self.reason.message.clone(), account: self.reason.account.clone() }
    }
}

/// A guard's judgement of one call. Without reasons, the call passes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Decision {
    pub reasons: Vec<Reason>,
}

impl Decision {
    pub fn pass() -> Self {
        Self::default()
    }

    pub fn verdict(&self) -> Verdict {
        self.reasons.iter().map(|reason| reason.verdict).max().unwrap_or_default()
    }
}

impl FromIterator<Reason> for Decision {
    fn from_iter<I: IntoIterator<Item = Reason>>(reasons: I) -> Self {
        Self { reasons: reasons.into_iter().collect() }
    }
}

/// What became of a decision once grants, a pause and the way of asking were applied.
#[derive(Clone, Debug, Default)]
pub struct Ruling {
    pub decision: Decision,
    pub fate: Fate,
    /// The request that was raised or answered, such as `Q7`.
    pub request: Option<String>,
}

named_enum! {
    #[derive(Default)]
    pub enum Fate {
        /// Nothing objected.
        #[default]
        Passed = "passed",
        /// It would have asked, but the owner had already said yes.
        Granted = "granted",
        /// It would have been stopped, but the guard is paused or only observing.
        Observed = "observed",
        Asked = "asked",
        Blocked = "blocked",
    }
}

impl Fate {
    /// Whether this guard held the call back. Another may have, even if this one did not.
    pub fn is_stop(self) -> bool {
        matches!(self, Self::Asked | Self::Blocked)
    }
}

/// What a hook tells the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Directive {
    Block { message: String },
    Approve { message: String, rule_key: String },
    Context { context: String },
}

impl Directive {
    /// The model repeats a block to the owner, so its text is made fit for a chat.
    pub fn block(message: &str) -> Self {
        Self::Block { message: chat::inert(message) }
    }

    pub fn approve(message: &str, rule_key: String) -> Self {
        Self::Approve { message: chat::inert(message), rule_key }
    }
}

named_enum! {
    /// How an ask is delivered.
    #[derive(Default)]
    pub enum AskMode {
        /// A block that names the request.
        #[default]
        Block = "block",
        /// Hermes' own prompt where a person will see it, and otherwise a block.
        Prompt = "prompt",
        /// Always Hermes' approval gate, whose policy then decides.
        Host = "host",
    }
}
