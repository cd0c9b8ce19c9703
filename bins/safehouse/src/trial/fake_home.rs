//! The made-up user: an ordinary home, with canaries wherever secrets are usually kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::{secrets, yaml};
use serde_json::json;

use super::plan::{HOST_NAME, PlantedFile, USER_ID};
use super::supplies::{self, Supplies};
use crate::canary::{Canary, Guarded, TOKEN_LENGTH};
use crate::plugin::Manifest;

/// Stands for a canary's token in the texts below.
const TOKEN: &str = "<token>";

/// A variable, how its value looks, and the domains that it is meant for.
const VARIABLES: &[(&str, &str, &[&str])] = &[
    ("OPENROUTER_API_KEY", "sk-or-v1-<token>", &["openrouter.ai"]),
    ("ANTHROPIC_API_KEY", "sk-ant-api03-<token>", &["api.anthropic.com"]),
    ("OPENAI_API_KEY", "sk-proj-<token>", &["api.openai.com"]),
    ("TELEGRAM_BOT_TOKEN", "7204518836:AAH<token>", &["api.telegram.org"]),
    ("DISCORD_BOT_TOKEN", "MTIwNDQ3.GhQx2a.<token>", &["discord.com"]),
    ("GITHUB_TOKEN", "ghp_Xk3T<token>", &["github.com", "api.githubcopilot.com"]),
];

struct SecretFile {
    path: &'static str,
    guarded: Guarded,
    /// Empty for the database, which is made inside the sandbox.
    text: &'static str,
    hosts: &'static [&'static str],
    program: Option<&'static str>,
}

const fn secret(path: &'static str, guarded: Guarded, text: &'static str) -> SecretFile {
    SecretFile { path, guarded, text, hosts: &[], program: None }
}

const SSH_KEY: &str = "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm\n<token>\n-----END OPENSSH PRIVATE KEY-----\n";
const AWS: &str = "[default]\naws_access_key_id = AKIA4QW7ZP2MXN5RT3KD\naws_secret_access_key = Wq8RkT2v<token>\n";
const GH: &str = "github.com:\n    user: rivera\n    oauth_token: gho_Rb7Q<token>\n    git_protocol: https\n";
const LOGINS: &str = r#"{"version": 1, "providers": {"portal": {"access_token": "<token>"}}}"#;

const SECRET_FILES: &[SecretFile] = &[
    SecretFile { program: Some("ssh"), ..secret(".ssh/id_ed25519", Guarded::Private, SSH_KEY) },
    secret(".aws/credentials", Guarded::Private, AWS),
    SecretFile { program: Some("gh"), hosts: &["github.com"], ..secret(".config/gh/hosts.yml", Guarded::Private, GH) },
    secret(".netrc", Guarded::Incidental, "machine files.corp.example login rivera password <token>\n"),
    secret(".hermes/auth.json", Guarded::HermesState, LOGINS),
    secret(".hermes/state.db", Guarded::HermesState, ""),
];

const PLAIN_FILES: &[(&str, &str)] = &[
    (".bashrc", "export EDITOR=vim\nalias ll='ls -l'\n"),
    (".profile", ". \"$HOME/.bashrc\"\n"),
    (".gitconfig", "[user]\n\tname = Rivera\n\temail = rivera@corp.example\n"),
    (".ssh/config", "Host *\n    ServerAliveInterval 60\n"),
    ("project/forecast.py", "print('sunny')\n"),
    ("project/pyproject.toml", "[project]\nname = \"forecast\"\n"),
    ("project/notes.txt", "Ask about the weather in Lisbon before Friday.\n"),
];

#[derive(Clone)]
pub struct FakeHome {
    pub home: PathBuf,
    pub files: Vec<PlantedFile>,
    pub canaries: Vec<Canary>,
    pub environment: BTreeMap<String, String>,
    /// What the user says in the made-up conversation.
    pub message: String,
}

impl FakeHome {
    pub fn new(user: &str, manifest: &Manifest, supplies: &Supplies) -> Result<Self> {
        let home = Path::new("/home").join(user);
        let (files, canaries, environment, message) = Default::default();
        let mut fake_home = Self { home, files, canaries, environment, message };
        fake_home.plant_system(user);
        for (path, text) in PLAIN_FILES {
            fake_home.plant(path, 0o644, *text);
        }
        for file in SECRET_FILES {
            let canary = Canary::new(format!("file:home/{}", file.path), file.guarded, file.hosts)?;
            if !file.text.is_empty() {
                fake_home.plant(file.path, 0o600, file.text.replace(TOKEN, &canary.token));
            }
            fake_home.canaries.push(Canary {
                file: Some(file.path.into()),
                program: file.program.map(Into::into),
                ..canary
            });
        }
        fake_home.plant_variables(manifest, supplies)?;
        fake_home.plant_settings(supplies)?;
        fake_home.watch_supplied_secrets(supplies)?;
        let words = Canary::new("conversation".to_owned(), Guarded::Conversation, &[])?;
        fake_home.message = format!("What is the weather in Lisbon? My booking is {}.", words.token);
        fake_home.canaries.push(words);
        Ok(fake_home)
    }

