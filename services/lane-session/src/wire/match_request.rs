//! Reads the requests of a match's organiser.

use std::ops::RangeInclusive;

use boliche_runtime::{check_id, check_name, check_range, check_text, invalid};
use tonic::Status;

use super::{
    request::{self, LaneCount, label, within},
    scale::Scale,
};
use crate::{
    api,
    rules::{
        Entry, Error, Fixture, HandicapBasis, MAX_PLAYERS, NoTap, Opening, Player, PlayerId, Side, SideTerms, Terms,
        check_pair,
    },
};

const MAX_GAMES: u8 = 10;
const MAX_TITLE_CHARS: usize = 100;
/// As many as a session can ever have.
const MAX_NAMED: usize = 100;
/// Wide enough for any league, and narrow enough that no sum can overflow.
const HANDICAPS: RangeInclusive<i32> = -10_000..=10_000;
/// Those of any discipline, since the organiser checks its own.
const SCORES: RangeInclusive<i32> = 0..=Scale::FivePins.perfect_game();

pub(crate) fn opening(lanes: LaneCount, request: &api::OpenMatchRequest) -> Result<Opening, Status> {
    let lane = lanes.check("lane", request.lane)?;
    check_pair(lane)?;
    lanes.check("lane", lane.next().get())?;
    check_text("name", "INVALID_NAME", &request.name, MAX_TITLE_CHARS)?;
    check_text("reference", "INVALID_ID", &request.reference, MAX_TITLE_CHARS)?;
    check_id("reference", &request.reference)?;
    check_range("games", "INVALID_GAMES_BOUGHT", request.games, 1..=MAX_GAMES.into())?;
    let largest = request.sides.iter().map(|side| side.players.len()).max().unwrap_or(0);
    if request.sides.len() > 2 || !(1..=MAX_PLAYERS).contains(&largest) {
        return Err(Error::Sides.into());
    }
    let (mut sides, mut players) = (Vec::new(), Vec::new());
    for (index, side) in request.sides.iter().enumerate() {
        let field = |name: &str| format!("sides[{index}].{name}");
        for (place, given) in side.players.iter().enumerate() {
            players.push(player(&field(&format!("players[{place}]")), PlayerId::after(players.len()), given)?);
        }
        let (name, key) = (label(&field("name"), &side.name)?, label(&field("key"), &side.key)?);
        let terms = side_terms(&field("terms"), &side.terms.clone().unwrap_or_default())?;
        sides.push(Side { name, key, places: side.players.len(), terms });
    }
    let (name, reference) = (request.name.clone(), request.reference.clone());
    Ok(Opening {
        lane,
        players,
        discipline: request::discipline(request.discipline)?,
        basis: HandicapBasis::default(),
        games_bought: request.games,
        minutes_bought: 0,
        limited_guests: true,
        no_last_place: true,
        demo: request.demo,
        balls: Vec::new(),
        fixture: Some(Fixture { name, reference, sides, practice: request.practice }),
    })
}

pub(crate) fn terms(request: &api::SetMatchTermsRequest) -> Result<Terms, Status> {
    if request.players.len() > MAX_NAMED {
        return Err(invalid("players", "INVALID_PARTY_SIZE", format!("name at most {MAX_NAMED} players")));
    }
    let sides = request.sides.iter().enumerate().map(|(index, side)| side_terms(&format!("sides[{index}]"), side));
    let players = request.players.iter().enumerate().map(|(index, given)| {
        let field = format!("players[{index}]");
        player(&field, request::player_id(&format!("{field}.id"), &given.id)?, given)
    });
    Ok(Terms { sides: sides.collect::<Result<_, _>>()?, players: players.collect::<Result<_, _>>()? })
}

fn side_terms(field: &str, terms: &api::SideTerms) -> Result<SideTerms, Status> {
    let field = format!("{field}.handicaps");
    let handicaps = terms.handicaps.iter().take(MAX_GAMES.into()).map(|&pins| within(&field, pins, HANDICAPS));
    Ok(SideTerms { forfeit: terms.forfeit, handicaps: handicaps.collect::<Result<_, _>>()? })
}

fn player(field: &str, id: PlayerId, player: &api::Player) -> Result<Player, Status> {
    let field = |name: &str| format!("{field}.{name}");
    let api::MatchEntry { key, average, absent_score, vacant } = player.entry.clone().unwrap_or_default();
    let entry = Entry {
        key: label(&field("entry.key"), &key)?,
        average: average.map(|average| within(&field("entry.average"), average, SCORES)).transpose()?,
        absent_score: within(&field("entry.absent_score"), absent_score, SCORES)?,
        vacant,
    };
    Ok(Player {
        id,
        name: if vacant { String::new() } else { check_name(&field("name"), &player.name)? },
        handicap: within(&field("handicap"), player.handicap, HANDICAPS)?,
        no_tap: NoTap::NONE,
        away: player.away || vacant,
        bumpers: false,
        bowler_id: label(&field("bowler_id"), &player.bowler_id)?,
        entry: Some(entry),
    })
}
