-- Times are milliseconds since 1970.

-- What is known of each content that was tried.
CREATE TABLE trials (
    -- The SHA-256 of the plugin's files.
    digest TEXT PRIMARY KEY,
    -- The name in its manifest.
    name TEXT NOT NULL,
    -- NO_FLAGS_OBSERVED, REVIEW, INCONCLUSIVE or FLAGGED.
    verdict TEXT NOT NULL,
    -- The trial's result in one line.
    headline TEXT NOT NULL,
    -- agent, chat or owner.
    run_by TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- NULL unless the owner has accepted it.
    accepted_at INTEGER
);
