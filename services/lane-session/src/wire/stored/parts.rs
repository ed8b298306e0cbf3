//! What events are made of, to and from its stored form.

use boliche_proto::lane::events::v1 as stored;

use super::each;
use crate::rules::{
    Ball, Bowled, Discipline, FrameNumber, GameNumber, HandOver, HandicapBasis, LaneNumber, NoTap, Opening, Player,
    PlayerId, Replacement, Resumption,
};

impl From<Opening> for stored::Opened {
    fn from(opening: Opening) -> Self {
        Self {
            lane: opening.lane.get(),
            players: each(opening.players),
            discipline: opening.discipline.get(),
            handicap_base: opening.basis.base,
            handicap_percent: opening.basis.percent,
            games_bought: opening.games_bought,
            demo: opening.demo,
            balls: each(opening.balls),
            minutes_bought: opening.minutes_bought,
            limited_guests: opening.limited_guests,
            no_last_place: opening.no_last_place,
            fixture: opening.fixture.map(Into::into),
        }
    }
}

impl From<stored::Opened> for Opening {
    fn from(opened: stored::Opened) -> Self {
        Self {
            lane: LaneNumber::new(opened.lane),
            players: each(opened.players),
            discipline: Discipline::new(opened.discipline),
            basis: HandicapBasis { base: opened.handicap_base, percent: opened.handicap_percent },
            games_bought: opened.games_bought,
            minutes_bought: opened.minutes_bought,
            limited_guests: opened.limited_guests,
            no_last_place: opened.no_last_place,
            demo: opened.demo,
            balls: each(opened.balls),
            fixture: opened.fixture.map(Into::into),
        }
    }
}

impl From<Resumption> for stored::Resumed {
    fn from(Resumption { previous, lane, finished }: Resumption) -> Self {
        let key = |(game, player): (GameNumber, PlayerId)| stored::LineKey { game: game.get(), player: player.get() };
        let (lane, finished) = (lane.map_or(0, LaneNumber::get), finished.into_iter().map(key).collect());
        Self { previous_session_id: previous, lane, finished, earlier: Vec::new() }
    }
}

impl From<stored::Resumed> for Resumption {
    fn from(stored::Resumed { previous_session_id, lane, finished, .. }: stored::Resumed) -> Self {
        let finished = finished.iter().map(|key| (GameNumber::new(key.game), PlayerId::new(key.player))).collect();
        Self { previous: previous_session_id, lane: (lane != 0).then_some(LaneNumber::new(lane)), finished }
    }
}

impl From<HandOver> for stored::HandOver {
    fn from(HandOver { from, to }: HandOver) -> Self {
        Self { from: Some(from.into()), to: Some(to.into()) }
    }
}

impl From<stored::HandOver> for HandOver {
    fn from(stored::HandOver { from, to }: stored::HandOver) -> Self {
        Self { from: from.unwrap_or_default().into(), to: to.unwrap_or_default().into() }
    }
}

impl From<Bowled> for stored::Bowled {
    fn from(Bowled { game, player, frame, ball }: Bowled) -> Self {
        Self { game: game.get(), player: player.get(), frame: frame.get(), ball: Some(ball.into()) }
    }
}

impl From<stored::Bowled> for Bowled {
    fn from(stored::Bowled { game, player, frame, ball }: stored::Bowled) -> Self {
        let (game, player, frame) = (GameNumber::new(game), PlayerId::new(player), FrameNumber::new(frame));
        Self { game, player, frame, ball: ball.unwrap_or_default().into() }
    }
}

impl From<Replacement> for stored::FrameReplaced {
    fn from(Replacement { game, player, frame, before, after, was_finished }: Replacement) -> Self {
        let (game, player, frame) = (game.get(), player.get(), frame.get());
        Self { game, player, frame, before: each(before), after: each(after), was_finished }
    }
}

impl From<stored::FrameReplaced> for Replacement {
    fn from(stored::FrameReplaced { game, player, frame, before, after, was_finished }: stored::FrameReplaced) -> Self {
        let (game, player, frame) = (GameNumber::new(game), PlayerId::new(player), FrameNumber::new(frame));
        Self { game, player, frame, before: each(before), after: each(after), was_finished }
    }
}

impl From<Player> for stored::Player {
    fn from(Player { id, name, handicap, no_tap, away, bumpers, bowler_id, entry }: Player) -> Self {
        let entry = entry.map(Into::into);
        Self { number: id.get(), name, handicap, no_tap: no_tap.get(), away, bumpers, bowler_id, entry }
    }
}

impl From<stored::Player> for Player {
    fn from(
        stored::Player { number, name, handicap, no_tap, away, bumpers, bowler_id, entry }: stored::Player,
    ) -> Self {
        let entry = entry.map(Into::into);
        Self { id: PlayerId::new(number), name, handicap, no_tap: NoTap::new(no_tap), away, bumpers, bowler_id, entry }
    }
}

impl From<Ball> for stored::Ball {
    fn from(Ball { pins, foul, standing, split, cleared }: Ball) -> Self {
        Self { pins, foul, standing, split, cleared }
    }
}

impl From<stored::Ball> for Ball {
    fn from(stored::Ball { pins, foul, standing, split, cleared }: stored::Ball) -> Self {
        Self { pins, foul, standing, split, cleared }
    }
}
