//! Queries that run on either database. The calls are named as in sqlx, which runs them.
//!
//! sqlx's own `Any` driver would convert every row, and its query builder writes placeholders that PostgreSQL refuses.

use std::{convert::identity, fmt::Write};

use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use sqlx::{AssertSqlSafe, FromRow, SqlSafeStr, SqlStr, postgres::PgRow, sqlite::SqliteRow};

use super::{Connection, Engine, connection::Link, value::Value};

pub trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin {}
impl<R: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Row for R {}

/// Reads each row as an `R`, and hands it over as a `T`.
pub struct Query<R = (), T = R> {
    text: Text,
    values: Vec<Value>,
    shape: fn(R) -> T,
}

enum Text {
    /// With `$1`, `$2` and so on.
    Fixed(&'static str),
    /// With a `?` for each value, since SQLite takes quadratic time over many named parameters.
    Built(String),
}

impl Text {
    fn spelled_for(self, engine: Engine) -> SqlStr {
        match (self, engine) {
            (Self::Fixed(text), _) => text.into_sql_str(),
            (Self::Built(text), Engine::Sqlite) => AssertSqlSafe(text).into_sql_str(),
            (Self::Built(text), Engine::Postgres) => {
                let numbered = text.split('?').enumerate().map(|(number, part)| match number {
                    0 => part.to_owned(),
                    _ => format!("${number}{part}"),
                });
                AssertSqlSafe(numbered.collect::<String>()).into_sql_str()
            }
        }
    }
}

pub fn query(text: &'static str) -> Query {
    query_as(text)
}

pub fn query_as<R>(text: &'static str) -> Query<R> {
    Query { text: Text::Fixed(text), values: Vec::new(), shape: identity }
}

pub fn query_scalar<T>(text: &'static str) -> Query<(T,), T> {
    Query { text: Text::Fixed(text), values: Vec::new(), shape: |(value,)| value }
}

/// Evaluates `$run` with sqlx's own query and connection, whose types differ for each database.
macro_rules! on_either {
    ($text:expr, $values:expr, $db:expr, |$query:ident, $raw:ident| $run:expr) => {{
        let text = $text.spelled_for($db.engine());
        match $db.link()? {
            Link::Sqlite(held) => {
                let ($query, $raw) = (sqlx::query_with(text, Value::for_sqlite($values)?), held.raw());
                $run
            }
            Link::Postgres(held) => {
                let ($query, $raw) = (sqlx::query_with(text, Value::for_postgres($values)?), held.raw());
                $run
            }
        }
    }};
}

impl<R, T> Query<R, T> {
    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }
}

impl Query {
    pub async fn execute(self, db: &mut Connection) -> sqlx::Result<()> {
        let done = on_either!(self.text, self.values, db, |query, raw| query.execute(raw).await.map(drop));
        db.noting_failure(done)
    }

    /// Rows one at a time, for a result that may not fit in memory. `blanks` gives the columns' types.
    pub fn fetch_like<'a>(
        self,
        blanks: &'a [Value],
        db: &'a mut Connection,
    ) -> sqlx::Result<BoxStream<'a, sqlx::Result<Vec<Value>>>> {
        Ok(on_either!(self.text, self.values, db, |query, raw| {
            query.fetch(raw).map(move |row| Value::row_like(blanks, &row?)).boxed()
        }))
    }
}

impl<R: Row, T: Send> Query<R, T> {
    pub async fn fetch_all(self, db: &mut Connection) -> sqlx::Result<Vec<T>> {
        let shape = self.shape;
        let rows = on_either!(self.text, self.values, db, |query, raw| {
            query.fetch(raw).map(|row| R::from_row(&row?).map(shape)).try_collect().await
        });
        db.noting_failure(rows)
    }

    pub async fn fetch_optional(self, db: &mut Connection) -> sqlx::Result<Option<T>> {
        let row = on_either!(self.text, self.values, db, |query, raw| {
            query.fetch_optional(raw).await.and_then(|row| row.map(|row| R::from_row(&row)).transpose())
        });
        Ok(db.noting_failure(row)?.map(self.shape))
    }

    pub async fn fetch_one(self, db: &mut Connection) -> sqlx::Result<T> {
        self.fetch_optional(db).await?.ok_or(sqlx::Error::RowNotFound)
    }
}

/// Puts a query together. What people wrote goes in by `push_bind` only.
pub struct QueryBuilder {
    text: String,
    values: Vec<Value>,
}

impl QueryBuilder {
    pub fn new(start: impl Into<String>) -> Self {
        Self { text: start.into(), values: Vec::new() }
    }

    pub fn push(&mut self, sql: impl std::fmt::Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{sql}");
        self
    }

    pub fn push_bind(&mut self, value: impl Into<Value>) -> &mut Self {
        self.text.push('?');
        self.values.push(value.into());
        self
    }

    /// For a list of values with `separator` between them.
    pub fn separated(&mut self, separator: &'static str) -> Separated<'_> {
        Separated { builder: self, separator, is_first: true }
    }

    /// Adds `VALUES`, with a row for each item.
    pub fn push_values<I>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut fill: impl FnMut(&mut Separated<'_>, I),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            self.text.push_str(if index == 0 { "VALUES (" } else { ", (" });
            fill(&mut self.separated(", "), item);
            self.text.push(')');
        }
        self
    }

    /// Like the other two, it leaves the builder empty.
    pub fn build(&mut self) -> Query {
        self.build_query_as()
    }

    pub fn build_query_as<R>(&mut self) -> Query<R> {
        self.take(identity)
    }

    pub fn build_query_scalar<T>(&mut self) -> Query<(T,), T> {
        self.take(|(value,)| value)
    }

    fn take<R, T>(&mut self, shape: fn(R) -> T) -> Query<R, T> {
        let Self { text, values } = std::mem::replace(self, Self::new(""));
        Query { text: Text::Built(text), values, shape }
    }
}

pub struct Separated<'a> {
    builder: &'a mut QueryBuilder,
    separator: &'static str,
    is_first: bool,
}

impl Separated<'_> {
    pub fn push_bind(&mut self, value: impl Into<Value>) -> &mut Self {
        if !std::mem::take(&mut self.is_first) {
            self.builder.text.push_str(self.separator);
        }
        self.builder.push_bind(value);
        self
    }
}
