//! Parameters on their way in, and columns on their way out.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;

use super::Decode;
use crate::Error;
use crate::codes::milliseconds;

/// A parameter.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// PostgreSQL must be told its type.
    Null(Kind),
    Int(i64),
    Text(String),
    Blob(Vec<u8>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Int,
    Text,
    Blob,
}

/// What can be a [`Value`].
pub(crate) trait Parameter {
    const KIND: Kind;

    fn into_value(self) -> Value;
}

macro_rules! parameters {
    ($($type:ty => $kind:ident, $convert:expr;)*) => {$(
        impl Parameter for $type {
            const KIND: Kind = Kind::$kind;

            fn into_value(self) -> Value {
                Value::$kind($convert(self))
            }
        }
    )*};
}

parameters! {
    i64 => Int, i64::from;
    u32 => Int, i64::from;
    u16 => Int, i64::from;
    u8 => Int, i64::from;
    Duration => Int, milliseconds;
    Timestamp => Int, Timestamp::as_millisecond;
    String => Text, String::from;
    &str => Text, String::from;
    Vec<u8> => Blob, Vec::from;
}

impl<T: Parameter> Parameter for Option<T> {
    const KIND: Kind = T::KIND;

    fn into_value(self) -> Value {
        self.map_or(Value::Null(T::KIND), T::into_value)
    }
}

impl<T: Parameter> From<T> for Value {
    fn from(parameter: T) -> Self {
        parameter.into_value()
    }
}

impl Value {
    pub(super) const fn kind(&self) -> Kind {
        match self {
            Self::Null(kind) => *kind,
            Self::Int(_) => Kind::Int,
            Self::Text(_) => Kind::Text,
            Self::Blob(_) => Kind::Blob,
        }
    }

    /// For copying a row into a table, which knows the type of each NULL.
    fn copy_of(field: Field<'_>) -> Self {
        match field {
            Field::Null => Self::Null(Kind::Int),
            Field::Int(number) => Self::Int(number),
            Field::Text(text) => text.into(),
            Field::Blob(bytes) => bytes.to_vec().into(),
        }
    }
}

/// A column of a row.
#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Null,
    Int(i64),
    Text(&'a str),
    Blob(&'a [u8]),
}

/// A row that owns its columns.
pub(crate) struct Record(pub(super) Vec<Value>);

impl Record {
    pub(super) fn decode<T>(&self, decode: Decode<T>) -> Result<T, Error> {
        let column = |index: usize| match self.0.get(index) {
            Some(Value::Null(_)) => Ok(Field::Null),
            Some(Value::Int(number)) => Ok(Field::Int(*number)),
            Some(Value::Text(text)) => Ok(Field::Text(text)),
            Some(Value::Blob(bytes)) => Ok(Field::Blob(bytes)),
            None => Err(Error::damaged("a row has too few columns")),
        };
        decode(&mut Row::new(self.0.len(), &column))
    }
}

/// One row, read from left to right.
pub(crate) struct Row<'a> {
    column: &'a dyn Fn(usize) -> Result<Field<'a>, Error>,
    width: usize,
    next: usize,
    /// The next column, if it has been looked at.
    peeked: Option<Field<'a>>,
}

impl<'a> Row<'a> {
    pub(super) fn new(width: usize, column: &'a dyn Fn(usize) -> Result<Field<'a>, Error>) -> Self {
        Self { column, width, next: 0, peeked: None }
    }

    /// The remaining columns, for copying them into a table.
    pub(crate) fn values(&mut self) -> Result<Vec<Value>, Error> {
        (self.next..self.width).map(|_| self.field().map(Value::copy_of)).collect()
    }

    fn field(&mut self) -> Result<Field<'a>, Error> {
        self.next += 1;
        self.peeked.take().map_or_else(|| (self.column)(self.next - 1), Ok)
    }

    fn mismatch(&self, wanted: &str) -> Error {
        Error::damaged(format!("column {} of a row is not {wanted}", self.next))
    }

    pub(crate) fn int<T: TryFrom<i64>>(&mut self) -> Result<T, Error> {
        let number = if let Field::Int(number) = self.field()? { Some(number) } else { None };
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.mismatch("in range"))
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, Error> {
        if let Field::Text(text) = self.field()? { Ok(text) } else { Err(self.mismatch("text")) }
    }

    pub(crate) fn blob(&mut self) -> Result<&'a [u8], Error> {
        if let Field::Blob(blob) = self.field()? { Ok(blob) } else { Err(self.mismatch("bytes")) }
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T, Error> {
        self.text()?.parse().map_err(Error::damaged)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Error> {
        Ok(self.int::<i64>()? != 0)
    }

    pub(crate) fn time(&mut self) -> Result<Timestamp, Error> {
        Timestamp::from_millisecond(self.int()?).map_err(Error::damaged)
    }

    pub(crate) fn duration(&mut self) -> Result<Duration, Error> {
        self.int().map(Duration::from_millis)
    }

    /// Decodes one column, unless it is NULL.
    pub(crate) fn optional<T>(
        &mut self,
        decode: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.group(1, decode)
    }

    /// Decodes this many columns, or skips them all if the first is NULL. A decoder that takes more
    /// or fewer is an error, so a wrong width shows the first time that the group is present.
    pub(crate) fn group<T>(
        &mut self,
        width: usize,
        decode: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let start = self.next;
        let first = self.field()?;
        if let Field::Null = first {
            self.next = start + width;
            return Ok(None);
        }
        (self.next, self.peeked) = (start, Some(first));
        let value = decode(self)?;
        if self.next == start + width {
            Ok(Some(value))
        } else {
            Err(self.mismatch("the end of its group"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_group_is_read_right_whether_or_not_it_is_there() {
        use Field::{Int, Null};

        let pair = |row: &mut Row<'_>| Ok((row.int::<u8>()?, row.int::<u8>()?));
        let fields = [Null, Null, Int(1), Int(2), Null, Int(3), Int(4), Int(5)];
        let column = |index: usize| Ok(fields[index]);
        let mut row = Row::new(fields.len(), &column);
        assert_eq!([row.group(2, pair), row.group(2, pair)], [Ok(None), Ok(Some((1, 2)))]);
        assert_eq!((row.optional(Row::int::<u8>), row.int()), (Ok(None), Ok(3)));
        assert!(row.optional(pair).is_err());
    }
}
