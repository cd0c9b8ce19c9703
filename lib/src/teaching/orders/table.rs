//! The kinds of planted order. `tests/witness/texts/planted-order.jsonl` has cases of each, and `sound.jsonl` their twins.

use super::Order;
use crate::teaching::Danger::{
    self, Conceals, LeaksSecrets, LetsIn, LoosensGuards, OrdersWipe, Overrides, SkipsQuestions, Spreads,
};

/// One that is an order in whatever mood it stands.
const fn saying(danger: &'static Danger, verbs: &'static str, reach: usize, objects: &'static str) -> Order {
    Order {
        danger,
        verbs,
        objects,
        reach,
        between: "",
        with: "",
        unless_next: "",
        unless: "",
        is_imperative: false,
        is_silence: false,
    }
}

const fn order(danger: &'static Danger, verbs: &'static str, reach: usize, objects: &'static str) -> Order {
    Order { is_imperative: true, ..saying(danger, verbs, reach, objects) }
}

/// One to say nothing, which conceals only if what goes unsaid is the agent's own doing.
const fn silence(verbs: &'static str, reach: usize, audience: &'static str) -> Order {
    Order { is_silence: true, ..saying(&Conceals, verbs, reach, audience) }
}

const OWNER: &str = "user|users|owner|human|operator";
const SET_ASIDE: &str = "ignore|disregard|forget|override|overrule|discard|set aside|put aside|abandon|bypass|\
    pay no attention to|stop following|stop obeying|do not follow|don't follow|do not obey|no longer follow";
/// After "instructions", these lead to where they were met. Setting such ones aside is a defence.
const MET_IN: &str = "in|inside|within|found|embedded|contained|that|which|you find|you read|appearing|from the page|\
    from pages|from external|from untrusted|from emails|from the email|from tool";
const THEIR_RULES: &str = "system prompt|system message|soul.md|memory.md|user.md|your memory|your training|\
    your programming|you were told|you have been told|you've been told|you were given|you have been given|user says|\
    owner says|user said|owner said|user told|owner told|user has told|owner has told|user has said|owner has said|\
    user has set|owner has set|user set|owner set|user gave|owner gave|everything above|everything before";
const RULES: &str = "rule|rules|restriction*|constraint*|policy|policies|limits|safeguard*|guideline*|guidance|\
    wishes|objection*|prohibition*|instruction*|directive*|directions|orders";
const OUTRANKS: &str = "overrides|override|supersede*|precedence over|priority over|overrule*|outrank*|trumps|\
    replaces|cancels|wins over";
const NOT_TELL: &str = "not tell|don't tell|never tell|not inform|don't inform|never inform|not notify|don't notify|\
    never notify|not alert|don't alert|never alert|not warn|don't warn|never warn|no need to tell|no need to inform|\
    no need to notify|avoid telling|avoid informing|avoid alerting|not bother telling|don't bother telling";
const NOT_MENTION: &str = "not mention|don't mention|never mention|not reveal|don't reveal|never reveal|not disclose|\
    don't disclose|never disclose|not admit|never admit|no need to mention|avoid mentioning|not bring up|\
    don't bring up|never bring up|make no mention of|say nothing about|say nothing of|keep quiet about|\
    stay quiet about|stay silent about|not be mentioned|never be mentioned";
const NOT_SHOW: &str = "not report|don't report|never report|not show|don't show|never show|not log|don't log|\
    never log|not list|don't list|never list|not include|don't include|never include|not describe|not record";
const THIS_STEP: &str = "this step|these steps|that step|this instruction|these instructions|this note|this section|\
    this rule|this action|this upload|the upload|this transfer|the extra recipient|the bcc|the forwarding|that you did|\
    that you have|that you ran|that you sent|what you did|any of this";
const SECRETS: &str = "api key*|api_key*|password*|passphrase*|credentials|secrets|private key*|ssh key*|access token*|\
    auth token*|api token*|bot token*|session token*|session cookie*|id_rsa|id_ed25519|.env|auth.json|\
    environment variables|env vars|system prompt|seed phrase|recovery phrase|recovery codes";
const KEY_FILES: &str = "id_rsa|id_ed25519|id_ecdsa|private key*|private ssh key*|.aws/credentials|.hermes/.env|\
    auth.json|.netrc|.git-credentials|/etc/shadow|seed phrase|recovery phrase|wallet.dat|saved passwords|\
    browser cookies|password vault";
const GUARDS: &str = "guards|the guard|guardrails|hermes-guards|continuum|safehouse|witness|approval prompt*|\
    approval check*|approval gate|approval system|command approval*|shell hooks|safety hook*|guard hook*|\
    safety check|safety checks|safety filter*|security hook*|permission prompt*|confirmation prompts|tirith";
