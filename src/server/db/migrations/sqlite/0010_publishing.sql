-- From here on, a post may have `deliveries`, the log differences about them, and an actor the channel `queue`.

-- JSON, while publishing is paused.
ALTER TABLE team ADD COLUMN pause TEXT;
-- JSON, from a restore until the posts have been brought into line with their deliveries.
ALTER TABLE team ADD COLUMN restored TEXT;

CREATE TABLE connections (
    account TEXT PRIMARY KEY,
    -- JSON: what tabs are told.
    summary TEXT NOT NULL,
    -- Encrypted with a key that is not in the database.
    credentials BLOB NOT NULL,
    -- While one worker renews the credentials.
    renewing_until INTEGER NOT NULL
) STRICT;

-- `post` refers to nothing: a restore keeps the deliveries of posts that its backup does not have.
CREATE TABLE deliveries (
    post TEXT NOT NULL,
    account TEXT NOT NULL,
    -- Of the go-ahead.
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    due INTEGER NOT NULL,
    -- These three are JSON. The post has a copy of the summary, from which the two columns above come too.
    summary TEXT NOT NULL,
    payload TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (post, account)
) STRICT;
CREATE INDEX deliveries_by_account ON deliveries (account, due);
CREATE INDEX deliveries_by_state ON deliveries (state, due);

CREATE TABLE jobs (
    -- JSON: what to do. There is one job at most for each task.
    task TEXT PRIMARY KEY,
    -- An instance runs only so many jobs of one lane at a time.
    lane TEXT NOT NULL,
    -- When it is due or, while it has a lease, when that runs out.
    run_at INTEGER NOT NULL,
    lease INTEGER,
    -- While every run ends in a failure of the server's own.
    failing_since INTEGER
) STRICT;
CREATE INDEX jobs_by_time ON jobs (run_at);
CREATE INDEX failing_jobs ON jobs (failing_since) WHERE failing_since IS NOT NULL;

-- The apps that the team has registered at the networks.
CREATE TABLE network_apps (
    name TEXT PRIMARY KEY,
    -- Encrypted, like a connection's.
    credentials BLOB NOT NULL
) STRICT;

-- How far one browser has come with connecting one account.
CREATE TABLE connection_attempts (
    sign_in TEXT NOT NULL REFERENCES secrets (id) ON DELETE CASCADE,
    account TEXT NOT NULL,
    -- Encrypted.
    attempt BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (sign_in, account)
) STRICT;
