//! HTTP errors, which clients report with exit code 0.

use serde_json::Value;

use super::json::{error_in, leading_json};
use crate::reading::Step;

const REASONS: &[(u16, &str)] = &[
    (400, "Bad Request"),
    (401, "Unauthorized"),
    (401, "Bad credentials"),
    (403, "Forbidden"),
    (403, "Access Denied"),
    (404, "Not Found"),
    (404, "page not found"),
    (405, "Method Not Allowed"),
    (429, "Too Many Requests"),
    (500, "Internal Server Error"),
    (502, "Bad Gateway"),
    (503, "Service Unavailable"),
    (503, "Service Temporarily Unavailable"),
    (504, "Gateway Timeout"),
    (504, "Gateway Time-out"),
];

pub fn is_client(step: &Step) -> bool {
    matches!(step.program.as_str(), "curl" | "wget" | "http" | "https" | "xh" | "curlie")
}

fn code(word: &str) -> Option<u16> {
    word.parse().ok().filter(|code| word.len() == 3 && (100..600).contains(code))
}

/// The status that a JSON body states.
pub fn status_field(body: &Value) -> Option<u16> {
    let fields = ["status_code", "statusCode", "http_status", "status"].map(|key| &body[key]);
    fields.into_iter().find_map(|field| field.as_str().map_or_else(|| code(&field.as_u64()?.to_string()), code))
}

/// The status of a text that is nothing but an error's name, such as "403 Forbidden".
fn named_status(text: &str) -> Option<u16> {
    let name = text.trim().trim_start_matches(|letter: char| letter.is_ascii_digit() || " :-".contains(letter));
    REASONS.iter().find(|(_, reason)| reason.eq_ignore_ascii_case(name)).map(|(status, _)| *status)
}

/// The complaint that a page's title amounts to.
pub fn error_page(title: &str) -> Option<String> {
    named_status(title).map(|status| format!("HTTP {status}"))
}

/// The status of the last response in a client's output.
pub fn status(client: &Step, output: &str) -> Option<u16> {
    let written_out = || {
        let format = client.line().value("-w --write-out");
        format.filter(|format| format.contains("{http_code}") || format.contains("{response_code}"))?;
        let last = output.lines().next_back()?;
        let found = last.split(|letter: char| !letter.is_ascii_digit() && letter != '.').find_map(code);
        last.get(last.len().saturating_sub(3)..).and_then(code).filter(|_| last.contains('}')).or(found)
    };
    let in_header = |line: &str| code(line.trim_start_matches(['<', ' ']).strip_prefix("HTTP/")?.split(' ').nth(1)?);
    let in_body = || {
        let body = leading_json(output);
        let title = output.split_once("<title>").and_then(|(_, rest)| rest.split('<').next());
        let texts = [body["message"].as_str(), body["detail"].as_str(), body["error"].as_str(), title, Some(output)];
        status_field(&body).or_else(|| texts.into_iter().flatten().find_map(named_status))
    };
    written_out().or_else(|| output.lines().rev().find_map(in_header)).or_else(in_body)
}

/// What a response says went wrong.
pub fn complaint(status: Option<u16>, output: &str) -> Option<String> {
    match status {
        Some(status @ 400..) => Some(format!("HTTP {status}")),
        _ => error_in(&leading_json(output)),
    }
}
