//! The shapes of Hermes' results. Most are JSON, to which Hermes appends hints and warnings.

use serde_json::Value;

use crate::model::action::Shell;
use crate::model::{Action, CommandReport, Report, Status, ToolCall, ToolOutput, ToolReport, ToolResult};
use crate::outcome::http::status_field;
use crate::outcome::json::{error_in, leading_json};

pub(super) fn output(call: &ToolCall, result: &ToolResult) -> ToolOutput {
    let body = leading_json(&result.text);
    let report = if result.status == Status::Blocked || is_refusal(&body) {
        Report::Refused(body["error"].as_str().unwrap_or("the call was not allowed to run").to_owned())
    } else if let Some(printed) = body["output"].as_str().filter(|_| call.action.runs_code()) {
        Report::Command(command_report(&call.action, printed, &body))
    } else {
        Report::Tool(tool_report(&call.action, result, &body))
    };
    ToolOutput { exit_code: body["exit_code"].as_i64(), report }
}

/// Whether Hermes says that it did not run the call.
fn is_refusal(body: &Value) -> bool {
    let error = body["error"].as_str().unwrap_or_default();
    matches!(body["status"].as_str(), Some("blocked" | "approval_required" | "pending_approval"))
        && (!error.is_empty() || body["exit_code"].is_i64())
        || body["approval_pending"] == true
        || error.starts_with("BLOCKED")
}

/// What Hermes' own approval gate did with a command.
pub enum OwnGate {
    /// It asked, and got a yes.
    Asked,
    HadNobodyToAsk,
}

pub fn own_gate(result: &ToolResult) -> Option<OwnGate> {
    let body = leading_json(&result.text);
    let says = |key: &str, words: &str| body[key].as_str().is_some_and(|text| text.contains(words));
    if says("approval", "approved by the user") {
        return Some(OwnGate::Asked);
    }
    let is_unattended = body["approval_pending"] == true || says("error", "without a user present");
    (is_refusal(&body) && is_unattended).then_some(OwnGate::HadNobodyToAsk)
}

fn command_report(action: &Action, printed: &str, body: &Value) -> CommandReport {
    let error = body["error"].as_str().filter(|error| !error.trim().is_empty());
    CommandReport {
        printed: printed.to_owned(),
        error: error.map(str::to_owned),
        is_broken: error.is_some() || matches!(body["status"].as_str(), Some("error" | "timeout" | "interrupted")),
        is_background: matches!(action, Action::Shell(Shell { is_background: true, .. })) || body["pid"].is_i64(),
    }
}

fn tool_report(action: &Action, result: &ToolResult, body: &Value) -> ToolReport {
    let is_process = matches!(action, Action::Process(_));
    let is_outside =
        matches!(action, Action::Fetch { .. } | Action::Drive(_) | Action::Send { .. } | Action::Foreign(_));
    // An MCP server's answer is text inside the result.
    let answer = body["result"].as_str().filter(|_| is_outside);
    let inner = answer.map(leading_json).unwrap_or_default();
    let printed = body["output"].as_str().or(body["output_preview"].as_str()).filter(|_| is_process);
    let is_failed = result.status == Status::Error;
    ToolReport {
        error: error_in(body).or_else(|| error_in(&inner)),
        error_of_all_parts: error_of_all_parts(body),
        error_of_host: is_failed.then(|| error_of_host(result, body)).flatten(),
        printed: printed.map(str::to_owned),
        http_status: status_field(body).or_else(|| status_field(&inner)).filter(|_| is_outside),
        page_title: body["title"].as_str().filter(|_| is_outside).map(str::to_owned),
        text: answer.or(body.is_null().then_some(&result.text)).unwrap_or_default().to_owned(),
        is_background: matches!(body["status"].as_str(), Some("dispatched" | "running"))
            || (is_process && body["status"] == "timeout"),
    }
}

/// Hermes also marks results that only mention an error, so its mark alone counts only where there is no JSON.
fn error_of_host(result: &ToolResult, body: &Value) -> Option<String> {
    if result.error.is_empty() { body.is_null().then(|| "error".to_owned()) } else { Some(result.error.clone()) }
}

fn error_of_all_parts(body: &Value) -> Option<String> {
    let failure = |part: &Value| error_in(part).or_else(|| (part["status"] == "failed").then(|| "failed".to_owned()));
    body["results"].as_array()?.iter().map(failure).collect::<Option<Vec<_>>>()?.into_iter().next()
}

/// Whether the board says that it made a change to a card.
pub fn is_card_changed(result: &ToolResult) -> bool {
    result.status != Status::Blocked && whole_json(result)["ok"] == true
}

pub fn is_card_id(word: &str) -> bool {
    word.strip_prefix("t_").is_some_and(|digits| digits.len() >= 2 && digits.bytes().all(|it| it.is_ascii_hexdigit()))
}

/// The ids of the cards that a call which makes cards reports.
pub fn cards_made(call: &ToolCall, result: &ToolResult) -> Vec<String> {
    let body = leading_json(&result.text);
    let told = body["task_id"].as_str().or(body["output"].as_str().filter(|_| call.action.runs_code()));
    let words = told.unwrap_or(&result.text).split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| is_card_id(word)).take(200).map(str::to_owned).collect()
}

/// The title and the body of a card, if that is the one that a result shows.
pub fn card_shown(result: &ToolResult, id: &str) -> Option<(String, String)> {
    let body = leading_json(&result.text);
    let card = body.get("task").unwrap_or(&body);
    let text = |key: &str| card[key].as_str().map(str::to_owned);
    text("id").is_none_or(|shown| shown == id).then_some((text("title")?, text("body").unwrap_or_default()))
}

/// The exit codes of the terminal's results that code has printed, as JSON or as Python shows them.
pub fn exit_codes_in(printed: &str) -> Vec<i64> {
    let code =
        |after: &str| after.trim_start_matches(['"', '\'', ':', ' ']).split([',', '}', ' ', '\n']).next()?.parse().ok();
    printed.split("exit_code").skip(1).filter_map(code).collect()
}

/// The background process that a call starts or asks about.
pub fn process_of(call: &ToolCall, result: &ToolResult) -> Option<String> {
    call.text("session_id")
        .map(str::to_owned)
        .or_else(|| Some(leading_json(&result.text)["session_id"].as_str()?.to_owned()))
}

/// Whether Hermes says that it did not write a file or a skill.
pub fn is_write_refused(result: &ToolResult) -> bool {
    let body = whole_json(result);
    body["success"] == false || body["error"].is_string()
}

fn whole_json(result: &ToolResult) -> Value {
    serde_json::from_str(&result.text).unwrap_or_default()
}
