//! SQL with its values, for either database. The text is always the program's own, and values are always bound.

use std::fmt::Write;

use crate::time::Time;

/// Keeps a statement well below the 32,766 values that SQLite can bind.
pub(super) const MAX_ROWS: usize = 500;

pub(crate) struct Statement {
    text: String,
    pub(super) values: Vec<Value>,
    /// How many of the last values stand where the text says `{rows}`, and how many make a row.
    in_rows: usize,
    row_width: usize,
}

/// Even a null has a type, which PostgreSQL needs to know.
#[derive(Clone)]
pub(super) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

pub(super) fn sql(text: impl Into<String>) -> Statement {
    Statement { text: text.into(), values: Vec::new(), in_rows: 0, row_width: 1 }
}

impl Statement {
    /// Gives the next of `$1`, `$2` and so on its value.
    pub(super) fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Puts the beginning of its text before it.
    pub(super) fn after(self, beginning: &str) -> Self {
        Self { text: format!("{beginning} {}", self.text), ..self }
    }

    /// Binds one or more rows of equal width, after all other values.
    pub(super) fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Value>>) -> Self {
        for row in rows {
            let before = self.values.len();
            self.values.extend(row);
            self.row_width = self.values.len() - before;
            self.in_rows += self.row_width;
        }
        self
    }

    /// With `($1, $2), ($3, $4)` or the like in place of `{rows}`.
    pub(super) fn text(&self, is_postgres: bool) -> String {
        let (first, mut rows) = (self.values.len() - self.in_rows, String::new());
        for index in 0..self.in_rows {
            rows.push_str(if index == 0 {
                "("
            } else if index % self.row_width == 0 {
                "), ("
            } else {
                ", "
            });
            // SQLite finds a numbered value by searching all of them, but sqlx cannot mix the two kinds.
            if is_postgres || first > 0 {
                write!(rows, "${}", first + index + 1).ok();
            } else {
                rows.push('?');
            }
        }
        self.text.replace("{rows}", &(rows + ")"))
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
