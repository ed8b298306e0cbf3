//! Parties, and the lanes that they ask for.

use boliche_proto::desk::v1::UpdateReservationRequest;
use boliche_runtime::{check_name, check_range, check_required_text, invalid};
use tonic::Status;

use super::{MAX_MINUTES, MAX_NAME_CHARS, MAX_NOTE_CHARS, at_most, games_bought, minutes_bought, text};
use crate::rules::{Lane, Party, Purchase, Wanted};

const MAX_PLAYERS: u8 = 120;
const MAX_LANES: u8 = 60;
const MAX_PHONE_CHARS: usize = 30;

pub(crate) fn party(name: &str, phone: &str, note: &str, players: i32) -> Result<Party, Status> {
    Ok(Party {
        name: check_required_text("name", "INVALID_NAME", name, MAX_NAME_CHARS)?,
        phone: text("phone", "INVALID_PHONE", phone, MAX_PHONE_CHARS)?,
        note: text("note", "INVALID_NOTE", note, MAX_NOTE_CHARS)?,
        players: head_count(players)?,
    })
}

/// A party as a request would leave it.
pub(crate) fn changed_party(before: &Party, asked: &UpdateReservationRequest) -> Result<Party, Status> {
    party(
        asked.name.as_ref().unwrap_or(&before.name),
        asked.phone.as_ref().unwrap_or(&before.phone),
        asked.note.as_ref().unwrap_or(&before.note),
        asked.players.unwrap_or(before.players),
    )
}

pub(crate) fn head_count(players: i32) -> Result<i32, Status> {
    check_range("players", "INVALID_PARTY_SIZE", players, 1..=MAX_PLAYERS.into())
}

pub(crate) fn minutes(minutes: i32) -> Result<i32, Status> {
    check_range("minutes", "INVALID_MINUTES", minutes, 1..=MAX_MINUTES)
}

/// `None` if the request names no lane and no number of them.
pub(crate) fn wanted(lane_count: i32, lanes: &[Lane]) -> Result<Option<Wanted>, Status> {
    check_range("lane_count", "INVALID_LANE_COUNT", lane_count, 0..=MAX_LANES.into())?;
    at_most("lanes", "INVALID_LANE_COUNT", lanes, MAX_LANES.into())?;
    if lanes.is_empty() {
        return Ok((lane_count > 0).then_some(Wanted::Adjacent(lane_count)));
    }
    let mut named = lanes.to_vec();
    named.sort_unstable();
    if !named.is_sorted_by(|a, b| a < b) {
        return Err(invalid("lanes", "INVALID_LANE", "lanes names one twice"));
    }
    let wanted = Wanted::Named(named);
    if ![0, wanted.count()].contains(&lane_count) {
        return Err(invalid("lane_count", "INVALID_LANE_COUNT", "lane_count must be 0, or as many as lanes names"));
    }
    Ok(Some(wanted))
}

/// The same for a change, in which a number of lanes is absent and never 0.
pub(crate) fn changed_lanes(asked: &UpdateReservationRequest) -> Result<Option<Wanted>, Status> {
    let check = |count| check_range("lane_count", "INVALID_LANE_COUNT", count, 1..=MAX_LANES.into());
    wanted(asked.lane_count.map_or(Ok(0), check)?, &asked.lanes)
}

/// The lanes for a new party: as few as hold it, unless the request says otherwise.
pub(crate) fn lanes_for(party: &Party, lane_count: i32, lanes: &[Lane]) -> Result<Wanted, Status> {
    let wanted = wanted(lane_count, lanes)?.unwrap_or(Wanted::Adjacent(Party::lanes_for(party.players)));
    party.check_lanes(wanted.count())?;
    Ok(wanted)
}

/// `None` for the house's default.
pub(crate) fn purchase(minutes: Option<i32>, games: Option<i32>) -> Result<Option<Purchase>, Status> {
    let purchase = Purchase {
        minutes: minutes_bought("minutes_bought", minutes.unwrap_or(0))?,
        games: games_bought("games_bought", games.unwrap_or(0))?,
    };
    Ok(minutes.or(games).map(|_| purchase))
}

pub(crate) fn player_names(names: &[String]) -> Result<Vec<String>, Status> {
    at_most("player_names", "INVALID_PARTY_SIZE", names, MAX_PLAYERS.into())?;
    names.iter().enumerate().map(|(index, name)| check_name(&format!("player_names[{index}]"), name)).collect()
}

pub(crate) fn bumpers(places: &[i32], players: i32) -> Result<Vec<i32>, Status> {
    at_most("bumper_places", "INVALID_BUMPERS", places, MAX_PLAYERS.into())?;
    places.iter().map(|&place| check_range("bumper_places", "INVALID_BUMPERS", place, 1..=players)).collect()
}
