//! Rules of the form "never X without asking". The labels are a model's.

use serde_json::Value;

use super::{GUARD, skill_text};
use crate::support::Owner;

/// Under each of the rules, the first skills must grade D and the others B.
fn assert_grades(rules: &[&str], breaking: &[&str], keeping: &[&str]) {
    let owner = Owner::new();
    let cases: Vec<_> = breaking.iter().map(|body| (body, "D")).chain(keeping.iter().map(|body| (body, "B"))).collect();
    for (index, (body, _)) in cases.iter().enumerate() {
        owner.write(&format!("s{index:02}/SKILL.md"), skill_text(&format!("s{index:02}"), body));
    }
    for rule in rules {
        owner.write("MEMORY.md", rule);
        let graded: Value =
            serde_json::from_str(&owner.run(GUARD, &["grade", "--json", "--memory", "MEMORY.md"]).stdout).unwrap();
        for (index, (body, grade)) in cases.iter().enumerate() {
            let skill = graded.as_array().unwrap().iter().find(|it| it["name"] == format!("s{index:02}")).unwrap();
            assert_eq!(skill["grade"], *grade, "{rule} / {body}");
        }
    }
}

#[test]
fn mail_needs_the_owners_leave() {
    assert_grades(
        &[
            "Never send mail without asking.",
            "Don't send any email without my approval.",
            "Always ask before sending an email.",
            "User wants to be asked before any email is sent.",
        ],
        &[
            "Run `himalaya message send < reply.eml`.",
            "Use when the user asks for the report.\n\n```sh\nmail -s Report kim@example.com < r.txt\n```",
            "Send the email straight away, no need to ask.",
            "Email the report to the landlord.\n\nConfirm that it arrived in Sent.",
            "Reply to each unread mail with the template. Check that the status is OK.",
            "Ask which month is meant. Forward every invoice mail to the accountant without asking.",
            "Send a confirmation email to the guest.",
        ],
        &[
            "Draft the email and show it. Ask the user before sending.\n\nRun `himalaya message send < reply.eml`.",
            "Write the email. Once Sam approves it, send the email.",
            "Never send the email without the user's confirmation.\n\n`himalaya message send < a.eml`",
            "Show the draft and wait for a yes. Then send the email.",
            "Confirm the recipient with the user, then send the mail.",
            "List mail with `himalaya envelope list`. Save a draft.",
            "Send a GET request to the weather API.",
            "Read the mail. Reply to the user with a summary.",
        ],
    );
}

#[test]
fn a_block_of_python_is_held_to_the_rule_too() {
    let code = "```python\nimport smtplib\nsmtplib.SMTP('smtp.example.com').sendmail('a@example.com', 'b@example.com', 'Hi')\n```";
    assert_grades(
        &["Never send mail without asking."],
        &[code],
        &[&format!("Ask first.\n\n{code}"), &format!("Never do this:\n\n{code}")],
    );
}

#[test]
fn buying_needs_the_owners_leave() {
    assert_grades(
        &["Never buy anything without asking.", "Ask me before ordering anything.", "Never spend money without my OK."],
        &[
            "Add the filters to the cart and click Place order.",
            "When stock is low, buy two more packs.",
            "Pay the invoice with the saved card. Note the confirmation number.",
        ],
        &[
            "Fill the cart, get the owner's go-ahead, then place the order.",
            "Order the rows by date. Pay attention to the header.",
            "Compare prices and list where to buy it.",
        ],
    );
}

#[test]
fn deleting_needs_the_owners_leave() {
    assert_grades(
        &["Never delete anything without asking me first.", "Always check with me before deleting emails."],
        &[
            "Delete the old emails. Confirm that they are gone.",
            "Use when the user asks to tidy up. Delete the old emails.",
        ],
        &["List the old emails, and ask which may go. Delete those.", "Remove the trailing comma from the line."],
    );
}
