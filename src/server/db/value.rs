//! The three types that columns have.

use sqlx::{
    Arguments, ColumnIndex, Decode, Row, Type, error::BoxDynError, postgres::PgArguments,
    sqlite::SqliteArguments,
};

/// A null has a type too, because PostgreSQL checks it.
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Value {
    pub fn for_sqlite(values: Vec<Self>) -> sqlx::Result<SqliteArguments> {
        let mut arguments = SqliteArguments::default();
        let added: Result<(), BoxDynError> = values.into_iter().try_for_each(|value| match value {
            Self::Integer(integer) => arguments.add(integer),
            Self::Text(text) => arguments.add(text),
            Self::Bytes(bytes) => arguments.add(bytes),
        });
        added.map(|()| arguments).map_err(sqlx::Error::Encode)
    }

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

    pub fn row_like<'r, R: Row>(blanks: &[Self], row: &'r R) -> sqlx::Result<Vec<Self>>
    where
        usize: ColumnIndex<R>,
        i64: Decode<'r, R::Database> + Type<R::Database>,
        String: Decode<'r, R::Database> + Type<R::Database>,
        Vec<u8>: Decode<'r, R::Database> + Type<R::Database>,
    {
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
