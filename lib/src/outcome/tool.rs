//! The results of tools that run no command.

use super::{Ending, Failure, Outcome, TestCounts, http, trouble};
use crate::model::action::Process;
use crate::model::{Action, ToolReport};
use crate::reading::Call;

pub fn judge(outcome: &mut Outcome, call: &Call, report: &ToolReport) {
    let (printed, text) = (report.printed.as_deref(), report.text.trim_start());
    outcome.tests = printed.and_then(TestCounts::find);
    outcome.is_background = report.is_background;
    outcome.http_status = report.http_status;
    let is_killed = matches!(call.tool.action, Action::Process(Process::Kill { .. }));
    let bad_exit = outcome.exit_code.filter(|code| *code != 0 && !is_killed);
    let complaint = (report.error.clone())
        .or_else(|| bad_exit.map(|code| trouble::describe(printed.unwrap_or_default(), code)))
        .or_else(|| report.http_status.filter(|status| *status >= 400).map(|status| format!("HTTP {status}")))
        .or_else(|| report.error_of_all_parts.clone())
        .or_else(|| http::error_page(report.page_title.as_deref()?))
        .or_else(|| trouble::opens_with_error(text).then(|| text.lines().next().unwrap_or_default().to_owned()))
        .or_else(|| report.error_of_host.clone());
    if let Some(complaint) = &complaint {
        outcome.fail(Failure::Reported, complaint);
        outcome.suspects = vec![0];
    }
    if let Some(first) = outcome.endings.first_mut().filter(|_| !outcome.is_background) {
        *first = if complaint.is_some() { Ending::Failed } else { Ending::Succeeded };
    }
}
