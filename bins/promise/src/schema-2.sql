-- A rule's kind may now be act: `target` is the kind of act, and `later` its place.

-- For a limit, such as 10/day. NULL for a rule that allows nothing.
ALTER TABLE rules ADD COLUMN max TEXT;

-- What has counted against limits.
CREATE TABLE uses (rule INT, at INT, count INT);
CREATE INDEX uses_by_rule ON uses (rule, at);
