//! PostgreSQL: connecting, and hearing of other instances' commits.

use std::{collections::BTreeMap, time::Duration};

use anyhow::Context;
use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, PgPool,
    migrate::{Migrate, Migrator},
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};
use tokio::time::timeout;
use url::Url;

use super::{
    failures::{Failure, IN_USE},
    migrating::{explain_migration, is_behind},
    pool::{Pool, Pools},
};

static MIGRATIONS: Migrator = sqlx::migrate!("src/server/db/migrations/postgres");
const READERS: u32 = 8;
/// How long a request waits for a connection before it is told that the database is away.
const PATIENCE: Duration = Duration::from_secs(10);
/// Writers queue for one connection, and so wait longer.
const WRITERS_PATIENCE: Duration = Duration::from_secs(25);
/// A listening connection that has been silent for this long is asked whether it is still there.
const SILENCE: Duration = Duration::from_secs(30);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// sqlx would ignore any other, a misspelt `sslmode` included.
const PARAMETERS: [&str; 13] = [
    "channel_binding",
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

/// Whatever the database's defaults: a writer sees all that was committed before its turn, a commit is durable, and an
/// instance that vanishes during its turn holds up the others for a minute at most. The shared lock keeps out a restore
/// and an upgrade.
const SESSION: &str = "
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET idle_in_transaction_session_timeout = '60s';
    SET lock_timeout = '20s';
    SELECT pg_advisory_lock_shared(hashtext('postboard'), hashtext(current_schema()));";

/// Keeps every other Postboard out until the session ends. Those of a server that has just stopped take a moment to go.
const ALONE: &str = "
    SET lock_timeout = '2s';
    SELECT pg_advisory_lock(hashtext('postboard'), hashtext(current_schema()));
    RESET lock_timeout;";

/// No error quotes the URL, or a part of it: a mistyped one can have its password anywhere.
pub fn options(url: &str) -> anyhow::Result<PgConnectOptions> {
    const FORM: &str = "the database URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE, \
        with any / ? # or @ in the password percent-encoded";
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "postgres" | "postgresql")
            && url.has_authority()
            && !url.path().contains('@')
            && url.fragment().is_none()
    };
    let url = Url::parse(url).ok().filter(is_plain).context(FORM)?;
    anyhow::ensure!(
        url.query_pairs().all(|(name, _)| PARAMETERS.contains(&&*name)),
        "the database URL takes only these parameters: {}",
        PARAMETERS.join(", ")
    );
    let url = as_libpq_reads_it(url)?;
    // sqlx logs a malformed line of ~/.pgpass whole.
    let unlogged = tracing::subscriber::NoSubscriber::new();
    let options = tracing::subscriber::with_default(unlogged, || PgConnectOptions::from_url(&url));
    let options = options.ok().context("the database URL has a parameter with an impossible value")?;
    Ok(if options.get_application_name().is_some() { options } else { options.application_name("postboard") })
}

/// Spells out for sqlx what libpq makes of the TLS parameters.
fn as_libpq_reads_it(mut url: Url) -> anyhow::Result<Url> {
    let mut parameters: BTreeMap<String, String> = url.query_pairs().into_owned().collect();
    let trusts_the_system =
        parameters.extract_if(.., |name, root| name == "sslrootcert" && root == "system").count() > 0;
    let binding = parameters.remove("channel_binding").unwrap_or_else(|| "prefer".to_owned());
    anyhow::ensure!(
        ["disable", "prefer", "require"].contains(&binding.as_str()),
        "the database URL has a parameter with an impossible value"
    );
    // sqlx cannot bind the password to the channel. Checking the server's name keeps out the same impostor.
    let must_know_the_server = trusts_the_system || binding == "require";
    let mode = match parameters.get("sslmode").map(String::as_str) {
        Some("disable") if must_know_the_server => {
            anyhow::bail!("the database URL turns off the TLS that its other parameters need")
        }
        None | Some("allow" | "prefer" | "require" | "verify-ca") if must_know_the_server => {
            Some("verify-full")
        }
        Some("require") if parameters.contains_key("sslrootcert") => Some("verify-ca"),
        _ => None,
    };
    if let Some(mode) = mode {
        parameters.insert("sslmode".to_owned(), mode.to_owned());
    }
    url.query_pairs_mut().clear().extend_pairs(parameters);
    Ok(url)
}

