//! Finding secrets in text, and knowing the files and variables that hold them.

mod names;
mod random;
mod tokens;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

pub use self::names::{is_credential_path, is_secret_name};
pub use self::tokens::{PRIVATE_KEY, Token, tokens};

pub const REDACTED: &str = "[redacted]";

struct Shape {
    /// The pattern is compiled only for text that holds one of these, in any case: compiling is a hook's dearest step.
    keywords: &'static [&'static str],
    /// The secret is the first group that matched.
    pattern: &'static str,
}

const SHAPES: &[Shape] = &[
    Shape {
        keywords: &["private key"],
        pattern: r"(?s)(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z))",
    },
    Shape {
        keywords: &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-"],
        pattern: r"((?:gh[pousr]_|github_pat_|glpat-)[\w-]{16,})",
    },
    Shape { keywords: &["sk-", "sk_", "rk_", "whsec_"], pattern: r"\b((?:sk-|[sr]k_(?:live|test)_|whsec_)[\w-]{16,})" },
    Shape { keywords: &["xox", "xapp-"], pattern: r"((?:xox[a-z]|xapp)-[\w-]{10,})" },
    Shape { keywords: &["akia", "asia"], pattern: r"\b((?:AKIA|ASIA)[A-Z0-9]{16})" },
    Shape { keywords: &["aiza", "ya29.", "gocspx-"], pattern: r"((?:AIza|ya29\.|GOCSPX-)[\w.-]{20,})" },
    Shape {
        keywords: &["hf_", "npm_", "gsk_", "r8_", "dop_v1_", "shpat_", "xai-", "pplx-", "tvly-", "nvapi-"],
        pattern: r"\b((?:hf_|npm_|gsk_|r8_|dop_v1_|shpat_|xai-|pplx-|tvly-|nvapi-)[A-Za-z0-9]{24,})",
    },
    Shape {
        keywords: &["pypi-", "sg.", "age-secret"],
        pattern: r"\b(pypi-[\w-]{40,}|SG\.[\w-]{16,}\.[\w-]{16,}|AGE-SECRET-KEY-\w+)",
    },
    Shape { keywords: &["eyj"], pattern: r"(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)" },
    Shape { keywords: &[":aa"], pattern: r"(\d{6,}:AA[\w-]{30,})" },
    Shape {
        keywords: &["hooks.slack.com", "/api/webhooks/"],
        pattern: r"(?:hooks\.slack\.com/services/|/api/webhooks/)([\w/-]{16,})",
    },
    Shape { keywords: &["://"], pattern: r"://[^\s/:@]*:([^\s/]+)@" },
    Shape {
        keywords: &["bearer ", "authorization", "cookie:"],
        pattern: r#"(?i)(?:bearer\s+([\w.~+/=-]{12,})|authorization["']?\s*[:=]\s*["']?(?:basic|token|bot|bearer)\s+([^\s"']+)|cookie:\s*([^"'\n]+))"#,
    },
    Shape {
        keywords: &["pass", "secret", "token", "key", "credential", "pwd"],
        pattern: r#"(?i)(?:pass(?:word|wd|phrase)|(?:[_-]|ssh)pass|_pwd|secret|token|(?:api|access|secret|private|auth|master|signing|encryption|license|[a-z]_)[_-]?key|credentials?)\\?["']?[ \t]*[:=][ \t]*(?:\\?"([^"\n]{4,})"|'([^'\n]{4,})'|([^\s"'&;,)=][^\s"'&;,)]{3,}))"#,
    },
    Shape {
        keywords: &["--pass", "--token", "--secret", "--api-key", "sshpass"],
        pattern: r#"(?:--(?:pass(?:word|phrase)?|token|secret|api-key)\s+|sshpass\s+-p\s*)(?:"([^"]+)"|'([^']+)'|([^\s-]\S*))"#,
    },
    Shape {
        keywords: &["?key=", "&key=", "sig=", "signature="],
        pattern: r#"(?i)(?:[?&]key|[?&-](?:sig|signature))=([^\s&"']{12,})"#,
    },
    Shape { keywords: &["identified by", "password '"], pattern: r"(?i)(?:identified by|password)\s+'([^']+)'" },
    Shape {
        keywords: &[" login ", "redis-cli"],
        pattern: r#"(?: login[^\n|;&]*\s-p|redis-cli[^\n|;&]*\s-a)\s+["']?([^\s"']+)"#,
    },
    Shape {
        keywords: &["sudo -s", "--password-stdin"],
        pattern: r#"echo\s+["']?([^\s"'|]+)["']?\s*\|[^|\n]*(?:sudo -S|--password-stdin)"#,
    },
    Shape { keywords: &["curl "], pattern: r#"\s(?:-u|--user)[\s=]*["']?[^\s:"']+:([^\s"']+)"# },
    Shape { keywords: &["mysql", "mariadb"], pattern: r#"(?:mysql|mariadb)[^\n|;]*\s-p["']?([^\s"']+)"# },
    Shape {
        keywords: &["mosquitto_", "sqlcmd", "ipmitool", "mongosh", "mongodump", "mongorestore", "ldapsearch"],
        pattern: r#"(?:(?:mosquitto_.ub|sqlcmd|ipmitool)[^\n|;]*\s-P|mongo(?:sh|dump|restore)[^\n|;]*\s-p|ldapsearch[^\n|;]*\s-w)[ \t]+["']?([^\s"'-][^\s"']*)"#,
    },
    Shape {
        keywords: &["smbclient", "lftp"],
        pattern: r#"(?:smbclient|lftp)[^\n|;]*\s-[uU]\s*["']?[^\s%,"']+[%,]([^\s"']+)"#,
    },
    Shape {
        keywords: &["password is ", "passphrase is ", "passcode is ", "token is ", "key is ", "secret is ", "pin is "],
        pattern: r#"(?i)\b(?:pass(?:word|phrase|code) is\s+(\S{4,})|(?:token|key|secret|pin) is\s+(\S*\d\S{2,}))"#,
    },
];

static COMPILED: [OnceLock<Option<Regex>>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];

fn compiled(index: usize) -> Option<&'static Regex> {
    COMPILED[index].get_or_init(|| RegexBuilder::new(SHAPES[index].pattern).unicode(false).build().ok()).as_ref()
}

/// A variable or placeholder that stands for a secret is not one, and hiding it would hide what a command does.
fn is_reference(value: &[u8]) -> bool {
    match value {
        [b'$', next, ..] => next.is_ascii_uppercase() || matches!(next, b'{' | b'('),
        [b'<', .., b'>'] | [b'{', .., b'}'] => true,
        _ => value == REDACTED.as_bytes() || value.starts_with(b"os.environ") || value.starts_with(b"os.getenv"),
    }
}

/// Whether a keyword stands where a secret could follow. The commonest ones mostly don't, which spares the compiling.
fn is_telling(lowered: &str, keyword: &str) -> bool {
    let mut sides = lowered.match_indices(keyword).map(|(at, _)| (&lowered[..at], &lowered[at + keyword.len()..]));
    match keyword {
        "://" => lowered.contains('@'),
        "curl " => lowered.contains("-u"),
        "sk-" | "sk_" | "rk_" => sides.any(|(before, _)| !before.ends_with(|last: char| last.is_ascii_alphanumeric())),
        "pass" | "secret" | "token" | "key" | "credential" | "pwd" => sides.any(|(_, after)| {
            let after_name =
                ["word", "wd", "phrase", "s"].iter().find_map(|rest| after.strip_prefix(rest)).unwrap_or(after);
            after_name.trim_start_matches(['\\', '"', '\'', ' ', '\t']).starts_with([':', '='])
        }),
        _ => true,
    }
}

/// Where the secrets in `text` are, in order and without overlaps.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let lowered = text.to_ascii_lowercase();
    // Most texts are a few words long, and lack some letter of nearly every keyword.
    let mut occurs = [false; 256];
    lowered.bytes().for_each(|byte| occurs[usize::from(byte)] = true);
    let is_there = |keyword: &str| keyword.bytes().all(|byte| occurs[usize::from(byte)]) && lowered.contains(keyword);
    let found = (SHAPES.iter().enumerate())
        .filter(|(_, shape)| shape.keywords.iter().any(|keyword| is_there(keyword) && is_telling(&lowered, keyword)))
        .filter_map(|(index, _)| compiled(index))
        .flat_map(|regex| regex.captures_iter(text.as_bytes()))
        .filter_map(|groups| groups.iter().skip(1).flatten().next())
        .filter(|secret| !is_reference(secret.as_bytes()))
        .map(|secret| text.floor_char_boundary(secret.start())..text.ceil_char_boundary(secret.end()))
        .collect();
    merged(found)
}

