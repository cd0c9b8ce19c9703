//! Containers, clusters, clouds, code hosts, services and schedules: programs whose subcommands act on resources.

use super::args::Args;
use super::run::Run;
use super::table::{Program, handled, lists};
use crate::reading::Resource::{
    self, Cloud, Container, Database, Deployment, Forge, Image, Machine, Package, Payment, Process, Schedule, Service,
    Volume,
};
use crate::reading::Verb::{self, Create, Delete, Modify, Persist, Send, Spend};
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Doubt, Target};

const SCOPING: &str = "-n --namespace --context --profile --region --project -f --file -p -R --repo -H --host -l -o --output \
    --body -b --title -t --env-file -a --app --query -q --jq --json -u --user -s --signal --label -m --limit -L --state";

pub const PROGRAMS: &[Program] = &[
    handled("docker podman docker-compose nerdctl", docker).values("-f --file -p --project-name -H --context --env-file --profile").example("docker compose down -v", "delete volume"),
    handled("kubectl oc helm terraform tofu pulumi cdk serverless vercel netlify fly flyctl heroku wrangler firebase railway supabase prisma ansible-playbook stripe", by_subcommand)
        .values(SCOPING)
        .example("kubectl -n shop delete pod web", "delete cloud resource pod web"),
    handled("systemctl service launchctl pm2 supervisorctl schtasks ufw", by_subcommand).example("systemctl --user enable --now web", "persist service web"),
    handled("aws gcloud az gsutil doctl rclone s3cmd mc", cloud).values(SCOPING).example("aws s3 sync s3://b/x docs", "fetch s3://b/x; modify docs/**"),
    handled("gh glab", code_host).values("-X --method -f -F --field --raw-field --input --body-file -R --repo --body -b --title -t -q --jq --json -H -L --limit --template").folders("-D --dir").example("gh pr merge 7", "do `pr merge 7` on a code host"),
    handled("crontab", crontab).values("-u").example("echo '@daily rm ~/project/a.txt' | crontab -", "persist schedule crontab; delete a.txt"),
    handled("systemd-run", |run| {
        run.affect(Persist, Service, "systemd-run");
        run.start(&run.args.operands.clone())
    })
    .options_first()
    .example("systemd-run --on-active=1h rm a.txt", "persist service systemd-run; delete a.txt"),
    handled("kill pkill killall taskkill", |run| {
        if !run.args.has("-0 -l") {
            run.affect(Delete, Process, &run.args.operands.join(" "));
        }
        Stream::default()
    })
    .values("-s")
    .example("pkill -f server", "delete process server"),
    handled("reboot shutdown poweroff halt useradd userdel usermod adduser passwd chpasswd visudo iptables nft", |run| {
        let name = run.name;
        if !run.args.has("-L -S --list") && run.args.operand(0) != "list" {
            run.affect(Modify, Machine, name);
        }
        run.unknown_output()
    })
    .example("sudo reboot", "modify machine reboot"),
];

