//! The command lines of GitHub and GitLab.

use super::args::Args;
use super::options;
use super::run::Run;
use super::table::{Program, handled, subcommand};
use crate::base::words::Words;
use crate::reading::Resource::{self, Forge};
use crate::reading::catalogue::Label;
use crate::reading::stream::Stream;
use crate::reading::{CredentialRole, Deed, Method, Target, Verb};

pub const PROGRAMS: &[Program] = &[handled("gh glab", code_host)
    .consulting()
    .suite()
    .values(
        "-X --method -F --field --raw-field --input -H --header -b --body --body-file -t --title --notes --notes-file",
    )
    .settings(options::GH)
    .flags("-y --squash --merge --rebase --auto --admin --delete-branch --draft --web --paginate --clobber")
    .credentials("--token")
    .outputs("-O --output")
    .folders("-D --dir")
    .subcommands(&[
        subcommand("api workflow").values("-f"),
        subcommand("pr issue").group(),
        subcommand("close reopen").values("-c --comment"),
        subcommand("review").flags("-a -c -r --approve --comment --request-changes"),
        subcommand("merge").flags("-d -m -r -s"),
    ])
    .dry_run("--dry-run")
    .example("gh pr merge 7", "do `pr merge 7` on a code host")];

const WRITING: Words<'_> =
    Words("create comment merge close reopen edit review ready lock transfer fork set add upload note approve rename");
/// What these show is the project's own machinery, and nobody's words.
const STATUS: Words<'_> = Words("run workflow ci auth cache secret variable");
const FIELDS: &str = "-f -F --field --raw-field";

/// The method of the request that a command comes to.
fn method_of(args: &Args) -> Method {
    match (args.operand(0), args.operand(1)) {
        ("api", path) => {
            let changes =
                args.has("--input") || args.values(FIELDS).any(|field| path != "graphql" || field.contains("mutation"));
            args.value("-X --method").map_or(if changes { Method::Post } else { Method::Get }, Method::named)
        }
        (_, "comment" | "create" | "note") => Method::Post,
        (_, action) if WRITING.has(action) => Method::Put,
        _ => Method::Get,
    }
}

fn code_host(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let name = args.operands.iter().take(3).cloned().collect::<Vec<_>>().join(" ");
    let method = method_of(&args);
    match (args.operand(0), args.operand(1)) {
        _ if args.is_dry_run => return run.unknown_output(),
        ("auth", "token") => return run.reveal(),
        ("repo", "clone") => {
            let clone = ["git".to_owned(), "clone".to_owned(), format!("https://github.com/{}", args.operand(2))];
            return run.start(&[&clone, args.from(3)].concat());
        }
        ("pr", "checkout") => return run.start(&["git".to_owned(), "pull".to_owned()]),
        ("release" | "run", "download") if !args.has("-D --dir -O --output") => run.write_into("."),
        _ => {}
    }
    // Of a request with a body, the catalogue only says what it comes to.
    let label = run.row(run.name, &args.operands).map(|found| found.label).filter(|label| label.deed > Deed::Work);
    let has_body = |label: &Label| !method.only_reads() && label.kind == Resource::Item && label.verb != Verb::Delete;
    let is_plain = label.is_none() && (!method.only_reads() || args.operand(0) == "api");
    if !is_plain
        && !label.as_ref().is_some_and(has_body)
        && let Some((deed, secret)) = run.consult(run.name, &args.operands)
        && deed > Deed::Work
    {
        return secret.unwrap_or_default();
    }
    if method.only_reads() {
        let (first, is_status) = (run.effect_count(), STATUS.has(args.operand(0)) || args.operand(1) == "checks");
        let printed = run.fetch("github.com", Vec::new());
        run.effects_since(first).iter_mut().for_each(|effect| effect.manner.is_status = is_status);
        return printed;
    }
    let first = run.effect_count();
    if method == Method::Delete {
        run.affect(Verb::Delete, Forge, &name);
    } else {
        send(run, &args, &name);
    }
    for effect in run.effects_since(first).iter_mut().filter(|effect| effect.place().is_none()) {
        effect.manner.method = Some(method);
        label.iter().for_each(|label| label.mark(&mut effect.manner, 1));
        if args.operand(0) == "secret" {
            effect.manner.credential = CredentialRole::Stored;
        }
    }
    Stream::default()
}

fn send(run: &mut Run<'_, '_>, args: &Args, name: &str) {
    // `-F` is a field to `api`, and elsewhere a file with the body.
    let (fields, bodies) = if args.operand(0) == "api" { (FIELDS, "--input") } else { ("", "-F --body-file") };
    let attached = args.values(fields).filter_map(|field| field.split_once("=@").map(|(_, file)| file));
    let gists = args.from(2).iter().map(String::as_str).filter(|_| args.operand(0) == "gist");
    let files = attached.chain(args.values(bodies)).chain(gists).filter(|file| *file != "-").chain(["-"]);
    run.content = Stream::concat(files.map(|file| run.read(file)).collect());
    let parts: Vec<&str> = args.values("--body -b --title -t").chain(args.values(fields)).collect();
    run.send(Target::resource(Forge, name), &parts);
}
