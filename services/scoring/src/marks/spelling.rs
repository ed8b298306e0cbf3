//! What people and programs write around and between the marks.

/// One spelling for what keyboards, word processors and programs spell in several.
#[inline(always)]
pub(super) fn plain(found: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = match found {
        // Most text has nothing else, and is spared the rest.
        ' ' | ','..='9' | 'X' => return found,
        '！'..='～' => char::from_u32(u32::from(found) - FULL_WIDTH_OFFSET).unwrap_or(found),
        _ => found,
    };
    match narrow {
        ';' => ',',
        '{' => '[',
        '}' => ']',
        '×' => 'X',
        '‐'..='–' | '−' => '-',
        '"' | '\'' | '‘' | '’' | '“' | '”' => ' ',
        _ if narrow.is_whitespace() && narrow != '\t' => ' ',
        _ => narrow.to_ascii_uppercase(),
    }
}

pub(super) fn is_separator(found: char) -> bool {
    matches!(plain(found), ' ' | '\t' | ',' | '|')
}

/// What cuts this text into cells. Beside commas, a tab is mere white space.
pub(super) fn cell_separator(text: &str) -> char {
    [',', '|'].into_iter().find(|&wanted| has(text, wanted)).unwrap_or('\t')
}

pub(super) fn has(text: &str, wanted: char) -> bool {
    text.chars().any(|found| plain(found) == wanted)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A whole number, with or without the `.0` that a spreadsheet may add. One that is too long saturates.
pub(super) fn integer(word: &str) -> Option<i64> {
    let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
    let (sign, digits) = whole.strip_prefix('-').map_or((1, whole), |digits| (-1, digits));
    let append = |value: i64, digit| Some(value.saturating_mul(10).saturating_add(plain(digit).to_digit(10)?.into()));
    let is_whole = !digits.is_empty() && decimals.bytes().all(|byte| byte == b'0');
    digits.chars().try_fold(0, append).filter(|_| is_whole).map(|value| sign * value)
}

/// A printed line's game: what comes before `-> 12 pontos`.
pub(super) fn without_score(text: &str) -> &str {
    let printed = text.split_once("->").or_else(|| text.split_once('→'));
    let is_score = |score: &str| words(score).next().and_then(integer).is_some() && !score.contains(['[', '/', '>']);
    printed.filter(|(_, score)| is_score(score)).map_or(text, |(game, _)| game)
}

/// The frames within `[[1, 9], [4]]`. Other text is given back.
pub(super) fn without_nesting(text: &str) -> &str {
    let inner = text.trim_matches(is_separator).strip_prefix(is('[')).and_then(|rest| rest.strip_suffix(is(']')));
    inner.filter(|inner| inner.trim_start_matches(is_separator).starts_with(is('['))).unwrap_or(text)
}

/// The items of `{1, 9, 4};` or of a bare list, and whether it had brackets. `None` if it has brackets within.
pub(super) fn list(text: &str) -> Option<(&str, bool)> {
    let bare = text.trim_matches(is_separator);
    let items = bare.trim_start_matches(is('[')).trim_end_matches(is(']'));
    (!has(items, '[') && !has(items, ']')).then_some((items, bare.starts_with(is('[')) && bare.ends_with(is(']'))))
}

pub(super) fn is(wanted: char) -> impl Fn(char) -> bool + Copy {
    move |found| plain(found) == wanted
}
