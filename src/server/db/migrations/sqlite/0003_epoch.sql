-- A restore sets it at random, so that a tab can tell the restored log from the one that it had heard.
ALTER TABLE counters ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0;
