//! People's names, without what varies in how they are typed.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const SUFFIXES: &[&str] = &["jr", "sr", "ii", "iii", "iv", "junior", "filho", "neto"];

/// The words of a name, in lower case and without accents. Stored lists are named by them.
pub fn name_words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation() || letter == '’';
    let words = Vec::from_iter(plain.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned));
    // A name may be all punctuation.
    if words.is_empty() { plain.split_whitespace().map(str::to_owned).collect() } else { words }
}

/// `Souza, Ana` as `Ana Souza`, with single spaces. `Ana Souza, Jr.` stays as it is.
pub fn first_name_first(name: &str) -> String {
    let turned = match name.split_once(',') {
        Some((last, rest)) if !SUFFIXES.contains(&&*folded(rest)) => match rest.split_once(',') {
            Some((first, suffix)) => format!("{first} {},{suffix}", last.trim()),
            None => format!("{rest} {last}"),
        },
        _ => name.to_owned(),
    };
    Vec::from_iter(turned.split_whitespace()).join(" ")
}

/// What is left of a name without case, accents, spaces and punctuation, unless that is nothing.
pub fn folded(name: &str) -> String {
    let letters = name.nfkd().filter(|&letter| letter.is_alphanumeric() && !is_combining_mark(letter));
    let letters: String = letters.flat_map(char::to_lowercase).collect();
    if letters.is_empty() { name.to_owned() } else { letters }
}

/// The same for a person's name, in either order. Two names are the same if their keys are.
pub fn name_key(name: &str) -> String {
    folded(&first_name_first(name))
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

    #[test]
    fn two_names_are_the_same_whatever_their_order_spaces_and_punctuation() {
        for name in ["Ana D'Avila", "ana  dávila", "D’Ávila, Ana"] {
            assert_eq!(name_key(name), "anadavila", "{name}");
        }
        assert_eq!(["Ana Souza, Jr.", "Souza, Ana, Jr."].map(name_key), ["anasouzajr"; 2]);
        assert_ne!(name_key(":-)"), name_key(":-("));
    }
}
