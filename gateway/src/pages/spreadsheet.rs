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

    /// So that it never becomes a formula.
    pub(super) fn text(self, typed: &str) -> String {
        boliche_table::guard(typed, self.byte().into())
    }

    fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }
}
