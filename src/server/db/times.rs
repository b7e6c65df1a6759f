//! Which times are taken, and by which posts.

use std::ops::RangeInclusive;

use super::{
    Connection,
    convert::from_json,
    posts::{ACCOUNT, OWN_TIME},
    sql::{self, QueryBuilder},
};
use crate::plan::{AccountKey, Instant, Post, Result};

/// The times at which `account` posts or, without one, at which any post stands.
pub async fn taken(
    db: &mut Connection,
    account: Option<AccountKey>,
    span: RangeInclusive<Instant>,
) -> Result<Vec<Instant>> {
    let times: Vec<i64> = match account {
        Some(account) => {
            let mut query = going_out("at", "amount", &[account], &span, 0);
            query.build_query_scalar().fetch_all(db).await?
        }
        None => {
            let query = sql::query_scalar(
                "SELECT DISTINCT at FROM posts WHERE trashed = 0 AND at >= $1 AND at <= $2",
            );
            query.bind(span.start().0).bind(span.end().0).fetch_all(db).await?
        }
    };
    Ok(times.into_iter().map(Instant).collect())
}

/// Another post that goes out at `at` on one of the accounts on which `post` does then.
pub async fn rival(db: &mut Connection, post: &Post, at: Instant) -> Result<Option<Post>> {
    let accounts: Vec<_> =
        post.content.accounts().filter(|account| post.at_for(*account) == Some(at)).collect();
    if accounts.is_empty() {
        return Ok(None);
    }
    let mut query = going_out("doc", "doc", &accounts, &(at..=at), post.number);
    let doc = query.push(" LIMIT 1").build_query_scalar().brief().fetch_optional(db).await?;
    doc.map(|doc: String| from_json(&doc)).transpose()
}

/// Selects one column of the posts that go out at the post's time, and another where the account has its own.
fn going_out(
    column: &str,
    own_column: &str,
    accounts: &[AccountKey],
    span: &RangeInclusive<Instant>,
    except: u32,
) -> QueryBuilder {
    let mut query = QueryBuilder::new(format!(
        "SELECT {column} FROM posts CROSS JOIN post_facets facet WHERE trashed = 0"
    ));
    let push_conditions = |query: &mut QueryBuilder, time: &str, kind: &str| {
        query.push(format!(" AND {time} >= ")).push_bind(span.start().0);
        query.push(format!(" AND {time} <= ")).push_bind(span.end().0);
        query.push(" AND number <> ").push_bind(i64::from(except));
        query.push(format!(" AND facet.post = number AND facet.kind = '{kind}' AND facet.name"));
        query.push_in(accounts.iter().map(AccountKey::to_string));
    };
    push_conditions(&mut query, "at", ACCOUNT);
    query.push(format!(
        " AND NOT EXISTS (SELECT 1 FROM post_facets own WHERE own.post = number AND own.kind = '{OWN_TIME}' AND own.name = facet.name)
         UNION ALL SELECT {own_column} FROM post_facets facet CROSS JOIN posts WHERE trashed + 0 = 0"
    ));
    push_conditions(&mut query, "amount", OWN_TIME);
    query
}
