-- The twin of ../sqlite/0009_media.sql.
ALTER TABLE images RENAME TO media;
ALTER TABLE media ADD COLUMN kind TEXT NOT NULL DEFAULT '"image"';
ALTER TABLE media ADD COLUMN uploaded_at BIGINT NOT NULL DEFAULT 0;
UPDATE media SET uploaded_at = extract(epoch FROM now());
ALTER TABLE media ADD COLUMN is_untaken BIGINT NOT NULL DEFAULT 0;

CREATE TABLE media_uses (
    media TEXT COLLATE "C" NOT NULL,
    holder TEXT COLLATE "C" NOT NULL,
    dropped_at BIGINT,
    PRIMARY KEY (media, holder)
);
CREATE INDEX media_by_holder ON media_uses (holder);
UPDATE counters SET is_indexed = 0;

CREATE TABLE files (
    id TEXT COLLATE "C" PRIMARY KEY,
    media TEXT COLLATE "C" REFERENCES media (id),
    size TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    written_at BIGINT,
    UNIQUE (media, size)
);

CREATE TABLE file_parts (
    file TEXT COLLATE "C" NOT NULL REFERENCES files (id),
    number BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (file, number)
);
-- The files are compressed already.
ALTER TABLE file_parts ALTER COLUMN bytes SET STORAGE EXTERNAL;

INSERT INTO files (id, media, size, media_type, bytes, written_at)
SELECT image || '-' || size, image, size, media_type, length(bytes), 0 FROM image_files;

INSERT INTO file_parts (file, number, bytes)
SELECT image || '-' || size, number, substr(bytes, number * 1048576 + 1, 1048576)
FROM image_files CROSS JOIN generate_series(0, (length(bytes) - 1) / 1048576) AS number;

DROP TABLE image_files;

CREATE TABLE erasures (
    position BIGINT PRIMARY KEY REFERENCES commands (position),
    post TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    is_scrubbed BIGINT NOT NULL
);
CREATE INDEX erasures_by_post ON erasures (post);
CREATE INDEX erasures_by_number ON erasures (number);
ALTER TABLE commands ADD COLUMN has_lost_changes BIGINT NOT NULL DEFAULT 0;
