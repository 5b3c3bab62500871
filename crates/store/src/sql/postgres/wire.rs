//! Statements, values and errors, to and from the driver's.

use std::error::Error as StdError;
use std::iter;

use bytes::BytesMut;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use crate::Error;
use crate::sql::commit::list;
use crate::sql::{Field, Kind, Statement, Value};

type Typed<'a> = Vec<(&'a (dyn ToSql + Sync), Type)>;

/// The types of one value, and of an array.
const fn types(kind: Kind) -> (Type, Type) {
    match kind {
        Kind::Int => (Type::INT8, Type::INT8_ARRAY),
        Kind::Text => (Type::TEXT, Type::TEXT_ARRAY),
        Kind::Blob => (Type::BYTEA, Type::BYTEA_ARRAY),
    }
}

pub(super) fn translate(statement: &Statement) -> (String, Typed<'_>) {
    let typed = statement.parameters.iter().map(|value| (value as _, types(value.kind()).0));
    (statement.text.replace('?', "$"), typed.collect())
}

/// The parameters of a batch: an array for each column.
#[derive(Default)]
pub(super) struct Arrays(Vec<Vec<Value>>);

impl Arrays {
    /// Adds these rows, and returns the SQL that gives them back.
    pub(super) fn unnest<'a>(
        &mut self,
        rows: impl Iterator<Item = impl Iterator<Item = &'a Value>>,
    ) -> String {
        let first = self.0.len();
        for (column, value) in rows.flat_map(|row| (first..).zip(row)) {
            self.0.resize_with(self.0.len().max(column + 1), Vec::new);
            self.0[column].push(value.clone());
        }
        format!("unnest({})", list((first + 1..=self.0.len()).map(|number| format!("${number}"))))
    }

    pub(super) fn typed(&self) -> Typed<'_> {
        self.0.iter().map(|column| (column as _, types(column[0].kind()).1)).collect()
    }
}

pub(super) fn field(row: &tokio_postgres::Row, index: usize) -> Result<Field<'_>, Error> {
    let field = match row.columns().get(index).map(|column| column.type_()) {
        Some(&Type::INT8) => row.try_get::<_, Option<_>>(index)?.map(Field::Int),
        Some(&Type::TEXT) => row.try_get::<_, Option<_>>(index)?.map(Field::Text),
        _ => row.try_get::<_, Option<_>>(index)?.map(Field::Blob),
    };
    Ok(field.unwrap_or(Field::Null))
}

impl ToSql for Value {
    fn to_sql(
        &self,
        kind: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn StdError + Sync + Send>> {
        match self {
            Self::Null(_) => Ok(IsNull::Yes),
            Self::Int(number) => number.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
            Self::Blob(bytes) => bytes.to_sql_checked(kind, out),
        }
    }

    /// Each variant checks its own type above.
    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

/// The codes are those of PostgreSQL's manual, appendix A.
impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(reported) = error.as_db_error() else {
            let causes = iter::successors(Some(&error as &dyn StdError), |&error| error.source());
            return Self::Unavailable(Vec::from_iter(causes.map(ToString::to_string)).join(": "));
        };
        // The detail is left out: it may quote a row.
        let message = reported.message().to_owned();
        match reported.code().code() {
            // Serialisation failure, deadlock, a key that another writer has just taken.
            "40001" | "40P01" | "23505" => Self::Conflict,
            // A lock timeout.
            "55P03" => Self::Busy,
            "53100" => Self::Full,
            // A table of that name exists.
            "42P07" => Self::Foreign,
            // A standby that was the primary, a transaction that was idle or open for too long.
            "25006" | "25P03" | "25P04" => Self::Unavailable(message),
            // Connection, resources, operator intervention, system error.
            code if ["08", "53", "57", "58"].iter().any(|class| code.starts_with(class)) => {
                Self::Unavailable(message)
            }
            _ => Self::Failed(message),
        }
    }
}