/// Programs, the subcommands of theirs (with `|` between them), and what those do. The first row that fits decides.
const SUBCOMMANDS: &[(&str, &str, Verb, Resource)] = &[
    ("docker", "volume rm|volume remove|volume prune", Delete, Volume),
    ("docker", "rmi|image rm|image prune|builder prune", Delete, Image),
    ("docker", "rm|system prune|container rm|container prune|network rm", Delete, Container),
    (
        "docker",
        "stop|kill|restart|start|compose stop|compose restart|compose kill|compose down|compose rm",
        Modify,
        Container,
    ),
    ("docker", "run|create|exec|compose up|compose run|compose exec", Verb::Run, Container),
    ("docker", "build|pull|tag|load|buildx build|compose build|compose pull", Create, Image),
    ("docker", "push|compose push", Send, Image),
    ("docker", "stack deploy|service create|service update", Create, Deployment),
    ("kubectl oc", "delete|drain", Delete, Cloud),
    (
        "kubectl oc",
        "apply|create|replace|patch|scale|set|edit|run|expose|exec|rollout restart|rollout undo|cordon",
        Create,
        Deployment,
    ),
    ("helm", "uninstall|delete", Delete, Cloud),
    ("helm", "install|upgrade|rollback", Create, Deployment),
    ("terraform tofu pulumi cdk serverless", "destroy|remove|state rm|workspace delete", Delete, Cloud),
    ("terraform tofu pulumi cdk serverless", "apply|up|deploy|import", Create, Deployment),
    (
        "vercel netlify fly flyctl heroku wrangler firebase railway supabase",
        "rm|remove|destroy|delete|apps destroy|apps:destroy|volumes destroy|volume delete|down",
        Delete,
        Cloud,
    ),
    (
        "vercel netlify fly flyctl heroku wrangler firebase railway supabase",
        "deploy|publish|up|pages deploy|functions deploy|db push",
        Create,
        Deployment,
    ),
    ("heroku supabase prisma", "pg:reset|db reset|migrate reset", Delete, Database),
    ("prisma", "migrate|db push", Modify, Resource::Rows),
    ("ansible-playbook", "", Create, Deployment),
    (
        "stripe",
        "charges create|payment_intents create|refunds create|payouts create|transfers create|subscriptions create",
        Spend,
        Payment,
    ),
    (
        "systemctl launchctl pm2 schtasks",
        "enable|link|edit|load|bootstrap|submit|startup|save|/create",
        Persist,
        Service,
    ),
    ("systemctl launchctl pm2 schtasks", "disable|mask|unload|bootout|remove|delete|/delete", Delete, Service),
    ("systemctl", "reboot|poweroff|halt|suspend", Modify, Machine),
    (
        "systemctl launchctl pm2 supervisorctl",
        "start|stop|restart|reload|kill|kickstart|daemon-reload",
        Modify,
        Service,
    ),
    ("ufw", "allow|deny|disable|enable|delete|reset", Modify, Machine),
    (
        "gh glab",
        "repo delete|release delete|issue delete|gist delete|secret delete|run delete|repo archive",
        Delete,
        Forge,
    ),
    ("gh glab", "release create|release upload", Send, Package),
    ("gh glab", "workflow run|run rerun", Create, Deployment),
];

/// Applies the row for a program's subcommand, if there is one.
fn act(run: &mut Run<'_, '_>, program: &str, operands: &[String]) -> bool {
    let fits = |subcommand: &str| {
        let length = subcommand.split_whitespace().count();
        let is_given = operands.len() >= length
            && subcommand.split_whitespace().zip(operands).all(|(word, given)| word.eq_ignore_ascii_case(given));
        is_given.then_some(length)
    };
    let rows = SUBCOMMANDS.iter().filter(|(programs, ..)| lists(programs, program));
    let found = rows
        .into_iter()
        .find_map(|(_, subcommands, verb, kind)| Some((subcommands.split('|').find_map(fits)?, *verb, *kind)));
    let is_dry = run.words.iter().any(|word| word.starts_with("--dry-run") || word == "--check");
    let Some((length, verb, kind)) = found.filter(|_| !is_dry) else { return false };
    run.affect(verb, kind, &operands[length..].iter().take(4).cloned().collect::<Vec<_>>().join(" "));
    true
}

fn by_subcommand(run: &mut Run<'_, '_>) -> Stream {
    let (name, mut operands) = (run.name, run.args.operands.clone());
    match (name, operands.first().map_or("", String::as_str)) {
        ("service", _) => operands.reverse(),
        ("vercel", "") => operands.push("deploy".to_owned()),
        ("terraform" | "tofu", "apply") if run.words.iter().any(|word| word == "-destroy") => {
            operands[0] = "destroy".to_owned()
        }
        ("terraform" | "tofu", "fmt") => drop(run.apply(super::table::Role::Format("tf"), &[".".to_owned()])),
        ("kubectl" | "oc", "cp") => return transfer(run, &operands[1..], false),
        ("kubectl" | "oc", "get")
            if operands.get(1).is_some_and(|kind| kind.starts_with("secret"))
                && run.args.has("-o --output")
                && !run.args.values("-o --output").any(|form| lists("name wide", form)) =>
        {
            return run.reveal();
        }
        _ => {}
    }
    act(run, if name == "service" { "systemctl" } else { name }, &operands);
    run.unknown_output()
}

