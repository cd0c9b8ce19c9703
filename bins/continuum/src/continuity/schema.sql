
-- `n` ties a fact to its row in the index.
CREATE TABLE facts (n INTEGER PRIMARY KEY, id TEXT UNIQUE, key TEXT, kind TEXT, value TEXT, status TEXT, version INT,
    mentions INT, contradicts TEXT, superseded_by TEXT, reverify INT, source TEXT, changed_at INT);
CREATE INDEX facts_by_key ON facts (key);
CREATE VIRTUAL TABLE local_index USING fts5(words, content='', contentless_delete=1, tokenize='porter unicode61');
CREATE TABLE episodes (id TEXT PRIMARY KEY, fact TEXT, session TEXT, excerpt TEXT, dreamed INT, at INT);

CREATE TABLE snapshots (id TEXT PRIMARY KEY, label TEXT, body TEXT, at INT);

CREATE TABLE receipts (id TEXT PRIMARY KEY, kind TEXT, subject TEXT, scope TEXT, digest TEXT, observed TEXT, status TEXT,
    confirmed INT, fact TEXT, at INT, changed_at INT);
CREATE INDEX receipts_by_status ON receipts (status);
CREATE TABLE protections (id TEXT PRIMARY KEY, path TEXT, reason TEXT, active INT, changed_at INT) WITHOUT ROWID;

CREATE TABLE charters (id TEXT PRIMARY KEY, status TEXT, session TEXT, idle INT, at INT, changed_at INT, body TEXT);
CREATE INDEX charters_by_status ON charters (status);

CREATE TABLE local_checkpoints (id TEXT, direction TEXT, path TEXT, records INT, at INT);
CREATE TABLE local_briefs (id TEXT, text TEXT, status TEXT, at INT);
CREATE TABLE local_once (key TEXT PRIMARY KEY, at INT);
