//! Every labelled case of the reader is kept, really run, undone, and compared byte for byte.
//!
//! `tests/recorded/not-undone.tsv` names those that do not come back, with what differs and what the product said.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::reader::answer_all;
use crate::support::binary;
use crate::support::gaps::Case;
use crate::support::hermes::can_isolate;
use crate::support::record::assert_recorded;

/// For each case, what is wrong after the undo. Empty if nothing is.
fn round_trips(cases: &[Case]) -> Vec<String> {
    let mut command = Command::new("python3");
    command.args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reader/round_trip.py")]);
    command.arg(binary("hermes-guards").parent().unwrap());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines: String = cases.iter().map(|case| format!("{}\n", case.data)).collect();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "it runs thousands of commands, and its record is for the programs that .ci/run installs"]
fn every_labelled_case_comes_back_but_those_named() {
    if !can_isolate() {
        return;
    }
    let mut faults = Vec::new();
    for (case, fault) in answer_all(round_trips).into_iter().filter(|(_, fault)| !fault.is_empty()) {
        faults.push((format!("{}/{}", case.subject, case.text("id")), fault));
    }
    assert_recorded("not-undone", &faults);
}
