//! Imports, and which spreadsheet rows have already made a post.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Connection,
    convert::{from_json, id_from, integer, to_json},
    log::UNDONE,
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::{
    plan::{AccountKey, Actor, CommandId, Content, Instant, Post, PostId, Result, change::Diff},
    wire::sheets::Import,
};

const RECENT: i64 = 5;
const REMEMBERED: i64 = 100;

pub async fn add(
    db: &mut Connection,
    position: i64,
    file: &str,
    added: usize,
    updated: usize,
    memory: &impl Serialize,
) -> Result<()> {
    let insert = sql::query(
        "INSERT INTO imports (position, file, posts, updated, memory) VALUES ($1, $2, $3, $4, $5)",
    );
    let insert = insert.bind(position).bind(file).bind(integer(added)).bind(integer(updated));
    insert.bind(to_json(memory)?).execute(db).await?;
    Ok(())
}

/// Each after its import's position, the latest first.
pub async fn memories<T: DeserializeOwned>(db: &mut Connection) -> Result<Vec<(i64, T)>> {
    let query = sql::query_as(
        "SELECT position, memory FROM imports WHERE memory IS NOT NULL ORDER BY position DESC LIMIT $1",
    );
    let rows: Vec<(i64, String)> = query.bind(REMEMBERED).fetch_all(db).await?;
    rows.iter().map(|(position, json)| Ok((*position, from_json(json)?))).collect()
}

/// Each row is a fingerprint and the number of the post that it made or updated.
pub async fn add_rows(db: &mut Connection, position: i64, rows: &[(String, u32)]) -> Result<()> {
    for rows in rows.chunks(ROWS_AT_ONCE) {
        let mut insert = QueryBuilder::new("INSERT INTO imported_rows (fingerprint, post, position) ");
        insert.push_values(rows, |row, (fingerprint, post)| {
            row.push_bind(fingerprint).push_bind(i64::from(*post)).push_bind(position);
        });
        insert.push(
            " ON CONFLICT (fingerprint) DO UPDATE SET post = excluded.post, position = excluded.position",
        );
        insert.build().execute(&mut *db).await?;
    }
    Ok(())
}

/// Joins `posts` to the change that `made` each, and leaves out those that an undone import took back. A post that
/// somebody deleted still counts, so that it stays deleted.
fn standing() -> String {
    format!(
        "CROSS JOIN changes made WHERE made.post = posts.id AND made.revision = 1
         AND (trashed + 0 = 0 OR NOT EXISTS ({UNDONE} AND u.undone = made.position))"
    )
}

/// The post that each of these rows has made or updated, if any.
pub async fn made_by(db: &mut Connection, fingerprints: &[&str]) -> Result<HashMap<String, PostId>> {
    let mut sql = QueryBuilder::new(format!(
        "SELECT fingerprint, posts.id FROM imported_rows CROSS JOIN posts {}
         AND number = imported_rows.post AND fingerprint",
        standing()
    ));
    sql.push_in(fingerprints.iter().copied());
    let rows: Vec<(String, String)> = sql.build_query_as().fetch_all(db).await?;
    rows.into_iter().map(|(fingerprint, id)| Ok((fingerprint, id_from(&id)?))).collect()
}

/// The next batch of imported posts by number, each after the position of the import that made it.
pub async fn posts_after(db: &mut Connection, number: u32) -> Result<Vec<(i64, Post)>> {
    let mut sql = QueryBuilder::new(format!("SELECT made.position, doc FROM posts {}", standing()));
    sql.push(" AND EXISTS (SELECT 1 FROM imports WHERE imports.position = made.position) AND number > ");
    sql.push_bind(i64::from(number)).push(" ORDER BY number LIMIT ").push_bind(integer(ROWS_AT_ONCE));
    let rows: Vec<(i64, String)> = sql.build_query_as().fetch_all(db).await?;
    rows.into_iter().map(|(position, doc)| Ok((position, from_json(&doc)?))).collect()
}

