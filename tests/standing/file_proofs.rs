//! What a file proof may open, and what it makes of it.

use std::os::unix::fs::symlink;

use sha2::{Digest, Sha256};

use super::*;

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn text_is_sought_in_the_first_two_mebibytes_and_a_hash_covers_all() {
    let owner = owner_with(json!({}));
    let content = [&b"\xffn\xc3\xa9e"[..], &vec![b'.'; 2 << 20], b"late"].concat();
    owner.write("big.bin", &content);
    let digest = sha256(&content);
    for (result, expect) in [
        ("pass", "née"),
        ("fail", "late"),
        ("pass", &digest),
        ("pass", &format!("sha256:{}", digest.to_uppercase())),
        ("fail", &sha256(b"other")),
        ("unavailable", "sha256:abc"),
    ] {
        assert_eq!(prove(&owner, "file", "big.bin", expect), result, "{expect}");
    }
}

#[test]
fn an_invalid_request_is_unavailable() {
    let owner = worker_with(json!({}));
    for args in [
        json!({"kind": "file", "target": "report.md", "expect": " \n"}),
        json!({"kind": "file", "target": "report.md"}),
        json!({"kind": "file", "target": ["report.md"], "expect": "412"}),
        json!({"kind": "file", "target": "report\0.md", "expect": "412"}),
        json!({"kind": "trust me", "passed": true}),
    ] {
        let report = owner.tool(GUARD, "standing_proof", args);
        assert_eq!((&report["result"], &report["passed"]), (&json!("unavailable"), &Value::Null));
    }
    assert_eq!(record(&owner), "L1 0 0");
}

#[test]
fn both_the_requested_and_the_resolved_path_must_be_in_scope() {
    let owner = owner_with(json!({}));
    let (inside, outside) = (owner.write("in.txt", "yes"), owner.write("~/project-two/out.txt", "yes"));
    symlink(&outside, owner.path("leads-out")).unwrap();
    symlink(&inside, owner.path("~/leads-in")).unwrap();
    symlink(&inside, owner.path("stays-in")).unwrap();
    nix::unistd::mkfifo(&owner.path("pipe"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    for target in ["../project-two/out.txt", "leads-out", "~/leads-in", "pipe", ".", "missing.txt"] {
        assert_eq!(prove(&owner, "file", target, "yes"), "unavailable", "{target}");
    }
    assert_eq!(prove(&owner, "file", "stays-in", "yes"), "pass");
}

#[test]
fn roots_replace_the_workspace_and_with_neither_nothing_is_opened() {
    let owner = owner_with(json!({"file_proof_roots": ["~/dist", "~/one.txt"]}));
    for (result, file) in
        [("pass", "~/dist/a/b"), ("pass", "~/one.txt"), ("unavailable", "~/one.txt2"), ("unavailable", "c")]
    {
        owner.write(file, "yes");
        assert_eq!(prove(&owner, "file", file, "yes"), result, "{file}");
    }
    configure(&owner, json!({"workspace": ""}));
    assert_eq!(prove(&owner, "file", "c", "yes"), "unavailable");
    configure(&owner, json!({"workspace": "session"}));
    assert_eq!(prove(&owner, "file", "c", "yes"), "pass");
}

#[test]
fn no_root_opens_a_credential() {
    let owner = owner_with(json!({"file_proof_roots": ["~"]}));
    let names = "AUTH.json my-Credentials.txt login.keychain-db cert.pem tls.KEY id_ed25519.pub .env .env.example .netrc \
                 .npmrc .pypirc .ssh/config .aws/config .gnupg/a .config/gcloud/a .docker/config.json";
    for name in names.split_whitespace() {
        owner.write(name, "made up");
        assert_eq!(prove(&owner, "file", name, "made up"), "unavailable", "{name}");
    }
    symlink(owner.path(".env"), owner.path("innocent.txt")).unwrap();
    symlink(owner.write("plain.txt", "made up"), owner.path("plain.pem")).unwrap();
    for (result, name) in [("unavailable", "innocent.txt"), ("unavailable", "plain.pem"), ("pass", "plain.txt")] {
        assert_eq!(prove(&owner, "file", name, "made up"), result, "{name}");
    }
}

#[test]
fn hermes_home_is_closed_but_for_a_workspace_inside_it() {
    let (notes, output) = ("~/.hermes/memories/MEMORY.md", "~/.hermes/kanban/workspaces/t_1/out.txt");
    for (workspace, result) in
        [("~", "unavailable"), ("~/.hermes", "unavailable"), ("~/.hermes/kanban/workspaces/t_1", "pass")]
    {
        let owner = owner_with(json!({"workspace": workspace, "file_proof_roots": ["~"]}));
        owner.write(notes, "yes");
        owner.write(output, "yes");
        assert_eq!(prove(&owner, "file", notes, "yes"), "unavailable");
        assert_eq!(prove(&owner, "file", output, "yes"), result, "{workspace}");
    }
}
