CREATE TABLE actors (name TEXT PRIMARY KEY, level TEXT, passes_window INT, fails_total INT, updated_at INT) WITHOUT ROWID;

-- `evidence` is set on a pass that counted: a hash of the proof and of the content that it saw.
CREATE TABLE events (id INTEGER PRIMARY KEY, at INT, actor TEXT, task_id TEXT, kind TEXT, detail_hash TEXT, result TEXT,
    reason TEXT, evidence TEXT);
CREATE INDEX events_by_actor ON events (actor);
CREATE INDEX events_by_evidence ON events (evidence);

-- What is remembered only while a session lasts in one Hermes process.
CREATE TABLE notes (process TEXT, actor TEXT, session TEXT, card TEXT, kind TEXT, key TEXT, body TEXT, at INT,
    UNIQUE (process, actor, session, card, kind, key));

CREATE TABLE tickets (command TEXT, holder TEXT, at INT);
