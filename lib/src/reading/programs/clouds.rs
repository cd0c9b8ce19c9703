//! Cloud command lines. They have thousands of subcommands, which are told apart by their verbs.

use super::copying::Merge;
use super::options;
use super::run::Run;
use super::table::{Program, handled, subcommand};
use crate::base::words::Words;
use crate::reading::Resource::{Cloud, Deployment, Payment};
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Target, Verb};

pub const PROGRAMS: &[Program] = &[
    handled("aws", cloud)
        .consulting()
        .suite()
        .settings(options::AWS)
        .flags("--delete --only-show-errors --exact-timestamps --size-only --follow-symlinks")
        .dry_run("--dryrun --dry-run")
        .example("aws s3 sync s3://b/x docs", "fetch s3://b/x; modify docs/**"),
    handled("gcloud", cloud)
        .consulting()
        .suite()
        .settings(
            "--account --billing-project --configuration --flags-file --flatten --format --project --verbosity \
             --impersonate-service-account --access-token-file --trace-token --region --zone --filter --limit",
        )
        .flags("-q -r -R")
        .dry_run("--dry-run")
        .example("gcloud -q run services delete web", "delete cloud resource run services delete web"),
    handled("az doctl", cloud)
        .consulting()
        .suite()
        .settings("-o --output --query --subscription -g --resource-group --context --access-token --format")
        .flags("-y")
        .dry_run("--dryrun --dry-run")
        .example("az -o json group delete -n shop", "delete cloud resource group delete shop"),
    handled("gsutil", cloud)
        .consulting()
        .settings("-h -i -o -u")
        .options_first()
        .subcommands(&[
            subcommand("rsync").values("-a -j -x -y").dry_run("-n"),
            subcommand("cp mv").values("-a -j -L -s -z"),
            subcommand("*"),
        ])
        .example("gsutil -m rm -r gs://b/x", "delete cloud resource rm gs://b/x"),
    handled("rclone", cloud)
        .consulting()
        .suite()
        .settings(options::RCLONE)
        .flags("-v -P -q -u -c -L --progress --update --checksum --fast-list")
        .outputs("--log-file")
        .dry_run("-n --dry-run")
        .example("rclone sync far:x docs --transfers 8", "fetch far:x; modify docs/**; delete docs/**"),
    handled("s3cmd", cloud)
        .consulting()
        .settings(options::S3CMD)
        .dry_run("-n --dry-run")
        .example("s3cmd -c a.cfg del s3://b/x", "delete cloud resource del s3://b/x"),
    handled("mc", cloud)
        .consulting()
        .suite()
        .dry_run("--dry-run --fake")
        .example("mc rb far/b", "delete cloud resource rb far/b"),
];

/// The options under which a copy deletes what its source lacks.
const MIRRORING: &str = "--delete --delete-removed --delete-unmatched-destination-objects --remove";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Act {
    Look,
    Reveal,
    Copy,
    Destroy,
    Send,
    Buy,
    Change,
}

/// A subcommand is known by its whole name, or else by its first word.
const VERBS: &[(&str, Act)] = &[
    ("get-secret-value export-credentials get-session-token get-access-token print-access-token", Act::Reveal),
    // Writing a kubeconfig changes nothing in the cloud.
    ("list ls describe show cat get kubeconfig update-kubeconfig", Act::Look),
    ("cp sync rsync mv copy move mirror copyto moveto", Act::Copy),
    ("delete terminate destroy rm rb del remove purge deregister deletefile", Act::Destroy),
    ("send publish", Act::Send),
    ("purchase", Act::Buy),
    ("create deploy update put run start stop modify set add attach invoke apply restart mb", Act::Change),
];

fn act_of(word: &str) -> Option<Act> {
    let find = |name: &str| VERBS.iter().find(|(names, _)| Words(names).has(name)).map(|(_, act)| *act);
    let verb = word.strip_prefix("batch-").or(word.strip_prefix("admin-")).unwrap_or(word);
    find(word).or_else(|| find(verb.split('-').next()?))
}

