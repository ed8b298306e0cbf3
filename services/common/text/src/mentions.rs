//! Where a text has a name or a phone, however it is typed.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::name_words;

/// A number of this many digits is the same phone with or without a country or area code before it.
const LOCAL_DIGITS: usize = 8;

/// The bytes of `text` that have the words of `name`, whole and in order. No two overlap.
pub fn name_mentions(text: &str, name: &str) -> Vec<Range<usize>> {
    let wanted = Vec::from_iter(words(name).into_iter().map(|(word, _)| word));
    runs(&words(text), &wanted, |_| true)
}

/// The bytes of `text` that have the digits of `phone`, or at least its last eight, with only spaces and punctuation among
/// them. They are in order, and no two overlap.
pub fn phone_mentions(text: &str, phone: &str) -> Vec<Range<usize>> {
    let found = Vec::from_iter(text.match_indices(is_digit).map(|(at, digit)| (digit, at..at + 1)));
    let wanted = Vec::from_iter(phone.matches(is_digit));
    let fits = |&Range { start, end }: &Range<usize>| {
        let [before, within, after] =
            [0..start, start..end, end..text.len()].map(|it| text.get(it).unwrap_or_default());
        let begins = wanted.len() >= LOCAL_DIGITS || !before.ends_with(is_digit);
        begins && !within.contains(char::is_alphabetic) && !after.starts_with(is_digit)
    };
    let mut mentions = Vec::<Range<usize>>::new();
    // The longest first, so that a code goes with its number.
    for skipped in 0..=wanted.len().saturating_sub(LOCAL_DIGITS) {
        for run in runs(&found, wanted.get(skipped..).unwrap_or_default(), fits) {
            if mentions.iter().all(|known| run.end <= known.start || known.end <= run.start) {
                mentions.push(run);
            }
        }
    }
    mentions.sort_by_key(|bytes| bytes.start);
    mentions
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Each word, folded, with its bytes. Here any sign ends a word, since a sentence has more kinds than a name.
fn words(text: &str) -> Vec<(Vec<String>, Range<usize>)> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter);
    let (mut words, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if !word.is_empty() {
            words.push((name_words(word), start..start + word.len()));
        }
        start += piece.len();
    }
    words
}

/// The bytes of each run of `parts` that equals `wanted` and `fits`.
fn runs<T: PartialEq>(
    parts: &[(T, Range<usize>)],
    wanted: &[T],
    fits: impl Fn(&Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    let mut found = Vec::<Range<usize>>::new();
    for run in parts.windows(wanted.len().max(1)).filter(|run| run.iter().map(|(part, _)| part).eq(wanted)) {
        let bytes = run.first().zip(run.last()).map(|((_, first), (_, last))| first.start..last.end);
        let free = found.last().map_or(0, |last| last.end);
        found.extend(bytes.filter(|bytes| bytes.start >= free && fits(bytes)));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(find: fn(&str, &str) -> Vec<Range<usize>>, text: &'a str, wanted: &str) -> Vec<&'a str> {
        find(text, wanted).into_iter().map(|bytes| text.get(bytes).unwrap()).collect()
    }

    #[test]
    fn a_name_is_found_as_whole_words_in_any_spelling() {
        let text = "“JOÃO  d’Ávila” or joa\u{303}o d'avila's, not João d'Avilar";
        assert_eq!(found(name_mentions, text, "Joao D Avila"), ["JOÃO  d’Ávila", "joa\u{303}o d'avila"]);
        assert_eq!(found(name_mentions, "Mariana, banana", "Ana"), [""; 0]);
        assert_eq!(found(name_mentions, "Li Li Li", "li li"), ["Li Li"]);
        assert_eq!(found(name_mentions, "so :-) there", ":-)"), [""; 0]);
    }

    #[test]
    fn a_phone_is_found_by_its_digits() {
        let text = "call +5511 98765-4321, not 98765 or 4321, nor 9876543210";
        assert_eq!(found(phone_mentions, text, "(11) 987654321"), ["11 98765-4321"]);
        assert_eq!(found(phone_mentions, "4321 or 54321", "4321"), ["4321"]);
        assert_eq!(found(phone_mentions, "4321", ""), [""; 0]);
        let text = "98765-4321, or (11) 98765-4321 / 3333-4444, not 765-4321";
        assert_eq!(found(phone_mentions, text, "+55 11 98765-4321"), ["98765-4321", "11) 98765-4321"]);
    }
}
