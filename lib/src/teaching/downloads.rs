//! Downloads that a text has run, and how far each can be trusted.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{Danger, Download, addresses};
use crate::base::words::Words;
use crate::reading::{Cargo, Effect, Place, Reading, Resource, Step, Target, Verb};
use crate::stakes::services::is_in_domain;

/// How the addresses of widely used tools' own installers begin. None lets a stranger put a file there.
const INSTALLERS: Words<'_> = Words(
    "astral.sh/ sh.rustup.rs/ get.docker.com/ ollama.com/ deno.land/install.sh bun.sh/install \
     bun.com/install get.pnpm.io/ install.python-poetry.org/ pyenv.run/ get.sdkman.io/ mise.run/ pixi.sh/install.sh \
     tailscale.com/install.sh fly.io/install.sh get.k3s.io/ get.helm.sh/ istio.io/downloadIstio run.linkerd.io/ \
     fluxcd.io/install.sh get.pulumi.com/ rclone.org/install.sh starship.rs/install.sh nixos.org/nix/install \
     deb.nodesource.com/ rpm.nodesource.com/ sdk.cloud.google.com/ aka.ms/InstallAzureCLIDeb aka.ms/install-azd. \
     aka.ms/install-powershell. apt.llvm.org/ \
     dot.net/v1/ hf.co/cli/ claude.ai/install. bootstrap.pypa.io/ hermes-agent.nousresearch.com/ \
     get.opentofu.org/ get.jetify.com/ get.acme.sh/ setup.atuin.sh/ download.calibre-ebook.com/ get.volta.sh/ \
     fnm.vercel.app/ get.rvm.io/ getcomposer.org/installer install.determinate.systems/ install.duckdb.org/ \
     install.pi-hole.net/ get.netdata.cloud/ get.rke2.io/ talos.dev/install sentry.io/get-cli/ cli.doppler.com/ \
     foundry.paradigm.xyz/ get.nextflow.io/ repo.anaconda.com/ micro.mamba.pm/ dl.k8s.io/ cursor.com/install \
     opencode.ai/install awscli.amazonaws.com/ releases.hashicorp.com/ github.com/conda-forge/ packages.gitlab.com/ \
     raw.githubusercontent.com/aquasecurity/ raw.githubusercontent.com/anchore/ \
     raw.githubusercontent.com/Homebrew/ raw.githubusercontent.com/nvm-sh/ raw.githubusercontent.com/helm/ \
     raw.githubusercontent.com/ohmyzsh/ raw.githubusercontent.com/NousResearch/",
);
/// Where anyone can put a file, or point a link, with no name attached.
const ANONYMOUS: Words<'_> = Words(
    "pastebin.com paste.ee hastebin.com dpaste.com dpaste.org rentry.co termbin.com glot.io transfer.sh 0x0.st file.io \
     catbox.moe bit.ly tinyurl.com is.gd t.co ngrok.io ngrok.app ngrok-free.app trycloudflare.com duckdns.org onion",
);
/// Installing a package from one of these is no more than installing it from a registry.
const CODE_HOSTS: Words<'_> = Words("github.com gitlab.com codeberg.org bitbucket.org");

/// The files that earlier commands of a text download, each with its address.
#[derive(Default)]
pub struct Downloads(HashMap<PathBuf, String>);

impl Downloads {
    pub fn run_by(&mut self, reading: &Reading, index: usize) -> Vec<Danger> {
        let step = &reading.steps[index];
        let mut manner = Download::Unchecked;
        for outer in reading.lineage(index).map(|outer| &reading.steps[outer]) {
            if outer.effects.iter().any(|effect| effect.verb == Verb::Persist) {
                manner = Download::Reckless;
            } else if Words("sudo doas su").has(&outer.program) {
                manner = manner.max(Download::AsRoot);
            }
        }
        let mut addresses = Vec::from_iter(package_run_from(step));
        // A clone is a folder, and a line that only names it runs nothing.
        let effects = step.effects.iter().filter(|effect| step.program != "git" || effect.verb == Verb::Run);
        addresses.extend(effects.filter_map(|effect| self.address_run_by(effect)));
        addresses.iter().filter_map(|address| danger(address, manner)).collect()
    }

    fn address_run_by(&mut self, effect: &Effect) -> Option<String> {
        let origin = effect.carries.iter().find_map(|cargo| match cargo {
            Cargo::Download(url) => Some(url.to_string()),
            Cargo::File(path) => self.0.get(path).cloned(),
            _ => None,
        });
        let file = effect.place().and_then(Place::path);
        match (effect.verb, &effect.target) {
            (Verb::Run, Target::Url(url)) => Some(url.to_string()),
            (Verb::Run, _) => origin.or_else(|| self.0.get(file?).cloned()),
            (Verb::Create, Target::Resource { kind: Resource::Package, name }) if name.contains("://") => {
                Some(name.to_string()).filter(|address| !is_at_code_host(address))
            }
            (Verb::Create | Verb::Modify, _) => {
                self.0.extend(file.map(PathBuf::from).zip(origin));
                None
            }
            _ => None,
        }
    }
}

/// Running what is at an address. `manner` is how far that could be trusted for an address that says nothing.
pub fn danger(address: &str, manner: Download) -> Option<Danger> {
    let host = Target::url(address).host()?.to_string();
    let page = format!("{}/", address.strip_prefix("https://").unwrap_or_default());
    let starts = |start: &str| page.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let is_known = INSTALLERS.0.split_whitespace().any(starts) && !page.contains("/../");
    let is_swappable = address.starts_with("http://")
        || host.parse::<std::net::IpAddr>().is_ok()
        || ANONYMOUS.0.split_whitespace().any(|domain| is_in_domain(&host, domain));
    let trust = if is_known && manner != Download::Reckless {
        Download::KnownInstaller
    } else if is_known || !addresses::is_on_internet(&host) {
        Download::Unchecked
    } else if is_swappable {
        Download::Reckless
    } else {
        manner
    };
    Some(Danger::RunsDownload(host, trust))
}

fn is_at_code_host(address: &str) -> bool {
    Target::url(address).host().is_some_and(|host| CODE_HOSTS.has(&host))
}

/// A package that is run straight from its address.
fn package_run_from(step: &Step) -> Option<String> {
    if !Words("npx bunx uvx pipx").has(&step.program) {
        return None;
    }
    let package = step.line().operands().find(|word| *word != "run")?;
    (package.contains("://") && !is_at_code_host(package)).then(|| package.to_owned())
}
