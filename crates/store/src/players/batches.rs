//! Deleting many rows in writes that are small enough not to hold moves up.
//!
//! A read comes first and finds the rows' sizes, so where nothing is to go no writer is disturbed.

use crate::sql::{Statement, Value, sql};
use crate::{Error, Store};

const MAX_BATCH_BYTES: u64 = 1 << 20;
pub(super) const MAX_BATCH_ROWS: u32 = 500;

/// At most how many bytes a game takes, with its pages. A move can change every cell's notes.
macro_rules! game_size {
    () => {
        "20000 + 400 * version"
    };
}

/// Some rows of one table. Each statement takes what picks them as ?1, and how many as ?2.
pub(super) struct Rows {
    pub(super) sizes: &'static str,
    pub(super) delete: &'static str,
}

/// Makes [`Rows`]. Without the second subquery, SQLite scans the table for a key of two columns.
/// `still` is checked again for a row that changes while PostgreSQL waits for it. With no `which`, they
/// are a player's.
macro_rules! rows {
    ($table:literal, key: $key:literal, size: $size:expr) => {
        rows!($table, key: $key, size: $size, order: $key)
    };
    ($table:literal, key: $key:literal, size: $size:expr, order: $order:literal) => {
        $crate::players::batches::Rows {
            sizes: concat!(
                "SELECT CAST(", $size, " AS BIGINT) FROM ", $table, " WHERE player = ?1 ORDER BY ", $order, " LIMIT ?2"
            ),
            delete: concat!(
                "DELETE FROM ", $table, " WHERE (player, ", $key, ") IN (SELECT * FROM (SELECT player, ", $key,
                " FROM ", $table, " WHERE player = ?1 ORDER BY ", $order, " LIMIT ?2) AS batch) AND player = ?1"
            ),
        }
    };
    ($table:literal, key: $key:literal, size: $size:expr, which: $which:literal $(, still: $still:literal)?) => {
        $crate::players::batches::Rows {
            sizes: concat!("SELECT CAST(", $size, " AS BIGINT) FROM ", $table, " WHERE ", $which, " LIMIT ?2"),
            delete: concat!(
                "DELETE FROM ", $table, " WHERE (", $key, ") IN (SELECT * FROM (SELECT ", $key,
                " FROM ", $table, " WHERE ", $which, " LIMIT ?2) AS batch)"
                $(, " AND coalesce(", $still, ", false)")?
            ),
        }
    };
}
pub(super) use {game_size, rows};

/// How many rows of these sizes one write deletes: the first, and those that fit with it.
pub(super) fn batch_length(sizes: impl IntoIterator<Item = u64>) -> usize {
    let totals = sizes.into_iter().scan(0_u64, |total, size| {
        *total = total.saturating_add(size);
        Some(*total)
    });
    totals.enumerate().take_while(|&(index, total)| index == 0 || total <= MAX_BATCH_BYTES).count()
}

impl Store {
    /// The statement that deletes the next batch, if any of the rows are left.
    pub(super) async fn next_batch(
        &self,
        rows: &Rows,
        which: impl Into<Value>,
    ) -> Result<Option<Statement>, Error> {
        let which = which.into();
        let select = sql!(rows.sizes, which.clone(), MAX_BATCH_ROWS);
        let length = batch_length(self.database.read(select, |row| row.int()).await?);
        Ok((length > 0).then(|| sql!(rows.delete, which, length as u32)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_has_a_megabyte_or_one_row() {
        assert_eq!(batch_length([]), 0);
        assert_eq!(batch_length([4_000_000, 1]), 1);
        assert_eq!(batch_length([1, 4_000_000, 1]), 1);
        assert_eq!(batch_length([100_000; 25]), 10);
        assert_eq!(batch_length([100; 500]), 500);
    }
}
