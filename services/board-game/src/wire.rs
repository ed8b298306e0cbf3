//! The game as the API's messages.

use boliche_proto::boardgame::v1 as pb;

use crate::rules::{Bankruptcy, Game, Landing, Money, Move, Square, Table};

/// The limits keep every count, position and seat far below the largest `i32`.
pub(crate) fn int(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// A player's number, or 0 for none.
pub(crate) fn number(seat: Option<impl Into<usize>>) -> i32 {
    seat.map_or(0, |seat| int(seat.into() + 1))
}

impl From<pb::Bankruptcy> for Bankruptcy {
    fn from(rule: pb::Bankruptcy) -> Self {
        match rule {
            pb::Bankruptcy::Unspecified | pb::Bankruptcy::Debt => Self::Debt,
            pb::Bankruptcy::Forfeit => Self::Forfeit,
        }
    }
}

impl From<&Game> for pb::Rules {
    fn from(game: &Game) -> Self {
        let bankruptcy = match game.bankruptcy() {
            Bankruptcy::Debt => pb::Bankruptcy::Debt,
            Bankruptcy::Forfeit => pb::Bankruptcy::Forfeit,
        };
        Self { bankruptcy: bankruptcy.into() }
    }
}

impl From<&Game> for pb::Statistics {
    fn from(game: &Game) -> Self {
        let players = (1..).zip(game.players()).map(|(number, player)| pb::PlayerStatistics {
            player: number,
            laps: player.laps,
            cash_cents: player.cash.cents(),
            rent_received_cents: player.rent_received.cents(),
            rent_paid_cents: player.rent_paid.cents(),
            purchases_cents: player.purchases.cents(),
            skips: player.skips,
            out: player.is_out(),
            rank: int(game.rank(player)),
        });
        Self { rounds: game.rounds(), players: players.collect() }
    }
}

pub(crate) fn players(game: &Game, names: &[String]) -> Vec<pb::Player> {
    let players = (1..).zip(names).zip(game.players()).map(|((number, name), player)| pb::Player {
        number,
        name: name.clone(),
        position: int(game.board().position(player.step)),
        cash_cents: player.cash.cents(),
        out: player.is_out(),
    });
    players.collect()
}

pub(crate) fn squares(game: &Game) -> Vec<pb::Square> {
    let squares = (1..).zip(game.board().squares()).map(|(position, (step, square))| match square {
        Square::Start => pb::Square { position, kind: pb::SquareKind::Start.into(), ..Default::default() },
        Square::Skip => pb::Square { position, kind: pb::SquareKind::Skip.into(), ..Default::default() },
        Square::Property(property) => pb::Square {
            position,
            kind: pb::SquareKind::Property.into(),
            property_type: property.kind as i32,
            price_cents: property.price.cents(),
            rent_cents: property.rent.cents(),
            owner: number(game.owner(step)),
        },
    });
    squares.collect()
}

pub(crate) fn played(game: &Game, played: Move) -> pb::Move {
    let (landing, amount, owner) = match played.landing {
        Landing::Start => (pb::Landing::Start, Money::default(), None),
        Landing::Skip => (pb::Landing::Skip, Money::default(), None),
        Landing::Bought { price } => (pb::Landing::Bought, price, None),
        Landing::TooDear { price } => (pb::Landing::TooDear, price, None),
        Landing::Own => (pb::Landing::Own, Money::default(), None),
        Landing::Rent { rent, owner } => (pb::Landing::Rent, rent, Some(owner)),
        Landing::Bankrupt { rent, owner } => (pb::Landing::Bankrupt, rent, Some(owner)),
    };
    pb::Move {
        player: number(Some(played.seat)),
        die: played.die.pips().into(),
        from_position: int(game.board().position(played.from_step)),
        to_position: int(game.board().position(played.to_step)),
        laps: played.laps.into(),
        landing: landing.into(),
        amount_cents: amount.cents(),
        owner: number(owner),
    }
}

pub(crate) fn cash_history(table: &Table) -> Vec<pb::CashPoint> {
    let cash = |game: &Game| game.players().iter().map(|player| player.cash.cents()).collect();
    table.history().map(|(moves, game)| pb::CashPoint { move_count: int(moves), cash_cents: cash(game) }).collect()
}
