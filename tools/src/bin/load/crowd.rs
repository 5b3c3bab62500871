//! SQL that both databases speak, for filling tables with made-up rows.

use std::ops::Range;

/// The start of a statement that can select from `crowd`, which has a row for each of these numbers
/// `n`. A `player` is one of so many, in no order, and is as long as a UUID. `uuid` is the row's own.
pub(crate) fn crowd(numbers: Range<u32>, players: u32) -> String {
    let Range { start, end } = numbers;
    format!(
        "WITH RECURSIVE numbers (n) AS (
             SELECT CAST({start} AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {end}),
         crowd AS (
             SELECT n, (1000000000 + n % {players} * 2654435761 % 8999999999) || '-0000-4000-8000-0000000000' AS player,
                    '00000000-0000-7000-8000-' || (100000000000 + n) AS uuid,
                    CAST('id ' || (10000000000000 + n * 2654435761 % 89999999999999) AS BLOB) AS request
             FROM numbers)"
    )
}
