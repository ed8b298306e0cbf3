//! Line-ups as they are stored, and back: a match's own, and those that the lanes gave.

use std::sync::Arc;

use boliche_proto::league::events::v1 as stored;

use crate::rules::{Line, Night, NightKey, Relief, Score, Side};

impl From<&Side> for stored::Side {
    fn from(side: &Side) -> Self {
        let score = |score: &Score| stored::Score { pins: score.pins(), partial: matches!(score, Score::Partial(_)) };
        let line = |line: &Line| {
            let (relief_place, first_game) = line.relief.map_or((0, 0), |relief| (relief.place, relief.first_game));
            let games = line.games.iter().map(score).collect();
            stored::Line { bowler: line.bowler.clone(), average: line.typed_average, games, relief_place, first_game }
        };
        Self { team: side.team, forfeit: side.forfeit, lines: side.lines.iter().map(line).collect() }
    }
}

impl From<stored::Side> for Side {
    fn from(stored::Side { team, forfeit, lines }: stored::Side) -> Self {
        let score = |score: stored::Score| {
            score.pins.map_or(Score::Absent, if score.partial { Score::Partial } else { Score::Bowled })
        };
        let line = |stored::Line { bowler, average, games, relief_place: place, first_game }| Line {
            bowler,
            typed_average: average,
            games: games.into_iter().map(score).collect(),
            relief: (place > 0).then_some(Relief { place, first_game }),
        };
        Self { team, forfeit, lines: lines.into_iter().map(line).collect() }
    }
}

pub(super) fn night_to_store(NightKey { week, team }: NightKey, night: &Night) -> stored::Night {
    let Night { session_id, first_session_id, sequence, lane, closed, sides } = night.clone();
    let sides = sides.iter().map(Into::into).collect();
    stored::Night { week, team, session_id, first_session_id, sequence, lane, closed, sides }
}

pub(super) fn stored_night(night: stored::Night) -> (NightKey, Arc<Night>) {
    let stored::Night { week, team, session_id, first_session_id, sequence, lane, closed, sides } = night;
    let sides = sides.into_iter().map(Into::into).collect();
    (NightKey { week, team }, Arc::new(Night { session_id, first_session_id, sequence, lane, closed, sides }))
}
