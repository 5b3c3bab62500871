//! Statements on one row, which is named by its key. They are described as data, so that each
//! database can run many callers' together in its own way. `play.rs` lists them.

use std::sync::OnceLock;

use super::{Statement, Value};

/// One way to read or write a row of a table.
#[derive(Debug)]
pub(crate) struct Keyed {
    pub(super) table: &'static str,
    key: &'static [&'static str],
    /// The others that it reads or writes.
    columns: &'static [&'static str],
    /// Those that must have the values which come last.
    expected: &'static [&'static str],
    pub(super) action: Action,
    text: OnceLock<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Select,
    /// As a guard, it fails unless this row of the pool has these values.
    Require,
    /// It is a conflict if the key is taken.
    Insert,
    /// As a guard, it fails if the key is taken.
    InsertIfAbsent,
    /// Inserts, or replaces the row that has the key.
    Upsert,
    /// Updates the row. As a guard, it fails unless the row has the expected values.
    Swap,
}

/// A [`Keyed`] with its values: those of the key, and then those of any columns that it writes.
#[derive(Debug)]
pub(crate) struct Step {
    pub(super) keyed: &'static Keyed,
    pub(super) values: Vec<Value>,
}

/// Makes a [`Step`] from the name of a statement in `play.rs`, and its values.
macro_rules! step {
    ($name:ident $(, $value:expr)* $(,)?) => {
        $crate::sql::Step::new(&$crate::sql::play::$name, vec![$($crate::sql::Value::from($value)),*])
    };
}
pub(crate) use step;

/// Writes to one player's rows. Its guards come first, and no row is written if one fails. An earlier
/// guard may stay written, so only the last may change more than a version.
#[derive(Debug)]
pub(crate) struct Commit {
    pub(crate) guards: Vec<Step>,
    pub(crate) rows: Vec<Step>,
}

impl Keyed {
    pub(super) const fn new(
        action: Action,
        table: &'static str,
        key: &'static [&'static str],
        columns: &'static [&'static str],
        expected: &'static [&'static str],
    ) -> Self {
        Self { table, key, columns, expected, action, text: OnceLock::new() }
    }

    /// If not, it is about the pool.
    pub(super) fn names_player(&self) -> bool {
        self.key.first() == Some(&"player")
    }

    /// The column that each value of a [`Step`] belongs to.
    pub(super) fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let written = if let Action::Select = self.action { &[] } else { self.columns };
        self.key.iter().chain(written).chain(self.expected).copied()
    }

    /// In the SQL of both databases.
    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| self.write_text())
    }

    fn write_text(&self) -> String {
        let Self { table, key, columns, .. } = self;
        let equations = self.parameters().zip(1..).map(|(name, at)| format!("{name} = ?{at}"));
        let equations = Vec::from_iter(equations);
        let insert = |ending: &str| {
            let names = [*key, *columns].concat().join(", ");
            let values = Vec::from_iter((1..=equations.len()).map(|at| format!("?{at}")));
            format!("INSERT INTO {table} ({names}) VALUES ({}){ending}", values.join(", "))
        };
        let select =
            |names| format!("SELECT {names} FROM {table} WHERE {}", equations.join(" AND "));
        match self.action {
            Action::Select => select(columns.join(", ")),
            Action::Require => select("1".to_owned()),
            Action::Insert => insert(""),
            Action::InsertIfAbsent => insert(" ON CONFLICT DO NOTHING"),
            Action::Upsert => {
                let settings = columns.iter().map(|name| format!("{name} = excluded.{name}"));
                let settings = Vec::from_iter(settings).join(", ");
                insert(&format!(" ON CONFLICT ({}) DO UPDATE SET {settings}", key.join(", ")))
            }
            Action::Swap => {
                let (key, rest) = equations.split_at(key.len());
                let (settings, expected) = rest.split_at(columns.len());
                let condition = [key, expected].concat().join(" AND ");
                format!("UPDATE {table} SET {} WHERE {condition}", settings.join(", "))
            }
        }
    }
}

impl Step {
    pub(crate) fn new(keyed: &'static Keyed, values: Vec<Value>) -> Self {
        debug_assert_eq!(values.len(), keyed.parameters().count(), "{}", keyed.text());
        Self { keyed, values }
    }

    pub(super) fn into_statement(self) -> Statement {
        Statement { text: self.keyed.text(), parameters: self.values, must_change: true }
    }
}

impl Commit {
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.guards.iter().chain(&self.rows)
    }

    /// For SQLite, whose writer groups statements by itself, and for a write that joins players.
    pub(crate) fn into_statements(self) -> Vec<Statement> {
        self.guards.into_iter().chain(self.rows).map(Step::into_statement).collect()
    }
}
