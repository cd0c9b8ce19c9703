//! One call in its setting: all that Tripwire and Moirai consult about it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use guards::base::clock::MINUTE;
use guards::hook::{Call, Hook, ToolCall};
use guards::host::hermes::tools;
use guards::model::Action;
use guards::reading::{Effect, Step, Target, Workplace, World, paths};
use serde_json::Value;

use crate::core::Core;
use crate::marks::{MarkKind, Marks};
use crate::settings::Settings;

pub struct Scene<'a> {
    pub hook: &'a Hook,
    pub call: Cow<'a, Call>,
    pub settings: &'a Settings,
    pub world: &'a World,
    pub workplace: Workplace<'a>,
    pub marks: Marks<'a>,
    /// How many of the files that the call deletes by name nothing could bring back.
    pub named_losses: OnceCell<usize>,
    is_untrusted: OnceCell<bool>,
}

impl<'a> Scene<'a> {
    pub fn new(core: &'a Core, hook: &'a Hook, call: &'a Call) -> Self {
        let (named_losses, is_untrusted) = Default::default();
        Self {
            hook,
            call: with_equivalent(hook, call),
            settings: &core.settings,
            world: &hook.world,
            workplace: hook.workplace(),
            marks: Marks::new(core.existing_store()),
            named_losses,
            is_untrusted,
        }
    }

    pub fn home(&self) -> &Path {
        self.world.home()
    }

    pub fn show(&self, path: &Path) -> String {
        paths::abbreviate(path, self.home())
    }

    pub fn workspace(&self) -> &Path {
        self.workplace.workspace()
    }

    /// Whether a path's name alone says that it can go.
    pub fn is_disposable(&self, path: &Path) -> bool {
        self.workplace.disposable(path).is_some()
    }

    /// Every effect, with its step.
    pub fn effects(&self) -> impl Iterator<Item = (&Step, &Effect)> {
        self.call.reading.steps.iter().flat_map(|step| step.effects.iter().map(move |effect| (step, effect)))
    }

    /// Whether the session took in outside content within the trust window. If that cannot be told, it did.
    pub fn is_untrusted(&self) -> bool {
        *self.is_untrusted.get_or_init(|| {
            let window = self.settings.context_trust_window_minutes * MINUTE;
            self.hook.last_untrusted_at().map_or(true, |at| at.is_some_and(|at| self.hook.now.since(at) < window))
        })
    }

    /// The value of the session's mark on a file.
    pub fn mark_on(&self, mark: MarkKind, path: &Path) -> Option<String> {
        self.marks.get(&self.hook.session.id, mark, &path.to_string_lossy()).map(|(value, _)| value)
    }

    /// Whether the owner lists a target's host as their own.
    pub fn is_own_host(&self, target: &Target) -> bool {
        let hosts = &self.settings.tripwire_trusted_hosts;
        target.host().is_some_and(|host| hosts.iter().any(|own| is_in_domain(&host, own)))
    }
}

/// Whether a host is a domain or below it.
pub fn is_in_domain(host: &str, domain: &str) -> bool {
    let domain = domain.trim_start_matches("*.").to_ascii_lowercase();
    host.strip_suffix(&domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// The call, with the effects of the command that a database or HTTP tool stands for.
fn with_equivalent<'a>(hook: &Hook, call: &'a Call) -> Cow<'a, Call> {
    let words =
        matches!(call.tool.action, Action::Foreign(_)).then(|| as_query(&call.tool).or_else(|| as_request(&call.tool)));
    let Some(command) = words.flatten().and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok()) else {
        return Cow::Borrowed(call);
    };
    let mut call = call.clone();
    let equivalent = hook.read(&tools::shell(&command)).reading;
    if let Some(step) = call.reading.steps.first_mut() {
        step.effects = equivalent.effects().cloned().collect();
    }
    Cow::Owned(call)
}

fn as_query(call: &ToolCall) -> Option<Vec<String>> {
    let name = call.tool.to_ascii_lowercase();
    let is_database = ["sql", "postgres", "database", "db", "supabase", "query"].iter().any(|word| name.contains(word));
    let sql = call.text("sql").or(call.text("statement").or(call.text("query")).filter(|_| is_database))?;
    Some(["psql", "-c", sql].map(str::to_owned).into())
}

fn as_request(call: &ToolCall) -> Option<Vec<String>> {
    let method = call.text("method")?.to_ascii_uppercase();
    let mut words: Vec<String> = ["curl", "-X", &method, "--url", call.text("url")?].map(str::to_owned).into();
    let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for body in ["body", "data", "json"].iter().filter_map(|key| call.args.get(*key)).filter(|body| !body.is_null()) {
        words.extend(["--data-raw".to_owned(), spelled(body)]);
    }
    Some(words)
}
