//! Markdown, for a job's summary or a pull request's comment.

use guards::base::text::one_line;

use super::Results;

/// Other people's words as a code span, where no link, mention or tag takes effect.
fn literal(text: &str) -> String {
    format!("`{}`", one_line(text).replace('`', "'"))
}

pub fn render(results: &Results) -> String {
    let mut lines = vec!["## Skill grades\n".to_owned(), format!("{}\n", results.summary())];
    lines.extend(["| Grade | Skill | Graded against |", "|---|---|---|"].map(str::to_owned));
    let skills = results.worst_first();
    for skill in &skills {
        let [name, basis] =
            [&skill.name, &skill.basis()].map(|cell| literal(cell).replace('\\', "/").replace('|', "\\|"));
        let emphasis = if results.passes(skill) { "" } else { "**" };
        lines.push(format!("| {emphasis}{}{emphasis} | {name} | {basis} |", skill.grade()));
    }
    lines.push(String::new());
    lines.extend(skills.iter().flat_map(|skill| skill.remarks()).map(|remark| format!("- {}", literal(&remark))));
    lines.join("\n")
}
