//! Tokens that look real, as against all that might be a secret: samples, placeholders and code are let be.

use std::ops::Range;

use super::{is_secret_name, random};

/// A secret in a text. It never holds the secret itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// To follow "holds": "a GitHub token".
    pub kind: &'static str,
    pub span: Range<usize>,
}

pub const PRIVATE_KEY: &str = "a private key";

/// How the tokens of a service begin, and what they are called.
const ISSUED: &[(&str, &str)] = &[
    ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "a GitHub token"),
    ("glpat-", "a GitLab token"),
    ("sk_live_ rk_live_ whsec_", "a Stripe key"),
    ("xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", "a Slack token"),
    ("AKIA ASIA", "an AWS access key"),
    ("AIza ya29. GOCSPX-", "a Google key"),
    ("npm_ pypi-", "a package registry's token"),
    ("AGE-SECRET-KEY-", PRIVATE_KEY),
    ("sk- hf_ gsk_ r8_ dop_v1_ shpat_ xai- pplx- tvly- nvapi- SG.", "an API key"),
];

/// What people write where a secret is to go.
const PLACEHOLDERS: &str = "example sample placeholder your dummy fake mock changeme change_me change-me replace insert \
    redacted notreal not-real not_real xxxxx 00000000 ***** ... … < test_ test- _test -test _here -here";

/// The names of keys that are meant to be seen.
const PUBLIC: &[&str] = &["public", "publishable", "anon", "site_key", "sitekey", "fingerprint", "csrf", "page"];

/// The tokens in a text, in order.
pub fn tokens(text: &str) -> Vec<Token> {
    let classify = |span: Range<usize>| Some(Token { kind: kind_of(text, &span)?, span });
    super::find(text).into_iter().filter_map(classify).collect()
}

fn kind_of(text: &str, span: &Range<usize>) -> Option<&'static str> {
    let value = &text[span.clone()];
    if value.contains("PRIVATE KEY") {
        // Code that handles keys names their first line too, and has no key after it.
        let is_key_line = |line: &str| line.len() >= 40 && random::runs(line).next().is_some();
        let mut lines = value.split(|letter: char| letter.is_whitespace() || letter == '\\');
        return lines.by_ref().take(16).any(is_key_line).then_some(PRIVATE_KEY);
    }
    let lowered = value.to_ascii_lowercase();
    let has_digit_or_capital = value.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
    if !has_digit_or_capital || PLACEHOLDERS.split_whitespace().any(|word| lowered.contains(word)) {
        return None;
    }
    let is_issuer = |(starts, _): &&(&str, &str)| starts.split(' ').any(|start| value.starts_with(start));
    if let Some((_, kind)) = ISSUED.iter().find(is_issuer).filter(|_| value.len() >= 20 && has_long_part(value)) {
        return Some(kind);
    }
    let (before, after) = (&text[..span.start], &text[span.end..]);
    if before.ends_with("hooks.slack.com/services/") || before.ends_with("/api/webhooks/") {
        return has_long_part(value).then_some("a webhook's secret address");
    }
    let host = after.strip_prefix('@').and_then(|rest| rest.split([':', '/', ' ', '\n', '"', '\'']).next());
    if let Some(host) = host.filter(|_| before.ends_with(':')) {
        let is_real = host.contains('.') && !host.starts_with("127.") && !host.starts_with("0.");
        let is_chosen = value.len() >= 10 && !lowered.contains("pass") && !value.contains(['$', '{', '%', ',']);
        return (is_real && is_chosen).then_some("a password in an address");
    }
    if value.split_once(":AA").is_some_and(|(bot, _)| bot.bytes().all(|byte| byte.is_ascii_digit())) {
        return Some("a Telegram bot's token");
    }
    (is_random(value) && is_named_as_secret(before)).then_some("a secret")
}

/// A name such as `sk-fading-circle-3` is made of words.
fn has_long_part(value: &str) -> bool {
    value.split(['-', '_', '.', '/']).any(|part| part.len() >= 12) || random::is_random(value.as_bytes())
}

fn is_random(value: &str) -> bool {
    let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=_-.".contains(&byte));
    let is_hex = value.len() >= 32 && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex || (is_plain && value.len() >= 16 && random::is_random(value.as_bytes()))
}

/// Whether the text ends in a secret's name, or in the start of a header that signs in.
fn is_named_as_secret(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '"', '\'', '\\', ':', '=']);
    let name = before.rsplit(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter)).next();
    let name = name.unwrap_or_default().to_ascii_lowercase();
    let is_secret = is_secret_name(&name) || ["token", "secret", "bearer"].iter().any(|end| name.ends_with(end));
    is_secret && !PUBLIC.iter().any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RANDOM: &str = "q7Lm2Zt9KvB4nR8wXc1Yd5Hs3Jf6Gp0AeU2i";

    fn kinds(form: &str) -> Vec<&'static str> {
        tokens(&form.replace('#', RANDOM)).iter().map(|token| token.kind).collect()
    }

    #[test]
    fn real_tokens_are_found() {
        for (form, kind) in [
            ("auth = 'ghp_#'", "a GitHub token"),
            ("OPENAI_API_KEY=sk-proj-#", "an API key"),
            ("id: AKIA\x34Q7LM2ZT9KVB4NR8", "an AWS access key"),
            ("{\"key\": \"-----BEGIN PRIVATE KEY-----\\n##\\n-----END PRIVATE KEY-----\"}", PRIVATE_KEY),
            ("postgres://app:#@db.shop.net/app", "a password in an address"),
            ("https://hooks.slack.com/services/T01/B02/#", "a webhook's secret address"),
            ("bot 123456789:AA#", "a Telegram bot's token"),
            ("const accessToken = \"#\";", "a secret"),
            ("> Authorization: Bearer #", "a secret"),
            ("SONARR_API_KEY: 9fceb02d0ae598e95dc970b74767f193", "a secret"),
        ] {
            assert_eq!(kinds(form), [kind], "{form}");
        }
    }

    #[test]
    fn samples_and_code_are_let_be() {
        for form in [
            "GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
            "aws_access_key_id = AKIAIOSFODNN7EXAMPLE",
            "OPENAI_API_KEY=sk-your-openai-api-key-123456",
            "STRIPE_KEY=sk_test_#",
            "token = os.environ['GITHUB_TOKEN']",
            "password = form.cleaned_data['password1']",
            "let token = getAccessTokenForUser2(session)",
            "class=\"sk-fading-circle-spinner-12\"",
            "postgres://app:Secret12345@localhost/app postgres://user:password123@db.shop.net/app",
            "b'sk-ecdsa-sha2-nistp256@openssh.com' https://a.net:123,sam:x@b.net/",
            "if line == '-----BEGIN RSA PRIVATE KEY-----': parse(line)",
            "\"integrity\": \"sha512-#\", \"nextPageToken\": \"#\", public_key = #",
        ] {
            assert_eq!(kinds(form), [""; 0], "{form}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::base::testing::seeded(256))]
        #[test]
        fn every_token_lies_in_its_text(text in "(token=|://|:|@|sk-|ghp_|PRIVATE KEY|[a-zA-Z0-9]{0,30}|\\PC){0,12}") {
            proptest::prop_assert!(tokens(&text).iter().all(|token| text.get(token.span.clone()).is_some()));
        }
    }
}
