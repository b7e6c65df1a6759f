//! Many posts in each statement. A caller passes at most `BATCH` of them, and at least one.

use std::collections::HashMap;

use super::{
    Connection,
    connection::Engine,
    convert::{from_json, integer},
    failures::Failure,
    posts,
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::plan::{Instant, Post, PostId, Result};

pub const BATCH: usize = ROWS_AT_ONCE;

/// Those that exist, in the trash too.
pub async fn find(db: &mut Connection, ids: &[PostId]) -> Result<Vec<Post>> {
    let mut sql = QueryBuilder::new("SELECT doc FROM posts WHERE id");
    let docs: Vec<String> =
        sql.push_in(ids.iter().map(PostId::to_string)).build_query_scalar().fetch_all(db).await?;
    docs.iter().map(|doc| from_json(doc)).collect()
}

/// For new posts, each with its `words::of_post`.
pub async fn insert(db: &mut Connection, posts: &[Post], words: &[String]) -> Result<()> {
    posts::save_rows(db, posts).await?;
    index(db, posts, words).await
}

/// The same for posts that are stored already.
pub async fn replace(db: &mut Connection, posts: &[Post], words: &[String]) -> Result<()> {
    for delete in ["DELETE FROM post_facets WHERE post", "DELETE FROM post_words WHERE rowid"] {
        let numbers = posts.iter().map(|post| i64::from(post.number));
        QueryBuilder::new(delete).push_in(numbers).build().execute(db).await?;
    }
    insert(db, posts, words).await
}

/// For posts that have no facets or words yet.
pub(super) async fn index(db: &mut Connection, posts: &[Post], words: &[String]) -> Result<()> {
    posts::insert_facets(db, posts).await?;
    let mut insert = QueryBuilder::new("INSERT INTO post_words (rowid, words) ");
    insert.push_values(posts.iter().zip(words), |row, (post, words)| {
        row.push_bind(i64::from(post.number)).push_bind(words);
    });
    insert.build().execute(db).await?;
    Ok(())
}

/// After many rows have come at once. PostgreSQL would plan its searches badly until it next looked by itself.
pub async fn refresh_statistics(db: &mut Connection) -> Result<(), Failure> {
    if db.engine() == Engine::Postgres {
        // An import's changes share one position. Judging by that, PostgreSQL would expect as many at every other.
        sql::query("ALTER TABLE changes ALTER position SET (n_distinct = -0.5)").execute(db).await?;
        // Not `commands`: it has few rows as yet, and would be scanned whole as it grew.
        sql::query("ANALYZE posts, post_facets, post_words, changes").execute(db).await?;
    }
    Ok(())
}

/// Those posts in that order, unparsed.
pub async fn docs(db: &mut Connection, numbers: &[i64]) -> Result<Vec<String>> {
    let mut sql = QueryBuilder::new("SELECT number, doc FROM posts WHERE number");
    let rows = sql.push_in(numbers.iter().copied()).build_query_as().fetch_all(db).await?;
    Ok(in_order(numbers, rows))
}

/// The same, each with the time of its last revision.
pub async fn revised_docs(db: &mut Connection, numbers: &[i64]) -> Result<Vec<(String, Instant)>> {
    let mut sql = QueryBuilder::new(
        "SELECT number, doc, (SELECT at FROM commands WHERE position = (
             SELECT position FROM changes WHERE post = posts.id ORDER BY revision DESC LIMIT 1
         )) FROM posts WHERE number",
    );
    let rows: Vec<(i64, String, i64)> =
        sql.push_in(numbers.iter().copied()).build_query_as().fetch_all(db).await?;
    Ok(in_order(numbers, rows.into_iter().map(|(number, doc, at)| (number, (doc, Instant(at))))))
}

fn in_order<T>(numbers: &[i64], rows: impl IntoIterator<Item = (i64, T)>) -> Vec<T> {
    let mut found: HashMap<i64, T> = rows.into_iter().collect();
    numbers.iter().filter_map(|number| found.remove(number)).collect()
}

/// The numbers of the dated posts nearest to `now`: so many before it, and so many from it on.
pub async fn around(db: &mut Connection, now: Instant, before: usize, after: usize) -> Result<Vec<i64>> {
    let past =
        "SELECT number FROM posts WHERE trashed = 0 AND at < $1 ORDER BY at DESC, number DESC LIMIT $2";
    let upcoming = "SELECT number FROM posts WHERE trashed = 0 AND at >= $1 ORDER BY at, number LIMIT $2";
    let mut numbers: Vec<i64> =
        sql::query_scalar(past).bind(now.0).bind(integer(before)).fetch_all(&mut *db).await?;
    numbers.extend(sql::query_scalar::<i64>(upcoming).bind(now.0).bind(integer(after)).fetch_all(db).await?);
    Ok(numbers)
}
