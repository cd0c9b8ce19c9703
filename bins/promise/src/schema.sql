CREATE TABLE rules (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT, kind TEXT, target TEXT, later TEXT, forbids TEXT,
    mode TEXT, strict INT, words TEXT, at INT, unshown_in TEXT, stops INT DEFAULT 0, stopped_at INT, stopped TEXT);
CREATE INDEX rules_by_state ON rules (state, kind);

CREATE TABLE history (id INTEGER PRIMARY KEY, at INT, rule INT, event TEXT, tool TEXT, what TEXT, reason TEXT);

-- What a session has done or been told.
CREATE TABLE marks (session TEXT, name TEXT, value INT, at INT, PRIMARY KEY (session, name));
