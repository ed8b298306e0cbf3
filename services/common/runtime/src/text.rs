//! Checks on the text that people type and screens show.

use tonic::Status;

use crate::invalid;

const MAX_NAME_CHARS: usize = 40;

/// Checks a player's name, and returns it without the spaces around it.
pub fn check_name(field: &str, name: &str) -> Result<String, Status> {
    check_text(field, "INVALID_NAME", name.trim_matches(' '), MAX_NAME_CHARS)?;
    match name.trim() {
        "" => Err(invalid(field, "INVALID_NAME", format!("{field} is blank; give 1 to {MAX_NAME_CHARS} characters"))),
        name => Ok(name.to_owned()),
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

/// Whether `c` has no place in a plain line of text.
///
/// Line separators and direction overrides count too, since they would rearrange the scores printed after a name.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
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
