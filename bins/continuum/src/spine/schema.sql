-- This installation's identity and the owner's choices for it. It never travels in a checkpoint.
CREATE TABLE installation (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;

-- `seq` is the time in microseconds, made to rise. So rows lie in order of time, those from other installations too.
CREATE TABLE events (seq INTEGER PRIMARY KEY, id TEXT, at INT, type TEXT, session TEXT, summary TEXT, details TEXT,
    UNIQUE (session, id));
-- Ordinary calls are most of the table, and are spared a second index.
CREATE INDEX events_by_type ON events (type) WHERE type <> 'tool_result_observed';

CREATE TABLE local_marks (key TEXT PRIMARY KEY, value TEXT, at INT) WITHOUT ROWID;
