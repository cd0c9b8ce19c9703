CREATE TABLE leases (id TEXT PRIMARY KEY, playbook TEXT, job TEXT, scope TEXT, environment TEXT, at INT,
    expires_at INT, revoked TEXT, changed_at INT);
CREATE TABLE local_usage (lease TEXT, session TEXT, calls INT, writes INT, external INT, at INT,
    PRIMARY KEY (lease, session)) WITHOUT ROWID;
