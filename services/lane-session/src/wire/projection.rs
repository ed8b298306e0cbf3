//! What the journal enforces and sorts for a session: its claim on a lane, and its rows in the lists. These names are
//! stored, so they change only with the format.

use std::time::Duration;

use boliche_journal::{Projection, Row, RowKey};
use boliche_journal_grpc::DEMO_RETENTION;
use boliche_proto::scoring::v1::Rules;
use prost::Message;

use super::{scale::Scale, search};
use crate::{
    api,
    model::Block,
    rules::{GameNumber, LaneNumber, Line, Session},
};

/// Every finished line of five-pin, sorted by time and with no value. One seek then shows that a day had none.
pub(crate) const FIVE_PIN_LIST: &str = "five-pin";

/// A block that was lifted is kept only so that a late repeat of its request is known as one.
const BLOCK_RETENTION: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The claim on a lane. The list of that lane's sessions has the same name.
pub(crate) fn lane_key(lane: LaneNumber) -> String {
    format!("lane/{lane}")
}

pub(crate) fn lane_of_key(key: &str) -> Option<LaneNumber> {
    key.strip_prefix("lane/")?.parse().ok().map(LaneNumber::new)
}

/// What a block claims beside its lane, so that it can be addressed and no session in its place.
pub(crate) fn block_key(lane: LaneNumber) -> String {
    format!("blocked/{lane}")
}

/// What an open match claims beside its lanes, so that it is not started twice.
pub(crate) fn match_key(reference: &str) -> String {
    format!("match/{reference}")
}

/// The sessions of one lane or of all, sorted by the time of opening.
pub(crate) fn session_list(lane: Option<LaneNumber>) -> String {
    lane.map_or_else(|| "all".to_owned(), lane_key)
}

/// The finished lines with one score, sorted by time. By name, a higher score's list comes first. So the best since any
/// time are one seek for each score, however many games there are.
pub(crate) fn score_list(scale: Scale, scratch: i32) -> String {
    let prefix = if scale == Scale::FivePins { FIVE_PIN_LIST } else { "score" };
    format!("{prefix}/{}", 9_999_i32.saturating_sub(scratch))
}

pub(crate) fn of_block(&Block { lane, lifted, .. }: &Block) -> Projection {
    let claims = if lifted { [].into() } else { [block_key(lane), lane_key(lane)].into() };
    Projection { closed: lifted, retention: Some(BLOCK_RETENTION), claims, rows: [].into() }
}

pub(crate) fn of_session(session: &Session) -> Projection {
    let replaced = session.origin.as_ref().map(|origin| Projection::replacing(&origin.resumption.previous));
    let lanes = session.lanes().filter(|_| session.held_lane().is_some()).map(lane_key);
    let fixture = session.fixture.as_ref().filter(|_| !session.closed).map(|fixture| match_key(&fixture.reference));
    let claims = lanes.chain(fixture).chain(replaced).collect();
    if session.demo {
        return Projection { closed: session.closed, retention: Some(DEMO_RETENTION), claims, rows: [].into() };
    }
    let summary = api::SessionSummary {
        lane: session.lane().get(),
        player_names: session.names(),
        game_count: session.current_game().get(),
        parked: session.parked,
        ..Default::default()
    };
    let row = |list, value| (RowKey { list, part: 0 }, Row { sort: session.opened.time.0, value });
    let lists = [None].into_iter().chain(session.lanes().map(Some)).map(session_list);
    let listed = lists.map(|list| row(list, summary.encode_to_vec()));
    let found = search::lists_of(session).into_iter().map(|list| row(list, Vec::new()));
    let scores = session.finished_lines().flat_map(|(game, line)| score(session, game, line));
    let rows = listed.chain(found).chain(scores).collect();
    Projection { closed: session.closed, retention: None, claims, rows }
}

fn score(session: &Session, game: GameNumber, line: &Line) -> impl Iterator<Item = (RowKey, Row)> {
    let best = api::BestGame {
        name: session.name(line.player).to_owned(),
        scratch: line.progress().scratch,
        lane: session.lane().get(),
        finish_time: Some(line.last_ball_at.into()),
        rules: Some(Rules { discipline: session.discipline.get(), no_tap: line.no_tap.get() }),
    };
    // Player ids stay below 1,000.
    let part = i64::from(game.get()) * 1_000 + i64::from(line.player.get());
    let (scale, row) = (Scale::of(session.discipline), |list, value| {
        (RowKey { list, part }, Row { sort: line.last_ball_at.0, value })
    });
    let five_pin = (scale == Scale::FivePins).then(|| row(FIVE_PIN_LIST.to_owned(), Vec::new()));
    five_pin.into_iter().chain([row(score_list(scale, best.scratch), best.encode_to_vec())])
}
