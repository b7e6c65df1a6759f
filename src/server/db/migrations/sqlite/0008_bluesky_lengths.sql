-- Stored lengths counted Bluesky's links in full. From here on, `team.relabelling` may also hold an undo.
UPDATE counters SET is_indexed = 0;
