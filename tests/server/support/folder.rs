//! A data folder of a test's own, with its database, and ways to look at that past the server.

use std::{collections::BTreeMap, path::Path};

use postboard::server::{Outside, Reach, Storage};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, PgPool, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use super::{Ran, postboard, run};

/// The file in which a folder names its PostgreSQL database, for `postboard` to pass on.
pub const URL_FILE: &str = "database-url";

/// For PostgreSQL. On SQLite the server makes its own.
pub const SECRET_KEY: &str = "a key for tests, long enough to be taken";
const STAND_IN_FILE: &str = "stand-in";

/// Every server in a test has one, so that none reaches past loopback. By default nothing listens there.
pub fn stand_in(folder: &Path) -> String {
    std::fs::read_to_string(folder.join(STAND_IN_FILE)).unwrap_or_else(|_| "http://127.0.0.1:1".to_owned())
}

/// Each query gives a table's name and a query that spells its rows, in the same way on both databases.
const SQLITE_TABLES: &str = "
    SELECT t.name || ' SELECT ' || group_concat(
        iif(c.type = 'BLOB', 'lower(hex(' || c.name || '))', 'coalesce(' || c.name || ', ''null'')'), ' || ''|'' || '
        ORDER BY c.cid
    ) || ' FROM ' || t.name
    FROM pragma_table_list t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' AND t.name <> '_sqlx_migrations' GROUP BY t.name";
const POSTGRES_TABLES: &str = "
    SELECT table_name || ' SELECT ' || string_agg(
        format(CASE data_type WHEN 'bytea' THEN 'encode(%I, ''hex'')' ELSE 'coalesce(%I::text, ''null'')' END, column_name),
        ' || ''|'' || ' ORDER BY ordinal_position
    ) || ' FROM ' || table_name
    FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name NOT IN ('_sqlx_migrations', 'post_words') GROUP BY table_name";

pub struct Folder {
    dir: TempDir,
    pub url: Option<String>,
    pool: Option<PgPool>,
}

fn postgres_server() -> Option<String> {
    std::env::var("POSTBOARD_TEST_POSTGRES").ok()
}

/// Runs a statement from outside any test's database.
pub async fn administer(statement: String) {
    let mut db = PgConnection::connect(&format!("{}/postgres", postgres_server().unwrap())).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut db).await.unwrap();
}