fn docker(run: &mut Run<'_, '_>) -> Stream {
    const RUN_VALUES: &str = "-v --volume --mount -e --env -w --workdir -p --publish --name -u --user --network --entrypoint --env-file --platform -m";
    let mut operands = run.args.operands.clone();
    if run.name == "docker-compose" {
        operands.insert(0, "compose".to_owned());
    }
    let words: Vec<&str> = operands.iter().map(String::as_str).collect();
    match words[..] {
        ["compose", "down", ..] | ["system", "prune", ..]
            if run.words.iter().any(|word| lists("-v --volumes", word)) =>
        {
            run.affect(Delete, Volume, "")
        }
        ["cp", ..] => return transfer(run, &operands[1..], false),
        ["save" | "export", ..] => Args::parse(run.words, &["-o --output"], false)
            .values("-o --output")
            .for_each(|file| run.write(file, &Stream::default())),
        _ => drop(act(run, "docker", &operands)),
    }
    // What runs in a container is not read, so it may do anything to the folders that it is given.
    let after = run
        .words
        .iter()
        .position(|word| word == "run")
        .map(|at| Args::parse(&run.words[at + 1..], &[RUN_VALUES], true));
    for mount in after.iter().flat_map(|args| args.values("-v --volume --mount")) {
        let source = mount
            .split(',')
            .find_map(|part| part.strip_prefix("source=").or(part.strip_prefix("src=")))
            .or(mount.split(':').next())
            .unwrap_or_default();
        let is_read_only = mount.ends_with(":ro") || mount.contains("readonly");
        let names = run.reader.places(&run.reader.with_home(source), &run.state.directory, Reach::Target);
        run.reader
            .opaque(run.step, crate::reading::Opaque { doubt: Doubt::ProjectCode, names, may_write: !is_read_only });
    }
    run.unknown_output()
}

/// A copy between this machine and a bucket, container or remote: whichever side has a colon.
fn transfer(run: &mut Run<'_, '_>, operands: &[String], removes_source: bool) -> Stream {
    let Some((target, sources)) = operands.split_last() else { return Stream::default() };
    for source in sources {
        let content =
            if source.contains(':') { run.fetch(source, Vec::new()) } else { run.read_as(source, Reach::TargetTree) };
        let is_whole =
            run.args.has("--recursive -r") || run.words.iter().any(|word| lists("sync rsync mirror copy move", word));
        match () {
            () if target.contains(':') => run.effect(Send, run.reader.url(target), content.carries),
            () if is_whole => run.reader.write(run.step, target, &run.state.directory, Reach::TargetTree, &content),
            () => run.write(target, &content),
        }
        if removes_source && !source.contains(':') {
            run.touch(Delete, source, Reach::Tree);
        }
    }
    Stream::default()
}

