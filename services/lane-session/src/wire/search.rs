//! The lists in which a session is found: by the words of its players' names, and by the lanes that it was on. Their names
//! are stored, so they change only with the format.

use std::collections::BTreeSet;

use boliche_runtime::{check_text, invalid};
use boliche_text::name_words;
use tonic::Status;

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

fn name_lists(name: &str) -> Vec<String> {
    name_words(name).into_iter().map(|word| format!("name/{word}")).collect()
}
