//! The lists in which a session is found: by the words of its players' names, and by the lanes that it was on. Their names
//! are stored, so they change only with the format.

use std::collections::BTreeSet;

use boliche_runtime::{check_text, invalid};
use tonic::Status;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::rules::{LaneNumber, Session};

const MAX_WORDS: usize = 5;
const MAX_CHARS: usize = 200;

pub(super) fn lists_of(session: &Session) -> BTreeSet<String> {
    let names = session.everyone().iter().flat_map(|player| name_lists(&player.name));
    names.chain(session.lanes_visited().map(lane_list)).collect()
}

/// The lists that a session must be in to be found.
pub(crate) fn lists_for(player_name: &str, ever_on: Option<LaneNumber>) -> Result<Vec<String>, Status> {
    check_text("player_name", "INVALID_NAME", player_name, MAX_CHARS)?;
    let mut lists = name_lists(player_name);
    if lists.len() > MAX_WORDS {
        return Err(invalid("player_name", "INVALID_NAME", format!("give at most {MAX_WORDS} words of a name")));
    }
    lists.extend(ever_on.map(lane_list));
    Ok(lists)
}

fn lane_list(lane: LaneNumber) -> String {
    format!("was-on/{lane}")
}

/// One for each word, without its case and accents.
fn name_lists(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation() || letter == '’';
    let words = Vec::from_iter(plain.split(is_gap).filter(|word| !word.is_empty()));
    // A name may be all punctuation.
    let words = if words.is_empty() { plain.split_whitespace().collect() } else { words };
    words.into_iter().map(|word| format!("name/{word}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_its_words_however_they_are_typed() {
        assert_eq!(name_lists(" JOÃO  d’Ávila-Sa\u{301}."), ["name/joao", "name/d", "name/avila", "name/sa"]);
        assert_eq!(name_lists("美咲"), ["name/美咲"]);
        assert_eq!(name_lists(":-)"), ["name/:-)"]);
        assert_eq!(name_lists(" "), [""; 0]);
    }
}
