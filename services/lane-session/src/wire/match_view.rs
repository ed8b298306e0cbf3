//! A match, as its screens and its organiser see it.

use super::view::{next_undo, player_id};
use crate::{
    api::{self, GameOutcome},
    rules::{Command, Entry, GameNumber, Score, Session, Side, SideTerms},
    scored::ScoredSession,
};

/// `None` for open play.
pub(super) fn summary(scored: &ScoredSession) -> Option<api::Fixture> {
    let session = &scored.session;
    let (fixture, game) = (session.fixture.as_ref()?, session.current_game());
    let side = |(index, side): (usize, &Side)| api::MatchSide {
        name: side.name.clone(),
        key: side.key.clone(),
        forfeit: side.terms.forfeit,
        player_ids: session.lines_of(fixture, index, game).map(|line| player_id(line.player)).collect(),
        handicap: session.side_handicap(fixture, index, game),
        total: session.side_total(fixture, index, game),
        series_total: (1..=game.get()).map(|game| session.side_total(fixture, index, GameNumber::new(game))).sum(),
    };
    let lanes = session.lanes().map(|lane| api::MatchLane {
        number: lane.get(),
        revision: session.revision_on(lane),
        up_player_id: session.up_on(lane).map(|line| player_id(line.player)).unwrap_or_default(),
        next_undo: next_undo(scored, Some(lane)),
        guests_can_undo: session.allows_guests(Command::UndoOn(lane)),
    });
    Some(api::Fixture {
        name: fixture.name.clone(),
        reference: fixture.reference.clone(),
        sides: fixture.sides.iter().enumerate().map(side).collect(),
        lanes: lanes.collect(),
        practice: fixture.practice,
    })
}

/// Of the session with the id `id`. `None` for open play.
pub(crate) fn sheet(id: &str, session: &Session) -> Option<api::MatchSheet> {
    let fixture = session.fixture.as_ref()?;
    let game = |(player, outcome)| {
        let (outcome, pins) = match outcome {
            None => (GameOutcome::Unspecified, 0),
            Some(Score::Bowled(pins)) => (GameOutcome::Bowled, pins),
            Some(Score::Absent) => (GameOutcome::Absent, 0),
            Some(Score::Partial(pins)) => (GameOutcome::Partial, pins),
        };
        api::SheetGame { player_id: player_id(player), outcome: outcome.into(), pins }
    };
    let side = |(index, side): (usize, &Side)| {
        let SideTerms { forfeit, handicaps } = side.terms.clone();
        let place = |place| api::SheetPlace { games: session.games_of(place).map(game).collect() };
        let (terms, places) = (Some(api::SideTerms { forfeit, handicaps }), fixture.places_of(index).map(place));
        api::SheetSide { key: side.key.clone(), terms, places: places.collect() }
    };
    Some(api::MatchSheet {
        reference: fixture.reference.clone(),
        session_id: id.to_owned(),
        first_session_id: session.first(id).0.to_owned(),
        sequence: session.sequence,
        lane: session.lane().get(),
        closed: session.closed,
        sides: fixture.sides.iter().enumerate().map(side).collect(),
        players: session.everyone().iter().cloned().map(Into::into).collect(),
    })
}

impl From<Entry> for api::MatchEntry {
    fn from(Entry { key, average, absent_score, vacant }: Entry) -> Self {
        Self { key, average, absent_score, vacant }
    }
}
