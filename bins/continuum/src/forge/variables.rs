//! Making a script take a date from its environment, where the session had written it in.

use std::ops::Range;

use tree_sitter::{Node, Parser};

use super::bundle::SkillFile;
use super::parameters::Parameter;
use super::shell;

type Edits = Vec<(Range<usize>, String)>;

pub fn variable(parameter: &str) -> String {
    format!("RUN_{}", parameter.to_ascii_uppercase())
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

fn is_docstring(node: Node<'_>) -> bool {
    let is_text = |node: &Node<'_>| node.kind() == "string";
    is_text(&node) || (node.kind() == "expression_statement" && children(node).iter().all(is_text))
}

/// A string becomes an f-string, which leaves it one operand and lets the reader follow it.
fn in_python_string(code: &str, string: Node<'_>, parameter: &Parameter, edits: &mut Edits) {
    let parts = children(string);
    let contents: Vec<Range<usize>> =
        parts.iter().filter(|it| it.kind() == "string_content").map(Node::byte_range).collect();
    let Some(opening) = parts.first().map(Node::byte_range) else { return };
    let prefix = code[opening.clone()].to_ascii_lowercase();
    let has_value = contents.iter().any(|span| !parameter.places_in(&code[span.clone()]).is_empty());
    if !has_value || prefix.contains(['b', 'u', 't']) || code[string.byte_range()].contains("\\N{") {
        return;
    }
    let is_formatted = prefix.contains('f');
    if !is_formatted {
        edits.push((opening.start..opening.start, "f".to_owned()));
    }
    for span in contents {
        let text = &code[span.clone()];
        let text = if is_formatted { text.to_owned() } else { text.replace('{', "{{").replace('}', "}}") };
        edits.push((span, parameter.replaced_in(&text, &format!("{{{}}}", variable(&parameter.name)))));
    }
}

fn in_python(code: &str, parameter: &Parameter) -> Option<Edits> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok()?;
    let tree = parser.parse(code, None).filter(|tree| !tree.root_node().has_error())?;
    let mut statements = children(tree.root_node());
    statements.retain(|node| !matches!(node.kind(), "comment" | "future_import_statement") && !is_docstring(*node));
    let start = statements.first()?.start_byte();
    let (mut edits, mut pending) = (Vec::new(), statements);
    while let Some(node) = pending.pop() {
        match node.kind() {
            "string" => in_python_string(code, node, parameter, &mut edits),
            "block" => pending.extend(children(node).into_iter().filter(|child| !is_docstring(*child))),
            _ => pending.extend(children(node)),
        }
    }
    let name = variable(&parameter.name);
    let line = format!("{name} = os.environ[\"{name}\"]\n");
    let header = match code[start..].starts_with("import os\n\nRUN_") {
        true => (start + "import os\n\n".len(), line),
        false => (start, format!("import os\n\n{line}\n")),
    };
    (!edits.is_empty()).then(|| [vec![(header.0..header.0, header.1)], edits].concat())
}

fn in_shell(code: &str, parameter: &Parameter) -> Option<Edits> {
    let (layout, name) = (shell::layout(code), variable(&parameter.name));
    let documents = layout.commands.iter().filter_map(|command| command.document.as_ref());
    let fixed: Vec<&Range<usize>> = documents.filter(|it| it.is_quoted).map(|it| &it.body).collect();
    let mut edits = Vec::new();
    for span in
        parameter.places_in(code).into_iter().filter(|span| !fixed.iter().any(|body| body.contains(&span.start)))
    {
        let is_single_quoted = layout.single_quoted.iter().any(|inside| inside.contains(&span.start));
        edits.push((span, if is_single_quoted { format!("'\"${{{name}}}\"'") } else { format!("${{{name}}}") }));
    }
    let start = if code.starts_with("#!") { code.find('\n')? + 1 } else { 0 };
    (!edits.is_empty()).then(|| [vec![(start..start, format!(": \"${{{name}:?}}\"\n"))], edits].concat())
}

pub fn apply(file: &mut SkillFile, parameter: &Parameter) {
    let first_line = file.text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let edits = if file.name.ends_with(".py") || first_line.contains("python") {
        in_python(&file.text, parameter)
    } else if file.name.ends_with("sh") || first_line.ends_with("sh") {
        in_shell(&file.text, parameter)
    } else {
        None
    };
    if let Some(edits) = edits {
        file.text = shell::edited(&file.text, edits);
        file.parameters.push(parameter.name.clone());
    }
}

/// The command, with the parameters that its scripts take.
pub fn given_to(command: &str, parameters: &[&String]) -> String {
    let assign = |name: &&String| format!("{}='{}'", variable(name), super::step::placeholder(name));
    let assignments = parameters.iter().map(assign).collect::<Vec<_>>().join(" ");
    match shell::layout(command).commands.len() {
        _ if parameters.is_empty() => command.to_owned(),
        1 => format!("{assignments} {command}"),
        _ => format!("export {assignments} && {command}"),
    }
}
