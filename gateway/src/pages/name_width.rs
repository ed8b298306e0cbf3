//! How wide a name is in the pages' own font, so that the styles can set it small enough to fit without a script.

/// A longer name is wrapped or cut instead.
const MAX_LETTERS: usize = 14;

/// The widths, in em, that `name-sizes.css` has a size for.
const STEPS: [u32; 10] = [5, 6, 7, 8, 9, 10, 12, 14, 16, 19];

/// The first step that holds the name; `None` if it is too long to be sure of fitting.
pub(super) fn in_ems(name: &str) -> Option<u32> {
    let letters = || name.chars().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter));
    let width: u32 = letters().map(hundredths).sum();
    STEPS.into_iter().find(|step| width <= step * 100).filter(|_| letters().count() <= MAX_LETTERS)
}

/// The widest of each kind of letter in heavy Inter. Other scripts come from the device's fonts, so they get more room.
fn hundredths(letter: char) -> u32 {
    match letter {
        ' ' | '.' | 'I' | 'i' | 'í' | 'j' | 'l' => 31,
        '-' | 'f' | 'r' | 't' => 47,
        'M' | 'm' | 'w' | 'ŵ' | 'æ' | 'œ' | '%' => 97,
        'W' | 'Ŵ' | 'Æ' | 'Œ' | '@' => 108,
        ..='ſ' if letter.is_lowercase() => 65,
        ..='ſ' => 80,
        _ if letter.is_lowercase() => 110,
        _ => 135,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fourteen_letters_of_any_kind_have_a_step_and_more_have_none() {
        assert_eq!(["Ana", "Valentina", "Maximilianopol"].map(in_ems), [Some(5), Some(6), Some(9)]);
        assert_eq!(["W", "🎳", "e\u{301}"].map(|letter| in_ems(&letter.repeat(14))), [Some(16), Some(19), Some(10)]);
        assert_eq!(in_ems(&"i".repeat(15)), None);
    }
}
