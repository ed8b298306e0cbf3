//! People's names, without what varies in how they are typed. Stored lists are named by these words.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The words of a name, in lower case and without accents.
pub fn name_words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation() || letter == '’';
    let words = Vec::from_iter(plain.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned));
    // A name may be all punctuation.
    if words.is_empty() { plain.split_whitespace().map(str::to_owned).collect() } else { words }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_its_words_however_they_are_typed() {
        assert_eq!(name_words(" JOÃO  d’Ávila-Sa\u{301}."), ["joao", "d", "avila", "sa"]);
        assert_eq!(name_words("美咲"), ["美咲"]);
        assert_eq!(name_words(":-)"), [":-)"]);
        assert_eq!(name_words(" "), [""; 0]);
    }
}
