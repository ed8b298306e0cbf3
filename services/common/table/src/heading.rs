//! Column names, without what varies in how they are typed.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The words and numbers of a heading, in lower case and without accents: `Pontuação_2` gives `pontuacao` and `2`.
pub fn words(heading: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in heading.nfkd().filter(|&letter| !is_combining_mark(letter)) {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == letter.is_numeric()
            && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}
