//! Sessions at a glance: on a lane, and in a list.

use boliche_journal::{Listed, Record};
use boliche_runtime::count;

use super::{
    match_view,
    view::{self, player_id},
};
use crate::{
    api,
    model::{State, party},
    rules::{FRAMES_IN_A_GAME, LaneNumber, Line},
    scored::ScoredSession,
};

pub(crate) fn lane(number: LaneNumber, holder: Option<&Record<State>>) -> api::Lane {
    let free = api::Lane { number: number.get(), ..Default::default() };
    let Some(record) = holder else { return free };
    if let Some(block) = view::block(record) {
        return api::Lane { block: Some(block), ..free };
    }
    let held = api::Lane { session_id: record.id.clone(), revision: record.revision, ..free };
    let Ok(scored @ ScoredSession { session, .. }) = party(record) else { return api::Lane { damaged: true, ..held } };
    let player = |line: &Line| api::LanePlayer {
        player_id: player_id(line.player),
        name: session.name(line.player).to_owned(),
        total: line.total(),
        away: session.is_passed_over(line.player),
        bumpers: session.player(line.player).is_some_and(|player| player.bumpers),
        has_bowled: !line.frames.is_empty(),
    };
    let up = session.up_on(number).or_else(|| session.up());
    api::Lane {
        game: session.current_game().get(),
        games_bought: session.games_bought,
        frame: up.map_or(0, |line| line.frame_in_play().get()),
        up_player_id: up.map(|line| player_id(line.player)).unwrap_or_default(),
        players: session.current_lines().map(player).collect(),
        demo: session.demo,
        end_time: session.clock.end().map(Into::into),
        clock: Some(session.clock.into()),
        frames_left: count(session.frames_left()),
        frames_in_game: count(FRAMES_IN_A_GAME),
        fixture: match_view::summary(scored),
        ..held
    }
}

pub(crate) fn listed(Listed { id, opened, closed, value, .. }: Listed<api::SessionSummary>) -> api::SessionSummary {
    api::SessionSummary { id, open_time: Some(opened.into()), close_time: closed.map(Into::into), ..value }
}
