-- A call that keeps failing in one session.
CREATE TABLE local_circuits (
    session TEXT,
    -- A digest of the call and its directory.
    call TEXT,
    -- The name that the owner sees.
    id TEXT,
    -- The tool, and the call in short.
    what TEXT,
    -- The error that repeats.
    error TEXT,
    -- A digest of the state of the files that the call uses.
    cause TEXT,
    -- How often in a row it failed with this error and cause.
    failures INT,
    -- 1 if it waits between its tries, and so may fail more often.
    polls INT,
    -- The first and the latest of those failures.
    first_at INT,
    at INT,
    -- NULL while it has not failed often enough.
    open_until INT,
    -- NULL, closed (by progress) or reset (by the owner).
    closed TEXT,
    PRIMARY KEY (session, call)
) WITHOUT ROWID;
