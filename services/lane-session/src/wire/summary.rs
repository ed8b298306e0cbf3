//! Sessions at a glance: on a lane, in a list, and among the best games.

use boliche_journal::{Index, Listed, Record, Score, Time};
use boliche_proto::{lane::v1 as api, scoring::v1::Rules};
use prost::Message;

use super::view::player_id;
use crate::{
    evening::Evening,
    rules::{Line, Session},
};

pub(crate) fn lane(record: &Record<Evening>) -> api::Lane {
    let session = &record.state.session;
    let (game, up) = (session.game_number(), session.up());
    let player = |line: &Line| api::LanePlayer {
        player_id: player_id(line.player),
        name: session.name(line.player).to_owned(),
        total: line.total(),
        away: session.is_passed_over(line.player),
    };
    api::Lane {
        number: session.lane,
        session_id: record.id.clone(),
        revision: record.revision,
        game,
        games_bought: session.games_bought,
        frame: up.map_or(0, |line| line.progress().finished_frames + 1),
        up_player_id: up.map(|line| player_id(line.player)).unwrap_or_default(),
        players: session.lines().filter(|(number, _)| *number == game).map(|(_, line)| player(line)).collect(),
        demo: session.demo,
        damaged: false,
    }
}

pub(crate) fn index(session: &Session) -> Index {
    let summary = api::SessionSummary {
        lane: session.lane,
        player_names: session.party().map(|player| player.name.clone()).collect(),
        game_count: session.game_number(),
        ..Default::default()
    };
    let finished = session.lines().filter(|(_, line)| line.progress().complete && !session.demo);
    // Player ids stay below 1,000.
    let key = |game: i32, line: &Line| game.unsigned_abs() * 1_000 + line.player.unsigned_abs();
    Index {
        closed: session.closed,
        demo: session.demo,
        lane: session.lane.unsigned_abs(),
        summary: summary.encode_to_vec(),
        scores: finished.map(|(game, line)| (key(game, line), score(session, line))).collect(),
    }
}

fn score(session: &Session, line: &Line) -> Score {
    let (points, time) = (line.progress().scratch, Time(line.last_ball_at));
    let game = api::BestGame {
        name: session.name(line.player).to_owned(),
        scratch: points,
        lane: session.lane,
        finish_time: Some(time.into()),
        rules: Some(Rules { discipline: session.discipline, no_tap: line.no_tap }),
    };
    Score { points, time, summary: game.encode_to_vec() }
}

pub(crate) fn listed(Listed { id, opened, closed, summary }: Listed<api::SessionSummary>) -> api::SessionSummary {
    api::SessionSummary { id, open_time: Some(opened.into()), close_time: closed.map(Into::into), ..summary }
}
