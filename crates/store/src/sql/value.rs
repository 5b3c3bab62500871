//! Parameters on their way in, and columns on their way out.

use std::fmt::Display;
use std::str::FromStr;

use jiff::Timestamp;

use crate::Error;

/// A parameter.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Int(i64),
    Text(String),
    Blob(Vec<u8>),
}

macro_rules! value_from {
    ($($type:ty => |$value:ident| $result:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $result
            }
        }
    )*};
}

value_from! {
    i64 => |number| Self::Int(number);
    u32 => |number| Self::Int(number.into());
    u8 => |number| Self::Int(number.into());
    Timestamp => |time| Self::Int(time.as_millisecond());
    String => |text| Self::Text(text);
    &str => |text| Self::Text(text.to_owned());
    Vec<u8> => |bytes| Self::Blob(bytes);
    Field<'_> => |field| match field {
        Field::Null => Self::Null,
        Field::Int(number) => Self::Int(number),
        Field::Text(text) => text.into(),
        Field::Blob(bytes) => bytes.to_vec().into(),
    };
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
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

/// One row, read from left to right.
pub(crate) struct Row<'a> {
    column: &'a dyn Fn(usize) -> Result<Field<'a>, Error>,
    next: usize,
    /// The next column, if it has been looked at.
    peeked: Option<Field<'a>>,
}

impl<'a> Row<'a> {
    pub(super) fn new(column: &'a dyn Fn(usize) -> Result<Field<'a>, Error>) -> Self {
        Self { column, next: 0, peeked: None }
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

    pub(crate) fn time(&mut self) -> Result<Timestamp, Error> {
        Timestamp::from_millisecond(self.int()?).map_err(Error::damaged)
    }

    /// Decodes the next columns, or skips the first of them if it is NULL.
    pub(crate) fn optional<T>(
        &mut self,
        decode: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match self.field()? {
            Field::Null => Ok(None),
            field => {
                (self.next, self.peeked) = (self.next - 1, Some(field));
                decode(self).map(Some)
            }
        }
    }
}
