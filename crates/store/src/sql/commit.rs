//! The writes of play, as data and not as SQL, so that PostgreSQL can make many in one statement.
//!
//! A commit changes one guarding row by compare-and-swap, and writes other rows only if that took.

use std::sync::OnceLock;

use super::{Statement, Value};

/// One way to write a row of a table.
#[derive(Debug)]
pub(crate) struct RowWrite {
    pub(super) table: &'static str,
    pub(super) columns: &'static [&'static str],
    pub(super) action: Action,
    one_row: OnceLock<String>,
    indexed_column: OnceLock<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// It is a conflict if the key is taken.
    Insert,
    /// Inserts, or replaces the row that has the same first `key` columns.
    Upsert { key: usize },
    /// Updates the row that the first column names. It is a conflict unless the `expected` columns
    /// hold the values that follow those of the others.
    Swap {
        expected: &'static [&'static str],
        /// A column with an index, which seldom changes.
        indexed: Option<&'static str>,
    },
}

/// The values for one row.
#[derive(Debug)]
pub(crate) struct Change {
    pub(crate) shape: &'static RowWrite,
    pub(crate) values: Vec<Value>,
}

/// Makes a [`Change`] from its shape and its values.
macro_rules! change {
    ($shape:expr $(, $value:expr)* $(,)?) => {
        $crate::sql::Change { shape: &$shape, values: vec![$($crate::sql::Value::from($value)),*] }
    };
}
pub(crate) use change;

#[derive(Debug)]
pub(crate) struct Commit {
    /// Its first value is text, and names its row.
    pub(crate) guard: Change,
    pub(crate) rows: Vec<Change>,
}

impl RowWrite {
    pub(crate) const fn new(
        table: &'static str,
        columns: &'static [&'static str],
        action: Action,
    ) -> Self {
        Self { table, columns, action, one_row: OnceLock::new(), indexed_column: OnceLock::new() }
    }

    /// What an upsert does with a row that is there already.
    pub(super) fn replacement(&self, key: usize) -> String {
        let (key, others) = self.columns.split_at(key);
        let settings = list(others.iter().map(|column| format!("{column} = excluded.{column}")));
        format!("ON CONFLICT ({}) DO UPDATE SET {settings}", key.join(", "))
    }

    fn write_one_row(&self) -> String {
        let Self { table, columns, .. } = self;
        let insert = |ending: &str| {
            let values = list((1..=columns.len()).map(|number| format!("?{number}")));
            format!("INSERT INTO {table} ({}) VALUES ({values}) {ending}", columns.join(", "))
        };
        match self.action {
            Action::Insert => insert("ON CONFLICT DO NOTHING"),
            Action::Upsert { key } => insert(&self.replacement(key)),
            Action::Swap { expected, indexed } => {
                let settings =
                    columns.iter().zip(1..).skip(1).filter(|one| Some(*one.0) != indexed);
                let settings =
                    list(settings.map(|(column, number)| format!("{column} = ?{number}")));
                let checks = expected.iter().zip(columns.len() + 1..);
                let checks: String =
                    checks.map(|(column, at)| format!(" AND {column} = ?{at}")).collect();
                format!("UPDATE {table} SET {settings} WHERE {} = ?1{checks}", columns[0])
            }
        }
    }
}

impl Change {
    /// SQLite rewrites an index whenever one of its columns is set, even to the same value. So that
    /// column gets a statement of its own, which mostly finds nothing to do.
    fn indexed_column(&self) -> Option<Statement> {
        let RowWrite { table, columns, action, indexed_column, .. } = self.shape;
        let Action::Swap { indexed: Some(column), .. } = action else { return None };
        let value = &self.values[columns.iter().position(|one| one == column)?];
        let text = indexed_column.get_or_init(|| {
            format!(
                "UPDATE {table} SET {column} = ?2 WHERE {} = ?1 AND {column} IS NOT ?2",
                columns[0]
            )
        });
        Some(Statement {
            text,
            parameters: vec![self.values[0].clone(), value.clone()],
            must_change: false,
        })
    }
}

impl Commit {
    /// For SQLite, whose writer groups statements by itself, and for a write with several guards.
    pub(crate) fn into_statements(self) -> Vec<Statement> {
        let last = self.guard.indexed_column();
        let statement = |Change { shape, values }| {
            let text = shape.one_row.get_or_init(|| shape.write_one_row());
            Statement { text, parameters: values, must_change: true }
        };
        [self.guard].into_iter().chain(self.rows).map(statement).chain(last).collect()
    }
}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
