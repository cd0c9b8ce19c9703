-- Times are milliseconds since 1970.

-- What each session did and was told, without arguments, output or messages.
CREATE TABLE trail (
    id INTEGER PRIMARY KEY,
    session TEXT,
    at INT,
    -- JSON, a `trail::Entry`: {call: {tool, argument_keys, acts, failure, …}} or {said: {stance, subject, …}}.
    entry TEXT
);
CREATE INDEX trail_by_session ON trail (session);

-- Each graded state of a skill.
CREATE TABLE versions (
    -- Also the name of its folders in the vault, so it is never used again.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The skill.
    name TEXT,
    -- NULL unless the agent wrote it.
    session TEXT,
    -- JSON: {name, folder, at, origin, turn, digest, is_new, is_trusted,
    -- assessment: {grade, signals: [{signal, evidence, line, is_inherited}], verified_by, session, notes}}.
    version TEXT
);
CREATE INDEX versions_by_name ON versions (name);
CREATE INDEX versions_by_session ON versions (session);

-- The turns that loaded a skill.
CREATE TABLE uses (
    -- The skill.
    name TEXT,
    session TEXT,
    -- The id of the trail's entry that opened the turn, or 0.
    turn INT,
    -- 1 or 0, and NULL until the turn ends.
    failed INT,
    -- Why it counts as failed.
    why TEXT,
    PRIMARY KEY (session, turn, name)
);
CREATE INDEX uses_by_name ON uses (name);

-- What the model has yet to be told.
CREATE TABLE notes (
    -- The skill.
    name TEXT PRIMARY KEY,
    -- The session that it is for.
    session TEXT,
    text TEXT,
    -- 0 while the next other session is to get it too.
    passed_on INT
);

-- Every decision, in a chain of hashes.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at INT,
    -- A `ledger::Kind`, such as graded or released.
    kind TEXT,
    -- Empty for a change of mode.
    skill TEXT,
    detail TEXT,
    -- The hash of the entry before.
    previous TEXT,
    -- BLAKE3 of the JSON list of at, kind, skill, detail and previous, each as a string.
    hash TEXT
);

-- What `witness mode` chose: one row at most.
CREATE TABLE mode (
    -- gate or observe.
    mode TEXT,
    -- The setting in config.yaml at that time. Once that changes, the choice lapses.
    configured TEXT
);
