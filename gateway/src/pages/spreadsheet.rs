//! CSV that a spreadsheet opens as it was meant, in either language.

use axum::extract::{FromRequestParts, Query};
use http::request::Parts;
use serde::{Deserialize, Serialize};
use tonic::Status;

use super::{problem::Problem, text::Lang};

/// A download's `?separator=`. Only the address decides it, so that a program gets the same file in any language.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Separator {
    #[default]
    Comma,
    /// For spreadsheets whose decimal mark is the comma.
    Semicolon,
}

impl<S: Sync> FromRequestParts<S> for Separator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Options {
            #[serde(default)]
            separator: Separator,
        }
        let options = Query::<Options>::try_from_uri(&parts.uri).map(|options| options.separator);
        options.map_err(|_| Problem::BadRequest("the separator must be comma or semicolon".to_owned()))
    }
}

impl Lang {
    /// The `separator` for this language's links to downloads.
    pub(super) fn separator(self) -> &'static str {
        match self {
            Self::English => "comma",
            Self::Portuguese => "semicolon",
        }
    }
}

impl Separator {
    /// The start of a file. The byte order mark makes spreadsheets read the names as UTF-8.
    pub(super) fn header(self, columns: &[&str]) -> Vec<u8> {
        format!("\u{feff}{}\r\n", columns.join(&char::from(self.byte()).to_string())).into()
    }

    /// Whatever people typed must have been through [`Self::text`].
    pub(super) fn rows(self, rows: impl IntoIterator<Item = impl Serialize>) -> Result<Vec<u8>, Status> {
        let mut format = csv::WriterBuilder::new();
        format.delimiter(self.byte()).terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
        let mut csv = format.has_headers(false).from_writer(Vec::new());
        for row in rows {
            csv.serialize(row).map_err(|error| Status::from_error(error.into()))?;
        }
        csv.into_inner().map_err(|error| error.into_error().into())
    }

    /// Puts an apostrophe wherever a spreadsheet could start a formula: at the start, and after the other separator,
    /// at which a spreadsheet of the other language splits, whatever the quotes.
    pub(super) fn text(self, typed: &str) -> String {
        let other = match self {
            Self::Comma => ';',
            Self::Semicolon => ',',
        };
        let guard = |part: &str| {
            let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
            let formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
            format!("{}{part}", if formula { "'" } else { "" })
        };
        typed.split_inclusive(other).map(guard).collect()
    }

    fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_formula() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "\"=1"] {
            assert_eq!(Separator::Comma.text(name), format!("'{name}"));
        }
        assert_eq!(Separator::Comma.text("a; =1;b"), "a;' =1;b");
        assert_eq!(Separator::Semicolon.text("=a,=1;b"), "'=a,'=1;b");
        assert_eq!(Separator::Comma.text("Ana-Maria"), "Ana-Maria");
    }
}
