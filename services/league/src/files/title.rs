//! What a title says of the rows below it. The name of a sheet or of a file is read the same way.

use boliche_table::words;

use super::{
    column::{ORDINAL_ENDINGS, TEAM_WORDS, WEEK_WORDS},
    date::month,
    names::{TeamName, is_substitutes, teams_named},
};
use crate::rules::{SUBSTITUTES, Season};

/// As in `Monday league, week 3`, or `3ª rodada`.
pub(super) fn week(title: &str) -> Option<i32> {
    numbered(title, WEEK_WORDS)
}

/// As in `Team 3`, `Team 3 - Pin Pals`, `3. Pin Pals`, `Substitutes`, or the name of a team that the season has.
pub(super) fn team(title: &str, season: &Season) -> Option<TeamName> {
    let label = title.split_once(':').filter(|(label, _)| TEAM_WORDS.contains(&&*words(label).concat()));
    let title = label.map_or(title, |(_, rest)| rest.trim());
    if let [number] = teams_named(season, title)[..] {
        return Some(TeamName::Number(number, String::new()));
    }
    if is_substitutes(title) {
        return Some(TeamName::Number(SUBSTITUTES, String::new()));
    }
    let (before, rest) = title.split_at(title.find(|c: char| c.is_ascii_digit()).unwrap_or(title.len()));
    let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let name = after.trim_start_matches([' ', '-', '–', '—', ':', '.', ')']).trim();
    let is_listed =
        before.is_empty() && !after.starts_with(char::is_alphanumeric) && name.starts_with(char::is_alphabetic);
    let number = match numbered(title, TEAM_WORDS) {
        Some(number) => number,
        None if is_listed && month(name).is_none() && !after.starts_with(" de ") => digits.parse().ok()?,
        None => return label.map(|_| TeamName::Name(title.to_owned())),
    };
    let is_own = words(before).len() <= 2 && digits.parse() == Ok(number) && week(title).is_none();
    Some(TeamName::Number(number, if is_own { name.to_owned() } else { String::new() }))
}

/// The number that goes with one of these words, which is never the day of a date.
fn numbered(title: &str, names: &[&str]) -> Option<i32> {
    let is_date = |part: &&str| {
        let numbers = part.split(['/', '.', '-']).filter(|it| it.starts_with(|c: char| c.is_ascii_digit())).count();
        numbers > 2 || numbers == 2 && part.contains('/')
    };
    let mut words = words(&Vec::from_iter(title.split_whitespace().filter(|part| !is_date(part))).join(" "));
    words.retain(|word| !["no", "n"].contains(&&**word));
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let is_number = |word: &str| word.parse::<i32>().is_ok();
    (0..words.len()).find_map(|start| match *words.get(start..)? {
        [number, ending, name, ..] if ORDINAL_ENDINGS.contains(&ending) && names.contains(&name) => number.parse().ok(),
        [name, ..] if !names.contains(&name) => None,
        [_, _, "de", named, ..] if month(named).is_some() => None,
        [_, _, named] if month(named).is_some() => None,
        [_, _, named, year, ..] if month(named).is_some() && year.len() == 4 && is_number(year) => None,
        [_, number, ..] => number.parse().ok(),
        _ => None,
    })
}
