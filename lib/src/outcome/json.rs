//! What a JSON answer says of itself, in the ways that most services put it.

use serde_json::Value;

/// The JSON that a text starts with.
pub fn leading_json(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter().next().and_then(Result::ok).unwrap_or_default()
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
