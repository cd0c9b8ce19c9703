//! From the arguments of Hermes' tools to actions.

use serde_json::Value;

use super::names::{self, ToolKind, kind_of};
use super::{decoded, flag, operations, unread};
use crate::base::text;
use crate::host::hermes::{config, jobs};
use crate::model::ToolCall;
use crate::model::action::{
    Action, Addition, Batch, Card, CardChange, Drive, Foreign, Handoff, Manage, Memo, Message, Patch, Process,
    Schedule, Search, Shell, SkillUse, SkillVerb,
};
use crate::reading::recipients;

pub(super) fn action_of(call: &ToolCall) -> Action {
    let text = |key| owned(call, key);
    let is_looking = is_looking(&call.operation());
    match kind_of(&call.tool) {
        ToolKind::Terminal => Action::Shell(Shell {
            command: maybe_empty(call, "command"),
            workdir: text("workdir"),
            is_background: flag(call, "background"),
        }),
        ToolKind::Code => Action::Code(text("code")),
        ToolKind::Process => Action::Process(process(call)),
        ToolKind::ReadFile => Action::Read(text("path")),
        ToolKind::SearchFiles => Action::Search(Search {
            path: text("path").unwrap_or_else(|| ".".to_owned()),
            glob: text("file_glob"),
            is_for_names: call.text("target") == Some("files"),
        }),
        ToolKind::WriteFile => Action::Write { path: text("path"), content: maybe_empty(call, "content") },
        ToolKind::Patch => Action::Patch(patch(call)),
        ToolKind::SkillView => Action::ViewSkill(SkillUse { verb: SkillVerb::View, ..skill_use(call) }),
        ToolKind::SkillManage => Action::EditSkills(operations(call).iter().map(skill_use).collect()),
        ToolKind::Memory => Action::Remember(operations(call).iter().map(memo).collect()),
        ToolKind::Todo => Action::Todo,
        ToolKind::Cron => Action::Schedule(Schedule {
            verb: call.operation(),
            is_looking,
            name: ["job_id", "name", "schedule"].into_iter().find_map(text).unwrap_or_default(),
            given: jobs::from_fields(&Value::Object(call.args.clone())),
        }),
        ToolKind::Delegate => Action::Delegate { is_looking },
        ToolKind::Batch => Action::Batch(batch(call)),
        ToolKind::Look => Action::Look,
        ToolKind::Browse => Action::Fetch {
            addresses: call.strings_under("url urls").into_iter().map(str::to_owned).collect(),
            opens_page: [names::EXTRACT_PAGE, names::NAVIGATE].contains(&call.tool.as_str()),
        },
        ToolKind::Drive => Action::Drive(Drive {
            is_looking,
            code: text("code").filter(|_| call.tool == "browser_exec"),
            typed: text("text").filter(|_| call.tool == "computer_use"),
            app: text("app"),
        }),
        ToolKind::Send => Action::Send { message: message(call), is_looking },
        ToolKind::Generate => Action::Generate { output: text("output_path") },
        ToolKind::CardComplete => card(call, CardChange::Complete(handoff(call))),
        ToolKind::CardReport => card(call, CardChange::Report),
        ToolKind::CardCreate => card(call, CardChange::Create),
        ToolKind::CardAttach => card(call, CardChange::Attach),
        ToolKind::CardEdit => card(call, CardChange::Edit),
        ToolKind::Manage => Action::Manage(manage(call)),
        ToolKind::Guard => Action::OwnTool,
        ToolKind::Unknown => Action::Foreign(Foreign {
            name: names::without_server(&call.tool).to_owned(),
            is_outside: names::is_from_a_server(&call.tool),
            command: text("command").or_else(|| text("cmd")),
            message: message(call),
        }),
    }
}

fn owned(call: &ToolCall, key: &str) -> Option<String> {
    call.text(key).map(str::to_owned)
}

fn maybe_empty(call: &ToolCall, key: &str) -> Option<String> {
    call.args.get(key)?.as_str().map(str::to_owned)
}

