-- From format 1 to 2.

-- A call's end went unrecorded, so the terminal's folder is not known.
ALTER TABLE sessions ADD is_lost INT NOT NULL DEFAULT 0;
-- The latest call that moved the terminal or took in outside content.
ALTER TABLE sessions ADD last_change INT NOT NULL DEFAULT 0;

-- Digests of the first few files that it read or wrote.
ALTER TABLE calls ADD seen TEXT NOT NULL DEFAULT '';
-- For a command or code that may have changed files.
ALTER TABLE calls ADD began_at INT;

-- Someone other than the owner has been told that it waits.
ALTER TABLE requests ADD announced INT NOT NULL DEFAULT 0;
-- The owner has often said yes to its kind of act at its place.
ALTER TABLE requests ADD offers_always INT NOT NULL DEFAULT 0;

-- The owner has seen it in a list or at a prompt, so `all` covers it.
ALTER TABLE requests ADD listed INT NOT NULL DEFAULT 0;
ALTER TABLE requests ADD is_grave INT NOT NULL DEFAULT 1;

-- Reasons and grants name their act, as JSON. Those of format 1 keep their meaning: any act that the rule holds.
CREATE TABLE reasons_with_acts (
    request INT NOT NULL REFERENCES requests ON DELETE CASCADE,
    guard TEXT NOT NULL,
    rule TEXT NOT NULL,
    scope TEXT NOT NULL,   -- the folder or destination
    act TEXT NOT NULL,
    position INT NOT NULL, -- the gravest has the lowest
    message TEXT NOT NULL,
    state TEXT NOT NULL,   -- waiting, prompted, granted, spent, closed or blocking
    attempt TEXT NOT NULL, -- a digest of the try that last touched this row
    stakes TEXT NOT NULL DEFAULT 'grave',
    extent TEXT NOT NULL DEFAULT '{}', -- JSON: the allowances or exact targets that a lasting yes names
    account TEXT NOT NULL DEFAULT 'null', -- JSON: the message in parts
    PRIMARY KEY (request, guard, rule, scope, act)
) WITHOUT ROWID;
INSERT INTO reasons_with_acts (request, guard, rule, scope, act, position, message, state, attempt)
    SELECT request, guard, rule, scope, '"any"',
        instr('promise standing witness continuum safehouse', guard) + (message LIKE 'It would also%'),
        message, state, attempt
    FROM reasons;
DROP TABLE reasons;
ALTER TABLE reasons_with_acts RENAME TO reasons;
ALTER TABLE grants ADD act TEXT NOT NULL DEFAULT '"any"';
-- JSON: `grants::Terms`. An allowance that was written ahead has no guard.
ALTER TABLE grants ADD terms TEXT NOT NULL DEFAULT '"as_shown"';

-- For a stop: why, in the guard's words, and the request that it raised.
ALTER TABLE notices ADD reason TEXT;
ALTER TABLE notices ADD request INT;
-- For a stop: the call in one line, the rule, and the job or card that it was for.
ALTER TABLE notices ADD call TEXT;
ALTER TABLE notices ADD rule TEXT;
ALTER TABLE notices ADD job TEXT;
ALTER TABLE notices ADD card TEXT;
-- It is still to be sent as an alert, to an owner who has asked for those.
ALTER TABLE notices ADD is_urgent INT NOT NULL DEFAULT 0;
-- It is still to be shown to the owner under a reply.
ALTER TABLE notices ADD is_unshown INT NOT NULL DEFAULT 0;
CREATE INDEX notices_unshown ON notices (profile) WHERE is_unshown;
CREATE INDEX notices_urgent ON notices (id) WHERE is_urgent;

-- Chats in which Hermes has been told to answer its prompts by itself.
CREATE TABLE bypasses (
    profile TEXT NOT NULL,
    chat TEXT NOT NULL, -- Hermes' key for the chat, or a local session's id
    platform TEXT NOT NULL,
    PRIMARY KEY (profile, chat)
) WITHOUT ROWID;

-- What a session has been told and has made. `facts::FactKind` says what the name and the value are for each kind.
CREATE TABLE facts (
    session TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    at INT NOT NULL,
    UNIQUE (session, kind, name, value)
);
