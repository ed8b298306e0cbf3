//! SQL with its values, for either database. The text is always the program's own, and values are always bound.

use std::fmt::Write;

use crate::time::Time;

/// Keeps a statement well below the 32,766 values that SQLite can bind.
pub(super) const MAX_ROWS: usize = 500;

pub(crate) struct Statement {
    pub(super) text: String,
    pub(super) values: Vec<Value>,
}

/// Even a null has a type, which PostgreSQL needs to know.
#[derive(Clone)]
pub(super) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

pub(super) fn sql(text: impl Into<String>) -> Statement {
    Statement { text: text.into(), values: Vec::new() }
}

impl Statement {
    /// Gives the next of `$1`, `$2` and so on its value.
    pub(super) fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Binds one or more rows, and puts `($1, $2), ($3, $4)` or the like where the text says `{rows}`.
    pub(super) fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Value>>) -> Self {
        let mut placeholders = String::new();
        for row in rows {
            let mut separator = if placeholders.is_empty() { "(" } else { ", (" };
            for value in row {
                self.values.push(value);
                write!(placeholders, "{separator}${}", self.values.len()).ok();
                separator = ", ";
            }
            placeholders.push(')');
        }
        Self { text: self.text.replace("{rows}", &placeholders), ..self }
    }
}

macro_rules! values {
    ($($source:ty => $variant:ident($convert:expr),)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$source>> for Value {
            fn from(value: Option<$source>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )*};
}

values! {
    i64 => Integer(|number| number),
    Time => Integer(|time| time.0),
    &str => Text(str::to_owned),
    &[u8] => Bytes(<[u8]>::to_vec),
}