/// Whether the `action` of a tool that has many only looks at things.
fn is_looking(operation: &str) -> bool {
    const WORDS: &[&str] =
        &["list", "get", "show", "status", "search", "fetch", "info", "poll", "log", "wait", "capture", "display"];
    operation.split('_').any(|word| WORDS.contains(&word)) || matches!(operation, "recently_played" | "elements")
}

/// One word typed into a running program may be the answer to a password prompt.
pub(super) fn may_be_password(typed: &str) -> bool {
    typed.trim().len() > 3 && typed.split_whitespace().count() == 1 && !typed.contains("~/")
}

fn process(call: &ToolCall) -> Process {
    match (call.operation().as_str(), call.text("data")) {
        ("list" | "log", _) => Process::Show,
        ("wait", _) => Process::Wait,
        ("kill", _) => Process::Kill { id: owned(call, "session_id").unwrap_or_default() },
        ("write" | "submit", Some(text)) => {
            Process::Type { text: text.to_owned(), may_be_password: may_be_password(text) }
        }
        (operation, _) if is_looking(operation) => Process::Poll,
        _ => Process::Other,
    }
}

pub(super) fn patch(call: &ToolCall) -> Patch {
    Patch {
        path: owned(call, "path"),
        old: owned(call, "old_string").unwrap_or_default(),
        new: owned(call, "new_string").unwrap_or_default(),
        is_everywhere: flag(call, "replace_all"),
        multi_file: owned(call, "patch").or_else(|| (call.text("mode") == Some("patch")).then(String::new)),
    }
}

fn skill_use(operation: &ToolCall) -> SkillUse {
    SkillUse {
        verb: match operation.operation().as_str() {
            "view" => SkillVerb::View,
            "create" => SkillVerb::Create,
            "delete" => SkillVerb::Delete,
            "remove_file" => SkillVerb::RemoveFile,
            _ => SkillVerb::Edit,
        },
        name: owned(operation, "name"),
        category: owned(operation, "category"),
        file: owned(operation, "file_path"),
        text: owned(operation, "content").or_else(|| owned(operation, "new_string")),
        file_text: owned(operation, "file_content"),
        patch: owned(operation, "old_string").map(|old| Patch {
            path: None,
            old,
            new: owned(operation, "new_string").unwrap_or_default(),
            is_everywhere: operation.args.get("replace_all") == Some(&Value::Bool(true)),
            multi_file: None,
        }),
    }
}

fn memo(operation: &ToolCall) -> Memo {
    Memo {
        file: if operation.text("target") == Some("user") { "USER.md" } else { "MEMORY.md" },
        text: operation.strings_under("content new").join("\n\n"),
    }
}

/// Unwraps nested batches too, without recursion, since nothing limits how deep they go.
fn batch(call: &ToolCall) -> Batch {
    let mut batch = Batch::default();
    let mut pending = vec![call.clone()];
    while let Some(mut next) = pending.pop() {
        if kind_of(&next.tool) != ToolKind::Batch {
            next.action = action_of(&next);
            batch.calls.push(next);
            continue;
        }
        let entries = match next.args.get("calls").map(decoded) {
            Some(Value::Array(entries)) => entries,
            Some(entry) => vec![entry],
            None => vec![Value::Object(next.args)],
        };
        batch.is_malformed |= entries.is_empty();
        for entry in entries.iter().rev() {
            let tool = entry["name"].as_str().map(str::trim).filter(|name| !name.is_empty());
            let args = decoded(entry.get("arguments").or(entry.get("args")).unwrap_or(&Value::Null));
            batch.is_malformed |= tool.is_none() || !(args.is_object() || args.is_null());
            pending.extend(tool.map(|tool| unread(tool, args)));
        }
    }
    batch
}

