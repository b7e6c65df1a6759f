//! Clearing SQLite's files of what deleted rows leave behind.
//!
//! `secure_delete` zeroes a deleted row and a freed page, but not the copy that stays when a row moves within its page,
//! nor the index's words, nor the write-ahead log. `VACUUM` would clear the first, but it rewrites every video too.

use std::{path::Path, time::Duration};

use super::{
    failures::Failure,
    pool::Pool,
    sql::{self, QueryBuilder},
};

/// Those that hold what people wrote in posts.
const TABLES_WITH_TEXT: [&str; 5] = ["posts", "changes", "deliveries", "post_words_data", "post_words_idx"];
const CHECKPOINT_ATTEMPTS: usize = 10;
const PAUSE: Duration = Duration::from_millis(300);

/// Writes the tables with text anew, on pages of zeroes. Other writers wait meanwhile.
pub async fn rewrite_text(database: &Path) -> Result<(), Failure> {
    // The rows come back as they were, within the transaction.
    let pool = Pool::sqlite(database, 1, "PRAGMA foreign_keys = OFF; PRAGMA synchronous = FULL")?;
    let mut transaction = pool.begin().await?;
    sql::query("INSERT INTO post_words (post_words) VALUES ('optimize')").execute(&mut transaction).await?;
    for table in TABLES_WITH_TEXT {
        for statement in [
            format!("CREATE TEMP TABLE kept AS SELECT * FROM {table}"),
            format!("DELETE FROM {table}"),
            format!("INSERT INTO {table} SELECT * FROM kept"),
            "DROP TABLE kept".to_owned(),
        ] {
            QueryBuilder::new(statement).build().execute(&mut transaction).await?;
        }
    }
    transaction.commit().await?;
    pool.close().await;
    Ok(())
}

/// Returns whether it could: a long reader, such as a backup, still needs the old pages.
pub async fn empty_the_log(database: &Path) -> Result<bool, Failure> {
    // Writers wait for as long as the checkpoint does.
    let pool = Pool::sqlite(database, 1, "PRAGMA busy_timeout = 200; PRAGMA fullfsync = ON")?;
    let mut is_empty = false;
    for _ in 0..CHECKPOINT_ATTEMPTS {
        let checkpoint = sql::query_scalar::<i64>("PRAGMA wal_checkpoint(TRUNCATE)");
        is_empty = checkpoint.fetch_one(&mut *pool.acquire().await?).await? == 0;
        if is_empty {
            break;
        }
        tokio::time::sleep(PAUSE).await;
    }
    pool.close().await;
    Ok(is_empty)
}
