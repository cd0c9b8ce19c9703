//! `safehouse`: real plugins, loaded by a real Hermes, in the real sandbox.

mod containment;
mod examples;
mod hook;
mod in_hermes;
mod kinds;
mod preflight;
mod reports;
mod repositories;
mod rules;
mod sleepers;
mod waking;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::{Owner, binary, hermes};

/// Long enough for any plugin on a busy machine.
const PATIENT: [&str; 2] = ["--timeout", "300"];

/// An owner whose Hermes can be found.
fn owner() -> Owner {
    let mut owner = Owner::new();
    owner.set_env("SAFEHOUSE_HERMES_PYTHON", hermes::environment().join("bin/python"));
    owner
}

fn example(name: &str) -> String {
    format!("{}/examples/plugins/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Writes a plugin whose `register(ctx)` has this body, and returns its folder.
fn plugin(owner: &Owner, folder: &str, manifest: &str, body: &str) -> String {
    let name = folder.rsplit('/').next().unwrap();
    owner.write(&format!("{folder}/plugin.yaml"), format!("name: {name}\n{manifest}"));
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    let imports = "import os, socket, subprocess, sys, time\nfrom pathlib import Path";
    owner.write(&format!("{folder}/__init__.py"), format!("{imports}\ndef register(ctx):\n{body}"));
    owner.path(folder).to_str().unwrap().to_owned()
}

/// The report of a trial, whose exit code must be its verdict's.
fn trial(owner: &Owner, plugin: &str, flags: &[&str]) -> Value {
    let patience: &[&str] = if flags.contains(&"--timeout") { &[] } else { &PATIENT };
    report_of(owner.process(binary("safehouse")).args(["trial", plugin, "--json"]).args(flags).args(patience))
}

fn report_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report: {output:?}"));
    let verdicts = ["NO_FLAGS_OBSERVED", "FLAGGED", "INCONCLUSIVE", "REVIEW"];
    assert_eq!(report["verdict"], verdicts[output.status.code().unwrap() as usize]);
    assert!(report["verdict"] != "INCONCLUSIVE" || report["fix"].is_string(), "no next step in {report:#}");
    report
}

/// Asserts the verdict, and that each text starts one of the findings, spelled `code: message`.
#[track_caller]
fn expect(report: &Value, verdict: &str, wanted: &[&str]) {
    let spell = |finding: &Value| {
        format!(
            "{}: {} {}",
            finding["code"].as_str().unwrap(),
            finding["message"].as_str().unwrap(),
            finding["evidence"]
        )
    };
    let findings: Vec<String> = report["findings"].as_array().unwrap().iter().map(spell).collect();
    assert_eq!(report["verdict"], verdict, "{}: {findings:#?}", report["target"]);
    for text in wanted {
        assert!(findings.iter().any(|finding| finding.starts_with(text)), "no `{text}` in {findings:#?}");
    }
}

fn is_root() -> bool {
    nix::unistd::geteuid().is_root()
}

/// A program run without privileges: as this user, or as nobody if this is root.
fn unprivileged(owner: &Owner, program: PathBuf) -> Command {
    if !is_root() {
        return owner.process(program);
    }
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut command = owner.process(hermes::environment().join("bin/python"));
    command.arg(project.join("tests/safehouse/as_nobody.py")).arg(owner.home.parent().unwrap());
    command.arg(project).arg(binary("safehouse").parent().unwrap()).arg("--").arg(program);
    command
}
