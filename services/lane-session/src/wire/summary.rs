//! Sessions at a glance: on a lane, and in a list.

use boliche_journal::{Listed, Record};
use boliche_proto::lane::v1 as api;

use super::view::player_id;
use crate::{
    rules::{LaneNumber, Line},
    scored::ScoredSession,
};

pub(crate) fn lane(number: LaneNumber, holder: Option<&Record<ScoredSession>>) -> api::Lane {
    let free = api::Lane { number: number.get(), ..Default::default() };
    let Some(record) = holder else { return free };
    let held = api::Lane { session_id: record.id.clone(), revision: record.revision, ..free };
    let Ok(ScoredSession { session, .. }) = &record.state else { return api::Lane { damaged: true, ..held } };
    let player = |line: &Line| api::LanePlayer {
        player_id: player_id(line.player),
        name: session.name(line.player).to_owned(),
        total: line.total(),
        away: session.is_passed_over(line.player),
    };
    let up = session.up();
    api::Lane {
        game: session.current_game().get(),
        games_bought: session.games_bought,
        frame: up.map_or(0, |line| line.frame_in_play().get()),
        up_player_id: up.map(|line| player_id(line.player)).unwrap_or_default(),
        players: session.current_lines().map(player).collect(),
        demo: session.demo,
        ..held
    }
}

pub(crate) fn listed(Listed { id, opened, closed, value, .. }: Listed<api::SessionSummary>) -> api::SessionSummary {
    api::SessionSummary { id, open_time: Some(opened.into()), close_time: closed.map(Into::into), ..value }
}
