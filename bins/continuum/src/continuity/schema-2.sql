-- 0 while a charter binds only the session in which it was set.
ALTER TABLE charters ADD COLUMN lasting INT DEFAULT 1;

-- What is carried from one end of a session's turn to the other.
CREATE TABLE local_turns (
    session TEXT PRIMARY KEY,
    -- JSON: the ids of the facts and charters that its next reply is to show.
    unshown TEXT DEFAULT '[]',
    -- JSON: its workspace as its last turn left it. NULL while a turn runs.
    workspace TEXT,
    at INT
);
