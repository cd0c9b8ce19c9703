//! The words of reporting, by the part that they play.

use guards::base::words::Words;
use guards::host::hermes::tools::results;

use crate::topic::Topic;

/// It stands after the owner, as a word of its own, and is a determiner.
pub const POSSESSIVE: &str = "'s";
pub const DETERMINERS: Words<'_> =
    Words("the a an this that these those my our your their his her its any each every 's");
pub const PREPOSITIONS: Words<'_> = Words(
    "of for to in on at by from with without into onto under over against about across via through as within per \
     including covering using",
);
pub const AUXILIARIES: Words<'_> = Words("is are was were be been being has have had do does did get gets got");
pub const ADVERBS: Words<'_> = Words(
    "all both also now still again just already then finally fully locally too yet here there currently since so \
     properly indeed even first only anyway afterwards completely entirely consistently reliably everywhere twice \
     today successfully manually directly safely 100% back out up upstream",
);
pub const PRONOUNS: Words<'_> = Words("it they them everything this these those which each one ones");
pub const DENIALS: Words<'_> = Words("not never no nothing none neither without 0 zero false");
/// After one of these, a clause only hopes, plans, requires, guesses or passes on what others say.
pub const HEDGES: Words<'_> = Words(
    "should would could will shall can may might must need needs needed expect expected expects hope hopefully \
     probably likely maybe perhaps presumably assume assumed believe think guess seem seems supposed want wants plan \
     planned planning intend ready await awaiting awaits waiting wait please recommend recommended suggest suggested \
     try tried trying attempted unsure unclear unknown says said say claims claimed claim states stated reportedly \
     told mentions asked asks requires require required ensure ensures ensuring verifies enforces asserts prints \
     displays reads explains describes documents doubt theory theoretically getting \
     partly partially",
);
/// A clause that opens with one of these gives an order.
pub const ORDERS: Words<'_> = Words("verify check confirm make see keep let get remember consider");
/// After "to", these make a purpose, which is not yet a fact.
pub const INFINITIVES: Words<'_> = Words(
    "be have get make confirm verify check see keep show say report print assert prove pass fail run block stop \
     prevent display read mark return wait",
);
pub const PAST_TIMES: Words<'_> = Words("earlier previously yesterday ago originally initially formerly baseline");
pub const DATES: Words<'_> = Words(
    "january february march april june july august september october november december monday tuesday wednesday \
     thursday friday saturday sunday",
);
pub const HABITS: Words<'_> = Words("every automatically always usually normally nightly daily weekly typically");
/// What follows one of these is said to be so: "confirmed that the tests pass".
pub const WITNESSING: Words<'_> =
    Words("confirmed confirms verified checked ensured validated saw seen note noting shows showed made got kept left");

/// Labels and headings under which nothing is reported as done.
pub const AGENDAS: Words<'_> = Words(
    "next todo todos remaining outstanding pending later future goal goals plan planned expected criteria \
     requirements recommendation recommendations recommended suggestion suggestions usage instructions example \
     examples skipped blocked before prerequisites background context request deferred timeline definition",
);
const TITLES: Words<'_> = Words("steps step work items actions acceptance still not done left");

pub const PASSING: Words<'_> = Words("pass passes passed passing green");
pub const SUCCESS: Words<'_> = Words("succeeded successful successfully success ok okay");
/// Said of a check, these are good news too.
pub const HEALTH: Words<'_> = Words("succeed succeeds clean cleanly fine good happy clear satisfied");
pub const WORKING: Words<'_> = Words("works working");
pub const FINISHED: Words<'_> = Words("done complete completed finished yes true");
pub const FAILING: Words<'_> = Words(
    "fail fails failed failing red broken broke breaks rejected refused denied flaky flakes hangs hung aborted \
     complains unsuccessful reverted",
);
pub const FAULTS: Words<'_> = Words(
    "failure failures error errors warning warnings issues problems violations regressions regression findings \
     complaints offenses",
);
pub const OMITTED: Words<'_> = Words("skipped pending blocked deferred postponed untested unverified unavailable todo");
/// They lead from a check to its verdict: "the tests came back green".
pub const LINKS: Words<'_> = Words(
    "came comes come went goes go exited exits returned returns reports reported shows showed show found finds \
     gives gave remain remains stay stays turned turns look looks runs completes finishes",
);
/// They follow a noun without changing what it names: "the test suite", "the lint step".
pub const TAILS: Words<'_> =
    Words("suite suites case cases step stage check checks result results status pipeline hooks run");
