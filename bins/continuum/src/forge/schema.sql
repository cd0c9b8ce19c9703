CREATE TABLE playbooks (id TEXT PRIMARY KEY, session TEXT, skill TEXT, quarantined INT, at INT, body TEXT,
    changed_at INT);