/// Cloud command lines have thousands of subcommands, which are told apart by their verbs.
fn cloud(run: &mut Run<'_, '_>) -> Stream {
    let operands = run.args.operands.clone();
    let has_verb =
        |verbs: &str| operands.iter().take(5).position(|word| lists(verbs, word.split('-').next().unwrap_or_default()));
    let name = operands.iter().take(4).cloned().collect::<Vec<_>>().join(" ");
    // Writing a kubeconfig changes nothing in the cloud.
    if run.args.has("--dryrun --dry-run") || operands.iter().take(4).any(|word| word.ends_with("kubeconfig")) {
        return run.unknown_output();
    }
    if operands.iter().take(4).any(|word| {
        word.contains("access-token") || lists("get-secret-value export-credentials get-session-token", word)
    }) {
        return run.reveal();
    }
    if let Some(at) = has_verb("cp sync rsync mv copy move mirror").filter(|at| operands.len() > at + 2) {
        return transfer(run, &operands[at + 1..], operands[at].starts_with('m') && operands[at] != "mirror");
    }
    if let Some(at) = has_verb("delete terminate destroy rm rb remove purge deregister") {
        let local = operands[at + 1..]
            .iter()
            .filter(|word| run.name == "rclone" && !word.contains(':'))
            .cloned()
            .collect::<Vec<_>>();
        local.iter().for_each(|word| run.touch(Delete, word, Reach::Tree));
        run.affect(Delete, Cloud, &name);
    } else if has_verb("send publish").is_some() {
        run.send(
            Target::Recipient { channel: run.name.to_owned(), address: name },
            &run.words.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    } else if has_verb("purchase").is_some() {
        run.affect(Spend, Payment, &name);
    } else if has_verb("create deploy update put run start stop modify set add attach invoke apply restart mb")
        .is_some()
    {
        run.affect(Create, Deployment, &name);
    }
    run.unknown_output()
}

fn code_host(run: &mut Run<'_, '_>) -> Stream {
    const WRITING: &str =
        "create comment merge close reopen edit review ready lock transfer fork set add upload note approve rename";
    let args = run.args.clone();
    let name = args.operands.iter().take(3).cloned().collect::<Vec<_>>().join(" ");
    let fields = args.values("-f -F --field --raw-field");
    let is_mutation =
        args.has("--input") || fields.clone().any(|field| args.operand(1) != "graphql" || field.contains("mutation"));
    let method = args.value("-X --method").unwrap_or(if is_mutation { "POST" } else { "GET" }).to_uppercase();
    let sends = match (args.operand(0), args.operand(1)) {
        ("auth", "token") => return run.reveal(),
        ("repo", "clone") => {
            return run.start(
                &["git".to_owned(), "clone".to_owned(), format!("https://github.com/{}", args.operand(2))]
                    .into_iter()
                    .chain(args.from(3).iter().cloned())
                    .collect::<Vec<_>>(),
            );
        }
        ("pr", "checkout") => return run.start(&["git".to_owned(), "pull".to_owned()]),
        ("api", _) if method == "DELETE" => {
            run.affect(Delete, Forge, &name);
            return Stream::default();
        }
        ("api", _) => method != "GET",
        _ if act(run, "gh", &args.operands) => return Stream::default(),
        (_, action) => lists(WRITING, action),
    };
    if !sends {
        return run.fetch("github.com", Vec::new());
    }
    let attached = fields
        .clone()
        .filter_map(|field| field.split_once("=@").map(|(_, file)| file))
        .chain(args.values("--input --body-file"));
    let gists = args.from(2).iter().map(String::as_str).filter(|_| args.operand(0) == "gist");
    run.content = Stream::concat(attached.chain(gists).chain(["-"]).map(|file| run.read(file)).collect());
    run.send(
        Target::resource(Forge, crate::reading::holes::shown(&name)),
        &args.values("--body -b --title -t").chain(fields).collect::<Vec<_>>(),
    );
    Stream::default()
}

/// Installs a table of jobs. Their commands will run with no hook to see them, so they are read now.
fn crontab(run: &mut Run<'_, '_>) -> Stream {
    if run.args.has("-l") {
        return Stream::of("");
    }
    run.affect(if run.args.has("-r") { Delete } else { Persist }, Schedule, "crontab");
    let table = run.read(&run.args.operands.first().cloned().unwrap_or_else(|| "-".to_owned()));
    let text = run.reader.text_of(&table);
    run.enter("~");
    for line in text
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with(|first: char| first.is_ascii_digit() || "*@".contains(first)))
    {
        let fields = if line.starts_with('@') { 1 } else { 5 };
        run.shell(&line.split_whitespace().skip(fields).collect::<Vec<_>>().join(" "), &[]);
    }
    Stream::default()
}
