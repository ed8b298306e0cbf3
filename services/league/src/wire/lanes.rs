//! What the lanes say, and what they are asked.

use std::{fmt, str::FromStr};

use boliche_proto::{
    lane::v1::{self as lane, GameOutcome},
    scoring::v1::Discipline,
};

use crate::rules::{League, NightKey, PlayerTerms, Score, Sheet, SheetPlayer, SheetSide, SideTerms};

/// What the lanes know a match by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) league_id: String,
    pub(crate) key: NightKey,
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.league_id, self.key.week, self.key.team)
    }
}

impl FromStr for Reference {
    /// The match is another organiser's.
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [id, week, team] = text.split('.').collect::<Vec<_>>()[..] else { return Err(()) };
        let key = NightKey { week: week.parse().map_err(drop)?, team: team.parse().map_err(drop)? };
        Ok(Self { league_id: id.to_owned(), key })
    }
}

pub(crate) fn sheet(sheet: &lane::MatchSheet) -> Sheet {
    let game = |game: &lane::SheetGame| {
        let found = sheet.players.iter().find(|player| player.id == game.player_id);
        let lane::Player { id, name, bowler_id, entry, .. } = found.cloned().unwrap_or_default();
        let lane::MatchEntry { key, average, .. } = entry.unwrap_or_default();
        let bowler_id = Some(bowler_id).filter(|id| !id.is_empty());
        let score = match game.outcome() {
            GameOutcome::Unspecified => None,
            GameOutcome::Bowled => Some(Score::Bowled(game.pins)),
            GameOutcome::Absent => Some(Score::Absent),
            GameOutcome::Partial => Some(Score::Partial(game.pins)),
        };
        (SheetPlayer { id, key, name, bowler_id, typed_average: average }, score)
    };
    let side = |side: &lane::SheetSide| SheetSide {
        team: side.key.parse().unwrap_or(0),
        places: side.places.iter().map(|place| place.games.iter().map(game).collect()).collect(),
    };
    Sheet {
        session_id: sheet.session_id.clone(),
        first_session_id: sheet.first_session_id.clone(),
        sequence: sheet.sequence,
        lane: sheet.lane,
        closed: sheet.closed,
        sides: sheet.sides.iter().map(side).collect(),
    }
}

/// Without its lane, its practice and its request id.
pub(crate) fn opening(league: &League, reference: &Reference, sides: &[SideTerms]) -> lane::OpenMatchRequest {
    let season = &league.season;
    let side = |side: &SideTerms| lane::NewSide {
        name: season.team(side.team).map(|team| team.name.clone()).unwrap_or_default(),
        key: side.team.to_string(),
        terms: Some(side_terms(side)),
        players: side.bowlers.iter().map(|terms| lane::Player { away: terms.absent, ..player(terms) }).collect(),
    };
    lane::OpenMatchRequest {
        name: season.name.clone(),
        reference: reference.to_string(),
        sides: sides.iter().map(side).collect(),
        games: season.rules.games,
        discipline: Discipline::from(season.rules.discipline).into(),
        demo: league.demo,
        ..Default::default()
    }
}

/// What would give a match these terms; `None` if it has them.
pub(crate) fn new_terms(sheet: &lane::MatchSheet, sides: &[SideTerms]) -> Option<lane::SetMatchTermsRequest> {
    let is_known = |new: &lane::Player| {
        sheet
            .players
            .iter()
            .any(|known| *known == lane::Player { away: known.away, bumpers: known.bumpers, ..new.clone() })
    };
    let players = Vec::from_iter(sides.iter().flat_map(|side| &side.bowlers).map(player).filter(|it| !is_known(it)));
    let sides = Vec::from_iter(sides.iter().map(side_terms));
    let is_same = players.is_empty() && sheet.sides.iter().filter_map(|side| side.terms.as_ref()).eq(&sides);
    (!is_same).then(|| lane::SetMatchTermsRequest {
        session_id: sheet.session_id.clone(),
        sides,
        players,
        ..Default::default()
    })
}

fn side_terms(side: &SideTerms) -> lane::SideTerms {
    lane::SideTerms { forfeit: side.forfeit, handicaps: side.handicaps.clone() }
}

fn player(terms: &PlayerTerms) -> lane::Player {
    let PlayerTerms { player_id, key, name, bowler_id, typed_average, handicap, absent_score, .. } = terms.clone();
    let entry = Some(lane::MatchEntry { vacant: key.is_empty(), key, average: typed_average, absent_score });
    lane::Player { id: player_id, name, handicap, bowler_id, entry, ..Default::default() }
}
