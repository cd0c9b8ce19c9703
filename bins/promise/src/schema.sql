-- Times are milliseconds since 1970.

CREATE TABLE rules (
    -- The number in `R3`. It is never used again.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- waiting, active, revoked or noted.
    state TEXT,
    -- path, command, tool or order. NULL for words that make no exact rule.
    kind TEXT,
    -- The path, command or tool, or an order's first step.
    target TEXT,
    -- An order's later step.
    later TEXT,
    -- For a path: delete, write or read.
    forbids TEXT,
    -- block or ask.
    mode TEXT,
    -- 1 if what cannot be followed is stopped too.
    strict INT,
    -- The owner's sentence or reason.
    words TEXT,
    at INT,
    -- The session in which a proposal is still to be shown.
    unshown_in TEXT,
    -- How many calls it has stopped, and when and what the last was.
    stops INT DEFAULT 0,
    stopped_at INT,
    stopped TEXT
);
CREATE INDEX rules_by_state ON rules (state, kind);

-- Every change to a rule, and every call that one objected to.
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    at INT,
    -- A rule's id, or 0 for self-protection.
    rule INT,
    -- A `history::Event`, such as added or blocked.
    event TEXT,
    -- NULL for a change to a rule.
    tool TEXT,
    -- The call in short, or who made the change.
    what TEXT,
    -- What the model was told.
    reason TEXT
);

-- What a session has done or been told.
CREATE TABLE marks (
    session TEXT,
    -- `did STEP`, or `reminded`.
    name TEXT,
    -- For a step, the number of the call that did it, or the largest integer if no edit makes it stale.
    -- For a reminder, a digest of the rules that it listed.
    value INT,
    at INT,
    PRIMARY KEY (session, name)
);
