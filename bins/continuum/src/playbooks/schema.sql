-- What was distilled from a session.
CREATE TABLE playbooks (
    id TEXT PRIMARY KEY,
    session TEXT,
    -- The skill that it was forged as, if it was.
    skill TEXT,
    -- 1 or 0.
    quarantined INT,
    at INT,
    -- JSON: {confidence, steps_attempted, successful_steps, directory, procedure, omitted, anti_patterns, evidence,
    -- needs}. The three lists hold {tool, what, error?, source?, quote?}, and `needs` is like a lease's scope.
    body TEXT,
    changed_at INT
);
