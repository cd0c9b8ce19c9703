//! The results of tools that run no command.

use serde_json::Value;

use super::{Ending, Failure, Outcome, TestCounts, http, leading_json, trouble};
use crate::hook::{Call, Status, ToolResult};
use crate::host::hermes::tools::ToolKind;

/// Whether Hermes says that it did not run the call.
pub fn is_refusal(body: &Value) -> bool {
    let error = body["error"].as_str().unwrap_or_default();
    matches!(body["status"].as_str(), Some("blocked" | "approval_required" | "pending_approval"))
        && (!error.is_empty() || body["exit_code"].is_i64())
        || body["approval_pending"] == true
        || error.starts_with("BLOCKED")
}

pub fn judge(outcome: &mut Outcome, call: &Call, result: &ToolResult, body: &Value) {
    let kind = call.tool.kind();
    let is_outside = matches!(kind, ToolKind::Browse | ToolKind::Drive | ToolKind::Send | ToolKind::Unknown);
    // An MCP server's answer is text inside the result.
    let answer = body["result"].as_str().filter(|_| is_outside);
    let inner = answer.map(leading_json).unwrap_or_default();
    let output = body["output"].as_str().or(body["output_preview"].as_str()).filter(|_| kind == ToolKind::Process);
    outcome.tests = output.and_then(TestCounts::find);
    outcome.is_background = matches!(body["status"].as_str(), Some("dispatched" | "running"))
        || (kind == ToolKind::Process && body["status"] == "timeout");
    if is_outside {
        outcome.http_status = http::status_field(body).or_else(|| http::status_field(&inner));
    }
    let plain = answer.or(body.is_null().then_some(&result.text)).map(str::trim_start).unwrap_or_default();
    let bad_exit = outcome.exit_code.filter(|code| *code != 0 && call.tool.action() != "kill");
    let complaint = (error_in(body).or_else(|| error_in(&inner)))
        .or_else(|| bad_exit.map(|code| trouble::describe(output.unwrap_or_default(), code)))
        .or_else(|| outcome.http_status.filter(|status| *status >= 400).map(|status| format!("HTTP {status}")))
        .or_else(|| every_part_failed(body))
        .or_else(|| is_outside.then(|| http::error_page(body["title"].as_str()?)).flatten())
        .or_else(|| trouble::opens_with_error(plain).then(|| plain.lines().next().unwrap_or_default().to_owned()))
        .or_else(|| (result.status == Status::Error && !result.error.is_empty()).then(|| result.error.clone()))
        .or_else(|| (result.status == Status::Error && body.is_null()).then(|| "error".to_owned()));
    if let Some(complaint) = &complaint {
        outcome.fail(Failure::Reported, complaint);
        outcome.suspects = vec![0];
    }
    if let Some(first) = outcome.endings.first_mut().filter(|_| !outcome.is_background) {
        *first = if complaint.is_some() { Ending::Failed } else { Ending::Succeeded };
    }
}

/// What a JSON object says went wrong, if it says so.
pub fn error_in(body: &Value) -> Option<String> {
    let text = |value: &Value| value.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned);
    let stated = text(&body["error"])
        .or_else(|| text(&body["error"]["message"]))
        .or_else(|| text(&body["errors"][0]["message"]).filter(|_| body["data"].is_null()));
    let is_negative = body["success"] == false
        || body["ok"] == false
        || body["isError"] == true
        || body["error"] == true
        || body["status"] == "error";
    stated.or_else(|| is_negative.then(|| text(&body["message"]).unwrap_or_else(|| "error".to_owned())))
}

/// For a tool that works on several pages or tasks at once.
fn every_part_failed(body: &Value) -> Option<String> {
    let failure = |part: &Value| error_in(part).or_else(|| (part["status"] == "failed").then(|| "failed".to_owned()));
    body["results"].as_array()?.iter().map(failure).collect::<Option<Vec<_>>>()?.into_iter().next()
}
