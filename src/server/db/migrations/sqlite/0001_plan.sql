-- Instants are seconds since 1970, and truth values 0 or 1. Columns named doc, settings, actor and diffs hold JSON.

-- One row. Raising `position` is the first thing that every command does, which makes writers take turns.
CREATE TABLE counters (
    position INTEGER NOT NULL,
    revocations INTEGER NOT NULL,
    presence INTEGER NOT NULL
) STRICT;
INSERT INTO counters VALUES (0, 0, 0);

-- One row. `revision` also rises when the users change. `address` is where the server last ran, for links that the command line prints.
CREATE TABLE team (
    revision INTEGER NOT NULL,
    settings TEXT,
    address TEXT NOT NULL
) STRICT;
INSERT INTO team VALUES (0, NULL, 'http://127.0.0.1:3000');

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL
) STRICT;

-- Sign-ins, tokens and links. Only the hash of a secret is kept.
CREATE TABLE secrets (
    hash TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    user_id TEXT REFERENCES users (id) ON DELETE CASCADE,
    -- The admin who handed out a link.
    issuer TEXT REFERENCES users (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The most that it allows, whatever its owner's role.
    role TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX secrets_by_user ON secrets (user_id, kind);

CREATE TABLE presence (
    editor TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    post TEXT NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (editor, user_id)
) STRICT;

-- `doc` is the post. The other columns, and the two tables below, are derived from it for searching.
CREATE TABLE posts (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    trashed INTEGER NOT NULL,
    status TEXT NOT NULL,
    at INTEGER,
    doc TEXT NOT NULL
) STRICT;
CREATE INDEX posts_by_time ON posts (trashed, at, number);
CREATE INDEX posts_by_status ON posts (trashed, status, at, number);

-- Kinds: `label`; `owner`; `awaits` for review or changes;
-- `network` for one with copy; `unposted` for the length of copy that has yet to go out.
CREATE TABLE post_facets (
    post INTEGER NOT NULL REFERENCES posts (number),
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (post, kind, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX posts_by_facet ON post_facets (kind, name, amount);

CREATE VIRTUAL TABLE post_words USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii');

CREATE TABLE images (
    id TEXT PRIMARY KEY,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL
) STRICT;

CREATE TABLE image_files (
    image TEXT NOT NULL REFERENCES images (id),
    size TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (image, size)
) STRICT;

-- The change log: these three tables are only ever added to.
CREATE TABLE commands (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    tool TEXT,
    -- Of a tool call that made posts: a hash of who sent what, by which a retry is known.
    fingerprint TEXT,
    -- If the settings changed: those that differ, before and after.
    settings TEXT
) STRICT;
CREATE INDEX commands_by_fingerprint ON commands (fingerprint, at) WHERE fingerprint IS NOT NULL;
CREATE INDEX commands_by_agents ON commands (position) WHERE tool IS NOT NULL;

CREATE TABLE changes (
    position INTEGER NOT NULL REFERENCES commands (position),
    step INTEGER NOT NULL,
    post TEXT NOT NULL REFERENCES posts (id),
    revision INTEGER NOT NULL,
    diffs TEXT NOT NULL,
    has_comment INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (position, step)
) STRICT;
CREATE UNIQUE INDEX changes_by_post ON changes (post, revision);

CREATE INDEX comments_by_post ON changes (post, revision) WHERE has_comment = 1;

CREATE TABLE undos (
    position INTEGER NOT NULL REFERENCES commands (position),
    undone INTEGER NOT NULL REFERENCES commands (position),
    PRIMARY KEY (position, undone)
) STRICT, WITHOUT ROWID;
CREATE INDEX undos_by_undone ON undos (undone);