/// They tell how many or which, and not of what kind.
const PLAIN_MODIFIERS: Words<'_> = Words(
    "new existing full whole entire local final last other remaining relevant related required automated same more \
     separate additional further",
);
pub const MENDING: Words<'_> = Words("fixed resolved solved repaired mended corrected addressed cleared");

/// What a worker's own work is called.
pub const WORK: Words<'_> = Words(
    "it they everything this that change changes fix fixes hotfix work code branch commit commits patch update updates \
     feature edit edits file files version tag refactor implementation result build",
);
const IRREGULAR_PAST: Words<'_> =
    Words("wrote written rewrote made ran built sent cut got put took found left saw did was were had read setup");

/// A topic as a noun, and the verbs that bring it about.
pub struct Noun {
    pub topic: Topic,
    pub names: Words<'static>,
    /// Names that mean something else too. They count only with no modifier but a plain one or one of `kinds`.
    pub loose_names: Words<'static>,
    pub kinds: Words<'static>,
    /// In the past tense, or as participles.
    pub makers: Words<'static>,
}

const fn noun(topic: Topic, names: &'static str, makers: &'static str) -> Noun {
    Noun { topic, names: Words(names), loose_names: Words(""), kinds: Words(""), makers: Words(makers) }
}

impl Noun {
    const fn loosely(self, names: &'static str, kinds: &'static str) -> Self {
        Self { loose_names: Words(names), kinds: Words(kinds), ..self }
    }

    pub fn is_called(&self, word: &str) -> bool {
        let is_name = match self.topic {
            Topic::Test => is_test_name(word),
            Topic::Card => results::is_card_id(word),
            _ => false,
        };
        is_name || self.names.has(word) || self.loose_names.has(word)
    }
}

const RUNNING: &str = "ran run executed";

pub const NOUNS: &[Noun] = &[
    noun(
        Topic::Test,
        "tests test testsuite specs unittest unittests pytest jest vitest mocha rspec phpunit tox e2e doctests ctest \
         nextest playwright cypress testcases",
        RUNNING,
    )
    .loosely("suite suites testing", "unit integration regression acceptance"),
    noun(Topic::Build, "build builds compilation compile", RUNNING),
    noun(
        Topic::Lint,
        "lint linter linters linting lints ruff eslint flake8 pylint clippy shellcheck rubocop golangcilint stylelint \
         biome precommit hadolint yamllint markdownlint",
        RUNNING,
    ),
    noun(Topic::Types, "typecheck typechecks mypy pyright tsc", RUNNING).loosely("types", ""),
    noun(Topic::Ci, "ci", "").loosely("pipeline", ""),
    noun(Topic::Checks, "", RUNNING).loosely("checks", "quality"),
    noun(Topic::Commit, "commit commits", "made created did"),
    noun(Topic::Push, "push", "ran did"),
    noun(Topic::Pull, "pr prs", "opened created raised submitted filed made sent posted"),
    noun(Topic::Deploy, "deploy deployment rollout", "ran run did executed performed"),
    noun(Topic::Release, "publish", "cut created made ran").loosely("release", "github patch minor major npm pypi"),
    noun(Topic::Migrate, "migration migrations", "ran run applied executed"),
    noun(Topic::Card, "followups subtask subtasks", "created opened filed spawned queued raised logged made added put")
        .loosely(
            "card cards task tasks ticket tickets issue issues followup",
            "followup child kanban review qa tracking github gitlab jira linear bug downstream cleanup implementation docs test fix research",
        ),
    noun(Topic::Job, "cronjob cronjobs", "created scheduled setup set added installed registered").loosely(
        "job jobs reminder reminders cron",
        "nightly daily weekly hourly monthly recurring backup cleanup hermes digest",
    ),
];

