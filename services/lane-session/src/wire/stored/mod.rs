//! Events, to and from their stored form.

mod matches;
mod parts;

use boliche_journal::Damage;
use boliche_proto::lane::events::v1::{self as stored, event::Kind};

use crate::rules::{Event, GameNumber, LaneNumber, Options, PlayerId, Terms};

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
            Self::MinutesAdded(minutes) => Kind::MinutesAdded(stored::MinutesAdded { minutes }),
            Self::ClockSet { stopped } => Kind::ClockSet(stored::ClockSet { stopped }),
            Self::Parked => Kind::Parked(stored::Parked {}),
            Self::Resumed(resumption) => Kind::Resumed(resumption.into()),
            Self::Reordered(order) => {
                Kind::Reordered(stored::Reordered { players: order.into_iter().map(PlayerId::get).collect() })
            }
            Self::PutUp(player) => Kind::PutUp(stored::PutUp { player: player.get() }),
            Self::HandedOver(change) => Kind::HandedOver(change.into()),
            Self::HandOverUndone(change) => Kind::HandOverUndone(change.into()),
            Self::Substituted { player, substitute, game } => {
                let (player, substitute, game) = (player.get(), Some(substitute.into()), game.get());
                Kind::Substituted(stored::Substituted { player, substitute, game })
            }
            Self::OptionsSet(Options { limited_guests, no_last_place }) => {
                Kind::OptionsSet(stored::Options { limited_guests, no_last_place })
            }
            Self::PracticeSet(practice) => Kind::PracticeSet(stored::PracticeSet { practice }),
            Self::Practised(lane) => Kind::Practised(stored::Practised { lane: lane.get() }),
            Self::TermsSet(Terms { sides, players }) => {
                Kind::TermsSet(stored::Terms { sides: each(sides), players: each(players) })
            }
        };
        stored::Event { reason: reason.to_owned(), kind: Some(kind) }
    }
}

impl TryFrom<stored::Event> for Event {
    type Error = Damage;

    fn try_from(event: stored::Event) -> Result<Self, Damage> {
        Ok(match event.kind.ok_or_else(Damage::unknown_kind)? {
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
            Kind::MinutesAdded(stored::MinutesAdded { minutes }) => Self::MinutesAdded(minutes),
            Kind::ClockSet(stored::ClockSet { stopped }) => Self::ClockSet { stopped },
            Kind::Parked(stored::Parked {}) => Self::Parked,
            Kind::Resumed(resumed) => Self::Resumed(resumed.into()),
            Kind::Reordered(stored::Reordered { players }) => {
                Self::Reordered(players.into_iter().map(PlayerId::new).collect())
            }
            Kind::PutUp(stored::PutUp { player }) => Self::PutUp(PlayerId::new(player)),
            Kind::HandedOver(change) => Self::HandedOver(change.into()),
            Kind::HandOverUndone(change) => Self::HandOverUndone(change.into()),
            Kind::Substituted(stored::Substituted { player, substitute, game }) => Self::Substituted {
                player: PlayerId::new(player),
                substitute: substitute.unwrap_or_default().into(),
                game: GameNumber::new(game),
            },
            Kind::OptionsSet(stored::Options { limited_guests, no_last_place }) => {
                Self::OptionsSet(Options { limited_guests, no_last_place })
            }
            Kind::PracticeSet(stored::PracticeSet { practice }) => Self::PracticeSet(practice),
            Kind::Practised(stored::Practised { lane }) => Self::Practised(LaneNumber::new(lane)),
            Kind::TermsSet(stored::Terms { sides, players }) => {
                Self::TermsSet(Terms { sides: each(sides), players: each(players) })
            }
            Kind::Blocked(_) => return Err(Damage::new("a block is no part of a session")),
        })
    }
}

pub(super) fn each<A: Into<B>, B>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}
