//! Clusters, deployments, services and schedules: programs whose subcommands act on resources.

use super::clouds::Transfer;
use super::options;
use super::run::Run;
use super::table::{Program, Role, handled, subcommand};
use crate::base::words::Words;
use crate::reading::Deed;
use crate::reading::Resource::{Machine, Schedule, Service};
use crate::reading::Verb::{Delete, Modify, Persist};
use crate::reading::stream::Stream;

pub const PROGRAMS: &[Program] = &[
    handled("kubectl oc", by_subcommand)
        .consulting()
        .suite()
        .values("-o --output -f --filename")
        .settings(options::KUBECTL)
        .flags("-A -i -t -R -w --all-namespaces --stdin --tty --now --wait --ignore-not-found --overwrite")
        .subcommands(&[subcommand("logs").flags("-f -p"), subcommand("patch").values("-p")])
        .dry_run("--dry-run")
        .example("kubectl -n shop delete pod web", "delete cloud resource pod web"),
    handled("helm", by_subcommand)
        .consulting()
        .suite()
        .settings(options::HELM)
        .flags("-i --install --atomic --wait --create-namespace --keep-history")
        .dry_run("--dry-run")
        .example("helm --kube-context prod uninstall shop", "delete cloud resource shop"),
    handled("terraform tofu", by_subcommand)
        .consulting()
        .single_dash()
        .settings(options::TERRAFORM)
        .flags("-auto-approve -destroy -no-color -json -check -recursive -force -detailed-exitcode")
        .dry_run("-dry-run")
        .example("terraform apply -var a=1 -destroy", "delete cloud resource"),
    handled("ansible-playbook", by_subcommand)
        .consulting()
        .settings("-i --inventory -l --limit -e --extra-vars -t --tags --skip-tags -u --user -c -f -M -T")
        .dry_run("-C --check")
        .example("ansible-playbook -i hosts site.yml", "create deployment site.yml"),
    handled("systemctl", by_subcommand)
        .consulting()
        .settings(options::SYSTEMCTL)
        .flags("--user --system --now --global --runtime")
        .dry_run("--dry-run")
        .example("systemctl --user enable --now web", "persist service web"),
    handled("service", by_subcommand)
        .consulting()
        .suite()
        .dry_run("--dry-run")
        .example("service web stop", "modify service web"),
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

/// Does what the catalogue says of a program's subcommand. Whether that is more than looking.
pub(super) fn act(run: &mut Run<'_, '_>, program: &str, operands: &[String]) -> bool {
    run.consult(program, operands).is_some_and(|(deed, _)| deed > Deed::Work)
}

fn by_subcommand(run: &mut Run<'_, '_>) -> Stream {
    let (name, mut operands) = (run.name, run.args.operands.clone());
    match (name, operands.first().map_or("", String::as_str)) {
        ("service", _) => operands.reverse(),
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
    let done = run.consult(if name == "service" { "systemctl" } else { name }, &operands);
    done.and_then(|(_, secret)| secret).unwrap_or_else(|| run.unknown_output())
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
