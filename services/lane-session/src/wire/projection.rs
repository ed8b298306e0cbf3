//! What the journal enforces and sorts for a session: its claim on a lane, and its rows in the lists. These names are
//! stored, so they change only with the format.

use std::{ops::RangeInclusive, time::Duration};

use boliche_journal::{Projection, Row, RowKey};
use boliche_proto::{lane::v1 as api, scoring::v1::Rules};
use prost::Message;

use crate::rules::{GameNumber, LaneNumber, Line, Session};

/// What a game can score.
pub(crate) const PINS_IN_A_GAME: RangeInclusive<i32> = 0..=300;

const DEMO_RETENTION: Duration = Duration::from_secs(10 * 60);

/// The claim on a lane. The list of that lane's sessions has the same name.
pub(crate) fn lane_key(lane: LaneNumber) -> String {
    format!("lane/{lane}")
}

pub(crate) fn lane_of_key(key: &str) -> Option<LaneNumber> {
    key.strip_prefix("lane/")?.parse().ok().map(LaneNumber::new)
}

/// The sessions of one lane or of all, sorted by the time of opening.
pub(crate) fn session_list(lane: Option<LaneNumber>) -> String {
    lane.map_or_else(|| "all".to_owned(), lane_key)
}

/// The finished lines with one score, sorted by time. By name, a higher score's list comes first. So the best since any
/// time are one seek for each score, however many games there are.
pub(crate) fn score_list(scratch: i32) -> String {
    format!("score/{}", 9_999_i32.saturating_sub(scratch))
}

pub(crate) fn of(session: &Session) -> Projection {
    let claims = (!session.closed).then(|| lane_key(session.lane())).into_iter().collect();
    if session.demo {
        return Projection { closed: session.closed, retention: Some(DEMO_RETENTION), claims, rows: [].into() };
    }
    let summary = api::SessionSummary {
        lane: session.lane().get(),
        player_names: session.party().map(|player| player.name.clone()).collect(),
        game_count: session.current_game().get(),
        ..Default::default()
    };
    let summary = Row { sort: session.opened.time.0, value: summary.encode_to_vec() };
    let listed =
        [None, Some(session.lane())].map(|lane| (RowKey { list: session_list(lane), part: 0 }, summary.clone()));
    let scores = session.lines().filter(|(_, line)| line.is_finished()).map(|(game, line)| score(session, game, line));
    Projection { closed: session.closed, retention: None, claims, rows: listed.into_iter().chain(scores).collect() }
}

fn score(session: &Session, game: GameNumber, line: &Line) -> (RowKey, Row) {
    let best = api::BestGame {
        name: session.name(line.player).to_owned(),
        scratch: line.progress().scratch,
        lane: session.lane().get(),
        finish_time: Some(line.last_ball_at.into()),
        rules: Some(Rules { discipline: session.discipline.get(), no_tap: line.no_tap.get() }),
    };
    // Player ids stay below 1,000.
    let part = i64::from(game.get()) * 1_000 + i64::from(line.player.get());
    (RowKey { list: score_list(best.scratch), part }, Row { sort: line.last_ball_at.0, value: best.encode_to_vec() })
}
