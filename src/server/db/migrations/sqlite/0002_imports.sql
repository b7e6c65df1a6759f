-- The commands in the log that were imports.
CREATE TABLE imports (
    position INTEGER PRIMARY KEY REFERENCES commands (position),
    file TEXT NOT NULL,
    posts INTEGER NOT NULL
) STRICT;

-- Each spreadsheet row that has been imported, by a hash of what it said, and the post that it last made.
CREATE TABLE imported_rows (
    fingerprint TEXT PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts (number),
    position INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
