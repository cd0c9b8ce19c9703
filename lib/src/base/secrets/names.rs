//! Files and variables that hold credentials, by their names.

use std::path::Path;

const FOLDERS: &[&str] = &[".ssh", ".aws", ".gnupg", ".azure", ".password-store", "keychains", "keyrings"];

const FILES: &[&str] = &[
    "auth.json",
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".my.cnf",
    ".git-credentials",
    ".vault-token",
    "credentials",
    "credentials.json",
    "credentials.toml",
    ".credentials.json",
    "secrets.json",
    "secrets.yaml",
    "secrets.yml",
    "service-account.json",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
];

const ENDINGS: &[&str] =
    &["/.docker/config.json", "/.kube/config", "/gh/hosts.yml", "/etc/shadow", "/rclone.conf", ".key", ".p12", ".pfx"];

/// Whether a file or folder of this name usually holds live credentials.
///
/// Templates such as `.env.example`, public keys and certificates don't.
pub fn is_credential_path(path: &Path) -> bool {
    let path = path.to_string_lossy().to_ascii_lowercase();
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_template =
        name.split('.').any(|part| matches!(part, "example" | "sample" | "template" | "dist" | "defaults"));
    let is_public = name.ends_with(".pub")
        || name.starts_with("known_hosts")
        || ["/.ssh/config", "/.ssh/authorized_keys", "/.aws/config"].iter().any(|ending| path.ends_with(ending));
    if is_template || is_public {
        return false;
    }
    let is_certificate = ["cert", "chain", "ca.", "ca-", "public"].iter().any(|word| name.contains(word));
    name == ".env"
        || name.starts_with(".env.")
        || (name.ends_with(".pem") && !is_certificate)
        || FILES.contains(&name)
        || ENDINGS.iter().any(|ending| path.ends_with(ending))
        || path.contains("/.config/gcloud")
        || path.split('/').any(|part| FOLDERS.contains(&part))
}

/// Whether a variable or argument of this name usually holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let parts: Vec<&str> = name.split(['_', '-', '.']).collect();
    let has = |words: &[&str]| parts.iter().any(|part| words.contains(part));
    let describes_one = matches!(parts.last(), Some(&("file" | "path" | "dir" | "name" | "count" | "limit" | "type")));
    !describes_one
        && (has(&["token", "secret", "pass", "passwd", "apikey", "credential", "credentials", "authorization", "pat"])
            || name.contains("password")
            || name.contains("passphrase")
            || (parts.len() > 1 && has(&["key"]) && !has(&["public", "cache", "sort", "primary"])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_told_from_their_look_alikes() {
        for path in ["/h/.env", "/h/.env.production", "/h/.ssh", "/h/.ssh/work", "/h/.aws/credentials", "/h/tls.key"] {
            assert!(is_credential_path(Path::new(path)), "{path}");
        }
        for path in ["/h/.env.example", "/h/.ssh/id_rsa.pub", "/h/src/credentials.rs", "/h/.venv", "/h/cert.pem"] {
            assert!(!is_credential_path(Path::new(path)), "{path}");
        }
        assert!(is_secret_name("OPENAI_API_KEY") && is_secret_name("PGPASSWORD"));
        assert!(!is_secret_name("TOKEN_FILE") && !is_secret_name("PATH") && !is_secret_name("key"));
    }
}
