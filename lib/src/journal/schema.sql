-- Format 1 of the journal. Times are milliseconds since 1970.

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    profile TEXT,
    kind TEXT,        -- local, chat, service, cron or worker
    platform TEXT,
    sender TEXT,      -- who wrote the current turn, on a chat platform
    author TEXT,      -- what wrote the current turn: a person, cron, Hermes...
    card TEXT,        -- a worker's kanban card
    start TEXT,       -- the folder where the session began
    directories TEXT, -- JSON list of the folders that the terminal may be in
    exports TEXT,     -- JSON object of the exported variables that name paths
    ended_at INT,
    process TEXT,     -- tells one run of Hermes from the next
    turn TEXT,        -- a digest of the latest turn
    at INT
);

-- Subagents and tasks, and the sessions that they belong to.
CREATE TABLE links (
    id TEXT PRIMARY KEY,
    session TEXT,
    at INT
);

-- Calls that ran.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    session TEXT,
    key TEXT,               -- a digest, the same for every guard that sees the call's end
    at INT,
    tool TEXT,
    directories TEXT,       -- JSON list, as the call began
    directories_after TEXT, -- JSON list
    failed INT,             -- null where Hermes reports no result
    edited INT,
    trust TEXT,             -- local or external
    last_edit INT,          -- the session's latest call that changed files
    last_untrusted_at INT   -- when the session last took in outside content
);
CREATE INDEX calls_by_session ON calls (session);

-- Calls that the owner was asked about.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    call TEXT,  -- a digest of the profile, the tool and its arguments
    profile TEXT,
    directory TEXT,
    session TEXT,
    job TEXT,
    card TEXT,
    tool TEXT,
    what TEXT,  -- the call in one line, redacted
    state TEXT, -- waiting, allowed, denied or ran
    times INT,  -- how often the agent has tried it
    shown INT,  -- the owner has seen it under a reply
    at INT,
    answered_at INT
);
CREATE INDEX requests_by_call ON requests (call);
CREATE INDEX requests_by_state ON requests (state, session);

CREATE TABLE reasons (
    request INT REFERENCES requests ON DELETE CASCADE,
    guard TEXT,
    rule TEXT,
    scope TEXT,   -- the folder or destination
    message TEXT,
    state TEXT,   -- waiting, prompted, granted, spent, closed or blocking
    attempt TEXT, -- a digest of the try that last touched this row
    PRIMARY KEY (request, guard, rule, scope)
) WITHOUT ROWID;

-- Tries at a call that a guard blocked, so that the guards after it don't ask the owner about them.
CREATE TABLE refusals (
    attempt TEXT PRIMARY KEY,
    at INT
) WITHOUT ROWID;

-- Grants that last: for one session, one cron job, or a whole profile if they name neither.
CREATE TABLE grants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT,
    guard TEXT,
    rule TEXT,
    scope TEXT,
    session TEXT,
    job TEXT,
    at INT
);

-- What the digest is made from.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    at INT,
    profile TEXT,
    guard TEXT,
    kind TEXT, -- event, blocked, asked or observed
    text TEXT
);
