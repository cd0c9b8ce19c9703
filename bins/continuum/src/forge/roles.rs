//! What each past call was for.

use guards::base::words::Words;
use guards::host::hermes::tools::names;
use guards::model::Action;
use guards::outcome::{is_filler, only_looks};
use guards::reading::{Resource, Step, Verb};

use crate::playbooks::PastCall;

const ORIENTING: Words<'_> = Words(
    "ls tree find fd stat file which type command whereis hash id whoami uname hostname man readlink realpath \
     basename dirname env printenv test [ [[",
);
pub const PEEKING: Words<'_> = Words("cat head tail less more bat wc nl sed xxd od strings grep rg");
/// The shell's small change that later commands depend on.
const LASTING: Words<'_> = Words("export unset source . sleep");
const PROBING: Words<'_> = Words("ping nc dig nslookup host");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It served the conversation, or scheduled the work, and is no part of the work.
    Aside,
    /// It installed what the work needs.
    Setup,
    /// It found out what is where.
    Orientation,
    /// It showed a file.
    Peek,
    /// It asked how something stands, or worked out an answer, and changed nothing.
    Status,
    Work,
}

fn installs(step: &Step) -> bool {
    let adds_package = step.effects.iter().any(|effect| effect.verb == Verb::Create && effect.is_on(Resource::Package));
    adds_package || step.command_line().contains("-m venv ")
}

fn of_command(past: &PastCall) -> Role {
    let steps: Vec<&Step> = past.call.reading.commands().filter(|step| !is_filler(step)).collect();
    let is_lasting = past.call.reading.commands().any(|step| LASTING.has(&step.program));
    let is_orienting =
        |step: &Step| ORIENTING.has(&step.program) || step.line().innermost().ends_with("--help --version");
    let trims_output = |step: &Step| {
        step.has_input && step.effects.is_empty() && (PEEKING.has(&step.program) || step.program == "sort")
    };
    let is_wrapper = |step: &Step| matches!(&*step.program, "sudo" | "python" | "python3") && step.effects.is_empty();
    let schedules = |step: &Step| step.effects.iter().any(|effect| effect.is_on(Resource::Schedule));
    if steps.iter().any(|step| schedules(step)) {
        Role::Aside
    } else if steps.iter().any(|step| installs(step))
        && steps.iter().all(|step| installs(step) || only_looks(step) || is_wrapper(step))
    {
        Role::Setup
    } else if is_lasting || !past.changes_nothing() || past.is_from_outside() || !steps.iter().all(|it| only_looks(it))
    {
        Role::Work
    } else if steps.iter().all(|step| is_orienting(step) || trims_output(step)) {
        Role::Orientation
    } else if steps.iter().all(|step| is_orienting(step) || PEEKING.has(&step.program)) {
        Role::Peek
    } else {
        Role::Status
    }
}

impl Role {
    pub fn of(past: &PastCall) -> Self {
        match past.action() {
            _ if past.is_no_step || names::serves_the_conversation(&past.trace.tool) => Self::Aside,
            Action::Delegate { .. } if past.is_traced => Self::Aside,
            Action::OwnTool
            | Action::Todo
            | Action::Remember(_)
            | Action::ViewSkill(_)
            | Action::EditSkills(_)
            | Action::Schedule(_)
            | Action::Manage(_) => Self::Aside,
            Action::Shell(_) => of_command(past),
            Action::Search(search) if search.is_for_names => Self::Orientation,
            Action::Read(_) | Action::Search(_) => Self::Peek,
            Action::Look => Self::Status,
            _ => Self::Work,
        }
    }
}

/// Whether a call asks if something is up, so that its failure can be the very answer.
pub fn is_probe(past: &PastCall) -> bool {
    let asks = |step: &Step| PROBING.has(&step.program) || (step.program == "systemctl" && only_looks(step));
    let runs_a_script = !past.paths(|verb| verb == Verb::Run).is_empty();
    let reaches_out = !past.trace.domains.is_empty() || past.call.reading.commands().any(asks);
    past.changes_nothing() && reaches_out && !runs_a_script && !matches!(past.action(), Action::Code(_))
}
