//! Checks on a request's fields. Each refusal names its field.

use std::{fmt::Display, ops::RangeInclusive};

use boliche_text::is_control;
use tonic::Status;

use crate::invalid;

const MAX_NAME_CHARS: usize = 40;

/// Checks a player's name, and returns it without the spaces around it.
pub fn check_name(field: &str, name: &str) -> Result<String, Status> {
    check_required_text(field, "INVALID_NAME", name, MAX_NAME_CHARS)
}

/// As [`check_text`], for text that must not be blank. It is returned without the spaces around it.
pub fn check_required_text(field: &str, reason: &str, text: &str, max_chars: usize) -> Result<String, Status> {
    check_text(field, reason, text.trim_matches(' '), max_chars)?;
    match text.trim() {
        "" => Err(invalid(field, reason, format!("{field} is blank; give 1 to {max_chars} characters"))),
        text => Ok(text.to_owned()),
    }
}

/// Checks that `text` is one plain line of at most `max_chars` characters.
pub fn check_text(field: &str, reason: &str, text: &str, max_chars: usize) -> Result<(), Status> {
    if text.chars().nth(max_chars).is_some() {
        return Err(invalid(field, reason, format!("{field} is longer than the limit of {max_chars} characters")));
    }
    match text.chars().find(|&c| is_control(c)) {
        Some(c) => {
            let message = format!("{field} has the control character U+{:04X}; use plain text", u32::from(c));
            Err(invalid(field, reason, message))
        }
        None => Ok(()),
    }
}

/// Refuses an id that was left out.
pub fn check_id<'a>(field: &str, id: &'a str) -> Result<&'a str, Status> {
    if id.is_empty() { Err(invalid(field, "MISSING_ID", format!("{field} is required"))) } else { Ok(id) }
}

/// Refuses a number outside `range`.
pub fn check_range<T>(field: &str, reason: &str, value: T, range: RangeInclusive<T>) -> Result<T, Status>
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(value);
    }
    Err(invalid(field, reason, format!("{field} is {value}, but must be from {} to {}", range.start(), range.end())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_pass_trimmed() {
        for name in ["João", "美咲", "محمد", "👩‍👩‍👧", &"é".repeat(40)] {
            assert_eq!(check_name("name", &format!(" {name} ")).unwrap(), name);
        }
    }

    #[test]
    fn blank_long_and_controlling_names_are_refused() {
        for name in ["", " \u{3000}", &"é".repeat(41), "a\n", "\u{1b}[2J", "a\u{202E}b", "a\u{2028}b", "a\0"] {
            assert_eq!(check_name("name", name).unwrap_err().code(), tonic::Code::InvalidArgument, "{name:?}");
        }
    }
}
