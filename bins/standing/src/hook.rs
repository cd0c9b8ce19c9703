//! How Hermes' events, the model's tool and the bridge reach this guard.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::store::Schema;
use guards::cli::{Commands, Invocation};
use guards::hook::{
    Call, Check, Description, EventKind, Extras, Guard, Hook, ModelTool, SlashCommand, ToolCall, Unjudged, failures,
};
use guards::host::hermes::Profile;
use guards::host::hermes::tools::names::{COMPLETE_CARD, FOR_CARDS};
use guards::model::{Decision, GuardName, Ruling, Verdict};
use memchr::memmem;
use serde_json::{Value, json};

use crate::commands::{self, Command};
use crate::gate::Gate;
use crate::ledger::{self, Ledger};
use crate::proving::{self, Report};
use crate::settings::Settings;
use crate::worker::WorkerKey;
use crate::{card_lines, checks, completion, evidence, guidance, tickets, work, worker};

const PROOF_TOOL: &str = "standing_proof";

#[derive(Default)]
pub struct Standing {
    gate: Option<Gate>,
}

fn settings(hook: &Hook) -> Result<Settings> {
    Settings::of(hook.config()?, &hook.profile)
}

fn prove(hook: &Hook, call: &ToolCall) -> Result<Report> {
    let settings = settings(hook)?;
    let (args, site) = (Value::Object(call.args.clone()), completion::site(hook, &settings));
    proving::prove(&args, &site, &Ledger::open(&settings)?, Some(&WorkerKey::of(hook)))
}

fn end_session(hook: &Hook, session: Option<&str>) -> Result<()> {
    let Some(ledger) = Ledger::open_existing(&settings(hook)?)? else { return Ok(()) };
    ledger.write(|transaction| WorkerKey::of(hook).forget_session(transaction, session))
}

impl Commands for Standing {
    type Command = Command;

    fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command.unwrap_or(Command::List), invocation)
    }
}

impl Guard for Standing {
    const NAME: GuardName = GuardName::Standing;
    const ABOUT: &'static str = "Earned trust for Hermes profiles, and \"done\" only with proof";
    const EXAMPLES: &'static str = "standing list
        standing set worker L2 checked the deliverable myself
        standing log worker
        standing why -- 'rm -rf ~/old'
        standing proof file report.md 'Total orders'";
    const SCHEMA: &'static Schema = &ledger::SCHEMA;
    const SETTINGS: Option<&'static [&'static str]> = Some(crate::settings::KEYS);

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        self.gate.insert(Gate::new(hook)?).judge(hook, call)
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        // A call that was asked about may yet run, on a yes at Hermes' own prompt.
        let may_run = ruling.decision.verdict() < Verdict::Block;
        let Some(gate) = self.gate.as_mut() else { return Ok(Decision::pass()) };
        let wants_ticket = may_run && tickets::is_wanted(call);
        let is_work =
            may_run && gate.settings.keeps_evidence() && worker::card(hook).is_some() && work::may_be_in(call);
        if gate.is_newcomer || wants_ticket || is_work {
            let ledger = gate.ledger.take().map_or_else(|| Ledger::open(&gate.settings), Ok)?;
            if gate.is_newcomer {
                ledger.enrol(&gate.settings, hook.now)?;
            }
            if wants_ticket {
                tickets::issue(&ledger, hook, call)?;
            }
            if is_work {
                work::note_call(&ledger, hook, call)?;
            }
        }
        Ok(Decision::pass())
    }

    fn fails_closed(unjudged: &Unjudged<'_>) -> bool {
        match unjudged {
            Unjudged::Call(call) => completion::is_attempted(call),
            Unjudged::Unreadable(bytes) => {
                [COMPLETE_CARD, "kanban complete"].iter().any(|words| memmem::find(bytes, words.as_bytes()).is_some())
            }
        }
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        match &hook.event.kind {
            EventKind::TurnStart(turn) => return guidance::for_turn(hook, &settings(hook)?, turn.is_first),
            EventKind::AfterCall(..) => evidence::observe(hook)?,
            EventKind::SessionEnd => {
                end_session(hook, Some(hook.event.session_id.as_str()).filter(|id| !id.is_empty()))?
            }
            // The event names the new session and not the old one.
            EventKind::SessionReset => end_session(hook, None)?,
            _ => {}
        }
        Ok(None)
    }

    fn useless_tools(profile: &Profile) -> Vec<&'static str> {
        let all = Self::describe().tools.into_iter().map(|tool| tool.name);
        all.filter(|_| !guards::host::hermes::config::offers_cards(profile)).collect()
    }

    fn describe() -> Description {
        let proof = ModelTool {
            name: PROOF_TOOL,
            description: "Have Standing check your work. A kanban task needs a pass before it is marked done. \
                          A check that does not match lowers your level; one that cannot run changes nothing.",
            parameters: json!({
                "type": "object",
                "properties": {
                    "kind": {"type": "string", "enum": ["file", "http", "command"]},
                    "target": {
                        "type": "string",
                        "description": "A file in the workspace, or a URL or exact command that the owner has listed",
                    },
                    "expect": {"type": "string", "description": "Text that it must contain, or for a file sha256:HEX"},
                },
                "required": ["kind", "target", "expect"],
            }),
        };
        let slash = SlashCommand { name: "standing", description: "Show levels and the record of checks", prefix: &[] };
        // Lines for a card go out after these tools. A demotion by `standing proof` in a terminal waits for the next of
        // them, since watching the terminal would cost every command another process.
        Description { commands: vec![slash], tools: vec![proof], results_of: Some(FOR_CARDS) }
    }

    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value> {
        anyhow::ensure!(call.tool == PROOF_TOOL, "standing has no tool named '{}'", call.tool);
        let report = prove(hook, call).unwrap_or_else(|error| {
            failures::record(&hook.profile, Self::NAME, &format!("{error:#}"));
            Report::broken(&error)
        });
        Ok(serde_json::to_value(report)?)
    }

    fn extras(&mut self, hook: &Hook) -> Result<Extras> {
        let EventKind::Result(tool, result) = &hook.event.kind else { return Ok(Extras::default()) };
        Ok(Extras { comments: card_lines::take(hook, &settings(hook)?, tool, result)?, ..Extras::default() })
    }

    fn store_path(profile: &Profile) -> PathBuf {
        Settings::in_force(profile).map_or_else(|_| profile.store_path(Self::NAME), |settings| settings.ledger_path)
    }

    fn test_settings(typed: &Value, profile: &Profile) -> Result<()> {
        Settings::parse(typed, profile).map(drop)
    }

    fn summary(profile: &Profile) -> Result<String> {
        let level = Ledger::peek(&Settings::in_force(profile)?)?.level;
        Ok(format!("this profile is at {level} ({})", level.title()))
    }

    fn checks(profile: &Profile) -> Vec<Check> {
        checks::all(profile)
    }
}
