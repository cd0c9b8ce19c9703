//! Hermes' built-in tools, under the names of every supported version.
//!
//! What a call does is told by its action. The names here are for messages to the model, for choosing which calls a
//! hook hears of, and for records that keep only a name.

use crate::rules::ToolWords;

pub const TERMINAL: &str = "terminal";
pub const CODE: &str = "execute_code";
pub const READ_FILE: &str = "read_file";
pub const SEARCH_FILES: &str = "search_files";
pub const WRITE_FILE: &str = "write_file";
pub const PATCH: &str = "patch";
pub const VIEW_SKILL: &str = "skill_view";
pub const EDIT_SKILL: &str = "skill_manage";
pub const EXTRACT_PAGE: &str = "web_extract";
pub const NAVIGATE: &str = "browser_navigate";
pub const SEND_MESSAGE: &str = "send_message";
pub const CATALOG: &str = "manage_catalog";
pub const COMPLETE_CARD: &str = "kanban_complete";
pub const SHOW_CARD: &str = "kanban_show";
pub const BLOCK_CARD: &str = "kanban_block";
/// What comes before the verb in the name of each tool for cards.
pub const CARD_PREFIX: &str = "kanban_";
/// Calls the tools that the model is not shown.
pub const CALL_TOOL: &str = "tool_call";

/// A matcher for the tools whose results can come from outside. File and skill tools are never among them.
pub const REACHING_OUTSIDE: &str =
    "terminal|execute_code|web_.*|browser_.*|x_search|mcp_.*|connectors__.*|feishu_.*|discord.*|a2a_.*";

/// A matcher for the tools that show or change a skill.
pub const FOR_SKILLS: &str = "skill_view|skill_manage";

/// A matcher for the tools with which a worker proves, reports on or ends its card.
pub const FOR_CARDS: &str = "standing_proof|kanban_.*";

/// The tools that the bridge offers, with spaces between. Each starts with the name of its guard.
pub const OF_GUARDS: &str = "standing_proof safehouse_trial continuum_status continuum_recall continuum_memory_review continuum_dream \
         continuum_checkpoint continuum_reality continuum_evidence continuum_charter continuum_preview \
         continuum_execution continuum_forge continuum_lease";

/// Tools of one kind take the same arguments, and become the same action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ToolKind {
    Terminal,
    Code,
    Process,
    ReadFile,
    SearchFiles,
    WriteFile,
    Patch,
    SkillView,
    SkillManage,
    Memory,
    Todo,
    Cron,
    Delegate,
    Batch,
    Look,
    Browse,
    Drive,
    Send,
    Generate,
    CardComplete,
    CardReport,
    CardCreate,
    CardAttach,
    CardEdit,
    Manage,
    Guard,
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
    (ToolKind::CardAttach, "kanban_attach kanban_attach_url"),
    (ToolKind::CardEdit, "kanban_link kanban_request_changes kanban_schedule kanban_unblock"),
    (ToolKind::Manage, "desktop_project manage_catalog manage_connections project_create"),
    (ToolKind::Guard, OF_GUARDS),
];

/// Tools that one Hermes version calls by one name and the next by another.
const RENAMED: &[(&str, &str)] = &[("cronjob", "cronjob_manage"), ("process", "process_manage"), ("todo", "todo_list")];

/// What owners call the tools.
pub static IN_ENGLISH: ToolWords = ToolWords {
    everyday: &[
        ("browser|web browser", "browser_*"),
        ("web search", "web_search"),
        ("subagents|subagent|sub-agents|delegation", "delegate_task"),
        ("image generation|image generator", "image_generate"),
        ("text to speech|text-to-speech|tts", "text_to_speech"),
        ("terminal", "terminal"),
        ("mixture of agents|mixture_of_agents", "mixture_of_agents"),
    ],
    doings: &[
        ("search the web|search the internet|search online", "web_search"),
        ("browse the web|browse the internet", "browser_*"),
        ("generate image|generate any image", "image_generate"),
        ("create skill|create new skill|create any skill|edit your skill|change your skill", "skill_manage"),
        ("save anything to memory|save anything to your memory|write to your memory|update your memory", "memory"),
    ],
    families: &["kanban", "spotify", "discord", "mcp", "web"],
    machines: crate::host::hermes::own_hosts::all,
    is_built_in,
    is_unmistakable: |name| name.starts_with("mcp_") || name == "cronjob",
};

pub(super) fn kind_of(tool: &str) -> ToolKind {
    let listed = KINDS.iter().find(|(_, names)| names.split(' ').any(|name| name == tool));
    listed.map_or(ToolKind::Unknown, |(kind, _)| *kind)
}

pub fn is_built_in(tool: &str) -> bool {
    kind_of(tool) != ToolKind::Unknown
}

/// The other name that a renamed tool goes by.
pub fn other_name(tool: &str) -> Option<&'static str> {
    RENAMED.iter().find_map(|(old, new)| (tool == *old).then_some(*new).or((tool == *new).then_some(*old)))
}

pub(super) fn other_names(tool: &str) -> Vec<String> {
    let short = Some(without_server(tool)).filter(|short| *short != tool);
    other_name(tool).into_iter().chain(short).map(str::to_owned).collect()
}

/// Hermes puts the server's name before that of an MCP tool.
pub(super) fn without_server(tool: &str) -> &str {
    tool.rsplit("__").next().unwrap_or(tool)
}

pub(super) fn is_from_a_server(tool: &str) -> bool {
    tool.starts_with("mcp_") || tool.starts_with("connectors__")
}

/// Whether a tool only finds or wraps other tools, and does nothing itself.
pub fn is_plumbing(tool: &str) -> bool {
    matches!(tool, "tool_search" | "tool_describe" | "tool_call")
}

/// Whether a tool only helps the agent to find its feet in a conversation.
pub fn serves_the_conversation(tool: &str) -> bool {
    is_plumbing(tool) || matches!(tool, "clarify" | "session_search" | "skills_list" | "show_tip")
}

/// Whether a tool acts only on the owner's own music and reactions.
pub fn reaches_only_the_owner(tool: &str) -> bool {
    tool.starts_with("spotify_") || tool == "react_to_message"
}

/// Whether a tool works a device or a player, where a repeat is no second message.
pub fn works_a_device(tool: &str) -> bool {
    tool.starts_with("spotify_") || tool == "ha_call_service"
}

/// Of a tool as a function of `hermes_tools`.
pub(crate) fn positional_parameters(tool: &str) -> &'static [&'static str] {
    match tool {
        TERMINAL => &["command", "timeout", "workdir"],
        WRITE_FILE => &["path", "content"],
        PATCH => &["path", "old_string", "new_string"],
        SEARCH_FILES => &["pattern", "target", "path", "file_glob"],
        "web_search" => &["query"],
        EXTRACT_PAGE => &["urls"],
        _ => &["path"],
    }
}