/// The operand that says what is done. Groups before it, and names after it, may look like verbs too.
fn verb_in(program: &str, operands: &[String]) -> Option<(usize, Act)> {
    let track = usize::from(operands.first().is_some_and(|first| Words("alpha beta").has(first)));
    let places = match program {
        "aws" => 1..2,
        "gcloud" | "az" | "doctl" => 1 + track..6,
        _ => 0..3,
    };
    let mut found: Option<(usize, Act)> = None;
    for (at, word) in operands.iter().enumerate().take(places.end).skip(places.start) {
        let Some(act) = act_of(word) else { continue };
        let is_whole = !word.contains('-');
        if (is_whole && act != Act::Change) || (found.is_none() && matches!(act, Act::Destroy | Act::Reveal)) {
            return Some((at, act));
        }
        if is_whole || found.is_none() {
            found = Some((at, act));
        }
    }
    found
}

fn cloud(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let name = args.operands.iter().take(4).cloned().collect::<Vec<_>>().join(" ");
    let found = verb_in(run.name, &args.operands).filter(|_| !args.is_dry_run);
    // A row says more than the verb does, but nothing of the files that a copy takes.
    if let Some((_, secret)) = run.consult(run.name, &args.operands)
        && !matches!(found, Some((_, Act::Copy)))
    {
        return secret.unwrap_or_else(|| run.unknown_output());
    }
    let Some((at, act)) = found else { return run.unknown_output() };
    let (verb, rest) = (args.operand(at), args.from(at + 1));
    match act {
        Act::Reveal => return run.reveal(),
        Act::Copy if rest.len() > 1 => {
            let transfer = Transfer {
                is_whole: args.has("--recursive -r -R") || Words("sync rsync mirror copy move").has(verb),
                removes_source: Words("mv move moveto").has(verb),
                mirrors: args.may_be_on(MIRRORING)
                    || matches!((run.name, verb), ("rclone", "sync"))
                    || (verb == "rsync" && args.has("-d")),
            };
            return run.transfer(rest, transfer);
        }
        Act::Look | Act::Copy => {}
        Act::Destroy => {
            let is_rclone = run.name == "rclone";
            for local in rest.iter().filter(|word| is_rclone && !word.contains(':')) {
                run.touch(Verb::Delete, local, Reach::Tree);
            }
            run.affect(Verb::Delete, Cloud, &name);
        }
        Act::Send => {
            let words: Vec<&str> = run.words.iter().map(String::as_str).collect();
            run.send(Target::recipient(run.name, &name), &words);
        }
        Act::Buy => run.affect(Verb::Spend, Payment, &name),
        Act::Change => run.affect(Verb::Create, Deployment, &name),
    }
    run.unknown_output()
}

#[derive(Clone, Copy, Default)]
pub struct Transfer {
    /// It takes folders with all that is in them.
    is_whole: bool,
    removes_source: bool,
    /// It deletes what the source lacks.
    mirrors: bool,
}

impl Run<'_, '_> {
    /// A copy between this machine and a bucket, container or remote: whichever side has a colon.
    pub(super) fn transfer(&mut self, operands: &[String], how: Transfer) -> Stream {
        let Some((target, sources)) = operands.split_last() else { return Stream::default() };
        for source in sources {
            let is_fetched = source.contains(':');
            let content =
                if is_fetched { self.fetch(source, Vec::new()) } else { self.read_as(source, Reach::TargetTree) };
            if target.contains(':') {
                self.effect(Verb::Send, Target::url(target), content.carries);
                if how.mirrors {
                    self.delete_extras_at(target);
                }
            } else if how.mirrors {
                self.copy(source, target, &content, &Merge::mirror());
            } else if how.is_whole {
                self.reader.write(self.step, target, &self.state.directory, Reach::TargetTree, &content);
            } else {
                self.write(target, &content);
            }
            if how.removes_source && !is_fetched {
                self.touch(Verb::Delete, source, Reach::Tree);
            }
        }
        Stream::default()
    }
}
