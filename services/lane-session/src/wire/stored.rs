//! Events, to and from their stored form.

use boliche_journal::Damage;
use boliche_proto::lane::events::v1::{self as stored, event::Kind};

use crate::rules::{
    Ball, Bowled, Discipline, Event, FrameNumber, GameNumber, HandicapBasis, LaneNumber, NoTap, Opening, Player,
    PlayerId, Replacement,
};

impl Event {
    pub(crate) fn store(self, reason: &str) -> stored::Event {
        let kind = match self {
            Self::Opened(opening) => Kind::Opened(opening.into()),
            Self::Bowled(bowled) => Kind::Bowled(bowled.into()),
            Self::Corrected(change) => Kind::Corrected(change.into()),
            Self::Undone(change) => Kind::Undone(change.into()),
            Self::PlayerAdded(player) => Kind::PlayerAdded(player.into()),
            Self::PlayerUpdated(player) => Kind::PlayerUpdated(player.into()),
            Self::PlayerRemoved { player, keeps_line } => {
                Kind::PlayerRemoved(stored::PlayerRemoved { player: player.get(), keeps_line })
            }
            Self::GameStarted(game) => Kind::GameStarted(stored::GameStarted { game: game.get() }),
            Self::GamesBought(games) => Kind::GamesBought(stored::GamesBought { games }),
            Self::Moved(lane) => Kind::Moved(stored::Moved { lane: lane.get() }),
            Self::Closed => Kind::Closed(stored::Closed {}),
        };
        stored::Event { reason: reason.to_owned(), kind: Some(kind) }
    }
}

impl TryFrom<stored::Event> for Event {
    type Error = Damage;

    fn try_from(event: stored::Event) -> Result<Self, Damage> {
        Ok(match event.kind.ok_or_else(|| Damage::new("this release does not know its kind"))? {
            Kind::Opened(opening) => Self::Opened(opening.into()),
            Kind::Bowled(bowled) => Self::Bowled(bowled.into()),
            Kind::Corrected(change) => Self::Corrected(change.into()),
            Kind::Undone(change) => Self::Undone(change.into()),
            Kind::PlayerAdded(player) => Self::PlayerAdded(player.into()),
            Kind::PlayerUpdated(player) => Self::PlayerUpdated(player.into()),
            Kind::PlayerRemoved(stored::PlayerRemoved { player, keeps_line }) => {
                Self::PlayerRemoved { player: PlayerId::new(player), keeps_line }
            }
            Kind::GameStarted(stored::GameStarted { game }) => Self::GameStarted(GameNumber::new(game)),
            Kind::GamesBought(stored::GamesBought { games }) => Self::GamesBought(games),
            Kind::Moved(stored::Moved { lane }) => Self::Moved(LaneNumber::new(lane)),
            Kind::Closed(stored::Closed {}) => Self::Closed,
        })
    }
}

pub(super) fn each<A: Into<B>, B>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}

impl From<Opening> for stored::Opened {
    fn from(Opening { lane, players, discipline, basis, games_bought, demo, balls }: Opening) -> Self {
        let HandicapBasis { base: handicap_base, percent: handicap_percent } = basis;
        let (lane, players, discipline, balls) = (lane.get(), each(players), discipline.get(), each(balls));
        Self { lane, players, discipline, handicap_base, handicap_percent, games_bought, demo, balls }
    }
}

impl From<stored::Opened> for Opening {
    fn from(opened: stored::Opened) -> Self {
        let stored::Opened { games_bought, demo, .. } = opened;
        let (lane, discipline) = (LaneNumber::new(opened.lane), Discipline::new(opened.discipline));
        let basis = HandicapBasis { base: opened.handicap_base, percent: opened.handicap_percent };
        Self { lane, players: each(opened.players), discipline, basis, games_bought, demo, balls: each(opened.balls) }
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
    fn from(Player { id, name, handicap, no_tap, away }: Player) -> Self {
        Self { number: id.get(), name, handicap, no_tap: no_tap.get(), away }
    }
}

impl From<stored::Player> for Player {
    fn from(stored::Player { number, name, handicap, no_tap, away }: stored::Player) -> Self {
        Self { id: PlayerId::new(number), name, handicap, no_tap: NoTap::new(no_tap), away }
    }
}

impl From<Ball> for stored::Ball {
    fn from(Ball { pins, foul, standing, split }: Ball) -> Self {
        Self { pins, foul, standing, split }
    }
}

impl From<stored::Ball> for Ball {
    fn from(stored::Ball { pins, foul, standing, split }: stored::Ball) -> Self {
        Self { pins, foul, standing, split }
    }
}
