//! Queries that run on either database. The calls are named as in sqlx.

use std::{borrow::Cow, convert::identity, fmt::Write};

use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use sqlx::{
    AssertSqlSafe, FromRow, Postgres, SqlSafeStr,
    postgres::{PgArguments, PgRow},
};

use super::{Connection, connection::Backend, failures::Failure, sqlite_pool::Statement, value::Value};

/// Keeps an insert within every database's limit on parameters.
pub const ROWS_AT_ONCE: usize = 500;

/// Tuples of columns are rows of both databases.
pub trait Row:
    for<'r> TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error> + for<'r> FromRow<'r, PgRow> + Send + 'static
{
}
impl<R> Row for R where
    R: for<'r> TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error>
        + for<'r> FromRow<'r, PgRow>
        + Send
        + 'static
{
}

/// Reads each row as an `R`, and hands it over as a `T`.
pub struct Query<R = (), T = R> {
    /// Borrowed text has `$1`, `$2` and so on. Built text has a `?` for each value, since SQLite takes quadratic time
    /// over many named parameters.
    statement: Statement,
    is_planned_afresh: bool,
    shape: fn(R) -> T,
}

pub fn query(text: &'static str) -> Query {
    query_as(text)
}

pub fn query_as<R>(text: &'static str) -> Query<R> {
    Query::new(text.into(), Vec::new(), identity)
}

pub fn query_scalar<T>(text: &'static str) -> Query<(T,), T> {
    Query::new(text.into(), Vec::new(), |(value,)| value)
}

fn for_postgres(statement: Statement) -> Result<sqlx::query::Query<'static, Postgres, PgArguments>, Failure> {
    let text = match statement.text {
        Cow::Borrowed(text) => text.into_sql_str(),
        Cow::Owned(text) => {
            let numbered = text.split('?').enumerate().map(|(number, part)| match number {
                0 => part.to_owned(),
                _ => format!("${number}{part}"),
            });
            AssertSqlSafe(numbered.collect::<String>()).into_sql_str()
        }
    };
    Ok(sqlx::query_with(text, Value::for_postgres(statement.values)?))
}

impl<R, T> Query<R, T> {
    fn new(text: Cow<'static, str>, values: Vec<Value>, shape: fn(R) -> T) -> Self {
        Self { statement: Statement { text, values, is_brief: false }, is_planned_afresh: false, shape }
    }

    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.statement.values.push(value.into());
        self
    }

    /// Runs it on the caller's thread, if the database is SQLite. Only for a statement that an index keeps to a few
    /// rows however large the plan: other requests wait meanwhile.
    pub fn brief(self) -> Self {
        self.brief_if(true)
    }

    pub fn brief_if(mut self, is_brief: bool) -> Self {
        self.statement.is_brief = is_brief;
        self
    }

    /// For a query whose best plan depends on its values. After five runs, PostgreSQL may settle on one plan for all.
    pub fn planned_afresh_if(self, is_planned_afresh: bool) -> Self {
        Self { is_planned_afresh, ..self }
    }
}

impl Query {
    pub async fn execute(self, db: &mut Connection) -> Result<(), Failure> {
        self.fetch_all(db).await.map(drop)
    }

    /// Rows one at a time and with no deadline, for a result that may not fit in memory. `blanks` gives the columns' types.
    pub async fn fetch_like<'a>(
        self,
        blanks: &'a [Value],
        db: &'a mut Connection,
    ) -> Result<BoxStream<'a, Result<Vec<Value>, Failure>>, Failure> {
        Ok(match db.backend()? {
            Backend::Sqlite(lease) => {
                let blanks = blanks.to_vec();
                lease.stream(self.statement, move |row| Value::from_sqlite(&blanks, row)).await.boxed()
            }
            Backend::Postgres(session) => {
                let rows = for_postgres(self.statement)?.fetch(session.raw()?);
                rows.map(move |row| Ok(Value::from_postgres(blanks, &row?)?)).boxed()
            }
        })
    }
}

impl<R: Row, T: Send + 'static> Query<R, T> {
    pub async fn fetch_all(self, db: &mut Connection) -> Result<Vec<T>, Failure> {
        let Self { statement, is_planned_afresh, shape } = self;
        let rows = match db.backend()? {
            Backend::Sqlite(lease) => {
                lease
                    .run(statement, move |rows| rows.mapped(|row| R::try_from(row).map(shape)).collect())
                    .await
            }
            Backend::Postgres(session) => {
                let query = for_postgres(statement)?.persistent(!is_planned_afresh);
                let shaped = move |row: sqlx::Result<PgRow>| Ok(shape(R::from_row(&row?)?));
                session.run(|connection| Box::pin(query.fetch(connection).map(shaped).try_collect())).await
            }
        };
        db.noting_failure(rows)
    }

    /// For a statement that gives at most one row.
    pub async fn fetch_optional(self, db: &mut Connection) -> Result<Option<T>, Failure> {
        Ok(self.fetch_all(db).await?.into_iter().next())
    }

    pub async fn fetch_one(self, db: &mut Connection) -> Result<T, Failure> {
        self.fetch_optional(db).await?.ok_or(Failure::Ours("a row is missing"))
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

    /// Adds `IN (…)`. There must be at least one value.
    pub fn push_in(&mut self, values: impl IntoIterator<Item: Into<Value>>) -> &mut Self {
        self.push(" IN ").push_list(|list| {
            for value in values {
                list.push_bind(value);
            }
        })
    }

    fn push_list(&mut self, fill: impl FnOnce(&mut List<'_>)) -> &mut Self {
        fill(&mut List { builder: self.push('('), is_first: true });
        self.push(')')
    }

    /// Adds `VALUES`, with a row for each item.
    pub fn push_values<I>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut fill: impl FnMut(&mut List<'_>, I),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            self.push(if index == 0 { "VALUES " } else { ", " }).push_list(|row| fill(row, item));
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
        Query::new(text.into(), values, shape)
    }
}

/// Values with commas between them.
pub struct List<'a> {
    builder: &'a mut QueryBuilder,
    is_first: bool,
}

impl List<'_> {
    pub fn push_bind(&mut self, value: impl Into<Value>) -> &mut Self {
        if !std::mem::take(&mut self.is_first) {
            self.builder.text.push_str(", ");
        }
        self.builder.push_bind(value);
        self
    }
}