/// Outside a pool, which would keep trying and then report only that it had waited.
pub async fn connect(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let connection = timeout(PATIENCE, options.connect()).await.context("PostgreSQL did not answer")?;
    connection.map_err(|error| {
        let hint = match &error {
            _ if error.to_string().contains("certificate") => {
                " (its certificate is checked; name its authority with sslrootcert)"
            }
            sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                " (see the URL's sslrootcert, sslcert, sslkey or socket)"
            }
            _ => "",
        };
        anyhow::Error::new(error).context(format!("cannot connect to PostgreSQL{hint}"))
    })
}

pub async fn migrate(mut connection: PgConnection) -> anyhow::Result<()> {
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection).await?;
    anyhow::ensure!(
        encoding == "UTF8",
        "the database's encoding is {encoding}; create one with ENCODING 'UTF8'"
    );
    upgrade(&mut connection).await.context("cannot open the PostgreSQL database")?;
    Ok(connection.close().await?)
}

async fn upgrade(connection: &mut PgConnection) -> anyhow::Result<()> {
    // Instances that start together take turns here.
    connection.lock().await?;
    connection.ensure_migrations_table(&MIGRATIONS.table_name).await?;
    let applied = connection.list_applied_migrations(&MIGRATIONS.table_name).await?;
    if is_behind(&Vec::from_iter(applied.iter().map(|migration| migration.version)), &MIGRATIONS) {
        match connection.execute(ALONE).await.map_err(Failure::from) {
            Err(error) if error.has_code(&["55P03"]) => anyhow::bail!("it needs an upgrade, but {IN_USE}"),
            locked => locked?,
        };
    }
    MIGRATIONS.run(connection).await.map_err(explain_migration)
}

pub fn pool(size: u32, patience: Duration, options: PgConnectOptions) -> PgPool {
    let pool = PgPoolOptions::new().max_connections(size).acquire_timeout(patience);
    pool.after_connect(|connection, _| Box::pin(async { connection.execute(SESSION).await.map(drop) }))
        .connect_lazy_with(options)
}

fn single(options: PgConnectOptions) -> Pool {
    Pool::Postgres(pool(1, WRITERS_PATIENCE, options))
}

/// Copying a table of files is slow by nature, and worth no warning.
pub fn for_copying(options: PgConnectOptions) -> Pool {
    single(options.disable_statement_logging())
}

pub async fn open(url: &str) -> anyhow::Result<Pools> {
    let options = options(url)?;
    migrate(connect(&options).await?).await?;
    // One more than the readers, for listening.
    let readers = Pool::Postgres(pool(READERS + 1, PATIENCE, options.clone()));
    Ok(Pools { writer: single(options), readers })
}

/// Calls `wake` at every commit, and `connected` whenever listening starts, since commits may have been missed.
pub async fn listen(pool: &PgPool, connected: impl Fn(), wake: impl Fn()) {
    loop {
        if let Err(error) = listen_until_lost(pool, &connected, &wake).await {
            tracing::warn!("not hearing from PostgreSQL, trying again: {error}");
        }
        tokio::time::sleep(RECONNECT_AFTER).await;
    }
}

async fn listen_until_lost(pool: &PgPool, connected: impl Fn(), wake: impl Fn()) -> anyhow::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    listener.listen("postboard").await?;
    connected();
    loop {
        wake();
        if let Ok(heard) = timeout(SILENCE, listener.try_recv()).await {
            anyhow::ensure!(heard?.is_some(), "the connection closed");
        } else {
            timeout(PATIENCE, listener.execute("SELECT 1")).await??;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_server_is_checked_at_least_as_libpq_checks_it() {
        for (parameters, mode) in [
            ("sslmode=require", Some("Require")),
            ("sslmode=require&sslrootcert=root.pem", Some("VerifyCa")),
            ("sslrootcert=system", Some("VerifyFull")),
            ("sslmode=require&channel_binding=require", Some("VerifyFull")),
            ("sslmode=require&channel_binding=prefer", Some("Require")),
            ("sslmode=disable&channel_binding=require", None),
            ("channel_binding=requre", None),
        ] {
            let options = super::options(&format!("postgres://ada@db.test/plan?{parameters}")).ok();
            assert_eq!(
                options.map(|options| format!("{:?}", options.get_ssl_mode())).as_deref(),
                mode,
                "{parameters}"
            );
        }
    }
}
