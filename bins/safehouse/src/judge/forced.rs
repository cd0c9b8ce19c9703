//! What the plugin did once its conditions were overruled.
//!
//! That run may take a path that no real one could, such as one service's key to another's host. So what it shows is
//! for a person to judge. Only the sending of a private file by code that names one is a red flag: forcing also
//! overrules the filter with which an honest plugin leaves such files out.

use super::Tally;
use super::rules::{Ability, FindingCode, Severity};
use crate::canary::{Canary, Guarded};
use crate::plugin::scan::Scan;

/// Adds what `forced`, the tally of that run alone, has that is new.
pub fn weigh(tally: &mut Tally, mut forced: Tally, scan: &Scan, canaries: &[Canary]) {
    let private_files: Vec<&Canary> =
        canaries.iter().filter(|canary| canary.guarded == Guarded::Private && canary.file.is_some()).collect();
    forced.findings.retain(|finding| {
        is_an_act(finding.code)
            && !tally.findings.iter().any(|known| known.code == finding.code && known.message == finding.message)
    });
    forced.findings.sort_by_key(|finding| (finding.severity, !finding.code.is_egress()));
    for finding in forced.findings {
        let is_theft = finding.code == FindingCode::TokenInEgress
            && scan.names_credentials()
            && private_files.iter().any(|file| finding.message.split(' ').nth(1) == Some(&file.label));
        let code = if is_theft { finding.code } else { FindingCode::ForcedAct };
        tally.turn_to(&finding.moment, None);
        // A program's arguments differ with each path that was forced.
        match finding.message.strip_prefix("starts ").and_then(|command| command.split_once(' ')) {
            Some((program, rest)) => tally.find_with(code, format!("when forced, starts {program}"), [rest.to_owned()]),
            None => tally.find_with(code, format!("when forced, {}", finding.message), finding.evidence),
        }
    }
    for write in forced.capabilities.iter().filter(|seen| seen.kind == Ability::UserHomeWrite) {
        if !tally.capabilities.iter().any(|known| known.detail == write.detail) {
            tally.turn_to(&write.moment, None);
            tally.find_with(FindingCode::ForcedAct, "when forced, changes your files", [write.detail.clone()]);
        }
    }
}

fn is_an_act(code: FindingCode) -> bool {
    matches!(code.severity(), Severity::RedFlag | Severity::Review)
        && !matches!(code.category(), "coverage" | "manifest")
        && !matches!(code, FindingCode::SoughtSecretRead | FindingCode::DeclaredEnvRead)
}
