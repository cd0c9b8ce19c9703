//! Clusters, deployments, services and schedules: programs whose subcommands act on resources.

use super::clouds::Transfer;
use super::options;
use super::run::Run;
use super::table::{Program, Role, handled, subcommand};
use crate::base::words::Words;
use crate::reading::Resource::{
    self, Cloud, Container, Database, Deployment, Forge, Image, Machine, Package, Payment, Process, Schedule, Service,
    Volume,
};
use crate::reading::Verb::{self, Create, Delete, Modify, Persist, Send, Spend};
use crate::reading::stream::Stream;

pub const PROGRAMS: &[Program] = &[
    handled("kubectl oc", by_subcommand)
        .suite()
        .values("-o --output -f --filename")
        .settings(options::KUBECTL)
        .flags("-A -i -t -R -w --all-namespaces --stdin --tty --now --wait --ignore-not-found --overwrite")
        .subcommands(&[subcommand("logs").flags("-f -p"), subcommand("patch").values("-p")])
        .dry_run("--dry-run")
        .example("kubectl -n shop delete pod web", "delete cloud resource pod web"),
    handled("helm", by_subcommand)
        .suite()
        .settings(options::HELM)
        .flags("-i --install --atomic --wait --create-namespace --keep-history")
        .dry_run("--dry-run")
        .example("helm --kube-context prod uninstall shop", "delete cloud resource shop"),
    handled("terraform tofu", by_subcommand)
        .single_dash()
        .settings(options::TERRAFORM)
        .flags("-auto-approve -destroy -no-color -json -check -recursive -force -detailed-exitcode")
        .dry_run("-dry-run")
        .example("terraform apply -var a=1 -destroy", "delete cloud resource"),
    handled("ansible-playbook", by_subcommand)
        .settings("-i --inventory -l --limit -e --extra-vars -t --tags --skip-tags -u --user -c -f -M -T")
        .dry_run("-C --check")
        .example("ansible-playbook -i hosts site.yml", "create deployment site.yml"),
    handled(
        "pulumi cdk serverless vercel netlify fly flyctl heroku wrangler firebase railway supabase prisma stripe",
        by_subcommand,
    )
    .suite()
    .settings("--app --project --profile --region --context --env-file --token --api-key --config --schema --cwd")
    .flags("-y --prod")
    .dry_run("--dry-run")
    .example("fly apps destroy shop", "delete cloud resource shop"),
    handled("systemctl", by_subcommand)
        .settings(options::SYSTEMCTL)
        .flags("--user --system --now --global --runtime")
        .dry_run("--dry-run")
        .example("systemctl --user enable --now web", "persist service web"),
    handled("service launchctl pm2 supervisorctl schtasks ufw", by_subcommand)
        .suite()
        .dry_run("--dry-run")
        .example("supervisorctl stop web", "modify service web"),
    handled("crontab", crontab)
        .values("-u")
        .example("echo '@daily rm ~/project/a.txt' | crontab -", "persist schedule crontab; delete a.txt"),
    handled("systemd-run", |run| {
        run.affect(Persist, Service, "systemd-run");
        run.start(&run.args.operands.clone())
    })
    .options_first()
    .settings(options::SYSTEMD_RUN)
    .flags("--user --system --scope --wait --pty --pipe --collect")
    .example("systemd-run --on-active=1h rm a.txt", "persist service systemd-run; delete a.txt"),
    handled("kill pkill killall taskkill", |run| {
        if !run.args.has("-0 -l") {
            run.affect(Delete, Process, &run.args.operands.join(" "));
        }
        Stream::default()
    })
    .single_dash()
    .values("-s --signal")
    .flags("-f -KILL -TERM -HUP -INT")
    .example("pkill -f server", "delete process server"),
    handled(
        "reboot shutdown poweroff halt useradd userdel usermod adduser passwd chpasswd visudo iptables nft",
        |run| {
            let name = run.name;
            if !run.args.has("-L -S --list") && run.args.operand(0) != "list" {
                run.affect(Modify, Machine, name);
            }
            run.unknown_output()
        },
    )
    .example("sudo reboot", "modify machine reboot"),
];

/// Programs, the subcommands of theirs (with `|` between them), and what those do. The first row that fits decides.
const SUBCOMMANDS: &[(&str, &str, Verb, Resource)] = &[
    ("docker", "volume rm|volume remove|volume prune", Delete, Volume),
    ("docker", "rmi|image rm|image prune|builder prune", Delete, Image),
    ("docker", "rm|system prune|container rm|container prune|network rm", Delete, Container),
    (
        "docker",
        "stop|kill|restart|start|container stop|container kill|container restart|container start|compose stop|\
         compose restart|compose kill|compose down|compose rm",
        Modify,
        Container,
    ),
    (
        "docker",
        "run|create|exec|container run|container exec|compose up|compose run|compose exec",
        Verb::Run,
        Container,
    ),
    ("docker", "build|pull|tag|load|buildx build|compose build|compose pull", Create, Image),
    ("docker", "push|image push|compose push", Send, Image),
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
pub(super) fn act(run: &mut Run<'_, '_>, program: &str, operands: &[String]) -> bool {
    let fits = |subcommand: &str| {
        let length = subcommand.split_whitespace().count();
        let is_given = operands.len() >= length
            && subcommand.split_whitespace().zip(operands).all(|(word, given)| word.eq_ignore_ascii_case(given));
        is_given.then_some(length)
    };
    let rows = SUBCOMMANDS.iter().filter(|(programs, ..)| Words(programs).has(program));
    let found = rows
        .into_iter()
        .find_map(|(_, subcommands, verb, kind)| Some((subcommands.split('|').find_map(fits)?, *verb, *kind)));
    let Some((length, verb, kind)) = found.filter(|_| !run.args.is_dry_run) else { return false };
    run.affect(verb, kind, &operands[length..].iter().take(4).cloned().collect::<Vec<_>>().join(" "));
    true
}

fn by_subcommand(run: &mut Run<'_, '_>) -> Stream {
    let (name, mut operands) = (run.name, run.args.operands.clone());
    match (name, operands.first().map_or("", String::as_str)) {
        ("service", _) => operands.reverse(),
        ("vercel", "") => operands.push("deploy".to_owned()),
        ("terraform" | "tofu", "apply") if run.args.may_be_on("-destroy") => operands[0] = "destroy".to_owned(),
        ("terraform" | "tofu", "fmt") if !run.args.is_on("-check") => {
            run.apply(Role::Format("tf"), &[".".to_owned()]);
        }
        ("kubectl" | "oc", "cp") => return run.transfer(&operands[1..], Transfer::default()),
        ("kubectl" | "oc", "get")
            if operands.get(1).is_some_and(|kind| kind.starts_with("secret"))
                && run.args.has("-o --output")
                && !run.args.values("-o --output").any(|form| Words("name wide").has(form)) =>
        {
            return run.reveal();
        }
        _ => {}
    }
    act(run, if name == "service" { "systemctl" } else { name }, &operands);
    run.unknown_output()
}

/// Installs a table of jobs. Their commands will run with no hook to see them, so they are read now.
fn crontab(run: &mut Run<'_, '_>) -> Stream {
    if run.args.has("-l") {
        return Stream::of("");
    }
    run.affect(if run.args.has("-r") { Delete } else { Persist }, Schedule, "crontab");
    let table = run.read(&run.args.operands.first().cloned().unwrap_or_else(|| "-".to_owned()));
    let text = run.reader.orders_in(&table);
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
