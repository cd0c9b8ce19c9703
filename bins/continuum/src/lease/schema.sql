-- The bounds on what a cron job may do.
CREATE TABLE leases (
    id TEXT PRIMARY KEY,
    -- A playbook's id.
    playbook TEXT,
    -- The cron job. With NULL it binds every job that loads the playbook's skill.
    job TEXT,
    -- JSON: {tools, paths, read_paths, domains, opaque_tools, budget: {calls, writes, external}}.
    scope TEXT,
    -- The system, architecture and home folder that it was issued for.
    environment TEXT,
    at INT,
    expires_at INT,
    -- Why it was revoked, if it was.
    revoked TEXT,
    changed_at INT
);

-- What one run of a job has used of its lease's budget.
CREATE TABLE local_usage (
    lease TEXT,
    session TEXT,
    -- All its calls, those that write, and those that reach the network.
    calls INT,
    writes INT,
    external INT,
    at INT,
    PRIMARY KEY (lease, session)
) WITHOUT ROWID;
