//! The report for a chat, a pull request or a job summary.

use super::{Report, receipt};

pub fn render(report: &Report) -> String {
    let mut lines = vec![
        format!("## {}: {}", literal(&report.candidate.manifest.name), report.verdict),
        format!("\n{}", report.verdict.meaning()),
    ];
    for (heading, items) in receipt::sections(report) {
        lines.push(format!("\n### {heading}\n"));
        lines.extend(items.iter().map(|(what, place)| format!("- {}", literal(&format!("{what} {place}")))));
    }
    lines.extend(receipt::footer(report).into_iter().map(|(label, text)| format!("\n**{label}:** {text}")));
    lines.join("\n") + "\n"
}

/// A plugin's words as a code span, in which no link, image, mention or tag takes effect.
fn literal(text: &str) -> String {
    format!("`{}`", text.trim().replace('`', "'"))
}
