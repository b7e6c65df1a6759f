//! Derives every post's lengths, facets, words and uses of media again, after a migration that asks for it.

use super::{
    Connection, bulk,
    connection::Engine,
    convert::{from_json, integer},
    counters,
    failures::unanswered,
    media_uses,
    pool::Pools,
    posts, sql,
};
use crate::{
    plan::{Post, Result},
    server::words,
};

async fn is_indexed(db: &mut Connection) -> Result<bool> {
    Ok(sql::query_scalar::<i64>("SELECT is_indexed FROM counters").brief().fetch_one(db).await? == 1)
}

pub async fn if_needed(pools: &Pools) -> Result<()> {
    if is_indexed(&mut *pools.readers.acquire().await.map_err(unanswered)?).await? {
        return Ok(());
    }
    let mut transaction = pools.writer.begin().await.map_err(unanswered)?;
    transaction.lift_deadline();
    // Another process may have its turn first, for as long as the plan's size takes.
    if matches!(transaction.engine(), Engine::Postgres) {
        sql::query("SET LOCAL lock_timeout = 0").execute(&mut transaction).await?;
    }
    counters::lock(&mut transaction).await?;
    if is_indexed(&mut transaction).await? {
        return Ok(());
    }
    for clear in ["DELETE FROM post_facets", "DELETE FROM post_words", "UPDATE counters SET is_indexed = 1"] {
        sql::query(clear).execute(&mut transaction).await?;
    }
    media_uses::derive(&mut transaction).await?;
    let mut last = 0;
    loop {
        let batch = sql::query_scalar("SELECT doc FROM posts WHERE number > $1 ORDER BY number LIMIT $2");
        let docs: Vec<String> =
            batch.bind(last).bind(integer(bulk::BATCH)).fetch_all(&mut transaction).await?;
        let mut posts = docs.iter().map(|doc| from_json(doc)).collect::<Result<Vec<Post>>>()?;
        let Some(post) = posts.last() else { return Ok(transaction.commit().await?) };
        last = i64::from(post.number);
        let recounted = recount(&mut posts);
        if !recounted.is_empty() {
            posts::save_rows(&mut transaction, &recounted).await?;
        }
        let words: Vec<String> = posts.iter().map(|post| words::of_post(&post.content)).collect();
        bulk::index(&mut transaction, &posts, &words).await?;
    }
}

/// Returns those whose lengths were out of date. That makes no revision, since their content stays.
fn recount(posts: &mut [Post]) -> Vec<Post> {
    let recounted = |post: &mut Post| {
        let stored = std::mem::take(&mut post.lengths);
        post.count_lengths();
        (post.lengths != stored).then(|| post.clone())
    };
    posts.iter_mut().filter_map(recounted).collect()
}
