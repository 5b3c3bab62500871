//! Statements, values and errors, to and from the driver's.

use std::error::Error as StdError;
use std::iter;

use bytes::BytesMut;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use crate::Error;
use crate::sql::{Field, Statement, Value};

pub(super) fn translate(statement: &Statement) -> (String, Vec<(&(dyn ToSql + Sync), Type)>) {
    let typed = statement.parameters.iter().map(|value| {
        let kind = match value {
            Value::Null => Type::UNKNOWN,
            Value::Int(_) => Type::INT8,
            Value::Text(_) => Type::TEXT,
            Value::Blob(_) => Type::BYTEA,
        };
        (value as &(dyn ToSql + Sync), kind)
    });
    (statement.text.replace('?', "$"), typed.collect())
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
            Self::Null => Ok(IsNull::Yes),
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
            // Serialisation failure, deadlock.
            "40001" | "40P01" => Self::Conflict,
            "53100" => Self::Full,
            // A table of that name exists.
            "42P07" => Self::Foreign,
            // A standby that was the primary, a transaction timed out, a lock not to be had.
            "25006" | "25P03" | "55P03" => Self::Unavailable(message),
            // Connection, resources, operator intervention, system error.
            code if ["08", "53", "57", "58"].iter().any(|class| code.starts_with(class)) => {
                Self::Unavailable(message)
            }
            _ => Self::Failed(message),
        }
    }
}
