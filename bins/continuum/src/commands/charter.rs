//! `charter`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::{Invocation, Table};
use guards::host::hermes::user_home;

use super::{confirmed, table_or};
use crate::continuity::charter::{self, Charter, Declaration, Score, Status};
use crate::core::Core;

const NONE: &str = "No charter is active. Tell the agent \"My goal is to …\", or use `charter create`.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the charters in force
    Active,
    /// List all charters, completed ones too
    List,
    /// Show a charter with all its versions
    Show {
        /// The charter's id
        id: String,
    },
    /// Set a goal, with any constraints and criteria
    Create {
        /// Plain sentences, such as "Ship the parser. Never touch vendor/. Done when the tests pass."
        text: String,
        /// Go ahead
        #[arg(long, short)]
        yes: bool,
    },
    /// Keep a goal from a chat for later sessions too
    Confirm {
        /// The charter's id; by default the newest that binds only its own session
        id: Option<String>,
        /// Accepted, and not needed
        #[arg(long, short, hide = true)]
        yes: bool,
    },
    /// Add constraints and criteria, or restate the goal, as a new version
    Amend {
        /// The charter's id
        id: String,
        /// The change, in plain sentences
        text: String,
        /// Why, for the record
        #[arg(long, visible_alias = "reason")]
        rationale: Option<String>,
        /// Drop the earlier constraints and criteria
        #[arg(long)]
        replace: bool,
        /// Go ahead
        #[arg(long, short)]
        yes: bool,
    },
    /// Note progress, and the receipts that show it
    Advance {
        #[command(flatten)]
        backed: Backed,
        /// What was achieved
        note: Option<String>,
        /// The criterion that the receipt is meant for, counted from 1
        #[arg(long, value_name = "NUMBER")]
        criterion: Option<u32>,
    },
    /// Score a charter from its evidence, and leave it open
    Score(Backed),
    /// Close a charter as verified, partial or unverified, which ends its constraints
    Complete {
        #[command(flatten)]
        backed: Backed,
        /// Go ahead
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub struct Backed {
    /// The charter's id
    id: String,
    /// A receipt to count besides the current ones, which are found; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    evidence: Vec<String>,
}

pub fn run(command: Option<Command>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let (directory, by) = (std::env::current_dir()?, invocation.caller.label());
    let words = Declaration { text: "", directory: &directory, session: "", is_lasting: true, by: &by };
    let show =
        |charter: Charter| invocation.show(&charter, || format!("{}\n\n{}", render(&charter), history(&charter)));
    let show_score = |score: Score| invocation.show(&score, || render_score(&score));
    match command.unwrap_or(Command::Active) {
        Command::Active => {
            let active = Charter::active(core.store()?)?;
            let shown: Vec<String> = active.iter().map(render).collect();
            invocation.show(&active, || if shown.is_empty() { NONE.to_owned() } else { shown.join("\n\n") })
        }
        Command::List => {
            let all = Charter::all(core.store()?)?;
            let rows = all
                .iter()
                .map(|it| [it.id.clone(), standing(it), it.created_at.relative(core.now), it.body.terms.title()]);
            invocation.show(&all, || table_or(NONE, ["id", "status", "set", "goal"], rows))
        }
        Command::Show { id } => show(Charter::get(core.store()?, &id)?),
        Command::Create { text, yes } => {
            confirmed(yes, "set a charter, whose constraints hold until it is completed")?;
            show(charter::create(core, Declaration { text: &text, ..words })?)
        }
        Command::Confirm { id, .. } => {
            let charter = charter::confirm(core, id.as_deref(), &by)?;
            invocation.show(&charter, || format!("This now holds in every session.\n\n{}", render(&charter)))
        }
        Command::Amend { id, text, rationale, replace, yes } => {
            confirmed(yes, &format!("amend {id}"))?;
            show(charter::amend(
                core,
                &id,
                Declaration { text: &text, ..words },
                &rationale.unwrap_or_default(),
                replace,
            )?)
        }
        Command::Advance { backed, note, criterion } => {
            show_score(charter::advance(core, &backed.id, &note.unwrap_or_default(), criterion, &backed.evidence)?)
        }
        Command::Score(backed) => show_score(charter::score(core, &backed.id, &backed.evidence)?),
        Command::Complete { backed, yes } => {
            confirmed(yes, &format!("close {} and end its constraints", backed.id))?;
            show_score(charter::complete(core, &backed.id, &backed.evidence, &by)?)
        }
    }
}

fn standing(charter: &Charter) -> String {
    match charter.body.verdict {
        Some(verdict) => format!("{}, {verdict}", charter.status),
        None if charter.status == Status::Active && !charter.lasting => "active in its own session".to_owned(),
        None => charter.status.to_string(),
    }
}

fn render(charter: &Charter) -> String {
    let (terms, home) = (&charter.body.terms, user_home());
    let mut lines = vec![format!("{} (version {}, {})", charter.id, charter.version, standing(charter))];
    lines.push(format!("  Goal: {}", terms.title()));
    lines.extend(
        terms.constraints.iter().map(|it| format!("  Asks before {}: \"{}\"", it.rule.describe(&home), it.words)),
    );
    lines.extend(terms.unchecked.iter().map(|words| format!("  Told to the model, but not checked: \"{words}\"")));
    lines
        .extend(terms.criteria.iter().zip(1..).map(|(criterion, number)| format!("  Criterion {number}: {criterion}")));
    lines.iter().map(|line| text::one_line(line)).collect::<Vec<_>>().join("\n")
}

fn history(charter: &Charter) -> String {
    let versions = charter.body.versions.iter().zip(1_u32..);
    let rows = versions.map(|(it, number)| {
        [number.to_string(), it.at.to_string(), it.by.clone(), it.text.clone(), it.rationale.clone()]
    });
    Table::of(["version", "at", "by", "words", "rationale"], rows)
}

fn render_score(score: &Score) -> String {
    let rows = score.criteria.iter().map(|it| {
        let met = it.lack.as_ref().map_or("yes".to_owned(), |lack| format!("no: {lack}"));
        [it.text.clone(), if it.met { it.receipts.join(", ") } else { it.receipt.clone().unwrap_or_default() }, met]
    });
    format!("{} is {}.\n\n{}", score.charter, score.verdict, Table::of(["criterion", "receipt", "met"], rows))
}
