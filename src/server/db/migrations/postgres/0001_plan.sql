-- The twin of ../sqlite/0001_plan.sql, which explains the tables. Keys sort by their bytes, as they do there.

CREATE TABLE counters (
    position BIGINT NOT NULL,
    revocations BIGINT NOT NULL,
    presence BIGINT NOT NULL
);
INSERT INTO counters VALUES (0, 0, 0);

-- Every writer updates the counters, and a notification is sent only if it then commits.
CREATE FUNCTION wake_instances() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NOTIFY postboard;
    RETURN NULL;
END
$$;
CREATE TRIGGER wake_instances AFTER UPDATE ON counters EXECUTE FUNCTION wake_instances();

CREATE TABLE team (
    revision BIGINT NOT NULL,
    settings TEXT,
    address TEXT NOT NULL
);
INSERT INTO team VALUES (0, NULL, 'http://127.0.0.1:3000');

CREATE TABLE users (
    id TEXT COLLATE "C" PRIMARY KEY,
    email TEXT COLLATE "C" NOT NULL UNIQUE,
    name TEXT COLLATE "C" NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL
);

CREATE TABLE secrets (
    hash TEXT COLLATE "C" PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    kind TEXT COLLATE "C" NOT NULL,
    user_id TEXT COLLATE "C" REFERENCES users (id) ON DELETE CASCADE,
    issuer TEXT COLLATE "C" REFERENCES users (id) ON DELETE CASCADE,
    name TEXT COLLATE "C" NOT NULL,
    role TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX secrets_by_user ON secrets (user_id, kind);

CREATE TABLE presence (
    editor TEXT COLLATE "C" NOT NULL,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    post TEXT COLLATE "C" NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (editor, user_id)
);

CREATE TABLE posts (
    number BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    trashed BIGINT NOT NULL,
    status TEXT NOT NULL,
    at BIGINT,
    doc TEXT NOT NULL
);
CREATE INDEX posts_by_time ON posts (trashed, at, number);
CREATE INDEX posts_by_status ON posts (trashed, status, at, number);

CREATE TABLE post_facets (
    post BIGINT NOT NULL REFERENCES posts (number),
    kind TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (post, kind, name)
);
CREATE INDEX posts_by_facet ON post_facets (kind, name, amount);

-- Only the first letters, which keeps the longest post within the size of a tsvector.
CREATE FUNCTION word_starts(words TEXT) RETURNS tsvector LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT array_to_tsvector(ARRAY(SELECT left(word, 8) FROM unnest(string_to_array(words, ' ')) word WHERE word <> ''))
$$;

CREATE TABLE post_words (
    rowid BIGINT PRIMARY KEY,
    words TEXT COLLATE "C" NOT NULL,
    starts tsvector GENERATED ALWAYS AS (word_starts(words)) STORED
);
CREATE INDEX posts_by_word ON post_words USING gin (starts);

CREATE TABLE images (
    id TEXT COLLATE "C" PRIMARY KEY,
    width BIGINT NOT NULL,
    height BIGINT NOT NULL
);

CREATE TABLE image_files (
    image TEXT COLLATE "C" NOT NULL REFERENCES images (id),
    size TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (image, size)
);

CREATE TABLE commands (
    position BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    tool TEXT,
    fingerprint TEXT COLLATE "C",
    settings TEXT
);
CREATE INDEX commands_by_fingerprint ON commands (fingerprint, at) WHERE fingerprint IS NOT NULL;
CREATE INDEX commands_by_agents ON commands (position) WHERE tool IS NOT NULL;

CREATE TABLE changes (
    position BIGINT NOT NULL REFERENCES commands (position),
    step BIGINT NOT NULL,
    post TEXT COLLATE "C" NOT NULL REFERENCES posts (id),
    revision BIGINT NOT NULL,
    diffs TEXT NOT NULL,
    has_comment BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (position, step)
);
CREATE UNIQUE INDEX changes_by_post ON changes (post, revision);

CREATE INDEX comments_by_post ON changes (post, revision) WHERE has_comment = 1;

CREATE TABLE undos (
    position BIGINT NOT NULL REFERENCES commands (position),
    undone BIGINT NOT NULL REFERENCES commands (position),
    PRIMARY KEY (position, undone)
);
CREATE INDEX undos_by_undone ON undos (undone);