/// Of those posts that have changed since they were made: the content that imports alone have given each.
pub async fn as_imported(db: &mut Connection, posts: &[Post]) -> Result<HashMap<PostId, Content>> {
    let mut contents: HashMap<PostId, Content> = HashMap::new();
    let changed: Vec<&Post> = posts.iter().filter(|post| post.changed > 1).collect();
    if changed.is_empty() {
        return Ok(contents);
    }
    let mut sql = QueryBuilder::new(format!(
        "SELECT post, diffs FROM changes CROSS JOIN imports WHERE imports.position = changes.position
         AND (revision = 1 OR NOT EXISTS ({UNDONE} AND u.undone = changes.position)) AND post"
    ));
    sql.push_in(changed.iter().map(|post| post.id.to_string())).push(" ORDER BY post, revision");
    let rows: Vec<(String, String)> = sql.build_query_as().fetch_all(db).await?;
    for (post, diffs) in rows {
        let content = contents.entry(id_from(&post)?).or_default();
        // One that does not fit leaves a content unlike the post's, which then counts as edited.
        for diff in from_json::<Vec<Diff>>(&diffs)? {
            diff.apply(content);
        }
    }
    Ok(contents)
}

/// The accounts that commands from position `from` on turned on (`true`) or off, each after its command's position.
pub async fn switched_accounts(db: &mut Connection, from: i64) -> Result<Vec<(i64, AccountKey, bool)>> {
    #[derive(Deserialize)]
    struct Switch {
        on: bool,
    }
    #[derive(Deserialize)]
    struct Difference {
        #[serde(default)]
        accounts: [BTreeMap<AccountKey, Switch>; 2],
    }

    let query = sql::query_as(
        "SELECT position, settings FROM commands WHERE settings IS NOT NULL AND position >= $1 ORDER BY position",
    );
    let rows: Vec<(i64, String)> = query.bind(from).fetch_all(db).await?;
    let mut switched = Vec::new();
    for (position, json) in rows {
        let [before, after] = from_json::<Difference>(&json)?.accounts;
        for (key, Switch { on }) in after {
            let was_on =
                before.get(&key).map_or(key.is_first() && key.description().on_by_default, |was| was.on);
            switched.extend((was_on != on).then_some((position, key, on)));
        }
    }
    Ok(switched)
}

pub async fn last_position(db: &mut Connection) -> Result<i64> {
    Ok(sql::query_scalar("SELECT COALESCE(MAX(position), 0) FROM imports").fetch_one(db).await?)
}

fn select() -> QueryBuilder {
    QueryBuilder::new(format!(
        "SELECT id, file, posts, updated, at, actor, ({UNDONE} AND u.undone = imports.position LIMIT 1)
         FROM imports JOIN commands ON commands.position = imports.position "
    ))
}

pub async fn find(db: &mut Connection, command: CommandId) -> Result<Option<Import>> {
    let mut sql = select();
    sql.push("WHERE id = ").push_bind(command.to_string());
    Ok(read(db, sql).await?.pop())
}

/// The latest first.
pub async fn recent(db: &mut Connection) -> Result<Vec<Import>> {
    let mut sql = select();
    sql.push("ORDER BY imports.position DESC LIMIT ").push_bind(RECENT);
    read(db, sql).await
}

async fn read(db: &mut Connection, mut sql: QueryBuilder) -> Result<Vec<Import>> {
    type Row = (String, String, i64, i64, i64, String, Option<i64>);
    let import = |(id, file, posts, updated, at, actor, undone): Row| {
        let by = from_json::<Actor>(&actor)?.caption();
        let [posts, updated] = [posts, updated].map(|count| count.try_into().unwrap_or_default());
        Ok(Import {
            command: id_from(&id)?,
            file,
            posts,
            updated,
            at: Instant(at),
            by,
            undone: undone.is_some(),
        })
    };
    sql.build_query_as().fetch_all(db).await?.into_iter().map(import).collect()
}
