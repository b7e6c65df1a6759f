//! Posts' rows, and what is derived from them for searching.

use std::{ops::Range, slice, sync::Arc};

use super::{
    Connection,
    convert::{from_json, integer, to_json},
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::{
    plan::{AccountKey, Error, Instant, Need, Post, PostId, Result, delivery::State},
    server::{fault, words},
};

pub const LABEL: &str = "label";
pub const OWNER: &str = "owner";
pub const AWAITS: &str = "awaits";
/// The name of an `AWAITS` facet: where a second person must approve, the post awaits review.
pub const SECOND_APPROVAL: &str = "second";
/// The name of an `AWAITS` facet: all that is left of the post goes out by itself.
pub const ITS_TIME: &str = "time";
pub const ACCOUNT: &str = "account";
/// Its amount is the instant at which the account goes out.
pub const OWN_TIME: &str = "own_time";
pub const UNPOSTED: &str = "unposted";
/// An account that has had a go-ahead, and has not been taken out of the queue.
pub const DELIVERY: &str = "delivery";

pub fn parse(docs: Vec<String>) -> Result<Vec<Arc<Post>>> {
    docs.into_iter().map(|doc| from_json(&doc)).collect()
}

pub async fn find(db: &mut Connection, id: PostId) -> Result<Option<Post>> {
    let query = sql::query_scalar("SELECT doc FROM posts WHERE id = $1").bind(id.to_string());
    query.brief().fetch_optional(db).await?.map(|doc: String| from_json(&doc)).transpose()
}

pub async fn get(db: &mut Connection, id: PostId) -> Result<Post> {
    find(db, id).await?.ok_or_else(Error::no_such_post)
}

/// Unparsed, and in no order.
pub async fn docs_during(db: &mut Connection, span: Range<Instant>) -> Result<Vec<String>> {
    let query = sql::query_scalar("SELECT doc FROM posts WHERE trashed = 0 AND at >= $1 AND at < $2");
    Ok(query.bind(span.start.0).bind(span.end.0).fetch_all(db).await?)
}

/// Any `most` of them, those in the trash too.
pub async fn labelled(db: &mut Connection, label: &str, most: usize) -> Result<Vec<Post>> {
    let query = sql::query_scalar(
        "SELECT doc FROM (SELECT post FROM post_facets WHERE kind = $1 AND name = $2 LIMIT $3) AS labelled JOIN posts ON number = post",
    );
    let docs: Vec<String> = query.bind(LABEL).bind(label).bind(integer(most)).fetch_all(db).await?;
    docs.iter().map(|doc| from_json(doc)).collect()
}

pub async fn count_labelled(db: &mut Connection, label: &str) -> Result<usize> {
    let query = sql::query_scalar("SELECT COUNT(*) FROM post_facets WHERE kind = $1 AND name = $2");
    let count: i64 = query.bind(LABEL).bind(label).fetch_one(db).await?;
    Ok(count.try_into().unwrap_or_default())
}

/// Whether a post outside the trash has it.
pub async fn is_label_in_use(db: &mut Connection, label: &str) -> Result<bool> {
    is_in_use(db, LABEL, label).await
}

/// Whether a post outside the trash has copy for it.
pub async fn is_account_in_use(db: &mut Connection, account: AccountKey) -> Result<bool> {
    is_in_use(db, ACCOUNT, &account.to_string()).await
}

async fn is_in_use(db: &mut Connection, kind: &str, name: &str) -> Result<bool> {
    let query = sql::query(
        "SELECT post FROM post_facets CROSS JOIN posts
         WHERE number = post AND kind = $1 AND name = $2 AND trashed + 0 = 0 LIMIT 1",
    );
    Ok(query.bind(kind).bind(name).fetch_optional(db).await?.is_some())
}

/// An erased post's is not used again.
pub async fn next_number(db: &mut Connection) -> Result<u32> {
    let last = sql::query_scalar(
        "SELECT COALESCE(MAX(number), 0)
         FROM (SELECT MAX(number) AS number FROM posts UNION ALL SELECT MAX(number) FROM erasures) AS lasts",
    );
    let last: i64 = last.brief().fetch_one(db).await?;
    (last + 1).try_into().map_err(fault)
}

/// `before` is the stored post that `post` replaces, or a blank one.
pub async fn save(db: &mut Connection, before: &Post, post: &Post) -> Result<()> {
    let (number, is_new) = (i64::from(post.number), before.revision == 0);
    save_rows(db, slice::from_ref(post)).await?;
    if facets_of(post) != facets_of(before) {
        if !is_new {
            sql::query("DELETE FROM post_facets WHERE post = $1")
                .bind(number)
                .brief()
                .execute(&mut *db)
                .await?;
        }
        insert_facets(db, slice::from_ref(post)).await?;
    }

    if (post.content.texts(), &post.content.labels) != (before.content.texts(), &before.content.labels) {
        if !is_new {
            sql::query("DELETE FROM post_words WHERE rowid = $1").bind(number).execute(&mut *db).await?;
        }
        let insert = sql::query("INSERT INTO post_words (rowid, words) VALUES ($1, $2)");
        insert.bind(number).bind(words::of_post(&post.content)).execute(db).await?;
    }
    Ok(())
}

/// At least one. Enough by itself only where the posts' words and facets stay as they are.
pub async fn save_rows(db: &mut Connection, posts: &[Post]) -> Result<()> {
    let docs = posts.iter().map(to_json).collect::<Result<Vec<_>>>()?;
    let mut insert = QueryBuilder::new("INSERT INTO posts (number, id, trashed, status, at, doc) ");
    insert.push_values(posts.iter().zip(docs), |row, (post, doc)| {
        row.push_bind(i64::from(post.number)).push_bind(post.id.to_string());
        row.push_bind(i64::from(post.content.trashed)).push_bind(post.status().key());
        row.push_bind(post.at().map(|at| at.0)).push_bind(doc);
    });
    insert.push(
        " ON CONFLICT (number) DO UPDATE
         SET trashed = excluded.trashed, status = excluded.status, at = excluded.at, doc = excluded.doc",
    );
    insert.build().brief_if(posts.len() == 1).execute(db).await?;
    Ok(())
}

/// For posts that have none.
pub(super) async fn insert_facets(db: &mut Connection, posts: &[Post]) -> Result<()> {
    let facets = posts.iter().flat_map(|post| facets_of(post).into_iter().map(|facet| (post.number, facet)));
    for facets in facets.collect::<Vec<_>>().chunks(ROWS_AT_ONCE) {
        let mut insert = QueryBuilder::new("INSERT INTO post_facets (post, kind, name, amount) ");
        insert.push_values(facets, |row, (number, (kind, name, amount))| {
            row.push_bind(i64::from(*number)).push_bind(*kind).push_bind(name).push_bind(*amount);
        });
        insert.build().brief_if(posts.len() == 1).execute(&mut *db).await?;
    }
    Ok(())
}

fn facets_of(post: &Post) -> Vec<(&'static str, String, i64)> {
    let labels = post.content.labels.iter().map(|label| (LABEL, label.clone(), 0));
    let accounts = post.content.accounts().map(|account| (ACCOUNT, account.to_string(), 0));
    let own_times = post
        .content
        .accounts()
        .filter_map(|account| Some((OWN_TIME, account.to_string(), post.own_time(account)?.0)));
    // Copy past a network's second limit is too long whatever the first one is.
    let lengths = post.unposted_lengths().map(|(account, length)| {
        (UNPOSTED, account.to_string(), if length.excess.is_some() { i64::MAX } else { length.most().into() })
    });
    let need = post.awaits(post.content.review.as_ref());
    let awaits = need.map(Need::key).or(post.is_self_approved().then_some(SECOND_APPROVAL));
    let awaits = awaits.map(|name| (AWAITS, name.to_owned(), 0));
    let facets = labels
        .chain(accounts)
        .chain(own_times)
        .chain(lengths)
        .chain(awaits)
        .chain(facets_of_deliveries(post));
    facets.chain(post.content.owner.map(|owner| (OWNER, owner.to_string(), 0))).collect()
}

fn facets_of_deliveries(post: &Post) -> impl Iterator<Item = (&'static str, String, i64)> {
    let given = post.deliveries.iter().filter(|(_, delivery)| delivery.state != State::NotQueued);
    let awaits = [
        post.troubles().next().map(|_| Need::Attention.key()),
        post.goes_out_by_itself().then_some(ITS_TIME),
    ];
    let awaits = awaits.into_iter().flatten().map(|name| (AWAITS, name.to_owned(), 0));
    given.map(|(account, _)| (DELIVERY, account.to_string(), 0)).chain(awaits)
}
