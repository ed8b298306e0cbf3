//! Stored events as a session's history shows them.

use boliche_journal::{Error, Stored};
use boliche_proto::lane::events::v1 as stored;

use super::stored::each;
use crate::{
    api::{Change, ChangeKind},
    rules::{Bowled, Event, HandOver, LaneNumber, Options, Replacement, Session},
};

/// Players whom an event names only by id are shown as `session` has them now.
pub(crate) fn change(
    session: &Session,
    Stored { revision, time, actor, event }: Stored<stored::Event>,
) -> Result<Change, Error> {
    let entry = Change { revision, time: Some(time.into()), actor, reason: event.reason.clone(), ..Change::default() };
    let of = |kind: ChangeKind| Change { kind: kind.into(), ..entry.clone() };
    let named = |id| each(session.player(id).into_iter().cloned().collect());
    let replaced = |kind, Replacement { game, player, frame, before, after, .. }| Change {
        players: named(player),
        game: game.get(),
        frame: frame.get(),
        balls: each(after),
        previous_balls: each(before),
        ..of(kind)
    };
    let handed = |kind, HandOver { from, to }| Change {
        players: [named(from.player), named(to.player)].concat(),
        ..replaced(kind, from)
    };
    Ok(match Event::try_from(event)? {
        Event::Opened(opening) => Change {
            players: each(opening.players),
            balls: opening.balls.into_iter().map(|bowled| bowled.ball.into()).collect(),
            lane: opening.lane.get(),
            games_bought: opening.games_bought,
            minutes: opening.minutes_bought,
            ..of(ChangeKind::Opened)
        },
        Event::Bowled(Bowled { game, player, frame, ball }) => {
            let (game, frame) = (game.get(), frame.get());
            Change { players: named(player), game, frame, balls: vec![ball.into()], ..of(ChangeKind::RollRecorded) }
        }
        Event::Corrected(change) => replaced(ChangeKind::FrameCorrected, change),
        Event::Undone(change) => replaced(ChangeKind::Undone, change),
        Event::PlayerAdded(player) => Change { players: vec![player.into()], ..of(ChangeKind::PlayerAdded) },
        Event::PlayerUpdated(player) => Change { players: vec![player.into()], ..of(ChangeKind::PlayerUpdated) },
        Event::PlayerRemoved { player, .. } => Change { players: named(player), ..of(ChangeKind::PlayerRemoved) },
        Event::GameStarted(game) => Change { game: game.get(), ..of(ChangeKind::GameStarted) },
        Event::GamesBought(games_bought) => Change { games_bought, ..of(ChangeKind::GamesBought) },
        Event::Moved(lane) => Change { lane: lane.get(), ..of(ChangeKind::Moved) },
        Event::Closed => of(ChangeKind::Closed),
        Event::MinutesAdded(minutes) => Change { minutes, ..of(ChangeKind::MinutesAdded) },
        Event::ClockSet { stopped } => of(if stopped { ChangeKind::ClockStopped } else { ChangeKind::ClockStarted }),
        Event::Parked => of(ChangeKind::Parked),
        Event::Resumed(resumption) => Change {
            lane: resumption.lane.map_or(0, LaneNumber::get),
            previous_session_id: resumption.previous,
            ..of(ChangeKind::Resumed)
        },
        Event::Reordered(order) => {
            Change { players: order.into_iter().flat_map(named).collect(), ..of(ChangeKind::PlayersReordered) }
        }
        Event::PutUp(player) => Change { players: named(player), ..of(ChangeKind::PlayerPutUp) },
        Event::HandedOver(change) => handed(ChangeKind::FrameHandedOver, change),
        Event::HandOverUndone(change) => handed(ChangeKind::Undone, change),
        Event::Substituted { player, substitute, game } => Change {
            players: [named(player), vec![substitute.into()]].concat(),
            game: game.get(),
            ..of(ChangeKind::PlayerSubstituted)
        },
        Event::OptionsSet(Options { limited_guests, no_last_place }) => {
            Change { limited_guests, no_last_place, ..of(ChangeKind::OptionsUpdated) }
        }
        Event::PracticeSet(on) => of(if on { ChangeKind::PracticeBegun } else { ChangeKind::PracticeEnded }),
        Event::Practised(lane) => Change { lane: lane.get(), ..of(ChangeKind::PracticeBall) },
        Event::TermsSet(terms) => Change { players: each(terms.players), ..of(ChangeKind::TermsSet) },
    })
}
