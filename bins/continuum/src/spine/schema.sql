-- Times are milliseconds since 1970, but for `seq`.
-- A table travels in checkpoints unless it is `installation` or named `local_*`. Of two rows with the same key, the one
-- with the later `changed_at` wins there.

-- This installation's identity and the owner's choices for it.
CREATE TABLE installation (
    -- id, mode or `rule.NAME`.
    key TEXT PRIMARY KEY,
    value TEXT
) WITHOUT ROWID;

CREATE TABLE events (
    -- The time in microseconds, made to rise. So rows lie in order of time, those from other installations too.
    seq INTEGER PRIMARY KEY,
    -- Random, or a digest for an event that may be recorded only once.
    id TEXT,
    at INT,
    -- An `EventType`, such as security_blocked.
    type TEXT,
    -- Empty if it belongs to none.
    session TEXT,
    -- For people, redacted.
    summary TEXT,
    -- A JSON object, redacted, whose fields depend on the type. For a call that ran it is a `Trace`.
    details TEXT,
    UNIQUE (session, id)
);
-- Ordinary calls are most of the table, and are spared a second index.
CREATE INDEX events_by_type ON events (type) WHERE type <> 'tool_result_observed';

-- What a session has done that later calls are judged by.
CREATE TABLE local_marks (
    -- A digest of the session or card, the `MarkKind`, and what it is about.
    key TEXT PRIMARY KEY,
    -- Each `MarkKind` says what this holds.
    value TEXT,
    at INT
) WITHOUT ROWID;