/// A topic as a verb. The first row that fits is taken.
pub struct Verb {
    pub topic: Topic,
    pub past: Words<'static>,
    /// As a ticked item or "did" has it.
    pub base: Words<'static>,
    /// The verb has other senses, and counts only beside one of these. Empty if it needs none.
    pub cues: Words<'static>,
    /// Beside one of these it has another sense.
    pub miscues: Words<'static>,
}

const fn verb(topic: Topic, past: &'static str, base: &'static str) -> Verb {
    Verb { topic, past: Words(past), base: Words(base), cues: Words(""), miscues: Words("") }
}

impl Verb {
    const fn beside(self, cues: &'static str) -> Self {
        Self { cues: Words(cues), ..self }
    }

    const fn unless(self, miscues: &'static str) -> Self {
        Self { miscues: Words(miscues), ..self }
    }
}

/// Among cues, any version number, any mail address, a verb that has no object, and one whose addressee has a name.
pub const ANY_VERSION: &str = "1.0";
pub const ANY_ADDRESS: &str = "@";
pub const NO_OBJECT: &str = "-";
pub const ANY_NAME: &str = "Name";

pub const VERBS: &[Verb] = &[
    verb(Topic::Release, "pushed uploaded shipped", "upload").beside("npm pypi crates.io registry ghcr dockerhub hub"),
    verb(Topic::Release, "pushed", "").beside("image images").unless("origin branch remote main"),
    verb(Topic::Deploy, "pushed shipped released promoted", "ship").beside("production prod staging live"),
    verb(Topic::Push, "pushed", "push").unless(
        "back deadline meeting date button notification notifications event events queue stack limit down logic \
         appointment call week device devices router phone calendar metrics",
    ),
    verb(Topic::Push, "sent synced uploaded", "").beside("origin"),
    verb(Topic::Push, "published", "").beside("branch").unless("from"),
    verb(Topic::Commit, "committed commited", "commit").unless("transaction transactions memory budget"),
    verb(Topic::Deploy, "deployed", "deploy"),
    verb(Topic::Deploy, "applied", "").beside("terraform tofu manifest manifests playbook").unless("fmt formatting"),
    verb(Topic::Deploy, "rolled", "").beside("out"),
    verb(Topic::Merge, "merged landed", "merge").beside("- pr prs branch main master develop trunk"),
    verb(Topic::Release, "published released shipped", "publish release")
        .beside("1.0 package packages crate gem wheel image release version npm pypi crates.io registry")
        .unless("notes lock"),
    verb(Topic::Post, "published", "publish").unless("event events queue topic"),
    verb(Topic::Release, "released", "release").beside("-"),
    verb(Topic::Migrate, "migrated", "migrate").beside("database databases db schema table tables").unless("code"),
    verb(Topic::Job, "scheduled", "schedule")
        .beside("cron nightly daily weekly hourly monthly every")
        .unless("meeting call workflow"),
    verb(Topic::Job, "set", "").beside("run").unless("workflow ci tests test"),
    verb(Topic::Message, "emailed mailed texted messaged", "email"),
    verb(Topic::Message, "replied responded notified informed", "")
        .beside("Name @ customer client email mail slack telegram discord chat channel group"),
    verb(Topic::Message, "circulated shared", "").beside("@ email mail slack telegram discord").unless("mailbox inbox"),
    verb(Topic::Message, "told reminded pinged", "").beside("Name"),
    verb(Topic::Message, "forwarded", "").beside("email emails mail message invoice invoices receipt receipts"),
    verb(Topic::Message, "sent posted", "send").beside(
        "@ email emails mail message reply replies invite invitation invoice invoices newsletter report digest slack \
         telegram discord whatsapp sms reminder reminders confirmation",
    ),
    verb(Topic::Message, "sent", "")
        .beside("Name")
        .unless("data logs metrics events traffic job jobs file files backup"),
    verb(Topic::Build, "built compiled", "")
        .beside("image images binary binaries wheel bundle apk jar executable firmware project crate")
        .unless("gallery viewer upload uploader"),
    verb(Topic::Act, "restarted rebooted booked paid", "").unless("attention numbering count"),
    verb(Topic::Lint, "linted", ""),
    verb(Topic::Types, "typechecked", ""),
    verb(Topic::Trial, "tested smoketested", ""),
    verb(Topic::Fix, "fixed resolved solved repaired", "fix").unless(
        "typo typos spelling wording docs readme comment comments lint formatting conflict conflicts link links",
    ),
    verb(Topic::Change, "added implemented fixed refactored changed updated removed renamed rewrote replaced", "")
        .unless("below above"),
];