impl Folder {
    /// On PostgreSQL under `scripts/with-postgres`, and otherwise on SQLite.
    pub async fn new() -> Self {
        if postgres_server().is_some() { Self::postgres().await } else { Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        Self { dir: TempDir::new().unwrap(), url: None, pool: None }
    }

    pub async fn postgres() -> Self {
        let server = postgres_server().expect("run this under scripts/with-postgres");
        let (dir, name) = (TempDir::new().unwrap(), format!("test_{:x}", rand::random::<u64>()));
        administer(format!("CREATE DATABASE {name}")).await;
        let url = format!("{server}/{name}");
        std::fs::write(dir.path().join(URL_FILE), &url).unwrap();
        Self { dir, pool: Some(PgPool::connect_lazy(&url).unwrap()), url: Some(url) }
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    pub fn storage(&self) -> Storage {
        Storage { folder: self.path().to_owned(), url: self.url.clone() }
    }

    /// From the next start on, whatever the server asks of another host goes to `address`, as `/HOST/PATH`.
    pub fn set_stand_in(&self, address: &str) {
        std::fs::write(self.path().join(STAND_IN_FILE), address).unwrap();
    }

    /// So that what it encrypts opens in another folder, on either database.
    pub fn take_the_tests_key(&self) {
        std::fs::write(self.path().join("secret.key"), SECRET_KEY).unwrap();
    }

    pub fn outside(&self) -> Outside {
        let reach = Reach {
            private_hosts: vec!["127.0.0.1".to_owned()],
            stand_in: stand_in(self.path()).parse().ok(),
        };
        Outside { reach, secret_key: self.url.is_some().then(|| SECRET_KEY.to_owned()), ..Outside::default() }
    }

    pub fn database_name(&self) -> Option<&str> {
        self.url.as_deref()?.rsplit('/').next()
    }

    /// Runs `backup` or `restore`, leaving the test's own tasks to go on meanwhile.
    pub async fn run(&self, command: &str, file: &Path) -> Ran {
        let mut command = postboard(self.path(), command);
        command.arg(file);
        tokio::task::spawn_blocking(move || run(&mut command, "")).await.unwrap()
    }

    /// Runs statements, and returns the one text column of their rows.
    pub async fn sql(&self, statements: &str) -> Vec<String> {
        use sqlx::Row;
        let statements = sqlx::raw_sql(AssertSqlSafe(statements));
        if let Some(pool) = &self.pool {
            let rows = statements.fetch_all(pool).await.unwrap();
            return rows.iter().map(|row| row.get(0)).collect();
        }
        let mut db =
            SqliteConnectOptions::new().filename(self.path().join("postboard.db")).connect().await.unwrap();
        let rows = statements.fetch_all(&mut db).await.unwrap();
        db.close().await.unwrap();
        rows.iter().map(|row| row.get(0)).collect()
    }

    /// Every row of every table but the search index, sorted, each after its table's name and a `|`.
    pub async fn rows(&self) -> Vec<String> {
        let tables = self.sql(if self.url.is_some() { POSTGRES_TABLES } else { SQLITE_TABLES }).await;
        let named = |table: &String| {
            let (name, columns) = table.split_once(" SELECT ").unwrap();
            format!("SELECT '{name}|' || {columns};")
        };
        let mut rows = self.sql(&tables.iter().map(named).collect::<String>()).await;
        rows.sort();
        rows
    }

    /// The rows that a restore brings back as they were.
    pub async fn lasting_rows(&self) -> Vec<String> {
        let mut rows = self.rows().await;
        rows.retain(|row| !["counters|", "jobs|", "presence|"].iter().any(|table| row.starts_with(table)));
        rows
    }

    /// Each table's columns, in order.
    pub async fn columns(&self) -> BTreeMap<String, Vec<String>> {
        let query = match self.url {
            Some(_) => {
                "SELECT table_name || ' ' || column_name || ' '
                     || CASE data_type WHEN 'bigint' THEN 'INTEGER' WHEN 'bytea' THEN 'BLOB' ELSE upper(data_type) END
                 FROM information_schema.columns WHERE table_schema = 'public' ORDER BY ordinal_position"
            }
            None => {
                "SELECT t.name || ' ' || c.name || ' ' || c.type FROM pragma_table_list t, pragma_table_info(t.name) c
                 WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' ORDER BY c.cid"
            }
        };
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for line in self.sql(query).await {
            let (table, column) = line.split_once(' ').unwrap();
            tables.entry(table.to_owned()).or_default().push(column.to_owned());
        }
        tables.retain(|table, _| !["_sqlx_migrations", "post_words"].contains(&table.as_str()));
        tables
    }

    /// The file is whole, the log has no gaps, and each post is at the revision that the log says and can be found.
    pub async fn assert_sound(&self) {
        let revision = match self.url {
            // Its JSON functions refuse an escaped NUL.
            Some(_) => r#"substring(doc FROM '"revision":(\d+)')::bigint"#,
            None => {
                assert_eq!(self.sql("PRAGMA integrity_check; PRAGMA foreign_key_check").await, ["ok"]);
                "doc ->> 'revision'"
            }
        };
        let faults = format!(
            "SELECT 'a gap in the log' FROM counters WHERE position <> (SELECT COUNT(*) FROM commands);
             SELECT 'history of ' || id FROM posts WHERE {revision} <> (SELECT COUNT(*) FROM changes WHERE post = id);
             SELECT 'words of ' || id FROM posts WHERE number NOT IN (SELECT rowid FROM post_words)"
        );
        assert_eq!(self.sql(&faults).await, [""; 0]);
    }

    /// The names of the backups that nobody asked for, in order.
    pub fn backups(&self) -> Vec<String> {
        let files = self.path().join("backups").read_dir().into_iter().flatten();
        let mut names: Vec<String> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let Some(name) = self.database_name() else { return };
        let dropping = administer(format!("DROP DATABASE {name} WITH (FORCE)"));
        // The drop waits for any connection that the server is still opening, so the test's thread must not wait for it.
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::thread::spawn(move || runtime().block_on(dropping));
    }
}
