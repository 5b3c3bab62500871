//! The model's numbers in the database, where each is a whole number of millionths.

use super::{Mean, ShelfPart};
use crate::Error;
use crate::sql::Row;

pub(crate) fn millionths(number: f64) -> i64 {
    (number * 1e6).round() as i64
}

pub(crate) fn from_millionths(row: &mut Row<'_>) -> Result<f64, Error> {
    Ok(row.int::<i64>()? as f64 / 1e6)
}

impl Mean {
    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { value: from_millionths(row)?, weight: from_millionths(row)? })
    }
}

impl ShelfPart {
    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { time: Mean::decode(row)?, crowd: from_millionths(row)?, wins: row.int()? })
    }
}
