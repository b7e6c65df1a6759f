-- The twin of ../sqlite/0002_imports.sql.
CREATE TABLE imports (
    position BIGINT PRIMARY KEY REFERENCES commands (position),
    file TEXT NOT NULL,
    posts BIGINT NOT NULL
);

CREATE TABLE imported_rows (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    post BIGINT NOT NULL REFERENCES posts (number),
    position BIGINT NOT NULL
);