fn message(call: &ToolCall) -> Message {
    const ADDRESSES: &str = "to target recipient recipients channel chat room user agent entity address email phone";
    let mut people = call.strings_under("to cc bcc recipient recipients attendee attendees guests invitees");
    let threads = call.strings_under("reply");
    people.retain(|person| !person.is_empty() && !threads.iter().any(|thread| std::ptr::eq(*thread, *person)));
    let people: Vec<&str> = people.into_iter().flat_map(|list| list.split(',')).map(str::trim).collect();
    let target = people.first().copied().or(call.strings_under(ADDRESSES).into_iter().find(|it| *it != "me"));
    let is_chat = |key: &&String| crate::model::Name::new(key).has_any("chat channel");
    let number = call.args.keys().filter(is_chat).find_map(|key| call.args[key].as_i64()).map(|it| it.to_string());
    // A reply goes to its mail's sender, besides those who get a copy.
    let is_to_sender =
        crate::model::Name::new(&call.tool).has_any("reply") && !people.is_empty() && !call.args.contains_key("to");
    let target = target.or(number.as_deref()).filter(|_| !is_to_sender);
    let further = people.iter().copied().chain(call.strings_under("email").into_iter().filter(|it| it.contains('@')));
    let is_plain = call.tool != names::SEND_MESSAGE && !crate::model::Name::new(&call.tool).has_any("reply comment");
    let named = is_plain.then(|| recipients::named_in(&Value::Object(call.args.clone()))).flatten();
    let (target, copies) = match named.as_deref() {
        Some([first, others @ ..]) => (Some(first.as_str()), others.to_vec()),
        _ => (target, further.filter(|other| Some(*other) != target).map(str::to_owned).collect()),
    };
    let (channel, address) = match (call.tool.as_str(), target) {
        (names::SEND_MESSAGE, Some(target)) => Some(target.split_once(':').unwrap_or((target, ""))).unzip(),
        (names::SEND_MESSAGE, None) => (None, Some("")),
        (tool, _) => (Some(tool), target),
    };
    let texts: Vec<&str> = call.strings().into_iter().map(|(_, text)| text).collect();
    let mut attachments = call.strings_under("file files path attachment attachments");
    attachments.extend(texts.iter().flat_map(|text| media_in(text)));
    Message {
        channel: channel.map(str::to_owned),
        address: address.map(str::to_owned),
        copies,
        is_fully_addressed: named.is_some(),
        attachments: attachments.into_iter().map(str::to_owned).collect(),
        digest: text::fingerprint(texts),
    }
}

/// Hermes attaches a file for each `MEDIA:path` in a message.
fn media_in(text: &str) -> impl Iterator<Item = &str> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    text.split("MEDIA:").skip(1).filter_map(|rest| {
        let rest = rest.trim_start();
        let quoted = rest.strip_prefix(QUOTES).and_then(|inner| inner.split(QUOTES).next());
        quoted.or_else(|| rest.split_whitespace().next())
    })
}

fn card(call: &ToolCall, change: CardChange) -> Action {
    Action::Card(Card {
        change,
        id: owned(call, "task_id").unwrap_or_default(),
        has_odd_id: call.args.get("task_id").is_some_and(|id| !id.is_string() && !id.is_null()),
        board: owned(call, "board"),
    })
}

fn handoff(call: &ToolCall) -> Handoff {
    let argument = |key| call.args.get(key).unwrap_or(&Value::Null);
    Handoff {
        prose: ["summary", "result"].into_iter().filter_map(|key| owned(call, key)).collect(),
        metadata: argument("metadata").clone(),
        artifacts: config::names(&decoded(argument("artifacts"))).iter().map(|it| it.trim().to_owned()).collect(),
    }
}

fn manage(call: &ToolCall) -> Manage {
    let addition = |item: &Value| {
        let name = item.as_str().or(item["id"].as_str()).or(item["name"].as_str()).unwrap_or_default().to_owned();
        match item["kind"].as_str().or(call.text("kind")) {
            Some("skill") => Addition::Skill(name),
            _ => Addition::Plugin(name),
        }
    };
    match call.operation().as_str() {
        operation if is_looking(operation) => Manage::Look,
        "switch" => Manage::Switch,
        "install" if call.tool == names::CATALOG => {
            let items = call.args.get("items").map(decoded).unwrap_or_default();
            Manage::Install(items.as_array().map_or(&[Value::Null][..], Vec::as_slice).iter().map(addition).collect())
        }
        _ => Manage::Other,
    }
}