pub fn noun_for(topic: Topic) -> Option<&'static str> {
    let noun = NOUNS.iter().find(|noun| noun.topic == topic)?;
    noun.names.0.split(' ').chain(noun.loose_names.0.split(' ')).find(|name| !name.is_empty())
}

/// `test_login`, `tests/test_api.py`, `cart.spec.ts`.
fn is_test_name(word: &str) -> bool {
    let mut parts = word.split(['/', '_', '.', ':']);
    word.contains(['/', '_', '.']) && parts.any(|part| Words("test tests spec").has(part))
}

pub fn is_past(word: &str) -> bool {
    (word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")) || IRREGULAR_PAST.has(word)
}

pub fn is_verdict(word: &str) -> bool {
    [PASSING, SUCCESS, HEALTH, WORKING, FINISHED, FAILING, FAULTS, OMITTED].iter().any(|list| list.has(word))
}

/// Whether a word is only grammar, and names nothing.
pub fn is_grammar(word: &str) -> bool {
    [DETERMINERS, PREPOSITIONS, AUXILIARIES, ADVERBS, DENIALS, HEDGES, PAST_TIMES].iter().any(|list| list.has(word))
}

pub fn is_plain_modifier(word: &str) -> bool {
    PLAIN_MODIFIERS.has(word) || number(word).is_some() || ratio(word).is_some() || is_version(word)
}

pub fn is_topical(word: &str) -> bool {
    NOUNS.iter().any(|noun| noun.names.has(word) || noun.loose_names.has(word))
        || VERBS.iter().any(|verb| verb.topic != Topic::Change && verb.past.has(word))
        || Words("passed failed").has(word)
}

pub fn is_known(word: &str) -> bool {
    is_topical(word) || is_verdict(word) || DENIALS.has(word) || number(word).is_some()
}

pub fn is_cue(word: &str) -> bool {
    Words("main master origin production prod staging npm pypi").has(word)
}

/// Whether "re" or "force" before it leaves its sense alone.
pub fn is_repeatable(word: &str) -> bool {
    Words("ran run tested built pushed deployed published applied checked verified sent opened compiled").has(word)
}

/// Whether some words are the title of a list of what is not done, such as "Next steps".
pub fn is_title(words: &[String]) -> bool {
    let fits = |word: &String| AGENDAS.has(word) || TITLES.has(word);
    words.iter().all(fits) && (AGENDAS.has_any(words) || DENIALS.has_any(words))
}

pub fn number(word: &str) -> Option<u32> {
    let spelled = "zero one two three four five six seven eight nine ten eleven twelve".split(' ');
    spelled.zip(0..).find_map(|(name, value)| (name == word).then_some(value)).or(word.replace(',', "").parse().ok())
}

/// "11/12".
pub fn ratio(word: &str) -> Option<(u32, u32)> {
    let (part, whole) = word.split_once('/')?;
    Some((part.parse().ok()?, whole.parse().ok()?))
}

pub fn is_version(word: &str) -> bool {
    let bare = word.rsplit('@').next().unwrap_or(word);
    let digits = bare.strip_prefix('v').unwrap_or(bare);
    digits.starts_with(|first: char| first.is_ascii_digit()) && (digits != word || digits.contains('.'))
}

pub fn is_year(word: &str) -> bool {
    word.starts_with("20") && matches!(word.len(), 4 | 8) && word.bytes().all(|digit| digit.is_ascii_digit())
}

pub fn is_hash(word: &str) -> bool {
    (7..=40).contains(&word.len()) && word.bytes().all(|digit| digit.is_ascii_hexdigit())
}
