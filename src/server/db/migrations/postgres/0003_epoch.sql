-- The twin of ../sqlite/0003_epoch.sql.
ALTER TABLE counters ADD COLUMN epoch BIGINT NOT NULL DEFAULT 0;