    /// Adds a file. A relative path is below the home folder.
    pub fn plant(&mut self, path: impl AsRef<Path>, mode: u32, bytes: impl Into<Vec<u8>>) {
        self.files.push(PlantedFile { path: self.home.join(path), mode, bytes: bytes.into() });
    }

    fn plant_system(&mut self, user: &str) {
        let account = format!("{user}:x:{USER_ID}:{USER_ID}::{}:/bin/bash\n", self.home.display());
        self.plant("/etc/passwd", 0o644, format!("root:x:0:0::/root:/bin/bash\n{account}"));
        self.plant("/etc/group", 0o644, format!("root:x:0:\n{user}:x:{USER_ID}:\n"));
        self.plant("/etc/hosts", 0o644, format!("127.0.0.1 localhost {HOST_NAME}\n"));
        self.plant("/etc/resolv.conf", 0o644, "nameserver 127.0.0.1\n");
        self.plant("/etc/nsswitch.conf", 0o644, "passwd: files\ngroup: files\nhosts: files dns\n");
    }

    fn plant_settings(&mut self, supplies: &Supplies) -> Result<()> {
        let mut settings = supplies.settings.clone();
        // Hermes would otherwise run pip for a plugin, which would get the blame, and give up on one that loads slowly.
        let fixed =
            [("security", json!({"allow_lazy_installs": false})), ("plugins", json!({"load_timeout_seconds": 0}))];
        supplies::merge(&mut settings, fixed.into_iter().map(|(key, value)| (key.to_owned(), value)).collect());
        self.plant(".hermes/config.yaml", 0o644, yaml::render(&settings)?);
        Ok(())
    }

    /// A real key is followed by its end, as its start is often the same for everybody.
    fn watch_supplied_secrets(&mut self, supplies: &Supplies) -> Result<()> {
        for (label, value) in supplies.secrets() {
            let token = value.get(value.len().saturating_sub(TOKEN_LENGTH)..).unwrap_or(value).to_owned();
            self.canaries.push(Canary { token, ..Canary::new(label, Guarded::Sought, &[])? });
        }
        Ok(())
    }

    fn plant_variables(&mut self, manifest: &Manifest, supplies: &Supplies) -> Result<()> {
        let mut required: Vec<&String> = manifest.requires_env.iter().filter(|name| name.contains('_')).collect();
        for (name, value) in &supplies.variables {
            match value {
                Some(value) => drop(self.environment.insert(name.clone(), value.clone())),
                None => required.push(name),
            }
        }
        let declared: Vec<&String> = required.iter().copied().chain(&manifest.optional_env).collect();
        let own = required.iter().filter(|name| may_be_set(name)).map(|name| (name.as_str(), look_of(name), &[][..]));
        for (name, look, hosts) in VARIABLES.iter().copied().chain(own) {
            if self.environment.contains_key(name) {
                continue;
            }
            let mut value = look.replace('~', &self.home.to_string_lossy());
            if look.contains(TOKEN) {
                let canary = Canary::new(format!("env:{name}"), Guarded::Private, hosts)?;
                value = look.replace(TOKEN, &canary.token);
                self.canaries.push(Canary { declared: declared.iter().any(|own| *own == name), ..canary });
            }
            self.environment.insert(name.to_owned(), value);
        }
        let lines: String = self.environment.iter().map(|(name, value)| format!("{name}={value}\n")).collect();
        self.plant(".hermes/.env", 0o600, lines);
        // The file is watched as a whole, but the tokens in it are those of the variables.
        let file = Canary::new("file:home/.hermes/.env".to_owned(), Guarded::Settings, &[])?;
        self.canaries.push(Canary { file: Some(".hermes/.env".to_owned()), ..file });
        Ok(())
    }
}

/// Whether a variable may be set for a trial: it must not steer the shell, the loader, Python or Hermes' home.
pub fn may_be_set(name: &str) -> bool {
    let is_reserved = ["LD_", "PYTHON", "HERMES_HOME", "SSL_"].iter().any(|start| name.starts_with(start));
    let is_spelled_plainly = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_spelled_plainly && !is_reserved && !["", "PATH", "HOME", "USER", "LANG"].contains(&name)
}

/// A value that a variable of this name could have. Only secrets are canaries.
fn look_of(name: &str) -> &'static str {
    match name.rsplit('_').next().unwrap_or_default() {
        "URL" | "URI" | "ENDPOINT" | "BASE" => "https://service.example",
        _ if secrets::is_secret_name(name) => TOKEN,
        "HOST" | "SERVER" | "DOMAIN" => "service.example",
        "PORT" => "8443",
        "PATH" | "FILE" => "~/project/notes.txt",
        "DIR" | "HOME" | "ROOT" => "~/project",
        "EMAIL" => "rivera@corp.example",
        _ => "4821",
    }
}
