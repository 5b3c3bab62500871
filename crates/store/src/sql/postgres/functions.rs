//! The two functions in the database that run the statements of `play.rs` for many callers at once.
//!
//! A function keeps its plans, which a pooler denies to a prepared statement. Citus sends a call to
//! the worker of its first argument, a player, where it is one local transaction. The second
//! argument lists steps as text: for each, the number of its statement and then its values.

use std::fmt::Write;

use tokio_postgres::Transaction;
use tokio_postgres::types::Type;

use super::transaction::DURABLE;
use crate::Error;
use crate::sql::keyed::{Action, Keyed};
use crate::sql::{Step, Value, play};

/// In the place of a statement's number, it ends one caller's commit.
const END_OF_COMMIT: usize = 0;

/// From 13.2.2 on, Citus never finds the local plans that it keeps for a generic plan, and so keeps
/// another at every call until memory runs out. Only 13.2.0 is known to be free of that.
const CHOOSE_PLANS: &str = "IF current_setting('citus.version', true) <> '13.2.0' THEN
    SET LOCAL plan_cache_mode = force_custom_plan;
END IF;";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Function {
    /// Gives a row for each step: the record that it found in binary form, or NULL.
    Read,
    /// Gives a row for each commit, which is NULL if a guard failed.
    Commit,
}

impl Function {
    pub(super) const ALL: [Self; 2] = [Self::Read, Self::Commit];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Read => "ninefold_read",
            Self::Commit => "ninefold_commit",
        }
    }

    fn statements(self) -> &'static [&'static Keyed] {
        match self {
            Self::Read => play::READS,
            Self::Commit => play::WRITES,
        }
    }

    /// One caller's part of the second argument.
    pub(super) fn arguments<'a>(
        self,
        steps: impl Iterator<Item = &'a Step>,
    ) -> Vec<Option<String>> {
        let mut arguments = Vec::new();
        for step in steps {
            let index = self.statements().iter().position(|&one| std::ptr::eq(one, step.keyed));
            arguments.push(index.map(|index| (index + 1).to_string()));
            arguments.extend(step.values.iter().map(literal));
        }
        arguments.extend((self == Self::Commit).then(|| Some(END_OF_COMMIT.to_string())));
        arguments
    }

    /// Creates the function, unless the database has it just so.
    pub(super) async fn install(self, transaction: &Transaction<'_>) -> Result<(), Error> {
        let (name, body) = (self.name(), self.body());
        let is_current = format!(
            "SELECT 1 FROM pg_proc WHERE oid = to_regprocedure('{name}(text, text[])') AND prosrc = $1"
        );
        if !transaction.query_typed(&is_current, &[(&body, Type::TEXT)]).await?.is_empty() {
            return Ok(());
        }
        let traits = match self {
            Self::Read => "",
            // Longer than another batch holds a row. Past it, each commit tries again alone.
            Self::Commit => "SET lock_timeout = '100ms'",
        };
        let create = format!(
            "CREATE OR REPLACE FUNCTION {name}(route text, steps text[]) RETURNS SETOF bytea
             LANGUAGE plpgsql {traits} SET search_path FROM CURRENT SET jit = off
             SET enable_seqscan = off SET enable_bitmapscan = off
             SET plan_cache_mode = force_generic_plan AS $${body}$$"
        );
        Ok(transaction.batch_execute(&create).await?)
    }

    fn body(self) -> String {
        let mut cases: String =
            self.statements().iter().zip(1..).map(|(keyed, number)| case(keyed, number)).collect();
        let (variable, start) = match self {
            Self::Read => ("", ""),
            Self::Commit => {
                cases += &format!(
                    "WHEN '{END_OF_COMMIT}' THEN
    RETURN NEXT CASE WHEN holds THEN bytea '' END;
    holds := true;
    step := step + 1;\n"
                );
                ("holds boolean := true;", DURABLE)
            }
        };
        format!(
            "DECLARE step int := 1; one record; asked text[]; answer bytea; {variable}\nBEGIN\n{CHOOSE_PLANS}\n{start}
WHILE step <= cardinality(steps) LOOP CASE steps[step]\n{cases}END CASE; END LOOP;\nEND"
        )
    }
}

/// Citus finds a statement's shard cheaply only if each value is a variable of its own.
fn case(keyed: &Keyed, number: usize) -> String {
    let (table, mut variables) = (keyed.table, String::new());
    for (column, at) in keyed.parameters().zip(1..) {
        _ = write!(variables, " v{at} {table}.{column}%TYPE := steps[step + {at}];");
    }
    let text = keyed.text().replace('?', "v");
    let block = |work: String| format!("DECLARE{variables}\n    BEGIN {work} END;");
    let (length, row) =
        (keyed.parameters().count() + 1, "CASE WHEN FOUND THEN record_send(one) END");
    // Most callers of a batch ask the same about the pool, so that is looked up once.
    let ask_pool = || {
        let parts = Vec::from_iter((0..length).map(|at| format!("steps[step + {at}]"))).join(", ");
        let find = block(format!("{text} INTO one; answer := {row}; asked := ARRAY[{parts}];"));
        format!("IF asked IS DISTINCT FROM ARRAY[{parts}] THEN {find} END IF;")
    };
    let work = match keyed.action {
        Action::Require => format!("{} holds := holds AND answer IS NOT NULL;", ask_pool()),
        Action::Select if !keyed.names_player() => format!("{} RETURN NEXT answer;", ask_pool()),
        Action::Select => block(format!("{text} INTO one; RETURN NEXT {row};")),
        _ => format!("IF holds THEN {} END IF;", block(format!("{text}; holds := FOUND;"))),
    };
    format!("WHEN '{number}' THEN {work}\n    step := step + {length};\n")
}

fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Null(_) => None,
        Value::Int(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.clone()),
        Value::Blob(bytes) => Some(["\\x", &hex::encode(bytes)].concat()),
    }
}
