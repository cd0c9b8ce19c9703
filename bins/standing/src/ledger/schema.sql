-- Times are milliseconds since 1970.

-- Each profile's record.
CREATE TABLE actors (
    name TEXT PRIMARY KEY,
    -- L0 to L3.
    level TEXT,
    -- The passes that count towards the next level.
    passes_window INT,
    fails_total INT,
    updated_at INT
) WITHOUT ROWID;

-- Proofs, and the owner's changes.
CREATE TABLE events (
    -- The number in `P7`.
    id INTEGER PRIMARY KEY,
    at INT,
    actor TEXT,
    -- The card, if there was one.
    task_id TEXT,
    -- file, http, command, invalid or owner. An imported ledger brings its own.
    kind TEXT,
    -- The SHA-256 of the proof, or of the owner's reason.
    detail_hash TEXT,
    -- pass, fail or unavailable. For the owner, set or import.
    result TEXT,
    -- A fixed explanation, never anyone's own words.
    reason TEXT,
    -- On a pass that counted: a hash of the proof and of the content that it saw.
    evidence TEXT
);
CREATE INDEX events_by_actor ON events (actor);
CREATE INDEX events_by_evidence ON events (evidence);

-- What is remembered only while a session lasts in one Hermes process.
CREATE TABLE notes (
    -- These four are a `WorkerKey`. The card is empty if there is none.
    process TEXT,
    actor TEXT,
    session TEXT,
    card TEXT,
    -- receipt, run, line or told.
    kind TEXT,
    -- A note replaces an earlier one of its kind with the same key.
    key TEXT,
    -- JSON, by kind. receipt: {at, label, identity, detail, content, mark}. line: {occasion, body, is_sent}.
    -- run: {purpose, program, failed_tests, selection}. told: a hash.
    body TEXT,
    at INT,
    UNIQUE (process, actor, session, card, kind, key)
);

-- Ties a `standing proof` that is about to run to the session that runs it.
CREATE TABLE tickets (
    -- A digest of the profile and the command's arguments.
    command TEXT,
    -- JSON: {seat: {process, actor, session, card}, session_folder, directories}.
    holder TEXT,
    at INT
);
