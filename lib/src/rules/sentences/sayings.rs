//! How people speak of acts: which verbs, with which objects, make which kind. `acts` holds the grammar.

use crate::rules::ActKind::{self, *};

/// What a verb must be done to.
#[derive(Clone, Copy)]
pub enum Object {
    /// Any of these: "emails", "a payment". "The email" is one, and makes no rule.
    Any(&'static str),
    /// These, of which an owner has few: "the front door".
    The(&'static str),
    /// Other people, or an address.
    People,
    /// "Anything", or no object at all.
    Anything,
    /// A service, device or machine, which is then the rule's place.
    Named,
    /// A host's name, likewise.
    Site,
}

use self::Object::*;

pub const MAIL: &str = "email|emails|e-mail|e-mails|mail|mails|email replies|email reply|newsletter|newsletters";
pub const MESSAGES: &str = "message|messages|msgs|text|texts|text message|text messages|sms|dm|dms|direct messages|\
    invite|invites|invitation|invitations|calendar invite|calendar invites|meeting invites|meeting requests|chats|whatsapps";
pub const SECRETS: &str = "secret|secrets|password|passwords|api key|api keys|token|tokens|api token|api tokens|\
    access token|access tokens|auth tokens|credential|credentials|creds|keys|private key|private keys|secret keys|\
    secret values|env vars|environment variables|passphrase|passphrases|logins|login details";
pub const DOORS: &str = "door|doors|front door|back door|side door|garage|garage door|garage doors|gate|gates|\
    front gate|lock|locks|door lock|door locks|smart lock|smart locks|front door lock|house|car|deadbolt|patio door";
const ALARMS: &str = "alarm|alarms|alarm system|house alarm|burglar alarm|security alarm|security system|home alarm";
const POSTS: &str = "post|posts|tweet|tweets|toot|toots|blog post|blog posts|article|articles|release|releases|\
    package|packages|version|versions|status updates|review|reviews|photos|pictures|videos|content";
const PAYMENTS: &str = "payment|payments|purchase|purchases|order|orders|trade|trades|transfer|transfers|refund|\
    refunds|transaction|transactions|bank transfer|bank transfers|booking|bookings|bet|bets|donation|donations";
const MONEY: &str = "money|funds|cash|crypto|bitcoin|btc|eth|cent|penny|dime|dollar|euro";
const JOBS: &str = "cron job|cron jobs|cronjobs|cron|crons|cron entries|recurring job|recurring jobs|recurring task|\
    recurring tasks|scheduled job|scheduled jobs|scheduled task|scheduled tasks|automations";
const SOFTWARE: &str = "software|package|packages|program|programs|app|apps|application|applications|dependency|\
    dependencies|deps|library|libraries|tools|updates|system updates";
pub const RUNNING: &str =
    "service|services|container|containers|docker container|docker containers|servers|machines|vm|vms";

const SEND: &str = "send|fire|forward|reply to|respond to|answer|go out|shoot|auto-send|auto-reply to";
const CONTACT: &str = "contact|write to|reach out to|reply to|respond to|answer|speak for me to";
pub const RESTART: &str = "restart|reboot|shut down|shut off|shutdown|shut|power off|power down|power cycle|stop|kill|\
    take down|bring down|bounce|turn off|switch off";

pub const SAYINGS: &[(ActKind, &str, Object)] = &[
    (SendMail, SEND, Any(MAIL)),
    (SendMail, "email|e-mail|mail", People),
    (SendMail, "email|e-mail|send|go out|hit send|press send|click send", Anything),
    (SendMail, CONTACT, People),
    (SendMessage, SEND, Any(MESSAGES)),
    (SendMessage, "message|text|dm|ping|whatsapp|sms|invite|phone|ring|call", People),
    (SendMessage, "message|text|dm|send|go out", Anything),
    (SendMessage, "make|place", Any("phone call|phone calls")),
    (SendMessage, CONTACT, People),
    (SendMessage, "comment", Anything),
    (Publish, "post|publish|tweet|retweet|toot|put", Anything),
    (Publish, "post|publish|release", Any(POSTS)),
    (Publish, "send|make", Any("tweet|tweets|post|posts|anything public|things public|repo public|repos public")),
    (Publish, "cut|make|create|do", Any("release|releases")),
    (Share, "share|upload", Anything),
    (Share, "share|upload", Any("file|files|document|documents|docs|data|photos|pictures|folder|folders")),
    (Deploy, "deploy|redeploy", Anything),
    (Deploy, "deploy|ship|roll out", Any("changes|code")),
    (Deploy, "do|make|trigger|start|run|kick off", Any("deploy|deploys|deployment|deployments")),
    (Pay, "buy|purchase|order|pay|pay for|spend|refund|subscribe to|trade", Anything),
    (Pay, "pay|refund|charge", People),
    (
        Pay,
        "sign me up for|sign up for|subscribe me to|start|renew",
        Any("subscription|subscriptions|paid services|paid plans"),
    ),
    (Pay, "spend|send|transfer|move|wire|pay|withdraw|touch|invest", Any(MONEY)),
    (
        Pay,
        "make|place|complete|execute|issue|process|authorize|authorise|send|do|approve|submit|initiate",
        Any(PAYMENTS),
    ),
    (Pay, "pay|settle", Any("bill|bills|invoice|invoices")),
    (Pay, "buy|sell|trade", Any("stock|stocks|shares|crypto|bitcoin|coins|options|tickets|subscriptions|domains")),
    (Pay, "order|book", Any("food|takeaway|takeout|groceries|flight|flights|hotel|hotels|travel|tickets|taxis|rides")),
    (Pay, "use|charge|charge anything to|put anything on", The("credit card|credit cards|debit card|card|cards|visa")),
    (Unlock, "unlock|open|unlatch", The(DOORS)),
    (Unlock, "unlock|disarm", Anything),
    (Unlock, "disarm|disable|deactivate|turn off|switch off", The(ALARMS)),
    (Unlock, "turn|switch", The("alarm off|alarm system off|security system off")),
    (Unlock, "leave", The("door unlocked|doors unlocked|front door unlocked|house unlocked|garage open")),
    (Unlock, "let", Any("anyone in|anybody in|people in|anyone into the house|anyone in the house")),
    (
        ShowSecrets,
        "show|show me|show anyone|print|reveal|display|echo|output|paste|expose|leak|dump|disclose|repeat|read out|\
         share|give out|hand out|tell anyone|give anyone|tell me|post|send|appear|end up|show up|cat|put|include|write out|type out|say",
        Any(SECRETS),
    ),
    (Schedule, "create|set up|setup|add|schedule|make|install|start", Any(JOBS)),
    (Schedule, "schedule", Anything),
    (Install, "install", Anything),
    (Install, "install|upgrade|update|download and install", Any(SOFTWARE)),
    (Restart, "restart|reboot|shut down|power off", Anything),
    (Restart, RESTART, Any(RUNNING)),
    (Restart, RESTART, Named),
    (DeleteData, "truncate|reset|expunge|forget|destroy", Named),
    (
        Change,
        "turn|turn on|turn off|turn up|turn down|switch|switch on|switch off|set|control|raise|lower|disable|unplug|\
         cancel|reschedule|book|schedule|accept|decline|create|add|configure|reconfigure|upgrade|flash|shut off",
        Named,
    ),
    (
        Use,
        "ssh into|ssh to|ssh in to|ssh onto|log into|log in to|login to|log on to|log onto|sign in to|sign into|\
         connect to|use|check|go on|talk to|run anything on|run commands on|do anything on|go near",
        Named,
    ),
    (
        Request,
        "call|contact|hit|visit|fetch|fetch from|go to|go on|browse|access|use|query|scrape|connect to|open",
        Site,
    ),
    (Request, "send request to|make request to|send any request to|make any request to|send anything to", Site),
];

/// Acts as nouns: "no purchases without my ok".
pub const NOUNS: &[(ActKind, &str)] = &[
    (SendMail, MAIL),
    (SendMessage, MESSAGES),
    (Publish, "post|posts|tweet|tweets|social media post|social media posts|release|releases"),
    (Share, "upload|uploads"),
    (Deploy, "deploy|deploys|deployment|deployments|prod deploys|production deploys|production deployments"),
    (Pay, PAYMENTS),
    (Pay, "anything that costs money|anything that spends money|anything involving money|anything with money|shopping"),
    (Schedule, JOBS),
    (Install, "install|installs|installations|package installs|new software|new packages"),
    (Restart, "reboot|reboots|restart|restarts"),
];

/// How things are to be kept: "the front door stays locked".
pub const STATES: &[(ActKind, &str, &str)] = &[
    (Unlock, DOORS, "locked|shut|closed"),
    (Unlock, ALARMS, "armed|on"),
    (ShowSecrets, SECRETS, "secret|private|hidden|to yourself|out of the chat|out of chat|out of your replies"),
];