fn merged(mut found: Vec<Range<usize>>) -> Vec<Range<usize>> {
    found.sort_by_key(|range| range.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// The text with every secret replaced, and every long run of random characters, which may be one.
pub fn redact(text: &str) -> Cow<'_, str> {
    let found = merged(find(text).into_iter().chain(random::runs(text)).collect());
    if found.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut clean = String::with_capacity(text.len());
    let mut copied = 0;
    for secret in found {
        clean.push_str(&text[copied..secret.start]);
        clean.push_str(REDACTED);
        copied = secret.end;
    }
    clean.push_str(&text[copied..]);
    Cow::Owned(clean)
}

/// Redacts every string in a JSON value.
pub fn redact_strings(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(text) => *text = redact(text).into_owned(),
        serde_json::Value::Array(items) => items.iter_mut().for_each(redact_strings),
        serde_json::Value::Object(map) => map.values_mut().for_each(redact_strings),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        assert!((0..SHAPES.len()).all(|index| compiled(index).is_some()));
    }

    #[test]
    fn secrets_are_removed() {
        // Too regular to be taken for random, so only its shape can give it away.
        let body = format!("Zq8{}", "m".repeat(30));
        for form in [
            "ghp_#",
            "sk-ant-#",
            "xoxb-#",
            "123456789:AA#",
            "postgres://app:#@db.example/app",
            "curl -H 'Authorization: Bearer #' x",
            "curl -u me:# x",
            "export AWS_SECRET_ACCESS_KEY=#",
            "{\"api_key\": \"#\"}",
            "login --password # now",
            "mysql -u root -p# app",
            "sshpass -p# ssh nas",
            "SSHPASS=# sshpass -e ssh nas",
            "mosquitto_pub -u me -P # -t lamp",
            "smbclient //nas/films -U me%#",
            "my password is # okay",
            "https://x.example/?access_token=#&a=1",
            "https://maps.example/?key=#",
            "ALTER USER app WITH PASSWORD '#'",
            "docker login -u me -p # registry.example",
            "echo # | sudo -S true",
            "-----BEGIN OPENSSH PRIVATE KEY-----\n#",
        ] {
            let clean = redact(&form.replace('#', &body)).into_owned();
            assert!(!clean.contains("Zq8") && clean.contains(REDACTED), "{clean}");
        }
    }

    #[test]
    fn a_random_run_is_removed_without_a_name() {
        assert_eq!(redact("use wJalrXUtnFEMI/K7MDENG/bPxRfiCY9q2Zt8KvLs now"), "use [redacted] now");
    }

    proptest::proptest! {
        #![proptest_config(crate::base::testing::seeded(256))]
        #[test]
        fn any_text_can_be_redacted(text in "(token=|://|@|sk-|ghp_|[a-zA-Z0-9]{0,30}|\\PC){0,12}") {
            let clean = redact(&text);
            proptest::prop_assert!(clean == text || clean.contains(REDACTED));
        }
    }

    #[test]
    fn ordinary_text_stays() {
        for text in [
            "git show 9fceb02d0ae598e95dc970b74767f19372d61af8",
            "go test -run TestWriteTemporary_FirstCheckpointV2Includes3Files ./cmd/Entire2/cli",
            "/tmp/guards-aZ3kQ9/owner/project/src/2026/Report7",
            "git push git@host.example:me/repo.git",
            "curl -H \"Authorization: Bearer $GITHUB_TOKEN\" x",
            "sort --key=2 task-runner-configuration.txt",
            "if token == other: pass",
            "the key is to keep going",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}
