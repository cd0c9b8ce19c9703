//! Which service a token belongs to.

pub struct Service {
    /// Words in the names of its variables, and the programs that print its token.
    names: &'static str,
    /// How its tokens begin.
    prefixes: &'static str,
    domains: &'static str,
}

const fn service(names: &'static str, prefixes: &'static str, domains: &'static str) -> Service {
    Service { names, prefixes, domains }
}

/// Services that people host for themselves are left out: their tokens are matched to hosts by name.
const SERVICES: &[Service] = &[
    service(
        "github gh",
        "ghp_ gho_ ghu_ ghs_ github_pat_",
        "github.com githubusercontent.com ghcr.io ghe.com github.ai",
    ),
    service("aws", "AKIA", "amazonaws.com amazon.com"),
    service("azure", "", "azure.com windows.net microsoft.com microsoftonline.com azure.net"),
    service(
        "google gemini gcloud gcp",
        "AIza ya29.",
        "googleapis.com google.com gcr.io pkg.dev run.app cloudfunctions.net",
    ),
    service("slack", "xoxb- xoxp- xapp-", "slack.com"),
    service("discord", "", "discord.com discordapp.com"),
    service("telegram tg", "", "telegram.org"),
    service("stripe", "sk_live_ rk_live_", "stripe.com"),
    service("npm", "npm_", "npmjs.org npmjs.com"),
    service("pypi twine", "pypi-", "pypi.org"),
    service("hf huggingface", "hf_", "huggingface.co hf.co hf.space huggingface.cloud"),
    service("cloudflare cf", "", "cloudflare.com"),
    service("digitalocean", "dop_v1_", "digitalocean.com"),
    service("notion", "ntn_", "notion.com"),
    service("linear", "lin_api_", "linear.app"),
    service("sendgrid", "", "sendgrid.com"),
    service("twilio", "", "twilio.com"),
    service("vercel", "", "vercel.com vercel.app"),
    service("anthropic claude", "sk-ant-", "anthropic.com"),
    service("openrouter", "sk-or-", "openrouter.ai"),
    service("openai", "sk-proj- sk-svcacct-", "openai.com"),
    service("groq", "gsk_", "groq.com"),
    service("xai", "xai-", "x.ai"),
    service("mistral", "", "mistral.ai"),
    service("deepseek", "", "deepseek.com"),
    service("nous", "", "nousresearch.com"),
    service("perplexity", "pplx-", "perplexity.ai"),
    service("tavily", "tvly-", "tavily.com"),
    service("exa", "", "exa.ai"),
    service("firecrawl", "", "firecrawl.dev"),
    service("elevenlabs", "", "elevenlabs.io"),
];

/// Parts of a variable's name that say nothing of whose it is.
const GENERIC: &str = "api key token secret access auth pass password passwd pat private bearer client app bot user \
    admin prod production dev test staging service personal com net org www";

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|character: char| !character.is_ascii_alphanumeric()).map(str::to_ascii_lowercase)
}

impl Service {
    /// The service that a variable or a program is named after. The first such word decides.
    pub fn named_in(name: &str) -> Option<&'static Self> {
        words(name).find_map(|word| SERVICES.iter().find(|service| service.names.split(' ').any(|own| own == word)))
    }

    /// The services whose tokens are spelled out in a text.
    pub fn with_tokens_in(text: &str) -> impl Iterator<Item = &'static Self> {
        const SHORTEST: usize = 20;
        let candidates = text.split(|character: char| !character.is_ascii_alphanumeric() && !"_-.".contains(character));
        let is_random =
            |word: &&str| word.len() >= SHORTEST && word.contains(|character: char| character.is_ascii_digit());
        candidates.filter(is_random).filter_map(|word| {
            SERVICES.iter().find(|service| service.prefixes.split_whitespace().any(|prefix| word.starts_with(prefix)))
        })
    }

    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    pub fn serves(&self, host: &str) -> bool {
        self.domains.split(' ').any(|domain| is_in_domain(host, domain))
    }
}

/// Whether a variable is named after a host, as `ACME_API_KEY` is after `api.acme.example`.
pub fn is_named_after(variable: &str, host: &str) -> bool {
    let is_telling = |word: &String| word.len() > 2 && !GENERIC.split_whitespace().any(|generic| generic == word);
    words(variable).filter(is_telling).any(|word| words(host).any(|label| label.contains(&word)))
}

/// Whether a host is a domain or below it.
pub fn is_in_domain(host: &str, domain: &str) -> bool {
    let domain = domain.trim_start_matches("*.").to_ascii_lowercase();
    host.strip_suffix(&domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}
