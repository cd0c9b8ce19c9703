-- The latest distinct calls of a session, to tell when it goes round in circles.
CREATE TABLE local_repeats (
    session TEXT,
    -- A digest of the call and its directory.
    call TEXT,
    -- The name that the owner sees.
    id TEXT,
    -- The tool, and the call in short.
    what TEXT,
    -- A digest of its latest result.
    result TEXT,
    -- A digest of the state of the files that the call uses.
    cause TEXT,
    -- How often it has given that result since anything new happened.
    times INT,
    at INT,
    -- NULL while it has not been repeated often enough.
    open_until INT,
    PRIMARY KEY (session, call)
) WITHOUT ROWID;
