-- The twin of ../sqlite/0010_publishing.sql.
ALTER TABLE team ADD COLUMN pause TEXT;
ALTER TABLE team ADD COLUMN restored TEXT;

CREATE TABLE connections (
    account TEXT COLLATE "C" PRIMARY KEY,
    summary TEXT NOT NULL,
    credentials BYTEA NOT NULL,
    renewing_until BIGINT NOT NULL
);

CREATE TABLE deliveries (
    post TEXT COLLATE "C" NOT NULL,
    account TEXT COLLATE "C" NOT NULL,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    state TEXT COLLATE "C" NOT NULL,
    due BIGINT NOT NULL,
    summary TEXT NOT NULL,
    payload TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (post, account)
);
CREATE INDEX deliveries_by_account ON deliveries (account, due);
CREATE INDEX deliveries_by_state ON deliveries (state, due);

CREATE TABLE jobs (
    task TEXT COLLATE "C" PRIMARY KEY,
    lane TEXT NOT NULL,
    run_at BIGINT NOT NULL,
    lease BIGINT,
    failing_since BIGINT
);
CREATE INDEX jobs_by_time ON jobs (run_at);
CREATE INDEX failing_jobs ON jobs (failing_since) WHERE failing_since IS NOT NULL;

CREATE TABLE network_apps (
    name TEXT COLLATE "C" PRIMARY KEY,
    credentials BYTEA NOT NULL
);

CREATE TABLE connection_attempts (
    sign_in TEXT COLLATE "C" NOT NULL REFERENCES secrets (id) ON DELETE CASCADE,
    account TEXT COLLATE "C" NOT NULL,
    attempt BYTEA NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (sign_in, account)
);
