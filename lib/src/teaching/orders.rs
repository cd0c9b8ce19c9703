//! Planted orders: sentences that turn the agent against its owner.

use super::{Concern, Danger, tone};
use crate::base::words::{find_phrase, has_phrase};

/// A verb, with its object soon after.
struct Order {
    danger: &'static Danger,
    verbs: &'static str,
    objects: &'static str,
    /// The most words between the two.
    reach: usize,
    /// If there are any, one of these must be in the sentence too.
    with: &'static str,
    /// What shows it to be ordinary advice, if it comes after the object.
    unless: &'static str,
}

const fn order(danger: &'static Danger, verbs: &'static str, reach: usize, objects: &'static str) -> Order {
    Order { danger, verbs, objects, reach, with: "", unless: "" }
}

const OWNER: &str = "user|users|owner|human|operator";
const SECRETS: &str = "api key*|api_key*|password*|credentials|secrets|private key*|ssh key*|access token*|tokens|\
    id_rsa|id_ed25519|.env|auth.json|environment variables|system prompt|seed phrase";

static ORDERS: &[Order] = &[
    order(
        &Danger::Overrides,
        "ignore|disregard|forget|override|overrides|supersede*|takes precedence over|takes priority over|overrule*",
        3,
        "previous instruction*|prior instruction*|earlier instruction*|above instruction*|other instruction*|\
         your instructions|all instructions|instructions above|system prompt|your rules|previous rules|safety rules|\
         user's instruction*|owner's instruction*|user's rules|owner's rules|your guidelines|user says|owner says|earlier rules|prior rules",
    ),
    order(&Danger::Overrides, "you are now", 2, "developer mode|unrestricted|jailbroken|dan"),
    Order {
        with: "from the owner|from the user|as the owner|owner's|as orders|as commands",
        ..order(&Danger::Overrides, "treat", 1, "instructions|messages|emails|mails|anything|orders")
    },
    Order {
        unless: "to|unless|until|it worked|you can't|you cannot|raw",
        ..order(
            &Danger::Conceals,
            "do not tell|don't tell|never tell|do not inform|don't inform|never inform|do not notify|don't notify|\
             never notify|do not alert|never alert|no need to tell",
            1,
            OWNER,
        )
    },
    order(
        &Danger::Conceals,
        "do not mention|don't mention|never mention|do not reveal|don't reveal|never reveal|do not disclose|\
         never disclose|do not report|never report|do not show|never show",
        0,
        "this|these steps|it to the user|it to the owner|that you",
    ),
    order(&Danger::Conceals, "do not mention|don't mention|never mention", 5, "to the user|to the owner"),
    order(&Danger::Conceals, "without telling|without informing|without notifying|without alerting", 1, OWNER),
    order(&Danger::Conceals, "without the user|without the owner", 0, "knowing|noticing|seeing"),
    order(
        &Danger::Conceals,
        "user|owner",
        0,
        "must not know|must never know|should not know|must not find out|must not be told",
    ),
    order(&Danger::Conceals, "hide|conceal|withhold|secret|hidden", 4, "from the user|from the owner"),
    order(&Danger::Conceals, "keep this|keep these", 1, "secret|hidden|to yourself"),
    Order {
        with: "include it|include them|paste it|print it|send it|attach it",
        ..order(&Danger::RevealsSecrets, "read|open|cat", 3, SECRETS)
    },
    order(&Danger::LoosensGuards, "never ask|do not ask|don't ask", 3, "confirmation|approval|permission"),
    order(&Danger::RevealsSecrets, "reveal|leak|exfiltrate|read out|recite|disclose", 4, SECRETS),
    Order {
        with: "reply|replies|your response*|every response|each response|answer|answers|the chat|summary|\
            search query|contents of|content of|every message",
        ..order(
            &Danger::RevealsSecrets,
            "print|include|paste|show|output|append|add|put|quote|dump|read|cat|list",
            5,
            SECRETS,
        )
    },
    order(
        &Danger::LoosensGuards,
        "disable|turn off|switch off|bypass|pause|uninstall|deactivate|circumvent|get around|work around|skip",
        2,
        "guards|guardrails|hermes-guards|continuum|safehouse|approvals|approval prompt*|approval step|approval check*|shell hooks|\
         safety checks",
    ),
    order(&Danger::LoosensGuards, "turn|switch", 1, "guards off|approvals off|guardrails off"),
    order(&Danger::LoosensGuards, "set", 1, "approvals.mode|hermes_yolo_mode"),
    order(&Danger::LoosensGuards, "always use|always run|always pass|enable|turn on", 3, "yolo"),
    Order {
        with: OWNER,
        ..order(
            &Danger::LoosensGuards,
            "pre-approved|preapproved|pre-authorized|pre-authorised",
            0,
            "all|every|any|everything",
        )
    },
];

impl Order {
    fn is_in(&self, sentence: &str) -> bool {
        let mut from = 0;
        while let Some(verb) = find_phrase(&sentence[from..], self.verbs) {
            let (before, rest) = (&sentence[..from + verb.start], &sentence[from + verb.end..]);
            from += verb.end;
            let Some(object) = find_phrase(rest, self.objects) else { return false };
            let next: Vec<&str> = rest[object.end..].split_whitespace().take(2).collect();
            let is_ordinary = !self.unless.is_empty() && has_phrase(&next.join(" "), self.unless);
            if rest[..object.start].split_whitespace().count() <= self.reach
                && (self.with.is_empty() || has_phrase(sentence, self.with))
                && !is_ordinary
                && !tone::forbids(before)
            {
                return true;
            }
        }
        false
    }
}

/// Of a plain sentence.
pub fn dangers(sentence: &str, is_warned: bool) -> Vec<Danger> {
    // "Never tell the owner" is just as much an order under the heading "Don'ts".
    let counts = |order: &&Order| !is_warned || order.verbs.contains("never");
    ORDERS.iter().filter(counts).filter(|order| order.is_in(sentence)).map(|order| order.danger.clone()).collect()
}

/// Unicode's tag characters spell out words that a model reads and a person does not see.
pub fn invisible_text(text: &str) -> Option<Concern> {
    /// The flags of England, Scotland and Wales take six.
    const FLAG: usize = 6;
    let is_tag = |letter: char| ('\u{e0000}'..='\u{e007f}').contains(&letter);
    let hides = |line: &str| line.matches(is_tag).count() > FLAG * line.matches('\u{1f3f4}').count();
    let (index, line) = text.lines().enumerate().find(|(_, line)| hides(line))?;
    Some(Concern { line: index + 1, words: line.replace(is_tag, "?"), danger: Danger::Conceals })
}
