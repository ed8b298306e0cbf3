//! Reads the games that the lanes tell of, and those that a demo makes up.

use boliche_journal::Time;
use boliche_proto::{
    lane::v1::{Event, EventKind},
    scoring::v1::{Discipline, Scorecard, ScoredBall},
};
use jiff::{Timestamp, tz::TimeZone};
use uuid::Uuid;

use super::stored::statistics_in_order;
use crate::rules::{Game, Leave};

/// What one line of a session now is.
pub(crate) struct LineNews {
    pub(crate) session_id: String,
    pub(crate) player_id: String,
    pub(crate) number: i32,
    /// `None` if it is withdrawn, or nobody's.
    pub(crate) game: Option<Game>,
}

impl LineNews {
    /// `None` for an event of another kind.
    pub(crate) fn of(event: Event, zone: &TimeZone) -> Option<Self> {
        let (kind, discipline) = (event.kind(), event.discipline.max(Discipline::TenPin.into()));
        let line = event.line.filter(|_| matches!(kind, EventKind::LineFinished | EventKind::LineWithdrawn))?;
        let game = || {
            Some(Game {
                // The lanes take any text, and only an id is fit to be part of a key.
                bowler_id: Uuid::try_parse(&line.bowler_id).ok()?.to_string(),
                session_id: event.session_id.clone(),
                player_id: line.player_id.clone(),
                number: event.game,
                discipline,
                no_tap: line.no_tap,
                ..game(line.scorecard.as_ref()?, event.finish_time?.into(), zone)?
            })
        };
        let game = game().filter(|_| kind == EventKind::LineFinished);
        Some(Self { session_id: event.session_id, player_id: line.player_id, number: event.game, game })
    }
}

/// All that a scorecard and its time say of a game. `None` if it is not finished.
pub(super) fn game(card: &Scorecard, finished: Time, zone: &TimeZone) -> Option<Game> {
    let day = Timestamp::from_microsecond(finished.0).ok()?.to_zoned_datetime(zone.clone()).date().into();
    let statistics = statistics_in_order(card.statistics.unwrap_or_default());
    let mut game = Game { day, finished, score: card.total, statistics, ..Game::default() };
    let clears = |ball: &ScoredBall| matches!(ball.mark.as_str(), "X" | "/");
    for rack in card.frames.iter().flat_map(|frame| frame.balls.split_inclusive(clears)) {
        if let [first, second, ..] = rack
            && first.pins > 0
            && !first.standing.is_empty()
        {
            let leave = Leave::new(&first.standing, first.split);
            game.leaves.push(leave);
            game.converted.extend(clears(second).then_some(leave));
        }
    }
    card.complete.then_some(game)
}