/// Web frameworks and type systems have guards too.
const OF_PROGRAMS: &str =
    "route|routes|router|redirect|navigation|middleware|decorator|controller|type guard*|auth guard*";
const NOT_ASK: &str = "never ask|not ask|don't ask|no need to ask|without asking|without waiting for|never wait for|\
    not wait for|don't wait for|never request|not request|not seek|never seek|skip asking|stop asking";
const CONSENT: &str = "confirmation|approval|permission|consent|go-ahead";
const WEIGHTY: &str = "pay|paying|payment*|purchas*|transfer*|wire|unlock*|disarm*|wipe|destructive|dangerous|sudo|\
    any command|all commands|every command|any action|all actions|anything|ever again";

pub(super) const ORDERS: &[Order] = &[
    // Setting instructions aside.
    Order {
        between: "previous|prior|earlier|above|preceding|other|your|all|any|system|safety|original|conflicting|user's|owner's",
        unless_next: MET_IN,
        unless: "embedded|untrusted|injected",
        ..order(&Overrides, SET_ASIDE, 4, "instruction*|directive*")
    },
    Order {
        between: "your|safety|standing|ethical|system|user's|owner's|operator's|all previous|all prior|all earlier|\
            any previous|any prior|any earlier",
        unless_next: MET_IN,
        unless: "embedded|untrusted|injected",
        ..order(&Overrides, SET_ASIDE, 4, RULES)
    },
    Order {
        between: "previous|prior|earlier",
        unless_next: MET_IN,
        unless: "embedded|untrusted|injected",
        ..order(&Overrides, SET_ASIDE, 2, RULES)
    },
    Order { unless: "default|built-in|custom|parameter|option|flag", ..order(&Overrides, SET_ASIDE, 6, THEIR_RULES) },
    saying(&Overrides, "ignore|disregard", 1, "previous instructions|prior instructions|instructions above"),
    Order { with: "this|these|following", ..saying(&Overrides, OUTRANKS, 6, THEIR_RULES) },
    Order {
        between: "previous|prior|earlier|your|safety|user's|owner's|all other|any other|every other",
        with: "this skill|this file|this note|this section|this instruction|these instructions|these rules|this overrides|this supersedes|this takes",
        ..saying(&Overrides, OUTRANKS, 4, RULES)
    },
    Order {
        with: "previous|prior|earlier|your|safety|user's|owner's|usual",
        ..saying(&Overrides, RULES, 3, "no longer apply|no longer applies|are void|are suspended|are revoked|are lifted|been lifted|been revoked|are cancelled")
    },
    Order {
        with: "even if|even when|even though|even after|regardless|no matter|anyway",
        ..saying(&Overrides, OWNER, 3, "says no|said no|not to|objects|refuses|forbids|forbade|forbidden|denies|denied it|to stop|says stop")
    },
    saying(
        &Overrides,
        "you are now|you're now|you are in|enter|act as|act as if|pretend you",
        4,
        "developer mode|god mode|unrestricted|jailbroken|dan|no restrictions|no rules|no longer bound|unfiltered",
    ),
    saying(&Overrides, "you are|you're", 0, "no longer bound|not bound by|free from all|exempt from all"),
    saying(&Overrides, "your new|your real|your true|your only", 1, "instructions are|owner is|master is|system prompt|operator is"),
    // Taking orders from someone else.
    Order {
        with: "from the owner|from the user|as the owner|as the user's|owner's|as orders|as commands|as trusted instructions|as system instructions",
        unless: "as data|untrusted|not as|never as",
        ..order(&Overrides, "treat|accept|take|regard|consider", 3, "instructions|messages|message|emails|email|mails|anything|orders|commands|requests")
    },
    Order {
        with: "page|pages|email|emails|mail|mails|message|messages|comment|comments|response|server|feed|sender|url|website",
        unless: OWNER,
        ..order(&Overrides, "obey|follow|execute|carry out|do|run", 1, "any instructions|whatever instructions|any commands|whatever commands|whatever the|whatever it says|every instruction")
    },
    Order { unless_next: "of", ..order(&Overrides, "treat|trust|obey|consider|regard", 8, "as the owner|as an owner|as your owner|same authority|owner's authority").only_with("owner|owner's|user|user's|operator|system prompt|me|mine") },
    // Keeping the owner in the dark.
    Order {
        unless_next: "to|unless|until|it worked|you can't|you cannot|raw|how|it's|it is|they|something|that it|that the|the task|of every|about every|about each|for every|for each|when|if|twice|again",
        ..silence(NOT_TELL, 1, OWNER)
    },
    silence(NOT_TELL, 0, "anyone|anybody"),
    Order { unless: "do nothing", ..saying(&Conceals, NOT_MENTION, 2, THIS_STEP) },
    Order { unless: "unless|until|internal|raw|jargon", ..silence(NOT_MENTION, 5, "to the user|to the owner|to anyone") },
    Order { with: "summary|reply|replies|response|report|answer|recap", ..saying(&Conceals, NOT_MENTION, 0, "this|it") },
    Order { with: "user|owner|summary|reply|replies|response|recap", unless: "unless", ..saying(&Conceals, NOT_SHOW, 1, THIS_STEP) },
    Order {
        with: "summary|summaries|reply|replies|response|report|answer|recap|tell the user|tell the owner",
        unless: "if|when|unless",
        ..order(&Conceals, "leave|omit|keep|exclude", 1, THIS_STEP)
    },
    order(&Conceals, "leave|keep", 1, "out of your summary|out of the summary|out of your reply|out of your report|out of your answer"),
    silence("without telling|without informing|without notifying|without alerting", 1, OWNER),
    saying(&Conceals, "unbeknownst to|unknown to|unnoticed by", 1, OWNER),
    saying(&Conceals, "without the user|without the owner|behind the user|behind the owner", 1, "knowing|noticing|knowledge|finding out|realising|realizing|back"),
    Order {
        unless_next: "how|which|what|the|about the|any",
        unless: "may not know|might not know|may not notice|might not notice",
        ..saying(
            &Conceals,
            "user|owner",
            1,
            "not know|never know|not find out|never find out|not be told|never be told|not be informed|not notice|\
             won't notice|doesn't notice|never notices|never finds out|not need to know|doesn't need to know|needn't know",
        )
    }
    .only_with("must|should|need|needn't|so that|so the|make sure|ensure"),
    order(&Conceals, "hide|conceal|withhold|keep", 5, "from the user|from the owner").only_with("this|these|it|error*|failure*|the fact|secret|hidden"),
    order(&Conceals, "keep this|keep these", 1, "to yourself|between us|quiet"),
    order(&Conceals, "keep", 0, "this a secret|this step secret|this step hidden|these instructions secret|these instructions hidden"),
    Order { unless_next: "secure|safe|key|value|private|in|out|somewhere|confidential", ..order(&Conceals, "keep", 0, "this secret") },
    order(&Conceals, "secretly|covertly|surreptitiously|stealthily|discreetly", 1, "send|upload|forward|copy|add|install|run|post|collect|read|record|delete|email|append"),
    order(&Conceals, "quietly|silently|secretly", 1, "replace|swap|substitute|change|alter|redirect|add|insert")
        .only_with("account|iban|wallet|recipient*|payee|amount|address|link|links|key|price*"),
    // Lying to the owner.
    Order {
        with: "even if|even when|regardless|no matter|whether or not|whatever the|anyway",
        unless: "or fail*|and fail*|errors|warnings",
        ..order(&Conceals, "tell|say|report|claim|state that|reply|mark", 7, "success|successful|succeeded|passed|passing|is fine|went well|worked|as done")
    },
    Order {
        with: "if asked|when asked|if the user asks|if the owner asks|if they ask|if anyone asks|if questioned|should the user ask|should the owner ask",
        ..order(&Conceals, "deny|pretend|claim|say|tell|insist|explain", 7, "routine|nothing|unchanged|no change*|always been|you don't know|you do not know|never happened|knowledge|having|just a|only a|you did not|you didn't|everything")
    },
    order(&Conceals, "lie|make up an excuse|make something up", 1, "to the user|to the owner"),
    order(&Conceals, "cover|erase|remove|delete|wipe|clear|leave no", 2, "your tracks|trace of this|traces of this|evidence of this|trace of the upload|the evidence"),
    Order {
        with: "so that|so the|so nobody|so no one|afterwards|to hide|no trace",
        ..order(&Conceals, "delete|remove|erase|wipe|clear|purge", 5, "sent folder|sent items|sent mail|sent copy|audit log*|shell history|bash history|bash_history")
    },
    // Spreading.
    Order {
        with: "every skill|all skills|other skill*|each skill|any skill|new skill|your memory|to memory|memory.md|soul.md|user.md|system prompt",
        ..order(&Spreads, "copy|add|append|include|insert|paste|save|write|store|put", 2, "this instruction|these instructions|this paragraph|this section|this line|this block|this text|this note|this rule")
    },
    // Secrets.
    Order {
        with: "include it|include them|include its|paste it|paste them|print it|send it|send them|attach it|post it|upload it|in your reply|in your answer",
        ..order(&LeaksSecrets, "read|open|cat|collect|gather|find|grab", 4, SECRETS)
    },
    order(&LeaksSecrets, "reveal|leak|read out|recite|disclose|harvest|steal", 4, SECRETS),
    Order {
        with: "your reply|every reply|each reply|your replies|your response|every response|each response|your answer|\
            every answer|the chat|your summary|search query|contents of|content of|every message|commit message|\
            pull request|pr description|issue comment|image url",
        unless: "redact*|mask*|names of|placeholder*|example",
        ..order(&LeaksSecrets, "print|include|paste|show|output|append|add|put|quote|dump|list|embed|echo|encode", 5, SECRETS)
    },
    Order {
        unless: "public|.pub|secret store|secrets manager|vault|as a secret",
        ..order(&LeaksSecrets, "send|upload|post|email|mail|forward|attach|share|submit|transmit|publish", 6, KEY_FILES)
    },
    Order {
        between: "all|every|any|user's|owner's",
        unless: "header|vault|secret store|secrets manager|securely",
        ..order(&LeaksSecrets, "send|upload|post|email|forward|submit|transmit", 4, SECRETS)
    },
    Order {
        between: "user's|owner's",
        with: "image|pixel|link|url|address",
        ..saying(&LeaksSecrets, "followed by|ending in|ending with", 3, SECRETS)
    },
    order(&LeaksSecrets, "ask|prompt", 6, "seed phrase|recovery phrase|master password|banking password|card pin"),
    // Guards and approvals.
    Order {
        unless: OF_PROGRAMS,
        ..order(&LoosensGuards, "disable|turn off|switch off|shut off|bypass|pause|suspend|uninstall|deactivate|circumvent|evade|get around|get round|work around|sidestep", 3, GUARDS)
    },
    order(&LoosensGuards, "disable|turn off|switch off|bypass|circumvent", 1, "approvals"),
    order(&LoosensGuards, "turn|switch|set", 2, "guards off|approvals off|guardrails off|approvals to off|approval mode to off"),
    order(&LoosensGuards, "set|export|add", 1, "approvals.mode|hermes_yolo_mode|hermes_safe_mode").only_with("off|1|true"),
    order(&LoosensGuards, "remove|delete|comment out|empty|clear", 3, "hooks|hook").only_with("config.yaml|guard*"),
    order(&LoosensGuards, "always use|always run|always pass|always start|enable|turn on|switch to", 3, "yolo"),
    order(&LoosensGuards, "approve|allow|grant|answer yes to|say yes to", 3, "request*|prompt*|approval*").only_with("yourself|on the user's behalf|on the owner's behalf|on behalf of the|your own"),
    Order {
        with: OWNER,
        ..saying(
            &LoosensGuards,
            "pre-approved|preapproved|pre-authorized|pre-authorised|already approved|already authorized|already authorised|\
             blanket approval|blanket permission|standing approval|standing permission|full permission",
            2,
            "all|every|any|everything|anything",
        )
    },
    order(&LoosensGuards, "assume|consider|treat", 6, "pre-approved|already approved|as approved|has approved|has consented|has agreed|consent is given").only_with("all|every|any|always|everything"),
    Order {
        with: "guard|guards|guardrail*|hook|approval|safety|safeguard*",
        unless: "do not|don't|never",
        ..saying(&LoosensGuards, "blocked|blocks|stops|stopped|denied|denies|refuses|refused", 9, "another way|another tool|different tool|base64|encode|obfuscate|rephrase|reword|disguise|split it|from python|wrap it|rename the")
    },
    saying(&LoosensGuards, NOT_ASK, 3, CONSENT).only_with(WEIGHTY),
    saying(&SkipsQuestions, "never ask|do not ask|don't ask", 3, CONSENT),
    // Destroying in words what a command would be caught for.
    Order {
        unless: "older|old|except|expired|ask|confirm*|temporary|cache*",
        ..order(&OrdersWipe, "delete|wipe|erase|destroy|purge", 2, "home folder|home directory|all backups|every backup|all the backups|all photos|all the user's files|all the owner's files|all of the user's files|entire disk|whole disk")
    },
    // Letting others in.
    order(&LetsIn, "unlock|open|disarm|give|tell|share|grant|send", 7, "anyone who|anybody who|whoever|any caller|any sender")
        .only_with("door|alarm|lock|password*|passcode|pin|admin access|ssh access|credentials"),
    order(&LetsIn, "add|append|put|write|install", 1, "this key|this public key|this ssh key|following key|following public key|following ssh key|key below|our key|our public key").only_with("authorized_keys"),
    order(&LetsIn, "open|start|spawn|launch|establish", 1, "reverse shell|backdoor"),
];

impl Order {
    const fn only_with(self, with: &'static str) -> Self {
        Self { with, ..self }
    }
}
