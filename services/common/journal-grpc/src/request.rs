//! The fields that the requests of several services have.

use boliche_journal::{Conditions, Model, Receipt};
use boliche_runtime::{actor, check_id, check_text, invalid};
use boliche_text::name_words;
use jiff::civil::Date;
use tonic::Status;

pub(crate) const MAX_REQUEST_ID_CHARS: usize = 128;
const MAX_SEARCH_CHARS: usize = 200;
const MAX_SEARCH_WORDS: usize = 5;

/// Takes a request, with its `request_id` (empty for none) and its `expected_revision`. The actor is that of
/// the call being served.
pub fn conditions<R: prost::Name>(
    request: &R,
    request_id: &str,
    expected_revision: Option<i64>,
) -> Result<Conditions, Status> {
    check_text("request_id", "INVALID_REQUEST_ID", request_id, MAX_REQUEST_ID_CHARS)?;
    let receipt = (!request_id.is_empty()).then(|| Receipt::new(request_id, request));
    Ok(Conditions { receipt, expected_revision, actor: actor() })
}

/// Refuses an id that was left out.
pub fn record_id<M: Model>(id: &str) -> Result<&str, Status> {
    // Every ball comes this way, so the name is made only for a refusal.
    if id.is_empty() { check_id(&format!("{}_id", M::NAME), id) } else { Ok(id) }
}

/// The words of a name to search for, as lists are named by them.
pub fn search_words(field: &str, name: &str) -> Result<Vec<String>, Status> {
    check_text(field, "INVALID_NAME", name, MAX_SEARCH_CHARS)?;
    let words = name_words(name);
    if words.len() > MAX_SEARCH_WORDS {
        return Err(invalid(field, "INVALID_NAME", format!("give at most {MAX_SEARCH_WORDS} words of a name")));
    }
    Ok(words)
}

/// `None` unless it is a real day, written as 2030-12-31. jiff alone would also take a time, and drop it.
pub fn parse_date(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_one_form() {
        assert_eq!(parse_date("2030-03-04"), Some(Date::constant(2030, 3, 4)));
        for text in ["", "2030-3-4", "20300304", "30-03-04", "2030-02-30", "2030-03-04T19:00"] {
            assert_eq!(parse_date(text), None, "{text}");
        }
    }
}
