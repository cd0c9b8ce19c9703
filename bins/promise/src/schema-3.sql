-- The folder of the one project that a rule holds in. NULL for a rule that holds everywhere.
ALTER TABLE rules ADD COLUMN project TEXT;

-- For words that make no exact rule, what would come nearest after `promise add`.
ALTER TABLE rules ADD COLUMN nearest TEXT;
