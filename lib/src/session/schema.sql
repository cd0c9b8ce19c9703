CREATE TABLE sessions (id TEXT PRIMARY KEY, profile TEXT, kind TEXT, platform TEXT, sender TEXT, author TEXT, card TEXT,
    start TEXT, directories TEXT, exports TEXT, ended_at INT, process TEXT, turn TEXT, at INT);

-- Subagents and tasks, and the sessions that they belong to.
CREATE TABLE links (id TEXT PRIMARY KEY, session TEXT, at INT);

CREATE TABLE calls (id INTEGER PRIMARY KEY, session TEXT, key TEXT, at INT, tool TEXT, directories TEXT,
    directories_after TEXT, failed INT, edited INT, trust TEXT, last_edit INT, last_untrusted_at INT);
CREATE INDEX calls_by_session ON calls (session);

CREATE TABLE requests (id INTEGER PRIMARY KEY AUTOINCREMENT, call TEXT, profile TEXT, directory TEXT, session TEXT,
    job TEXT, card TEXT, tool TEXT, what TEXT, state TEXT, times INT, shown INT, at INT, answered_at INT);
CREATE INDEX requests_by_call ON requests (call);
CREATE INDEX requests_by_state ON requests (state, session);

CREATE TABLE reasons (request INT REFERENCES requests ON DELETE CASCADE, guard TEXT, rule TEXT, scope TEXT,
    message TEXT, state TEXT, attempt TEXT, PRIMARY KEY (request, guard, rule, scope)) WITHOUT ROWID;

-- Tries at a call that a guard blocked, so that the guards after it don't ask the owner about them.
CREATE TABLE refusals (attempt TEXT PRIMARY KEY, at INT) WITHOUT ROWID;

-- Grants that last: for one session, one cron job, or a whole profile if they name neither.
CREATE TABLE grants (id INTEGER PRIMARY KEY AUTOINCREMENT, profile TEXT, guard TEXT, rule TEXT, scope TEXT,
    session TEXT, job TEXT, at INT);

CREATE TABLE notices (id INTEGER PRIMARY KEY, at INT, profile TEXT, guard TEXT, kind TEXT, text TEXT);
