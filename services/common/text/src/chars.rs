//! Kinds of characters.

/// Whether `c` has no place in a plain line of text.
///
/// Line separators and direction overrides count too, since they would rearrange the scores printed after a name.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// White space, a byte order mark, a zero-width space, or the Ctrl-Z with which DOS ends a file.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}
