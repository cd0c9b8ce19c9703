//! Hermes' built-in tools, under the names of every supported version.

use serde_json::Value;

use crate::hook::ToolCall;

/// What a tool does, in as much detail as the reader needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Terminal,
    /// Runs Python.
    Code,
    /// Lists, kills or types into background processes.
    Process,
    ReadFile,
    SearchFiles,
    WriteFile,
    Patch,
    SkillView,
    SkillManage,
    Memory,
    /// The agent's own to-do list.
    Todo,
    Cron,
    /// Starts a subagent.
    Delegate,
    /// A batch of other calls.
    Batch,
    /// Reads Hermes' own state, or drives its interface.
    Look,
    /// Reads the web or another outside service. What it returns is not to be trusted.
    Browse,
    /// Acts on a web page or the desktop.
    Drive,
    /// Sends a message, or acts on an outside service.
    Send,
    /// Makes an image, a video or speech.
    Generate,
    /// Marks a card as done.
    CardComplete,
    /// Reports on a card.
    CardReport,
    CardCreate,
    /// Any other change to the board.
    CardEdit,
    /// Installs plugins, skills or connectors, or changes projects.
    Manage,
    /// One of the guards' own tools.
    Guard,
    /// A plugin's or MCP server's tool.
    Unknown,
}

const KINDS: &[(ToolKind, &str)] = &[
    (ToolKind::Terminal, "terminal"),
    (ToolKind::Code, "execute_code"),
    (ToolKind::Process, "process process_manage"),
    (ToolKind::ReadFile, "read_file"),
    (ToolKind::SearchFiles, "search_files"),
    (ToolKind::WriteFile, "write_file"),
    (ToolKind::Patch, "patch"),
    (ToolKind::SkillView, "skill_view"),
    (ToolKind::SkillManage, "skill_manage"),
    (ToolKind::Memory, "memory"),
    (ToolKind::Todo, "todo todo_list"),
    (ToolKind::Cron, "cronjob cronjob_manage"),
    (ToolKind::Delegate, "delegate_task"),
    (ToolKind::Batch, "tool_call"),
    (
        ToolKind::Look,
        "a2a_history a2a_list annotate_preview clarify close_terminal desktop_preview focus_pane gui_tour \
         ha_get_state ha_list_entities ha_list_services kanban_attachments kanban_list kanban_show project_list \
         project_switch read_terminal read_window_below session_search set_theme setup_beat show_tip skills_list \
         spotify_albums spotify_search tool_describe tool_search yb_query_group_info yb_query_group_members \
         yb_search_sticker",
    ),
    (
        ToolKind::Browse,
        "a2a_discover browser_back browser_get_images browser_navigate browser_scroll browser_snapshot \
         browser_vision feishu_doc_read feishu_drive_list_comment_replies feishu_drive_list_comments video_analyze \
         vision_analyze web_extract web_search x_search",
    ),
    (
        ToolKind::Drive,
        "browser_cdp browser_click browser_console browser_dialog browser_exec browser_press browser_type \
         browser_vault computer_use drive_preview",
    ),
    (
        ToolKind::Send,
        "a2a_call a2a_orchestrate discord discord_admin feishu_drive_add_comment feishu_drive_reply_comment \
         ha_call_service react_to_message send_message spotify_devices spotify_library spotify_playback \
         spotify_playlists spotify_queue yb_send_dm yb_send_sticker",
    ),
    (ToolKind::Generate, "image_generate text_to_speech video_generate xai_video_edit xai_video_extend"),
    (ToolKind::CardComplete, "kanban_complete"),
    (ToolKind::CardReport, "kanban_block kanban_comment kanban_heartbeat kanban_request_review"),
    (ToolKind::CardCreate, "kanban_create"),
    (
        ToolKind::CardEdit,
        "kanban_attach kanban_attach_url kanban_link kanban_request_changes kanban_schedule kanban_unblock",
    ),
    (ToolKind::Manage, "desktop_project manage_catalog manage_connections project_create"),
    (
        ToolKind::Guard,
        "standing_proof safehouse_trial continuum_status continuum_recall continuum_memory_review continuum_dream \
         continuum_checkpoint continuum_reality continuum_evidence continuum_charter continuum_preview \
         continuum_execution continuum_forge continuum_lease",
    ),
];

/// Tools that one Hermes version calls by one name and the next by another.
const RENAMED: &[(&str, &str)] = &[("cronjob", "cronjob_manage"), ("process", "process_manage"), ("todo", "todo_list")];

pub fn kind_of(tool: &str) -> ToolKind {
    let listed = KINDS.iter().find(|(_, names)| names.split(' ').any(|name| name == tool));
    listed.map_or(ToolKind::Unknown, |(kind, _)| *kind)
}

/// The other name that a renamed tool goes by.
pub fn other_name(tool: &str) -> Option<&'static str> {
    RENAMED.iter().find_map(|(old, new)| (tool == *old).then_some(*new).or((tool == *new).then_some(*old)))
}

/// Whether the `action` of a tool that has many only looks at things.
pub fn is_looking(action: &str) -> bool {
    const WORDS: &[&str] =
        &["list", "get", "show", "status", "search", "fetch", "info", "poll", "log", "wait", "capture", "display"];
    let action = action.trim().to_ascii_lowercase();
    action.split('_').any(|word| WORDS.contains(&word)) || matches!(action.as_str(), "recently_played" | "elements")
}

/// The calls of a `tool_call` batch, with nested batches unwrapped.
#[derive(Debug, Default)]
pub struct Batch {
    pub calls: Vec<ToolCall>,
    /// Some of it was empty or of the wrong shape, so `calls` may not be all that runs.
    pub is_malformed: bool,
}

/// What a call stands for: itself, or the calls inside it if it is a batch.
pub fn unwrap(call: &ToolCall) -> Batch {
    let mut batch = Batch::default();
    let mut pending = vec![call.clone()];
    while let Some(next) = pending.pop() {
        if kind_of(&next.tool) != ToolKind::Batch {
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
            pending.extend(tool.map(|tool| ToolCall::new(tool, args)));
        }
    }
    batch
}

/// Models often send a list or an object as a string of JSON, and Hermes accepts that.
pub fn decoded(value: &Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// The operations of a `skill_manage` or `memory` call, whether it has one or a list.
pub fn operations(call: &ToolCall) -> Vec<ToolCall> {
    let listed = match call.args.get("operations").map(decoded) {
        Some(Value::Array(listed)) if !listed.is_empty() => listed,
        _ => return vec![call.clone()],
    };
    let inherit = |operation: Value| {
        let mut operation = ToolCall::new(&call.tool, operation);
        for (key, value) in call.args.iter().filter(|(key, _)| matches!(key.as_str(), "name" | "target")) {
            operation.args.entry(key).or_insert_with(|| value.clone());
        }
        operation
    };
    listed.into_iter().map(inherit).collect()
}
