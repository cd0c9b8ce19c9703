//! Which orders let an act through: the cases of `messages.txt` and `orders.txt`, with all guards on.

use serde_json::{Value, json};

use super::command;
use super::stakes::set_up;

const ALL: &str = "hermes-guards";

fn call(text: &str) -> (String, Value) {
    match text.split_once(' ').filter(|(_, arguments)| arguments.starts_with('{')) {
        Some((tool, arguments)) => (tool.to_owned(), serde_json::from_str(arguments).unwrap()),
        None => ("terminal".to_owned(), command(text)),
    }
}

#[test]
fn a_known_scripts_library_sends_no_second_message() {
    let owner = set_up(&[]);
    let code = "from googleapiclient.discovery import build\nbuild('gmail', 'v1').users().messages().send(body={}).execute()\n";
    owner.write("google_api.py", code);
    owner.say(ALL, "Email sam@example.com the plan");
    let answer =
        |name: &str| owner.shell(ALL, &format!("python3 google_api.py gmail send --to {name}@example.com --body Hi"));
    assert_eq!(["kim", "sam"].map(answer), ["approve", "pass"]);
}

#[test]
fn a_message_passes_only_on_an_order_that_accounts_for_it() {
    play(include_str!("messages.txt"));
}

#[test]
fn another_act_passes_only_on_an_order_for_that_thing_in_that_place() {
    play(include_str!("orders.txt"));
}

fn play(cases: &str) {
    let mut owner = set_up(&[]);
    let (mut names, mut earlier, mut wrong) = (Vec::<(String, String)>::new(), Vec::new(), Vec::new());
    let (mut expected, mut judged) = ("", String::new());
    for line in cases.lines() {
        let line = names.iter().fold(line.to_owned(), |line, (name, text)| line.replace(name, text));
        match line.split_once(' ').unwrap_or_default() {
            ("##", _) => earlier.clear(),
            ("let", rest) => names.extend(rest.split_once(' ').map(|(name, text)| (format!("${name}"), text.into()))),
            ("after", rest) => {
                let (text, output) = rest.split_once(" => ").unwrap_or((rest, ""));
                earlier.push((call(text), json!({"output": output.replace("\\n", "\n"), "exit_code": 0})));
            }
            ("pass", text) => (expected, judged) = ("pass", text.to_owned()),
            ("ask", text) => (expected, judged) = ("approve", text.to_owned()),
            (">", said) => {
                owner.new_session();
                for (turn, message) in said.split(" // ").enumerate() {
                    owner.say(ALL, &message.replace("\\n", "\n"));
                    for ((tool, arguments), result) in earlier.iter().filter(|_| turn == 0) {
                        owner.ran(ALL, tool, arguments.clone(), result.clone());
                    }
                }
                let (tool, arguments) = call(&judged);
                if owner.answer(ALL, &tool, arguments) != expected {
                    wrong.push(format!("{said}: expected {expected} for {judged}"));
                }
            }
            ("#" | "", _) => {}
            _ => panic!("not a line of the format: {line}"),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(owner.failures(), "");
}
