//! Copies every table between SQLite and PostgreSQL, in bounded memory.

use futures::{Stream, StreamExt, TryStreamExt};

use super::super::{
    Connection,
    connection::Engine,
    sql::{self, QueryBuilder},
    value::Value,
};
use crate::{plan::Post, server::words};

/// An insert is sent once it has this many values or bytes.
const VALUES_AT_ONCE: usize = 4_000;
const BYTES_AT_ONCE: usize = 4 << 20;

pub struct Table {
    name: String,
    /// Quoted, and separated by commas.
    columns: String,
    blanks: Vec<Value>,
}

/// As SQLite lists them, so that no table can be forgotten. Each comes after those that it refers to.
pub async fn tables(sqlite: &mut Connection) -> anyhow::Result<Vec<Table>> {
    let columns: Vec<(String, String, String)> = sql::query_as(
        "SELECT t.name, c.name, c.type
         FROM sqlite_schema s JOIN pragma_table_list t ON t.name = s.name JOIN pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' AND t.name <> '_sqlx_migrations'
         ORDER BY s.rowid, c.cid",
    )
    .fetch_all(sqlite)
    .await?;
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let blank = |kind: &str| match kind {
        "INTEGER" => Value::Integer(None),
        "BLOB" => Value::Bytes(None),
        _ => Value::Text(None),
    };
    let table = |columns: &[(String, String, String)]| Table {
        name: quoted(&columns[0].0),
        columns: columns.iter().map(|(_, name, _)| quoted(name)).collect::<Vec<_>>().join(", "),
        blanks: columns.iter().map(|(.., kind)| blank(kind)).collect(),
    };
    Ok(columns.chunk_by(|one, next| one.0 == next.0).map(table).collect())
}

/// Makes `target` hold what `source` holds, and nothing else.
pub async fn replace(
    tables: &[Table],
    source: &mut Connection,
    target: &mut Connection,
) -> anyhow::Result<()> {
    let names: Vec<&str> = tables.iter().map(|table| table.name.as_str()).chain(["post_words"]).collect();
    if target.engine() == Engine::Postgres {
        // Deleting would check each row against every table that refers to it.
        QueryBuilder::new("TRUNCATE ").push(names.join(", ")).build().execute(target).await?;
    } else {
        for name in names.iter().rev() {
            QueryBuilder::new("DELETE FROM ").push(name).build().execute(target).await?;
        }
    }
    for Table { name, columns, blanks } in tables {
        let select = QueryBuilder::new(format!("SELECT {columns} FROM {name}")).build();
        insert(&format!("{name} ({columns})"), select.fetch_like(blanks, source).await?.err_into(), target)
            .await?;
    }

    // SQLite's index cannot be read back, so the words are found again.
    let blanks = [Value::Text(None)];
    let words = sql::query("SELECT doc FROM posts").fetch_like(&blanks, source).await?.map(|row| {
        let post: Post = super::check::parse(&row?[0])?;
        Ok(vec![i64::from(post.number).into(), words::of_post(&post.content).into()])
    });
    insert("post_words (rowid, words)", words, target).await
}

async fn insert(
    into: &str,
    rows: impl Stream<Item = anyhow::Result<Vec<Value>>> + Unpin,
    target: &mut Connection,
) -> anyhow::Result<()> {
    let mut rows = rows.fuse();
    loop {
        let (mut batch, mut values, mut bytes) = (Vec::new(), 0, 0);
        while values < VALUES_AT_ONCE
            && bytes < BYTES_AT_ONCE
            && let Some(row) = rows.try_next().await?
        {
            values += row.len();
            bytes += row.iter().map(Value::size).sum::<usize>();
            batch.push(row);
        }
        if batch.is_empty() {
            return Ok(());
        }
        let mut insert = QueryBuilder::new(format!("INSERT INTO {into} "));
        insert.push_values(batch, |cells, row| {
            for value in row {
                cells.push_bind(value);
            }
        });
        insert.build().execute(target).await?;
    }
}
