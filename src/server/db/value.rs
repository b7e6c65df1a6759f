//! The three types that columns have.

use rusqlite::{ToSql, types::ToSqlOutput};
use sqlx::{
    Arguments, Row,
    error::BoxDynError,
    postgres::{PgArguments, PgRow},
};

/// A null has a type too, because PostgreSQL checks it.
#[derive(Clone)]
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Value {
    pub fn for_postgres(values: Vec<Self>) -> sqlx::Result<PgArguments> {
        let mut arguments = PgArguments::default();
        let added: Result<(), BoxDynError> = values.into_iter().try_for_each(|value| match value {
            Self::Integer(integer) => arguments.add(integer),
            // PostgreSQL refuses NUL in text. JSON escapes it and names hold none, so only a look-up can bring one.
            Self::Text(Some(text)) if text.contains('\0') => arguments.add(text.replace('\0', "\u{fffd}")),
            Self::Text(text) => arguments.add(text),
            Self::Bytes(bytes) => arguments.add(bytes),
        });
        added.map(|()| arguments).map_err(sqlx::Error::Encode)
    }

    pub fn from_sqlite(blanks: &[Self], row: &rusqlite::Row<'_>) -> rusqlite::Result<Vec<Self>> {
        let cell = |(column, blank): (usize, &Self)| match blank {
            Self::Integer(_) => row.get(column).map(Self::Integer),
            Self::Text(_) => row.get(column).map(Self::Text),
            Self::Bytes(_) => row.get(column).map(Self::Bytes),
        };
        blanks.iter().enumerate().map(cell).collect()
    }

    pub fn from_postgres(blanks: &[Self], row: &PgRow) -> sqlx::Result<Vec<Self>> {
        let cell = |(column, blank): (usize, &Self)| match blank {
            Self::Integer(_) => row.try_get(column).map(Self::Integer),
            Self::Text(_) => row.try_get(column).map(Self::Text),
            Self::Bytes(_) => row.try_get(column).map(Self::Bytes),
        };
        blanks.iter().enumerate().map(cell).collect()
    }

    /// In bytes, roughly.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(Some(text)) => text.len(),
            Self::Bytes(Some(bytes)) => bytes.len(),
            _ => size_of::<i64>(),
        }
    }
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Integer(integer) => integer.to_sql(),
            Self::Text(text) => text.to_sql(),
            Self::Bytes(bytes) => bytes.to_sql(),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$source>> for Value {
            fn from(value: Option<$source>) -> Self {
                Self::$variant(value.map(Into::into))
            }
        }
    )*};
}

values_from! {
    i64 => Integer,
    String => Text,
    &String => Text,
    &str => Text,
    Vec<u8> => Bytes,
}
