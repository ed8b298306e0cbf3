//! The lists in which a session is found: by the words of its players' names, and by the lanes that it was on. Their names
//! are stored, so they change only with the format.

use std::collections::BTreeSet;

use boliche_journal_grpc::search_words;
use boliche_text::name_words;
use tonic::Status;

use crate::rules::{LaneNumber, Session};

pub(super) fn lists_of(session: &Session) -> BTreeSet<String> {
    let names = session.everyone().iter().flat_map(|player| name_words(&player.name)).map(name_list);
    names.chain(session.lanes_visited().map(lane_list)).collect()
}

/// The lists that a session must be in to be found.
pub(crate) fn lists_for(player_name: &str, ever_on: Option<LaneNumber>) -> Result<Vec<String>, Status> {
    let names = search_words("player_name", player_name)?.into_iter().map(name_list);
    Ok(names.chain(ever_on.map(lane_list)).collect())
}

fn lane_list(lane: LaneNumber) -> String {
    format!("was-on/{lane}")
}

fn name_list(word: String) -> String {
    format!("name/{word}")
}
