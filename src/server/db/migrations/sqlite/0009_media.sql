-- From here on, posts and settings may also name accounts, and a post's `images` may be videos and PDFs.

ALTER TABLE images RENAME TO media;
-- JSON: a video's or a PDF's facts.
ALTER TABLE media ADD COLUMN kind TEXT NOT NULL DEFAULT '"image"';
-- The last upload of these bytes. A tab's outbox may be about to attach them.
ALTER TABLE media ADD COLUMN uploaded_at INTEGER NOT NULL DEFAULT 0;
UPDATE media SET uploaded_at = unixepoch();
-- No post has taken it since that upload.
ALTER TABLE media ADD COLUMN is_untaken INTEGER NOT NULL DEFAULT 0;

-- `holder` is a post that has or once had it, or an account whose picture it is or was. Derived from the log.
CREATE TABLE media_uses (
    media TEXT NOT NULL,
    holder TEXT NOT NULL,
    -- When it was taken off the post. Null while the post has it, in the trash too.
    dropped_at INTEGER,
    PRIMARY KEY (media, holder)
) STRICT, WITHOUT ROWID;
CREATE INDEX media_by_holder ON media_uses (holder);
UPDATE counters SET is_indexed = 0;

-- An original or a thumbnail. Each upload has an id of its own, so no two, and no removal, share any parts.
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    -- Null until it is whole, and again once it is to be removed.
    media TEXT REFERENCES media (id),
    size TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    -- Of its latest part. Null once it is to be removed.
    written_at INTEGER,
    UNIQUE (media, size)
) STRICT;

-- Numbered from 0. All but a file's last have 1,048,576 bytes.
CREATE TABLE file_parts (
    file TEXT NOT NULL REFERENCES files (id),
    number INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (file, number)
) STRICT;

INSERT INTO files (id, media, size, media_type, bytes, written_at)
SELECT image || '-' || size, image, size, media_type, length(bytes), 0 FROM image_files;

-- No image has been over 25 MB.
WITH RECURSIVE numbers (number) AS (SELECT 0 UNION ALL SELECT number + 1 FROM numbers WHERE number < 24)
INSERT INTO file_parts (file, number, bytes)
SELECT image || '-' || size, number, substr(bytes, number * 1048576 + 1, 1048576)
FROM image_files CROSS JOIN numbers WHERE number * 1048576 < length(bytes);

DROP TABLE image_files;

-- The commands that erased a post. Only its id and number are left, so that neither is used again.
CREATE TABLE erasures (
    position INTEGER PRIMARY KEY REFERENCES commands (position),
    post TEXT NOT NULL,
    number INTEGER NOT NULL,
    -- 0 while SQLite's files may hold traces of it.
    is_scrubbed INTEGER NOT NULL
) STRICT;
CREATE INDEX erasures_by_post ON erasures (post);
CREATE INDEX erasures_by_number ON erasures (number);
-- It changed a post that has since been erased.
ALTER TABLE commands ADD COLUMN has_lost_changes INTEGER NOT NULL DEFAULT 0;
