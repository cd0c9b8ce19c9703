-- What is remembered.
CREATE TABLE facts (
    -- Ties a fact to its row in the index.
    n INTEGER PRIMARY KEY,
    -- Later versions add a suffix after a dot.
    id TEXT UNIQUE,
    -- Its subject. Two values under one key contradict each other.
    key TEXT,
    -- statement, preference, correction, note or accusation.
    kind TEXT,
    value TEXT,
    -- candidate, confirmed, rejected, superseded or forgotten.
    status TEXT,
    version INT,
    -- In how many sessions the owner said it, as far as dreams have counted.
    mentions INT,
    -- Other facts' ids, or NULL.
    contradicts TEXT,
    superseded_by TEXT,
    -- 1 if evidence for it has gone stale.
    reverify INT,
    -- Where it came from, in words.
    source TEXT,
    changed_at INT
);
CREATE INDEX facts_by_key ON facts (key);

-- The words of the facts in force. `CONFIRMED_OFFSET` says how its rows are numbered.
CREATE VIRTUAL TABLE local_index USING fts5(words, content='', contentless_delete=1, tokenize='porter unicode61');

-- Each time that the owner stated a fact.
CREATE TABLE episodes (
    -- A digest of the session and the fact.
    id TEXT PRIMARY KEY,
    -- A fact's id.
    fact TEXT,
    session TEXT,
    -- The owner's sentence, redacted.
    excerpt TEXT,
    -- 1 once a dream has gone through it.
    dreamed INT,
    at INT
);

-- A workspace as it once was.
CREATE TABLE snapshots (
    id TEXT PRIMARY KEY,
    -- Empty if it was given none.
    label TEXT,
    -- JSON: {scope, scope_exists, installation, system, git, tools, preconditions, files}.
    body TEXT,
    at INT
);

-- What was checked.
CREATE TABLE receipts (
    id TEXT PRIMARY KEY,
    -- file, test, command or custom.
    kind TEXT,
    -- The file, the command or the claim.
    subject TEXT,
    -- The folder whose files it depends on. Empty for a file.
    scope TEXT,
    -- The file's SHA-256, or a digest of the scope.
    digest TEXT,
    -- What was seen, such as "3 passed".
    observed TEXT,
    -- current, stale, superseded or rejected.
    status TEXT,
    -- 1 if the owner has vouched for it.
    confirmed INT,
    -- The id of the fact that it supports, or NULL.
    fact TEXT,
    at INT,
    changed_at INT
);
CREATE INDEX receipts_by_status ON receipts (status);

-- Finished work that a call may not change unasked.
CREATE TABLE protections (
    id TEXT PRIMARY KEY,
    path TEXT,
    reason TEXT,
    -- 0 once it is released.
    active INT,
    changed_at INT
) WITHOUT ROWID;

-- The owner's goals.
CREATE TABLE charters (
    id TEXT PRIMARY KEY,
    -- active or completed.
    status TEXT,
    -- The session in which the owner set it.
    session TEXT,
    -- The actions since the last progress.
    idle INT,
    at INT,
    changed_at INT,
    -- JSON: {goal, constraints: [{words, rule}], unchecked, criteria, evidence: {CRITERION: RECEIPT}, verdict,
    -- versions: [{text, rationale, by, at}]}.
    body TEXT
);
CREATE INDEX charters_by_status ON charters (status);

-- The checkpoints that were written or taken in here.
CREATE TABLE local_checkpoints (
    id TEXT,
    -- exported or imported.
    direction TEXT,
    path TEXT,
    -- How many rows it holds.
    records INT,
    at INT
);

-- What an import leaves for the next session.
CREATE TABLE local_briefs (
    id TEXT,
    text TEXT,
    -- pending, delivered or dismissed.
    status TEXT,
    at INT
);

-- What has happened once in a session.
CREATE TABLE local_once (
    -- A digest of the session and an `Occurrence`.
    key TEXT PRIMARY KEY,
    at INT
);
