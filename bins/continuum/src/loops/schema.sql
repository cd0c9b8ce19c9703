CREATE TABLE local_circuits (session TEXT, call TEXT, id TEXT, what TEXT, error TEXT, cause TEXT, failures INT, polls INT,
    first_at INT, at INT, open_until INT, closed TEXT, PRIMARY KEY (session, call)) WITHOUT ROWID;
